"""Gaps and disagreements that get a mark, and plain sheets that need none."""

import pytest

from tests.saves.test_sheet_text import read

BODY = "Strength 3, Dexterity 2, Stamina 4\n"
ANN = f"Name: Ann\n{BODY}"
VAMPIRE = f"{ANN}Clan: Tremere\n"
GAROU = f"{ANN}Auspice: Theurge\nRage 2, Gnosis 4\n"


def reading_of(text):
    (reading,) = read(text)[2]
    return reading


def sheet_of(text):
    return reading_of(text).character.sheet


def marks_of(text):
    return [(mark.key, mark.value) for mark in reading_of(text).marks]


@pytest.mark.parametrize(
    ("text", "specialties"),
    [
        ("Name: Ann\nAttributes:\n(Physical)\nStrength - 4", {}),
        (f"{ANN}Wits 4 (Mental)\nBrawl 4 (Talents)", {}),
        (f"{ANN}Intimidation 4 (Physical)", {"intimidation": "Physical"}),
    ],
)
def test_a_columns_name_is_no_specialty(text, specialties):
    assert sheet_of(text).specialties == specialties


@pytest.mark.parametrize(
    ("ratings", "missing"),
    [("Strength 4", ["dexterity", "stamina"]), ("Сила 4, Выносливость 3", ["dexterity"])],
)
def test_each_missing_physical_attribute_is_marked(ratings, missing):
    assert marks_of(f"Name: Ann\n{ratings}") == [(key, "2") for key in missing]


@pytest.mark.parametrize(
    ("lines", "is_marked"),
    [
        ("Disciplines: Potence 2, Auspex 1, Potence 3", True),
        ("Disciplines: Potence 1, Auspex 1, Potence 2", True),
        ("Disciplines: Potence 2, Potence 3", True),
        ("Disciplines: Potence 3, Auspex 1, Potence 2", True),
        ("Disciplines: Potence 2, Auspex 1, Potence 2", False),
        ("Potence 1 - Shove\nPotence 2 - Heave\nPotence 3 - Hurl", False),
        ("Disciplines: Potence 3\n\nPotence 1 - Shove\nPotence 2 - Heave", False),
    ],
)
def test_a_discipline_with_two_ratings_is_marked_unless_they_are_its_levels(lines, is_marked):
    assert [key for key, _ in marks_of(VAMPIRE + lines)] == ["potence"] * is_marked


@pytest.mark.parametrize(
    ("text", "kind", "is_marked"),
    [
        (f"{ANN}Tribe: Fianna\nAuspice: Galliard", "garou", False),
        (f"{ANN}Breed: Metis\nAuspice: Galliard", "garou", False),
        (f"{ANN}Tribe: Fianna\nBreed: Homid", "garou", True),  # Kinfolk have no auspice
        (f"## Gangrel stats\n{BODY}Fortitude 2", "vampire", False),
    ],
)
def test_a_kind_that_the_sheet_settles_is_not_marked(text, kind, is_marked):
    assert sheet_of(text).kind == kind
    assert (("kind", kind) in marks_of(text)) == is_marked


@pytest.mark.parametrize(
    ("lines", "marks"),
    [
        ("Crinos:\nHeight: nine feet\nWeight: 700 lbs", []),
        ("Глабро:\nРост: два метра", []),
        ("Starts in Crinos\nHeight: nine feet", [("form", "")]),
    ],
)
def test_a_form_over_his_looks_is_not_the_one_he_is_in(lines, marks):
    assert marks_of(GAROU + lines) == marks


@pytest.mark.parametrize(
    ("title", "is_marked"),
    [("Night Porter - Security", False), ("Вахтёр - Охрана", False), ("Night Porter - Ned", True)],
)
def test_a_purpose_beside_a_name_is_no_other_name(title, is_marked):
    assert any(key == "name" for key, _ in marks_of(f"# {title}\n{BODY}")) == is_marked


@pytest.mark.parametrize(
    ("lines", "is_marked"),
    [
        ("Weapons: Light Revolver (+gear/list 2)", False),
        ("Weapons: Light Revolver (page 12)", False),
        ("Disciplines:\nAuspex 1\nWillpower 4, Light Revolver (item 2)", False),
        ("Weapons: Light Revolver (pool 7)", True),
    ],
)
def test_a_reference_after_a_weapon_is_no_figure(lines, is_marked):
    assert sheet_of(VAMPIRE + lines).weapons == ("light revolver",)
    assert marks_of(VAMPIRE + lines) == [("weapon", "light revolver")] * is_marked


@pytest.mark.parametrize(
    "lines",
    [
        "Generation: usually 9th-11th",
        "Generation: 9th to 11th",
        "Поколение: обычно 9-11",
        "\n| Trait | Value |\n|-|-|\n| Willpower | 4 |\n| Generation | Normally 9th-11th |",
    ],
)
def test_a_range_gives_its_first_number_and_a_mark(lines):
    assert sheet_of(VAMPIRE + lines).traits["generation"] == 9
    assert marks_of(VAMPIRE + lines) == [("generation", "9")]


GEAR_LINES = [
    "# Ann\nKind: mortal\nStr 3, Dex 2, Sta 4\nWeapons: {}",
    "# Ann\nKind: mortal\nStr 3, Dex 2, Sta 4\n{}",
    "Ann - mortal\nStr 3, Dex 2, Sta 4, {}\n\nBo - Gangrel, 9th gen. Str 1, Dex 1, Sta 1",
]


@pytest.mark.parametrize("layout", GEAR_LINES)
@pytest.mark.parametrize(
    "item",
    [
        "Shotgun (see p. 28)",
        "Shotgun (see the weapons chart, p. 28)",
        "Shotgun (V20, pp. 28-29)",
        "Shotgun [p. 28]",
        "Shotgun (locker 9)",
        "Shotgun (second floor, room 12)",
        "Shotgun (from her father)",
        "Дробовик (см. с. 28)",
        "Дробовик (шкафчик 9)",
    ],
)
def test_a_page_or_a_remark_after_a_weapon_needs_no_card(layout, item):
    reading = read(layout.format(item))[2][0]
    assert (reading.character.sheet.weapons, reading.marks) == (("shotgun",), [])


@pytest.mark.parametrize("layout", GEAR_LINES)
@pytest.mark.parametrize("remark", ["9", "AP 2", "accuracy 2", "damge 9", "locker 9, bonus 2"])
def test_a_number_that_may_be_a_figure_is_still_marked(layout, remark):
    reading = read(layout.format(f"Shotgun ({remark})"))[2][0]
    assert "weapon" in [mark.key for mark in reading.marks]


@pytest.mark.parametrize("layout", GEAR_LINES)
def test_figures_beside_a_page_are_read(layout):
    reading = read(layout.format("Shotgun (9L, see p. 28)"))[2][0]
    (weapon,) = reading.character.sheet.weapons
    assert (reading.book.weapon[weapon].damage, reading.marks) == ("9L", [])


@pytest.mark.parametrize(
    "layout",
    [
        "# Gloam\nWillpower 5, Rage 6, Gnosis 4, Essence 15\n{}",
        "Bo: Str 1, Dex 1, Sta 1\n\nGloam - spirit, WP 5, Rage 6, Gnosis 4, Essence 15\n{}",
    ],
)
@pytest.mark.parametrize(
    ("lines", "felt", "peaceful"),
    [
        ("Charms: Materialize, Realm Sense", "Materialize", "Realm Sense"),
        ("Materialize, Realm Sense", "Materialize", "Realm Sense"),
        ("Materialize: It takes a body.\nRealm Sense: It hears.", "Materialize", "Realm Sense"),
        ("**Materialize** - It takes a body.\n**Peek** - It looks out.", "Materialize", "Peek"),
        ("Dread: It takes a Gnosis roll.\nAirt Sense: It finds a way.", "Dread", "Airt Sense"),
        ("Материализация, Чувство царства", "Материализация", "Чувство царства"),
    ],
)
def test_an_unknown_charm_is_counted_and_marked_if_a_fight_feels_it(layout, lines, felt, peaceful):
    reading = read(layout.format(lines))[2][-1]
    assert [mark[:2] for mark in reading.marks] == [("unknown", felt)]
    assert [each.text for each in reading.unread] == [felt, peaceful]
