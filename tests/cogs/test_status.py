"""What the host is told."""

import json
import logging
import time

from bot import delays
from bot.cli import data_folder
from bot.store.disk import files
from cogs.background.monitor import Monitor
from tests.cogs.plays import owe_a_round, ship_battle


async def test_status_counts_what_is_stored_and_owed(club, monkeypatch, capsys):
    await ship_battle(club)
    monkeypatch.setenv("DATA_DIR", str(club.data_dir))
    data_folder.status(as_json=False)
    said = capsys.readouterr().out
    assert "guilds 1, live battles 1, owed posts 0, disk 0." in said
    assert "not running" in said

    await owe_a_round(club)
    files.path(club.data_dir, 5).write_text("This is no database. " * 50)
    delays.write(club.data_dir, delays.Delays("0", time.time(), 0.02, 0.5, 0.01))
    delays.write(club.data_dir, delays.Delays("1", time.time() - 3600, 0.02, 0.5, 0.01))
    data_folder.status(as_json=True)
    found = json.loads(capsys.readouterr().out)
    assert (found["guilds"], found["unreadable"], found["live_battles"]) == (2, 1, 1)
    assert found["owed_posts"] >= 2
    assert [(one["shards"], one["posted"]) for one in found["processes"]] == [("0", 0.5)]


async def test_the_log_line_has_the_counts_and_the_delays(club, caplog):
    await ship_battle(club)
    monitor = Monitor(club.bot)
    with caplog.at_level(logging.INFO, "cogs"):
        await monitor.report()
    [line] = caplog.messages
    assert line.startswith("Status: guilds 1, live battles 1, owed posts 0, disk")
    assert "no samples" not in line
