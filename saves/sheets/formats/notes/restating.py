"""Each line of a character's notes, said again as the values that a tidy sheet would have."""

from collections.abc import Iterable

from saves.sheets.descriptions import Remark, what_he_is
from saves.sheets.formats import prose
from saves.sheets.formats.notes.afterthoughts import afterthoughts
from saves.sheets.formats.notes.entries import SURE, Entry, Name, entries_in
from saves.sheets.formats.notes.items import Value, labelled_items
from saves.sheets.formats.notes.lines import NoteLine
from saves.sheets.formats.notes.remarks import his_form
from saves.sheets.formats.notes.spots import blanked
from saves.sheets.labels import field_of, is_exact_label, part_of
from saves.sheets.side_headings import side_of_heading
from saves.sheets.titles import is_title_case
from saves.sheets.tree import BANNER, LINE, OPENING, Node
from saves.sheets.vocabulary import WORDS, is_prose, phrase, shows_a_character

_SIDE_LEVEL = BANNER - 1  # it stands over any name but a heading


def restated(every_line: Iterable[NoteLine]) -> dict[int, list[Node]]:
    """Map the number of each line that was understood to the nodes that stand for it."""
    lines = _unless_a_sheet(every_line)
    entries = entries_in(lines)
    if not _are_hasty_notes(entries, lines):
        return {}
    nodes: dict[int, list[Node]] = {}
    for entry in entries:
        nodes |= _nodes_of(entry, lines)
    for entry, line in afterthoughts(entries, lines):
        nodes[lines[entry.name.line].number] += _restated_line(line, 0, 0, otherwise="notes")
        nodes[line.number] = []
    for line in lines:
        if line.is_table_head:
            nodes[line.number] = []
        elif not line.heading and not line.rated and side_of_heading(line.text):
            nodes[line.number] = [Node(line.text, "", line.number, level=_SIDE_LEVEL)]
    return nodes


def _unless_a_sheet(every_line: Iterable[NoteLine]) -> list[NoteLine]:
    """List the lines, or none as soon as a `Name:` field or the social attributes show a sheet."""
    lines = []
    rated: set[str] = set()
    has_columns = False
    for line in every_line:
        rated |= line.rated
        label = line.text.partition(":")[0]
        has_columns = has_columns or label.casefold() in WORDS["columns"]
        # A page may have broken the other social attributes, and a beast has none.
        is_whole = has_columns and ("intelligence" in rated or WORDS["social"] & rated)
        if field_of(label) == "name" or WORDS["social"] <= rated or is_whole:
            return []
        lines.append(line)
    return lines


def _are_hasty_notes(entries: list[Entry], lines: list[NoteLine]) -> bool:
    """Whether a text is several short entries, or one paragraph under what is surely a name."""
    sure = [e for e in entries if e.name.signs > SURE or any(map(shows_a_character, e.rated))]
    if len(sure) != 1:
        return bool(sure)
    name, goes_on = sure[0].name, any(line.text for line in lines[sure[0].last + 1 :])
    return name.signs > SURE and not lines[name.line].heading and not goes_on


def _nodes_of(entry: Entry, lines: list[NoteLine]) -> dict[int, list[Node]]:
    """Restate one character's lines. A list under a label such as `Gifts:` stays as it is."""
    name, first = entry.name, lines[entry.name.line]
    nodes = {first.number: _head(name, first) + _restated_line(first, name.end, first.rated_from)}
    is_in_list = False
    for index in range(name.line + 1, entry.last + 1):
        line = lines[index]
        is_in_list = _heads_a_list(line.text) or (is_in_list and not line.rated)
        if not is_in_list and _stands_by_itself(line, lines[index - 1]):
            rated_from = line.rated_from if index <= entry.first_rated else 0
            nodes[line.number] = _restated_line(line, 0, rated_from)
    return nodes


def _head(name: Name, line: NoteLine) -> list[Node]:
    """Make his title, and his kind or clan if that is all his name is, as in `Fomori x3`."""
    title = f"{name.text} x{name.copies}" if name.copies > 1 else name.text
    whole = (0, len(name.text))
    kinds = [each for each in what_he_is(name.text) if (each.start, each.end) == whole]
    return [
        Node(title, "", line.number, level=line.heading or _level_of(name), is_restated=True),
        *(_node(Value(each.field, each.value), line) for each in kinds),
    ]


def _level_of(name: Name) -> int:
    """Return how much a name stands out. The card may ask about one that is a mere `LINE`."""
    if name.is_bold:
        return BANNER
    is_described = is_prose(name.text) and not is_title_case(name.text)  # `her bodyguard`
    return OPENING if name.signs >= SURE and not is_described else LINE


def _stands_by_itself(line: NoteLine, before: NoteLine) -> bool:
    """Whether a line has ratings or no label, and is no part of a list that runs over lines."""
    is_wrapped = line.text.endswith((",", "-")) or before.text.endswith((",", "-"))
    has_label = phrase("any_label").match(line.text) or _labelled_from(line.text, 0) == 0
    return not is_wrapped and (bool(line.rated) or not has_label)


def _heads_a_list(text: str) -> bool:
    """Whether a line is nothing but a label such as `Gifts:`."""
    is_bare = text.endswith(":") or (is_exact_label(text) and text.replace(" ", "").isalpha())
    return is_bare and _is_own_label(text.rstrip(":"))


def _is_own_label(label: str) -> bool:
    """Whether the mapper reads what follows this label better, as it does after `Gifts:`."""
    return field_of(label) not in ("", "form") or part_of(label) not in ("", "stats", "shape")


def _labelled_from(text: str, start: int) -> int:
    """Return where the first such label begins, or else the text's length."""
    for match in phrase("noted_label").finditer(text, start):
        if _is_own_label(match[1]) or phrase("other_shape").fullmatch(match[1]):
            return match.start(1)
    return len(text)


def _restated_line(line: NoteLine, start: int, rated_from: int, otherwise: str = "") -> list[Node]:
    """Restate a line from `start` on. Up to `rated_from`, it says who he is."""
    labelled_from = _labelled_from(line.text, start)
    text = blanked(line.text[:labelled_from], 0, start)
    spots = [spot for spot in line.spots if start <= spot.start < labelled_from]
    for spot in spots:
        text = blanked(text, spot.start, spot.end)
    remarks = _remarks_in(text, rated_from)
    for remark in remarks:
        text = blanked(text, remark.start, remark.end)

    values = [Value(each.field, each.value) for each in remarks]
    if spots:
        values.append(Value("", ", ".join(spot.restated for spot in spots)))
    values += labelled_items(text[:rated_from], otherwise="concept")
    values += labelled_items(text[rated_from:], otherwise)
    nodes = [_node(value, line) for value in values]
    if labelled_from < len(line.text):
        nodes += prose.entries_in(line.text[labelled_from:], line.number)
    return nodes


def _remarks_in(text: str, rated_from: int) -> list[Remark]:
    """List his form and what he is, outside any plan. Of two for one field, the first counts."""
    taken = [match.span() for match in phrase("plan").finditer(text)]
    remarks = []
    for remark in (*his_form(text, rated_from), *what_he_is(text[:rated_from])):
        if not any(start <= remark.start < end for start, end in taken):
            remarks.append(remark)
            taken.append((remark.start, remark.end))
    # A human ghoul is a ghoul, and a vampire hunter is a mortal.
    return sorted(remarks, key=lambda each: (each.value != "ghoul", each.value != "mortal"))


def _node(value: Value, line: NoteLine) -> Node:
    return Node(value.label, value.text, line.number, is_restated=True)
