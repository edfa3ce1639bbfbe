"""Notes with one paragraph to a character, each opened by his name and what he is."""

import pytest

from rules.book.figures import Wounds
from tests.saves.test_sheet_text import STATS, one, read

NOTES = """\
{mark}Ines Varga (Kim) - Brujah, 11th gen
Str 4 Dex 3 Sta 3

{mark}Tobias - Ventrue 10th
Str 2 Dex 3 Sta 3, Per 3, Wits 3

{mark}Moth (Lee), Gangrel, gen 12
Per 2, Wits 4

{mark}Dr. Abel - Tremere, 9th gen
Str 1, Dex 2, Sta 2, Per 4, Wits 3

{mark}Gus - Abel's ghoul
Str 3 Dex 3 Sta 3, Potence 1

{mark}Recruits x2 - fresh Caitiff, 13th gen
physicals 3/2/2, Brawl 2
"""


@pytest.mark.parametrize("mark", ["", "## "])
def test_each_keeps_his_own_name_kind_generation_and_attributes(mark):
    sheets = [each.sheet for each in read(NOTES.format(mark=mark))[0]]
    keys = ("generation", "strength", "wits")
    found = [(e.name, e.kind, *map(e.traits.get, keys)) for e in sheets]
    assert found == [
        ("Ines Varga", "vampire", 11, 4, None),
        ("Tobias", "vampire", 10, 2, 3),
        ("Moth", "vampire", 12, None, 4),
        ("Dr. Abel", "vampire", 9, 1, 3),
        ("Gus", "ghoul", None, 3, None),
        ("Recruit", "vampire", 13, 3, None),
    ]


def test_an_ordinal_in_a_title_with_no_clan_is_no_generation():
    assert "generation" not in one(f"# Ann of May 12th\n{STATS}").sheet.traits


def test_disciplines_are_read_by_their_usual_short_names():
    traits = one(f"{STATS}\nPot 2, Cel 1, Fort 3, Obf 4").sheet.traits
    assert [traits[e] for e in ("potence", "celerity", "fortitude", "obfuscate")] == [2, 1, 3, 4]


@pytest.mark.parametrize(
    ("line", "wounds"),
    [
        ("wp 5. still has 1 agg from last week", Wounds(aggravated=1)),
        ("He has 2 lethal wounds.", Wounds(lethal=2)),
        ("He has 2 lethal weapons.", Wounds()),
    ],
)
def test_a_wound_that_he_is_said_to_have_is_his(line, wounds):
    assert one(f"{STATS}\n{line}").vitals.wounds_on() == wounds


def test_a_counted_group_on_one_line_is_not_part_of_the_one_before():
    text = f"Abel - Tremere, 9th gen\n{STATS}\n\n2 recruits - 13th gen, Str 1 Dex 4 Sta 2"
    found = [(e.sheet.name, e.count, e.sheet.traits["strength"]) for e in read(text)[0]]
    assert found == [("Abel", 1, 3), ("Recruit", 2, 1)]


@pytest.mark.parametrize(
    ("line", "is_marked"),
    [("shotgun dmg 8, already Hurt", True), ("Уже легко ранен", True), ("Runs if Mauled.", False)],
)
def test_wounds_of_no_type_are_put_on_his_card(line, is_marked):
    (reading,) = read(f"## Abel\nKind: ghoul\n{STATS}\n{line}")[2]
    assert any(mark.key == "wounds" for mark in reading.marks) == is_marked


SHEET = f"{STATS}\nCharisma 2, Manipulation 2, Appearance 2\n"


def test_someone_with_only_abilities_is_found_between_full_sheets():
    text = f"## Ann\n{SHEET}\n## Barman\nBrawl 2, Firearms 1\n\n## Bo\n{SHEET}"
    found = [(e.sheet.name, e.sheet.traits.get("brawl")) for e in read(text)[0]]
    assert found == [("Ann", None), ("Barman", 2), ("Bo", None)]


@pytest.mark.parametrize("byline", ["Bastet", "Glass Walker Ragabash", "Werewolves", "Гули"])
def test_a_line_that_says_what_he_is_casts_no_doubt_on_his_name(byline):
    (reading,) = read(f"# Ann Lee\n{byline}\n{SHEET}")[2]
    assert reading.character.sheet.name == "Ann Lee"
    assert "name" not in [mark.key for mark in reading.marks]
