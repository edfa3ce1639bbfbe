"""Details whose gear has figures, as a sheet writes it: `dex 4 Cleaver (Str+2 L)`."""

import re
from contextlib import suppress

from msgspec.structs import replace

from rules.book.entries import Book
from rules.model.events import Refused
from saves.sheets.armory import Armory
from saves.sheets.figures import figures_in
from saves.sheets.items import armor_of, items_in, split_item
from saves.sheets.vocabulary import phrase, without_brackets
from tui.prompt.context import Context
from tui.prompt.details import Detail, details
from tui.prompt.field_values import detail_words
from tui.prompt.words import Words

_AFTER_FIGURES = re.compile(r"\) +(?=\w)")


def with_written_gear(
    context: Context, text: str, book: Book, owner: str, *, is_new: bool
) -> tuple[list[Detail], Book] | None:
    """Read details, and return them with the book that has their weapons. Raises `Refused`.

    Return `None` if no item is written with figures. A weapon whose name is taken gets `owner`'s.
    """
    armory = Armory(book.weapon)
    pieces: list[list[Detail] | str] = []
    for each in items_in(_AFTER_FIGURES.sub("), ", text)):
        leading, item = _leading_details(context, each, book, is_new)
        gear = None if _is_a_slip(context, item, book) else _written_item(item, armory, owner)
        pieces.append([*leading, gear] if gear else each)
    if all(isinstance(each, str) for each in pieces):
        return None
    given: list[Detail] = []
    for piece in pieces:
        given += details(context, Words(piece), book) if isinstance(piece, str) else piece
    return given, replace(book, weapon=book.weapon | armory.made)


def _is_a_slip(context: Context, text: str, book: Book) -> bool:
    """Whether these are mistyped details, which could pass for a weapon and its damage.

    Outside any brackets, they have a trait or a kind before a number or at the end:
    `sword str 3 dxe 4`, `sword str`, `vampire 2 lethal`.
    """
    known = detail_words(context, book)
    rated = re.findall(r"([^\W\d]+)(?:[ :=]*\d|$)", without_brackets(text))
    meanings = (Words(each).word(*known, whole_only=True) for each in rated)
    return any(each and each.sort in ("trait", "pool", "kind", "clan") for each in meanings)


def _written_item(text: str, armory: Armory, owner: str) -> Detail | None:
    """Return the detail that gives a weapon or armor with figures, if the text is one."""
    item = split_item(text)
    if not item.details or not any(map(str.isalpha, item.name)):
        return None
    if armor := armor_of(item):
        return "armor", armor
    found = armory.identify(*item)
    skill = phrase("skill").search(item.details.lower())
    if found and skill and skill[1] != found.weapon.skill:
        found = found._replace(weapon=replace(found.weapon, skill=skill[1], en="", ru=""))
    # Figures that say nothing to us must be refused, and not dropped.
    if found and figures_in(item.details, found.weapon.damage):
        return "weapons", armory.register(found, owner)
    return None


def _leading_details(
    context: Context, text: str, book: Book, is_new: bool
) -> tuple[list[Detail], str]:
    """Part `vampire dex 4` from the item after it. The 45 of `Colt 45 revolver` is no rating."""
    for word in reversed(list(re.finditer(r"(\S+) +(?=[^\W\d]{2})", text.partition("(")[0]))):
        before, item = text[: word.end()], text[word.end() :]
        with suppress(Refused):
            if word[1][-1].isdigit() or _is_no_part_of_item(context, word[1], item, book, is_new):
                given = details(context, Words(before), book)
                if given[-1][0] != "weapons":
                    return given, item
    return [], text


def _is_no_part_of_item(context: Context, word: str, item: str, book: Book, is_new: bool) -> bool:
    """Whether a word is a detail of its own, as in `vampire Cleaver`.

    `spirit blade` is one weapon, except for someone new, whose kind has yet to be said.
    """
    is_set_apart = word.islower() and (is_new or item[0].isupper())
    return is_set_apart and bool(Words(word).word(*detail_words(context, book), whole_only=True))
