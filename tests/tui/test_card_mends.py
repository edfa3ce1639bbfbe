"""Mends on a card: gear as a sheet writes it, and one copy of a group."""

import pytest

from tests.tui.test_card import BODY, KESSLER, at_terminal, card, sheet_of

THUGS = f"## Thug x3\nKind: mortal\n{BODY}One of them always has a shotgun on the job.\n"


@pytest.fixture
def kessler(tmp_path):
    (path := tmp_path / "notes.md").write_text(KESSLER)
    return path


@pytest.fixture
def thugs(tmp_path):
    (path := tmp_path / "notes.md").write_text(THUGS)
    return path


def damage_of(driver):
    return [driver.fight.book.weapon[key].damage for key in sheet_of(driver, "Kessler").weapons]


def weapons(driver):
    return [each.sheet.weapons for each in driver.fight.present]


@pytest.mark.parametrize(
    ("typed", "damage"),
    [
        ("Cleaver (Str+2 L)", ["str+2L"]),
        ("meat hook: Str+1 lethal", ["str+1L"]),
        ("knife Str+3", ["str+3L"]),
        ("dex 4 Bone saw (Str+2 aggravated, difficulty 7)", ["str+2A"]),
        ("Colt 45 revolver (7L), knife", ["7L", "str+1L"]),
        ("Крюк (Сила+1 Л)", ["str+1L"]),
        ("Тесак (Сила+2 летальный)", ["str+2L"]),
    ],
)
def test_a_weapon_with_figures_is_taken_and_remembered(kessler, typed, damage):
    driver = at_terminal(kessler).say(typed)
    assert card(driver)[-1].startswith("›no armor ?")
    for each in (driver, at_terminal(kessler), at_terminal().say(f"load {kessler}")):
        assert damage_of(each) == damage
        assert each.fight.book.weapon["knife"].damage == "str+1L"


def test_set_takes_the_same_gear(kessler):
    driver = at_terminal(kessler).say("", "set 1 Cleaver (Str+2 L), vest (armor 2)")
    assert (damage_of(driver), sheet_of(driver, "Kessler").armor) == (["str+2L"], 2)


@pytest.mark.parametrize(
    ("line", "name", "kind", "count"),
    [
        ("add Bob Cleaver (Str+2 L)", "Bob", "mortal", 1),
        ("add Bob Smith Cleaver: Str+2 L", "Bob Smith", "mortal", 1),
        ("add Bob pc vampire Cleaver (Str+2 L)", "Bob", "vampire", 1),
        ("add Bob vampire meat hook (Str+2 L) dex 4", "Bob", "vampire", 1),
        ("add Bob dex 4 knife Str+2", "Bob", "mortal", 1),
        ("add thug Cleaver (Str+2 L) x3", "Thug A", "mortal", 3),
        ("добавить Иван вампир Тесак (Сила+2 Л)", "Иван", "vampire", 1),
    ],
)
def test_add_takes_the_same_gear(line, name, kind, count):
    fight = at_terminal().say(line).fight
    sheet = fight[1].sheet
    assert (sheet.name, sheet.kind, len(fight.present)) == (name, kind, count)
    assert fight.book.weapon[sheet.weapons[0]].damage == "str+2L"
    assert fight.book.weapon["knife"].damage == "str+1L"


def test_set_keeps_a_weapons_whole_name_and_the_details_after_it(kessler):
    driver = at_terminal(kessler).say("", "set 1 spirit blade (Str+2 A) dex 5")
    sheet = sheet_of(driver, "Kessler")
    assert (sheet.kind, sheet.weapons, sheet.traits["dexterity"]) == ("ghoul", ("spirit blade",), 5)


def test_in_set_a_sum_after_a_weapon_raises_the_trait(kessler):
    sheet = sheet_of(at_terminal(kessler).say("", "set 1 knife str +1"), "Kessler")
    assert (sheet.weapons, sheet.traits["strength"]) == (("knife",), 4)


@pytest.mark.parametrize("typed", ["sword str 3 dxe 4", "sword str", "vampire 2 lethal"])
def test_mistyped_details_do_not_pass_for_a_weapon(kessler, typed):
    driver = at_terminal(kessler)
    assert all(driver.refuse(f"{start}{typed}") for start in ("", "set 1 ", "add Bob "))


@pytest.mark.parametrize("typed", ["Cleaver (qwerty)", "Cleaver (Str+2 L), qwerty", "(5L)"])
def test_figures_that_mean_nothing_are_refused(kessler, typed):
    assert at_terminal(kessler).refuse(typed)


@pytest.mark.parametrize("typed", ["unarmed", "bare hands", "no weapons", "без оружия"])
def test_unarmed_answers_the_mark(kessler, typed):
    assert card(at_terminal(kessler).say(typed))[-1].startswith("›no armor ?")
    assert card(at_terminal(kessler))[-1].startswith("›no armor ?")


def test_unarmed_takes_every_weapon_away(kessler):
    assert weapons(at_terminal(kessler).say("knife, rifle", "unarmed")) == [()]
    assert weapons(at_terminal(kessler)) == [()]


@pytest.mark.parametrize("called", ["Thug B", "thug b:", "B", "2", "set 2", "set Thug B"])
def test_one_copy_is_mended_and_remembered(thugs, called):
    driver = at_terminal(thugs).say(f"{called} shotgun")
    assert card(driver)[-1] == "Thug B: shotgun"
    driver.say("")
    for each in (driver, at_terminal(thugs), at_terminal().say(f"load {thugs}", f"load {thugs}")):
        assert weapons(each) == [(), ("shotgun",), ()]
        assert card(each) == []


@pytest.mark.parametrize("typed", ["a knife", "A knife", "knife"])
def test_an_article_is_no_copys_letter(thugs, typed):
    assert weapons(at_terminal(thugs).say(typed)) == [("knife",)] * 3


def test_a_copys_mend_is_forgotten_when_undone_or_when_its_line_changes(thugs):
    at_terminal(thugs).say("B shotgun", "C knife", "u")
    assert weapons(at_terminal(thugs)) == [(), ("shotgun",), ()]
    thugs.write_text(THUGS.replace("shotgun", "rifle"))
    assert weapons(at_terminal(thugs)) == [(), (), ()]


def test_the_card_stays_when_one_copy_is_removed(thugs):
    assert weapons(at_terminal(thugs).say("remove 1", "knife")) == [("knife",)] * 2


def test_undone_lines_are_quoted_in_russian(kessler):
    driver = at_terminal(lang="ru").say(f"load {kessler}", "нож")
    assert driver.say("u").log == ["Отменено: задать 1 нож"]
    assert driver.say("u").log == ["Отменено: загрузить notes.md"]


def test_a_weapon_that_was_taken_for_a_gun_is_retyped_with_its_skill(kessler):
    kessler.write_text(f"## Kessler\nKind: ghoul\n{BODY}Attacks: Rebar spike (5L)\n")
    driver = at_terminal(kessler)
    assert card(driver)[-1].startswith("›Rebar spike is a gun ?")
    for each in (driver.say("Rebar spike (5L, melee)"), at_terminal(kessler)):
        (key,) = sheet_of(each, "Kessler").weapons
        assert each.fight.book.weapon[key].skill == "melee"
