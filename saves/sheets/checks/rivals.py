"""Marks on a trait that a sheet rates twice, with different numbers."""

from collections.abc import Iterator
from itertools import groupby

from saves.sheets.checks.guesses import POWER_GROUPS, is_for_fighting
from saves.sheets.mapper.draft import Draft, excerpt
from saves.sheets.mapper.facts import Fact
from saves.sheets.reading import Mark
from saves.sheets.vocabulary import POINT_POOLS, WORDS, group_of

_GENERATION_WITHOUT_DOTS = 13
_SHORT_LINE = 48  # characters; a card would cut a longer one, maybe before the rating


def find(draft: Draft) -> Iterator[Mark]:
    """Mark each trait of his for which the sheet may mean another number than the one taken."""
    ratings = [fact for fact in draft.facts_of("rating") if fact.key]
    source_of = {taken.key: fact for taken, fact in draft.sources}
    levels = _listed_levels(ratings)
    for fact in ratings:
        has = draft.traits.get(fact.key)
        if not has or fact.rating.value in (0, has) or not is_for_fighting(fact.key):
            continue
        if group_of(fact.key) in POWER_GROUPS:
            source = source_of.get(fact.key, fact)
            is_rival = not _is_lower_level(fact, source, levels)
        else:
            # A pool in a list belongs to an item, as a fetish's Gnosis does.
            is_an_items = fact.part in WORDS["lists"] and fact.key in POINT_POOLS
            is_rival = not (fact.used or is_an_items or _is_points_or_dots(fact, draft))
        if is_rival:
            is_long = group_of(fact.key) in POWER_GROUPS or len(fact.node.written) > _SHORT_LINE
            quote = fact.text if is_long else fact.node.written
            yield Mark(fact.key, str(has), excerpt(quote), fact.node.place)


def _listed_levels(ratings: list[Fact]) -> set[Fact]:
    """Collect the ratings that count up from 1 with no other trait between them."""
    levels: set[Fact] = set()
    for _, run in groupby(ratings, lambda fact: fact.key):
        reached = 0
        for fact in run:
            if fact.rating.value <= reached + 1:
                reached = max(reached, fact.rating.value)
                levels.add(fact)
    return levels


def _is_lower_level(fact: Fact, source: Fact, levels: set[Fact]) -> bool:
    """Whether a number only names one of a power's levels, as `Auspex 1 - Keen Senses` does."""
    if fact.rating.value > source.rating.value:
        return False
    if fact.used:  # a later number has replaced it
        return fact in levels and source in levels
    return fact.node is not source.node or bool(fact.rating.remark)


def _is_points_or_dots(second: Fact, draft: Draft) -> bool:
    """Whether a second number is the points left in a pool, or a generation's dots."""
    value, has = second.rating.value, draft.traits[second.key]
    if second.key == "generation":
        return value + has == _GENERATION_WITHOUT_DOTS
    return value < has and second.key in draft.points
