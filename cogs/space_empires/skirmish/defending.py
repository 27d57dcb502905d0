"""The defender's answer to an attack. The bot suggests nothing in public, whatever their books hold."""

from enum import IntEnum, StrEnum

from discord import ButtonStyle

from bot.battles.model.step import Step
from bot.battles.model.table import Table
from bot.battles.moderation import lifecycle
from bot.battles.playing import play
from bot.gate import rights
from bot.narration.english import count, lines
from bot.narration.markdown import escape
from bot.rules.core.commands import Command
from bot.rules.core.prompts import Prompt
from bot.space_empires.keeping.mustering import defended_place
from bot.space_empires.narration.books import in_order
from bot.space_empires.rules.enums import DEFENDER
from bot.space_empires.rules.model.state import DEFENDING, Battle
from bot.space_empires.rules.prompts.fleets import skirmish
from bot.space_empires.rules.prompts.fleets.muster import GROUPS
from bot.space_empires.rules.units.content import DefendedColony
from bot.space_empires.rules.units.fleets import NO_FLEET
from cogs.commands.battle.acting import look_as_player, open_modal
from cogs.interactions import replies
from cogs.interactions.call import Call
from cogs.interactions.features import Feature
from cogs.space_empires.empire.choosing import choose
from cogs.space_empires.own_empire import Own, look
from cogs.ui import forms, panel
from cogs.ui.controls import Control, Verb
from cogs.ui.layout import Block, Button

FEATURE = Feature()


class DefenceVerb(StrEnum):
    DEFEND = skirmish.DEFEND
    NOTHING_THERE = skirmish.NOTHING_THERE
    WITH_COLONY = "attack.colony"


class WithColony(IntEnum):
    ALONE = 0
    AND_FIGHT = 1


def _asked(table: Table, user: int) -> Prompt:
    return rights.linked_prompt(table, user, skirmish.NOTHING_THERE)


async def _is_defender(call: Call) -> None:
    _asked(await call.look(call.control.battle), call.user)


def _own_colony(own: Own, battle: Battle) -> DefendedColony | None:
    """Return the colony that the defender's books have at the battle's place."""
    estate, sent = own.books.estate, battle.sides[DEFENDING].detachment
    kept = estate.colony(sent.place if sent else defended_place(battle, estate, (), own.catalogue))
    return DefendedColony(cp=kept.cp, homeworld=kept.homeworld, barren=kept.barren) if kept else None


@FEATURE.handles(DefenceVerb.DEFEND, who=_is_defender, opens_form=True)
async def _defend(call: Call, control: Control) -> None:
    own, table = await look(call), await call.look(control.battle)
    prompt = _asked(table, call.user)
    if not (own.empire.roster or own.empire.fleets or table.state.sides[DEFENDING].fleet):
        await open_modal(call, table, panel.control_for(table, prompt).but(name="fleet", index=forms.WHOLE))
        return
    await call.acknowledge()
    table = await look_as_player(call, table.id)
    prompt = _asked(table, call.user)
    # The board's button leads back to a fleet that is already entered, and the panel's to the roster.
    returning = table.state.sides[DEFENDING].fleet and not control.ref
    if returning or all(action.name != GROUPS for action in prompt.actions):
        await _read_back(call, table, own)
    else:
        await _pick(call, table, own, control.but(ref=table.prompt_id(prompt)))


async def _pick(call: Call, table: Table, own: Own, control: Control) -> None:
    every = [group for group in in_order(own.books.estate) if group.number]
    free = [group for group in every if group.battle in (0, table.id)]
    busy = len(every) - len(free)
    heading = lines(
        f"**What do you have at {escape(table.state.options.place)}?**",
        busy and f"-# Not listed: {count(busy, 'Group')} in other battles.",
    )
    typing = panel.control_for(table, _asked(table, call.user)).but(
        verb=Verb.TYPE, name="fleet", index=forms.WHOLE
    )
    buttons = [
        Button("✏️ Type it", typing),
        Button("Nothing there", Control(DefenceVerb.NOTHING_THERE, table.id)),
    ]
    if _own_colony(own, table.state):
        buttons.insert(0, Button("Only my colony", Control(DefenceVerb.WITH_COLONY, table.id)))
    here = [group.id for group in free if group.battle]
    if chosen := await choose(call, control, free, own.catalogue, heading, "Bring", buttons, here):
        async with call.change(table.id) as step:
            await _answer(call, step, Command(GROUPS, {GROUPS: " ".join(group.name for group in chosen)}))
        await _read_back(call, step.table, own)


async def _answer(call: Call, step: Step, command: Command) -> None:
    await play.answer(step, call.actor, _asked(step.table, call.user), command)


async def _read_back(call: Call, table: Table, own: Own) -> None:
    """Show the defender's panel, led by one tap that adds a colony which only their books know of."""
    prompt, battle = _asked(table, call.user), table.state
    screen, colony = panel.prompts_panel(table, [prompt]), _own_colony(own, battle)
    if (
        colony
        and battle.sides[DEFENDING].fleet
        and skirmish.colony_code(colony) != skirmish.colony_code(battle.colony)
    ):
        control = Control(
            DefenceVerb.WITH_COLONY, table.id, table.prompt_id(prompt), index=WithColony.AND_FIGHT.value
        )
        if battle.colony is None:
            screen.blocks[:] = map(_without_colony, screen.blocks)
        screen.blocks.insert(
            1, [Button(f"Fight, with my colony ({colony.cp} CP)", control, ButtonStyle.success)]
        )
    screen.blocks.append([Button("Orders and cards", Control(Verb.ACT, table.id))])
    await call.show(screen)


def _without_colony(block: Block) -> Block:
    """Have the usual Fight button say what it leaves out, and no longer look like the one to tap."""
    if not isinstance(block, list):
        return block
    return [
        Button("Fight without my colony", one.control) if one.control.name == skirmish.FIGHT else one
        for one in block
    ]


@FEATURE.handles(DefenceVerb.WITH_COLONY, who=_is_defender)
async def _with_colony(call: Call, control: Control) -> None:
    own = await look(call)
    async with call.change(control.battle) as step:
        colony = {skirmish.COLONY: skirmish.colony_code(_own_colony(own, step.table.state))}
        if control.index == WithColony.AND_FIGHT:
            rights.prompt(step.table, call.user, control.ref, DEFENDER)  # The fleet is the one that was read.
            await _answer(call, step, Command(skirmish.HEX, dict(colony)))
            await _answer(call, step, Command(skirmish.FIGHT))
        else:
            await _answer(call, step, Command("fleet", {"fleet": NO_FLEET, **colony}))
    if control.index == WithColony.AND_FIGHT:
        await replies.report(call, step, DEFENDER)
    else:
        await _read_back(call, step.table, own)


@FEATURE.handles(DefenceVerb.NOTHING_THERE, who=_is_defender)
async def _nothing_there(call: Call, control: Control) -> None:
    async with call.change(control.battle) as step:
        _asked(step.table, call.user)
        step.table.require_running()
        await lifecycle.close_unfought(step, "Nothing there")
    if not call.public:
        await call.dismiss()
