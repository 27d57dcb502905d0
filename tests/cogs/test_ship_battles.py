from cogs.controls import Verb
from tests.cogs.plays import finish, tap_on, type_on


async def test_a_whole_battle_by_buttons_alone_with_a_restart(club):
    picker = await club.slash(club.gm, "battle start")
    await club.tap(club.gm, picker, "The Toll Road")
    for player in (club.ada, club.bo):
        await club.tap(player, club.board(), "Join")
    await club.tap(club.gm, club.board(), "Begin")
    assert await finish(club, tap_on, restart_at=6) > 6
    summaries = [post for post in club.posts() if post.has(Verb.WORKING)]
    assert summaries and all(post.alts for post in summaries)
    [closing] = club.said("🏁")
    assert (await closing.file()).startswith(b"GIF")
    await club.tap(club.gm, club.board(), "Close")
    assert not club.boards()
    assert club.said((await club.table()).battle.seals[0].secret)


async def test_a_whole_battle_by_slash_commands_with_a_restart(club):
    await club.slash(club.gm, "battle start", scenario="Siren Song")
    await club.slash(club.ada, "battle join", seat="Zephyr")
    await club.slash(club.bo, "battle join")
    assert await finish(club, type_on, restart_at=6) > 6
    assert "closed" in await club.slash(club.gm, "battle end")
    log = await club.slash(club.cy, "battle log")
    assert "Round 1" in log and b"Zephyr" in await log.file()
    assert (await club.slash(club.cy, "battle map")).alts
