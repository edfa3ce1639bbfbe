"""Several actions in one turn: which are bought, which split the pool, and what each loses."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from rules.book import catalog
from rules.book.entries import Book
from rules.combat.attack import evenly
from rules.harm.blood import PHYSICAL
from rules.messages.objections import CannotSplitPool
from rules.messages.turn import SharesPool
from rules.model.combatant import Action, Combatant
from rules.model.events import Refused
from rules.model.fight import Fight
from rules.model.question import Answer, Question, Shares
from rules.powers import allowed
from rules.queries import pools, state
from rules.runtime.task import Task
from rules.runtime.transaction import Transaction
from rules.turn import extra_actions


def _physical(book: Book, action: Action) -> bool:
    """Whether an action is physical, as a power or a `do` is only if it rolls a Physical trait."""
    if action.power:
        power = catalog.power(book, action.power)
        return bool(power.roll) and power.roll[0] in PHYSICAL and not power.once
    return not action.check or not action.check.traits or action.check.traits[0] in PHYSICAL


def _bought_for(book: Book, fighter: Combatant, action: Action) -> str:
    """Return the source of a spare action that is good only for this, else of any."""
    for wanted in (action.maneuver, ""):
        for source in fighter.turn.bought:
            if allowed.only_for(book, source) == wanted:
                return source
    return ""


def check_use(tx: Transaction, source: str, action: Action) -> None:
    """Refuse an extra action that its source gives only for another maneuver."""
    if (only := allowed.only_for(tx.fight.book, source)) not in ("", action.maneuver):
        tx.forbid("extra_only_for", source=source, allowed=only)


def fill_bought(
    tx: Transaction, who: int, actions: Sequence[Action], ordinary: int
) -> list[Action]:
    """Give each `+` an extra action, then fill the rest from the end, leaving `ordinary` many."""
    book, filled = tx.fight.book, list(actions)

    def take(place: int) -> None:
        """Spend one of his bought actions on the action at this place."""
        bought = [*tx[who].turn.bought]
        source = _bought_for(book, tx[who], filled[place]) or bought[0]
        check_use(tx, source, filled[place])
        bought.remove(source)
        tx.change(who, bought=tuple(bought))
        filled[place] = replace(filled[place], extra=source)

    for place, action in enumerate(actions):
        if action.extra:
            if not _physical(book, action):
                tx.forbid("extra_is_physical")
            may_buy = not tx[who].turn.bought or extra_actions.ways(book, tx[who])
            if may_buy and not _bought_for(book, tx[who], action):
                extra_actions.buy_one(tx, who)
            take(place)
    for place in reversed(range(len(filled))):
        action, spare = filled[place], sum(not each.extra for each in filled) > ordinary
        fits = spare and not action.extra and _physical(book, action)
        if fits and _bought_for(book, tx[who], action):
            take(place)
    return filled


def _even_shares(own_dice: Sequence[int | None]) -> list[int]:
    """Share the smallest of these pools evenly. An action without a roll takes only one die."""
    dice = max(len(own_dice), pools.smallest(own_dice) or 0)
    rolled = [each is not None for each in own_dice]
    shares = iter(evenly(dice - rolled.count(False), rolled.count(True)))
    return [next(shares) if has_roll else 1 for has_roll in rolled]


def _with_shares(tx: Transaction, who: int, actions: list[Action]) -> list[Action]:
    """Give each action its share of a V20 pool, unless none of them has a roll."""
    own_dice = pools.dice_of_each(tx.fight, tx[who], actions)
    if (dice := pools.smallest(own_dice)) is None:
        return actions
    if dice < len(actions):
        tx.forbid("too_few_to_share", dice=max(0, dice), count=len(actions))
    burden = pools.burden(tx.fight.book, tx[who])
    shares = zip(actions, _even_shares(own_dice), strict=True)
    return [replace(each, share=share, burden=burden) for each, share in shares]


def split_pool(tx: Transaction, who: int, actions: Sequence[Action]) -> list[Action]:
    """Work out full defense, or what each ordinary action loses to the others."""
    fight, actor = tx.fight, tx[who]
    if len(actions) == 1 and state.does(fight.book, actions[0]) != "defend":
        return list(actions)
    if all(state.does(fight.book, each) == "defend" and not each.extra for each in actions):
        return [replace(each, full=True) for each in actions]
    ordinary = [each for each in actions if not each.extra]
    count = len(ordinary)
    if count > 1 and (name := state.forbidden(fight.book, actor, "split")):
        tx.forbid(CannotSplitPool(who, source=name))
        ordinary = [replace(each, overruled=True) for each in ordinary]
    if count > 1 and fight.book.edition.split == "penalty":
        ordinary = [replace(each, split=count + place) for place, each in enumerate(ordinary)]
    elif count > 1:
        ordinary = _with_shares(tx, who, ordinary)
    split = iter(ordinary)
    return [each if each.extra else next(split) for each in actions]


def check_split(tx: Transaction, who: int) -> None:
    """Refuse a split pool in a turn with bought actions that rule one out, as W20's Rage does."""
    turn = tx[who].turn
    for key in turn.spent.bought:
        bars = key in tx.fight.book.extra and tx.fight.book.extra[key].bars_split
        if bars and any(each.share or each.split for each in turn.actions):
            tx.forbid("extra_bars_split", who=who, source=key)


def in_rounds(book: Book, actions: Sequence[Action], first: int = 0) -> list[Action]:
    """Number the actions by round. A defense waits for its attack, so it takes none."""
    numbered = []
    for action in actions:
        numbered.append(replace(action, round=first))
        first += state.does(book, action) != "defend"
    return numbered


def in_place_of(old: Action, new: Action) -> Action:
    """Return the new action with the old one's place in the turn and part of the dice."""
    inherited = ("extra", "round", "split", "share", "burden")
    return replace(new, **{name: getattr(old, name) for name in inherited})


class Share(Task, frozen=True):
    """Asks how a V20 pool is shared among his actions."""

    who: int

    at_rest: ClassVar[bool] = True

    def ask(self, fight: Fight) -> Question | None:
        fighter = fight[self.who]
        actions = fighter.turn.shared
        own_dice = pools.dice_of_each(fight, fighter, actions)
        rolled = sum(each is not None for each in own_dice)
        dice = pools.smallest(own_dice) or 0
        choice = rolled > 1 and dice > len(actions) and all(each.open for each in actions)
        return (
            Question("share", self.who, amount=dice)
            if choice and state.standing(fight.book, fighter)
            else None
        )

    def run(self, tx: Transaction) -> None:
        if pools.share_is_stale(tx.fight, tx[self.who]):
            self.answer(tx, None)

    def answer(self, tx: Transaction, answer: Answer) -> None:
        fight, fighter = tx.fight, tx[self.who]
        actions = fighter.turn.shared
        even = _even_shares(pools.dice_of_each(fight, fighter, actions))
        shares, dice = answer.numbers if isinstance(answer, Shares) else even, sum(even)
        if len(shares) != len(actions) or sum(shares) != dice or min(shares) < 1:
            raise Refused(
                "bad_share", total=dice, count=len(actions), example=" ".join(map(str, even))
            )
        for action, share in zip(actions, shares, strict=True):
            tx.amend(self.who, action, share=share, burden=pools.burden(fight.book, fighter))
        tx.tell(SharesPool(self.who, dice, shares=" + ".join(map(str, shares))))
