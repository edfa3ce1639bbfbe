"""Marks on what a sheet names and its character lacks, found by the names alone."""

import re
from collections.abc import Iterator

from rules.book import catalog
from saves.sheets.checks.guesses import is_aside, is_for_fighting
from saves.sheets.checks.lines import SheetLine, quote_around
from saves.sheets.labels import field_of, is_nothing, part_of
from saves.sheets.mapper.draft import Draft, excerpt
from saves.sheets.mapper.placing import Person
from saves.sheets.mapper.powers import is_gift
from saves.sheets.names import FoundName, NameIndex, is_peaceful
from saves.sheets.ratings import traits_in
from saves.sheets.reading import Mark
from saves.sheets.tree import Node
from saves.sheets.vocabulary import (
    STOCK_POWERS,
    WORDS,
    group_of,
    has_word,
    phrase,
    squashed,
    stems_of,
    words_of,
)
from saves.sheets.weapon_names import plain_weapon

WITH_PATHS = ("thaumaturgy", "necromancy")
_OWNERS = {"sphere": "mage", "arcanos": "wraith", "art": "changeling"}
_OWNERS_OF_TRAITS = {
    "pathos": "wraith",
    "angst": "wraith",
    "glamour": "changeling",
    "banality": "changeling",
}
_DENIAL_REACH = 60  # characters
_REMARK = 30  # characters after a weapon's name, which may say what sort it is
_LIST_SO_FAR = re.compile(r"[^\W\d] [1-9], $")  # `Drive 2, `
_EVERYDAY = {stems_of(word) for word in WORDS["everyday"]}
_ACCESSORIES = {stems_of(word) for word in WORDS["accessories"]}


class Omissions:
    """Compares the names in his lines with what he has.

    A name in his stat block must have been read. One in prose counts only against a default.
    """

    def __init__(self, draft: Draft, person: Person, names: NameIndex) -> None:
        self._draft = draft
        self._names = names
        self._zeros = {
            fact.key for fact in person.facts if fact.sort == "rating" and not fact.rating.value
        }
        self._weapon_words = _words_of_his_weapons(draft)
        self._kind_is_default = draft.kind_is_default

    def find(self, lines: list[SheetLine]) -> Iterator[Mark]:
        """Mark each omission, those in his stat block first."""
        for line in sorted(lines, key=lambda each: each.is_aside):
            text = line.node.written
            for name in self._names_in(line):
                if not _is_denied(text, name) and (mark := self._check(name, line)):
                    yield mark._replace(
                        text=quote_around(text, name.start, name.end), place=line.node.place
                    )
            if line.is_his and (power := self._power_in_label(line)):
                yield _missing("power", power)._replace(text=excerpt(text), place=line.node.place)

    def _names_in(self, line: SheetLine) -> list[FoundName]:
        """List the names that may be his. Among Backgrounds, that is only `Fetish 3 (axe)`."""
        text = line.node.written
        if line.is_his:
            return self._names.find(text)
        if line.part != "backgrounds":
            return []
        weapons = (name for name in self._names.find(text) if name.sort == "weapon")
        return [name for name in weapons if phrase("magic_item").search(text, 0, name.start)]

    def _power_in_label(self, line: SheetLine) -> str:
        """Return a Gift or Charm that he lacks, though a line has its name and then its rules."""
        draft = self._draft
        keys = STOCK_POWERS.get(squashed(line.node.label), [])
        if not line.node.text or not all(lacks_power(draft, key) for key in keys):
            return ""
        return next((key for key in keys if is_of_his_kind(draft, key)), "")

    def _check(self, name: FoundName, line: SheetLine) -> Mark | None:
        """Return a mark, still without its line, if he lacks what this name says."""
        draft = self._draft
        if name.sort == "trait" and not (self._kind_is_default and name.key in WORDS["unnatural"]):
            return self._check_trait(name, line)
        if name.sort == "weapon":
            return self._check_weapon(name, line)
        if name.sort == "power":
            is_told = phrase("called_a_merit").match(line.node.written, name.end)
            is_idle = line.is_aside and not is_told
            is_idle = is_idle or is_peaceful(line.node.text or line.node.label)
            is_idle = is_idle or _only_describes(line, name) or _ends_a_rituals_name(line, name)
            lacks = not is_idle and lacks_power(draft, name.key)
            return _missing("power", name.key) if lacks else None
        if name.sort == "armor":
            is_rules_text = line.part in ("powers", "workings", "pools", "shape")
            lacks = not draft.armor and not is_rules_text and not _is_blank(line.node, name)
            return _missing("armor") if lacks else None
        if name.sort in ("auspice", "breed"):
            lacks = draft.kind_key == "garou" and name.sort not in draft.choices
            return _missing(name.sort) if lacks and line.part != "powers" else None
        if _lists_abilities(line.node):
            return None  # `Vampire Lore 2`
        if self._kind_is_default and not has_word(line.node.written, "kinfolk"):
            return Mark("kind", draft.kind_key, "", 0)
        if name.sort == "clan" and draft.kind.undead and "clan" not in draft.choices:
            return _missing("clan")
        return None

    def _check_trait(self, name: FoundName, line: SheetLine) -> Mark | None:
        draft, key, node = self._draft, name.key, line.node
        if key in draft.traits or not could_have(draft, key) or line.part == "shape":
            return None
        if group_of(key) == "path" and has_word(node.label, "morality"):
            return None
        if line.is_aside and has_word(node.written, "kin"):
            return None  # it is his sire's
        if draft.kind_key == "animal" and "[" in node.written[: name.start].rpartition("]")[2]:
            return None  # books give in brackets what it would have if it were trained
        is_rated = bool(phrase("rated").match(node.written, name.end))
        if key == "generation":
            is_rated = is_rated or bool(
                phrase("ordinal").search(quote_around(node.written, name.start, name.end))
            )
            is_rated = is_rated and draft.kind.undead
        elif key not in self._zeros and _is_whole_label(node, name):
            is_rated = is_rated or not _is_blank(node, name)
        elif key not in self._zeros and _LIST_SO_FAR.search(node.written, 0, name.start):
            is_rated = True  # its number was cut off, or stands in another column
        if not is_rated or (line.part == "workings" and group_of(key) != "path"):
            return None
        return default_of(draft, key)

    def _check_weapon(self, name: FoundName, line: SheetLine) -> Mark | None:
        text = line.node.written
        stems = stems_of(text[name.start : name.end])
        if stems[-1] in self._weapon_words or _is_blank(line.node, name):
            return None
        if stems_of(text[name.end : name.end + _REMARK].split(",")[0])[:1] in _ACCESSORIES:
            return None
        is_listed = line.node.is_restated and _is_said_to_have(text, name)
        is_everyday = stems in _EVERYDAY and not (is_listed or _is_all_he_has(text, name))
        if line.part != "gear" and (is_everyday or line.part in ("powers", "workings")):
            return None
        if has_word(text[name.start : name.end], "bites", "claws", "unarmed"):
            return None
        is_a_name = field_of(line.node.label) in ("name", "sire", "domitor") and line.part != "gear"
        if line.part == "specialties" or is_a_name:
            return None
        if name.key in WORDS["weapon_headings"]:  # the bare word, as in `automatic weapons`
            is_item = (
                line.part == "gear" and bool(line.node.text) and name.start > len(line.node.label)
            )
            return _missing("weapon") if is_item and not self._draft.weapons else None
        if not self._draft.weapons:
            return _missing("weapon")
        is_vague = name.key in WORDS["arms"] and line.part != "gear"
        return None if is_aside(line, self._draft) or is_vague else _missing("weapon", name.key)


def could_have(draft: Draft, trait: str) -> bool:
    """Whether a fight would miss this trait in one like him. A mage's `Essence` is no pool."""
    if owner := _OWNERS.get(group_of(trait)) or _OWNERS_OF_TRAITS.get(trait):
        return draft.kind_key == owner
    if group_of(trait) == "attribute" and draft.kind_key == "spirit":
        return is_for_fighting(trait) and not WORDS["physical"].isdisjoint(draft.traits)
    if trait == "rage" and draft.kind_key == "wraith":
        return False  # it is one of his Passions
    if group_of(trait) == "path":
        return draft.kind.undead or not draft.traits.keys().isdisjoint(WITH_PATHS)
    return is_for_fighting(trait) and (trait != "essence" or draft.kind_key != "mage")


def default_of(draft: Draft, trait: str) -> Mark:
    """Make a mark, still without its line, on a trait that has kept its default."""
    return Mark(trait, str(draft.book.defaults.get(trait, 0)), "", 0)


def is_of_his_kind(draft: Draft, key: str) -> bool:
    """Whether this is a Gift and he a shapeshifter, or a Charm and he a spirit."""
    if catalog.power(draft.book, key).source == "charms":
        return draft.kind_key == "spirit"
    return is_gift(draft, key) and bool(draft.kind.shifts)


def could_have_power(draft: Draft, key: str) -> bool:
    """Whether a power's name can mean it. On a spirit's sheet, Possession is no Dominate."""
    dots = catalog.power(draft.book, key).dots
    has_disciplines = draft.kind.undead or "discipline" in map(group_of, draft.traits)
    return has_disciplines or "discipline" not in map(group_of, dots)


def lacks_power(draft: Draft, key: str) -> bool:
    """Whether he could have this power, and has it neither by name nor by a Discipline's dots."""
    dots = catalog.power(draft.book, key).dots
    by_dots = any(draft.traits.get(trait, 0) >= least for trait, least in dots.items())
    return could_have_power(draft, key) and key not in draft.powers and not by_dots


def _missing(key: str, value: str = "") -> Mark:
    return Mark(key, value, "", 0, is_missing=True)


def _words_of_his_weapons(draft: Draft) -> set[str]:
    """Collect the words that stand for weapons which he has, or that are only his specialties."""
    texts = [*draft.specialties.values(), draft.name]
    for taken, fact in draft.sources:
        if taken.key == "weapon":
            texts.append(taken.value)
            if taken.value in draft.book.weapon:
                texts.extend(draft.book.weapon[taken.value].names(taken.value))
            if not re.search(r"[/&+]", fact.key):  # which would join two weapons
                texts.extend((fact.key, fact.text[:_REMARK].split(",")[0]))
    return {stem for text in texts for stem in stems_of(text)}


def _is_denied(text: str, name: FoundName) -> bool:
    """Whether the words before a name say that he lacks the thing, as in `carries no gun`."""
    before = text[: name.start][-_DENIAL_REACH:]
    return bool(phrase("denial").search(before)) and not phrase("double_denial").search(before)


def _is_said_to_have(text: str, name: FoundName) -> bool:
    """Whether a name begins an item or follows `has`, but for `has a stake in the firm`."""
    is_owned = phrase("said_to_have").search(text, 0, name.start)
    return bool(is_owned) and not text.startswith(" in the ", name.end)


def _is_all_he_has(text: str, name: FoundName) -> bool:
    """Whether a name ends a clause like `Has a club`, and unlike `has a stake in the firm`."""
    clause = phrase("between_sentences").split(text[: name.end])[-1]
    owns = phrase("owns").match(clause)
    is_last = phrase("clause_end").match(text, name.end)
    return bool(owns and is_last and plain_weapon(clause[owns.end() :]))


def _only_describes(line: SheetLine, name: FoundName) -> bool:
    """Whether a name is all the remark on a stock power, as in `Armor (tough hide)`."""
    before, after = line.node.written[: name.start], line.node.written[name.end :]
    power = re.split("[,;:]", before)[-1].removesuffix("(")
    return before.endswith("(") and after.startswith(")") and squashed(power) in STOCK_POWERS


def _ends_a_rituals_name(line: SheetLine, name: FoundName) -> bool:
    """Whether a power's name is only the end of a ritual's, as in `Dulling the Razor Claws`."""
    before = re.split("[,;:]", line.node.written[: name.start])[-1]
    return line.is_under("rite_headings") and len(words_of(before)) > 1


def _lists_abilities(node: Node) -> bool:
    """Whether a line has a label such as `Knowledges:`, and rates only abilities."""
    groups = set(map(group_of, traits_in(node.text)))
    return part_of(node.label) == "stats" and groups == {"ability"}


def _is_whole_label(node: Node, name: FoundName) -> bool:
    return squashed(node.label) == squashed(node.written[name.start : name.end])


def _is_blank(node: Node, name: FoundName) -> bool:
    """Whether the name only labels a line that is not filled in, such as `Armor: none`."""
    if name.end > len(node.label):
        return False
    values = [each.text for each in (node, *node.descendants())]
    is_form_label = name.sort != "weapon" and _is_whole_label(node, name)
    return is_form_label and all(
        is_nothing(each) or not re.search(r"[^\W0_]", each) for each in values
    )
