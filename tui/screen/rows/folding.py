"""The ladder made smaller: the fallen in one row, or everyone in a few lines."""

from tui.screen.rows.board import Board, Rung
from tui.wording import Wording
from tui.wording.lines import Line, cropped, joined, packed, toned

_COMMA: Line = ((", ", "dim"),)
_SPACE: Line = ((" ", "gap"),)
_LEAST_FOLDED = 2
_SHORTEST_ENTRY = 6  # cells: a number, a letter and the dot after them


def with_fallen_folded(words: Wording, board: Board) -> Board:
    """Return the board with one last row for all the fallen whom the question does not concern."""
    fallen = [place for place in board.fallen if place not in board.spoken_of]
    if len(fallen) < _LEAST_FOLDED:
        return board
    kept = [place for place in range(board.rungs) if place not in fallen]

    def rung(place: int, room: int) -> Rung:
        if place < len(kept):
            return board.rung(kept[place], room)
        names = joined((board.rung(each, room).numbered_name for each in fallen), _COMMA)
        return Rung(
            head=toned(" · ", "dim"),
            name=words.line("ladder_fallen", "dim", count=len(fallen)),
            actions=(cropped(names, room),),
            marks=(words.line("ladder_unfold", "dim"),),
        )

    spoken_of = tuple(map(kept.index, board.spoken_of))
    return board._replace(rungs=len(kept) + 1, rung=rung, spoken_of=spoken_of, fallen=())


def roll_call(words: Wording, board: Board, width: int, most: int) -> list[Line]:
    """Say how everyone stands, in at most `most` rows.

    If not all fit, those whom the question concerns come first, then the hurt, and the fallen last.
    Those who are left out are counted at the end.
    """
    if most < 1:
        return []
    rungs = [board.rung(place, width) for place in range(board.rungs)]
    entries = [joined([each.numbered_name, each.condition], _SPACE) for each in rungs]
    rows = packed(entries, width)
    if len(rows) <= most:
        return rows

    def rank(place: int) -> tuple[bool, bool, bool]:
        return place not in board.spoken_of, place in board.fallen, not rungs[place].condition

    ranked = [entries[place] for place in sorted(range(board.rungs), key=rank)]
    for shown in range(min(len(ranked) - 1, most * width // _SHORTEST_ENTRY), 0, -1):
        more = words.line("roll_call_more", "dim", count=len(ranked) - shown)
        rows = packed([*ranked[:shown], more], width)
        if len(rows) <= most:
            return rows
    return [cropped(ranked[0], width)]
