"""Initiative, declarations, aborts, and the order in which actions come."""

import pytest

from tests.table import Table

BRAWLER = {"brawl": 3, "dodge": 2}
GUN = {"firearms": 2, "weapons": ["rifle"]}
RED, BLUE = {"side": "red"}, {"side": "blue"}


def test_initiative_takes_a_face_a_total_or_the_apps_die():
    table = Table({"dexterity": 3, "armor": 5}, {}, {}).say("0", "=9", "r")
    assert [table[1]["initiative"], table[2]["initiative"]] == [3 + 2 + 10, 9]
    assert 5 <= table[3]["initiative"] <= 14


@pytest.mark.parametrize("line", ["", "11", "six", "3 4"])
def test_a_wrong_initiative_is_refused(line):
    assert Table({}, {}).refuse(line)


def test_fixed_initiative_is_not_asked():
    table = Table({"wits": 4}, {}, house={"initiative": "fixed"})
    assert (table.asks, table[1]["initiative"], table[2]["initiative"]) == (("declare", 2), 12, 10)


def test_initiative_rolled_once():
    table = Table({}, {}, house={"initiative": "once"}).say("9", "1", "pass", "pass")
    assert (table.state["turn"], table.asks, table[1]["initiative"]) == (2, ("declare", 2), 13)


def test_copies_can_share_an_initiative_die():
    table = Table({"count": 3}, {}, house={"group_initiative": True}).say("7")
    assert [table[n]["initiative"] for n in (1, 2, 3)] == [11, 11, 11]
    assert table.asks == ("initiative", 4)


def test_simultaneous_blows_can_fell_both():
    table = Table(GUN, GUN).say("5", "5")
    assert table.asks == ("declare", 2)
    table.say("1", "2").roll("attack", 1, 4, 6, "1").say("8")
    assert table[2]["status"] == "dead"
    table.roll("attack", 2, 4, 6, "1").say("8")
    assert (table[1]["status"], table.ask["kind"]) == ("dead", "over")


def test_wounds_count_at_once():
    table = Table(GUN, GUN).turn("2", "1").say("1", "2")
    table.roll("attack", 2, 4 - 1, 6, "1").roll("damage", 2, 8, 6, "0")


def test_second_actions_come_after_everyones_first():
    table = Table(BRAWLER, BRAWLER).turn("2, 2", "1, 1")
    assert [table.ask["who"], *(table.say("0").ask["who"] for _ in range(3))] == [1, 2, 1, 2]


def test_only_those_threatened_by_someone_quicker_are_offered_an_abort():
    table = Table(BRAWLER, BRAWLER, BRAWLER).turn("2", "1", "dodge", abort=None)
    assert table.ask["candidates"] == [2]
    assert Table(BRAWLER, BRAWLER).turn("pass", "1", abort=None).ask["kind"] == "roll"


def test_the_abort_roll_ignores_wounds_and_the_point_is_apart():
    table = Table(BRAWLER, BRAWLER | {"willpower": 5, "wounds": {"lethal": 4}})
    table.turn("2", "1", abort="2r").roll("willpower", 2, 5, 6, "0")
    table = Table(BRAWLER, BRAWLER).turn("2", "1", abort="2").say("2", "w")
    assert (table[2]["willpower"], table.ask["automatic"]) == (1, 1)


@pytest.mark.parametrize(
    ("attacker", "line", "size"),
    [(BRAWLER, "2", 2 + 4), (GUN, "2", 2 + 1), (BRAWLER, "2 dodge", 2 + 1)],
)
def test_an_abort_takes_the_best_defense_that_can_work(attacker, line, size):
    table = Table(attacker, {"brawl": 4, "dodge": 1}).turn("2", "1", abort=line)
    table.say("1").roll("defense", 2, size, 6, "1")


@pytest.mark.parametrize(("switch", "second"), [("one", "damage"), ("full", "defense")])
def test_an_abort_meets_one_attack_or_all(switch, second):
    table = Table(GUN | RED, GUN | RED, BRAWLER, house={"abort": switch})
    table.turn("3", "3", "1", abort="3").say("1", "1", "1")
    assert table.ask["for"] == second


def test_a_late_abort_lasts_until_the_attack_is_rolled():
    table = Table(GUN, BRAWLER).turn("2", "1")
    assert table.say("abort 2", "2").ask["for"] == "defense"
    assert "too late" in table.say("undo 2", "2").refuse("abort 2")


def test_a_target_that_is_gone():
    def at_the_question():
        return Table(GUN | RED, GUN | RED, BLUE, BLUE).turn("3", "3", "pass", "pass").say("1", "8")

    assert at_the_question().asks == ("target", 2)
    assert at_the_question().say("").ask["target"] == 4
    assert at_the_question().say("pass").state["turn"] == 2


def test_enter_repeats_weapon_maneuver_target_and_range_but_no_spend():
    vampire = {"kind": "vampire", "celerity": 1, "firearms": 2, "weapons": ["knife", "small smg"]}
    table = (
        Table(vampire, {}, {}, rules="v20")
        .turn("burst 3 far head + 3", "pass", "pass")
        .say("0", "0")
    )
    table.turn("", "pass", "pass")
    assert (table.ask["target"], table[1]["blood"]) == (3, 9)
    assert table.roll("attack", 1, 2 + 2 + 1 + 2, 9, "0").state["turn"] == 3


def test_waiting_cuts_in_later():
    table = Table(BRAWLER, BRAWLER, BRAWLER).turn("wait", "3", "2")
    assert table.asks == ("roll", 2)
    table.say("0", "declare 1 kick 3").roll("attack", 1, 5, 7, "0").roll("attack", 3, 5, 7, "0")
    assert table.state["turn"] == 2


def test_one_who_still_waits_is_asked_before_the_turn_ends():
    table = Table(BRAWLER, BRAWLER).turn("wait", "pass")
    assert (table.asks, table.state["turn"]) == (("declare", 1), 1)
    assert table.say("").state["turn"] == 2


def test_a_change_of_mind():
    table = Table(BRAWLER, BRAWLER).turn("2", "1").say("declare 2 dodge", "2")
    assert table.roll("defense", 2, 4, 6, "2").state["turn"] == 2


def test_nobody_acts_twice_unless_overruled():
    table = Table(BRAWLER, BRAWLER).turn("2", "1").say("0")
    assert "already acted" in table.refuse("declare 1 2")
    assert table.say("declare 1 2!", "0").asks == ("roll", 1)


def test_skip_drops_an_action():
    assert Table(BRAWLER, BRAWLER).turn("2", "1").say("skip 1").asks == ("roll", 2)


def test_a_new_initiative_reorders_the_turn():
    assert Table(BRAWLER, BRAWLER).turn("2", "1").say("set 2 initiative 99").asks == ("roll", 2)


def test_a_newcomer_rolls_and_declares_in_mid_turn():
    table = Table(BRAWLER, BRAWLER).turn("2", "1").say("add Cy pc brawl 1")
    assert table.asks == ("roll", 1)
    table.say("0", "=99", "2").roll("attack", 3, 3, 6, "0").roll("attack", 2, 5, 7, "0")


@pytest.mark.parametrize("line", ["flee", "surrender"])
def test_leaving_ends_the_fight(line):
    table = Table({}, {}).turn(line, "1")
    assert (table[1]["status"], table.ask["kind"]) == ("out", "over")
    assert table.say("in 1").ask["kind"] != "over"


def test_a_neutral_never_acts_or_holds_up_the_end():
    table = Table(GUN, {}, {"side": "neutral"}).say("5", "1")
    assert table.state["order"] == [1, 2]
    assert table.say("hurt 2 7L").ask["kind"] == "over"


def test_over_waits_for_a_word():
    table = Table({}, {}).say("hurt 2 7L", "")
    assert table.ask["kind"] == "over"
    assert table.say("on").asks == ("initiative", 1)


def test_a_turn_in_which_nobody_can_act_still_stops():
    table = Table({"dice": "app"}, {"dice": "app"}).say("effect all immobilized")
    assert table.ask["kind"] == "idle"
    assert table.say("").state["turn"] == 2


def test_the_apps_dice_are_asked_only_for_the_opening_roll():
    app = BRAWLER | {"dice": "app", "dexterity": 9, "brawl": 9}
    table = Table(app, {"dice": "app", "wits": 0, "dexterity": 1}).say("dodge", "2")
    assert table.ask["for"] == "attack"
    assert [line.split(":")[0] for line in table.say("").log if " · " in line][:4] == [
        "A · attack",
        "B · defense",
        "A · damage",
        "B · soak",
    ]


def test_the_apps_dice_fall_the_same_way_after_a_mend():
    table = Table({"dice": "app", "brawl": 4}, {"dice": "app", "brawl": 4}, seed=7)
    rolls = [line for line in table.say("go").log if "[" in line]
    assert rolls
    assert [line for line in table.say("u", "note a mend", "go").log if "[" in line] == rolls


def test_one_who_flees_is_still_there_for_a_simultaneous_blow():
    table = Table({}, GUN).say("5", "5", "1", "flee")
    assert table.say("1", "2")[1]["lethal"] == 2
    assert table[1]["status"] == "out"


def test_one_who_waits_cannot_cut_in_on_a_blow_that_has_landed():
    table = Table(BRAWLER, BRAWLER).turn("wait", "1").say("1", "declare 1 2")
    table.roll("damage", 2, 2, 6, "0").roll("attack", 1, 5, 6, "0")


def test_a_newcomer_before_the_actions_takes_his_place_among_the_declarations():
    table = Table(BRAWLER, BRAWLER).rank().say("add Cy pc", "=1")
    assert table.asks == ("declare", 3)
    table = Table(BRAWLER, BRAWLER).turn("2", "1", abort=None).say("add Cy pc", "=99", "1")
    assert table.ask["candidates"] == [1, 2]


def test_a_new_target_is_not_struck_from_the_old_ones_rear():
    table = Table(BRAWLER, BLUE, BLUE).turn("2 rear limb", "pass", "pass")
    assert table.say("out 2", "3").pool == (5, 7)


def test_one_who_passed_may_still_change_his_mind():
    table = Table(BRAWLER, BRAWLER).turn("pass", "1").say("declare 1 2")
    table.say("0").roll("attack", 1, 5, 6, "0")


def test_go_needs_a_turn_under_way_even_behind_a_side_roll():
    assert "No turn" in Table({"wits": 2}).say("roll 1 wits").refuse("go")
    assert "No turn" in Table({"wits": 2}, {}).say("out 2", "roll 1 wits").refuse("go")
