"""A library as the economy reads it: units, techs and prices, and what an empire's cards do to them."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from msgspec.structs import replace

from bot.rules.core.names import fold
from bot.space_empires.economy.model.books import Estate, Options
from bot.space_empires.economy.model.pieces import EmpireGroup
from bot.space_empires.rules.enums import GROUP_SIZE, Trait, UnitKind
from bot.space_empires.rules.notation import lexer
from bot.space_empires.rules.notation.lexer import TECHS, Names, unit_names
from bot.space_empires.rules.notation.vocabulary import SHORTHAND
from bot.space_empires.rules.units.cards import fits
from bot.space_empires.rules.units.content import Card, CardKind, Content, Unit
from bot.space_empires.rules.units.effects import Refit
from bot.space_empires.rules.units.production import Build, BuildSite, Economic, Empires, Perk, Technology

_SITES = {
    UnitKind.FIXED: BuildSite.COLONY,
    UnitKind.DECOY: BuildSite.COLONY,
    UnitKind.GROUND: BuildSite.GROUND,
}
_BASE_GAME = Options()


class Catalogue:
    """A server's library with a campaign's options. Every function that needs a rule takes one."""

    def __init__(self, content: Content, options: Options = _BASE_GAME, spoils: bool = True) -> None:
        self.content = content
        self.options = options
        self.spoils = spoils
        """Whether a prize can teach."""
        self.techs: dict[str, Technology] = {tech.id: replace(tech, key=tech.id) for tech in content.techs}
        self.fees: dict[str, int] = {fee.key: fee.cost for fee in content.fees}
        self._units = {unit.name.casefold(): unit for unit in content.units}
        self._cards = {card.name.casefold(): card for card in content.cards}
        self._builds = {
            fold(build.unit or build.name.removesuffix(" production")): build for build in content.builds
        }
        self._built: dict[str, Build] = {}
        self._perks: dict[tuple[str, ...], dict[Perk, list[tuple[Card, Economic]]]] = {}

    @cached_property
    def names(self) -> Names:
        return unit_names(self.content.units, self.content.cards)

    @cached_property
    def tech_words(self) -> dict[str, str]:
        """Each tech's key, by every `lexer.key` that names it."""
        found = {word: str(tech) for word, tech in (TECHS | SHORTHAND).items() if tech in self.techs}
        for tech in self.techs.values():
            found |= {lexer.key(name): tech.key for name in (tech.key, tech.label, *tech.aliases)}
        return found

    def knows(self, group: EmpireGroup) -> bool:
        return group.unit.casefold() in self._units

    def unit(self, name: str) -> Unit:
        """Return the unit. One that has left the library is a plain ship, so that its Group can be mended."""
        return self._units.get(name.casefold()) or Unit(name=name, traits=(Trait.UNALTERED,))

    def coded(self, code: str, alternate: bool = False) -> Unit | None:
        """Return the unit with this code, as that kind of empire has it."""
        found = [
            unit for unit in self.content.units if (unit.code or unit.name).casefold() == code.casefold()
        ]
        return min(found, key=lambda unit: (unit.gives_way, unit.alternate != alternate), default=None)

    def card(self, name: str) -> Card:
        """Return the card. One that has left the library does nothing."""
        return self._cards.get(name.casefold()) or Card(name=name)

    def cards(self, names: Iterable[str]) -> list[Card]:
        return [self.card(name) for name in dict.fromkeys(names)]

    def build(self, name: str) -> Build:
        """Return how a unit is produced, with whatever its kind implies filled in."""
        if name not in self._built:
            unit = self.unit(name)
            given = self._builds.get(fold(name)) or self._builds.get(fold(unit.code))
            build = given or Build(name=name, unit=name)
            ownable = name.casefold() in self._units and unit.fielded and not unit.force
            empires: Empires = build.empires
            if unit.alternate or Trait.BASE_ONLY in unit.traits:
                empires = "alternate" if unit.alternate else "base"
            shared = self._builds.get(fold(build.shares), build)
            self._built[name] = replace(
                build,
                site=(build.site or _SITES.get(unit.kind, BuildSite.SHIPYARD))
                if ownable
                else BuildSite.NOWHERE,
                needs={**{str(tech): level for tech, level in unit.needs.items()}, **build.needs},
                empires=empires,
                single=build.single or unit.kind is UnitKind.NON_COMBAT,
                free=build.free or unit.kind not in (UnitKind.SHIP, UnitKind.FIGHTER),
                shares=build.shares or unit.code or name,
                counters=shared.counters,
                first=shared.first,
            )
        return self._built[name]

    def largest_group(self, name: str) -> int:
        return 1 if self.build(name).single else GROUP_SIZE

    def units_of(self, estate: Estate) -> Iterator[Unit]:
        """Yield the types that this kind of empire could ever build."""
        twins = {unit.code for unit in self.content.units if unit.alternate and estate.alternate} - {""}
        for unit in self.content.units:
            build = self.build(unit.name)
            replaced = not unit.alternate and unit.code in twins
            if (
                build.site not in (BuildSite.NOWHERE, BuildSite.REFIT)
                and is_for(build.empires, estate)
                and not replaced
            ):
                yield unit

    def perks(
        self, names: tuple[str, ...], perk: Perk, unit: Unit | None = None
    ) -> list[tuple[Card, Economic]]:
        """Return these cards' effects of one type, or only those that reach `unit`."""
        if names not in self._perks:
            found = self._perks[names] = {}
            for card in self.cards(names):
                for effect in card.economy:
                    found.setdefault(effect.type, []).append((card, effect))
        return [
            (card, effect)
            for card, effect in self._perks[names].get(perk, ())
            if unit is None or fits(effect.units, unit, unit.needs)
        ]

    def amount(self, names: tuple[str, ...], perk: Perk, unit: Unit | None = None) -> int:
        return sum(effect.amount for _, effect in self.perks(names, perk, unit))

    def level(self, estate: Estate, key: str) -> int:
        given = (effect.amount for _, effect in self.perks(estate.cards, Perk.STARTS) if effect.tech == key)
        tech = self.techs.get(key)
        return max(estate.tech.get(key, 0), tech.start if tech else 0, min(9, max(given, default=0)))

    def levels(self, estate: Estate) -> dict[str, int]:
        """Return every tech that is above its starting level."""
        given = (effect.tech for _, effect in self.perks(estate.cards, Perk.STARTS))
        raised = {*estate.tech, *given}
        found = {key: self.level(estate, key) for key in (*self.techs, *estate.tech) if key in raised}
        return {key: n for key, n in found.items() if n > (self.techs[key].start if key in self.techs else 0)}

    def label(self, key: str, level: int = 0) -> str:
        """Return a tech's name, with its level if it has several."""
        tech = self.techs.get(key)
        name = tech.label if tech else key.replace("-", " ").title()
        return f"{name} {level}" if level and not (tech and tech.top == 1) else name

    def lacking(self, estate: Estate, needs: dict[str, int]) -> str:
        """Return the names of the needs that are not met."""
        return " and ".join(self.label(key, n) for key, n in needs.items() if self.level(estate, key) < n)

    def barring(self, estate: Estate, key: str) -> Card | None:
        return next((card for card in self.cards(estate.cards) if key in card.bars), None)

    def crew(self, group: EmpireGroup) -> list[str]:
        return [name for name in group.cards if self.card(name).kind is CardKind.CREW]

    def unapplied(self, estate: Estate) -> list[tuple[str, str]]:
        """Return each card that the sheet does not apply, or not wholly, with a note if it has one."""
        crew = (name for group in estate.groups for name in self.crew(group))
        found = []
        for card in self.cards((*estate.cards, *crew)):
            notes = [effect.note for effect in card.economy if effect.type is Perk.BY_HAND]
            refits = card.kind is not CardKind.CREW and any(isinstance(one, Refit) for one in card.effects)
            if notes or not (card.economy or refits):
                found.append((card.name, " ".join(notes)))
        return found


def is_for(empires: Empires, estate: Estate) -> bool:
    return empires in ("all", "alternate" if estate.alternate else "base")
