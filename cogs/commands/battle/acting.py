"""Playing by tapping: from Act, through an action's form, to its result."""

from collections.abc import Mapping

from discord import ButtonStyle

from bot.battles.carry_over import lending, spending
from bot.battles.model.table import Table
from bot.battles.moderation import seating
from bot.battles.playing import play
from bot.gate import rights
from bot.narration.english import listing
from bot.refusals import NotAllowed, NotNow, Stale
from bot.rules.core.commands import Command, complete, default, unanswered
from bot.rules.core.prompts import Action, Preview, Prompt
from bot.rules.core.refusals import BadContent, IllegalChoice, PastLimit, Refusal
from bot.rules.core.seats import NEWCOMER, SeatId
from bot.store import belongings
from bot.store.battle_info import OVERRULE
from bot.store.pending import drafts
from cogs.commands.battle import joining
from cogs.interactions import allow, replies
from cogs.interactions.attachments import uploads
from cogs.interactions.call import Call
from cogs.interactions.failures import corrections, refusal_text
from cogs.interactions.features import Feature
from cogs.interactions.permissions import record_seeing
from cogs.interactions.replies import cannot_post
from cogs.ui import forms, panel
from cogs.ui.controls import Control, Verb
from cogs.ui.forms import Values
from cogs.ui.layout import BLUE, Button, Screen

FEATURE = Feature()


async def look_as_player(call: Call, battle: int | None = None) -> Table:
    """The battle, for someone about to play: their side is first lent what they keep."""
    table = await call.look(battle)
    behind = bool(lending.unequipped(table, call.user) or lending.outdated(table, call.user))
    if not behind and table.game.keeping.pieces and any(one.owner == call.user for one in table.saved.loans):
        async with call.db() as db:
            behind = await spending.update(db, table)
    if not behind:
        return table
    async with call.change(table.id) as step:
        await lending.bring_own(step)
    return step.table


async def open_panel(call: Call, table: Table, seat: SeatId | None, turned: Control | None = None) -> None:
    seat = seat or panel.next_seat(table, call.user)
    if seat is None and table.people.is_gm(call.user):
        await call.say("You have no seat to play.", panel.gm_buttons(table))
    elif seat is None and seating.way_in(table):
        await joining.join_as(call, Control(Verb.JOIN_AS, table.id))
    elif seat is None:
        full = not any(map(table.vacant, table.seats))
        instead = seating.how_to_get_a_seat(table) if full else "Take an open one with /battle join."
        raise NotAllowed("You have no seat in this battle.", instead)
    else:
        rights.require_seat(table, call.user, seat)
        await record_seeing(call, table, seat)
        await call.show(panel.panel(table, call.user, seat, cannot_post(call), turned))


async def open_topic(call: Call, topic: str, overrule: bool) -> None:
    """For a slash command that leads to some of the actions open to its user."""
    table = await look_as_player(call)
    edits = [rights.overrule(table, call.user)] if overrule else []
    own = rights.own_seats(table, call.user)
    if overrule:
        own = [rights.editor(table, call.user)]
    prompts = [
        p for p in [*(p for p in table.prompts if p.seat in own), *edits] if panel.on_topic(p.actions, topic)
    ]
    found = [(prompt, action) for prompt in prompts for action in panel.on_topic(prompt.actions, topic)]
    if not found:
        raise _why_not(table, call.user, topic, overrule)
    if len(found) == 1 and found[0][1].fields:
        await open_form(call, table, *found[0], {})
    else:
        await call.show(panel.prompts_panel(table, prompts[: panel.MOST_PROMPTS], topic))


def _why_not(table: Table, user: int, topic: str, overrule: bool) -> NotNow:
    """The reason that a person has no action on a topic."""
    if table.battle.over:
        return NotNow(
            "The battle is over.", "Its GM can close it with /battle end, or go back with /gm undo."
        )
    if not (overrule or table.playing(user)):
        return NotNow("That is for a player, and you play no seat here.", "Take one with /battle join.")
    if others := dict.fromkeys(table.name(p.seat) for p in table.prompts if panel.on_topic(p.actions, topic)):
        return NotNow(f"Just now that is open only to {listing(list(others))}.", "Tap Act to see your moves.")
    stage = table.game.narrator.headline(table.view())
    waits = [f"{table.name(seat)} ({phrase})" for seat, phrase in table.waits]
    return NotNow(
        f"{table.game.title} has no such move at “{stage}”."
        + (f" Play is waiting on {listing(waits, 4)}." if waits else ""),
        "Tap Act to see what there is.",
    )


async def open_form(
    call: Call,
    table: Table,
    prompt: Prompt,
    action: Action,
    values: Values,
    turned: Control | None = None,
    warning: str = "",
    guesses: Mapping[str, Mapping[str, str]] | None = None,
) -> None:
    """Show an action's form. Each of `guesses` is a button, by label, that submits it with changes."""
    _require_playable(table, prompt)
    await record_seeing(call, table, prompt.seat)
    control = (turned or panel.control_for(table, prompt)).but(name=action.name, draft=0)
    answers = []
    if values or guesses:
        async with call.db() as db:
            for label, change in (guesses or {}).items():
                draft = await drafts.add(db, table.id, call.user, {**values, **change})
                answers.append(Button(label, control.but(verb=Verb.SUBMIT, draft=draft), ButtonStyle.primary))
            control = control.but(draft=await drafts.add(db, table.id, call.user, values))
    preview = Preview()
    if not unanswered(action, values) and not warning:
        try:
            command = complete([action], Command(action.name, values))
            if prompt.key != OVERRULE and prompt.seat != NEWCOMER:
                preview = table.rules.preview(table.view(prompt.seat), prompt.seat, command)
            if preview.asked in table.battle.autopilot:
                preview = Preview(preview.text, preview.chance)
        except Refusal as refusal:
            warning = refusal_text(refusal)
    form = forms.form(action, control, values, preview, bool(warning))
    await call.show(Screen([warning and f"⚠️ {warning}", answers, *form], BLUE))


async def submit(call: Call, control: Control, values: Values, key: str = "") -> None:
    """Give the command. If a value is refused, the form comes back with all that was entered.

    A typed command names its prompt by `key`: unlike a button, it is meant for whatever is open by then.
    """
    try:
        async with call.change(control.battle) as step:
            control = control.but(ref=step.battle.ids.by_key.get(key, control.ref))
            prompt, _ = _offered(step.table, call.user, control)
            command, game = Command(control.name, values), step.table.game
            await play.answer(step, call.actor, prompt, command)
            echo = game.echo(step.table.state, command) if game.echo else ""
    except (IllegalChoice, BadContent, PastLimit) as refusal:
        if not values:
            raise
        table = await call.look(control.battle)
        prompt, action = _offered(table, call.user, control)
        async with call.db() as db:
            await drafts.add_refused(db, table.id, call.user, _form_name(table, prompt, action.name), values)
        await open_form(
            call, table, prompt, action, values, None, refusal_text(refusal), corrections(refusal, values)
        )
    else:
        await replies.report(call, step, prompt.seat if prompt.key != OVERRULE else "", echo)


def _form_name(table: Table, prompt: Prompt, action: str) -> str:
    return f"{table.prompt_id(prompt)} {prompt.seat} {action}"


def _require_playable(table: Table, prompt: Prompt) -> None:
    """Refuse before a form is filled in, and not after."""
    if prompt.key != OVERRULE and prompt.seat != NEWCOMER:
        table.require_running()


def _offered(table: Table, user: int, control: Control) -> tuple[Prompt, Action]:
    prompt = rights.prompt(table, user, control.ref, control.seat)
    for action in prompt.actions:
        if action.name == control.name:
            return prompt, action
    raise Stale("That action is no longer open.")


async def _draft(call: Call, control: Control) -> Values:
    if not control.draft:
        return {}
    async with call.db() as db:
        values = await drafts.get(db, control.battle, call.user, control.draft)
    if values is None:
        raise Stale("That form has expired.")
    return values


@FEATURE.handles(Verb.ACT, who=allow.anyone)
async def _act(call: Call, control: Control) -> None:
    table = await look_as_player(call, control.battle)
    if control.seat == NEWCOMER or control.ref == table.battle.ids.by_key.get(OVERRULE):
        await call.show(panel.prompts_panel(table, [rights.prompt(table, call.user, control.ref)]))
    else:
        await open_panel(call, table, control.seat if control.seat in table.seats else None)


@FEATURE.handles(Verb.OVERRULE, who=allow.battle_gm("overrule the rules"))
async def _overrule(call: Call, control: Control) -> None:
    table = await call.look(control.battle)
    await call.show(panel.prompts_panel(table, [rights.overrule(table, call.user)]))


@FEATURE.handles(Verb.SEAT, who=allow.anyone)
async def _switch_seat(call: Call, control: Control) -> None:
    table = await call.look(control.battle)
    if call.inputs.next_page:
        await open_panel(call, table, control.seat, control.but(page=control.page + 1))
    else:
        await open_panel(call, table, call.inputs.choice)


@FEATURE.handles(Verb.MENU, who=allow.anyone)
async def _choose_action(call: Call, control: Control) -> None:
    table = await call.look(control.battle)
    if call.inputs.next_page:
        prompt = rights.prompt(table, call.user, control.ref, control.seat)
        if control.name or prompt.key == OVERRULE or prompt.seat == NEWCOMER:
            await call.show(panel.prompts_panel(table, [prompt], control.name, control.page + 1))
        else:
            await open_panel(call, table, prompt.seat, control.but(page=control.page + 1))
    else:
        # Always the form, even an empty one: a slip of the thumb in a menu should not be a move.
        await open_form(call, table, *_offered(table, call.user, control.but(name=call.inputs.choice)), {})


@FEATURE.handles(Verb.PRESS, who=allow.anyone)
async def _press(call: Call, control: Control) -> None:
    table = await call.look(control.battle)
    await open_form(call, table, *_offered(table, call.user, control), {})


@FEATURE.handles(Verb.PICK, who=allow.anyone)
async def _pick(call: Call, control: Control) -> None:
    table = await call.look(control.battle)
    prompt, action = _offered(table, call.user, control)
    if not 0 < control.index <= len(action.fields):
        raise Stale
    field, values = action.fields[control.index - 1], await _draft(call, control)
    value = forms.after_pick(field, values.get(field.name, default(field)), call.inputs.values, control.page)
    if value is not None:
        values[field.name] = value
    await open_form(
        call, table, prompt, action, values, control.but(page=control.page + call.inputs.next_page)
    )


@FEATURE.handles(Verb.TYPE, who=allow.anyone, opens_form=True)
async def _type(call: Call, control: Control) -> None:
    table = await call.look(control.battle)
    if lending.unequipped(table, call.user) or lending.outdated(table, call.user):
        async with call.db() as db:
            owned = await belongings.owned(db, call.user, table.game.keeping.personal, table.saved.campaign)
        # The form can then offer what they keep.
        table = await look_as_player(call, table.id) if owned else table
    await open_modal(call, table, control)


async def open_modal(call: Call, table: Table, control: Control) -> None:
    """Ask for an action's typed fields. This has to be the interaction's first answer."""
    prompt, action = _offered(table, call.user, control)
    if not (fields := forms.modal_fields(action, control)):
        raise Stale
    _require_playable(table, prompt)
    await record_seeing(call, table, prompt.seat)
    title = f"{table.name(prompt.seat)}: {action.label}" if prompt.seat in table.sides else action.label
    values = await _draft(call, control)
    if not values:
        async with call.db() as db:
            values = await drafts.refused(db, table.id, call.user, _form_name(table, prompt, action.name))
    modal = forms.modal(title, fields, control.but(verb=Verb.TYPED, seat=prompt.seat), values)
    await call.open_form(modal)


@FEATURE.handles(Verb.TYPED, who=allow.anyone)
async def _typed(call: Call, control: Control) -> None:
    table = await call.look(control.battle)
    prompt, action = _offered(table, call.user, control)
    fields = forms.modal_fields(action, control)
    values = await _draft(call, control) | forms.from_modal(fields, call.inputs.submitted)
    try:
        values |= await uploads.from_files(call, fields)
    except uploads.SeveralSheets as question:
        sheets = {name: {question.field: text} for name, text in question.guesses}
        await open_form(call, table, prompt, action, values, None, refusal_text(question), sheets)
        return
    if len(fields) == len(action.fields):
        await submit(call, control, values)
    else:
        await open_form(call, table, prompt, action, values)


@FEATURE.handles(Verb.SUBMIT, who=allow.anyone)
async def _submit(call: Call, control: Control) -> None:
    await submit(call, control, await _draft(call, control))
