import asyncio
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from importlib import metadata
from pathlib import Path
from ssl import SSLCertVerificationError
from unittest.mock import Mock

import pytest
from aiohttp import ClientConnectorCertificateError
from dotenv import dotenv_values
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from bot import settings
from bot.battles.record import Record
from bot.cli import hosting, main
from bot.cli.records import autoplay
from bot.content.library import scenarios
from bot.games import GAMES
from bot.rules.core.refusals import Refusal
from bot.store import members
from bot.store.disk import files, locks
from bot.store.pool import Store

ROOT = Path(__file__).parents[2]


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in settings.Settings.__struct_encode_fields__:
        monkeypatch.delenv(name, raising=False)

    def run(*arguments, apart=False):
        monkeypatch.setattr(sys, "argv", ["starmarshal", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        printed = capsys.readouterr()
        return (stopped.value.code, *printed) if apart else (stopped.value.code, "".join(printed))

    return run


def test_the_version_is_the_installed_packages(run):
    assert run("--version") == (0, f"starmarshal {metadata.version('starmarshal')}\n")


def test_env_example_lists_every_setting_with_its_default(run, tmp_path):
    assert list(dotenv_values(ROOT / ".env.example")) == list(settings.Settings.__struct_encode_fields__)
    (tmp_path / ".env").write_bytes((ROOT / ".env.example").read_bytes())
    assert settings.load() == settings.Settings()
    hosting = (ROOT / "docs/hosting.md").read_text()
    assert all(f"| `{name}` |" in hosting for name in settings.Settings.__struct_encode_fields__)


def test_a_env_file_saved_on_windows_loads_and_the_environment_wins(run, tmp_path, monkeypatch):
    (tmp_path / ".env").write_bytes(
        b"\xef\xbb\xbfDISCORD_TOKEN = abc \r\nSHARD_COUNT=2\r\nSHARD_IDS=0, 3\r\n"
    )
    monkeypatch.setenv("SHARD_COUNT", "4")
    assert settings.load() == settings.Settings(discord_token="abc", shard_count=4, shard_ids=[0, 3])


@pytest.mark.parametrize(
    ("env", "named"),
    [
        ("", "DISCORD_TOKEN"),
        ("SHARD_COUNT=many", "SHARD_COUNT"),
        ("SHARD_IDS=1", "SHARD_IDS"),
        ("LOG_LEVEL=x", "LOG_LEVEL"),
    ],
)
def test_a_bad_setting_is_named(run, tmp_path, env, named):
    (tmp_path / ".env").write_text(env)
    code, output = run("run")
    assert code == 2 and named in output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["odds", "3 Crusers", "5 DD"], "Cruiser"),
        (["odds", "3 CA", "5 DD", "--terrain", "swamp"], "swamp"),
        (["odds", "3 CA", "5 DD", "--fights", "0"], "--fights"),
        (["odds", "3 CA", "5 DD", "--colony", "4"], "4"),
        (["odds", "301 CA", "5 DD"], "300"),
        (["odds", "3 CA", ""], "defender"),
        (["demo", "--out", "x", "--scenario", "nothing"], "nothing"),
        (["replay", "missing.json"], "missing.json"),
        (["replay", ROOT / "README.md"], "not a battle file"),
        (["check", ROOT / "Makefile"], "TOML"),
        (["backup", "x"], "DATA_DIR"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(run, monkeypatch, tmp_path, arguments, cause):
    monkeypatch.setenv("DATA_DIR", str(tmp_path))
    code, output = run(*arguments)
    assert code == 2 and cause.lower() in output.lower()


def test_odds_are_repeatable_whatever_the_number_of_workers(run):
    arguments = ["odds", "3 CA", "5 DD", "--no-experience", "--fights", 3000, "--seed", 1, "--json"]
    alone, shared = (json.loads(run(*arguments, "--workers", workers, apart=True)[1]) for workers in (1, 2))
    assert alone == shared and alone["fights"] == 3000
    assert abs(alone["attacker_wins"] - 0.6761) < 1.5 * alone["margin"]
    assert alone["attacker_wins"] + alone["defender_wins"] + alone["undecided"] == pytest.approx(1)


@pytest.mark.parametrize(("flags", "stream"), [((), 1), (("--json",), 2)])
def test_odds_show_both_fleets_as_read(run, flags, stream):
    printed = run("odds", "1 BB 2/1", "DD x2", "--fights", 10, *flags, apart=True)
    assert "Attacker: 1 BB a2 d1 (1 unit, 20 CP)\n  BB A7-3, hull 3\nDefender: 2 DD (" in printed[stream]
    assert "Green" in printed[2]


def test_odds_without_fights_say_whether_they_are_exact(run):
    small = json.loads(run("odds", "3 CA", "5 DD", "--no-experience", "--json", apart=True)[1])
    assert (small["exact"], small["margin"], round(small["attacker_wins"], 4)) == (True, 0, 0.6761)
    assert "Exact, over every way" in run("odds", "SC", "DD", apart=True)[1]
    large = run("odds", "9 DN, 9 BB", "9 CA, 9 DD", apart=True)[1]
    assert 0 < float(re.search(r"simulated fights, give or take ([\d.]+)", large)[1]) <= 1


def test_odds_take_terrain_a_colony_and_an_assault(run):
    def odds(*arguments):
        return json.loads(run("odds", *arguments, "--fights", 300, "--seed", 1, "--json", apart=True)[1])

    assert odds("1 TN", "", "--colony", 5, "--assault", "bombard")["colony_destroyed"] == 1
    assert (
        odds("1 Tran, 6 Marines", "1 Infantry", "--colony", 1, "--assault", "invade")["colony_captured"]
        > 0.95
    )
    stacked = odds("2 BB a3 d3", "9 SC", "--terrain", "asteroids", "--terrain", "quasar")
    assert stacked["attacker_wins"] < 0.2 < 0.6 < odds("2 BB a3 d3", "9 SC")["attacker_wins"]


@pytest.mark.parametrize(("scenario", "die"), [("first-watch", "faces"), ("first-contact", "face")])
def test_a_demo_replays_and_a_changed_die_fails(run, tmp_path, scenario, die):
    assert run("demo", "--out", "demo", "--scenario", scenario, "--seed", 3)[0] == 0
    folder = tmp_path / "demo" / scenario
    assert Image.open(folder / "round-01.png").width >= 1000 and "Round 1" in (folder / "log.md").read_text()
    code, output = run("replay", folder / "battle.json", "--out", "again")
    assert code == 0 and "dice match" in output
    for name in ("round-01.png", "log.md"):
        assert (tmp_path / "again" / name).read_bytes() == (folder / name).read_bytes()

    file = json.loads((folder / "battle.json").read_text())
    (tmp_path / "pretty.json").write_text(json.dumps(file, indent=2))
    assert run("replay", "pretty.json")[0] == 0
    holder = next(part for part in parts(file["steps"]) if isinstance(part, dict) and die in part)
    place, key = (holder[die], 0) if isinstance(holder[die], list) else (holder, die)
    place[key] = place[key] % 4 + 1
    (tmp_path / "changed.json").write_text(json.dumps(file))
    code, output = run("replay", "changed.json")
    assert code == 1 and "not the sealed die" in output

    file["seals"][0]["secret"] = "0" * 64
    (tmp_path / "swapped.json").write_text(json.dumps(file))
    assert run("replay", "swapped.json") == (
        1,
        "Mismatch: The secret from step 1 on is not the one committed to.\n",
    )


def parts(value):
    yield value
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from parts(item)


@pytest.fixture(scope="module", params=GAMES)
def played(request):
    game = GAMES[request.param]
    return asyncio.run(autoplay(game, next(one for one in scenarios(game.bundled) if one.guided), 1))


@given(spot=st.integers(0, 10**6), scrap=st.sampled_from([None, -1, 0, 77, 999_999, "", "x", [], {}, True]))
def test_a_mangled_battle_file_is_read_or_refused(played, spot, scrap):
    file = json.loads(played)
    holders = [part for part in parts(file) if isinstance(part, dict | list) and part]
    holder = holders[spot % len(holders)]
    keys = list(holder) if isinstance(holder, dict) else range(len(holder))
    holder[keys[spot // 7 % len(keys)]] = scrap
    try:
        record = Record(json.dumps(file).encode(), GAMES)
        record.check()
        assert record.verify() >= 0
    except Refusal as refusal:
        assert refusal.cause and refusal.instead


def test_check_accepts_a_good_file_and_places_a_fault(run, tmp_path):
    good = 'game = "space-empires"\n[[scenarios]]\nname = "Duel"\nattacker = "1 CA"\ndefender = "2 DD"\n'
    (tmp_path / "good.toml").write_text(good)
    (tmp_path / "bad.toml").write_text(good.replace("2 DD", "2 DQ"))
    assert run("check", "good.toml") == (0, "The file is fine for Space Empires 4X.\n  scenarios: Duel\n")
    code, output = run("check", "bad.toml")
    assert code == 2 and "Duel" in output and "DQ" in output


async def test_backup_copies_what_it_can_and_names_the_rest(run, tmp_path, monkeypatch):
    store = Store(tmp_path / "data")
    async with store.open(1) as db:
        await members.set_pings(db, 5, False)
    files.path(tmp_path / "data", 2).write_bytes(b"rubbish" * 100)
    monkeypatch.setenv("DATA_DIR", "data")
    code, output = run("backup", "copy")
    await store.close()
    assert code == 1 and "Guild 2 was not copied" in output
    restored = Store(tmp_path / "copy")
    async with restored.open(1) as db:
        assert await members.quiet(db) == {5}
    await restored.close()


async def test_a_backup_records_which_guilds_the_bot_has_left(run, tmp_path, monkeypatch):
    store = Store(tmp_path / "data")
    async with store.open(1):
        files.left_at(store.data_dir, 1, 1000.0)
    await store.close()
    monkeypatch.setenv("DATA_DIR", "data")
    run("backup", "copy")
    assert files.left_at(tmp_path / "copy", 1, 2000.0) == 1000.0
    files.returned(store.data_dir, 1)
    run("backup", "copy")
    assert not files.has_left(tmp_path / "copy", 1)


def note(folder, guild, text=None):
    files.path(folder, guild).parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(files.path(folder, guild))) as db, db:
        db.execute("CREATE TABLE IF NOT EXISTS notes (text)")
        if text:
            db.execute("INSERT INTO notes VALUES (?)", (text,))
        return [text for (text,) in db.execute("SELECT text FROM notes")]


def test_restore_sets_aside_a_file_with_its_leftover_log(run, tmp_path, monkeypatch):
    data = tmp_path / "data"
    monkeypatch.setenv("DATA_DIR", "data")
    note(data, 1, "monday"), note(data, 2, "monday")
    run("backup", "copy")
    note(data, 2, "tuesday")
    killed = (
        f"import os, sqlite3; db = sqlite3.connect({str(files.path(data, 1))!r});"
        "db.executescript(\"PRAGMA journal_mode = WAL; INSERT INTO notes VALUES ('tuesday')\"); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", killed], check=True)
    assert files.path(data, 1).with_suffix(".db-wal").stat().st_size
    with locks.for_bot(data, 1, [0]):
        assert run("restore", "copy")[0] == 2
    assert run("restore", "copy", "--guild", 1)[0] == 0
    assert (note(data, 1), note(data, 2)) == (["monday"], ["monday", "tuesday"])
    [replaced] = data.glob("replaced-*")
    assert note(replaced, 1) == ["monday", "tuesday"]


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"rubbish" * 100, lambda _: b"", lambda whole: whole[:-4096], lambda whole: whole[:-3]],
    ids=["rubbish", "empty", "a page short", "three bytes short"],
)
def test_a_damaged_backup_replaces_nothing(damage, run, tmp_path, monkeypatch):
    monkeypatch.setenv("DATA_DIR", "data")
    note(tmp_path / "data", 1, "kept"), note(tmp_path / "copy", 2, "back")
    files.path(tmp_path / "copy", 1).write_bytes(damage(files.path(tmp_path / "copy", 2).read_bytes()))
    code, output = run("restore", "copy")
    assert code == 1 and "Guild 1 was not restored" in output and "Restored 1 of 2" in output
    assert (note(tmp_path / "data", 1), note(tmp_path / "data", 2)) == (["kept"], ["back"])


@pytest.mark.parametrize(
    ("count", "ids", "cause"), [("2", "0,1", "already runs shard 1"), ("1", "", "another SHARD_COUNT")]
)
def test_a_second_bot_for_the_same_guilds_exits_with_2(run, tmp_path, monkeypatch, count, ids, cause):
    for name, value in {
        "DISCORD_TOKEN": "x",
        "DATA_DIR": ".",
        "SHARD_COUNT": count,
        "SHARD_IDS": ids,
    }.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(hosting, "_until_stopped", lambda _: pytest.fail("it started"))
    with locks.for_bot(tmp_path, 2, [1]):
        code, output = run("run")
    assert code == 2 and cause in output


@pytest.mark.parametrize(
    ("error", "code", "said"),
    [
        (KeyboardInterrupt(), 0, "Stopped cleanly"),
        (ClientConnectorCertificateError(Mock(), SSLCertVerificationError()), 1, "Install Certificates"),
    ],
)
def test_ctrl_c_on_windows_and_a_mac_without_certificates(run, monkeypatch, caplog, error, code, said):
    monkeypatch.setenv("DISCORD_TOKEN", "x")
    monkeypatch.setenv("DATA_DIR", "data")
    monkeypatch.setattr(hosting, "_until_stopped", Mock(side_effect=error))
    assert run("run")[0] == code and said in caplog.text


def test_check_prints_any_name_in_an_ascii_terminal(tmp_path):
    (tmp_path / "own.toml").write_text('game = "burn-bryte"\nenemies = [{ name = "Żuk" }]', "utf-8")
    command = [sys.executable, "-m", "bot", "check", tmp_path / "own.toml"]
    said = subprocess.check_output(command, cwd=ROOT, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert b"enemies: \\u017buk" in said


def test_the_host_erases_a_member_but_not_while_the_bot_runs(run, tmp_path, monkeypatch):
    data = tmp_path / "data"
    data.mkdir()
    monkeypatch.setenv("DATA_DIR", "data")
    files.path(data, 1).parent.mkdir()
    shutil.copy(ROOT / "tests/fixtures/format-1/guild.db", files.path(data, 1))

    def seated():
        with closing(sqlite3.connect(files.path(data, 1))) as db:
            return {user for (user,) in db.execute("SELECT user FROM seats WHERE user")}

    user, *others = seated()
    with locks.for_bot(data, 2, [0]), locks.for_bot(data, 2, [1]):
        code, output = run("forget", user)
    assert code == 2 and "the bot is running" in output and user in seated()
    code, output = run("forget", user)
    assert code == 0 and "in 1 of 1 guilds" in output and seated() == set(others)
    assert "in 0 of 1 guilds" in run("forget", user)[1]


def test_replay_reports_a_step_that_was_cut_out(run, tmp_path, played):
    file = json.loads(played)
    file["steps"][-1]["step"] += 3
    (tmp_path / "cut.json").write_text(json.dumps(file))
    code, output = run("replay", "cut.json")
    last = file["steps"][-1]["step"]
    assert code == 1 and f"lacks step {last - 3} to {last - 1}" in output and "All" not in output
