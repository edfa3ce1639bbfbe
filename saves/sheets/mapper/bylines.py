"""The line under a sheet's title that says what he is: `Brujah, 10th generation, ex-docker`.

Unlike in hasty notes, it may be part of his story. So only its short remarks count, and they are
hints that a field such as `Clan:` overrules.
"""

from collections.abc import Iterator

from saves.sheets.descriptions import IN_THE_BOOK, what_he_is
from saves.sheets.labels import field_of
from saves.sheets.ratings import ratings_in
from saves.sheets.titles import singular
from saves.sheets.tree import Node
from saves.sheets.vocabulary import (
    is_prose,
    phrase,
    without_brackets,
    words_of,
)

_MOST_LINES = 3  # under the title
_MOST_WORDS = 4  # of one remark
_MOST_READ = 200  # characters of the line


def byline_remarks(title: Node) -> Iterator[tuple[Node, str]]:
    """Yield each remark after a name that says what he is, with its line."""
    is_one_line = title.is_entry and bool(title.text) and title.holds_attribute
    if title.is_entry and not is_one_line:
        return
    for line in [title] if is_one_line else title.children[:_MOST_LINES]:
        is_labelled = line.label and field_of(line.label) != "nature"  # `Player:` ends nothing
        if not is_one_line and (is_labelled or not line.is_entry):
            return
        for sentence in phrase("between_sentences").split(line.text[:_MOST_READ]):
            if not is_prose(sentence):
                yield from ((line, each) for each in _telling_remarks(sentence))
        if line.holds_attribute:
            return


def is_byline(line: str) -> bool:
    """Whether a line only goes on to say what someone is, as `Glass Walker Ragabash` does."""
    return any(_telling_remarks(line))


def _telling_remarks(sentence: str) -> Iterator[str]:
    """Yield each remark that is like `Nosferatu antitribu`, `ex-army ghoul` or `9th generation`."""
    for piece in phrase("between_remarks").split(sentence):
        remark = piece.strip(" .")
        if not 0 < len(words_of(remark)) <= _MOST_WORDS:
            continue
        if _ends_with_kind(one := singular(remark)):  # `Ghouls` is said of a group
            yield one
        elif _starts_with_clan(remark) or phrase("generation").match(remark):
            yield remark


def _starts_with_clan(remark: str) -> bool:
    found = what_he_is(remark, IN_THE_BOOK)
    return any(each.field == "clan" and not words_of(remark[: each.start]) for each in found)


def _ends_with_kind(remark: str) -> bool:
    """Whether a remark ends with a kind, an auspice or a breed. `Spirit 2` is a Sphere."""
    text = without_brackets(remark)
    found = (each for each in what_he_is(text, IN_THE_BOOK) if each.field != "clan")
    return any(not words_of(text[each.end :]) for each in found) and not ratings_in(remark)
