"""The pace and standing orders that an empire takes from one battle to the next."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.space_empires.rules.enums import Phase
from bot.space_empires.rules.model.orders import Orders, Retreat
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.prompts.order_forms import in_words
from bot.space_empires.rules.view.secrets import default_orders

_LASTING = ("doctrine", "guard_troops", "retreat", "pause", "cloak", "mines", "support", "sacrifice")
"""The rest name Groups, or suit one colony or one side."""


def _carried(source: Orders, onto: Orders) -> Orders:
    return replace(onto, tech=source.tech, **{name: getattr(source, name) for name in _LASTING})


def remembered(battle: Battle, number: int) -> Orders | None:
    """Return what the owner's empire should remember, which is nothing if it changed no default."""
    orders, empire = battle.owner(number).orders, battle.owner(number).empire
    plain = replace(default_orders(0), pace=battle.options.pace)
    before = empire.orders if empire and empire.orders else plain
    unfought = battle.options.skirmish and battle.phase is Phase.MUSTER
    if battle.options.enemy_hint or unfought:  # A quick fight with the bot has a pace of its own.
        return empire.orders if empire else None
    kept = replace(_carried(orders, plain), pace=orders.pace)
    if kept.retreat in (Retreat.NOW, Retreat.BOOK):
        kept = replace(kept, retreat=before.retreat)
    # A skirmish's default pace is not that of other battles, which may have been told it.
    told = battle.options.skirmish and empire and empire.orders
    return None if kept == plain and not told else kept


def adopt(battle: Battle, number: int) -> None:
    """Give an owner that has yet to enter a fleet its empire's pace and orders."""
    owner = battle.owner(number)
    usual = owner.empire.orders if owner.empire else None
    if usual and not (owner.fleet or owner.ready or battle.options.enemy_hint):
        owner.orders = replace(_carried(usual, owner.orders), pace=usual.pace)


def told(battle: Battle, number: int) -> Iterator[str]:
    """Yield a line on any remembered orders that are in force, and are not the defaults."""
    owner, plain = battle.owner(number), default_orders(number)
    if usual := owner.empire.orders if owner.empire else None:
        names = [n for n in _LASTING if getattr(owner.orders, n) == getattr(usual, n) != getattr(plain, n)]
        if names:
            yield f"Your orders, as last time. {' '.join(in_words(usual, name) for name in names)}"
