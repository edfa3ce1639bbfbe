"""Who a character is: his name, his kind, and fields such as his clan and side."""

from dataclasses import replace

from rules.book.names import lookup, words
from saves.sheets import titles
from saves.sheets.labels import traits_named
from saves.sheets.mapper.bylines import is_byline
from saves.sheets.mapper.draft import Draft
from saves.sheets.mapper.facts import Fact
from saves.sheets.mapper.kinds import clan_in, kind_of
from saves.sheets.mapper.placing import Person
from saves.sheets.reading import Doubt, SheetValue
from saves.sheets.tree import BANNER, OPENING, Node
from saves.sheets.vocabulary import is_prose, phrase, words_of


def take_name(draft: Draft, person: Person, file_name: str) -> None:
    """Take his name and his copies from a name field, else his title, else the file's name."""
    fields = [fact for fact in draft.facts_of("field", "name") if titles.name_in_field(fact.text)]
    if fields:
        source = fields[0]
        draft.name = titles.name_in_field(source.text)
        is_sure = True
    elif person.titles:
        source = person.titles[0]
        draft.name = source.key
        is_sure = _is_title_sure(person)
    elif label := _label_of_ratings(person):
        source = Fact("title", "", label, person.attributes[0].node)
        draft.name = titles.tidy_name(label)
        is_sure = False
    else:
        title_fields = draft.facts_of("field", "title")
        source = title_fields[0] if title_fields else Fact("title", "", file_name, Node())
        draft.name = titles.name_in_title(source.text) or titles.tidy_name(file_name) or "?"
        is_sure = False
    draft.count = titles.copies(source.text)
    if draft.count > 1:
        one = titles.singular(draft.name)  # each copy gets a letter after it
        draft.name = one[0].upper() + one[1:]
    draft.report(source, "name", draft.name, is_sure)
    if draft.count > 1:
        draft.report(source, "count", draft.count)


def _label_of_ratings(person: Person) -> str:
    """Return the words before his attributes that are no name, as `his bodyguard:` is not."""
    label = person.attributes[0].node.label
    return label if is_prose(label) and not traits_named(label) else ""


def _is_title_sure(person: Person) -> bool:
    """Whether his title looks like a name, and nothing else could as well be his name."""
    title = person.titles[0]
    first = person.attributes[0].node
    if titles.copies(title.text) == 1 and phrase("bare_count").search(title.text):
        return False  # it may say how many they are
    if title.node is first or (title.node.is_name and title.node.level <= OPENING):
        return True  # `Ann: Str 3, Dex 2`
    name_words = set(words_of(title.key))
    rivals = [other for other in person.titles[1:] if not is_byline(other.text)]
    if any(name_words.isdisjoint(words_of(other.text)) for other in rivals):
        return False
    if any(name.istitle() for name in titles.other_names(title.text)):
        return False  # either side of a dash may be the name
    is_amid_fields = any(e.is_header_field and e.index < title.index for e in person.facts)
    if is_amid_fields and title.node.level > BANNER and person.start < title.index:
        return False  # a name stands above his clan or nature, and a broken label among them
    # A plain line may be any scrap of text, unless his ratings follow it at once.
    is_over_ratings = title.node.level == OPENING and title.node.children[:1] == [first]
    return title.node.level <= BANNER or titles.is_title_case(title.key) or is_over_ratings


def _is_own_title(fact: Fact, person: Person) -> bool:
    """Whether a fact is his title, or another between that and his attributes."""
    if fact.sort != "title" or not person.titles:
        return False
    return person.titles[0].index <= fact.index < person.attributes[0].index


def take_kind(draft: Draft, person: Person, ratings: dict[str, Fact]) -> None:
    """Take his kind, with a doubt if it is a guess or a default."""
    facts = [fact for fact in draft.facts if fact.sort != "title" or _is_own_title(fact, person)]
    rated = [fact for fact in ratings.values() if fact.rating.value]  # a blank form has every line
    found = kind_of(draft.book, facts, rated)
    draft.kind_key = found.kind
    if found.evidence:
        # A copy is marked as used, since the fact may hold more than his kind.
        draft.report(replace(found.evidence), "kind", found.kind, found.is_sure)
    else:
        draft.doubts.append(Doubt("", SheetValue("kind", found.kind, 0)))


def take_fields(draft: Draft, person: Person) -> None:
    """Take whether he is hidden, and his side, clan, auspice, breed and form. The first counts."""
    # His title may give his clan, auspice or breed, where no field does.
    titles_as_fields = [
        replace(fact, sort="field", key=key, text=fact.text.replace("(", " "))
        for fact in draft.facts
        if _is_own_title(fact, person)
        for key in ("clan", "auspice", "breed")
    ]
    for fact in draft.facts_of("field") + titles_as_fields:
        if fact.key == "hidden" and draft.hidden is None:
            # Whatever it says but "no" hides him: showing him by mistake cannot be undone.
            draft.hidden = lookup(words()["toggle"], fact.text) != "off" and fact.text != "0"
            draft.report(fact, "hidden", "on" if draft.hidden else "off")
        elif fact.key == "group":
            _take_group(draft, fact)
        elif fact.key not in draft.choices and (choice := _choice_in(fact, draft)):
            draft.choices[fact.key] = choice
            draft.report(fact, fact.key, choice)


def _take_group(draft: Draft, heading: Fact) -> None:
    """Take the side of the heading over him, unless he names his own. Under `PCs` he is one."""
    heading.used = True
    if "side" not in draft.choices:
        draft.choices["side"] = heading.text
        draft.is_players = heading.text == "players"
        draft.report(heading, "side", heading.text)


def _choice_in(fact: Fact, draft: Draft) -> str:
    """Return the key that a field chooses, or nothing if his kind has no such field or choice."""
    book = draft.book
    if fact.key == "side":
        return lookup(words()["side"], fact.text) or titles.tidy_name(fact.text)
    if fact.key == "clan" and draft.kind.undead:
        return clan_in(book, fact.text)
    if fact.key in ("auspice", "breed", "form") and draft.kind.shifts:
        shapes = book.shapes(draft.kind_key)
        his_choices = {"auspice": book.auspice, "breed": shapes.breeds, "form": shapes.forms}
        for word in words_of(fact.text):
            key = lookup(getattr(book, fact.key), word)
            if key and fact.key == "form":
                key = book.own_form(draft.kind_key, key)
            if key and key in his_choices[fact.key]:
                return key
    return ""
