"""/gm call between battles: one post asks several characters to roll."""

from enum import StrEnum

from aiosqlite import Connection
from discord import ButtonStyle
from msgspec import Struct, json
from msgspec.structs import replace

from bot.burn_bryte.narration.between import calling
from bot.burn_bryte.rules.enums import Skill
from bot.burn_bryte.rules.setup.belongings import Character, skill_named
from bot.burn_bryte.rules.sheets import rolls
from bot.burn_bryte.rules.sheets.form import NONE
from bot.burn_bryte.rules.sheets.rolls import call_form
from bot.games import BURN_BRYTE
from bot.gate import gms
from bot.narration.english import label
from bot.narration.markdown import shorten
from bot.refusals import NotNow
from bot.rules.core.prompts import Action, Choice
from bot.store import members
from bot.store.belongings import Kept
from bot.store.pending import offers
from cogs.burn_bryte import access, skill_rolls
from cogs.interactions import allow, modals, used_buttons
from cogs.interactions.announcing import announce
from cogs.interactions.call import Call
from cogs.interactions.campaigns.transactions import campaign_in_use
from cogs.interactions.features import Feature
from cogs.ui import forms
from cogs.ui.controls import Control
from cogs.ui.layout import GOLD, Button, Menu, Screen

FEATURE = Feature()

_MENU = 25


class Calls(StrEnum):
    OPEN = "call"
    """In this and `POST`, `ref` is the campaign's key, and `index` says which menu of characters."""
    POST = "called"
    ROLL = "call-roll"
    """`index` is the character, and `ref` the offer that is kept for their player. In the menu of
    skills, `name` is the id of the call's message."""


class Called(Struct, tag=True):
    character: int
    complexity: int
    skill: Skill | None
    reason: str
    caller: int
    done: bool = False


async def _living(db: Connection, call: Call, key: int) -> dict[Choice, Kept]:
    """The campaign's living characters, for someone who may call on them."""
    campaign = await access.campaign_by_key(db, call, key)
    await gms.require_keeper(db, campaign, call.actor, "call for a roll")
    crew = await access.everyone(db, campaign)
    listed = zip(access.choices(crew), crew, strict=True)
    living = {choice: kept for choice, kept in listed if not json.decode(kept.data, type=Character).dead}
    if not living:
        raise NotNow("No battle is running here, and nobody keeps a character.", access.NONE_YET)
    return living


def _form(crew: dict[Choice, Kept], control: Control) -> Action:
    if not (shown := list(crew)[control.index * _MENU :][:_MENU]):
        raise NotNow("Those characters are no longer kept.", "Use /gm call again.")
    return call_form(shown)


@FEATURE.topic("call", who=allow.keeper(access.in_use, "call for a roll"))
async def _offer(call: Call) -> None:
    async with call.db() as db:
        key = (await campaign_in_use(call, db, BURN_BRYTE)).key
        crew = list(await _living(db, call, key))
    labels = (
        [f"From {shorten(one.label, 20)} on" for one in crew[::_MENU]]
        if crew[_MENU:]
        else ["Call for a roll"]
    )
    buttons = [
        Button(text, Control(Calls.OPEN, ref=key, index=index), ButtonStyle.primary)
        for index, text in enumerate(labels[:20])
    ]
    await call.say("No battle is under way here, so the roll uses the characters' sheets.", buttons)


@FEATURE.handles(Calls.OPEN, who=allow.keeper(access.of_control, "call for a roll"), opens_form=True)
async def _open(call: Call, control: Control) -> None:
    async with call.db() as db:
        crew = await _living(db, call, control.ref)
    await modals.open_modal(call, _form(crew, control), control.but(verb=Calls.POST))


@FEATURE.handles(Calls.POST, who=allow.keeper(access.of_control, "call for a roll"))
async def _post(call: Call, control: Control) -> None:
    async with modals.offering_retry(call, control.but(verb=Calls.OPEN)):
        async with call.db() as db:
            crew = await _living(db, call, control.ref)
            command = modals.answer(call, _form(crew, control))
            complexity, reason = command.number("complexity"), command.text("reason")
            skill = None if command.text("skill") == NONE else Skill(command.text("skill"))
            asked = {choice: kept for choice, kept in crew.items() if choice.value in command.several("who")}
            buttons = []
            for choice, kept in asked.items():
                called = Called(kept.id, complexity, skill, reason, call.user)
                number = await offers.add(db, kept.owner, called, call.referee.clock(), skill_rolls.WEEK)
                press = Control(Calls.ROLL, ref=number, index=kept.id)
                buttons.append(Button(f"Roll for {choice.label}", press, ButtonStyle.primary))
            pings = sorted({kept.owner for kept in asked.values()} - await members.quiet(db) - {call.user})
        who = ", ".join(label(choice.label) for choice in asked)
        post = Screen([f"{calling(complexity, skill, reason)}\n{who}", buttons], GOLD, pings)
        await announce(call, post, "calls for a roll")


@FEATURE.handles(Calls.ROLL, who=allow.anyone)
async def _roll(call: Call, control: Control) -> None:
    """From the call's button, or from the menu that follows if the skill is the player's choice."""
    async with call.db() as db:
        sheet = await access.load(db, call, await access.character_by_id(db, control.index))
        kept, post = sheet.kept, None
        called = await offers.get(db, kept.owner, control.ref, Called, call.referee.clock())
        if called is None or called.character != kept.id:
            raise NotNow("That call has expired.", "Use /roll, or ask the GM to call again.")
        if called.done:
            raise NotNow(f"{kept.name} has made that roll.", "Use /roll for another.")
        if skill := called.skill or (skill_named(call.inputs.choice) if call.inputs.choice else None):
            await offers.update(db, control.ref, replace(called, done=True))
            post = await skill_rolls.roll(
                db, call, kept, skill, called.complexity, called.reason, caller=called.caller
            )
    if post is None:
        odds = {one: rolls.chance_of(sheet.character, one, called.complexity) for one in Skill}
        skills = [
            Choice(one, forms.label(f"{one.title()} d{sheet.character.die(one)}", odds[one]))
            for one in sorted(Skill, key=lambda one: (-odds[one], -sheet.character.die(one)))
        ]
        asked = control.but(name=str(call.interaction.message.id) if call.interaction.message else "")
        await call.say(
            calling(called.complexity, None, called.reason), Menu("The skill to roll", asked, skills)
        )
        return
    await announce(call, post)
    await used_buttons.grey_out(call, control.but(name=""), control.name)
