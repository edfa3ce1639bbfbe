"""The words that say what someone is: his kind, clan, tribe, auspice and breed."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rules.book.names import Named
from saves.sheets.vocabulary import STOCK_BOOK, WORDS, phrase, spellings_of, stems_of

Meanings = dict[tuple[str, ...], tuple[str, str]]  # a field and its value, by a name's stems

_LONGEST_NAME = 3  # words


class Remark(NamedTuple):
    """A stretch of a line that gives one of his fields, such as his clan."""

    start: int
    end: int
    field: str
    value: str


def meanings_of(field: str, entries: Mapping[str, Named]) -> Meanings:
    """Index the names of the book's entries, as values of this field."""
    return {
        stems_of(name): (field, key) for key, each in entries.items() for name in each.names(key)
    }


# Every name in the book, for a place where nothing else is likely to stand.
IN_THE_BOOK = {
    **meanings_of("kind", STOCK_BOOK.kind),
    **meanings_of("clan", STOCK_BOOK.clan),
    **meanings_of("auspice", STOCK_BOOK.auspice),
    **meanings_of("breed", STOCK_BOOK.breed),
}
# Notes have slang, and leave out the rare kinds, since `Khan` or `Shadow` is likelier a name there.
IN_NOTES = {
    **{stems_of(name): ("tribe", name) for name in WORDS["tribes"]},
    **{stems_of(name): ("kind", "mortal") for name in WORDS["mortals"]},
    **{stems_of(name): ("kind", key) for name, key in spellings_of("kinds").items()},
    **{stems_of(name): ("clan", key) for name, key in spellings_of("clans").items()},
    **meanings_of("kind", {key: STOCK_BOOK.kind[key] for key in WORDS["noted_kinds"]}),
    **meanings_of("clan", STOCK_BOOK.clan),
    **meanings_of("auspice", STOCK_BOOK.auspice),
    **meanings_of("breed", {key: STOCK_BOOK.breed[key] for key in STOCK_BOOK.kind["garou"].breeds}),
}


def what_he_is(text: str, meanings: Meanings = IN_NOTES) -> Iterator[Remark]:
    """Find each of these names in a text, but for someone else's, as in `hates Brujah`."""
    found = list(re.finditer(r"[^\W\d_]+", text))
    taken_to = 0
    for index, first in enumerate(found):
        for last in reversed(found[index : index + _LONGEST_NAME]):
            start, end = first.start(), last.end()
            meaning = meanings.get(stems_of(text[start:end]))
            if meaning and start >= taken_to:
                taken_to = end
                is_anothers = phrase("before_another").search(text, 0, start)
                if not is_anothers and not phrase("possessive").match(text, end):
                    yield Remark(start, end, *meaning)
