"""The nights between fights: what is regained, what is lost and what heals."""

from typing import Literal

from msgspec.structs import replace

from rules import limits
from rules.book.conditions import Exposure
from rules.book.effect import Effect
from rules.book.entries import Book
from rules.book.figures import STANDARD
from rules.harm import wounds
from rules.messages.aftermath import MayWake
from rules.messages.harm import Healed
from rules.messages.storyteller import NightsPass, PoolChangesOvernight, RegainsLostBlood
from rules.model import health
from rules.model.combatant import LONGEST_TORPOR, Combatant
from rules.model.fight import Fight
from rules.queries import state, survivors, torpor, tracks
from rules.queries.influences import influences
from rules.runtime import points
from rules.runtime.task import Task
from rules.runtime.transaction import Transaction
from rules.runtime.triggers import end_effects, fire_event
from rules.storyteller.effects import drop_surplus
from rules.turn.phases import Over

BLOOD_FOR_AGGRAVATED = 5
# Whether vampires make up each night's blood point, go without, or drink their fill.
Feeding = Literal["hunting", "hungry", "fed"]


def pass_nights(
    tx: Transaction, nights: int, heal: bool = False, feeding: Feeding = "hunting"
) -> None:
    """End the scene, and queue the nights. With `heal`, vampires spend blood on wounds."""
    fight = tx.fight
    over = [each for each in fight.agenda if isinstance(each, Over)]
    if is_turn_under_way(fight):
        tx.forbid("night_in_fight")
    tx.tell(NightsPass(nights))
    if over:
        rest = (each for each in fight.agenda if not isinstance(each, Over))
        beaten = {fighter.sheet.side for fighter in fight.present} - {
            fighter.sheet.side for fighter in still_there(fight)
        }
        tx.set(agenda=(Over(long_ago=True, beaten=tuple(sorted(beaten))), *rest))
    tx.then(Nights(nights, heal, feeding))
    for fighter in fight.present:
        fire_event(tx, "night", fighter.id)
        end_effects(tx, fighter.id, lambda effect: _passes(fight.book, effect))
        tx.change(fighter.id, raged_back=False, used=(), readying=(), urges={}, has_drawn=False)
        tx.change(fighter.id, tasted=())
        points.refill(tx, fighter.id)


def is_turn_under_way(fight: Fight) -> bool:
    """Whether anyone has declared, in a fight that is not over."""
    is_over = any(isinstance(task, Over) for task in fight.agenda)
    return not is_over and any(fighter.turn.actions for fighter in fight.cast)


def still_there(fight: Fight) -> list[Combatant]:
    """Return who goes on to the next fight. A side that lost does not, though it has healed."""
    beaten = {side for task in fight.agenda if isinstance(task, Over) for side in task.beaten}
    return [fighter for fighter in survivors.carried_on(fight) if fighter.sheet.side not in beaten]


def _passes(book: Book, effect: Effect) -> bool:
    return isinstance(effect, Exposure) or not survivors.lingers(book, effect)


class Nights(Task, frozen=True):
    """Passes the nights, once all that the scene's end brings has been done."""

    count: int
    heal: bool = False
    feeding: Feeding = "hungry"  # what a save from 0.2.0, which lacks the field, meant

    def run(self, tx: Transaction) -> None:
        book = tx.fight.book
        for each in tx.fight.present:
            drop_surplus(tx, each.id)
        alive = [fighter for fighter in tx.fight.present if fighter.vitals.life != "dead"]
        # While something is done for someone each night, they pass one at a time.
        nightly = [fighter.id for fighter in alive if "night" in influences(book, fighter).triggers]
        count = min(self.count, limits.NIGHTS)
        later = count - 1 if nightly else 0
        if later:
            tx.then(replace(self, count=later))
            for who in nightly:
                fire_event(tx, "night", who)
        for before in alive:
            after = tx[before.id]
            for to_come in reversed(range(later, count)):
                after = _a_day_older(_one_night(book, after, self.heal, self.feeding, to_come))
            _report(tx, before, after, count - later)


def _a_day_older(fighter: Combatant) -> Combatant:
    left = (replace(e, days=max(0, e.days - 1)) for e in fighter.vitals.effects if e.days != 1)
    return fighter.changed(effects=tuple(left))


def _plus(fighter: Combatant, pool: str, amount: int) -> Combatant:
    return fighter.changed(points=fighter.vitals.points | {pool: fighter.left(pool) + amount})


def _one_night(
    book: Book, fighter: Combatant, heal: bool, feeding: Feeding, to_come: int
) -> Combatant:
    """Return him as he is a night later."""
    kind = book.kind[fighter.sheet.kind]
    spent = fighter.left("willpower") < points.size(book, fighter, "willpower")
    if spent and not state.forbidden(book, fighter, "willpower"):
        fighter = _plus(fighter, "willpower", 1)
    if kind.undead:
        return _vampires_night(book, fighter, heal, feeding, to_come)
    if not (fighter.vitals.wounds or fighter.vitals.drained) or state.forbidden(
        book, fighter, "healing"
    ):
        return fighter
    if not kind.bleeds:
        return fighter
    fighter = fighter.changed(drained=max(0, fighter.vitals.drained - 1))
    if kind.regenerates:
        but = state.unhealing(fighter, "unregenerating")
        fighter = tracks.healed(book, fighter, limits.BOXES, wounds.MENDABLE, but)
        return tracks.healed(book, fighter, 1, ["aggravated"], but)
    overnight = wounds.MENDABLE if state.flagged(book, fighter, "hardy") else ("bashing",)
    return _rested(book, tracks.healed(book, fighter, limits.BOXES, overnight))


def _vampires_night(
    book: Book, fighter: Combatant, heal: bool, feeding: Feeding, to_come: int
) -> Combatant:
    """Return a vampire as he is a night later. One who is staked can neither hunt nor heal."""
    if fighter.vitals.life == "torpor":
        return fighter.changed(slept=min(fighter.vitals.slept + 1, LONGEST_TORPOR))
    able = not state.forbidden(book, fighter, "blood")
    if feeding == "hungry" or not able:
        fighter = _plus(fighter, "blood", -min(1, fighter.left("blood")))
    elif feeding == "fed":
        fighter = _filled(book, fighter)
    if heal and able and not state.forbidden(book, fighter, "healing"):
        fighter = _mended(book, fighter, to_come, reserve=1 + to_come if feeding == "hungry" else 1)
    return _filled(book, fighter) if feeding == "fed" and able else fighter


def _filled(book: Book, fighter: Combatant) -> Combatant:
    """Return him with a full blood pool."""
    return _plus(
        fighter, "blood", max(0, points.size(book, fighter, "blood") - fighter.left("blood"))
    )


def _mended(book: Book, fighter: Combatant, to_come: int, reserve: int) -> Combatant:
    """Return a vampire after a day's healing, with `reserve` points of blood kept back."""
    spare = max(0, fighter.left("blood") - reserve)
    light = min(spare, state.mendable(fighter))
    most = 1 if to_come else 1 + fighter.left("willpower")
    but = state.unhealing(fighter)
    aggravated = health.without(tracks.all_wounds(fighter), but).aggravated
    grave = min(aggravated, (spare - light) // BLOOD_FOR_AGGRAVATED, most)
    fighter = tracks.healed(book, fighter, light, wounds.MENDABLE, but)
    fighter = tracks.healed(book, fighter, grave, ["aggravated"])
    fighter = _plus(fighter, "blood", -light - grave * BLOOD_FOR_AGGRAVATED)
    return _plus(fighter, "willpower", 1 - grave) if grave > 1 else fighter


def _rested(book: Book, fighter: Combatant) -> Combatant:
    """Return a mortal after a day's rest. His worst level heals first."""
    track = next((each for each in tracks.with_boxes(book, fighter) if each.wounds.total), None)
    if not track:
        return fighter
    last = track.wounds.total - 1
    box = health.like_box(last, track.penalties, STANDARD) if track.unmarked else -1
    if fighter.vitals.rested + 1 < book.days_to_heal[box]:
        return fighter.changed(rested=fighter.vitals.rested + 1)
    left = health.clear(track.wounds, 1, ["lethal", "aggravated"])
    return tracks.with_track(fighter.changed(rested=0), replace(track, wounds=left))


def _report(tx: Transaction, before: Combatant, after: Combatant, nights: int) -> None:
    """Make the nights' changes to him, and tell of them."""
    who = before.id
    tx.change(
        who,
        wounds=after.vitals.wounds,
        points=after.vitals.points,
        drained=after.vitals.drained,
        rested=after.vitals.rested,
        slept=after.vitals.slept,
    )
    if torpor.nights_left(tx.fight.book, before) and torpor.nights_left(tx.fight.book, after) == 0:
        tx.tell(MayWake(who))
    if healed := tracks.all_wounds(before).total - tracks.all_wounds(after).total:
        tx.tell(Healed(who, levels=healed, health_level=state.level(tx.fight.book, after)))
    for pool in tx.fight.book.pool:
        if before.left(pool) != after.left(pool):
            tx.tell(
                PoolChangesOvernight(who, pool, before=before.left(pool), after=after.left(pool))
            )
    end_effects(tx, who, lambda effect: 0 < effect.days <= nights)
    tx.change(who, effects=after.vitals.effects)
    if before.vitals.drained != after.vitals.drained:
        tx.tell(RegainsLostBlood(who, blood=before.vitals.drained - after.vitals.drained))
    wounds.update_status(tx, who)
