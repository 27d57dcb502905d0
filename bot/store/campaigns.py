"""Campaigns, and which one each member has picked."""

from aiosqlite import Connection
from msgspec import Struct, json

from bot.rules.core.entries import Name
from bot.store.readback import checked

MAIN = 0
"""In a belonging or a battle, stands for the main campaign of its game."""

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
    settings: dict[str, Setting] = {}
    """Whatever its game keeps for the whole group."""

    @property
    def key(self) -> int:
        """What its belongings and battles are filed under."""
        return MAIN if self.main else self.id


async def stored(db: Connection) -> list[Campaign]:
    rows = await db.execute_fetchall("SELECT data FROM campaigns ORDER BY id")
    return [json.decode(data, type=Campaign) for (data,) in rows]


async def save(db: Connection, campaign: Campaign) -> None:
    if not campaign.id:
        cursor = await db.execute("INSERT INTO campaigns (data) VALUES ('')")
        assert cursor.lastrowid
        campaign.id = cursor.lastrowid
    data = checked(campaign, "the campaign")
    await db.execute("UPDATE campaigns SET data = ? WHERE id = ?", (data, campaign.id))


async def remove(db: Connection, campaign: Campaign) -> None:
    await db.execute("DELETE FROM belongings WHERE campaign = ?", (campaign.id,))
    await db.execute("DELETE FROM campaigns WHERE id = ?", (campaign.id,))


async def picks(db: Connection, user: int) -> dict[str, int]:
    """The key of the campaign that a member has picked, by game."""
    rows = await db.execute_fetchall("SELECT game, campaign FROM picks WHERE user = ?", (user,))
    return {row[0]: row[1] for row in rows}


async def pick(db: Connection, user: int, campaign: Campaign) -> None:
    await db.execute("REPLACE INTO picks VALUES (?, ?, ?)", (user, campaign.game, campaign.key))
