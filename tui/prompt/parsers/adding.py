"""`add`: a new, a stock or a kept character, in one line."""

import re
from typing import Any

from msgspec.structs import replace

from rules import limits
from rules.book.entries import Book
from rules.book.figures import MAIN_TRACK, UNHURT
from rules.book.names import Named, all_names, fold, nearest
from rules.book.names import words as known_words
from rules.commands.casting import AddCharacters, brought_by
from rules.harm.blood import PHYSICAL
from rules.model.character import Character, is_someone_else, stock, stock_names
from rules.model.combatant import NEUTRAL
from rules.model.events import Refused
from rules.model.fields import FIELDS
from rules.model.message import Phrase
from rules.queries import tracks
from rules.runtime import arrival
from rules.storyteller import corrections, joining
from rules.storyteller.details import Adjustment, Detail
from saves.kept.roster import GROUP
from saves.kept.settings import LANGUAGES
from tui.prompt.armed_details import armed_details
from tui.prompt.context import Context, book_words, common, keyword, need, trait_names
from tui.prompt.details import generation_ahead, skips_punctuation
from tui.prompt.field_values import COPIES, detail_words, is_name, name_text
from tui.prompt.words import Vocabulary, Words, vocabulary


def with_details(
    context: Context, book: Book, character: Character, given: list[Detail]
) -> Character:
    """Return the character with these details, and with the kind and the side that they imply."""
    values = _new_values(book, character, given)
    if "name" in values:
        values["name_ru"] = ""
    if character.sheet.player and "player" not in values and is_someone_else(values):
        values = {"dice": "app", "player": False} | values
    said = [key for key, value in given if key != "bare_form" and value != ""]
    said += [key for key in ("breed", "form") if key in values]
    if "kind" not in values and character.sheet.kind == "mortal":
        values["kind"] = arrival.implied_kind(book, said) or character.sheet.kind
    character = character.changed(**values)
    for key, name in given:
        if key == "no_weapon" and (name or character.sheet.weapons):
            character = _without_weapon(character, name)
    has_shape = character.vitals.form or character.sheet.breed
    if has_shape and not book.shapes(character.sheet.kind).forms:
        if "kind" in said:
            raise Refused("only_shifters", kind=character.sheet.kind)
        character = character.changed(kind=arrival.implied_kind(book, ["form"]))
    if "side" in values or (character.sheet.side and "player" not in values):
        return character
    side = joining.players_side if character.sheet.player else joining.opposition_side
    return character.changed(side=side(context.fight))


def _new_values(book: Book, character: Character, given: list[Detail]) -> dict[str, Any]:
    """Return, by field, what these details make of the character."""
    values: dict[str, Any] = {"wounds": character.vitals.wounds}
    ratings, left = dict(character.sheet.traits), dict(character.vitals.points)
    powers = dict.fromkeys(character.sheet.powers, True)
    new_weapons: list[str] = []
    old_weapons = character.sheet.weapons
    for key, value in given:
        if key in ("ammo", "initiative") or isinstance(value, Adjustment):
            raise Refused("set_it_after", field=key)
        if key == "pc":
            values |= {"dice": "table" if value else "app", "player": value}
        elif key == "bare_form":  # `lupus` names the breed first, and the form after that
            values["form" if "breed" in values else "breed"] = value
        elif key == "weapons" and value:
            new_weapons.append(value)
        elif key == "weapons":
            old_weapons, values["ammo"] = (), {}
        elif key == "armor":
            values |= {"armor": value.rating, "armor_by": value.by_type}
        elif key == "specialties":
            his = values.get(key, character.sheet.specialties) | dict([value])
            values[key] = {trait: text for trait, text in his.items() if text}
        elif key == "power":
            powers[value[0]] = value[1]
        elif key in known_words()["damage"]:
            marks = replace(values["wounds"].get(MAIN_TRACK, UNHURT), **{key: value})
            values["wounds"] = tracks.with_marks(values["wounds"], MAIN_TRACK, marks)
        elif key in FIELDS or key == "count":
            values[key] = value
        elif key in book.pool and isinstance(value, tuple):
            left[key], ratings[key] = value
        elif key in book.pool and not book.pool[key].rated:
            left[key] = value
        elif key != "no_weapon":
            ratings[key] = value
    return values | {
        "traits": ratings,
        "points": left,
        "powers": tuple(key for key, has in powers.items() if has),
        "weapons": tuple(dict.fromkeys((*new_weapons, *old_weapons))),
    }


def _without_weapon(character: Character, name: str) -> Character:
    """Return the character without this weapon, or refuse if he has none such."""
    if not (gone := corrections.carried_as(character.sheet, name)):
        raise Refused("weapon_not_on_sheet", name=character.sheet.name, weapon=name or "weapon")
    return character.changed(
        weapons=tuple(key for key in character.sheet.weapons if key not in gone),
        ammo={key: rounds for key, rounds in character.vitals.ammo.items() if key not in gone},
    )


def _command(book: Book, characters: list[Character]) -> AddCharacters:
    """Return the command that adds these characters, with the own rules that they need."""
    return AddCharacters(tuple(characters), brought_by(book, characters))


def _stock_words() -> Vocabulary:
    """Return the names of the stock characters, with their plurals."""
    stocked = {key: Named(f"{e.en} / {key}s", e.ru) for key, e in stock_names().items()}
    return vocabulary("stock", stocked)


def _read_model(
    context: Context, words: Words, book: Book, whole_only: bool
) -> tuple[Character, Book] | None:
    """Read the name of a kept or a stock character, and return him with the book that he needs."""
    kept = vocabulary("kept", context.roster.names("combatant"))
    if words.quoted and fold(words.peek()) not in kept.entries:
        return None
    meaning = words.word(kept, _stock_words(), whole_only=whole_only)
    if meaning and meaning.sort == "kept":
        return context.roster.character(meaning.value, book)
    return meaning and (stock(meaning.value), book)


def _kept_group(context: Context, words: Words, name: str) -> AddCharacters:
    """Add a kept group, all on one side: the players', if any of them is a player's."""
    characters, book = context.roster.group(name, context.armed)
    given, book = armed_details(context, words, book, name, "add") if words.more else ([], book)
    if any(key == "name" for key, _ in given):
        raise Refused("group_keeps_names")
    side = (
        joining.players_side if any(e.sheet.player for e in characters) else joining.opposition_side
    )
    characters = [each.changed(side=each.sheet.side or side(context.fight)) for each in characters]
    return _command(book, [with_details(context, book, each, given) for each in characters])


def add(context: Context, words: Words) -> AddCharacters:
    """Read `add thug x3`, `add Anna pc vampire dex 4` or `add coterie`."""
    if group := words.word(vocabulary("kept", context.roster.names(GROUP)), whole_only=True):
        return _kept_group(context, words, group.value)
    book, valid = context.armed, detail_words(context, context.armed)
    count = words.number(1, limits.COMBATANTS) if words.peek(1) else None
    role = words.word(keyword("pc", "npc"), whole_only=True)
    given: list[Detail] = [("pc", role.value == "pc")] if role else []
    # With nothing but a count after it, the start of a stock name is enough.
    rest = [token.text.lower() for token in words.tokens[words.at + 1 :]]
    described = not all(re.fullmatch(COPIES + r"|ч?\d+", each) for each in rest)
    named_at, is_stock = words.at, _is_capitalized_stock(context, words)
    model = _read_model(context, words, book, whole_only=described) or _bare_kind(words, book)
    if is_stock and _rates_an_attribute(words):
        if _opens_with_kind(words, book):
            # He has described someone of his own, who only shares a stock character's name.
            model, words.at = None, named_at
        else:
            words.remark = Phrase("taken_from_stock")
    if not model:
        _refuse_a_near_miss(words)
        context.roster.check_not_broken(words.peek())
    if not model or is_name(words, valid):
        given.append(("name", name_text(words, valid)))
    skips_punctuation(words)
    if not model and words.more:
        model = _like(context, words, book, valid)
    character, book = model or (Character(), book)
    if (generation := generation_ahead(words, book)) is not None:  # its number is no count
        given.append(("generation", generation))
    count = count or words.number(1, limits.COMBATANTS)
    given += [("count", count)] if count else []
    if words.more:
        owner = dict(given).get("name", character.sheet.name)
        more, book = armed_details(context, words, book, owner, "add")
        given += more
    if character.sheet.side != NEUTRAL:
        character = character.changed(side="")
    return _command(book, [with_details(context, book, character, given)])


def _is_capitalized_stock(context: Context, words: Words) -> bool:
    """Tell whether a stock name is next, written as someone's own name would be."""
    if words.quoted or not words.peek()[:1].isupper():
        return False
    kept, at = vocabulary("kept", context.roster.names("combatant")), words.at
    meaning = words.word(kept, _stock_words(), whole_only=True)
    words.at = at
    return bool(meaning and meaning.sort == "stock")


def _rates_an_attribute(words: Words) -> bool:
    """Tell whether the rest of the line gives Strength, Dexterity or Stamina."""
    typed = (fold(token.text).rstrip("=0123456789") for token in words.tokens[words.at :])
    names = trait_names(*PHYSICAL).entries
    return any(len(each) > 2 and name.startswith(each) for each in typed for name in names)


def _opens_with_kind(words: Words, book: Book) -> bool:
    """Tell whether a kind or a clan is the next detail. It is left unread."""
    at = words.at
    skips_punctuation(words)
    found = words.word(book_words(book, "kind"), book_words(book, "clan"), whole_only=True)
    words.at = at
    return bool(found)


def _bare_kind(words: Words, book: Book) -> tuple[Character, Book] | None:
    """Read the kind in `add vampire`, and return a character who is named for it."""
    kind = None if words.quoted else words.word(book_words(book, "kind"), whole_only=True)
    if not kind:
        return None
    english, russian = (
        book.kind[kind.value].shown(kind.value, each).capitalize() for each in LANGUAGES
    )
    return Character().changed(name=english, name_ru=russian, kind=kind.value), book


def _refuse_a_near_miss(words: Words) -> None:
    """Refuse a lower-case word that is nearly a stock name: it is likelier a slip than a name."""
    typed = words.peek()
    if words.more and not words.quoted:
        if re.fullmatch(COPIES, typed.lower()):
            raise words.unknown("usage")
        if typed.islower() and (close := nearest(typed, all_names(stock_names()), 0.75)):
            raise Refused("near_stock", text=typed, nearest=close)


def _like(
    context: Context, words: Words, book: Book, valid: tuple[Vocabulary, ...]
) -> tuple[Character, Book] | None:
    """Read the model in `add Bruno thug` or `add Vera like ghoul`. `ghoul` alone is the kind."""
    at = words.at
    if words.word(common("field", "like"), whole_only=True):
        return need(_read_model(context, words, book, whole_only=False), words)
    taken = words.word(*valid, whole_only=True)
    words.at = at
    return None if taken else _read_model(context, words, book, whole_only=True)
