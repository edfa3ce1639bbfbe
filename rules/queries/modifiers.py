"""Finding the modifiers that apply to a roll or a blow, by its tags and its opponent."""

from collections.abc import Iterable, Mapping, Set

from msgspec import Struct
from msgspec.structs import replace

from rules import limits
from rules.book.entries import Book
from rules.book.influence import Case, Modifier
from rules.dice.pool import Limited, Pool, total
from rules.model import health
from rules.model.combatant import Combatant
from rules.queries.formulas import NO_NUMBERS, FormulaContext
from rules.queries.influences import InfluenceSource, influences

NO_TAGS: Set[str] = frozenset()
# The only tags by which a `foe` modifier's `roll` picks a defense.
OF_A_DEFENSE = frozenset(["defend", "dodge", "block", "parry"])


class Applied(Struct, frozen=True):
    """A modifier that applies, with its amounts worked out."""

    name: str
    dice: int
    difficulty: int
    automatic: int
    levels: int
    modifier: Modifier
    recount: tuple[int, ...] = ()  # what each count of successes comes to
    limit: int = 0
    difficulty_is: int = 0

    @property
    def strength(self) -> int:
        changes = abs(self.dice) + abs(self.difficulty) + abs(self.automatic) + abs(self.levels)
        return changes + self.difficulty_is


def holding(
    case: Case, source: InfluenceSource, tags: Set[str], given: FormulaContext
) -> FormulaContext | None:
    """Return what the case's amounts are read against, or `None` if the case does not hold."""
    if not tags.isdisjoint(case.unless) or (case.only and tags.isdisjoint(case.only)):
        return None
    if case.all_of and not all(tag in tags for tag in case.all_of):
        return None
    if effect := source.effect:
        # A number, not a bool: a trigger's are stored, and a save would refuse `false`.
        marked = 1 if given.target and given.target.id == effect.other else 0
        pain = -health.penalty(effect.wounds, given.fighter.sheet.health)
        its = {"amount": effect.figure, "marked": marked, "pain": pain, **effect.state()}
        given = given.with_numbers(its)
    return given if given.of(case.when) else None


def _recount(modifier: Modifier, read: FormulaContext) -> tuple[int, ...]:
    """Return what the modifier makes of each count of successes, if it changes them."""
    if modifier.successes is None:
        return ()
    contexts = (read.with_numbers({"successes": rolled}) for rolled in range(limits.DICE + 1))
    return tuple(max(0, min(limits.DICE, each.of(modifier.successes))) for each in contexts)


def _applied(
    listed: Iterable[tuple[InfluenceSource, Modifier]],
    roll: Set[str],
    about: Set[str],
    given: FormulaContext,
    prefix: str = "",
) -> list[Applied]:
    """Return those of the listed modifiers that apply. Of a group, only the strongest does."""
    tags = roll | about if about else roll
    found: dict[object, Applied] = {}
    for place, (source, each) in enumerate(listed):
        if not roll.isdisjoint(each.roll) and (read := holding(each, source, tags, given)):
            of = read.of
            applied = Applied(
                prefix + source.name,
                of(each.dice),
                of(each.difficulty),
                of(each.automatic),
                of(each.levels),
                each,
                _recount(each, read),
                of(each.limit) if each.limit else 0,
                of(each.difficulty_is) if each.difficulty_is else 0,
            )
            rival = found.get(each.group or place)
            if not rival or applied.strength > rival.strength:
                found[each.group or place] = applied
    return list(found.values())


def applying(
    book: Book,
    fighter: Combatant,
    roll: Set[str],
    other: Combatant | None = None,
    about: Set[str] = NO_TAGS,
    numbers: Mapping[str, int] = NO_NUMBERS,
) -> list[Applied]:
    """Return his own modifiers on this roll, then those that `other` has on rolls against him.

    A modifier's `roll` must name one of the tags in `roll`. `about` holds the tags of the blow or
    power that the roll answers, which only its `only` and `unless` can name.
    """
    found = own(book, fighter, roll, other, about, numbers)
    if other and other.id != fighter.id:
        found += against(book, other, roll, fighter, about, numbers)
    return found


def own(
    book: Book,
    fighter: Combatant,
    roll: Set[str],
    other: Combatant | None,
    about: Set[str],
    numbers: Mapping[str, int],
) -> list[Applied]:
    """Return his own modifiers on a roll that he makes."""
    his = influences(book, fighter)
    if roll.isdisjoint(his.modified_rolls):
        return []
    return _applied(his.modifiers, roll, about, FormulaContext(book, fighter, other, numbers))


def against(
    book: Book,
    target: Combatant,
    roll: Set[str],
    by: Combatant | None,
    about: Set[str] = NO_TAGS,
    numbers: Mapping[str, int] = NO_NUMBERS,
) -> list[Applied]:
    """Return the target's `foe` modifiers on a roll against him. A hazard's has no `by`."""
    listed = influences(book, target).exposes
    if not listed:
        return []
    if "defend" in roll:
        # What makes him easy to hit does not make him easy to dodge, unless it says so.
        roll, about = roll & OF_A_DEFENSE, roll | about
    return _applied(listed, roll, about, FormulaContext(book, target, by, numbers), "target_")


def answering(
    book: Book,
    fighter: Combatant,
    roll: Set[str],
    attacker: Combatant,
    attack: Set[str],
    numbers: Mapping[str, int],
) -> list[Applied]:
    """Return the modifiers on his defense that are only `against` attacks with certain tags."""

    def listed(bearer: Combatant, foe: bool) -> list[tuple[InfluenceSource, Modifier]]:
        return [
            (source, each)
            for source, each in influences(book, bearer).answers
            if each.foe == foe and not attack.isdisjoint(each.against)
        ]

    given = FormulaContext(book, fighter, attacker, numbers)
    his = _applied(listed(fighter, False), roll, NO_TAGS, given)
    theirs = FormulaContext(book, attacker, fighter, numbers)
    return his + _applied(listed(attacker, True), roll & OF_A_DEFENSE, roll, theirs, "target_")


def wards_off(book: Book, fighter: Combatant, tags: Set[str], by: int) -> bool:
    """Whether he is proof against such a power, from this one or from anyone."""
    return by != fighter.id and any(
        not tags.isdisjoint(each.gives.wards) and (not each.effect or each.effect.other in (0, by))
        for each in influences(book, fighter).sources
    )


def modified(pool: Pool, applied: list[Applied]) -> Pool:
    """Return the pool with these modifiers as terms of its own."""
    if not applied:
        return pool
    if any(each.modifier.no_willpower for each in applied):
        pool = replace(pool, willpower=False)
    for each in applied:
        if each.recount:
            pool = pool.recounting(each.name, each.recount)
    pool = pool.plus(
        [(each.name, each.dice) for each in applied],
        [(each.name, each.difficulty) for each in applied if not each.limit],
        [(each.name, each.automatic) for each in applied],
    )
    limited = [Limited(each.name, each.difficulty, each.limit) for each in applied if each.limit]
    for each in applied:
        if each.difficulty_is:
            limited.append(Limited(each.name, 0, each.difficulty_is, is_exact=True))
    return pool.with_limited(tuple(limited)) if limited else pool


def with_all(
    book: Book,
    fighter: Combatant,
    pool: Pool,
    roll: Set[str],
    other: Combatant | None,
    about: Set[str],
) -> Pool:
    """Return the pool with his own modifiers, and then with those that `other` has against him.

    Each lot reads the dice that the pool has so far as `dice`.
    """
    pool = modified(pool, own(book, fighter, roll, other, about, {"dice": total(pool.dice)}))
    if other and other.id != fighter.id and influences(book, other).exposes:
        numbers = {"dice": total(pool.dice)}
        pool = modified(pool, against(book, other, roll, fighter, about, numbers))
    return pool
