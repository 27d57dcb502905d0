"""Finding a guild's campaigns, the one that a person means, and what each holds."""

from collections.abc import Iterable

from aiosqlite import Connection

from bot.actor import Actor
from bot.game_api.game import Game
from bot.store import battles, belongings, campaigns
from bot.store.belongings import Kept
from bot.store.campaigns import MAIN, Campaign


async def every(db: Connection, games: Iterable[Game]) -> list[Campaign]:
    """Each of these games' campaigns, its main one first."""
    stored, found = await campaigns.stored(db), []
    for game in games:
        own = sorted((one for one in stored if one.game == game.id), key=lambda one: not one.main)
        found += own if own and own[0].main else [Campaign(game=game.id, name=game.title, main=True), *own]
    return found


async def by_key(db: Connection, game: Game, key: int) -> Campaign:
    """The campaign with that key or, if it has been deleted, the game's main one."""
    own = await every(db, [game])
    return next((one for one in own if one.key == key), own[0])


async def here(db: Connection, game: Game, actor: Actor) -> Campaign:
    """The campaign meant: that of the battle under way, or at home here, or picked, or else the main one.

    A pick that was made elsewhere does not reach a channel in which the main campaign is played.
    """
    own = await every(db, [game])
    if len(own) == 1:
        return own[0]
    saved = await battles.latest(db, actor.channel)
    playing = saved and saved.battle.game == game.id and not (saved.closed or saved.battle.over)
    picked = await _picked(db, game, actor)
    return next(
        iter(
            [one for one in own if saved and playing and one.key == saved.campaign]
            + [one for one in own if one.home == actor.channel]
            + [one for one in own if one.home == actor.parent]
            + [one for one in own if one.key == picked]
            + own
        )
    )


async def _picked(db: Connection, game: Game, actor: Actor) -> int | None:
    if not (pick := (await campaigns.picks(db, actor.user)).get(game.id)):
        return None
    for channel in filter(None, (actor.channel, actor.parent)):
        if channel == pick.channel:
            break
        if (last := await battles.last_campaign(db, game.id, channel)) is not None:
            return MAIN if last == MAIN else pick.campaign
    return pick.campaign


async def contents(db: Connection, game: Game, campaign: Campaign) -> list[Kept]:
    return await belongings.of_campaign(db, campaign.key, game.keeping.types)


async def is_member(db: Connection, game: Game, campaign: Campaign, user: int) -> bool:
    return any(kept.owner == user for kept in await contents(db, game, campaign))
