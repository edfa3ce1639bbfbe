"""Taking Markdown and typography off a line."""

import re

from saves.files import clean
from saves.notes import labels
from saves.notes.labels import label_of

FULL, EMPTY = "●•⬤■◆★⚫◉∙⦁⏺🔴⭐☑☒", "○◦◯□◇☆⚪☐"
VALUE = re.compile(rf"\d|[{FULL}{EMPTY}]")
BOLD = 7  # a line that is all bold is the least of headings

_SIGNS = str.maketrans("−‒‐‑", "----", "\u200b\ufe0f`")
_EMPHASIS = r"(?<![\w*])(\*{1,3}|__?|==)(?=[^\s*])([^*]{1,200}?)(?<=\S)\1"
_LABEL = re.compile(
    r"^(?P<item>[-*] )?(?:\*\*(?P<bold>[\w ]{1,30})\.?\*\* (?:[-–—=] )?"
    r"|(?P<dashed>[\w ]{1,30}?) [-–—=] )(?=[^\s|:])"
)
_CARRYING = re.compile(
    rf"^(?:- )?(?:{'|'.join(labels.CARRYING).replace('е', '[её]')}):? ", re.IGNORECASE
)
_STEPS = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"^(?:> ?)+(?:\[!\w+\][+-]? ?)?", ""),
        (r"!\[\[[^\[\]]*\]\]|!\[[^\[\]]*\]\([^()]*\)", ""),
        (r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]|\[([^\[\]]*)\]\([^()]*\)", r"\1\2"),
        (r"~~[^~]*~~|%%[^%]*%%", " "),
        (r"<br ?/?>", ", "),
        (r"</?[a-z]\w{0,7}(?: [^<>]{0,200})?>|\[/?[biu]\]", ""),
        (r"^[*+•–—] (?=[^\W\d]|[*_\[])", "- "),
        (r"^\d{1,2}[.)] (?=\D)", ""),
        (r"^(?:- )?(?:\*\*|__)([^*_:\d][^*_:]{0,80}):?(?:\*\*|__):?$", rf"{'#' * BOLD} \1"),
        # A line in italics is flavor: in brackets, it is not taken for a name.
        (r"^[*_]([^\s*_][^*_:\d]*)[*_]$", r"(\1)"),
        # A pair of stars around a word is emphasis; a run of them after one is a rating.
        (_EMPHASIS, r"\2"),
        (r"(?<=[ :])\\?\*(?=[*\\]{0,20}(?:$|[ ,;|]))[*\\]*", None),
        (r"::", ":"),
        (r"(?<=[^\s#]) #(?: .*|#*)$", ""),
    )
]


def _with_colon(match: re.Match[str]) -> str:
    """Bold type or a dash may set a label off from its text."""
    label = match["bold"] or match["dashed"]
    known = label_of(label) in labels.KNOWN and label_of(label) not in labels.RATED
    return f"{match['item'] or ''}{label}: " if known else match[0]


def _dots(stars: re.Match[str]) -> str:
    return FULL[0] * stars[0].count("*")


def unmarked(line: str) -> str:
    """Headings keep their `#`, list items begin with `- `, and tabs become `|`."""
    line = re.sub(r"^([-*+•]|\d{1,2}[.)])\t", r"\1 ", line.strip())
    line = " ".join(clean(line.replace("\t", " | ")).translate(_SIGNS).split())
    line = _CARRYING.sub("weapons: ", _LABEL.sub(_with_colon, line))
    if "*" not in line and re.fullmatch(r"[^\W\d_][^_#<\[~%=:]*(?::[^_#<\[~%=:]*)?", line):
        return line  # most lines have no markup, and the steps are slow
    for pattern, replacement in _STEPS:
        line = pattern.sub(_dots if replacement is None else replacement, line)
    return line.strip()
