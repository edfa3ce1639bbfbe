"""The marks on one character's card."""

from rules.book.entries import Weapon
from saves.sheets.checks import (
    damaged,
    fine_print,
    gaps,
    guesses,
    headed_powers,
    leftovers,
    lost_damage,
    modifiers,
    neighbors,
    rivals,
    scraps,
    state,
)
from saves.sheets.checks.lines import SheetLine
from saves.sheets.checks.omissions import Omissions
from saves.sheets.mapper.draft import Draft
from saves.sheets.mapper.placing import Person
from saves.sheets.names import NameIndex
from saves.sheets.reading import Mark
from saves.sheets.vocabulary import group_of

_MOST_MARKS = 60
# Where so many ratings were missed, others were too, whose names can no longer be made out.
_MISSED_IN_GARBLED_TEXT = 2


def find_marks(
    draft: Draft,
    person: Person,
    lines: list[SheetLine],
    names: NameIndex,
    own_weapons: dict[str, Weapon],
    is_alone: bool,
) -> list[Mark]:
    """List what was guessed, and what the sheet names that he lacks. Each is listed once."""
    found = [
        *guesses.find(draft, lines),
        *rivals.find(draft),
        *Omissions(draft, person, names).find(lines),
        *leftovers.find(draft, lines, names),
        *gaps.find(draft, lines),
        *damaged.find(draft, lines),
        *lost_damage.find(draft, lines),
        *modifiers.find(draft, lines),
        *fine_print.find(draft, lines, own_weapons),
        *headed_powers.find(draft, person),
        *state.find(draft, lines),
        *neighbors.find(draft, person, lines, is_alone),
    ]
    found += scraps.find(draft, lines, names, found)
    firsts: dict[tuple[str, str], Mark] = {}
    for mark in found:
        firsts.setdefault((mark.key, mark.value), mark)
    marks = list(firsts.values())[:_MOST_MARKS]
    if sum(_is_missed_rating(mark, draft) for mark in marks) >= _MISSED_IN_GARBLED_TEXT:
        marks.insert(0, Mark("garbled", "", "", 0))
    return marks


def _is_missed_rating(mark: Mark, draft: Draft) -> bool:
    """Whether a line with ratings in it names this trait, and yet he has the default."""
    is_default = bool(group_of(mark.key)) and mark.key not in draft.traits
    return is_default and any(each.isdigit() for each in mark.text)
