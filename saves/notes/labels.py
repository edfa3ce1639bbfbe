"""The words by which a sheet's parts are recognized."""

from pathlib import Path

import tomli

from rules.names import fold, traits, words

_DATA = tomli.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))


def _listed(text: str) -> frozenset[str]:
    return frozenset(fold(each) for each in text.split(","))


SECTIONS, SUFFIXES, NAME, KIND, SIDE, GEAR, COLUMNS, LEFT, PERMANENT, UNHURT = (
    _listed(_DATA[key])
    for key in "sections suffixes name kind side gear columns left permanent unhurt".split()
)
MARKS = {label: kind for kind, text in _DATA["marks"].items() for label in _listed(text)}
LEVELS: dict[str, int] = _DATA["levels"]
WEAPON_FIELDS = {k: field for field, text in _DATA["weapon_fields"].items() for k in _listed(text)}
FIELDS = {fold(n): key for key, entry in words()["field"].items() for n in entry.names(key)}


def _rated() -> dict[str, str]:
    """Each spelling of anything that a number can follow. `other` marks the number that is not
    the usual one: the points left of Willpower or Rage, or the limit of blood."""
    entries = {**traits(), **words()["damage"]}
    entries |= {key: words()["field"][key] for key in ("blood", "armor")}
    names = {fold(name): key for key, entry in entries.items() for name in entry.names(key)}
    for name, key in list(names.items()):
        names[name.replace(" ", "")] = key
        if key in ("willpower", "rage", "blood"):
            for word in LEFT | PERMANENT:
                meant = key if (word in LEFT) == (key == "blood") else f"{key} other"
                names.setdefault(f"{name} {word}", meant)
                names.setdefault(f"{word} {name}", meant)
        if key == "blood":
            names[f"{name} per turn"] = "blood other"
    # On a sheet these are more often a weapon's weight than a type of wound.
    return {name: key for name, key in names.items() if name not in ("легкий", "тяжелый")}


RATED = _rated()
