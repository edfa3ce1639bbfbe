"""The answers that a question takes from this combatant now, the likeliest first."""

from collections.abc import Mapping
from itertools import cycle, islice

from rules.book.conditions import Clinched, Dazed, Held
from rules.book.influence import ActionsVerb, AffectVerb, BeastVerb, DrinkVerb, HarmVerb, SummonVerb
from rules.book.power import Power
from rules.combat import pursuit
from rules.combat.attack import evenly
from rules.commands import several
from rules.model.combatant import Action, Combatant
from rules.model.fight import Fight
from rules.model.question import Question
from rules.powers import allowed
from rules.queries import pools, state
from rules.runtime.roll import Roll
from rules.turn import abort, declaration, extra_actions, filling_in, legal
from tui.views.aftermath import aftermath_hints
from tui.wording import Wording
from tui.wording.lines import Line, toned

_MOST_HINTED = 2
_FACES = "7 3 9 1 6 4".split()  # a larger pool has no example of its faces
_TELLING_VERBS = (HarmVerb, DrinkVerb, SummonVerb, ActionsVerb, BeastVerb)
_UNHINTED = {"by blood", "countering"}  # they only add to something else that he does


def hints(
    words: Wording, fight: Fight, question: Question, instead: Mapping[str, str] = {}
) -> list[Line]:
    """List the hints for a question. `instead` replaces some by key; an empty one drops it."""
    keys, number = _keys(fight, question)
    if question.kind != "roll":  # there it is a count of successes
        number = words.number(fight, number)
    found: list[Line] = []
    for key in filter(None, (instead.get(each, each) for each in keys)):
        if key == "several":
            found += _several_hints(words, fight, question)
            continue
        found += words.hints(key, number, _example(words, fight, question, key))
        if key == "declare_powers":
            found += _power_hints(words, fight, fight[question.who])
        elif key == "over":
            found += aftermath_hints(words, fight)
    return found


def _several_hints(words: Wording, fight: Fight, question: Question) -> list[Line]:
    """Show how to answer for several at once, in order and by name."""
    waiting = several.awaiting(fight)
    if len(waiting) < 2:
        return []
    dice = (5, 6, 2, 8) if question.kind == "initiative" else (1, 0, 1, 0)
    in_order = " ".join(str(die) for die, _ in zip(cycle(dice), waiting))
    first, second = (words.name(fight, each).lower() for each in waiting[:2])
    by_name = toned(f"{second} {dice[1]} {first} {dice[0]}", "key")
    return [*words.hints("several", example=in_order), by_name]


def _example(words: Wording, fight: Fight, question: Question, key: str) -> str:
    """Return something that this question would take, for a hint that shows an example."""
    if key == "abort_pick":
        who = question.listed[0]
        defense = abort.best_defense(fight, fight[who], abort.threats(fight)[who])
        return fight.book.maneuver[defense.maneuver].shown(defense.maneuver, words.lang)
    if key == "declare_area":
        fighter = fight[question.who]
        foes = [each.id for each in fight.present if filling_in.is_foe(fight, fighter, each)]
        return words.numbers(fight, foes[:2])
    if question.kind == "roll" and question.pool:
        return " ".join(_FACES[: question.pool.size])
    if question.kind in ("share", "split"):
        among = len(question.listed or fight[question.who].turn.shared)
        return " ".join(map(str, evenly(question.amount, among)))
    return ""


def _keys(fight: Fight, question: Question) -> tuple[list[str], int]:
    """Return the keys of the hints, and the number that their examples use."""
    kind = question.kind
    keys: list[str] = [kind]
    number = 0
    if kind == "declare":
        keys, number = _declare_hints(fight, fight[question.who], question.purpose)
    elif kind == "initiative":
        keys.append("several")
    elif kind == "roll":
        task = fight.agenda[0]
        assert isinstance(task, Roll) and question.pool
        dice = "roll_one" if question.pool.size == 1 else "roll"
        at_table, botches = task.at_table(fight), question.pool.botches
        takes_count = question.pool.size == 1 or not question.pool.counts_ones
        wanted = {
            "roll_optional": task.optional,
            dice if at_table else "roll_app": takes_count or not at_table,
            "several": at_table and takes_count,
            "roll_faces": at_table and 1 < question.pool.size <= len(_FACES),
            "roll_many_faces": at_table and question.pool.size > len(_FACES),
            "roll_by_app": at_table,
            "roll_botch": botches and at_table and takes_count,
            "roll_tweak": True,
            "roll_willpower": botches and question.who and fight[question.who].left("willpower"),
            "roll_specialty": botches,
        }
        keys = [key for key, fits in wanted.items() if fits]
        number = min(question.pool.size, 3)
    elif kind == "abort":
        number = question.listed[0]
        keys = ["abort_spend"] if fight[number].left("willpower") else []
        keys += ["abort", "abort_pick"]
    elif kind == "chase":
        number = question.listed[0]
    elif kind == "target":
        number = filling_in.suggested_enemy(fight, fight[question.who])
    return keys, number


def _declare_hints(fight: Fight, fighter: Combatant, purpose: str) -> tuple[list[str], int]:
    """Return the keys of the hints for his declaration, and the enemy for their examples."""
    book = fight.book
    enemy = filling_in.usual_target(fight, fighter) or 1
    if fighter.vitals.life != "active":
        return ["declare_mend"], enemy
    if grip := fighter.condition(Held) or fighter.condition(Clinched):
        return [f"declare_{grip.name}"], grip.other
    if state.flagged(book, fighter, "flees"):
        return ["declare_fleeing"], enemy
    left = [each for each in fighter.turn.actions if each.open]
    if fighter.turn.acted and left and all(allowed.only_for(book, each.extra) for each in left):
        return ["declare_one_use"], enemy
    weapon = book.weapon.get(fighter.vitals.hand)
    shoots = bool(weapon and weapon.gunfire) and not state.forbidden(book, fighter, "gun")
    copies = (
        sum(
            each.sheet.group == fighter.sheet.group and not each.turn.declared
            for each in fight.cast
        )
        > 1
    )
    ways = extra_actions.affordable(book, fighter)
    later = [key for key in ways if not extra_actions.acts_now(fight, key)]
    may_dodge = bool(legal.legal_form(fight, fighter, [Action("dodge")]))
    wanted = {
        "declare_rage": bool(fighter.condition(Dazed)),
        "declare_cut_in": purpose == "cut_in",
        "declare": True,
        "declare_dodge": may_dodge,
        "declare_ground": len(fight.ground.places) > 1,
        "declare_chase": pursuit.is_fleeing(book, fight[enemy]),
        "declare_powers": any(
            "by blood" not in e.tags and not e.narrative
            for e in allowed.usable(book, fighter).values()
        ),
        "declare_area": bool(
            weapon and weapon.area and not (weapon.radius and fight.ground.places)
        ),
        "declare_copies": copies and not purpose,
        "declare_go": fighter.sheet.dice == "app",
        "declare_extra": bool(fighter.turn.bought) or ways != later,
        **{f"declare_{key}_next": key not in fighter.turn.spent.bought for key in later},
        "declare_blood": book.kind[fighter.sheet.kind].blood and fighter.left("blood") > 0,
        "declare_shift": bool(fighter.vitals.form)
        and not state.has_maneuver(book, fighter, "bite"),
        "declare_claw": state.has_maneuver(book, fighter, "claw"),
        "declare_several": may_dodge and _may_split(fight, fighter, enemy),
        "declare_range": shoots and not fight.ground.places,  # the ground knows the range
        "declare_gun": shoots,
        "declare_close": not (weapon and weapon.ranged),
        "declare_other": True,
    }
    return [key for key, fits in wanted.items() if fits], enemy


def _may_split(fight: Fight, fighter: Combatant, enemy: int) -> bool:
    """Tell whether he could both attack this enemy and dodge."""
    if declaration.waiting(fight, fighter) or state.forbidden(fight.book, fighter, "split"):
        return False
    if fight.book.edition.split == "penalty":
        return True
    both = legal.legal_form(fight, fighter, [Action(targets=(enemy,)), Action("dodge")])
    return (pools.smallest(pools.dice_of_each(fight, fighter, both or [])) or 0) >= 2


def _ready(fight: Fight, fighter: Combatant, key: str) -> Action | None:
    """Return the power as he would declare it, if it is legal and could affect its target."""
    actions = legal.legal_form(fight, fighter, [Action(power=key)])
    if not actions:
        return None
    action = actions[-1]
    holds = not action.targets or allowed.touches(fight, fighter, action, action.targets[0])
    return action if holds else None


def _hint_rank(power: Power) -> tuple[bool, bool, int]:
    """Rank his own powers before his kind's, and what wounds or changes dice before the rest."""
    verbs = power.verbs + power.anyway
    given = filter(None, (power.gives, *(e.gives for e in verbs if isinstance(e, AffectVerb))))
    tells = (
        power.maneuver
        or any(isinstance(each, _TELLING_VERBS) for each in verbs)
        or any(each.modifiers or each.traits or each.natural for each in given)
    )
    return bool(power.kinds), not tells, -power.level


def _power_hints(words: Wording, fight: Fight, fighter: Combatant) -> list[Line]:
    """List his greatest powers among those that he could use now, as they are typed."""
    his = allowed.usable(fight.book, fighter)
    ranked = sorted(
        (k for k in his if _UNHINTED.isdisjoint(his[k].tags) and not his[k].narrative),
        key=lambda k: _hint_rank(his[k]),
    )
    ready = islice(filter(None, (_ready(fight, fighter, key) for key in ranked)), _MOST_HINTED)
    named = (
        (
            words.power(each.power, fight.book).lower(),
            *(str(words.number(fight, e)) for e in each.targets[:1]),
        )
        for each in ready
    )
    return [toned(" ".join(each), "key") for each in named]
