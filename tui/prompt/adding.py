"""`add`: a new, a stock or a kept character, in one line."""

import re
from typing import Any

from msgspec.structs import replace

from rules import house_rules, joining, limits
from rules.book import Additions, Book, additions
from rules.combatant import NEUTRAL
from rules.events import Refused
from rules.names import Named, fold, traits
from rules.names import words as known_words
from rules.scene import Command, Scene
from rules.sheet import Sheet, stock, stock_names
from tui.prompt.context import Context, common, need
from tui.prompt.details import COPIES, FIELDS, RANGES, Detail, detail_words, details, name_text
from tui.prompt.words import Vocabulary, Words, vocabulary


def with_details(context: Context, book: Book, sheet: Sheet, given: list[Detail]) -> Sheet:
    """Everyone who is not a player's joins the opposition, unless a side is named."""
    values: dict[str, Any] = {"traits": dict(sheet.traits), "wounds": sheet.wounds}
    weapons: list[str] = []
    for key, value in given:
        if key == "pc":
            values |= {"dice": "table" if value else "app", "player": value}
        elif key == "bare_form":  # `lupus` names the breed first, and the form after that
            values["form" if "breed" in values else "breed"] = value
        elif key == "weapon":
            weapons += [value] * bool(value)
        elif key in known_words()["damage"]:
            values["wounds"] = replace(values["wounds"], **{key: value})
        elif isinstance(value, tuple) and key in traits():
            values[key], values["traits"][key] = value
        elif key in ("ammo", "initiative"):
            raise Refused("set_it_after", word=key)
        elif key in FIELDS:
            values[key] = value
        else:
            values["traits"][key] = value
    if "name" in values:
        values["name_ru"] = ""
    sheet = replace(sheet, weapons=tuple(dict.fromkeys(weapons + list(sheet.weapons))), **values)
    if (sheet.form or sheet.breed) and not book.kind[sheet.kind].shifts:
        if "kind" in values:
            raise Refused("only_shifters", word=sheet.kind)
        sheet = replace(sheet, kind=next(key for key, kind in book.kind.items() if kind.shifts))
    if "side" in values or (sheet.side and "player" not in values):
        return sheet
    side = joining.players_side if sheet.player else joining.opposition_side
    return replace(sheet, side=side(context.fight))


def enlist(book: Book, sheets: list[Sheet], *, whole_book: bool = False) -> Command:
    """Join these, with the weapons of `book` that they carry, or with all of them."""

    def command(scene: Scene) -> None:
        own = additions(book)
        weapons = {key for sheet in sheets for key in sheet.weapons}
        needed = {key: each for key, each in own.weapon.items() if whole_book or key in weapons}
        house_rules.add_to_book(scene, Additions(needed, own.kind, own.maneuver))
        for sheet in sheets:
            joining.join(scene, sheet)

    return command


def _model(
    context: Context, words: Words, book: Book, whole_only: bool
) -> tuple[Sheet, Book] | None:
    """A kept or a stock character."""
    stocked = {key: Named(f"{e.en} / {key}s", e.ru) for key, e in stock_names().items()}
    kept = vocabulary("kept", context.roster.names("combatant"))
    if words.more and words.tokens[words.at].quoted and fold(words.peek()) not in kept.entries:
        return None
    meaning = words.word(kept, vocabulary("stock", stocked), whole_only=whole_only)
    if meaning and meaning.sort == "kept":
        return context.roster.character(meaning.value, book)
    return meaning and (stock(meaning.value), book)


def add(context: Context, words: Words) -> Command:
    book = context.armed
    count = words.number(*RANGES["count"]) if words.peek(1) else None
    # With nothing but a count after it, the start of a stock name is enough.
    described = any(
        not re.fullmatch(COPIES + r"|ч\d+", t.text.lower()) for t in words.tokens[words.at + 1 :]
    )
    model = _model(context, words, book, whole_only=described)
    name = ""
    if not model:
        name = name_text(words)
        valid = detail_words(context, book)
        while words.more and not (model := _like(context, words, book, valid)):
            at = words.at
            if (
                not words.peek()[:1].isupper()
                or words.word(*valid, whole_only=True)
                or words.pattern(COPIES)
            ):
                words.at = at
                break
            name = f"{name} {words.take()}"[: limits.NAME]
    sheet, book = model or (Sheet(), book)
    given = [("name", name)] * bool(name) + [("count", count)] * bool(count)
    given += details(context, words, book) if words.more else []
    if sheet.side != NEUTRAL:
        sheet = replace(sheet, side="")
    return enlist(book, [with_details(context, book, sheet, given)])


def _like(
    context: Context, words: Words, book: Book, valid: tuple[Vocabulary, ...]
) -> tuple[Sheet, Book] | None:
    """`add Bruno thug`, `add Vera like ghoul`. Alone, `ghoul` is the kind."""
    at = words.at
    if words.word(common("field", "like"), whole_only=True):
        return need(_model(context, words, book, whole_only=False), words)
    taken = words.word(*valid, whole_only=True)
    words.at = at
    return None if taken else _model(context, words, book, whole_only=True)
