"""Which weapon an item is: one of the book's, or one with figures of its own."""

import re
from functools import lru_cache
from itertools import chain, count
from typing import NamedTuple

from msgspec.structs import replace

from rules import limits
from rules.book import gear
from rules.book.entries import Weapon
from rules.book.names import fold
from saves.sheets.figures import damage_in, figures_in, states_damage
from saves.sheets.items import LONGEST_ITEM, items_in, split_item
from saves.sheets.labels import figure_of, is_label, traits_named
from saves.sheets.tree import Node
from saves.sheets.vocabulary import (
    SPELLINGS,
    STOCK_BOOK,
    has_word,
    is_prose,
    phrase,
    squashed,
    words_of,
)
from saves.sheets.weapon_names import plain_weapon


class FoundWeapon(NamedTuple):
    name: str  # the book's key, or the sheet's own name for it
    weapon: Weapon


class Armory:
    """A book's weapons by their names, and the new weapons that one file's sheets have made."""

    def __init__(self, weapons: dict[str, Weapon]) -> None:
        self.weapons = weapons
        self.made: dict[str, Weapon] = {}
        self.keys_by_name = {
            fold(name): key for key, weapon in weapons.items() for name in weapon.names(key)
        }
        words_by_name = {name: set(re.findall(r"\w+", name)) for name in self.keys_by_name}
        self._longest_first = sorted(words_by_name.items(), key=lambda pair: -len(pair[1]))

    def named_in(self, text: str) -> str:
        """Return the key of the weapon with the longest name whose words are all in the text."""
        words = {SPELLINGS.get(word, word) for word in re.findall(r"\w+", fold(text))}
        singulars = {re.sub("ves$", "fe", word).removesuffix("s") for word in words}
        words |= singulars
        for name, its_words in self._longest_first:
            if its_words and its_words <= words:
                return self.keys_by_name[name]
        return ""

    def register(self, found: FoundWeapon, owner: str) -> str:
        """Return the key under which this weapon is carried, adding it to `made` if it is new.

        One with figures of its own must not take another's name, so it may become `Knife (Ann)`.
        """
        with_owner = f"{found.name} ({owner})"[: limits.NAME - 5]
        numbered = (f"{with_owner} {number}" for number in count(2))
        for key in chain((found.name, with_owner), numbered):
            if fold(key) not in self.keys_by_name and key not in self.made:
                self.made[key] = found.weapon
            if found.weapon in (self.made.get(key), self.weapons.get(key)):
                break
        return key

    def identify(self, name: str, details: str) -> FoundWeapon | None:
        """Return the weapon that an item is, or None if it is no weapon."""
        is_known = self.named_in(name) or gear.weapon_like(name)
        name = name if is_known else plain_weapon(name) or name  # `Crowbars`
        # `Knife with a bone hilt` is a knife; `grapple with a bite` and `bite may be` are none.
        bare_name = phrase("fittings").sub("", name)
        if has_word(bare_name, "accessories") or (is_prose(bare_name) and not name.istitle()):
            return None

        remark = re.split("[,;]", details)[0][:40]
        model_key = gear.weapon_like(f"{name} {remark}")
        key = self._nearest_key(name, bare_name, remark, model_key)
        base = self.weapons.get(key)
        if not base or has_word(name, "bites", "claws"):
            details = phrase("bare_dice").sub("for ", details)
        figures = figures_in(details, base.damage if base else "")

        # Without a weapon's name it needs damage: `club membership` and `Potion (heals 1
        # aggravated)` are no weapons.
        needs_damage = not base or (key != model_key and self._only_qualifies(bare_name))
        if needs_damage and ("damage" not in figures or phrase("heals").match(details)):
            return None
        if phrase("silver").search(name + details):
            figures["silver"] = True

        if not base:
            skill = _skill_of(name, details, figures["damage"])
            return FoundWeapon(name, replace(Weapon(), skill=skill, **figures))
        keeps_own_name = key == model_key and fold(name) not in self.keys_by_name  # `Glock 17`
        if not keeps_own_name and replace(base, **figures) == base:
            return FoundWeapon(key, base)
        return FoundWeapon(name, replace(base, en="", ru="", **figures))

    def _nearest_key(self, name: str, bare_name: str, remark: str, model_key: str) -> str:
        """Choose between the weapon that the words name, and the one that its model counts as."""
        weights = phrase("weights").findall(remark)  # `Pistol, heavy`
        key = self.named_in(" ".join([bare_name, *weights])) or self.named_in(remark)
        # `Colt .45 pistol` is a heavy one, but `Winchester shotgun` is no rifle.
        is_vague = phrase("vague").fullmatch(f"{key}>{model_key}") and not has_word(name, "weights")
        if model_key and (is_vague or not key):
            return model_key
        return key

    def _only_qualifies(self, name: str) -> bool:
        """Whether a weapon's word only describes another noun, as in `club membership`."""
        return any(
            self.named_in(word) and not self.named_in(noun)
            for word, noun in phrase("qualifying").findall(name)
        )


def _skill_of(name: str, details: str, damage: str) -> str:
    """Return the ability that wields a weapon which is like none of the book's."""
    if stated := phrase("skill").search(details.lower()):
        return stated[1]
    # Books give a beast's attacks as `tail for 6 dice`.
    if has_word(name, "bites", "claws", "limbs") or details.startswith("for "):
        return "brawl"
    return "melee" if "str" in damage else "firearms"


STOCK_ARMORY = Armory(STOCK_BOOK.weapon)
_MODELS = {fold(name) for name in gear.names("weapon")}


@lru_cache(maxsize=16384)
def weapon_mention(text: str) -> str:
    """Return the text if it names a weapon, or nothing. Of a sentence, give the words around it."""
    start = text[:LONGEST_ITEM]
    is_model = not _MODELS.isdisjoint(words_of(text))
    if not (STOCK_ARMORY.named_in(start) or is_model or plain_weapon(start)):
        return ""
    words = start.split()
    if len(words) <= 6:
        return " ".join(words)
    for index, word in enumerate(words):
        if STOCK_ARMORY.named_in(word) or squashed(word) in _MODELS:
            return " ".join(words[max(0, index - 2) : index + 2])
    return " ".join(words[:2])


def is_attack(node: Node) -> bool:
    """Whether a node is a weapon with its damage, wherever on the sheet it stands.

    `Shotgun: 8L` and `Spur: Str+1 lethal` are, but `Rage: Str+1` is not.
    """
    name, details = split_item(node.written)
    if name in items_in(node.written)[:-1]:
        return False  # in `knife, acid (3 agg)` the damage is the next thing's
    if not 0 < len(words_of(name)) <= 4 or is_prose(name) or (is_label(name) and not node.is_thing):
        return False
    damages = [child for child in node.children if figure_of(child.label) == "damage"]
    if damages:
        has_traits = any(traits_named(child.label) for child in node.children)
        return states_damage(damages[0].written) and not has_traits
    is_known = weapon_mention(name) or has_word(name, "bites", "claws")
    if is_known or phrase("typed_strength").match(details):
        return bool(damage_in(details))
    return False
