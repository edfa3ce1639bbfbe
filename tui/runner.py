"""One fight in play: a line goes in, is saved, and only then is shown."""

from collections.abc import Iterator

from rules import engine, limits
from rules.events import Entry, Refused
from rules.fight import Fight
from rules.scene import Command
from saves import save_format
from saves.files import MEGABYTE, Unusable, clean
from saves.history import History
from saves.owner import Held
from saves.save_format import Step
from tui.conversation import Conversation, Desk, Glimpse, Reply
from tui.keeper import Keeper, Notice, held_notice
from tui.lines import Line, retoned, toned
from tui.prompt import commands
from tui.prompt.context import Chore, Context
from tui.views import question as asking
from tui.views.log import entry_line
from tui.views.preview import preview
from tui.views.summary import summary_lines

_HEADER_ROOM = MEGABYTE
_RECAP = 8


class Runner(Conversation):
    def __init__(self, desk: Desk, history: History, keeper: Keeper) -> None:
        super().__init__(desk)
        self.history, self.keeper = history, keeper
        # Said in the log after the step that they follow, but no part of the fight.
        self.notices: dict[int, list[Notice]] = {}
        self.pasting: list[str] | None = None
        self._context: Context | None = None
        self._lines: dict[int, tuple[Entry, Line]] = {}
        self._lines_of: object = None

    @property
    def fight(self) -> Fight:
        return self.history.fight

    @property
    def context(self) -> Context:
        if not self._context or self._context.fight is not self.fight:
            self._context = Context(self.fight, self.desk.roster)
        return self._context

    def notify(self, *notices: Notice) -> list[Line]:
        self.notices.setdefault(self.history.cursor, []).extend(notices)
        return [self._notice_line(each) for each in notices]

    def _notice_line(self, notice: Notice) -> Line:
        words = self.desk.words
        if isinstance(notice, Unusable):
            return words.problem(notice, "warn")
        return words.told(notice, self.fight, "note")

    def log_backwards(self) -> Iterator[Line]:
        fight, words = self.fight, self.desk.words
        names = (words, [each.name for each in fight.cast])
        if names != self._lines_of or len(self._lines) > 4096:
            self._lines, self._lines_of = {}, names
        for cursor in range(self.history.cursor, 0, -1):
            yield from map(self._notice_line, reversed(self.notices.get(cursor, ())))
            for entry in reversed(self.history.steps[cursor - 1].log):
                if id(entry) not in self._lines:
                    self._lines[id(entry)] = (entry, entry_line(words, fight, entry))
                yield self._lines[id(entry)][1]

    def opening(self) -> list[Line]:
        lines = self.log_backwards()
        if self.history.cursor == 1:
            return list(lines)[::-1]
        told = len(self.notices.get(self.history.cursor, ()))
        return [line for _, line in zip(range(told + _RECAP), lines, strict=False)][::-1]

    def question(self, most: int = 1000) -> list[Line]:
        words, question = self.desk.words, self.context.question
        if self.pasting is not None:
            return [words.line("ask_paste", "ask")]
        lines = asking.question_lines(words, self.fight, question, most)
        if question.kind == "over":
            lines += summary_lines(words, self.history)
            if len(lines) > most:
                lines[most - 1 :] = [words.line("more_in_summary", "dim", n=len(lines) - most + 1)]
        return lines

    def hints(self) -> list[Line]:
        if self.pasting is not None:
            return []
        words, history, question = self.desk.words, self.history, self.context.question
        mended = (
            history.cursor == len(history.steps) and history.earlier and question.kind == "roll"
        )
        return words.hints("replay") * bool(mended) + asking.hints(words, self.fight, question)

    def glimpse(self, line: str) -> Glimpse:
        if self.pasting is not None:
            return Glimpse([])
        try:
            reading = commands.read(self.context, line)
            start, completions = reading.words.completions() if line.strip() else (0, [])
            return Glimpse(
                self._preview(line, reading, bool(completions)), start, tuple(completions)
            )
        except Unusable as problem:
            return Glimpse([self.desk.words.problem(problem, "dim")])

    def _preview(self, line: str, reading: commands.Reading, unfinished: bool) -> list[Line]:
        words = self.desk.words
        try:
            if reading.refusal:
                raise reading.refusal
            if isinstance(reading.order, Chore):
                return [self._chore_preview(reading.command, reading.order)]
            assert reading.order
            lines = preview(
                words, self.fight, reading.order, self.history.earlier, reading.overruled
            )
        except Refused as refusal:
            if not line.strip() or (unfinished and not reading.command):
                return []
            return [retoned(self._refusal(refusal, reading.command), "dim")]
        kind = self.context.question.kind
        if not line.strip() and not lines[0] and f"enter_{kind}" in words.catalog["ui"]:
            lines = [words.line(f"enter_{kind}")]
        elif (
            not line.strip()
            and kind in ("roll", "initiative")
            and lines != [words.line("app_rolls")]
        ):
            lines[0] = words.line("as_before") + lines[0]
        return [(("⏎ ", "accent"), *lines[0]), *lines[1:]] if lines[0] else []

    def _chore_preview(self, command: str, chore: Chore) -> Line:
        words, history = self.desk.words, self.history
        if chore.name == "undo" and history.cursor > 1:
            then = history.fight_after(max(1, history.cursor - chore.args[0]) - 1)
            asked = asking.question_lines(words, then, engine.ask(then), 1)[0]
            return (
                ("⏎ ", "accent"),
                *words.line("would_undo", n=then.turn),
                *retoned(asked, "text"),
            )
        return (("⏎ ", "accent"), *words.filled(words.catalog["command"][command][1], "text"))

    def _refusal(self, refusal: Refused, command: str) -> Line:
        words, reason = self.desk.words, refusal.reason
        if reason.key == "usage":
            usage = words.catalog["command"][command][0] if command else ""
            return words.line(
                "usage_at" if reason.text else "usage", "error", text=reason.text, usage=usage
            )
        line = words.told(reason, self.fight, "error")
        return (
            line + toned(" ") + words.line("overrule_hint", "dim") if refusal.overrulable else line
        )

    def submit(self, line: str) -> Reply:
        if self.pasting is not None:
            return self._gather_paste(line)
        line, command = clean(line).strip(), ""
        try:
            if len(line) > limits.TEXT:
                raise Refused("line_too_long", n=limits.TEXT)
            reading = commands.read(self.context, line)
            command = reading.command
            if reading.refusal:
                raise reading.refusal
            if isinstance(reading.order, Chore):
                return self._chore(reading.order)
            assert reading.order
            return self.play(line, reading.order, reading.overruled)
        except (Refused, Unusable, Held) as error:
            return self._refused(error, command)

    def _refused(self, error: Refused | Unusable | Held, command: str = "") -> Reply:
        if isinstance(error, Held):
            return Reply(self.desk.words.told(held_notice(error, "taken_over"), tone="error"))
        if isinstance(error, Unusable):
            return Reply(self.desk.words.problem(error))
        return Reply(self._refusal(error, command))

    def _chore(self, chore: Chore) -> Reply:
        from tui import chores  # they lead back here, and none is needed to start

        reply: Reply = getattr(chores, chore.name)(self, *chore.args)
        return reply

    def _gather_paste(self, line: str) -> Reply:
        assert self.pasting is not None
        if line.strip() != ".":
            self.pasting.append(line)
            return Reply()
        text, self.pasting = "\n".join(self.pasting), None
        return self.paste(text)

    def paste(self, text: str) -> Reply:
        if self.pasting is not None:
            self.pasting += text.splitlines()
            return Reply()
        try:
            return self._chore(Chore("take_in_text", (text,)))
        except (Refused, Unusable, Held) as error:
            return self._refused(error)

    def play(self, line: str, command: Command, overruled: bool = False) -> Reply:
        events = engine.decide(self.fight, command, self.history.earlier, overruled=overruled)
        if not events:
            return Reply()
        step, draft = Step(line, events), self.history.copy()
        draft.add(step)
        if draft.size > save_format.MOST_BYTES - _HEADER_ROOM:
            raise Refused("fight_too_long", n=save_format.MOST_BYTES // MEGABYTE)
        notices = self.commit(draft)
        self.notices.pop(draft.cursor, None)
        told = [entry_line(self.desk.words, self.fight, entry) for entry in step.log]
        return Reply(log=told + self.notify(*notices))

    def commit(self, draft: History) -> list[Notice]:
        """The draft becomes the fight, unless the save has been taken over."""
        notices = self.keeper.save(draft)
        self.history = draft
        return notices

    def close(self) -> list[Line]:
        return [self._notice_line(each) for each in self.keeper.close(self.history)]
