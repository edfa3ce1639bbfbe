"""Reading a line that is typed on a card: details, or a bare value for the mark that is chosen."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from rules.book.entries import Book
from rules.book.names import fold, traits
from rules.model.events import Refused
from saves.sheets.reading import Mark
from saves.sheets.weapon_names import plain_weapon, weapon_at_end
from tui.prompt import commands
from tui.prompt.armed_details import armed_details
from tui.prompt.context import Context, common
from tui.prompt.details import Detail
from tui.prompt.field_values import detail_words
from tui.prompt.words import Words
from tui.wording import Wording

# The key of the marks that a detail answers, where that is not its own.
_MARK_OF_DETAIL = {
    "weapons": "weapon",
    "no_weapon": "weapon",
    "health": "boxes",
    "bare_form": "form",
    "bashing": "wounds",
    "lethal": "wounds",
    "aggravated": "wounds",
}
_BETWEEN_THINGS = re.compile(r",| and | и ")


class TypedMend(NamedTuple):
    """What a line on a card means."""

    text: str  # in full, as `set` would take it
    given: list[Detail]
    book: Book  # with the weapons that it gives figures for
    removes: bool = False


def is_command(context: Context, line: str) -> bool:
    """Whether a line is an ordinary command. `blood 5` could be either, and is a mend."""
    if Words(line).word(*detail_words(context, context.armed), whole_only=True):
        return False
    command = commands.starts_with(line)
    if command == "remove":
        return len(line.split()) > 1
    return bool(command or Words(line).key("u"))


def copy_named(
    context: Context, line: str, group: Sequence[int], mark: Mark | None
) -> tuple[int, str]:
    """Return the one copy whom a line names first, or 0, and the rest of the line.

    He goes by his name, his letter or his number, with or without `set`.
    """
    words = Words(line)
    says_set = commands.starts_with(line) == "set" and words.take()
    if len(group) < 2 or not words.more:
        return 0, line
    text = line[words.tokens[words.at].start :]
    for who in group:
        name = context.fight[who].sheet.name
        letter, number = name.split()[-1], str(context.numbering.index(who) + 1)
        for called in (name, letter, number):
            named = re.fullmatch(rf"{re.escape(called)}(:? |:)(.+)", text, re.IGNORECASE)
            if not named:
                continue
            rest = named[2].strip()
            is_plain = says_set or called == name or ":" in named[1]
            if is_plain or _can_only_be_him(context, text.split()[0], rest, mark):
                return who, rest
    return 0, line


def _can_only_be_him(context: Context, called: str, rest: str, mark: Mark | None) -> bool:
    """Whether a letter or a number is no article, count or rating: `a rifle`, `2 knives`, `3`."""
    if not called.isdigit():
        return called != "a" and not (called == "A" and weapon_at_end(rest))
    starts = Words(rest).word(*detail_words(context, context.armed), whole_only=True)
    return starts is not None and starts.sort != "damage" and not _takes_a_number(mark)


def _takes_a_number(mark: Mark | None) -> bool:
    return bool(mark and (mark.key in traits() or mark.key == "armor"))


def read_details(context: Context, text: str, book: Book, owner: str) -> TypedMend:
    """Read details whose gear may have figures, or raise `Refused`."""
    if not text:
        return TypedMend(text, [], book)
    return TypedMend(text, *armed_details(context, Words(text), book, owner, "card"))


def read_mend(
    context: Context, words: Wording, line: str, mark: Mark | None, owner: str
) -> TypedMend:
    """Read a mend to the character called `owner`, or raise `Refused`."""

    def read(text: str) -> TypedMend:
        return read_details(context, text, context.armed, owner)

    typed = Words(line)
    says_no = typed.word(common("negation"), whole_only=True) and not typed.more
    if commands.starts_with(line) == "remove" or (says_no and mark and mark.key == "name"):
        return TypedMend("", [], context.armed, removes=True)
    if mark and says_no:
        return read(_taking_back(context, words, mark))
    if mark and _repeats_the_card(words, line, mark):
        return read("")
    if mark and line[0].isdigit() and _takes_a_number(mark):
        return read(f"{words.term(mark.key)} {line}")
    if mark and mark.key == "name" and not _starts_a_detail(context, line):
        name = line.replace('"', "")
        return read(f'{words.term("name")} "{name}"')

    mend = _in_any_words(read, line)
    new_weapons = [value for key, value in mend.given if key == "weapons"]
    is_guessed_weapon = mark and mark.key == "weapon" and not mark.is_missing
    takes_away = any(key == "no_weapon" for key, _ in mend.given)
    if (
        mark
        and is_guessed_weapon
        and new_weapons
        and not takes_away
        and mark.value not in new_weapons
    ):
        return read(f"{_taking_back(context, words, mark)}, {mend.text}")
    return mend


def _repeats_the_card(words: Wording, line: str, mark: Mark) -> bool:
    """Whether a line only agrees with what the card says he lacks, as `unhurt` does."""
    is_worded = mark.is_missing and mark.key in ("clan", "auspice", "breed", "wounds", "form")
    return is_worded and fold(line) == fold(words.say(f"card_no_{mark.key}"))


def _starts_a_detail(context: Context, line: str) -> bool:
    """Whether a line is details, and no name. `Wolf` is a name, and `wolf` is not."""
    starts = Words(line).word(*detail_words(context, context.armed), whole_only=True)
    return bool(starts) and (not line[0].isupper() or line[-1].isdigit())


def _in_any_words(read: Callable[[str], TypedMend], line: str) -> TypedMend:
    """Read details whose weapons may be written as on a sheet: `a hunting rifle`, `knives`.

    Where another word might change the weapon, as in `toy rifle`, the stock one is only offered.
    """
    try:
        return read(line)
    except Refused:
        with suppress(Refused):
            return read(_with_stock_names(line))
        weapon = weapon_at_end(line)
        if weapon and weapon != line and not re.search(r"[\d,]", line):
            raise Refused("did_you_mean", text=line[:40], nearest=weapon) from None
        raise


def _with_stock_names(line: str) -> str:
    """Rewrite `dex 4 two old knives and a rifle` as `dex 4 knife, rifle`."""
    pieces = []
    for piece in _BETWEEN_THINGS.split(line.rstrip(".")):
        words = piece.split()
        for start in range(len(words)):
            if weapon := plain_weapon(" ".join(words[start:])):
                words = [*words[:start], weapon]
                break
        pieces.append(" ".join(words))
    return ", ".join(pieces)


def _taking_back(context: Context, words: Wording, mark: Mark) -> str:
    """Write the details that undo a guess. Where nothing was taken, there are none."""
    book, no = context.book, words.say("card_no")
    if mark.is_missing or mark.key in ("unknown", "someone", "edition", "garbled"):
        return ""
    if mark.key == "weapon":
        return f'{no} "{words.term(mark.value, book)}"'
    if mark.key == "power":
        return f"{no} {words.power(mark.value, book)}"
    if mark.key in book.defaults:
        return f"{words.term(mark.key)} {book.defaults[mark.key]}"
    if mark.key in ("kind", "boxes"):
        raise Refused("card_needs_value")
    return f"{no} {words.term(mark.key)}"


def marks_answered(mend: TypedMend, marks: Sequence[Mark], chosen: Mark | None) -> list[Mark]:
    """Return the marks that a mend settles: for each detail, the chosen one or else the first."""
    waiting = sorted(marks, key=lambda mark: mark != chosen)
    answered: list[Mark] = []
    if ("no_weapon", "") in mend.given:  # `unarmed` answers for every weapon at once
        answered += [mark for mark in marks if mark.key == "weapon"]
    keys = [_MARK_OF_DETAIL.get(key, key) for key, _ in mend.given]
    if any(key == "no_weapon" for key, _ in mend.given) and keys.count("weapon") > 1:
        keys.remove("weapon")  # one weapon in place of another is one answer
    for key in keys:
        alike = [mark for mark in waiting if mark.key == key and mark not in answered]
        answered.extend(alike[:1])
    if chosen and not answered and (not mend.given or chosen.key == "unknown"):
        return [chosen]
    return answered
