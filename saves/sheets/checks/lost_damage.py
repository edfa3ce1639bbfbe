"""Marks on damage such as `Str+4` that a stat block gives, and that none of his gear does."""

from collections.abc import Iterator

from saves.sheets.checks.lines import SheetLine, quote_around
from saves.sheets.figures import damage_in
from saves.sheets.labels import figure_of
from saves.sheets.mapper.draft import Draft, excerpt
from saves.sheets.reading import Mark
from saves.sheets.vocabulary import has_word, phrase

_MOST_READ = 600  # characters of one line


def find(draft: Draft, lines: list[SheetLine]) -> Iterator[Mark]:
    """Mark each such damage. Gear that has it was taken, or else has a mark of its own."""
    listed = {damage_in(fact.written)[:-1] for fact in draft.facts_of("gear")}
    yield from _stray_damage(draft)
    has_fangs = draft.kind.shifts or draft.kind.undead
    for line in lines:
        text = line.node.written[:_MOST_READ]
        if line.part not in ("", "stats", "combat", "gear") or line.is_aside:
            continue
        if has_fangs and (line.part != "gear" or has_word(text, "bites", "claws")):
            continue  # it retells the rules of his kind
        for damage in phrase("strength_and_bonus").finditer(text):
            if f"str+{damage[1]}" not in listed:
                quote = quote_around(text, *damage.span())
                yield Mark("unknown", quote, quote, line.node.place)


def _stray_damage(draft: Draft) -> Iterator[Mark]:
    """Mark `Damage 9` where a broken line has parted it from its weapon."""
    for fact in draft.unknown_ratings():
        is_in_block = fact.part in ("", "stats", "combat", "gear", "powers") and not fact.node.label
        if is_in_block and fact.rating.value and figure_of(fact.text) == "damage":
            quote = excerpt(fact.node.written)
            yield Mark("unknown", quote, quote, fact.node.place)
