"""What a small screen keeps in view."""

import re

import pytest

from tests.tui.driver import PromptDriver
from tests.tui.screen.headless import Headless


def rungs(screen):
    return [row for row in screen.split("\n") if row.count("││") == 2]


def rung_of(screen, name):
    """His rows: the one with his name, and the nameless ones under it."""
    rows = rungs(screen)
    first = next(n for n, row in enumerate(rows) if name in row.split("││")[0])
    more = next(
        (n for n, row in enumerate(rows[first + 1 :]) if row.split("││")[0].strip("│ ")), None
    )
    return rows[first:] if more is None else rows[first : first + 1 + more]


def crowd(count, **first):
    others = ({"name": f"Fighter{n:02}"} for n in range(2, count + 1))
    return PromptDriver({"name": "Fighter01"} | first, *others)


@pytest.mark.parametrize("lines", [[], ["2", *["pass"] * 8]], ids=["declaring", "rolling"])
def test_nine_combatants_and_five_lines_of_log_fit_80_by_24(lines):
    table = crowd(9).rank().say(*lines, *(f"note clue{n}" for n in range(5)))
    screen = table.screen()
    assert len(rungs(screen)) == 9
    assert all(f"clue{n}" in screen for n in range(5))


def test_a_pool_that_wraps_costs_the_log_nothing():
    table = crowd(9).rank().say("hurt 9 2L", "kick 2 head rear", *["pass"] * 8, "+2", "d9", "w")
    screen = table.say(*(f"note clue{n}" for n in range(5))).screen()
    assert sum(row.startswith("┃") for row in screen.split("\n")) == 4
    assert len(rungs(screen)) == 9 and "clue0" in screen and "F1" in screen


@pytest.mark.parametrize("others", [1, 8], ids=["with room", "crowded"])
@pytest.mark.parametrize("size", [(80, 24), (60, 24), (160, 50)])
@pytest.mark.parametrize("lang", ["en", "ru"])
def test_a_garou_keeps_rage_and_willpower_in_at_most_two_rows(others, size, lang):
    table = crowd(1 + others, kind="garou", rage=7, gnosis=4, willpower=6).rank()
    table.say("hurt 1 4A", *(f'effect 1 "a long lasting curse {n}"' for n in range(6)))
    rows = rung_of(table.say(f"language {lang}").screen(*size), "Fighter01")
    health = " ".join(row.split("││")[2] for row in rows)
    rage, willpower = {"en": ("R(age)?", "WP"), "ru": ("Яр?", "В(оля)?")}[lang]
    assert len(rows) <= 2
    assert "****" in health and "−2" in health
    assert re.search(rf"{rage} ?7", health) and re.search(rf"{willpower} ?6", health)


def test_short_of_room_his_cover_and_effects_outlast_his_blood():
    table = crowd(9, kind="ghoul").rank().say("set 1 cover good", 'effect 2 "Clouded Senses"')
    screen = table.screen()
    assert "good cover" in rung_of(screen, "Fighter01")[0]
    assert "Clouded Senses" in rung_of(screen, "Fighter02")[0]


def test_attacker_and_target_are_both_in_view_however_far_apart():
    table = crowd(40).rank()
    table.say(*["pass"] * 39, "40")
    while table.ask["kind"] == "abort":
        assert {"Fighter01", "Fighter40"} <= set(
            re.findall(r"F\w+", "".join(rungs(table.screen())))
        )
        table.say("")
    assert (table.ask["who"], table.ask["target"]) == (1, 40)
    rows = rungs(table.screen())
    assert "Fighter01" in rows[0] and "Fighter40" in rows[-1] and "⋮" in rows[-1]


def test_whoever_is_said_to_threaten_the_one_asked_is_in_view():
    screen = crowd(40).rank().say("1", *["pass"] * 38).screen()
    assert "targeted by Fighter40" in screen
    assert "Fighter40" in rungs(screen)[-1]


def test_the_ladder_scrolls_to_both_ends_and_an_answer_brings_it_back():
    with Headless(crowd(40).rank().runner) as screen:
        assert "Fighter40" in rungs(screen.text)[-1] and "↑31" in screen.text
        assert "Fighter01" in rungs(screen.typed(*["<ctrl+p>"] * 30))[0]
        assert "Fighter04" in rungs(screen.typed("<ctrl+n>"))[0]
        assert "Fighter07" in rungs(screen.typed("<shift+down>"))[0]
        assert any(
            "▶" in row and "Fighter39" in row for row in rungs(screen.typed("pass", "<enter>"))
        )


def test_short_of_room_the_fallen_share_a_row_until_the_ladder_is_scrolled():
    table = crowd(9, player=True).say("hurt 1 7L", "hurt 7-9 9A").rank()
    assert len(rungs(table.screen(80, 40))) == 9
    with Headless(table.runner) as screen:
        rows = rungs(screen.text)
        assert len(rows) == 7 and "Fallen: 3" in rows[-1] and "7 Fighter07" in rows[-1]
        assert "Fighter01" in rows[-2]  # a player's character keeps his row
        assert "Fighter09" in rungs(screen.typed("<ctrl+n>"))[-1]
        assert "Fallen: 3" in screen.typed("pass", "<enter>")


def test_when_a_long_turn_takes_the_ladders_rows_a_roll_call_says_how_all_stand():
    table = PromptDriver(*({"side": f"side {n % 2}", "brawl": 1} for n in range(12)))
    table.say("hurt 12 3L").turn(*[""] * 12)
    while table.fight.turn == 1:
        table.say("0")
    screen = table.screen()
    assert screen.count(": missed") == 12 and "Declarations" not in screen
    assert "12 L Injured −1" in screen and all(
        f"{n + 1} {chr(65 + n)}" in screen for n in range(12)
    )


def test_reading_the_log_back_keeps_a_roll_call_and_skips_no_line():
    table = crowd(9).rank().say(*(f"note clue{n:02}" for n in range(60)))
    with Headless(table.runner) as screen:
        pages = [screen.text, *(screen.typed("<pageup>") for _ in range(8))]
    assert all("9 Fighter09" in page for page in pages)
    assert all(f"clue{n:02}" in "".join(pages) for n in range(60))


def test_a_roll_call_with_no_room_for_everyone_counts_the_rest():
    table = crowd(14).rank().say(*(f"note clue{n:02}" for n in range(60)))
    with Headless(table.runner) as screen:
        roll_call = screen.typed("<pageup>").split("\n")[1].strip()
    named = re.findall(r"Fighter\d\d", roll_call)
    assert named and roll_call.endswith(f" · {14 - len(named)} more")
