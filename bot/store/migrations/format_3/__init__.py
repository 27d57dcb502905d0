"""Format 3: one migration, whose parts run in this order and in one transaction.

A part is a script, or a module with `async def migrate(db)`. That must not commit, so it uses `run_script`
for SQL. Foreign keys are off, which lets it rebuild a table, and means that its deletions do not cascade.
"""

from collections.abc import Awaitable, Callable
from functools import partial

from aiosqlite import Connection

from bot.store.migrations.format_3 import entries, fleets, gms, integrity, tables
from bot.store.migrations.script import run_script

PARTS: list[Callable[[Connection], Awaitable[None]]] = [
    partial(run_script, script=tables.FACTS),
    gms.migrate,
    partial(run_script, script=tables.OWNERS),
    fleets.migrate,
    integrity.migrate,
    partial(run_script, script=tables.QUEUE),
    partial(run_script, script=tables.CLOCKS),
    partial(run_script, script=tables.PICTURES),
    partial(run_script, script=tables.JOURNAL),
    entries.migrate,  # Last: see its docstring.
]
