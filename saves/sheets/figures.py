"""A weapon's figures, out of details such as `Str+2 lethal, difficulty 7`."""

import re
from typing import Any

from rules.book.names import fold
from saves.casts.additions import damage_code
from saves.sheets.vocabulary import FIGURES, TRAITS, WORDS, phrase, squashed

# The phrases that give damage, in the order in which they are tried.
_WAYS_TO_WRITE_DAMAGE = (
    "strength_plus",
    "plus_strength",
    "some_bonus",
    "labelled_dice",
    "bare_strength",
    "dice_done",
    "typed_dice",
)


def damage_in(details: str, usual: str = "") -> str:
    """Return the damage that the details give, as a code such as `str+2L`, or nothing.

    Where they give no type, it is that of `usual`, the damage of a like weapon, or else lethal.
    """
    for way in _WAYS_TO_WRITE_DAMAGE:
        for match in phrase(way).finditer(details):
            for word in _possible_types(match, usual):
                damage_type = TRAITS.get(squashed(word), word)
                if code := damage_code(f"{_amount(match)} {damage_type}"):
                    return code
    return ""


def _amount(match: re.Match[str]) -> str:
    """Return the dice of a match, as `6` or `str +2`."""
    groups = match.groupdict()
    if dice := groups.get("dice"):
        return dice
    bonus = re.sub("[−–—]", "-", groups.get("bonus") or "0")
    return f"str {int(bonus.replace(' ', '')):+}"


def _possible_types(match: re.Match[str], usual: str) -> list[str]:
    """List the words that may give the type of this damage, the likeliest first."""
    words = [match["type"]] if match["type"] else []
    # A number that is not surely damage counts only with its type right after it.
    if match["sure"]:
        words.extend(phrase("type_word").findall(match.string))
        words.append(usual[-1] if usual else "L")
    return words


def figures_in(details: str, usual_damage: str) -> dict[str, Any]:
    """Return the figures that the details give, by the names of `Weapon`'s fields."""
    details = phrase("in_order").sub(r"damage \1, range \2, rate \3, clip \4", details)
    figures: dict[str, Any] = {}
    if damage := damage_in(details, usual_damage):
        figures["damage"] = damage
    for label, number, extra in phrase("figure").findall(details):
        figure = FIGURES.get(fold(label), "")
        value = int(number) + int(extra or 0)  # a clip of `17+1`
        is_difficulty = figure == "difficulty" and 2 <= value <= 10
        is_count = figure in WORDS["counts"] and value > 0
        if is_difficulty or is_count:
            figures.setdefault(figure, value)
    return figures


def states_damage(text: str) -> bool:
    """Whether a text gives damage, even in a way that is not understood, such as `damage: 2d6`."""
    return bool(damage_in(text) or phrase("any_damage").search(text))
