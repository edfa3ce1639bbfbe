"""A storyteller's notes in prose, and what else bears on a fight without being a rating."""

import pytest

from rules.book.entries import published
from saves.sheets.reader import read_sheets
from saves.sheets.titles import singular

STATS = "Str 3, Dex 2, Sta 3, Wits 2."
PORTERS = f"## Porters (x3)\nGhouls. {STATS} Melee 2, Potence 1. Knives.\n\n"


def read(text):
    return read_sheets("notes.md", text, published("v20")[0])[0]


def marks_of(reading):
    return [(mark.key, mark.value) for mark in reading.marks]


def test_a_short_section_is_someone_of_his_own_and_so_is_the_next():
    text = f"{PORTERS}## Sentry\nDex 4, Firearms 3. Carries a rifle.\n\n## Clerk\n{STATS}"
    porters, sentry, clerk = (each.character.sheet for each in read(text))
    assert (porters.weapons, porters.traits.get("firearms")) == (("knife",), None)
    assert (sentry.name, sentry.weapons) == ("Sentry", ("rifle",))
    assert sentry.traits == {"dexterity": 4, "firearms": 3}
    assert (clerk.name, clerk.traits["strength"]) == ("Clerk", 3)


def test_what_he_took_from_under_another_name_is_marked():
    (porters,) = read(f"{PORTERS}## Sentry\nFirearms 3\nWeapons: rifle")
    assert marks_of(porters) == [("firearms", "3"), ("weapon", "rifle")]


def test_a_part_of_his_sheet_may_have_a_heading_like_his_name():
    (porters,) = read(f"{PORTERS}## Weapons\nrifle")
    assert ("rifle" in porters.character.sheet.weapons, marks_of(porters)) == (True, [])


@pytest.mark.parametrize(
    "lines",
    [
        f"Player: Olga. Gangrel, 11th generation.\n{STATS}",
        f"Player: Olga\nGangrel, 11th generation\n{STATS}",
        f"She came in May. Gangrel, 11th gen. {STATS}",
    ],
)
def test_a_clan_and_generation_may_follow_other_remarks(lines):
    (reading,) = read(f"# Vera\n{lines}")
    sheet = reading.character.sheet
    assert (sheet.clan, sheet.traits["generation"], marks_of(reading)) == ("gangrel", 11, [])


@pytest.mark.parametrize("gear", ["\nCarries a crowbar.", " Armed with a crowbar. Smokes."])
def test_an_article_is_no_part_of_a_weapons_name(gear):
    (reading,) = read(f"# Vera\n{STATS}{gear}")
    assert reading.character.sheet.weapons == ("crowbar",)


@pytest.mark.parametrize(
    ("title", "name", "count"),
    [
        ("Porters (x3)", "Porter", 3),
        ("Two guards", "Guard", 2),
        ("4 gunmen", "Gunman", 4),
        ("Two Moons", "Two Moons", 1),
        ("Jenkins", "Jenkins", 1),
    ],
)
def test_copies_are_named_in_the_singular(title, name, count):
    (reading,) = read(f"## {title}\n{STATS}")
    assert (reading.character.sheet.name, reading.character.count) == (name, count)


def test_singulars():
    plurals = ["Wolves", "Zombies", "Deputies", "Witches", "Bosses", "Boss", "Marcus", "Carmen"]
    ones = ["Wolf", "Zombie", "Deputy", "Witch", "Boss", "Boss", "Marcus", "Carmen"]
    assert [singular(each) for each in plurals] == ones


@pytest.mark.parametrize(
    "rule",
    [
        "-1 die to everything while drunk",
        "+2 to initiative",
        "Takes double damage from fire",
        "Immune to pain",
        "-1 кубик к стрельбе",
    ],
)
def test_a_rule_of_his_own_is_marked(rule):
    (reading,) = read(f"# Vera\n{STATS} Carries a knife. {rule}.")
    assert marks_of(reading) == [("unknown", rule)]


@pytest.mark.parametrize(
    ("lines", "mark"),
    [
        ("Flaws: Nightmares, Sensitive to Bright Light", ("unknown", "Sensitive to Bright Light")),
        ("Flaws: Old Debt (Lame)", ("unknown", "Old Debt (Lame)")),
        ("Недостатки: Хромота", ("unknown", "Хромота")),
        ("Weapons: club (Str+2 bashing, stuns for a turn)", ("weapon", "club")),
        ("Soak: +2 dice of armor", ("unknown", "Soak: +2 dice of armor")),
        ("Health: extra", ("unknown", "health: extra")),
        ("Tradition: Verbena", ("kind", "mortal")),
        ("Spheres: sphereForces 2", ("unknown", "sphereForces 2")),
        ("Kind: wraith\nPassion 5", ("pathos", "0")),
        ("Kith: Troll\nBanality: high", ("banality", "0")),
        ("Rage 3\nShe was born a Theurge, in the hills.", ("auspice", "")),
        ("Rage 3\nShe was born a metis, in the hills.", ("breed", "")),
        ("Rage 3\n\nRazor Claws: 1\nHide of the Boar: 2", ("unknown", "Hide of the Boar 2")),
    ],
)
def test_what_bears_on_a_fight_is_marked(lines, mark):
    (reading,) = read(f"# Vera\n{STATS}\n{lines}")
    assert mark in marks_of(reading)


@pytest.mark.parametrize(
    "lines",
    [
        "Flaws: Nightmares, Dark Secret\nMerits: Natural Linguist",
        "Notes: -2 difficulty to haggle.",
        "Armor: 3 (-1 die to Dexterity)",
        "Clan: Setite\nGeneration: 10\nWeakness: takes double damage from the sun.",
        "Weapons: club (Str+2 bashing, a gift from her uncle)",
        "Concept: werewolf\nRage 4, Gnosis 3",
    ],
)
def test_what_does_not_or_was_read_is_not_marked(lines):
    (reading,) = read(f"# Vera\n{STATS}\n{lines}")
    assert marks_of(reading) == []


def test_an_attribute_with_two_values_is_marked():
    (reading,) = read("# Vera\nStrength 0/3, Dexterity 3, Stamina 2")
    assert marks_of(reading) == [("strength", "0")]


@pytest.mark.parametrize("trait", ["Banality", "Willpower"])
def test_a_permanent_rating_may_stand_under_its_label(trait):
    (reading,) = read(f"# Vera\nKith: Troll\n{STATS}\n\n{trait}:\n\nPermanent 5, Temporary 1")
    assert reading.character.sheet.traits[trait.lower()] == 5


def test_a_word_beside_a_high_rating_in_a_box_is_its_specialty_and_is_marked():
    rows = "|| Strength | @@... | ||\n|| Dexterity | @@@@. | Nimble ||\n|| Stamina | @@... | ||"
    (reading,) = read(f"Name: Vera\n\n{rows}")
    assert reading.character.sheet.specialties == {"dexterity": "Nimble"}
    assert marks_of(reading) == [("dexterity", "4")]


@pytest.mark.parametrize("before", ["\n", " ", "\nOn the catwalk. "])
@pytest.mark.parametrize(
    ("words", "weapons"),
    [
        ("Has a rifle", ("rifle",)),
        ("Crowbars.", ("crowbar",)),
        ("Baseball bats.", ("baseball bat",)),
        ("Hunting rifle.", ("rifle",)),
        ("Each has an old shotgun and two knives.", ("shotgun", "knife")),
        ("Есть охотничья винтовка.", ("rifle",)),
        ("Ломы.", ("лом",)),
    ],
)
def test_a_sentence_that_only_names_his_weapons_arms_him(before, words, weapons):
    (reading,) = read(f"# Vera\n{STATS}{before}{words}")
    assert (reading.character.sheet.weapons, marks_of(reading)) == (weapons, [])


@pytest.mark.parametrize("label", ["Weapons:", "Carries"])
def test_a_listed_weapon_may_be_a_plural(label):
    (reading,) = read(f"# Vera\n{STATS}\n{label} crowbars")
    assert (reading.character.sheet.weapons, marks_of(reading)) == (("crowbar",), [])


def test_he_may_have_armor_with_his_weapon():
    (reading,) = read(f"# Vera\n{STATS}\nShe has a shotgun and a Kevlar vest.")
    sheet = reading.character.sheet
    assert (sheet.weapons, sheet.armor, marks_of(reading)) == (("shotgun",), 3, [])


@pytest.mark.parametrize(
    "line",
    [
        "Has a rifle at home.",
        "Has a toy rifle.",
        "Has a knife scar.",
        "Sells rifles.",
        "Has a club.",
        "Her driver waits outside. He has a rifle.",
    ],
)
def test_a_weapon_that_may_not_be_in_his_hands_is_only_marked(line):
    (reading,) = read(f"# Vera\n{STATS}\n{line}")
    assert (reading.character.sheet.weapons, marks_of(reading)) == ((), [("weapon", "")])


@pytest.mark.parametrize("line", ["Has no rifle.", "Has a stake in the firm."])
def test_what_is_no_weapon_of_his_is_neither_taken_nor_marked(line):
    (reading,) = read(f"# Vera\n{STATS}\n{line}")
    assert (reading.character.sheet.weapons, marks_of(reading)) == ((), [])


@pytest.mark.parametrize(
    ("column", "marks"),
    [("Also favored", []), ("Alternatives", []), ("Also has", [("weapon", "shotgun")])],
)
def test_what_he_could_be_given_instead_is_not_missed(column, marks):
    table = f"| Name | Str | Dex | Carries | {column} |\n|-|-|-|-|-|\n"
    (reading,) = read(f"{table}| Vera | 3 | 2 | knife | shotgun |")
    assert reading.character.sheet.weapons == ("knife",)
    assert marks_of(reading) == [*marks, ("stamina", "2")]


@pytest.mark.parametrize("column", ["Also favored", "Alternatives", "Варианты"])
def test_nor_is_it_taken_from_a_table_of_full_ratings(column):
    table = f"| Name | Str | Dex | Sta | Carries | {column} |\n|-|-|-|-|-|-|\n"
    (reading,) = read(f"{table}| Vera | 3 | 2 | 4 | knife | shotgun |")
    assert (reading.character.sheet.weapons, marks_of(reading)) == (("knife",), [])


@pytest.mark.parametrize(
    ("title", "lines", "kind", "is_marked"),
    [
        ("Vera", "Glamour 4", "changeling", False),
        ("Vera", "Kind: Faerie\nGlamour 4", "changeling", False),
        ("Vera", "Concept: kinain\nGlamour 2", "changeling", True),
        ("Vera", "Rage 3, Gnosis 5, Essence 15", "spirit", False),
        ("Fomor: Vera", "", "fomor", False),
        ("Vera, fomor bait", "", "fomor", True),
    ],
)
def test_a_kind_is_marked_only_if_it_could_be_another(title, lines, kind, is_marked):
    (reading,) = read(f"# {title}\n{STATS}\n{lines}")
    assert reading.character.sheet.kind == kind
    assert (("kind", kind) in marks_of(reading)) == is_marked


def left_out(text):
    return [mark.value for each in read(text) for mark in each.marks if mark.key == "someone"]


@pytest.mark.parametrize(
    "layout", ["{ann}{other}{bo}", "{other}{ann}{bo}", "{ann}{bo}{other}", "{ann}{other}"]
)
@pytest.mark.parametrize("heading", ["## {}\n", "**{}**\n\n"])
@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("Old Tom", "The night watchman."),
        ("Old Tom", "Has a shotgun and will use it."),
        ("Lise", "A Toreador, watches from the roof."),
        ("Lise", "Wants the ledger."),
        ("Father Ruiz", "Asleep upstairs."),
        ("Михалыч", "Сторож, спит."),
    ],
)
def test_someone_with_no_ratings_is_pointed_to_once(layout, heading, name, line):
    ann, bo = (f"{heading.format(each)}{STATS}\n\n" for each in ("Ann", "Bo"))
    other = f"{heading.format(name)}{line}\n\n"
    assert left_out(layout.format(ann=ann, bo=bo, other=other)) == [name]


@pytest.mark.parametrize(
    "section",
    [
        "## Pier Nine\nTwo guards, asleep.",
        "## Moorings\nCold and wet. Has a crane.",
        "## Tactics\nShe runs when hurt.",
        "## The Ambush\nHe fires first.",
        "### Old Tom\nHer watchman.",
    ],
)
def test_a_place_or_the_plot_is_nobody(section):
    assert left_out(f"## Ann\n{STATS}\n\n{section}\n\n## Bo\n{STATS}") == []


def test_she_is_someone_else_only_among_several_sheets():
    text = f"## Ann\n{STATS}\n\n## Marseille\nShe came in May.\n\n"
    assert (left_out(text), left_out(f"{text}## Bo\n{STATS}")) == ([], ["Marseille"])


def test_a_weapon_from_under_anothers_bold_name_is_marked():
    (reading,) = read(f"**Ann**\n\n{STATS}\n\n**Old Tom**\n\nHas a shotgun.")
    assert marks_of(reading) == [("someone", "Old Tom"), ("weapon", "shotgun")]


@pytest.mark.parametrize(
    ("lines", "marks"),
    [
        ("Firearms 1, Claws (3)", [("unknown", "Claws (3)")]),
        ("Flaws: Repelled by Crosses", [("unknown", "Repelled by Crosses")]),
        ("Rage 3, Gnosis 5, Essence 15\nCharms: Armor (tough hide)", []),
    ],
)
def test_a_gift_of_the_body_is_marked_unless_it_was_read(lines, marks):
    (reading,) = read(f"# Vera\n{STATS}\n{lines}")
    assert marks_of(reading) == marks
