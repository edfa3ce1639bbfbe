"""Marks on sections beside his own, which may be about someone who has no attributes."""

from collections.abc import Iterator

from saves.sheets.checks.guesses import is_for_fighting
from saves.sheets.checks.lines import SheetLine
from saves.sheets.checks.unrated import first_line, unrated_people
from saves.sheets.mapper.draft import Draft, excerpt
from saves.sheets.mapper.facts import Fact
from saves.sheets.mapper.placing import Person
from saves.sheets.reading import Mark
from saves.sheets.titles import name_in_title
from saves.sheets.vocabulary import phrase


def find(draft: Draft, person: Person, lines: list[SheetLine], is_alone: bool) -> Iterator[Mark]:
    """Mark anyone who was left out, and anything of his that was given to this character."""
    yield from _people_left_out(person)
    yield from _people_by_reference(lines)
    unrated = unrated_people(person, is_alone)
    for title in unrated:
        yield Mark("someone", title.key, excerpt(first_line(title)), title.node.place)
    yield from _values_under_another_name(draft, person, unrated)


def _people_left_out(person: Person) -> Iterator[Mark]:
    """Mark each section about someone else that rates a fighting trait, yet gave no character."""
    title = None
    for fact in person.strays:
        if fact.is_named_title:
            title = fact
        is_fighters = fact.rating.value and is_for_fighting(fact.key) and fact.key != "generation"
        is_apart = title and not title.node.holds_attribute  # as the page's own title is not
        if title and is_apart and title.covers(fact) and fact.is_firm and is_fighters:
            yield Mark("someone", title.key, excerpt(fact.node.written), fact.node.place)


def _people_by_reference(lines: list[SheetLine]) -> Iterator[Mark]:
    """Mark each name that has `same as Ann` or `use wolf stats` in place of ratings."""
    for line in lines:
        text = line.node.text or line.node.label
        if phrase("borrowed_ratings").search(text):
            label = next((each for each in reversed(line.headings) if each not in ("", text)), "")
            if name := name_in_title(label):
                yield Mark("someone", name, excerpt(line.node.written), line.node.place)


def _values_under_another_name(draft: Draft, person: Person, unrated: list[Fact]) -> Iterator[Mark]:
    """Mark what he took from a later section, whose heading is of the same rank as his name."""
    if not person.titles:
        return
    own = person.titles[0]
    if not own.covers(person.attributes[0]):
        return  # all the parts of his sheet have headings of that rank
    for heading in person.facts:
        is_later_peer = heading.index >= own.end and heading.is_peer_of(own)
        if heading in unrated or (heading.is_named_title and is_later_peer):
            for taken, fact in draft.sources:
                matters = taken.key in ("weapon", "armor", "power") or is_for_fighting(taken.key)
                if matters and heading.covers(fact):
                    quote = excerpt(f"{heading.key}: {fact.node.written}")
                    yield Mark(taken.key, taken.value, quote, taken.place)
