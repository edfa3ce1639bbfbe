"""Marks on whatever gave nothing in short notes, known by name or not: `WP 4, meat hook`.

Whoever writes only a few lines for a fight writes little that does not bear on it.
"""

import re
from collections.abc import Iterator

from saves.sheets.checks.guesses import is_full_sheet
from saves.sheets.checks.lines import SheetLine
from saves.sheets.items import items_in, split_item
from saves.sheets.labels import is_exact_label, is_nothing
from saves.sheets.loose_gear import is_short_name
from saves.sheets.mapper.draft import Draft, excerpt
from saves.sheets.mapper.facts import Fact
from saves.sheets.names import NameIndex, is_charm_left_out, is_peaceful
from saves.sheets.ratings import WrittenRating, ratings_in, traits_in
from saves.sheets.reading import Mark
from saves.sheets.tree import LINE, Node
from saves.sheets.vocabulary import WORDS, has_word, last_word, phrase
from saves.sheets.weapon_names import plain_weapon

_MOST_READ = 400  # characters of one line


def find(draft: Draft, lines: list[SheetLine], names: NameIndex, marks: list[Mark]) -> list[Mark]:
    """Mark each item that gave nothing, unless one of `marks` already shows it."""
    if is_full_sheet(draft):
        return []
    scraps = [(item, node) for node in _notes(lines) for item in _unused_items(node, draft)]
    scraps += [(fact.key, fact.node) for fact in draft.facts_of("gear") if _is_lost(fact, draft)]
    is_said_unarmed = any(phrase("said_unarmed").match(line.node.text) for line in lines)
    found = []
    for item, node in scraps:
        quotes = [mark.text for mark in marks if mark.place == node.place]
        is_shown = any(item in quote for quote in quotes) or (quotes and names.find(item))
        if not is_shown and _may_matter(item) and (_has_figure(item) or not is_said_unarmed):
            found.append(_mark(item, node, draft))
    return found


def _is_lost(gear: Fact, draft: Draft) -> bool:
    """Whether this is listed as the gear of one who is left with no weapon."""
    return not gear.used and not draft.weapons


def _notes(lines: list[SheetLine]) -> Iterator[Node]:
    """Yield his lines of ratings, and the plain lines that follow them without a gap."""
    next_place = 0
    for line in lines:
        node = line.node
        if line.part not in ("", "stats", "combat") or not isinstance(node.place, int):
            continue
        is_plain = (node.level == LINE and not node.is_name) or (node.is_entry and not node.label)
        if _has_ratings(node.text) or (is_plain and (node.is_restated or node.place == next_place)):
            next_place = node.place + 1
            yield node


def _has_ratings(text: str) -> bool:
    return any(trait != "generation" for trait in traits_in(text))


def _unused_items(node: Node, draft: Draft) -> Iterator[str]:
    """Yield the items of a line that gave no value. Those before its ratings say who he is."""
    text = node.text[:_MOST_READ] or node.label
    sentences = phrase("between_sentences").split(text)
    sentences = [each for each in sentences if not phrase("said_unarmed").match(each)]
    items = [item for sentence in sentences for item in items_in(sentence)]
    first = next((index for index, item in enumerate(items) if _has_ratings(item)), 0)
    used = [fact for fact in draft.facts if fact.used and fact.node is node]
    names = {(fact.key if fact.sort == "gear" else fact.text).casefold() for fact in used}
    for item in items[first:]:
        is_rating = any(_is_rating(each, node) for each in ratings_in(item))
        is_used = plain_weapon(item) or any(name and name in item.casefold() for name in names)
        if not is_rating and not is_used:
            yield item


def _is_rating(rating: WrittenRating, node: Node) -> bool:
    """Whether this is a plain rating. In hasty notes, an unknown one may be any trait."""
    is_known = rating.key or not rating.value or has_word(rating.written, "background_names")
    return not rating.in_passing and bool(is_known or not node.is_restated)


def _may_matter(item: str) -> bool:
    """Whether an item is a thing's name or has a figure, and tells nothing of what he will do."""
    if is_nothing(item) or is_exact_label(item) or is_peaceful(item):
        return False
    if is_charm_left_out(split_item(item).name):
        return False  # it has a mark of its own, or needs none
    if phrase("no_thing").match(item) or phrase("does_as_a_person").match(item):
        return False
    return not phrase("condition").search(item) and (is_short_name(item) or _has_figure(item))


def _has_figure(item: str) -> bool:
    return bool(re.search(r"\b\d", item))


def _mark(item: str, node: Node, draft: Draft) -> Mark:
    """Offer an item as the armor or the weapon that he lacks, or else say that it is unknown."""
    key = "armor" if last_word(item) in WORDS["worn"] else "weapon"
    lacks = not (draft.armor if key == "armor" else draft.weapons)
    if lacks and not _has_figure(item):
        return Mark(key, "", excerpt(node.text or node.label), node.place, is_missing=True)
    return Mark("unknown", excerpt(item), excerpt(item), node.place)
