"""Everyday speech at the prompt, and hints typed as they are shown."""

import pytest

from rules import engine
from tests.tui.driver import PromptDriver
from tests.tui.seats.seated_table import SeatedTable
from tui.prompt import commands
from tui.wording.lines import plain

ANNA = {
    "name": "Anna",
    "kind": "vampire",
    "melee": 3,
    "brawl": 2,
    "firearms": 2,
    "weapons": ["sword", "light pistol"],
}
CAST = (ANNA, {"name": "Priest", "side": "foes"}, {"name": "Громила", "side": "foes"})


def declaring(lang="en"):
    return PromptDriver(ANNA | {"side": "us"}, *CAST[1:], lang=lang).rank(3, 2, 1)


@pytest.mark.parametrize(
    ("spoken", "meant"),
    [
        ("2 attack", "2"),
        ("attack 2", "2"),
        ("hit 3", "3"),
        ("I punch the priest", "punch 2"),
        ("Anna punches the priest", "punch 2"),
        ("she kicks 3", "kick 3"),
        ("I shoot at the priest", "shoot 2"),
        ("stab the priest with my sword", "sword 2"),
        ("I hit the priest in the head", "2 head"),
        ("hit the priest and then dodge", "2, dodge"),
        ("attack the priest's head", "2 head"),
        ("I shoot him", "shoot"),
        ("I grab the priest", "hold 2"),
        ("I try to run away", "flee"),
        ("I duck", "dodge"),
        ("атакую громилу", "3"),
        ("я бью громилу мечом", "sword 3"),
        ("стреляю в громилу", "shoot 3"),
        ("пинаю громилу и уворачиваюсь", "kick 3, dodge"),
        ("3 атака", "3"),
    ],
)
def test_everyday_speech_declares_what_the_short_form_does(spoken, meant):
    assert declaring().say(spoken).fight[1].turn == declaring().say(meant).fight[1].turn


def test_small_words_stay_in_free_text():
    table = declaring().say("note I hit the priest")
    assert "I hit the priest" in table.log[0]
    assert table.say("do open the door").fight[1].turn.actions[0].text == "open the door"


def test_speech_is_never_taken_for_a_storytellers_command():
    table = declaring()
    table.refuse("I remove the priest")
    table.refuse("I punch the moon")


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("lines", range(12))
def test_each_hint_of_the_duel_can_be_typed_whole(lang, lines):
    runner = PromptDriver.duel(lines, lang=lang).runner
    hints = [hint for hint in runner.hints() if hint[0][1] == "key"]
    assert hints
    for hint in hints:
        key = hint[0][0].replace("Enter", "")
        order = commands.read(runner.context, "".join(text for text, _ in hint)).order
        assert order and order == commands.read(runner.context, key).order, plain(hint)


@pytest.mark.parametrize(("lang", "rules"), [("en", "v20"), ("ru", "revised")])
def test_the_rules_take_every_hint_that_is_shown(lang, rules):
    """Nobody here can parry, and the zombie can neither dodge nor spend Willpower."""
    cast = [{"like": "zombie"}, {"like": "gangster"}, {"like": "bystander"}]
    table = PromptDriver(*cast, lang=lang, rules=rules)
    for _ in range(20):
        runner = table.runner
        for hint in runner.hints():
            if hint[0][1] == "key":
                reading = commands.read(runner.context, "".join(text for text, _ in hint))
                assert reading.order, plain(hint)
                if callable(reading.order):
                    engine.rehearse(runner.fight, reading.order, {})
        table.say("r" if table.ask["kind"] in ("roll", "initiative") else "")


def test_english_never_suggests_russian():
    table = PromptDriver(*CAST[:2]).rank(2, 1)
    for line in ("v", "el", "gh", "nf", "edjhjn2"):
        assert "".join(table.runner.feedback(line).completions).isascii()
        assert not any("а" <= letter <= "я" for letter in table.preview(line))


def test_a_player_may_speak_so_too():
    table = SeatedTable(ANNA | {"player": True}, CAST[1])
    anna = table.seat("Anna")
    table.rank(2, 1)
    anna.types("I punch the priest")
    assert table.fight[1].turn.actions[0].targets == (2,)


def test_a_command_that_is_refused_is_not_taken_for_a_number():
    PromptDriver(*CAST).refuse("use 3")


@pytest.mark.parametrize(("name", "spoken"), [("Отец Игнат", "в Игната"), ("Вера", "в Веру")])
def test_a_russian_name_may_be_in_any_case(name, spoken):
    cast = (ANNA | {"side": "us"}, CAST[1], {"name": name, "side": "foes"})
    table = PromptDriver(*cast, lang="ru").rank(3, 2, 1).say(f"стреляю {spoken}")
    assert [each.targets for each in table.fight[1].turn.actions] == [(3,)]


@pytest.mark.parametrize(
    ("lang", "spoken", "maneuver"),
    [
        ("ru", "рву когтями 2", "claw"),
        ("ru", "царапаю 2 когтями", "claw"),
        ("ru", "режу когтями 2", "claw"),
        ("ru", "кусаю клыками 2", "bite"),
        ("ru", "пинаю ногой 2", "kick"),
        ("en", "I tear 2 with my claws", "claw"),
        ("en", "slash 2 with claws", "claw"),
        ("en", "punch 2 with my fist", "strike"),
        ("en", "rake with claws 2", "claw"),
        ("en", "I rake 2 with my talons", "claw"),
        ("en", "strike 2 with claws", "claw"),
        ("en", "rip 2 with my teeth", "bite"),
        ("ru", "рву 2 зубами", "bite"),
    ],
)
def test_a_verb_and_its_limb_are_one_action(lang, spoken, maneuver):
    wolf = {"name": "Ulf", "kind": "garou", "form": "crinos", "side": "us"}
    driver = PromptDriver(wolf, CAST[1], lang=lang).rank(2, 1)
    (action,) = commands.read(driver.runner.context, spoken).answer.actions
    assert (action.maneuver, action.targets) == (maneuver, (2,))


@pytest.mark.parametrize(
    ("spoken", "actions"),
    [
        ("rip 2 with my knife", [("weapon", "knife")]),
        ("rake 2 with a club", [("weapon", "club")]),
        ("strike 2 with the club", [("weapon", "club")]),
        ("he hacks at 2 with his knife", [("weapon", "knife")]),
        ("полосую 2 ножом", [("weapon", "knife")]),
        ("бью 2 битой", [("weapon", "club")]),
        ("врезать 2 битой", [("weapon", "club")]),
        ("I tear 2 and stab 2 with my knife", [("claw", ""), ("weapon", "knife")]),
    ],
)
def test_a_named_weapon_says_what_a_loose_verb_means(spoken, actions):
    wolf = {"name": "Ulf", "kind": "garou", "form": "crinos", "weapons": ["knife", "club"]}
    driver = PromptDriver(wolf | {"side": "us"}, CAST[1]).rank(2, 1).say(spoken)
    assert [(each.maneuver, each.weapon) for each in driver.fight[1].turn.actions] == actions
