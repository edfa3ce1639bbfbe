"""What the words around his ratings say: his form, his wounds and his gear."""

from collections.abc import Iterator

from rules.book.names import has_russian, words
from saves.sheets.armory import is_attack
from saves.sheets.descriptions import Remark, meanings_of
from saves.sheets.formats.notes.spots import number_of
from saves.sheets.items import split_item
from saves.sheets.loose_gear import is_armor, is_plain_gear, is_short_name
from saves.sheets.tree import Node
from saves.sheets.vocabulary import STOCK_BOOK, WORDS, phrase, stems_of

_FORMS = meanings_of("form", {key: STOCK_BOOK.form[key] for key in WORDS["noted_forms"]})


def his_form(text: str, rated_from: int) -> Iterator[Remark]:
    """Find `starts in Crinos`. A bare `Lupus` or `Homid` before his ratings is his breed."""
    for match in phrase("noted_form").finditer(text):
        meaning = _FORMS.get(stems_of(match["form"]))
        is_said = match["cue"] or match["now"] or match.start() >= rated_from
        if meaning and (is_said or meaning[1] not in STOCK_BOOK.breed):
            yield Remark(*match.span(), *meaning)


def his_wounds(item: str) -> str:
    """Return `lethal 2` if an item is like `still has two lethal from the crash`."""
    match = phrase("noted_wounds").fullmatch(item)
    if not match:
        return ""
    damage_type = next(key for key in ("bashing", "lethal", "aggravated") if match[key])
    name = words()["damage"][damage_type].shown(damage_type, "ru" if has_russian(item) else "en")
    return f"{name} {number_of(match['number'])}"


def _has_own_figure(item: str) -> bool:
    """Whether an item is like `shotgun (8L)`, `stop sign (Str+3)` or `leathers (armor 1)`."""
    details = split_item(item).details
    is_stated = phrase("strength_plus").match(details) or phrase("armor_rating").fullmatch(details)
    return is_attack(Node(text=item)) or bool(is_stated and is_short_name(item))


def his_gear(item: str) -> str:
    """Return `knife` if an item is like `has a knife in his boot`, and can only be his gear."""
    thing = phrase("before_gear").sub("", item)
    thing = phrase("after_gear").sub("", thing)
    if is_armor(one := thing.removesuffix("s")):
        thing = one
    return (
        thing if _has_own_figure(thing) or is_plain_gear(phrase("of_silver").sub("", thing)) else ""
    )
