"""Reading the value that follows a field's name in `add` and `set`: `clan brujah`, `claws off`."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from rules import limits
from rules.book.entries import Book
from rules.book.names import Named, fold
from rules.book.names import words as known_words
from rules.model.events import Refused
from rules.model.fields import FIELDS, BookEntry, Field, Number, OneOf, Switch, Text
from rules.storyteller.details import Adjustment
from tui.prompt import gear
from tui.prompt.context import Context, book_words, common, keyword, need
from tui.prompt.powers import every_power
from tui.prompt.words import Vocabulary, Words, in_range, vocabulary

COPIES = r"[xх×](\d+)|(\d+)[xх×]"
_OPENS_FIGURES = re.compile(r"[^\s(]+(?: ?\(|: )(?:\d|str|сил|dam|dmg|урон|armou?r|брон)", re.I)
_PARTICLES = ("the", "of", "de", "van", "von", "де", "ван", "фон")
_MOST_ROUNDS = 10_000


class DetailLine(NamedTuple):
    """A line of details that is being read, and what it is read against."""

    context: Context
    words: Words
    book: Book


def _sides(context: Context) -> Vocabulary:
    """Return the names of the usual sides, and of those in the fight."""
    own = dict.fromkeys((each.sheet.side for each in context.fight.present), Named())
    return vocabulary("side", own | known_words()["side"])


def detail_words(context: Context, book: Book) -> tuple[Vocabulary, ...]:
    """Return every word with which a detail can begin. An earlier one wins a shared spelling."""
    typed = [field for field in FIELDS.values() if field.typed]
    texts = {each.key: each.named for each in typed if isinstance(each.takes, Text)}
    others = {each.key: each.named for each in typed if each.key not in texts}
    shields = {key: Named(e.shown(key, "en"), e.shown(key, "ru")) for key, e in book.shield.items()}
    return (
        keyword("pc", "npc"),
        *context.traits,
        vocabulary("field", others),
        # A text would swallow the words after it, so a slip must not pass for one.
        vocabulary("field", texts, whole_only=True),
        common("field", "blood", "initiative", "count"),
        common("damage"),
        common("dice"),
        *(book_words(book, part) for part in ("kind", "form", "breed", "weapon", "clan")),
        _sides(context)._replace(whole_only=True),
        book_words(book, "pool")._replace(whole_only=True),
        every_power(book),
        book_words(book, "auspice")._replace(whole_only=True),
        vocabulary("shield", shields, whole_only=True),
        gear.other_names("weapon"),
        gear.other_names("armor"),
    )


def name_text(words: Words, valid: tuple[Vocabulary, ...], longest: int = limits.NAME) -> str:
    """Read a word or a quoted text, and the capitalized words that follow it."""
    parts = need(words.take().strip() or None, words).split()
    while is_name(words, valid):
        parts.append(words.take())
    if len(text := " ".join(parts)) > longest:
        raise Refused("name_too_long", most=longest)
    return text


def is_name(words: Words, valid: tuple[Vocabulary, ...]) -> bool:
    """Whether the next word goes on with a name, rather than beginning a detail.

    `Wolf` and `Club` are surnames; `Vamp`, `PC` and the `Will` of `Will 6` are not, nor is
    the weapon in `Cleaver (Str+2 L)`.
    """
    word, at = words.peek(), words.at
    if _OPENS_FIGURES.match(f"{word} {words.peek(1)}"):
        return False
    particle = fold(word) in _PARTICLES and words.peek(1)[:1].isupper()
    if not particle and (
        not word[:1].isupper() or words.line.isupper() or words.peek(1)[:1].isdigit()
    ):
        return False
    kinds = [v for v in valid if any(meaning.sort == "kind" for meaning, _ in v.entries.values())]
    meaning = words.word(*valid, whole_only=True) or words.pattern(COPIES)
    short = len(word) > 3 and any(name.startswith(fold(word)) for v in kinds for name in v.entries)
    surnames = ["weapon", "named_weapon"]
    if words.at == at + 1:
        surnames += ["power", "named_armor"]
    words.at = at
    return not short and (not meaning or getattr(meaning, "sort", "") in surnames)


def read_adjustment(words: Words) -> Adjustment | None:
    """Read `+1` or `-2`, if that comes next."""
    match = words.pattern(r"[+-]\d+")
    return Adjustment(in_range(match[0], -limits.POINTS, limits.POINTS)) if match else None


def read_switch(words: Words) -> bool:
    """Read `on` or `off`. With neither, the switch is on."""
    toggle = words.word(common("toggle"), whole_only=True)
    return not toggle or toggle.value == "on"


def _says_none(words: Words) -> bool:
    """Read `none` or `off`, if that comes next. In quotes it is only text."""
    return not words.quoted and bool(words.word(common("toggle", "off"), whole_only=True))


def _name(line: DetailLine) -> str:
    return name_text(line.words, detail_words(line.context, line.book))


def _side(line: DetailLine) -> str:
    side = line.words.word(_sides(line.context), whole_only=True)
    return side.value if side else _name(line)


def _specialty(line: DetailLine) -> tuple[str, str]:
    """Read a trait and his specialty in it, which is empty after `none`."""
    words = line.words
    trait = need(words.word(*line.context.traits), words).value
    if _says_none(words):
        return trait, ""
    return trait, need(words.take().strip()[: limits.NAME] or None, words)


def _weapon(line: DetailLine) -> str:
    """Read the key of a weapon, which is empty after `none`."""
    return "" if _says_none(line.words) else need(gear.weapon(line.words, line.book), line.words)


def _health(line: DetailLine) -> tuple[int, ...]:
    """Read the penalty of each box."""
    boxes = []
    while (box := line.words.number(-limits.TRAIT, limits.TRAIT)) is not None:
        boxes.append(-abs(box))
        line.words.mark(",")
    if not 1 < len(boxes) < limits.BOXES:
        raise Refused("track_wanted")
    return tuple(boxes)


# For the fields that take more than their row can say.
OWN_READERS: dict[str, Callable[[DetailLine], Any]] = {
    "name": _name,
    "side": _side,
    "notes": lambda line: line.words.rest(),
    "specialties": _specialty,
    "weapons": _weapon,
    "ammo": lambda line: need(line.words.number(0, _MOST_ROUNDS), line.words),
    "armor": lambda line: gear.armor(line.words),
    "shield": lambda line: gear.shield(line.words, line.book),
    "health": _health,
}


def read_value(line: DetailLine, field: Field) -> Any:
    """Read the value of this field, whose name has just been read."""
    words, takes = line.words, field.takes
    if field.key in OWN_READERS:
        return OWN_READERS[field.key](line)
    if isinstance(takes, Switch):
        return read_switch(words)
    if isinstance(takes, Number):
        adjustment = read_adjustment(words) if takes.least >= 0 else None
        return adjustment or need(words.number(takes.least, takes.most), words)
    if isinstance(takes, Text):
        if _says_none(words):
            return ""
        return name_text(words, detail_words(line.context, line.book), takes.longest)
    assert isinstance(takes, OneOf | BookEntry), f"{field.key} needs a reader in OWN_READERS"
    options, at = vocabulary(field.key, field.options(line.book)), words.at
    if chosen := words.word(options, whole_only=True):
        return chosen.value
    if not _says_none(words):
        return need(words.word(options), words).value
    if field.required or field.default:
        words.at = at
        raise words.unknown("usage")
    return ""
