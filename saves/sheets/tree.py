"""What every format is parsed into: a tree of labelled values, each with its place."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from saves.sheets.reading import FilePlace

# A node's level says how much it stands out. It holds the nodes of higher levels that follow it.
# Levels 1 to 6 are Markdown's headings. These come after them:
BANNER = 7  # a title in bold, or between rules
OPENING = 8  # a title that is the first line of a paragraph
LINE = 9  # any other line that could be a title
SECTION = 10  # a line that names a part of the sheet, such as `Abilities`
ENTRY = 11  # an ordinary value; each nested list adds one


@dataclass(slots=True, eq=False)
class Node:
    """A line, a cell or a key. `Clan: Brujah` has the label `Clan` and the text `Brujah`."""

    label: str = ""
    text: str = ""
    place: FilePlace = 0
    children: list["Node"] = field(default_factory=list)
    level: int = ENTRY
    opens_paragraph: bool = False
    is_restated: bool = False  # it stands for part of a line of hasty notes
    is_left_unread: bool = False  # its text is only listed in the report
    # The parsers leave these two alone, and `mapper.records.normalize` sets them.
    is_thing: bool = False  # its label is the name of an item, whatever else the words may mean
    holds_attribute: bool = False  # it rates an attribute, or a node below it does

    @property
    def written(self) -> str:
        """The label and the text, as one line. The writer of hasty notes gave no label."""
        if self.is_restated and self.text:
            return self.text
        return labelled(self.label, self.text)

    @property
    def is_entry(self) -> bool:
        """Whether this is an ordinary value, and no heading or title."""
        return self.level >= ENTRY

    @property
    def is_name(self) -> bool:
        """Whether this is known to start a character of hasty notes."""
        return self.is_restated and not self.is_entry

    def at(self, path: str) -> "Node":
        """Return the node at a path of labels, such as `health.damage`, or else an empty one."""
        node = self
        for label in path.split("."):
            node = next((child for child in node.children if child.label == label), Node())
        return node

    def descendants(self) -> Iterator["Node"]:
        """Yield every node below this one, in the order of the file."""
        for child in self.children:
            yield child
            yield from child.descendants()


def labelled(label: str, text: str) -> str:
    """Join a label and its text with a colon. Either may be empty."""
    if label and text:
        return f"{label}: {text}"
    return label or text
