"""Telling gear from other words where no label says which it is, in a sheet or in hasty notes."""

import re

from rules.book import gear
from saves.sheets.armory import STOCK_ARMORY, weapon_mention
from saves.sheets.figures import damage_in
from saves.sheets.items import armor_of, items_in, split_item
from saves.sheets.vocabulary import WORDS, is_prose, last_word, phrase, words_of
from saves.sheets.weapon_names import plain_weapon

_WORDS_OF_WEAPONS = {
    word for name in (*gear.names("weapon"), *STOCK_ARMORY.keys_by_name) for word in words_of(name)
}
_LONGEST_NAME = 4  # words


def bare_name(item: str) -> str:
    """Return `rifle` for `rifle with scope (at hand)`."""
    return phrase("fittings").sub("", split_item(item).name)


def is_short_name(item: str) -> bool:
    """Whether an item is a thing's name, such as `rifle with scope`, and no piece of a sentence."""
    name = bare_name(item)
    return len(words_of(name)) <= _LONGEST_NAME and not is_prose(name)


def is_armor(item: str) -> bool:
    """Whether an item is something worn that has an armor rating."""
    listed = split_item(item)
    return last_word(listed.name) in WORDS["worn"] and armor_of(listed) is not None


def is_plain_gear(item: str) -> bool:
    """Whether an item can only be a weapon or armor, as `toy rifle` and `Knife fight` cannot."""
    name, details = bare_name(item), split_item(item).details
    if not is_short_name(item) or (is_prose(details) and not phrase("provenance").match(details)):
        return False
    is_weapon = bool(plain_weapon(name)) or _is_all_of_weapons(name)
    return is_weapon or is_armor(item) or bool(weapon_mention(name) and damage_in(details))


def _is_all_of_weapons(name: str) -> bool:
    """Whether this names a weapon and nothing else, as `Glock 19` and `.38 revolver` do."""
    if re.search(r"[+&]", name):
        return False  # these join two weapons
    is_weapon = gear.weapon_like(name) or STOCK_ARMORY.named_in(name)
    words = words_of(phrase("copies").sub("", name))
    return bool(is_weapon) and _WORDS_OF_WEAPONS.issuperset(words)


def lists_gear(line: str) -> bool:
    """Whether a line begins with a weapon or armor."""
    return any(map(is_plain_gear, items_in(line)[:1]))


def only_speaks_of_gear(sentence: str) -> bool:
    """Whether a sentence is like `Rifle?` or `Knives are his love`, and so gives him nothing."""
    return bool(phrase("about_gear").search(sentence))
