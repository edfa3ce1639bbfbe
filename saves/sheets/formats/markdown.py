"""Markdown, of which plain text is a case. Front matter and statblocks are YAML."""

from collections.abc import Iterator
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.token import Token

from saves.sheets.formats import prose
from saves.sheets.formats.grids import GridRow, cells_of, grid_nodes
from saves.sheets.formats.inline import plain_text
from saves.sheets.formats.notes.lines import note_lines
from saves.sheets.formats.notes.restating import restated
from saves.sheets.formats.outline import TreeBuilder
from saves.sheets.formats.scales import scale_tables
from saves.sheets.labels import is_label
from saves.sheets.limits import LIMITS, check_limit
from saves.sheets.ratings import traits_in
from saves.sheets.tree import Node
from saves.sheets.vocabulary import WORDS, phrase

# In notes an indented line is no code, a rule under a paragraph makes no heading of it, and a
# table may lack the rule under its head, so its rows are taken as they come.
_PARSER = MarkdownIt("commonmark", {"maxNesting": LIMITS["too_deep"] + 2})
_PARSER.disable(["code", "lheading", "html_block", "reference", "inline"])
_Notes = dict[int, list[Node]]  # what stands for a line of hasty notes or a scale, by its number
_BOX_SIDES = str.maketrans("│║┃", "|||")


def parse(text: str) -> Node:
    """Parse Markdown or plain text into a tree."""
    text = phrase("page_reference").sub("", phrase("not_text").sub("", text))
    text = phrase("wiki_link").sub(r"\1", text).translate(_BOX_SIDES)
    outline = TreeBuilder()

    front = phrase("front_matter").match(text)
    if front and ":" in front[1]:
        first_line = text.count("\n", 0, front.start(1)) + 1
        _add_yaml(outline, front[1], first_line)
        text = "\n" * front[0].count("\n") + text[front.end() :]  # the lines keep their numbers

    heading_level = 0  # of the heading that the last token opened
    tokens = _PARSER.parse(prose.without_page_marks(text))
    source = text.split("\n")
    scales = scale_tables(source)
    notes = restated(each for each in note_lines(tokens, source) if each.number not in scales)
    notes |= scales
    for token in _without_numbered_paragraphs(tokens):
        check_limit("too_deep", token.level)
        line = token.map[0] + 1 if token.map else 0
        outline.start_paragraph()
        if token.type in ("list_item_open", "list_item_close"):
            outline.change_list_depth(token.nesting)
        elif heading_level and line in notes:
            outline.add_restated(notes[line])
        elif heading_level:
            _add_heading(outline, plain_text(token.content), line, heading_level)
        elif token.content:
            _add_block(outline, token, line, notes)
        heading_level = int(token.tag[1]) if token.type == "heading_open" else 0
    return outline.root


def _without_numbered_paragraphs(tokens: list[Token]) -> Iterator[Token]:
    """Drop the marks of each numbered item of several lines, which is a plain paragraph."""
    is_dropped = False
    for index, token in enumerate(tokens):
        is_outer_mark = token.level == 1 and token.type.startswith("list_item")
        if is_outer_mark and token.nesting == 1:
            text = "".join(each.content for each in tokens[index : index + 3])
            is_dropped = token.markup in ".)" and "\n" in text
        if not (is_outer_mark and is_dropped):
            yield token


def _add_heading(outline: TreeBuilder, title: str, line: int, level: int) -> None:
    """Add a heading. It stays whole unless it holds values, as `## Willpower: 6` does."""
    nodes = prose.entries_in(title, line)
    label = nodes[0].label
    if not (label and (is_label(label) or traits_in(title))):
        nodes = [Node(title.rstrip(":"), "", line)]
    nodes[0].level = level
    outline.add(nodes)


def _add_block(outline: TreeBuilder, token: Token, line: int, notes: _Notes) -> None:
    """Add a paragraph, or a fenced block of text or YAML. A block of program code is skipped."""
    if token.type != "fence":
        _add_lines(outline, token.content, line, notes)
        return
    language = token.info.strip().lower()
    if language in WORDS["programs"]:
        return
    if language in WORDS["data"] or phrase("nested").search(token.content):
        _add_yaml(outline, token.content, line + 1)
    else:
        _add_lines(outline, token.content, line + 1, {})


def _add_yaml(outline: TreeBuilder, source: str, first_line: int) -> None:
    """Add a block of YAML. Obsidian takes much that is not quite YAML, which is read as lines."""
    from saves.sheets.formats import yaml_text  # its library is slow to import

    tree = yaml_text.parse(source, first_line)
    if tree:
        outline.add(tree.children)
    else:
        _add_lines(outline, phrase("yaml_comment").sub("", source), first_line, {})


def _add_lines(outline: TreeBuilder, source: str, first_line: int, notes: _Notes) -> None:
    """Add lines of text. Those that follow each other as rows are read together, as a table."""
    numbered = enumerate(source.split("\n"), first_line)
    for is_table, lines in groupby(numbered, lambda pair: _is_row(pair[0], pair[1], notes)):
        if is_table:
            outline.add(grid_nodes([_row(number, line) for number, line in lines]))
        else:
            for number, line in lines:
                if number in notes:
                    outline.add_restated(notes[number])
                else:
                    is_bold = bool(phrase("all_bold").fullmatch(line))
                    outline.add_line(plain_text(line), number, is_bold)


def _is_row(number: int, line: str, notes: _Notes) -> bool:
    return number not in notes and bool(cells_of(line))


def _row(number: int, line: str) -> GridRow:
    return GridRow(number, [plain_text(cell) for cell in cells_of(line)])
