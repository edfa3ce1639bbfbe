"""The arithmetic of a blow, from the levels rolled to the levels marked.

Play and the odds both use it. It has two steps, because the soak is rolled between them.
"""

from collections.abc import Collection
from typing import Literal, NamedTuple

from rules import limits
from rules.book.entries import Book
from rules.harm.blow import Blow, halvings, levels_dealt, may_add_levels
from rules.model.combatant import Combatant
from rules.model.fight import Fight
from rules.queries import state
from rules.queries.uses import MAGICK

MOST_BY_MAGICK = 20


class Dealt(NamedTuple):
    levels: int
    changes: list[tuple[str, int]]  # each thing that changed them, and what they then came to


class Marked(NamedTuple):
    levels: int
    rule: Literal["", "silver", "soaked", "halved"]  # the one that the log should mention


def within_cap(fight: Fight, tags: Collection[str], levels: int) -> int:
    """Return the levels that the house rule on magick lets an effect with these tags have."""
    if fight.house.magick_damage_cap and MAGICK in tags:
        return min(levels, MOST_BY_MAGICK)
    return levels


def may_change_before_soak(book: Book, by: Combatant, target: Combatant, blow: Blow) -> bool:
    """Tell whether `before_soak` can come to other levels than those that were rolled."""
    return bool(blow.spared) or MAGICK in blow.tags or may_add_levels(book, by, target)


def before_soak(
    fight: Fight, by: Combatant | None, target: Combatant, blow: Blow, rolled: int
) -> Dealt:
    """Return the levels to be soaked: those rolled and those that powers add, up to the cap."""
    levels, changes = max(0, rolled - blow.spared), []
    if levels < rolled:
        changes.append(("blast_weakened", levels))
    for name, more in levels_dealt(fight.book, by, target, blow, levels, soaked=False):
        levels = max(0, min(limits.LEVELS, levels + more))
        changes.append((name, levels))
    capped = within_cap(fight, blow.tags, levels)
    if capped < levels:
        changes.append(("levels_cap", capped))
    return Dealt(capped, changes)


def past_soak(
    book: Book, by: Combatant | None, target: Combatant, blow: Blow, unsoaked: int
) -> Dealt:
    """Return the levels that have passed the soak, with those that powers add only then."""
    levels, changes = unsoaked, []
    for name, more in levels_dealt(book, by, target, blow, unsoaked, soaked=True):
        levels = max(0, min(limits.LEVELS, levels + more))
        changes.append((name, levels))
    return Dealt(levels, changes)


def after_soak(book: Book, target: Combatant, blow: Blow, unsoaked: int) -> Marked:
    """Return the levels that a hit marks, after silver's minimum, halving and mercy."""
    if not unsoaked:
        marked = Marked(1, "silver") if blow.silver else Marked(0, "soaked")
    elif times := halvings(book, target, blow):
        marked = Marked(unsoaked // 2**times, "halved")
    else:
        marked = Marked(unsoaked, "")
    if "merciful" in blow.tags:
        return Marked(min(marked.levels, state.unmarked(book, target, blow.about)), marked.rule)
    return marked
