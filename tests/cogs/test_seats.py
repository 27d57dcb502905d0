"""Handing seats over, and keeping a side's secrets when it changes hands."""

import pytest

from tests.cogs.plays import fleet_battle, ship_battle, tap_on


async def test_giving_the_battle_away_says_so_and_can_be_taken_back_until_it_is_used(club):
    await ship_battle(club, club.ada)
    await club.slash(club.gm, "gm seat cogm", member=club.cy)
    given = await club.slash(club.gm, "gm seat give", member=club.bo)
    assert "bo is now this battle's only GM" in given and "bo is now" in club.board()
    assert not (await club.table()).people.is_gm(club.gm.id)
    await club.tap(club.gm, given, "Undo")
    assert {one.user for one in (await club.table()).people.holders("gm")} == {club.gm.id, club.cy.id}

    given = await club.slash(club.gm, "gm seat give", member=club.bo)
    await tap_on(club)
    await club.slash(club.bo, "gm pause")
    assert "already acted" in await club.tap(club.gm, given, "Undo")
    assert b"bo is now" not in await (await club.slash(club.bo, "battle log")).file()


async def test_removing_a_member_can_be_undone(club):
    await ship_battle(club)
    removed = await club.slash(club.gm, "gm seat remove", member=club.ada)
    assert "ada no longer plays Kael" in removed
    await club.tap(club.gm, removed, "Undo")
    assert (await club.table()).playing(club.ada.id) == ["crew-1"]


async def test_being_forgotten_is_no_way_into_the_other_side(club):
    await fleet_battle(club, "3 CA", "7 Raiders")
    await club.slash(club.bo, "battle leave")
    await club.tap(club.ada, await club.slash(club.ada, "privacy forget"), "Forget me")
    refused = await club.slash(club.ada, "battle join", seat="defender")
    assert "forgotten" in refused and not (await club.table()).playing(club.ada.id)
    await club.slash(club.bo, "battle join", seat="defender")
    assert (await club.table()).playing(club.bo.id) == ["defender"]


@pytest.mark.parametrize("by", ["panel", "autocomplete"])
async def test_a_gm_who_has_looked_needs_the_other_sides_consent_to_play(club, by):
    await club.slash(club.gm, "battle start", scenario="tannhill-gap", attacker=club.ada, defender=club.bo)
    if by == "panel":
        assert "Check your fleet" in await club.slash(club.gm, "act", seat="attacker")
    else:
        assert "Ready" in str(await club.suggest(club.gm, "act", "action", seat="attacker"))
    await club.slash(club.bo, "battle leave")
    assert "asked them" in await club.slash(club.gm, "battle join", seat="defender")
    assert not (await club.table()).playing(club.gm.id)
    assert "other side to answer" in await club.tap(club.gm, club.board(), "Agree")
    await club.tap(club.ada, club.board(), "Agree")
    assert (await club.table()).playing(club.gm.id) == ["defender"]


async def test_a_gm_who_has_not_looked_just_sits_down(club):
    await fleet_battle(club, "3 CA", "3 DD")
    await club.slash(club.bo, "battle leave")
    await club.slash(club.gm, "battle join", seat="defender")
    assert (await club.table()).playing(club.gm.id) == [
        "defender"
    ] and "gm now plays Defender" in club.board()


async def test_an_empire_stays_with_its_owner_when_its_side_changes_hands(club):
    await club.slash(club.ada, "fleet save", name="Grabbers", fleet="2 BD")
    await club.slash(club.cy, "fleet save", name="Pickets", fleet="2 SC")
    await club.slash(club.gm, "battle start", attacker=club.ada, defender=club.bo)
    await club.slash(club.ada, "act")
    await club.slash(club.gm, "gm seat give", member=club.cy, seat="attacker")
    await club.slash(club.cy, "act")
    offered = str(await club.suggest(club.cy, "act", "choice", action="saved"))
    assert "Pickets" in offered and "Grabbers" not in offered
    assert [loan.owner for loan in (await club.table()).saved.loans] == [club.cy.id]


async def test_edits_that_wait_together_are_all_made(club):
    await club.slash(club.ada, "battle start", defender=club.bo)
    for player, fleet in ((club.ada, "5 CA"), (club.bo, "5 DD")):
        await club.slash(player, "act", action="fleet", text=fleet)
        await club.slash(player, "act", action="ready")
    for mark, left in (("A1", "4"), ("D1", "-2")):
        await club.slash(club.ada, "act", action="edit:count", choice=mark, choice2=left)
    assert "2 edits" in club.board()
    assert "still waiting" in await club.slash(club.ada, "battle export", resumable=True)
    await club.tap(club.bo, club.board(), "Agree")
    assert [group.count for group in (await club.table()).state.groups] == [4, 3]


async def test_an_imported_battle_asks_which_seat_is_yours_and_keeps_its_pause_and_deadline(club):
    await ship_battle(club, deadline=6)
    await club.slash(club.gm, "gm pause")
    data = await (await club.slash(club.gm, "battle export")).file()
    other = club.guild.create_text_channel("other")
    await club.slash(club.gm, "battle import", other, file=("a.json", data))
    asked = await club.slash(club.bo, "battle join", other)
    assert "Which seat is yours" in asked
    await club.pick(club.bo, asked, "Rook")
    table = await club.table(other)
    assert (table.playing(club.bo.id), len(table.state.crew)) == (["crew-2"], 2)
    assert (table.battle.paused, table.battle.timing.deadline) == (True, 6 * 3600)


async def test_join_takes_the_character_made_last(club):
    for name in ("Old", "New"):
        await club.slash(club.ada, "crew add", character="Kael", name=name)
    await ship_battle(club, club.ada)
    assert (await club.table()).state.crew[0].name == "New"


async def test_the_undo_list_tells_steps_apart(club):
    await ship_battle(club)
    listed = [one["name"] for one in await club.suggest(club.gm, "gm undo", "step")]
    assert "Rook joins" in listed[2] and "Kael joins" in listed[3] and "Round" not in listed[1]
