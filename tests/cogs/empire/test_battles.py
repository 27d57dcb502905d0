"""Groups go from a roster to a battle, and its result comes back once."""

import pytest
from msgspec.structs import replace

from bot.rules.core.commands import Command
from bot.rules.core.dice import FastDice
from bot.rules.core.seats import GM
from bot.space_empires.economy.model.pieces import Colony
from bot.space_empires.economy.roster import colonies
from bot.space_empires.render import draw
from bot.space_empires.rules.combat.groups import enlist
from bot.space_empires.rules.enums import Experience, Gain, Pace, Tech
from bot.space_empires.rules.model.orders import Doctrine
from bot.space_empires.rules.prompts.gm_edits import edit
from cogs.space_empires.own_empire import of_books
from cogs.ui.controls import Verb
from tests.cogs.empire.empires import (
    change,
    close,
    give_roster,
    groups,
    lose,
    muster,
    named,
    part,
    rig,
    sizes,
    stored,
    undo,
)
from tests.cogs.empire.games import end_moves, start
from tests.cogs.plays import finish, fleet_battle

ADA = "Vega: CA#1 x3 a1, DD#2 x2\nRigel: SC#3 x4"
WHOLE = {"CA#1": 3, "DD#2": 2, "SC#3": 4}


@pytest.fixture
async def club(club):
    await give_roster(club, club.ada, ADA)
    return club


async def held(club):
    return [name for name, group in (await groups(club, club.ada)).items() if group.battle]


async def fight_out(club):
    for player in (club.ada, club.bo):
        await club.tap(player, club.board(), "Ready, on standing orders")
    await finish(club)


@pytest.mark.parametrize("typed", ["ca #1, dd#2", "all at vega"])
async def test_typed_counters_and_places_are_the_rosters_groups(club, typed):
    await club.slash(club.gm, "battle start", attacker=club.ada, defender=club.bo)
    reply = await club.fill(club.ada, await club.tap(club.ada, club.board(), "Enter fleet"), fleet=typed)
    assert "3 CA #1 a1" in reply.text.replace("\\", "") and "written back" in reply
    assert await held(club) == ["CA#1", "DD#2"]


async def test_a_typed_fleet_leaves_the_roster_alone_and_says_so(club):
    await fleet_battle(club, "CA#1", "SC")
    reply = await club.slash(club.ada, "act", action="fleet", text="3 CA #1 a2")
    assert "not your roster's Groups" in reply and not await held(club)
    await fight_out(club)
    await close(club)
    assert await sizes(club, club.ada) == WHOLE


async def test_groups_are_ticked_or_picked_by_place(club):
    await give_roster(club, club.ada, "Rigel: Base#1, Mines#1")  # An attacker leaves these behind.
    await club.slash(club.gm, "battle start", attacker=club.ada, defender=club.bo)
    picker = await club.tap(club.ada, await club.tap(club.ada, club.board(), "Act"), "Pick my Groups")
    check = await club.pick(club.ada, picker, "Rigel", menu=0)
    assert await held(club) == ["SC#3"]
    picker = await club.pick(
        club.ada, await club.tap(club.ada, check, "Pick my Groups"), "CA#1", "SC#3", menu=1
    )
    assert "Ready" in (await club.tap(club.ada, picker, "Bring 2 Groups")).labels
    assert await held(club) == ["CA#1", "SC#3"]
    assert "Groups" not in str(await club.tap(club.bo, club.board(), "Act")).replace("List your Groups", "")


async def test_nobody_else_can_bring_or_list_an_empires_groups(club):
    await club.slash(club.gm, "battle start", attacker=club.ada, defender=club.bo)
    panel = await club.tap(club.ada, club.board(), "Act")
    for other in (club.gm, club.bo, club.admin):
        assert "CA" not in str(await club.press(other, panel, panel.button("Pick my Groups")))
        await club.slash(other, "act", action="groups", seat="attacker", text="Vega")
    assert not await held(club)


async def test_the_board_and_the_map_use_the_counters_names(club):
    await muster(club, "CA#1 DD#2", "3 DD")
    board = club.board()
    assert "CA#1" in board.text.replace("\\", "") and "A1" not in board and "D1" in board
    assert "CA#1 3 Cruisers" in draw((await club.table()).view()).alt
    for player in (club.ada, club.bo):
        await club.tap(player, club.board(), "Open fire")
    assert club.said("Attacker's Cruisers (CA\\#1) at Destroyers (D1)")


async def test_one_empire_fights_two_battles_and_edits_the_rest(club):
    other = club.guild.create_text_channel("other")
    await muster(club, "CA#1", "3 DD")
    await club.slash(club.gm, "battle start", other, attacker=club.ada, defender=club.bo)
    assert "is in a battle" in await club.slash(club.ada, "act", other, action="fleet", text="CA#1 DD#2")
    await club.slash(club.ada, "act", other, action="fleet", text="Vega")
    await club.slash(club.bo, "act", other, action="fleet", text="2 SC")
    for player in (club.ada, club.bo):
        await club.tap(player, club.board(other), "Ready: once a round")
    assert "Move" not in (await named(club, club.ada, "CA#1")).labels
    await club.fill(
        club.ada, await club.tap(club.ada, await named(club, club.ada, "SC#3"), "Scuttle"), count="1"
    )
    await rig(club, lose("CA#1", 1))
    await rig(club, lose("DD#2", 2), other)
    for channel in (other, None):
        await part(club, channel)
        await close(club, channel)
    assert await sizes(club, club.ada) == {"CA#1": 2, "SC#3": 3} and not await held(club)


async def test_what_a_gm_adds_removes_or_enlarges_is_written_back(club):
    def overrule(battle):
        for action, values in (
            ("spawn", {"side": "attacker", "fleet": "4 SC#3, 2 BB#4 a1, 8 BC"}),
            ("remove", {"group": "A2"}),
            ("count", {"group": "A1", "count": 5}),
        ):
            edit(battle, GM, Command(action, values), FastDice(1), [])

    await muster(club, "CA#1 DD#2", "3 DD", place="Sol")
    await rig(club, overrule)
    await rig(club, lose("SC#3", 1))
    await part(club)
    await close(club)
    left = await groups(club, club.ada)
    assert {name: one.size for name, one in left.items()} == {
        "CA#1": 5, "DD#2": 2, "SC#3": 3, "BB#4": 2, "BC#1": 6, "BC#2": 2,
    }  # fmt: skip
    assert [left[name].place for name in ("DD#2", "SC#3", "BB#4")] == ["Vega", "Sol", "Sol"]


async def test_an_ending_is_undone_though_a_phase_has_since_made_its_groups_skilled(club):
    await start(club, club.ada, phase=1, turn=3)
    await muster(club, "CA#1 DD#2", "3 DD")
    await rig(club, lose("CA#1", 1))
    await part(club)
    await end_moves(club, club.ada)
    await undo(club, 2)
    assert await sizes(club, club.ada) == WHOLE and await held(club) == ["CA#1", "DD#2"]
    assert {one.experience for one in (await groups(club, club.ada)).values()} == {Experience.SKILLED}


async def test_a_whole_battle_leaves_the_roster_as_the_result_says(club):
    await give_roster(club, club.bo, "Vega: DD#1 x3, BD#1 x3, Mines#1 x1, Decoy#1")
    await fleet_battle(club, "Vega", "Vega")
    await fight_out(club)
    state = (await club.table()).state
    await close(club)
    for side, player in enumerate((club.ada, club.bo)):
        left = sum(one.count + one.retreated for one in state.groups if one.side == side)
        assert sum(size for name, size in (await sizes(club, player)).items() if name != "SC#3") == left
    assert not {"Mines#1", "Mine#1", "Decoy#1"} & set(await sizes(club, club.bo))
    assert club.said("empire has its roster updated")


async def test_promotions_prizes_tech_and_spent_cards_are_written_back(club):

    await club.slash(club.ada, "fleet card", card="Self Destruct")
    await muster(club, "CA#1", "3 DD d1")

    def spoils(battle):
        battle.groups[0].experience, battle.groups[0].promoted = 2, True
        enlist(battle, 0, battle.groups[1].design, 1).prize = True
        battle.sides[0].gains = (Gain(Tech.TACTICS, 1),)
        battle.set_cards([replace(one, spent=True) for one in battle.cards.held])

    await rig(club, spoils)
    await part(club)
    await close(club)
    empire, own = await stored(club, club.ada), await groups(club, club.ada)
    assert own["CA#1"].experience is Experience.VETERAN
    assert (own["DD#1"].prize, own["DD#1"].tech, own["DD#1"].place) == (True, {"defense": 1}, "Vega")
    assert (empire.level(Tech.TACTICS), empire.cards, empire.prizes) == (1, (), ())


async def test_a_captured_colony_changes_hands(club):
    await give_roster(club, club.ada, "Deneb: Tran#1 gc3, Grav#1 x6")
    await change(
        club, club.bo, of_books(lambda books, _: colonies.set_colony(books, Colony(name="Deneb", cp=1)))
    )
    await fleet_battle(club, "Deneb", "Deneb", colony=1)
    await fight_out(club)
    await close(club)
    assert not (await stored(club, club.bo)).books.estate.colonies
    assert (await stored(club, club.ada)).books.estate.colonies == (Colony(name="Deneb", cp=0),)


async def test_undoing_a_fleet_frees_its_groups(club):
    await fleet_battle(club, "CA#1", "3 DD")
    await undo(club, 2)
    assert not await held(club)


async def test_a_result_that_was_entered_early_gives_way_to_the_last_one(club):
    await muster(club, "CA#1 DD#2", "3 DD")
    await rig(club, lose("CA#1", 1))
    await part(club)
    await club.pick(club.ada, await named(club, club.ada, "CA#1"), "Rigel")
    assert (await sizes(club, club.ada))["CA#1"] == 2 and not await held(club)
    await undo(club)
    assert await sizes(club, club.ada) == WHOLE and await held(club) == ["CA#1", "DD#2"]
    await rig(club, lose("DD#2", 2))
    await part(club)
    await close(club)
    assert await sizes(club, club.ada) == {"CA#1": 2, "SC#3": 4}


async def test_a_result_whose_groups_have_changed_since_is_not_entered_twice(club):
    await muster(club, "CA#1 DD#2", "3 DD")
    await rig(club, lose("CA#1", 1))
    await part(club)
    await club.fill(
        club.ada, await club.tap(club.ada, await named(club, club.ada, "CA#1"), "Split"), count="1"
    )
    await undo(club)
    assert club.said("has moved on")
    await part(club)
    await close(club)
    assert await sizes(club, club.ada) == {"CA#1": 1, "DD#2": 2, "SC#3": 4, "CA#2": 1}


@pytest.mark.parametrize("changed", [False, True])
async def test_calling_off_frees_the_groups_and_taking_up_again_holds_them(club, changed):
    await muster(club, "CA#1", "3 DD")
    await rig(club, lose("CA#1", 1))
    reply = await club.slash(club.gm, "battle end")
    reply = await club.press(club.gm, reply, reply.buttons[0])
    assert await sizes(club, club.ada) == WHOLE and not await held(club)
    if changed:
        await give_roster(club, club.ada, "CA#1 x6")
    await club.tap(club.gm, reply, "take it up again")
    assert await held(club) == ([] if changed else ["CA#1"])
    await club.restart()
    await part(club)
    await close(club)
    assert (await sizes(club, club.ada))["CA#1"] == (6 if changed else 2)


async def test_leaving_a_side_before_the_fleets_meet_takes_the_groups_home(club):
    await fleet_battle(club, "CA#1", "3 DD")
    await club.slash(club.ada, "battle leave")
    assert not await held(club) and (await club.table()).state.sides[0].fleet is None


async def test_groups_are_free_once_their_battle_is_gone(club):
    await muster(club, "CA#1", "3 DD")
    async with club.bot.referee.store.open(club.guild.id) as db:
        await db.execute("DELETE FROM battles")
    await club.pick(club.ada, await named(club, club.ada, "CA#1"), "Rigel")
    assert (await groups(club, club.ada))["CA#1"].place == "Rigel"


async def test_an_empire_remembers_its_pace_and_orders(club):
    await muster(club, "CA#1", "3 DD")

    def orders(battle):
        battle.sides[0].orders = replace(
            battle.sides[0].orders, pace=Pace.EVERY_CHOICE, doctrine=Doctrine.STRONGEST, screen=("A1",)
        )

    await rig(club, orders)
    await part(club)
    await fleet_battle(club, "CA#1", "3 DD")
    panel = await club.tap(club.ada, club.board(), "Act")
    assert "the biggest guns" in panel and "last time" not in str(
        await club.tap(club.bo, club.board(), "Act")
    )
    await club.tap(club.ada, panel, "as last time")
    given = (await club.table()).state.sides[0].orders
    assert (given.pace, given.doctrine, given.screen) == (Pace.EVERY_CHOICE, Doctrine.STRONGEST, ())


async def test_an_undo_that_is_taken_back_enters_the_result_again(club):
    await muster(club, "CA#1", "3 DD")
    await rig(club, lose("CA#1", 1))
    await part(club)
    await club.slash(club.ada, "fleet tech", tech="defense", level=1)
    reply = await club.slash(club.gm, "gm undo")
    await club.press(club.gm, reply, reply.has(Verb.UNDO)[0])
    assert await sizes(club, club.ada) == WHOLE
    await club.tap(club.gm, club.board(), "Take back the undo")
    await close(club)
    assert await sizes(club, club.ada) == WHOLE | {"CA#1": 2} and not await held(club)


async def test_an_edit_cannot_be_undone_under_a_battle(club):
    await club.pick(club.ada, await named(club, club.ada, "DD#2"), "Rigel")
    split = await club.fill(club.ada, await club.tap(club.ada, await named(club, club.ada, "CA#1"), "Split"))
    await muster(club, "CA#1", "3 DD")
    assert "changed again" in await club.tap(club.ada, split, "Undo")


async def test_the_result_goes_home_though_the_side_has_changed_hands(club):
    await muster(club, "CA#1", "3 DD")
    await club.slash(club.ada, "battle leave")
    await club.slash(club.cy, "battle join")
    await rig(club, lose("CA#1", 1))
    await part(club)
    await close(club)
    assert await sizes(club, club.ada) == WHOLE | {"CA#1": 2} and not await sizes(club, club.cy)
    assert [rival.name for rival in (await stored(club, club.bo)).intelligence.rivals] == ["ada"]
