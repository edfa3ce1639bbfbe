"""The facts under a heading of gear, of powers or of specialties."""

import re

from saves.sheets.armory import weapon_mention
from saves.sheets.items import items_in, split_item
from saves.sheets.labels import field_of, part_of, traits_named
from saves.sheets.mapper.facts import Fact, Findings
from saves.sheets.mapper.mentions import find_mentions, gear_fact
from saves.sheets.mapper.records import child_text
from saves.sheets.ratings import traits_in
from saves.sheets.tree import Node
from saves.sheets.vocabulary import (
    FIGURES,
    PARTS,
    WORDS,
    first_word,
    is_prose,
    phrase,
    squashed,
    words_of,
)

_LONGEST_LIST = 200  # characters; a longer text with words of prose is a description


def find_gear(node: Node, part: str, is_heading: bool) -> Findings:
    """Read a node as a list of gear, or as one item whose details are below it."""
    if is_heading or _is_list_of_gear(node):
        is_subheading = squashed(node.text) in PARTS
        items = [] if is_subheading else items_in(node.text)
        return Findings([gear_fact(item, node, part) for item in items], node.children)

    item = split_item(node.written)
    details = [item.details] if item.details else []
    details.extend(detail.written for detail in node.descendants() if detail.text)
    return Findings([Fact("gear", item.name, "; ".join(details), node, part)], [])


def _is_list_of_gear(node: Node) -> bool:
    """Whether a node holds items, as `Melee: knife, club` does, and is not one itself."""
    if traits_named(node.label):
        return True
    if part_of(node.label) == "gear" and weapon_mention(node.text):
        return True  # `Usual gear: pistol, rope`, but not `Riot gear: 5`
    labels = {"" if child.is_thing else squashed(child.label) for child in node.children}
    if not node.label and labels.isdisjoint(FIGURES):
        return True
    holds_only_items = labels == {""}
    return holds_only_items and not weapon_mention(node.written)


def find_powers(node: Node, is_heading: bool) -> Findings:
    """Read a node as powers. Its label names one, unless it is like `Level 2` or `Tribe`."""
    label_start = first_word(node.label)
    is_group = is_heading or not label_start or label_start in WORDS["values"]
    if field_of(node.label) in WORDS["gift_sources"]:
        is_group = True
    names = [] if is_group else [node.label]
    facts = []

    is_long = len(node.text) > _LONGEST_LIST
    is_description = node.text.endswith(".") or (is_prose(node.text) and (is_long or not is_group))
    if (is_heading or not is_description) and not _is_caption(node.text):
        before_description = re.split(r" [-–—] |(?<=\w{4})\. ", node.text)[0]
        parted = phrase("next_level_of_gifts").sub("; ", before_description)
        names.extend(phrase("listed").findall(parted))
    elif not node.label:
        facts.extend(find_mentions(node.text, node, "powers"))

    for name in names:
        if any(letter.isalpha() for letter in name):
            facts.append(Fact("power", "", name.strip(), node, "powers"))
    return Findings(facts, [child for child in node.children if _may_be_power(child, is_group)])


def _is_caption(text: str) -> bool:
    """Whether a value only names parts of a sheet, as `Merits and Flaws` does."""
    nouns = set(words_of(text)) - WORDS["joining"]
    return squashed(text) in PARTS or (bool(nouns) and nouns <= PARTS.keys())


def _may_be_power(child: Node, is_in_group: bool) -> bool:
    """Whether a node below a power or a group of them may be another power, and is no detail."""
    is_blank_name = child.label == "name" and not child.text and not child.children
    if is_blank_name:
        return False
    return is_in_group or child.is_thing or bool(child.children) or not child.label


def find_specialties(node: Node, is_heading: bool) -> list[Fact]:
    """Read a node as specialties: `Melee: rapier`, `Melee (rapier)`, or a record with its trait."""
    if trait := child_text(node, "origin", "ability", "skill"):
        return [Fact("specialty", trait, node.label, node)]
    if traits_named(node.label) and words_of(node.text):
        return [Fact("specialty", node.label, node.text, node)]
    if (node.children and not is_heading) or traits_in(node.text):
        return []

    facts = []
    for item in phrase("listed").findall(node.text):
        name, details = split_item(item.strip())
        if traits_named(name) and details:
            facts.append(Fact("specialty", name, details, node))
        elif not part_of(item):
            facts.append(Fact("other", "", item.strip(), node))
    return facts
