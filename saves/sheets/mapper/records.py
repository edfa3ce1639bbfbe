"""Values that a format spreads over several keys, put back together under their own name."""

from itertools import pairwise
from typing import NamedTuple

from saves.sheets.labels import field_of, part_of, trait_of, traits_named
from saves.sheets.ratings import is_rating, traits_in
from saves.sheets.tree import Node
from saves.sheets.vocabulary import FIGURES, ORDERS, WORDS, phrase, shows_a_character, squashed


class _NumberedKey(NamedTuple):
    """A key such as `weapon1_name`, in its pieces."""

    stem: str
    number: str
    column: str


def normalize(parent: Node, in_list: bool = False) -> None:
    """Rewrite a tree in place, so that each item is a node labelled with its own name.

    `{name: Brawl, level: 3}` becomes `Brawl: {level: 3}`. This also sets `holds_attribute` on every
    node. `in_list` says that the parent's children are items of gear, powers or the like.
    """
    parent.children = _group_numbered_keys(parent.children)
    for index, node in enumerate(parent.children):
        is_list = in_list or part_of(node.label) in WORDS["lists"]
        normalize(node, is_list and node.is_entry)

        name = _record_name(node, parent, is_list)
        if not name or node.holds_attribute:
            continue
        if not in_list and not traits_named(name) and _is_head_of_sheet(node, parent):
            continue
        values = [child for child in node.children if child.text != name]
        thing = Node(name, "", node.place, values, is_thing=in_list or not field_of(name))
        _mark_attributes(thing)
        if part_of(node.label):  # `weapon: {name: Knife}` keeps its label, as a heading
            node.children = [thing]
            _mark_attributes(node)
        else:
            parent.children[index] = thing
    _mark_attributes(parent)


def child_text(node: Node, *labels: str) -> str:
    """Return the text of a child with the first of these labels that has any, or nothing."""
    texts = {squashed(child.label): child.text for child in reversed(node.children) if child.text}
    return next((texts[label] for label in labels if label in texts), "")


def _mark_attributes(node: Node) -> None:
    """Set `holds_attribute` on a node whose children already have it."""
    traits = traits_in(node.written)
    if node.children:
        traits.append(trait_of(node.label))
    rates_one = any(shows_a_character(trait) for trait in traits)
    node.holds_attribute = rates_one or any(child.holds_attribute for child in node.children)


def _record_name(node: Node, parent: Node, is_list: bool) -> str:
    """Return the name that one of a node's children gives it, or nothing if it needs none."""
    if not node.children or node.text or not node.is_entry:
        return ""
    if traits_named(node.label) or field_of(node.label):
        return ""
    if traits_named(key := child_text(node, "key")):
        return key
    if node.label and is_list:
        return child_text(node, "name")
    if parent.label and not node.label:
        return child_text(node, *WORDS["naming"], *WORDS["sorts"])
    return child_text(node, *WORDS["naming"])


def _is_head_of_sheet(node: Node, parent: Node) -> bool:
    """Whether a record with a name is the character himself, and no item of his."""
    if part_of(node.label) == "stats" or not (node.label or parent.label):
        return True
    return any(
        field_of(child.label) in WORDS["personal"] or child.label in WORDS["unnamed_attributes"]
        for child in node.children
    )


def _group_numbered_keys(nodes: list[Node]) -> list[Node]:
    """Gather the flat keys of a web form into records.

    `weapon1_name` and `damage1` are one weapon, and `new_skill` and `new_skill_value` one trait.
    """
    # A record goes by its stem and number, and any other node by itself.
    grouped: dict[Node | tuple[str, str], Node] = {}
    for previous, node in pairwise([Node(), *nodes]):
        if node.label == f"{previous.label}_value" and not is_rating(previous.text):
            grouped[previous] = Node(previous.text or previous.label, node.text, node.place)
        elif key := _numbered_key(node):
            heading = Node(key.stem, "", node.place, [Node(place=node.place)])
            record = grouped.setdefault((key.stem, key.number), heading).children[0]
            record.children.append(Node(key.column or "name", node.text, node.place))
        else:
            grouped[node] = node
    return list(grouped.values())


def _numbered_key(node: Node) -> _NumberedKey | None:
    """Split a label such as `weapon1_name`, `merit_name[0]`, `damage1` or `combat_0_2`."""
    label = phrase("indexed_key").sub(r"\1\3_\2", node.label)
    label = phrase("row_and_column").sub(r"_\1_\2", label)
    match = phrase("numbered_key").fullmatch(label)
    if not match or node.children:
        return None
    stem, number, column = match.groups("")
    if stem in FIGURES:
        stem, column = "weapon", column or stem
    if not column and not part_of(stem):
        return None
    # A column may go by its number, in the order of the printed table.
    column_names = dict(zip("012345", ORDERS.get(stem, "").split("/"), strict=False))
    return _NumberedKey(stem, number, column_names.get(column, column))
