"""The attacks that a fighter might make now, and what each is worth."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from rules.ai.tactics import closing
from rules.ai.tactics.glance import glance_at
from rules.ai.tactics.matchup import AttackOdds, matchup
from rules.ai.tactics.situation import Foe, Situation
from rules.ai.tactics.stance import Stance
from rules.book.conditions import Grip
from rules.combat import arms, defense
from rules.dice.pool import Pool
from rules.model.combatant import Action, Combatant
from rules.model.fight import Fight
from rules.queries import areas, state

_MOST_FOES, _MOST_SPRAYED = 2, 4
_DRAWING = 0.6  # of an action
_EMPTY_GUN = 0.6  # of an action, for the reload that will follow


class PossibleAttack(Struct, frozen=True):
    """An attack that he might make."""

    worth: float
    action: Action
    option: AttackOdds
    foe: Foe
    harder: int
    met: Pool | None
    draws: bool  # the weapon has yet to be drawn
    added: int  # the dice that his wounds, and his and the foe's effects, add to the option's

    def with_dice(self, dice: int) -> float:
        """Return what it is worth with so many dice more, or fewer if negative."""
        whole = self._share(self.added)
        return self.worth * self._share(self.added + dice) / whole if whole else 0.0

    def _share(self, added: int) -> float:
        many = len(self.action.targets)
        return self.option.worth(self.foe.left, added, self.harder, 0, self.met, many)


def defends(fight: Fight, fighter: Combatant) -> bool:
    """Tell whether he has declared a defense."""
    actions = fighter.turn.actions
    return bool(actions) and "defend" in [state.does(fight.book, each) for each in actions]


def declared_defense_pool(
    fight: Fight, fighter: Combatant, action: Action, foe: Combatant
) -> Pool | None:
    """Return the pool of the defense that this foe has declared against the action, if any."""
    chosen = defense.meeting(fight, foe, fighter, action) if defends(fight, foe) else None
    return defense.defense_pool(fight, foe, chosen, action, fighter) if chosen else None


class AttackRater:
    """Lists one fighter's attacks, the best first. The rules may not allow them all."""

    def __init__(self, fight: Fight, situation: Situation, fighter: Combatant, crowd: int) -> None:
        self.fight, self.situation, self.fighter = fight, situation, fighter
        self.crowd = crowd  # the difficulty that he gains by being outnumbered
        self.snapshot = glance_at(fight, fighter).snapshot
        self.stance = self.snapshot.stance
        self._gripped = [each.other for each in fighter.vitals.effects if isinstance(each, Grip)]
        self.likely = self._best_first(self._likely_attacks())

    def _attacks_on(self, most_foes: int) -> Iterator[tuple[Foe, AttackOdds]]:
        """Yield the attacks on his first foes. One who defends or grips him is not counted."""
        stances: list[Stance] = []
        for foe in self.situation.foes:
            if foe.fighter.id in self._gripped:
                options = matchup(self.stance, foe.stance).attacks_in_a_grip
            elif len(stances) < most_foes and foe.stance not in stances:
                options = matchup(self.stance, foe.stance).attacks
                if not defends(self.fight, foe.fighter):
                    stances.append(foe.stance)
            else:
                continue
            for option in self._down_to_bare_hands(options):
                yield foe, option

    def _likely_attacks(self) -> Iterator[tuple[Foe, AttackOdds]]:
        """Yield the attacks that may be his best.

        With no ground to cross, his foes are already in the order in which to attack them. And no
        plain blow is likely to beat a better one that he has ready.
        """
        fight = self.fight
        has_a_blow_for: set[int] = set()
        for foe, option in self._attacks_on(_MOST_FOES if fight.ground.places else 1):
            action = option.action
            maneuver = fight.book.maneuver[action.maneuver]
            if maneuver.ranged or maneuver.grip or action.circumstances or self._gripped:
                yield foe, option
            elif foe.fighter.id not in has_a_blow_for:
                yield foe, option
                if not arms.undrawn(fight, self.fighter, action):
                    has_a_blow_for.add(foe.fighter.id)

    @cached_property
    def all(self) -> list[PossibleAttack]:
        """List the unlikely attacks too, for when the rules allow none of the likely ones."""
        return self._best_first(self._attacks_on(_MOST_FOES))

    def _best_first(self, attacks: Iterable[tuple[Foe, AttackOdds]]) -> list[PossibleAttack]:
        blows = [blow for foe, option in attacks for blow in self._rated(foe, option)]
        return sorted(blows, key=lambda each: -each.worth)

    def _rated(self, foe: Foe, option: AttackOdds) -> Iterator[PossibleAttack]:
        """Yield this attack with what it is worth, once for each set of targets."""
        fight, situation, penalty = self.fight, self.situation, self.snapshot.penalty
        harder = self.crowd
        if fight.book.maneuver[option.action.maneuver].ranged:
            harder = closing.harder(fight, self.fighter, option.action, foe.fighter)
        met = declared_defense_pool(fight, self.fighter, option.action, foe.fighter)
        reload = self._cost_of_reloading(foe) if option.empties else 0.0
        draws = arms.undrawn(fight, self.fighter, option.action)
        scale, more_dice = option.under(self.snapshot.effects, foe.snapshot.effects)
        for targets in self._target_sets(foe, option):
            share = scale * option.worth(foe.left, penalty, harder, 0, met, len(targets))
            if draws:
                share = self._after_drawing(option, share)
            worth = len(targets) * situation.worth_of_harm(foe, share) - reload
            action = replace(option.action, targets=targets)
            if fight.ground.places:
                if self._is_misaimed_blast(action):
                    continue
                action = closing.as_declared(fight, self.fighter, action)
                worth *= closing.share_left(fight, self.fighter, action)
            yield PossibleAttack(
                worth, action, option, foe, harder, met, draws, more_dice + penalty
            )

    def _cost_of_reloading(self, foe: Foe) -> float:
        """Return what he loses by emptying his gun, if the fight is to last."""
        best_attack = matchup(self.stance, foe.stance).best_attack
        if not best_attack or self.situation.turns <= 1.3:
            return 0.0
        return _EMPTY_GUN * self.situation.worth_of_harm(foe, best_attack.worth(foe.left))

    def _is_misaimed_blast(self, action: Action) -> bool:
        """Tell whether this is a blast with more than one centre, or one that harms a friend."""
        if not areas.has_centre(self.fight, action):
            return False
        return len(action.targets) > 1 or areas.harms_friends(self.fight, self.fighter, action)

    def _down_to_bare_hands(self, options: list[AttackOdds]) -> Iterator[AttackOdds]:
        """Yield the attacks in order, down to the best that needs nothing but his body."""
        for option in options:
            yield option
            action = option.action
            if not (
                action.weapon or self.fight.book.maneuver[action.maneuver].grip or self._gripped
            ):
                return

    def _after_drawing(self, option: AttackOdds, share: float) -> float:
        """Discount an attack whose weapon must be drawn: that splits only this turn's pool."""
        if not option.split(0, guards=False):
            return 0.0
        return share * (1 - _DRAWING / self.situation.turns)

    def _target_sets(self, foe: Foe, option: AttackOdds) -> Iterator[tuple[int, ...]]:
        """Yield the foe alone and, for an area attack, the foe with more and more others."""
        yield (foe.fighter.id,)
        if option.is_area and foe is self.situation.target:
            for many in range(2, min(_MOST_SPRAYED, len(self.situation.foes)) + 1):
                yield tuple([each.fighter.id for each in self.situation.foes[:many]])
