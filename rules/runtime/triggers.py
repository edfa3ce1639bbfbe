"""Something happens to a combatant: effects that wait for it end, and triggers go on the agenda."""

from collections.abc import Callable, Set
from functools import partial
from operator import eq
from typing import cast

from rules.book.amounts import Amount, comes_to_nothing
from rules.book.conditions import Aiming, AnyEffect, Prone
from rules.book.effect import Effect
from rules.book.entries import Book
from rules.book.figures import DAMAGE_TYPES, Count
from rules.book.influence import AnyVerb, Influence, Trigger, TriggerEvent
from rules.messages.powers import LosesEffect
from rules.model.combatant import Action, Combatant
from rules.model.fight import Fight
from rules.queries import distances, modifiers, tracks, uses
from rules.queries.formulas import FormulaContext
from rules.queries.influences import InfluenceSource, influences, sources_of
from rules.queries.modifiers import NO_TAGS
from rules.runtime import grapple
from rules.runtime.task import Task
from rules.runtime.transaction import Transaction

_AN_ATTACK = frozenset(["acts", "attacks"])  # the events that it fires, hit or miss
_AFTER_A_HIT = frozenset(["damage", "dealt", "strength"])  # the attacker's rolls that follow


class Verbs(Task, frozen=True):
    """What a power has yet to do to one target. The engine hands it to `powers.verbs`."""

    who: int
    target: int
    power: str
    verbs: tuple[AnyVerb, ...]
    numbers: dict[str, int] = {}
    depth: Count = 0  # how many triggers led here
    order: str = ""  # what the target is told to do

    def formula_context(self, fight: Fight) -> FormulaContext:
        """Return what these verbs' formulas are read against."""
        numbers = self.numbers | uses.left_by(self.power, fight[self.who], fight[self.target])
        numbers["under_way"] = min(1, fight.turn)
        if fight.ground.places:
            numbers["distance"] = distances.between(fight, fight[self.who], fight[self.target])
        return FormulaContext(fight.book, fight[self.who], fight[self.target], numbers)


class WearOff(Task, frozen=True):
    """Ends the effects that lasted for one attack, once its damage has been dealt."""

    who: int
    effects: tuple[AnyEffect, ...]

    def run(self, tx: Transaction) -> None:
        end_effects(tx, self.who, lambda effect: effect in self.effects)


def _pointed_at(source: InfluenceSource) -> int:
    return source.effect.other if source.effect else 0


def _parties(fight: Fight, trigger: Trigger, who: int, other: int) -> list[int]:
    """Return those to whom a trigger may be done. 0 stands for nobody but the bearer."""
    if trigger.bystanders:
        return [each.id for each in fight.present if each.id not in (who, other)]
    return [other]


def _is_within(radius: Amount, read: FormulaContext) -> bool:
    """Whether the other party is within a trigger's radius. A 0 that is written out is any."""
    metres = read.of(radius)
    if metres <= 0 and not comes_to_nothing(radius, read):
        return True
    return read.read(("distance",)) <= max(1, metres)


def _once_wounded(
    book: Book, victim: Combatant, tags: Set[str], taken: dict[str, int]
) -> Combatant:
    """Return the victim with the levels that he is about to take, as a trigger's `when` sees him.

    Triggers are gathered before the wound is marked, since his fall would end some of them.
    """
    track = tracks.struck_by(book, victim, tags)
    for type in DAMAGE_TYPES.values():
        track = track.marked(taken.get(type, 0), type)
    return tracks.with_track(victim, track)


def _trigger(
    tx: Transaction,
    who: int,
    other: int,
    sources: list[InfluenceSource],
    event: TriggerEvent,
    tags: Set[str],
    numbers: dict[str, int],
) -> None:
    """Put on the agenda the verbs of each of these sources' triggers that the event sets off."""
    fight = tx.fight
    bearer = fight[who]
    if event == "wounded":
        bearer = _once_wounded(fight.book, bearer, tags, numbers)
    triggers = [(source, each) for source in sources for each in source.gives.on]
    tasks = []
    for source, trigger in triggers:
        if trigger.event != event:
            continue
        for party in _parties(fight, trigger, who, other):
            partner = fight[party] if party else None
            if partner and event == "wounds" and party == other:
                partner = _once_wounded(fight.book, partner, tags, numbers)
            given = FormulaContext(fight.book, bearer, partner, numbers)
            if partner and fight.ground.places:
                metres = distances.between(fight, bearer, partner)
                given = given.with_numbers({"distance": metres})
            read = modifiers.holding(trigger, source, tags, given)
            if read and (not trigger.radius or _is_within(trigger.radius, read)):
                target, depth = party or _pointed_at(source) or who, tx.depth + 1
                tasks.append(
                    Verbs(who, target, source.name, trigger.does, dict(read.numbers), depth)
                )
    tx.then(*tasks)


def _unwarded_sources(fight: Fight, who: int, foe: int) -> list[InfluenceSource]:
    """Return his sources, without the powers that this foe is proof against."""
    book = fight.book
    return [
        each
        for each in influences(book, fight[who]).sources
        if not modifiers.wards_off(book, fight[foe], uses.power_tags(book, each.name), who)
    ]


def fire_event(
    tx: Transaction,
    event: TriggerEvent,
    who: int,
    other: int = 0,
    tags: Set[str] = NO_TAGS,
    **numbers: int,
) -> None:
    """Set off his triggers for this event, and end his effects that wait for it.

    The triggers' verbs run after whatever the caller puts on the agenda next.
    """
    bearing = influences(tx.fight.book, tx[who])
    if event in bearing.triggers:
        sources = _unwarded_sources(tx.fight, who, other) if event == "opposed" else bearing.sources
        _trigger(tx, who, other, sources, event, tags, numbers)
    if event in bearing.endings:
        _end_those_waiting_for(tx, who, event, bearing.sources)


def _bears_on_the_blow(gives: Influence) -> bool:
    """Whether it may still matter to an attack that has been rolled. Hiding does not."""
    changes_it = any(each.foe or not _AFTER_A_HIT.isdisjoint(each.roll) for each in gives.modifiers)
    matters = changes_it or gives.traits or gives.natural or gives.on
    return bool(matters) and "unseen" not in gives.flags


def fire_attack(tx: Transaction, who: int, action: Action) -> None:
    """Fire his `acts` and `attacks`. An effect that they end first does its part in this attack."""
    his = influences(tx.fight.book, tx[who])
    if _AN_ATTACK.isdisjoint(his.heeds):
        return
    sources, tags = his.sources, uses.tags_of(tx.fight.book, action)
    target = next(iter(action.targets), 0)
    ending = [e for e in sources if e.effect and not _AN_ATTACK.isdisjoint(e.gives.ends)]
    later = tuple(cast(AnyEffect, e.effect) for e in ending if _bears_on_the_blow(e.gives))
    if later:
        tx.then(WearOff(who, later))
    _trigger(tx, who, target, sources, "acts", tags, {})
    _trigger(tx, who, target, sources, "attacks", tags, {})
    if now := [each.effect for each in ending if each.effect not in later]:
        end_effects(tx, who, lambda effect: effect in now)


def fire_turn_end(tx: Transaction, who: int) -> None:
    """Fire his `turn_ends`, but not for an effect whose count of turns leaves this one out."""
    sources = influences(tx.fight.book, tx[who]).sources
    counting = [each for each in sources if not (each.effect and each.effect.early)]
    _trigger(tx, who, 0, counting, "turn_ends", NO_TAGS, {})
    _end_those_waiting_for(tx, who, "turn_ends", sources)


def _end_those_waiting_for(
    tx: Transaction, who: int, event: TriggerEvent, sources: list[InfluenceSource]
) -> None:
    """End the effects, among these sources, whose `ends` names this event."""
    if ending := [each.effect for each in sources if event in each.gives.ends]:
        end_effects(tx, who, lambda effect: effect in ending)


def finish(tx: Transaction, who: int, action: Action) -> None:
    """Mark his action as done, and end the conditions that lasted only until he acted."""
    tx.amend(who, action, state="done")
    if tx[who].vitals.effects:
        aims = tx.fight.book.maneuver[action.maneuver].does == "aim"
        tx.lift(who, Prone, *(() if aims else (Aiming,)))


def end_effects(tx: Transaction, who: int, ends: Callable[[Effect], bool]) -> None:
    """End the effects that `ends` picks, and set off their `ends` triggers."""
    book = tx.fight.book
    ended = list(filter(ends, tx[who].vitals.effects))
    tx.keep_effects(who, lambda effect: effect not in ended)
    for name in dict.fromkeys(effect.name for effect in ended):
        tx.tell(LosesEffect(who, effect=name))
    for effect in ended:
        sources = list(sources_of(book, effect))
        _trigger(tx, who, effect.other, sources, "ends", NO_TAGS, {})
        if any("bound" in each.gives.flags for each in sources):
            was_up = is_up(tx[who])
            tx.change(who, away="removed")
            fall(tx, who, was_up)
    if ended and not tx[who].turn.actions and tx.fight.phase != "end":
        tx.change(who, declared=False)  # a turn that was forfeit is asked for after all


def is_up(fighter: Combatant) -> bool:
    """Whether he has neither gone down nor left, and so has a fall ahead of him."""
    return fighter.vitals.life == "active" and not fighter.vitals.away


def fall(tx: Transaction, who: int, was_up: bool) -> None:
    """Handle his fall or departure: break his grips, and end whatever he was keeping up.

    One who was down or gone already sets off no `falls` trigger again.
    """
    book = tx.fight.book
    tx.note_fall(who)
    grapple.break_grips(tx, who)
    if tx[who].vitals.readying:
        tx.change(who, readying=())
    if was_up:
        fire_event(tx, "falls", who)
    else:
        _end_those_waiting_for(tx, who, "falls", influences(book, tx[who]).sources)
    for each in tx.fight.cast:
        for effect in each.vitals.effects:
            if effect.source == who and any(
                "source_falls" in source.gives.ends for source in sources_of(book, effect)
            ):
                end_effects(tx, each.id, partial(eq, effect))
