"""Lines of plain text, as labelled values. A narrow page may have broken them."""

import re
from collections import Counter

from saves.sheets.labels import field_of, is_exact_label, is_label, part_of, trait_of
from saves.sheets.loose_gear import lists_gear
from saves.sheets.ratings import is_rating, ratings_in, traits_in
from saves.sheets.titles import could_be_title, is_proper_name
from saves.sheets.tree import Node
from saves.sheets.vocabulary import POINT_POOLS, TRAITS, first_word, is_prose, last_word, phrase


def without_page_marks(text: str) -> str:
    """Blank the page numbers, and the running heads that come again beside them."""
    marks = set()
    times_beside_a_number: Counter[str] = Counter()
    for before, number, after in phrase("page").findall(text):
        if trait_of(before) in POINT_POOLS:
            continue  # the 20 under `Essence` is its value
        marks.add(number)
        times_beside_a_number.update(line for line in (before, after) if not is_label(line))
    marks.update(line for line, times in times_beside_a_number.items() if times > 1)
    lines = ["" if line in marks and not traits_in(line) else line for line in text.split("\n")]
    return "\n".join(lines)


def entries_in(text: str, line: int) -> list[Node]:
    """Split a line into its labelled values. `Name: Ann Lee  Nature: Rebel` is two."""
    text, *after_health_track = phrase("after_track").split(text)
    entries = []
    label = ""
    start = 0  # of the text that follows the current label
    has_leaders = False  # the current label ended in a row of full stops
    for mark in phrase("label_mark").finditer(text):
        if not mark["mark"]:
            continue  # brackets, in which a colon ends no label
        before = text[start : mark.start()]
        next_label = _known_label_ending(before)
        is_leader = mark["mark"].startswith("....")
        if has_leaders and is_leader:
            next_label = _next_column_label(before, next_label)
        if start == 0 and _is_all_label(before, next_label):
            next_label = before
        elif not next_label or (part_of(label) == "gear" and not part_of(next_label)):
            continue  # among weapons, `Type:` is the weapon's own
        if start > 0 or next_label != before:
            value = before.removesuffix(next_label).strip(" \t|,;/")
            entries.append(_entry(label, value, line))
        label = next_label.strip()
        start = mark.end()
        has_leaders = is_leader
    entries.append(_entry(label, text[start:].strip(), line))
    for rest in after_health_track:
        entries.extend(entries_in(rest, line))
    return entries


def _known_label_ending(text: str) -> str:
    """Return the longest known label, of up to three words, with which the text ends."""
    endings = [match[1] for match in phrase("ending").finditer(text[-60:])]
    return next((ending for ending in endings[-3:] if is_exact_label(ending)), "")


def _next_column_label(text: str, known_label: str) -> str:
    """Return the label that ends the text between two rows of dot leaders.

    It is all that follows a rating, as in `04 Lore Life`. After a word, it is a known label or
    else the last word.
    """
    match = phrase("next_column").fullmatch(text[-200:])
    if not match:
        return known_label
    return match[1] or known_label or match[2]


def _is_all_label(text: str, known_label: str) -> bool:
    """Whether all the text before a line's first colon is its label.

    It is not if a rating, a sentence or a gap comes before a known label: `Brawl 3  Clan:`.
    """
    if len(text) >= 80:
        return False
    return not (known_label and re.search(r"[\d|●•]| {2}|\w{4}\. ", text[: -len(known_label)]))


def _entry(label: str, text: str, line: int) -> Node:
    """Make a node. A dash or a full stop may do for a colon: `Ann - Strength 3, Dexterity 2`."""
    if not label and (dashed := phrase("dashed").fullmatch(text)):
        before, after = dashed.groups()
        if not traits_in(before) and (is_label(before) or len(traits_in(after)) > 1):
            return Node(before, after, line)
    if not label and (opened := phrase("named_sentence").fullmatch(text)):
        before, after = opened.groups()
        if is_proper_name(before) and "strength" in traits_in(after):
            return Node(before, after, line)
    return Node(label, text, line)


def continues(last: Node, text: str, starts_paragraph: bool) -> bool:
    """Whether a line is the rest of the last entry, which the edge of a page cut short."""
    ending = last.written[-80:]
    last_field = field_of(last.label)
    if is_rating(text):
        ends_in_rating = re.search(r"[\d●•○]\W*$", ending)
        return not ends_in_rating
    has_own_label = re.match(r"[^,(]{1,40}:", text)
    if has_own_label and not ending.endswith("-"):
        return False
    if not last.text and trait_of(last.label) and phrase("sort_of_value").match(text):
        return True  # `Banality:`, and then `Permanent 5`
    if not last.text:  # `Clan:`, with its value on the next line
        return last_field not in ("", "health") and not is_label(text) and not ratings_in(text)

    if part_of(last.label) and phrase("left_open").search(f"{ending}\n{text}"):
        return True  # even past a blank line, which a scan puts anywhere
    has_several_traits = len(traits_in(text)) > 1
    if starts_paragraph or (last_field and has_several_traits):
        return False
    if _is_cut_short(last, ending, text) or _lists_more_powers(last, text):
        return True
    if part_of(last.label) == "story" and is_prose(last.text) and not has_several_traits:
        looks_like_title = text.istitle() and could_be_title(text)
        return ending[-1] not in ".!?" and not looks_like_title
    # A small letter goes on with a sentence, unless the writer uses no capitals at all.
    if not text[0].islower() or ending.islower():
        return False
    is_list = not is_prose(last.text) and (lists_gear(last.text) or lists_gear(text))
    return not ending[-1].isdigit() and not traits_in(text) and not is_list


def _is_cut_short(last: Node, ending: str, text: str) -> bool:
    """Whether the last entry stops in the middle of a list, of brackets or of a trait's name."""
    if ending[-1] in ",-" or last.text.count("(") > last.text.count(")"):
        return True
    if last_word(ending) + first_word(text) in TRAITS:
        return True
    return bool(last.label and phrase("cut_short").search(f"{ending}\n{text}"))


def _lists_more_powers(last: Node, text: str) -> bool:
    """Whether a line with no label goes on with the names after `Gifts:` or `Charms:`."""
    if part_of(last.label) != "powers" or not re.search("[,;]", text):
        return False
    is_stopped = last.text.endswith(".") or traits_in(last.text)
    return not (is_stopped or traits_in(text) or is_label(text) or lists_gear(text))
