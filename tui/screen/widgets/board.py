"""How the ladder, the log and the sheet share the middle of the screen."""

from functools import partial

from textual.geometry import Size

from tui.screen.rows.board import Board
from tui.screen.rows.folding import roll_call
from tui.screen.rows.log import rows_of_closed_turn
from tui.screen.widgets.ladder import Ladder
from tui.screen.widgets.pane import Box
from tui.screen.widgets.panes import Drawn, Log, SheetCard
from tui.views import ground
from tui.wording import Wording
from tui.wording.lines import Line

_LOG_ROWS, _LEAST_LOG_ROWS, _LEAST_LADDER = 5, 3, 3
_LADDER_FRAME = 2
_ROLL_CALL_ROWS, _ROLL_CALL_ROWS_READ_BACK = 4, 1
_LEAST_PAGE = 8  # rows of log that are worth paging through
_ROWS_FOR_A_TRAIL = 12  # the ground may have one row in so many of the screen's


class GroundStrip(Drawn):
    """The places and who is where. With no places, it takes no room."""

    DEFAULT_CLASSES = "-empty"

    def show(self, board: Board) -> None:
        """Draw the board's ground, or hide the strip if it has none."""
        self.show_only_if(bool(board.ground))
        if board.ground:
            self.draw_with(partial(self._rows_of, board))

    def _rows_of(self, board: Board, width: int, height: int) -> list[Line]:
        return ground.rows(board.ground, width, max(2, self.app.size.height // _ROWS_FOR_A_TRAIL))


class BoardPanes(Box):
    """The ladder, and under it the ground, the log and the sheet."""

    def __init__(self, words: Wording, around: int) -> None:
        """`around` is how many of the screen's rows usually go to other things."""
        self._around = around
        self._words, self._board = words, Board()
        self.ladder, self.story = Ladder(self._ladder_rows), Log(words, self._roll_call)
        self.ground, self.sheet = GroundStrip(), SheetCard()
        story = Box(self.story, self.sheet, id="story")
        super().__init__(self.ladder, self.ground, story, id="board")

    def _ladder_rows(self, container: Size) -> int:
        """Return the most rows that the ladder may take.

        When a turn has just closed, the ladder makes way for its story. If it then cannot hold
        everyone, it gives place to a roll call, as it does while a low log is read back.
        """
        shared = container.height - self.story.styles.gutter.height - self.ground.outer_size.height
        usual = min(container.height, self._usual_ladder_rows(shared))
        if self.story.is_read_back and shared - usual < _LEAST_PAGE:
            return 0
        story = rows_of_closed_turn(self.ladder.board, self.story.room.width, shared)
        left = shared - story
        if not story or left >= usual:
            return usual
        return left if left >= self.ladder.board.rungs + _LADDER_FRAME else 0

    def _roll_call(self, width: int, height: int) -> list[Line]:
        """Return the lines that stand in for the ladder, in the rows that a log can spare."""
        if self._ladder_rows(self.size):
            return []
        if self.story.is_read_back:
            rows = min(_ROLL_CALL_ROWS_READ_BACK, height // 4)
        else:
            rows = min(_ROLL_CALL_ROWS, height - rows_of_closed_turn(self._board, width, height))
        return roll_call(self._words, self._board, width, rows)

    def _usual_ladder_rows(self, shared: int) -> int:
        """Return the ladder's part of the rows that it shares with the log's lines.

        The number stays as questions grow and shrink, until the log has no more rows to give.
        """
        height = self.app.size.height
        for_the_log = max(_LOG_ROWS + self.story.styles.gutter.height, (height - 6) * 3 // 10)
        steady = height - self._around - for_the_log
        return max(_LEAST_LADDER, min(steady, shared - _LEAST_LOG_ROWS))

    def turn_log(self, pages: int) -> None:
        """Scroll the log by this many pages, and let the ladder make way or come back."""
        self.story.turn(pages)
        self.ladder.redraw()

    def show(self, words: Wording, board: Board) -> None:
        """Give the board to each pane."""
        self._words, self._board = words, board
        for_the_log = self.app.size.height - self._around - board.rungs - _LADDER_FRAME
        # After the fight, the fallen are what is asked about.
        self.ladder.show(words, board, fold=for_the_log < _LEAST_PAGE and board.phase != "over")
        self.ground.show(board)
        self.story.show(words, board)
        self.sheet.show(board.sheet)
