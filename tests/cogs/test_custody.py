"""An empire's hand, fleets and tech are its owner's, and never a seat's or a referee's."""

import json

import pytest

from tests.cogs.plays import finish

CARD = "Self Destruct"


async def muster(club):
    """Ada attacks Bo, whose empire has a card and a saved fleet. Both have typed their fleets."""
    await club.slash(club.bo, "fleet card", card=CARD)
    await club.slash(club.bo, "fleet save", name="Reserve", fleet="5 BC")
    await club.slash(club.gm, "battle start", attacker=club.ada, defender=club.bo)
    for player, fleet in ((club.ada, "4 CA"), (club.bo, "7 DD")):
        await club.slash(player, "act", action="fleet", text=fleet)


async def reveal(club):
    await muster(club)
    for player in (club.ada, club.bo):
        await club.slash(player, "act", action="ready")


async def status(club, member):
    return await club.slash(member, "battle status")


async def test_a_referee_cannot_open_a_side_that_has_been_played_even_once_it_is_left(club):
    await muster(club)
    for _ in range(2):
        assert "player's secrets" in await club.slash(club.gm, "act", seat="defender")
        assert not await club.suggest(club.gm, "act", "action", seat="defender")
        await club.slash(club.bo, "battle leave")


async def test_an_unrevealed_fleet_leaves_with_its_player_and_no_move_goes_into_anothers_file(club):
    await muster(club)
    await club.slash(club.bo, "battle leave")
    await club.slash(club.cy, "battle join")
    assert "Enter fleet" in (await club.slash(club.cy, "act")).labels
    await club.slash(club.cy, "act", action="fleet", text="2 Raiders")
    await club.tap(club.gm, await club.slash(club.gm, "battle end"), "Call it off")
    for member, fleet in ((club.bo, "7 DD"), (club.cy, "2 Raiders")):
        data = json.loads(await (await club.slash(member, "privacy export")).file())
        assert [move["command"]["values"]["fleet"] for move in data["moves"]] == [fleet]


async def test_a_hand_stays_with_its_owner_even_after_an_undo(club):
    await reveal(club)
    await club.slash(club.bo, "battle leave")
    await club.slash(club.bo, "battle join")
    assert CARD in await status(club, club.bo)
    await club.slash(club.gm, "gm skip")
    await club.slash(club.bo, "battle leave")
    await club.slash(club.cy, "battle join")
    assert CARD not in await status(club, club.cy) and club.said("stays with its last player")
    await club.tap(club.gm, await club.slash(club.gm, "gm undo"), "Undo")
    assert club.said("undone") and CARD not in await status(club, club.cy)
    assert not (await club.table()).state.sides[1].empire.fleets
    await finish(club)
    assert CARD in await club.slash(club.bo, "fleet show")


async def test_a_player_can_hand_over_the_hand_but_not_the_empire(club):
    await reveal(club)
    assert "already has a seat" in await club.slash(club.bo, "battle leave", to=club.ada)
    await club.slash(club.bo, "battle leave", to=club.cy)
    assert CARD in await status(club, club.cy) and CARD not in await status(club, club.bo)
    assert not (await club.table()).state.sides[1].empire.fleets


@pytest.mark.parametrize("opening", [muster, reveal])
async def test_undoing_a_gift_of_a_seat_gives_the_secrets_back(club, opening):
    await opening(club)
    before = await club.slash(club.bo, "act"), await status(club, club.bo)
    given = await club.slash(club.gm, "gm seat give", member=club.cy, seat="defender")
    assert CARD not in await status(club, club.cy)
    await club.tap(club.gm, given, "Undo")
    after = await club.slash(club.bo, "act"), await status(club, club.bo)
    assert CARD in str(before) and str(after) == str(before).replace("bo, defender", "Defender")


async def test_manage_server_gets_no_empire_by_export_or_by_being_forgotten(club):
    await club.slash(club.bo, "fleet card", card=CARD)
    await club.slash(club.admin, "battle start", defender=club.bo)
    await club.slash(club.bo, "act", action="fleet", text="7 DD")
    assert CARD.encode() not in await (await club.slash(club.admin, "campaign export")).file()
    await club.slash(club.admin, "gm seat remove", member=club.bo)
    await club.tap(club.admin, await club.slash(club.admin, "privacy forget"), "Forget me")
    await club.slash(club.admin, "battle join", seat="defender")
    assert "Enter fleet" in (await club.slash(club.admin, "act")).labels


@pytest.mark.parametrize("leaves", [False, True])
async def test_a_whole_export_holds_no_saved_fleet_and_nothing_of_a_player_who_has_left(club, leaves):
    await reveal(club)
    if leaves:
        await club.slash(club.bo, "battle leave")
    await club.slash(club.gm, "battle export", resumable=True)
    for player in (club.ada,) if leaves else (club.ada, club.bo):
        await club.tap(player, club.board(), "Agree")
    state = json.loads(await (await club.slash(club.gm, "battle export")).file())["state"]
    assert "Reserve" not in str(state) and (CARD in str(state.get("cards"))) != leaves


async def test_taking_over_a_battle_with_hidden_things_pings_its_gm(club):
    await club.slash(club.gm, "battle start", scenario="toll-road")
    await club.slash(club.admin, "gm seat takeover")
    assert club.said("can now see what is hidden")
    assert club.said("admin has stepped in")[0].pings == [club.gm.id]
