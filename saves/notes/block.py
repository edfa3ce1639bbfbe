"""A title, and the facts that stand under it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from saves.notes import labels, titles
from saves.notes.markup import BOLD
from saves.notes.ratings import Rating

NAMED, BARE = 0, BOLD + 1  # the ranks of a title, either side of those of headings


@dataclass
class Block:
    title: str = ""  # as written
    rank: int = BARE
    apart: bool = False  # a blank line is above the title
    has_prose: bool = False
    flat: bool = False  # the parts of his sheet have headings of the rank of his name
    spare_title: str = ""  # a line just above his traits that did not look like a name
    ratings: list[Rating] = field(default_factory=list)
    labelled: list[tuple[str, str]] = field(default_factory=list)
    hints: list[str] = field(default_factory=list)  # short lines that may name his kind
    skipped: list[str] = field(default_factory=list)
    traits: dict[str, int] = field(default_factory=dict)  # the first value of each

    @property
    def name(self) -> str:
        return titles.name_of(self.title)

    @property
    def introduces(self) -> bool:
        """Whether it has the lines that stand under a name, such as a clan."""
        return any(label in labels.IDENTITY for label, _ in self.labelled)

    def rate(self, found: Iterable[Rating]) -> None:
        for each in found:
            self.ratings.append(each)
            if each.is_trait and not each.in_prose:
                self.traits.setdefault(each.key, each.value)

    def take(self, other: "Block") -> None:
        self.rate(other.ratings)
        self.labelled += other.labelled
        self.hints += other.hints
        self.skipped += other.skipped
