"""What Manage Server and the GM role allow anywhere in a server."""

from collections.abc import Container

from aiosqlite import Connection

from bot.actor import Actor
from bot.refusals import NotAllowed
from bot.store import guild


async def require_host(db: Connection, actor: Actor, to_do: str) -> None:
    """Refuse anyone without the GM role or Manage Server, if the server has set that role."""
    settings = await guild.settings(db)
    if settings.gm_role is not None and not (actor.manager or actor.has_gm_role(settings)):
        raise NotAllowed(
            f"Only members with this server's GM role can {to_do}.",
            "Ask one of them, or try a guided battle from /help.",
        )


async def require_host_or_player(db: Connection, actor: Actor, playing: Container[int], to_do: str) -> None:
    """Like `require_host`, but those who are playing a campaign's game can start its battles."""
    if actor.user not in playing:
        await require_host(db, actor, to_do)


async def require_rescuer(db: Connection, actor: Actor) -> None:
    if not (actor.manager or actor.has_gm_role(await guild.settings(db))):
        raise NotAllowed(
            "Taking over needs Manage Server or this server's GM role.", "Ask someone who has one, or the GM."
        )


def require_manager(actor: Actor, doing: str) -> None:
    if not actor.manager:
        raise NotAllowed(f"{doing} needs Manage Server.", "Ask someone who has it.")
