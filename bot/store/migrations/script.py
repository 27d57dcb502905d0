"""SQL inside a migration's transaction."""

import sqlite3

from aiosqlite import Connection


async def run_script(db: Connection, script: str) -> None:
    """Run statements that each end in a semicolon. `executescript` would first commit the transaction."""
    statement = ""
    for piece in script.split(";"):
        statement += f"{piece};"
        if sqlite3.complete_statement(statement):
            await db.execute(statement)
            statement = ""
    await db.execute(statement)  # Raises if a quote or a trigger was left open.
