"""Marks on the traits and attacks that he lacks, though a sheet like his would have them."""

from collections.abc import Iterator
from functools import lru_cache

from rules.book.names import nearest
from saves.sheets.checks.guesses import is_for_fighting, is_full_sheet
from saves.sheets.checks.lines import SheetLine
from saves.sheets.checks.omissions import (
    could_have,
    default_of,
)
from saves.sheets.mapper.draft import MOST_THINGS, Draft, excerpt
from saves.sheets.ratings import traits_in
from saves.sheets.reading import Mark
from saves.sheets.vocabulary import (
    TRAITS,
    WORDS,
    group_of,
    has_word,
    squashed,
)

_LIKENESS = 0.72  # that an unknown word must have to a trait's name
_HIGHEST_PATH = 5  # of sorcery
_MAIN_POOLS = {"garou": "rage", "wraith": "pathos", "changeling": "glamour"}
_OF_SPIRITS = ("rage", "gnosis")
_FIGHTING_NAMES = [name for name, key in TRAITS.items() if is_for_fighting(key) and len(name) > 4]


def find(draft: Draft, lines: list[SheetLine]) -> Iterator[Mark]:
    """Mark each default that stands for a misspelt or a missing value."""
    yield from _misspelt_traits(draft)
    yield from _beast_with_no_attack(draft, lines)
    yield from _missing_traits(draft)


@lru_cache(maxsize=1024)
def fighting_trait_like(name: str, likeness: float) -> str:
    """Return the fighting trait whose name is this like the given one, or an empty string."""
    # A much longer name is another word, as Mathematics is beside Athletics.
    candidates = [each for each in _FIGHTING_NAMES if len(name) <= len(each) + 1]
    return TRAITS.get(nearest(name, candidates, likeness), "")


def _misspelt_traits(draft: Draft) -> Iterator[Mark]:
    """Mark a trait that he lacks, where an unknown rating has nearly its name."""
    for fact in draft.unknown_ratings()[:MOST_THINGS]:
        if fact.used or not fact.rating.value or fact.part not in ("", "stats", "combat"):
            continue
        if has_word(fact.node.label, "morality"):  # a Path of Enlightenment is no path of magic
            continue
        name = squashed(fact.text)
        if name in draft.book.kind or name in WORDS["idle_abilities"]:  # `Animal` is no Animalism
            continue
        trait = fighting_trait_like(name, _LIKENESS)
        if group_of(trait) == "path" and fact.rating.value > _HIGHEST_PATH:
            continue  # it is a morality
        neighbors = {group_of(key) for key in traits_in(fact.node.written)}
        if neighbors == {"ability"} and group_of(trait) != "ability":
            continue  # among abilities, Divination is no Dominate
        if (
            trait
            and trait not in draft.traits
            and group_of(trait) != "sphere"
            and could_have(draft, trait)
        ):
            yield default_of(draft, trait)._replace(text=excerpt(fact.text), place=fact.node.place)


def _beast_with_no_attack(draft: Draft, lines: list[SheetLine]) -> Iterator[Mark]:
    """Mark an unarmed animal whose sheet speaks of its bite or claws."""
    if draft.kind_key == "animal" and not draft.weapons:
        for node in (line.node for line in lines if has_word(line.node.written, "bites", "claws")):
            yield Mark("weapon", "", excerpt(node.written), node.place, is_missing=True)


def _missing_traits(draft: Draft) -> Iterator[Mark]:
    """Mark each physical attribute that he lacks, and the other defaults of a full sheet."""
    if not draft.kind.life_pool and not is_full_sheet(draft):
        yield from (default_of(draft, key) for key in WORDS["physical"] if key not in draft.traits)
    if is_full_sheet(draft):
        for trait in WORDS["needed"]:
            if group_of(trait) == "attribute" and trait not in draft.traits:
                yield default_of(draft, trait)
    if draft.kind_key == "spirit" and not draft.traits.keys().isdisjoint(_OF_SPIRITS):
        yield from (default_of(draft, key) for key in _OF_SPIRITS if key not in draft.traits)
    # One of the ratings that were not understood may be his pool, under another name.
    if is_full_sheet(draft) or any(not fact.used for fact in draft.unknown_ratings()):
        pool = _MAIN_POOLS.get(draft.kind_key)
        if pool and pool not in draft.traits:
            yield default_of(draft, pool)
