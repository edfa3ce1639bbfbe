"""A fight that is open: a step is saved, and only then shown. Program commands work on this."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules import engine
from rules.book.entries import Book, House
from rules.messages.storyteller import EditionSet, HouseRuleSet
from rules.model.areas import AreaCondition
from rules.model.character import Character
from rules.model.events import Refused
from rules.model.fight import Fight
from rules.model.ground import NO_GROUND, Ground
from rules.runtime.transaction import Transaction
from saves.fights import save_format
from saves.fights.history import History
from saves.fights.save_format import Step
from saves.files import MEGABYTE, Unusable
from saves.kept.settings import Settings
from saves.sheets.reading import Reading
from tui.prompt.context import Context
from tui.prompt.details import Detail
from tui.session.autosave import Autosave, LogNotice
from tui.session.conversation import Conversation, Profile, Reply
from tui.views.log import entry_line, typed_by
from tui.views.reading import edition_notices, in_short, marks_in_short, names_read
from tui.wording.lines import Line

_HEADER_ROOM = MEGABYTE


def new_history(
    book: Book,
    house: House,
    characters: list[Character],
    title: str,
    seed: int,
    *,
    waits: bool = False,
    ground: Ground = NO_GROUND,
    conditions: Sequence[AreaCondition] = (),
) -> History:
    """Return the history of a new fight, which holds only its opening step."""
    history = History()
    events = engine.open_fight(
        book,
        house,
        characters,
        title=title,
        seed=seed,
        waits=waits,
        ground=ground,
        conditions=conditions,
    )
    history.add(Step("", events))
    return history


class LogPlace(NamedTuple):
    """A place in the log: after so many steps, and so many of the notices that follow them."""

    step: int
    notice: int = 0


class OpenFight(Conversation):
    """A fight's history and its autosave, with the notices that the log shows beside it."""

    def __init__(self, profile: Profile, history: History, autosave: Autosave) -> None:
        super().__init__(profile)
        self.history, self.autosave = history, autosave
        # Said in the log after the step that they follow, but no part of the fight.
        self.notices: dict[int, list[LogNotice]] = {}
        self.news_from = LogPlace(history.cursor + 1)  # where the last line's doings begin
        self.readings: dict[str, Reading] = {}  # by the name that he shares with his copies
        self.pasting: list[str] | None = None
        self.pasted_as: list[Detail] = []
        self._context: Context | None = None
        self._context_words = profile.words
        self._first_typed = history.cursor  # steps before it are older than this program

    @property
    def fight(self) -> Fight:
        return self.history.fight

    @property
    def context(self) -> Context:
        """What the storyteller's lines are read against now. It is kept until the fight changes."""
        words, kept = self.profile.words, self._context
        if not kept or kept.fight is not self.fight or self._context_words is not words:
            kept = self._context = self.context_of(self.fight)
            self._context_words = words
        return kept

    def context_of(self, fight: Fight) -> Context:
        """Return what the storyteller's lines are read against in this state of the fight."""
        words = self.profile.words
        return Context(fight, self.profile.roster, words.lang, by_id=words.by_id)

    def notify(self, *notices: LogNotice) -> list[Line]:
        """Add notices to the log after the current step, and return their lines."""
        self.notices.setdefault(self.history.cursor, []).extend(notices)
        return [self.notice_line(each) for each in notices]

    def report(self, readings: list[Reading]) -> list[Line]:
        """Say in short what was read, and keep the whole for each one's page."""
        notices: list[LogNotice] = []
        if not self.profile.asks_cards:
            for reading in readings:
                notices += [*in_short(reading), *marks_in_short(self.profile.words, reading)]
        elif len(readings) == 1:
            notices += in_short(readings[0])
        elif readings:
            notices.append(names_read(readings))
        said = edition_notices(self.readings.values())
        notices += [each for each in edition_notices(readings) if each not in said]
        self.readings |= {each.character.sheet.name: each for each in readings}
        return self.notify(*notices)

    def deal_cards(self, readings: list[Reading], *, from_files: bool, first_new: int) -> None:
        """Put up a card for each who needs a look. Newcomers are numbered from `first_new`."""

    def on_card(self) -> int:
        """Return the number of the combatant whose card is in view, or 0."""
        return 0

    def notice_line(self, notice: LogNotice) -> Line:
        """Put a notice in words."""
        words = self.profile.words
        if isinstance(notice, Unusable):
            return words.problem(notice, "warn")
        return words.render(notice, self.fight, "note")

    def rule_changes(self) -> list[Line]:
        """Return what the log says where today's rules differ from those that stored this step."""
        words, history = self.profile.words, self.history
        if history.settlement:
            return [entry_line(words, self.fight, entry) for entry in history.settlement.log]
        changed = history.changed_roll()
        return [words.render(changed, self.fight, "warn")] if changed else []

    def play(
        self,
        line: str,
        command: Callable[[Transaction], None],
        overruled: bool = False,
        by: int = 0,
    ) -> Reply:
        """Carry out a command, save it as a step, and return its log. Raises `Refused`."""
        # Where players have seats, the seats decide when the aborts close.
        if isinstance(command, engine.Go) and not self.presence():
            command = engine.Go(closes_aborts=True)

        def still_hidden(tx: Transaction) -> None:
            for who in self.history.veiled:
                tx.change(who, hidden=True)
            command(tx)

        events = engine.decide(self.fight, still_hidden, self.history.earlier, overruled=overruled)
        if not events:
            return Reply()
        step, draft = Step(line, events, by), self.history.copy()
        draft.add(step)
        if draft.size > save_format.MOST_BYTES - _HEADER_ROOM:
            raise Refused("fight_too_long", megabytes=save_format.MOST_BYTES // MEGABYTE)
        notices = self.commit(draft)
        self._first_typed = min(self._first_typed, draft.cursor - 1)
        self.notices.pop(draft.cursor, None)
        self.news_from = LogPlace(draft.cursor - 1, len(self.notices.get(draft.cursor - 1, ())))
        told = [
            entry_line(self.profile.words, self.fight, entry)
            for entry in (*typed_by(step), *step.log)
        ]
        return Reply(log=told + self.notify(*notices), by=by)

    def commit(self, draft: History) -> list[LogNotice]:
        """Save the draft and make it the fight. Raises `SaveInUse` if the save was taken over."""
        notices = self.autosave.save(draft)
        self.history = draft
        return notices

    def chosen(self) -> Settings:
        """Return the settings that were given at the prompt since starting, and not undone."""
        chosen, fight = self.profile.chosen, self.fight
        for step in self.history.steps[self._first_typed : self.history.cursor]:
            for told in step.log:
                if isinstance(told, EditionSet):
                    chosen = replace(chosen, rules=fight.book.name)
                elif isinstance(told, HouseRuleSet):
                    switch = told.switch.removeprefix("house_")
                    house = chosen.house | {switch: getattr(fight.house, switch)}
                    chosen = replace(chosen, house=house)
        return chosen

    def followed_by(self, history: History, autosave: Autosave) -> "OpenFight":
        """Return the conversation of the next fight."""
        raise NotImplementedError

    def close(self) -> list[Line]:
        if forecast := self.forecast:
            self.forecast = None
            forecast.stop()
        return [self.notice_line(each) for each in self.autosave.close(self.history)]
