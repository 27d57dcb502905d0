"""/crew: a player's characters, kept between battles."""

from collections.abc import Callable
from enum import StrEnum
from typing import Annotated

from discord.app_commands import Range

from bot.burn_bryte.rules.enums import DIE_SIZES, Skill
from bot.burn_bryte.rules.model import lookup
from bot.burn_bryte.rules.model.actors import MOST_OF_ONE
from bot.burn_bryte.rules.model.content import Library
from bot.burn_bryte.rules.setup import belongings
from bot.burn_bryte.rules.setup.belongings import CHARACTER, MOST_ARGENT, Character
from bot.burn_bryte.rules.sheets import story
from bot.burn_bryte.rules.sheets.abilities import learnable
from bot.burn_bryte.rules.sheets.form import SheetEdit
from bot.burn_bryte.rules.sheets.things import carried, take
from bot.campaigns import inventory
from bot.games import BURN_BRYTE
from bot.narration.markdown import escape
from bot.rules.core.names import find
from bot.rules.core.prompts import Choice
from cogs.burn_bryte import access, carriers, editing, screens, things
from cogs.burn_bryte.access import SeenCharacter, mine, own_names, read_library, whole_library
from cogs.burn_bryte.carriers import Whose
from cogs.interactions import allow, modals
from cogs.interactions.call import Call
from cogs.interactions.campaigns.transactions import campaign_in_use, changing_belongings
from cogs.interactions.completion import Name, Typed, named
from cogs.interactions.features import Feature, Param, source
from cogs.ui.controls import Control, Verb
from cogs.ui.layout import Menu
from cogs.ui.paging import paged

FEATURE = Feature(groups={"crew": "Your Burn Bryte characters, kept between battles"})


DICE = {f"d{sides}": sides for sides in DIE_SIZES}
SKILLS = {skill.title(): skill.value for skill in Skill}
KINDS = {kind: kind.lower() for kind in ("Special", "Nova")}
Count = Range[int, 1, MOST_OF_ONE]
WhichCharacter = Annotated[
    Typed | None, Param("Which of your characters, if you have several. A GM can name anyone's", access.names)
]


class Making(StrEnum):
    AGAIN = "remake"


@source(who=allow.anyone)
async def _ready_made(call: Call, _: str) -> list[Choice]:
    return [Choice(one.name, f"{one.name} · {one.role}") for one in (await read_library(call)).characters]


@source(who=allow.anyone)
async def _equipment(call: Call, _: str) -> list[Choice]:
    return named(one.name for one in (await read_library(call)).equipment)


@source(who=access.owner_or_gm)
async def _carried(call: Call, _: str) -> list[Choice]:
    found = await access.look(call, call.options.get("character"))
    return named(dict.fromkeys(one.kind.name for one in carried(found.character)))


@source(who=access.owner_or_gm)
async def _abilities(call: Call, _: str) -> list[Choice]:
    found = await access.look(call, call.interaction.namespace.character)
    return named(one.name for one in learnable(found.character, found.library))


@source(who=access.owner_or_gm)
async def _events(call: Call, _: str) -> list[Choice]:
    return story.open_events((await access.look(call, call.interaction.namespace.character)).character)


async def _keep(call: Call, make: Callable[[Library], Character]) -> None:
    async with call.db() as db:
        character = make(await whole_library(db))
        campaign = await campaign_in_use(call, db, BURN_BRYTE)
        kept = await inventory.keep(
            db, BURN_BRYTE.keeping, CHARACTER, call.user, character.name, character, campaign.key
        )
    await screens.show(call, kept.id, told="Saved. Tap Join in a battle to play them.")


async def _alter(call: Call, name: str | None, change: Callable[[Character, Library], Character]) -> None:
    await editing.alter(call, name, lambda one: SheetEdit(change(one.character, one.library)))


@FEATURE.command("crew create", "Make a character in a short form", who=allow.anyone, answers_first=True)
async def create(call: Call) -> None:
    await _open_creation(call, Control(Making.AGAIN))


@FEATURE.handles(Making.AGAIN, who=allow.anyone, opens_form=True)
async def _open_creation(call: Call, control: Control) -> None:
    action = belongings.creation_form(await read_library(call))
    await modals.open_modal(call, action, control.but(verb=Verb.NEW_CHARACTER))


@FEATURE.handles(Verb.NEW_CHARACTER, who=allow.anyone)
async def _created(call: Call, _: Control) -> None:
    def make(content: Library) -> Character:
        return belongings.from_picks(content, modals.answer(call, belongings.creation_form(content)))

    async with modals.offering_retry(call, Control(Making.AGAIN)):
        await _keep(call, make)


@FEATURE.command("crew add", "Keep a ready-made character as your own", who=allow.anyone)
async def add(
    call: Call,
    character: Annotated[Typed, Param("The ready-made character", _ready_made)],
    name: Annotated[Name | None, Param("A new name for them")] = None,
) -> None:
    def make(content: Library) -> Character:
        entry = find(character, content.characters, lambda one: [one.name], "ready-made character")
        return belongings.from_ready_made(content, entry, (name or "").strip())

    await _keep(call, make)


@FEATURE.command("crew show", "See your characters, and change them by forms", who=access.owner_or_gm)
async def show(call: Call, character: WhichCharacter = None) -> None:
    if character:
        await screens.show(call, (await access.look(call, character)).kept.id)
    else:
        await _show(call, Control(Verb.CREW))


@FEATURE.handles(Verb.CREW, who=allow.anyone)
async def _show(call: Call, control: Control) -> None:
    async with call.db() as db:
        own = await access.owned(db, call)
        texts = [screens.sheet_text(await access.load(db, call, kept)) for kept in own]
    if not own:
        await call.say(
            "You keep no characters yet. Make one with `/crew create`, or take one with `/crew add`."
        )
    elif len(own) == 1:
        await screens.show(call, own[0].id)
    else:
        menu = Menu("Change one", Control(screens.Sheets.PICK), access.choices(own))
        await call.say(*paged("\n".join(texts), control), menu)


@FEATURE.command(
    "crew advance",
    "Take a story event's reward. With no options, a form asks",
    who=access.owner_or_gm,
    answers_first=True,
)
async def advance(
    call: Call,
    skill: Annotated[str | None, Param("A skill to raise by one die size", choices=SKILLS)] = None,
    ability: Annotated[
        Name | None, Param("An ability to gain: from the library, or a new name", _abilities)
    ] = None,
    kind: Annotated[str | None, Param("What a new ability is. Special if left out", choices=KINDS)] = None,
    argent: Annotated[Range[int, 1, MOST_ARGENT] | None, Param("Argent to gain")] = None,
    event: Annotated[Typed | None, Param("The event of the story path to mark as done", _events)] = None,
    character: WhichCharacter = None,
) -> None:
    def reward(one: SeenCharacter) -> SheetEdit:
        events = story.open_events(one.character)
        found = event and find(event, events, lambda e: [e.label], "event to come", value=lambda e: e.value)
        return story.advance(
            one.character,
            one.library,
            event=int(found.value) if found else 0,
            skill=belongings.skill_named(skill) if skill else None,
            ability=(ability or "").strip(),
            kind=kind or "",
            earned=argent or 0,
        )

    if skill or ability or argent or event:
        await call.acknowledge()
        await editing.alter(call, character, reward)
    else:
        key = (await access.look(call, character)).kept.id
        await editing.open_form(call, Control(screens.Sheets.FORM, ref=key, name="advance"))


@FEATURE.command(
    "crew update",
    "Take up changes to the library, keeping all that was gained in play",
    who=access.owner_or_gm,
)
async def update(
    call: Call,
    character: WhichCharacter = None,
    entry: Annotated[
        Typed | None, Param("The ready-made character to follow, if not their own", _ready_made)
    ] = None,
) -> None:
    def take_up(one: SeenCharacter) -> SheetEdit:
        entries = one.library.characters
        if entry:
            return editing.take_up(
                one, find(entry, entries, lambda each: [each.name], "ready-made character")
            )
        return editing.take_up(one, None if one.character.origin else lookup.named(entries, one.kept.name))

    await editing.alter(call, character, take_up)


@FEATURE.command("crew skill", "Set the die of one skill", who=access.owner_or_gm)
async def skill(
    call: Call,
    skill: Annotated[str, Param("The skill", choices=SKILLS)],
    die: Annotated[int, Param("Its die", choices=DICE)],
    character: WhichCharacter = None,
) -> None:
    await _alter(
        call, character, lambda old, _: belongings.set_skill(old, belongings.skill_named(skill), die)
    )


@FEATURE.command(
    "crew equip", "Give a character equipment or any other thing, or restock it", who=access.owner_or_gm
)
async def equip(
    call: Call,
    equipment: Annotated[Name, Param("What to give: from the library, or any name", _equipment)],
    character: WhichCharacter = None,
    count: Annotated[Count | None, Param("How many to add")] = None,
) -> None:
    await things.add(call, Whose((await access.look(call, character)).kept.id), equipment, count)


@FEATURE.command("crew unequip", "Take equipment or any other thing from a character", who=access.owner_or_gm)
async def unequip(
    call: Call,
    equipment: Annotated[Typed, Param("What to take", _carried)],
    character: WhichCharacter = None,
    count: Annotated[Count | None, Param("How many to take, if not all")] = None,
) -> None:
    whose = Whose((await access.look(call, character)).kept.id)
    async with carriers.changing(call, whose) as (carrier, change):
        item = find(equipment, carried(carrier.has), lambda one: [one.kind.name], "thing", exact=True)
        await carrier.save(change.db, take(carrier.has, item, count or item.count)[0])
    await screens.show(call, whose.key, undo=change.buttons)


@FEATURE.command("crew recover", "Clear a character's conditions", who=access.owner_or_gm)
async def recover(call: Call, character: WhichCharacter = None) -> None:
    async with call.db() as db:
        await access.require_recovery(db, call, await campaign_in_use(call, db, BURN_BRYTE))
    await _alter(call, character, lambda old, _: belongings.clear_conditions(old))


@FEATURE.command("crew delete", "Delete one of your characters", who=allow.anyone)
async def delete(
    call: Call, character: Annotated[Typed, Param("The character to delete", own_names)]
) -> None:
    async with changing_belongings(call, BURN_BRYTE) as change:
        kept = await mine(change.db, call, character, exact=True)
        await inventory.discard(change.db, kept, call.referee.clock())
    await call.say(f"Deleted {escape(kept.name)}.", change.buttons)
