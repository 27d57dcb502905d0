"""A refusal or a question says what is really at stake, and offers only what can be used."""

from bot.burn_bryte.rules.model.places import Zone
from tests.cogs.plays import finish, fleet_battle, ship_battle, snapshot
from tests.cogs.sheets import form, saga


async def test_joining_says_where_a_busy_character_is(club):
    await club.slash(club.ada, "crew add", character="Rook", name="Vex")
    await ship_battle(club, club.ada)
    other = club.guild.create_text_channel("other")
    await club.slash(club.gm, "battle start", other, scenario="toll-road")
    assert f"still open, in <#{club.channel.id}>" in await club.slash(
        club.ada, "battle join", other, seat="Vex"
    )
    joined = await club.tap(club.ada, club.board(other), "Join")
    assert f"Vex is in <#{club.channel.id}>, so you play Kael" in joined


async def test_the_party_offers_a_player_only_what_they_can_use(club):
    await saga(club)
    await club.slash(club.bo, "crew add", character="Rook")
    party = await club.slash(club.bo, "crew party")
    assert [one["label"] for one in party.menus[0]["options"]] == ["Rook"] and not party.buttons
    assert "another player's" in await club.slash(club.bo, "crew show", character="Wren")


async def test_an_undo_on_a_sheet_leads_back_to_it(club):
    changed = await form(club, club.ada, await saga(club), "Argent", argent="+500")
    assert changed.text.endswith("0 Nova Points, 500 Argent")
    sheet = await club.tap(club.ada, await club.tap(club.ada, changed, "Undo"), "Back")
    assert "### Wren" in sheet and "500" not in sheet


async def test_a_request_to_undo_says_what_it_takes_back_and_closing_says_that_it_lapsed(club):
    await club.slash(club.ada, "battle start", defender=club.bo)
    for player in (club.ada, club.bo):
        await club.slash(player, "act", action="fleet", text="4 BB")
    await finish(club)
    assert "Attacker (ada), Defender (bo)" in club.said("🏁")[-1]
    assert "The GM can ask to undo" in club.board()
    preview = await club.tap(club.ada, club.board(), "Undo")
    assert "The other side must agree" in preview and len(preview.text) < 750
    await club.tap(club.ada, preview, "Undo")
    assert club.board().text.count("asks to go back") == 1 and "dice are rolled afresh" in club.board()
    assert "Battleship" in await club.tap(club.bo, club.board(), "What is undone")
    await club.tap(club.ada, club.board(), "Close the battle")
    assert club.said("The request lapsed")
    entry = await club.pick(club.ada, await club.slash(club.ada, "campaign show"), "ada vs bo")
    assert "On your board" in entry


async def test_what_to_remove_leads_the_result(club):
    await fleet_battle(club, "4 BB", "4 BB")
    await finish(club)
    closing = club.said("🏁")[-1]
    whole = await club.tap(club.cy, closing, "Full result")
    assert "### On your board" in closing and "Remove:" in closing and "Looking back" not in closing
    assert "Looking back" in whole and whole.text.count("Remove:") == closing.text.count("Remove:")


async def test_a_player_is_offered_only_the_steps_that_they_can_undo_and_the_note_names_it(club):
    await ship_battle(club)
    assert not await club.suggest(club.ada, "battle undo", "step")
    await club.slash(club.ada, "act", action="move", choice="Hold")
    assert len(await club.suggest(club.ada, "battle undo", "step")) == 1
    await club.tap(club.ada, await club.slash(club.ada, "battle undo"), "Undo")
    assert club.said("Kael: Move. Play is back")


async def test_a_vote_says_what_it_buys_and_whoever_asks_has_agreed(club):
    await ship_battle(club, scenario="final-notice")
    await club.slash(club.gm, "gm seat give", member=club.bo, seat="Old Marrow")
    await club.slash(club.bo, "act", action="by-hand")
    for _ in range(3):
        await club.slash(club.gm, "gm skip")
    await club.slash(club.gm, "act", action="edit:points", choice="2")
    await club.slash(club.bo, "act", action="Use Cargo screen", seat="Old Marrow")
    table = await club.table()
    assert table.state.vote.waiting == [table.state.seated(table.playing(club.ada.id)[0]).mark]
    assert "It would stop Bailiff 1's plan to attack" in club.board() and "1 of 2 Advantages" in club.board()


async def test_a_target_that_cannot_be_chosen_gets_the_reason_and_the_form(club):
    await ship_battle(club, scenario="final-notice")
    before, [_, limpet] = await snapshot(club), (await club.table()).state.enemies[:2]
    assert isinstance(limpet.place, Zone)
    refused = await club.slash(club.ada, "act", action="fire missiles", choice="limp")
    assert "Missiles cannot fire aft" in refused and refused.button("Roll")
    assert (await club.slash(club.ada, "act", action="fire missiles", choice="balif")).button("Bailiff")
    unknown = await club.slash(club.ada, "act", action="zap")
    assert "Kael's turn" in await club.tap(club.ada, unknown, "See what I can do")
    assert await snapshot(club) == before


async def test_giving_a_seat_says_who_lost_it(club):
    await ship_battle(club)
    assert "plays Kael, in place of ada" in await club.slash(
        club.gm, "gm seat give", member=club.cy, seat="k"
    )


async def test_undone_lines_on_the_board_are_struck_through_and_the_rest_of_the_turn_is_not(club):
    await ship_battle(club)
    await club.slash(club.ada, "act", action="move", choice="Hold")
    await club.slash(club.ada, "act", action="end turn")
    await club.tap(club.ada, await club.slash(club.ada, "battle undo"), "Undo")
    shown = [line for post in club.posts() for line in post.news.splitlines()]
    assert [line for line in shown if "Ends the turn" in line] == ["~~Ends the turn.~~"]
    assert [line[:2] for line in shown if "Hold" in line] == ["Mo"]


async def test_a_sheet_names_its_abilities_and_their_page_explains_them(club):
    sheet = await club.slash(club.bo, "crew add", character="Rook")
    page = await club.tap(club.bo, sheet, "Abilities")
    explained = [line for line in page.text.splitlines() if line.startswith("- ")]
    assert explained and "**Abilities**: " in sheet and not any(line in sheet for line in explained)
