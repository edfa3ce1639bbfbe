"""The card: who gets one, mending on it, and what is remembered of that."""

import pytest

from saves import folders
from tests.tui.driver import PromptDriver, run
from tui.session import launch
from tui.session.conversation import Profile
from tui.wording import Wording
from tui.wording.lines import plain, width_of

BODY = "Strength 3, Dexterity 3, Stamina 3, Wits 3\nBrawl 3, Dodge 2\nWillpower 6\n"
SOCIAL = "Charisma 2, Manipulation 2, Appearance 2"  # with these, the file is read as sheets
CLEAR = f"## Ann\nClan: Brujah\nGen: 10\n{SOCIAL}, {BODY}Weapons: knife\nBackgrounds: Herd 2\n"
KESSLER = f"## Kessler\nKind: ghoul\n{BODY}He always has a shotgun and his kevlar on the job.\n"
VERA = f"## Vera\nClan: Toreador\nHer sire is a Brujah, 8th generation.\n{BODY}"


@pytest.fixture
def notes(tmp_path):
    (path := tmp_path / "notes.md").write_text(CLEAR + KESSLER + VERA)
    return path


def at_terminal(*files, lang="en"):
    profile = Profile(Wording(lang), asks_cards=True)
    return PromptDriver(runner=launch.start(profile, launch.Options(list(files))))


def card(driver):
    """Return the rows of the card in view, or none."""
    rows = driver.runner.question(6) if driver.runner.on_card() else []
    return [" ".join(plain(row).split()) for row in rows]


def sheet_of(driver, name):
    return next(each.sheet for each in driver.fight.present if each.sheet.name == name)


def test_only_those_who_need_a_look_get_a_card(notes):
    driver = at_terminal().say(f"load {notes}")
    assert card(driver) == [
        "Kessler · ghoul notes.md:9",
        "Str 3 Dex 3 Sta 3 Wits 3 · Willpower 6",
        "Brawl 3 Dodge 2",
        '›unarmed ? no armor ? ← "He always has a shotgun and his kevlar on the …"',
    ]
    assert card(driver.say(""))[-1] == '›Generation 8 ? ← "Her sire is a Brujah, 8th generation."'
    assert card(driver.say("")) == []
    assert driver.ask["kind"] == "cast"


def test_a_clear_sheet_gets_no_card_and_no_warning(notes):
    notes.write_text(CLEAR)
    driver = at_terminal().say(f"load {notes}")
    assert card(driver) == []
    assert driver.log[-2].startswith("Read Ann") and driver.log[-1].startswith("weapon: knife")


@pytest.mark.parametrize(
    ("count", "names"),
    [(2, "Ann A, Ann B"), (12, ", ".join(f"Ann {each}" for each in "ABCDEFGHIJKL"))],
)
def test_many_sheets_are_all_named_in_one_entry_of_the_log(notes, count, names):
    notes.write_text("".join(CLEAR.replace("Ann", f"Ann {c}") for c in "ABCDEFGHIJKL"[:count]))
    driver = at_terminal().say(f"load {notes}")
    assert [line for line in driver.log if line.startswith(("Read", "weapon"))] == [
        f"Read {names} · `sheet` shows what each has"
    ]


def test_a_garbled_sheet_says_so_first_and_can_be_accepted(notes):
    notes.write_text(CLEAR + "Drive 1, Melee 2 that he had\nDrive 1, Firearms 3 when he came\n")
    driver = at_terminal().say(f"load {notes}")
    assert "›other ratings ? ← several were missed: compare all with the sheet" in card(driver)
    assert not any("other ratings" in row for row in card(driver.say("no")))
    assert card(driver.say("")) == []


@pytest.mark.parametrize("tab", [lambda e: e.runner.tab(1), lambda e: e.say("\t")])
def test_tab_goes_to_the_next_mark_and_a_bare_number_mends_it(notes, tab):
    tab(driver := at_terminal(notes))
    assert card(driver)[-1].startswith("unarmed ? ›no armor ?")
    assert card(driver.say("3"))[-1].startswith("›unarmed ? ←")
    assert card(driver.say("shotgun"))[-1] == "shotgun armor 3"
    assert (sheet_of(driver, "Kessler").weapons, sheet_of(driver, "Kessler").armor) == (
        ("shotgun",),
        3,
    )


def test_a_start_from_files_rolls_no_initiative_before_the_cards(notes):
    driver = at_terminal(notes)
    assert driver.fight.turn == 0
    assert driver.say("", "", "set 1 pc", "").fight.turn == 1


def test_mends_and_acceptance_are_remembered(notes):
    at_terminal(notes).say("glock 17", "dex 4", "", "12", "")
    notes.write_text("A new first line.\n\n" + notes.read_text())
    for driver in (at_terminal(notes), at_terminal().say(f"load {notes}")):
        kessler = sheet_of(driver, "Kessler")
        assert (kessler.weapons, kessler.traits["dexterity"]) == (("glock 17",), 4)
        assert sheet_of(driver, "Vera").traits["generation"] == 12
        assert card(driver) == []
    assert "Kessler, mended as before: glock 17, dex 4" in driver.log
    assert "Generation 12" in run("read", notes).stdout


def test_a_changed_sheet_outranks_an_old_mend(notes):
    at_terminal(notes).say("shotgun", "dex 4", "")
    notes.write_text(KESSLER.replace("shotgun", "rifle").replace("Dexterity 3", "Dexterity 5"))
    driver = at_terminal(notes)
    assert (driver.fight[1].sheet.weapons, driver.fight[1].sheet.traits["dexterity"]) == ((), 5)
    assert "rifle" in card(driver)[-1]


def test_an_undone_mend_is_forgotten(notes):
    driver = at_terminal(notes).say("shotgun", "u")
    assert card(driver)[-1].startswith("›unarmed ?")
    assert sheet_of(at_terminal(notes), "Kessler").weapons == ()


def test_go_closes_all_the_cards_before_the_fight_has_begun(notes):
    driver = at_terminal(notes)
    assert "accept all the cards" in plain(driver.runner.feedback("go").preview[0])
    assert card(driver.say("go")) == []
    assert driver.ask["kind"] == "cast"


def test_an_article_is_no_abbreviation():
    assert sheet_of(at_terminal().say("add Bob a rifle"), "Bob").weapons == ("rifle",)


def test_undoing_the_load_takes_its_cards_away(notes):
    driver = at_terminal().say(f"load {notes}", "u")
    assert card(driver) == []
    assert card(driver.say("add thug x3")) == []


def test_a_row_of_totals_is_in_question_and_stays_out(tmp_path):
    (path := tmp_path / "gang.csv").write_text(
        "Name,Strength,Dexterity,Stamina\nAnn,3,2,2\nBo,2,2,3\nTotal,5,4,5"
    )
    driver = at_terminal(path)
    assert card(driver)[0].startswith("Total ?")
    for each in (driver.say("no"), at_terminal(path)):
        assert [e.sheet.name for e in each.fight.present] == ["Ann", "Bo"]


def test_a_paste_gets_a_card_and_a_name_is_typed_bare():
    driver = at_terminal().say("paste", "Strength 3", ".", "Old Tom", "")
    assert driver.fight[1].sheet.name == "Old Tom"
    assert not folders.mends().exists()


def test_a_weapon_takes_the_place_of_a_guessed_one_on_every_copy(notes):
    notes.write_text(f"## Thug x2\n{BODY}Weapons: old clay pipe")
    driver = at_terminal(notes).say("knife")
    assert [each.sheet.weapons for each in driver.fight.present] == [("knife",), ("knife",)]


def test_commands_work_on_a_card_and_a_bad_line_changes_nothing(notes):
    driver = at_terminal(notes).say("rules v20")
    assert driver.refuse("qwerty")
    assert driver.runner.submit("sheet").page.title == "2 Kessler"
    assert (driver.fight.book.name, card(driver)[0][:7]) == ("v20", "Kessler")


def test_in_russian(notes):
    driver = at_terminal(notes, lang="ru")
    assert card(driver)[-1].startswith("›без оружия ? без брони ? ← «He always")
    driver.say("дробовик", "2", "", "нет", "")
    again = at_terminal(notes)
    assert (sheet_of(again, "Kessler").weapons, sheet_of(again, "Kessler").armor) == (
        ("shotgun",),
        2,
    )
    assert sheet_of(again, "Vera").traits["generation"] == 13


def test_a_card_of_many_marks_fits_and_keeps_the_chosen_in_view(notes):
    notes.write_text(CLEAR + "Gifts: " + ", ".join(f"Odd {letter}x" for letter in "ABCDEFGHIJ"))
    driver = at_terminal(notes)
    for letter in "ABCDEFGHIJ":
        rows = driver.runner.question(6)
        assert len(rows) <= 8 and max(map(width_of, rows)) <= 76
        assert any("›" in row and f"Odd {letter}x" in row for row in card(driver))
        driver.runner.tab(1)


def test_a_script_is_told_the_marks_and_asked_nothing(notes):
    driver = PromptDriver.opened().say(f"load {notes}")
    assert 'Generation 8 ? ← "Her sire is a Brujah, 8th generation."' in driver.log
    assert driver.say("set 1 pc", "").fight.turn == 1


def test_v20_is_suggested_once(notes):
    notes.write_text((CLEAR + VERA).replace("Dodge", "Athletics"))
    driver = PromptDriver.opened().say(f"load {notes}")
    assert sum("`rules v20`" in line for line in driver.log) == 1
    assert not any("v20" in line for line in driver.say(f"load {notes} new").log)


def test_sheet_shows_everyone_before_the_fight():
    page = PromptDriver.opened().say("add Ann", "add Boris").runner.submit("sheet").page
    assert {"1 Ann", "2 Boris"} <= {plain(line) for line in page.lines}


def test_a_damaged_file_of_mends_is_named_and_the_sheets_still_load(notes):
    at_terminal(notes).say("shotgun")
    (kept,) = folders.mends().iterdir()
    kept.write_text("mend = 3")
    driver = at_terminal().say(f"load {notes}")
    assert kept.name in driver.log[-1] and card(driver)[0].startswith("Kessler")


def test_read_prints_cards_and_with_all_the_place_of_each_value(notes):
    notes.write_text(KESSLER.replace("Brawl 3", "Brawl 4 (kicks)"))
    cards, report = run("read", notes).stdout, run("read", "--all", notes).stdout
    assert "Brawl 4 kicks" in cards and "unarmed ?" in cards and "line 3" not in cards
    assert "line 3" in report


@pytest.mark.parametrize(
    ("typed", "weapons"),
    [
        ("hunting rifle", ("rifle",)),
        ("a rifle", ("rifle",)),
        ("crowbars", ("crowbar",)),
        ("heavy pistols", ("heavy pistol",)),
        ("dex 4 two old knives and a shotgun", ("knife", "shotgun")),
        ("охотничья винтовка", ("rifle",)),
    ],
)
def test_a_weapon_is_typed_as_a_sheet_would_have_it_and_is_remembered(notes, typed, weapons):
    driver = at_terminal(notes).say(typed)
    assert card(driver)[-1].startswith("›no armor ?")
    for each in (driver, at_terminal(notes)):
        assert sheet_of(each, "Kessler").weapons == weapons


def test_a_weapon_with_an_unknown_adjective_is_only_offered(notes):
    driver = at_terminal(notes)
    assert driver.refuse("ornate rifles").endswith("Did you mean `rifle`?")
    assert sheet_of(driver, "Kessler").weapons == ()


def test_someone_with_no_ratings_is_on_a_card_until_he_is_added(notes):
    notes.write_text(f"{CLEAR}## Old Tom\nThe night watchman.\n")
    driver = at_terminal(notes)
    assert card(driver)[-1] == '›Old Tom is not loaded ? ← "The night watchman."'
    assert "Old Tom" not in card(driver.say("add Old Tom"))[-1]
    assert "Old Tom" in card(driver.say("u"))[-1]


@pytest.mark.parametrize(
    ("lang", "typed"), [("en", ("lethal 2", "crinos")), ("ru", ("летальный 2", "кринос"))]
)
def test_wounds_and_a_form_are_mended_as_their_hints_say(tmp_path, lang, typed):
    (path := tmp_path / "ulf.md").write_text(
        f"## Ulf\nAuspice: Ahroun\nRage 5\n{BODY}Wounded, in Crinos\n"
    )
    driver = at_terminal(lang=lang).say(f"load {path}")
    for line in typed:
        assert "?" in card(driver)[-1]
        driver.say(line)
    (ulf,) = driver.fight.present
    assert (ulf.vitals.wounds_on().lethal, ulf.vitals.form) == (2, "crinos")
    assert not any("?" in row for row in card(driver))


def test_a_card_shows_how_he_starts(tmp_path):
    text = "Ulf - Fianna ahroun, in Crinos. Str 3, Dex 3, Sta 3, Rage 5, 2 lethal, labrys"
    (path := tmp_path / "ulf.md").write_text(text)
    assert "no armor · Crinos lethal 2" in card(at_terminal().say(f"load {path}"))


def test_mending_his_generation_leaves_the_blood_that_the_sheet_gives(tmp_path):
    (path := tmp_path / "vera.md").write_text(f"{VERA}Blood 15\n")
    (vera,) = at_terminal().say(f"load {path}", "7").fight.present
    assert (vera.sheet.traits["generation"], vera.left("blood")) == (7, 15)
