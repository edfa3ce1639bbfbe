"""A character's health levels and wounds."""

from typing import NamedTuple

from rules import limits
from rules.book.figures import STANDARD
from saves.sheets.mapper.draft import Draft
from saves.sheets.mapper.facts import Fact
from saves.sheets.ratings import in_digits, ratings_in
from saves.sheets.vocabulary import DAMAGE_TYPES, HEALTH_LEVELS, has_word, phrase


class _WoundCount(NamedTuple):
    levels: int
    source: Fact


def take_health(draft: Draft, ratings: dict[str, Fact]) -> None:
    """Take his health track, and his wounds if they fit on it. The first of each counts."""
    wounds = {
        key: _WoundCount(ratings[key].rating.value, ratings[key])
        for key in DAMAGE_TYPES
        if key in ratings
    }
    if draft.kind_key == "wraith" and "corpus" in ratings:
        _take_corpus(draft, ratings["corpus"])
    for fact in draft.facts_of("field", "health", "wounds"):
        if counted := _wounds_in(fact):
            wounds = counted | wounds
        elif fact.key == "health" and not draft.health:
            _take_track(draft, fact)

    boxes = len(draft.health or STANDARD) + 1
    if sum(count.levels for count in wounds.values()) > boxes:
        return
    for damage_type, count in wounds.items():
        if count.levels:
            draft.wounds[damage_type] = count.levels
            draft.report(count.source, damage_type, count.levels)


def _take_corpus(draft: Draft, fact: Fact) -> None:
    """Take a wraith's Corpus as his boxes. It is unsure if some is lost, to wounds of no type."""
    first = fact.rating.value
    second = fact.rating.second_value or first
    if 1 < (boxes := max(first, second)) <= limits.BOXES:
        draft.health = (0,) * (boxes - 1)
        draft.report(fact, "boxes", boxes, is_sure=first == second)


def _wounds_in(fact: Fact) -> dict[str, _WoundCount]:
    """Find the wounds in a field such as `Health: 2 lethal, 1 bashing`, by their type."""
    text = phrase("count_first").sub(r", \2 \1,", fact.text)
    return {
        rating.key: _WoundCount(rating.value, fact)
        for rating in ratings_in(text)
        if rating.key in DAMAGE_TYPES
    }


def _take_track(draft: Draft, fact: Fact) -> None:
    """Take a track. It is unsure if it is unusual, and does not show where it ends."""
    draft.health = _track_in(in_digits(fact.text).casefold())
    if draft.health:
        is_longer = len(draft.health) > len(STANDARD)  # a lower count may be the levels left
        is_count = is_longer and phrase("levels_in_all").fullmatch(fact.text)
        shows_end = is_count or phrase("track_end").search(fact.text)
        has_more = len(phrase("penalty").findall(fact.text)) > len(draft.health) + 1  # run together
        is_sure = draft.health == STANDARD or (bool(shows_end) and not has_more)
        draft.report(fact, "boxes", len(draft.health) + 1, is_sure)


def _track_in(text: str) -> tuple[int, ...]:
    """Return the penalty of each box but the last in `OK x3, Torn (-2) x2, Destroyed`.

    Return none if the text is no track.
    """
    if count := phrase("levels_in_all").fullmatch(text):
        return _track_of_length(int(count[1]))
    if not phrase("track").search(text):
        return ()  # bare numbers count boxes, or wounds: there is no telling which

    penalties: list[int] = []
    for level in _levels_in(text)[: limits.BOXES + 2]:
        penalties.extend(_boxes_of(level))
    only_worsens = penalties == sorted(penalties, reverse=True)
    are_in_range = all(penalty >= -limits.TRAIT for penalty in penalties)
    if only_worsens and are_in_range and len(penalties) < limits.BOXES:
        return tuple(penalties)
    return ()


def _track_of_length(levels: int) -> tuple[int, ...]:
    """Make a track of so many levels. Each past seven is a Bruised; fewer lose their middle."""
    boxes = levels - 1  # the last has no penalty
    if boxes >= len(STANDARD):
        return (0,) * (boxes - len(STANDARD)) + STANDARD
    return (*STANDARD[: boxes - 1], STANDARD[-1])


def _levels_in(text: str) -> list[str]:
    """Split a track at its commas, or else before each level's name, or else at its spaces."""
    for separator in ("comma", "next_level", "space"):
        levels = phrase(separator).split(text)
        if len(levels) > 1:
            return levels
    return []


def _boxes_of(level: str) -> list[int]:
    """List the penalties of one level's boxes: two of -2 for `Torn (-2) x2`."""
    box = phrase("box").search(phrase("times").sub("", level))
    if not box or has_word(level, "out"):
        return []
    penalty = -int(box[1]) if box[1] else HEALTH_LEVELS.get(box[0], 0)
    times = phrase("times").search(level)
    count = int(times[1] or times[2]) if times else 1
    return [penalty] * count
