"""/gm: running the enemies, overruling the rules, and deciding who sits where."""

from enum import StrEnum

import discord
from discord import app_commands

from bot.battles.model.step import Step
from bot.battles.model.table import Table
from bot.battles.moderation import deadlines, seating
from bot.battles.moderation.seating import Reseated
from bot.narration.english import listing
from bot.narration.markdown import escape
from bot.refusals import Stale
from bot.rules.core.seats import GM, SeatId
from bot.store import offers
from cogs.commands.battle import acting, between_battles
from cogs.commands.groups import gm
from cogs.commands.options import person
from cogs.interactions import completion, replies
from cogs.interactions.call import Call, Interaction, handles
from cogs.interactions.completion import Typed
from cogs.ui.controls import Control
from cogs.ui.layout import Button

enemy = app_commands.Group(name="enemy", description="Run the enemies", parent=gm)
edit = app_commands.Group(
    name="edit", description="Overrule the rules. Every edit is noted in public", parent=gm
)
seat = app_commands.Group(name="seat", description="Decide who plays what", parent=gm)

# Each opens the actions that a game files under these topics.
_TOPICS = [
    (enemy, "spawn", "spawn", "Bring in enemies, allies or reinforcements"),
    (enemy, "name", "rename", "Give an enemy or ally a name of its own"),
    (enemy, "invent", "invent", "Make up an enemy or ally on the spot"),
    (enemy, "declare", "declare", "Choose what an enemy will do"),
    (enemy, "move", "move", "Choose where an enemy goes"),
    (enemy, "collapse", "collapse", "Spend Collapse Points"),
    (
        edit,
        "token",
        "token rename invent",
        "Change, name or remove a character, token or Group, or make one up",
    ),
    (edit, "field", "ship field", "Change the ship and its hazards, or the terrain and colony"),
    (edit, "points", "points tech", "Change Advantages, Collapse Points, Nova Points or tech"),
    (edit, "objective", "objective", "Set an objective, or meet, fail or reveal one"),
    (edit, "secret", "secret", "Prepare or reveal something hidden"),
    (edit, "end", "end", "End the battle by surrender or parley"),
    (gm, "narrate", "narrate", "Describe what happens, in a battle or between them"),
    (gm, "call", "call", "Call for a roll. Between battles, of several characters at once"),
    (gm, "advance", "advance", "Move on to the next phase"),
    (gm, "defaults", "settings", "Set your standing choices and the table's options"),
]


class Seating(StrEnum):
    TAKE_BACK = "reseat"


def _add_topic(group: app_commands.Group, name: str, topic: str, description: str) -> None:
    @group.command(name=name, description=description)
    async def open_topic(interaction: Interaction) -> None:
        call = Call(interaction)
        if not await between_battles.take_topic(call, topic):
            await acting.open_topic(call, topic, overrule=True)


for _topic in _TOPICS:
    _add_topic(*_topic)


@gm.command(name="pause", description="Stop play and the clock")
async def pause(interaction: Interaction) -> None:
    async with replies.reported(interaction) as step:
        deadlines.pause(step, True)


@gm.command(name="resume", description="Go on after a pause")
async def resume(interaction: Interaction) -> None:
    async with replies.reported(interaction) as step:
        deadlines.pause(step, False)


@gm.command(name="skip", description="Take the default for a seat that play is waiting on")
@app_commands.describe(seat="The seat to skip. Leave it out to skip all that are waited on")
@app_commands.autocomplete(seat=completion.seats)
async def skip(interaction: Interaction, seat: Typed | None = None) -> None:
    async with replies.reported(interaction) as step:
        await deadlines.skip(step, seating.find_seat(step.table, seat) if seat else None)


@gm.command(name="deadline", description="Set how long each wait can last before defaults apply")
@app_commands.describe(hours="Hours allowed for each wait, or 0 for no deadline")
async def deadline(interaction: Interaction, hours: app_commands.Range[float, 0.0, 336.0]) -> None:
    async with replies.reported(interaction) as step:
        deadlines.set_deadline(step, hours)


def _seat_or_gm(table: Table, typed: str | None) -> SeatId:
    return seating.find_seat(table, typed) if typed else GM


@seat.command(name="give", description="Give a seat to someone, or hand over the whole battle")
@app_commands.describe(
    member="Who gets it", seat="The seat to give. Leave it out to make them the GM in your place"
)
@app_commands.autocomplete(seat=completion.seats)
async def give(interaction: Interaction, member: discord.User, seat: Typed | None = None) -> None:
    call = Call(interaction)
    async with call.change() as step:
        given = _seat_or_gm(step.table, seat)
        former = listing(
            escape(one.name) for one in step.table.people.holders(given) if one.user != member.id
        )
        undo = await _undo_button(call, step, seating.give(step, given, person(member)))
    if not undo:
        await replies.report(call, step)
        return
    name = escape(member.display_name)
    told = (
        f"{name} is now this battle's only GM. To give them one seat instead, undo this and name the `seat`."
        if given == GM
        else f"{name} now plays {escape(step.table.name(given))}{former and f', in place of {former}'}."
    )
    await call.say(f"{told}\n-# You can undo this for 15 minutes, or until they act.", undo)


async def _undo_button(call: Call, step: Step, change: Reseated | None) -> list[Button]:
    if change is None:
        return []
    number = await offers.add(step.db, call.user, change, step.now)
    return [Button("Undo", Control(Seating.TAKE_BACK, step.table.id, number))]


@handles(Seating.TAKE_BACK)
async def _take_back(call: Call, control: Control) -> None:
    async with call.change(control.battle) as step:
        change = await call.recall(control.ref, Reseated, step.db)
        if change.battle != step.table.id:
            raise Stale
        seating.take_back(step, change)
        await offers.remove(step.db, control.ref)
    await call.say("Undone. The seats are as they were.")


@seat.command(name="autopilot", description="Let the bot play a seat, or stop it")
@app_commands.describe(seat="The seat", on="True to let the bot play, False to stop it")
@app_commands.autocomplete(seat=completion.seats)
async def autopilot(interaction: Interaction, seat: Typed, on: bool = True) -> None:
    async with replies.reported(interaction) as step:
        seating.hand_to_autopilot(step, seating.find_seat(step.table, seat), on)


@seat.command(name="remove", description="Take a member out of the battle, leaving their seats open")
@app_commands.describe(member="Who to remove")
async def remove(interaction: Interaction, member: discord.User) -> None:
    call = Call(interaction)
    async with call.change() as step:
        change = seating.remove(step, member.id)
        undo = await _undo_button(call, step, change)
    seats = listing(escape(step.table.name(one)).replace("The GM", "the GM") for one in change.holders)
    await call.say(f"{escape(member.display_name)} no longer plays {seats}.", undo)


@seat.command(name="cogm", description="Add a second GM")
@app_commands.describe(member="Who to add")
async def cogm(interaction: Interaction, member: discord.User) -> None:
    async with replies.reported(interaction) as step:
        seating.add_gm(step, person(member))


@seat.command(name="takeover", description="Become a GM of this battle, with Manage Server or the GM role")
async def takeover(interaction: Interaction) -> None:
    async with replies.reported(interaction) as step:
        await seating.take_over(step, Call(interaction).actor)


@app_commands.command(name="orders", description="Set your standing orders, pace and presets")
async def orders(interaction: Interaction) -> None:
    await acting.open_topic(Call(interaction), "orders", overrule=False)
