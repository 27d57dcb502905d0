"""The forms and buttons that change a character's sheet."""

from collections.abc import Callable

from aiosqlite import Connection
from msgspec.structs import replace

from bot.burn_bryte.narration.sheets import character_update
from bot.burn_bryte.rules.model.content import Ability, ReadyMade
from bot.burn_bryte.rules.sheets import abilities, argent, details, skills, story
from bot.burn_bryte.rules.sheets.form import SheetEdit, SheetForm
from bot.burn_bryte.rules.sheets.updates import updated_character
from bot.campaigns.inventory import require_free
from bot.refusals import NotNow
from bot.store import belongings
from cogs.burn_bryte import access, screens
from cogs.burn_bryte.access import SeenCharacter
from cogs.burn_bryte.screens import ABILITIES, ABILITY, STORY, Sheets
from cogs.interactions import modals
from cogs.interactions.call import Call
from cogs.interactions.campaigns import recording
from cogs.interactions.campaigns.transactions import Transaction
from cogs.interactions.features import Feature
from cogs.ui import changed_fields
from cogs.ui.controls import Control

FEATURE = Feature()

_FORMS: dict[str, Callable[[SeenCharacter, Ability | None], SheetForm | None]] = {
    "about": lambda sheet, _: details.about_form(sheet.character, sheet.in_battle),
    "vitals": lambda sheet, _: details.vitals_form(sheet.character),
    "conditions": lambda sheet, _: details.conditions_form(sheet.character),
    "skills": lambda sheet, _: skills.skills_form(sheet.character),
    "argent": lambda sheet, _: argent.argent_form(sheet.character),
    "advance": lambda sheet, _: story.advance_form(sheet.character, sheet.library),
    "new-path": lambda sheet, _: story.new_path_form(sheet.character),
    "path": lambda sheet, _: (
        story.path_form(sheet.character, path) if (path := sheet.character.path) else None
    ),
    "ability": lambda sheet, old: abilities.ability_form(sheet.character, old),
    "effect": lambda sheet, old: abilities.effect_form(sheet.character, old) if old else None,
    "limits": lambda sheet, old: abilities.limits_form(sheet.character, old) if old else None,
}


async def _form(db: Connection, call: Call, sheet: SeenCharacter, control: Control) -> SheetForm:
    """The form that a control names, if this person can use it now."""
    ability = screens.numbered(sheet.character.abilities, control.index) if control.index else None
    form = _FORMS[control.name](sheet, ability) if control.name in _FORMS else None
    if form is None:
        raise NotNow("That part of the sheet has gone.", "See /crew show.")
    if sheet.in_battle and not form.in_battle:
        require_free(sheet.kept)
    if control.name == "conditions":
        await access.require_recovery(db, call, sheet.campaign)
    return form


async def _store(call: Call, change: Transaction, sheet: SeenCharacter, edit: SheetEdit) -> None:
    db, owner = change.db, sheet.kept.owner
    await access.save(db, sheet, edit.character)
    earned = edit.character.argent + edit.to_party - sheet.character.argent
    if edit.reward:
        await recording.reward(call, change, sheet.campaign, edit.reward, owner)
    elif earned > 0 and owner != call.user:
        told = f"{edit.character.name} gains {earned:,} Argent."
        await recording.reward(call, change, sheet.campaign, told, owner, private=True)
    if edit.to_party:
        party = argent.party_of(sheet.campaign.settings)
        await access.save_party(
            db, sheet.campaign, replace(party, argent=argent.added(party.argent, edit.to_party))
        )


async def _report(call: Call, sheet: SeenCharacter, edit: SheetEdit, change: Transaction, page: str) -> None:
    page, index = (ABILITY, screens.number(edit.ability)) if edit.ability else (page, 0)
    await screens.show(call, sheet.kept.id, page, index, told=edit.told, undo=change.buttons)


async def alter(
    call: Call, which: int | str | None, make: Callable[[SeenCharacter], SheetEdit], page: str = ""
) -> None:
    """Change what a battle would use of a sheet, and show the result with its Undo."""
    async with access.editing(call, which) as (sheet, change):
        require_free(sheet.kept)
        edit = make(sheet)
        await _store(call, change, sheet, edit)
    await _report(call, sheet, edit, change, page)


@FEATURE.handles(Sheets.FORM, who=access.owner_or_gm, opens_form=True)
async def open_form(call: Call, control: Control) -> None:
    async with call.db() as db:
        sheet = await access.load(db, call, await access.character_by_id(db, control.ref))
        action = (await _form(db, call, sheet, control)).action
    # A form that was refused goes on from what it first opened with.
    opened = control.seat if control.draft else changed_fields.marks(action.fields)
    await modals.open_modal(
        call, action, control.but(verb=Sheets.FILLED, seat=opened), f"{action.label}: {sheet.kept.name}"
    )


@FEATURE.handles(Sheets.FILLED, who=access.owner_or_gm)
async def _filled(call: Call, control: Control) -> None:
    async with call.db() as db:
        kept = await belongings.get(db, control.ref)
    async with modals.offering_retry(call, control.but(verb=Sheets.FORM), kept.owner if kept else 0):
        async with access.editing(call, control.ref) as (sheet, change):
            form = await _form(change.db, call, sheet, control)
            # The modal may have been opened before a battle took the character.
            if call.inputs.submitted.keys() - {field.name for field in form.action.fields}:
                raise NotNow("The sheet changed while that form was open.", "Check it, and send it again.")
            edit = form.apply(modals.answer(call, form.action, control.seat))
            await _store(call, change, sheet, edit)
        await _report(call, sheet, edit, change, STORY if control.name.endswith("path") else "")


@FEATURE.handles(Sheets.LEARN, who=access.owner_or_gm)
async def _learn(call: Call, control: Control) -> None:
    def learn(sheet: SeenCharacter) -> SheetEdit:
        entry = screens.numbered(sheet.library.abilities, call.inputs.choice)
        return SheetEdit(abilities.with_ability(sheet.character, entry, own=False), f"Added {entry.name}.")

    if call.inputs.next_page:
        await screens.show(call, control.ref, ABILITIES, control.page + 1)
    else:
        await alter(call, control.ref, learn, ABILITIES)


@FEATURE.handles(Sheets.UNLEARN, who=access.owner_or_gm)
async def _unlearn(call: Call, control: Control) -> None:
    def unlearn(sheet: SeenCharacter) -> SheetEdit:
        gone = screens.numbered(sheet.character.abilities, control.index)
        return SheetEdit(abilities.without_ability(sheet.character, gone), f"Removed {gone.name}.")

    await alter(call, control.ref, unlearn, ABILITIES)


def take_up(sheet: SeenCharacter, entry: ReadyMade | None = None) -> SheetEdit:
    new = updated_character(sheet.character, sheet.library, entry)
    changes = character_update(sheet.character, new)
    return SheetEdit(
        new, f"Taken from the library: {changes}." if changes else "The library has nothing new for them."
    )


@FEATURE.handles(Sheets.UPDATE, who=access.owner_or_gm)
async def _update(call: Call, control: Control) -> None:
    await alter(call, control.ref, take_up)
