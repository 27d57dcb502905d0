"""The panel's screen for tech, cards, prizes and saved fleets."""

from enum import StrEnum

from bot.narration.english import count, joined, lines, listing
from bot.narration.markdown import escape, shorten
from bot.refusals import Stale
from bot.rules.core.prompts import Action, Choice, Text
from bot.space_empires.battlefield import read_cards
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.roster.corrections import read_tech
from bot.space_empires.keeping import changes
from bot.space_empires.keeping.kept import KeptEmpire
from bot.space_empires.narration import books as words
from bot.space_empires.narration.sheets import empire_sheet
from bot.space_empires.rules.model import empires
from bot.space_empires.rules.units.cards import card_named
from cogs.interactions import allow, modals
from cogs.interactions.call import Call
from cogs.interactions.features import Feature
from cogs.space_empires.empire.screens import BACK, PanelSection, reason_field
from cogs.space_empires.own_empire import Own, change_empire, look
from cogs.ui.controls import Control
from cogs.ui.layout import BLUE, Block, Button, Menu, Screen, picked
from cogs.ui.paging import paged

FEATURE = Feature()

GLIMPSE = 400


class HoldingsVerb(StrEnum):
    SHOW = "empire.holdings"
    FORM = "empire.holdings.form"
    FILLED = "empire.holdings.filled"
    DROP = "empire.holdings.drop"


SHOW = Control(HoldingsVerb.SHOW)


async def section(_: Call, own: Own) -> PanelSection:
    empire, levels = own.empire, own.catalogue.levels(own.books.estate)
    prizes = changes.prizes(empire, own.catalogue)
    text = lines(
        f"**Tech**: {words.tech(levels, own.catalogue) or 'all at the starting levels'}",
        empire.cards and f"**Cards**: {escape(shorten(', '.join(empire.cards), GLIMPSE))}",
        prizes and f"**Prizes**: {count(len(prizes), 'captured ship')}",
        empire.fleets and f"**Saved fleets**: {listing((escape(one.name) for one in empire.fleets), 5)}",
    )
    return PanelSection(text, [Button("Tech, cards and fleets", SHOW)])


def sheet(own: Own) -> str:
    """Return all that the empire has besides its roster."""
    levels = own.catalogue.levels(own.books.estate)
    return empire_sheet(
        own.empire, words.tech(levels, own.catalogue), changes.prizes(own.empire, own.catalogue)
    )


def _droppable(empire: KeptEmpire) -> list[Choice]:
    return [
        *(Choice(f"card {name}", f"Discard {name}") for name in dict.fromkeys(empire.cards)),
        *(Choice(f"fleet {one.name}", f"Delete {one.name}", one.notation) for one in empire.fleets),
    ]


async def _show(call: Call, own: Own, control: Control, *news: Block) -> None:
    choices = _droppable(own.empire)
    drop = Control(HoldingsVerb.DROP, page=control.index)
    form = Control(HoldingsVerb.FORM)
    hint = "-# `/fleet save` keeps a fleet, and `/fleet scrap` turns a prize into tech."
    blocks = [
        *news,
        *paged(lines(sheet(own), hint), control),
        Menu("Discard a card, or delete a fleet", drop, choices),
        [Button("Set tech", form.but(name="tech")), Button("Add cards", form.but(name="cards")), BACK],
    ]
    await call.show(Screen(blocks, BLUE))


@FEATURE.handles(HoldingsVerb.SHOW, who=allow.anyone)
async def _holdings(call: Call, control: Control) -> None:
    await _show(call, await look(call), control)


@FEATURE.handles(HoldingsVerb.DROP, who=allow.anyone)
async def _drop(call: Call, control: Control) -> None:
    if call.inputs.next_page:
        await _show(call, await look(call), SHOW.but(index=control.page + 1))
        return

    def meant(empire: KeptEmpire) -> list[str]:
        if not (found := picked(_droppable(empire), call.inputs.values)):
            raise Stale("Your empire no longer has that.", "Open /empire again.")
        return found[0].split(" ", 1)

    def drop(empire: KeptEmpire, _: Catalogue) -> KeptEmpire:
        kind, name = meant(empire)
        return empires.without_cards(empire, [name]) if kind == "card" else empires.forget_fleet(empire, name)

    done = await change_empire(call, drop)
    kind, name = meant(done.old)
    news = f"{'Discarded' if kind == 'card' else 'Deleted'} **{escape(name)}**."
    await _show(call, done.own, SHOW, news, done.undo)


def _form(name: str, own: Own) -> Action:
    if name == "tech":
        hint = "Any tech that you leave out stays as it is"
        levels = Text("tech", "Levels", 1000, example="Size 4, Attack 2, Mines", hint=hint)
        return Action(name, "Set your tech", (levels, *reason_field(own)))
    hint = "By name or number, with commas between them"
    return Action(name, "Add cards", (Text("cards", "Cards", 1000, example="Warrior Race, 68", hint=hint),))


@FEATURE.handles(HoldingsVerb.FORM, who=allow.anyone, opens_form=True)
async def _open_form(call: Call, control: Control) -> None:
    await modals.open_modal(
        call, _form(control.name, await look(call)), control.but(verb=HoldingsVerb.FILLED)
    )


@FEATURE.handles(HoldingsVerb.FILLED, who=allow.anyone)
async def _filled(call: Call, control: Control) -> None:
    async with modals.offering_retry(call, control.but(verb=HoldingsVerb.FORM)):
        own = await look(call)
        given = modals.answer(call, _form(control.name, own))
        if control.name == "tech":
            levels, reason = read_tech(given.text("tech"), own.catalogue), str(given.values.get("reason", ""))
            done = await change_empire(call, lambda old, rules: changes.set_tech(old, levels, rules, reason))
            names = (f"{own.catalogue.label(key)} {level}" for key, level in levels.items())
        else:
            cards = [
                card_named(name, own.catalogue.content.cards) for name in read_cards(given.text("cards"))
            ]
            done = await change_empire(call, lambda old, _: empires.add_cards(old, cards))
            names = (card.name for card in cards)
        news = escape(joined(*names))
        told = f"Your empire now has **{news}**." if news else "Nothing was changed."
        await _show(call, done.own, SHOW, told, done.undo)
