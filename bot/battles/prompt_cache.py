"""The prompts of recent states, so that they are listed once for each step and never on the event loop."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from cachetools import LRUCache

from bot.battles.model.table import Table
from bot.rules.core.prompts import Prompt

MOST_KEPT = 128
Key = tuple[int, str, int, int]


class PromptCache:
    def __init__(self) -> None:
        self._kept: LRUCache[Key, Sequence[Prompt]] = LRUCache(MOST_KEPT)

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
            self._kept[_key(table)] = table.listed

    def drop(self, table: Table) -> None:
        """Forget the prompts of a table whose state has been changed without a step."""
        self._kept.pop(_key(table), None)


def _key(table: Table) -> Key:
    return table.saved.channel, table.battle.tag, table.saved.step, len(table.saved.snapshot.state)
