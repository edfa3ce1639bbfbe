"""What a fight would miss gets a mark, however the sheet puts it, and nothing else does."""

import json

import pytest

from tests.saves.test_sheet_second_look import ANN, BODY, GAROU, marks_of, reading_of, sheet_of
from tests.saves.test_sheet_text import read

REST = "Charisma 2, Manipulation 2, Appearance 2\nPerception 3, Intelligence 2, Wits 3\n"
FULL = f"{ANN}{REST}Willpower 5\n"
SPIRIT = "Gale\nspirit, rage 5 gnosis 4 wp 5 essence 15\n"


def form(**keys):
    return json.dumps({"name": "Ann", "strength": 3, "dexterity": 2, "stamina": 4} | keys)


def test_a_forms_table_of_weapons_may_number_its_cells_in_brackets():
    row = {"combat[0][0]": "Harpoon", "combat[0][1]": "6", "combat[0][2]": "Str+3 lethal"}
    assert sheet_of(form(**row)).weapons == ("Harpoon",)


def test_damage_in_another_games_dice_is_marked():
    row = {"combat[0][0]": "Harpoon", "combat[0][2]": "2d8"}
    assert marks_of(form(**row)) == [("unknown", "Harpoon: damage: 2d8")]


def test_a_ticked_box_of_no_type_is_marked():
    assert marks_of(form(health="X")) == [("unknown", "health: X")]


def test_an_unknown_numen_is_marked():
    assert marks_of(f"{ANN}Numina: Weathercraft 3") == [("unknown", "Weathercraft 3")]


def test_a_mortals_race_puts_no_doubt_on_his_kind():
    assert marks_of(f"{ANN}Race: Korean") == []
    assert marks_of(f"{ANN}Kind: Gorgon") == [("kind", "mortal")]


@pytest.mark.parametrize(
    ("text", "marks"),
    [
        (f"{SPIRIT}\n### Howling Cut\nSlices everyone for 3 dice.", [("unknown", "Howling Cut")]),
        (f"{SPIRIT}\n### Blast\nIt hurls hail.", [("power", "blast")]),
        (f"{SPIRIT}\n### Old Mill\nIt stands by the river.", []),
        (f"{SPIRIT}\n### The ambush\nEveryone rolls Alertness.", []),
        (f"{GAROU}\n### Iron Howl\nShe spends one Rage to deafen.", [("unknown", "Iron Howl")]),
    ],
)
def test_a_power_under_its_own_heading_is_marked(text, marks):
    assert marks_of(text) == marks


def test_a_charms_heading_is_marked_between_two_entries():
    gale, bob = read(f"{SPIRIT}\n### Howling Cut\nDeals 3 dice.\n\nBob str 3 dex 2 sta 3")[2]
    assert [mark.value for mark in gale.marks] == ["Howling Cut"]
    assert bob.marks == []


def test_a_club_has_two_russian_names():
    assert (
        sheet_of(f"{ANN}Оружие: дубина").weapons
        == sheet_of(f"{ANN}Оружие: бита").weapons
        == ("club",)
    )


def test_a_full_sheets_plain_misspellings_need_no_mark():
    text = FULL.replace("Strength", "Strenght") + "Athe-letics 2"
    assert (sheet_of(text).traits["strength"], sheet_of(text).traits["athletics"]) == (3, 2)
    assert marks_of(text) == []
    assert marks_of(FULL.replace("Strength 3", "Strenght 3-4")) == [("strength", "3")]


def test_a_russian_name_of_two_traits_goes_by_the_rest_of_the_sheet():
    traits = sheet_of(f"{GAROU}Драка 2, Инстинкты 1\nРукопашный бой 4").traits
    assert (traits["brawl"], traits["melee"], traits["primal_urge"]) == (2, 4, 1)
    assert sheet_of(f"{ANN}Рукопашный бой 4").traits["brawl"] == 4


def test_a_name_may_begin_with_a_headings_word():
    assert sheet_of(f"Дар-Луны\nПлемя: Фианна\n{BODY}").name == "Дар-Луны"


def test_an_items_description_is_not_his_story():
    stored = [{"name": "Trunk", "description": "Flak vest"}]
    merits = [{"name": "Orator", "description": "+2 dice on actions before a crowd"}]
    assert marks_of(form(stored=stored, merits=merits)) == []


@pytest.mark.parametrize(
    ("line", "count"),
    [
        ("Notes: her Brawl has the specialty of throws", 1),
        ("Notes: her specialty is French cooking", 0),
        ("Specialties: Brawl (throws)", 0),
    ],
)
def test_a_specialty_that_was_not_read_is_marked(line, count):
    assert len(marks_of(f"{FULL}Brawl 4\n{line}")) == count


@pytest.mark.parametrize(
    ("line", "missed"),
    [
        ("Talents: Alertness 2, Braw, Empathy 1", ["brawl"]),
        ("Talents: Dodge |, Empathy 1", ["dodge"]),
        ("Skills: Drive 2, Firearrns?, Music 1", ["firearms"]),
        ("Talents: Brawl 0, Empathy 1", []),
    ],
)
def test_a_damaged_name_or_number_in_a_list_is_marked(line, missed):
    assert marks_of(FULL + line) == [(trait, "0") for trait in missed]


def test_a_wrapped_list_of_gifts_is_one_list():
    text = f"{GAROU}Gifts: (1) Inspiration, Razor\nClaws; (2) Iron Howl\nRank: 2"
    assert sheet_of(text).powers == ("inspiration", "razor claws")
    assert marks_of(text) == [("unknown", "(2) Iron Howl")]


def test_a_powers_name_may_be_plural():
    text = f"{SPIRIT}Charms: Create Fires, Tracking"
    assert (sheet_of(text).powers, marks_of(text)) == (("create fire",), [])


def test_the_notes_on_a_form_rate_only_that_form():
    crinos = {"notes": "Strength 7, Dexterity 3, Stamina 7"}
    assert marks_of(form(kind="Garou", rage=3, forms={"crinos": crinos})) == []


def test_a_list_that_is_left_open_goes_on_past_a_blank_line():
    text = (
        f"{GAROU}Skills: Drive 1, Melee\n\n4, Stealth 1\nGifts: (1) Inspiration; (2)\n\nIron Howl"
    )
    assert sheet_of(text).traits["melee"] == 4
    assert marks_of(text) == [("unknown", "(2) Iron Howl")]


def test_a_fetish_may_be_called_a_klaive_in_brackets():
    assert sheet_of(f"{GAROU}Fetish: Grey Promise (klaive)").weapons == ("klaive",)


def test_a_health_track_under_a_damaged_label_is_marked():
    line = "Heolth Lcvels: OK, OK, -1, -1, -3, Dead"
    assert marks_of(FULL + line) == [("unknown", line)]


def test_a_lost_article_and_a_misspelt_idle_gift_need_no_mark():
    text = f"{GAROU}Gifts: Spirit of Fray, Scent of Runnimg Water"
    assert (sheet_of(text).powers, marks_of(text)) == (("spirit of the fray",), [])


@pytest.mark.parametrize(
    "lines",
    [
        "Fetishes: Moon Cup (Level: 2, Gnosis: 7. It is a cup\nof horn), Owl Feather",
        "Fetishes: Moon Cup, Gnosis 7",
        "Powers: GIFTS AND TRAITS",
    ],
)
def test_a_fetishs_gnosis_and_a_caption_need_no_mark(lines):
    assert marks_of(GAROU + lines) == []


def test_an_attack_that_was_not_understood_is_marked():
    marks = marks_of(f"{ANN}Kind: animal\nAttacks: Str+4 bite, crushing leap")
    assert marks == [("weapon", "jaws"), ("unknown", "crushing leap")]


def test_another_games_creature_and_powers_are_marked():
    assert marks_of(f"{FULL}Dharma: Thousand Whispers 2") == [("kind", "mortal")]
    assert marks_of(f"{FULL}Edges: Cleave 2") == [("unknown", "Cleave 2")]


def test_a_broken_social_attribute_does_not_make_hasty_notes_of_a_stat_block():
    text = (
        "Ida Crane\nAttributes: Strength 2, Dexterity 4, Stamina 3,\n"
        "Charisma 2, Manipulation 3, Ap-\npearance 1, Perception 3, Wits 4\n\n"
        "Abilities: Brawl 1, Dodge 2\n\nZeal: 2, Courage: 3, Willpower: 6"
    )
    sheet = sheet_of(text)
    assert (sheet.name, sheet.traits["wits"], sheet.traits["willpower"]) == ("Ida Crane", 4, 6)


def test_a_second_value_of_five_is_a_scale_only_if_every_attribute_has_it():
    assert marks_of("Name: Ann\nStrength 3/5, Dexterity 2, Stamina 4") == [("strength", "3")]
    assert marks_of("Name: Ann\nStrength 3/5, Dexterity 2/5, Stamina 4/5") == []


def test_a_charm_on_a_mortal_is_marked():
    assert marks_of(f"{ANN}Numina: Healing 2") == [("power", "healing")]


def test_a_weapon_that_is_bought_as_a_background_is_marked():
    assert marks_of(f"{GAROU}Backgrounds: Fetish 3 (a spear)") == [("weapon", "")]
    assert marks_of(f"{GAROU}Backgrounds: Contacts 3 (a gun dealer)") == []


def test_an_unknown_art_is_marked():
    text = f"{ANN}Kith: Pooka\nGlamour 4\nArts: Chicanery 1, Mistweaving 2"
    assert marks_of(text) == [("unknown", "Mistweaving 2")]


@pytest.mark.parametrize(
    ("lines", "kind"),
    [
        ("Skills: Meditation 3, Kenning 2, Art 1\nKnowledges: Law 1, Divination 2", "mortal"),
        ("Clan: Toreador\nDisciplines: Presense 2", "vampire"),
        ("Tradition: Verbena\nSpheres: Life 3, Prime 1", "mage"),
    ],
)
def test_a_plain_sheet_needs_no_mark(lines, kind):
    assert (sheet_of(FULL + lines).kind, marks_of(FULL + lines)) == (kind, [])


def test_a_weapon_among_fetishes_is_marked():
    text = f"{GAROU}Fetishes: Owl Feather, Spear of Dawn"
    assert marks_of(text) == [("unknown", "Spear of Dawn")]


def test_a_spirits_missing_trait_is_marked_and_its_power_is_not():
    assert marks_of("Name: Rust\nWillpower 6, Rage 8, Gnosis 5, Power 20") == []
    assert marks_of("Name: Rust\nWillpower 6, Gnosis 5, Power 20") == [("rage", "0")]
    assert sheet_of(f"{GAROU}Renown: Power 12,000").kind == "garou"


def test_a_mortal_by_default_is_marked_beside_an_unknown_power():
    marks = marks_of(f"{ANN}Powers: Bile Spray")
    assert marks == [("unknown", "Bile Spray"), ("kind", "mortal")]


@pytest.mark.parametrize(
    ("line", "mark"),
    [
        ("Its bite festers.", ("weapon", "")),
        ("Attacks: Bite (Str + | aggravated)", ("weapon", "jaws")),
        ("Attacks: Bite for 4 dice, claws for | die", ("unknown", "claws for: die")),
    ],
)
def test_a_beasts_unread_attack_is_marked(line, mark):
    assert marks_of(f"{ANN}Kind: animal\n{line}") == [mark]


def test_a_beasts_bare_dice_are_its_damage():
    text = f"{ANN}Kind: animal\nAttacks: Bite (5 dice), Ram (4 dice)"
    assert (len(sheet_of(text).weapons), marks_of(text)) == (2, [])


def test_a_generation_may_be_a_word():
    assert sheet_of(f"{ANN}Generation: Ninth").traits["generation"] == 9


def test_a_pool_is_marked_only_on_one_with_no_abilities():
    assert marks_of(f"{ANN}Attack Pool: 5") == [("unknown", "Attack Pool: 5")]
    assert marks_of(f"{ANN}Brawl 3\nAttack Pool: 5") == []


def test_a_chimeras_bite_is_read_and_its_redes_are_marked():
    text = f"{ANN}Kind: animal\nAttack: Bite/1 die\nRedes: Gulp"
    assert reading_of(text).book.weapon[sheet_of(text).weapons[0]].damage == "1L"
    assert marks_of(text) == [("unknown", "Gulp")]


def test_ratings_past_five_mark_a_missing_generation():
    assert marks_of(f"{ANN}Clan: Brujah\nBrawl 6, Potence 7") == [("generation", "13")]


def test_a_beasts_stat_block_is_no_hasty_notes():
    text = (
        "PIT HOUND\nThese are bred by the\nsworn keepers. Gangrel often own them.\n\n"
        f"{BODY}\nSocial none\nMental: Perception 3, Intelligence 1, Wits 3\n"
        "Attack: Bite for 5 dice"
    )
    assert (sheet_of(text).kind, sheet_of(text).traits["wits"]) == ("animal", 3)


def test_a_guessed_ghoul_needs_no_mark_if_his_text_says_so():
    text = f"{FULL}Potence 1\nNotes: "
    assert marks_of(f"{text}This kind of ghoul keeps the door.") == []
    assert marks_of(f"{text}She hates her rival's ghoul.") == [("kind", "ghoul")]


def test_powers_that_are_told_in_a_sentence_are_marked():
    told = "It can be slain only by fire or by salt."
    assert ("unknown", told) in marks_of(f"{FULL}Powers: {told}")
    assert ("unknown", "Wail") in marks_of(f"{FULL}Offensive Abilities: Wail")


def test_quintessence_alone_makes_a_doubtful_mage():
    assert marks_of(f"{FULL}Quintessence: 8") == [("kind", "mage")]


@pytest.mark.parametrize("line", ["Merits: Garou Kinfolk", "Skills: Drive 1, Camouflage 3"])
def test_a_mortal_needs_no_mark_for_a_garous_word(line):
    assert (sheet_of(FULL + line).powers, marks_of(FULL + line)) == ((), [])


def test_an_unknown_arcanos_is_marked():
    assert marks_of(f"{ANN}Pathos 5\nArcanos: Argos 1, Flux 2") == [("unknown", "Flux 2")]


def test_an_unknown_power_with_no_dots_is_marked_among_rated_ones():
    text = f"{ANN}Clan: Brujah\nDisciplines: Potence 2, Gloaming"
    assert marks_of(text) == [("unknown", "Gloaming")]


@pytest.mark.parametrize(
    "lines",
    [
        "Knowledges: Law 1, Mathematics 3, Vampire Lore 2",
        "Generation: 9\nKnowledges: Law 1, Clan Lore (Tremere) 2",
        "Clan: Tremere\nRituals: Dulling the Razor Claws",
        "Pathos 5\nPassions: Find the killer (Rage) 3",
    ],
)
def test_a_name_inside_another_needs_no_mark(lines):
    assert marks_of(FULL + lines) == []


def test_a_weapon_in_a_skills_name_is_marked():
    assert ("weapon", "throwing knife") in marks_of(f"{FULL}Skills: Drive 1, Knife-throwing 3")


def test_a_level_parts_two_gifts():
    text = f"{GAROU}Gifts: (1) Razor Claws (2) Staredown"
    assert sheet_of(text).powers == ("razor claws", "staredown")


def test_damage_that_went_into_no_weapon_is_marked():
    line = "Attacks: Hooves Str+1 then horn Str+3"
    assert marks_of(f"{ANN}Kind: animal\n{line}") == [("unknown", line)]


def test_damage_may_be_worked_out():
    reading = reading_of(f"{ANN}Weapons: Maul (Strength 3 + 2 = 5 bashing)")
    assert reading.book.weapon[reading.character.sheet.weapons[0]].damage == "str+2B"


def test_health_levels_under_an_unknown_label_are_marked():
    assert marks_of(f"{FULL}Bodily Health: 9") == [("unknown", "Bodily Health 9")]


def test_disciplines_blood_and_humanity_show_a_vampire():
    text = f"{FULL}Disciplines: Auspex 3\nHumanity 6, Blood Pool 10"
    assert (sheet_of(text).kind, marks_of(text)) == ("vampire", [])


def test_a_specialty_may_be_on_the_next_line():
    text = f"{ANN}Abilities: Brawl 4\n(Throws), Melee (Axes)\n4, Drive 1"
    assert sheet_of(text).specialties == {"brawl": "Throws", "melee": "Axes"}


def test_a_merit_in_a_sentence_is_marked():
    notes = f"{FULL}Notes: She is calm, and she has "
    assert marks_of(f"{notes}the Iron Will Merit too.") == [("power", "iron will")]
    assert marks_of(f"{notes}an iron will of her own.") == []


def test_a_dash_in_damage_is_a_minus():
    reading = reading_of(f"{ANN}Attacks: Sting (Strength –1 lethal)")
    assert reading.book.weapon["Sting"].damage == "str-1L"


def test_damage_apart_from_any_weapon_is_marked():
    assert marks_of(f"{FULL}\ndamage 9, rate 2") == [("unknown", "damage 9, rate 2")]


def test_a_demons_kind_and_lores_are_marked():
    marks = marks_of(f"{FULL}Torment: 4\nApocalyptic Form: Ember\nLore: Portals 2")
    assert {("kind", "mortal"), ("unknown", "Lore Portals 2")} <= set(marks)


def test_an_unknown_rating_among_disciplines_is_marked_under_any_label():
    text = f"{FULL}Clan: Brujah\nCelerity 1, Potence 2, Gloaming 3"
    assert marks_of(text) == [("unknown", "Gloaming 3")]


def test_a_stock_ritual_that_was_not_read_is_marked():
    text = f"{FULL}Clan: Tremere\nRituals: Blood Walk, Deflection of Wooden Doom"
    assert marks_of(text) == [("power", "deflection of wooden doom")]


def test_a_fetish_weapon_is_marked_at_the_start_of_a_sentence():
    told = "Her ash spear was bound by an old Theurge"
    assert marks_of(f"{GAROU}Fetishes: {told}") == [("unknown", told)]


def test_a_plain_line_among_his_fields_is_a_doubtful_name():
    assert marks_of(f"Clan: Brujah\n\nPhysica\n{BODY}") == [("name", "Physica")]


def test_a_line_below_a_changelings_kith_is_a_doubtful_name():
    assert marks_of(f"Kith: Satyr\n\nPhysica\n{BODY}") == [("name", "Physica")]


def test_a_track_with_more_penalties_than_boxes_is_marked():
    assert marks_of(f"{ANN}Health: OK/-1/-11-21-2/-5 Dead") == [("boxes", "4")]


def test_an_unknown_morality_needs_no_mark():
    assert marks_of(f"{FULL}Clan: Brujah\n\nPath of Orion 8") == []


@pytest.mark.parametrize(
    "byline",
    [
        "9th generation Brujah, childe of Old Tom",
        "Brujah, 9th generation, childe of Old Tom",
        "Бруджа, 9 поколение, дитя Старого Тома",
    ],
)
def test_what_stands_before_his_sires_name_is_his_own(byline):
    text = f"Ann\n{byline}\n{BODY}{REST}Willpower 5\nHumanity 6"
    assert (sheet_of(text).clan, sheet_of(text).traits["generation"]) == ("brujah", 9)
    assert marks_of(text) == []


def test_what_stands_after_his_sires_name_is_in_doubt():
    text = f"Ann\nBrujah, childe of Old Tom, 7th generation\n{BODY}{REST}Willpower 5"
    assert "generation" in dict(marks_of(text))
