"""Ticking a roster's Groups, to bring them to a battle."""

from enum import StrEnum

from bot.battles.playing import play
from bot.gate import rights
from bot.narration.english import count, lines
from bot.refusals import NotAllowed, Stale
from bot.rules.core.commands import Command
from bot.space_empires.narration.books import in_order
from bot.space_empires.rules.prompts.fleets.muster import GROUPS, PICK_GROUPS
from cogs.commands.battle.acting import look_as_player
from cogs.interactions import allow
from cogs.interactions.call import Call
from cogs.interactions.features import Feature
from cogs.space_empires.empire.choosing import ChooserControl, choose
from cogs.space_empires.own_empire import look
from cogs.ui import forms, panel
from cogs.ui.controls import Control, Verb
from cogs.ui.layout import Button

FEATURE = Feature()


class MusterVerb(StrEnum):
    PICK = PICK_GROUPS


@FEATURE.handles(MusterVerb.PICK, who=allow.anyone)
async def _pick(call: Call, control: Control) -> None:
    table = await look_as_player(call, control.battle)
    prompt = rights.prompt(table, call.user, control.ref, control.seat)
    if prompt.seat not in table.playing(call.user):
        raise NotAllowed("Those are not your Groups.", "Their player can pick them.")
    naming = next((action for action in prompt.actions if action.name == GROUPS), None)
    if naming is None:
        raise Stale
    own = await look(call)
    every = [group for group in in_order(own.books.estate) if group.number]
    free = [group for group in every if group.battle in (0, table.id)]
    busy = len(every) - len(free)
    heading = lines(
        "**Which Groups fight?**", busy and f"-# Not listed: {count(busy, 'Group')} in other battles."
    )
    answering = panel.control_for(table, prompt)
    buttons = [
        forms.action_button(naming, answering, at_once=False),
        Button("Back", answering.but(verb=Verb.ACT)),
    ]
    here = [group.id for group in free if group.battle]
    if chosen := await choose(call, control, free, own.catalogue, heading, "Bring", buttons, here):
        place = chosen[0].place if control.index == ChooserControl.PLACES else ""
        command = Command(GROUPS, {GROUPS: place or " ".join(group.name for group in chosen)})
        async with call.change(table.id) as step:
            await play.answer(
                step, call.actor, rights.prompt(step.table, call.user, control.ref, prompt.seat), command
            )
        await call.show(panel.panel(step.table, call.user, prompt.seat))
