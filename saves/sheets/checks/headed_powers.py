"""Marks on a Gift or a Charm that has a Markdown heading of its own, under no `Charms`."""

from collections.abc import Iterator

from saves.sheets.checks.omissions import is_of_his_kind, lacks_power
from saves.sheets.labels import is_label, is_trait
from saves.sheets.mapper.draft import Draft, excerpt
from saves.sheets.mapper.facts import Fact
from saves.sheets.mapper.placing import Person
from saves.sheets.names import is_peaceful
from saves.sheets.reading import Mark
from saves.sheets.vocabulary import STOCK_POWERS, has_word, phrase, squashed, words_of

_LONGEST_NAME = 4  # words
_MOST_READ = 2000  # characters of one line


def find(draft: Draft, person: Person) -> Iterator[Mark]:
    """Mark each heading below his ratings that names a power which he was not given.

    A heading outranks a name in a plain line, so its section may have been taken for no one's.
    """
    if not (draft.kind.shifts or draft.kind.life_pool):
        return
    for title in (*person.facts, *person.strays):
        is_below = title.index > person.attributes[0].index
        heads_someone = any(node.holds_attribute for node in title.node.children[:1])
        if not (title.is_markdown_heading and title.key and is_below) or heads_someone:
            continue
        if title.part:
            continue  # what stands under `Charms` or `History` has its own checks
        name, place = excerpt(title.key), title.node.place
        keys = [key for key in STOCK_POWERS.get(squashed(name), []) if is_of_his_kind(draft, key)]
        if keys and all(lacks_power(draft, key) for key in keys):
            yield Mark("power", keys[0], name, place, is_missing=True)
        elif not keys and _may_name_a_power(name) and _has_rules_below(title, draft):
            yield Mark("unknown", name, name, place)


def _may_name_a_power(name: str) -> bool:
    is_other = is_label(name) or is_trait(name) or is_peaceful(name) or has_word(name, "settings")
    return len(words_of(name)) <= _LONGEST_NAME and not is_other


def _has_rules_below(title: Fact, draft: Draft) -> bool:
    """Whether a section tells how a power works. All of a spirit's rules are its Charms."""
    texts = [node.written[:_MOST_READ] for node in title.node.children if node.is_entry]
    if draft.kind.life_pool and any(has_word(text, "rules", "harm") for text in texts):
        return True
    return any(map(phrase("power_rules").search, texts))
