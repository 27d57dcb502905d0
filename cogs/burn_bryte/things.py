"""The pages and forms for what a character or the party carries."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum

from aiosqlite import Connection
from discord import ButtonStyle
from msgspec import Struct

from bot.burn_bryte.narration import sheets as words
from bot.burn_bryte.rules.model.actors import Item
from bot.burn_bryte.rules.model.lookup import named
from bot.burn_bryte.rules.sheets import thing_forms, things
from bot.campaigns import journalling
from bot.gate import gms
from bot.narration.english import lines
from bot.narration.markdown import escape
from bot.refusals import NotNow, Stale
from bot.rules.core.prompts import Action, Choice
from bot.store.pending import offers
from cogs.burn_bryte import access, carriers, screens
from cogs.burn_bryte.carriers import Carrier, Whose
from cogs.burn_bryte.screens import Sheets
from cogs.interactions import allow, modals
from cogs.interactions.announcing import announce
from cogs.interactions.button_data import recall
from cogs.interactions.call import Call
from cogs.interactions.campaigns import recording
from cogs.interactions.campaigns.transactions import Transaction
from cogs.interactions.features import Feature
from cogs.ui import changed_fields
from cogs.ui.controls import Control
from cogs.ui.layout import BLUE, Button, Menu, Screen, on_page

FEATURE = Feature()

_PARTY, _ADD, _GIVE = "party", "add", "give"


class Things(StrEnum):
    """`ref` is a character or, if `battle` is 1, the party's campaign. `index` is a thing's number."""

    OF_PARTY = "party-things"
    """`ref` is the campaign's key. `Sheets.THINGS` is a character's."""
    PICK = "thing-pick"
    FORM = "thing-form"
    FILLED = "thing-filled"
    TELL = "thing-tell"
    """`draft` is the journal's entry."""
    MEANT = "thing-meant"
    """`draft` is the `Asked` offer, and `index` one of its guesses, or past them for the typed name."""


class Asked(Struct, tag=True):
    """A new thing whose name is close to another's, or may hold a number."""

    name: str
    count: int | None
    note: str
    guesses: list[str]
    about: int
    """The member whose sheet it is for, so that forgetting them erases it."""
    in_name: int | None = None
    """The number that the name holds, if a guess is taken."""


def _whose(control: Control) -> Whose:
    return Whose(control.ref, control.verb == Things.OF_PARTY or control.battle == 1)


def _control(verb: Things, whose: Whose, name: str = "", index: int = 0) -> Control:
    return Control(verb, int(whose.party), whose.key, name=name, index=index)


def _list_control(whose: Whose) -> Control:
    return Control(Things.OF_PARTY if whose.party else Sheets.THINGS, ref=whose.key)


async def _may_see(call: Call) -> None:
    await (allow.anyone if _whose(call.control).party else access.owner_or_gm)(call)


async def _may_change(call: Call) -> None:
    async with call.db() as db:
        await carriers.for_changing(db, call, _whose(call.control))


async def _look(call: Call, whose: Whose) -> tuple[Carrier, bool]:
    """The carrier, and whether this person may change what they carry."""
    async with call.db() as db:
        carrier = await carriers.seen(db, call, whose)
        return carrier, not whose.party or await gms.is_keeper(db, carrier.campaign, call.actor)


def _leading_back(undo: Sequence[Button], whose: Whose) -> list[Button]:
    back = _list_control(whose)
    return [replace(one, control=one.control.but(name=back.verb, index=back.ref)) for one in undo]


async def _show_all(
    call: Call, whose: Whose, told: str = "", undo: Sequence[Button] = (), page: int = 0
) -> None:
    carrier, may_change = await _look(call, whose)
    items = {str(carriers.number_of(one)): one for one in reversed(things.carried(carrier.has))}
    choices = [Choice(number, words.counted(one)) for number, one in reversed(items.items())]
    listed = [f"- {words.item_line(items[one.value], 60)}" for one in on_page(choices, page)]
    heading = lines(f"### {escape(carrier.name)}'s things", *listed or ["Nothing yet."])
    hint = "Give or change one" if may_change else "Look at one"
    menu = Menu(hint, _control(Things.PICK, whose).but(page=page), choices)
    buttons = [Button("Add a thing", _control(Things.FORM, whose, _ADD))] if may_change else []
    back = [] if whose.party else [Button("Back", Control(Sheets.PAGE, ref=whose.key))]
    rule = "-# Things and their figures are house rules."
    await call.say(heading, menu, rule, buttons + back, escape(told), _leading_back(undo, whose))


async def _show_one(
    call: Call, whose: Whose, number: int | str, told: str = "", undo: Sequence[Button] = ()
) -> None:
    carrier, may_change = await _look(call, whose)
    item = carrier.thing(number)
    labels = {_GIVE: "Give"} | {name: form(item).action.label for name, form in thing_forms.FORMS.items()}
    buttons = [
        Button(label, _control(Things.FORM, whose, name, carriers.number_of(item)))
        for name, label in (labels if may_change else {}).items()
    ]
    back = Button("Back", _list_control(whose))
    await call.say(words.item_page(item), [*buttons, back], escape(told), _leading_back(undo, whose))


@FEATURE.handles(Sheets.THINGS, Things.OF_PARTY, who=_may_see)
async def _list(call: Call, control: Control) -> None:
    await _show_all(call, _whose(control))


@FEATURE.handles(Things.PICK, who=_may_see)
async def _pick(call: Call, control: Control) -> None:
    if call.inputs.next_page:
        await _show_all(call, _whose(control), page=control.page + 1)
    else:
        await _show_one(call, _whose(control), call.inputs.choice)


async def _action(db: Connection, carrier: Carrier, control: Control) -> Action:
    if control.name == _ADD:
        return thing_forms.new_form()
    item = carrier.thing(control.index)
    if control.name in thing_forms.FORMS:
        return thing_forms.FORMS[control.name](item).action
    others = access.choices(await access.everyone(db, carrier.campaign))
    if carrier.kept:
        others = [Choice(_PARTY, "The party"), *(one for one in others if one.value != f"#{carrier.kept.id}")]
    if not others:
        raise NotNow("There is nobody to give it to.", access.NONE_YET)
    return thing_forms.give_form(item, others)


@FEATURE.handles(Things.FORM, who=_may_change, opens_form=True)
async def _open(call: Call, control: Control) -> None:
    async with call.db() as db:
        carrier = await carriers.seen(db, call, _whose(control))
        action = await _action(db, carrier, control)
    title = f"{action.label}: {carrier.thing(control.index).kind.name}" if control.index else action.label
    opened = control.seat if control.draft else changed_fields.marks(action.fields)
    await modals.open_modal(call, action, control.but(verb=Things.FILLED, seat=opened), title)


@FEATURE.handles(Things.FILLED, who=_may_change)
async def _filled(call: Call, control: Control) -> None:
    whose = _whose(control)
    async with call.db() as db:
        kept = (await carriers.stored(db, call, whose)).kept
    async with modals.offering_retry(call, control.but(verb=Things.FORM), kept.owner if kept else 0):
        if control.name == _ADD:
            command = modals.answer(call, thing_forms.new_form())
            await add(call, whose, command.text("name"), command.number("count"), command.text("note"))
        elif control.name in thing_forms.FORMS:
            await _change(call, whose, control)
        else:
            await _give(call, whose, control)


async def _change(call: Call, whose: Whose, control: Control) -> None:
    async with carriers.changing(call, whose) as (carrier, change):
        old = carrier.thing(control.index)
        form = thing_forms.FORMS[control.name](old)
        new = form.apply(modals.answer(call, form.action, control.seat))
        await carrier.save(change.db, things.swap(carrier.has, old, new))
    if new:
        told = "Saved." if change.buttons else "Nothing has changed."
        await _show_one(call, whose, carriers.number_of(new), told, change.buttons)
    else:
        await _show_all(call, whose, f"Removed {old.kind.name}.", change.buttons)


async def _give(call: Call, whose: Whose, control: Control) -> None:
    async with call.db() as db:
        giver = await carriers.seen(db, call, whose)
        command = modals.answer(call, await _action(db, giver, control))
    to = command.text("to")
    other = Whose(giver.campaign.key, party=True) if to == _PARTY else Whose(int(to.removeprefix("#")))
    async with carriers.changing(call, whose, other) as (giver, change):
        left, gift = things.take(giver.has, giver.thing(control.index), command.number("count"))
        taker = await carriers.stored(change.db, call, other)
        await giver.save(change.db, left)
        await taker.save(change.db, things.add(taker.has, gift))
        gave, to_whom = words.counted(gift), taker.name if taker.kept else "the party"
        told = f"{giver.name} gave {gave} to {to_whom}."
        sender, receiver = (one.kept.owner if one.kept else 0 for one in (giver, taker))
        # Anyone can see the party's things, but not a sheet.
        private = bool(sender and receiver)
        await recording.reward(call, change, giver.campaign, told, receiver, private, sender)
    await _show_all(call, whose, told, change.buttons + (_telling(whose, change) if private else []))


def _telling(whose: Whose, change: Transaction) -> list[Button]:
    """The button that makes the change's private entry public, if it has one."""
    return [
        Button("Tell the table", _control(Things.TELL, whose).but(draft=one)) for one in change.journalled
    ]


@FEATURE.handles(Things.TELL, who=_may_change)
async def _tell(call: Call, control: Control) -> None:
    async with call.db() as db:
        campaign = (await carriers.seen(db, call, _whose(control))).campaign
        row = await journalling.disclose(db, campaign, call.actor, control.draft)
    pings = [row.subject] if row.subject != call.user else []
    await announce(call, Screen([escape(row.entry.text)], BLUE, pings), "has something for you")


async def add(
    call: Call, whose: Whose, name: str, count: int | None, note: str = "", answering: int = 0
) -> None:
    """Add what is named, or first ask if it may be a slip. With no count, library equipment is restocked.

    `answering` is the `Asked` offer that has settled the name, and is used up.
    """
    async with carriers.changing(call, whose) as (carrier, change):
        library, new = await access.whole_library(change.db), things.plain(name, count or 1, note)
        old, entry = things.held(carrier.has, name), named(library.equipment, name)
        if answering:
            await recall(call, answering, Asked, change.db)
            await offers.remove(change.db, answering)
        owner = carrier.kept.owner if carrier.kept else 0
        bare, number = things.counted(name) if count in (None, 1) else (name, None)
        guesses = list(
            dict.fromkeys(things.close_to(bare, library, carrier.has) + ([bare] if number else []))
        )
        guesses = [] if old or entry or answering else guesses
        if guesses:
            asked = Asked(new.kind.name, count, note, guesses, owner, number)
            answering = await offers.add(change.db, call.user, asked, call.referee.clock())
        elif entry and count is None and not (old and old.own and not things.has_figures(old.kind)):
            told = f"{'Restocked' if old else 'Added'} {entry.name}."
            await carrier.save(change.db, things.restock(carrier.has, entry))
        else:
            if same := old or (entry and Item(kind=entry)):
                new = Item(kind=same.kind, count=new.count, own=same.own)
            told = f"Added {words.counted(new)}."
            await carrier.save(change.db, things.add(carrier.has, new))
        # A player's own additions are bookkeeping, as is restocking.
        if (
            owner != call.user
            and (now := things.held(carrier.has, name))
            and not (old and old.count == now.count)
        ):
            gained = f"{carrier.name} gains {words.counted(Item(kind=now.kind, count=new.count))}."
            await recording.reward(call, change, carrier.campaign, gained, owner, private=bool(owner))
    buttons = change.buttons + (_telling(whose, change) if owner else [])
    if guesses:
        await _ask(call, whose, asked, answering)
    elif call.control.verb in (Things.FILLED, Things.MEANT):
        await _show_all(call, whose, told, buttons)
    else:
        await screens.show(call, whose.key, told=told, undo=buttons)


async def _ask(call: Call, whose: Whose, asked: Asked, offer: int) -> None:
    meant = _control(Things.MEANT, whose).but(draft=offer)
    labels = (f"{one} ×{asked.in_name}" if asked.in_name else one for one in asked.guesses)
    buttons = [Button(one, meant.but(index=at), ButtonStyle.primary) for at, one in enumerate(labels)]
    await call.say(
        f"Which do you mean by “{escape(asked.name)}”?",
        [*buttons, Button(f"My own “{asked.name}”", meant.but(index=len(buttons)))],
    )


@FEATURE.handles(Things.MEANT, who=_may_change)
async def _meant(call: Call, control: Control) -> None:
    asked = await recall(call, control.draft, Asked)
    if control.index > len(asked.guesses):
        raise Stale
    guessed = [(one, asked.in_name or asked.count) for one in asked.guesses]
    name, count = [*guessed, (asked.name, asked.count)][control.index]
    await add(call, _whose(control), name, count, asked.note, control.draft)
