"""Starting where another battle ended, the closing post, and what a tap draws."""

from io import BytesIO

import pytest
from PIL import Image

from bot.games import GAMES
from cogs.posting.composer import CLOSING_LINES
from tests.cogs.conftest import BLANK
from tests.cogs.plays import finish, fleet_battle, ship_battle


async def test_anyone_can_start_where_a_battle_has_finished(club):
    await fleet_battle(club, "9 BB", "1 SC")
    assert "has begun" not in await club.slash(club.cy, "battle start", scenario="toll-road")
    await finish(club)
    assert "The battle is over" in await club.slash(club.ada, "orders")
    assert "has begun" in await club.slash(club.cy, "battle start", scenario="toll-road")
    assert club.said("The battle is closed")


async def test_the_start_list_leads_with_the_campaigns_game(club):
    assert (await club.slash(club.bo, "battle start")).text.startswith("### Burn Bryte")
    await club.slash(club.ada, "campaign new", name="Rim War", game="space-empires")
    assert (await club.slash(club.bo, "battle start")).text.startswith("### Space Empires")
    assert "Space Empires" in (await club.suggest(club.bo, "battle start", "scenario"))[0]["name"]


async def test_a_command_with_nothing_to_do_says_why(club):
    await fleet_battle(club, "3 CA", "3 DD")
    assert "you play no seat" in await club.slash(club.cy, "orders")
    assert "Space Empires 4X has no such move" in await club.slash(club.gm, "gm enemy spawn")


async def test_a_second_gm_is_announced_once(club):
    await ship_battle(club)
    await club.slash(club.gm, "gm seat cogm", member=club.cy)
    assert "already a GM" in await club.slash(club.gm, "gm seat cogm", member=club.cy)
    assert club.times_said("is now a GM") == 1


async def test_the_board_says_whose_empires_count(club):
    await club.slash(club.ada, "fleet save", name="Home", fleet="3 CA")
    await fleet_battle(club, "3 CA", "3 DD")
    assert "ada's empire" in club.board() and "The empire" not in club.board()


async def test_a_closing_post_fits_a_phone_and_has_the_rest_behind_buttons(club):
    await fleet_battle(club, "3 BB, 3 CA, 3 DD, 3 SC, 2 BC, 1 DN", "3 BB, 3 CA, 3 DD, 3 SC, 2 BC, 1 DN")
    await finish(club)
    closing = club.said("## 🏁")[0]
    assert not closing.alts and len(closing.text.splitlines()) <= CLOSING_LINES + 8
    whole = await club.tap(club.cy, closing, "Full result")
    assert closing.text.splitlines()[2] in whole and any(
        line not in closing for line in whole.text.split("\n")
    )
    assert (await (await club.tap(club.cy, closing, "Replay")).file()).startswith(b"GIF")
    await club.tap(club.gm, await club.slash(club.gm, "gm undo"), "Undo")
    assert "was undone" in await club.tap(club.cy, closing, "Replay")


async def test_a_map_is_drawn_only_when_it_has_changed(club, opening, monkeypatch):
    button, drawn = await opening(club), []
    await club.slash(club.cy, "battle map")
    for game in GAMES.values():
        monkeypatch.setitem(vars(game), "draw", lambda view: drawn.append(view) or BLANK)
    for name in ("gm pause", "gm resume", "battle status"):
        await club.slash(club.gm, name)
    await club.slash(club.cy, "battle map")
    assert not drawn
    await club.press(club.ada, club.board(), button)
    assert drawn


@pytest.mark.drawn
async def test_the_channel_gets_a_jpeg_and_a_game_still_draws_a_png(club):
    await ship_battle(club)
    table = await club.table()
    assert Image.open(BytesIO(await club.board().file())).format == "JPEG"
    assert Image.open(BytesIO(table.game.draw(table.view()).data)).format == "PNG"
