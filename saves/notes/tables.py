"""Turning tables into lines of "label: value"."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from saves.notes import labels
from saves.notes.labels import label_of, words_of
from saves.notes.markup import VALUE

Row = list[str]
_MOST_COLUMNS = 40
_HEADS = labels.COLUMNS.union(labels.SECTIONS, labels.FORMS)
_LABELS = labels.KNOWN - labels.SECTIONS - set(labels.FORMS)
_ROW_LABELS = labels.KNOWN - set(labels.FORMS)


def untabled(lines: Iterable[str]) -> Iterator[str]:
    for is_table, group in groupby(lines, lambda line: "|" in line and line[0] != "#"):
        if not is_table:
            yield from group
        elif rows := [_cells(line) for line in group if line.strip(" |:-")]:
            yield from _table(rows[0], rows[1:])


def _cells(line: str) -> Row:
    cells = line.removeprefix("|").removesuffix("|").split("|", _MOST_COLUMNS)
    return [cell.strip() for cell in cells]


def _is_value(cell: str) -> bool:
    return bool(VALUE.match(cell))


def _table(head: Row, body: list[Row]) -> Iterable[str]:
    # A head is repeated for each row, so a long one is cut.
    names = [cell[:60] for cell in head]
    heads = [label_of(cell) for cell in names]
    if not body or any(_is_value(cell) or ":" in cell for cell in head):
        return map(_row, [head, *body])
    if "damage" in map(labels.WEAPON_FIELDS.get, heads):
        return (_item("weapon", names, row) for row in body)
    if labels.FIELDS.get(heads[0]) == "armor" and not _is_value(body[0][0]):
        return (f"armor: {' '.join(row)}" for row in body)
    if _is_lineup(names, body):
        return _lineup(names, body)
    if _is_across(names) and label_of(body[0][0]) not in _ROW_LABELS:
        return _across(names, body)
    if labels.LEFT.intersection(heads):
        return (_points(heads, row) for row in body)
    return map(_row, body if _HEADS.intersection(heads[1:]) else [head, *body])


def _item(label: str, head: Row, row: Row) -> str:
    details = ", ".join(map(" ".join, zip(head[1:], row[1:], strict=False)))
    return f"{label}: {row[0]} ({re.sub('[()]', ' ', details)})"


def _row(row: Row) -> str:
    """Each known label with the cell after it. Text between a trait and its value is a remark."""
    line, last = "", ""
    for cell in filter(None, row):
        label = "" if VALUE.search(cell) or ":" in cell[:-1] else label_of(cell)
        if last and last not in labels.RATED and label not in labels.RATED:
            line, last = f"{line} {cell}", ""
        elif label in labels.KNOWN:
            line, last = f"{line} | {cell.rstrip(':')}:", label
        elif last and label:
            line += f" ({label})"
        else:
            line, last = f"{line} {cell}" if _is_value(cell) else f"{line} | {cell}", ""
    return "- " + line.strip(" |")


def _points(heads: list[str], row: Row) -> str:
    """Columns for the points left and for the rating."""
    if labels.RATED.get(label_of(row[0])) not in labels.POINTS:
        return _row(row)
    return ", ".join(
        f"{label_of(row[0])} {head if head in labels.LEFT else 'max'} {cell}"
        for head, cell in zip(heads[1:], row[1:], strict=False)
        if _is_value(cell)
    )


def _is_across(row: Row) -> bool:
    known = [label for label in map(label_of, row) if label in _LABELS]
    return len(known) > 1 and not any(map(VALUE.search, row))


def _across(head: Row, body: list[Row]) -> Iterator[str]:
    """Labels in one row, and below it a row for each character, or for each of a Garou's forms."""
    for row in body:
        first = label_of(row[0])
        if _is_across(row):
            head = [cell[:60] for cell in row]
        elif first in labels.FORMS:
            cells = map(" ".join, zip(head[1:], row[1:], strict=False))
            yield f"{row[0]}: {', '.join(cells)}"
        else:
            named = first and label_of(head[0]) not in _LABELS
            heads = ["name", *head[1:]] if named else head
            yield from map(": ".join, zip(heads, row, strict=False))


def _is_lineup(head: Row, body: list[Row]) -> bool:
    """A column for each of several characters."""
    named = all(name and _HEADS.isdisjoint(words_of(name)) for name in head[1:])
    rated = any(
        labels.RATED.get(label_of(row[0])) in labels.ATTRIBUTES and all(map(_is_value, row[1:]))
        for row in body
        if len(row) == len(head)
    )
    return len(head) > 2 and named and rated


def _lineup(head: Row, body: list[Row]) -> Iterator[str]:
    for column, name in enumerate(head[1:], 1):
        yield f"name: {name}"
        yield from (f"{row[0][:60]}: {row[column]}" for row in body if len(row) > column)
