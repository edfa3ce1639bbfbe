"""Dividing a line at its labels."""

import re
from collections.abc import Iterator

from saves.notes import labels
from saves.notes.labels import label_of
from saves.notes.markup import VALUE

_COLON = re.compile(r"\([^()]*\)|(?P<colon>:)")  # one in brackets belongs to a remark
_WORD = re.compile(r"[^\W\d]+")
_LONGEST_LABEL = 40


def fields(line: str) -> Iterator[tuple[str, str]]:
    """Each `label: text` of a line, which may hold several. Text before any has no label."""
    label, start, after = "", 0, 0
    for colon in (match.start() for match in _COLON.finditer(line) if match["colon"]):
        if not after and _is_label(line[:colon]):
            label, start = line[:colon], colon + 1
        elif (at := _known_label(line, max(after, colon - _LONGEST_LABEL), colon)) is not None:
            yield label, line[start:at].removesuffix(', "').strip(" ,;|")
            label, start = line[at:colon], colon + 1
        after = colon + 1
    yield label, line[start:].strip(" ,;|")


def _is_label(start: str) -> bool:
    return len(start.split()) <= 5 and not re.search(r"[\d,;|]|\. ", start)


def _known_label(line: str, start: int, colon: int) -> int | None:
    """Where the label before a colon in mid-line begins."""
    for word in list(_WORD.finditer(line, start, colon))[-3:]:
        label = label_of(line[word.start() : colon])
        if label in labels.IDENTITY or label in labels.PARTS:
            return word.start()
        if label in labels.KNOWN:
            # Any other may be the end of something longer: "Path of Blood", "Pack Name".
            before = line[start : word.start()].rstrip(' "')[-1:]
            return word.start() if before in tuple(",;.|)") or VALUE.match(before) else None
    return None
