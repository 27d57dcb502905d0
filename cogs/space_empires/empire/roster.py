"""The roster, a page of Groups at a time."""

from bot.narration.english import count, lines
from bot.space_empires.economy.roster.roster_lines import write_roster
from bot.space_empires.narration import books as words
from cogs.interactions import allow
from cogs.interactions.call import Call
from cogs.interactions.features import Feature
from cogs.space_empires.empire.choosing import beside, group_choices, place_choices
from cogs.space_empires.empire.screens import BACK, PanelSection, PanelVerb, selecting
from cogs.space_empires.own_empire import Own, look
from cogs.ui.controls import Control
from cogs.ui.layout import BLUE, Block, Button, Menu, Screen, Upload
from cogs.ui.paging import turning

FEATURE = Feature()

ON_A_PAGE = 20
PASTE = Button("Paste or upload", Control(PanelVerb.PASTE))
_HOW = (
    "Keep your counters here, and bring them to a battle by name: its losses and promotions are written back."
    " Paste a list, or upload a text, CSV or .xlsx file."
)


async def section(_: Call, own: Own) -> PanelSection:
    estate = own.books.estate
    fighting = sum(bool(group.battle) for group in estate.groups)
    text = (
        f"**Roster**: {words.totals(estate, own.catalogue)}" if estate.groups else "**Roster**: no Groups yet"
    )
    away = f" · {count(fighting, 'Group')} in battle" if fighting else ""
    return PanelSection(text + away, [Button("Roster", Control(PanelVerb.ROSTER))])


async def show(call: Call, own: Own, control: Control, *news: Block) -> None:
    """`control.ref` is a Group whose place alone is listed, and `index` the page of the places' menu."""
    estate, every = own.books.estate, words.in_order(own.books.estate)
    if not every:
        await call.show(Screen([*news, f"### Your roster\n{_HOW}", [PASTE, BACK]], BLUE))
        return
    there = beside(every, control.ref)
    groups, listing = there or every, Control(PanelVerb.ROSTER, ref=control.ref if there else 0)
    last = (len(groups) - 1) // ON_A_PAGE
    page = min(control.page, last)
    shown, places = groups[page * ON_A_PAGE : (page + 1) * ON_A_PAGE], place_choices(every)
    text = lines(
        f"### Your roster\n{words.totals(estate, own.catalogue)}",
        words.by_place(shown, own.catalogue),
        last and f"-# Page {page + 1} of {last + 1}",
    )
    turn = turning(listing, page, last)
    if there:
        turn += [
            Button("Pick all here", await selecting(call, there)),
            Button("All places", listing.but(ref=0)),
        ]
    ticks = group_choices(shown, own.catalogue)
    blocks = [
        *news,
        text,
        turn,
        Menu("Pick Groups to move, split, merge…", Control(PanelVerb.TICK), ticks, several=True),
        Menu("Show one place", Control(PanelVerb.PLACE, page=control.index), places)
        if len(places) > 1
        else "",
        [
            Button("Name Groups", Control(PanelVerb.FIND)),
            PASTE,
            Button("Download", Control(PanelVerb.DOWNLOAD)),
            BACK,
        ],
    ]
    await call.show(Screen(blocks, BLUE))


@FEATURE.handles(PanelVerb.ROSTER, who=allow.anyone)
async def _roster(call: Call, control: Control) -> None:
    await show(call, await look(call), control)


@FEATURE.handles(PanelVerb.PLACE, who=allow.anyone)
async def _place(call: Call, control: Control) -> None:
    listing = Control(PanelVerb.ROSTER, index=control.page + call.inputs.next_page)
    await show(call, await look(call), listing.but(ref=call.inputs.number))


@FEATURE.handles(PanelVerb.DOWNLOAD, who=allow.anyone)
async def _download(call: Call, _: Control) -> None:
    own = await look(call)
    text = write_roster(tuple(words.in_order(own.books.estate)), own.catalogue)
    blocks: list[Block] = [
        "Your roster, as text that you can upload again.",
        Upload("roster.txt", f"{text}\n".encode()),
    ]
    await call.show(Screen(blocks), replace=False)
