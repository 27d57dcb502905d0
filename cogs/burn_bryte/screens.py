"""The pages of a character's sheet, with the buttons that change it."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum

from discord import ButtonStyle

from bot.burn_bryte.narration import sheets as words
from bot.burn_bryte.narration.abilities import ability_page, effect
from bot.burn_bryte.rules.enums import AbilityEffect
from bot.burn_bryte.rules.model.content import Ability
from bot.burn_bryte.rules.sheets.abilities import AMOUNTS, UNAIMED, learnable
from bot.burn_bryte.rules.sheets.updates import updated_character
from bot.narration.english import lines, out_of
from bot.narration.markdown import escape
from bot.refusals import NotNow
from bot.rules.core.prompts import Choice
from cogs.burn_bryte import access
from cogs.burn_bryte.access import SeenCharacter
from cogs.interactions.call import Call
from cogs.interactions.features import Feature
from cogs.ui.controls import Control
from cogs.ui.layout import Block, Button, Menu
from cogs.ui.paging import paged

FEATURE = Feature()


class Sheets(StrEnum):
    """In these controls `ref` is the character, `name` a page or form, and `index` an ability's `number`."""

    PAGE = "sheet"
    PICK = "sheet-pick"
    FORM = "sheet-form"
    FILLED = "sheet-filled"
    LEARN = "sheet-learn"
    UNLEARN = "sheet-unlearn"
    UPDATE = "sheet-update"
    PORTRAIT = "portrait"
    PORTRAIT_SENT = "portrait-sent"
    THINGS = "sheet-things"


STORY, ABILITIES, ABILITY = "story", "abilities", "ability"


def number(name: str) -> int:
    """Stands in a control for an ability's name, which may not fit."""
    return zlib.crc32(name.encode())


def numbered(abilities: Sequence[Ability], wanted: int | str) -> Ability:
    for ability in abilities:
        if str(number(ability.name)) == str(wanted):
            return ability
    raise NotNow("That ability has been renamed, moved or removed.", "See /crew show.")


def sheet_text(sheet: SeenCharacter, brief: bool = False) -> str:
    text = lines(words.character_sheet(sheet.character, brief), words.gap_warning(sheet.character))
    table = sheet.table
    for mate in table.state.crew if table else ():
        if table and mate.key == sheet.kept.id:
            health = out_of(mate.health, mate.most_health)
            text += f"\n-# As they stand in <#{table.saved.channel}>, with Health {health}."
    return text


def _form(sheet: SeenCharacter, label: str, form: str, index: int = 0) -> Button:
    return Button(label, Control(Sheets.FORM, ref=sheet.kept.id, name=form, index=index))


def _link(sheet: SeenCharacter, label: str, page: str = "") -> Button:
    return Button(label, Control(Sheets.PAGE, ref=sheet.kept.id, name=page))


def _front(sheet: SeenCharacter, control: Control) -> list[Block]:
    """The first page. While a battle has the character, it omits the forms for what the battle uses."""
    buttons = [_form(sheet, "About", "about"), _link(sheet, "Story", STORY), _form(sheet, "Argent", "argent")]
    buttons.append(Button("Things", Control(Sheets.THINGS, ref=sheet.kept.id)))
    buttons.append(Button("Portrait", Control(Sheets.PORTRAIT, ref=sheet.kept.id)))
    if not sheet.in_battle:
        buttons += [
            _form(sheet, "Skills", "skills"),
            _link(sheet, "Abilities", ABILITIES),
            _form(sheet, "Conditions", "conditions"),
            _form(sheet, "Health and Nova", "vitals"),
            _form(sheet, "Advance", "advance"),
        ]
        if words.character_update(sheet.character, updated_character(sheet.character, sheet.library)):
            update = Control(Sheets.UPDATE, ref=sheet.kept.id)
            buttons.append(Button("Take up the library's changes", update, ButtonStyle.primary))
    return [*paged(sheet_text(sheet, brief=not sheet.in_battle), control), buttons]


def _story(sheet: SeenCharacter, control: Control) -> list[Block]:
    buttons = [_form(sheet, "New path", "new-path"), _link(sheet, "Back")]
    if sheet.character.path:
        if not sheet.in_battle:
            buttons.insert(0, _form(sheet, "Advance", "advance"))
        buttons.insert(-2, _form(sheet, "Edit", "path"))
    return [*paged(words.story_page(sheet.character), control), buttons]


def _choices(abilities: Sequence[Ability]) -> list[Choice]:
    return [Choice(str(number(one.name)), one.name, one.description or effect(one)) for one in abilities]


def _abilities(sheet: SeenCharacter, control: Control) -> list[Block]:
    character, key = sheet.character, sheet.kept.id
    text = lines(f"### {escape(character.name)}'s abilities", words.ability_lists(character) or "None yet.")
    change = Control(Sheets.PICK, ref=key, name=ABILITY)
    learn = Control(Sheets.LEARN, ref=key, page=control.index)
    menus = (
        Menu("Change or remove one", change, _choices(character.abilities)),
        Menu("Take one from the library", learn, _choices(learnable(character, sheet.library))),
    )
    buttons = [_form(sheet, "New ability", ABILITY), _link(sheet, "Back")]
    return [*paged(text, control), *menus, buttons]


def _ability(sheet: SeenCharacter, control: Control) -> list[Block]:
    ability, index = numbered(sheet.character.abilities, control.index), control.index
    aimed = "Target and amount" if ability.effect in AMOUNTS else "Target"
    buttons = [
        _form(sheet, "What it does", ABILITY, index),
        _form(sheet, "Amount" if ability.effect in UNAIMED else aimed, "effect", index),
        *([_form(sheet, "Uses", "limits", index)] if ability.effect is not AbilityEffect.MODIFIER else []),
        Button("Remove", Control(Sheets.UNLEARN, ref=sheet.kept.id, index=index), ButtonStyle.danger),
        _link(sheet, "Back", ABILITIES),
    ]
    return [ability_page(ability), buttons]


_PAGES = {STORY: _story, ABILITIES: _abilities, ABILITY: _ability}


async def show(
    call: Call, key: int, page: str = "", index: int = 0, *, told: str = "", undo: Sequence[Button] = ()
) -> None:
    """Answer with a page of the sheet, under what was just done, which is plain text."""
    await _show(call, Control(Sheets.PAGE, ref=key, name=page, index=index), told, undo)


@FEATURE.handles(Sheets.PAGE, who=access.owner_or_gm)
async def _show(call: Call, control: Control, told: str = "", undo: Sequence[Button] = ()) -> None:
    sheet = await access.look(call, control.ref)
    whose = f"-# Played by <@{sheet.kept.owner}>" if sheet.kept.owner != call.user else ""
    blocks = _PAGES.get(control.name, _front)(sheet, control)
    # A sheet is taller than a phone, which shows its foot.
    recap = f"-# {words.at_a_glance(sheet.character)}" if undo and not control.name else ""
    back = [replace(one, control=one.control.but(name=Sheets.PAGE, index=sheet.kept.id)) for one in undo]
    await call.say(whose, *blocks, lines(escape(told), recap), back)


def picked_character(call: Call) -> int:
    """The id behind a pick from `access.choices`."""
    key = call.inputs.choice.removeprefix("#")
    return int(key) if key.isdecimal() and len(key) < 16 else 0


@FEATURE.handles(Sheets.PICK, who=access.owner_or_gm)
async def _pick(call: Call, control: Control) -> None:
    if control.name == ABILITY:
        abilities = (await access.look(call, control.ref)).character.abilities
        await show(call, control.ref, ABILITY, number(numbered(abilities, call.inputs.choice).name))
    else:
        await show(call, picked_character(call))
