"""What each battle owes its channel."""

from collections.abc import Iterable
from enum import StrEnum

from aiosqlite import Connection
from msgspec import Struct, structs

from bot.rules.core.seats import SeatId


class Kind(StrEnum):
    """What a post is, and what its payload holds."""

    BEAT = "beat"
    """A turn or volley, grown by edits: one JSON event a line."""
    SUMMARY = "summary"
    """A round: one JSON event a line, the last of which closed it."""
    CLOSING = "closing"
    """An `Ending`."""
    NOTE = "note"
    """Markdown."""
    PING = "ping"
    """A `Ping`."""


class Post(Struct):
    kind: Kind
    payload: str
    beat: str | None = None
    epoch: int = 0
    seat: SeatId = ""
    """Whose buttons a beat carries."""
    step: int = 0
    closes: int = 0
    """With `step`, finds the post's round: how many rounds that step had closed before it."""
    id: int = 0
    revision: int = 1
    sent: int = 0
    message: int | None = None
    prompt: int | None = None
    """The prompt whose buttons it showed when last sent."""


async def add(db: Connection, battle: int, posts: Iterable[Post]) -> None:
    await db.executemany(
        """INSERT INTO posts (battle, kind, payload, beat, epoch, seat, step, closes)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (battle, epoch, beat) DO UPDATE SET
            payload = payload || char(10) || excluded.payload, revision = revision + 1""",
        [(battle, *structs.astuple(post)[:7]) for post in posts],
    )


async def standing(db: Connection, battle: int) -> list[Post]:
    """In order: every post that is owed, or that may yet change."""
    rows = await db.execute_fetchall(
        "SELECT kind, payload, beat, epoch, seat, step, closes, id, revision, sent, message, prompt"
        " FROM posts WHERE battle = ? ORDER BY id",
        (battle,),
    )
    return [Post(Kind(kind), *rest) for kind, *rest in rows]


async def mark_sent(db: Connection, post: Post) -> None:
    await db.execute(
        "UPDATE posts SET sent = ?, message = ?, prompt = ? WHERE id = ?",
        (post.revision, post.message, post.prompt, post.id),
    )


async def sweep(db: Connection, battle: int, epoch: int) -> None:
    """Drop the posts that are sent and can no longer change."""
    await db.execute(
        "DELETE FROM posts WHERE battle = ? AND sent = revision AND prompt IS NULL"
        " AND (beat IS NULL OR epoch < ?)",
        (battle, epoch),
    )


async def discard(db: Connection, battle: int) -> None:
    await db.execute("DELETE FROM posts WHERE battle = ?", (battle,))
