"""Dividing notes into characters, and making a sheet of each, with a report of what was read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from rules import limits
from rules.book import Book
from rules.events import Told
from rules.health import STANDARD, Wounds
from rules.names import fold, lookup, traits, words
from rules.pool import written
from rules.sheet import Sheet
from saves.files import Unusable
from saves.notes import labels
from saves.notes.gear import read_gear
from saves.notes.layout import lines_of
from saves.notes.ratings import Rating, ratings, track

MOST_LINES = 30_000
_NAMED, _BARE = 0, 9  # ranks of a title, beside a heading's 1 to 6
_COMBAT_TRAITS = ("strength", "dexterity", "stamina", "wits", "willpower")
_MOST_SKIPPED = 12


@dataclass
class Block:
    """A title, and what stands under it."""

    title: str = ""
    rank: int = _BARE
    ratings: list[Rating] = field(default_factory=list)
    labelled: list[tuple[str, str]] = field(default_factory=list)
    hints: list[str] = field(default_factory=list)  # short lines that may name his kind

    @property
    def keys(self) -> set[str]:
        return {each.key for each in self.ratings if each.key in traits()}

    def take(self, other: "Block") -> None:
        self.ratings += other.ratings
        self.labelled += other.labelled
        self.hints += other.hints


def _name(text: str) -> str:
    name, _, suffix = re.sub(r" [-–|] ", " — ", text).rpartition(" — ")
    text = name if name and fold(suffix) in labels.SUFFIXES else text
    text = re.sub(r"^[^\w\[«]+|^\d+[.)] ", "", text).rstrip(":\"' ")
    return " ".join(text.split())[: limits.NAME].strip()


def _is_section(title: str) -> bool:
    label = fold(re.sub(r"\([^()]*\)|[^\w\s-]", " ", title.replace("&", "and")))
    known = (labels.SECTIONS, labels.GEAR, labels.RATED, labels.FIELDS, labels.LEVELS, labels.MARKS)
    return any(label in each for each in known)


def _blocks(lines: list[str]) -> Iterator[Block]:
    block, listing, fresh = Block(), "", True
    for line in lines:
        heading = re.match(r"(#{1,6}) +(.*)", line)
        text = heading[2] if heading else line.removeprefix("- ")
        head, colon, value = text.partition(":")
        label, value = fold(head), value.strip()
        item = line.startswith("- ")
        opens, fresh = fresh, not line or not re.search(r"\w", line)
        if listing and item:
            block.labelled.append((listing, text))
            block.ratings += [each for each in ratings(text) if each.key == "armor"]
            continue
        if line:
            listing = label if label in labels.GEAR and not value else ""
        if colon and label in labels.NAME and _name(value):
            yield block
            block = Block(_name(value), _NAMED, hints=[value])
        elif colon and value and (label in labels.GEAR or labels.FIELDS.get(label) == "health"):
            block.labelled.append((label, value))
            block.ratings += [each for each in ratings(value) if each.key == "armor"]
        elif (found := ratings(text)) and any(each.key for each in found):
            if colon and value and not _is_section(head) and _is_inline_title(head, value, found):
                yield block
                block = Block(_name(head), _BARE, hints=[head])
            block.ratings += found
            block.labelled += _labelled(text)
            block.hints += [text] * any(each.key == "generation" for each in found)
        elif colon and value and not heading:
            block.ratings += found
            block.labelled += _labelled(text)
        elif heading and _name(text) and not _is_section(_name(text)):
            yield block
            block = Block(_name(text), len(heading[1]), hints=[text])
        elif not item and _is_bare_title(text):
            if opens or block.keys:
                yield block
                block = Block(_name(text))
            block.hints.append(text)
        else:
            block.ratings += found * item
    yield block


def _labelled(text: str) -> list[tuple[str, str]]:
    """Each `label: value` of a line, which may hold several."""
    pairs = re.findall(r"([^\W\d][\w -]{0,30}): *([^:;,|]+?)(?=$|[;,|]| [^\W\d]+:)", text)
    return [(fold(label), value.strip()) for label, value in pairs]


def _is_inline_title(head: str, value: str, found: list[Rating]) -> bool:
    """As in `Bouncer: Str 4, Dex 2, Brawl 3`."""
    attributes = sum(each.key in _COMBAT_TRAITS[:3] for each in found)
    return attributes > 1 and not value[0].isdigit() and not any(r.key for r in ratings(head))


def _is_bare_title(text: str) -> bool:
    name = _name(text)
    return (
        bool(name)
        and name[0].isalpha()
        and not name[0].islower()
        and len(text) <= limits.NAME
        and len(name.split()) <= 7
        and not text.endswith((".", ",", "!", "?"))
        and not _is_section(name)
    )


def _characters(blocks: Iterator[Block]) -> list[Block]:
    """A title starts a new character, unless what follows it only adds to the one before."""
    found: list[Block] = []
    title = Block()
    for block in blocks:
        if title.title and (title.rank < block.rank == _BARE or not block.title or title.labelled):
            # A line of flavor, or a sub-heading, between a name and its traits.
            title.take(block)
            if block.rank == _NAMED or (block.rank <= title.rank != _NAMED and block.title):
                title = block
            block = title
        if not block.keys:
            if found and block.labelled and block.rank > found[-1].rank and block.rank != _BARE:
                found[-1].take(block)
                block = Block()
            title = block
            continue
        title = Block()
        if not found or _is_another(found[-1], block):
            found.append(block)
        else:
            if block.rank == _NAMED and not found[-1].title:
                found[-1].title = block.title
            found[-1].take(block)
    if found and title.rank > found[-1].rank:
        found[-1].take(replace_hints(title))
    return found


def replace_hints(block: Block) -> Block:
    return Block(labelled=block.labelled, ratings=block.ratings)


def _is_another(before: Block, block: Block) -> bool:
    if before.keys & block.keys:
        return True
    return bool(before.title) and block.rank != _BARE and block.rank <= max(1, before.rank)


def _kind(book: Book, block: Block, given: dict[str, Rating]) -> str:
    said = [value for label, value in block.labelled if label in labels.KIND]
    clans = [value for label, value in block.labelled if label in labels.MARKS]
    for text in said:
        for word in re.findall(r"\w+", text):
            if kind := lookup(book.kind, word):
                return kind
    hinted = {lookup(book.kind, w) for t in (*clans, *block.hints) for w in re.findall(r"\w+", t)}
    marked = {labels.MARKS[label] for label, _ in block.labelled if label in labels.MARKS}
    marked |= {"garou"} if {"rage", "gnosis"} & set(given) else set()
    marked |= {"mage"} if "arete" in given else set()
    marked |= {"vampire"} if "generation" in given else set()
    if "ghoul" in hinted:
        return "ghoul"
    for kind in ("ghoul", "vampire", "garou", "mage"):
        if kind in marked:
            return kind
    powers = [key for key in given if key in traits() and traits()[key].group == "discipline"]
    if "blood" in given or "blood other" in given or any(given[key].value for key in powers):
        return "vampire"
    # "Vampire hunter" is no vampire: a bare mention counts only when it is the whole remark.
    remarks = [part for text in block.hints for part in re.split(r"[(),—–]| - ", text)]
    return next((kind for part in remarks if (kind := lookup(book.kind, part))), "mortal")


def _numbers(block: Block, skipped: list[str]) -> dict[str, Rating]:
    given: dict[str, Rating] = {}
    for rating in block.ratings:
        most = {"armor": limits.ARMOR, "generation": 16}.get(rating.key, 12)
        most = limits.BLOOD if rating.key.startswith("blood") else most
        known = given.get(rating.key)
        if (
            rating.key
            and not known
            and max(rating.value, rating.of or 0) <= max(most, 10 * bool(rating.of))
        ):
            given[rating.key] = rating
        elif not known or known.value != rating.value:
            skipped.append(f"{rating.written} {rating.value}")
    return given


def _sheet(book: Book, block: Block, name: str) -> tuple[Sheet, Book, list[Told]]:
    skipped: list[str] = []
    given = _numbers(block, skipped)
    rated = {key: each.value for key, each in given.items() if key in traits()}
    values: dict[str, Any] = {"kind": _kind(book, block, given)}
    for points in ("willpower", "rage"):
        both = given.get(points) or given.get(f"{points} other")
        if both and both.of is not None:
            values[points], rated[points] = sorted((both.value, both.of))
        elif other := given.get(f"{points} other"):
            values[points] = other.value
            rated.setdefault(points, other.value)
    if blood := given.get("blood") or given.get("blood other"):
        values["blood"] = blood.value
    if "armor" in given:
        values["armor"] = min(limits.ARMOR, given["armor"].value)
    book = _labels(book, block, name, values, skipped)
    wounds = Wounds(**{key: given[key].value for key in words()["damage"] if key in given})
    if wounds.total > len(values.get("health", STANDARD)) + 1:
        skipped += [
            f"{given[key].written} {given[key].value}" for key in words()["damage"] if key in given
        ]
        wounds = Wounds()
    sheet = Sheet(name=name, traits=rated, wounds=wounds, **values)
    found = [*rated.items(), *((k, values[k]) for k in ("blood", "armor") if k in values)]
    found += [(key, getattr(wounds, key)) for key in words()["damage"] if getattr(wounds, key)]
    found += [(f"{k}_left", values[k]) for k in ("willpower", "rage") if k in values]
    found += [("boxes", len(sheet.health) + 1)] * ("health" in values)
    wanted = (*_COMBAT_TRAITS, *["generation"] * (sheet.kind == "vampire"))
    defaults = [(key, book.defaults[key]) for key in wanted if key not in rated]
    report = [Told("sheet_read", text=name, word=sheet.kind, also=written(found))]
    report += [
        Told("sheet_weapon", word=key, also=book.weapon[key].damage) for key in sheet.weapons
    ]
    report += [Told("sheet_guess", text=r.written, word=r.key) for r in given.values() if r.guessed]
    report += [Told("sheet_defaults", also=written(defaults))] * bool(defaults)
    shown = [each[:40] for each in dict.fromkeys(skipped)]
    listed = "; ".join(shown[:_MOST_SKIPPED]) + "; …" * (len(shown) > _MOST_SKIPPED)
    return sheet, book, report + [Told("sheet_skipped", text=listed)] * bool(skipped)


def _labels(
    book: Book, block: Block, name: str, values: dict[str, Any], skipped: list[str]
) -> Book:
    """Put what the lines without ratings say into `values`; weapons of his own go into the book."""
    shifts = book.kind[values["kind"]].shifts
    for label, text in block.labelled:
        what = labels.FIELDS.get(label)
        if label in labels.GEAR:
            gear = read_gear(book, text)
            for key, weapon in gear.made.items():
                # Another's knife of the same name must not change.
                own = (
                    key
                    if not lookup(book.weapon, key) or book.weapon.get(key) == weapon
                    else f"{key} ({name})"
                )
                gear.carried[gear.carried.index(key)] = own
                book = replace(book, weapon=book.weapon | {own: weapon})
            values["weapons"] = tuple(dict.fromkeys((*values.get("weapons", ()), *gear.carried)))
            values["claws"] = values.get("claws", False) or gear.claws
            skipped += [each for each in gear.skipped if not any(r.key for r in ratings(each))]
        elif what == "health" and (boxes := track(text)):
            if len(boxes) < limits.BOXES and min(boxes) >= -limits.TRAIT:
                values["health"] = boxes
            else:
                skipped.append(text)
        elif what == "breed" and shifts and (breed := lookup(book.breed, text)):
            values["breed"] = breed
        elif what == "form" and shifts and (form := lookup(book.form, text)):
            values["form"] = form
        elif label in labels.SIDE:
            values["side"] = lookup(words()["side"], text) or text[: limits.NAME]
        elif (
            what in ("health", "breed", "form", "armor")
            and not text.isupper()
            and not text.isdigit()
        ):
            skipped.append(f"{label}: {text}")
    return book


def read_notes(path: str, text: str, book: Book) -> tuple[list[Sheet], Book, list[Told]]:
    if text.count("\n") > MOST_LINES:
        raise Unusable(path, "too_many_lines", n=MOST_LINES)
    characters = _characters(_blocks(lines_of(text)))
    if not characters:
        raise Unusable(path, "no_traits")
    if len(characters) > limits.COMBATANTS:
        raise Unusable(path, "too_many_combatants", n=limits.COMBATANTS)
    sheets, report = [], []
    for block in characters:
        sheet, book, told = _sheet(book, block, block.title or _name(Path(path).stem) or "?")
        sheets.append(sheet)
        report += told
    return sheets, book, report
