"""What a ship battle does to kept characters and ships, and what else could be kept from it."""

from collections.abc import Container, Iterator

from msgspec import json
from msgspec.structs import replace

from bot.burn_bryte.narration.sheets import character_changes, ship_changes
from bot.burn_bryte.rules.enums import DIE_SIZES
from bot.burn_bryte.rules.model.actors import Crewmate
from bot.burn_bryte.rules.model.lookup import named
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.burn_bryte.rules.setup import crew, party_ship
from bot.burn_bryte.rules.setup.belongings import (
    CHARACTER,
    MOST_ABILITIES,
    MOST_CONDITIONS,
    MOST_ITEMS,
    MOST_NOVA,
    OFF_BATTLE,
    SHIP,
    Character,
    Ship,
    from_picks,
)
from bot.burn_bryte.rules.sheets.argent import Party
from bot.burn_bryte.rules.sheets.things import carried, has_figures
from bot.game_api.keeping import Keeping, SaveOffer
from bot.rules.core.entries import LONGEST_NAME
from bot.rules.core.refusals import BadContent
from bot.rules.core.seats import GM, SeatId

_MOST_WEAR = 999_999


def _describe(battle: ShipBattle, key: int, old: bytes, new: bytes) -> str:
    if key == battle.ship.key:
        return ship_changes(json.decode(old, type=Ship), json.decode(new, type=Ship))
    return character_changes(json.decode(old, type=Character), json.decode(new, type=Character))


def _save_offer(kind: str, label: str, seat: SeatId, thing: Character | Ship, command: str) -> SaveOffer:
    return SaveOffer(kind, label, seat, kind, lambda _: thing, f"{thing.name} is kept: see {command}.")


def _as_kept(battle: ShipBattle, mate: Crewmate) -> Character:
    """The character, with what a battle does not carry of their ready-made entry."""
    character, entry = crew.record(mate), named(battle.library.characters, mate.name)
    return replace(character, species=entry.species, culture=entry.culture) if entry else character


def _save_offers(battle: ShipBattle, _: Container[int]) -> Iterator[SaveOffer]:
    for mate in battle.crew:
        if mate.key is None and not mate.dead:
            yield _save_offer(CHARACTER, "Keep my character", mate.seat, _as_kept(battle, mate), "/crew show")
    if battle.ship.key is None and battle.ship.mi_health and not battle.on_foot:
        yield _save_offer(SHIP, "Keep the ship", GM, party_ship.as_kept(battle.ship), "/ship show")


def _restyle(battle: ShipBattle, key: int, data: bytes) -> bool:
    for mate in battle.crew:
        if mate.key == key:
            before, mate.portrait = mate.portrait, json.decode(data, type=Character).portrait
            return mate.portrait != before
    return False


def _check(thing: Character | Ship) -> None:
    name = thing.name[:LONGEST_NAME]
    limits = {f"its name must have 1 to {LONGEST_NAME} characters": 0 < len(thing.name) <= LONGEST_NAME}
    for rule, holds in (
        limits | (_ship_limits(thing) if isinstance(thing, Ship) else _limits(thing))
    ).items():
        if not holds:
            raise BadContent(f"“{name}” cannot be kept: {rule}.", "Correct that, and try again.")


def _limits(character: Character) -> dict[str, bool]:
    ticks, lines = character.nova_ticks, (character.role, *(one.name for one in character.conditions))
    wear = [one.used for one in carried(character)]
    figured = [has_figures(one.kind) for one in character.things]
    return {
        "its health must be 1 to 99": 1 <= character.health <= 99,
        f"its Nova Points must be 0 to {MOST_NOVA}": 0 <= character.nova <= MOST_NOVA,
        "each Nova tick must be a different die": len(set(ticks) & set(DIE_SIZES)) == len(ticks),
        f"it has more than {MOST_ITEMS} pieces of equipment": len(character.items) <= MOST_ITEMS,
        "its equipment's uses are out of range": all(0 <= used <= _MOST_WEAR for used in wear),
        "a thing with figures belongs among its items": not any(figured),
        f"it has more than {MOST_ABILITIES} abilities": len(character.abilities) <= MOST_ABILITIES,
        f"it has more than {MOST_CONDITIONS} conditions": len(character.conditions) <= MOST_CONDITIONS,
        f"its role or a condition is over {LONGEST_NAME} characters": max(map(len, lines)) <= LONGEST_NAME,
    }


def _ship_limits(ship: Ship) -> dict[str, bool]:
    wear = [ship.mi_damage, *(number for one in ship.wear for number in (one.shots_fired, one.craft_damage))]
    return {
        "each room needs its module and its wear": len(ship.modules)
        == len(ship.wear)
        == len(ship.plan.rooms),
        "its damage is out of range": all(0 <= number <= _MOST_WEAR for number in wear),
    }


KEEPING = Keeping(
    CHARACTER,
    SHIP,
    create_action="create",
    create=from_picks,
    types={CHARACTER: Character, SHIP: Ship},
    describe=_describe,
    save_offers=_save_offers,
    check=_check,
    settings=Party,
    off_battle=OFF_BATTLE,
    restyle=_restyle,
)
