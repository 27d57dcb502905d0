"""What storage needs to know of an empire: its checks, its fleets as things to restore, and its erasure."""

from typing import Annotated

from msgspec import Meta, json
from msgspec.structs import replace

from bot.game_api.keeping import Leaver, Parts
from bot.rules.core.names import fold
from bot.rules.core.refusals import BadContent, PastLimit
from bot.space_empires.economy import checking
from bot.space_empires.economy.game.timing import MOST_HOURS
from bot.space_empires.economy.model.books import Options, checked_options
from bot.space_empires.keeping.kept import KeptEmpire
from bot.space_empires.rules.enums import LONGEST_FLEET, OWNER_SEATS
from bot.space_empires.rules.model.empires import MOST_FLEETS, Empire, SavedFleet, fleet_without
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.units.content import Content
from bot.space_empires.rules.units.tech import TRACKS


class CampaignSettings(Options, frozen=True):
    """All that a campaign can set."""

    cards: Annotated[str, Meta(max_length=1000)] = ""
    """The Scenario cards that were last given to `/battle start`."""
    deadline: Annotated[int, Meta(ge=0, le=MOST_HOURS)] = 0
    """In hours, for its game and its battles."""

    def __post_init__(self) -> None:
        checked_options(self)


def check(empire: KeptEmpire) -> None:
    """Refuse an empire that no form or command could have made."""
    checking.check(empire.books)
    names = [fold(fleet.name) for fleet in empire.fleets]
    if len(set(names)) < len(names) or not all(fleet.name.strip() for fleet in empire.fleets):
        raise BadContent("Each of an empire's fleets needs a name of its own.", "Rename one.")
    for tech, level in empire.tech.items():
        if level > TRACKS[tech].top:
            raise BadContent(f"There is no {tech.label} {level}.", f"Give at most {TRACKS[tech].top}.")
    if any(not 0 < len(prize.name) <= LONGEST_FLEET for prize in empire.prizes):
        raise BadContent("A prize's name is blank or too long.", "Write it as a Group of one.")


def _fleets(data: bytes) -> dict[str, bytes]:
    return {fleet.name: json.encode(fleet) for fleet in json.decode(data, type=Empire).fleets}


def _with_restored(data: bytes, part: bytes, content: Content) -> KeptEmpire:
    empire, fleet = json.decode(data, type=KeptEmpire), json.decode(part, type=SavedFleet)
    others = [one for one in empire.fleets if fold(one.name) != fold(fleet.name)]
    if len(others) >= MOST_FLEETS:
        raise PastLimit(f"An empire keeps up to {MOST_FLEETS} fleets.", "Delete one first.")
    return replace(empire, fleets=(*others, fleet_without(fleet, empire.cards, content.units, content.cards)))


FLEETS = Parts("fleet", _fleets, _with_restored)


def erase(battle: Battle, leaver: Leaver) -> list[str]:
    """Take out someone's empire, and which saved fleet of it was brought. The ships that fight stay."""
    gone: list[SavedFleet] = []
    for number in battle.owners:
        owner, seated = battle.owner(number), OWNER_SEATS[number] in leaver.seats
        own = leaver.belongings.get(owner.empire_key)
        if own and owner.empire and leaver.imported and not seated:
            fleets = json.decode(own, type=Empire).fleets
            own = own if any(fleet in fleets for fleet in owner.empire.fleets) else None
        if own or (seated and owner.empire is None):
            gone += [
                *(owner.empire.fleets if owner.empire else ()),
                *([owner.origin] if owner.origin else ()),
            ]
            owner.empire, owner.empire_key, owner.origin, owner.detachment = None, 0, None, None
    return [fleet.name for fleet in gone]
