"""Tables of how a character grows with his size or the party's. Their rows are no one new."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, islice

from saves.sheets.formats.grids import GridRow, cells_of, is_side_by_side
from saves.sheets.formats.inline import plain_text
from saves.sheets.labels import field_of, trait_of
from saves.sheets.ratings import traits_in
from saves.sheets.tree import Node
from saves.sheets.vocabulary import has_word, phrase, shows_a_character, words_of

_LONGEST_LINE = 600  # characters
_MOST_TABLES = 100  # that are compared with all the text above them


def scale_tables(lines: list[str]) -> dict[int, list[Node]]:
    """Map the number of each line of such a table to what stands for it: a note, left unread."""
    notes: dict[int, list[Node]] = {}
    for rows in islice(filter(_varies_attributes, _tables(lines)), _MOST_TABLES):
        if _is_scale(rows, lines[: rows[0].line - 1]):
            notes |= {row.line: [] for row in rows}
            head = " | ".join(rows[0].cells).strip(" |")
            notes[rows[0].line] = [Node("notes", head, rows[0].line, is_left_unread=True)]
    return notes


def _tables(lines: list[str]) -> Iterator[list[GridRow]]:
    rows = (GridRow(number, cells_of(line[:_LONGEST_LINE])) for number, line in enumerate(lines, 1))
    for is_table, run in groupby(rows, lambda row: bool(row.cells)):
        if is_table:
            yield [GridRow(row.line, [plain_text(cell) for cell in row.cells]) for row in run]


def _varies_attributes(rows: list[GridRow]) -> bool:
    """Whether a table gives several sets of attributes, in its rows or in its columns."""
    head, body = rows[0].cells, _body(rows)
    columns = (trait_of(cell) for cell in head[1:] if not traits_in(cell))
    return (len(body) > 1 and any(map(shows_a_character, columns))) or is_side_by_side(head, body)


def _body(rows: list[GridRow]) -> list[GridRow]:
    return [row for row in rows[1:] if not phrase("rule").fullmatch("".join(row.cells))]


def _is_scale(rows: list[GridRow], above: list[str]) -> bool:
    """Whether a table varies someone who was rated above it. With no one there, it is the cast.

    Its caption may say so, or its rows may be counts. Sizes or ages must be in his own section.
    """
    corner = rows[0].cells[0]
    section_start = max((i for i, line in enumerate(above) if line.startswith("#")), default=0)
    section = [line for line in above[section_start:] if line.strip()]
    captions = [corner, *(line for line in section[:1] if line.startswith("#")), *section[-1:]]
    is_said = any(phrase("scaling").search(each) for each in captions)
    if (is_said and not _has_names(rows)) or _has_counts(rows):
        return any(map(_rates_an_attribute, above))
    return has_word(corner, "measures") and any(map(_rates_an_attribute, section))


def _has_names(rows: list[GridRow]) -> bool:
    return any(field_of(cell) == "name" for cell in rows[0].cells)


def _has_counts(rows: list[GridRow]) -> bool:
    """Whether the first column counts something, as `Ghouls used` does, and `#` or `Str` do not."""
    corner = rows[0].cells[0]
    if not words_of(corner) or field_of(corner) or trait_of(corner):
        return False
    steps = [row.cells[0] for row in _body(rows)]
    is_numbered = steps == [str(number) for number in range(1, len(steps) + 1)]
    return not is_numbered and all(phrase("bare_step").fullmatch(each) for each in steps)


@lru_cache(maxsize=16384)
def _rates_an_attribute(line: str) -> bool:
    text = plain_text(line[:_LONGEST_LINE].replace("|", " "))
    return any(map(shows_a_character, traits_in(text)))
