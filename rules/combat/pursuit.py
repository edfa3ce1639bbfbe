"""Who is running away, who is after him, and who could still catch or shoot him."""

from rules.book.conditions import Chasing, KnockedDown, Running
from rules.book.entries import Book
from rules.combat import reach
from rules.messages.flight import IsNotFleeing, IsOnTheRun
from rules.model.combatant import Action, Combatant
from rules.model.fight import Fight
from rules.model.ground import Route
from rules.model.message import Message
from rules.queries import distances, speed, state
from rules.runtime import grapple


def is_a_run(book: Book, action: Action) -> bool:
    """Tell whether this action is a flight or a chase."""
    return state.does(book, action) in ("flee", "chase")


def is_fleeing(book: Book, fighter: Combatant) -> bool:
    """Tell whether he is on the run, or has declared that he will be."""
    for action in fighter.turn.actions:
        if state.does(book, action) == "flee" and action.open:
            return True
    return bool(fighter.condition(Running))


def objection(fight: Fight, action: Action, target: Combatant) -> Message | None:
    """Return why this target cannot be chased, or why he must be caught before he is struck."""
    book = fight.book
    if state.does(book, action) == "chase":
        stays = target.turn.declared and not is_fleeing(book, target)
        return IsNotFleeing(target.id) if stays else None
    running = target.condition(Running)
    if fight.ground.places or not running or running.began_on_turn == fight.turn:
        return None
    has_stopped = target.turn.declared and not any(
        state.does(book, each) == "flee" for each in target.turn.actions
    )
    return IsOnTheRun(target.id) if reach.is_close(book, action) and not has_stopped else None


def route_of(fight: Fight, fighter: Combatant, action: Action) -> Route | None:
    """Return where a flight or a chase leads. Any other action has no such route.

    One who flees makes for the place that he has named. Once there, or with none, he runs from the
    nearest foe that he knows of.
    """
    book = fight.book
    if state.does(book, action) == "chase" and action.targets:
        return Route(who=action.targets[0])
    if state.does(book, action) != "flee":
        return None
    here = distances.place_of(fight, fighter)
    if fight.ground.place(action.at) and not (here and here.name == action.at):
        return Route(action.at)
    foes = [
        each
        for each in fight.cast
        if each.sheet.side != fighter.sheet.side
        and state.fighting(book, each)
        and state.sees(book, fighter, each)
        and not each.sheet.hidden
    ]
    danger = min(foes, key=lambda each: distances.between(fight, fighter, each), default=fighter)
    return Route(who=danger.id, away=True)


def is_in_chase(fighter: Combatant) -> bool:
    """Tell whether he is on the run, or after someone who is."""
    return bool(fighter.condition(Running) or fighter.condition(Chasing))


def is_free_to_act(book: Book, fighter: Combatant) -> bool:
    """Tell whether he is on his feet, and nothing stops or holds him."""
    return (
        state.standing(book, fighter)
        and not state.flagged(book, fighter, "stops")
        and not fighter.condition(KnockedDown)
        and not grapple.captor(fighter)
    )


def run_of(book: Book, fighter: Combatant) -> int:
    """Return the metres that one action of running takes him."""
    return speed.speeds(book, fighter).run if speed.can_move(book, fighter) else 0


def runs_made(book: Book, fighter: Combatant, does: str) -> list[Action]:
    """List his actions of this turn that went on fleeing, or on a chase."""
    return [each for each in fighter.turn.done if state.does(book, each) == does]


def pace_of(book: Book, fighter: Combatant, does: str) -> int:
    """Return his metres in this turn's flight or chase. Each extra action is a run more."""
    return run_of(book, fighter) * max(1, len(runs_made(book, fighter, does)))


def is_clearly_faster(pace: int, other_pace: int) -> bool:
    """Tell whether one pace is at least half as fast again as another."""
    return 2 * pace >= 3 * other_pace


def gap(fight: Fight, pursuer: Combatant, quarry: Combatant) -> int:
    """Return the metres between them. With no places, that is how far the quarry has run."""
    if fight.ground.places:
        return distances.between(fight, pursuer, quarry)
    running = quarry.condition(Running)
    return running.metres if running else 0


def _covered(fight: Fight, fighter: Combatant, does: str) -> int:
    """Return the metres by which he has fled, or given chase, in this turn."""
    if fight.ground.places:
        return reach.pace(runs_made(fight.book, fighter, does))
    return pace_of(fight.book, fighter, does) if does == "flee" else 0


def head_start(fight: Fight, pursuer: Combatant, quarry: Combatant) -> int:
    """Return the quarry's lead before either ran in this turn. It is a metre at least."""
    opened = _covered(fight, quarry, "flee") - _covered(fight, pursuer, "chase")
    return max(1, gap(fight, pursuer, quarry) - opened)


def metres_unused(fight: Fight, pursuer: Combatant) -> int:
    """Return what is left of his run, if he came up with his quarry before that one set off."""
    return max(0, pace_of(fight.book, pursuer, "chase") - _covered(fight, pursuer, "chase"))


def best_pace(book: Book, fighter: Combatant) -> int:
    """Return his metres in a turn with all the extra actions that he might buy."""
    extras = [state.rating(book, fighter, key) for key in book.extra]
    return run_of(book, fighter) * (1 + max(extras, default=0))


def could_catch(fight: Fight, pursuer: Combatant, quarry: Combatant) -> bool:
    """Tell whether a chase has any hope: he is much faster, or no slower and not far behind."""
    book = fight.book
    his, theirs = best_pace(book, pursuer), pace_of(book, quarry, "flee")
    if not his or is_clearly_faster(theirs, his):
        return False
    return is_clearly_faster(his, theirs) or head_start(fight, pursuer, quarry) <= his


def could_shoot(fight: Fight, shooter: Combatant, quarry: Combatant) -> bool:
    """Tell whether he carries something loaded that reaches as far as the quarry has got."""
    book = fight.book
    if state.on_paws(book, shooter) or state.forbidden(book, shooter, "attack", "ranged"):
        return False
    for key in shooter.sheet.weapons:
        weapon = book.weapon[key]
        is_empty = weapon.rounds and not state.rounds_left(book, shooter, key)
        if not weapon.ranged or is_empty or key in shooter.vitals.dropped:
            continue
        if gap(fight, shooter, quarry) <= (
            reach.longest_shot(book, shooter, Action("shot", key)) or 0
        ):
            return True
    return False


def could_stop(fight: Fight, fighter: Combatant, quarry: Combatant) -> bool:
    """Tell whether this is a foe who sees the quarry, and could catch or shoot him."""
    book = fight.book
    if fighter.sheet.side == quarry.sheet.side or not state.fighting(book, fighter):
        return False
    if not is_free_to_act(book, fighter) or not state.sees(book, fighter, quarry):
        return False
    if quarry.sheet.hidden or fighter.condition(Running) or state.flagged(book, fighter, "flees"):
        return False
    return could_catch(fight, fighter, quarry) or could_shoot(fight, fighter, quarry)


def pursuers(fight: Fight, quarry: int) -> list[Combatant]:
    """List those who are after him."""
    return [
        each for each in fight.cast if (chase := each.condition(Chasing)) and chase.other == quarry
    ]
