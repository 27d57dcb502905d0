"""The rules that commands, handlers and autocomplete sources declare as `who`.

Each finds what a call is about, and leaves the decision to `bot.gate`. The router asks before it runs
anything. A change asks again in its own transaction, since another may have come between.
"""

from collections.abc import Awaitable, Callable

from aiosqlite import Connection

from bot.gate import gms, rights, server
from bot.store.campaigns import Campaign
from cogs.interactions.call import Call
from cogs.interactions.features import Rule

FindCampaign = Callable[[Connection, Call], Awaitable[Campaign]]


async def anyone(call: Call) -> None:
    """For what is public, or the asker's own, or narrowed by `bot.gate` to what they may see and do."""


def host(to_do: str) -> Rule:
    """Anyone, unless the server has set a GM role."""

    async def rule(call: Call) -> None:
        async with call.db() as db:
            await server.require_host(db, call.actor, to_do)

    return rule


def manager(doing: str) -> Rule:
    async def rule(call: Call) -> None:
        server.require_manager(call.actor, doing)

    return rule


async def rescuer(call: Call) -> None:
    """Manage Server or the GM role."""
    async with call.db() as db:
        await server.require_rescuer(db, call.actor)


def battle_gm(to_do: str) -> Rule:
    async def rule(call: Call) -> None:
        async with call.db() as db:
            table = await call.referee.find(db, call.actor, call.control.battle or None)
        rights.require_gm(table, call.user, to_do)

    return rule


def _in_campaign(decide: gms.Decision, find: FindCampaign, to_do: str) -> Rule:
    async def rule(call: Call) -> None:
        async with call.db() as db:
            await decide(db, await find(db, call), call.actor, to_do)

    return rule


def campaign_gm(find: FindCampaign, to_do: str) -> Rule:
    return _in_campaign(gms.require_gm, find, to_do)


def organiser(find: FindCampaign, to_do: str) -> Rule:
    """A GM of the campaign, or Manage Server. Not for anything that shows a secret."""
    return _in_campaign(gms.require_organiser, find, to_do)


def keeper(find: FindCampaign, to_do: str) -> Rule:
    """An organiser, or anyone while the campaign has no GM."""
    return _in_campaign(gms.require_keeper, find, to_do)
