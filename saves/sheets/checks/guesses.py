"""Marks on values that were read, and may be wrong."""

from collections.abc import Iterator

from rules.book import catalog
from saves.sheets.armory import weapon_mention
from saves.sheets.checks.lines import SheetLine
from saves.sheets.figures import damage_in
from saves.sheets.labels import field_of, part_of, traits_named
from saves.sheets.mapper.bylines import is_byline
from saves.sheets.mapper.draft import Draft, excerpt
from saves.sheets.mapper.facts import Fact
from saves.sheets.mapper.placing import FULL_SHEET
from saves.sheets.mapper.powers import is_gift
from saves.sheets.ratings import ratings_in
from saves.sheets.reading import Mark, SheetValue
from saves.sheets.titles import introduces
from saves.sheets.tree import LINE
from saves.sheets.vocabulary import (
    TRAITS,
    WORDS,
    group_of,
    has_word,
    is_prose,
    phrase,
    squashed,
    without_brackets,
)

POWER_GROUPS = ("discipline", "path", "sphere", "arcanos", "art")
_FARTHEST_NAME = 40  # lines
_LONGEST_NOTE = 160  # characters
_UNMISTAKABLE = 8  # letters of a misspelt name
_HUMAN_LIMIT = 5
_HIGHEST_RATING = 10
_LAST_ELDER = 7  # the highest generation whose traits may pass the human limit


def is_for_fighting(trait: str) -> bool:
    """Whether a fight would miss this trait."""
    return trait in WORDS["fighting"] or group_of(trait) in POWER_GROUPS


def find(draft: Draft, lines: list[SheetLine]) -> Iterator[Mark]:
    """Mark the mapper's own doubts, and each value that is odd or has an odd source."""
    yield from (mark for mark in _doubts(draft) if not _is_called_a_ghoul(mark, lines))
    yield from _too_much_blood(draft)
    yield from _ordinal_in_title(draft)
    yield from _elder_with_no_generation(draft)

    for taken, fact in draft.sources:
        is_anothers = _may_be_anothers(taken, fact) or _is_from_another_record(taken, draft)
        is_anothers = is_anothers or _is_a_distant_heading(taken, fact, draft)
        is_anothers = is_anothers or _is_a_skill(taken, fact)
        is_partial = _has_an_effect(taken, fact) or _has_two_values(taken, fact, draft)
        if is_anothers or is_partial or _is_odd(taken, draft) or _may_be_dots(taken, fact):
            yield Mark(taken.key, taken.value, excerpt(fact.node.written), taken.place)

    # A specialty in a trait that he lacks: its rating was missed, or it is another trait's.
    for taken, fact in draft.sources:
        trait = taken.key.removesuffix(" specialty")
        if trait != taken.key and trait not in draft.traits and is_for_fighting(trait):
            default = str(draft.book.defaults.get(trait, 0))
            yield Mark(trait, default, excerpt(fact.written), taken.place)


def _doubts(draft: Draft) -> Iterator[Mark]:
    """Mark the mapper's doubts, but for those that a fight would not feel or the sheet settles."""
    source_of = dict(draft.sources)
    for doubt in draft.doubts:
        key, value, place = doubt.taken
        fact = source_of.get(doubt.taken)
        if key == "kind" and (not place or _is_plainly_an_animal(draft)):
            continue
        if key == "kind" and value == "mortal" and fact and has_word(fact.node.label, "races"):
            continue  # on a mortal's sheet, it asks for his looks
        if group_of(key) and not is_for_fighting(key):
            continue
        if fact and (_is_plain_misspelling(fact, draft) or _is_a_spirits_power(fact, draft)):
            continue
        if group_of(key) != "discipline" or not fact or not _is_plainly_rated(fact):
            yield Mark(key, value, doubt.text if place else "", place)
        elif draft.kind_key == "mortal":  # books give a mage or a spirit Disciplines, but not him
            yield Mark("kind", draft.kind_key, excerpt(fact.node.written), place)


def _is_called_a_ghoul(doubt: Mark, lines: list[SheetLine]) -> bool:
    """Whether he was guessed to be a ghoul, and a sentence of his sheet says so too."""
    if (doubt.key, doubt.value) != ("kind", "ghoul"):
        return False
    return any(line.is_his and phrase("a_ghoul").search(line.node.written) for line in lines)


def _is_plain_misspelling(fact: Fact, draft: Draft) -> bool:
    """Whether a full sheet only misspells an attribute, or a name too long to be another word."""
    name = squashed(fact.text)
    if (
        not is_full_sheet(draft)
        or name in TRAITS
        or not phrase("plain_rating").fullmatch(fact.text)
    ):
        return False
    if group_of(fact.key) == "discipline" and not draft.kind.undead:
        return False
    return len(name) >= _UNMISTAKABLE or group_of(fact.key) == "attribute"


def _is_a_spirits_power(fact: Fact, draft: Draft) -> bool:
    """Whether this is `Power 20` beside a spirit's Gnosis, as older books give its Essence."""
    is_spirit = draft.kind_key == "spirit" and "gnosis" in draft.traits
    return is_spirit and bool(phrase("old_essence").fullmatch(fact.text))


def _too_much_blood(draft: Draft) -> Iterator[Mark]:
    """Mark a vampire's generation if it cannot hold his blood, since one of the two is wrong."""
    generation = str(draft.traits.get("generation", draft.book.defaults["generation"]))
    limits = draft.book.generation.get(generation)
    if draft.kind.undead and limits and draft.points.get("blood", 0) > limits.pool:
        for taken, fact in draft.sources:
            if taken.key == "blood":
                yield Mark("generation", generation, excerpt(fact.node.written), taken.place)


def _ordinal_in_title(draft: Draft) -> Iterator[Mark]:
    """Mark a vampire's default generation beside a name such as `Ann (Malk 12th)`."""
    if not draft.kind.undead or "generation" in draft.traits:
        return
    default = str(draft.book.defaults["generation"])
    for taken, fact in draft.sources:
        if taken.key == "name" and phrase("nth").search(fact.text):
            yield Mark("generation", default, excerpt(fact.text), taken.place)


def _elder_with_no_generation(draft: Draft) -> Iterator[Mark]:
    """Mark a vampire's default generation beside a rating that only an elder has."""
    if not draft.kind.undead or "generation" in draft.traits:
        return
    default = str(draft.book.defaults["generation"])
    for taken, fact in draft.sources:
        is_capped = group_of(taken.key) in ("attribute", "ability", "discipline")
        if is_capped and int(taken.value) > _HUMAN_LIMIT:
            yield Mark("generation", default, excerpt(fact.text), taken.place)


def _is_plainly_an_animal(draft: Draft) -> bool:
    """Whether he is an animal, or one that a Discipline shows to be a ghoul."""
    return draft.kind_key in ("animal", "ghoul") and _has_animals_stat_block(draft)


def _has_animals_stat_block(draft: Draft) -> bool:
    """Whether he has attacks, and no social attribute at all. A ghoul may be a horse."""
    if not draft.weapons or not WORDS["social"].isdisjoint(draft.traits):
        return False
    return draft.kind_key == "animal" or any(has_word(key, "bites") for key in draft.weapons)


def is_full_sheet(draft: Draft) -> bool:
    """Whether he has so many attributes that his sheet would give the rest."""
    return sum(group_of(key) == "attribute" for key in draft.traits) >= FULL_SHEET


def is_aside(line: SheetLine, draft: Draft) -> bool:
    """Whether a line may be passed over as prose. In hasty notes, every sentence counts."""
    node = line.node
    is_plain = node.level == LINE or not node.label  # any short line may pass for a title
    is_a_note = is_plain and line.part == "" and len(node.text) <= _LONGEST_NOTE
    return line.is_aside and (is_full_sheet(draft) or not is_a_note)


def _is_blank_form(draft: Draft) -> bool:
    """Whether he has nothing but the first dots that a printed sheet comes with."""
    rated = (n for key, n in draft.traits.items() if group_of(key) in ("attribute", "ability"))
    return is_full_sheet(draft) and max(rated) == 1


def _is_plainly_rated(fact: Fact) -> bool:
    return not fact.rating.unsure and not is_prose(fact.node.written)


def _may_be_anothers(taken: SheetValue, fact: Fact) -> bool:
    """Whether a value came out of a sentence, as in `Her sire is a Brujah, 8th generation`."""
    if taken.key not in ("clan", "kind") and not is_for_fighting(taken.key):
        return False
    label, line = fact.node.label, without_brackets(fact.node.written)
    if traits_named(label) or field_of(label) in ("clan", "kind") or _is_introduction(fact):
        return False
    if _is_before_his_sire(fact):
        return False
    if taken.key in ("clan", "generation"):
        sentences = phrase("between_sentences").split(line)
        word = fact.text if taken.key == "clan" else taken.value
        its_own = next((each for each in sentences if word in each), line)
        return has_word(fact.node.written, "kin") or is_prose(its_own)
    its_words = fact.text.split("(")[0].removeprefix(label)
    return fact.sort == "rating" and (has_word(line, "kin") or is_prose(its_words))


def _is_before_his_sire(fact: Fact) -> bool:
    """Whether a fact is from the start of a line like `9th generation Brujah, childe of Tom`."""
    own, *sire = phrase("childe_of").split(fact.node.written, maxsplit=1)
    first_remark = phrase("between_remarks").split(own)[0]
    word = str(fact.rating.value) if fact.sort == "rating" else fact.text
    return bool(sire) and is_byline(first_remark) and word in own


def _is_introduction(fact: Fact) -> bool:
    """Whether a fact is from a title such as `Sister May - Tzimisce, 10th gen`."""
    line = fact.node.written
    return not fact.node.is_entry and introduces(line) and not has_word(line, "kin")


def _is_a_skill(taken: SheetValue, fact: Fact) -> bool:
    """Whether a weapon came out of a rating, such as `Knife Throwing 3`."""
    if taken.key != "weapon" or damage_in(fact.text):
        return False
    rated = (each.written for each in ratings_in(fact.node.text) if not each.key and each.value)
    return part_of(fact.node.label) == "stats" and any(map(weapon_mention, rated))


def _has_an_effect(taken: SheetValue, fact: Fact) -> bool:
    """Whether the sheet has a weapon do more than its damage, such as poison or stun."""
    if taken.key != "weapon":
        return False
    return has_word(fact.written, "poison") or bool(phrase("weapon_effect").search(fact.text))


def _has_two_values(taken: SheetValue, fact: Fact, draft: Draft) -> bool:
    """Whether a physical attribute is like `Strength 0/2`, where the second is no scale or form."""
    if taken.key not in WORDS["physical"] or draft.kind.shifts or "/" not in fact.text:
        return False
    attributes = [each for each in draft.facts if each.is_attribute and each.used]
    scales = (5, 10) if all("/" in each.text for each in attributes) else ()
    return fact.rating.second_value not in (None, fact.rating.value, *scales)


def _is_from_another_record(taken: SheetValue, draft: Draft) -> bool:
    """Whether his kind or clan came from a list's item that is not he, as in `thralls[0].type`."""
    if taken.key not in ("kind", "clan") or "]" not in str(taken.place):
        return False
    item = str(taken.place).rpartition("]")[0]
    his_places = (str(each.place) for each in draft.values if group_of(each.key) == "attribute")
    return not any(place.startswith(f"{item}]") for place in his_places)


def _is_a_distant_heading(taken: SheetValue, fact: Fact, draft: Draft) -> bool:
    """Whether his name heads a section that ended long before his attributes."""
    if taken.key != "name" or not fact.is_heading:
        return False
    first = next((each for each in draft.facts if each.is_attribute), None)
    if not first or not isinstance(first.node.place, int) or not isinstance(taken.place, int):
        return False
    return not fact.covers(first) and first.node.place - taken.place > _FARTHEST_NAME


def _may_be_dots(taken: SheetValue, fact: Fact) -> bool:
    """Whether a generation could be the dots of the Background: `Generation 4`, but not `4th`."""
    if taken.key != "generation" or int(taken.value) > _HUMAN_LIMIT:
        return False
    return not phrase("nth").search(fact.node.written)


def _is_odd(taken: SheetValue, draft: Draft) -> bool:
    """Whether this names nobody, or is a rating or a power that one of his kind would not have."""
    if taken.key == "name":
        return squashed(taken.value) in WORDS["totals"] or _is_blank_form(draft)
    if taken.key == "power":
        source = catalog.power(draft.book, taken.value).source
        if source == "charms":
            return not draft.kind.life_pool and draft.kind_key != "fomor"
        if source == "fomori":
            return bool(draft.kind.shifts or draft.kind.undead)
        return is_gift(draft, taken.value) and not draft.kind.shifts and not draft.kind.life_pool
    if group_of(taken.key) not in ("attribute", "ability") or not is_for_fighting(taken.key):
        return False
    is_young_vampire = draft.kind.undead and draft.traits.get("generation", 0) > _LAST_ELDER
    is_human = draft.kind_key in ("mortal", "ghoul", "mage") and not _has_animals_stat_block(draft)
    return int(taken.value) > (_HUMAN_LIMIT if is_human or is_young_vampire else _HIGHEST_RATING)
