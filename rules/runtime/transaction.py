"""Where one line's consequences are worked out, and gathered as events."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, ClassVar

from msgspec.structs import replace

from rules.book.effect import Condition, Effect
from rules.dice import throwing
from rules.dice.pool import Pool
from rules.dice.throwing import Result, RollKey
from rules.messages.storyteller import RuleOverruled
from rules.messages.turn import DefaultsPaused
from rules.model.combatant import Action, Combatant, differences
from rules.model.events import Changed, Entry, Event, Joined, Refused, Rolled
from rules.model.fight import AgendaItem, Fight, apply
from rules.model.message import Message

Earlier = Mapping[RollKey, Rolled]
_CANNOT_END_A_FIGHT = frozenset(
    ["actions", "declared", "initiative", "penalty_in_tie", "ammo", "wounds"]
)


class WouldRoll(Exception):
    """A rehearsal reached the app's dice, which it must not show."""


class Transaction:
    """One command's changes to a fight. They are kept only if nothing refuses the command."""

    logged: ClassVar[bool] = True

    def __init__(
        self, fight: Fight, earlier: Earlier, *, overruled: bool = False, rehearsal: bool = False
    ) -> None:
        self.before = self.fight = fight
        self.earlier = earlier
        self.overruled = overruled
        self.rehearsal = rehearsal
        self.log: list[Entry] = []
        self.contested: tuple[Combatant, ...] = ()  # the last cast known to have two sides standing
        self.depth = 0  # how many triggers led to what is being done

    def __getitem__(self, who: int) -> Combatant:
        return self.fight.cast[who - 1]

    def dice(self, key: RollKey) -> Iterator[int]:
        """Return the app's dice for one roll."""
        if self.rehearsal:
            raise WouldRoll
        return throwing.stream(self.fight.seed, key)

    def die(self, who: int, purpose: str) -> int:
        """Roll one of the app's dice."""
        return next(self.dice(self.fight.roll_key(who, purpose)))

    def throw(
        self, pool: Pool, who: int, purpose: str, target: int
    ) -> tuple[Result, tuple[int, ...]]:
        """Roll a pool with the app's dice, and return its result and faces."""
        faces = throwing.throw(pool, self.dice(self.fight.roll_key(who, purpose, target)))
        return throwing.count(pool, faces), tuple(faces)

    def record(self, entry: Entry) -> None:
        """Add an entry to the log."""
        self.log.append(entry)
        self.fight = apply(self.fight, entry)

    def tell(self, message: Message) -> None:
        """Add a message to the log."""
        self.record(message)

    def note_fall(self, who: int) -> None:
        """Count a fall. Only a simulation, which keeps no log, does so."""

    def note_cost(self, who: int, cost: Mapping[str, int]) -> None:
        """Count points that were paid. Only a simulation does so."""

    def note_power(self, key: str) -> None:
        """Count a power's use. Only a simulation does so."""

    def forbid(self, reason: Message | str | None, /, **args: Any) -> None:
        """Refuse by a rule, unless the storyteller has overruled it."""
        if reason is None:
            return
        refusal = Refused(reason, overrulable=True, **args)
        if not self.overruled:
            raise refusal
        if not any(isinstance(entry, RuleOverruled) for entry in self.log):
            self.tell(RuleOverruled())

    def attempt(self, command: "Operation") -> Refused | None:
        """Carry out a command, or give its refusal and leave the transaction as it was."""
        fight, told = self.fight, len(self.log)
        try:
            command(self)
        except Refused as refusal:
            self.fight = fight
            del self.log[told:]
            # Its traceback would tie the callers' frames in a cycle, and keep their fights alive.
            return refusal.with_traceback(None)
        return None

    def set(self, **values: Any) -> None:
        """Change fields of the fight."""
        self.fight = replace(self.fight, **values)

    def change(self, who: int, **values: Any) -> None:
        """Change fields of one combatant."""
        before, cast = self.fight.cast, [*self.fight.cast]
        cast[who - 1] = cast[who - 1].changed(**values)
        self.fight = replace(self.fight, cast=tuple(cast))
        if before is self.contested and _CANNOT_END_A_FIGHT.issuperset(values):
            self.contested = self.fight.cast

    def join(self, combatant: Combatant) -> None:
        """Add a combatant to the cast."""
        self.fight = apply(self.fight, Joined(combatant))

    def then(self, *tasks: AgendaItem) -> None:
        """Do these next, in this order."""
        self.fight = replace(self.fight, agenda=tasks + self.fight.agenda)

    def pop(self) -> None:
        """Take the first task off the agenda."""
        self.fight = replace(self.fight, agenda=self.fight.agenda[1:])

    def pause(self) -> None:
        """Stop `go`, because the result is the storyteller's to apply."""
        if self.fight.going:
            self.set(going=False)
            self.tell(DefaultsPaused())

    def note_spent(self, who: int, **values: Any) -> None:
        """Change what he has used up this turn."""
        self.change(who, spent=replace(self[who].turn.spent, **values))

    def amend(self, who: int, action: Action, **values: Any) -> Action:
        """Change this very action, though he may have declared its twin."""
        amended = replace(action, **values)
        actions = [*self[who].turn.actions]
        actions[[*map(id, actions)].index(id(action))] = amended
        self.change(who, actions=tuple(actions))
        return amended

    def affect(self, who: int, effect: Effect) -> None:
        """Add an effect, in place of any that is the same one."""
        same = place_of(effect)
        kept = [each for each in self[who].vitals.effects if place_of(each) != same]
        self.change(who, effects=(*kept, effect))

    def replaced_by(self, who: int, effect: Effect) -> Effect | None:
        """Return the effect of his that this one would take the place of."""
        same = place_of(effect)
        return next((each for each in self[who].vitals.effects if place_of(each) == same), None)

    def lift(self, who: int, *kinds: type[Condition]) -> None:
        """Take away his conditions of these classes, with no word and no trigger."""
        self.keep_effects(who, lambda effect: not isinstance(effect, kinds))

    def keep_effects(self, who: int, keep: Callable[[Effect], bool]) -> None:
        """Take away the effects that `keep` does not want, with no word and no trigger."""
        if not all(map(keep, self[who].vitals.effects)):
            self.change(who, effects=tuple(filter(keep, self[who].vitals.effects)))

    def events(self) -> list[Event]:
        """Return the log, then each value that ended up different, then the newcomers."""
        events: list[Event] = [*self.log]
        if values := _changes_to_fight(self.before, self.fight):
            events.append(Changed(0, values))
        for old, new in zip(self.before.cast, self.fight.cast, strict=False):
            if old is not new and (values := new.changes_since(old)):
                events.append(Changed(new.id, values))
        return events + [Joined(each) for each in self.fight.cast[len(self.before.cast) :]]


def place_of(effect: Effect) -> tuple[object, ...]:
    """Return what makes two effects the same one. One power of two users is two effects."""
    gives = effect.source and effect.gives
    days = effect.days if effect.wounds.total else 0  # wounds of two nights heal apart
    return effect.name, effect.dormant, effect.other, effect.source, gives, days


Operation = Callable[[Transaction], None]


def for_each(group: Iterable[int], rule: Callable[..., None], *args: Any) -> Operation:
    """Return a command that applies one rule to several. Their rolls come in their order."""

    def command(tx: Transaction) -> None:
        waiting = len(tx.fight.agenda)
        for who in group:
            before = len(tx.fight.agenda)
            rule(tx, who, *args)
            agenda = tx.fight.agenda
            if (added := len(agenda) - before) > 0 and before > waiting:
                earlier = added + before - waiting
                tx.set(agenda=agenda[added:earlier] + agenda[:added] + agenda[earlier:])

    return command


def _changes_to_fight(old: Fight, new: Fight) -> dict[str, Any]:
    """Return the fight's own new values. Its cast and its rolls have events of their own."""
    values = differences(replace(old, cast=new.cast, rolls=new.rolls), new)
    if "book" in values:
        # Written out beside the book even when they are all the defaults.
        values["house"] = new.house
    return values
