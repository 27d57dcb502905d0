"""The sheet's forms: a typed line, a bid, an adjustment and a waiver. A refusal keeps what was typed."""

from enum import StrEnum
from typing import Any

from discord import ButtonStyle
from msgspec import Struct

from bot.narration.markdown import escape, escape_lines, shorten
from bot.refusals import Stale
from bot.rules.core.commands import Command
from bot.rules.core.prompts import Action, Choice, Field, Number, OneOf, Text
from bot.rules.core.refusals import IllegalChoice, Refusal
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model import orders as o
from bot.space_empires.economy.model.books import Books, Options
from bot.space_empires.economy.model.limits import (
    LONGEST_PLACE,
    LONGEST_REASON,
    MOST_POINTS,
    AgainstRules,
    Limit,
    checked_reason,
)
from bot.space_empires.economy.roster.pasting import read_design
from bot.space_empires.economy.sheet import editing
from bot.space_empires.economy.sheet.typed import LONGEST_ORDERS, passed_over, read_orders
from bot.space_empires.economy.sheet.working import open_sheet, work_out
from bot.space_empires.narration import books as words
from cogs.interactions import modals
from cogs.interactions.button_data import recall, remember
from cogs.interactions.call import Call
from cogs.interactions.failures import refusal_text
from cogs.interactions.features import Feature
from cogs.space_empires.empire.game import sheet
from cogs.space_empires.empire.game.controls import GameVerb
from cogs.space_empires.empire.game.sessions import player, rule
from cogs.space_empires.empire.game.sheet import SheetVerb
from cogs.space_empires.own_empire import Own
from cogs.ui import forms
from cogs.ui.controls import UNKNOWN, Control
from cogs.ui.layout import RED, Button, Screen

FEATURE = Feature()

_REASON = Text(
    "reason", "Reason", LONGEST_REASON, hint="It goes in your books, which everyone reads when the game ends"
)
_SHEET_LIMITS = tuple(
    limit
    for limit in Limit
    if limit.waivable and limit not in (Limit.SAME_PLACE, Limit.SHIPYARD, Limit.BARREN)
)


class OrderVerb(StrEnum):
    FILLED = "game.sheet.filled"


class Refused(Struct, tag=True):
    """A form that was refused, to start again from."""

    inputs: dict[str, Any] = {}
    waived: list[o.Waive] = []
    """The limits that have been waived for it so far. They go on the sheet only with its orders."""
    limit: Limit | None = None
    """The one that is in its way, if that can be waived."""


def _figures(options: Options) -> tuple[Choice, ...]:
    named = {
        o.SheetFigure.CP: "CP to spend",
        o.SheetFigure.RP: options.facilities and "RP to spend",
        o.SheetFigure.LP: options.logistics and "LP to spend",
        o.SheetFigure.INCOME: "Income",
        o.SheetFigure.MAINTENANCE: "Maintenance",
        o.SheetFigure.CAPACITY: "Shipyard capacity",
        o.SheetFigure.PROGRESS: options.unpredictable and "Progress on a tech",
    }
    return tuple(Choice(figure, label) for figure, label in named.items() if label)


def _fields(name: str, own: Own, refused: Refused) -> tuple[Field, ...]:
    hint = "Added to your sheet. Also: scuttle SC#4, 3 grants for Attack, keep Holodeck, design B5-1x2"
    typed = Text("orders", "Orders", LONGEST_ORDERS, example="bid 2, Size 2, 2 DD, CO, SY at Vega", hint=hint)
    match name:
        case "type":
            return (typed,)
        case "anyway" if refused.limit:
            return typed, Text(
                "reason", f"Why waive {refused.limit.label}?", LONGEST_REASON, hint=_REASON.hint
            )
        case "bid":
            bid = sum(order.amount for order in open_sheet(own.books).orders if isinstance(order, o.Bid))
            return (Number("bid", "Your bid to pick who goes first", 0, MOST_POINTS, bid or None),)
        case "adjust":
            tech = ", or else the tech" if own.catalogue.options.unpredictable else ""
            return (
                OneOf("figure", "The figure", _figures(own.catalogue.options), o.SheetFigure.CP),
                Number("amount", "By how much, as in 5 or -3", -MOST_POINTS, MOST_POINTS),
                _REASON,
                Text("place", f"For capacity, the place{tech}", LONGEST_PLACE, required=False),
            )
        case "design":
            return (
                OneOf("class", "Its class", tuple(Choice(letter, letter) for letter in "ABCDE")),
                Number("attack", "Attack", 1, 8),
                Number("defense", "Defense", 0, 3),
                Number("hull", "Hull", 1, 3),
                Text("abilities", "Abilities and equipment", 200, required=False, example="salvo, scanner1"),
            )
        case "waive":
            limits = tuple(Choice(one, one.label[0].upper() + one.label[1:]) for one in _SHEET_LIMITS)
            return OneOf("limit", "The limit to lift, for this sheet", limits), _REASON
    raise Stale(UNKNOWN)


def _orders(given: Command, books: Books, catalogue: Catalogue) -> list[o.Order]:
    match given.action:
        case "bid":
            return [o.Bid(given.number("bid"))]
        case "adjust":
            if not given.number("amount"):
                raise IllegalChoice("An adjustment of 0 changes nothing.", "Give a number such as 5 or -3.")
            figure = o.SheetFigure(given.text("figure"))
            place = given.text("place") if figure in (o.SheetFigure.CAPACITY, o.SheetFigure.PROGRESS) else ""
            return [o.Adjust(figure, given.number("amount"), given.text("reason"), place)]
        case "design":
            attack, defense, hull = map(given.number, ("attack", "defense", "hull"))
            text = f"Unique {given.text('class')}{attack}-{defense}x{hull} {given.text('abilities')}"
            return [o.Redesign(read_design(text, books.estate, catalogue))]
        case "waive":
            return [o.Waive(Limit(given.text("limit")), given.text("reason"))]
    return read_orders(given.text("orders"), books, catalogue)


async def _refused(call: Call, control: Control) -> Refused:
    return await recall(call, control.draft, Refused) if control.draft else Refused()


def _left(own: Own) -> str:
    return words.points(work_out(own.books, own.catalogue).left)


@FEATURE.handles(SheetVerb.FORM, who=rule(player), opens_form=True)
async def _open_form(call: Call, control: Control) -> None:
    (_, own), refused = await sheet.look(call), await _refused(call, control)
    fields = _fields(control.name, own, refused)
    kept = {
        name: value for name, value in refused.inputs.items() if (control.name, name) != ("anyway", "reason")
    }
    values = forms.from_modal(fields, kept) if control.draft else {}
    title = f"Phase {open_sheet(own.books).phase} · {_left(own)} left"
    await call.open_form(forms.modal(title, fields, control.but(verb=OrderVerb.FILLED), values))


@FEATURE.handles(OrderVerb.FILLED, who=rule(player))
async def _filled(call: Call, control: Control) -> None:
    earlier = await _refused(call, control)
    waived, own = list(earlier.waived), None
    try:
        _, own = await sheet.look(call)
        given = modals.answer(call, Action(control.name, "", _fields(control.name, own, earlier)))
        if control.name == "anyway" and earlier.limit:
            waived.append(o.Waive(earlier.limit, checked_reason(given.text("reason"))))
        done = await sheet.edit(
            call, lambda books, rules: editing.add(books, [*waived, *_orders(given, books, rules)], rules)
        )
    except Refusal as refusal:
        await _offer_retry(call, refusal, waived, own)
    else:
        sums = passed_over(call.inputs.text("orders"), done[1].books.estate, done[1].catalogue)
        told = escape(shorten("; ".join(sums), 300))
        await sheet.show(
            call, *done, told and f"-# Passed over: {told}. If a figure differs below, use Income or Adjust."
        )


async def _offer_retry(call: Call, refusal: Refusal, waived: list[o.Waive], own: Own | None) -> None:
    """With no `own`, the phase has closed meanwhile."""
    if own is None:
        raise refusal
    control, typed = call.control, call.inputs.text("orders")
    blocks = [refusal_text(refusal, call.bot.courier.route.commands)]
    blocks += [f"You typed: {escape_lines(shorten(typed, 1000))}"] if typed else []
    limit = refusal.limit if typed and isinstance(refusal, AgainstRules) and refusal.limit.waivable else None
    draft = await remember(call, Refused(call.inputs.submitted, waived, limit), modals.DAY)
    again = control.but(verb=SheetVerb.FORM, name="type" if typed else control.name, draft=draft, page=0)
    buttons = [Button("✏️ Back to the form", again, ButtonStyle.primary)]
    buttons += [Button("Do it anyway", again.but(name="anyway"))] if limit else []
    buttons.append(Button("My sheet", again.but(verb=GameVerb.SHEET, name="", draft=0)))
    await call.show(Screen([*blocks, f"-# Nothing was added. Left: {escape(_left(own))}.", buttons], RED))
