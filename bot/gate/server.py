"""What Manage Server and the GM role allow anywhere in a server."""

from aiosqlite import Connection

from bot.actor import Actor
from bot.refusals import NotAllowed
from bot.store import guild


async def require_host(db: Connection, actor: Actor, to_do: str) -> None:
    """Refuse anyone without the GM role or Manage Server, if the server has set that role."""
    actor.require_host(await guild.settings(db), to_do)


def require_manager(actor: Actor, doing: str) -> None:
    if not actor.manager:
        raise NotAllowed(f"{doing} needs Manage Server.", "Ask someone who has it.")
