"""Whose the lines are. A character begins at a name that has ratings of its own after it."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from rules import limits
from saves.sheets.descriptions import what_he_is
from saves.sheets.formats.notes.lines import NoteLine
from saves.sheets.formats.notes.remarks import his_gear
from saves.sheets.formats.notes.spots import number_of
from saves.sheets.labels import is_label, is_trait, part_of
from saves.sheets.side_headings import side_of_heading
from saves.sheets.titles import tidy_name
from saves.sheets.vocabulary import (
    WORDS,
    group_of,
    has_word,
    phrase,
    shows_a_character,
    words_of,
)

_FEWEST_RATINGS = 2
_LONGEST_NAME = 6  # words
_FARTHEST_NAME = 4  # lines above his first rating
# How much each sign says that the start of a line is a name.
_WEIGHTS = {
    "is_marked": 3,
    "says_what_he_is": 2,
    "opens_paragraph": 1,
    "heads_ratings": 1,
    "has_ratings": 1,
    "is_only_what_he_is": -2,
}
SURE = 2


class Name(NamedTuple):
    """What may be a character's name, at the start of a line."""

    signs: int  # how much speaks for it
    line: int  # an index into the lines
    text: str
    copies: int
    is_bold: bool
    end: int  # of the name in its line


@dataclass
class Entry:
    """One character's lines, by their indexes."""

    name: Name
    first_rated: int
    last_rated: int
    last: int
    rated: set[str] = field(default_factory=set)


def entries_in(lines: list[NoteLine]) -> list[Entry]:
    """Find each character who has a name and a few ratings."""
    entries: list[Entry] = []
    current: Entry | None = None
    is_sealed = False
    for index, line in enumerate(lines):
        if line.heading:
            current = None
            # What stands under `## Crinos` or `## Obtenebration 3` is no one new.
            is_sealed = part_of(line.text) in WORDS["sealed"] or _rates_a_discipline(line)
        if line.rated and not is_sealed:
            top = entries[-1].last_rated + 1 if entries else 0
            name = _likeliest_name(lines, top, index)
            repeated = line.rated & current.rated if current else set()
            if not name and sum(map(shows_a_character, repeated)) > 1:
                name = _stand_in_name(line, index)
            is_another = repeated or any(map(shows_a_character, line.rated))
            if name and (not current or is_another or name.signs >= SURE):
                if entries:
                    entries[-1].last = min(entries[-1].last, name.line - 1)
                entries.append(current := Entry(name, index, index, index))
            if current and current.last >= index - 1:
                current.rated |= line.rated
                current.last_rated = current.last = index
        elif current and current.last == index - 1 and not line.follows_gap:
            current.last = index
    return [entry for entry in entries if len(entry.rated) >= _FEWEST_RATINGS]


def _rates_a_discipline(line: NoteLine) -> bool:
    return any(group_of(key) == "discipline" for key in line.rated)


def _likeliest_name(lines: list[NoteLine], top: int, index: int) -> Name | None:
    """Choose among the start of a line of ratings, and the lines just above it."""
    names = []
    is_past_a_gap = False
    for above in range(index, max(top, index - _FARTHEST_NAME) - 1, -1):
        line = lines[above]
        name = _name_in(line, above)
        # Above a blank line, a name has to be a heading or say what he is.
        if name and (not is_past_a_gap or name.signs > SURE):
            names.append(name)
        if line.heading or (line.follows_gap and names):
            break
        is_past_a_gap = is_past_a_gap or line.follows_gap
    return max(names, default=None)


def _name_in(line: NoteLine, index: int) -> Name | None:
    """Return the name with which a line begins, if it may be one."""
    text = line.text
    first_spot = line.spots[0].start if line.spots else len(text)
    lead_in = phrase("before_name").match(text, 0, first_spot)
    start = lead_in.end() if lead_in else 0
    stop = phrase("after_name").search(text, start, first_spot)
    end = stop.start() if stop else first_spot

    described = [each for each in what_he_is(text[: line.rated_from]) if each.start >= start]
    is_only_what_he_is = bool(described) and _is_article(text[start : described[0].start])
    if described and not stop and line.spots and not is_only_what_he_is:
        end = described[0].start  # `ann brujah str 3`
    is_bold = bool(line.bold) and text.startswith(line.bold, start)
    if is_bold and not phrase("after_name").search(line.bold):
        end = start + len(line.bold)

    name = tidy_name(text[start:end])
    count = phrase("noted_count").search(text, 0, line.rated_from)
    if not _could_be_name(name, is_marked=is_bold or bool(line.heading), is_counted=bool(count)):
        return None
    says_what = any(each.start >= end for each in described) or first_spot < line.rated_from
    is_an_unknown_rating = name[-1].isdigit() and text.startswith(",", end) and not says_what
    if is_an_unknown_rating and not any(map(shows_a_character, line.rated)):
        return None  # `Speediness 2, Auspex 1`
    has = {
        "is_marked": is_bold or bool(line.heading),
        "says_what_he_is": says_what or bool(count),
        "opens_paragraph": line.follows_gap,
        "heads_ratings": _heads_ratings(line, end),
        "has_ratings": bool(line.rated),
        "is_only_what_he_is": is_only_what_he_is and not count,
    }
    signs = sum(weight for sign, weight in _WEIGHTS.items() if has[sign])
    return Name(signs, index, name, _count_in(count), is_bold, end)


def _heads_ratings(line: NoteLine, end: int) -> bool:
    """Whether the words up to `end` are set over ratings, as `hungry` in `hungry, BP 3` is not."""
    between = line.text[end : line.rated_from]
    if words_of(between):
        return False
    is_set_off = not line.rated or bool(re.search("[:–—-]", between))
    return is_set_off or any(map(shows_a_character, line.rated))


def _stand_in_name(line: NoteLine, index: int) -> Name:
    """Name someone by the words before his ratings, if any. His card will ask for a better one."""
    words = line.text[: line.rated_from].split()[:_LONGEST_NAME]
    return Name(0, index, tidy_name(" ".join(words)), 1, is_bold=False, end=0)


def _is_article(text: str) -> bool:
    return WORDS["articles"] >= set(words_of(text))


def _count_in(match: re.Match[str] | None) -> int:
    number = int(number_of("".join(match.groups("")))) if match else 1
    return min(max(1, number), limits.COMBATANTS)


def _could_be_name(text: str, is_marked: bool, is_counted: bool) -> bool:
    """Whether these words are no label, no piece of gear, no side and no sentence."""
    if not 0 < len(words_of(text)) <= _LONGEST_NAME or len(text) < 2:
        return False
    if not is_counted and (is_label(text) or is_trait(text) or side_of_heading(text)):
        return False  # but `Security x4` are people
    if has_word(text, "document") or phrase("no_name").match(text):
        return False
    return is_marked or text.istitle() or not his_gear(text)
