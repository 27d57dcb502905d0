"""The buttons that correct a mistake: "Did you mean", a form that came late, and Undo outside a battle."""

from typing import Any

from discord import AppCommandOptionType, app_commands

from bot.campaigns import reversal
from bot.campaigns.reversal import Reversal
from bot.refusals import NotNow, Stale
from bot.store.pending import offers
from cogs.commands.library.entries import back_to
from cogs.interactions import allow
from cogs.interactions.button_data import recall
from cogs.interactions.call import Call
from cogs.interactions.failures import RETYPED, Retyped
from cogs.interactions.features import Feature
from cogs.ui.controls import Control, Verb

FEATURE = Feature()


@FEATURE.handles(Verb.GUESS, who=allow.anyone, opens_form=True)
async def _retype(call: Call, control: Control) -> None:
    async with call.db() as db:
        retyped = await recall(call, control.ref, Retyped, db)
        await offers.remove(db, control.ref)
    command = next(
        (one for one in call.bot.tree.walk_commands() if one.qualified_name == retyped.command), None
    )
    if not isinstance(command, app_commands.Command) or control.index >= len(retyped.attempts):
        raise Stale
    if not call.registry.commands[retyped.command].answers_first:
        await call.acknowledge()
    given = retyped.attempts[control.index]
    call.interaction.extras[RETYPED] = command, given
    options: dict[str, Any] = dict(given)
    for parameter in command.parameters:
        if parameter.name in given and parameter.type is AppCommandOptionType.user and call.interaction.guild:
            options[parameter.name] = await call.interaction.guild.fetch_member(int(given[parameter.name]))
        elif parameter.name in given and parameter.type is AppCommandOptionType.attachment:
            raise Stale("I no longer have that file.", "Give the command again.")
    callback: Any = command.callback
    await callback(call.interaction, **options)


@FEATURE.handles(Verb.LATE_FORM, who=allow.anyone, opens_form=True)
async def _open_late_form(call: Call, control: Control) -> None:
    form = call.bot.late_forms.get((call.user, control.ref))
    if form is None:
        raise NotNow("That form has expired.", "Ask for it again.")
    await call.open_form(form)


@FEATURE.handles(Verb.RESTORE, who=allow.anyone)
async def _restore(call: Call, control: Control) -> None:
    async with call.db() as db:
        way_back = await recall(call, control.ref, Reversal, db)
        await reversal.undo(db, call.referee.games, way_back, call.referee.clock())
        await offers.remove(db, control.ref)
    call.bot.timekeeper.nudge(call.guild)  # A campaign may be back, with its game.
    changed = (key for (table, key), _ in way_back.changes if table == "belongings")
    await call.referee.restyle(call.guild, *changed)
    await call.say("Undone. It is as it was before.", back_to(control))
