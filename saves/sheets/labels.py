"""What a label stands for: a field (`Clan`), a part of the sheet (`Talents`), or traits."""

import re
from functools import lru_cache
from typing import NamedTuple

from rules.book.morality import HUMAN_TRAITS
from rules.book.names import fold, nearest
from saves.sheets.vocabulary import (
    FIELDS,
    FIGURES,
    ORDERS,
    PARTS,
    POINT_POOLS,
    TRAITS,
    WORDS,
    bracketed,
    group_of,
    has_word,
    is_prose,
    phrase,
    squashed,
    without_brackets,
    words_of,
)

# Words that say which of a trait's values is meant: `current`, `max`, `value`.
QUALIFIERS = WORDS["left"] | WORDS["permanent"] | WORDS["values"]

_MOST_WORDS_IN_HEADING = 4
_SHORTEST_MISSPELLING = 5  # letters; a shorter word is too like too many others
_LIKENESS = 0.85  # which allows about one wrong letter


class NamedTrait(NamedTuple):
    """A trait that a label stands for."""

    key: str  # `willpower` for the rating, and `willpower left` for its points
    remark: str = ""  # what may be a specialty
    unsure: bool = False
    in_passing: bool = False  # it stands in a sentence, where it may be anyone's


def field_of(label: str) -> str:
    """Return the field that a label stands for, as in [fields] of words.toml, or nothing."""
    return FIELDS.get(squashed(label), "")


def figure_of(label: str) -> str:
    """Return the weapon's figure that a label stands for, such as `damage`, or nothing."""
    return FIGURES.get(squashed(label), "")


@lru_cache(maxsize=16384)
def part_of(label: str) -> str:
    """Return the part of a sheet that a heading opens, as in [parts] of words.toml, or nothing.

    It goes by the heading's noun. That is the last word of `Handy pools`, but the first of
    `Weapons and armor`, and of a Russian heading such as `Оружие героя`.
    """
    words = words_of(re.split(" [—–] ", label)[0])
    if not 0 < len(words) <= _MOST_WORDS_IN_HEADING:
        return ""
    if "".join(words) in TRAITS or is_prose(" ".join(words[1:])):
        return ""
    if "".join(words) in PARTS:  # `Freebie points`
        return PARTS["".join(words)]
    noun_may_lead = not words[0].isascii() or phrase("leading_noun").match(label)
    is_one_name = re.match(r"\w+-\w", label)  # `Дар-Луны`
    if noun_may_lead and not is_one_name and words[0] in PARTS:
        return PARTS[words[0]]
    return PARTS.get(words[-1], "")


def is_exact_label(text: str) -> bool:
    """Whether the text is the name of a field, a trait or a part, with no other word."""
    name = squashed(text)
    return name in FIELDS or name in TRAITS or name in PARTS


def is_trait(text: str) -> bool:
    """Whether the text is surely a trait's name. `Driver` only looks like a misspelt one."""
    return any(not each.unsure for each in traits_named(text))


def is_label(text: str) -> bool:
    """Whether sheets use this text for one of their own lines or parts."""
    return is_exact_label(text) or bool(part_of(text))


def is_nothing(text: str) -> bool:
    """Whether a value is blank, or says `none`, `n/a` or the like."""
    has_content = re.search(r"[^\W_]|[●•]", text)
    return not has_content or bool(phrase("no_value").match(fold(text)))


def trait_of(label: str) -> str:
    """Return the one trait that a label stands for, or nothing if it has none or several."""
    found = traits_named(label)
    return found[0].key if len(found) == 1 else ""


@lru_cache(maxsize=16384)
def traits_named(label: str) -> tuple[NamedTrait, ...]:
    """Return the traits that the words before a number stand for. `Str/Dex/Sta` is three."""
    remarks = bracketed(label)
    pieces = _pieces(label)
    name = pieces[-1] if pieces else ""

    # `Willpower (current)`, `Melee (rapier)`, `Blood: pool`
    key = _trait_key(" ".join([name, *remarks])) or _trait_key(name) or _trait_key(label)
    if key:
        return (NamedTrait(key, remarks[-1] if remarks else ""),)

    # `All attributes`
    if " ".join(words_of(name)) in WORDS["all_attributes"]:
        return traits_named(ORDERS["attributes"])

    # `Conscience/Conviction`
    keys = [_trait_key(choice) for choice in phrase("either").split(name)]
    keys = [HUMAN_TRAITS[key] if HUMAN_TRAITS.get(key) in keys else key for key in keys]
    if any(keys):
        return tuple(NamedTrait(key, unsure=not all(keys)) for key in dict.fromkeys(keys) if key)

    # `Melee: knives`
    if len(pieces) > 1 and group_of(_trait_key(pieces[0])) == "ability":
        return (NamedTrait(_trait_key(pieces[0]), remark=name, in_passing=is_prose(name)),)

    # `Мощность (Potence)`, with the name in the other language
    for remark in remarks:
        if remark.isascii() != name.isascii() and _trait_key(remark):
            return (NamedTrait(_trait_key(remark)),)

    # `Dexterty`
    if key := _misspelt_trait(name):
        return (NamedTrait(key, unsure=True),)

    # `he has Strength`
    words = words_of(name)
    key = _trait_key(" ".join(words[-2:])) or _trait_key(" ".join(words[-1:]))
    if key and is_prose(name):
        return (NamedTrait(key, in_passing=True),)
    return ()


def _pieces(label: str) -> list[str]:
    """Split a label at its colons and dashes, without brackets and words such as `and`."""
    bare = phrase("around_trait").sub(" ", without_brackets(label))
    return [piece.strip() for piece in phrase("label_end").split(bare) if words_of(piece)]


def _trait_key(name: str) -> str:
    """Return the key for `Strength`, and also for `Physical Strength` or `max_blood_pool`."""
    if squashed(name) in TRAITS:
        return TRAITS[squashed(name)]
    core = [
        word for word in words_of(name) if word not in QUALIFIERS and PARTS.get(word) != "stats"
    ]
    key = TRAITS.get("".join(core), "")
    if key not in POINT_POOLS:
        return "" if has_word(name, "left") else key  # `Dodge pool` is no rating

    # `pool` mostly means the points left, but `Blood Pool` is only the trait's name.
    qualifiers = re.sub(r"(?i)blood.?pool|запас крови", "", name)
    if has_word(qualifiers, "left") and not has_word(name, "permanent"):
        return f"{key} left"
    return key


def _misspelt_trait(name: str) -> str:
    """Return the trait whose name this nearly is, or nothing."""
    word = squashed(name)
    if len(word) < _SHORTEST_MISSPELLING or word in FIGURES or is_label(name):
        return ""  # `range` is no `rage`
    if word in WORDS["idle_abilities"]:
        return ""
    candidates = (spelling for spelling in TRAITS if word[0] in spelling[:2])
    closest = nearest(word, candidates, _LIKENESS)
    return TRAITS[closest] if closest else ""
