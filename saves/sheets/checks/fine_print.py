"""Marks on what a sheet says about his gear and powers that the values taken do not hold."""

import re
from collections.abc import Iterator

from rules.book import catalog
from rules.book.entries import Weapon
from rules.book.names import fold
from saves.sheets.checks.guesses import is_for_fighting
from saves.sheets.checks.lines import SheetLine, quote_around
from saves.sheets.labels import is_label, is_trait
from saves.sheets.mapper.draft import Draft, excerpt
from saves.sheets.names import is_peaceful
from saves.sheets.reading import Mark
from saves.sheets.vocabulary import (
    STOCK_BOOK,
    STOCK_POWERS,
    TRAITS,
    has_word,
    phrase,
    squashed,
    words_of,
)

_LONGEST_NAME = 4  # words
_MOST_READ = 2000  # characters of one line


def find(draft: Draft, lines: list[SheetLine], own_weapons: dict[str, Weapon]) -> Iterator[Mark]:
    """Mark a gun that may be none, armor with a limit, a lost specialty and an unknown power."""
    for taken, fact in draft.sources:
        line = fact.node.written[:_MOST_READ]
        if taken.key == "weapon" and _may_be_no_gun(taken.value, own_weapons, draft):
            yield Mark("weapon", taken.value, excerpt(line), taken.place)
        if taken.key == "armor" and draft.armor and not draft.armor.by_type and _has_a_limit(line):
            yield Mark("armor", taken.value, excerpt(line), taken.place)
    yield from _unread_specialties(draft, lines)
    if draft.kind.shifts or draft.kind.life_pool:
        for node in (each.node for each in lines if _tells_an_unknown_power(each)):
            yield Mark("unknown", excerpt(node.label), excerpt(node.label), node.place)


def _unread_specialties(draft: Draft, lines: list[SheetLine]) -> Iterator[Mark]:
    """Mark a line that speaks of a specialty, and names a fighting trait in which he has none."""
    for line in lines:
        text = line.node.written[:_MOST_READ]
        said = phrase("of_a_specialty").search(text)
        if not line.is_his or not (said or line.part == "specialties"):
            continue
        named = {TRAITS.get(word, "") for word in re.findall(r"\w+", fold(text))}
        his = {key for key in named if is_for_fighting(key) and key in draft.traits}
        is_filled_in = len(words_of(text.replace("(", " "))) > len(his) + bool(said)
        if (
            his
            and is_filled_in
            and his.isdisjoint(draft.specialties)
            and not _has_value(line, draft)
        ):
            quote = quote_around(text, *(said.span() if said else (0, 0)))
            yield Mark("unknown", quote, quote, line.node.place)


def _has_value(line: SheetLine, draft: Draft) -> bool:
    """Whether a line gave a specialty or a power, whose rules may speak of one."""
    keys = (taken.key for taken, fact in draft.sources if fact.node is line.node)
    return any(key == "power" or key.endswith(" specialty") for key in keys)


def _may_be_no_gun(key: str, own_weapons: dict[str, Weapon], draft: Draft) -> bool:
    """Whether only its fixed damage made this a gun, and he has no skill to fire one."""
    weapon = own_weapons.get(key)
    is_bare_gun = weapon and weapon.skill == "firearms" and not (weapon.range or weapon.rounds)
    return bool(is_bare_gun) and not draft.traits.get("firearms")


def _has_a_limit(line: str) -> bool:
    """Whether armor is said to work against some types of damage, and so not against all."""
    limit = phrase("armor_limit").search(line)
    return limit is not None and not phrase("every_type").search(line, limit.start())


def _tells_an_unknown_power(line: SheetLine) -> bool:
    """Whether a line is a name that the book lacks, and then the rules of a Gift or Charm."""
    name = line.node.label
    if not line.is_his or line.part == "powers" or not 0 < len(words_of(name)) <= _LONGEST_NAME:
        return False
    if is_label(name) or is_trait(name) or has_word(name, "description_headings"):
        return False
    is_known = any(squashed(each) in STOCK_POWERS for each in line.headings[:-1])
    if is_known or is_peaceful(name) or _is_a_stock_gift_or_charm(name):
        return False
    return bool(phrase("power_rules").search(line.node.text[:_MOST_READ]))


def _is_a_stock_gift_or_charm(name: str) -> bool:
    """Whether the book has it. Its Possession is a level of Dominate, and no Charm."""
    keys = STOCK_POWERS.get(squashed(name), [])
    return any(not catalog.power(STOCK_BOOK, key).dots for key in keys)
