"""/gm: running the enemies, overruling the rules, and deciding who sits where."""

from enum import StrEnum
from typing import Annotated

import discord
from discord.app_commands import Range

from bot.battles.model.step import Step
from bot.battles.moderation import deadlines, seating
from bot.battles.moderation.narration import NARRATE
from bot.battles.moderation.seating import Reseated
from bot.narration.english import listing
from bot.narration.markdown import escape
from bot.refusals import NoBattle, Stale
from bot.rules.core.seats import GM
from bot.store.pending import offers
from bot.store.people import NOBODY
from cogs.commands import options
from cogs.commands.battle import acting
from cogs.commands.options import person
from cogs.interactions import allow, replies
from cogs.interactions.announcing import announce
from cogs.interactions.button_data import recall
from cogs.interactions.call import Call
from cogs.interactions.completion import Typed
from cogs.interactions.features import Feature, GmTopic, Param, Rule, Run, SlashCommand
from cogs.ui.controls import Control
from cogs.ui.layout import GOLD, Button, Screen

FEATURE = Feature(
    groups={
        "gm": "Run and moderate the battle in this channel",
        "gm enemy": "Run the enemies",
        "gm edit": "Overrule the rules. Every edit is noted in public",
        "gm seat": "Decide who plays what",
    }
)


# Each opens the actions that a game files under these topics.
_TOPICS = [
    ("gm enemy spawn", "spawn", "Bring in enemies, allies or reinforcements"),
    ("gm enemy name", "rename", "Give an enemy or ally a name of its own"),
    ("gm enemy invent", "invent", "Make up an enemy or ally on the spot"),
    ("gm enemy declare", "declare", "Choose what an enemy will do"),
    ("gm enemy move", "move", "Choose where an enemy goes"),
    ("gm enemy collapse", "collapse", "Spend Collapse Points"),
    (
        "gm edit token",
        "token rename invent",
        "Change, name or remove a character, token or Group, or make one up",
    ),
    ("gm edit field", "ship field", "Change the ship and its hazards, or the terrain and colony"),
    ("gm edit points", "points tech", "Change Advantages, Collapse Points, Nova Points or tech"),
    ("gm edit objective", "objective", "Set an objective, or meet, fail or reveal one"),
    ("gm edit secret", "secret", "Prepare or reveal something hidden"),
    ("gm edit end", "end", "End the battle by surrender or parley"),
    ("gm narrate", "narrate", "Describe what happens, in a battle or between them"),
    ("gm call", "call", "Call for a roll. Between battles, of several characters at once"),
    ("gm advance", "advance", "Move on to the next phase"),
    ("gm defaults", "settings", "Set your standing choices and the table's options"),
]


class Seating(StrEnum):
    TAKE_BACK = "reseat"


async def _topic_here(call: Call, topic: str) -> GmTopic | None:
    """Return the topic as it serves between battles, unless it belongs to the channel's battle."""
    if topic not in call.registry.topics:
        return None
    try:
        # Narration has one form, in a battle or not.
        if topic != NARRATE and not (await call.look()).battle.over:
            return None
    except NoBattle:
        pass
    return call.registry.topics[topic]


def _gm_of(topic: str) -> Rule:
    """The battle's GM. A topic that also serves between battles has its own rule there."""

    async def rule(call: Call) -> None:
        between = await _topic_here(call, topic)
        await (between.who if between else allow.battle_gm("overrule the rules"))(call)

    return rule


def _opener(topic: str) -> Run:
    async def open_topic(call: Call) -> None:
        if between := await _topic_here(call, topic):
            await between.run(call)
        else:
            await acting.open_topic(call, topic, overrule=True)

    return open_topic


FEATURE.commands += [SlashCommand(path, text, _opener(topic), _gm_of(topic)) for path, topic, text in _TOPICS]


@FEATURE.command("gm pause", "Stop play and the clock", who=allow.battle_gm("pause or resume"))
async def pause(call: Call) -> None:
    async with replies.reported(call) as step:
        deadlines.pause(step, True)


@FEATURE.command("gm resume", "Go on after a pause", who=allow.battle_gm("pause or resume"))
async def resume(call: Call) -> None:
    async with replies.reported(call) as step:
        deadlines.pause(step, False)


@FEATURE.command(
    "gm skip", "Take the default for a seat that play is waiting on", who=allow.battle_gm("skip a seat")
)
async def skip(
    call: Call,
    seat: Annotated[
        Typed | None, Param("The seat to skip. Leave it out to skip all that are waited on", options.seats)
    ] = None,
) -> None:
    async with replies.reported(call) as step:
        await deadlines.skip(step, seating.find_seat(step.table, seat) if seat else None)


@FEATURE.command(
    "gm deadline",
    "Set how long each wait can last before defaults apply",
    who=allow.battle_gm("set a deadline"),
)
async def deadline(
    call: Call,
    hours: Annotated[Range[float, 0.0, 336.0], Param("Hours allowed for each wait, or 0 for no deadline")],
) -> None:
    async with replies.reported(call) as step:
        deadlines.set_deadline(step, hours)


@FEATURE.command(
    "gm seat give",
    "Give a seat to someone, or hand over the whole battle",
    who=allow.battle_gm("give a seat away"),
)
async def give(
    call: Call,
    member: Annotated[discord.User, Param("Who gets it")],
    seat: Annotated[
        Typed | None, Param("The seat to give. Leave it out to make them the GM in your place", options.seats)
    ] = None,
) -> None:
    async with call.change() as step:
        given = seating.find_seat(step.table, seat) if seat else GM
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


async def _undo_button(call: Call, step: Step, reseated: Reseated | None) -> list[Button]:
    if reseated is None:
        return []
    number = await offers.add(step.db, call.user, reseated, step.now)
    return [Button("Undo", Control(Seating.TAKE_BACK, step.table.id, number))]


@FEATURE.handles(Seating.TAKE_BACK, who=allow.anyone)
async def _take_back(call: Call, control: Control) -> None:
    async with call.change(control.battle) as step:
        reseated = await recall(call, control.ref, Reseated, step.db)
        if reseated.battle != step.table.id:
            raise Stale
        await seating.take_back(step, reseated)
        await offers.remove(step.db, control.ref)
    await call.say("Undone. The seats are as they were.")


@FEATURE.command("gm seat autopilot", "Let the bot play a seat, or stop it", who=allow.anyone)
async def autopilot(
    call: Call,
    seat: Annotated[Typed, Param("The seat", options.seats)],
    on: Annotated[bool, Param("True to let the bot play, False to stop it")] = True,
) -> None:
    async with replies.reported(call) as step:
        seating.hand_to_autopilot(step, seating.find_seat(step.table, seat), on)


@FEATURE.command(
    "gm seat remove",
    "Take a member out of the battle, leaving their seats open",
    who=allow.battle_gm("remove a player"),
)
async def remove(call: Call, member: Annotated[discord.User, Param("Who to remove")]) -> None:
    async with call.change() as step:
        reseated = seating.remove(step, member.id)
        undo = await _undo_button(call, step, reseated)
    seats = listing(escape(step.table.name(one)).replace("The GM", "the GM") for one in reseated.holders)
    await call.say(f"{escape(member.display_name)} no longer plays {seats}.", undo)


@FEATURE.command("gm seat cogm", "Add a second GM", who=allow.battle_gm("add a co-GM"))
async def cogm(call: Call, member: Annotated[discord.User, Param("Who to add")]) -> None:
    async with replies.reported(call) as step:
        seating.add_gm(step, person(member))


@FEATURE.command(
    "gm seat takeover", "Become a GM of this battle, with Manage Server or the GM role", who=allow.rescuer
)
async def takeover(call: Call) -> None:
    async with replies.reported(call) as step:
        await seating.take_over(step, call.actor)
    owners = sorted(
        {one.user for one in step.table.people.ever_seated if one.seat == GM} - {call.user, NOBODY}
    )
    if owners and GM in step.table.seats:
        told = f"{escape(call.actor.name)} stepped in as a GM, and can now see what is hidden in this battle."
        await announce(call, Screen([told], GOLD, owners), "has stepped in as a GM")


@FEATURE.command("orders", "Set your standing orders, pace and presets", who=allow.anyone)
async def orders(call: Call) -> None:
    await acting.open_topic(call, "orders", overrule=False)
