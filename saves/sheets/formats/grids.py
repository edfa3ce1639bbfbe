"""The rows of a table, as labelled values."""

import re
from itertools import zip_longest
from typing import NamedTuple

from saves.sheets.formats.prose import entries_in
from saves.sheets.labels import field_of, figure_of, part_of, trait_of, traits_named
from saves.sheets.ratings import is_rating, ratings_in, traits_in
from saves.sheets.tree import Node
from saves.sheets.vocabulary import TRAITS, WORDS, group_of, has_word, phrase


class GridRow(NamedTuple):
    line: int
    cells: list[str]


def cells_of(line: str) -> list[str]:
    """Split a line into its cells, or give none if it is no row of a table.

    Cells stand between bars or tabs, or between spaces, as with `Str Dex Sta` over `3 2 4`.
    """
    line = line.strip()
    if phrase("row").match(line):
        return re.split(r"(?<!\\)\|", line.removeprefix("|").removesuffix("|"))
    if "\t" in line and ":" not in line:
        return line.split("\t")
    words = line.split()
    are_numbers = all(word.isdigit() for word in words)
    are_traits = all(word.lower() in TRAITS for word in words)
    if len(words) > 2 and (are_numbers or are_traits):
        return words
    return []


def grid_nodes(rows: list[GridRow]) -> list[Node]:
    """Turn a table into nodes, by the layout that its first row shows."""
    rows = [row for row in rows if not phrase("rule").fullmatch("".join(row.cells))] or rows
    top, *body = rows
    head = top.cells
    if not body:
        return _labels_and_values([], rows)

    is_caption = not any(head[1:]) and _count_keys(body[0].cells) > 2
    if is_caption:
        return [Node("", head[0], top.line), *grid_nodes(body)]

    if any(figure_of(cell) == "damage" for cell in head):
        weapons = [_record(["", *head[1:]], row) for row in body]
        return [Node("weapons", "", top.line, weapons)]

    if _holds_values(head):
        return _labels_and_values([], rows)
    if heads_records(head):
        return [_record(head, row) for row in body]
    if is_side_by_side(head, body):
        return _columns(top, body)

    nodes = _labels_and_values(head, body)
    if any(part_of(cell) == "pools" for cell in head[1:]):
        return [Node("pools", "", top.line, nodes)]
    return nodes


def heads_records(cells: list[str]) -> bool:
    """Whether a row names several fields or traits, so that each row under it is a character."""
    return _count_keys(cells) > 1 and not _holds_values(cells)


def _is_key(cell: str) -> bool:
    """Whether a cell names a field or a trait, and leaves its value to another cell."""
    return bool(field_of(cell) or (traits_named(cell) and not ratings_in(cell)))


def _count_keys(cells: list[str]) -> int:
    return sum(_is_key(cell) for cell in cells)


def _heads_a_value(cell: str) -> bool:
    """Whether a cell is a column's head such as `Rating`, `Current`, `Max` or `Specialty`."""
    return has_word(cell, "values", "left", "permanent", "remarks")


def _holds_values(cells: list[str]) -> bool:
    """Whether a first row is no head, since it has ratings, or pairs such as `Clan | Brujah`."""
    if any(is_rating(cell) or traits_in(cell) or ": " in cell for cell in cells):
        return True
    if len(cells) % 2 or not field_of(cells[0]):
        return False
    return not any(_is_key(cell) or _heads_a_value(cell) for cell in cells[1::2])


def is_side_by_side(head: list[str], body: list[GridRow]) -> bool:
    """Whether each column is a character or a form, with a row for each trait."""
    names = head[1:]
    if len(names) < 2 or not all(names) or any(_heads_a_value(name) for name in names):
        return False
    for row in body:
        if group_of(trait_of(row.cells[0])) == "attribute":
            return all(is_rating(cell) for cell in row.cells[1:])
    return False


def _columns(top: GridRow, body: list[GridRow]) -> list[Node]:
    """Make a node of each column but the first, which labels their values."""
    nodes = []
    for column, name in enumerate(top.cells[1:], 1):
        values = [
            Node(row.cells[0], row.cells[column], row.line)
            for row in body
            if column < len(row.cells)
        ]
        nodes.append(Node(name, "", top.line, values))
    return nodes


def _record(head: list[str], row: GridRow) -> Node:
    """Make a node of a row that is all about one person or thing."""
    values = [
        Node(label, cell, row.line) for label, cell in zip_longest(head, row.cells, fillvalue="")
    ]
    first = row.cells[0]
    first_has_label = field_of(head[0]) not in ("", "form") or part_of(head[0]) in WORDS["lists"]
    if first_has_label or is_rating(first):
        return Node("", "", row.line, values)
    name = "" if _heads_a_value(first) else first
    return Node(name, "", row.line, values[1:])


def _labels_and_values(head: list[str], rows: list[GridRow]) -> list[Node]:
    """Read rows in which labels and their values take turns."""
    nodes: list[Node] = []
    for row in rows:
        nodes.extend(_row_nodes(head, row))
        # A part may begin halfway down a column, with a cell such as `Skills:`.
        head = [
            cell if cell.endswith(":") and part_of(cell) else column
            for column, cell in zip_longest(head, row.cells, fillvalue="")
        ]
    return nodes


def _row_nodes(head: list[str], row: GridRow) -> list[Node]:
    """Read one row: each label takes the cells after it, until the next label."""
    nodes: list[Node] = []
    label: Node | None = None
    for column, cell, next_cell in zip_longest(head, row.cells, row.cells[1:], fillvalue=""):
        if not cell:
            continue
        # `Strength 3` under `Physical` stands by itself, whatever its row is called.
        is_whole = part_of(column) == "stats" and len(traits_in(cell)) == 1
        if label and not is_whole and _is_value_of(label, cell, next_cell):
            if len(traits_in(cell)) > 2:
                label.children.extend(entries_in(cell, row.line))
            else:
                label.children.append(Node(column, cell, row.line))
            continue

        if traits_in(cell) or ":" in cell[:-1]:  # it has its own value
            label = None
            found = entries_in(cell, row.line)
        else:
            label = Node(cell.rstrip(":"), "", row.line)
            found = [label]
        if part_of(column):
            nodes.append(Node(column, "", row.line, found))
        else:
            nodes.extend(found)
    return nodes


def _is_value_of(label: Node, cell: str, next_cell: str) -> bool:
    """Whether a cell belongs to the label before it, and is no new label."""
    if field_of(label.label) and not label.children:
        return True
    if _is_key(cell):
        return False
    is_served = label.children or part_of(label.label)
    return not (is_served and is_rating(next_cell) and not is_rating(cell))
