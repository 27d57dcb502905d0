import pytest

from bot.settings import Settings
from bot.store.disk import files
from tests.cogs.club import HOUR
from tests.cogs.plays import ship_battle, snapshot

DAY = 24 * HOUR


async def sweep(club, days):
    club.clock.now += days * DAY
    await club.restart()


def syncs(club):
    return sum(entry.method == "PUT" and entry.path.endswith("/commands") for entry in club.env.http_requests)


async def test_commands_are_synced_only_when_they_have_changed(club):
    await club.restart()
    assert syncs(club) == 1
    next(club.data_dir.glob("commands-*")).write_text("an earlier release")
    await club.restart()
    assert syncs(club) == 2


async def test_each_of_two_processes_touches_only_its_own_shards_guilds(club):
    clubs = [club.another(id=(10**9 + shard) << 22) for shard in (0, 1)]
    for one in clubs:
        await ship_battle(one, deadline=1.0)
    club.clock.now += 2 * HOUR
    for shard, (mine, theirs) in enumerate([clubs, clubs[::-1]]):
        await club.close_files()
        path = files.path(club.data_dir, theirs.guild.id)
        before = path.read_bytes(), len(theirs.posts())
        await club.restart(Settings(shard_count=2, shard_ids=[shard]))
        await club.wait(0)
        assert len(mine.said("Time is up")) == 1
        assert (path.read_bytes(), len(theirs.posts())) == before
        assert list(path.parent.glob(f"{theirs.guild.id}*")) == [path]


async def test_a_guilds_data_goes_thirty_days_after_the_bot_is_removed(club):
    gone = club.another()
    for one in (club, gone):
        await one.slash(one.ada, "setup pings", on=False)
    club.env.backend.remove_guild(gone.guild.id)
    await club.env.settle()
    await sweep(club, 29)
    assert gone.guild.id in files.guilds(club.data_dir)
    await sweep(club, 1)
    assert files.guilds(club.data_dir) == [club.guild.id]
    assert not list((club.data_dir / "guilds").glob(f"{gone.guild.id}*"))


async def test_a_guild_that_returns_keeps_its_data(club):
    await club.slash(club.ada, "setup pings", on=False)
    club.env.backend.remove_guild(club.guild.id)
    await club.env.settle()
    club.clock.now += 20 * DAY
    club.bot.dispatch("guild_join", club.guild)
    await sweep(club, 0)
    await sweep(club, 29)
    assert files.guilds(club.data_dir) == [club.guild.id]


@pytest.mark.parametrize(("brake", "left"), [(0.25, 5), (1, 0)])
async def test_nothing_is_erased_when_many_guilds_seem_to_vanish(club, brake, left):
    for guild in range(1, 6):
        async with club.bot.referee.store.open(guild):
            pass
    for _ in range(2):
        await club.restart(Settings(purge_brake=brake))
        club.clock.now += 31 * DAY
    assert len(files.guilds(club.data_dir)) == left


async def test_a_backup_of_a_running_bot_restores_to_a_battle_that_plays_on(club, tmp_path):
    await ship_battle(club)
    before, board = await snapshot(club), club.board()
    files.back_up(club.data_dir, club.guild.id, tmp_path / "backup")
    await club.tap(club.ada, board, "Kael")
    club.data_dir = tmp_path / "backup"
    await club.restart()
    assert await snapshot(club) == before
    await club.tap(club.bo, board, "Rook")
    assert await snapshot(club) != before and len(club.boards()) == 1
    old, new = (await club.table()).battle.seals
    assert old.secret != new.secret and club.said("restored from a backup")
