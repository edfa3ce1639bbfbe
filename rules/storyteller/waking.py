"""Rising from torpor (V20, chapter six)."""

from typing import ClassVar

from msgspec.structs import replace

from rules.dice.pool import Pool
from rules.dice.throwing import Result
from rules.harm import wounds
from rules.messages.aftermath import SleepsOn, Wakes
from rules.model import health
from rules.model.events import Refused
from rules.model.fight import Fight
from rules.queries import pools, torpor, tracks
from rules.runtime import points
from rules.runtime.roll import Roll
from rules.runtime.transaction import Transaction

DIFFICULTY = 8


def wake(tx: Transaction, who: int) -> None:
    """Have him spend a blood point to rise. After wounds, that takes his rest and then a roll."""
    nights = torpor.nights_left(tx.fight.book, tx[who])
    if nights is None:
        raise Refused("not_in_torpor", who=who)
    if nights:
        tx.forbid("torpor_holds", who=who, nights=nights)
    if not tx[who].left("blood"):
        tx.forbid("wakes_only_fed", who=who, number=who)
    points.pay(tx, who, {"blood": 1}, limited=False)
    if tx[who].vitals.starved:
        _rise(tx, who)
    else:
        tx.then(Awakening(who))


def _rise(tx: Transaction, who: int) -> None:
    """End his torpor. He is Crippled: the lightest level on each full track is healed."""
    tx.tell(Wakes(who))
    for track in tracks.with_boxes(tx.fight.book, tx[who]):
        if not track.unmarked:
            left = health.clear(track.wounds, 1, ["bashing", "lethal", "aggravated"])
            tx.change(who, **replace(track, wounds=left).fields_for(tx[who]))
    wounds.update_status(tx, who)


class Awakening(Roll, frozen=True):
    """The roll of Humanity or a Path to rise. After a failure, he may try on the next night."""

    purpose: ClassVar[str] = "awakening"

    def needs(self, fight: Fight) -> list[tuple[int, str]]:
        return [(self.who, "humanity")]

    def pool(self, fight: Fight) -> Pool | None:
        if fight[self.who].vitals.life != "torpor":
            return None
        return pools.reflex_pool(fight.book, fight[self.who], ["humanity"], DIFFICULTY)

    def conclude(self, tx: Transaction, result: Result) -> None:
        who = self.who
        if result.successes:
            _rise(tx, who)
            return
        night_before_the_end = torpor.length(tx.fight.book, tx[who]) - 1
        tx.change(who, slept=min(tx[who].vitals.slept, night_before_the_end))
        tx.tell(SleepsOn(who))
