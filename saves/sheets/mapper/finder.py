"""The facts of a tree, in order, each with the part of the sheet that it stands in."""

import re

from saves.sheets.armory import is_attack
from saves.sheets.labels import (
    field_of,
    figure_of,
    is_label,
    is_nothing,
    part_of,
    trait_of,
    traits_named,
)
from saves.sheets.mapper import lists, records
from saves.sheets.mapper.bylines import byline_remarks
from saves.sheets.mapper.cells import rating_line
from saves.sheets.mapper.facts import Fact, Findings
from saves.sheets.mapper.kinds import clan_in
from saves.sheets.mapper.mentions import find_mentions
from saves.sheets.ratings import WrittenRating, is_rating, rates_only_damage, ratings_in, traits_in
from saves.sheets.titles import name_in_field, name_in_title
from saves.sheets.tree import Node
from saves.sheets.vocabulary import (
    DAMAGE_TYPES,
    PARTS,
    STOCK_BOOK,
    WORDS,
    group_of,
    has_word,
    is_prose,
    phrase,
    squashed,
    words_of,
)


def find_facts(root: Node) -> list[Fact]:
    """List all that a tree says, in the order of the file."""
    records.normalize(root)
    facts: list[Fact] = []
    for node in root.children:
        _visit(facts, node, "")
    for index, fact in enumerate(facts):
        fact.index = index
    return facts


def _visit(facts: list[Fact], node: Node, outer_part: str) -> None:
    """Add to `facts` what this node and those below it say."""
    if node.is_left_unread:
        facts.append(Fact("other", "", node.text, node, "story"))
        return
    own_part = _part_opened(node, outer_part)
    part = _part_within(node, own_part, outer_part)
    generation = _generation_in_title(node, outer_part)

    field = _field(node, outer_part)
    if field:
        facts.extend(generation)
        if not is_nothing(field.text):
            facts.append(field)
        has_more_below = field.text == node.text and node.children
        if not has_more_below:
            return

    title = _title(node, part)
    if title:
        facts.append(title)
    if not field:
        facts.extend(generation)  # after the title, or it would go to the character before
    if title:
        facts.extend(_byline_facts(title))
    to_read = _add_own_facts(facts, node, part, is_heading=bool(own_part))
    inner_part = part_below(node, part)
    for child in to_read:
        _visit(facts, child, inner_part)
    if title:
        title.end = len(facts)


def part_at(node: Node, outer_part: str) -> str:
    """Return the part of the sheet in which this node's own text stands."""
    return _part_within(node, _part_opened(node, outer_part), outer_part)


def part_below(node: Node, part: str) -> str:
    """Return the part in which the nodes below this one stand, given its own."""
    return "workings" if _is_discipline(node) else part


def _part_opened(node: Node, outer_part: str) -> str:
    """Return the part of the sheet that a node's label opens, or nothing."""
    if node.is_thing or node.is_name:
        return ""
    is_items_key = node.label in WORDS["description_headings"]  # in small letters, as in data
    if is_items_key and node.is_entry and outer_part in (*WORDS["lists"], "shape"):
        return ""
    if outer_part in WORDS["lists"] and node.is_entry:
        # In a list, `Low Self-Image` and `Horrid Form` head nothing, but `Merits and Flaws` does.
        nouns = set(words_of(node.label)) - WORDS["joining"]
        if not nouns <= PARTS.keys():
            return ""
    if squashed(node.label) == "background":
        # It is his story, unless it is a key in data or has ratings.
        has_ratings = ratings_in(node.text) and not is_prose(node.text)
        if node.label.islower() or has_ratings:
            return "backgrounds"
    return part_of(node.label)


def _part_within(node: Node, own_part: str, outer_part: str) -> str:
    """Return the part that holds inside a node: the one that it opens, or the one around it."""
    if node.is_name:
        return ""
    if own_part not in ("", "stats"):
        return own_part
    if outer_part in WORDS["sealed"]:
        return outer_part  # `Physical` under `Crinos` is still that form's
    if node.holds_attribute:
        return own_part  # attributes end a story or a list
    if own_part and outer_part in ("", "story"):
        return own_part
    return outer_part


def _is_discipline(node: Node) -> bool:
    """Whether a node names a Discipline, so that what is below it tells how that works."""
    name = re.sub(r"[\d●•].*", "", node.written)
    return group_of(trait_of(name)) == "discipline"


def _generation_in_title(node: Node, part: str) -> list[Fact]:
    """Find `9th generation` in a title, or in a field such as the clan."""
    if not node.is_entry or field_of(node.label) in WORDS["hinting"]:
        return _generation_in(node.written, node, part)
    return _generation_in(node.label, node, part) if node.holds_attribute else []


def _generation_in(text: str, node: Node, part: str) -> list[Fact]:
    ordinal = phrase("last_ordinal").search(text)
    if ordinal and clan_in(STOCK_BOOK, text):  # `Ann Lee - Ventrue 10th`
        return _rating_facts(f"generation {ordinal[1]}", node, part)
    match = phrase("generation").search(text)
    if not match:
        return []
    return _rating_facts(f"generation {match[1] or match[2]}", node, part)


def _byline_facts(title: Fact) -> list[Fact]:
    """Find what the line under a name says that he is. It counts as more of his title."""
    if not title.key:
        return []
    facts = []
    for line, remark in byline_remarks(title.node):
        facts.append(Fact("title", "", remark, line, title.part))
        facts.extend(_generation_in(remark, line, title.part))
    return facts


def _title(node: Node, part: str) -> Fact | None:
    """Return the node as a title, if it heads anything but the items of a list."""
    names_ratings = node.label and not is_label(node.label) and len(traits_in(node.text)) > 1
    heads_something = node.children or not node.is_entry or names_ratings
    if not node.holds_attribute and (not heads_something or part in WORDS["lists"]):
        return None
    if node.is_name:
        return Fact("title", name_in_field(node.label), node.label, node, part)
    has_value = ratings_in(node.text) or (node.label and node.is_entry)
    text = node.label if has_value else node.written
    name = "" if part in WORDS["sealed"] else name_in_title(text)
    return Fact("title", name, text, node, part)


def _field(node: Node, part: str) -> Fact | None:
    """Return the node as a field of the character, such as `Clan: Brujah`, if it is one."""
    key = field_of(node.label)
    if not key or node.is_thing or node.is_name or node.holds_attribute:
        return None
    if key == "path" and (ratings_in(node.text) or not node.text or part in WORDS["lists"]):
        return None  # a rating or a heading, and maybe of sorcery
    # Among powers, `Name:` and `Type:` are the power's own.
    may_be_an_items = key in WORDS["head"] or is_prose(node.text) or not node.text
    if may_be_an_items and part in ("backgrounds", "powers", "workings"):
        return None

    text = _field_text(node, key)
    if node.children and not (text and rates_only_damage(text)):
        return None  # a heading, with more under it than the field's value
    if field_of(text) == key:
        return None  # the head of a column: `Name: Имя`
    return Fact("field", key, text, node, part)


def _field_text(node: Node, key: str) -> str:
    """Return a field's value, which may be spread over the nodes below it."""
    is_plain_list = not node.text and not any(child.label for child in node.children)
    if key in WORDS["spread"] or is_plain_list:
        rows = [node.text]
        for row in node.children:
            rows.append(" ".join([row.written, *(cell.text for cell in row.descendants())]))
        return ", ".join(row for row in rows if row)
    return node.text or records.child_text(node, *WORDS["naming"], *WORDS["values"], "full")


def _add_own_facts(facts: list[Fact], node: Node, part: str, is_heading: bool) -> list[Node]:
    """Add to `facts` what the node itself says, and return the children that are yet to be read."""
    if part == "specialties" and (specialties := lists.find_specialties(node, is_heading)):
        facts.extend(specialties)
        return node.children if is_heading else []

    from_cells = rating_line(node, is_heading)
    if from_cells:
        text = from_cells.text
    elif is_heading and not is_rating(node.text):
        text = node.text
    else:
        text = node.written

    if part == "powers" and (not traits_in(text) or ":" in node.label):
        findings = lists.find_powers(node, is_heading)
    elif (part in ("gear", "stored") and rates_only_damage(text)) or is_attack(node):
        if figure_of(node.label):
            _add_figure(facts, node)
            return []
        findings = lists.find_gear(node, part, is_heading)
    elif from_cells:
        others = [
            child
            for child in node.children
            if child.children or traits_named(child.label or child.text)
        ]
        findings = Findings(_rating_facts(text, node, part, from_cells.unsure), others)
    else:
        found = _rating_facts(text, node, part) + find_mentions(text, node, part)
        findings = Findings(found, node.children)
    facts.extend(findings.facts)
    return findings.to_read


def _add_figure(facts: list[Fact], node: Node) -> None:
    """Add a line such as `Range: 20` to the weapon before it. With none, it is left unread."""
    if not facts or facts[-1].sort != "gear":
        facts.append(Fact("other", "", "", node))
    facts[-1].text = f"{facts[-1].text}; {node.written}".lstrip("; ")


def _rating_facts(text: str, node: Node, part: str, unsure: bool = False) -> list[Fact]:
    """Make a fact of each rating in a text. One that cannot be his own is marked as in passing."""
    ratings = ratings_in(text)
    facts = []
    for rating in ratings:
        if rating.in_passing and not rating.key:
            continue
        if rating.key == "blood" and has_word(node.label, "paths"):
            rating = rating._replace(key="path_of_blood")
        if unsure or _may_be_pool(rating, part):
            rating = rating._replace(unsure=True)
        if not _can_be_his(rating, node, part, len(ratings)):
            rating = rating._replace(in_passing=True)
        facts.append(Fact("rating", rating.key, rating.written, node, part, rating))
    return facts


def _may_be_pool(rating: WrittenRating, part: str) -> bool:
    """Whether this is an ability under `Combat` or among gear, where it may be a whole pool."""
    return group_of(rating.key) == "ability" and part in ("combat", "gear")


def _can_be_his(rating: WrittenRating, node: Node, part: str, ratings_in_line: int) -> bool:
    """Whether a number in this part of a sheet can be the character's own rating."""
    is_labelled = bool(traits_named(node.label))
    if rating.key in DAMAGE_TYPES and not is_labelled:
        return False  # `Regenerates: 1 lethal` is no wound
    if _may_be_pool(rating, part) and rating.value > 5:
        return False
    if part == "story":
        stands_out = is_labelled or node.written == rating.written or ratings_in_line > 2
        if not stands_out:
            return False
    # words.toml lists the parts that hold no rating of a group, as `no_attribute` and so on.
    return part not in WORDS.get(f"no_{group_of(rating.key)}", ())
