"""The screen for some chosen Groups, from which they are moved, split, merged, refitted or scuttled."""

from collections.abc import Sequence
from enum import StrEnum

from discord import ButtonStyle
from msgspec import Struct

from bot.narration.english import count, lines
from bot.narration.markdown import escape
from bot.refusals import NotNow, Stale
from bot.rules.core.commands import Value
from bot.rules.core.prompts import Action, Choice, Text
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model.books import Books
from bot.space_empires.economy.model.limits import AgainstRules
from bot.space_empires.economy.model.pieces import EmpireGroup, place_key
from bot.space_empires.economy.roster.picking import pick
from bot.space_empires.narration import books as words
from cogs.interactions import allow, modals
from cogs.interactions.button_data import recall, remember
from cogs.interactions.call import Call
from cogs.interactions.failures import refusal_text
from cogs.interactions.features import Feature
from cogs.space_empires.empire import roster
from cogs.space_empires.empire.choosing import names
from cogs.space_empires.empire.edits import EDITS, Edit, Request, refit_cost
from cogs.space_empires.empire.screens import PanelVerb, digest, reason_field, selected, selecting
from cogs.space_empires.own_empire import Own, change_empire, look, of_books
from cogs.ui.controls import Control
from cogs.ui.layout import BLUE, RED, Block, Button, Menu, Screen, picked

FEATURE = Feature()

MOST_LISTED = 20
TO_ROSTER = Button("Back", Control(PanelVerb.ROSTER))
_FIND = Action(
    "find",
    "Name Groups",
    (Text("groups", "Groups", 2000, example="CA#1 DD#2", hint="Counters, a type such as DD, or a place"),),
)


class GroupVerb(StrEnum):
    FOUND = "empire.found"
    MOVE_TO = "empire.move"
    DO = "empire.do"
    FORM = "empire.form"
    FILLED = "empire.filled"
    ANYWAY = "empire.anyway"
    REASON = "empire.reason"


class StoppedEdit(Struct, tag="roster-edit"):
    """The answers to an edit that a rule stopped, and that its player may make anyway."""

    given: dict[str, Value]


async def _show(call: Call, own: Own, groups: Sequence[EmpireGroup], *news: Block, page: int = 0) -> None:
    if not groups:
        await roster.show(call, own, Control(PanelVerb.ROSTER), *news)
        return
    control, more = await selecting(call, groups), len(groups) - MOST_LISTED
    text = lines(
        words.by_place(groups[:MOST_LISTED], own.catalogue), more > 0 and f"And {count(more, 'more Group')}."
    )
    if busy := [group for group in groups if group.battle]:
        wait = f"-# Nothing can be done with {names(busy)} until that battle is over."
        await call.show(Screen([*news, lines(text, wait), [TO_ROSTER]], BLUE))
        return
    buttons = [
        Button(
            edit.label,
            control.but(
                verb=GroupVerb.FORM if edit.fields(groups, own) else GroupVerb.DO,
                name=name,
                index=digest(groups),
            ),
            ButtonStyle.danger if name == "scuttle" else ButtonStyle.secondary,
        )
        for name, edit in EDITS.items()
        if edit.offered(groups, own)
    ]
    here = {place_key(group.place) for group in groups}
    places = [Choice(one, one) for one in own.books.estate.places if here != {place_key(one)}]
    menu = Menu("Move to a place that you know", control.but(verb=GroupVerb.MOVE_TO, page=page), places)
    await call.show(Screen([*news, text, menu, [*buttons, TO_ROSTER]], BLUE))


def _among(books: Books, ids: Sequence[int]) -> list[EmpireGroup]:
    wanted = set(ids)
    return [group for group in words.in_order(books.estate) if group.id in wanted]


def _all_of(books: Books, ids: Sequence[int]) -> list[EmpireGroup]:
    if not ids or len(groups := _among(books, ids)) < len(set(ids)):
        raise Stale("Those Groups are no longer all in your roster.", "Open /empire again.")
    return groups


@FEATURE.handles(PanelVerb.GROUPS, who=allow.anyone)
async def _groups(call: Call, control: Control) -> None:
    own = await look(call)
    await _show(call, own, _among(own.books, await selected(call, control)))


@FEATURE.handles(PanelVerb.TICK, who=allow.anyone)
async def _ticked(call: Call, _: Control) -> None:
    own = await look(call)
    choices = [Choice(str(group.id), "") for group in own.books.estate.groups]
    await _show(call, own, _among(own.books, [int(id) for id in picked(choices, call.inputs.values)]))


@FEATURE.handles(PanelVerb.FIND, who=allow.anyone, opens_form=True)
async def _find(call: Call, control: Control) -> None:
    await modals.open_modal(call, _FIND, control.but(verb=GroupVerb.FOUND))


@FEATURE.handles(GroupVerb.FOUND, who=allow.anyone)
async def _found(call: Call, control: Control) -> None:
    async with modals.offering_retry(call, control.but(verb=PanelVerb.FIND)):
        own = await look(call)
        found = pick(modals.answer(call, _FIND).text("groups"), own.books.estate, own.catalogue)
        await _show(call, own, _among(own.books, [group.id for group in found]))


@FEATURE.handles(GroupVerb.MOVE_TO, who=allow.anyone)
async def _move_to(call: Call, control: Control) -> None:
    if call.inputs.next_page:
        own = await look(call)
        await _show(call, own, _among(own.books, await selected(call, control)), page=control.page + 1)
    else:
        await _make(call, control.but(name="move", page=0), {"place": call.inputs.choice})


def _edit(control: Control) -> Edit:
    if control.name not in EDITS:
        raise Stale
    return EDITS[control.name]


async def _form(call: Call, control: Control) -> tuple[Action, int]:
    """Return an edit's form, and a checksum of the Groups that it is for."""
    own, edit = await look(call), _edit(control)
    groups = _all_of(own.books, await selected(call, control))
    if not (fields := tuple(edit.fields(groups, own))):
        raise Stale("Those Groups have changed.", "Open /empire again.")
    title = f"{edit.label} {groups[0].name if len(groups) == 1 else count(len(groups), 'Group')}"
    return Action(control.name, title, fields), digest(groups)


@FEATURE.handles(GroupVerb.FORM, who=allow.anyone, opens_form=True)
async def _open_form(call: Call, control: Control) -> None:
    form, checksum = await _form(call, control)
    await modals.open_modal(call, form, control.but(verb=GroupVerb.FILLED, index=checksum))


@FEATURE.handles(GroupVerb.FILLED, who=allow.anyone)
async def _filled(call: Call, control: Control) -> None:
    async with modals.offering_retry(call, control.but(verb=GroupVerb.FORM, index=0)):
        form, checksum = await _form(call, control)
        if checksum != control.index:
            raise NotNow("Those Groups changed while the form was open.", "Check it, and send it again.")
        await _make(call, control.but(index=0, page=0), modals.answer(call, form).values)


@FEATURE.handles(GroupVerb.DO, who=allow.anyone)
async def _do(call: Call, control: Control) -> None:
    # An id can be another Group's by now, in another campaign.
    if digest(_all_of((await look(call)).books, await selected(call, control))) != control.index:
        raise NotNow("Those Groups have changed since that was shown.", "Open /empire again.")
    await _make(call, control.but(index=0), {})


@FEATURE.handles(GroupVerb.REASON, who=allow.anyone, opens_form=True)
async def _ask_why(call: Call, control: Control) -> None:
    if not (fields := reason_field(await look(call))):
        raise Stale
    await modals.open_modal(call, Action("why", "Do it anyway", fields), control.but(verb=GroupVerb.ANYWAY))


@FEATURE.handles(GroupVerb.ANYWAY, who=allow.anyone)
async def _anyway(call: Call, control: Control) -> None:
    reason = call.inputs.text("reason").strip()
    if not reason and (await look(call)).books.playing:
        raise NotNow("During a game, that needs a reason.", "Make the change again, and give one.")
    given = (await recall(call, control.index, StoppedEdit)).given
    await _make(call, control.but(index=0, page=0), given, reason or "as on the board")


async def _make(call: Call, control: Control, given: dict[str, Value], waive: str = "") -> None:
    edit, ids = _edit(control), await selected(call, control)

    def change(books: Books, catalogue: Catalogue) -> Books:
        return edit.apply(Request(books, _all_of(books, ids), given, catalogue, waive))

    try:
        done = await change_empire(call, of_books(change))
    except AgainstRules as refusal:
        if waive or not refusal.limit.waivable:
            raise
        verb = GroupVerb.REASON if (await look(call)).books.playing else GroupVerb.ANYWAY
        anyway = Button(
            "Do it anyway", control.but(verb=verb, index=await remember(call, StoppedEdit(given)))
        )
        back = Button("Back", control.but(verb=PanelVerb.GROUPS, name=""))
        await call.show(Screen([refusal_text(refusal), [anyway, back]], RED))
        return
    old, new = done.old.books, done.own.books
    before = _among(old, ids)
    after = _among(new, [*ids, *(group.id for group in new.estate.groups if group.id > old.estate.last_id)])
    part = (
        given["count"]
        if control.name != "split" and given.get("count", before[0].size) != before[0].size
        else 0
    )
    news = f"{edit.done} {f'{part} of ' if part else ''}**{names(before)}**"
    if control.name == "refit":
        cost = refit_cost(old, new, done.own.catalogue)
        news += f", for {cost} CP{'' if new.playing else ': take that off your own sheet'}"
    if control.name == "move":
        news += f" to **{escape(after[0].place)}**"
    if control.name == "merge" and len({group.experience for group in before}) > 1:
        news += f", at the lower experience: {after[0].experience.label} (rule 37.1.2)"
    await _show(call, done.own, after, f"{news}.", done.undo)
