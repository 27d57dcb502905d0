"""/attack: a battle that needs only one more visit, by the defender."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import StrEnum
from functools import partial
from typing import Annotated

import discord
from discord.app_commands import Range
from msgspec import Struct
from msgspec.structs import replace

from bot.battles.carry_over import lending
from bot.battles.model.step import Step
from bot.battles.moderation import lifecycle
from bot.battles.playing import play
from bot.battles.referee import IfBusy
from bot.campaigns import directory, inventory, management
from bot.games import SPACE_EMPIRES
from bot.gate import server
from bot.narration.english import lines, listing
from bot.narration.markdown import escape, escape_lines, shorten
from bot.refusals import NotAllowed, Occupied
from bot.rules.core.commands import Command
from bot.rules.core.names import fold, nearest
from bot.rules.core.prompts import Choice, Prompt, Text
from bot.rules.core.refusals import Ambiguous, BadContent, IllegalChoice, Refusal
from bot.space_empires import battlefield
from bot.space_empires.economy.model.books import Estate
from bot.space_empires.economy.model.limits import LONGEST_PLACE, one_line
from bot.space_empires.narration.books import in_order
from bot.space_empires.rules.enums import ATTACKER, DEFENDER, LONGEST_FLEET, Pace, UnitKind
from bot.space_empires.rules.model.state import ATTACKING
from bot.space_empires.rules.prompts.fleets.skirmish import FIGHT
from bot.space_empires.rules.units.fleets import Fleet, write
from bot.store import battles
from bot.store.campaigns import Campaign
from bot.store.pending import offers
from cogs.interactions import allow, threads
from cogs.interactions.button_data import recall, remember
from cogs.interactions.call import Call
from cogs.interactions.campaigns.transactions import campaign_in_use
from cogs.interactions.completion import Typed, named
from cogs.interactions.failures import correcting_buttons, refusal_text
from cogs.interactions.features import Feature, Param, source
from cogs.interactions.modals import DAY
from cogs.interactions.replies import posting_failed
from cogs.space_empires.empire.game import sessions
from cogs.space_empires.fleet import Notation
from cogs.space_empires.matchups import DESCRIPTIONS, terrains
from cogs.space_empires.own_empire import empire, look, read, whole_library
from cogs.ui import forms
from cogs.ui.controls import Control, Verb
from cogs.ui.layout import RED, Button, Screen

FEATURE = Feature()

LONGEST_READ_BACK = 1500
_COUNTERS_SO_FAR = re.compile(r".*#\d+[\s,]+")
_BARE_COUNTERS = re.compile(r"(?:[^\W\d]++[ -]?\d++[\s,]*+)++")
_STAY_HOME = (UnitKind.FIXED, UnitKind.MINE)


class AttackVerb(StrEnum):
    SEND = "attack.send"
    EDIT = "attack.edit"
    EDITED = "attack.edited"


class AttackOptions(Struct, tag="attack"):
    """The options of one `/attack`, and the campaign that it was given in."""

    campaign: int
    rival: int
    name: str
    groups: str
    place: str
    terrain: str = ""
    colony: int | None = None
    barren: bool = False
    pace: str = ""


@source(who=allow.anyone)
async def _forces(call: Call, typed: str) -> list[Choice]:
    """The caller's places, free counters and saved fleets. After a counter, each other that could follow."""
    own = await look(call)
    free = [
        group
        for group in in_order(own.books.estate)
        if group.number and not group.battle and own.catalogue.unit(group.unit).kind not in _STAY_HOME
    ]
    if earlier := _COUNTERS_SO_FAR.match(typed):
        listed = re.split(r"[\s,]+", earlier[0].lower())
        more = (earlier[0] + group.name for group in free if group.name.lower() not in listed)
        return named((typed.strip(), *more))
    places = dict.fromkeys(group.place for group in free if group.place)
    counters = (Choice(group.name, group.name, group.place) for group in free)
    return [*named(places), *counters, *named(fleet.name for fleet in own.empire.fleets)]


@source(who=allow.anyone)
async def _places(call: Call, _: str) -> list[Choice]:
    """Only the caller's own: a rival's places are secret."""
    return named(filter(None, (await empire(call)).books.estate.places))


async def _may_attack(call: Call) -> None:
    async with call.db() as db:
        playing = await sessions.playing(db, await directory.here(db, SPACE_EMPIRES, call.actor))
        await server.require_host_or_player(db, call.actor, playing, "start a battle")


@FEATURE.command("attack", "Space Empires: attack a rival, who has only to answer", who=_may_attack)
async def attack(
    call: Call,
    rival: Annotated[discord.Member, Param("Who defends")],
    groups: Annotated[
        Notation, Param("Counters (CA#1 DD#2), a place that they are at, or a saved or typed fleet", _forces)
    ],
    place: Annotated[Range[str, 1, LONGEST_PLACE], Param("Where you attack. Everyone sees this", _places)],
    terrain: Annotated[Typed | None, Param(DESCRIPTIONS["terrain"], terrains)] = None,
    colony: Annotated[Range[int, 0, 30] | None, Param(f"{DESCRIPTIONS['colony']}, if you know it")] = None,
    barren: Annotated[bool, Param(DESCRIPTIONS["barren"])] = False,
    pace: Annotated[
        str,
        Param(
            "How often you are asked. By default as last time, or else never",
            choices={one.label: one.value for one in Pace},
        ),
    ] = "",
) -> None:
    if rival.bot or rival.id == call.user:
        raise IllegalChoice(
            "A bot cannot defend." if rival.bot else "You cannot attack yourself.",
            "Name another player. To fight aliens or a Doomsday Machine, use /battle start.",
        )
    async with call.db() as db:
        campaign = await campaign_in_use(call, db, SPACE_EMPIRES)
    who = rival.id, rival.display_name
    await _send(call, AttackOptions(campaign.key, *who, groups, place, terrain or "", colony, barren, pace))


async def _send(call: Call, order: AttackOptions, offer: int = 0) -> None:
    """Open the battle: here, or else in a thread, or else in the queue. That uses up any `offer`."""
    here, read_back, no_thread = call.actor, list[str](), ""
    start = partial(_open, call, order, offer, read_back)
    try:
        try:
            async with start(IfBusy.REFUSE) as step:
                pass
        except Occupied:
            no_thread = await threads.move_to_new(call, partial(start, IfBusy.REFUSE))
            async with start(IfBusy.WAIT) as step:
                pass
    except NotAllowed:
        raise
    except Refusal as refusal:
        await _refuse(call, order, refusal)
        return
    title = f"**{escape(step.table.title)}**"
    if step.battle.queued:
        async with call.db() as db:
            ahead = len([one for one in await battles.queue(db, here.channel) if one < step.table.id]) + 1
        why = f"There is no thread: {no_thread}. " if no_thread else ""
        news = f"{title} waits its turn here, behind {ahead}.\n-# {why}It opens by itself."
    else:
        where = f" in <#{call.actor.channel}>" if call.actor.channel != here.channel else ""
        news = f"{title}: {escape(order.name)} is asked to answer{where}."
    await call.say(
        await posting_failed(call, step.table.id) or news,
        escape_lines(shorten(read_back[-1], LONGEST_READ_BACK)),
        "\n".join(f"⚠️ {escape(text)}" for text in step.left_out),
        [Button("Call it off", Control(Verb.WITHDRAW, step.table.id))],
    )


@asynccontextmanager
async def _open(
    call: Call, order: AttackOptions, offer: int, read_back: list[str], if_busy: IfBusy
) -> AsyncIterator[Step]:
    async with call.referee.begin(call.actor, SPACE_EMPIRES, battlefield.ATTACK.title, if_busy) as step:
        db = step.db
        if offer:
            await recall(call, offer, AttackOptions, db)
            await offers.remove(db, offer)
        await inventory.require_live(db, order.campaign)
        campaign = call.uses(await directory.by_key(db, SPACE_EMPIRES, order.campaign))
        content = await whole_library(db)
        recalled, _ = await management.with_remembered(
            db, SPACE_EMPIRES, campaign.key, call.actor, {}, {order.rival}
        )
        scenario = battlefield.configure(content, battlefield.ATTACK, recalled | _options(order))
        step.table.saved.campaign, step.battle.counts, step.battle.brief = campaign.key, True, True
        players = {ATTACKER: (call.user, call.actor.name), DEFENDER: (order.rival, order.name)}
        await lifecycle.start(
            step, call.actor, content, scenario, players, await sessions.playing(db, campaign)
        )
        read_back.append(await _muster(call, step, order, campaign))
        yield step


def _options(order: AttackOptions) -> dict[str, str | int]:
    if not one_line(order.place):
        raise IllegalChoice("The attack needs a place.", "Name the hex or the planet, in your own words.")
    given = {
        "place": order.place,
        "terrain": order.terrain,
        "colony": order.colony,
        "barren": order.barren or None,
    }
    return {name: value for name, value in given.items() if value is not None}


def _asked(step: Step) -> Prompt:
    return next(prompt for prompt in step.table.waited if prompt.seat == ATTACKER)


async def _muster(call: Call, step: Step, order: AttackOptions, campaign: Campaign) -> str:
    """Enter the attacker's fleet and get ready. Return how it was read, and its pace."""
    await lending.bring_own(step)
    try:
        await play.answer(step, call.actor, _asked(step), Command("fleet", {"fleet": order.groups}))
    except BadContent:
        estate = (await read(step.db, campaign, call.user)).books.estate
        _require_clear(order.groups, None, estate)
        _require_no_near_place(order.groups, estate)
        raise
    prompt, owner = _asked(step), step.table.state.sides[ATTACKING]
    if owner.fleet and not (owner.detachment or owner.origin):
        estate = (await read(step.db, campaign, call.user)).books.estate
        _require_clear(order.groups, owner.fleet, estate)
    await play.answer(
        step, call.actor, prompt, Command("ready", {"pace": order.pace}) if order.pace else Command(FIGHT)
    )
    pace = owner.orders.pace
    usual = ", as last time" if pace is not Pace.STANDING and not order.pace else ""
    return lines(prompt.text, f"Pace: {pace.label.lower()}{usual}. Act, on the board, changes your orders.")


def _require_no_near_place(typed: str, estate: Estate) -> None:
    """Ask about a text that is no fleet, if it is part of the name of a place with Groups, or nearly one."""
    places = [place for place in estate.places if place and estate.at(place)]
    if fold(typed) in map(fold, places):
        return
    if near := [one for one in places if fold(typed) in fold(one)] or nearest(typed, places):
        refusal = Ambiguous(f"You have nothing at “{typed[:40]}”.", f"Did you mean {near[0]}?")
        refusal.typed, refusal.guesses = typed, tuple((f"All at {place}", place) for place in near[:3])
        raise refusal


def _require_clear(typed: str, fleet: Fleet | None, estate: Estate) -> None:
    """Ask about "ca1 dd2" if the roster has those counters, as no read-back comes before an attack."""
    if not _BARE_COUNTERS.fullmatch(typed.strip()):
        return
    names = {group.name.lower(): group.name for group in estate.groups}
    wanted = [f"{code}#{number}".lower() for code, number in re.findall(r"([^\W\d]+)[ -]?(\d+)", typed)]
    if own := [names[name] for name in wanted if name in names]:
        counters = " ".join(names.get(name, name.upper()) for name in wanted)
        plain = [write(fleet.squadrons)] if fleet else []
        refusal = Ambiguous(f"Your roster has {listing(own)}.", "Did you mean your Groups, or a typed fleet?")
        refusal.typed, refusal.guesses = (
            typed,
            ((f"My Groups: {counters}", counters), *((f"Typed: {one}", one) for one in plain)),
        )
        raise refusal


async def _refuse(call: Call, order: AttackOptions, refusal: Refusal) -> None:
    """Say why, with a button for each guess, and one that brings back what was typed."""
    buttons = await correcting_buttons(
        call, refusal, order, ("groups", "terrain"), lambda n: Control(AttackVerb.SEND, ref=n), DAY
    )
    buttons.append(
        Button("✏️ Edit the attack", Control(AttackVerb.EDIT, ref=await remember(call, order, DAY)))
    )
    await call.show(Screen([refusal_text(refusal, call.bot.courier.route.commands), buttons], RED))


@FEATURE.handles(AttackVerb.SEND, who=_may_attack)
async def _guessed(call: Call, control: Control) -> None:
    await _send(call, await recall(call, control.ref, AttackOptions), control.ref)


@FEATURE.handles(AttackVerb.EDIT, who=_may_attack, opens_form=True)
async def _edit(call: Call, control: Control) -> None:
    order = await recall(call, control.ref, AttackOptions)
    fields = (
        Text("groups", "Groups", LONGEST_FLEET, default=order.groups, hint="Counters, a place, or a fleet"),
        Text("place", "Where you attack", LONGEST_PLACE, default=order.place),
        Text("terrain", "Terrain", 200, required=False, default=order.terrain),
        Text(
            "colony",
            "The colony's CP",
            2,
            required=False,
            default="" if order.colony is None else str(order.colony),
        ),
    )
    await call.open_form(forms.modal(f"Attack {order.name}", fields, control.but(verb=AttackVerb.EDITED), {}))


@FEATURE.handles(AttackVerb.EDITED, who=_may_attack)
async def _edited(call: Call, control: Control) -> None:
    typed = {name: call.inputs.text(name).strip() for name in ("groups", "place", "terrain")}
    order = replace(await recall(call, control.ref, AttackOptions), **typed)
    size = call.inputs.text("colony").strip()
    if size and not re.fullmatch(r"\d{1,2}", size):
        await _refuse(
            call, order, IllegalChoice("A colony's CP is a number.", "Give one, or leave it empty.")
        )
        return
    await _send(
        call,
        replace(order, colony=int(size) if size else None, barren=order.barren and bool(size)),
        control.ref,
    )
