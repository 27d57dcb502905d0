import pytest

from tests.cogs.plays import finish, ship_battle, snapshot

GM_ONLY = [
    ("gm pause", {}),
    ("gm skip", {}),
    ("gm deadline", {"hours": 1.0}),
    ("gm narrate", {}),
    ("gm advance", {}),
    ("gm defaults", {}),
    ("gm enemy spawn", {}),
    ("gm edit token", {}),
    ("gm edit secret", {}),
    ("gm seat autopilot", {"seat": "Kael"}),
    ("battle end", {}),
    ("library save", {"name": "mine"}),
]


async def test_gm_commands_are_refused_in_code_to_everyone_else(club):
    await ship_battle(club)
    before = await snapshot(club)
    people = [(f"gm seat {name}", {"member": club.ada}) for name in ("give", "remove", "cogm")]
    for name, options in GM_ONLY + people:
        for outsider in (club.bo, club.cy):
            assert "Only this battle's GM" in await club.slash(outsider, name, **options), name
    assert "Manage Server" in await club.slash(club.bo, "gm seat takeover")
    assert "no action" in await club.slash(club.bo, "act", action="edit:narrate", text="I win")
    assert await snapshot(club) == before
    for name, options in GM_ONLY[1:]:
        assert "Only" not in await club.slash(club.gm, name, **options), name


async def test_a_player_can_undo_their_own_move_but_not_a_roll(club):
    await ship_battle(club)
    _, start = await snapshot(club)
    await club.slash(club.ada, "act", action="end")
    assert "Only the GM" in await club.slash(club.bo, "battle undo")
    await club.tap(club.ada, await club.slash(club.ada, "battle undo"), "Undo")
    assert (await snapshot(club))[1] == start
    await club.tap(club.ada, club.board(), "Kael")
    assert "Only the GM" in await club.slash(club.ada, "battle undo")
    preview = await club.slash(club.gm, "gm undo")
    assert "Only the GM" in await club.tap(club.ada, preview, "Undo")


async def test_the_gm_undoes_to_a_named_step_exactly_and_in_public(club):
    await ship_battle(club)
    _, start = await snapshot(club)
    old_board = club.board()
    await club.tap(club.ada, old_board, "Kael")
    for _ in ("Kael", "Rook"):
        await club.slash(club.gm, "gm skip")
    await club.tap(club.gm, club.board(), "Resolve")
    steps = await club.suggest(club.gm, "gm undo", "step", ". Kael")
    preview = await club.slash(club.gm, "gm undo", step=steps[0]["value"])
    assert "Undo 4 steps" in preview and "2d" in preview
    await club.tap(club.gm, preview, "Undo")
    assert (await snapshot(club))[1] == start
    assert club.said("4 steps were undone") and "Round 1" in club.board()
    assert "has passed" in await club.tap(club.ada, old_board, "Kael")
    assert "cannot be undone" in await club.tap(club.gm, preview, "Undo")
    assert b"(undone)" in await (await club.slash(club.cy, "battle log")).file()


async def test_an_undo_cannot_take_back_more_than_its_preview_showed(club):
    await ship_battle(club)
    await club.slash(club.ada, "act", action="end")
    preview = await club.slash(club.gm, "gm undo")
    await club.slash(club.bo, "act", action="end")
    assert "moved on" in await club.tap(club.gm, preview, "Undo")


async def test_the_last_blow_can_be_undone_until_the_battle_is_closed(club):
    await ship_battle(club)
    await club.slash(club.gm, "act", action="edit:end", choice="parley")
    finished = club.board()
    await club.tap(club.gm, await club.tap(club.gm, finished, "Undo"), "Undo")
    assert "has passed" in await club.tap(club.gm, finished, "Close")
    await finish(club)
    assert "Only this battle's GM" in await club.tap(club.ada, club.board(), "Close")
    await club.wait(48 * 3600)
    assert (await club.table()).saved.closed
    assert "No battle" in await club.slash(club.gm, "gm undo")


async def test_an_edit_is_made_in_a_form_and_logged_in_public(club):
    await ship_battle(club)
    edits = await club.tap(club.gm, await club.tap(club.gm, club.board(), "Act"), "Overrule")
    form = await club.pick(club.gm, await club.pick(club.gm, edits, "Advantages and Collapse"), "2")
    form = await club.fill(club.gm, await club.tap(club.gm, form, "✏️"), collapse=" 7")
    await club.press(club.gm, form, form.buttons[0])
    assert "Advantages 2 of 3, Collapse Points 7" in club.board() and club.said("7")
    assert "has passed" in await club.press(club.gm, form, form.buttons[0])


async def test_what_the_gm_prepares_in_secret_shows_only_to_the_gm(club):
    await ship_battle(club)
    await club.slash(club.gm, "act", action="edit:prepare", choice="Void wyrm")
    assert club.said("in secret") and not any("wyrm" in post for post in club.posts())
    assert "wyrm" in await club.slash(club.gm, "battle status")
    assert "wyrm" not in await club.slash(club.ada, "battle status")
    assert "Hide" not in str(await club.suggest(club.ada, "battle undo", "step"))
    assert b"wyrm" not in await (await club.slash(club.ada, "battle export")).file()


async def test_a_paused_battle_takes_no_moves(club):
    await ship_battle(club)
    board = club.board()
    await club.slash(club.gm, "gm pause")
    assert "paused" in await club.tap(club.ada, board, "Kael")
    await club.slash(club.gm, "gm resume")
    assert await club.tap(club.ada, board, "Kael") is None


async def test_a_removed_players_seat_goes_to_a_late_joiner_or_the_autopilot(club):
    await ship_battle(club)
    await club.slash(club.gm, "gm seat remove", member=club.ada)
    assert "no longer have a seat" in await club.tap(club.ada, club.board(), "Kael")
    await club.slash(club.cy, "battle join", seat="Kael")
    await club.slash(club.cy, "act", action="end")
    await club.tap(club.ada, club.board(), "Join")
    await club.slash(club.gm, "gm seat autopilot", seat="Rook")
    table = await club.table()
    assert {prompt.seat for prompt in table.waited} == set(table.playing(club.ada.id))


async def test_a_co_gm_shares_the_battle_and_a_handover_gives_it_up(club):
    await ship_battle(club)
    await club.slash(club.gm, "gm seat cogm", member=club.cy)
    assert "paused the battle" in await club.slash(club.cy, "gm pause")
    await club.slash(club.gm, "gm seat give", member=club.bo)
    assert "Only this battle's GM" in await club.slash(club.gm, "gm resume")
    assert "goes on" in await club.slash(club.bo, "gm resume")
    assert "only GM" not in await club.slash(club.bo, "battle leave")
    assert "only GM" in await club.slash(club.bo, "battle leave")


@pytest.mark.parametrize("command", ["battle start", "ship new", "library import"])
async def test_a_gm_role_limits_who_hosts(club, command):
    options = {
        "battle start": {"scenario": "toll-road"},
        "ship new": {"model": "Magpie"},
        "library import": {"file": ("a.toml", b'game="burn-bryte"\n[[enemies]]\nname="Grub"')},
    }[command]
    role = club.guild.create_role("GMs")
    assert "needs Manage Server" in await club.slash(club.gm, "setup server", gm_role=role)
    await club.slash(club.admin, "setup server", gm_role=role)
    assert "GM role" in await club.slash(club.gm, command, **options)
    assert club.posts()[1:] == [] and "admin made" in club.posts()[0]
    assert "GM role" not in await club.slash(club.member("dee", role), command, **options)


async def test_a_channel_has_one_battle_and_manage_server_can_always_end_it(club):
    await ship_battle(club)
    assert "already running" in await club.slash(club.cy, "battle start", scenario="siren-song")
    confirm = await club.slash(club.admin, "battle end")
    assert "Only this battle's GM" in await club.tap(club.cy, confirm, "Call it off")
    await club.tap(club.admin, confirm, "Call it off")
    await club.slash(club.cy, "battle start", scenario="siren-song")
    assert "Siren Song" in club.board()


async def test_text_only_posts_no_pictures_and_can_be_played_through(club):
    await club.slash(club.admin, "setup server", text_only=True)
    await ship_battle(club)
    await finish(club)
    assert not any(post.stored.attachments for post in club.posts())


async def test_undoing_the_autopilots_move_restores_exactly(club):
    await ship_battle(club)
    _, start = await snapshot(club)
    await club.slash(club.gm, "gm seat autopilot", seat="Kael")
    assert (await snapshot(club))[1] != start
    await club.tap(club.gm, await club.slash(club.gm, "gm undo"), "Undo")
    assert (await snapshot(club))[1] == start and club.said("no longer plays Kael")


async def test_a_skip_is_not_the_players_own_move(club):
    await ship_battle(club)
    await club.slash(club.gm, "gm skip", seat="Kael")
    assert "Only the GM" in await club.slash(club.ada, "battle undo")
    assert "skipped Kael" in await club.slash(club.ada, "battle catchup")


async def test_a_plain_join_takes_over_a_seat_that_was_left(club):
    await ship_battle(club)
    await club.slash(club.bo, "battle leave")
    await club.slash(club.cy, "battle join")
    table = await club.table()
    assert [table.name(seat) for seat in table.playing(club.cy.id)] == ["Rook"]


async def test_a_gm_who_skips_their_own_choice_is_told_of_in_those_words(club):
    await club.slash(club.gm, "battle start", scenario="toll-road")
    await club.tap(club.ada, club.board(), "Join")
    await club.slash(club.gm, "gm skip")
    assert club.said("The GM skipped their own choice")
