"""/gm narrate, in a battle or between them: in the GM's voice or an NPC's, and with any picture."""

from enum import StrEnum

from aiosqlite import Connection
from discord import ButtonStyle

from bot.battles.moderation.narration import LONGEST_IN_BATTLE, NARRATE
from bot.battles.playing import play
from bot.campaigns import directory
from bot.gate import gms, rights
from bot.narration.english import lines
from bot.narration.markdown import escape, escape_lines
from bot.refusals import NoBattle
from bot.render.intake import Use
from bot.rules.core.commands import Command
from bot.rules.core.entries import LONGEST_NAME
from bot.rules.core.prompts import Action, Text
from bot.store import battles, journal
from bot.store.campaigns import Campaign
from bot.store.journal import JournalEntry, Kind
from cogs.interactions import allow, modals, replies
from cogs.interactions.announcing import announce
from cogs.interactions.attachments import pictures
from cogs.interactions.call import Call
from cogs.interactions.campaigns import recording
from cogs.interactions.features import Feature
from cogs.posting import illustrations
from cogs.ui.controls import Control
from cogs.ui.layout import GOLD, Button, Screen

FEATURE = Feature()


class Narrating(StrEnum):
    """`battle` is 0 between battles."""

    OPEN = "tell"
    POST = "told"


def _form(in_battle: bool, with_picture: bool = True) -> Action:
    fields = [
        Text("text", "What happens", LONGEST_IN_BATTLE if in_battle else journal.LONGEST_TEXT),
        Text("speaker", "Spoken by", LONGEST_NAME, False, hint="An NPC's name, if these are their words"),
    ]
    if with_picture:
        fields.append(
            Text("alt", "What any picture shows", journal.LONGEST_ALT, False, hint="For screen readers")
        )
    return Action(NARRATE, "Narrate", tuple(fields))


async def _campaign(db: Connection, call: Call) -> Campaign:
    """The campaign in use here that they may narrate for: as its GM, or as anyone while none names one."""
    last, ranked = await battles.latest(db, call.actor.channel), []
    for game in call.referee.games.values():
        one = await directory.here(db, game, call.actor)
        at_home = one.home in (call.actor.channel, call.actor.parent)
        signs = at_home, not one.main, bool(last and last.battle.game == game.id)
        played = bool(await directory.contents(db, game, one))
        ranked.append(((call.user in one.gms, bool(one.gms), *signs, played), one))
    campaign = call.uses(max(ranked, key=lambda pair: pair[0])[1])
    await gms.require_keeper(db, campaign, call.actor, "narrate")
    return campaign


async def _battle(call: Call) -> int:
    """The battle whose record takes the narration, which a finished one does until it is closed."""
    if call.control.verb in list(Narrating):
        return call.control.battle
    try:
        return (await call.look()).id
    except NoBattle:
        return 0


async def _narrator(call: Call) -> None:
    if await _battle(call):
        await allow.battle_gm("narrate")(call)
    else:
        async with call.db() as db:
            await _campaign(db, call)


@FEATURE.topic(NARRATE, who=_narrator)
async def _offer(call: Call) -> None:
    battle = await _battle(call)
    button = Button("✏️ What happens", Control(Narrating.OPEN, battle), ButtonStyle.primary)
    between = "No battle is running here, so this goes straight to the channel."
    await call.say("### Narrate" if battle else between, [button])


@FEATURE.handles(Narrating.OPEN, who=_narrator, opens_form=True)
async def _open(call: Call, control: Control) -> None:
    extra = [] if (await call.settings()).text_only else [pictures.file_input("A picture")]
    action = _form(bool(control.battle), with_picture=bool(extra))
    await modals.open_modal(call, action, control.but(verb=Narrating.POST), extra=extra)


@FEATURE.handles(Narrating.POST, who=_narrator)
async def _post(call: Call, control: Control) -> None:
    async with modals.offering_retry(call, control.but(verb=Narrating.OPEN)):
        command = modals.answer(call, _form(bool(control.battle)))
        picture = await pictures.submitted(call, Use.SCENE)
        alt = command.text("alt") if picture else ""
        entry = JournalEntry(Kind.NARRATION, command.text("text"), command.text("speaker"), picture, alt)
        await (_in_battle(call, control.battle, entry) if control.battle else _between(call, entry))


async def _between(call: Call, entry: JournalEntry) -> None:
    async with call.db() as db:
        await recording.if_room(call, db, await _campaign(db, call), entry, author=call.user)
        picture = await illustrations.shown(db, entry)
    name, words = escape(call.actor.name), escape_lines(entry.text)
    if entry.speaker:
        text = lines(f"💬 **{escape(entry.speaker)}**", words, f"-# An NPC, voiced by {name}")
    else:
        text = f"-# {name} narrates\n{words}"
    await announce(call, Screen([text, picture], GOLD))


async def _in_battle(call: Call, battle: int, entry: JournalEntry) -> None:
    """The words go into the battle's record, where they can be undone. A picture gets a post of its own."""
    text = f"{entry.speaker} says: {entry.text}" if entry.speaker else entry.text
    async with call.change(battle) as step:
        prompt = rights.overrule(step.table, call.user)
        action = next(one.name for one in prompt.actions if one.topic == NARRATE)
        await play.answer(step, call.actor, prompt, Command(action, {"text": text}), entry)
    await replies.report(call, step)
