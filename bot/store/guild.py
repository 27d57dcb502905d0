"""A guild's settings."""

from aiosqlite import Connection
from msgspec import Struct, json


class GuildSettings(Struct):
    gm_role: int | None = None
    text_only: bool = False


async def settings(db: Connection) -> GuildSettings:
    for (data,) in await db.execute_fetchall("SELECT data FROM settings"):
        return json.decode(data, type=GuildSettings)
    return GuildSettings()


async def save_settings(db: Connection, chosen: GuildSettings) -> None:
    await db.execute("REPLACE INTO settings VALUES (1, ?)", (json.encode(chosen),))
