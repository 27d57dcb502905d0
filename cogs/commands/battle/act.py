"""/act: any action of any game, typed."""

import re
from typing import Annotated

from discord import ButtonStyle

from bot.battles.model.table import Table
from bot.battles.moderation import seating
from bot.gate import rights
from bot.narration.english import joined
from bot.narration.markdown import escape
from bot.refusals import NotNow
from bot.rules.core.commands import Value, typed_number, unanswered
from bot.rules.core.names import find, is_named
from bot.rules.core.prompts import Action, Choice, Field, Number, OneOf, Prompt, Text
from bot.rules.core.refusals import IllegalChoice
from bot.store.battle_info import OVERRULE
from cogs.commands import options
from cogs.commands.battle import acting
from cogs.commands.battle.acting import look_as_player
from cogs.interactions import allow
from cogs.interactions.call import Call
from cogs.interactions.completion import Typed
from cogs.interactions.failures import refusal_text
from cogs.interactions.features import Feature, Param, Source, source
from cogs.interactions.permissions import record_seeing
from cogs.ui import forms, panel
from cogs.ui.controls import Control, Verb
from cogs.ui.layout import RED, Button, Screen

FEATURE = Feature()

Offer = tuple[Prompt, Action]

# A pasted suggestion can end in a chance that has changed since.
_CHANCE = r" · [<>]?\d+%$"


def _offers(table: Table, user: int, seat: str | None) -> list[Offer]:
    """What this person can do, for one seat or all their own, with what play waits on first."""
    if seat:
        seats = [seating.find_seat(table, seat)]
        rights.require_seat(table, user, seats[0])
    else:
        seats = [panel.next_seat(table, user) or "", *rights.own_seats(table, user)]
    prompts = sorted(
        (p for p in table.prompts if p.seat in seats), key=lambda p: (not p.wait, seats.index(p.seat))
    )
    if table.people.is_gm(user):
        prompts.append(rights.overrule(table, user))
    first: dict[str, Offer] = {}
    for prompt in prompts:
        for action in prompt.actions:
            first.setdefault(_key((prompt, action)), (prompt, action))
    return list(first.values())


async def _shown(call: Call, table: Table, seat: str | None) -> list[Offer]:
    """The offers, once it is on record that this person has been shown them."""
    offers = _offers(table, call.user, seat)
    for one in dict.fromkeys(prompt.seat for prompt, _ in offers):
        await record_seeing(call, table, one)
    return offers


def _key(offer: Offer) -> str:
    return f"edit:{offer[1].name}" if offer[0].key == OVERRULE else offer[1].name


def _names(offer: Offer) -> list[str]:
    """Its label, and then the same with its chance, as autocomplete shows it."""
    prompt, action = offer
    prefix = "Overrule: " if prompt.key == OVERRULE else ""
    return [prefix + action.label, prefix + forms.label(action.label, action.chance)]


def _find(table: Table, user: int, seat: str | None, typed: str) -> Offer:
    offers = _offers(table, user, seat)
    if not table.people.held_by(user):
        rights.require_seat(table, user, next(iter(table.seats), ""))
    typed = re.sub(_CHANCE, "", typed)
    try:
        return find(typed, offers, lambda one: [*_names(one), one[1].label], "action open to you", value=_key)
    except IllegalChoice:
        table.require_running()
        if table.battle.over:
            raise NotNow("This battle is over.", "The GM can undo, or close it with /battle end.") from None
        if waited := next((prompt for prompt, _ in offers if prompt.wait), None):
            explain = table.game.why_not
            if reason := explain and explain(table.view(waited.seat), "", typed):
                raise IllegalChoice(reason, "Nothing has been done.") from None
            raise
        waits = "; ".join(f"{table.name(one)} ({phrase})" for one, phrase in table.waits[:4])
        raise NotNow(
            f"It is not your turn, so “{typed[:64]}” is not open to you. Play is waiting on: {waits}.",
            "/act by itself shows what you can do meanwhile.",
        ) from None


def _slots(action: Action) -> tuple[Field | None, list[Field]]:
    """The field that `text` fills, and those that the numbered choices fill in turn."""
    text = next((field for field in action.fields if isinstance(field, Text)), None)
    return text, [field for field in action.fields if field is not text]


def _read(field: Field, typed: str) -> Value:
    if isinstance(field, Text):
        return typed
    if isinstance(field, Number):
        return typed_number(field, typed)

    def one(name: str) -> str:
        choices = field.choices
        return find(
            name.strip(), choices, lambda one: [one.label], "choice", value=lambda one: one.value
        ).value

    if isinstance(field, OneOf):
        return one(typed)
    return () if typed.strip() == "-" else tuple(one(name) for name in typed.split(",") if name.strip())


@source(who=allow.anyone)
async def _actions(call: Call, _: str) -> list[Choice]:
    table = await call.look()
    offers = await _shown(call, table, call.interaction.namespace.seat)
    return [Choice(_key(offer), _names(offer)[-1]) for offer in offers]


def _choices(position: int) -> Source:
    @source(who=allow.anyone)
    async def suggestions(call: Call, typed: str) -> list[Choice]:
        given = call.interaction.namespace
        table = await call.look()
        prompt, action = _find(table, call.user, given.seat, given.action or "")
        await record_seeing(call, table, prompt.seat)
        offered = []
        for field in _slots(action)[1][position : position + 1]:
            # In a list, each suggestion carries on from the picks before the last comma.
            so_far = "" if isinstance(field, OneOf | Number) else typed[: typed.rfind(",") + 1]
            for one in forms.choices(field):
                label = joined(f"{field.label}: {so_far}{one.label}", one.detail, by=" · ")
                offered.append(Choice(so_far + one.value, label))
        return offered

    return suggestions


@FEATURE.command("act", "Take an action, or see what you can do", who=allow.anyone)
async def act(
    call: Call,
    action: Annotated[Typed | None, Param("What to do. Leave it out to choose by tapping", _actions)] = None,
    choice: Annotated[Typed | None, Param("The action's first choice, such as a target", _choices(0))] = None,
    choice2: Annotated[Typed | None, Param("Its second choice, such as a skill", _choices(1))] = None,
    choice3: Annotated[Typed | None, Param("Its third choice", _choices(2))] = None,
    choice4: Annotated[Typed | None, Param("Its fourth choice", _choices(3))] = None,
    choice5: Annotated[Typed | None, Param("Its fifth choice", _choices(4))] = None,
    choice6: Annotated[Typed | None, Param("Its sixth choice", _choices(5))] = None,
    choice7: Annotated[Typed | None, Param("Its seventh choice", _choices(6))] = None,
    text: Annotated[str | None, Param("Its text, such as a fleet or the reason for a skill")] = None,
    seat: Annotated[Typed | None, Param("The seat to act for, if you have several", options.seats)] = None,
) -> None:
    table = await look_as_player(call)
    if action is None:
        await acting.open_panel(call, table, seating.find_seat(table, seat) if seat else None)
        return
    await _shown(call, table, seat)
    try:
        prompt, chosen = _find(table, call.user, seat, action)
    except IllegalChoice as refusal:
        if refusal.guesses:
            raise
        instead = Button("See what I can do", Control(Verb.ACT, table.id), ButtonStyle.primary)
        await call.show(Screen([refusal_text(refusal), [instead]], RED))
        return
    text_field, fields = _slots(chosen)
    given = [choice, choice2, choice3, choice4, choice5, choice6, choice7]
    if any(given[len(fields) :]) or (text and not text_field):
        takes = ", ".join(field.label for field in chosen.fields) or "nothing more"
        raise IllegalChoice(f"{chosen.label} was given more than it takes.", f"It takes {takes}.")
    values: dict[str, Value] = {text_field.name: text} if text and text_field else {}
    wrong = []
    for field, typed in zip(fields, given, strict=False):
        try:
            values |= {field.name: _read(field, typed)} if typed else {}
        except IllegalChoice as refusal:
            explain = table.game.why_not
            reason = explain(table.view(prompt.seat), chosen.name, refusal.typed) if explain else ""
            if refusal.guesses and not reason:
                raise
            wrong.append(reason or refusal.cause)
    if wrong:
        # The form lists what can be chosen, and keeps the rest of what was typed.
        call.preface = f"⚠️ {escape(' '.join(wrong))} Nothing has been done yet."
        await acting.open_form(call, table, prompt, chosen, values)
        return
    if seat is None and prompt.key != OVERRULE and len(rights.own_seats(table, call.user)) > 1:
        call.preface = f"-# As {escape(table.name(prompt.seat))}. Give `seat` to act as another."
    # An action that was only hinted at must not run on defaults that nobody has seen.
    whole = is_named(re.sub(_CHANCE, "", action), [_key((prompt, chosen)), *_names((prompt, chosen))])
    if unanswered(chosen, values) or not (whole or values):
        await acting.open_form(call, table, prompt, chosen, values)
    else:
        await acting.submit(call, panel.control_for(table, prompt).but(name=chosen.name), values, prompt.key)
