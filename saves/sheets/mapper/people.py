"""Which facts are whose. A character is a set of attributes, with what stands around it."""

from saves.sheets.mapper.facts import Fact
from saves.sheets.mapper.placing import FULL_SHEET, Bounds, Person, place_person
from saves.sheets.mapper.short_entries import with_short_entries
from saves.sheets.mapper.stand_ins import promote_stand_ins
from saves.sheets.reading import FilePlace
from saves.sheets.tree import ENTRY, OPENING
from saves.sheets.vocabulary import WORDS

_ENOUGH_ATTRIBUTES = 3  # to be a character's own set
_MOST_SETS_AHEAD = 5  # that are looked at for the next character


def find_people(facts: list[Fact], file: str) -> list[Person]:
    """Find the characters among a file's facts, and give each his own. `file` is its name."""
    promote_stand_ins(facts)
    # A line with a name field is one character's row of a table, however few attributes it has.
    rows = {fact.node.place for fact in facts if fact.is_header_field and fact.key == "name"}
    sets = _sets_of_attributes(facts, rows) or _first_rating_as_set(facts)
    people: list[Person] = []
    for index, attributes in enumerate(sets):
        person = place_person(attributes, facts, _bounds(sets, index, len(facts)), file)
        is_row = attributes[0].node.place in rows and bool(attributes[0].rating.value)
        if not people or is_row or _is_someone_new(person, people[-1]):
            people.append(person)

    people = _with_those_of_notes(with_short_entries(people, facts), facts)
    if len(people) == 1:
        _share_out(people[0], facts, len(facts), is_alone=True)
    elif people:
        people[0].strays.extend(facts[: people[0].start])
        ends = [person.start for person in people[1:]] + [len(facts)]
        for person, end in zip(people, ends, strict=True):
            _share_out(person, facts, end, is_alone=False)
    return people


def _with_those_of_notes(people: list[Person], facts: list[Fact]) -> list[Person]:
    """Add the characters whom hasty notes name, in place of any who have the same lines."""
    named = []
    for title in facts:
        if title.sort == "title" and title.node.is_name:
            ratings = [e for e in facts[title.index : title.end] if e.sort == "rating" and e.key]
            ratings = [each for each in ratings if each.node.is_restated] or ratings
            attributes = [each for each in ratings if each.is_attribute]
            titles = [title] if title.key else []
            named.append(Person(attributes or ratings, title.index, titles, stated_name=""))
    named = [each for each in named if each.attributes]
    starts = {each.start for each in named}
    others = [e for e in people if not (e.attributes[0].node.is_restated or e.start in starts)]
    return sorted(named + others, key=lambda each: each.start)


def _sets_of_attributes(facts: list[Fact], rows: set[FilePlace]) -> list[list[Fact]]:
    """Group the attributes. A set ends where one comes again, or with its heading or its row."""
    sets = []
    current: dict[str, Fact] = {}
    heading_end = len(facts)
    last_place: FilePlace = 0  # of the newest attribute
    last_name = 0  # the index of the newest name that opens a paragraph or has attributes
    for fact in facts:
        is_named_heading = fact.is_heading and fact.is_named_title
        is_complete = len(current) >= _ENOUGH_ATTRIBUTES or "essence" in current
        leaves_heading = is_named_heading and fact.index >= heading_end
        place = fact.node.place
        is_next_row = bool(current) and place != last_place and {place, last_place} <= rows
        # A spirit shares no attribute with his neighbors, so only a name parts him from them.
        has_spirit = is_complete and "essence" in (fact.key, *current)
        is_parted = is_next_row or (has_spirit and _is_before(current, last_name))
        starts_anew = fact.is_attribute and (fact.key in current or is_parted)
        ends_section = leaves_heading and (is_complete or (current and fact.is_markdown_heading))
        if starts_anew or ends_section:
            # With a name between them, the later ones were already the next character's.
            cut = last_name if starts_anew and not is_next_row else len(facts)
            his = [each for each in current.values() if each.index < cut] or list(current.values())
            sets.append(his)
            current = {key: each for key, each in current.items() if each not in his}
        if fact.is_named_title and (fact.node.level <= OPENING or fact.node.holds_attribute):
            last_name = fact.index
        if fact.is_attribute:
            current[fact.key] = fact
            last_place = place
        elif is_named_heading and not current:
            heading_end = fact.end
    if current:
        sets.append(list(current.values()))
    return sets


def _is_before(attributes: dict[str, Fact], index: int) -> bool:
    return all(each.index < index for each in attributes.values())


def _first_rating_as_set(facts: list[Fact]) -> list[list[Fact]]:
    """Let the first rating of any trait stand for the attributes, in a file that has none."""
    for fact in facts:
        if fact.rating.key and fact.part != "pools" and fact.is_firm:
            return [[fact]]
    return []


def _bounds(sets: list[list[Fact]], index: int, count_of_facts: int) -> Bounds:
    """Return what lies between the sets before and after one. A lone attribute ends nothing."""
    start = sets[index - 1][-1].index + 1 if index else 0
    for later in sets[index + 1 : index + 1 + _MOST_SETS_AHEAD]:
        if len(later) > 1:
            return Bounds(start, later[0].index)
    return Bounds(start, count_of_facts)


def _is_someone_new(person: Person, last: Person) -> bool:
    """Whether these attributes are a second character's, and not more of the last one's."""
    rated = [fact for fact in person.attributes if fact.rating.value]
    if len(rated) < min(_ENOUGH_ATTRIBUTES, len(last.attributes)):
        is_spirit = person.attributes[0].key == "essence"
        return bool(person.name) and (is_spirit or (bool(rated) and _is_next_entry(person, last)))

    if not person.name:
        # A full sheet may rate him twice, but short notes do not. His card asks for the name.
        is_in_text = isinstance(person.attributes[0].node.place, int)
        return not last.name or (is_in_text and len(last.attributes) < FULL_SHEET)
    if last.stated_name and not person.stated_name and person.name[0].islower():
        return False  # where one has a name field, a mere key such as `bonuses` names no one
    if person.name != last.name:
        return True
    # Two thugs may have one name, but front matter and then a titled sheet are one man.
    return bool(person.titles) == bool(last.titles)


def _is_next_entry(person: Person, last: Person) -> bool:
    """Whether each has his attributes under his name, and the second name opens a new entry."""
    if not all(
        each.titles and each.titles[0].covers(each.attributes[0]) for each in (person, last)
    ):
        return False
    title = person.titles[0]
    return person.name != last.name and (title.is_introduction or title.is_peer_of(last.titles[0]))


def _share_out(person: Person, facts: list[Fact], end: int, is_alone: bool) -> None:
    """Give a character his facts, up to `end`. Sections about someone else become his strays."""
    first = person.attributes[0]
    own_keys = {fact.key for fact in facts[person.start : first.index] if fact.is_header_field}
    stray_end = 0
    for fact in facts[0 if is_alone else person.start : end]:
        is_over_him = fact.index <= first.index and fact.end > person.start
        heads_section = (fact.is_heading and fact.key) or fact.is_introduction
        if fact.index >= stray_end and heads_section and not is_over_him:
            section = facts[fact.index : min(fact.end, end)]
            if _is_about_another(fact, section, person, own_keys, is_alone):
                stray_end = fact.end
        if fact.index < stray_end:
            person.strays.append(fact)
        else:
            person.facts.append(fact)


def _is_about_another(
    heading: Fact, section: list[Fact], person: Person, own_keys: set[str], is_alone: bool
) -> bool:
    """Whether a heading's section is about someone who has no attributes, such as his sire."""
    if any(fact.is_attribute for fact in section):
        return False
    telling_keys = {fact.key for fact in section if fact.is_header_field} & WORDS["telling"]
    if telling_keys & own_keys:
        return True  # a second name or clan
    his_level = person.titles[0].node.level if person.titles else 0
    is_peer = heading.node.level <= his_level < ENTRY
    return is_peer and (bool(telling_keys) or not is_alone)
