"""The items that are left in a line once its ratings are taken out, each with its label."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from saves.sheets.formats.notes.remarks import his_gear, his_wounds
from saves.sheets.items import items_in
from saves.sheets.loose_gear import only_speaks_of_gear
from saves.sheets.vocabulary import STOCK_POWERS, WORDS, phrase, squashed, words_of

_BLANK = ",,"  # what is left where a rating was


class Value(NamedTuple):
    """A label and its text. The checks look hardest at one with no label."""

    label: str
    text: str


def labelled_items(text: str, otherwise: str) -> Iterator[Value]:
    """Label each item that is gear, a power or wounds, and any other with `otherwise`.

    A plan, and a sentence of several parts that gives nothing, are only notes.
    """
    for sentence in phrase("noted_sentence").split(text):
        plan = phrase("plan").search(sentence)
        said = phrase("between_gear").sub(", ", sentence[: plan.start()] if plan else sentence)
        items = [phrase("around_item").sub("", item) for item in items_in(said)]
        found = [_labelled(item, otherwise) for item in items if _says_something(item)]
        if found and not _is_a_list(sentence, found, otherwise):
            is_story = plan or (len(found) > 1 and phrase("story").fullmatch(sentence))
            yield Value("notes" if is_story else otherwise, sentence.strip(" ,"))
            continue
        yield from found
        if plan:
            yield Value("notes", re.sub(",+", ",", sentence[plan.start() :]).strip(" ,"))


def _is_a_list(sentence: str, found: list[Value], otherwise: str) -> bool:
    """Whether a sentence lists what he has, as `Hates cops, knives` and `Rifle?` do not."""
    if _BLANK in sentence or any(each.label == "wounds" for each in found):
        return True
    begins_as_one = found[0].label != otherwise or squashed(found[0].text) in WORDS["arms"]
    return begins_as_one and not only_speaks_of_gear(sentence)


def _says_something(item: str) -> bool:
    return bool(words_of(item)) and not phrase("says_nothing").fullmatch(item)


def _labelled(item: str, otherwise: str) -> Value:
    if phrase("elsewhere").search(item):
        return Value("notes", item)
    if wounds := his_wounds(item):
        return Value("wounds", wounds)
    if gear := his_gear(item):
        return Value("gear", gear)
    if squashed(item) in STOCK_POWERS:
        return Value("powers", item)
    is_owned = phrase("owns").match(item) or phrase("each_has").match(item)
    return Value(otherwise, phrase("before_gear").sub("", item) if is_owned else item)
