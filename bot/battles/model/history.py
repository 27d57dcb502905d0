"""What has happened in a battle, as one person may know it."""

from collections.abc import Callable
from typing import Any, TypeVar

from aiosqlite import Connection

from bot import long_jobs
from bot.battles.model.table import Table
from bot.gate import rights
from bot.narration import account
from bot.render.replay import sample
from bot.rules.core.events import Event, RoundClosed, seen_by
from bot.store.record import steps
from bot.store.record.steps import StoredStep

T = TypeVar("T")


class History:
    def __init__(self, table: Table, rows: list[StoredStep], user: int | None = None) -> None:
        self._game, self._battle, self._title = table.game, table.battle, table.title
        self._rows = rows
        self.known = {} if user is None else rights.known_to(table, user)

    @classmethod
    async def load(cls, db: Connection, table: Table, user: int | None = None) -> "History":
        return cls(table, await steps.since(db, table.id), user)

    async def work_out(self, method: Callable[..., T], *given: object) -> T:
        """What one of the methods below returns. A long battle's would hold up the event loop."""
        return await long_jobs.run(sum(len(row.events) for row in self._rows), method, *given)

    def events(self, first: int = 0, last: int | None = None) -> list[Event]:
        """Those of the steps from `first` to `last` that still stand."""
        rows = [row for row in self._rows if not row.undone and first <= row.step <= (last or row.step)]
        return [event for row in rows for event in self._seen(row)]

    def round_views(self, last: int | None) -> list[Any]:
        return [event.view for event in self.events(last=last) if isinstance(event, RoundClosed)]

    def stands(self, step: int) -> bool:
        return not any(row.undone for row in self._rows if row.step == step)

    def rounds_closed(self, last: int) -> int:
        """At least how many, without reading a long battle's events."""
        rows = [row for row in self._rows if row.closes_round and not row.undone and row.step <= last]
        return len(rows) if len(rows) != 1 else len(self.round_views(last))

    def some_views(self, most: int, last: int | None = None) -> list[Any]:
        """The last round's view and up to `most` in all, evenly spaced from the first."""
        views = self.round_views(last)
        return views[-1:] if most == 1 else [views[index] for index in sample(len(views), most)]

    def closing(self, view: Any, last: int | None = None) -> str:
        """The result, as it stood in this view after step `last`."""
        return self._game.narrator.closing(self.events(last=last), view)

    def story(self) -> str:
        events = self.events()
        return account.digest(self._game.narrator, events, len(events))

    def log(self) -> str:
        return account.log(
            self._game.narrator,
            self._title,
            ((row.undone, self._seen(row)) for row in self._rows),
            [row.step for row in self._rows],
            [(seal.first_step, seal.commitment) for seal in self._battle.seals],
        )

    def working(self, step: int, closes: int) -> str:
        """Every roll of the round that was under way once `step` had closed that many."""
        index = len(self.round_views(step - 1)) + closes if step > 1 else closes
        chosen = account.rounds(self.events())[index : index + 1] or [[]]
        return "\n".join(account.working(self._game.narrator, chosen[0]))

    def catch_up(self) -> str:
        """What has happened since this person last acted."""
        acted = max((row.step for row in self._rows if row.seat in self.known), default=0)
        return account.digest(self._game.narrator, self.events(), len(self.events(acted + 1)))

    def _seen(self, row: StoredStep) -> list[Event]:
        return seen_by(self._game.stored_events(row.events), *rights.known_at(self.known, row.step))
