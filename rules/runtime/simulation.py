"""A transaction that nobody watches: nothing is told or kept, and its dice are not the fight's."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import ClassVar

from rules.dice import odds, throwing
from rules.dice.pool import Pool
from rules.dice.throwing import Result, RollKey
from rules.model.events import Entry, Refused
from rules.model.fight import Fight
from rules.model.message import Message
from rules.runtime.transaction import Operation, Transaction

_MOST_THROWS = 2000


def _with_ones(pool: Pool, result: Result, source: Random) -> Result:
    """Return the result with the 1s of real dice, which are thrown until they come to it.

    A result too rare to come up has the fewest 1s that it can have.
    """
    dice = iter(lambda: int(source.random() * 10) + 1, None)
    for _ in range(_MOST_THROWS):
        thrown = throwing.count(pool, throwing.throw(pool, dice))
        if (thrown.successes, thrown.botch) == (result.successes, result.botch):
            return thrown
    return result._replace(ones=int(result.botch))


class Simulation(Transaction):
    """Plays with dice that `luck` chooses.

    Given the roller, it returns the roll's place among all that could be rolled, from 0 to 1.
    """

    logged: ClassVar[bool] = False

    def __init__(self, fight: Fight, luck: Callable[[int], float]) -> None:
        super().__init__(fight, {})
        self.luck = luck
        self.fallen: set[int] = set()
        self.powers: set[str] = set()
        self.paid: defaultdict[tuple[int, str], int] = defaultdict(int)

    def dice(self, key: RollKey) -> Iterator[int]:
        while True:
            yield self.die(key.who, key.purpose)

    def die(self, who: int, purpose: str) -> int:
        return int(self.luck(who) * 10) + 1

    def throw(
        self, pool: Pool, who: int, purpose: str, target: int
    ) -> tuple[Result, tuple[int, ...]]:
        luck = self.luck(who)
        result = odds.result_at(pool, luck)
        return (_with_ones(pool, result, Random(luck)) if pool.counts_ones else result), ()

    def attempt(self, command: Operation) -> Refused | None:
        counted = self.fallen.copy(), self.powers.copy(), self.paid.copy()
        if refusal := super().attempt(command):
            self.fallen, self.powers, self.paid = counted
        return refusal

    def record(self, entry: Entry) -> None:
        return

    def tell(self, message: Message) -> None:
        return

    def note_fall(self, who: int) -> None:
        self.fallen.add(who)

    def note_power(self, key: str) -> None:
        self.powers.add(key)

    def note_cost(self, who: int, cost: Mapping[str, int]) -> None:
        for pool, amount in cost.items():
            self.paid[who, pool] += amount
