"""The lines of hasty notes. A row of a table of characters is written out as one."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from markdown_it.token import Token

from saves.sheets.descriptions import what_he_is
from saves.sheets.formats.grids import cells_of
from saves.sheets.formats.inline import plain_text
from saves.sheets.formats.notes.spots import Spot, spots_in
from saves.sheets.labels import field_of, is_nothing, part_of
from saves.sheets.ratings import in_digits
from saves.sheets.vocabulary import WORDS, phrase

_LONGEST_LINE = 600  # characters
_FEWEST_COLUMNS = 3  # of ratings, in a table of characters


class NoteLine(NamedTuple):
    """One line of the notes, without its markup."""

    number: int
    text: str
    spots: list[Spot]
    bold: str = ""  # the first words that are in bold
    heading: int = 0  # its level, if it is a Markdown heading
    follows_gap: bool = False
    is_table_head: bool = False

    @property
    def rated(self) -> set[str]:
        """The traits that it rates. A generation only says who he is."""
        return {key for spot in self.spots for key in spot.keys} - {"generation"}

    @property
    def rated_from(self) -> int:
        """Where it stops saying who he is, and begins to rate him."""
        ratings = (spot.start for spot in self.spots if spot.keys != ("generation",))
        return next(ratings, len(self.text))


def note_lines(tokens: list[Token], source: list[str]) -> Iterator[NoteLine]:
    """Yield the lines of the headings, paragraphs and lists.

    Any other table, and a line that is too long, is an empty heading, which ends a character.
    """
    head: list[str] = []  # of the latest table of characters
    for opening, token in pairwise(tokens):
        if token.type != "inline" or not token.map:
            continue
        level = int(opening.tag[1]) if opening.type == "heading_open" else 0
        for number, line in enumerate(token.content.split("\n"), token.map[0] + 1):
            follows_gap = number == 1 or not source[number - 2].strip(" >\t")
            cells = _cells(line) if len(line) <= _LONGEST_LINE else []
            if _heads_characters(cells):
                head = cells
                yield NoteLine(number, "", [], heading=1, is_table_head=True)
            elif cells and phrase("rule").fullmatch("".join(cells)):
                yield NoteLine(number, "", [], is_table_head=bool(head))
            elif cells and len(cells) == len(head):
                text = _written_out(head, cells)
                yield NoteLine(number, text, spots_in(text), cells[0], follows_gap=True)
            elif cells or len(line) > _LONGEST_LINE:
                head = []
                yield NoteLine(number, "", [], heading=1)
            else:
                text = in_digits(phrase("bullet").sub("", plain_text(line)))
                bold = phrase("first_bold").search(line)
                in_bold = plain_text(bold[2]) if bold else ""
                yield NoteLine(number, text, spots_in(text), in_bold, level, follows_gap)


def _cells(line: str) -> list[str]:
    """Split a row into its cells. Two tabs together only line up a column."""
    cells = [plain_text(cell) for cell in cells_of(line)]
    return [cell for cell in cells if cell] if "\t" in line else cells


def _is_rating(column: str) -> bool:
    return bool(spots_in(f"{column} 5"))


def _heads_characters(cells: list[str]) -> bool:
    """Whether a row has a column for the name, and then several for ratings."""
    is_for_name = bool(cells) and (not cells[0] or cells[0].casefold() in WORDS["name_columns"])
    return is_for_name and sum(map(_is_rating, cells[1:])) >= _FEWEST_COLUMNS


def _written_out(head: list[str], cells: list[str]) -> str:
    """Write a row as `Ann, Brujah, Str 3, Dex 2, knife`, with any labelled values last."""
    who, ratings, things, labelled = [cells[0]], [], [], []
    for column, cell in zip(head[1:], cells[1:], strict=True):
        if is_nothing(cell) or phrase("alternatives").fullmatch(column):
            continue
        if _is_rating(column):
            ratings.append(f"{column} {cell}")
        elif any(what_he_is(cell)) and not ratings and field_of(column) != "form":
            who.append(cell)
        elif field_of(column) == "form":
            things.append(f"{column}: {cell}")
        elif field_of(column) in WORDS["labelled_columns"] or part_of(column) == "powers":
            labelled.append(f"{column}: {cell}")
        elif cell.isdigit():
            things.append(f"{column} {cell}")
        else:
            (things if ratings and not field_of(column) else who).append(cell)
    return in_digits(", ".join([*who, *ratings, *things, *labelled]))
