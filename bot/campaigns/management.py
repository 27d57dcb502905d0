"""Making, changing and deleting campaigns."""

from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from itertools import count

from aiosqlite import Connection
from msgspec import json

from bot.actor import Actor
from bot.campaigns import timekeeping
from bot.campaigns.directory import by_key, every
from bot.content import json_slips
from bot.game_api.game import Game
from bot.gate import gms, server
from bot.refusals import NotNow
from bot.rules.core.names import fold, is_named
from bot.rules.core.refusals import BadContent, IllegalChoice, PastLimit
from bot.store import battles, campaigns
from bot.store.campaigns import Campaign, Setting

MOST_CAMPAIGNS = 50
"""In a server, beside each game's main one."""


def tidy_name(name: str, others: Sequence[Campaign]) -> str:
    """The name, or a refusal if it is blank or one of the others has it."""
    name = " ".join(name.split())
    if not fold(name):
        raise IllegalChoice("A campaign needs a name.", "Use some letters or digits.")
    if any(fold(one.name) == fold(name) for one in others):
        raise NotNow(f"There is already a campaign called {name}.", "Use another name.")
    return name


def free_name(name: str, others: Sequence[Campaign]) -> str:
    """The name or, if one of the others has it, that with the first number that none has."""
    tries = (f"{name[:58]} {number}" if number > 1 else name for number in count(1))
    return next(one for one in tries if not is_named(one, (other.name for other in others)))


def at_home(among: Iterable[Campaign], game: str, channel: int | None) -> Campaign | None:
    return next((one for one in among if channel and (one.game, one.home) == (game, channel)), None)


def require_settings(game: Game, settings: Mapping[str, Setting]) -> None:
    kind, instead = game.keeping.settings, "Correct it, or leave it out."
    for name in settings.keys() - set(kind.__struct_encode_fields__):
        raise BadContent(f"A {game.title} campaign has no setting “{name[:64]}”.", instead)
    json_slips.read(json.encode(settings), kind, "The campaign's settings", instead)


def _require_room(others: Sequence[Campaign]) -> None:
    if sum(not one.main for one in others) >= MOST_CAMPAIGNS:
        raise PastLimit(
            f"A server holds {MOST_CAMPAIGNS} campaigns.", "Delete an old one with /campaign delete."
        )


async def require_sound(db: Connection, games: Collection[Game], campaign: Campaign) -> None:
    """Refuse a campaign that is coming back as it was, unless it could be made so today."""
    key = campaign.game, campaign.key
    others = [one for one in await every(db, games) if (one.game, one.key) != key]
    if is_named(campaign.name, (one.name for one in others)):
        raise NotNow(f"There is a new campaign called {campaign.name}.", "Rename that one, then try again.")
    if resident := at_home(others, campaign.game, campaign.home):
        raise NotNow(
            f"The channel that {campaign.name} had is now the home of {resident.name}.",
            "Free it with /campaign home, then try again.",
        )
    if not campaign.main:
        _require_room(others)
    require_settings(next(game for game in games if game.id == campaign.game), campaign.settings)


async def bring_back(db: Connection, games: Collection[Game], campaign: Campaign) -> None:
    await require_sound(db, games, campaign)
    await campaigns.save(db, campaign)
    await campaigns.mark(db, campaign, None)
    await timekeeping.restart(db, next(game for game in games if game.id == campaign.game), campaign)


async def create(db: Connection, games: Iterable[Game], game: Game, name: str, actor: Actor) -> Campaign:
    """A new campaign, which its maker runs. It is in use nowhere until it is given a home or picked."""
    await server.require_host(db, actor, "make a campaign")
    others = await every(db, games)
    _require_room(others)
    campaign = Campaign(game=game.id, name=tidy_name(name, others), gms=[actor.user])
    await campaigns.save(db, campaign)
    return campaign


async def move_home(db: Connection, campaign: Campaign, channel: int | None) -> None:
    if (other := at_home(await campaigns.stored(db), campaign.game, channel)) and other.id != campaign.id:
        raise NotNow(
            f"This channel is the home of {other.name}.", "Use another, or free it with /campaign home."
        )
    campaign.home = channel
    await campaigns.save(db, campaign)


async def require_deletable(db: Connection, campaign: Campaign) -> None:
    if campaign.main:
        raise NotNow(
            f"{campaign.name} is its game's main campaign, which is always there.",
            "Delete what is kept in it, or start afresh with /campaign new.",
        )
    if set(await battles.live(db)) & set(await battles.of_campaign(db, campaign.game, campaign.key)):
        raise NotNow(
            f"A battle of {campaign.name} is still open.",
            "/campaign show says where. Use /battle end there.",
        )


async def delete(db: Connection, campaign: Campaign, now: float) -> None:
    """Mark it as deleted, with all that is in it. Its battles stay readable in their own channels."""
    await require_deletable(db, campaign)
    await campaigns.mark(db, campaign, now)


async def with_remembered(
    db: Connection, game: Game, key: int, actor: Actor, given: Mapping[str, Setting], seated: Set[int]
) -> tuple[dict[str, Setting], bool]:
    """Return the campaign's remembered options that `given` leaves out, and whether it stored those given.

    Someone who may not change what the group shares still gets their own options, for this battle alone.
    """
    campaign, names = await by_key(db, game, key), game.setup.remembered
    wanted = {*names, *game.setup.inherited} - given.keys()
    recalled = {name: value for name, value in campaign.settings.items() if name in wanted}
    recalled |= await timekeeping.battle_options(db, game, campaign, seated and seated | {actor.user})
    new = {name: value for name, value in given.items() if name in names}
    if keeps := bool(new) and await gms.is_keeper(db, campaign, actor):
        campaign.settings = campaign.settings | new
        require_settings(game, campaign.settings)
        await campaigns.save(db, campaign)
    return recalled, keeps
