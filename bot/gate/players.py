"""Who may move a campaign's clock: those who have opted in to its game."""

from collections.abc import Container

from aiosqlite import Connection

from bot.actor import Actor
from bot.gate import gms
from bot.refusals import NotAllowed
from bot.store.campaigns import Campaign


def require_player(playing: Container[int], actor: Actor, to_do: str) -> None:
    if actor.user not in playing:
        raise NotAllowed(f"Only a player in this game can {to_do}.", "You can join a game before it begins.")


async def require_player_or_organiser(
    db: Connection, campaign: Campaign, playing: Container[int], actor: Actor, to_do: str
) -> None:
    if not (actor.manager or await gms.is_gm(db, campaign, actor)):
        require_player(playing, actor, to_do)
