"""Estimating a worth under several effects, from what it is under each of them alone.

Gains add up. Losses multiply, so that one which leaves nothing always does.
"""

from math import prod

from msgspec import Struct


class Adjustment(Struct, frozen=True):
    """What the effects on one fighter do to a worth."""

    gain: float
    share_left: float
    dice: int  # that they add to the attack's pool


def adjustment(plain: float, each_alone: list[float], dice: int = 0) -> Adjustment:
    """Combine what a worth comes to under each effect alone."""
    gain = sum([each - plain for each in each_alone if each > plain])
    return Adjustment(gain, prod([each / plain for each in each_alone if each < plain]), dice)


def adjusted(plain: float, one: Adjustment, other: Adjustment) -> float:
    """Return a worth under the effects on both fighters."""
    return (plain + one.gain + other.gain) * one.share_left * other.share_left
