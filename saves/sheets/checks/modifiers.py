"""Marks on rules that a sheet makes for itself, such as `-1 die from the hangover`."""

import re
from collections.abc import Iterator

from saves.sheets.checks.lines import SheetLine, quote_around
from saves.sheets.labels import field_of, traits_named
from saves.sheets.mapper.draft import Draft
from saves.sheets.reading import Mark
from saves.sheets.vocabulary import STOCK_POWERS, group_of, has_word, phrase, squashed

_PARTS_ABOUT_HIM = ("", "stats", "combat", "story")
_MOST_READ = 2000  # characters of one line


def find(draft: Draft, lines: list[SheetLine]) -> Iterator[Mark]:
    """Mark each sentence that changes his dice or the harm that he takes, and was not read."""
    things = [fact for _, fact in draft.sources if fact.sort in ("gear", "power")]
    for line in lines:
        if _is_in_the_rules(line, draft):
            continue
        names = [fact.key or fact.text for fact in things if fact.node is line.node]
        for sentence in phrase("between_sentences").split(line.node.written[:_MOST_READ]):
            is_of_a_thing = any(name in sentence for name in names)
            if not is_of_a_thing and (rule := _unread_rule(sentence, line, draft)):
                quote = quote_around(sentence.rstrip("."), *rule.span())
                yield Mark("unknown", quote, quote, line.node.place)


def _is_in_the_rules(line: SheetLine, draft: Draft) -> bool:
    """Whether a line only retells a power, a trait, his armor or his clan's weakness."""
    if draft.armor and field_of(line.node.label) == "armor":
        return True
    if "clan" in draft.choices and line.is_under("weakness_headings"):
        return True
    return any(traits_named(each) or squashed(each) in STOCK_POWERS for each in line.headings)


def _unread_rule(sentence: str, line: SheetLine, draft: Draft) -> re.Match[str] | None:
    """Find the words that give him armor that he lacks, or a rule of his own."""
    if line.part == "pools":  # its sums are worked out from his traits, but for natural armor
        has_abilities = "ability" in map(group_of, draft.traits)
        if not has_abilities and (pool := phrase("fighting_pool").search(sentence)):
            return pool
        return None if draft.armor else phrase("dice_of_armor").search(sentence)
    if line.part not in _PARTS_ABOUT_HIM:
        return None
    modifier = phrase("dice_modifier").search(sentence)
    if modifier and has_word(sentence, "fighting", "fighting_rolls"):
        return modifier
    return phrase("special_rule").search(sentence)
