"""/crew party: everyone's characters, the party's Argent, and the GM's say over conditions."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec.structs import replace

from bot.burn_bryte.narration.sheets import purse, things_line
from bot.burn_bryte.rules.sheets import argent
from bot.games import BURN_BRYTE
from bot.gate import gms
from bot.narration.english import label, lines
from cogs.burn_bryte import access, screens
from cogs.burn_bryte.things import Things
from cogs.interactions import allow, modals
from cogs.interactions.call import Call
from cogs.interactions.campaigns import recording
from cogs.interactions.campaigns.gm_news import become_gm
from cogs.interactions.campaigns.transactions import campaign_in_use, undoable
from cogs.interactions.features import Feature
from cogs.ui.controls import Control
from cogs.ui.layout import Button, Menu, last_page, on_page

FEATURE = Feature()


class Parties(StrEnum):
    """In these controls `ref` is the campaign's key."""

    PICK = "party-pick"
    ARGENT = "party-argent"
    FILLED = "party-filled"
    RECOVERY = "party-recovery"


_CHANGE_ARGENT = "change the party's Argent"


async def _show(call: Call, key: int, page: int = 0, undo: Sequence[Button] = ()) -> None:
    async with call.db() as db:
        campaign = await access.campaign_by_key(db, call, key)
        crew, is_gm = await access.everyone(db, campaign), await gms.is_gm(db, campaign, call.actor)
        buttons = [become_gm(campaign)] if await gms.may_stand(db, campaign, call.actor) else []
        if keeps := await gms.is_keeper(db, campaign, call.actor):
            buttons.insert(0, Button("The party's Argent", Control(Parties.ARGENT, ref=key)))
    state, choices = argent.party_of(campaign.settings), access.choices(crew)
    owners = {choice: kept.owner for choice, kept in zip(choices, crew, strict=True)}
    text = lines(
        "### The party",
        *(f"- {label(choice.label)}: <@{owners[choice]}>" for choice in on_page(choices, page)),
        purse(state),
        things_line(state.things),
        "Players clear their own conditions." if state.players_recover else "Only a GM changes conditions.",
    )
    if keeps or state.things:
        buttons.insert(keeps, Button("The party's things", Control(Things.OF_PARTY, ref=key)))
    if is_gm:
        switch = "Leave conditions to the GM" if state.players_recover else "Let players clear conditions"
        buttons.append(
            Button(switch, Control(Parties.RECOVERY, ref=key, index=int(not state.players_recover)))
        )
    hint = "Open a sheet" if is_gm else "Open a sheet of yours"
    # Its pages also turn the list, so a long one has to hold everyone.
    usable = [one for one in choices if is_gm or last_page(choices) or owners[one] == call.user]
    menu = Menu(hint, Control(Parties.PICK, ref=key, page=page), usable)
    await call.say(text, menu, [*buttons, *undo])


@FEATURE.command("crew party", "See the party and its Argent. A GM can open every sheet", who=allow.anyone)
async def party(call: Call) -> None:
    async with call.db() as db:
        campaign = await campaign_in_use(call, db, BURN_BRYTE)
    await _show(call, campaign.key)


@FEATURE.handles(Parties.PICK, who=allow.anyone)
async def _pick(call: Call, control: Control) -> None:
    if call.inputs.next_page:
        await _show(call, control.ref, control.page + 1)
    else:
        await screens.show(call, screens.picked_character(call))


@FEATURE.handles(Parties.ARGENT, who=allow.keeper(access.of_control, _CHANGE_ARGENT), opens_form=True)
async def _open(call: Call, control: Control) -> None:
    async with call.db() as db:
        campaign = await access.campaign_by_key(db, call, control.ref)
        await gms.require_keeper(db, campaign, call.actor, _CHANGE_ARGENT)
    action = argent.party_form(argent.party_of(campaign.settings))
    await modals.open_modal(call, action, control.but(verb=Parties.FILLED))


@FEATURE.handles(Parties.FILLED, who=allow.keeper(access.of_control, _CHANGE_ARGENT))
async def _filled(call: Call, control: Control) -> None:
    async with modals.offering_retry(call, control.but(verb=Parties.ARGENT)):
        async with undoable(call) as change:
            campaign = await access.campaign_by_key(change.db, call, control.ref)
            await gms.require_keeper(change.db, campaign, call.actor, _CHANGE_ARGENT)
            old = argent.party_of(campaign.settings)
            new = argent.party_after(old, modals.answer(call, argent.party_form(old)))
            await access.save_party(change.db, campaign, new)
            if (earned := new.argent + new.sealed_argent - old.argent - old.sealed_argent) > 0:
                await recording.reward(call, change, campaign, f"The party gains {earned:,} Argent.")
        await _show(call, control.ref, undo=change.buttons)


@FEATURE.handles(Parties.RECOVERY, who=allow.campaign_gm(access.of_control, "decide who clears conditions"))
async def _set_recovery(call: Call, control: Control) -> None:
    async with call.db() as db:
        campaign = await access.campaign_by_key(db, call, control.ref)
        await gms.require_gm(db, campaign, call.actor, "decide who clears conditions")
        state = replace(argent.party_of(campaign.settings), players_recover=bool(control.index))
        await access.save_party(db, campaign, state)
    await _show(call, control.ref)
