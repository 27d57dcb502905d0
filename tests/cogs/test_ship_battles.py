import pytest

from cogs.ui.controls import Verb
from tests.cogs.plays import finish, ship_battle, snapshot, tap_on, type_on


@pytest.mark.drawn
async def test_a_whole_battle_by_buttons_alone_with_a_restart(club):
    picker = await club.slash(club.gm, "battle start")
    await club.tap(club.gm, picker, "The Toll Road")
    for player in (club.ada, club.bo):
        await club.tap(player, club.board(), "Join")
    await club.tap(club.gm, club.board(), "Begin")
    await club.tap(club.gm, club.board(), "Declare enemy actions")
    assert await finish(club, tap_on, restart_at=6) > 6
    summaries = [post for post in club.posts() if post.has(Verb.WORKING)]
    assert summaries and all(post.alts for post in summaries)
    [closing] = club.said("🏁")
    assert (await (await club.tap(club.cy, closing, "Replay")).file()).startswith(b"GIF")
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


async def test_a_group_that_has_read_nothing_rolls_its_first_die_within_five_interactions(club):
    picker = await club.slash(club.gm, "battle start")
    await club.tap(club.gm, picker, "The Toll Road")
    await club.tap(club.ada, club.board(), "Join")
    await club.tap(club.gm, club.board(), "Begin")
    await club.tap(club.gm, club.board(), "Declare enemy actions")
    await club.tap(club.ada, club.board(), "%")
    assert "2d" in await club.slash(club.ada, "battle log")


async def test_an_action_takes_three_taps_and_its_turn_shows_beside_its_buttons(club):
    await ship_battle(club)
    panel = await club.tap(club.bo, club.board(), "Act")
    form = await club.tap(club.bo, panel, "Make an Advantage")
    assert "%" in form.labels[0]
    assert await club.press(club.bo, form, form.buttons[0]) is None
    board = club.board()
    assert "Make an Advantage" in board.latest
    assert any("Again" in label and "%" in label for label in board.labels)
    await club.tap(club.bo, board, "End turn")
    [turn] = club.said("Make an Advantage")
    assert "Ends the turn" in turn


async def test_an_unusual_skill_needs_a_reason_which_the_table_then_reads(club):
    await ship_battle(club)
    form = await club.tap(club.bo, await club.slash(club.bo, "act"), "Fire Port laser")
    form = await club.pick(club.bo, form, "Suavity")
    assert "Still needed" in form and form.buttons[0]["disabled"]
    form = await club.fill(club.bo, await club.tap(club.bo, form, "✏️"), words="I wink at the *targeting* MI")
    await club.restart()
    await club.press(club.bo, form, form.buttons[0])
    assert club.said("I wink at the \\*targeting\\* MI")


async def test_a_player_can_make_their_own_character_and_keeps_it(club):
    await club.slash(club.gm, "battle start", scenario="toll-road")
    modal = await club.tap(club.ada, await club.tap(club.ada, club.board(), "Join as"), "Make your own")
    await club.fill(club.ada, modal, name="Odile", best=["=medicine"])
    assert "Odile" in club.board()
    assert "d12: Medicine" in await club.slash(club.ada, "crew show")


async def test_only_a_seats_holder_or_the_gm_acts_for_it(club):
    await ship_battle(club)
    before, board = await snapshot(club), club.board()
    for intruder in (club.bo, club.cy, club.admin):
        assert "Kael's to make" in await club.tap(intruder, board, "Kael")
        assert "Kael's to make" in await club.slash(intruder, "act", action="end", seat="Kael")
    assert "Who will you play" in await club.tap(club.cy, board, "Act")
    assert await snapshot(club) == before
    await club.tap(club.gm, board, "Kael")
    assert await snapshot(club) != before


async def test_the_gm_spawns_an_ally_and_hands_it_to_a_player(club):
    await ship_battle(club)
    form = await club.slash(club.gm, "gm enemy spawn")
    assert form.menus
    table = await club.table()
    ally = table.game.bundled.allies[0].name
    await club.slash(club.gm, "act", action="spawn", choice=ally)
    await club.slash(club.gm, "gm seat give", member=club.cy, seat=ally)
    assert ally in await club.tap(club.cy, club.board(), "Act")


async def test_a_crew_can_play_with_no_gm(club):
    await club.slash(club.ada, "battle start", autopilot="gm")
    await club.tap(club.ada, club.board(), "Join")
    await club.tap(club.bo, club.board(), "Join")
    for player in (club.ada, club.bo):
        await club.slash(player, "act", action="end")
    assert "Round 2" in club.board()


async def test_roll_answers_in_public_and_odds_in_private(club):
    await club.slash(club.ada, "roll", die=4, complexity=5, reason="@everyone look")
    [post] = club.posts()
    assert "Failure" in post and "0%" in post and not post.stored.mention_everyone
    assert "3d8: 66%" in await club.slash(club.ada, "odds roll", die=8, complexity=3)
    assert len(club.posts()) == 1
