"""The ratings in a line of text: `Strength 3, Brawl (boxing) ●●○○○, Willpower 5/7`."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from saves.sheets.labels import QUALIFIERS, NamedTrait, traits_named
from saves.sheets.vocabulary import (
    DAMAGE_TYPES,
    NUMBER_WORDS,
    ORDERS,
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

_LONGEST_RATING = 60  # characters, with its remark
_LONGEST_CLAUSE = 200
_WORDS_AFTER_A_NUMBER = WORDS["units"] | QUALIFIERS


class WrittenRating(NamedTuple):
    """A name with a number, as a sheet has it."""

    key: str = ""  # nothing, for a name that is no trait; `willpower left` for its points
    value: int = 0
    second_value: int | None = None  # the 7 of `5/7` or `5 (7)`
    remark: str = ""
    written: str = ""
    unsure: bool = False
    in_passing: bool = False  # in a sentence or a sum, where it may be anyone's


def in_digits(text: str) -> str:
    """Rewrite each row of dots as its number, so that `Brawl ●●○○○` is `Brawl 2`."""

    def number_of(dots: re.Match[str]) -> str:
        return f" {len(phrase('full_dot').findall(dots[0]))} "

    text = phrase("as_a_rule").sub("", text)
    text = phrase("generation_in_words").sub(lambda m: m[1] + NUMBER_WORDS[m[2].lower()], text)
    text = phrase("between_ratings").sub(", ", text)
    text = phrase("dots").sub(number_of, text)
    return phrase("said_again").sub("", " ".join(text.split()))


@lru_cache(maxsize=16384)
def is_rating(text: str) -> bool:
    """Whether the text is a number or a row of dots, with no name."""
    return len(text) < _LONGEST_RATING and bool(phrase("bare_number").fullmatch(in_digits(text)))


def traits_in(text: str) -> list[str]:
    """List the traits that a text rates, leaving out those that it mentions in passing."""
    return [rating.key for rating in ratings_in(text) if rating.key and not rating.in_passing]


def rates_only_damage(text: str) -> bool:
    """Whether the text rates no trait, unless it is a type of damage, as in `lethal 2`."""
    return all(trait in DAMAGE_TYPES for trait in traits_in(text))


@lru_cache(maxsize=16384)
def ratings_in(text: str) -> tuple[WrittenRating, ...]:
    """Find every name with a number in a text. Those inside brackets come last."""
    text = phrase("worked_out").sub("", in_digits(text))
    text = phrase("number_first").sub(r"\2 \1,", text)
    found: list[WrittenRating] = []
    for match in phrase("rating").finditer(text):
        if match["number"] and words_of(match["name"]):
            found.extend(_ratings_of(match))

    # `Thaumaturgy 3 (Lure of Flames 2)` gives a path, and `Brawl 1 [Brawl 2]` only what might be.
    has_discipline = any(group_of(rating.key) == "discipline" for rating in found)
    for remark in bracketed(text):
        for rating in ratings_in(remark):
            may_be_path = group_of(rating.key) == "path" or (has_discipline and not rating.key)
            found.append(rating if may_be_path else rating._replace(in_passing=True))
    return tuple(found)


def _ratings_of(match: re.Match[str]) -> Iterator[WrittenRating]:
    """Yield the ratings in one match of the phrase `rating`. `Str/Dex/Sta 3/2/3` has three."""
    remarks = bracketed(match["after"])
    remark = remarks[0].strip() if remarks else ""
    values = _values(match["number"], remark)
    written = _as_written(match, with_remarks=len(values) > 1)
    in_passing = _is_in_sentence(match) or _is_in_sum(match, remark)
    guessed_name = _guessed_name(match["name"], len(values), written)
    unsure = bool(match["more"] or (guessed_name and len(values) == 1))  # every sheet has one order

    traits = traits_named(guessed_name or match["name"]) or (NamedTrait(key=""),)
    for index, trait in enumerate(traits):
        own_values = [values[index]] if len(traits) == len(values) else values
        has_second = len(own_values) == 2 and not has_word(match["name"], "per_turn")
        yield WrittenRating(
            key=trait.key,
            value=own_values[0],
            second_value=own_values[1] if has_second else None,
            remark=trait.remark or remark,
            written=written,
            unsure=trait.unsure or unsure,
            in_passing=trait.in_passing or in_passing,
        )


def _values(number: str, remark: str) -> list[int]:
    """List a rating's numbers: both of `5/7`, and also both of `7 (5)` and `7 (current 5)`."""
    values = [int(digits) for digits in re.findall(r"\d+", number)]
    if len(values) == 1 and set(words_of(remark)) <= QUALIFIERS:
        in_remark = {int(digits[:3]) for digits in re.findall(r"\d+", remark)[:2]}
        values.extend(in_remark - {values[0]})
    return values


def _as_written(match: re.Match[str], with_remarks: bool) -> str:
    """Give the rating as the report shows it, without dot leaders and stray marks."""
    remarks = match["after"] if with_remarks else ""
    whole = f"{match['name']} {match['number']}{match['more']}{remarks} {match['tail'] or ''}"
    return re.sub(r"[.:_ ]{2,}", " ", whole).strip(" -–—/&")


def _guessed_name(name: str, count: int, written: str) -> str:
    """Return the names that a rating only implies, or nothing.

    `Physical 3/2/3` gives three attributes by their order, and older books call Essence `Power`.
    """
    order = ORDERS.get(squashed(name), "")
    if count > 1 and count == len(order.split("/")):
        return order
    if phrase("old_essence").match(written):
        return order or "essence"
    return ""


def _clause(match: re.Match[str]) -> str:
    """Return the text that leads up to the number, from the last full stop or colon."""
    before = match.string[max(0, match.start() - _LONGEST_CLAUSE) : match.end("name")]
    before = phrase("comment").sub("", without_brackets(before))
    clause = re.split(r"\. |:", before)[-1]
    return clause if clause.strip() else match["name"]


def _is_in_sentence(match: re.Match[str]) -> bool:
    """Whether words of a sentence come before the number, or other words than `dots` after it."""
    words_after = set(words_of(match["tail"] or ""))
    return is_prose(_clause(match)) or not words_after <= _WORDS_AFTER_A_NUMBER


def _is_in_sum(match: re.Match[str], remark: str) -> bool:
    """Whether the number is a pool, as in `Dexterity + Brawl 7` or `Brawl 7 (Dex + Brawl)`."""
    if phrase("sum").search(without_brackets(_clause(match) + match["rest"])):
        return True
    first_term = remark.partition("+")[0]
    return bool(phrase("sum").search(remark) and traits_named(first_term))
