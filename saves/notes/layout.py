"""Flattening Markdown, tables, statblocks and text out of a PDF into plain lines."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby

from rules import limits
from rules.names import fold
from saves.files import clean
from saves.notes import labels

FULL, EMPTY = "●•⬤■◆★⚫◉∙⦁☑☒", "○◦◯□◇☆⚪☐"
_FORMS = {
    "homid",
    "glabro",
    "crinos",
    "hispo",
    "lupus",
    "хомид",
    "глабро",
    "кринос",
    "хиспо",
    "люпус",
}
_VALUE = re.compile(rf"\d|[{FULL}{EMPTY}]")
_PAIR_NAME = re.compile(r"(\w+?)(?:_name)?: *(\S.*)")
_LIST_NAME = re.compile(r"- +name: *(.+)", re.IGNORECASE)
_LIST_VALUE = re.compile(r"(?:value|rating|dots|level|desc): *(.+)", re.IGNORECASE)


def lines_of(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text).replace("\u2212", "-").replace("\u200b", "")
    text = "\n".join(text.splitlines())
    text = re.sub(r"\xad\n?|(?<=[^\W\d])[-‐]\n(?=[a-zа-яё])", "", text).replace("‐", "-")
    lines = [_unmarked(line[: limits.TEXT]) for line in text.split("\n")]
    return list(_unwrapped(list(_paired(list(_untabled(lines))))))


def _unmarked(line: str) -> str:
    line = clean(re.sub(r"\t+", " | ", line.strip()))
    line = re.sub(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]|\[([^\[\]]*)\]\([^()]*\)", r"\1\2", line)
    line = re.sub(r"^(?:> *)+(?:\[!\w+\][+-]? *)?", "", line)
    line = re.sub(r"^[*+•] +(?=[^\W\d]|[*_])", "- ", line)
    # A pair of stars around a word is emphasis; a run of them after one is a rating.
    line = re.sub(r"(\*{1,3}|__?|==)(?<!\w.)(?=[^\s*])([^*]{1,200}?)(?<=\S)\1(?!\w)", r"\2", line)
    line = re.sub(r"(?<=[\s:])\*+(?=$|[\s,;|])", lambda stars: "●" * len(stars[0]), line)
    line = re.sub(r"</?\w{1,8} ?/?>|`", " ", line).replace("::", ":")
    return re.sub(r"(?<=\S) +# .*", "", line).strip()


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.removeprefix("|").removesuffix("|").split("|")]


def _is_value(cell: str) -> bool:
    return bool(_VALUE.match(cell))


def _label(cell: str) -> str:
    return fold(re.sub(r"\([^()]*\)", "", cell))


def _untabled(lines: list[str]) -> Iterator[str]:
    for is_table, group in groupby(lines, lambda line: "|" in line):
        if is_table:
            rows = [_cells(line) for line in group if not re.fullmatch(r"[\s|:-]*", line)]
            yield from _table(rows) if rows else ()
        else:
            yield from group


def _table(rows: list[list[str]]) -> Iterator[str]:
    head, *body = rows
    heads = [_label(cell) for cell in head]
    if body and not any(map(_is_value, head)):
        if heads[0] in labels.GEAR or any(labels.WEAPON_FIELDS.get(h) == "damage" for h in heads):
            for row in body:
                details = ", ".join(map(" ".join, zip(head[1:], row[1:], strict=False)))
                yield f"weapon: {row[0]} ({re.sub('[()]', ' ', details)})"
            return
        if any(each in labels.RATED for each in heads) and any(map(_is_value, body[0])):
            yield from _across(rows)
            return
        if _is_lineup(heads, body):
            for column, name in enumerate(head[1:], 1):
                yield f"name: {name}"
                yield from (f"{row[0]}: {row[column]}" for row in body if len(row) > column)
            return
        if not any(each in labels.RATED or each in labels.NAME for each in heads):
            rows = body if not re.search(r"\d|:", " ".join(head)) else rows
    for row in rows:
        if len(row) > 1 and not any(map(_is_value, row[1:2])) and not _VALUE.search(row[0]):
            yield f"{row[0].rstrip(':')}: {', '.join(filter(None, row[1:]))}"
        else:
            yield " | ".join(row)


def _across(rows: list[list[str]]) -> Iterator[str]:
    """Names in one row and their values in the rows below."""
    head = rows[0]
    for row in rows[1:]:
        if not any(map(_is_value, row)):
            head = row
            continue
        for column, (label, cell) in enumerate(zip(head, row, strict=False)):
            nameless = not column and not _is_value(cell) and _label(label) not in labels.RATED
            if nameless and fold(cell) in _FORMS and row is not rows[1]:
                break
            if not (nameless and fold(cell) in _FORMS | labels.COLUMNS):
                yield f"{'name' if nameless else label}: {cell}"


def _is_lineup(heads: list[str], body: list[list[str]]) -> bool:
    """A column for each of several characters."""
    names = heads[1:]
    return (
        len(names) > 1
        and all(
            name and not set(name.strip(".").split()) & (labels.COLUMNS | _FORMS) for name in names
        )
        and any(
            labels.RATED.get(_label(row[0])) in ("strength", "dexterity")
            and len(row) == len(heads)
            and all(map(_is_value, row[1:]))
            for row in body
        )
    )


def _paired(lines: list[str]) -> Iterator[str]:
    """A statblock's `x_name` and `x_value` lines, or `- name:` and `value:`, as one line."""
    skip = False
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        pair, item = _PAIR_NAME.fullmatch(line), _LIST_NAME.fullmatch(line)
        if skip:
            skip = False
        elif pair and following.startswith(f"{pair[1]}_value:"):
            skip = True
            yield f"{pair[2].strip(chr(34))}: {following.partition(':')[2]}"
        elif item and (value := _LIST_VALUE.fullmatch(following)):
            skip = True
            yield f"- {item[1].strip(chr(34))}: {value[1].strip(chr(34))}"
        else:
            yield line


def _unwrapped(lines: list[str]) -> Iterator[str]:
    """Join a line to the one before where a page's width broke it."""
    held = ""
    for line in lines:
        label = fold(held.partition(":")[0]) if ":" in held else ""
        listing = label in labels.GEAR or labels.FIELDS.get(label) == "health"
        ending = fold(" ".join(re.findall(r"[^\W\d]+", held[-60:])[-2:]))
        dangling = not _VALUE.search(held[-1:]) and (
            ending in labels.RATED or ending.rpartition(" ")[2] in labels.RATED
        )
        first = fold(" ".join(re.findall(r"[^\W\d]+", line[:30])[:1]))
        broken = (
            (held.endswith(",") and ":" not in line)
            or (held.count("(") > held.count(")") and ")" in line)
            or (dangling and (_is_value(line) or line.startswith("(")))
            or (listing and line[:1].islower() and ":" not in line and not held.endswith(":"))
            or (held[-1:].isalpha() or held[-1:] == "-")
            and f"{ending.rpartition(' ')[2]} {first}" in labels.RATED
        )
        if broken and line and not line.startswith(("#", "- ")) and len(held) < limits.TEXT:
            held += " " + line
        else:
            yield held
            held = line
    yield held
