"""The gear in a sheet's lines that have no label: `sabre, kevlar vest`, `Has a rifle.`

Such a line may be his story, or about someone else, so less is taken from it than from hasty notes.
"""

import re

from saves.sheets.armory import weapon_mention
from saves.sheets.items import items_in, split_item
from saves.sheets.loose_gear import is_armor, is_plain_gear, is_short_name, only_speaks_of_gear
from saves.sheets.ratings import ratings_in, traits_in
from saves.sheets.vocabulary import WORDS, phrase
from saves.sheets.weapon_names import plain_weapon


def unrated_items(text: str, line: str) -> list[str]:
    """List the items of a text that are not among the ratings of its line."""
    line_has_traits = bool(traits_in(line))
    if "strength" in traits_in(line):  # elsewhere a dash sets off a remark: `Melee 3 - swords`
        text = text.replace(" - ", ", ")
    items = []
    for item in items_in(phrase("full_stop").sub(", ", text)):
        ratings = ratings_in(re.sub(r"\(\D[^()]*\)", "", item))  # without its remarks
        is_rated = any(each.key or (line_has_traits and not each.in_passing) for each in ratings)
        if not is_rated or is_plain_gear(item):
            items.append(item)
    return items


def gear_in(sentence: str, line: str, may_have_subject: bool) -> list[str]:
    """List the gear that one sentence of a line gives him. Later in a story, `he` may be anyone."""
    if carried := phrase("carries").match(sentence):
        is_his = may_have_subject and not sentence.endswith("?")
        return unrated_items(carried[1], line) if is_his else []
    if only_speaks_of_gear(sentence):
        return []
    if owns := phrase("owns").match(sentence):
        is_his = may_have_subject or not owns["subject"]
        return _owned(items_in(sentence[owns.end() :])) if is_his else []
    return _listed(sentence, line)


def _owned(items: list[str]) -> list[str]:
    """Return what he is said to have, if all of it is gear. One who `has a club` may run it."""
    is_gear = all(is_plain_gear(e) and plain_weapon(e) not in WORDS["everyday"] for e in items)
    return items if is_gear else []


def _listed(sentence: str, line: str) -> list[str]:
    """Return the gear in a list that has ratings, begins with gear, or is made of several arms."""
    items = unrated_items(sentence, line)
    if not items:
        return []
    arms = [item for item in items if weapon_mention(split_item(item).name) or is_armor(item)]
    if len(arms) > 1 and all(map(is_short_name, items)) and not traits_in(sentence):
        return items
    if traits_in(sentence) or is_plain_gear(items[0]):
        return [item for item in items if is_plain_gear(item)]
    return []
