"""Making, changing and deleting campaigns."""

from collections.abc import Iterable, Mapping, Sequence

from aiosqlite import Connection

from bot.actor import Actor
from bot.campaigns.directory import by_key, every
from bot.game_api.game import Game
from bot.gate import gms
from bot.refusals import NotNow
from bot.rules.core.names import fold
from bot.rules.core.refusals import IllegalChoice, PastLimit
from bot.store import battles, campaigns, guild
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


async def create(db: Connection, games: Iterable[Game], game: Game, name: str, actor: Actor) -> Campaign:
    """A new campaign, which its maker runs and has picked."""
    actor.require_host(await guild.settings(db), "make a campaign")
    others = await every(db, games)
    if sum(not one.main for one in others) >= MOST_CAMPAIGNS:
        raise PastLimit(
            f"A server holds {MOST_CAMPAIGNS} campaigns.", "Export an old one, then use /campaign delete."
        )
    campaign = Campaign(game=game.id, name=tidy_name(name, others), gms=[actor.user])
    await campaigns.save(db, campaign)
    await campaigns.pick(db, actor.user, campaign)
    return campaign


async def move_home(db: Connection, campaign: Campaign, channel: int | None) -> None:
    for other in await campaigns.stored(db):
        if channel and (other.game, other.home) == (campaign.game, channel) and other.id != campaign.id:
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
            f"A battle of {campaign.name} is still open.", "/campaign show says where. Use /battle end there."
        )


async def delete(db: Connection, campaign: Campaign) -> None:
    """Delete it with its belongings. Its battles stay readable in their own channels."""
    await require_deletable(db, campaign)
    await campaigns.remove(db, campaign)


async def with_remembered(
    db: Connection, game: Game, key: int, actor: Actor, given: Mapping[str, Setting]
) -> tuple[dict[str, Setting], bool]:
    """Return the campaign's remembered options that `given` leaves out, and whether it stored those given.

    Someone who may not change what the group shares still gets their own options, for this battle alone.
    """
    campaign, names = await by_key(db, game, key), game.setup.remembered
    recalled = {
        name: value for name, value in campaign.settings.items() if name in names and name not in given
    }
    new = {name: value for name, value in given.items() if name in names}
    if keeps := bool(new) and await gms.is_keeper(db, campaign, actor):
        campaign.settings = campaign.settings | new
        await campaigns.save(db, campaign)
    return recalled, keeps
