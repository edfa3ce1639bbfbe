"""`add` and `set`: a character's details, typed in one line."""

import re
from typing import Any

from msgspec.structs import replace

from rules import corrections, joining, limits
from rules.book import Additions, Book, additions
from rules.combatant import NEUTRAL
from rules.events import Refused
from rules.names import Named, fold, traits
from rules.names import words as known_words
from rules.scene import Command, Scene
from rules.sheet import Sheet, stock, stock_names
from tui.prompt.context import Context, book_words, common, for_each, keyword, need
from tui.prompt.words import Meaning, Vocabulary, Words, in_range, vocabulary

Detail = tuple[str, Any]

_TOGGLES = ("player", "hidden", "claws", "fireproof")
_FIELDS = (
    *_TOGGLES, "name", "kind", "side", "dice", "notes", "weapon", "ammo", "armor", "cover",
    "breed", "form", "health", "blood", "initiative", "count",
)  # fmt: skip
_RANGES = {
    "armor": (0, limits.ARMOR),
    "blood": (0, limits.BLOOD),
    "ammo": (0, 10_000),
    "initiative": (-200, 200),
    "count": (1, limits.COMBATANTS),
}
_COPIES = r"[xх×](\d+)|(\d+)[xх×]"


def _sides(context: Context) -> Vocabulary:
    own = dict.fromkeys((each.side for each in context.fight.present), Named())
    return vocabulary("side", own | known_words()["side"])


def _valid(context: Context, book: Book) -> tuple[Vocabulary, ...]:
    parts = (book_words(book, part) for part in ("kind", "form", "breed", "weapon"))
    return (
        keyword("pc", "npc"),
        *context.traits,
        common("field", *_FIELDS),
        common("damage"),
        common("dice"),
        *parts,
        _sides(context)._replace(whole_only=True),
    )


def _text(words: Words, most: int = limits.NAME) -> str:
    text = " ".join(need(words.take().strip() or None, words).split())
    if len(text) > most:
        raise Refused("name_too_long", n=most)
    return text


def _field(context: Context, words: Words, book: Book, key: str) -> Any:
    if key in _RANGES:
        return need(words.number(*_RANGES[key]), words)
    if key in _TOGGLES:
        toggle = words.word(common("toggle"), whole_only=True)
        return not toggle or toggle.value == "on"
    if key == "health":
        boxes = []
        while (box := words.number(-limits.TRAIT, limits.TRAIT)) is not None:
            boxes.append(-abs(box))
            words.mark(",")
        if not 1 < len(boxes) < limits.BOXES:
            raise Refused("track_wanted")
        return tuple(boxes)
    if key == "side":
        side = words.word(_sides(context), whole_only=True)
        return side.value if side else _text(words)
    if key in ("name", "notes"):
        return _text(words) if key == "name" else words.rest()
    if key in ("cover", "weapon") and words.word(common("toggle", "off"), whole_only=True):
        return ""
    return need(words.word(common("dice") if key == "dice" else book_words(book, key)), words).value


def _rating(words: Words, trait: str) -> Any:
    both = words.pattern(r"(\d+)/(\d+)") if trait in ("willpower", "rage") else None
    if both:
        return in_range(both[1], 0, limits.TRAIT), in_range(both[2], 0, limits.TRAIT)
    if (value := words.number(0, limits.TRAIT)) is None:
        raise Refused("rating_wanted", word=trait)
    return value


def details(context: Context, words: Words, book: Book) -> list[Detail]:
    valid = _valid(context, book)
    found: list[Detail] = []
    while words.more or not found:
        if words.mark(","):
            continue
        if copies := words.pattern(_COPIES):
            found.append(("count", in_range(copies[1] or copies[2], *_RANGES["count"])))
            continue
        if glued := re.fullmatch(r"(\D+?)=?\d[\d/]*", words.peek()):  # dex4
            words.split_after(len(glued[1]))
        meaning: Meaning | None = words.word(*valid)
        if not meaning:
            raise words.unknown("detail_unknown" if words.more else "usage")
        sort, key = meaning
        words.mark("=")
        if sort == "trait":
            found.append((key, _rating(words, key)))
        elif sort == "damage":
            found.append((key, need(words.number(0, limits.BOXES), words)))
        elif sort == "field":
            found.append((key, _field(context, words, book, key)))
        elif sort == "word":
            found.append(("pc", key == "pc"))
        else:
            found.append((f"bare_{sort}" if key in book.breed and sort == "form" else sort, key))
    return found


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
        elif key in _FIELDS or key in ("side", "kind", "form", "breed", "dice"):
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
        corrections.add_to_book(scene, Additions(needed, own.kind, own.maneuver))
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
    count = words.number(*_RANGES["count"]) if words.peek(1) else None
    # With nothing but a count after it, the start of a stock name is enough.
    described = any(
        not re.fullmatch(_COPIES + r"|ч\d+", t.text.lower()) for t in words.tokens[words.at + 1 :]
    )
    model = _model(context, words, book, whole_only=described)
    name = ""
    if not model:
        name = _text(words)
        valid = _valid(context, book)
        while words.more and not (model := _like(context, words, book, valid)):
            at = words.at
            if (
                not words.peek()[:1].isupper()
                or words.word(*valid, whole_only=True)
                or words.pattern(_COPIES)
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
        return need(_model(context, words, book, whole_only=False), words)  # type: ignore[no-any-return]
    taken = words.word(*valid, whole_only=True)
    words.at = at
    return None if taken else _model(context, words, book, whole_only=True)


def _set(scene: Scene, who: int, book: Book, given: list[Detail]) -> None:
    for key, value in given:
        if key == "pc":
            side = joining.players_side if value else joining.opposition_side
            corrections.set_field(scene, who, "side", side(scene.fight))
            corrections.set_field(scene, who, "dice", "table" if value else "app")
            scene.change(who, player=value)
        elif key in ("willpower", "rage"):
            corrections.set_points(
                scene, who, key, *(value if isinstance(value, tuple) else [value])
            )
        elif key in known_words()["damage"]:
            corrections.set_wounds(scene, who, key, value)  # type: ignore[arg-type]
        elif key == "weapon":
            if value and value not in scene.fight.book.weapon:
                corrections.add_to_book(scene, Additions(weapon={value: book.weapon[value]}))
            corrections.set_weapon(scene, who, value)
        elif key in ("initiative", "health", "ammo"):
            getattr(corrections, f"set_{key}")(scene, who, value)
        elif key == "count":
            raise Refused("copies_by_add")
        elif key in _FIELDS or key == "bare_form":
            corrections.set_field(scene, who, key.removeprefix("bare_"), value)
        else:
            corrections.set_trait(scene, who, key, value)


def set_details(context: Context, words: Words) -> Command:
    group = context.several(words)
    return for_each(group, _set, context.armed, details(context, words, context.armed))
