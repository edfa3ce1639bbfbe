"""Numbers beside a weapon that are none of its figures: `(p. 28)`, `(locker 9)`."""

from saves.sheets.labels import is_trait
from saves.sheets.vocabulary import FIGURES, WORDS, is_prose, phrase

_START = 3  # letters, by which a figure's name is known even if it is cut short or misspelt
_FIGURE_NAMES = (*FIGURES, *WORDS["rules"], *WORDS["other_figures"])
_STARTS_OF_FIGURES = {name[:_START] for name in _FIGURE_NAMES}


def has_unread_number(details: str) -> bool:
    """Whether a weapon's details have a number that may be one of its figures."""
    text = phrase("reference").sub("", details)
    for thing in phrase("numbered_thing").finditer(text):
        if not _may_name_figure(thing[1]):
            text = text.replace(thing[0], "")
    return bool(phrase("loose_number").search(text))


def _may_name_figure(word: str) -> bool:
    return word.casefold()[:_START] in _STARTS_OF_FIGURES or is_trait(word) or is_prose(word)
