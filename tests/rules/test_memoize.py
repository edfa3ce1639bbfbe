"""Memoizing by identity, and making equal data one object for it."""

from rules.book.conditions import Boosted, Dazed
from rules.book.influence import Influence
from rules.book.memoize import interned


def boost(dots, turns=0):
    return (Boosted(turns=turns, gives=Influence(traits={"strength": dots})),)


def test_equal_effects_become_one_object():
    assert interned(boost(2)) is interned(boost(2))


def test_effects_that_differ_in_anything_stay_apart():
    unlike = [boost(2), boost(3), boost(2, turns=3), (Boosted(),), (Dazed(),), ()]
    assert [interned(each) for each in unlike] == unlike
