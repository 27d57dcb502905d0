"""A draft on the screen: its picture, one section or one item of it, and what can be done next."""

import zlib
from enum import StrEnum

from discord import ButtonStyle

from bot.burn_bryte.preparing.drafts import NOUNS, Draft
from bot.burn_bryte.preparing.forms import Form, ListItem, Section, is_bundled
from bot.burn_bryte.rules.enums import MOST_CHARACTERS
from bot.burn_bryte.rules.model.content import Library, Scenario, Site, StatBlock
from bot.games import BURN_BRYTE
from bot.narration.english import joined, lines
from bot.narration.markdown import escape, escape_lines, shorten
from bot.rules.core.faults import Fault
from bot.rules.core.names import fold
from bot.rules.core.prompts import Choice
from cogs.commands.battle.starting import start_button
from cogs.ui.controls import Control
from cogs.ui.layout import Block, Button, Divider, Menu

MOST_LINES = 8
MOST_FAULTS = 3
PARTY = "party"


class BuilderVerb(StrEnum):
    """In these controls `ref` is the draft, `seat` the section and `index` the item, counted from 1.

    A form is the `draft`th of that item or section, unless `name` picks an addition.
    With no `ref`, `name` is the kind of a new entry.
    """

    SHOW = "bb-show"
    ITEM = "bb-item"
    CREW = "bb-crew"
    ADD = "bb-add"
    OPEN = "bb-open"
    FILLED = "bb-filled"
    CORRECT = "bb-correct"
    REMOVE = "bb-remove"
    UNDO = "bb-undo"
    SAVE = "bb-save"
    ODDS = "bb-odds"
    RESUME = "bb-resume"
    DISCARD = "bb-discard"
    KEEP = "bb-keep"
    SHARE = "bb-share"
    PICTURE = "bb-picture"
    PICTURE_SENT = "bb-pictured"


def digest(choice: Choice) -> str:
    """Stands for a choice in a control, which has no room for a name."""
    return f"{zlib.crc32(choice.value.encode()):x}"


def heading(draft: Draft, library: Library) -> str:
    stored, entry = draft.stored(library), draft.entry
    state = "in the library" if stored == entry else "not saved"
    if stored and stored != entry and fold(draft.origin) != fold(entry.name):
        state += ", and would replace the one of this name"
    if stored != entry and (original := draft.original(library)):
        state += f". Saving it makes a copy, and “{escape(original.name)}” stays"
    title = entry.title if isinstance(entry, Scenario) else ""
    return f"### {escape(title or entry.name)}\n-# {NOUNS[draft.kind].capitalize()}, {state}"


def warnings(faults: list[Fault]) -> str:
    more = len(faults) - MOST_FAULTS
    told = (f"⚠️ {escape(shorten(str(fault), 260))}" for fault in faults[:MOST_FAULTS])
    return lines(*told, more > 0 and f"⚠️ And {more} more.")


def difficulty(draft: Draft, trouble: str) -> str:
    if not isinstance(draft.entry, Scenario):
        return ""
    crew = "your party" if draft.party else f"a ready-made crew of {draft.crew}"
    return f"**For {crew}:** {escape(draft.difficulty or trouble)}"


def _line(item: ListItem) -> str:
    return joined(escape(item.label), escape(item.detail), by=" · ")


def _form_buttons(forms: list[Form], here: Control) -> list[Button]:
    return [
        Button(f"✏️ {form.label}", here.but(verb=BuilderVerb.OPEN, draft=n)) for n, form in enumerate(forms)
    ]


def item_blocks(item: ListItem, here: Control) -> list[Block]:
    remove = Button("Remove", here.but(verb=BuilderVerb.REMOVE), ButtonStyle.danger)
    back = Button("Back", here.but(index=0))
    return [
        f"**{escape(item.label)}**\n{escape(item.detail)}",
        [*_form_buttons(item.forms(), here), remove, back],
    ]


def section_blocks(section: Section, here: Control, turned: Control, listed: bool) -> list[Block]:
    """`turned` is the control of a menu whose page was just turned."""

    def menu(hint: str, verb: BuilderVerb, choices: list[Choice]) -> Menu:
        return Menu(hint, here.but(verb=verb, page=turned.page if turned.verb == verb else 0), choices)

    items = section.items if listed else ()
    more = len(items) - MOST_LINES
    told = lines(
        *map(escape_lines, section.lines),
        *(f"- {_line(item)}" for item in items[:MOST_LINES]),
        more > 0 and f"- And {more} more, in the menu.",
    )
    choices = [Choice(str(n), item.label, item.detail) for n, item in enumerate(section.items, 1)]
    return [
        told,
        menu(f"Add {section.noun}", BuilderVerb.ADD, list(section.additions)),
        menu(f"Change or remove {section.noun}", BuilderVerb.ITEM, choices),
        _form_buttons(list(section.forms), here),
    ]


def footer(
    draft: Draft, library: Library, sections: list[Section], here: Control, sound: bool, undoes: bool
) -> list[Block]:
    entry, saved = draft.entry, draft.stored(library) == draft.entry
    tabs = [
        Button(
            f"{section.label} {len(section.items)}" if section.items else section.label,
            # A tab differs from Back, which leads to the same place.
            here.but(seat=section.label, index=0, draft=1),
            ButtonStyle.primary if section.label == here.seat else ButtonStyle.secondary,
        )
        for section in sections
    ]
    actions = []
    if not saved:
        actions.append(Button("Save", here.but(verb=BuilderVerb.SAVE), ButtonStyle.success, sound))
    elif isinstance(entry, Scenario):
        actions.append(Button("Play it here", start_button(BURN_BRYTE, entry).control, ButtonStyle.success))
    if isinstance(entry, Site | StatBlock):
        label = "Map picture" if isinstance(entry, Site) else "Portrait"
        actions.append(Button(label, here.but(verb=BuilderVerb.PICTURE)))
    if undoes and not isinstance(entry, StatBlock):
        actions.append(Button("Undo", here.but(verb=BuilderVerb.UNDO, index=0)))
    if isinstance(entry, Scenario):
        actions.append(
            Button("Crew: party" if draft.party else f"Crew of {draft.crew}", here.but(verb=BuilderVerb.CREW))
        )
        actions.append(Button("Full odds", here.but(verb=BuilderVerb.ODDS), enabled=sound))
    if not saved:
        actions.append(Button("Discard", here.but(verb=BuilderVerb.DISCARD)))
    elif not is_bundled(entry):
        actions.append(Button("Sharing", here.but(verb=BuilderVerb.SHARE)))
    return [Divider.LINE, tabs, actions] if len(tabs) > 1 else [actions]


def crew_menu(draft: Draft, here: Control) -> Menu:
    crews = [
        Choice(PARTY, "Your party", "The campaign's own characters and ship"),
        *(Choice(str(size), f"A crew of {size}", "Ready-made") for size in range(1, MOST_CHARACTERS + 1)),
    ]
    return Menu(
        "Crew", here.but(verb=BuilderVerb.CREW, draft=1), crews, [PARTY if draft.party else str(draft.crew)]
    )
