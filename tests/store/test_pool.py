import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from bot.store import members, pool
from bot.store.disk import files
from bot.store.migrations import schema
from bot.store.migrations.script import run_script
from bot.store.pool import StorageTrouble, Store


@pytest.fixture
async def store(tmp_path):
    store = Store(tmp_path, most_open=3)
    yield store
    await store.close()


async def hush(store, guild, user):
    async with store.open(guild) as db:
        await members.set_pings(db, user, False)


async def hushed(store, guild):
    async with store.open(guild) as db:
        return await members.quiet(db)


async def test_a_failure_rolls_the_whole_transaction_back(store):
    with pytest.raises(ZeroDivisionError):
        async with store.open(1) as db:
            await members.set_pings(db, 5, False)
            raise ZeroDivisionError
    assert await hushed(store, 1) == set()


async def test_a_cancelled_transaction_leaves_nothing_for_the_next_to_commit(store):
    written = asyncio.Event()

    async def stall():
        async with store.open(1) as db:
            await members.set_pings(db, 5, False)
            written.set()
            await asyncio.Event().wait()

    task = asyncio.create_task(stall())
    await written.wait()
    task.cancel()
    await hush(store, 1, 6)
    assert await hushed(store, 1) == {6}


async def test_connections_are_bounded_and_one_in_use_is_never_evicted(store):
    before, most = threading.active_count(), 0

    async def visit(guild):
        nonlocal most
        await hush(store, guild, guild)
        most = max(most, threading.active_count() - before)

    async with store.open(1) as held:
        await asyncio.gather(*map(visit, range(2, 30)))
        assert await members.quiet(held) == set()
    # A closed connection's thread can take a moment to end.
    assert most <= 3 + 2
    assert [await hushed(store, guild) for guild in (2, 29)] == [{2}, {29}]


async def test_a_file_from_a_newer_release_is_refused_untouched(store, tmp_path):
    path = files.path(tmp_path, 1)
    path.parent.mkdir()
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 999")
    before = path.read_bytes()
    with pytest.raises(StorageTrouble, match="newer"):
        await hush(store, 1, 5)
    assert path.read_bytes() == before


async def test_a_migration_applies_wholly_or_not_at_all(tmp_path, monkeypatch):
    first = schema.MIGRATIONS

    async def open_with(*later):
        monkeypatch.setattr(schema, "MIGRATIONS", [*first, later] if later else first)
        store = Store(tmp_path)
        try:
            await hush(store, 1, 5)
        finally:
            await store.close()

    def shape():
        with closing(sqlite3.connect(files.path(tmp_path, 1))) as db:
            added = db.execute("SELECT count(*) FROM sqlite_master WHERE name = 'later'").fetchone()[0]
            return db.execute("PRAGMA user_version").fetchone()[0], added

    async def add_table(db):
        await run_script(db, "CREATE TABLE later (x); -- Two; or three.\nINSERT INTO later VALUES (';');")

    async def fail_in_python(db):
        raise ZeroDivisionError

    await open_with()
    with pytest.raises(StorageTrouble):
        await open_with(add_table, lambda db: run_script(db, "SELECT nonsense FROM nowhere;"))
    with pytest.raises(ZeroDivisionError):
        await open_with(add_table, fail_in_python)
    assert shape() == (len(first), 0)
    await open_with(add_table)
    assert shape() == (len(first) + 1, 1)


async def test_a_locked_file_is_explained_and_recovers(store, tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "PATIENCE", 0.01)
    await hush(store, 1, 5)
    with closing(sqlite3.connect(files.path(tmp_path, 1))) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StorageTrouble, match="locked"):
            await hush(store, 1, 6)
    await hush(store, 1, 7)
    assert await hushed(store, 1) == {5, 7}


async def test_a_backup_taken_during_a_transaction_holds_only_what_was_committed(store, tmp_path):
    await hush(store, 1, 5)
    async with store.open(1) as db:
        await members.set_pings(db, 6, False)
        files.back_up(tmp_path, 1, tmp_path / "copy")
    restored = Store(tmp_path / "copy")
    assert await hushed(restored, 1) == {5}
    await restored.close()


def test_looking_for_work_does_not_bring_back_an_erased_file(tmp_path):
    files.path(tmp_path, 1).parent.mkdir()
    with pytest.raises(sqlite3.Error):
        files.next_work(tmp_path, 1)
    assert files.guilds(tmp_path) == []


async def test_a_commit_reaches_the_disk_on_macos_too(store):
    async with store.open(1) as db:
        assert list(await db.execute_fetchall("PRAGMA fullfsync")) == [(1,)]
