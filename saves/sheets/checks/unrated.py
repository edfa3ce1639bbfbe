"""Telling a section about someone who has no ratings from one about a place or the plot."""

from rules.book.names import all_names
from saves.sheets.labels import field_of
from saves.sheets.mapper.facts import Fact
from saves.sheets.mapper.placing import Person
from saves.sheets.titles import copies
from saves.sheets.tree import OPENING
from saves.sheets.vocabulary import STOCK_BOOK, WORDS, has_word, is_prose, phrase, stems_of
from saves.sheets.weapon_names import weapon_at_end

_WORDS_FOR_PEOPLE = {
    stems
    for name in (*WORDS["roles"], *WORDS["mortals"], *all_names(STOCK_BOOK.clan | STOCK_BOOK.kind))
    if len(stems := stems_of(name)) == 1
}
_LONGEST_CAPTION = 5  # words that say what he is, at the start of a section
_MOST_LINES = 5  # of a section, that are read
_MOST_READ = 400  # characters of one line


def unrated_people(person: Person, is_alone: bool) -> list[Fact]:
    """List the titles beside his own, and of its rank, that name someone who was not loaded."""
    if not person.titles:
        return []
    own = person.titles[0]
    if own.node.level > OPENING or not own.covers(person.attributes[0]):
        return []  # such titles are scraps of text, or the parts of his own sheet
    return [
        title
        for title in (*person.strays, *person.facts)
        if title.is_named_title
        and title.node.level == own.node.level
        and title.key != person.name
        and not title.node.holds_attribute
        and _is_about_someone(title, is_alone)
    ]


def first_line(title: Fact) -> str:
    """Return the first line under a title, or else the title itself."""
    return next((node.written for node in title.node.descendants()), title.text)


def _is_about_someone(title: Fact, is_alone: bool) -> bool:
    """Whether a section speaks as of a person. With one sheet in the file, `he` is its owner."""
    if has_word(title.key, "settings") or phrase("scaling").search(title.text):
        return False
    lines = title.node.children[:_MOST_LINES]
    if copies(title.text) > 1 or any(field_of(line.label) in WORDS["personal"] for line in lines):
        return True
    sentences = [
        sentence
        for line in lines
        for sentence in phrase("between_sentences").split(line.text[:_MOST_READ])
    ]
    if _names_a_person(title.text) or any(map(_is_caption, sentences[:1])):
        return True
    has_pronoun = any(phrase("of_a_person").match(each) for each in sentences)
    return any(map(_tells_what_he_does, sentences)) or (has_pronoun and not is_alone)


def _names_a_person(text: str) -> bool:
    return any((stem,) in _WORDS_FOR_PEOPLE for stem in stems_of(text))


def _is_caption(sentence: str) -> bool:
    """Whether a sentence begins like `The night watchman` or `A Toreador, who waits`."""
    start = phrase("between_remarks").split(sentence)[0]
    words = start.split()
    return len(words) <= _LONGEST_CAPTION and not is_prose(start) and _names_a_person(start)


def _tells_what_he_does(sentence: str) -> bool:
    """Whether a sentence is like `Wants the ledger` or `Has a shotgun and will use it`."""
    if phrase("does_as_a_person").match(sentence):
        return True
    things = phrase("clause_end").split(sentence)
    return bool(phrase("owns").match(sentence)) and any(map(weapon_at_end, things))
