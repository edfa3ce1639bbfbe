"""A table of how someone scales adds no one, and a table of several people still does."""

import pytest

from tests.saves.test_sheet_text import STATS, read

BODY = {"strength": 3, "dexterity": 2, "stamina": 4}
REST = "Charisma 1, Manipulation 1, Appearance 1, Wits 2, Willpower 4"
SHEET = f"## Brute\nKind: ghoul\n{STATS}\n{REST}\n\n"
NOTE = f"Ann - Brujah, 11th gen\nStr 1, Dex 1, Sta 1\n\nBrute - ghoul\n{STATS}\n\n"


def table(corner, first, second):
    head = f"| {corner} | Str | Dex | Sta |\n|-|-|-|-|\n"
    return f"{head}| {first} | 4 | 3 | 5 |\n| {second} | 5 | 4 | 5 |\n"


@pytest.mark.parametrize(("above", "names"), [(SHEET, ["Brute"]), (NOTE, ["Ann", "Brute"])])
@pytest.mark.parametrize(
    "scale",
    [
        "### Scaling the Brute\n\n" + table("Bodies used", 4, 8),
        "### Bigger ones\n\n" + table("Bodies used", "2-3", "6+"),
        "### Scaling\n" + table("", "Weak", "Strong"),
        "He scales with the coterie:\n\n" + table("Version", "Easy", "Hard"),
        table("Size", "Small", "Large"),
        table("Возраст", "Молодой", "Старый"),
        "### Масштабирование\n" + table("Вариант", "Слабый", "Сильный"),
        "### Scaling\n| | Easy | Hard |\n|-|-|-|\n|Str|4|5|\n|Dex|3|4|\n|Sta|5|5|",
        "Bodies\tStr\tDex\tSta\n4\t4\t3\t5\n8\t5\t4\t5\n",
    ],
)
def test_a_scale_adds_no_one_and_changes_no_rating(above, names, scale):
    readings = read(above + scale)[2]
    assert [each.character.sheet.name for each in readings] == names
    brute = readings[-1]
    assert {key: brute.character.sheet.traits[key] for key in BODY} == BODY
    assert brute.marks == []
    assert any("|" in each.text for each in brute.unread)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (table("Size", "Small", "Large"), 2),
        (SHEET + "## Dogs\n" + table("Size", "Small", "Large"), 3),
        (SHEET + "## Guards\n" + table("Name", "Ivo", "Pat"), 3),
        (SHEET + "Their guns scale with the party:\n" + table("Name", "Ivo", "Pat"), 3),
        (SHEET + "## Guards\n" + table("Guard", 1, 2), 3),
    ],
)
def test_a_table_of_other_people_still_gives_them(text, count):
    assert len(read(text)[0]) == count
