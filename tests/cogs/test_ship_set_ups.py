"""A ship battle's set-up, from the library and back into it, and its board."""

from bot.actor import Actor
from bot.content.library import entries
from bot.games import BURN_BRYTE
from bot.library import guild_library


async def test_saving_a_battle_adds_one_scenario_which_the_partys_other_ship_does_not_displace(club):
    await club.slash(club.gm, "battle start", scenario="toll-road")
    await club.slash(club.gm, "library save", name="Ambush")
    async with club.bot.referee.store.open(club.guild.id) as db:
        own = await guild_library.own(db, BURN_BRYTE, Actor(club.guild.id, 0, club.gm.id))
    assert [entry.name for _, entry in entries(own)] == ["Ambush"]

    other = club.guild.create_text_channel("other")
    await club.slash(club.gm, "ship new", model="Magpie", name="Tern")
    await club.slash(club.gm, "battle start", other, scenario="Ambush")
    table = await club.table(other)
    assert (table.state.ship.name, table.rules.settle(table.state)) == ("Wayfarer", {})
    assert club.said("set aboard Wayfarer, so Tern stays as it is", other)


async def test_beside_a_map_the_rosters_small_print_is_left_to_status(club):
    await club.slash(club.gm, "battle start", scenario="toll-road")
    assert "Skiff 1" in club.board() and "blind to" not in club.board()
    assert "blind to" in await club.tap(club.gm, club.board(), "Status")


async def test_the_board_shows_a_votes_question_its_yeses_and_who_is_missing(club):
    await club.slash(club.gm, "battle start", scenario="siren-song")
    for player in (club.ada, club.bo):
        await club.tap(player, club.board(), "Join")
    await club.slash(club.gm, "act", action="Advantages and Collapse", choice="3")
    await club.tap(club.gm, club.board(), "Begin")
    await club.tap(club.gm, club.board(), "Declare enemy actions")
    await club.tap(club.ada, club.board(), "Yes")
    board = club.board()
    assert "Lantern A asks for" in board and "Yes from 1 of 2: Kael." in board
    assert "To answer**: Rook (bo)" in board
