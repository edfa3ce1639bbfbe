"""Finding the names of traits, weapons, armor, clans and powers anywhere in a text."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from rules.book import catalog, gear
from rules.book.entries import Book
from rules.book.names import fold, nearest
from saves.sheets.vocabulary import TRAITS, WORDS, phrase, read_data, squashed, stems_of, words_of

NameSort = Literal["trait", "weapon", "armor", "clan", "auspice", "breed", "power", "creature"]

_LONGEST_NAME = 5  # words
_UNMISTAKABLE = 12  # letters of a misspelt name
_LIKENESS = 0.92
_MOST_READ = 4000  # characters of one line
_PEACEFUL = {
    squashed(name) for names in read_data("peaceful").values() for name in names.split(",")
}
_CHARMS_LEFT_OUT = {
    squashed(name) for name in (*WORDS["other_charms"], *read_data("peaceful")["charms"].split(","))
}
_WORD = re.compile(r"[^\W\d_]+")


class FoundName(NamedTuple):
    """A name that was found in a text."""

    sort: NameSort
    key: str  # the book's
    start: int
    end: int


def is_peaceful(power: str) -> bool:
    """Whether this is a power that Nightfray leaves out because no fight has a use for it."""
    words = words_of(phrase("around_power").sub("", power))
    name = squashed(" ".join(words))
    if name in _PEACEFUL:
        return True
    alike = (each for each in _PEACEFUL if each[:1] == name[:1] and abs(len(each) - len(name)) < 2)
    return len(name) >= _UNMISTAKABLE and bool(nearest(name, alike, _LIKENESS))


def is_charm_left_out(name: str) -> bool:
    """Whether this is a well-known Charm that Nightfray does not have."""
    return squashed(name) in _CHARMS_LEFT_OUT


class NameIndex:
    """All the names of one book."""

    def __init__(self, book: Book) -> None:
        self._meanings: dict[tuple[str, ...], tuple[NameSort, str]] = {}
        # Of two things with one name, the later counts.
        for key, power in catalog.names(book).items():
            self._add("power", key, [name for name in power.names(key) if " " in name])
        for word in WORDS["unnatural"]:
            self._add("creature", word, [word])
        for name in (*gear.names("weapon"), *WORDS["arms"]):
            if not re.search(r"\d", name):  # without its digits, `M16` is only a letter
                self._add("weapon", name, [name])
        for key, weapon in book.weapon.items():
            self._add("weapon", key, weapon.names(key))
        self._add("armor", "armor", WORDS["protection"])
        self._add("armor", "armor", [name for name in gear.names("armor") if " " in name])
        for key, clan in book.clan.items():
            self._add("clan", key, clan.names(key))
        for key, auspice in book.auspice.items():
            self._add("auspice", key, auspice.names(key))
        for key, breed in book.breed.items():
            if key not in book.form:  # `Lupus` is more often his form
                self._add("breed", key, breed.names(key))

    def _add(self, sort: NameSort, key: str, names: Iterable[str]) -> None:
        for name in names:
            if len("".join(stems := stems_of(name))) > 2:
                self._meanings[stems] = (sort, key)

    def find(self, text: str) -> list[FoundName]:
        """List the names in a text, in order. Where several begin at one word, take the longest."""
        words = list(_WORD.finditer(text[:_MOST_READ]))
        folded = [fold(word[0]) for word in words]
        stems = ["".join(stems_of(word)) for word in folded]
        found: list[FoundName] = []
        for first, word in enumerate(words):
            if found and word.start() < found[-1].end:
                continue
            for end in range(min(len(words), first + _LONGEST_NAME), first, -1):
                meaning = self._meanings.get(tuple(stems[first:end]))
                if trait := TRAITS.get("".join(folded[first:end])):
                    meaning = meaning if meaning and meaning[0] == "weapon" else ("trait", trait)
                if meaning:
                    found.append(FoundName(*meaning, word.start(), words[end - 1].end()))
                    break
        return found
