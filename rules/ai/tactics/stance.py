"""Stances and snapshots: fighters in the few forms for which odds are worth keeping.

A stance is a fighter unhurt, with no effects but those that change what he can do. A fight has a
few dozen. A snapshot adds the rest, one effect at a time, so that what the cache must hold grows
with the number of effects, and not with the number of ways to combine them.
"""

from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from rules.ai.tactics import cache
from rules.book.conditions import Boosted
from rules.book.effect import Condition, Effect
from rules.book.entries import Book, House
from rules.book.figures import MAIN_TRACK, Wounds
from rules.book.memoize import interned
from rules.book.names import packed
from rules.model.combatant import Combatant, Sheet, Vitals
from rules.model.fight import Fight
from rules.queries import state
from rules.queries.influences import sources_of
from rules.runtime import points
from rules.turn import extra_actions

HIM, THE_OTHER = 1, 2
_MOST_STANCES = 4096  # only a long run of different fights reaches it
# These only say who he is, or how he is played. A stance leaves them blank.
_LABELS = "name name_ru side group dice player master tactics morale finishes hidden alias notes"
_BLANKS = {field: getattr(Sheet(), field) for field in _LABELS.split()}


class Stance:
    """A fighter's lasting figures. Equal stances are one object, so get one from `snapshot_of`."""

    def __init__(self, book: Book, house: House, fighter: Combatant, base: "Stance | None") -> None:
        self.book, self.house, self.fighter = book, house, fighter
        self.base = base or self  # without the one effect that a snapshot has added
        self.levels = max(1, state.unmarked(book, fighter))

    @cached_property
    def ways(self) -> list[str]:
        """List his ways to buy extra actions."""
        return extra_actions.ways(self.book, self.fighter)

    @cached_property
    def spare_actions(self) -> int:
        """Count the extra actions that he can buy in a turn."""
        return sum(extra_actions.room(self.book, self.fighter, key) for key in self.ways)

    @property
    def _added(self) -> tuple[Effect, ...]:
        """The effect that a snapshot has added to its base, if any."""
        return self.fighter.vitals.effects[len(self.base.fighter.vitals.effects) :]

    @cached_property
    def for_triggers(self) -> "Stance":
        """Return the simplest stance that has all the triggers of this one."""
        adds_any = any(each.gives.on for e in self._added for each in sources_of(self.book, e))
        return self if adds_any else self.base

    @cached_property
    def boosted(self) -> str:
        """Return the Attribute that blood has raised, if that is all that it adds to its base."""
        boosts = [each.gives for each in self._added if isinstance(each, Boosted) and each.gives]
        return next((trait for each in boosts for trait in each.traits), "")

    @cache.cached
    def penalty(self, left: int) -> int:
        """Return his wound penalty when he has so many levels left."""
        wounds = {MAIN_TRACK: Wounds(lethal=max(0, self.levels - left))}
        return state.wound_penalty(self.book, self.fighter.changed(wounds=wounds))

    @cache.cached
    def _as_the_other(self, friendly: bool) -> Combatant:
        """Return him as the second fighter in a fight of two."""
        swap = {0: 0, HIM: THE_OTHER, THE_OTHER: HIM}
        effects = tuple(
            replace(e, source=swap[e.source], other=swap[e.other])
            for e in self.fighter.vitals.effects
        )
        side = self.fighter.sheet.side if friendly else "theirs"
        return self.fighter.changed(id=THE_OTHER, side=side, effects=effects)

    def facing(self, other: "Stance", *, friendly: bool = False) -> Fight:
        """Return a fight of these two alone, numbered `HIM` and `THE_OTHER`."""
        cast = (self.fighter, other._as_the_other(friendly))
        return Fight(book=self.book, house=self.house, turn=1, phase="resolve", cast=cast)


class Snapshot(Struct, frozen=True, cache_hash=True):
    """A fighter as he is now."""

    stance: Stance
    effects: tuple[Stance, ...] = ()  # his stance with each of his other effects alone
    penalty: int = 0  # the dice that his wounds cost him


def _counts(effect: Effect) -> bool:
    """Tell whether an effect is part of what a fighter is worth."""
    return not (effect.dormant or (isinstance(effect, Condition) and effect.fleeting))


def _reshapes(effect: Effect) -> bool:
    """Tell whether an effect changes what he can do, such as claws or a body of mist."""
    gives = effect.gives
    if not gives:
        return False
    return bool(gives.natural or (effect.source == HIM and (gives.grants or gives.forbids)))


def _without_timing(who: int, effect: Effect) -> Effect:
    """Return the effect with no end, and with anyone else that it names as whoever he faces."""
    source = effect.source and (HIM if effect.source == who else THE_OTHER)
    return replace(effect, turns=0, source=source, other=effect.other and THE_OTHER)


_STANCES: dict[tuple[object, ...], Stance] = {}


def _kept(key: tuple[object, ...], stance: Stance) -> Stance:
    """Keep a new stance, and return it."""
    _STANCES[key] = stance
    return stance


@cache.cached_by_identity
def _bare_stance(
    book: Book,
    house: House,
    sheet: Sheet,
    form: str,
    hand: str,
    cover: str,
    dropped: tuple[str, ...],
) -> Stance:
    """Return the stance of one who has no effects."""
    vitals = Vitals(form=form, hand=hand, cover=cover, dropped=dropped)
    fighter = Combatant(HIM, replace(sheet, **_BLANKS), vitals)
    key = (id(book), house, packed(fighter))
    if key in _STANCES:
        return _STANCES[key]
    full = {pool: points.starting(book, fighter, pool) for pool in book.pool}
    return _kept(key, Stance(book, house, fighter.changed(side="his", points=full), None))


def _with_effect(stance: Stance, effect: Effect) -> Stance:
    """Return the stance with one more effect."""
    key = (stance, packed(effect))
    if key in _STANCES:
        return _STANCES[key]
    fighter = stance.fighter.changed(effects=(*stance.fighter.vitals.effects, effect))
    base = None if _reshapes(effect) else stance
    return _kept(key, Stance(stance.book, stance.house, fighter, base))


@cache.cached_by_identity
def _unhurt_snapshot(stance: Stance, who: int, effects: tuple[Effect, ...]) -> Snapshot:
    """Return the snapshot of a bare stance under these effects."""
    lasting = sorted((_without_timing(who, e) for e in effects if _counts(e)), key=packed)
    for effect in filter(_reshapes, lasting):
        stance = _with_effect(stance, effect)
    return Snapshot(stance, tuple([_with_effect(stance, e) for e in lasting if not _reshapes(e)]))


def snapshot_of(book: Book, house: House, fighter: Combatant) -> Snapshot:
    """Return him as he is now."""
    sheet, vitals = fighter.sheet, fighter.vitals
    bare = _bare_stance(book, house, sheet, vitals.form, vitals.hand, vitals.cover, vitals.dropped)
    unhurt = _unhurt_snapshot(bare, fighter.id, interned(vitals.effects))
    penalty = state.wound_penalty(book, fighter)
    return Snapshot(unhurt.stance, unhurt.effects, penalty) if penalty else unhurt


@cache.cached
def with_all_effects(snapshot: Snapshot) -> Stance:
    """Return one stance that has all his effects together."""
    stance = snapshot.stance
    for alone in snapshot.effects:
        stance = _with_effect(stance, alone.fighter.vitals.effects[-1])
    return stance


def forget() -> None:
    """Drop all stances, and everything that was cached for them."""
    _STANCES.clear()
    cache.clear()


def forget_if_full() -> None:
    """Bound the cache. Call it between two choices, as each compares stances by identity."""
    if len(_STANCES) > _MOST_STANCES:
        forget()
