"""A character's ratings, specialties and points."""

import re
from itertools import groupby
from typing import NamedTuple

from saves.sheets.labels import trait_of
from saves.sheets.mapper.draft import Draft
from saves.sheets.mapper.facts import Fact
from saves.sheets.titles import tidy_name
from saves.sheets.vocabulary import ORDERS, PARTS, POINT_POOLS, TRAITS, group_of, has_word, squashed

HIGHEST_GENERATION = 16  # any other rating is lower, but for the large pools
_LOWEST_GENERATION = 4  # a lower number counts the dots of the Background
_GENERATION_WITHOUT_DOTS = 13
_LONGEST_SPECIALTY = 6  # words; a longer remark is a note
_GENERATION_DOTS = "generation dots"
_KIND_WITH_GROUP = {"sphere": "mage", "art": "changeling", "realm": "changeling"}


class _PoolValues(NamedTuple):
    left: int
    rating: int
    is_sure: bool


def first_ratings(draft: Draft) -> dict[str, Fact]:
    """Map each trait to the first fact that rates it. Points go by keys such as `blood left`."""
    _tell_melee_from_brawl(draft)
    firsts: dict[str, Fact] = {}
    for _, in_node in groupby(draft.facts_of("rating"), lambda fact: fact.node):
        line = [fact for fact in in_node if fact.key and _is_in_range(fact)]
        contradicted = [
            fact
            for fact in line
            if fact.key in firsts and firsts[fact.key].rating.value != fact.rating.value
        ]
        if len(contradicted) > 1:
            continue  # this line is someone else's, or his in another shape

        for fact in line:
            first = firsts.setdefault(_GENERATION_DOTS if _is_in_dots(fact) else fact.key, fact)
            is_next_level = fact.rating.value == first.rating.value + 1
            if is_next_level and group_of(fact.key) in ("discipline", "path"):
                first.used = True  # a Discipline that is listed level by level
                firsts[fact.key] = fact
    return firsts


def _tell_melee_from_brawl(draft: Draft) -> None:
    """Take `Рукопашный бой` as Melee, as some translations do, if Brawl has another name here."""
    brawls = draft.facts_of("rating", "brawl")
    either = [fact for fact in brawls if has_word(fact.text, "brawl_or_melee")]
    if len(either) < len(brawls) and not draft.facts_of("rating", "melee"):
        for fact in either:
            fact.key = "melee"


def _is_in_range(fact: Fact) -> bool:
    """Whether the number is small enough to be a rating of its trait."""
    if fact.key == "generation":
        return fact.rating.value <= HIGHEST_GENERATION
    return fact.rating.value < HIGHEST_GENERATION or has_word(fact.key, "large")


def _is_in_dots(fact: Fact) -> bool:
    """Whether this is Generation as a Background."""
    if fact.key != "generation":
        return False
    return fact.part == "backgrounds" or fact.rating.value < _LOWEST_GENERATION


def take_ratings(draft: Draft, ratings: dict[str, Fact]) -> None:
    """Take every trait but the pools. A 0 counts only for an attribute, as with Appearance."""
    is_blank_form = not any(fact.rating.value for fact in ratings.values() if fact.is_attribute)
    for written_key, fact in ratings.items():
        value = fact.rating.value
        is_urge = written_key == "instinct" and draft.kind.shifts  # Russian has one word for both
        key = "primal_urge" if is_urge else written_key
        group = group_of(key)
        if key == _GENERATION_DOTS and "generation" not in ratings and 0 < value < 10:
            draft.traits["generation"] = _GENERATION_WITHOUT_DOTS - value
            draft.report(fact, "generation", draft.traits["generation"], is_sure=False)
        if not group or key in POINT_POOLS or _means_something_else(fact, draft):
            continue
        if value or (group == "attribute" and not is_blank_form):
            draft.traits[key] = value
            is_odd = group == "discipline" and not draft.kind.blood
            draft.report(fact, key, value, is_sure=not fact.rating.unsure and not is_odd)


def _means_something_else(fact: Fact, draft: Draft) -> bool:
    """Whether a trait's name is a plain word on this sheet, as Life is on any but a mage's."""
    if owner := _KIND_WITH_GROUP.get(group_of(fact.key)):
        return draft.kind_key != owner
    if group_of(fact.key) == "path":  # the Path of Blood is also a morality
        return fact.rating.value > 5 or has_word(fact.node.label, "morality")
    return fact.key == "rank" and not draft.kind.shifts


def take_specialties(draft: Draft) -> None:
    """Take the specialties beside his ratings, and then those under a heading of their own."""
    for fact in draft.facts_of("rating"):
        if fact.used:
            _take_specialty(draft, fact, fact.key, fact.rating.remark)
    for fact in draft.facts_of("specialty"):
        _take_specialty(draft, fact, trait_of(fact.key), fact.text)


def _take_specialty(draft: Draft, fact: Fact, trait: str, text: str) -> None:
    if trait in draft.specialties or group_of(trait) not in ("attribute", "ability"):
        return
    # Not every remark is a specialty: `(4 with blood)`, `(Strength)`.
    if re.search(r"[\d+●•]", text) or not squashed(text) or squashed(text) in TRAITS:
        return
    if fact.sort == "rating" and (len(text.split()) > _LONGEST_SPECIALTY or _heads(text, trait)):
        return
    draft.specialties[trait] = tidy_name(text)
    draft.report(fact, f"{trait} specialty", draft.specialties[trait])


def _heads(remark: str, trait: str) -> bool:
    """Whether a remark names the trait's column. In Intimidation, `Physical` is a specialty."""
    if squashed(remark) in ORDERS:
        return group_of(trait) == "attribute"
    return PARTS.get(squashed(remark)) == "stats"


def take_points(draft: Draft, ratings: dict[str, Fact]) -> None:
    """Take the rating of each pool that has one, and the points left in it."""
    has_scale = _writes_scale(ratings)
    for key, pool in draft.book.pool.items():
        whole, current = ratings.get(key), ratings.get(f"{key} left")
        fact = whole or current
        if not fact or (key == "blood" and not (draft.kind.blood or key in draft.kind.pools)):
            continue
        left, rating, is_sure = _pool_values(fact, key, bool(pool.rated), has_scale)
        if whole and current:
            left = current.rating.value
        # A 0 is a blank form's, unless it is what is left in a pool that has no rating.
        is_blank = rating == 0 and (pool.rated or not current)
        if is_blank or max(left, rating) > draft.book.most(key):
            continue

        shown = str(left)
        if not pool.rated:
            draft.points[key] = left
        else:
            draft.traits[key] = rating
            if left != rating:
                draft.points[key] = left
                shown = f"{left}/{rating}"
        fact.used = True
        source = current or fact
        # Ticked boxes may be the points left, or those spent.
        draft.report(source, key, shown, is_sure and "ticked" not in source.text)


def _writes_scale(ratings: dict[str, Fact]) -> bool:
    """Whether the sheet writes its other traits out of 5 or 10, as in `Brawl 3/5`."""
    return any(
        "/" in fact.text and fact.key not in POINT_POOLS and fact.rating.second_value in (5, 10)
        for fact in ratings.values()
    )


def _pool_values(fact: Fact, key: str, is_rated: bool, has_scale: bool) -> _PoolValues:
    """Tell the points left from the rating. Of two numbers, the lower is what is left."""
    first, second = fact.rating.value, fact.rating.second_value
    is_sure = not fact.rating.unsure
    if second is None:
        return _PoolValues(first, first, is_sure)
    if "/" in fact.text:
        if key == "blood" and first > second > 0:
            # Books give the pool, and then what he may spend in a turn.
            return _PoolValues(first, first, is_sure=False)
        if is_rated and first < second == 10:
            if has_scale:
                return _PoolValues(first, first, is_sure)
            return _PoolValues(first, second, is_sure=False)
    return _PoolValues(min(first, second), max(first, second), is_sure)
