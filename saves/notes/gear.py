"""Weapons in a sheet's list of equipment."""

import re
from typing import Any, NamedTuple

import msgspec

from rules import limits
from rules.book import Book, Weapon
from rules.names import fold, lookup, words
from saves.additions import damage_code
from saves.notes import labels

_DAMAGE = re.compile(
    r"(?:\b(?P<strength>str(?:ength)?|сила?)\b\.?(?: ?(?P<bonus>[+-] ?\d{1,2}))?"
    r"|\b(?P<label>damage|dmg|урон):? (?=\d)|(?<![\w.+-])(?=\d))"
    r"(?P<dice>\d{1,2}(?!\d))?(?: ?(?:dice|кубик\w*))?(?:[ ,(/]*(?P<type>[^\W\d]+))?",
    re.IGNORECASE,
)
_WEIGHTS = {"lt": "light", "hvy": "heavy", "sm": "small", "lg": "large"}


class Gear(NamedTuple):
    carried: list[str]
    made: dict[str, Weapon]
    claws: bool
    skipped: list[str]


def _items(text: str) -> list[str]:
    text = re.sub(
        r"(?i)\b(pistol|revolver|smg), (light|heavy|small|large|lt|hvy)\b\.?", r"\2 \1", text
    )
    items = re.findall(r"(?:\([^()]*\)|[^,;()])+", text.strip("[] "))
    joined: list[str] = []
    for item in (each.strip(" \"'.") for each in items):
        first = fold(re.split(r"[\s:]", item)[0])
        if joined and (first in labels.WEAPON_FIELDS or lookup(words()["damage"], item)):
            joined[-1] += f", {item}"
        elif "(" in item or ":" in item:
            joined.append(item)
        else:
            joined += re.split(r" (?:and|и) ", item)
    return [each for each in joined if each]


def _known(book: Book, name: str) -> str:
    """The weapon with the longest name that is all in these words."""
    given = {_WEIGHTS.get(word, word) for word in re.findall(r"\w+", fold(name))}
    given |= {word.removesuffix("s") for word in given}
    fits = [
        (len(parts), key)
        for key, weapon in book.weapon.items()
        for each in weapon.names(key)
        if (parts := set(fold(each).split())) <= given
    ]
    return max(fits, key=lambda fit: fit[0])[1] if fits else ""


def _damage(details: str, usual: str) -> str:
    for match in _DAMAGE.finditer(details):
        amount = f"str {match['bonus'] or ''}" if match["strength"] else match["dice"] or ""
        if code := amount and damage_code(f"{amount} {match['type'] or '?'}"):
            return code
        if match["strength"] or match["label"]:
            return damage_code(f"{amount} {usual[-1:] or 'L'}")
    return ""


def _figures(details: str) -> dict[str, Any]:
    figures: dict[str, Any] = {}
    for label, number, more in re.findall(r"([^\W\d]+)[.:]? (\d{1,4})(?:\+(\d))?", details):
        field = labels.WEAPON_FIELDS.get(fold(label), "damage")
        if field != "damage" and (field != "difficulty" or 2 <= int(number) <= 10):
            figures[field] = int(number) + int(more or 0)
    return figures


def read_gear(book: Book, text: str) -> Gear:
    gear = Gear([], {}, False, [])
    for item in _items(text):
        name, details = [*re.split(r" ?[(:—–]| - | (?=for\b|Str\b|Сила\b)", item, maxsplit=1), ""][
            :2
        ]
        name = name.strip()[: limits.NAME]
        key = _known(book, name) or _known(book, details.partition(",")[0])
        base = book.weapon.get(key)
        damage = _damage(details, base.damage if base else "")
        claws = lookup({"claws": words()["field"]["claws"]}, name) or fold(name) == "claw"
        figures = _figures(details) | ({"damage": damage} if damage else {})
        if re.search(r"(?i)\bsilver|серебр", item):
            figures["silver"] = True
        fields = msgspec.to_builtins(base) if base else {}
        if claws and not damage:
            gear = gear._replace(claws=True)
        elif not name or not (base or damage):
            gear.skipped.append(item)
        elif base and all(getattr(base, field) == value for field, value in figures.items()):
            gear.carried.append(key)
        else:
            skill = "brawl" if claws else "melee" if damage.startswith("str") else "firearms"
            fields = {"skill": skill} | fields | figures | {"en": "", "ru": ""}
            if base:
                fields["skill"] = base.skill
            gear.made[name] = msgspec.convert(fields, Weapon)
            gear.carried.append(name)
    return gear
