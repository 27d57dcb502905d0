"""Taking a seat and giving it up."""

from typing import Annotated

import discord
from aiosqlite import Connection

from bot.battles.carry_over import settlement
from bot.battles.model.step import Step
from bot.battles.model.table import Table
from bot.battles.moderation import seating
from bot.battles.playing import play
from bot.narration.english import listing
from bot.narration.markdown import escape
from bot.refusals import Lent, NotNow, Stale
from bot.rules.core.commands import Command
from bot.rules.core.names import find, is_named
from bot.rules.core.prompts import Choice, OneOf
from bot.rules.core.seats import GM, NEWCOMER
from bot.store import belongings
from cogs.commands.options import person
from cogs.interactions import allow, replies
from cogs.interactions.call import Call
from cogs.interactions.completion import Typed
from cogs.interactions.features import Feature, Param, source
from cogs.ui import forms, panel
from cogs.ui.controls import Control, Verb
from cogs.ui.layout import BLUE, Block, Menu, Screen, picked

FEATURE = Feature()

KEPT, SEAT, NEW = "kept:", "seat:", "new:"


async def _busy(db: Connection, table: Table, user: int) -> dict[int, tuple[str, Table]]:
    """By id, the name of each of this person's own that another battle is using, and that battle."""
    owned = await belongings.owned(db, user, table.game.keeping.personal, table.saved.campaign)
    return {
        kept.id: (kept.name, other)
        for kept in (owned if table.battle.counts and seating.way_in(table) else [])
        for other in await settlement.borrowers(db, table.game, kept)
        if not (other.battle.over or other.id == table.id)
    }


async def _ways(db: Connection, table: Table, user: int) -> list[Choice]:
    """Every way in for this person, best first: a seat that someone left, their own, then the rest."""
    ways = []
    if prompt := seating.way_in(table):
        owned = await belongings.owned(db, user, table.game.keeping.personal, table.saved.campaign)
        taken = {*await _busy(db, table, user), *table.rules.settle(table.state)} if owned else set()
        # The latest first: someone who has just made a character means to play them.
        ways += [
            Choice(f"{KEPT}{one.id}", one.name, "Your own") for one in owned[::-1] if one.id not in taken
        ]
        for action in prompt.actions:
            if action.quick and isinstance(field := action.fields[0], OneOf):
                ranked = sorted(field.choices, key=lambda choice: choice.value != field.default)
                ways += [Choice(NEW + choice.value, choice.label, choice.detail) for choice in ranked]
    vacant = [seat for seat in table.seats if seat != GM and table.vacant(seat)]
    left = {holder.seat for holder in table.people.ever_seated}
    empty = [Choice(SEAT + seat, table.name(seat), "Already in the battle") for seat in vacant]
    abandoned = [
        way for way, seat in zip(empty, vacant, strict=True) if seat in left or table.battle.imported
    ]
    return abandoned + ways + [way for way in empty if way not in abandoned]


async def _take(step: Step, call: Call, way: str) -> None:
    table, prompt = step.table, seating.way_in(step.table)
    if way.startswith(SEAT) and way.removeprefix(SEAT) in table.seats:
        seating.claim(step, call.actor, way.removeprefix(SEAT))
        return
    for kept in await belongings.owned(step.db, call.user, table.game.keeping.personal, table.saved.campaign):
        if prompt and way == f"{KEPT}{kept.id}":
            await seating.enter_with(step, call.actor, kept)
            return
    for action in prompt.actions if prompt and way.startswith(NEW) else ():
        if prompt and action.quick:
            command = Command(action.name, {action.fields[0].name: way.removeprefix(NEW)})
            await play.answer(step, call.actor, prompt, command)
            return
    raise Stale("That way in has closed.")


async def _join(call: Call, battle_id: int | None, typed: str | None = None, way: str | None = None) -> None:
    if typed is None and way is None:
        table = await call.look(battle_id)
        if table.battle.imported and any(seat != GM and table.vacant(seat) for seat in table.seats):
            await _ask(call, Control(Verb.JOIN_AS, table.id))
            return
    async with call.change(battle_id) as step:
        busy = [] if way else list((await _busy(step.db, step.table, call.user)).values())
        ways = [] if way else await _ways(step.db, step.table, call.user)
        for name, other in busy:
            if typed and is_named(typed, [name]) and not is_named(typed, (one.label for one in ways)):
                raise Lent(
                    name,
                    other.id,
                    next(
                        (one.key for one in other.saved.loans if (one.owner, one.name) == (call.user, name)),
                        0,
                    ),
                )
        seating.require_seatless(step.table, call.user)
        if way is None:
            if not ways:
                raise NotNow("Every seat is taken.", seating.how_to_get_a_seat(step.table))
            if typed and any(one.value == SEAT + typed.strip().lower() for one in ways):
                typed = SEAT + typed.strip().lower()
            way = (
                find(typed, ways, lambda one: [one.label], "character or seat", value=lambda one: one.value)
                if typed
                else ways[0]
            ).value
        await _take(step, call, way)
    if seats := step.table.playing(call.user):
        if busy and not typed:
            away = listing((f"{escape(name)} is in <#{other.saved.channel}>" for name, other in busy), 3)
            call.preface = f"{away}, so you play {escape(step.table.name(seats[-1]))} here."
        await replies.report(call, step, NEWCOMER)
        if call.preface:
            await call.say()
    else:
        await call.say(
            "You have seen the other side's secrets, so I have asked them. The seat is yours if they agree."
        )


@source(who=allow.anyone)
async def _way_names(call: Call, _: str) -> list[Choice]:
    async with call.db() as db:
        ways = await _ways(db, await call.referee.find(db, call.actor), call.user)
    return [Choice(way.value, f"{way.label} · {way.detail}") for way in ways]


@FEATURE.command(
    "battle join", "Take a seat: a side, your own character or a ready-made one", who=allow.anyone
)
async def join(
    call: Call,
    seat: Annotated[
        Typed | None,
        Param("Who to play. Leave it out for your own character, or the first one free", _way_names),
    ] = None,
) -> None:
    await _join(call, None, seat)


@FEATURE.handles(Verb.JOIN, who=allow.anyone)
async def _join_at_once(call: Call, control: Control) -> None:
    await _join(call, control.battle)


@FEATURE.handles(Verb.CLAIM, who=allow.anyone)
async def _claim(call: Call, control: Control) -> None:
    await _join(call, control.battle, way=SEAT + control.seat)


@FEATURE.handles(Verb.JOIN_AS, who=allow.anyone)
async def join_as(call: Call, control: Control) -> None:
    if call.inputs.values and not call.inputs.next_page:
        async with call.db() as db:
            ways = await _ways(db, await call.referee.find(db, call.actor, control.battle), call.user)
        await _join(
            call, control.battle, way=next(iter(picked(ways, call.inputs.values)), call.inputs.choice)
        )
    else:
        await _ask(call, control)


async def _ask(call: Call, control: Control) -> None:
    async with call.db() as db:
        table = await call.referee.find(db, call.actor, control.battle)
        seating.require_seatless(table, call.user)
        ways = await _ways(db, table, call.user)
    blocks: list[Block] = ["### Which seat is yours?" if table.battle.imported else "### Who will you play?"]
    blocks.append(Menu("Pick one", control.but(page=control.page + bool(call.inputs.values)), ways))
    if prompt := seating.way_in(table):
        place = panel.control_for(table, prompt)
        blocks.append(
            [forms.action_button(one, place, at_once=False) for one in prompt.actions if not one.quick]
        )
    await call.show(Screen(blocks, BLUE))


@FEATURE.handles(Verb.AUTOPILOT, who=allow.anyone)
async def _fill_with_autopilot(call: Call, control: Control) -> None:
    async with replies.reported(call, control.battle) as step:
        if not (sides := seating.open_sides(step.table)):
            raise Stale("Every side has a player.")
        for side in sides:
            seating.hand_to_autopilot(step, side, True)


@FEATURE.command("battle leave", "Give up your seat, for someone else to take", who=allow.anyone)
async def leave(
    call: Call,
    to: Annotated[discord.User | None, Param("Who takes over, with your fleet, cards and orders")] = None,
) -> None:
    async with replies.reported(call) as step:
        if to:
            seating.pass_on(step, person(to))
        else:
            seating.leave(step)


@FEATURE.command("battle autopilot", "Let the bot play your seat, or take it back", who=allow.anyone)
async def autopilot(
    call: Call, on: Annotated[bool, Param("True to let the bot play, False to take over again")]
) -> None:
    async with replies.reported(call) as step:
        if not (seats := step.table.playing(step.user)):
            raise NotNow("You have no seat of your own.", "A GM can use /gm seat autopilot for any seat.")
        for seat in seats:
            seating.hand_to_autopilot(step, seat, on)
