"""Portraits. They follow their characters through every other move."""

from bot.rules.core.art import refs_in
from tests.cogs.sheets import form
from tests.render.paintings import face, saved


async def give_portrait(world):
    if not (thing := world.pick(world.things("character"))):
        return False
    world.member = next(one for one in world.members if one.id == thing.owner)
    if "Portrait" not in (sheet := await world.slash("crew show", character=thing.name)).labels:
        return False
    photo = saved(face(world.pick(("red", "teal", "gold", "navy")), (30, 40)))
    reply = await form(world.club, world.member, sheet, "Portrait", picture=("me.png", photo))
    world.log.append(f"{world.member.name} uploads a portrait: {reply}")
    world.on_undo(reply, lambda: None)
    return "Saved as" in reply


async def _named(db, tables):
    rows = [row for table in tables for row in await db.execute_fetchall(f"SELECT * FROM {table}")]
    cells = (cell if isinstance(cell, bytes) else str(cell).encode() for row in rows for cell in row)
    return set(refs_in(b" ".join(cells)))


async def _stored(db):
    return {ref for (ref,) in await db.execute_fetchall("SELECT ref FROM picture_files")}


async def require_none_missing(db):
    assert not await _named(db, ["belongings", "entries"]) - await _stored(db), "a picture is missing"


async def require_no_orphans(world):
    """After a wait of over a day."""
    async with world.club.bot.referee.store.open(world.club.guild.id) as db:
        tables = [
            name
            for (name,) in await db.execute_fetchall("SELECT name FROM sqlite_schema WHERE type = 'table'")
        ]
        assert not await _stored(db) - await _named(db, tables), "a picture that nothing names"
