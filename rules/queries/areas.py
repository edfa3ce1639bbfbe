"""How far a power or a blast reaches, and whom it takes. With no places, neither has a limit."""

from msgspec import Struct

from rules import limits
from rules.book import amounts, catalog
from rules.book.amounts import Amount, comes_to_nothing
from rules.book.conditions import Exposure
from rules.book.entries import Book
from rules.book.figures import harm
from rules.model.areas import Area
from rules.model.combatant import Action, Combatant
from rules.model.fight import Fight
from rules.model.ground import Ground, Place, Position
from rules.queries import distances, state, uses
from rules.queries.formulas import FormulaContext


def is_on(ground: Ground, point: Position) -> bool:
    """Tell whether the ground still has this point. Its place or way may have been removed."""
    return bool(
        ground.way(point.place, point.toward) if point.toward else ground.place(point.place)
    )


def within(fight: Fight, centre: Position, radius: int) -> list[Combatant]:
    """List those in the fight, the fallen included, who are at most so far from a point."""
    return [
        each
        for each in fight.cast
        if not state.beyond_reach(each) and distances.to_point(fight, each, centre) <= radius
    ]


def centre_of(fight: Fight, area: Area) -> Position | None:
    """Return the middle of an area as things stand, or `None` if it covers the whole scene."""
    if area.is_everywhere:
        return None
    return area.centre or distances.position_of(fight, fight[area.user])


def covered_by(fight: Fight, area: Area) -> list[Combatant]:
    """List those who are inside an area."""
    if centre := centre_of(fight, area):
        return within(fight, centre, area.radius)
    return [each for each in fight.cast if not state.beyond_reach(each)]


def aim_point(fight: Fight, fighter: Combatant, action: Action) -> Position:
    """Return where an action is aimed: at its place, at its first target, or else at himself."""
    if fight.ground.place(action.at):
        return Position(action.at)
    return distances.position_of(fight, fight[action.targets[0]] if action.targets else fighter)


class AreaSketch(Struct, frozen=True):
    """An area as it is shown. With neither a `place` nor a `bearer`, it covers the whole scene."""

    name: str
    radius: int = 0  # of a power
    place: Place | None = None  # the nearest to its centre
    metres_off: int = 0  # from that place
    bearer: int = 0  # the number of the one whom it goes with


def sketch(fight: Fight, area: Area, number_of_user: int) -> AreaSketch:
    """Describe where an area lies, by a place or by the one whom it goes with."""
    name = area.effect.hazard if isinstance(area.effect, Exposure) else area.name
    radius = area.radius if area.use else 0
    if not (centre := area.centre):
        return AreaSketch(name, radius, bearer=number_of_user)
    gaps = {
        each: distances.between_points(fight.ground, centre, Position(each.name))
        for each in fight.ground.places
    }
    nearest = min(gaps, key=gaps.__getitem__)
    return AreaSketch(name, radius, nearest, gaps[nearest])


# Powers


def read_amount(
    fight: Fight, user: Combatant, action: Action, amount: Amount, successes: int
) -> int:
    """Work out one of a power's formulas for a roll with this many successes."""
    return max(0, min(limits.METRES, _after_roll(fight, user, action, successes).of(amount)))


def reads_as_nothing(
    fight: Fight, user: Combatant, action: Action, amount: Amount, successes: int
) -> bool:
    """Tell whether one of a power's formulas comes to nothing with this many successes."""
    return comes_to_nothing(amount, _after_roll(fight, user, action, successes))


def _after_roll(fight: Fight, user: Combatant, action: Action, successes: int) -> FormulaContext:
    return uses.formula_context(fight, user, action).with_numbers({"successes": successes})


def is_area_power(fight: Fight, action: Action) -> bool:
    """Tell whether the ground decides whom this power takes, in place of a list of targets."""
    if not (action.power and fight.ground.places):
        return False
    return catalog.power(fight.book, action.power).radius != 0


def is_centred_on_user(book: Book, action: Action) -> bool:
    """Tell whether an area power spreads from its user. One with a range is aimed instead."""
    return catalog.power(book, action.power).range == 0


def power_centre(fight: Fight, user: Combatant, action: Action) -> Position:
    """Return the middle of an area power."""
    if is_centred_on_user(fight.book, action):
        return distances.position_of(fight, user)
    return aim_point(fight, user, action)


def power_radius(fight: Fight, user: Combatant, action: Action, successes: int) -> int:
    """Return the radius of an area power that has this many successes."""
    return read_amount(
        fight, user, action, catalog.power(fight.book, action.power).radius, successes
    )


def may_take(book: Book, user: Combatant, action: Action, other: Combatant) -> bool:
    """Tell whether an area power is for this one at all: some take only foes, or only friends."""
    spares_him = is_centred_on_user(book, action) or state.does(book, action) == "attack"
    if other.id == user.id and spares_him:
        return False
    is_friend = other.sheet.side == user.sheet.side
    match catalog.power(book, action.power).targets:
        case "foes":
            return not is_friend
        case "ally" | "allies":
            return is_friend
    return True


def taken_by_power(fight: Fight, user: Combatant, action: Action, successes: int) -> list[int]:
    """List those whom an area power takes."""
    centre = power_centre(fight, user, action)
    inside = within(fight, centre, power_radius(fight, user, action, successes))
    return [each.id for each in inside if may_take(fight.book, user, action, each)]


def range_rests_on_roll(book: Book, action: Action) -> bool:
    """Tell whether the power's range is known only once it has been rolled."""
    return ("successes",) in amounts.names_in(catalog.power(book, action.power).range)


def power_range(fight: Fight, user: Combatant, action: Action, successes: int) -> int:
    """Return the range of a power that has this many successes, or 0 if it has no limit."""
    power = catalog.power(fight.book, action.power)
    if reads_as_nothing(fight, user, action, power.range, successes):
        return 1  # arm's length
    return read_amount(fight, user, action, power.range, successes)


def known_range(fight: Fight, user: Combatant, action: Action) -> int:
    """Return the range that a power has before it is rolled, or 0 if none is known."""
    if not fight.ground.places or range_rests_on_roll(fight.book, action):
        return 0
    return power_range(fight, user, action, 1) or int(catalog.power(fight.book, action.power).touch)


# Blasts


def is_blast(fight: Fight, action: Action) -> bool:
    """Tell whether this attack throws something that harms all round where it lands."""
    if not action.weapon or action.power or state.does(fight.book, action) != "attack":
        return False
    weapon = fight.book.weapon[action.weapon]
    return weapon.explodes or bool(weapon.radius and fight.ground.places)


def is_all_blast(fight: Fight, action: Action) -> bool:
    """Tell whether a blast is all that the attack does. A molotov also hits whom it is aimed at."""
    return is_blast(fight, action) and bool(action.at or fight.book.weapon[action.weapon].explodes)


def levels_lost(fight: Fight, thrower: Combatant, action: Action) -> dict[int, int]:
    """Return those whom a blast can harm, each with the levels that it loses on its way to him.

    It is whole inside its radius, and loses a level for each metre beyond. With no places, it takes
    those who were named. One whom a molotov is aimed at is left out: the attack itself hits him.
    """
    if not is_blast(fight, action):
        return {}
    if not fight.ground.places:
        return {each: 0 for each in action.targets if not state.beyond_reach(fight[each])}
    weapon, centre = fight.book.weapon[action.weapon], aim_point(fight, thrower, action)
    farthest = weapon.radius + max(0, harm(weapon.damage).dice - 1)
    return {
        each.id: max(0, distances.to_point(fight, each, centre) - weapon.radius)
        for each in within(fight, centre, farthest)
        if is_all_blast(fight, action) or each.id not in action.targets
    }


def endangered(fight: Fight, thrower: Combatant, action: Action) -> list[int]:
    """List those whom a blast might well harm. The rest need successes on nearly all its dice."""
    if not (caught := levels_lost(fight, thrower, action)):
        return []
    dice = harm(fight.book.weapon[action.weapon].damage).dice
    return [who for who, lost in caught.items() if 4 * lost < 3 * dice or not lost]


def harms_friends(fight: Fight, thrower: Combatant, action: Action) -> bool:
    """Tell whether this attack's blast endangers anyone of his side, himself included."""
    caught = endangered(fight, thrower, action)
    return any(fight[each].sheet.side == thrower.sheet.side for each in caught)


# Either


def has_centre(fight: Fight, action: Action) -> bool:
    """Tell whether this action is aimed at one point of the ground, and takes all round it."""
    if is_area_power(fight, action):
        return not is_centred_on_user(fight.book, action)
    return bool(fight.ground.places) and is_blast(fight, action)


def caught_in(fight: Fight, fighter: Combatant, action: Action) -> list[int]:
    """List those whom the action would take as things stand, with one success if it is rolled."""
    if is_area_power(fight, action):
        return taken_by_power(fight, fighter, action, successes=1)
    return list(dict.fromkeys((*action.targets, *endangered(fight, fighter, action))))
