"""The details of `add`, `set` and the card, in which gear may have figures of its own."""

import re
from typing import Literal

from rules.book.entries import Book
from rules.model.events import Refused
from rules.storyteller.details import Adjustment
from tui.prompt.context import Context
from tui.prompt.details import Detail, details
from tui.prompt.words import Words

_MAY_HAVE_FIGURES = re.compile(r"[\d(:]|\b(?:str|сил)", re.IGNORECASE)


def armed_details(
    context: Context, words: Words, book: Book, owner: str, typed_in: Literal["add", "set", "card"]
) -> tuple[list[Detail], Book]:
    """Read details to the end of the line, and return them with the book that has their weapons.

    A weapon whose name is taken gets `owner`'s after it. Raises `Refused`.
    """
    text = words.line[words.tokens[words.at].start :] if words.more else ""

    def as_on_a_sheet() -> tuple[list[Detail], Book] | None:
        if not _MAY_HAVE_FIGURES.search(text):
            return None
        from tui.prompt.written_gear import with_written_gear  # slow to import

        return with_written_gear(context, text, book, owner, is_new=typed_in == "add")

    try:
        given = details(context, words, book)
    except Refused:
        if not (written := as_on_a_sheet()):
            raise
        words.at = len(words.tokens)
        return written
    # Only `set` can raise a trait, so elsewhere the sum in `knife Str+1` is the knife's damage.
    has_damage = typed_in != "set" and any(isinstance(value, Adjustment) for _, value in given)
    return (as_on_a_sheet() if has_damage else None) or (given, book)
