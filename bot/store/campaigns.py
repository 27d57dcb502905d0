"""Campaigns, and which one each member has picked."""

from typing import Any, NamedTuple

from aiosqlite import Connection
from msgspec import Struct, json

from bot.rules.core.entries import Name
from bot.rules.core.names import fold
from bot.store.readback import checked

MAIN = 0
"""In a belonging or a battle, stands for the main campaign of its game."""
PURGED = -1
"""In a battle, stands for a campaign that is gone for good."""
IN_A_LIVE_CAMPAIGN = "campaign NOT IN (SELECT id FROM campaigns WHERE deleted_at NOT NULL)"

Setting = str | int | bool


class Campaign(Struct, kw_only=True, omit_defaults=True):
    id: int = 0
    """0 for a main campaign that has never been changed, and so has no row."""
    game: str
    name: Name
    main: bool = False
    gms: list[int] = []
    gms_told_in: int | None = None
    """Until a player next uses it, the channel that heard of its newest GM, or 0 if none has."""
    makers: dict[int, int] = {}
    """Who made each belonging that the group shares, by its id."""
    home: int | None = None
    """The channel in which, with its threads, this campaign is always the one meant."""
    settings: dict[str, Any] = {}
    """Whatever its game keeps for the whole group, in the shape of its `Keeping.settings`."""

    @property
    def key(self) -> int:
        """What its belongings and battles are filed under."""
        return MAIN if self.main else self.id


class CampaignPick(NamedTuple):
    campaign: int
    channel: int
    """Where it was picked."""


async def stored(db: Connection) -> list[Campaign]:
    """Those that are not deleted."""
    rows = await db.execute_fetchall("SELECT data FROM campaigns WHERE deleted_at IS NULL ORDER BY id")
    return [json.decode(data, type=Campaign) for (data,) in rows]


async def deleted(db: Connection, since: float = 0) -> list[tuple[Campaign, float]]:
    """Those deleted after that time, and when, latest first."""
    rows = await db.execute_fetchall(
        "SELECT data, deleted_at FROM campaigns WHERE deleted_at > ? ORDER BY deleted_at DESC, id DESC",
        (since,),
    )
    return [(json.decode(data, type=Campaign), when) for data, when in rows]


async def is_live(db: Connection, key: int) -> bool:
    query = "SELECT 1 FROM campaigns WHERE id = ? AND deleted_at IS NULL"
    return key == MAIN or bool(await db.execute_fetchall(query, (key,)))


async def save(db: Connection, campaign: Campaign) -> None:
    if not campaign.id:
        cursor = await db.execute("INSERT INTO campaigns (data) VALUES ('')")
        assert cursor.lastrowid
        campaign.id = cursor.lastrowid
    await db.execute(
        "UPDATE campaigns SET data = ?, name_key = ? WHERE id = ?",
        (checked(campaign, "the campaign"), fold(campaign.name), campaign.id),
    )


async def mark(db: Connection, campaign: Campaign, deleted_at: float | None) -> None:
    """Mark it as deleted, which hides all that is in it, or with None bring it back."""
    await db.execute("UPDATE campaigns SET deleted_at = ? WHERE id = ?", (deleted_at, campaign.id))


async def picks(db: Connection, user: int) -> dict[str, CampaignPick]:
    rows = await db.execute_fetchall("SELECT game, campaign, channel FROM picks WHERE user = ?", (user,))
    return {game: CampaignPick(*pick) for game, *pick in rows}


async def pick(db: Connection, user: int, campaign: Campaign, channel: int) -> None:
    await db.execute("REPLACE INTO picks VALUES (?, ?, ?, ?)", (user, campaign.game, campaign.key, channel))
