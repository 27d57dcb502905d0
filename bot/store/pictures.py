"""Uploaded pictures. Each is stored once, and lasts for as long as anything stored names it."""

import hashlib
from collections.abc import Iterable, Mapping

from aiosqlite import Connection
from msgspec import json

from bot.rules.core.art import PREFIX, refs_in

CHECK_EVERY = 24 * 3600
"""Seconds. It is also how long a picture waits for its owner, as when an export's parts come out of order."""

_OWNERS = {"belongings": "data", "entries": "data", "journal": "data"}
"""By table, the column that names pictures. What these name outlives whoever uploaded it."""
_COPIES = {
    "entry_drafts": "data",
    "offers": "data",
    "battle_libraries": "data",
    "snapshots": "state",
    "steps": "events",
    "battles": "data",
    "posts": "payload",
}
"""Likewise, but these keep a picture only while its uploader is not forgotten."""

_LISTED = "ref IN (SELECT value FROM json_each(?))"


def _listed(refs: Iterable[str]) -> str:
    return json.encode(list(refs)).decode()


async def add(db: Connection, data: bytes, uploader: int, now: float) -> str:
    """Store what `intake.take_in` made, and return its reference."""
    ref = PREFIX + hashlib.blake2b(data, digest_size=16).hexdigest()
    await db.execute("DELETE FROM pictures WHERE ref = ?", (ref,))
    await add_named(db, {ref: data}, uploader, now)
    return ref


async def add_named(db: Connection, named: Mapping[str, bytes], uploader: int, now: float) -> None:
    """Store a file's pictures under the file's references. None replaces a picture that is here."""
    await db.executemany(
        "INSERT INTO pictures VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET check_at = ?3",
        [(ref, uploader, now + CHECK_EVERY) for ref in named],
    )
    await db.executemany("INSERT OR IGNORE INTO picture_files VALUES (?, ?)", list(named.items()))


async def get(db: Connection, refs: Iterable[str]) -> dict[str, bytes]:
    """Those of them that are stored."""
    rows = await db.execute_fetchall(
        f"SELECT ref, data FROM picture_files WHERE {_LISTED} ORDER BY ref", (_listed(refs),)
    )
    return {row[0]: row[1] for row in rows}


async def missing(db: Connection, refs: Iterable[str]) -> set[str]:
    return set(refs) - {ref for (ref,) in await db.execute_fetchall("SELECT ref FROM pictures")}


async def _unnamed(db: Connection, refs: Iterable[str], holders: Mapping[str, str]) -> set[str]:
    left = set(refs)
    for table, column in holders.items():
        if not left:
            break
        data = f"CAST({column} AS BLOB)"
        query = f"SELECT {data} FROM {table} WHERE instr({data}, ?)"
        async with db.execute(query, (PREFIX.encode(),)) as rows:
            async for (found,) in rows:
                left.difference_update(refs_in(found))
    return left


async def _erase(db: Connection, refs: Iterable[str]) -> bool:
    return (await db.execute(f"DELETE FROM pictures WHERE {_LISTED}", (_listed(refs),))).rowcount > 0


async def sweep(db: Connection, now: float) -> bool:
    """Erase the pictures that are due for a check and that nothing names. Returns whether there were any."""
    due = [
        ref for (ref,) in await db.execute_fetchall("SELECT ref FROM pictures WHERE check_at <= ?", (now,))
    ]
    erased = await _erase(db, await _unnamed(db, due, _OWNERS | _COPIES))
    await db.execute("UPDATE pictures SET check_at = ? WHERE check_at <= ?", (now + CHECK_EVERY, now))
    return erased


async def of_member(db: Connection, user: int) -> list[str]:
    """What they uploaded, and what their belongings, entries and narration name, deleted or not."""
    uploaded = await db.execute_fetchall("SELECT ref FROM pictures WHERE uploader = ?", (user,))
    theirs = await db.execute_fetchall(
        "SELECT CAST(data AS BLOB) FROM belongings WHERE owner = ?1"
        " UNION ALL SELECT CAST(data AS BLOB) FROM entries WHERE author = ?1"
        " UNION ALL SELECT CAST(data AS BLOB) FROM journal WHERE author = ?1",
        (user,),
    )
    return [ref for (ref,) in uploaded] + refs_in(b"".join(data for (data,) in theirs))


async def forget(db: Connection, user: int, refs: Iterable[str]) -> None:
    """Erase what `of_member` gave before their things went, except what someone else's things still name."""
    await _erase(db, await _unnamed(db, refs, _OWNERS))
    await db.execute("UPDATE pictures SET uploader = NULL WHERE uploader = ?", (user,))
