"""What the bot says carries over is what does."""

from tests.cogs.plays import finish, fleet_battle, ship_battle, tap_on


async def end_it(club):
    """The GM ends the fight, and leaves the battle open."""
    await club.slash(club.gm, "act", action="edit:end", choice=(await end_choices(club))[0]["value"])
    assert (await club.table()).battle.over
    return club.said("🏁")[-1]


async def end_choices(club):
    return await club.suggest(club.gm, "act", "choice", action="edit:end")


async def with_wren(club):
    await club.slash(club.ada, "crew add", character="Kael", name="Wren")
    await ship_battle(club, club.ada, club.bo)
    await club.slash(club.gm, "act", action="edit:nova", choice="Wren", choice2="2")


async def test_the_board_and_the_closing_post_name_only_what_is_kept(club):
    await with_wren(club)
    await club.slash(club.gm, "act", action="edit:nova", choice="Kael", choice2="1")
    assert "Counts for Wren." in club.board()
    assert "2 Nova Points" in await club.slash(club.ada, "crew show")
    closing = await end_it(club)
    assert closing.text.partition("What carries over**")[2].partition("-#")[0].split() == [
        "-",
        "**Wren**:",
        "2",
        "Nova",
        "Points",
    ]
    assert "Your character is kept already" in await club.tap(club.ada, closing, "Keep my character")
    assert "Only this battle's GM" in await club.tap(club.bo, closing, "Keep the ship")
    await club.slash(club.gm, "battle end")
    assert "Kael is kept" in await club.tap(club.bo, closing, "Keep my character")
    assert "done already" in await club.tap(club.bo, closing, "Keep my character")
    await club.tap(club.gm, closing, "Keep the ship")
    assert "1 Nova Point" in await club.slash(club.bo, "crew show")
    assert (await club.table()).state.ship.name in await club.slash(club.bo, "ship show")


async def test_a_kept_character_who_did_not_change_is_not_said_to_be_lost(club):
    await club.slash(club.ada, "crew add", character="Kael", name="Wren")
    await ship_battle(club, club.ada, club.bo)
    closing = await end_it(club)
    assert "changes nothing that is saved" in closing and "Nothing is kept" not in closing


async def test_a_one_off_says_so_and_changes_nothing(club):
    before = await club.slash(club.ada, "crew add", character="Kael", name="Wren")
    await ship_battle(club, club.ada, campaign=False)
    await club.slash(club.gm, "act", action="edit:nova", choice="Wren", choice2="2")
    assert "one-off" in club.board()
    closing = await end_it(club)
    assert "Nothing is kept" in closing and "carries over" not in closing
    await club.slash(club.gm, "battle end")
    assert (await club.slash(club.ada, "crew show")).text in before.text


async def test_nobody_waits_for_a_finished_battle_to_be_closed(club):
    await with_wren(club)
    await end_it(club)
    assert "2 Nova Points" in await club.slash(club.ada, "crew skill", skill="performance", die=8)
    await club.tap(club.gm, await club.slash(club.gm, "gm undo"), "Undo")
    assert "Wren has moved on" in club.board() and "Counts for Wren" not in club.board()
    await club.slash(club.gm, "act", action="edit:nova", choice="Wren", choice2="0")
    await club.tap(club.gm, await club.slash(club.gm, "battle end"), "Call it off")
    sheet = await club.slash(club.ada, "crew show")
    assert "2 Nova Points" in sheet and "Performance" in sheet


async def test_a_character_who_leaves_by_undo_or_removal_is_free_again(club):
    await club.slash(club.ada, "crew add", character="Kael", name="Wren")
    await club.slash(club.gm, "battle start", scenario="toll-road")
    await club.tap(club.ada, club.board(), "Join")
    await club.tap(club.gm, await club.slash(club.gm, "gm undo"), "Undo")
    assert "Performance" in await club.slash(club.ada, "crew skill", skill="performance", die=8)
    await club.tap(club.ada, club.board(), "Join")
    await club.slash(club.gm, "act", action="edit:nova", choice="Wren", choice2="2")
    await club.slash(club.gm, "act", action="edit:remove", choice="Wren")
    assert not (await club.table()).saved.loans and "2 Nova Points" in await club.slash(club.ada, "crew show")
    await club.tap(club.gm, await club.slash(club.gm, "gm undo"), "Undo")
    assert "Counts for Wren" in club.board()


async def test_a_called_off_battle_can_be_taken_up_again_or_carried_on_from_its_file(club):
    await with_wren(club)
    state = (await club.table()).state
    ended = await club.tap(club.gm, await club.slash(club.gm, "battle end"), "Call it off")
    data = await (await club.slash(club.gm, "battle export")).file()
    other = club.guild.create_text_channel("other")
    assert "Imported" in await club.slash(club.gm, "battle import", other, file=("a.json", data))
    revealed = (await club.table()).battle.seals[-1].secret
    await club.tap(club.gm, ended, "take it up again")
    table = await club.table()
    assert table.state == state and table.battle.seals[-1].secret != revealed
    assert "Counts for Wren" in club.board()
    await tap_on(club)


async def test_a_dead_ship_is_explained(club):
    await club.slash(club.gm, "ship new", model="Wayfarer", name="Heron")
    await ship_battle(club)
    await club.slash(club.gm, "act", action="edit:ship", choice="0")
    if not (await club.table()).battle.over:
        await end_it(club)
    begun = await club.slash(club.gm, "battle start", scenario="toll-road")
    assert "Heron is dead" in begun and "ship repair" in begun


async def test_an_empire_is_not_locked_and_gains_from_two_battles_at_once(club):
    other = club.guild.create_text_channel("other")
    await fleet_battle(club, "12 BD board2", "1 CA")
    await fleet_battle(club, "12 BD board2", "1 DD", other)
    await club.slash(club.ada, "fleet save", name="Later", fleet="1 BB")
    await club.slash(club.ada, "act")
    assert "Later" in str(await club.suggest(club.ada, "act", "choice", action="saved"))
    await finish(club)
    assert "**ada**'s empire gains 1 captured CA" in club.said("🏁")[-1]
    while not (await club.table(other)).battle.over:
        await tap_on(club, other)
    for channel in (club.channel, other):
        await club.slash(club.gm, "battle end", channel)
    assert [one["name"] for one in await club.suggest(club.ada, "fleet scrap", "prize")] == ["CA", "DD"]
    assert "Later" in await club.slash(club.ada, "fleet show")


async def test_a_prize_from_a_one_off_is_kept_with_one_tap(club):
    await fleet_battle(club, "12 BD board2", "1 CA", campaign=False)
    await finish(club)
    assert "CA" not in await club.slash(club.ada, "fleet show")
    assert "1 captured CA" in await club.tap(club.ada, club.said("🏁")[-1], "Keep what I won")
    assert [one["name"] for one in await club.suggest(club.ada, "fleet scrap", "prize")] == ["CA"]


async def test_a_keep_that_is_undone_can_be_made_again_and_closing_does_not_deny_it(club):
    await ship_battle(club, club.ada, campaign=False)
    closing = await end_it(club)
    assert "no seat" in await club.tap(club.cy, closing, "Keep my character")
    for member, label, sheet in (
        (club.ada, "Keep my character", "crew show"),
        (club.gm, "Keep the ship", "ship show"),
    ):
        before = await club.slash(member, sheet)
        await club.tap(member, await club.tap(member, closing, label), "Undo")
        assert (await club.slash(member, sheet)).text == before.text
        assert "is kept" in await club.tap(member, closing, label)
        assert (await club.slash(member, sheet)).text != before.text
    await club.slash(club.gm, "battle end")
    assert club.said("stays kept") and not club.said("Nothing carries over")
    assert "Toll Road" in await club.slash(club.ada, "campaign show")


async def test_closing_says_that_a_saved_fleet_can_still_be_updated_and_that_can_be_undone(club):
    await club.slash(club.ada, "fleet save", name="Home", fleet="1 SC")
    await fleet_battle(club, "1 DD", "6 DN")
    await club.slash(club.ada, "act", action="saved", choice="Home")
    await finish(club)
    closing = club.said("🏁")[-1]
    await club.slash(club.gm, "battle end")
    assert club.said("by itself. Under the result, you can still tap “Update my saved fleet”")
    assert "another player" in await club.tap(club.bo, closing, "Update")
    await club.tap(club.ada, await club.tap(club.ada, closing, "Update"), "Undo")
    assert "Home" in await club.slash(club.ada, "fleet show")
    await club.tap(club.ada, closing, "Update")
    assert "Home" not in await club.slash(club.ada, "fleet show")


async def test_an_undo_names_the_new_thing_that_is_in_its_way(club):
    await club.slash(club.ada, "fleet save", name="Home", fleet="1 SC")
    deleted = await club.slash(club.ada, "fleet delete", name="Home")
    await club.slash(club.ada, "fleet save", name="Home", fleet="2 DD")
    assert "There is a new Home" in await club.tap(club.ada, deleted, "Undo")
    await club.slash(club.ada, "fleet delete", name="Home")
    await club.tap(club.ada, deleted, "Undo")
    assert "1 SC" in await club.slash(club.ada, "fleet show")
