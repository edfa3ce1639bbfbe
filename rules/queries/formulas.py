"""What the names in an amount stand for, given who is meant."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import cast

from msgspec import Struct

from rules.book import amounts
from rules.book.amounts import Amount, Name
from rules.book.conditions import GRASPS
from rules.book.entries import Book
from rules.book.figures import DamageType, harm
from rules.book.names import traits
from rules.model.combatant import Combatant
from rules.queries import state, tracks
from rules.queries.influences import influences, permanent

# The names that a power, an effect or an event supplies. `rules/powers/language/places.py` says
# where each has a value.
NUMBERS = frozenset(
    "successes botched defended rolled failed level amount gathered up marked "
    "pain dice levels moved under_way reflected base modifiers targets ones distance".split()
)
NO_NUMBERS: Mapping[str, int] = MappingProxyType({})


def _grips(fighter: Combatant, other: Combatant | None) -> bool:
    """Whether he has the other in his grip."""
    return any(
        isinstance(e, GRASPS) and other and e.other == other.id for e in fighter.vitals.effects
    )


def _closes_with(book: Book, fighter: Combatant, other: Combatant) -> bool:
    """Whether he grips the other, or has a close attack on him this turn."""
    return _grips(fighter, other) or any(
        other.id in each.targets and each.state != "lost" and state.is_close_attack(book, each)
        for each in fighter.turn.actions
    )


def _amount_of(book: Book, fighter: Combatant, name: str) -> int:
    """Return the highest figure among his effects of this name, or 0."""
    return max(
        (e.figure for e in fighter.vitals.effects if amounts.spelling(e.name) == name), default=0
    )


def _of_weapon(book: Book, fighter: Combatant, figure: str) -> int:
    """Return the `bonus` dice of the weapon in his hand, or its `damage`, with any Strength."""
    hand = state.in_hand(book, fighter)
    if not hand or not book.weapon[hand].damage:
        return 0
    adds_strength, dice, _ = harm(book.weapon[hand].damage)
    if adds_strength and figure == "damage":
        return dice + state.rating(book, fighter, "strength")
    return dice


FACTS: dict[str, Callable[[Book, Combatant, Combatant | None], int]] = {
    "ally": lambda book, fighter, other: bool(other and other.sheet.side == fighter.sheet.side),
    "himself": lambda book, fighter, other: not other or other.id == fighter.id,
    "grips": lambda book, fighter, other: _grips(fighter, other),
    "nearby": lambda book, fighter, other: bool(
        other and (_closes_with(book, fighter, other) or _closes_with(book, other, fighter))
    ),
    "armed": lambda book, fighter, other: bool(state.in_hand(book, fighter)),
    "shield": lambda book, fighter, other: (
        amounts.spelling(fighter.sheet.shield) in influences(book, fighter).names
    ),
    "natural_form": lambda book, fighter, other: state.in_natural_form(book, fighter),
    "ranked": lambda book, fighter, other: bool(fighter.turn.initiative),
    "acted": lambda book, fighter, other: fighter.turn.acted,
    "engaged": lambda book, fighter, other: fighter.turn.acted or bool(fighter.turn.last),
    "defending": lambda book, fighter, other: any(
        each.open and state.does(book, each) == "defend" for each in fighter.turn.actions
    ),
    "penalty": lambda book, fighter, other: -tracks.penalty(book, fighter),
    "unmarked": lambda book, fighter, other: state.unmarked(book, fighter),
}
PARTS: dict[str, Callable[[Book, Combatant, str], int]] = {
    "left": lambda book, fighter, pool: fighter.left(amounts.key_spelt(pool, book.pool)),
    "spent": lambda book, fighter, pool: fighter.turn.spent.points.get(
        amounts.key_spelt(pool, book.pool), 0
    ),
    "used": lambda book, fighter, extra: fighter.turn.spent.bought.get(extra, 0),
    "effect": _amount_of,
    "has": lambda book, fighter, power: (
        power in map(amounts.spelling, influences(book, fighter).powers)
    ),
    "under": lambda book, fighter, name: any(
        amounts.spelling(e.name) == name and not e.dormant for e in fighter.vitals.effects
    ),
    "holds": lambda book, fighter, key: amounts.spelling(state.in_hand(book, fighter)) == key,
    "tagged": lambda book, fighter, tag: tag in influences(book, fighter).tags,
    "permanent": permanent,
    "wounds": lambda book, fighter, type: getattr(tracks.all_wounds(fighter), type),
    "armor": lambda book, fighter, type: state.armor(book, fighter, cast(DamageType, type)),
    "weapon": _of_weapon,
    "kind": lambda book, fighter, field: getattr(book.kind[fighter.sheet.kind], field),
    "generation": lambda book, fighter, field: getattr(state.generation(book, fighter), field),
}


class FormulaContext(Struct, frozen=True):
    """What a formula is read against: its subject, the other party, and the numbers at hand."""

    book: Book
    fighter: Combatant
    target: Combatant | None = None
    numbers: Mapping[str, int] = NO_NUMBERS  # a power's options too, as `chosen.NAME`

    def of(self, amount: Amount) -> int:
        """Return the value of a number or a formula."""
        return amount if isinstance(amount, int) else amounts.value(amount, self)

    def with_numbers(self, numbers: Mapping[str, int]) -> "FormulaContext":
        """Return it with these numbers too."""
        return FormulaContext(self.book, self.fighter, self.target, {**self.numbers, **numbers})

    def read(self, name: Name) -> int:
        """Return the value of one name."""
        book, fighter, other, numbers = self.book, self.fighter, self.target, self.numbers
        if name[0] in ("chosen", "state"):
            return numbers.get(".".join(name), 0)
        if name[0] == "target":
            if not other:
                return 0
            fighter, other, name = other, fighter, name[1:]
        key = name[0]
        if len(name) > 1:
            return PARTS[key](book, fighter, name[1])
        if key in NUMBERS:
            return numbers.get(key, 0)
        if key in traits() or key in fighter.sheet.traits:
            return state.rating(book, fighter, key)
        if key in FACTS:
            return FACTS[key](book, fighter, other)
        if key in influences(book, fighter).names:
            return 1
        return state.rating(book, fighter, key)  # a trait of the table's own, or else 0
