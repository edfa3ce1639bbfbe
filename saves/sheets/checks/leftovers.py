"""Marks on facts that went unused, though their place on the sheet says that they matter."""

import re
from collections.abc import Iterator

from rules.book.figures import STANDARD
from saves.sheets.checks.guesses import POWER_GROUPS
from saves.sheets.checks.lines import SheetLine
from saves.sheets.checks.omissions import (
    WITH_PATHS,
    could_have,
    could_have_power,
    default_of,
    lacks_power,
)
from saves.sheets.figures import states_damage
from saves.sheets.labels import is_nothing, trait_of
from saves.sheets.mapper.draft import MOST_THINGS, Draft, excerpt
from saves.sheets.mapper.facts import Fact
from saves.sheets.mapper.powers import is_gift
from saves.sheets.names import NameIndex, is_charm_left_out, is_peaceful
from saves.sheets.ratings import traits_in
from saves.sheets.reading import Mark
from saves.sheets.vocabulary import (
    STOCK_POWERS,
    WORDS,
    group_of,
    has_word,
    is_prose,
    phrase,
    squashed,
    without_brackets,
    words_of,
)

_LONGEST_NAME = 6  # words
_OTHER_SKILLS = {squashed(name) for name in WORDS["other_skills"]}
_OTHER_SPHERES = {squashed(name) for name in WORDS["other_spheres"]}


def find(draft: Draft, lines: list[SheetLine], names: NameIndex) -> Iterator[Mark]:
    """Mark what is unknown among his powers and weapons."""
    line_of = {line.node: line for line in lines}
    unused = [fact for fact in draft.facts if not fact.used and fact.sort != "title"]
    for fact in unused:
        line = line_of.get(fact.node)
        if not line or not line.is_his or line.describes_a_power or is_nothing(fact.written):
            continue
        if mark := _check(fact, line, draft, names):
            yield mark._replace(text=excerpt(fact.written), place=fact.node.place)
            if draft.kind_is_default and line.is_under("inhuman_headings"):
                yield Mark("kind", draft.kind_key, excerpt(fact.node.written), fact.node.place)
    yield from _unheaded_powers(draft)


def _check(fact: Fact, line: SheetLine, draft: Draft, names: NameIndex) -> Mark | None:
    """Return a mark, still without its line, if a fight would miss this fact."""
    unknown = Mark("unknown", excerpt(fact.written), "", 0)
    if fact.sort == "field":
        return _check_field(fact, draft)
    if fact.sort == "gear":
        has_fangs = draft.kind.shifts or draft.kind.undead
        is_natural = has_word(fact.key, "bites", "claws")
        is_his_own_body = has_fangs if is_natural else has_word(fact.key, "unarmed")
        has_figures = states_damage(fact.text) or phrase("caliber").search(fact.written)
        is_weapon = line.is_under("weapon_headings") or has_figures
        is_idle = is_his_own_body or has_word(fact.key, "accessories", "figures")
        is_marked_by_name = not draft.weapons and names.find(fact.key)
        return unknown if is_weapon and fact.key and not is_idle and not is_marked_by_name else None
    if draft.kind_key == "spirit" and is_charm_left_out(fact.text):
        return None if is_peaceful(fact.text) else unknown
    if _is_weapon_among_fetishes(fact, line, names):
        return unknown
    if line.is_aside and fact.sort != "power":
        return None

    trait = fact.key if fact.sort != "power" else trait_of(fact.text)
    if _is_unknown_path(fact, line, draft) or _is_unknown_skill(fact, draft):
        return unknown
    if _is_unknown_magic(fact, line, draft) or _is_rated_natural_weapon(fact, draft):
        return unknown
    if _is_unread_health(fact, draft) or _is_among_disciplines(fact, line):
        return unknown
    if group_of(trait):
        is_unrated = fact.sort != "rating" and trait not in draft.traits and line.part != "story"
        return default_of(draft, trait) if is_unrated and could_have(draft, trait) else None
    if fact.sort == "specialty" or fact.key or (fact.sort == "rating" and not fact.rating.value):
        return None
    named = STOCK_POWERS.get(squashed(fact.text), [])
    if fact.sort == "rating" and not draft.kind.shifts:
        named = [key for key in named if not is_gift(draft, key)]
    if keys := [key for key in named if could_have_power(draft, key)]:
        lacks = all(lacks_power(draft, key) for key in keys) and line.part != "story"
        lacks = lacks and not line.is_under("minor_headings")  # a Flaw may have a power's name
        return Mark("power", keys[0], "", 0, is_missing=True) if lacks else None
    if line.is_under("merit_headings") and not named and _bears_on_a_fight(fact):
        return unknown
    is_power = line.part == "powers" and line.is_under("power_headings")
    is_name = 0 < len(words_of(fact.text)) <= _LONGEST_NAME or _stands_for_names(fact)
    is_idle = line.is_under("minor_headings") or is_peaceful(fact.text)
    is_idle = is_idle or _is_level_of_his_discipline(line, draft) or _heads_disciplines(fact)
    is_idle = is_idle or _says_what_he_lacks(fact)
    is_idle = is_idle or bool(phrase("setting").fullmatch(fact.node.written))
    return unknown if is_power and is_name and not is_idle else None


def _is_weapon_among_fetishes(fact: Fact, line: SheetLine, names: NameIndex) -> bool:
    """Whether a fetish's name has a weapon's, as `Spear of Dawn` does."""
    if fact.sort != "power" or not line.is_under("fetish_headings"):
        return False
    name = " ".join(without_brackets(fact.text).split()[:_LONGEST_NAME])
    return any(each.sort in ("weapon", "armor") for each in names.find(name))


def _stands_for_names(fact: Fact) -> bool:
    """Whether this is a sentence right after a label such as `Powers:`."""
    is_labelled = squashed(fact.node.label) in WORDS["power_headings"]
    return is_labelled and fact.sort == "power" and fact.node.text.startswith(fact.text)


def _says_what_he_lacks(fact: Fact) -> bool:
    """Whether this is a remark such as `Why no Celerity`, on a trait that he does not have."""
    before, _, last = fact.text.rpartition(" ")
    return bool(trait_of(last) and phrase("denial").search(f"{before} "))


def _is_unknown_rating(fact: Fact) -> bool:
    """Whether this gives dots to a name that is no known trait."""
    return fact.sort == "rating" and bool(fact.rating.value) and not fact.key


def _is_unknown_path(fact: Fact, line: SheetLine, draft: Draft) -> bool:
    """Whether this is rated under Thaumaturgy or Necromancy, and is no path that the book has."""
    is_unknown = not fact.key or group_of(fact.key) == "sphere"  # `Spirit 2`
    is_rated = fact.sort == "rating" and bool(fact.rating.value)
    is_sorcerer = not draft.traits.keys().isdisjoint(WITH_PATHS)
    in_list = any(trait_of(word) in WITH_PATHS for word in words_of(line.node.label))
    is_ritual = line.is_under("minor_headings")
    return is_unknown and is_rated and is_sorcerer and in_list and not is_ritual


def _is_unknown_skill(fact: Fact, draft: Draft) -> bool:
    """Whether this rates a way of fighting, or a mage's Sphere, that the book does not have."""
    if not _is_unknown_rating(fact):
        return False
    name = squashed(fact.text)
    return name in _OTHER_SKILLS or (draft.kind_key == "mage" and name in _OTHER_SPHERES)


def _is_unknown_magic(fact: Fact, line: SheetLine, draft: Draft) -> bool:
    """Whether this is rated under `Spheres`, a changeling's `Arts` or a demon's `Lore`."""
    is_an_art = any(squashed(each) in WORDS["art_headings"] for each in line.headings)
    is_an_art = is_an_art and draft.kind_key == "changeling"
    is_a_lore = squashed(line.node.label) == "lore" and any(
        squashed(each.text) == "torment" for each in draft.unknown_ratings()
    )
    return _is_unknown_rating(fact) and (is_an_art or is_a_lore or line.is_under("sphere_headings"))


def _is_rated_natural_weapon(fact: Fact, draft: Draft) -> bool:
    """Whether this is like `Claws (3)`, on one who has no weapon and no claws by his kind."""
    is_armed = draft.weapons or draft.kind.shifts or draft.kind.undead
    return _is_unknown_rating(fact) and not is_armed and has_word(fact.text, "bites", "claws")


def _is_among_disciplines(fact: Fact, line: SheetLine) -> bool:
    """Whether this is an unknown rating in a line of Disciplines or the like, under any label."""
    groups = [group_of(key) for key in traits_in(fact.node.written)]
    is_of_powers = len(groups) > 1 and all(group in POWER_GROUPS for group in groups)
    is_idle = line.part == "workings" or is_peaceful(fact.text)
    is_idle = is_idle or has_word(fact.text, "background_names") or is_prose(fact.text)
    return _is_unknown_rating(fact) and is_of_powers and not is_idle


def _is_unread_health(fact: Fact, draft: Draft) -> bool:
    """Whether this counts his health levels or Corpus under a label that was not understood."""
    has_track = draft.health or draft.kind.life_pool or fact.rating.value == len(STANDARD) + 1
    return _is_unknown_rating(fact) and not has_track and has_word(fact.text, "of_health")


def _bears_on_a_fight(merit: Fact) -> bool:
    """Whether the name of an unknown Merit or Flaw speaks of the body, the senses or the Beast."""
    name = re.sub(r"[()\[\]]", " ", merit.text.partition(":")[0])
    return len(words_of(name)) <= _LONGEST_NAME and bool(phrase("fighting_merit").search(name))


def _is_level_of_his_discipline(line: SheetLine, draft: Draft) -> bool:
    """Whether this stands under a Discipline whose dots give him its powers, by whatever name."""
    over = (trait_of(heading) for heading in line.headings[:-1])
    return any(
        group_of(key) == "discipline" and key in draft.traits and key not in WITH_PATHS
        for key in over
    )


def _heads_disciplines(fact: Fact) -> bool:
    """Whether this only groups Disciplines, as `Optional` or `In clan` does."""
    below = (trait_of(child.label or child.text) for child in fact.node.children)
    return any(group_of(key) == "discipline" for key in below)


def _check_field(fact: Fact, draft: Draft) -> Mark | None:
    """Mark a field such as `Clan:` or `Health:` whose value was not understood."""
    is_his = {"clan": draft.kind.undead, "auspice": draft.kind.shifts, "breed": draft.kind.shifts}
    if is_his.get(fact.key) and fact.key not in draft.choices and words_of(fact.text):
        return Mark(fact.key, "", "", 0, is_missing=True)
    if fact.key == "tradition" and draft.kind_key == "mortal":
        return Mark("kind", "mortal", "", 0)
    has_figure = re.search(r"[1-9]", fact.text)
    if fact.key == "armor" and not draft.armor and (has_figure or fact.node.text):
        return Mark("armor", "", "", 0, is_missing=True) if fact.text.strip("0 -—") else None
    # Seven boxes are the usual track, which is never an animal's.
    has_boxes = re.search(r"[1-689]", fact.text) or phrase("ticked_box").fullmatch(fact.text)
    gives_track = has_boxes or draft.kind_key == "animal" or has_word(fact.text, "extras")
    if fact.key in ("health", "wounds") and gives_track and not (draft.health or draft.wounds):
        return Mark("unknown", excerpt(fact.written), "", 0)
    return None


def _unheaded_powers(draft: Draft) -> Iterator[Mark]:
    """Mark each unknown rating of a Garou's in a list that has a Gift, under no heading."""
    if not draft.kind.shifts:
        return
    ratings = [fact for fact in draft.unknown_ratings()[:MOST_THINGS] if fact.part in ("", "stats")]
    for listed in _lists_of(ratings):
        if any(squashed(fact.text) in STOCK_POWERS or is_peaceful(fact.text) for fact in listed):
            for fact in listed:
                if not fact.used and not is_peaceful(fact.text):
                    yield Mark("unknown", excerpt(fact.text), excerpt(fact.text), fact.node.place)


def _lists_of(facts: list[Fact]) -> list[list[Fact]]:
    """Group the facts that share a line, or that follow each other line by line."""
    lists: list[list[Fact]] = []
    for fact in facts:
        if lists and _is_next_to(fact, lists[-1][-1]):
            lists[-1].append(fact)
        else:
            lists.append([fact])
    return lists


def _is_next_to(fact: Fact, last: Fact) -> bool:
    place, last_place = fact.node.place, last.node.place
    is_next_line = isinstance(last_place, int) and place == last_place + 1
    return place == last_place or (is_next_line and fact.index == last.index + 1)
