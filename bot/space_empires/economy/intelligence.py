"""Intelligence: dated copies of what rivals have shown in battle. Nothing here reads a rival's books."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import replace

from bot.rules.core.entries import Data, Name
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model.books import Estate
from bot.space_empires.economy.model.ledger import Tally
from bot.space_empires.economy.model.limits import LONGEST_PLACE, MOST_GROUPS, one_line
from bot.space_empires.economy.model.pieces import Groups, Id, Place
from bot.space_empires.economy.roster.battles import from_squadron, to_fleet
from bot.space_empires.rules.units.cards import MOST_CARDS
from bot.space_empires.rules.units.content import CardKind
from bot.space_empires.rules.units.fleets import Fleet, Squadron
from bot.space_empires.rules.units.production import TechLevels
from bot.space_empires.rules.units.tech import announced, best

MOST_SIGHTINGS = 10
"""Of each rival. Its tech and cards are remembered for good."""
MOST_RIVALS = 25
_LASTING = (CardKind.ADVANTAGE, CardKind.TECHNOLOGY)


class Sighting(Data, frozen=True, kw_only=True):
    battle: Id = 0
    at: Id = 0
    """Seconds since 1970."""
    turn: Tally = 0
    """`Clock.game_turn`, or 0 outside a game."""
    place: Place = ""
    groups: Groups = ()
    """As the battle left them. Their ids mean nothing."""
    tech: TechLevels = field(default_factory=dict)
    cards: Annotated[tuple[Name, ...], Meta(max_length=MOST_CARDS)] = ()


class Rival(Data, frozen=True, kw_only=True):
    id: Id = 0
    name: Name = "Rival"
    sightings: Annotated[tuple[Sighting, ...], Meta(max_length=MOST_SIGHTINGS)] = ()
    """The latest first."""
    earlier: Sighting = Sighting()
    """The best tech and the cards of all the sightings that there is no more room for."""

    @property
    def tech(self) -> dict[str, int]:
        """The best that it has shown."""
        found: dict[str, int] = {}
        for sighting in (*self.sightings, self.earlier):
            found |= {key: level for key, level in sighting.tech.items() if level > found.get(key, 0)}
        return found

    @property
    def cards(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for one in (*self.sightings, self.earlier) for name in one.cards))


class Intelligence(Data, frozen=True):
    rivals: Annotated[tuple[Rival, ...], Meta(max_length=MOST_RIVALS)] = ()
    """The one seen last comes first."""


def sighting(
    shown: Fleet,
    left: Sequence[Squadron],
    catalogue: Catalogue,
    battle: int,
    at: int,
    turn: int = 0,
    place: str = "",
) -> Sighting:
    """Return a copy of what a battle revealed: `shown` gives the tech and cards, and `left` the Groups.

    Pass only what the viewer was allowed to see.
    """
    place, groups = one_line(place)[:LONGEST_PLACE], []
    for squadron in left:
        group = from_squadron(replace(squadron, count=1), place)
        most = catalogue.largest_group(group.unit)
        groups += [replace(group, size=min(count, most)) for count in range(squadron.count, 0, -most)]
    own = (one.design for one in shown.squadrons if not (one.prize or one.design.unit.force))
    return Sighting(
        battle=battle,
        at=at,
        turn=turn,
        place=place,
        groups=tuple(groups[:MOST_GROUPS]),
        tech={tech.value: level for tech, level in best(announced(design.tech) for design in own).items()},
        cards=tuple(dict.fromkeys(card.name for card in shown.cards if card.kind in _LASTING))[:MOST_CARDS],
    )


def record(known: Intelligence, id: int, name: str, seen: Sighting) -> Intelligence:
    """Add a sighting of a rival, in place of any from the same battle."""
    rival = next((one for one in known.rivals if one.id == id), Rival(id=id))
    sightings = (seen, *(one for one in rival.sightings if one.battle != seen.battle))
    dropped = replace(rival, sightings=sightings[MOST_SIGHTINGS:])
    rival = Rival(
        id=id,
        name=one_line(name)[:64] or rival.name,
        sightings=sightings[:MOST_SIGHTINGS],
        earlier=Sighting(tech=dropped.tech, cards=dropped.cards[:MOST_CARDS]),
    )
    return Intelligence((rival, *(one for one in known.rivals if one.id != id))[:MOST_RIVALS])


def fleet_seen(rival: Rival, seen: Sighting, catalogue: Catalogue) -> Fleet:
    """Return a sighting as a fleet to find the odds against, with the cards that the rival has shown."""
    return to_fleet(seen.groups, Estate(tech=seen.tech, cards=rival.cards), catalogue)
