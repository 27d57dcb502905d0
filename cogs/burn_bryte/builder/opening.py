"""The ways into the editor: /library build, /library new and /library edit."""

from typing import Annotated

from discord import ButtonStyle

from bot.burn_bryte.preparing.drafts import NOUNS, SIDES
from bot.burn_bryte.preparing.forms import Editable
from bot.burn_bryte.rules.model.content import Library
from bot.games import BURN_BRYTE
from bot.rules.core.names import find
from bot.rules.core.prompts import Choice
from cogs.burn_bryte.builder import unsaved
from cogs.burn_bryte.builder.filling import open_form
from cogs.burn_bryte.builder.screen import BuilderVerb
from cogs.burn_bryte.builder.session import BuilderSession, open_library
from cogs.interactions import allow
from cogs.interactions.call import Call
from cogs.interactions.completion import Typed
from cogs.interactions.features import Editor, Feature, Param, source
from cogs.ui.controls import Control
from cogs.ui.layout import BLUE, Button, Menu, Screen

FEATURE = Feature()


async def _new(call: Call, kind: str) -> None:
    await open_form(call, Control(BuilderVerb.OPEN, name=kind))


async def _edit(call: Call, kind: str, entry: Editable) -> None:
    known = await open_library(call)
    if kind not in SIDES:
        await unsaved.require_room(call, known)
    await (await BuilderSession.begin(call, known, kind, entry, opened=True)).show()


FEATURE.editors[BURN_BRYTE.id] = Editor(_new, _edit)


@source(who=allow.anyone)
async def _scenarios(call: Call, _: str) -> list[Choice]:
    return [Choice(one.name, one.title or one.name) for one in (await open_library(call)).scenarios]


@FEATURE.command(
    "library build",
    "Burn Bryte: prepare a scenario in private, with its map and difficulty",
    who=allow.anyone,
)
async def build(
    call: Call,
    scenario: Annotated[
        Typed | None,
        Param("One to change or to copy. Without it, start afresh or take up a draft", _scenarios),
    ] = None,
) -> None:
    known = await open_library(call)
    if scenario:
        await _edit(
            call, "scenarios", find(scenario, known.scenarios, lambda one: (one.name, one.title), "scenario")
        )
        return
    await front(call, known)


async def front(call: Call, known: Library, page: int = 0) -> None:
    """Show the ways to begin, and that page of the person's unsaved drafts."""
    drafts = await unsaved.choices(call, known)
    buttons = [
        Button(
            f"New {noun}",
            Control(BuilderVerb.OPEN, name=kind),
            ButtonStyle.secondary if n else ButtonStyle.primary,
        )
        for n, (kind, noun) in enumerate(NOUNS.items())
    ]
    told = "### Prepare a battle\nOnly you see this. To change or copy any entry, use `/library edit`."
    menu = Menu("Take up an unsaved draft", Control(BuilderVerb.RESUME, page=page), drafts)
    await call.show(Screen([told, buttons, menu], BLUE))
