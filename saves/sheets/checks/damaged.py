"""Marks on a trait whose name or number a scan has damaged: `Athletics 3, Braw, Dodge |`."""

import re
from collections.abc import Iterator

from rules.book.names import fold
from saves.sheets.checks.gaps import fighting_trait_like
from saves.sheets.checks.lines import SheetLine, quote_around
from saves.sheets.checks.omissions import could_have, default_of
from saves.sheets.labels import is_label
from saves.sheets.mapper.draft import Draft, excerpt
from saves.sheets.ratings import traits_in
from saves.sheets.reading import Mark
from saves.sheets.vocabulary import TRAITS, group_of, is_prose, phrase

_LIKENESS = 0.8
_MOST_READ = 600  # characters of one line
_FIRST_WORD = re.compile(r"(?:^|[,;:.\d] )\W*([^\W\d_]{4,})(?! [^\W\d]{3})(?![^\W\d])")


def find(draft: Draft, lines: list[SheetLine]) -> Iterator[Mark]:
    """Mark the traits and the health track that he lacks, though a damaged line gives them."""
    yield from _traits(draft, lines)
    if not draft.health:
        yield from _tracks(draft, lines)


def _tracks(draft: Draft, lines: list[SheetLine]) -> Iterator[Mark]:
    """Mark a row of penalties that stands under no label of health."""
    labelled = {fact.node for fact in draft.facts_of("field", "health")}
    for line in lines:
        text = line.node.written[:_MOST_READ]
        if line.is_his and line.node not in labelled and phrase("row_of_penalties").search(text):
            yield Mark("unknown", excerpt(text), excerpt(text), line.node.place)


def _traits(draft: Draft, lines: list[SheetLine]) -> Iterator[Mark]:
    """Mark each fighting trait that he lacks, and that a list of its like seems to name."""
    rated = {fact.key for fact in draft.facts_of("rating")}
    for line in lines:
        written = line.node.written[:_MOST_READ]
        text = phrase("brackets").sub(lambda pair: " " * len(pair[0]), written)
        if line.part not in ("", "stats", "powers") or line.is_aside or is_prose(text):
            continue
        groups = {group_of(key) for key in traits_in(text)}
        for word in _FIRST_WORD.finditer(text) if groups else ():
            trait = _trait_like(word[1])
            if group_of(trait) in groups - {""} and trait not in rated and could_have(draft, trait):
                quote = quote_around(written, *word.span(1))
                yield default_of(draft, trait)._replace(text=quote, place=line.node.place)


def _trait_like(word: str) -> str:
    """Return the trait that a word names, or the fighting trait that it nearly names."""
    name = fold(word)
    if name in TRAITS or is_label(word):
        return TRAITS.get(name, "")
    return fighting_trait_like(name, _LIKENESS)
