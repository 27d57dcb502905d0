"""The data folder as a whole: finding, copying, restoring and erasing guild files. These calls block."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

_SUFFIXES = (".db-wal", ".db-shm", ".db", ".left")
"""A guild's files. A write-ahead log beside another database than its own would damage it."""


def path(data_dir: Path, guild: int) -> Path:
    return data_dir / "guilds" / f"{guild}.db"


def guilds(data_dir: Path) -> list[int]:
    return sorted(int(file.stem) for file in (data_dir / "guilds").glob("*.db") if file.stem.isdecimal())


def connect(data_dir: Path, guild: int, timeout: float) -> sqlite3.Connection:
    """Never creates the file, which may just have been erased."""
    return sqlite3.connect(f"{path(data_dir, guild).resolve().as_uri()}?mode=rw", timeout=timeout, uri=True)


def next_work(data_dir: Path, guild: int) -> float | None:
    """When the guild next needs attention: 0 if something is owed to a channel, else its first deadline."""
    with closing(connect(data_dir, guild, timeout=0.1)) as db:
        when: float | None = db.execute(
            "SELECT min(CASE WHEN board_step < step THEN 0 ELSE wake_at END) FROM battles"
        ).fetchone()[0]
    return when


def back_up(data_dir: Path, guild: int, target_dir: Path) -> None:
    """Copy one guild as of one moment, even while it is being written."""
    target = path(target_dir, guild)
    target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # An earlier backup is replaced only by a whole one.
    partial = target.with_suffix(".partial")
    partial.unlink(missing_ok=True)
    with closing(connect(data_dir, guild, timeout=5)) as source:
        source.execute("VACUUM INTO ?", (str(partial),))
    # Play may go on from the original, so the copy must not reuse its dice or its post ids.
    with closing(sqlite3.connect(partial)) as copy, copy:
        if copy.execute("PRAGMA user_version").fetchone()[0]:
            copy.execute("UPDATE sqlite_sequence SET seq = seq + 1000000 WHERE name = 'posts'")
            copy.execute(
                "UPDATE battles SET data = CAST(json_set(CAST(data AS TEXT), '$.restored', json('true'))"
                " AS BLOB) WHERE NOT closed AND json_valid(CAST(data AS TEXT))"
            )
    partial.replace(target)
    # Without its marker, a restored guild that has left would be kept 30 days more, or trip the brake.
    try:
        shutil.copyfile(path(data_dir, guild).with_suffix(".left"), partial)
        partial.replace(target.with_suffix(".left"))
    except FileNotFoundError:
        returned(target_dir, guild)


def restore(backup_dir: Path, guild: int, data_dir: Path, replaced_dir: Path) -> None:
    """Put a guild's backup in place, and move what was there to `replaced_dir`. The bot must be stopped."""
    with closing(connect(backup_dir, guild, timeout=5)) as db:
        # SQLite takes an empty file, as a failed copy leaves, for a new database.
        if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise sqlite3.DatabaseError("its backup is empty")
        # It also pads a last page that was cut short with zeros, and says nothing.
        if path(backup_dir, guild).stat().st_size % db.execute("PRAGMA page_size").fetchone()[0]:
            raise sqlite3.DatabaseError("its backup was cut short")
    with TemporaryDirectory(dir=data_dir) as folder:
        # Copying reads every page, so a damaged backup fails here, before anything is moved.
        back_up(backup_dir, guild, Path(folder))
        _move(data_dir, guild, replaced_dir)
        _move(Path(folder), guild, data_dir)


def _move(source_dir: Path, guild: int, target_dir: Path) -> None:
    target = path(target_dir, guild)
    for suffix in reversed(_SUFFIXES):
        if (file := path(source_dir, guild).with_suffix(suffix)).exists():
            target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            file.replace(target.with_suffix(suffix))


def left_at(data_dir: Path, guild: int, now: float) -> float:
    """When the bot was first seen to be gone from the guild, which is `now` if this is the first time."""
    marker = path(data_dir, guild).with_suffix(".left")
    if not marker.exists():
        partial = marker.with_suffix(".partial")
        partial.write_text(str(now))
        partial.replace(marker)
    return float(marker.read_text())


def has_left(data_dir: Path, guild: int) -> bool:
    return path(data_dir, guild).with_suffix(".left").exists()


def returned(data_dir: Path, guild: int) -> None:
    path(data_dir, guild).with_suffix(".left").unlink(missing_ok=True)


def erase(data_dir: Path, guild: int) -> None:
    for suffix in _SUFFIXES:
        path(data_dir, guild).with_suffix(suffix).unlink(missing_ok=True)
