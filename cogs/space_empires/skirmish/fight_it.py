"""Fight it: the two fleets of `/odds fleets`, settled in one step that touches no empire."""

from collections.abc import Iterable
from enum import StrEnum

from discord import ButtonStyle
from msgspec import Struct

from bot.battles.model.step import Step
from bot.battles.moderation import lifecycle
from bot.battles.referee import IfBusy
from bot.campaigns import directory
from bot.games import SPACE_EMPIRES
from bot.narration.markdown import escape, shorten
from bot.refusals import NotNow
from bot.rules.core.commands import Command
from bot.space_empires.rules.enums import ATTACKER, LONGEST_FLEET, SEATS, Pace, Terrain
from bot.space_empires.rules.model.orders import Assault
from bot.space_empires.rules.units.content import DefendedColony, Scenario
from bot.space_empires.rules.units.fleets import NO_FLEET
from bot.store.pending import offers
from cogs.interactions import allow
from cogs.interactions.button_data import recall, remember
from cogs.interactions.call import Call
from cogs.interactions.features import Feature
from cogs.interactions.modals import DAY
from cogs.interactions.replies import posting_failed
from cogs.space_empires.empire.game import sessions
from cogs.space_empires.own_empire import whole_library
from cogs.ui.controls import Control
from cogs.ui.layout import RED, Button, Screen

FEATURE = Feature()

TITLE = "Two typed fleets"
LONGEST_SHOWN = 300


class FightVerb(StrEnum):
    FIGHT = "fight-it"


class Fight(Struct, tag="fight"):
    scenario: Scenario
    """With both fleets, as the odds read them."""
    assault: str
    private: bool
    """Whether it would show anything that its player has not just typed."""


def scenario_of(
    attacker: str,
    defender: str,
    terrain: Iterable[Terrain],
    colony: int | None,
    experience: bool,
    cards: Iterable[str],
) -> Scenario:
    return Scenario(
        name="fight-it",
        title=TITLE,
        attacker=attacker.strip() or NO_FLEET,
        defender=defender.strip() or NO_FLEET,
        terrain=tuple(terrain),
        colony=None if colony is None else DefendedColony(cp=colony),
        experience=experience,
        cards=tuple(cards),
        pace=Pace.STANDING,
        skirmish=True,
    )


async def offer(call: Call, fight: Fight) -> Button:
    """Return the button, which is off if a fleet, written out with its cards, is too long for a battle."""
    fits = max(len(fight.scenario.attacker), len(fight.scenario.defender)) <= LONGEST_FLEET
    number = await remember(call, fight, DAY) if fits else 0
    return Button("Fight it", Control(FightVerb.FIGHT, ref=number), ButtonStyle.danger, fits)


@FEATURE.handles(FightVerb.FIGHT, who=allow.anyone)
async def _fight(call: Call, control: Control) -> None:
    fight = await recall(call, control.ref, Fight)
    if fight.private and not control.index:
        text = (
            "This would show the whole channel a fleet that you keep, with any of your empire's cards in it."
        )
        button = Button("Show them, and fight", control.but(index=1), ButtonStyle.danger)
        await call.show(Screen([text, [button]], RED), replace=False)
        return
    async with call.referee.begin(call.actor, SPACE_EMPIRES, TITLE, IfBusy.BESIDE) as step:
        # One tap is one fight: a second must not roll again.
        await recall(call, control.ref, Fight, step.db)
        await offers.remove(step.db, control.ref)
        await _settle(call, step, fight)
    if warning := await posting_failed(call, step.table.id):
        await call.say(warning, f"The result: {escape(step.battle.result)}")
    else:
        await call.dismiss()


async def _settle(call: Call, step: Step, fight: Fight) -> None:
    table, db, scenario = step.table, step.db, fight.scenario
    attacker, defender = (
        shorten(" ".join(one.split()), LONGEST_SHOWN) for one in (scenario.attacker, scenario.defender)
    )
    summary = f"{call.actor.name} rolls {attacker} against {defender}."
    playing = await sessions.playing(db, await directory.by_key(db, SPACE_EMPIRES, table.saved.campaign))
    step.battle.brief = True
    await lifecycle.start(
        step, call.actor, await whole_library(db), scenario, dict.fromkeys(SEATS), playing, summary
    )
    if scenario.colony:
        standing = next(one for one in table.prompts if one.seat == ATTACKER and not one.wait)
        titan = "true" if fight.assault == Assault.BOMBARD else "false"
        await step.apply(standing, Command("orders.colony", {"assault": fight.assault, "titan": titan}))
    await step.play(table.rules.cautious, SEATS)
    if not table.rules.outcome(table.state):
        raise NotNow(
            "These fleets need a choice that no standing order covers.", "Fight it with /battle start."
        )
