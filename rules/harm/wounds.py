"""Marking and clearing levels, and what becomes of the one who takes them."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from rules.book.conditions import CONDITIONS, Dying
from rules.book.creatures import Fate
from rules.book.figures import MAIN_TRACK, UNHURT, DamageType, Wounds
from rules.dice.pool import Pool
from rules.dice.throwing import Result
from rules.harm import frenzy, urges
from rules.messages.harm import (
    BackInFight,
    Dies,
    Drained,
    Fades,
    FallsIncapacitated,
    FallsIntoTorpor,
    Healed,
    LiesDying,
    MeetsFinalDeath,
    RagesBack,
    Wounded,
)
from rules.messages.points import GainsPoints
from rules.model import health
from rules.model.combatant import Life
from rules.model.fight import Fight
from rules.queries import pools, state, tracks
from rules.queries.tracks import BoxTrack, PoolTrack
from rules.runtime import points
from rules.runtime.roll import Roll
from rules.runtime.transaction import Transaction
from rules.runtime.triggers import end_effects, fall, fire_event, is_up

MENDABLE: tuple[DamageType, ...] = ("bashing", "lethal")
RAGE_BACK_DIFFICULTY = 8


def wound(
    tx: Transaction, who: int, levels: int, type: DamageType, by: int = 0, on: str = MAIN_TRACK
) -> None:
    """Mark levels that are past soaking on one of his tracks, and settle what becomes of him."""
    track = tracks.named(tx.fight.book, tx[who], on)
    if isinstance(track, BoxTrack):
        return _mark_boxes(tx, who, track, levels, type, by)
    after = track.marked(levels, type)
    tx.change(who, **after.fields_for(tx[who]))
    lost = track.unmarked - after.unmarked
    tx.tell(Drained(who, attacker=by, amount=lost, pool=track.name, left=after.unmarked))
    return update_status(tx, who)


def _mark_boxes(
    tx: Transaction, who: int, track: BoxTrack, levels: int, type: DamageType, by: int
) -> None:
    """Mark levels in a row of boxes, and settle what any that do not fit do to him."""
    victim = tx[who]
    kind = tx.fight.book.kind[victim.sheet.kind]
    wounds, surplus = health.mark(track.wounds, track.boxes, levels, type)
    fate: Fate | None = getattr(track.past, type) if surplus else None
    if fate == "worsen":
        fate = "dead" if surplus > wounds.bashing else None
        wounds = health.worsen(wounds, surplus)
    if surplus and victim.condition(Dying):
        fate = "dead"
    elif kind.rages and track.past.lethal == "dying":
        fate = _at_deaths_door(wounds, track.boxes, type == "aggravated" and fate == "dead")
    track = replace(track, wounds=wounds)
    tx.change(
        who, **track.fields_for(victim), rested=victim.vitals.rested if type == "bashing" else 0
    )
    tx.tell(Wounded(who, attacker=by, levels=levels, damage_type=type, health_level=track.level))
    if victim.vitals.life == "dead":
        return
    rage = state.permanent(tx.fight.book, victim, "rage")
    if fate and kind.rages and rage and not (victim.vitals.raged_back or victim.condition(Dying)):
        update_status(tx, who)
        tx.then(RageBack(who, fate=fate))
    else:
        _meet_fate(tx, who, fate)
        urges.hint_at_killing(tx, by, who)


def _at_deaths_door(wounds: Wounds, boxes: int, overwhelmed: bool) -> Fate | None:
    """Return the fate of one who lingers, as a Garou does: none while a bashing mark is left."""
    if wounds.total < boxes or wounds.bashing:
        return None
    return "dead" if overwhelmed or wounds.aggravated == boxes else "dying"


def _meet_fate(tx: Transaction, who: int, fate: Fate | None) -> None:
    """Apply what his wounds bring him to: dying, torpor or death.

    One who was dying already dies.
    """
    if fate == "dying" and tx[who].condition(Dying):
        fate = "dead"
    if fate == "dying":
        tx.affect(who, Dying())
        if (sheet := tx[who].sheet).breed:
            tx.change(who, form=tx.fight.book.breed_form(sheet.kind, sheet.breed))
        tx.tell(LiesDying(who))
    update_status(tx, who, "dead" if fate == "dead" else "torpor" if fate == "torpor" else None)


def _forget_healed(tx: Transaction, who: int) -> None:
    """End the effects whose wounds have healed. Other wounds are taken to heal first."""
    if not tracks.has_boxes(tx.fight.book, tx[who]):
        return
    marks = tracks.all_wounds(tx[who])
    end_effects(
        tx, who, lambda e: bool(e.wounds.total) and not health.within(e.wounds, marks).total
    )
    left = (
        replace(each, wounds=health.within(each.wounds, marks)) for each in tx[who].vitals.effects
    )
    tx.change(who, effects=tuple(left))


def update_status(tx: Transaction, who: int, fate: Life | None = None) -> None:
    """Bring his status, and the effects that are about his wounds, into line with his track."""
    if any(each.wounds.total for each in tx[who].vitals.effects):
        _forget_healed(tx, who)
    life = state.life_of(tx.fight.book, tx[who])
    if fate and life != "dead":
        life = fate
    if life == tx[who].vitals.life:
        if fate == "torpor":  # wounds now hold him there, whatever put him there
            tx.change(who, starved=False)
        return
    was_up = is_up(tx[who])
    tx.change(who, life=life, slept=0, starved=life == "torpor" and not fate)
    kind = tx.fight.book.kind[tx[who].sheet.kind]
    if life != "active" and not tracks.has_boxes(tx.fight.book, tx[who]):
        tx.tell(Fades(who, health_level=state.level(tx.fight.book, tx[who])))
    else:
        if life == "active":
            tx.tell(BackInFight(who))
        elif life == "incapacitated":
            tx.tell(FallsIncapacitated(who))
        elif life == "torpor":
            tx.tell(FallsIntoTorpor(who))
        elif kind.undead:
            tx.tell(MeetsFinalDeath(who))
        else:
            tx.tell(Dies(who))
    if life == "active":
        tx.lift(who, Dying)
    else:
        if life == "dead":  # before the fall ends his effects; its verbs run after the fall's
            fire_event(tx, "dies", who)
        fall(tx, who, was_up)
        tx.lift(who, *(each for each in CONDITIONS.values() if each.ends_on_fall))
    if life == "dead":
        tx.change(who, effects=())


def heal(
    tx: Transaction,
    who: int,
    levels: int,
    types: Sequence[DamageType] | None = None,
    but: Wounds = UNHURT,
) -> None:
    """Clear levels, the lightest first, of these types only if any are named."""
    book, patient = tx.fight.book, tx[who]
    order = [each for each in book.kind[patient.sheet.kind].heals if not types or each in types]
    after = tracks.healed(book, patient, levels, order, but)
    cleared = tracks.all_wounds(patient).total - tracks.all_wounds(after).total
    tx.change(who, wounds=after.vitals.wounds)
    main = tracks.named(book, patient)
    if cleared or isinstance(main, BoxTrack):
        tx.tell(Healed(who, levels=cleared, health_level=state.level(book, after)))
    if isinstance(main, PoolTrack):
        room = max(0, points.size(book, patient, main.name) - main.unmarked - but.total)
        gained = min(room, levels - cleared)
        points.put(tx, who, main.name, main.unmarked + gained)
        tx.tell(GainsPoints(who, pool=main.name, amount=gained, total=main.unmarked + gained))
    update_status(tx, who)


class RageBack(Roll, frozen=True):
    """Once a fight, a Garou at death's door may stay up on sheer Rage."""

    fate: Fate = "unconscious"

    purpose: ClassVar[str] = "rage_back"
    optional: ClassVar[bool] = True

    def pool(self, fight: Fight) -> Pool | None:
        if fight[self.who].vitals.life != "incapacitated" or fight[self.who].vitals.raged_back:
            return None
        fighter, tags = fight[self.who], {self.purpose}
        return pools.reflex_pool(fight.book, fighter, ["rage"], RAGE_BACK_DIFFICULTY, tags)

    def lapse(self, tx: Transaction) -> None:
        if tx[self.who].vitals.life == "incapacitated":
            _meet_fate(tx, self.who, self.fate)

    def conclude(self, tx: Transaction, result: Result) -> None:
        tx.change(self.who, raged_back=True)
        if not result.successes:
            return self.lapse(tx)
        tx.tell(RagesBack(self.who))
        heal(tx, self.who, result.successes)
        return frenzy.lose_to_rage(tx, self.who, result.successes)
