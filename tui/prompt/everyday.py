"""Everyday speech at the prompt: `I punch the priest` is read as `punch priest`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import takewhile
from pathlib import Path

import tomli

from rules.book import catalog
from rules.book.names import fold
from rules.model.events import Refused
from rules.turn import filling_in
from tui.prompt import answers, places, powers
from tui.prompt.context import Context
from tui.prompt.words import Meaning, Vocabulary, Words, spellings

_TAKE_A_PLACE = ("add", "set")
_BY_A_LIMB = ("claw", "bite")
_GIVE_WAY = (Meaning("verb", "claw"), Meaning("verb", "strike"))
_CASE_ENDING = re.compile("(?<=[а-я]{3})(?:[ое][мй]|[аяуюеы])$")


@cache
def _everyday_words() -> Vocabulary:
    """Read everyday.toml. A word's sort is `small`, `linking` or `verb`."""
    data = tomli.loads(Path(__file__).with_name("everyday.toml").read_text("utf-8"))
    lists = [(data[sort], Meaning(sort, "")) for sort in ("small", "linking")]
    lists += [(text, Meaning("verb", meant)) for meant, text in data["verbs"].items()]
    pairs = ((word.strip(), meaning) for text, meaning in lists for word in text.split(","))
    return spellings(pairs, whole_only=True)


def rewordings(context: Context, line: str, *, command: str = "") -> Iterator[str]:
    """Yield the line in the prompt's own words: without small words, then without linking ones.

    The first word of a `command` is kept, and it has no everyday verbs.
    """
    sorts = _everyday_sorts(line)
    if not sorts and not _may_be_narrated(context, line, command):
        return
    tried = {" ".join(token.text for token in Words(line).tokens)}
    passes = [("small",), ("small", "linking")] if "linking" in sorts else [("small",)]
    for dropped in passes:
        kept = _Rewording(context, line, dropped, command).kept_words()
        text = " ".join(kept)
        if text and text not in tried and text != line.strip():
            tried.add(text)
            yield text


def _everyday_sorts(line: str) -> set[str]:
    """Return the sorts of the everyday words in a line. Most lines have none."""
    words, sorts = Words(line), set()
    for at in range(len(words.tokens)):
        words.at = at
        if meaning := words.word(_everyday_words(), whole_only=True, either_layout=False):
            sorts.add(meaning.sort)
    return sorts


def _may_be_narrated(context: Context, line: str, command: str) -> bool:
    """Tell whether a line of speech has a word like `punches`, or opens with someone's name."""
    if command:
        return False
    words = Words(line)
    ends_in_s = any(fold(token.text).endswith("s") for token in words.tokens)
    return ends_in_s or bool(words.word(*context.anyone, whole_only=True))


class _LooseVerb(str):
    """What a verb such as `rake` or `strike` means, unless a weapon or a limb follows it."""


class _Rewording:
    """One pass over a line. A word that means something in the fight is never changed."""

    def __init__(self, context: Context, line: str, dropped: tuple[str, ...], command: str) -> None:
        self.context, self.words = context, Words(line)
        self.dropped, self.command = dropped, command
        self.valid = (*answers.opening_words(context), *context.anyone)
        if command:
            self.valid += (powers.every_power(context.book),)

    def kept_words(self) -> list[str]:
        """Return the words that are left, with everyday verbs replaced."""
        words, kept = self.words, []
        if self.command:
            kept.append(words.take())
        attacks = gives_order = False
        while words.more:
            start = words.at
            known = None if words.quoted else words.word(*self.valid, whole_only=True)
            known_until, words.at = words.at, start
            everyday = None if words.quoted else self._everyday_word()
            is_loose = everyday in _GIVE_WAY and words.at >= known_until
            as_kept = _LooseVerb if is_loose else str
            if everyday and words.at > known_until:
                kept.append(as_kept(everyday.value))
                attacks = attacks or everyday == Meaning("verb", "")
                continue
            words.at = known_until
            if known == Meaning("maneuver", "do"):
                return [*filter(None, kept), words.line[words.tokens[start].start :]]
            if not (start == 0 and known == Meaning("who", self.context.own)):
                kept.append(as_kept(self._as_typed(start)) if known else self._other_word())
            if known and known.sort == "power":
                gives_order = catalog.power(self.context.book, known.value).order
            elif gives_order and words.more:  # that was its target, and the rest is the order
                return [*filter(None, kept), words.line[words.tokens[words.at].start :]]
        kept = self._without_repeats(self._by_their_weapons(list(filter(None, kept))))
        if attacks and self.context.own and kept[:1] in ([], [","]):
            fight = self.context.fight
            enemy = filling_in.suggested_enemy(fight, fight[self.context.own])
            kept[:0] = [f'"{fight[enemy].sheet.name}"'] if enemy else []
        return kept

    def _by_their_weapons(self, kept: list[str]) -> list[str]:
        """Make a plain blow of each loose verb whose action says with what: `rip with a knife`."""

        def says_with_what(rest: list[str]) -> bool:
            return any(map(self._is_wielded, takewhile(lambda word: word not in (",", "+"), rest)))

        return [
            "weapon" if isinstance(word, _LooseVerb) and says_with_what(kept[at + 1 :]) else word
            for at, word in enumerate(kept)
        ]

    def _is_wielded(self, word: str) -> bool:
        """Tell whether a word names a weapon, claws or teeth."""
        with suppress(Refused):  # it could be several things
            if meaning := Words(word).word(*self.valid):
                return meaning.sort == "weapon" or meaning.value in _BY_A_LIMB
        return False

    def _without_repeats(self, kept: list[str]) -> list[str]:
        """Name an action's maneuver once, where both the verb and the limb say it.

        In `slash with claws` the limb is the more exact, and the verb goes.
        """
        left: list[str] = []
        places: dict[str, int] = {}  # of this action's maneuvers, in `left`
        for word in kept:
            meaning = None if self.command else Words(word).word(*self.valid, whole_only=True)
            if word in (",", "+"):
                places = {}
            elif meaning and meaning.sort == "maneuver":
                if meaning.value in places:
                    continue
                if meaning.value in _BY_A_LIMB and "weapon" in places:
                    places[meaning.value] = places.pop("weapon")
                    left[places[meaning.value]] = word
                    continue
                places[meaning.value] = len(left)
            left.append(word)
        return left

    def _everyday_word(self) -> Meaning | None:
        """Take an everyday word, if one is next that this pass is to replace or drop."""
        words, start = self.words, self.words.at
        takes_place = self.command in _TAKE_A_PLACE and self.context.fight.ground.places
        if takes_place and places.name_follows_at(words):
            return None  # without its `at`, a mistyped place could pass for a power or a weapon
        meaning = words.word(_everyday_words(), whole_only=True, either_layout=False)
        if meaning and meaning.sort == "verb" and not self.command:
            return meaning
        if meaning and meaning.sort in self.dropped and (words.more or start):
            return meaning
        words.at = start
        return None

    def _other_word(self) -> str:
        """Take a word that is no whole name: `punches`, or the start of one, as `th a` is."""
        words, start = self.words, self.words.at
        typed = fold(words.peek())
        if not (words.quoted or self.command):
            if owner := re.fullmatch(r"(.+)['’]s", words.peek()):  # the priest's head
                words.take()
                return owner[1]
            for stem in (re.sub("s$", "", typed), re.sub("es$", "", typed)):
                meaning = Words(stem).word(*self.valid, _everyday_words(), whole_only=True)
                if stem != typed and meaning and meaning.sort in ("maneuver", "verb"):
                    words.take()
                    return str(meaning.value) if meaning.sort == "verb" else stem
            if name := self._name_in_a_case(typed):
                words.take()
                return name
        if words.peek(1):  # a shortened name matters only if it may take the next word too
            with suppress(Refused):
                words.word(*self.valid)
        words.at = max(words.at, start + 1)
        return self._as_typed(start)

    def _name_in_a_case(self, typed: str) -> str:
        """Return the start of someone's name, if a Russian word is that with a case's ending."""
        stem = _CASE_ENDING.sub("", typed)
        with suppress(Refused):  # it could be several people
            is_known = stem == typed or Words(typed).word(*self.valid)
            if not is_known and Words(stem).word(*self.context.anyone):
                return stem
        return ""

    def _as_typed(self, start: int) -> str:
        """Return the text from the token at `start` up to the cursor."""
        tokens = self.words.tokens
        return self.words.line[tokens[start].start : tokens[self.words.at - 1].end]
