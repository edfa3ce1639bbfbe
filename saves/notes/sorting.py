"""Sorting lines into blocks: which are titles, which are facts, and which are prose."""

import re
from collections.abc import Iterable, Iterator

from rules import limits
from saves.notes import gear, labels, titles
from saves.notes.block import BARE, NAMED, Block
from saves.notes.fields import fields
from saves.notes.labels import label_of, words_of
from saves.notes.markup import BOLD, VALUE
from saves.notes.ratings import Rating, ratings

_INLINE = re.compile(r"(.{1,80}?)(?:: | [-–—] |\. )(.+)")
_TICKED = re.compile(r"\[[x/*]\]|[☒☑]", re.IGNORECASE)
_TRACK = re.compile(r"(?:ok|0|-\d)\b.*[,/]", re.IGNORECASE)
_WOUNDS = frozenset(labels.DAMAGE.values())
# Labels whose text is words, or has a reader of its own: other numbers in it are not reported.
_UNRATED = labels.IDENTITY.difference(labels.RATED).union(labels.FIELDS)
_RATINGS_ONLY = {"", *labels.RATED} - labels.IDENTITY.union(labels.FIELDS)


def blocks_of(lines: Iterable[str]) -> Iterator[Block]:
    sorter = _Sorter()
    for line in lines:
        sorter.read(line)
        yield from map(_finished, sorter.closed)
        sorter.closed.clear()
    yield _finished(sorter.block)


class _Sorter:
    def __init__(self) -> None:
        self.closed: list[Block] = []
        self.block = Block()
        self.part = ""  # the label of the part of the sheet that the line is in
        self.above = ""  # the line before
        self.in_sentence = False  # the line before was prose, and broke off

    def read(self, line: str) -> None:
        heading = re.match(r"(#+) (.*)", line)
        text = heading[2] if heading else line.removeprefix("- ")
        in_sentence, self.in_sentence = self.in_sentence, False
        if not re.search(r"\w", text):
            text = ""
        elif inline := self._inline_title(text):
            self._open(inline[1], min(BOLD, len(heading[1])) if heading else BOLD)
            self._facts(inline[2])
        elif heading:
            self._heading(text, min(BOLD, len(heading[1])))
        else:
            self._line(text, item=text != line, in_sentence=in_sentence)
        self.above = text

    def _open(self, title: str, rank: int) -> None:
        self.closed.append(self.block)
        self.block = Block(title, rank, apart=not self.above, hints=[title])
        self.block.rate(each for each in ratings(title) if each.key == "generation")
        self.part = ""

    def _inline_title(self, text: str) -> re.Match[str] | None:
        """As in `Bouncer: Str 4, Dex 2, Brawl 3`."""
        match = _INLINE.match(text) if VALUE.search(text) else None
        if not match or self.part in labels.DISCIPLINES or titles.part_of(match[1]):
            return None
        if not titles.could_be_name(match[1]) or any(r.is_trait for r in ratings(match[1])):
            return None
        return match if _is_stats([r for r in ratings(match[2]) if not r.in_prose], 2) else None

    def _heading(self, text: str, rank: int) -> None:
        part = titles.part_of(text.partition(":")[0])
        rated = [each.key for each in ratings(text) if each.is_trait]
        if rated or (part and ":" in text[:-1]):
            self._facts(text)
            self.part = rated[0] if rated else ""
        elif part or titles.is_document(text) or not titles.name_of(text):
            if rank < BOLD:
                self._open("", rank)
            self.part = part
        elif rank == BOLD and self.part in labels.GEAR and gear.is_weapon(text):
            self.block.labelled.append((self.part, text))
        else:
            self._open(text, rank)

    def _line(self, text: str, *, item: bool, in_sentence: bool) -> None:
        head, _, value = text.partition(":")
        part = titles.part_of(head)
        if label_of(head) in labels.WEAPON_FIELDS and value and self._figure(head, value):
            return
        if _TICKED.search(text) and not labels.LEVELS.keys().isdisjoint(words_of(text)):
            self.block.skipped.append(text)  # a tick does not say which type of wound
        elif not part and self._is_listed(text, item=item):
            self.block.labelled.append((self.part, text))
        elif part and not value and not VALUE.search(text):
            self.part = part
        elif value or any(map(_is_fact, ratings(text))):
            self._facts(text)
        elif VALUE.search(text) and gear.is_attack(*gear.split(text)):
            self.block.labelled.append(("weapon", text))
        elif item and VALUE.search(text):
            self._facts(text)
        elif item or in_sentence or not titles.could_be_name(text):
            self._prose(text)
        elif not titles.is_document(text):
            self._open(text, BARE)

    def _is_listed(self, text: str, *, item: bool) -> bool:
        """Whether it is the content of the heading above, which serves as its label."""
        if self.part in labels.GEAR:
            return item or gear.is_weapon(text)
        field = labels.FIELDS.get(self.part)
        return bool(_TRACK.match(text) if field == "health" else field == "armor" and item)

    def _figure(self, head: str, value: str) -> bool:
        """A line such as `Damage: Str+2` is about the weapon just named, if one was."""
        block = self.block
        is_damage = labels.WEAPON_FIELDS[label_of(head)] == "damage"
        if is_damage and block.title and not block.labelled and not block.ratings:
            block.labelled.append(("weapon", block.name))
            block.title, block.hints, self.part = "", [], "weapon"
        if self.part not in labels.GEAR or not block.labelled:
            return False
        label, text = block.labelled[-1]
        block.labelled[-1] = label, f"{text}, {head} {value.strip()}"[: limits.TEXT]
        return True

    def _prose(self, text: str) -> None:
        block = self.block
        if not block.has_prose and not block.traits and len(text) < limits.NAME:
            block.hints.append(text)
        block.rate(each for each in ratings(text) if each.key)
        block.has_prose = True
        self.in_sentence = _breaks_off(text)

    def _facts(self, line: str) -> None:
        for head, text in fields(line):
            label = label_of(head)
            if label in labels.NAME and titles.name_of(text):
                self._open(text, NAMED)
            elif label not in labels.KNOWN and gear.is_attack(head, text):
                self.block.labelled.append(("weapon", f"{head}: {text}"))
            elif text:
                self._fact(head, titles.part_of(head) or label, text)

    def _fact(self, head: str, label: str, text: str) -> None:
        block = self.block
        if label not in _RATINGS_ONLY:
            block.labelled.append((label, text))
        if label in labels.GEAR or labels.FIELDS.get(label) == "armor":
            return
        found = ratings(text if label in labels.PARTS or not head else f"{head}: {text}")
        if label in _UNRATED:
            found = [each for each in found if each.key]
        elif label in labels.RATED and not found and _is_word_value(text):
            block.skipped.append(f"{head}: {text}")
        if label in labels.STORIES:
            self.in_sentence = _breaks_off(text)
        elif label in labels.PARTS:
            self.part = ""
        self._rate([_placed(each, label, self.part) for each in found], text)

    def _rate(self, found: list[Rating], text: str) -> None:
        firm = {each.key for each in found if each.is_trait and not each.in_prose}
        if firm & labels.ATTRIBUTES & self.block.traits.keys():
            # An attribute that comes again may be the start of someone who has no title.
            self.closed.append(self.block)
            self.block = Block()
        if firm and not self.block.traits and titles.could_be_spare(self.above):
            self.block.spare_title = self.above
        self.block.rate(found)
        if len(firm) > 1:
            self.block.labelled += [("weapon", item) for item in gear.among_traits(text)]


def _is_stats(found: list[Rating], least: int) -> bool:
    keys = {each.key for each in found if each.is_trait}
    return len(keys) >= least and not labels.ATTRIBUTES.isdisjoint(keys)


def _is_fact(rating: Rating) -> bool:
    return rating.key not in ("", "generation") and not rating.in_prose


def _is_word_value(text: str) -> bool:
    """`Strength: high` is, but not a statblock's caption such as `Willpower: WILLPOWER`."""
    return bool(label_of(text)) and label_of(text) not in labels.KNOWN


def _breaks_off(text: str) -> bool:
    return len(text) > 30 and text[-1] not in '.!?"”»)'


def _placed(rating: Rating, own: str, around: str) -> Rating:
    """What a rating means under its own label, or else in the part of the sheet around it."""
    part = own if own in labels.PARTS else around
    if _is_aside(rating.key, own, part):
        return rating._replace(key="")
    if rating.key == "generation" and (rating.dots or part in labels.BACKGROUNDS):
        return rating._replace(key="generation dots") if rating.value <= 5 else rating
    return rating._replace(in_prose=True) if own in labels.STORIES else rating


def _is_aside(key: str, own: str, part: str) -> bool:
    if key in _WOUNDS:
        return part in labels.ASIDES or not (own in labels.DAMAGE or part in labels.FIELDS)
    if labels.FORMS.get(part, "homid") != "homid" or labels.FIELDS.get(part) == "form":
        return key in labels.ATTRIBUTES
    if part in labels.DISCIPLINES:  # the traits of what a power summons
        return bool(own) and own not in labels.KNOWN
    # Willpower and the like often close a sheet, with no heading of their own.
    return part in labels.ASIDES and (own == part or key not in labels.CLOSING)


def _finished(block: Block) -> Block:
    """Where a sentence is all that gives his traits, it is his sheet."""
    if not block.traits and _is_stats(block.ratings, 3):
        found, block.ratings = block.ratings, []
        block.rate(each._replace(in_prose=False) for each in found)
    return block
