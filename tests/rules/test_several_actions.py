"""A split pool, as wounds, blood and bought actions change it."""

from tests.table import Table

VAMPIRE = {"kind": "vampire", "generation": 8, "dexterity": 3, "brawl": 3}


def sharing(shares, line="2, 2", **more):
    return Table(VAMPIRE | more, {}, rules="v20").turn([line, shares], "pass")


def test_maneuver_dice_are_added_after_the_share():
    table = sharing("1 5", "burst 2, 2", firearms=3, weapons=["small smg"])
    table.roll("attack", 1, 1 + 2, 7, "0").roll("attack", 1, 5, 6, "0")


def test_a_later_wound_comes_off_each_share():
    table = sharing("2 4").say("hurt 1 2L")
    table.roll("attack", 1, 1, 6, "0").roll("attack", 1, 3, 6, "0")


def test_a_pool_that_grows_before_it_is_rolled_is_shared_again():
    table = sharing("3 3").say("blood 1 dex 2")
    assert table.ask == {"kind": "share", "who": 1, "pool": 8}
    table.say("5 3").roll("attack", 1, 5, 6, "0").say("blood 1 dex").roll("attack", 1, 3, 6, "0")


def test_an_action_bought_at_the_first_roll_relieves_the_split():
    table = sharing("1 7", celerity=2).say("celerity 1 1")
    table.roll("attack", 1, 7, 6, "0").roll("attack", 1, 7, 6, "0")


def test_an_abort_keeps_the_share_of_the_action_given_up():
    table = Table({"brawl": 2}, VAMPIRE | {"athletics": 5}, rules="v20")
    table.turn("2", ["1, 1", "2 4"], abort="2 dodge").say("1")
    table.roll("defense", 2, 2, 6, "1").roll("attack", 2, 4, 6, "0")


def test_a_blow_that_needs_no_roll_still_needs_a_die():
    table = Table({"brawl": 3}, {}).say("effect 2 helpless").turn("2, 2, 2", "")
    table.roll("damage", 1, 2, 6, "0").roll("damage", 1, 2, 6, "0")  # 5 dice less 3, 4 and 5
    assert "A misses" in table.log


def test_a_defense_among_several_actions_does_not_put_off_a_daze():
    table = Table({"melee": 4, "weapons": ["axe"]}, {"dodge": 3}).turn("2", "dodge, 1")
    table.say("3", "1", "4")
    assert (table.state["turn"], table[2]["conditions"]) == (2, [])


def test_one_knocked_down_may_stand_and_buy_an_attack():
    table = Table({"kind": "garou", "rage": 4, "brawl": 2}, {}).say("effect 1 down", "0").rank()
    assert "`stand`" in table.say("pass").refuse("2")
    table.say("stand + 2").roll("attack", 1, 4, 6, "0")


def test_a_wolf_holds_no_gun():
    table = Table({"kind": "garou", "breed": "lupus", "weapons": ["rifle"]}, {}).rank(2, 1)
    assert "no hands" in table.refuse("rifle 2")
    assert table.say("2", "pass").pool == (4, 5)
