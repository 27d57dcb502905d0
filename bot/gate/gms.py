"""Who runs a campaign: the GMs that it names, and the server's GM role. Nobody becomes one by side effect."""

from collections.abc import Awaitable, Callable, Iterable

from aiosqlite import Connection

from bot.actor import Actor
from bot.refusals import NotAllowed, NotNow
from bot.store import guild
from bot.store.belongings import GUILD, Kept
from bot.store.campaigns import Campaign

Decision = Callable[[Connection, Campaign, Actor, str], Awaitable[None]]


class NotGm(NotAllowed):
    """The refusal of someone who is free to ask to become the campaign's GM."""

    def __init__(self, cause: str, instead: str, campaign: Campaign) -> None:
        super().__init__(cause, instead)
        self.campaign = campaign


async def is_gm(db: Connection, campaign: Campaign, actor: Actor) -> bool:
    return actor.user in campaign.gms or actor.has_gm_role(await guild.settings(db))


async def has_gm(db: Connection, campaign: Campaign) -> bool:
    return bool(campaign.gms) or (await guild.settings(db)).gm_role is not None


async def is_keeper(db: Connection, campaign: Campaign, actor: Actor) -> bool:
    """Whether they may narrate, call for rolls, and change what the group shares."""
    return actor.manager or not await has_gm(db, campaign) or await is_gm(db, campaign, actor)


async def may_stand(db: Connection, campaign: Campaign, actor: Actor) -> bool:
    """Whether Become GM is open to them: the campaign has none, or they have Manage Server."""
    return (actor.manager or not await has_gm(db, campaign)) and not await is_gm(db, campaign, actor)


async def _refusal(db: Connection, campaign: Campaign, actor: Actor, cause: str) -> NotAllowed:
    if await may_stand(db, campaign, actor):
        why = "Manage Server does not make you one." if actor.manager else "It has no GM yet."
        return NotGm(cause, f"{why} Tap Become GM, and the channel is told.", campaign)
    whose = "one" if campaign.gms else "someone with this server's GM role"
    return NotAllowed(
        cause, f"Ask {whose}. They, or someone with Manage Server, can name you with /campaign gm."
    )


async def require_gm(db: Connection, campaign: Campaign, actor: Actor, to_do: str) -> None:
    if not await is_gm(db, campaign, actor):
        raise await _refusal(db, campaign, actor, f"Only a GM of {campaign.name} can {to_do}.")


async def require_organiser(db: Connection, campaign: Campaign, actor: Actor, to_do: str) -> None:
    """Refuse all but a GM and Manage Server, which can rescue, reassign and remove."""
    if not actor.manager:
        await require_gm(db, campaign, actor, to_do)


async def require_keeper(db: Connection, campaign: Campaign, actor: Actor, to_do: str) -> None:
    if not await is_keeper(db, campaign, actor):
        await require_gm(db, campaign, actor, to_do)


async def answers_for(db: Connection, campaign: Campaign, actor: Actor, key: int) -> bool:
    """Whether they are an organiser, or made this shared belonging."""
    return campaign.makers.get(key) == actor.user or actor.manager or await is_gm(db, campaign, actor)


async def require_maker(db: Connection, campaign: Campaign, actor: Actor, kept: Kept, to_do: str) -> None:
    if not await answers_for(db, campaign, actor, kept.id):
        cause = f"Only a GM of {campaign.name}, or whoever made {kept.name}, can {to_do}."
        raise await _refusal(db, campaign, actor, cause)


async def require_sheet(db: Connection, campaign: Campaign, actor: Actor, kept: Kept) -> None:
    if kept.owner != actor.user:
        await require_gm(db, campaign, actor, "use someone else's character")


async def readable(
    db: Connection, campaign: Campaign, actor: Actor, kept: Iterable[Kept], secret: bool
) -> list[Kept]:
    """Those of a campaign's belongings that they may read. A `secret` kind is hidden even from a GM."""
    sees_all = not secret and await is_gm(db, campaign, actor)
    return [one for one in kept if sees_all or one.owner in (GUILD, actor.user)]


async def may_bring(db: Connection, campaign: Campaign, actor: Actor, kept: Iterable[Kept]) -> list[Kept]:
    """Those of the players' characters that they may put in a battle of theirs: all, or only their own.

    A battle shows its GM their sheets, so Manage Server adds nothing.
    """
    runs_it = not await has_gm(db, campaign) or await is_gm(db, campaign, actor)
    return [one for one in kept if runs_it or one.owner == actor.user]


def members(campaign: Campaign, kept: Iterable[Kept]) -> set[int]:
    """Whoever has things among a campaign's belongings, or made one that the group shares."""
    return {campaign.makers.get(one.id, one.owner) for one in kept} - {GUILD}


async def must_agree(db: Connection, campaign: Campaign, actor: Actor, kept: Iterable[Kept]) -> set[int]:
    """The members of whom one must agree to this person becoming GM. With none, it is theirs at once."""
    if await is_gm(db, campaign, actor):
        raise NotNow(f"You are already a GM of {campaign.name}.", "See /campaign show.")
    if not await may_stand(db, campaign, actor):
        await require_gm(db, campaign, actor, "name its GMs")
    return set() if actor.manager else members(campaign, kept) - {actor.user}


def require_say(campaign: Campaign, actor: Actor, kept: Iterable[Kept], asker: int) -> None:
    """Refuse an answer to Become GM from anyone but another member, or Manage Server."""
    if actor.user == asker or not (actor.manager or actor.user in members(campaign, kept)):
        raise NotAllowed(
            f"That is for another member with something saved in {campaign.name} to answer.",
            "Wait for one, or ask someone with Manage Server.",
        )
