"""Flattening notes into plain lines: no markup, no tables, no breaks that a page made."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

from rules import limits
from saves.notes import labels
from saves.notes.labels import label_of, words_of
from saves.notes.markup import BOLD, VALUE, unmarked
from saves.notes.tables import untabled

_COLOR = re.compile(r"\x1b\[[\d;]*m")  # in text copied from a terminal
# Ligatures, and wide or ornamental letters.
_STYLED = re.compile("[\ufb00-\ufb06\uff01-\uff5e\U0001d400-\U0001d7ff]+")
_HYPHENATED = re.compile(r"\xad\n?|(?<=[^\W\d])[-‐] ?\n(?=[^\W\d])")
_PAGE = re.compile(
    r"[-–—\[ ]*(?:(?:page|p|стр|страница)\.? ?)?(\d{1,4})(?: of \d+)?[-–—\] ]*", re.I
)
_RUNNING_HEAD = re.compile(r"\d{2,3} \D+|\D+ \d{3}")
_PAIR_NAME = re.compile(r"(\w+?)(?:_name)?: (.+)", re.IGNORECASE)
_LIST_NAME = re.compile(r"- name: (.+)", re.IGNORECASE)
_LIST_VALUE = re.compile(r"(?:value|rating|dots|level|desc|damage): (.+)", re.IGNORECASE)
_HIGHEST_RATING = 10


def lines_of(text: str) -> Iterator[str]:
    text = _STYLED.sub(lambda match: unicodedata.normalize("NFKC", match[0]), _COLOR.sub("", text))
    text = _HYPHENATED.sub("", "\n".join(unicodedata.normalize("NFC", text).splitlines()))
    return untabled(_headed(text.split("\n")))


def mended(lines: list[str]) -> Iterator[str]:
    """With each fact on one line, wherever a page or a statblock broke it."""
    return _unwrapped(_paired(_unpaged(lines)))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _headed(lines: list[str]) -> Iterator[str]:
    """An underlined line is a heading, and so is a list item with a list under it."""
    for raw, following in zip(lines, [*lines[1:], ""], strict=True):
        line = unmarked(raw)
        nests = line.startswith("- ") and _indent(following) > _indent(raw)
        if ":" in line[:-1] or not line[:1].strip("#"):
            yield line
        elif following.startswith("===") and not VALUE.search(line):
            yield f"# {line}"
        elif nests and following.lstrip().startswith(("- ", "* ")):
            yield f"{'#' * BOLD} {line[2:]}"
        else:
            yield line


def _unpaged(lines: list[str]) -> list[str]:
    """Without page numbers and running heads, and the blank lines inside a list they broke."""
    filled = [place for place, line in enumerate(lines) if line]
    texts = ["", *(lines[place] for place in filled), ""]
    pages = _pages(texts)
    beside = {n + step for n in pages for step in (-1, 1)} - pages
    seen = Counter(texts[n] for n in beside)
    heads = {n for n in beside if texts[n] and _is_head(texts[n], seen[texts[n]])}
    dropped = {filled[n - 1] for n in pages | heads}
    kept: list[str] = []
    broken = False
    for place, line in enumerate(lines):
        if broken and VALUE.match(line) and place not in dropped:
            while kept and not kept[-1]:
                kept.pop()
        broken = place in dropped or (broken and not line)
        if place not in dropped:
            kept.append(line)
    return kept


def _pages(texts: list[str]) -> set[int]:
    pages: set[int] = set()
    for n in range(1, len(texts) - 1):
        # A value may be parted from its trait by a page number, with or without a head.
        earlier = texts[max(0, n - 3) : n] if pages & {n - 1, n - 2} else [texts[n - 1]]
        if _is_page(earlier, texts[n], texts[n + 1]):
            pages.add(n)
    return pages


def _is_page(earlier: list[str], line: str, after: str) -> bool:
    if number := _PAGE.fullmatch(line):
        rates = line.isdigit() and any(_awaits(text, int(number[1])) for text in earlier)
        return not rates or bool(VALUE.match(after))
    numbered = _RUNNING_HEAD.fullmatch(line) and not re.search("[#,()]", line)
    return bool(numbered) and not any(word in labels.RATED for word in words_of(line))


def _awaits(line: str, value: int) -> bool:
    most = limits.BLOOD if _is_rated(line) else _HIGHEST_RATING
    return value <= most and _dangles(line)


def _is_head(line: str, times: int) -> bool:
    of_document = not labels.DOCUMENT.isdisjoint(words_of(line))
    return not VALUE.search(line) and (of_document or times > 1) and not _dangles(line)


def _is_rated(text: str) -> bool:
    return label_of(text) in labels.RATED


def _paired(lines: list[str]) -> Iterator[str]:
    used = False
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        pair: str = "" if used else _pair(line, following)
        if not used:
            yield pair or line
        used = bool(pair)


def _pair(line: str, following: str) -> str:
    """Names on one line and their values on the next, as one line."""
    name = _PAIR_NAME.fullmatch(line)
    if name and following.lower().startswith(f"{name[1].lower()}_value:"):
        return name[2].strip("\"'") + ":" + following.partition(":")[2]
    if (name := _LIST_NAME.fullmatch(line)) and (value := _LIST_VALUE.fullmatch(following)):
        return "- " + ": ".join(each.strip("\"'") for each in (name[1], value[1]))
    names, values = line.split(), following.split()
    aligned = len(names) == len(values) > 1 and all(map(VALUE.match, values))
    if aligned and all(map(_is_rated, names)):
        return ", ".join(map(" ".join, zip(names, values, strict=True)))
    return ""


def _dangles(line: str) -> bool:
    """Whether it ends in a trait that has no value yet."""
    ending = label_of(re.split(r"[\d,;]", line[-60:])[-1]).split()
    rated = any(" ".join(ending[-length:]) in labels.RATED for length in (1, 2, 3))
    return rated and not VALUE.match(line[-1:]) and not line.endswith(".")


def _continues(held: str, line: str) -> bool:
    if not held or not line or line.startswith(("#", "- ")) or len(held) > limits.TEXT:
        return False
    if held.count("(") > held.count(")") and ")" in line:
        return True
    if (VALUE.match(line) or line[0] == "(") and _dangles(held):
        return True
    first = words_of(line[:30])[:1]
    seam = words_of(held[-30:])[-1:] + first
    if held[-1].isalpha() and len(seam) == 2 and " ".join(seam) in labels.KNOWN:
        return True
    return ":" not in line.partition("(")[0] and (held[-1] == "," or _lists_on(held, line, first))


def _lists_on(held: str, line: str, first: list[str]) -> bool:
    """Whether the line has more of a list of weapons or of health levels."""
    head, _, value = held.partition(":")
    label = label_of(head) if value else ""
    if labels.FIELDS.get(label) == "health":
        return bool(re.match(r"-\d|ok\b", line, re.IGNORECASE))
    armed = held[-1].isalpha() and not labels.ARMS.isdisjoint(first)
    return label in labels.GEAR and (armed or line[0] == "(")


def _unwrapped(lines: Iterable[str]) -> Iterator[str]:
    """Join a line to the one before where a page's width broke it."""
    held = ""
    for line in lines:
        if _continues(held, line):
            held += " " + line
        else:
            yield held
            held = line
    yield held
