"""A character's Gifts, Charms, Merits and the like."""

from rules.book import catalog
from rules.book.names import nearest
from saves.sheets.mapper.draft import MOST_THINGS, Draft
from saves.sheets.mapper.facts import Fact
from saves.sheets.vocabulary import group_of, phrase, squashed

_LIKENESS = 0.9  # that a misspelt name must have to a power's


def is_gift(draft: Draft, power: str) -> bool:
    """Whether a power comes from one of the files of Gifts."""
    return "gifts" in catalog.power(draft.book, power).source


def take_powers(draft: Draft, index: dict[str, list[str]]) -> None:
    """Take the powers that he has by name. `index` is the book's, from `index_powers`."""
    # A Merit may stand with its cost, like a rating: `Huge Size 4`.
    rated = [fact for fact in draft.unknown_ratings() if fact.part != "backgrounds"]
    for fact in (draft.facts_of("power") + rated)[:MOST_THINGS]:
        name = squashed(phrase("around_power").sub("", fact.text))
        name = next((each for each in _spellings(name) if each in index), name)
        is_sure = fact.sort == "power" and name in index
        if fact.sort == "power" and name not in index:
            candidates = (known for known in index if known[:1] == name[:1])
            name = nearest(name, candidates, _LIKENESS)
        # A Gift that shares a Discipline's power's name is listed as `Name (Gift)`.
        as_gift = index.get(name + "gift") if name and draft.kind.shifts else None
        for key in as_gift or index.get(name, []):
            if is_gift(draft, key) and fact.sort == "rating" and not draft.kind.shifts:
                continue  # his `Camouflage 3` is a skill
            _take_power(draft, fact, key, is_sure)


def _spellings(name: str) -> tuple[str, ...]:
    """List a squashed name, and the same with or without a plural's `s` or the `the` after `of`."""
    articles = (name.replace("ofthe", "of"), name.replace("of", "ofthe"))
    return (name, name.removesuffix("s"), f"{name}s", *articles)


def _take_power(draft: Draft, fact: Fact, key: str, is_sure: bool) -> None:
    """Take one power. One that comes with a Discipline's dots is his already, if he has them."""
    power = catalog.power(draft.book, key)
    if any(draft.traits.get(trait, 0) >= dots for trait, dots in power.dots.items()):
        fact.used = True
    elif not fact.used and not power.dots and group_of(power.source) != "discipline":
        draft.powers.append(key)
        draft.report(fact, "power", key, is_sure)
