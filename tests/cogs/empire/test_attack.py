"""/attack, from the command to the books."""

import pytest
from msgspec import json
from msgspec.structs import replace

from bot.battles.record import Record
from bot.games import GAMES, SPACE_EMPIRES
from bot.rules.core.commands import Command
from bot.rules.core.dice import FastDice
from bot.space_empires.economy.model.pieces import Colony
from bot.space_empires.economy.roster import colonies
from bot.space_empires.keeping.changes import paste
from bot.space_empires.rules.enums import Pace, Terrain
from bot.space_empires.rules.ruleset import RULES
from cogs.space_empires.own_empire import of_books
from cogs.ui.controls import Control, Verb
from tests.cogs.empire import games
from tests.cogs.empire.attacks import Counting, attack, defend, rosters, threads, typed_defence
from tests.cogs.empire.empires import change, give_roster, groups, sizes, stored
from tests.cogs.empire.games import books, start
from tests.cogs.gate.walk import plain

CONTENT = SPACE_EMPIRES.bundled


async def give_colony(club, cp=3):
    await change(
        club,
        club.bo,
        of_books(lambda books, cat: colonies.set_colony(books, Colony(name="Vega", cp=cp))),
    )


async def assert_small(counted):
    table, (opening, result) = await counted.club.table(), counted.club.posts()
    assert counted.taps <= 5 and table.battle.over and table.saved.closed
    assert "ada vs bo at Vega" in opening and table.battle.seals[0].commitment in opening
    assert table.battle.seals[0].secret in result and "On your board" in result
    assert "Looking back" not in result and "The dice" not in result and "Turning" not in result
    assert result.pings == [counted.club.ada.id] and not result.silent
    return result


@pytest.mark.parametrize("way", ["place", "ticks", "typed"])
async def test_a_skirmish_takes_five_taps_leaves_two_posts_and_is_written_back(club, way):
    await rosters(club)
    counted = Counting(club)
    sent = await attack(counted)
    assert "3 BB" in sent and "standing orders" in sent
    assert [post.pings for post in club.posts() if post.pings] == [[club.bo.id]]
    chooser = await counted.tap(club.bo, club.board(), "Defend")
    if way == "place":
        read_back = await counted.pick(club.bo, chooser, "Vega")
    elif way == "ticks":
        read_back = await counted.tap(club.bo, await counted.pick(club.bo, chooser, "SC#1", menu=1), "Bring")
    else:
        read_back = await counted.fill(club.bo, await counted.tap(club.bo, chooser, "Type it"), fleet="SC#1")
    await counted.tap(club.bo, read_back, "Fight")
    result = await assert_small(counted)
    assert await sizes(club, club.bo) == {"DD#1": 2}
    winner = (await groups(club, club.ada))["BB#1"]
    assert (winner.place, winner.battle) == ("Vega", 0) and (await stored(club, club.ada)).intelligence.rivals
    log = await (await club.tap(club.cy, result, "Every roll")).file()
    assert log.startswith(b"# ada vs bo at Vega")
    record = await (await club.slash(club.cy, "battle export")).file()
    Record(record, GAMES).verify()
    assert b"ada" not in json.decode(record)["title"].encode()


async def test_with_no_roster_a_typed_fleet_meets_a_colony_in_terrain_that_the_defender_gives(club):
    await club.slash(club.ada, "fleet save", name="Raid", fleet="4 CA, 1 T, 6 Inf")
    counted = Counting(club)
    await attack(counted, "Raid")
    read_back = await typed_defence(counted, "1 SC", colony=["=colony-3"], terrain=["=nebula"])
    await counted.tap(club.bo, read_back, "Fight")
    result = await assert_small(counted)
    battle = (await club.table()).state
    assert (battle.terrain, battle.starting_cp) == ((Terrain.NEBULA,), 3)
    assert "Terrain: Nebula" in result and "Update my saved fleet" in result.labels


@pytest.mark.parametrize("alone", [True, False])
async def test_a_colony_in_the_books_joins_only_by_its_owners_tap(club, alone):
    await rosters(club)
    await give_colony(club)
    await give_roster(club, club.ada, "Sol: BB#2 x6, BB#3 x6")
    counted = Counting(club)
    await attack(counted, "Sol")
    chooser = await counted.tap(club.bo, club.board(), "Defend")
    assert (await club.table()).state.colony is None
    if alone:
        await counted.tap(club.bo, await counted.tap(club.bo, chooser, "Only my colony"), "Fight")
    else:
        read_back = await counted.pick(club.bo, chooser, "Vega")
        assert "Fight" not in read_back.labels and "Fight without my colony" in read_back.labels
        await counted.tap(club.bo, read_back, "with my colony (3 CP)")
    await assert_small(counted)
    battle, kept = (await club.table()).state, (await stored(club, club.bo)).books.estate.colony("Vega")
    assert battle.starting_cp == 3 and ("SC#1" in await groups(club, club.bo)) == alone
    assert kept is None or kept.cp == battle.colony.cp < 3


async def test_all_that_others_see_is_the_same_whatever_the_rival_holds(club, monkeypatch):
    monkeypatch.setattr(club.bot.referee, "new_secret", lambda: bytes(32))
    seen = []
    for held in ("Vega: DN#1 x4", "Rigel: SC#1", ""):
        other = club.another()
        await give_roster(other, other.ada, "Sol: CA#1")
        if held:
            await give_roster(other, other.bo, held)
        before = [await stored(other, one) for one in (other.ada, other.bo)]
        shown = [await attack(other, "CA#1", pace="once-a-round"), *other.posts()]
        shown.append(await other.tap(other.ada, other.board(), "Nothing there"))
        await other.tap(other.bo, other.board(), "Nothing there")
        seen.append([plain((one.text, one.buttons)) for one in (*shown, *other.posts())])
        assert len(other.posts()) == 2 and other.posts()[1].pings == [other.ada.id]
        assert all("CA" not in post for post in other.posts())
        assert [await stored(other, one) for one in (other.ada, other.bo)] == before
    assert seen[0] == seen[1] == seen[2]
    assert "Nothing there" in await club.slash(other.ada, "campaign show", other.channel)


async def test_a_defender_who_has_picked_groups_can_undo_that_or_still_say_nothing_there(club):
    await rosters(club)
    await attack(club)
    before, skipped = club.board(), await club.slash(club.ada, "gm skip")
    await defend(club)
    assert (club.board().text, club.board().buttons) == (before.text, before.buttons)
    assert (await club.slash(club.ada, "gm skip")).text == skipped.text and "no default" in skipped
    assert (await groups(club, club.bo))["SC#1"].battle
    await club.tap(club.bo, await club.slash(club.bo, "battle undo"), "Undo")
    await club.tap(club.ada, club.board(), "Agree")
    assert not (await groups(club, club.bo))["SC#1"].battle and (await groups(club, club.ada))["BB#1"].battle
    await club.tap(club.bo, await defend(club), "Nothing there")
    assert len(club.posts()) == 2 and await sizes(club, club.bo) == {"SC#1": 1, "DD#1": 2}
    for member in (club.ada, club.bo):
        assert not any(one.battle for one in (await groups(club, member)).values())


async def test_a_slower_pace_makes_an_ordinary_battle_and_is_remembered(club):
    await rosters(club)
    await attack(club)
    form = await club.tap(club.bo, await defend(club), "Fight at another pace")
    await club.tap(club.bo, await club.pick(club.bo, form, "Until something changes"), "Confirm")
    table = await club.table()
    assert [seat for seat, _ in table.waits] == ["defender"] and not table.battle.brief
    await club.tap(club.bo, club.board(), "Open fire")
    assert club.said("Looking back") or "Full result" in club.said("🏁")[0].labels
    await club.tap(club.ada, club.board(), "Close the battle")
    assert (await stored(club, club.bo)).orders.pace is Pace.UNTIL_CHANGE
    sent = await club.slash(club.bo, "attack", rival=club.ada, groups="DD#1", place="Sol")
    assert "until something changes, as last time" in sent


@pytest.mark.parametrize("may_rename", [True, False])
async def test_a_busy_channel_gives_each_attack_a_named_thread_which_forgetting_renames(club, may_rename):
    await rosters(club)
    await attack(club)
    sent = await attack(club, "SC#1", "Rigel")
    [thread] = threads(club)
    assert thread.name == "ada vs bo at Rigel" and f"<#{thread.id}>" in sent
    await club.tap(club.bo, await defend(club, "Rigel", thread), "Fight")
    assert len(club.posts(thread)) == 2 and not (await club.table()).battle.over
    assert "ada vs bo at Rigel" in await club.slash(club.ada, "campaign show")
    file = await (await club.slash(club.ada, "campaign export")).file()
    await club.slash(club.admin, "campaign import", file=("c.json", file), name="Copy")
    assert "ada vs bo at Rigel" in await club.slash(club.ada, "campaign show", campaign="Copy")
    club.grant(
        manage_channels=may_rename
    )  # simcord asks for this. Discord lets a thread's creator rename it.
    done = await club.tap(club.bo, await club.slash(club.bo, "privacy forget"), "Forget")
    assert (threads(club)[0].name == "Attack at Rigel") == may_rename != (f"<#{thread.id}>" in done)
    assert (await club.table()).saved.closed
    for campaign in ("Copy", "Space Empires 4X"):
        journal = await club.slash(club.admin, "campaign show", campaign=campaign)
        assert "Attack at Rigel" in journal and "vs bo" not in journal
    assert not (await groups(club, club.ada))["BB#1"].battle


async def test_with_no_threads_attacks_wait_their_turn_through_a_restart_and_can_be_called_off(club):
    club.grant(create_public_threads=False)
    await rosters(club)
    await attack(club)
    assert "waits its turn" in await attack(club, "SC#1", "Deneb")
    assert "Create Public Threads" in await attack(club, "SC#2", "Rigel")
    assert "battle" in await attack(club, "SC#2", "Altair") and len(club.said("waits its turn")) == 2
    await club.restart()
    [deneb] = club.said("at Deneb")
    assert "Only this battle's GM" in await club.tap(club.cy, deneb, "Call it off")
    await club.tap(club.ada, deneb, "Call it off")
    held = {name for name, group in (await groups(club, club.ada)).items() if group.battle}
    assert held == {"BB#1", "SC#2"} and not club.said("Deneb") and not club.said("called off")
    await club.tap(club.bo, await defend(club), "Fight")
    assert "at Rigel" in club.board() and club.posts()[-2].pings == [club.bo.id]
    await club.tap(club.bo, await defend(club, "Rigel"), "Fight")
    assert ["🏁" in post for post in club.posts()] == [False, True, False, True]


async def test_a_finished_battle_soon_makes_way_for_one_that_waits(club):
    club.grant(create_public_threads=False)
    await rosters(club)
    await attack(club, pace="until-something-changes")
    await attack(club, "SC#1", "Rigel")
    await club.tap(club.bo, await defend(club), "Fight")
    await club.tap(club.ada, club.board(), "Open fire")
    assert "Close the battle" in club.board().labels
    await club.wait(11 * 60)
    assert "at Rigel" in club.board() and "Nothing there" in club.board().labels


async def test_bad_input_is_refused_with_what_was_typed_and_starts_nothing(club):
    await rosters(club)
    assert "yourself" in await club.slash(club.ada, "attack", rival=club.ada, groups="BB#1", place="Vega")
    for options in ({"groups": "BB#9"}, {"terrain": "swamp"}, {"colony": 2}, {"place": " "}):
        refused = await attack(club, **options)
        assert "✏️ Edit the attack" in refused.labels and not club.posts()
    form = await club.tap(club.ada, await attack(club, "BB#9", "Vega *@everyone"), "Edit the attack")
    sent = await club.fill(club.ada, form, groups="BB#1")
    assert "Vega \\*" in sent
    await club.tap(club.ada, sent, "Call it off")
    assert len(club.posts()) == 2 and not (await groups(club, club.ada))["BB#1"].battle


async def test_autocomplete_offers_ones_own_free_groups_and_builds_a_list(club):
    await rosters(club)
    await attack(club)

    async def offered(option, typed=""):
        return [choice["value"] for choice in await club.suggest(club.ada, "attack", option, typed)]

    assert await offered("groups") == ["Sol", "SC#1", "SC#2", "SC#3"] and await offered("place") == ["Sol"]
    assert await offered("groups", "SC#2 s") == ["SC#2 s", "SC#2 SC#1", "SC#2 SC#3"]


async def test_an_attack_keeps_to_its_campaign(club):
    await rosters(club)
    await club.slash(club.gm, "campaign new", name="Friday", game="space-empires")
    await club.slash(club.ada, "campaign pick", campaign="Friday")
    assert "✏️ Edit the attack" in (await attack(club, "Sol")).labels
    await attack(club, "3 BB")
    await club.tap(club.bo, await typed_defence(club, "1 SC"), "Fight")
    assert await sizes(club, club.bo) == {"SC#1": 1, "DD#1": 2}
    assert "at Vega" in await club.slash(club.ada, "campaign show", campaign="Friday")
    assert "at Vega" not in await club.slash(club.ada, "campaign show", campaign="Space Empires 4X")


async def test_counters_typed_without_their_sign_are_asked_about(club):
    await rosters(club)
    asked = await attack(club, "bb1, sc 2")
    assert not club.posts() and asked.labels[0] == "My Groups: BB#1 SC#2"
    await club.tap(club.ada, asked, "My Groups")
    assert [name for name, group in (await groups(club, club.ada)).items() if group.battle] == [
        "BB#1",
        "SC#2",
    ]
    assert "has been used" in await club.tap(club.ada, asked, "My Groups") and not threads(club)


async def test_a_game_dates_an_attack_and_lets_its_players_past_the_gm_role(club):
    await rosters(club)
    await games.start(club, club.ada, club.bo, phase=2, turn=1)
    await club.slash(club.admin, "setup server", gm_role=club.guild.create_role("GM"))
    assert "GM role" in await club.slash(club.cy, "attack", rival=club.bo, groups="1 SC", place="Vega")
    turn = (await games.game(club)).clock.game_turn
    assert turn and f"ada vs bo at Vega, turn {turn}" in await attack(club)
    await club.tap(club.bo, club.board(), "Nothing there")
    assert club.said(f"No battle at Vega, turn {turn}")


@pytest.mark.parametrize("seed", range(3))
def test_no_fleets_on_standing_orders_stop_a_skirmish(seed):
    for ready_made in (one for one in CONTENT.scenarios if one.attacker and one.defender and not one.guided):
        battle, dice = (
            RULES.start(CONTENT, replace(ready_made, skirmish=True, pace=Pace.STANDING), []),
            FastDice(seed),
        )
        for seat in RULES.seats(battle):
            RULES.apply(battle, seat.id, Command("ready.kept"), dice, [])
        assert RULES.outcome(battle), ready_made.name


async def test_forgetting_a_player_calls_off_their_attacks_and_lets_the_next_begin(club):
    club.grant(create_public_threads=False)
    await rosters(club)
    await attack(club)
    await attack(club, "SC#1", "Rigel")
    await club.slash(club.cy, "attack", rival=club.bo, groups="1 SC", place="Deneb")
    await club.tap(club.ada, await club.slash(club.ada, "privacy forget"), "Forget")
    assert "cy vs bo at Deneb" in club.board() and not any("Rigel" in post for post in club.posts())


async def test_an_attack_that_is_taken_up_again_asks_for_its_groups_and_ends_as_briefly(club):
    await rosters(club)
    await attack(club)
    off = await club.tap(club.ada, await club.slash(club.ada, "battle end"), "Call it off")
    await club.tap(club.ada, off, "take it up again")
    await club.tap(club.bo, await defend(club), "Fight")
    await club.tap(club.ada, await club.slash(club.ada, "act", action="fleet", text="BB#1"), "Fight")
    assert (await club.table()).saved.closed and await sizes(club, club.bo) == {"DD#1": 2}


@pytest.mark.parametrize("typed", ["sirius", "Sirus (G7)"])
async def test_part_of_a_place_or_a_slip_in_it_is_asked_about(club, typed):
    await give_roster(club, club.ada, "Sirius (G7): CA#1")
    asked = await attack(club, typed)
    assert not club.boards()
    await club.tap(club.ada, asked, "All at Sirius (G7)")
    assert (await groups(club, club.ada))["CA#1"].battle


async def test_a_result_names_the_players_tells_a_loss_once_and_lists_each_survivor(club):
    await give_roster(club, club.ada, "Sol: BB#1 x3, BB#2 x3")
    await give_roster(club, club.bo, "Attacker base: SC#1")
    await attack(club, "BB#1 BB#2", "Attacker base")
    assert "**ada, attacker**: ready" in club.board()
    await club.tap(club.bo, await defend(club, "Attacker base"), "Fight")
    result = club.posts()[-1]
    assert "🏁 ada won at Attacker base" in result and "**bo**'s empire has its roster updated" in result
    assert "**bo, defender**\n- Remove: SC" in result and result.text.count("SC") == 1
    assert "### Survivors\n**ada, attacker**\n- 3 BB\\#1" in result and "\n- 3 BB\\#2" in result
    full = await club.send(
        club.cy,
        result,
        Control.parse(result.button("Every roll")["custom_id"]).but(
            verb=Verb.RESULT, ref=(await club.table()).saved.step
        ),
    )
    assert "**bo, defender**" in club.reply(full)
    assert "ada won" in await club.slash(club.cy, "campaign show")
    await club.tap(club.ada, await club.slash(club.ada, "privacy forget"), "Forget me")
    journal = await club.slash(club.cy, "campaign show")
    assert "Attacker won" in journal and "ada" not in journal


async def test_a_garrison_brings_its_colony_though_the_attack_named_none(club):
    await give_roster(club, club.ada, "Sol: BB#1")
    await give_roster(club, club.bo, "Vega: SC#1, 2 Infantry")
    await change(
        club, club.bo, of_books(lambda books, _: colonies.set_colony(books, Colony(name="Vega", cp=3)))
    )
    await attack(club)
    assert "The hex: Colony, 3 CP" in (screen := await defend(club)) and "Fight" in screen.labels


@pytest.mark.parametrize(("place", "ours"), [("Homeworld", "Rival Homeworld"), ("G7", "G7")])
async def test_each_player_keeps_their_own_name_for_a_homeworld(club, place, ours):
    await start(club, club.ada, club.bo)
    await change(club, club.ada, lambda empire, rules: paste(empire, "Sol: BB#1 x6", rules, reason="x")[0])
    await attack(club, place=place)
    await club.tap(club.bo, await defend(club, "Homeworld"), "Fight, with my colony")
    assert (await groups(club, club.ada))["BB#1"].place == ours
    assert [one.cp < 30 for one in (await books(club, club.bo)).estate.colonies] == [True]
