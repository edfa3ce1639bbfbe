"""A character's weapons, armor and shield."""

import re
from typing import NamedTuple

from rules.book.gear import Armor, armor_named
from rules.book.names import fold, lookup
from saves.files import clean
from saves.sheets.armory import Armory
from saves.sheets.asides import has_unread_number
from saves.sheets.figures import damage_in
from saves.sheets.items import ListedItem, armor_of, numbers_in_digits, split_item
from saves.sheets.mapper.draft import MOST_THINGS, Draft
from saves.sheets.mapper.facts import Fact
from saves.sheets.ratings import in_digits, ratings_in
from saves.sheets.vocabulary import DAMAGE_TYPES, WORDS, has_word, last_word, phrase, words_of

_MOST_WEAPONS = 40


def take_gear(draft: Draft, armory: Armory) -> None:
    """Take his shield, armor and weapons, from their fields, his gear and his fetishes."""
    powers = draft.facts_of("power")[:MOST_THINGS]
    facts = [
        *draft.facts_of("field", "armor", "shield"),
        *draft.facts_of("gear")[:MOST_THINGS],
        *(fact for fact in powers if has_word(fact.text.replace("(", " "), "fetishes")),
    ]
    weapons = _WeaponList(draft, armory)
    for fact in facts:
        item = _item_of(fact)
        if _is_unarmed_attack(item):
            if not re.search(r"\d", item.details):
                fact.used = True  # with no figures, nothing is lost
        elif _is_natural_weapon(item, draft):
            continue
        elif last_word(fact.key) in WORDS["shields"]:
            _take_shield(draft, fact)
        elif armor := _armor_in(fact):
            if not draft.armor:
                draft.armor = armor
                draft.report(fact, "armor", armor)
        else:
            weapons.take(fact, item)


def _item_of(fact: Fact) -> ListedItem:
    """Return a fact's name and details, with its numbers in digits."""
    name, details = split_item(fact.text) if fact.sort == "power" else (fact.key, fact.text)
    return ListedItem(name, numbers_in_digits(details))


def _is_unarmed_attack(item: ListedItem) -> bool:
    """Whether this is a punch or the like, which anyone has, with no dice of its own."""
    is_unarmed = all(word in WORDS["unarmed"] for word in words_of(item.name))
    return is_unarmed and not phrase("own_dice").search(item.details)


def _is_natural_weapon(item: ListedItem, draft: Draft) -> bool:
    """Whether this is a vampire's bite or a Garou's claws, which have the figures of the rules."""
    if not (draft.kind.shifts or draft.kind.undead):
        return False
    return has_word(item.name, "bites", "claws") and not phrase("of_a_gun").search(item.details)


def _take_shield(draft: Draft, fact: Fact) -> None:
    """Take his first shield. It is the book's first, unless a word names another."""
    if draft.shield:
        return
    usual = next(iter(draft.book.shield))
    draft.shield = usual
    for word in words_of(fact.written.replace("(", " ")):
        key = lookup(draft.book.shield, word)
        if key and key != usual:
            draft.shield = key
            break
    draft.report(fact, "shield", draft.shield)


def _armor_in(fact: Fact) -> Armor | None:
    """Return the armor that a fact gives, if any. Under `Armor:` a bare number is its rating."""
    if fact.sort != "field":
        return armor_of(ListedItem(fact.key, fact.text))
    text = numbers_in_digits(in_digits(fact.text))
    by_type = {rating.key: str(rating.value) for rating in ratings_in(text)}
    if armor := armor_named("/".join(by_type.get(each, "?") for each in DAMAGE_TYPES)):
        return armor
    stated = phrase("any_rating").search(text)
    return armor_named("".join(stated.groups("")) if stated else text)


class _WeaponIdentity(NamedTuple):
    """What makes two lines of a sheet the same weapon."""

    name: str
    damage: str


class _WeaponList:
    """Takes his weapons, once each. A sheet may list one twice, and give its figures only once."""

    def __init__(self, draft: Draft, armory: Armory) -> None:
        self._draft = draft
        self._armory = armory
        self._taken: set[_WeaponIdentity] = set()
        self._with_figures: set[str] = set()  # the book's keys

    def take(self, fact: Fact, item: ListedItem) -> None:
        """Take an item as a weapon, if it is one that he does not have yet."""
        found = None
        if fact.sort != "field":
            found = self._armory.identify(clean(item.name).strip(), item.details)
        book_key = self._armory.named_in(f"{item.name} {item.details[:20]}")
        identity = _WeaponIdentity(
            book_key or fold(item.name), found.weapon.damage if found else ""
        )
        has_damage = bool(damage_in(item.details))
        if identity in self._taken or (book_key in self._with_figures and not has_damage):
            fact.used = True
            return
        if not found or len(self._taken) >= _MOST_WEAPONS:
            return

        self._taken.add(identity)
        if book_key and has_damage:
            self._with_figures.add(book_key)
        key = self._armory.register(found, self._draft.name)
        self._draft.weapons.append(key)

        bare_name = phrase("fittings").sub("", item.name)
        may_be_anything = len(words_of(bare_name)) > 2 and not book_key  # `old clay pipe`
        is_a_beasts = found.weapon.skill == "brawl" and phrase("bare_dice").match(item.details)
        is_sure = (
            has_damage
            or bool(is_a_beasts)
            or not (has_unread_number(item.details) or may_be_anything)
        )
        # `Str+3 bite`, `Bite (Str+? aggravated)`
        speaks_of_damage = damage_in(item.name) or phrase("some_strength").search(item.details)
        is_damage_unread = speaks_of_damage and not has_damage
        self._draft.report(fact, "weapon", key, is_sure and not is_damage_unread)
