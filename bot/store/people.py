"""Who sits at each battle, and what else is known of them there. Undo never touches either."""

from collections.abc import Iterable
from enum import StrEnum

from aiosqlite import Connection
from msgspec import Struct, json, structs

from bot.rules.core.seats import GM, SeatId

NOBODY = 0
"""The user behind a step that a timer takes, and in place of one who has been forgotten."""


class Holder(Struct):
    seat: SeatId
    user: int
    name: str
    held: bool = True
    """False once given up. A former holder still knows the seat's secrets."""


class FactKind(StrEnum):
    SAW = "saw"
    """They have seen the side's secrets without holding it."""
    OWNS = "owns"
    """The side holds their secrets: they have played it, and nobody else has since."""
    ASKS = "asks"
    """They have asked to take the side."""


class Fact(Struct):
    kind: FactKind
    seat: SeatId
    user: int
    name: str = ""


class People(Struct):
    ever_seated: list[Holder] = []
    facts: list[Fact] = []

    def holders(self, seat: SeatId) -> list[Holder]:
        return [holder for holder in self.ever_seated if holder.seat == seat and holder.held]

    def last_player(self, seat: SeatId) -> Holder | None:
        """Whoever holds a seat or, failing that, has held it and is not forgotten."""
        known = [holder for holder in self.ever_seated if holder.seat == seat and holder.name]
        return max(known, key=lambda holder: holder.held, default=None)

    def held_by(self, user: int) -> list[SeatId]:
        return [holder.seat for holder in self.ever_seated if holder.user == user and holder.held]

    def ever_held_by(self, user: int) -> set[SeatId]:
        return {holder.seat for holder in self.ever_seated if holder.user == user}

    def seen_by(self, user: int) -> set[SeatId]:
        """The sides whose secrets a person has been shown without holding them."""
        return {fact.seat for fact in self.facts if (fact.kind, fact.user) == (FactKind.SAW, user)}

    def owners(self, seat: SeatId) -> set[int]:
        """Whose secrets a side holds."""
        return {fact.user for fact in self.facts if (fact.kind, fact.seat) == (FactKind.OWNS, seat)}

    def set_owners(self, seat: SeatId, users: Iterable[int]) -> None:
        self.facts = [fact for fact in self.facts if (fact.kind, fact.seat) != (FactKind.OWNS, seat)]
        self.facts += [Fact(FactKind.OWNS, seat, user) for user in users]

    def is_gm(self, user: int) -> bool:
        return GM in self.held_by(user)


def decode(seats: str, facts: str) -> People:
    """The people in two JSON lists of rows."""
    return People(
        [Holder(seat, user, name, bool(held)) for seat, user, name, held in json.decode(seats)],
        [Fact(FactKind(kind), *rest) for kind, *rest in json.decode(facts)],
    )


async def save(db: Connection, battle: int, people: People) -> None:
    for table, rows in (("seats", people.ever_seated), ("facts", people.facts)):
        await db.execute(f"DELETE FROM {table} WHERE battle = ?", (battle,))
        if rows:
            values = [(battle, *structs.astuple(row)) for row in rows]
            await db.executemany(f"REPLACE INTO {table} VALUES (?, ?, ?, ?, ?)", values)


async def add_fact(db: Connection, battle: int, fact: Fact) -> None:
    await db.execute("REPLACE INTO facts VALUES (?, ?, ?, ?, ?)", (battle, *structs.astuple(fact)))


async def mover(db: Connection, battle: int, step: int) -> int:
    """Whose own move a step was, or `NOBODY` once they are forgotten."""
    rows = await db.execute_fetchall("SELECT user FROM movers WHERE battle = ? AND step = ?", (battle, step))
    return next((user for (user,) in rows), NOBODY)


async def add_mover(db: Connection, battle: int, step: int, user: int) -> None:
    """Record that a step was this person's own move."""
    await db.execute("INSERT INTO movers VALUES (?, ?, ?)", (battle, step, user))


async def has_moved(db: Connection, battle: int, user: int) -> bool:
    query = "SELECT 1 FROM movers WHERE battle = ? AND user = ? LIMIT 1"
    return bool(await db.execute_fetchall(query, (battle, user)))
