"""A combatant's health tracks, by name. Each marks, heals and gives its own penalty.

Everyone has a main track: boxes, or a pool of points such as a spirit's Essence. A kind may have
further tracks, which take the blows that have their tags.
"""

from collections.abc import Iterable, Set
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.book.creatures import Past
from rules.book.entries import Book
from rules.book.figures import DAMAGE_TYPES, MAIN_TRACK, UNHURT, DamageType, Penalties, Wounds
from rules.model import health
from rules.model.combatant import Combatant
from rules.model.events import Refused


class BoxTrack(Struct, frozen=True):
    """A row of boxes. The last has no penalty: with it marked, he is down."""

    name: str
    wounds: Wounds
    penalties: Penalties
    usual: Penalties  # the penalties that `level_names` go with
    level_names: tuple[str, ...]
    past: Past

    @property
    def boxes(self) -> int:
        return len(self.penalties) + 1

    @property
    def unmarked(self) -> int:
        """The levels that would fill it."""
        return self.boxes - self.wounds.total

    @property
    def penalty(self) -> int:
        return health.penalty(self.wounds, self.penalties)

    @property
    def marks(self) -> str:
        """Its boxes as they are drawn, such as `*XX/···`."""
        return self.wounds.marks(self.boxes)

    @property
    def level(self) -> str:
        """The name of its last marked box."""
        return self.level_at(self.wounds.total)

    def level_at(self, box: int) -> str:
        """Return the name of this box, counted from 1."""
        if box >= self.boxes:
            return self.level_names[-1]
        if not box:
            return "unhurt"
        like = health.like_box(box - 1, self.penalties, self.usual)
        return self.level_names[min(like, len(self.level_names) - 1)]

    def marked(self, levels: int, type: DamageType) -> "BoxTrack":
        """Return it with as many of these levels as fit. The lightest marks are pushed off."""
        return replace(self, wounds=health.mark(self.wounds, self.boxes, levels, type)[0])

    def fields_for(self, fighter: Combatant) -> dict[str, Any]:
        """Return the change to the combatant's fields that stores this track."""
        return {"wounds": with_marks(fighter.vitals.wounds, self.name, self.wounds)}


class PoolTrack(Struct, frozen=True):
    """A pool of points that stands in for boxes. A level of any type takes a point."""

    name: str  # the pool's key
    unmarked: int  # the points that are left
    level_names: tuple[str, ...]

    @property
    def wounds(self) -> Wounds:
        return UNHURT

    @property
    def penalty(self) -> int:
        return 0

    @property
    def marks(self) -> str:
        return ""

    @property
    def level(self) -> str:
        return "unhurt" if self.unmarked else self.level_names[-1]

    def marked(self, levels: int, type: DamageType) -> "PoolTrack":
        """Return it with a point gone for each level."""
        return replace(self, unmarked=max(0, self.unmarked - levels))

    def fields_for(self, fighter: Combatant) -> dict[str, Any]:
        """Return the change to the combatant's fields that stores this track."""
        return {"points": fighter.vitals.points | {self.name: self.unmarked}}


Track = BoxTrack | PoolTrack


def with_marks(wounds: dict[str, Wounds], track: str, marks: Wounds) -> dict[str, Wounds]:
    """Return these wounds with other marks on one track. An unmarked track is not listed."""
    return {name: each for name, each in (wounds | {track: marks}).items() if each.total}


def named(book: Book, fighter: Combatant, name: str = MAIN_TRACK) -> Track:
    """Return one of his tracks: the main one, unless another is named."""
    kind = book.kind[fighter.sheet.kind]
    if name in kind.tracks:
        own = kind.tracks[name]
        names = own.levels or book.levels
        return BoxTrack(
            name, fighter.vitals.wounds_on(name), own.health, own.health, names, own.past
        )
    names = kind.levels or book.levels
    if kind.life_pool:
        return PoolTrack(kind.life_pool, fighter.left(kind.life_pool), names)
    return BoxTrack(
        MAIN_TRACK, fighter.vitals.wounds_on(), fighter.sheet.health, kind.health, names, kind.past
    )


def of(book: Book, fighter: Combatant) -> list[Track]:
    """Return all his tracks, the main one first."""
    return [
        named(book, fighter, name) for name in (MAIN_TRACK, *book.kind[fighter.sheet.kind].tracks)
    ]


def with_boxes(book: Book, fighter: Combatant) -> list[BoxTrack]:
    """Return those of his tracks that are rows of boxes."""
    return [each for each in of(book, fighter) if isinstance(each, BoxTrack)]


def has_boxes(book: Book, fighter: Combatant) -> bool:
    """Whether his main track is a row of boxes. One who is only a pool has no body to daze."""
    return isinstance(named(book, fighter), BoxTrack)


def struck_by(book: Book, fighter: Combatant, tags: Set[str]) -> Track:
    """Return the track that a blow with these tags lands on."""
    for name, own in book.kind[fighter.sheet.kind].tracks.items():
        if not tags.isdisjoint(own.takes):
            return named(book, fighter, name)
    return named(book, fighter)


def worst(book: Book, fighter: Combatant) -> Track:
    """Return the track that says how he is: a full one, else the one that hinders him most."""
    return min(of(book, fighter), key=lambda e: (e.unmarked > 0, e.penalty, -e.wounds.total))


def penalty(book: Book, fighter: Combatant) -> int:
    """Return his wound penalty. Those of several tracks do not add up: the worst counts."""
    worst = 0
    for name in fighter.vitals.wounds:
        worst = min(worst, named(book, fighter, name).penalty)
    return worst


def penalty_without(book: Book, fighter: Combatant, levels: int) -> int:
    """Return the wound penalty that he would have with this many levels fewer on each track."""
    return min(
        health.penalty(health.clear(each.wounds, levels, DAMAGE_TYPES.values()), each.penalties)
        for each in with_boxes(book, fighter)
    )


def all_wounds(fighter: Combatant) -> Wounds:
    """Return the marks on all his tracks together."""
    return health.together(*fighter.vitals.wounds.values()) if fighter.vitals.wounds else UNHURT


def drawn(book: Book, fighter: Combatant) -> str:
    """Return his rows of boxes as text, side by side."""
    return " ".join(each.marks for each in with_boxes(book, fighter))


def overfull(book: Book, fighter: Combatant) -> BoxTrack | None:
    """Return a track with more marks than boxes, if he has one."""
    for track in with_boxes(book, fighter):
        if track.unmarked < 0:
            return track
    return None


def require_room(book: Book, fighter: Combatant) -> None:
    """Refuse a combatant whose marks do not fit on his tracks."""
    if track := overfull(book, fighter):
        raise Refused("wounds_exceed_track", levels=track.wounds.total, boxes=track.boxes)


def with_track(fighter: Combatant, track: Track) -> Combatant:
    """Return him with this track in place of his own of that name."""
    return fighter.changed(**track.fields_for(fighter))


def healed(
    book: Book, fighter: Combatant, levels: int, order: Iterable[DamageType], but: Wounds = UNHURT
) -> Combatant:
    """Return him with levels cleared: type by type in this order, from the main track first.

    `but` is so many of his marks that must stay.
    """
    for type in order:
        may_clear = min(levels, max(0, getattr(all_wounds(fighter), type) - getattr(but, type)))
        for track in with_boxes(book, fighter):
            wounds = health.clear(track.wounds, may_clear, [type])
            cleared = track.wounds.total - wounds.total
            may_clear, levels = may_clear - cleared, levels - cleared
            fighter = with_track(fighter, replace(track, wounds=wounds))
    return fighter
