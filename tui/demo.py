"""The duel as a lesson: a line at each step on why, and its answer on Enter."""

from saves.folders import EXAMPLES
from tui import launch
from tui.conversation import Desk, Glimpse, Reply
from tui.keeper import Keeper
from tui.launch import Options
from tui.lines import Line
from tui.runner import Runner

ANSWERS = ("6", "3", "3", "1", "1", "2 3", "2 3r", "0", "6", "", "4", "7")


class Demo(Runner):
    def _step(self) -> int | None:
        """How far the lesson has come; `None` once the user has gone his own way."""
        typed = tuple(step.line for step in self.history.steps[1 : self.history.cursor])
        return len(typed) if typed == ANSWERS[: len(typed)] else None

    def _answer(self, line: str) -> str:
        step = self._step()
        return line if line.strip() or step is None or step == len(ANSWERS) else ANSWERS[step]

    def lesson(self) -> list[Line]:
        step, words = self._step(), self.desk.words
        return [] if step is None else [words.filled(words.catalog["demo"]["steps"][step], "note")]

    def glimpse(self, line: str) -> Glimpse:
        answer = self._answer(line)
        glimpse = super().glimpse(answer)
        if answer == line or not glimpse.preview:
            return glimpse
        (mark, *first), *rest = glimpse.preview
        return Glimpse([(mark, (answer, "key"), (" · ", "dim"), *first), *rest])

    def submit(self, line: str) -> Reply:
        return super().submit(line if self.pasting is not None else self._answer(line))


def start_demo(desk: Desk, options: Options) -> Runner:
    """Under the book's own rules, whatever the settings; kept only if `--save` says where."""
    options = options._replace(files=[EXAMPLES / "duel.toml"], rules="")
    history, report = launch.gathered(Desk(desk.words), options, desk.words.say("demo_title"))
    return launch.seated(Demo(desk, history, Keeper(keeps=False)), options, report)
