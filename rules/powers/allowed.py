"""Which powers someone has, and what keeps him from using one."""

from collections.abc import Iterator, Sequence

from rules.book import catalog
from rules.book.entries import Book
from rules.book.power import Power
from rules.messages.objections import (
    ActionForbidden,
    CannotMeetGaze,
    IsWatched,
    LacksPower,
    OptionTooHigh,
    PoolBarred,
    PowerAlreadyUp,
    PowerNotUsableNow,
    PowerUsedOnTarget,
    PowerUsedThisScene,
    PowerUsedThisTurn,
)
from rules.model.combatant import Action, Combatant
from rules.model.fight import Fight
from rules.model.message import Message, Translated
from rules.powers import hiding
from rules.queries import modifiers, state, uses
from rules.queries.influences import influences
from rules.runtime import points


def powers_of(book: Book, fighter: Combatant) -> dict[str, Power]:
    """Return all his powers, by key."""
    return influences(book, fighter).powers


def usable(book: Book, fighter: Combatant) -> dict[str, Power]:
    """Return the powers that he can use, as `p` numbers them: his kind's come after his own,
    and those with no figures last."""
    his = powers_of(book, fighter)
    before = {each.after for each in his.values()}
    ranked = sorted(his.items(), key=lambda item: (item[1].narrative, bool(item[1].kinds)))
    return {key: each for key, each in ranked if each.time != "passive" and key not in before}


def offered(fight: Fight, fighter: Combatant) -> dict[str, int]:
    """Return the powers that others' effects give him, each with whom it is for."""
    book, found = fight.book, {}
    for bearer in reversed(fight.present):
        for effect in bearer.vitals.effects if bearer.id != fighter.id else ():
            power = catalog.find(book, effect.name)
            for key in power.offers if power else ():
                friendly = catalog.power(book, key).targets == "ally"
                his_own = effect.source in (0, bearer.id)  # a seat is not told the source
                if (
                    friendly
                    if bearer.sheet.side == fighter.sheet.side
                    else his_own and not friendly
                ):
                    found[key] = bearer.id
    return found


def at_hand(fight: Fight, fighter: Combatant) -> dict[str, Power]:
    """Return his usable powers, then those that he is offered."""
    book = fight.book
    return usable(book, fighter) | {
        key: catalog.power(book, key) for key in offered(fight, fighter)
    }


def only_for(book: Book, source: str) -> str:
    """Return the one maneuver that an extra action from this source must be, if any."""
    power = catalog.find(book, source) if source and source not in book.extra else None
    return power.extra if power else ""


def is_free(book: Book, action: Action) -> bool:
    """Whether the action is a power that takes no action."""
    return bool(action.power) and catalog.power(book, action.power).time in ("free", "passive")


def takes_turn(book: Book, action: Action) -> bool:
    """Whether the action is a power that takes the whole turn."""
    return bool(action.power) and catalog.power(book, action.power).time == "turn"


def unfinished(book: Book, fighter: Combatant) -> list[Action]:
    """Return the powers that he has begun, and must spend his next action on."""
    return [each.action for each in fighter.vitals.readying if not is_free(book, each.action)]


def objections(
    fight: Fight, fighter: Combatant, action: Action, before: Sequence[Action] = ()
) -> Iterator[Message]:
    """Yield what keeps him from using this power. `before` is what he means to do first."""
    book, key = fight.book, action.power
    power = catalog.power(book, key)
    if any(each.power == key for each in unfinished(book, fighter)):
        return
    if key not in powers_of(book, fighter) and key not in offered(fight, fighter):
        yield LacksPower(fighter.id, power=key)
    name = state.forbidden(book, fighter, *uses.power_tags(book, key))
    if name and not _frees_from(fighter, name, key):
        yield ActionForbidden(fighter.id, source=name)
    read = uses.formula_context(fight, fighter, action)
    if not read.of(power.needs):
        yield PowerNotUsableNow(
            fighter.id, power=key, about=Translated(power.about, power.about_ru)
        )
    for name, value in action.options.items():
        if value > (most := max(1, read.of(power.options[name].most))):
            yield OptionTooHigh(fighter.id, power=key, option=name, limit=most)
    yield from _sight(fight, fighter, action, power)
    yield from _repeats(book, fighter, action, power, before)
    yield from _points(fight, fighter, action, before)


def hides_without_roll(power: Power) -> bool:
    """Whether the power hides him with no roll, and so only while nobody watches."""
    return hiding.HIDING in power.tags and not power.roll


def _sight(fight: Fight, fighter: Combatant, action: Action, power: Power) -> Iterator[Message]:
    """Yield the objections to hiding while he is watched, and to a gaze that cannot be met."""
    book = fight.book
    if hides_without_roll(power) and (watcher := hiding.watcher_of(fight, fighter)):
        yield IsWatched(fighter.id, watcher)
    if hiding.GAZE in power.tags:
        if hiding.is_sightless(book, fighter):
            yield CannotMeetGaze(fighter.id, action.power)
        if action.targets and all(hiding.is_sightless(book, fight[e]) for e in action.targets):
            yield CannotMeetGaze(action.targets[0], action.power)


def _foiled_by_sight(fight: Fight, fighter: Combatant, action: Action, target: Combatant) -> bool:
    """Return whether this target cannot meet a gaze, or is too closely watched to be hidden."""
    book, power = fight.book, catalog.power(fight.book, action.power)
    if action.overruled or target.id == fighter.id:
        return False
    if hiding.GAZE in power.tags:
        return hiding.is_sightless(book, target)
    if hides_without_roll(power) and not hiding.has_just_vanished(book, fighter):
        return bool(hiding.watcher_of(fight, target))
    return False


def _frees_from(fighter: Combatant, name: str, key: str) -> bool:
    """Whether this effect grants the power. None forbids the way out that it gives."""
    return any(e.name == name and e.gives and key in e.gives.grants for e in fighter.vitals.effects)


def _repeats(
    book: Book, fighter: Combatant, action: Action, power: Power, before: Sequence[Action]
) -> Iterator[Message]:
    """Yield what keeps him from using the power again."""
    key = action.power
    earlier = [uses.family_of(book, each.power) for each in before if each.power]
    if power.once == "turn" and uses.family_of(book, key) in (*fighter.turn.spent.powers, *earlier):
        yield PowerUsedThisTurn(fighter.id, power=key)
    if power.once == "scene" and (key, 0) in fighter.vitals.used:
        yield PowerUsedThisScene(fighter.id, power=key)
    if power.once == "target" and any(
        (key, e) in fighter.vitals.used for e in action.targets or (fighter.id,)
    ):
        yield PowerUsedOnTarget(fighter.id, power=key)
    up = [
        each
        for each in fighter.vitals.effects
        if each.name == key and each.source == fighter.id and each.gives == power.gives
    ]
    readying = any(each.action.power == key for each in fighter.vitals.readying)
    if readying or (
        up and power.targets in ("self", "around") and not (power.roll or power.options)
    ):
        yield PowerAlreadyUp(fighter.id, power=key)


def _points(
    fight: Fight, fighter: Combatant, action: Action, before: Sequence[Action]
) -> Iterator[Message]:
    """Yield what keeps him from paying for it, after his earlier actions."""
    book, cost = fight.book, uses.cost_of(fight, fighter, action)
    due = dict(cost)
    for earlier in before:
        for pool, amount in uses.cost_of(fight, fighter, earlier).items():
            if pool in due:
                due[pool] += amount
    # An attack is paid for on the spot; anything else may be paid over several turns.
    yield from points.objections(book, fighter, due, limited=action.maneuver != uses.POWER)
    yield from barred(fight, fighter, action)


def barred(fight: Fight, fighter: Combatant, action: Action) -> Iterator[Message]:
    """Yield the rivals of pools that it spends or rolls, if he has used them this turn."""
    book = fight.book
    rolled = rolled_pools(book, fighter, catalog.power(book, action.power))
    for pool in (*uses.cost_of(fight, fighter, action), *rolled):
        yield from (
            each for each in points.bars(book, fighter, pool) if isinstance(each, PoolBarred)
        )


def rolled_pools(book: Book, fighter: Combatant, power: Power) -> list[str]:
    """Return the pools whose rating the power rolls, where that bars a rival pool."""
    return [
        e
        for e in power.roll
        if e in book.pool and book.pool[e].bars and points.size(book, fighter, e)
    ]


def touches(fight: Fight, fighter: Combatant, action: Action, target: int) -> bool:
    """Whether it can affect this target. Only its use shows that, as the reason may be a secret."""
    book = fight.book
    if modifiers.wards_off(book, fight[target], uses.power_tags(book, action.power), fighter.id):
        return False
    if _foiled_by_sight(fight, fighter, action, fight[target]):
        return False
    read = uses.formula_context(fight, fighter, action, target)
    return bool(read.of(catalog.power(book, action.power).affects))
