"""All that bears on one combatant: his kind, form, clan, gear, powers and effects."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict, replace

from rules.book import amounts, catalog
from rules.book.amounts import Name
from rules.book.effect import Effect
from rules.book.entries import Book, Maneuver
from rules.book.figures import DamageType
from rules.book.influence import Flag, Influence, Modifier, Trigger, TriggerEvent, Variant
from rules.book.memoize import MOST_RESULTS, interned, memoize_by_identity
from rules.book.morality import HUMAN_TRAITS, MORAL_TRAITS, own_trait
from rules.book.names import traits as known_traits
from rules.book.power import Power
from rules.dice.pool import Term
from rules.model.combatant import Combatant, Sheet, Vitals


class InfluenceSource(NamedTuple):
    """One thing that bears on a combatant, and the effect that brought it, if one did."""

    name: str  # as a working shows it
    gives: Influence
    effect: Effect | None = None


class Build(NamedTuple):
    """The parts of a combatant that his influences come from. They are given nothing else."""

    kind: str
    form: str
    clan: str
    shield: str
    traits: Mapping[str, int]
    powers: tuple[str, ...]
    weapons: tuple[str, ...]
    dropped: tuple[str, ...]
    effects: tuple[Effect, ...]


def _rating(book: Book, traits: Mapping[str, int], trait: str) -> int:
    """Return a trait's rating among these, or its default if they lack it."""
    if trait in MORAL_TRAITS:
        return _moral_rating(book, traits, trait)
    if trait in traits:
        return traits[trait]
    if trait not in known_traits() and (own := amounts.key_spelt(trait, traits)) in traits:
        return traits[own]
    return book.defaults.get(trait) or book.assumed.get(trait, 0)


def _moral_rating(book: Book, traits: Mapping[str, int], trait: str) -> int:
    """Return a rating of Humanity, a Path or a virtue. Each stands in for the rest of its sort."""
    human = HUMAN_TRAITS.get(trait, trait)
    return traits.get(own_trait(traits, human), book.assumed.get(human, 0))


def permanent(book: Book, fighter: Combatant, trait: str) -> int:
    """Return the rating on his sheet, or the book's default for a trait that he was not given."""
    return _rating(book, fighter.sheet.traits, trait)


class _PermanentRatings(NamedTuple):
    """Reads the formula of a change to a trait. No change is counted, so none depends on itself."""

    book: Book
    traits: Mapping[str, int]
    effect: Effect | None

    def read(self, name: Name) -> int:
        if name == ("amount",):
            return self.effect.figure if self.effect else 0
        if name[0] == "state":
            return self.effect.state().get(".".join(name), 0) if self.effect else 0
        return _rating(self.book, self.traits, name[-1])


def _named_powers(book: Book, keys: tuple[str, ...]) -> dict[str, Power]:
    return {key: power for key in keys if (power := catalog.find(book, key))}


@memoize_by_identity
def _own_powers(
    book: Book, kind: str, traits: Mapping[str, int], named: tuple[str, ...]
) -> Mapping[str, Power]:
    """Return the powers that come with his kind and dots, and those that his sheet names."""
    powers = dict(catalog.inborn(book, kind, traits))
    for key, power in _named_powers(book, named).items():
        powers.pop(power.replaces, None)
        powers[key] = power
    return powers


def _always(powers: Mapping[str, Power]) -> list[InfluenceSource]:
    """Return what merely having these powers does."""
    return [InfluenceSource(key, each.always) for key, each in powers.items() if each.always]


def _sources(book: Book, build: Build, powers: Mapping[str, Power]) -> Iterator[InfluenceSource]:
    """Yield what bears on him. This is the order in which modifiers show and triggers run."""
    yield InfluenceSource(build.kind, book.kind[build.kind])
    if build.form:
        yield InfluenceSource(build.form, book.form[build.form])
    if build.clan:
        yield InfluenceSource(build.clan, book.clan[build.clan])
    for key in build.weapons:
        if key not in build.dropped and (gives := book.weapon[key].gives):
            yield InfluenceSource(key, gives)
    if build.shield and not (build.form and book.form[build.form].paws):
        yield InfluenceSource(build.shield, book.shield[build.shield])
    yield from _always(powers)
    for effect in build.effects:
        if not effect.dormant:
            yield from sources_of(book, effect)


def _granted(
    book: Book, sources: list[InfluenceSource], own: Mapping[str, Power]
) -> list[InfluenceSource]:
    """Return what the powers that these sources grant always do, but for those that are his own."""
    granted = _named_powers(book, tuple(key for each in sources for key in each.gives.grants))
    return _always({key: each for key, each in granted.items() if key not in own})


def _brings_no_powers(book: Book, trait: str) -> bool:
    """Tell whether this is an Attribute whose dots none of the table's own powers comes with."""
    known = book.all_traits.get(trait)
    return bool(known and known.group == "attribute") and trait not in catalog.own_disciplines(book)


def _with_borrowed_dots(
    book: Book, build: Build, sources: list[InfluenceSource], own: Mapping[str, Power]
) -> dict[str, Power]:
    """Return the passive powers that he has only by the dots that these sources add."""
    changed = {trait for each in sources for trait in each.gives.traits}
    if all(_brings_no_powers(book, trait) for trait in changed):
        return {}
    rated = dict(build.traits)
    for _, gives, effect in sources:
        for trait, amount in gives.traits.items():
            added = amounts.value(amount, _PermanentRatings(book, build.traits, effect))
            rated[trait] = rated.get(trait, _rating(book, build.traits, trait)) + added
    replaced = {each.replaces for each in own.values()}
    return {
        key: power
        for key, power in catalog.inborn(book, build.kind, rated)
        if power.time == "passive" and key not in own and key not in replaced
    }


def sources_of(book: Book, effect: Effect) -> Iterator[InfluenceSource]:
    """Yield the rules of the condition that this effect is, then whatever it gives besides."""
    if condition := book.condition.get(effect.name):
        yield InfluenceSource(effect.name, condition, effect)
    if effect.gives:
        yield InfluenceSource(effect.name, effect.gives, effect)


def _with_conditions(book: Book, sources: Iterable[InfluenceSource]) -> Iterator[InfluenceSource]:
    """Yield each source, followed by the conditions that it counts as."""
    for source in sources:
        yield source
        for key in source.gives.counts_as:
            yield source._replace(gives=book.condition[key])


@memoize_by_identity
def _maneuvers_with(book: Book, *bodies: Mapping[str, Variant]) -> dict[str, Maneuver]:
    """Return the book's maneuvers with the figures that these tables give the natural ones."""
    natural = {key: variant for each in bodies for key, variant in each.items()}
    maneuvers = dict(book.maneuver)
    for name, maneuver in book.maneuver.items():
        key = name if name in natural else maneuver.body
        if key not in natural:
            continue
        # One that is only like a claw keeps whatever figures it has changed.
        usual = book.maneuver.get(key, maneuver)
        changes = {
            field: value
            for field, value in asdict(natural[key]).items()
            if value is not None and getattr(maneuver, field) == getattr(usual, field)
        }
        maneuvers[name] = replace(maneuver, **changes)
    return maneuvers


class Influences:
    """A combatant's sources, indexed by what the rules ask of them."""

    def __init__(self, book: Book, build: Build) -> None:
        self.powers = dict(_own_powers(book, build.kind, build.traits, build.powers))
        self.sources = list(_with_conditions(book, _sources(book, build, self.powers)))
        borrowed = _with_borrowed_dots(book, build, self.sources, self.powers)
        self.powers |= borrowed
        self.sources += _with_conditions(book, _always(borrowed))
        self.sources += _with_conditions(book, _granted(book, self.sources, self.powers))
        self.flags: dict[Flag, str] = {}  # each with the first source that gives it
        self.forbids: dict[str, str] = {}  # likewise
        self.boosts: dict[str, list[Term]] = {}  # by trait
        self.natural: dict[str, Variant] = {}
        self.modifiers: list[tuple[InfluenceSource, Modifier]] = []  # on his own rolls
        self.exposes: list[tuple[InfluenceSource, Modifier]] = []  # on rolls against him
        self.answers: list[tuple[InfluenceSource, Modifier]] = []  # on a defense, by its attack
        self.halves: list[DamageType] = []  # a type is listed once for each source that halves it
        self.triggers: dict[TriggerEvent, list[tuple[InfluenceSource, Trigger]]] = {}
        self.endings: set[TriggerEvent] = set()  # the events that end one of his effects
        names: set[str] = set()
        for source in self.sources:
            self._index(book, build, source)
            names.update((source.name, *source.gives.counts_as))
        names.update(book.kind[build.kind].acts_as)
        names.update(book.form[build.form].acts_as if build.form else ())
        names.update(effect.name for effect in build.effects if not effect.dormant)
        # Those that are true of him in a formula.
        self.names = {amounts.spelling(name) for name in (*names, *self.flags)}
        self.tags = {amounts.spelling(tag) for each in self.sources for tag in each.gives.tags}
        bodies = [each.gives.natural for each in self.sources if each.gives.natural]
        self.maneuvers = _maneuvers_with(book, *bodies) if bodies else book.maneuver
        self.modified_rolls = {tag for _, each in self.modifiers for tag in each.roll}
        self.heeds = self.endings.union(self.triggers)  # the events that matter to him
        on_either = [each for _, each in (*self.modifiers, *self.exposes)]
        self.changes_blows = any("dealt" in e.roll or "taken" in e.roll for e in on_either)
        self.adds_levels = any(each.levels for each in on_either)
        self.denies = any(each.denies for each in on_either)

    def _index(self, book: Book, build: Build, source: InfluenceSource) -> None:
        """Add one influence's flags, boosts, modifiers and triggers to the tables."""
        name, gives, effect = source
        for flag in gives.flags:
            self.flags.setdefault(flag, name)
        for tag in gives.forbids:
            self.forbids.setdefault(tag, name)
        if gives.halves:
            self.halves += set(gives.halves)
        if gives.grants:
            self.powers |= _named_powers(book, gives.grants)
        self.natural |= gives.natural
        self.endings.update(gives.ends)
        for trait, amount in gives.traits.items():
            if boost := amounts.value(amount, _PermanentRatings(book, build.traits, effect)):
                self.boosts.setdefault(trait, []).append((name, boost))
        for modifier in gives.modifiers:
            if modifier.against:
                self.answers.append((source, modifier))
            else:
                (self.exposes if modifier.foe else self.modifiers).append((source, modifier))
        for trigger in gives.on:
            self.triggers.setdefault(trigger.event, []).append((source, trigger))


@memoize_by_identity
def _influences(book: Book, *build: object) -> Influences:
    return Influences(book, Build._make(build))


class _Lookup(Struct):
    """A result of `influences`, with all that it was found from."""

    book: Book
    sheet: Sheet
    vitals: Vitals
    found: Influences


_LOOKUPS: dict[int, _Lookup] = {}  # by the id of the vitals, which each keeps alive


def _look_up(book: Book, sheet: Sheet, vitals: Vitals) -> _Lookup:
    """Find the influences of this sheet and these vitals, and keep them for `influences`."""
    found = _influences(
        book,
        sheet.kind,
        vitals.form,
        sheet.clan,
        sheet.shield,
        sheet.traits,
        sheet.powers,
        sheet.weapons,
        vitals.dropped,
        interned(vitals.effects),
    )
    if len(_LOOKUPS) >= MOST_RESULTS:
        _LOOKUPS.clear()
    lookup = _LOOKUPS[id(vitals)] = _Lookup(book, sheet, vitals, found)
    return lookup


def influences(book: Book, fighter: Combatant) -> Influences:
    """Return all that bears on him.

    It is memoized on his `Build`. An action asks some seventy times, so the very same book, sheet
    and vitals are recognized first, which is quicker than comparing a whole `Build`.
    """
    lookup = _LOOKUPS.get(id(fighter.vitals))
    if lookup is None or lookup.sheet is not fighter.sheet or lookup.book is not book:
        lookup = _look_up(book, fighter.sheet, fighter.vitals)
    return lookup.found
