"""Reading and changing the empire of whoever gave a command."""

from collections.abc import Callable
from typing import NamedTuple

from aiosqlite import Connection
from msgspec import json

from bot.battles.carry_over import settlement
from bot.campaigns import inventory
from bot.games import SPACE_EMPIRES
from bot.library import guild_library
from bot.space_empires.rules.model import empires
from bot.space_empires.rules.model.empires import Empire
from bot.space_empires.rules.units.content import Content
from bot.store import belongings
from cogs.interactions.call import Call
from cogs.interactions.transactions import campaign_in_use, changing_belongings
from cogs.ui.layout import Button


async def whole_library(db: Connection) -> Content:
    """The server's whole Space Empires library."""
    content = await guild_library.whole(db, SPACE_EMPIRES)
    assert isinstance(content, Content)
    return content


async def empire(call: Call) -> Empire:
    """The caller's empire in the campaign meant, with what it has won in a battle that is still open."""
    async with call.db() as db:
        campaign = await campaign_in_use(call, db, SPACE_EMPIRES)
        for kept in await belongings.owned(db, call.user, empires.KIND, campaign.key):
            data, _ = await settlement.live(db, SPACE_EMPIRES, kept)
            return json.decode(data, type=Empire)
    return Empire()


class Altered(NamedTuple):
    old: Empire
    new: Empire
    content: Content
    undo: list[Button]


async def alter(call: Call, change: Callable[[Empire, Content], Empire]) -> Altered:
    """Change the caller's empire, in a way that they can undo."""
    async with changing_belongings(call, SPACE_EMPIRES) as made:
        content = await whole_library(made.db)
        kept = await inventory.own_or_blank(made.db, SPACE_EMPIRES.keeping, call.user, made.campaign.key)
        old = json.decode(kept.data, type=Empire)
        new = await inventory.alter(made.db, kept, Empire, lambda old: change(old, content))
    return Altered(old, new, content, made.buttons)
