"""The attacks that one stance has against another, with their exact odds."""

from functools import cached_property
from operator import mul

from msgspec.structs import replace

from rules.ai.tactics import triggers
from rules.ai.tactics.adjustments import Adjustment, adjusted, adjustment
from rules.ai.tactics.cache import cached
from rules.ai.tactics.rehearsal import Rehearsal
from rules.ai.tactics.stance import HIM, THE_OTHER, Snapshot, Stance
from rules.book.effect import NamedEffect
from rules.book.entries import Book
from rules.book.influence import Influence, Modifier
from rules.combat import attack, attack_odds, defense, legality
from rules.dice import odds
from rules.dice.pool import Pool, total
from rules.harm.blow import blow_of
from rules.model.combatant import Action
from rules.model.events import Refused
from rules.queries import pools
from rules.turn import abort, legal, several_actions

# How much more the levels of one near to falling count: not at all is 0, and in full is 1.
_FINISHING = 0.7
_FELLING = 0.15  # of a whole foe, for the blow that takes him out
_GUARD = Action("dodge")


class AttackOdds:
    """The odds of one way to attack."""

    def __init__(self, matchup: "Matchup", action: Action) -> None:
        self.matchup, self.action = matchup, action
        fight = matchup.fight
        self.pool = attack.attack_pool(fight, fight[HIM], action)
        self.dice = self.pool.size
        self.needs_no_roll = attack.needs_no_roll(fight, fight[HIM], action)
        self.blow = blow_of(fight.book, fight[HIM], action, fight[THE_OTHER])
        self.empties = fight.book.maneuver[action.maneuver].empties
        self.is_area = legality.is_area(fight.book, action)
        self._triggered = triggers.set_off_by(
            matchup.stance.for_triggers, matchup.other.for_triggers, action.maneuver, action.weapon
        )

    def between(self, stance: Stance, other: Stance) -> "AttackOdds":
        """Return the odds of the same attack between two other stances."""
        return matchup(stance, other).odds_of(self.action)

    @cached_property
    def pace(self) -> float:
        """Return the share of the other that it takes away, while he is unhurt."""
        return self.worth(self.matchup.other.levels)

    @cached_property
    def is_legal(self) -> bool:
        """Tell whether the rules allow it between these two."""
        fight = self.matchup.fight
        return not legality.objection(fight, fight[HIM], self.action)

    def is_changed_by_his(self, effect: Stance) -> bool:
        """Tell whether an effect on him may change it. Blood in what he does not roll cannot."""
        adds_strength = effect.boosted == "strength" and self.blow and self.blow.strength
        return bool(not effect.boosted or adds_strength or effect.boosted in dict(self.pool.dice))

    def is_changed_by_theirs(self, effect: Stance) -> bool:
        """Tell whether an effect on the other may change it. A boost does so by his soak."""
        soak = effect.book.kind[effect.fighter.sheet.kind].soak
        return not effect.boosted or any(effect.boosted in traits for traits in soak.values())

    @cached
    def _under_his(self, effects: tuple[Stance, ...]) -> Adjustment:
        changing = filter(self.is_changed_by_his, effects)
        return self._adjustment_by([self.between(each, self.matchup.other) for each in changing])

    @cached
    def _under_theirs(self, effects: tuple[Stance, ...]) -> Adjustment:
        changing = filter(self.is_changed_by_theirs, effects)
        return self._adjustment_by([self.between(self.matchup.stance, each) for each in changing])

    def _adjustment_by(self, each_alone: list["AttackOdds"]) -> Adjustment:
        dice = sum([each.dice - self.dice for each in each_alone])
        return adjustment(self.pace, [each.pace for each in each_alone], dice)

    @cached
    def under(self, his: tuple[Stance, ...], theirs: tuple[Stance, ...]) -> tuple[float, int]:
        """Return what his effects and the other's multiply its worth by, and the dice they add."""
        one, other = self._under_his(his), self._under_theirs(theirs)
        scale = adjusted(self.pace, one, other) / self.pace if self.pace else 1.0
        return scale, one.dice + other.dice

    @cached
    def levels(
        self, dice: int, harder: int, sure: int, met: Pool | None, among: int
    ) -> odds.Spread:
        """Return the chance of each number of levels. The arguments are those of `worth`."""
        fight, net = self.matchup.fight, odds.SURE
        if not self.needs_no_roll:
            pool = self.pool.plus([("", dice)], [("", harder)], [("", sure)])
            action = replace(self.action, targets=(THE_OTHER,) * among)
            net = attack_odds.share_of_hits(fight, action, THE_OTHER, pool)
            net = odds.less(net, odds.spread(met)) if met else net
        return attack_odds.levels_through(fight, fight[HIM], fight[THE_OTHER], self.blow, net)

    @cached
    def worth(
        self,
        left: int,
        dice: int = 0,
        harder: int = 0,
        sure: int = 0,
        met: Pool | None = None,
        among: int = 1,
    ) -> float:
        """Estimate the share of a foe with `left` levels that the attack takes away.

        `dice`, `harder` and `sure` add to its dice, difficulty and automatic successes. `met` is
        the defense that meets it, and `among` is how many targets share it.
        """
        levels = self.levels(dice, harder, sure, met, among)
        fight = self.matchup.fight
        enough = max(1, min(left, attack_odds.felling(fight, fight[THE_OTHER], self.blow)))
        chance_to_fell = sum(levels[enough:])
        chance_to_wound = 1 - levels[0] - chance_to_fell
        wounds = sum(map(mul, levels[:enough], range(enough)))
        wounds += chance_to_wound * self._triggered.levels
        level = level_worth(left, self.matchup.other.levels)
        worth = max(0.0, (wounds + chance_to_fell * left) * level + chance_to_fell * _FELLING)
        return worth * self._triggered.chance_to_go_through

    @cached
    def split(self, dice: int, guards: bool) -> tuple[int, ...]:
        """Return each action's change in dice, if he makes it with a defense or else twice.

        `dice` is what his effects and wounds add to the pool that is split. The result is empty
        if the rules do not let him split so.
        """
        trial = Rehearsal(self.matchup.fight)
        trial.affect(HIM, NamedEffect(gives=Influence(modifiers=(Modifier(dice=dice),))))
        actions = [self.action, _GUARD if guards else self.action]
        try:
            actions = several_actions.split_pool(trial, HIM, actions)
        except Refused:
            return ()

        def size(action: Action) -> int:
            return total(pools.action_pool(trial.fight, trial[HIM], action).dice)

        return tuple(size(each) - size(replace(each, split=0, share=0)) for each in actions)

    @cached
    def best_defense(self, target: Stance) -> tuple[Action, Pool] | None:
        """Return the target's best defense against this attack, with its pool."""
        fight = self.matchup.stance.facing(target)
        by, fighter = fight.cast
        possible = abort.possible_defenses(fight, fighter)
        fit = [each for each in possible if defense.stops(fight, fighter, each, by, self.action)]
        if not fit or not defense.can_defend(fight, fighter):
            return None
        best = defense.best_of(fight, fighter, fit, self.action, by)
        return replace(best, aborted=False), defense.defense_pool(
            fight, fighter, best, self.action, by
        )


def level_worth(left: int, of: int) -> float:
    """Return the share of a fighter that one level is, when he has `left` of `of` levels."""
    return float(1 / (max(1, left) ** _FINISHING * of ** (1 - _FINISHING)))


def _deals_damage(book: Book, action: Action) -> bool:
    """Tell whether an action is an attack whose point is its damage."""
    if action.power:
        return False
    maneuver = book.maneuver[action.maneuver]
    return maneuver.does == "attack" and not maneuver.effect


@cached
def _legal_attacks(stance: Stance) -> list[Action]:
    """List the attacks that deal damage, and that he could make on his own double."""
    fight = stance.facing(stance)
    known = legal.repertoire(fight.book, stance.fighter)
    aimed = [replace(e, targets=(THE_OTHER,)) for e in known if _deals_damage(fight.book, e)]
    return [each for each in aimed if not legality.objection(fight, stance.fighter, each)]


class Matchup:
    """One stance attacking another, in a fight of the two alone."""

    def __init__(self, stance: Stance, other: Stance) -> None:
        self.stance, self.other = stance, other
        self.fight = stance.facing(other)

    def odds_of(self, action: Action) -> AttackOdds:
        """Return the odds of this action's maneuver, weapon and circumstances."""
        return self._odds_of(action.maneuver, action.weapon, action.circumstances)

    @cached
    def _odds_of(self, maneuver: str, weapon: str, circumstances: tuple[str, ...]) -> AttackOdds:
        return AttackOdds(self, Action(maneuver, weapon, (THE_OTHER,), circumstances))

    @cached_property
    def attacks(self) -> list[AttackOdds]:
        """List the legal attacks that deal damage, the best first."""
        book = self.fight.book
        found = [self.odds_of(each) for each in _legal_attacks(self.stance)]
        found = [each for each in found if each.is_legal]
        found.sort(key=self._best_first)
        # A called shot pays where it makes another kind of blow.
        for option in found[:]:
            for key, called in book.circumstance.items():
                action = replace(option.action, circumstances=(key,))
                if called.damage and called.tag and self._changes_the_blow(option, action):
                    found.append(self.odds_of(action))
        return sorted(found, key=self._best_first)

    def _changes_the_blow(self, option: AttackOdds, called: Action) -> bool:
        """Tell whether a called shot stakes the target, or deals another type of damage."""
        if not (option.blow and called.weapon) or option.is_area:
            return False
        fight = self.fight
        blow = blow_of(fight.book, fight[HIM], called, fight[THE_OTHER])
        return bool(blow and (blow.stakes or blow.type != option.blow.type))

    @cached_property
    def attacks_in_a_grip(self) -> list[AttackOdds]:
        """List the attacks to weigh in a grip, the best first. Some may not be legal."""
        book, fighter = self.fight.book, self.fight[HIM]
        crushes = [Action(key) for key, each in book.maneuver.items() if each.effect == "clinch"]
        blows = [
            each
            for each in legal.repertoire(book, fighter)
            if _deals_damage(book, each) and each.weapon not in fighter.vitals.dropped
        ]
        found = [self.odds_of(each) for each in (*crushes, *blows)]
        return sorted(found, key=self._best_first)

    def _best_first(self, option: AttackOdds) -> float:
        return -option.pace

    @cached_property
    def best_attack(self) -> AttackOdds | None:
        """Return the best attack that he can make turn after turn.

        Under a passing effect, he keeps to the order of attacks that he has without it.
        """
        usual = matchup(self.stance.base, self.other.base).attacks
        options = (self.odds_of(each.action) for each in usual if not each.empties)
        return next((each for each in options if each.is_legal), None)

    @cached_property
    def pace(self) -> float:
        """Return the share of the other that one action of his takes away."""
        return self.best_attack.pace if self.best_attack else 0.0


@cached
def matchup(stance: Stance, other: Stance) -> Matchup:
    """Return the matchup of these two."""
    return Matchup(stance, other)


@cached
def _pace_under_his(plain: Matchup, his: Snapshot) -> Adjustment:
    """Return what his own effects and wounds do to his pace."""
    usual = plain.best_attack
    changing = filter(usual.is_changed_by_his, his.effects) if usual else his.effects
    paces = [matchup(each, plain.other).pace for each in changing]
    if his.penalty and usual:
        paces.append(usual.worth(plain.other.levels, his.penalty))
    return adjustment(plain.pace, paces)


@cached
def _pace_under_theirs(plain: Matchup, effects: tuple[Stance, ...]) -> Adjustment:
    """Return what these effects on the other do to his pace."""
    usual = plain.best_attack
    changing = filter(usual.is_changed_by_theirs, effects) if usual else effects
    return adjustment(plain.pace, [matchup(plain.stance, each).pace for each in changing])


@cached
def pace(his: Snapshot, other: Snapshot) -> float:
    """Estimate the share of the other that one action of his takes away, as both are now."""
    plain = matchup(his.stance, other.stance)
    return adjusted(
        plain.pace, _pace_under_his(plain, his), _pace_under_theirs(plain, other.effects)
    )
