"""What was read from a sheet: the short of it for the log, and the whole."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from rules.book.entries import Book, Weapon, published
from rules.book.names import traits
from rules.dice.pool import written
from rules.model.character import Character
from rules.model.fight import Fight
from rules.model.message import Phrase
from saves.files import clean
from saves.sheets.reading import FilePlace, Reading, SheetValue
from tui.views.card import POWER_GROUPS, mark_label, mark_quote
from tui.wording import Wording
from tui.wording.lines import Line, fitted, toned, width_of

_WIDEST_COLUMN = 34
_OF_A_FIGHT = (
    "generation strength dexterity stamina wits athletics brawl dodge firearms melee archery"
    " willpower rage gnosis essence arete"
).split()
_USERS_OWN = ("name",)


def summary(character: Character) -> Phrase:
    """Say who was read, with the traits that most fights use. His page has the rest."""
    powers = {key for key, trait in traits().items() if trait.group in POWER_GROUPS}
    shown = [
        (key, n)
        for key, n in character.sheet.traits.items()
        if n and (key in _OF_A_FIGHT or key in powers)
    ]
    shown = shown or list(character.sheet.traits.items())
    return Phrase(
        "sheet_read", name=character.sheet.name, kind=character.sheet.kind, ratings=written(shown)
    )


def _dodges_by_other_rules(book: Book, character: Character) -> bool:
    """Later editions have no Dodge, so under Revised their sheets would dodge without a skill."""
    skilled = any(each in character.sheet.traits for each in book.edition.dodge)
    return (
        not skilled
        and "athletics" not in book.edition.dodge
        and bool(character.sheet.traits.get("athletics"))
    )


def _doubt(text: str, taken: SheetValue) -> Phrase:
    """Say what was guessed from this text."""
    if taken.key == "edition":
        return Phrase("sheet_edition", text=text)
    if taken.key == "name" and not taken.place:
        return Phrase("sheet_unnamed")
    if taken.key == "kind" and not taken.place:
        return Phrase("sheet_no_kind", kind=taken.value)
    return Phrase("sheet_guess", text=text, field=taken.key, value=taken.value)


def in_short(reading: Reading) -> Iterator[Phrase]:
    """Say for the log what he has, and which of the traits that a fight needs took a default."""
    sheet = reading.character.sheet
    yield summary(reading.character)
    for key in sheet.weapons:
        yield Phrase("sheet_weapon", weapon=key, damage=reading.book.weapon[key].damage)
    if sheet.armor:
        yield Phrase("sheet_armor", rating=sheet.armor)
    if sheet.powers:
        yield Phrase("sheet_power", powers="\n".join(sheet.powers))
    yield from _defaults(reading)


def names_read(readings: list[Reading]) -> Phrase:
    """Name everyone who was read, where a report on each would fill the log."""
    return Phrase("sheets_read", names=", ".join(each.character.sheet.name for each in readings))


def marks_in_short(words: Wording, reading: Reading) -> Iterator[Phrase]:
    """Put the marks of his card in the log, for a script, which is asked nothing."""
    for mark in reading.marks:
        label = mark_label(words, reading.book, mark)
        yield Phrase("card_mark", label=label, text=mark_quote(words, mark))


def edition_notices(readings: Iterable[Reading]) -> list[Phrase]:
    """Say once that these sheets name an edition or look like V20, if the fight has other rules."""
    readings = list(readings)
    for each in readings:
        if each.edition not in ("", each.book.name):
            named, used = published(each.edition)[0].edition.title, each.book.edition.title
            return [Phrase("sheet_names_edition", named=named, used=used, text=each.edition)]
    readings = [each for each in readings if not each.edition]
    is_later = any(_dodges_by_other_rules(each.book, each.character) for each in readings)
    return [Phrase("sheet_no_dodge")] if is_later else []


def _defaults(reading: Reading) -> Iterator[Phrase]:
    """Yield a phrase for the traits that took a default, if any did."""
    given = reading.character.sheet.traits  # a mend may have given one since
    defaults = [(each.key, int(each.value)) for each in reading.defaults if each.key not in given]
    if defaults:
        yield Phrase("sheet_defaults", ratings=written(defaults))


def _doubts(reading: Reading) -> Iterator[Phrase]:
    """Say each guess. Several ratings that were guessed from one text take one line."""
    for text, run in groupby(reading.doubts, lambda each: each.text):
        values = [each.taken for each in run]
        if values[1:] and all(each.key in traits() and each.value.isdigit() for each in values):
            ratings = written((each.key, int(each.value)) for each in values)
            yield Phrase("sheet_guesses", text=text, ratings=ratings)
        else:
            yield from (_doubt(text, each) for each in values)


def _place(words: Wording, place: FilePlace) -> str:
    """Say where in its file a value was found."""
    if isinstance(place, str):
        return clean(place)
    return words.say("at_line", number=place) if place else words.say("sheet_file_name")


def _figures(words: Wording, weapon: Weapon) -> str:
    """Word a weapon's damage, and those of its figures that are not the default."""
    figures = [words.damage(weapon.damage)] if weapon.damage else []
    for key in ("difficulty", "range", "rate", "rounds"):
        if getattr(weapon, key) != getattr(Weapon(), key):
            figures.append(words.say(f"sheet_{key}", figure=getattr(weapon, key)))
    return ", ".join(figures)


def _value(words: Wording, book: Book, value: SheetValue) -> Line:
    """Word one value that was read, after the name of its field."""
    if value.key.endswith(" specialty"):
        trait = words.term(value.key.removesuffix(" specialty"))
        return ((f"{words.say('sheet_specialty', text=trait)} ", "text"), (value.value, "number"))
    is_own = value.key in _USERS_OWN or value.key in traits()
    shown = clean(value.value) if is_own else words.term(value.value, book)
    if value.key == "weapon":
        shown += f" ({_figures(words, book.weapon[value.value])})"
    return ((f"{words.term(value.key, book)} ", "text"), (shown, "number"))


def _columns(rows: list[tuple[Line, str]]) -> Iterator[Line]:
    """Draw rows of a text and its place, with the places lined up."""
    width = min(_WIDEST_COLUMN, max(width_of(line) for line, _ in rows))
    for line, place in rows:
        padded = fitted(line, width) if width_of(line) < width else line
        yield (("  ", "text"), *padded, (f"  {place}", "dim"))


def in_full(words: Wording, reading: Reading, *, values: bool = True) -> Iterator[Line]:
    """List every value with its place, then the guesses and defaults, then all that was unread."""
    book = reading.book
    yield words.line(
        "sheet_read_from", "heading", name=reading.character.sheet.name, source=reading.path
    )
    if values:
        yield from _columns(
            [(_value(words, book, e), _place(words, e.place)) for e in reading.values]
        )
    said = [*_doubts(reading), *_defaults(reading)]
    yield from (words.render(each, Fight(book=book), "warn") for each in said)
    if reading.unread:
        yield words.line("sheet_left_unread", "heading", count=len(reading.unread))
        yield from _columns(
            [
                (toned(each.text, "warn" if each.matters else "text"), _place(words, each.place))
                for each in reading.unread
            ]
        )
