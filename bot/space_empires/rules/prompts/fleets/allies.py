"""Giving a side another owner."""

from msgspec.structs import replace

from bot.rules.core.refusals import PastLimit
from bot.space_empires.rules.enums import MOST_ALLIES
from bot.space_empires.rules.model.state import Battle, Owner
from bot.space_empires.rules.view.secrets import default_orders


def has_room(battle: Battle, side: int) -> bool:
    return len(battle.owners_of(side)) <= MOST_ALLIES


def add_ally(battle: Battle, side: int, name: str = "") -> int:
    """Return the new owner. With no name it is numbered, as the first then is, so neither is the side's."""
    if not has_room(battle, side):
        raise PastLimit(f"A side has at most {MOST_ALLIES + 1} owners.", "Leave an ally out.")
    first, place = battle.sides[side], len(battle.owners_of(side))
    if not name:
        stem = (first.name.removesuffix(" 1") if place > 1 else first.name)[:60]
        first.name, name = f"{stem} 1", f"{stem} {place + 1}"
    number = side + 2 * place
    orders = replace(default_orders(number), pace=battle.options.pace)
    battle.allies = (battle.allies or {}) | {number: Owner(name, orders)}
    return number
