"""Finding "a name, then its value" in a line."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.names import fold, nearest
from saves.notes import labels
from saves.notes.layout import EMPTY, FULL

_TOKEN = re.compile(
    rf"(?P<bonus>(?:\+ ?|(?<=[ (])-)\d+)"
    rf"|(?P<number>\d{{1,9}})(?:st|nd|rd|th|-?(?:ое|го|е)\b)?(?: ?(?:/|of|из) ?(?P<of>\d{{1,9}}))?"
    rf"|(?P<dots>[{FULL}{EMPTY}][{FULL}{EMPTY}\ufe0f]*(?: [{FULL}{EMPTY}]+)*)"
    r"|(?P<word>[^\W\d_]+)"
    r"|(?P<stop>[,;])"
)
_GENERATION_FIRST = re.compile(
    r"\b(\d{1,2})(?:st|nd|rd|th|-?(?:ое|го|е))[ -](?:gen\b|generation|поколени[ея])", re.IGNORECASE
)
_ASIDE = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_SHORT = 4
_SURE = 0.8


class Rating(NamedTuple):
    key: str  # empty if the name is not known
    value: int
    of: int | None  # the 7 of `5/7`
    written: str
    guessed: bool = False


def _aside(match: re.Match[str]) -> str:
    """Brackets hold a specialty or a remark, unless they hold the value or an armor's rating."""
    inside = match[1].strip()
    if re.fullmatch(rf"\d+|[{FULL}{EMPTY} ]+", inside):
        return f" {inside} "
    armor = re.match(r"([^\W\d]+(?: rating)?):? \d", inside)
    return f", {inside}, " if armor and labels.RATED.get(fold(armor[1])) == "armor" else " "


@lru_cache(maxsize=1024)
def _misspelt(word: str) -> str:
    alike = [name for name in labels.RATED if name[0] == word[0] and abs(len(name) - len(word)) < 2]
    return labels.RATED.get(nearest(word, alike, _SURE), "") if len(word) > _SHORT else ""


def _named(words: list[str], value: int, of: int | None) -> Rating:
    for length in (4, 3, 2, 1):
        name = " ".join(words[-length:])
        if key := labels.RATED.get(fold(name)):
            # "Blood per turn" and "years of strength" end in a known word, but are something else.
            stray = len(words) > length and fold(words[-length - 1]) in ("max", "of", "vs", "per")
            return Rating("" if stray else key, value, of, name)
    if key := _misspelt(fold(words[-1])):
        return Rating(key, value, of, words[-1], guessed=True)
    return Rating("", value, of, " ".join(words[-3:]))


def _scan(line: str) -> Iterator[Rating]:
    words: list[str] = []
    for token in _TOKEN.finditer(line):
        if token["word"]:
            words.append(token["word"])
            continue
        if words and token["number"]:
            yield _named(words, int(token["number"]), int(token["of"]) if token["of"] else None)
        elif words and token["dots"]:
            yield _named(words, sum(dot in FULL for dot in token["dots"]), None)
        words = []


def ratings(line: str) -> list[Rating]:
    found = [Rating("generation", int(m[1]), None, m[0]) for m in _GENERATION_FIRST.finditer(line)]
    line = _ASIDE.sub(_aside, _GENERATION_FIRST.sub(",", line))
    # In "Physical: Strength 3" the label is no part of the name.
    line = re.sub(r":(?= *[^\W\d])", ",", re.sub(r" - ?(?=\d)|(?<=[^\W\d])-(?=\d)", " ", line))
    found += _scan(line)
    known = sum(bool(each.key) for each in found)
    start = fold(line.lstrip("-#| "))
    # In prose, "a man 3 years dead" is no rating: one there needs a capital, or company.
    return [
        each
        if known > 1 or not each.written[0].islower() or start.startswith(fold(each.written))
        else each._replace(key="")
        for each in found
    ]


def track(text: str) -> tuple[int, ...] | None:
    """`OK x 3, Torn (-2) x2, Destroyed`: the boxes before the last."""
    boxes: list[int] = []
    items = [each.strip() for each in re.split(r"[,;/]", text.strip("[]. ")) if each.strip()]
    for item in items:
        times = re.search(
            r"(?<![^\W\d])[x×х] ?(\d{1,2})\b|\b(\d{1,2}) ?[x×х](?![^\W\d])", item, re.I
        )
        rest = fold(re.sub(r"[()]", " ", item.replace(times[0], "") if times else item))
        number = re.search(r"\d{1,2}", rest)
        if number:
            penalty = -int(number[0])
        elif rest in labels.UNHURT or rest in labels.LEVELS:
            penalty = labels.LEVELS.get(rest, 0)
        elif item is items[-1]:
            break
        else:
            return None
        boxes += [penalty] * int(times[1] or times[2] if times else 1)
    # One bare number is a count of boxes, or of wounds: there is no telling which.
    lone = len(items) <= 2 and all(each.isdigit() for each in items)
    return tuple(boxes) if boxes and not lone else None
