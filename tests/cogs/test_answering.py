"""Answers get through when Discord refuses the usual way, or the server's lock is held."""

import asyncio
from functools import partial

import pytest

from bot.rules.core.prompts import Choice, OneOf, SomeOf
from cogs.interactions import first_answer, router
from cogs.ui import forms
from cogs.ui.controls import Control, Verb
from tests.cogs.plays import owed, results, ship_battle

CALLBACK = ("POST", "/interactions/*/*/callback")
EDITS = (("PATCH", "/channels/*/messages/*"), ("PATCH", "/webhooks/*/*/messages/*"))


async def while_locked(club, monkeypatch, action):
    """The result of an action that finds the server's lock held for longer than it can wait."""
    monkeypatch.setattr(first_answer, "PATIENCE", 0)  # simcord runs no timer while a lock is awaited.

    async def not_yet(**_):
        pass

    async with club.bot.referee.store.open(club.guild.id):
        club.env._settle_internal = not_yet
        result = await action()
        del club.env._settle_internal
        await asyncio.sleep(0.15)
        answered = result.acknowledged
    await club.env.settle()
    monkeypatch.setattr(first_answer, "PATIENCE", 2)
    return result, answered


async def sheets(club):
    async with club.bot.referee.store.open(club.guild.id) as db:
        return [list(await db.execute_fetchall(f"SELECT * FROM {name}")) for name in ("belongings", "offers")]


@pytest.mark.parametrize("refusals", [1, 2])
async def test_a_fleet_typed_while_the_board_was_replaced_counts(club, refusals):
    await club.slash(club.gm, "battle start", attacker=club.ada, defender=club.bo)
    form = await club.press(club.ada, club.board(), club.board().has(Verb.TYPE)[0])
    before = (await club.table()).saved.step
    club.env.inject_error(*CALLBACK, status=404, code=10008, times=refusals)
    if refusals == 1:
        assert "Cruiser" in await club.fill(club.ada, form, fleet="3 CA")
    else:
        with pytest.raises(AssertionError, match="never answered"):
            await club.fill(club.ada, form, fleet="3 CA")
    assert (await club.table()).saved.step > before


async def test_a_press_on_a_replaced_board_counts(club, opening):
    button = await opening(club)
    club.env.inject_error(*CALLBACK, status=404, code=10008)
    await club.press(club.ada, club.board(), button)
    assert results(club) and not await owed(club)


@pytest.mark.parametrize("button", ["Join", "Kael"], ids=["a new map", "a board that becomes a post"])
async def test_a_refused_edit_of_the_board_is_sent_afresh(club, button):
    await (
        ship_battle(club) if button == "Kael" else club.slash(club.gm, "battle start", scenario="toll-road")
    )
    board = club.board()
    for route in EDITS:
        club.env.inject_error(*route, status=400, code=50035)
    await club.tap(club.ada, board, button)
    assert club.board().id != board.id and club.board().alts and not await owed(club)
    assert board.id not in [post.id for post in club.posts()]


@pytest.mark.parametrize("command", ["battle export", "battle log", "battle map"])
async def test_a_file_refused_in_an_edit_follows_in_private(club, command):
    await ship_battle(club)
    club.env.inject_error(*EDITS[1], status=400, code=50035)
    reply = await club.slash(club.gm, command)
    assert reply.stored.is_ephemeral and await reply.file()


async def test_the_board_names_people_without_mentions(club, opening):
    await opening(club)
    status = await club.tap(club.cy, club.board(), "Status")
    assert "(ada)" in club.board() and "ada" in status and "<@" not in club.board().raw + status.raw


async def test_a_roll_that_waits_for_the_lock_is_acknowledged_and_posted(club, monkeypatch):
    await club.slash(club.ada, "crew add", character="Kael")
    roll = partial(club.ada.slash, club.channel, "roll", skill="ranged")
    _, answered = await while_locked(club, monkeypatch, roll)
    [post] = club.posts()
    assert answered and "ada" in post and "Kael" in post


async def test_a_roll_that_cannot_be_answered_changes_nothing(club, monkeypatch):
    await club.slash(club.ada, "crew add", character="Kael")
    before = await sheets(club)
    club.env.inject_error(*CALLBACK, status=404, code=10062)
    await while_locked(club, monkeypatch, partial(club.ada.slash, club.channel, "roll", skill="ranged"))
    assert await sheets(club) == before and not club.posts()


async def test_a_command_gives_up_before_its_reply_would_expire(club, monkeypatch):
    before = await sheets(club)
    monkeypatch.setattr(router, "LONGEST_WAIT", 0)
    add = partial(club.ada.slash, club.channel, "crew add", character="Kael")
    result, _ = await while_locked(club, monkeypatch, add)
    assert "busy for too long" in club.reply(result) and await sheets(club) == before


async def test_a_form_that_waits_for_the_lock_comes_behind_a_button(club, monkeypatch):
    create = partial(club.ada.slash, club.channel, "crew create")
    result, answered = await while_locked(club, monkeypatch, create)
    offer = club.reply(result)
    form = await club.press(club.ada, offer, offer.buttons[0])
    assert answered and "Saved" in await club.fill(club.ada, form, name="Odile")


@pytest.mark.parametrize("may_post", [True, False])
async def test_a_call_for_a_roll_pings_in_plain_text_and_is_no_reply(club, may_post):
    await club.slash(club.ada, "crew add", character="Kael")
    form = await club.tap(club.gm, await club.slash(club.gm, "gm call"), "Call for a roll")
    club.grant(send_messages=may_post)
    values = {part["component"]["custom_id"]: part["component"] for part in form.modal["components"]}
    answers = {"who": [values["who"]["options"][0]["value"]], "skill": ["=ranged"], "reason": ""}
    answers["complexity"] = values["complexity"].get("value") or ["=2"]
    result = await club.gm.submit_modal(form, answers)
    post, ping = club.posts()
    assert ping.stored.content.startswith("📣 gm calls for a roll") and list(ping.pings) == [club.ada.id]
    assert post.silent and post.labels == ["Roll for Kael"] and bool(result.followups) != may_post


@pytest.mark.parametrize(("size", "others"), [(28, 0), (60, 0), (28, 4)])
@pytest.mark.parametrize("several", [True, False])
async def test_every_choice_of_a_long_menu_can_be_reached_in_a_form(size, others, several):
    choices = tuple(Choice(f"k{number}", f"Kit {number}") for number in range(size))
    field = SomeOf("kit", "Kit", choices, 0, 2) if several else OneOf("kit", "Kit", choices)
    fields = [field, *(OneOf(f"other{number}", "Other", choices[:2]) for number in range(others))]
    for choice in choices:
        wanted = (choice.value,) if several else choice.value
        shown = forms.modal("Form", fields, Control(Verb.TYPED), {"kit": wanted}).to_dict()["components"]
        parts = [label["component"] for label in shown]
        assert len(parts) <= 5 and all(len(part.get("options", ())) <= 25 for part in parts)
        untouched = {
            part["custom_id"]: [one["value"] for one in part["options"] if one.get("default")]
            if "options" in part
            else part.get("value", "")
            for part in parts
        }
        assert forms.from_modal(fields, untouched)["kit"] == wanted


async def test_crew_create_offers_all_of_a_servers_equipment(club):
    text = "".join(f'[[equipment]]\nname = "Gadget {number}"\n' for number in range(28))
    await club.slash(
        club.admin, "library import", file=("gear.toml", b'game = "burn-bryte"\n' + text.encode())
    )
    form = await club.slash(club.ada, "crew create")
    assert "Gadget 27" in await club.fill(club.ada, form, name="Odile", **{"equipment.more": ["=Gadget 27"]})
