"""Characters who have too few attributes to be found by them: `Barman: Brawl 2, Firearms 1`.

Hasty notes name such people by themselves. This finds them beside full sheets, and wherever else
the notes' reader has left a name alone.
"""

from collections.abc import Iterator

from saves.sheets.mapper.facts import Fact
from saves.sheets.mapper.placing import Person
from saves.sheets.tree import OPENING
from saves.sheets.vocabulary import group_of

_ENOUGH_RATINGS = 2
_GROUPS = ("attribute", "ability", "discipline")


def with_short_entries(people: list[Person], facts: list[Fact]) -> list[Person]:
    """Add, each in his place, those whose name heads a few ratings that are no one else's."""
    if not people:
        return []
    first, are_several = people[0], len(people) > 1
    everyone = [
        entry
        for entry in _entries(facts, 0, first.start)
        if are_several and _is_like_his_name(entry.titles[0], first)
    ]
    ends = [person.start for person in people[1:]] + [len(facts)]
    for person, end in zip(people, ends, strict=True):
        everyone.append(person)
        for entry in _entries(facts, person.attributes[-1].index, end):
            last = everyone[-1]
            is_listed = are_several and _is_like_his_name(entry.titles[0], last)
            is_another = is_listed or _contradict(entry.attributes, facts[last.start : entry.start])
            if is_another and entry.name != last.name:
                everyone.append(entry)
    return everyone


def _entries(facts: list[Fact], start: int, end: int) -> Iterator[Person]:
    """Yield each name between these indexes that heads ratings, as if it were a character's."""
    for title in facts[start:end]:
        if title.is_named_title and title.part in ("", "stats"):
            ratings = [fact for fact in facts[title.index : min(title.end, end)] if _counts(fact)]
            if len(ratings) >= _ENOUGH_RATINGS:
                yield Person(ratings, title.index, [title], stated_name="")


def _counts(fact: Fact) -> bool:
    """Whether this is a plain rating of an attribute, an ability, a Discipline or Willpower."""
    is_plain = fact.sort == "rating" and fact.is_firm and fact.part in ("", "stats")
    matters = fact.key == "willpower" or group_of(fact.key) in _GROUPS
    return is_plain and matters and bool(fact.rating.value)


def _is_like_his_name(title: Fact, last: Person) -> bool:
    """Whether a title is outside someone's section, and stands out just as his name does."""
    if not last.titles or not last.titles[0].covers(last.attributes[0]):
        return False
    own = last.titles[0]
    if own.node.level == OPENING and title.node.opens_paragraph and title.node.text:
        return True  # `Sniper: Firearms 4, Stealth 3`, after a blank line
    return title.node.level == own.node.level and not own.covers(title)


def _contradict(ratings: list[Fact], earlier: list[Fact]) -> bool:
    """Whether these give another number for an ability or for Willpower, which no form changes."""
    has = {fact.key: fact.rating.value for fact in reversed(earlier) if _counts(fact)}
    return any(
        has.get(fact.key, fact.rating.value) != fact.rating.value
        for fact in ratings
        if group_of(fact.key) == "ability" or fact.key == "willpower"
    )
