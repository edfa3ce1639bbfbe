"""One character's sheet in the making, with the account of what it has used."""

from textwrap import shorten

from rules.book.creatures import Kind
from rules.book.entries import Book
from rules.book.figures import MAIN_TRACK, STANDARD, Wounds
from rules.book.gear import Armor
from rules.model.character import Character
from saves.files import clean
from saves.sheets.mapper.facts import Fact, FactSort
from saves.sheets.reading import Doubt, SheetValue

MOST_THINGS = 200  # items or powers that are looked up for one character


class Draft:
    """The values that have been read so far. Only `to_character` knows how the rules keep them."""

    def __init__(self, book: Book, facts: list[Fact]) -> None:
        self.book = book
        self.facts = [fact for fact in facts if fact.is_firm]
        self.values: list[SheetValue] = []
        self.doubts: list[Doubt] = []
        self.sources: list[tuple[SheetValue, Fact]] = []  # each value, and the fact that gave it

        self.name = ""
        self.count = 1
        self.kind_key = "mortal"
        self.is_players = False
        self.hidden: bool | None = None  # None until a field says
        self.choices: dict[str, str] = {}  # his side, clan, auspice, breed and form
        self.traits: dict[str, int] = {}
        self.specialties: dict[str, str] = {}
        self.points: dict[str, int] = {}
        self.health: tuple[int, ...] = ()  # empty until a field gives a track
        self.wounds: dict[str, int] = {}  # by the type of damage
        self.weapons: list[str] = []
        self.armor: Armor | None = None
        self.shield = ""
        self.powers: list[str] = []

    @property
    def kind(self) -> Kind:
        return self.book.kind[self.kind_key]

    @property
    def kind_is_default(self) -> bool:
        """Whether nothing on his sheet shows his kind."""
        return any(each.taken[::2] == ("kind", 0) for each in self.doubts)

    def facts_of(self, sort: FactSort, *keys: str) -> list[Fact]:
        """List his firm facts of one sort; given any keys, only those that have one of them."""
        return [fact for fact in self.facts if fact.sort == sort and (not keys or fact.key in keys)]

    def unknown_ratings(self) -> list[Fact]:
        """List his ratings whose names are no traits of the book."""
        return self.facts_of("rating", "")

    def report(self, fact: Fact, key: str, value: object, is_sure: bool = True) -> None:
        """Mark a fact as used, and list the value that it gave, as a doubt too if it is unsure."""
        fact.used = True
        taken = SheetValue(key, str(value), fact.node.place)
        self.values.append(taken)
        self.sources.append((taken, fact))
        if not is_sure:
            self.doubts.append(Doubt(excerpt(fact.written), taken))

    def to_character(self) -> Character:
        """Make the character that the rules use."""
        return Character().changed(
            name=self.name,
            count=self.count,
            kind=self.kind_key,
            player=self.is_players,
            dice="table" if self.is_players else "app",
            hidden=bool(self.hidden),
            side=self.choices.get("side", ""),
            clan=self.choices.get("clan", ""),
            auspice=self.choices.get("auspice", ""),
            breed=self.choices.get("breed", ""),
            form=self.choices.get("form", ""),
            traits=self.traits,
            specialties=self.specialties,
            points=self.points,
            health=self.health or STANDARD,
            wounds={MAIN_TRACK: Wounds(**self.wounds)} if self.wounds else {},
            weapons=tuple(dict.fromkeys(self.weapons)),
            armor=self.armor.rating if self.armor else 0,
            armor_by=self.armor.by_type if self.armor else {},
            shield=self.shield,
            powers=tuple(dict.fromkeys(self.powers)),
        )


def excerpt(text: str) -> str:
    """Shorten a file's text to one safe line for the report."""
    return shorten(clean(text[:200]), 80, placeholder="…")
