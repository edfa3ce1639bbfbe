"""The odds of an attack, from the very pools that it would roll."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from rules.book.entries import Book
from rules.combat import attack, blast, defense
from rules.dice import odds
from rules.dice.odds import Spread
from rules.dice.pool import Pool
from rules.harm.blow import Blow, blow_of, damage_pool, may_add_levels, soak_pool
from rules.harm.damage import STAKE_LEVELS
from rules.harm.levels import after_soak, before_soak, may_change_before_soak, past_soak
from rules.model.combatant import Action, Combatant
from rules.model.fight import Fight
from rules.queries import state, tracks


class AttackOdds(NamedTuple):
    """The odds of an attack: to hit, the mean levels, and to take the target out."""

    hit: float
    mean_levels: float  # after soak and halving, not capped by the track
    out: float
    harmless: str = ""  # the power or form that keeps the blow from doing any harm


class Threat(NamedTuple):
    """An attack that is still to come, and who makes it."""

    by: Combatant
    attack: Action


def _summed(hit: float, levels: Spread, enough: int) -> AttackOdds:
    return AttackOdds(hit, odds.mean(levels), sum(levels[max(1, enough) :], 0.0))


def share_of_hits(fight: Fight, action: Action, target: int, pool: Pool) -> Spread:
    """Return the spread of one target's share of the successes, split evenly."""
    hits = odds.spread(pool)
    if len(action.targets) == 1 and not fight.book.maneuver[action.maneuver].spray:
        return hits
    place = action.targets.index(target)
    shares = [attack.usual_shares(fight.book, action, n)[place] for n in range(len(hits))]
    return odds.mapped(hits, shares)


def _net(
    fight: Fight, fighter: Combatant, action: Action, target: Combatant, pool: Pool | None
) -> tuple[Spread, Action | None, float]:
    """Return the net successes, the defense that meets them, and the chance that it is not
    rolled."""
    if attack.needs_no_roll(fight, fighter, action):
        return odds.SURE, None, 1.0
    hits = share_of_hits(
        fight, action, target.id, pool or attack.attack_pool(fight, fighter, action)
    )
    if not (met := defense.meeting(fight, target, fighter, action)):
        return hits, None, 1.0
    return (
        odds.less(hits, odds.spread(defense.defense_pool(fight, target, met, action, fighter))),
        met,
        hits[0],
    )


def levels_through(
    fight: Fight, fighter: Combatant, target: Combatant, blow: Blow | None, net: Spread
) -> Spread:
    """Return the spread of the levels that get through the soak, given the net successes."""
    if not blow or blow.disarms or blow.harmless or state.beyond_reach(target):
        return odds.NOTHING
    if "disarm" in blow.tags:
        # In W20 it wounds only with too few successes to take the weapon.
        strength = state.rating(fight.book, target, "strength")
        net = odds.mapped(net, [n if n <= strength else 0 for n in range(len(net))])
    rolled = odds.damage_after(net, damage_pool(fight, fighter, blow, target))
    dealt = rolled
    if may_change_before_soak(fight.book, fighter, target, blow):
        changed = (before_soak(fight, fighter, target, blow, n) for n in range(len(rolled)))
        dealt = odds.mapped(rolled, [each.levels for each in changed])
    unsoaked = odds.less(dealt, odds.spread(soak_pool(fight, target, blow, fighter)))
    if may_add_levels(fight.book, fighter, target):
        passed = (past_soak(fight.book, fighter, target, blow, n) for n in range(len(unsoaked)))
        unsoaked = odds.mapped(unsoaked, [each.levels for each in passed])
    marks = [after_soak(fight.book, target, blow, n).levels for n in range(len(unsoaked))]
    levels = list(odds.mapped(unsoaked, marks))
    if marks[0]:
        # Misses were counted with the hits that deal nothing, but get no minimum from silver.
        levels[marks[0]] -= net[0]
        levels[0] += net[0]
    return tuple(levels)


def felling(fight: Fight, target: Combatant, blow: Blow | None) -> int:
    """Return the levels of this blow that would take him out."""
    unmarked = state.unmarked(fight.book, target, blow.about if blow else frozenset())
    return min(unmarked, STAKE_LEVELS) if blow and blow.stakes else unmarked


def _blast_levels(
    fight: Fight, fighter: Combatant, action: Action, target: Combatant, blow: Blow
) -> Spread:
    """Return the spread of the levels that a blast marks on him, once it has landed."""
    standing = levels_through(fight, fighter, target, blow, odds.SURE)
    if not (dodge := defense.meeting(fight, target, fighter, action)):
        return standing
    drops = odds.chances(defense.defense_pool(fight, target, dodge, action, fighter)).success
    flat = levels_through(fight, fighter, target, blast.once_flat(blow), odds.SURE)
    pairs = zip_longest(standing, flat, fillvalue=0.0)
    return tuple((1 - drops) * if_up + drops * if_flat for if_up, if_flat in pairs)


def forecast(
    fight: Fight, fighter: Combatant, action: Action, target: Combatant, pool: Pool | None = None
) -> AttackOdds:
    """Return the odds of an attack on one target. `pool` is the attack's, if it is known."""
    if blow := blast.blow_on(fight, fighter, action, target):
        lands = odds.chances(pool or attack.attack_pool(fight, fighter, action)).success
        levels = _blast_levels(fight, fighter, action, target, blow)
        return _summed(lands, tuple(lands * e for e in levels), felling(fight, target, blow))
    net = _net(fight, fighter, action, target, pool)[0]
    blow = blow_of(fight.book, fighter, action, target)
    levels = levels_through(fight, fighter, target, blow, net)
    summed = _summed(sum(net[1:]), levels, felling(fight, target, blow))
    return summed._replace(harmless=blow.harmless) if blow and blow.harmless else summed


class _Plight(NamedTuple):
    """How the target stands between two attacks."""

    defenses: tuple[int, ...] = ()  # those that he has rolled, by their place among his actions
    levels: int = 0
    was_hit: bool = False
    is_out: bool = False


def _in_plight(book: Book, target: Combatant, plight: _Plight) -> Combatant:
    """Return the target with these defenses spent and these levels marked."""
    actions, full_defenses = list(target.turn.actions), target.turn.spent.defenses
    for place in plight.defenses:
        if actions[place].full:
            full_defenses += 1
        else:
            actions[place] = replace(actions[place], state="done")
    return tracks.with_track(
        target, tracks.named(book, target).marked(plight.levels, "lethal")
    ).changed(
        actions=tuple(actions),
        spent=replace(target.turn.spent, defenses=full_defenses),
    )


def _blast_outcomes(
    fight: Fight, threat: Threat, body: Combatant, blow: Blow, before: _Plight
) -> Iterator[tuple[_Plight, float]]:
    """Yield each plight in which a blast may leave him, with its chance."""
    lands = odds.chances(attack.attack_pool(fight, *threat)).success
    yield before, 1 - lands
    dodge = defense.meeting(fight, body, *threat)
    spent = (*before.defenses, body.turn.actions.index(dodge)) if dodge else before.defenses
    enough = max(1, felling(fight, body, blow))
    for levels, chance in enumerate(_blast_levels(fight, *threat, body, blow)):
        yield _Plight(spent, before.levels + levels, True, levels >= enough), lands * chance


def _outcomes(
    fight: Fight, threat: Threat, target: Combatant, before: _Plight
) -> Iterator[tuple[_Plight, float]]:
    """Yield each plight in which one attack may leave the target, with its chance."""
    body = _in_plight(fight.book, target, before)
    if blow := blast.blow_on(fight, *threat, body):
        yield from _blast_outcomes(fight, threat, body, blow, before)
        return
    blow = blow_of(fight.book, threat.by, threat.attack, body)
    net, met, not_rolled = _net(fight, threat.by, threat.attack, body, None)
    missed = net[0]
    defended = before
    if met:
        # An attack with no successes leaves his defense unspent.
        yield before, not_rolled
        missed -= not_rolled
        defended = before._replace(defenses=(*before.defenses, body.turn.actions.index(met)))
    yield defended, missed

    unmarked = state.unmarked(fight.book, target) - before.levels
    enough = max(1, min(unmarked, felling(fight, target, blow)))
    for levels, chance in enumerate(levels_through(fight, threat.by, body, blow, net)):
        after = _Plight(defended.defenses, before.levels + levels, True, levels >= enough)
        yield after, chance if levels else chance - net[0]


def through_all(fight: Fight, coming: Sequence[Threat], target: Combatant) -> AttackOdds:
    """Return the odds of all these attacks in turn. `hit` is the chance of at least one."""
    plights = {_Plight(): 1.0}
    for threat in coming:
        following: dict[_Plight, float] = defaultdict(float)
        for before, chance in plights.items():
            if before.is_out:
                following[before] += chance
                continue
            for after, share in _outcomes(fight, threat, target, before):
                following[after] += chance * share
        plights = following
    return AttackOdds(
        hit=sum(chance for each, chance in plights.items() if each.was_hit),
        mean_levels=sum(chance * each.levels for each, chance in plights.items()),
        out=sum(chance for each, chance in plights.items() if each.is_out),
    )
