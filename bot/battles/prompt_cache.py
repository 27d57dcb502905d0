"""The prompts of recent states, so that they are listed once for each step and never on the event loop."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from bot.battles.model.table import Table
from bot.rules.core.prompts import Prompt

MOST_KEPT = 128


class PromptCache:
    def __init__(self) -> None:
        self._kept: dict[tuple[int, str, int, int], Sequence[Prompt]] = {}
        """By battle and step, least recently used first."""

    async def fill(self, table: Table) -> Table:
        """The table, with its prompts listed."""
        table.listed = self._kept.get(_key(table))
        if table.listed is None and not table.saved.closed:
            # A fault is raised again where the prompts are used. Undoing and ending have no need of them.
            with suppress(Exception):
                await asyncio.to_thread(lambda: table.prompts)
        self.keep(table)
        return table

    def keep(self, table: Table) -> None:
        """Remember the prompts of a table whose state is as it was stored."""
        if table.listed is not None:
            self._kept.pop(key := _key(table), None)
            self._kept[key] = table.listed
            if len(self._kept) > MOST_KEPT:
                del self._kept[next(iter(self._kept))]


def _key(table: Table) -> tuple[int, str, int, int]:
    return table.saved.channel, table.battle.tag, table.saved.step, len(table.saved.state)
