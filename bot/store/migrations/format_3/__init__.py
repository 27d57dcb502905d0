"""Format 3: one migration, whose parts run in this order and in one transaction.

A part is a module with `async def migrate(db)`. It must not commit, so it uses `run_script` for SQL. Foreign
keys are off, which lets it rebuild a table, and means that its deletions do not cascade.
"""

from bot.store.migrations.format_3 import (
    clocks,
    entries,
    facts,
    fleets,
    gms,
    integrity,
    journal,
    owners,
    pictures,
    queue,
)

PARTS = [
    facts.migrate,
    gms.migrate,
    owners.migrate,
    fleets.migrate,
    integrity.migrate,
    queue.migrate,
    clocks.migrate,
    pictures.migrate,
    journal.migrate,
    entries.migrate,  # Last: see its docstring.
]
