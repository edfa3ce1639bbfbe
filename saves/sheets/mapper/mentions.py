"""What a line names without a rating or a heading: a weapon, a power, a sentence's facts."""

import re

from rules.book.names import fold
from saves.sheets.armory import STOCK_ARMORY, weapon_mention
from saves.sheets.items import split_item
from saves.sheets.labels import is_nothing, trait_of, traits_named
from saves.sheets.loose_gear import is_armor
from saves.sheets.mapper.facts import Fact
from saves.sheets.mapper.gear_lines import gear_in, unrated_items
from saves.sheets.names import is_charm_left_out
from saves.sheets.ratings import ratings_in, traits_in
from saves.sheets.tree import BANNER, Node
from saves.sheets.vocabulary import (
    POINT_POOLS,
    STOCK_POWERS,
    WORDS,
    group_of,
    has_word,
    is_prose,
    phrase,
    squashed,
    words_of,
)
from saves.sheets.weapon_names import plain_weapon

# The fields that a sentence may give, and the phrase that finds each.
_FIELD_PHRASES = {
    "concept": "is_a",
    "health": "has_levels",
    "wounds": "has_wounds",
    "armor": "has_armor",
}
_STAT_PARTS = ("", "stats", "combat")
_MOST_READ = 2000  # characters of one line


def gear_fact(item: str, node: Node, part: str) -> Fact:
    """Make a fact of one item of gear."""
    name, details = split_item(item)
    return Fact("gear", name, details, node, part)


def find_mentions(text: str, node: Node, part: str) -> list[Fact]:
    """Find what a line says besides its ratings.

    A weapon is his only among his ratings, in a line of gear, or where he is said to carry it.
    Whatever else a fight might use becomes a fact of the sort `other`, to be listed as unread.
    """
    facts = []
    is_about_him = part != "workings"
    if is_about_him:
        for field, phrase_name in _FIELD_PHRASES.items():
            if match := phrase(phrase_name).search(text):
                facts.append(Fact("field", field, match[1], node, part or "story"))
                text = text.replace(match[1], "")
    if match := phrase("armor_or_wound").search(text):
        facts.append(Fact("other", "", match[0], node))
    if not part and not traits_in(text) and _may_describe_power(node):
        facts.append(Fact("other", "", node.label, node))

    if carried := phrase("carries").match(text):
        facts.extend(gear_fact(item, node, part) for item in unrated_items(carried[1], text))
    elif is_about_him:
        gear = _loose_gear(text[:_MOST_READ], node, part)
        facts.extend(gear_fact(plain_weapon(item) or item, node, part) for item in gear)
        facts.extend(_item_facts(text, node, part, gear))
    return facts


def _loose_gear(text: str, node: Node, part: str) -> list[str]:
    """List the gear in all the sentences of a line, as in `Dex 3. Carries a knife.`"""
    has_traits = bool(traits_in(text))
    is_a_heading = node.label or node.level <= BANNER
    # A line that rates a pool is no list of powers, whatever heading it follows.
    is_past_powers = part == "powers" and any(key in POINT_POOLS for key in traits_in(text))
    if not (part in _STAT_PARTS or is_past_powers) or (is_a_heading and not has_traits):
        return []
    gear = []
    for index, sentence in enumerate(phrase("between_sentences").split(text)):
        gear += gear_in(sentence, text, may_have_subject=has_traits or index == 0)
    return gear


def _may_describe_power(node: Node) -> bool:
    """Whether a short label is followed by rules, as in `Acid Spit: roll Dexterity`."""
    return 0 < len(words_of(node.label)) < 4 and has_word(node.text, "rules")


def _item_facts(text: str, node: Node, part: str, gear: list[str]) -> list[Fact]:
    """Make a fact of each item, besides `gear`, that is a weapon, a power or an unrated trait."""
    is_stat_line = part in _STAT_PARTS and node.is_entry and not is_prose(text)
    lists_his_things = is_stat_line and (
        ratings_in(text) or fold(text) in STOCK_ARMORY.keys_by_name
    )
    traits = traits_in(text)
    has_discipline = any(group_of(trait) == "discipline" for trait in traits)
    lists_his_powers = is_stat_line and (len(traits) > 2 or has_discipline or node.is_thing)
    # Under `Disciplines:`, a name with no dots is a power like the rated ones beside it.
    is_among_powers = part == "powers" and squashed(node.label) in WORDS["power_headings"]
    lists_his_powers = lists_his_powers or (is_among_powers and not is_prose(text))
    is_blank_form = not node.children and is_nothing(node.text) and part != "powers"

    facts = []
    for item in unrated_items(text[:_MOST_READ], text):
        if any(item.endswith(each) for each in gear):
            continue
        weapon = weapon_mention(item)
        trait = trait_of(re.sub(r":.*| \S$", "", item))  # `Melee: good`, `Melee I`
        label, _, value = item.partition(":")
        if value and traits_named(node.label) and has_word(label, "remarks"):  # `spec: rifles`
            facts.append(Fact("specialty", node.label, value.strip(" '\"}"), node))
        elif (weapon or is_armor(item)) and lists_his_things and len(words_of(item)) < 4:
            facts.append(gear_fact(item, node, part))
        elif weapon:
            facts.append(Fact("other", "", weapon, node, part))
        elif trait and not is_blank_form:
            facts.append(Fact("other", trait, item, node, part))
        elif lists_his_powers:
            facts.append(Fact("power", "", item, node, part))
        elif squashed(item.rpartition(":")[2]) in STOCK_POWERS:
            facts.append(Fact("other", "", item, node, part))
        elif is_charm_left_out(name := split_item(item).name):
            facts.append(Fact("other", "", name, node, part))
    return facts
