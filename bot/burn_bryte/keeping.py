"""What a ship battle does to kept characters and ships, and what else could be kept from it."""

from collections.abc import Container, Iterator

from msgspec import json

from bot.burn_bryte.narration.kept_changes import character_changes, ship_changes
from bot.burn_bryte.rules.enums import DIE_SIZES
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.burn_bryte.rules.setup import crew, party_ship
from bot.burn_bryte.rules.setup.belongings import (
    CHARACTER,
    MOST_ABILITIES,
    MOST_ITEMS,
    OFF_BATTLE,
    SHIP,
    Character,
    Ship,
    from_picks,
)
from bot.game_api.keeping import Keeping, SaveOffer
from bot.rules.core.entries import LONGEST_NAME
from bot.rules.core.refusals import BadContent
from bot.rules.core.seats import GM, SeatId


def _describe(battle: ShipBattle, key: int, old: bytes, new: bytes) -> str:
    if key == battle.ship.key:
        return ship_changes(json.decode(old, type=Ship), json.decode(new, type=Ship))
    return character_changes(json.decode(old, type=Character), json.decode(new, type=Character))


def _save_offer(kind: str, label: str, seat: SeatId, thing: Character | Ship, command: str) -> SaveOffer:
    return SaveOffer(kind, label, seat, kind, lambda _: thing, f"{thing.name} is kept: see {command}.")


def _save_offers(battle: ShipBattle, _: Container[int]) -> Iterator[SaveOffer]:
    for mate in battle.crew:
        if mate.key is None and not mate.dead:
            yield _save_offer(CHARACTER, "Keep my character", mate.seat, crew.record(mate), "/crew show")
    if battle.ship.key is None and battle.ship.mi_health and not battle.on_foot:
        yield _save_offer(SHIP, "Keep the ship", GM, party_ship.as_kept(battle.ship), "/ship show")


def _check(thing: Character | Ship) -> None:
    if isinstance(thing, Ship):
        sound = len(thing.modules) == len(thing.wear) == len(thing.plan.rooms) and thing.mi_damage >= 0
    else:
        sound = 1 <= thing.health <= 99 and 0 <= thing.nova <= 99 and len(thing.items) <= MOST_ITEMS
        sound &= len(thing.abilities) <= MOST_ABILITIES and set(thing.nova_ticks) <= set(DIE_SIZES)
    if not (sound and 0 < len(thing.name) <= LONGEST_NAME):
        raise BadContent(f"“{thing.name[:LONGEST_NAME]}” does not hang together.", "Export it again.")


KEEPING = Keeping(
    CHARACTER,
    SHIP,
    create_action="create",
    create=from_picks,
    types={CHARACTER: Character, SHIP: Ship},
    describe=_describe,
    save_offers=_save_offers,
    check=_check,
    off_battle=OFF_BATTLE,
)
