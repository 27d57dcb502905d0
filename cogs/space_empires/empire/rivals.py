"""Intelligence: what each rival has shown in battle, and the odds against it."""

from enum import StrEnum

from bot.narration.english import count, joined, label, lines, listing
from bot.refusals import Stale
from bot.rules.core.prompts import Action, Choice, Text
from bot.space_empires.economy.intelligence import Rival, Sighting, fleet_seen
from bot.space_empires.economy.roster.picking import pick
from bot.space_empires.keeping.estimates import written
from bot.space_empires.narration import books as words
from cogs.interactions import allow, modals
from cogs.interactions.call import Call
from cogs.interactions.features import Feature
from cogs.space_empires import matchups
from cogs.space_empires.empire.choosing import choose
from cogs.space_empires.empire.screens import BACK, PanelSection
from cogs.space_empires.own_empire import Own, look
from cogs.ui.controls import Control
from cogs.ui.layout import BLUE, Button, Menu, Screen
from cogs.ui.paging import paged

FEATURE = Feature()

ATTACK, DEFEND = "attack", "defend"


class RivalVerb(StrEnum):
    """A control's `seat` is the rival's id, `ref` the sighting's battle, and `name` the asker's side."""

    SHOW = "empire.rival"
    SIGHTING = "empire.sighting"
    ODDS = "empire.odds"
    FORM = "empire.odds.form"
    FILLED = "empire.odds.filled"


async def section(_: Call, own: Own) -> PanelSection:
    if not (rivals := own.empire.intelligence.rivals):
        return PanelSection()
    text = f"**Intelligence** on {listing((label(rival.name) for rival in rivals), 5)}"
    return PanelSection(text, [Button("Intelligence", Control(RivalVerb.SHOW))])


def _rival(own: Own, id: str) -> Rival:
    for rival in own.empire.intelligence.rivals:
        if id in ("", str(rival.id)):
            return rival
    raise Stale("You have no such report any more.", "Open /empire again.")


def _sighting(own: Own, control: Control) -> tuple[Rival, Sighting]:
    rival = _rival(own, control.seat)
    for seen in rival.sightings:
        if seen.battle == control.ref and seen.groups:
            return rival, seen
    raise Stale("You have no such report any more.", "Open /empire again.")


def _ships(seen: Sighting) -> str:
    return listing((f"{group.size} {group.code}" for group in seen.groups), 8)


@FEATURE.handles(RivalVerb.SHOW, who=allow.anyone)
async def _show(call: Call, control: Control) -> None:
    own = await look(call)
    rival = _rival(own, call.inputs.choice or control.seat)
    control = Control(RivalVerb.SHOW, seat=str(rival.id), page=control.page)
    others = [Choice(str(one.id), one.name) for one in own.empire.intelligence.rivals if one is not rival]
    sightings = [
        Choice(
            str(seen.battle), _ships(seen), joined(seen.turn and f"Turn {seen.turn}", seen.place, by=" · ")
        )
        for seen in rival.sightings
        if seen.groups
    ]
    note = "-# As each battle left them. They may have changed since."
    blocks = [
        *paged(lines(words.intelligence(rival, own.catalogue), note), control),
        Menu("Odds against…", control.but(verb=RivalVerb.SIGHTING, page=0), sightings),
        Menu("Another rival", Control(RivalVerb.SHOW), others),
        [BACK],
    ]
    await call.show(Screen(blocks, BLUE))


@FEATURE.handles(RivalVerb.SIGHTING, who=allow.anyone)
async def _against(call: Call, control: Control) -> None:
    await _choose(call, control.but(verb=RivalVerb.ODDS, ref=call.inputs.number, name=ATTACK))


@FEATURE.handles(RivalVerb.ODDS, who=allow.anyone)
async def _choose(call: Call, control: Control) -> None:
    own, attacking = await look(call), control.name == ATTACK
    rival, seen = _sighting(own, control)
    plain = control.but(index=0, page=0)
    buttons = [
        Button(
            "Name Groups" if own.books.estate.groups else "Type a fleet",
            plain.but(verb=RivalVerb.FORM, draft=0),
        ),
        Button(
            "They attack me" if attacking else "I attack them",
            plain.but(name=DEFEND if attacking else ATTACK),
        ),
        Button("Back", Control(RivalVerb.SHOW, seat=control.seat)),
    ]
    theirs = f"{label(rival.name)}'s {count(sum(group.size for group in seen.groups), 'unit')}"
    heading = f"**Which Groups {'attack' if attacking else 'defend against'} {theirs}?**"
    groups = words.in_order(own.books.estate)
    if chosen := await choose(call, control, groups, own.catalogue, heading, "Odds for", buttons):
        await _odds(call, own, control, matchups.own_fleet(own, chosen, attacking))


async def _odds(call: Call, own: Own, control: Control, ours: str) -> None:
    attacking = control.name == ATTACK
    theirs = written(fleet_seen(*_sighting(own, control), own.catalogue), not attacking)
    sides = (ours, theirs) if attacking else (theirs, ours)
    experience = own.catalogue.options.experience
    await matchups.answer(call, matchups.Question(*sides, experience=experience, private=True))


def _form(own: Own) -> Action:
    if own.books.estate.groups:
        text = Text("ours", "Your Groups", 2000, example="CA#1 DD#2", hint="Counters, or a place")
    else:
        text = Text("ours", "Your fleet", 2000, example="3 CA a1, 2 DD", hint="Or the name of a saved fleet")
    return Action("odds", "Odds", (text,))


@FEATURE.handles(RivalVerb.FORM, who=allow.anyone, opens_form=True)
async def _open_form(call: Call, control: Control) -> None:
    await modals.open_modal(call, _form(await look(call)), control.but(verb=RivalVerb.FILLED))


@FEATURE.handles(RivalVerb.FILLED, who=allow.anyone)
async def _filled(call: Call, control: Control) -> None:
    async with modals.offering_retry(call, control.but(verb=RivalVerb.FORM)):
        own = await look(call)
        ours = modals.answer(call, _form(own)).text("ours")
        if own.books.estate.groups:
            ours = matchups.own_fleet(
                own, pick(ours, own.books.estate, own.catalogue), control.name == ATTACK
            )
        await _odds(call, own, control, ours)
