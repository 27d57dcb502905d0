"""A quick fight: its one form, the read-back or the question that answers it, and beginning it."""

import asyncio
import zlib
from enum import IntEnum, StrEnum
from functools import partial

from discord import ButtonStyle
from msgspec import Struct
from msgspec.structs import replace

from bot.battles.model.step import Step
from bot.battles.moderation import party as parties
from bot.battles.playing import play
from bot.burn_bryte.odds.simulation import opening_view
from bot.burn_bryte.preparing import previews
from bot.burn_bryte.preparing.quick import fight, setting
from bot.burn_bryte.preparing.quick.fight import FIELDS, QUICK_FIGHT, QuickFight
from bot.burn_bryte.preparing.quick.groups import NoSuchPlace
from bot.burn_bryte.preparing.quick.phrases import Unclear, quoted
from bot.burn_bryte.rules.setup.crew import USUAL_CREW
from bot.games import BURN_BRYTE
from bot.narration.english import lines, listing
from bot.narration.markdown import escape, shorten
from bot.refusals import NotNow, Stale
from bot.rules.core.commands import Command, complete
from bot.rules.core.prompts import Choice
from bot.rules.core.seats import GM
from bot.store.pending import offers
from cogs.burn_bryte.access import read_library
from cogs.burn_bryte.fights.line_up import difficulty
from cogs.burn_bryte.fights.muster import Muster, muster, with_players
from cogs.commands.battle import starting
from cogs.commands.battle.starting import Startable, StartRequest
from cogs.interactions import allow
from cogs.interactions.attachments import pictures
from cogs.interactions.button_data import recall, remember
from cogs.interactions.call import Call
from cogs.interactions.failures import refusal_text
from cogs.interactions.features import Feature, Opener
from cogs.interactions.modals import DAY
from cogs.ui import forms
from cogs.ui.controls import Control
from cogs.ui.layout import BLUE, RED, Block, Button, Menu, Screen, picked

FEATURE = Feature()

MOST_LINES = 10
_HOST = allow.host("start a battle")


class Quick(StrEnum):
    """In these controls `ref` is the fight as it was typed, and `draft` a checksum of its words."""

    OPEN = "qf-open"
    FILLED = "qf-filled"
    GUESS = "qf-guess"
    PARTY = "qf-party"
    BEGIN = "qf-begin"


class Opening(IntEnum):
    ROUND_ONE = 0
    LOBBY = 1


class TypedFight(Struct, frozen=True, tag="quick-fight", omit_defaults=True):
    where: str = ""
    enemies: str = ""
    absent: tuple[int, ...] = ()
    """The kept characters who sit it out."""
    thread: bool = False
    hours: float = 0
    counts: bool | None = None
    autopilot: tuple[str, ...] = ()

    @property
    def checksum(self) -> int:
        return zlib.crc32(f"{self.where}\0{self.enemies}".encode())


async def _send_form(call: Call, typed: TypedFight, number: int) -> None:
    values: forms.Values = {"where": typed.where, "enemies": typed.enemies}
    await call.open_form(forms.modal(QUICK_FIGHT.title, FIELDS, Control(Quick.FILLED, ref=number), values))


async def _new(call: Call, terms: StartRequest) -> None:
    await _HOST(call)
    autopilot = tuple(seat for seat, who in terms.players.items() if who is None)
    typed = TypedFight(thread=terms.thread, hours=terms.hours, counts=terms.counts, autopilot=autopilot)
    await _send_form(call, typed, await remember(call, typed, DAY))


FEATURE.openers[BURN_BRYTE.id] = Opener(QUICK_FIGHT, Quick.OPEN, _new)


@FEATURE.handles(Quick.OPEN, who=_HOST, opens_form=True)
async def _open(call: Call, control: Control) -> None:
    if control.ref:
        await _send_form(call, await recall(call, control.ref, TypedFight), control.ref)
    else:
        await _new(call, StartRequest(thread=bool(control.index)))


async def _as_shown(call: Call, control: Control) -> TypedFight:
    typed = await recall(call, control.ref, TypedFight)
    if typed.checksum != control.draft:
        raise Stale("That fight has been changed since.", "Use its latest message.")
    return typed


async def _read(call: Call, typed: TypedFight) -> QuickFight:
    library = await read_library(call, call.actor)
    return await asyncio.to_thread(fight.read, library, typed.where, typed.enemies)


@FEATURE.handles(Quick.FILLED, who=_HOST)
async def _filled(call: Call, control: Control) -> None:
    try:
        typed = await recall(call, control.ref, TypedFight)
    except NotNow:  # The form lay open too long, which is no reason to lose its text.
        typed = TypedFight()
        control = control.but(ref=await remember(call, typed, DAY))
    await _show(call, control.ref, replace(typed, **forms.from_modal(FIELDS, call.inputs.submitted)))


def _guesses(typed: TypedFight, unclear: Unclear) -> list[tuple[str, TypedFight]]:
    found = [(label, replace(typed, **{unclear.field: text})) for label, text in unclear.rewrites]
    if isinstance(unclear, NoSuchPlace) and unclear.new_area:
        found.append((f"Add {quoted(unclear.typed)}", replace(typed, **{setting.FIELD: unclear.new_area})))
    return found


@FEATURE.handles(Quick.GUESS, who=_HOST)
async def _guess(call: Call, control: Control) -> None:
    typed = await _as_shown(call, control)
    try:
        await _read(call, typed)
    except Unclear as unclear:
        guesses = _guesses(typed, unclear)
        typed = next((meant for label, meant in guesses if _code(label) == control.index), typed)
    await _show(call, control.ref, typed)


def _code(label: str) -> int:
    return zlib.crc32(label.encode())


def _choices(party: Muster) -> list[Choice]:
    return [Choice(str(kept.id), kept.name, character.role) for kept, character in party.free]


@FEATURE.handles(Quick.PARTY, who=_HOST)
async def _party(call: Call, control: Control) -> None:
    typed = await _as_shown(call, control)
    choices = _choices(await muster(call, typed.counts is not False))
    present = picked(choices, call.inputs.values)
    absent = tuple(int(choice.value) for choice in choices if choice.value not in present)
    await _show(call, control.ref, replace(typed, absent=absent))


async def _show(call: Call, number: int, typed: TypedFight) -> None:
    """Keep the fight as it is typed, and read it back or ask about it."""
    async with call.db() as db:
        await offers.update(db, number, typed)
    here = Control(Quick.BEGIN, ref=number, draft=typed.checksum)
    edit = Button("✏️ Edit", here.but(verb=Quick.OPEN))
    try:
        understood = await _read(call, typed)
    except Unclear as unclear:
        labels = dict.fromkeys(label for label, _ in _guesses(typed, unclear))
        guesses = [
            Button(it, here.but(verb=Quick.GUESS, index=_code(it)), ButtonStyle.primary) for it in labels
        ]
        await call.show(Screen([refusal_text(unclear), "-# What you typed is kept.", [*guesses, edit]], RED))
        return
    await call.show(Screen(await _read_back(call, typed, understood, here, edit), BLUE))


async def _read_back(
    call: Call, typed: TypedFight, read: QuickFight, here: Control, edit: Button
) -> list[Block]:
    party = await muster(call, typed.counts is not False)
    present = [(kept, character) for kept, character in party.free if kept.id not in typed.absent]
    crew = [character for _, character in present]
    view = await asyncio.to_thread(opening_view, read.library, read.scenario, crew or USUAL_CREW, party.ship)
    verdict = await difficulty(call, view) or "the odds are busy, so its difficulty is not known."
    text_only = (await call.settings()).text_only
    preview = previews.opening(view)
    picture = "" if text_only else await pictures.drawn(call, preview, preview.pictures)
    more = len(read.lines) - MOST_LINES
    who = listing(escape(character.name) for character in crew) or f"a ready-made crew of {USUAL_CREW}"
    told = lines(
        *(f"- {escape(shorten(line, 220))}" for line in read.lines[:MOST_LINES]),
        more > 0 and f"- And {more} more.",
        f"**For {who}:** {escape(verdict)}",
        party.busy and f"⚠️ In another battle: {listing(map(escape, party.busy), 4)}.",
        party.extra and f"⚠️ The battle is full, so it leaves out {listing(map(escape, party.extra), 4)}.",
        party.narrowed and "-# Only a GM of the campaign brings in others' characters. They can tap Join.",
        "-# Areas, terrain and the figures for a rating are house rules.",
    )
    choices, chosen = _choices(party), [str(kept.id) for kept, _ in present]
    menu = Menu("Who is there", here.but(verb=Quick.PARTY), choices, chosen, several=True)
    begin = Button("Begin" if crew else "Begin with a ready-made crew", here, ButtonStyle.success)
    wait = Button("Let players join first", here.but(index=Opening.LOBBY))
    return [f"### {QUICK_FIGHT.title}", picture, told, menu, [begin, wait, edit]]


async def _set_up(call: Call, party: parties.Party, at_once: bool, step: Step) -> None:
    entered = await parties.bring_in(step, party)
    if at_once and not entered and (prompt := step.table.offering(GM, "fill")):
        await play.answer(step, call.actor, prompt, Command("fill"))
    if at_once and (prompt := step.table.offering(GM, "begin")):
        await step.apply(prompt, complete(prompt.actions, Command("begin")))


@FEATURE.handles(Quick.BEGIN, who=_HOST)
async def _begin(call: Call, control: Control) -> None:
    typed = await _as_shown(call, control)
    try:
        read = await _read(call, typed)
    except Unclear:  # The library has changed since the read-back.
        await _show(call, control.ref, typed)
        return
    free = (await muster(call, typed.counts is not False)).free
    party = await with_players(call, [kept for kept, _ in free if kept.id not in typed.absent])
    set_up = partial(_set_up, call, party, control.index == Opening.ROUND_ONE)
    terms = StartRequest(typed.thread, dict.fromkeys(typed.autopilot), typed.hours, typed.counts, then=set_up)
    await starting.begin(call, Startable(BURN_BRYTE, read.library, read.scenario), terms)
