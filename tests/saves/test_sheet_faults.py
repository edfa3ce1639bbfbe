"""An invented line for each kind of fault that a real sheet has shown."""

import pytest

from rules.book import catalog
from rules.book.figures import Wounds
from saves.files import Unusable
from tests.saves.test_sheet_text import STATS, doubts, one, ratings, read, unread

BODY = ratings("strength 3 dexterity 2 stamina 4")


def fence(*lines):
    return "\n".join(["```statblock", "Strength: 3", "Dexterity: 2", "Stamina: 4", *lines, "```"])


@pytest.mark.parametrize(
    "text, traits",
    [
        (
            f"{STATS}\nDisciplines: Auspex 1, Potence\n2, Celerity 3",
            "auspex 1 potence 2 celerity 3",
        ),
        (f"{STATS}\nKnowledges: Law 1, Occult\n(Abyss) 4", "law 1 occult 4"),
        (f"{STATS}\nSkills: Fire arms 2, Ste alth 1", "firearms 2 stealth 1"),
        (f"{STATS}\nBackground: Generation 2, Herd 1", "generation 11 herd 1"),
        (f"{STATS}\nAuspex 2, Presence 1\nAuspex 4, Presence 3, Potence 2", "auspex 2 presence 1"),
        (f"{STATS}\nCelerity 1 - Quick\nCelerity 2 - Quicker", "celerity 2"),
        (f"{STATS}\n```sheet\npowers:\n  - name: Auspex\n    score: 2\n```\nEnd", "auspex 2"),
        (f"{STATS}\nTime 3, Rank 2", ""),
        (f"{STATS}\n| Brawl | **4** ¹ |", "brawl 4"),
        (f"Game line: Vampire (Toreador, Gen: 13)\n{STATS}", "generation 13"),
        (f"{STATS}\nRange: 5", ""),
        (f"{STATS}; Хар 1, Соо 4", "charisma 1 wits 4"),
        (f"{STATS}\n╔═╤═╗\n║ Wits │ ♣♣♣·∙ ║ Brawl │ ♣∙∙∙∙ ║\n╚═╧═╝", "wits 3 brawl 1"),
        (f"{STATS}\nPaths: Blood 2", "path_of_blood 2"),
        (f"{STATS}\n|| Wits | @@@.. || Brawl | @.... ||", "wits 3 brawl 1"),
        (f"{STATS}\nerception 4\nPaths: The Lure of Flames 2", "perception 4 lure_of_flames 2"),
        (f"{STATS}\nBackgrounds:\nAllies: 1\nGeneration: 4", "generation 9"),
        (f"Generation: 16th\n{STATS}", "generation 16"),
        (f"{STATS}\n## Combat\nBrawl 7", ""),
        (f"{STATS}\n## History\nTaught by Bo, Potence 4", ""),
        (f"{STATS}\nБлижний бой 3", "melee 3"),
        (f"{STATS}\nThaumaturgy 3 (Lure of Flames 2)", "thaumaturgy 3 lure_of_flames 2"),
        (f"{STATS}\nLunge: Strength (3) + Melee (2)", ""),
        (f"{STATS}\nBackgrounds: Herd 2,\nAllies 1\nVirtues: Courage 4", "herd 2 courage 4"),
        (f"Thug (Brujah, 12th gen)\n{STATS}", "generation 12"),
        (f"{STATS}\nHumanity: 5 to 10 (or le-\nss), Willpower: 9", "humanity 5 willpower 9"),
        (f"{STATS}\nWillpower: 4      Passion Pool: 1", "willpower 4 pathos 1"),
        (f"{STATS}\nMorality: Path of Blood 4", ""),
        (
            f"{STATS}\nPaths: Storms 2, Lure\nof Flames 5, Spirit\nManipulation 3",
            "lure_of_flames 5",
        ),
        (f"{STATS}\nArete 2\nSpheres: Time 1, Spirit 2", "arete 2 time 1 spirit_sphere 2"),
        (f"{STATS}\nThaumaturgy 3 \nPaths: Lure of Flames 2", "thaumaturgy 3 lure_of_flames 2"),
        (f"{STATS}\nHumanity 7/10\nWillpower 6/10", "humanity 7 willpower 6"),
        (f"{STATS}\nAppearance: 6 feet tall", ""),
        (fence("practice1_name: Law", "practice1_value: 2", "arete_value: 3"), "law 2 arete 3"),
    ],
)
def test_ratings(text, traits):
    assert one(text).sheet.traits == BODY | ratings(traits)


@pytest.mark.parametrize(
    "text, name, is_said",
    [
        (f"# Character Sheet: Old Tom\n{STATS}", "Old Tom", False),
        ("# Tom\n| | Strength | Wits |\n|-|-|-|\n| Dots | 2 | 3 |", "Tom", False),
        (f"# Case File – Old Tom\n{STATS}", "Old Tom", False),
        (f"# Harbor Watch – Old Tom\n{STATS}", "Harbor Watch", True),
        (f"# Old Tom – Brujah\n{STATS}", "Old Tom", False),
        (f"More often, people meet the men of the old cult\n{STATS}", "notes", True),
        (f"and so on, in a way.\n{STATS}", "notes", True),
        (f"name: 'Old Tom',\n{STATS}", "Old Tom", False),
        (f'Name: "Old" Tom "Cat"\n{STATS}', '"Old" Tom "Cat"', False),
        (f"Big Cat (Puma, etc.)\n{STATS}", "Big Cat", False),
        (f"---\ntitle: Old Tom\n---\n{STATS}", "Old Tom", True),
        (f"## Old Tom\nHe waits.\n\n\nStray Caption\n\n{STATS}", "Old Tom", True),
        (f"## Пёс\n- **Профиль:** {STATS}", "Пёс", False),
        (f"Name: Old Tom — not his own\n{STATS}", "Old Tom", False),
        (f"## Fomor: Old Tom\n{STATS}", "Old Tom", False),
        (f"# Old Tom\n{STATS}\n## Character creation\n{STATS}", "Old Tom", False),
        (f"Name:\n\nConcept:\n\nHome Town:\n\n{STATS}", "notes", True),
        (f"street thug\n{STATS}", "street thug", False),
        (f"street thug\n\nHe waits.\n{STATS}", "street thug", True),
    ],
)
def test_names(text, name, is_said):
    (reading,) = read(text)[2]
    assert reading.character.sheet.name == name
    assert any(each.taken.key == "name" for each in reading.doubts) == is_said


@pytest.mark.parametrize(
    "text, kind, is_said",
    [
        (
            fence("clan: Tremere", "background1_name: Domitor", "background1_value: 2"),
            "vampire",
            False,
        ),
        (f"Crawler\n{STATS}, Perception 1, Intelligence 1", "animal", True),
        (f"Old Tom is a ghoul of the Prince.\n\n{STATS}\nDominate 1", "ghoul", False),
        (f"{STATS}\nQuintessence 5", "mage", True),
        (f"{STATS}\nPotence 1", "ghoul", True),
        (f"Attributes (human form): {STATS}\nGnosis 4", "garou", True),
        (f"{STATS}\nEnlightenment 3", "mage", False),
        (f"{STATS}, Intelligence 1\nPotence 2", "ghoul", True),
        (f"{STATS}\nType: Mummy", "mortal", True),
        (STATS, "mortal", True),
        (f"{STATS}\nPrime 2", "mage", True),
        (f"Клан: Смертный\n{STATS}", "mortal", False),
        (f"Template: spirit_walker\n{STATS}\nArete 2", "mage", False),
        (f"Convention: Syndicate\n{STATS}", "mortal", True),
        (f"Convention: Syndicate\n{STATS}\nForces 2", "mage", False),
        (f"Convention: n/a — a janitor\n{STATS}", "mortal", True),
        (f"Concept: a vampire soldier\n{STATS}", "vampire", True),
        (f"{STATS} | Claws (3)", "animal", True),
        ("Rust\nWillpower 6, Rage 8, Gnosis 5, Essence 19", "spirit", False),
        ("Rust\nWillpower 6, Rage 8, Gnosis 5, Power 20", "spirit", False),
        (f"Type: fomor\n{STATS}\nRage 5", "fomor", False),
    ],
)
def test_kinds(text, kind, is_said):
    (reading,) = read(text)[2]
    assert reading.character.sheet.kind == kind
    assert any(each.taken.key == "kind" for each in reading.doubts) == is_said


def test_a_strength_of_0_is_kept_except_on_a_blank_form():
    assert one("Strength 0, Dexterity 3").sheet.traits == {"strength": 0, "dexterity": 3}
    with pytest.raises(Unusable) as refusal:
        read("Strength: OOOOO Dexterity: OOOOO\nWillpower 4")
    assert refusal.value.reason.key == "no_physical_attribute"


@pytest.mark.parametrize(
    "text",
    [
        "## Rust\nRage 8, Gnosis 5, Essence 19\n## Smog\nRage 4, Gnosis 6, Essence 24",
        "- Rust — Яр 8, Гн 5, Эсс 19\n- Smog — Ярость 4, Гнозис 6, Сущность 24",
        "| Дух | Яр. | Эсс. |\n|-|-|-|\n| Rust | 8 | 19 |\n| Smog | 4 | 24 |",
        "Banes ||||\nName | Rage | Gnosis | Power |\nRust | 8 | 5 | 19 |\nSmog | 4 | 6 | 24 |",
    ],
)
def test_two_spirits(text):
    found = [
        (each.sheet.name, each.sheet.traits["rage"], each.sheet.traits["essence"])
        for each in read(text)[0]
    ]
    assert found == [("Rust", 8, 19), ("Smog", 4, 24)]


@pytest.mark.parametrize(
    "text, damage",
    [
        ("Attack: Bite for one die", ["1L"]),
        ("Attack: Trample or kick for six dice; bite for three", ["6L", "3L"]),
        ("Melee: 4 – Sword Saint", []),
        ("Attack: None, but his bite may be foul; grapple with a bite", []),
        ("Gear: shortbow, 60 arrows (damage 3)", ["2L"]),
        ("Attack: Bite 8 dice, at once\non a grab; Crush/6 dice", ["8L", "6L"]),
        ("Attack: Bite (1 die)", ["1L"]),
        ("Оружие: Нож (2 + Сила летальных)", ["str+2L"]),
        ("Gear: Pistol (heavy)", ["5L"]),
        ("| Оружие | Урон |\n|-|-|\n| Без оружия | 1 |", []),
        ("Wits 2; Health OK, -1, Incapacitated; bite or claw 4 lethal dice.", ["4L"]),
        ("Атака: хвост 8 кубов урона", ["8L"]),
        ("| Attack | Damage |\n|-|-|\n| Strike | 8B |\n| Sweep | Str |", ["8B"]),
        ("Атака: косы, 8 кубов урона", ["8L"]),
        ("Carries: `sword_cane` `pistol_hvy`", ["str+2L", "5L"]),
        ("Attack: Tail: Dexterity + Athletics; 1 bashing damage", ["1B"]),
        ("Clan: Brujah\nОружие: Пистоль Злой Укус (урон 2, дальность 15)", ["2L"]),
        ("Gear: Klaive (Str+3 A)\nFetishes: Klaive", ["str+3A"]),
        ("Tribe: Fianna\nAttacks: Crinos Claws & Bite (Str+2 A)", []),
        ("Weapons: Old Sword (Str+4)\nGear: sword of his line", ["str+4L"]),
        ("Оружие: клык (2 кубика) аггравированный", ["2A"]),
        ("Weapon: Cleaver (base: str; mod: 2; type: L)", ["str+2L"]),
        ("Gear: Colt .45 pistol, 9mm pistol", ["5L", "4L"]),
        ("| Weapon | Base Damage |\n|-|-|\n| Old Bess | 6 |", ["6L"]),
        ("Gear: Handgun, phone", ["4L"]),
        ("Attacks: Tail Slap (6 dice)", ["6L"]),
        ("Attack: claw for one die\nbashing", ["1B"]),
        ("Attack: Kick for six dice", ["6L"]),
        ("Attacks: punch, kick (Str+1)", []),
        ("Gear: potion (heals 1 aggravated), knife (Str+3)\nWeapons: Knife (Str+3)", ["str+3L"]),
        ("Haunts:\n- Smart clubs", []),
        ("Attack: Bite/5 dice, Claw/3 dice", ["5L", "3L"]),
        ("Attack: Bite for two dice (see Poisons)", ["2L"]),
        ("Gear: club membership, rifle scope, knife with a bone hilt", ["str+1L"]),
        (
            "Gear: katana, Colt .45 pistol, Winchester shotgun, Glock holster",
            ["str+2L", "5L", "8L"],
        ),
        ("Weapons: Glock 17 (damage 6), AK-47", ["6L", "7L"]),
        ("Fetishes: Klaive (level 4), Tin Whistle", ["str+2A"]),
        ("## Notes\n- Carries a knife and a book.", ["str+1L"]),
        ("Weapons: Shotgun (7, 15, 1, 5+1, lethal)", ["7L"]),
    ],
)
def test_weapons(text, damage):
    (character,), book, _ = read(f"{STATS}\n{text}")
    assert [book.weapon[key].damage for key in character.sheet.weapons] == damage


def test_a_thing_that_may_be_no_weapon_is_said():
    assert [each[1] for each in doubts(f"{STATS}\nGear: old clay pipe, katana")] == ["weapon"]


def test_a_weapons_number_that_was_not_taken_is_said():
    assert [each[1:] for each in doubts(f"{STATS}\nWeapons: knife (3)")] == [("weapon", "knife")]


@pytest.mark.parametrize(
    "text, field, value",
    [
        ("Health Levels: OK/-1/-\n5/Incapacitated/Dead", "health", (0, -1, -5)),
        ("Health: 0 x2, -1 x1, out", "health", (0, 0, -1)),
        ("Health Levels: 9", "health", (0, 0, 0, -1, -1, -2, -2, -5)),
        ("Melee (rapier) 4, Brawl 2 (4 with blood)", "specialties", {"melee": "rapier"}),
        ("Specialties:\n- Brawl: boxing", "specialties", {"brawl": "boxing"}),
        ("Clan: Followers of Set (Daitya)", "clan", "setite"),
        ("Клан: Бруха", "clan", "brujah"),
        ("Armor: bashing 3, lethal 1, aggravated 0", "armor_by", {"lethal": 1, "aggravated": 0}),
        ("Note: Its hide has one die of armor.", "armor", 1),
        ("| Trait | Value |\n|-|-|\n| Armor Rating | 4 (8 soak total) |", "armor", 4),
        ("Armor: It can pay 2 Essence to soak.", "armor", 0),
        ("Armor: Kevlar vest", "armor", 3),
        ("Armor: Kevlar vest (rating 2)", "armor", 2),
        ("Броня: кольчуга", "armor", 3),
        ("Gear: leather wallet, flak jacket", "armor", 4),
        ("Shield: small", "shield", "small shield"),
        ("Gear: sword and wooden shield", "shield", "standard shield"),
        ("Покровительство: Арун", "auspice", "ahroun"),
        ("Tribe: Fianna\nRage 4\nGnosis 2/3", "points", {"gnosis": 2}),
        ("Regenerates: 1 lethal", "wounds", {}),
        ("They have 8 health levels.", "health", (0, 0, -1, -1, -2, -2, -5)),
        ("Type: ghoul\nBlood Pool: 20/2", "points", {"blood": 20}),
        ("Health Levels: OK, Squashed", "health", (0,)),
        ("Health: Full / Uninjured", "health", (0, -1, -1, -2, -2, -5)),
        ("Health: Hurt (2 aggravated levels)", "wounds", {"health": Wounds(aggravated=2)}),
        ("Wits 2; Health OK, -1, Incapacitated; bite 4 lethal", "health", (0, -1)),
        ("Stats: Wits 2, Brawl 3; Health Levels\nOK/-1/Incapacitated", "health", (0, -1)),
        ("Health: Hurt (1 lethal wound left)", "wounds", {"health": Wounds(lethal=1)}),
        ("Health: bashing 2 lethal 1", "wounds", {"health": Wounds(bashing=2, lethal=1)}),
        ("| Воля | 7 |\n| Воля — временный пул | 6 |", "points", {"willpower": 6}),
        ("Воля 2; здоровье ОК, ОК, −1, −3; Драка 2", "health", (0, 0, -1, -3)),
        ("Hidden: yes", "hidden", True),
        ("Скрыт: нет", "hidden", False),
    ],
)
def test_other_fields(text, field, value):
    assert one(f"{STATS}\n{text}").value_of(field) == value


@pytest.mark.parametrize(
    "text, left",
    [
        (fence("flaw1_name: Poor Self-Image", "flaw1_value: +2"), "Poor Self-Image"),
        (f"{STATS}\nDisciplines: Auspex, Obeah 2", "Auspex"),
        (f"{STATS}\nNote: Mud may give a die of armor.", "may give a die of armor"),
        (f"{STATS}\n\nSeep: It rolls Gnosis to pass a wall.", "Seep"),
        (f"{STATS}\nCharms: (see the book)\nSeep: It passes a wall.", "Seep"),
        (f"{STATS}\n## Flaws\nHe is tall. He always has a katana.", "He always has a katana"),
        (f"{STATS}\nAbilities: Brawl 3, Melee I Blood Pool: 0", "Melee I"),
        (f"{STATS}\nRage 4\nBackgrounds: Kinfolk 2", "Kinfolk 2"),
        (f"{STATS}\nBrawl 1 [Brawl 2, Stealth 2]", "Stealth 2"),
        (f"{STATS}\nTricks: Razor Claws", "Tricks: Razor Claws"),
        (f"{STATS}\nMood: grim (Potence 2)", "Potence 2"),
        (f"{STATS}; Wall-Walking", "Wall-Walking"),
        (f"{STATS}\nTricks: Huge Size 1, Tidy 1", "Tidy 1"),
        (f"{STATS}; Leech (Gnosis against Wits)", "Leech (Gnosis against Wits)"),
        (f"{STATS}\nNecromancy 3 (Twilight Path 2)", "Twilight Path 2"),
        (f"{STATS}\nDisciplines: (Potence 1)", "(Potence 1)"),
        (f"{STATS}\nClan: Bonsam", "clan: Bonsam"),
        (f"{STATS}\n## History\nHe keeps the old sword of his father at home.", "the old sword of"),
    ],
)
def test_what_is_left_is_listed(text, left):
    assert left in unread(text)


@pytest.mark.parametrize(
    "text, powers",
    [
        (
            "Rage 4\nGifts: (1) Razor Claws, Sense Wyrm; (2) Luna's Armor",
            "razor claws, luna's armor",
        ),
        ("Ярость 4\nДары: Бритвенные когти", "razor claws"),
        (
            "## Merits\n- Huge Size (4 pt)\n- **Iron Will**: he does not bend.",
            "huge size, iron will",
        ),
        ("Essence 20. Charms: Armor, Blast. An old one", "armor, blast"),
        ("Flaws: One Eye 2, Nightmares 1", "one eye"),
        ("Type: fomor\nPowers: Extra Speed, Armored Hide", "extra speed, armored hide"),
        ("Essence 20\nCharms:\n- Armor\n- Blast", "armor, blast"),
        ("Essence 20\nCharms: (see the book)\nArmor: It can pay 2 Essence.", "armor"),
        ("Presence 2\nPowers: Dread Gaze", ""),
    ],
)
def test_powers(text, powers):
    (character,), book, _ = read(f"{STATS}\n{text}")
    found = [catalog.power(book, key).shown(key, "en").lower() for key in character.sheet.powers]
    assert ", ".join(found) == powers


def test_a_power_above_his_dots_is_left_unread():
    assert unread(f"{STATS}\nPresence 2\nPowers: Dread Gaze, Majesty") == ["Majesty"]


def test_a_merit_is_not_taken_for_the_use_of_a_discipline():
    text = f"{STATS}\nMerits: Danger Sense"
    assert (one(text).sheet.powers, unread(text)) == ((), ["Danger Sense"])


def test_a_dash_in_a_headings_brackets_is_no_value():
    assert unread(f"# Ann\n### Physical (Primary – 10 points)\n{STATS}") == []


def test_another_edition_is_said():
    assert ("Composure 3", "edition", "") in doubts(f"{STATS}, Composure 3")


BOXED = """| Name: Ann          | Sex: Female    Generation: 11 |
|--------------------| Age: ________________________ |
| Str. 3    Per. 1   | Haven: ______________________ |
| Dex. 2    Int. 2   | Disciplines:                  |
| Sta. 4    Wit. 3   | Obeah                         |"""


def test_a_sheet_drawn_in_a_box():
    character = one(BOXED)
    more = ratings("generation 11 perception 1 intelligence 2 wits 3")
    assert (character.sheet.name, character.sheet.traits) == ("Ann", BODY | more)
    assert "Obeah" in unread(BOXED)


def test_attributes_by_their_order_alone_are_taken():
    assert one("Physical: 3/2/4").sheet.traits == BODY
    assert doubts("Ann\nClan: Brujah\nPhysical: 3/2/4") == []


LEVELS = "Bruised 0, Hurt -1, Injured -1, Wounded -2, Mauled -2, Crippled -5, Incapacitated -"
ROWS = "".join(f"| {each.replace(' ', ' | ')} | ☐ |\n" for each in LEVELS.split(", "))


@pytest.mark.parametrize(
    "text",
    [
        f"## Health\n| Level | Penalty | Mark |\n|-|-|-|\n{ROWS}",
        f"Health: [ ] {LEVELS.replace(',', ' [ ]')}",
    ],
)
def test_the_usual_track_written_out_stays_the_usual(text):
    (reading,) = read(f"{STATS}\n{text}")[2]
    assert ("boxes", "7") in [each[:2] for each in reading.values]
    assert reading.character.sheet.health == (0, -1, -1, -2, -2, -5)


def test_a_spirit_takes_the_attributes_of_his_materialized_form():
    character = one(f"# Rust\nRage 8, Essence 19\nMaterialized form:\n{STATS}")
    assert (character.sheet.kind, character.sheet.traits) == (
        "spirit",
        BODY | {"rage": 8, "essence": 19},
    )


def test_a_stat_block_in_one_cell():
    character = one(f"| Who | Block |\n|-|-|\n| Rust | {STATS}; Health OK x2, -1, -5; Brawl 3 |")
    assert (character.sheet.name, character.sheet.health) == ("Rust", (0, 0, -1, -5))
    assert character.sheet.traits == BODY | {"brawl": 3}


@pytest.mark.parametrize("mark, names", [("#", ["Ann", "Hound"]), ("##", ["Ann"])])
def test_another_shape_serves_one_who_has_no_attributes_of_his_own(mark, names):
    shape = "Crinos form: Strength 6, Dexterity 4, Stamina 5"
    ann, *rest = read(f"# Ann\n{STATS}\n{mark} Hound\n{shape}")[0]
    assert ([each.sheet.name for each in (ann, *rest)], ann.sheet.traits) == (names, BODY)
    assert all(each.sheet.traits["strength"] == 6 for each in rest)


@pytest.mark.parametrize(
    "line, weapons, armor",
    [
        ("Pistol, knife", ("light pistol", "knife"), 0),
        ("Shotgun, flashlight, club, keys", ("shotgun", "club"), 0),
        ("Kevlar vest", (), 3),
        ("Willpower 5. Knife, Kevlar vest", ("knife",), 3),
        ("Нож, бронежилет", ("knife",), 3),
        ("Knife fight", (), 0),
        ("He fears the knife, the club and the stake.", (), 0),
        ("Stored: knife, club", (), 0),
        ("Wants: knife, club", (), 0),
    ],
)
def test_gear_on_a_line_with_no_label(line, weapons, armor):
    character = one(f"# Ann\n{STATS}\n{line}")
    assert (character.sheet.weapons, character.sheet.armor) == (weapons, armor)


@pytest.mark.parametrize(
    "line, kind, clan, generation",
    [
        ("*Toreador, 9th generation.*", "vampire", "toreador", 9),
        ("Ventrue ghoul; drives the car.", "ghoul", "", None),
        ("Hates Brujah, fears fire.", "mortal", "", None),
        ("Her sire is an old man, Brujah.", "mortal", "", None),
        ("Friend: Bo, Brujah", "mortal", "", None),
    ],
)
def test_the_line_under_his_name(line, kind, clan, generation):
    character = one(f"# Ann\n{line}\n{STATS}")
    assert (
        character.sheet.kind,
        character.sheet.clan,
        character.sheet.traits.get("generation"),
    ) == (kind, clan, generation)


def test_specialties_in_one_line_are_taken_or_listed():
    text = f"{STATS}\nBrawl 4\nSpecialties: Brawl (Elbows), Crowds"
    assert one(text).sheet.specialties == {"brawl": "Elbows"}
    assert [each.text for each in read(text)[2][0].unread] == ["Crowds"]


def test_a_breed_after_his_gifts_is_still_his_breed():
    assert one(f"Tribe: Fianna\n{STATS}\nGifts:\nRazor Claws\nBreed: Metis").sheet.breed == "metis"


def test_a_track_with_a_penalty_past_the_limit_is_left_unread():
    (reading,) = read(f"{STATS}\nHealth: OK, -1, -55, Dead")[2]
    assert "boxes" not in [each.key for each in reading.values]
    assert [each.text for each in reading.unread] == ["health: OK, -1, -55, Dead"]
