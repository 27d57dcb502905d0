"""Showing the picture that goes with narration."""

from aiosqlite import Connection

from bot.narration.markdown import escape, shorten
from bot.render.art import Art
from bot.render.picture import within_limit
from bot.store import guild, pictures
from bot.store.journal import JournalEntry
from cogs.ui.layout import Block


async def shown(db: Connection, entry: JournalEntry) -> Block:
    """The picture or, where pictures are off or it has gone, any words for it. Empty if it has none."""
    if not entry.picture:
        return ""
    found = {} if (await guild.settings(db)).text_only else await pictures.get(db, [entry.picture])
    if not found:
        return f"-# Picture: {escape(entry.alt or 'not shown')}"
    alt = entry.alt or f"A picture for this: {shorten(entry.text, 300)}"
    return Art.of(found[entry.picture]).shown(within_limit(alt))
