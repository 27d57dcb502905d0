"""A quiet channel that fits a phone."""

import pytest

from bot.games import GAMES
from bot.narration.markdown import escape
from bot.rules.core.prompts import Action, Choice, OneOf, Prompt, SomeOf, Text
from cogs.ui import forms, links, panel
from cogs.ui.controls import Control, Verb
from cogs.ui.layout import MOST_TEXT, Screen
from tests.cogs.budgets import SCREEN, measure
from tests.cogs.club import RADIO
from tests.cogs.plays import fleet_battle, ship_battle, snapshot, tap_on


def channel_calls(club):
    return sum(request.path.startswith("/channels/") for request in club.env.http_requests)


async def test_a_battle_of_each_game_keeps_to_the_budgets(club):
    battles = [
        await measure(club, GAMES["burn-bryte"], "toll-road"),
        await measure(club.another(), GAMES["space-empires"], "tannhill-gap"),
    ]
    assert sum(one.calls for one in battles) <= 1.5 * sum(one.taps for one in battles)
    for one in battles:
        assert 0 < one.posts <= one.turns_and_rounds and one.pings and one.most_boards == 1
        assert not (one.loud or one.pings_left or one.doubled_maps)
        assert one.tallest_ask <= SCREEN and len(one.first_buttons) == 1


async def test_joining_changes_the_board_through_the_press_and_posts_nothing(club):
    await club.slash(club.gm, "battle start", scenario="toll-road")
    before = channel_calls(club)
    for player in (club.ada, club.bo, club.cy):
        await club.tap(player, club.board(), "Join")
    assert channel_calls(club) == before and club.board().latest.count("joined") == 3
    await club.tap(club.gm, await club.slash(club.gm, "battle end"), "Call it off")
    assert club.times_said("joined") == 3 and len(club.posts()) == 2


async def test_a_press_too_old_to_use_leaves_the_edit_to_the_channel(club):
    await club.slash(club.gm, "battle start", scenario="toll-road")
    await club.tap(club.ada, club.board(), "Status")
    await club.env.advance_time(16 * 60)
    await club.slash(club.ada, "battle join")
    assert "joined" in club.board().latest


async def test_a_ping_reads_on_a_lock_screen_and_goes_once_all_have_answered(club):
    await ship_battle(club)
    [ping] = club.said("🔔")
    assert ping.text.startswith("🔔 The Toll Road · waiting for turns in round 1: <@") and "*" not in ping
    assert not (ping.silent or ping.stored.components)
    await club.tap(club.ada, club.board(), "Kael")
    await club.slash(club.gm, "gm skip", seat="Kael")
    assert [post.id for post in club.said("🔔")] == [ping.id]
    await club.slash(club.bo, "act", action="end")
    assert ping.id not in [post.id for post in club.posts()]


async def test_a_ping_that_automod_blocks_still_calls_its_people(club, errors):
    await club.slash(club.gm, "battle start", scenario="toll-road")
    await club.tap(club.ada, club.board(), "Join")
    club.env.inject_error("POST", "/channels/*/messages", status=400, code=200000)
    await club.tap(club.gm, club.board(), "Begin")
    await club.tap(club.gm, club.board(), "Declare enemy actions")
    assert "refused a ping" in errors.take() and club.said("🔔")[0].pings == [club.ada.id]


async def test_a_roll_is_silent(club):
    await club.slash(club.ada, "roll", die=8)
    assert club.posts()[0].silent


async def test_a_board_brought_down_from_under_a_summary_has_its_map_again(club):
    await fleet_battle(club, "6 BB", "6 BB")
    while not club.said("### Round 1"):
        await tap_on(club)
    assert club.said("### Round 1")[0].alts and not club.board().alts
    await club.slash(club.ada, "battle status")
    assert club.board().alts


async def test_a_vote_shows_its_question_over_its_buttons_and_pings_all_who_must_answer(club):
    await club.slash(club.gm, "battle start", scenario="siren-song")
    for player in (club.ada, club.bo, club.cy):
        await club.tap(player, club.board(), "Join")
    await club.slash(club.gm, "act", action="Advantages and Collapse", choice="3")
    await club.tap(club.gm, club.board(), "Begin")
    await club.tap(club.gm, club.board(), "Declare enemy actions")
    [ping] = [post for post in club.said("🔔") if "Lantern A asks for" in post]
    assert ping.pings == [club.ada.id, club.bo.id, club.cy.id]
    for voter, missing in ((club.ada, club.bo), (club.bo, club.cy)):
        await club.tap(voter, club.board(), "Yes")
        board = club.board()
        *_, asked, ballot, _ = board.stored.components[0]["components"]
        assert asked["content"].startswith("❓") and "Kael" in asked["content"]
        assert f"({missing.name})" in asked["content"] and f"({voter.name})" not in asked["content"]
        assert [button["label"][:2] for button in ballot["components"]] == ["Ye", "No"]
        assert club.posts()[-1].id == board.id


async def test_a_new_question_pings_though_its_phrase_has_been_used(club, monkeypatch):
    await ship_battle(club)
    rules, key = (await club.table()).rules, "first"
    real = rules.prompts

    def with_a_question(state):
        seat = next(prompt.seat for prompt in real(state) if prompt.wait)
        return [*real(state), Prompt(key, seat, "Vote", (), wait="a vote", question=f"The {key} offer?")]

    monkeypatch.setattr(rules, "prompts", with_a_question)
    for key in ("first", "first", "second"):
        await club.slash(club.gm, "act", action="edit:narrate", text="Time passes.")
        [ping] = [post for post in club.said("🔔") if "a vote" in post]
        assert f"The {key} offer?" in ping and ping.pings == [club.ada.id]


async def test_the_act_panel_leads_with_a_few_moves_and_has_the_rest_in_a_menu(club):
    await ship_battle(club)
    shown, table = await club.tap(club.ada, club.board(), "Act"), await club.table()
    actions = [
        one for prompt in table.prompts if prompt.seat in table.playing(club.ada.id) for one in prompt.actions
    ]
    first_row = next(part for part in shown.stored.components[0]["components"] if "components" in part)
    assert len(first_row["components"]) == panel.MAIN_BUTTONS and len(shown.buttons) <= 8
    assert len(shown.buttons) + sum(len(menu["options"]) for menu in shown.menus) == len(actions)


async def test_with_pictures_off_the_map_is_the_roster(club):
    await club.slash(club.admin, "setup server", text_only=True)
    await ship_battle(club)
    reply = await club.slash(club.ada, "battle map")
    assert "Kael" in reply and not reply.stored.attachments


async def test_commands_in_help_and_refusals_are_clickable_after_a_restart_too(club):
    [battle] = [one["id"] for one in club.env.backend.commands[None].values() if one["name"] == "battle"]
    for _ in range(2):
        assert f"</battle start:{battle}>" in (await club.slash(club.ada, "help")).raw
        assert f"</battle start:{battle}>" in (await club.slash(club.ada, "battle status")).raw
        await club.restart()


async def test_a_command_in_users_text_stays_text(club):
    name = "`/battle end` or /battle end"
    await club.slash(club.ada, "crew add", character="Rook", name=name)
    await club.slash(club.ada, "crew add", character="Kael")
    await ship_battle(club)
    await club.slash(club.gm, "act", action="edit:narrate", text=f"{name} </battle end:1> \\`/act\\`")
    refusals = [
        await club.slash(club.ada, "crew delete", character=typed) for typed in ("/battle start", "attle")
    ]
    assert all("/battle end" in refusal for refusal in refusals)
    assert not any("</" in post.raw.replace("\\</", "") for post in [*club.posts(), *refusals])


@pytest.mark.parametrize(
    ("advice", "shown"),
    [
        ("Use /gm undo now.", "Use </gm undo:2> now."),
        ("Make it with /act, or /act again.", "Make it with </act:1>, or </act:1> again."),
        ("See /actors and/act.", "See /actors and/act."),
        ("Name one: /act.", "Name one: /act."),
    ],
)
def test_only_whole_commands_in_the_bots_own_advice_are_linked(advice, shown):
    commands = {"act": 1, "gm undo": 2}
    assert links.linked(links.marked(advice, commands), commands) == shown


def test_a_full_message_keeps_its_commands_as_code():
    text = "x" * (MOST_TEXT - 6) + "`/act`"
    assert Screen([text], None).build(commands={"act": 10**18})[0].children[0].content == text


async def test_each_modal_has_its_own_id(club):
    ids = {(await club.slash(club.ada, "crew create")).modal["custom_id"] for _ in range(3)}
    assert len(ids) == 3


async def test_names_that_begin_alike_or_look_like_invites_are_just_names(club):
    names = ["🚀" * 55 + "A", "🚀" * 55 + "B", "discord.gg/abc"]
    for name in names:
        await club.slash(club.ada, "crew add", character="Rook", name=name)
    await club.slash(club.gm, "battle start", scenario="toll-road")
    menu = await club.tap(club.ada, club.board(), "Join as")
    await club.send(club.ada, menu, menu.menus[0]["custom_id"], [menu.menus[0]["options"][1]["value"]])
    assert names[1] in club.board()
    for invite in ("discord.gg/abc", "DISCORD.COM/invite/abc", "www.discordapp.com/invite/abc"):
        assert invite.split("/")[0][-8:] + "/" not in escape(invite)


def test_a_few_choices_in_a_modal_are_ticks_and_come_back_as_values():
    sizes = tuple(Choice(value, value.title()) for value in ("small", "large"))
    action = Action(
        "make",
        "Make",
        (Text("name", "Name", 20), OneOf("size", "Size", sizes), SomeOf("also", "Also", sizes, 0, 2)),
    )
    control = forms.action_button(action, Control(Verb.MENU), at_once=False).control
    fields = forms.modal_fields(action, control)
    modal = forms.modal("Make", fields, control, {}).to_dict()
    assert [label["component"]["type"] for label in modal["components"]] == [4, RADIO, RADIO + 1]
    submitted = {"name": "Ox", "size": "=large", "also": ["=small"]}
    assert forms.from_modal(fields, submitted) == {"name": "Ox", "size": "large", "also": ("small",)}


@pytest.mark.parametrize(
    ("data", "answer"),
    [
        (b"\xef\xbb\xbfShip,Count,Attack\r\nDD,3,1\r\nBB,2,\r\n", "3 DD a1"),
        ("3 DD".encode("utf-16"), "3 DD"),
        (b"1 DD, " * 3000, "too long"),
        (b"", "file is empty"),
    ],
    ids=["spreadsheet", "utf-16", "huge", "empty"],
)
async def test_a_fleet_can_be_given_as_a_file_in_its_form(club, data, answer):
    await club.slash(club.gm, "battle start", attacker=club.ada, defender=club.bo)
    before, modal = await snapshot(club), await club.tap(club.ada, club.board(), "Enter fleet")
    assert answer in await club.fill(club.ada, modal, **{"fleet.file": [("fleet.csv", data)]})
    assert (await snapshot(club) != before) == ("DD" in answer)
