"""Fewer bytes for a slow link. Textual resets and restates the whole style for every span."""

import curses
import re
from functools import cache

_RESTYLE = re.compile(
    r"(?:(?P<reset>\x1b\[0m)(?P<moves>(?:\n|\x1b\[\d+;\d+H)*))?"
    r"\x1b\[((?:\d;)*)(38;5;\d+);(48;5;\d+)m"
)
_BLANKS = re.compile(" {12,}")


@cache
def erases_in_color() -> bool:
    """Whether the terminal erases a run of cells to the background color in force."""
    try:
        curses.setupterm()
    except curses.error:
        return False
    return curses.tigetflag("bce") > 0 and bool(curses.tigetstr("ech"))


def thrifty(output: str, erases: bool) -> str:
    """Where one span follows another, send only what differs; erase long blanks and skip them."""
    last: tuple[str, ...] = ("", "", "")

    def restyle(match: re.Match[str]) -> str:
        nonlocal last
        (attributes, fore, back), before = match.groups()[2:], last
        last = (attributes, fore, back)
        if not match["reset"] or back != before[2] or before[0] not in ("", "1;", attributes):
            return match[0]
        change = "" if attributes == before[0] else "22;" * bool(before[0]) + attributes
        return f"{match['moves']}\x1b[{change}{fore}m"

    if erases:
        output = _BLANKS.sub(lambda run: f"\x1b[{len(run[0])}X\x1b[{len(run[0])}C", output)
    return _RESTYLE.sub(restyle, output)
