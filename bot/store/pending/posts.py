"""What each battle owes its channel."""

from collections.abc import Iterable
from enum import StrEnum

from aiosqlite import Connection
from msgspec import Struct, structs

from bot.rules.core.seats import SeatId


class PostKind(StrEnum):
    """What a post is, and what its payload holds."""

    TURN = "beat"
    """A turn or volley: one JSON event a line."""
    SUMMARY = "summary"
    """A round: one JSON event a line, the last of which closed it."""
    CLOSING = "closing"
    """An `ClosingPost`."""
    OPENING = "opening"
    """Markdown for under the title of a brief battle, whose first message it is."""
    NOTE = "note"
    """Markdown."""
    PING = "ping"
    """A `Ping`. It is kept until its message is deleted."""
    PICTURE = "picture"
    """The `JournalEntry` for narration. It is kept while the battle is open, for an undo to delete."""
    LEFTOVER = "leftover"
    """Nothing: its message is an old board that has yet to be deleted."""


class OwedPost(Struct):
    kind: PostKind
    payload: str
    hold_key: str | None = None
    """Set while the post is held: it shows on the board, and grows by any post with the same key."""
    epoch: int = 0
    seat: SeatId = ""
    """Whose command began a turn."""
    step: int = 0
    closes: int = 0
    """With `step`, finds the post's round: how many rounds that step had closed before it."""
    id: int = 0
    revision: int = 1
    sent: int = 0
    message: int | None = None
    prompt: int | None = None
    """Set in format 1, on a turn's message that still has buttons."""


async def add(db: Connection, battle: int, posts: Iterable[OwedPost]) -> None:
    await db.executemany(
        """INSERT INTO posts (battle, kind, payload, beat, epoch, seat, step, closes)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (battle, epoch, beat) DO UPDATE SET
            payload = payload || char(10) || excluded.payload, revision = revision + 1""",
        [(battle, *structs.astuple(post)[:7]) for post in posts],
    )


async def standing(db: Connection, battle: int) -> list[OwedPost]:
    """In order: every post that is owed, or that may yet change."""
    rows = await db.execute_fetchall(
        "SELECT kind, payload, beat, epoch, seat, step, closes, id, revision, sent, message, prompt"
        " FROM posts WHERE battle = ? ORDER BY id",
        (battle,),
    )
    return [OwedPost(PostKind(kind), *rest) for kind, *rest in rows]


async def mark_sent(db: Connection, post: OwedPost) -> None:
    await db.execute(
        "UPDATE posts SET sent = ?, message = ?, prompt = ? WHERE id = ?",
        (post.revision, post.message, post.prompt, post.id),
    )


async def release(db: Connection, held: Iterable[OwedPost]) -> None:
    """Make held posts owed to the channel. They grow no more."""
    for post in held:
        await db.execute("UPDATE posts SET beat = NULL WHERE id = ?", (post.id,))


async def rewrite(db: Connection, held: OwedPost, payload: str) -> None:
    await db.execute("UPDATE posts SET payload = ?, revision = revision + 1 WHERE id = ?", (payload, held.id))


async def redact(db: Connection, post: OwedPost, payload: str) -> None:
    """Change what is stored of a post, without making it owed again."""
    await db.execute("UPDATE posts SET payload = ? WHERE id = ?", (payload, post.id))


async def add_leftover(db: Connection, battle: int, message: int) -> None:
    await db.execute(
        "INSERT INTO posts (battle, kind, payload, epoch, seat, step, closes, message)"
        " VALUES (?, ?, '', 0, '', 0, 0, ?)",
        (battle, PostKind.LEFTOVER, message),
    )


async def remove(db: Connection, done: Iterable[OwedPost]) -> None:
    for post in done:
        await db.execute("DELETE FROM posts WHERE id = ?", (post.id,))


async def sweep(db: Connection, battle: int, epoch: int) -> None:
    """Drop the lasting posts that are sent, but for the summary that opened `epoch`."""
    await db.execute(
        "DELETE FROM posts WHERE battle = ? AND sent = revision AND prompt IS NULL AND kind NOT IN (?, ?)"
        " AND (kind != ? OR epoch < ?)",
        (battle, PostKind.PING, PostKind.PICTURE, PostKind.SUMMARY, epoch),
    )


async def undone(db: Connection, battle: int) -> set[int]:
    """The ids of the posts whose steps are undone."""
    rows = await db.execute_fetchall(
        "SELECT id FROM posts JOIN steps USING (battle, step) WHERE battle = ? AND undone", (battle,)
    )
    return {number for (number,) in rows}


async def last_moves(db: Connection, battle: int, since: int) -> dict[SeatId, int]:
    """The last step that each seat has taken after this one."""
    rows = await db.execute_fetchall(
        "SELECT seat, max(step) FROM steps WHERE battle = ? AND step > ? GROUP BY seat", (battle, since)
    )
    return {row[0]: row[1] for row in rows}


async def discard(db: Connection, battle: int) -> None:
    await db.execute("DELETE FROM posts WHERE battle = ?", (battle,))
