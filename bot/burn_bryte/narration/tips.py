"""The lessons of a guided ship battle, each offered while it matters."""

from collections.abc import Iterator, Sequence

from bot.burn_bryte.rules.enums import Aim, Phase, Side
from bot.burn_bryte.rules.model.events.turns import CollapseGained, Rolled
from bot.burn_bryte.rules.model.lookup import cockpit_name
from bot.burn_bryte.rules.model.places import Aboard, MiSpace, is_away
from bot.burn_bryte.rules.model.state import View
from bot.narration.english import label, only
from bot.narration.narrator import Tip
from bot.rules.core.events import Event

_TEXTS = {
    "reroll": "**Two dice match, so the roll fails, unless you fix it.** An Advantage rerolls one of them. "
    "Tap **Reroll**, or **End turn** to keep the Advantage.",
    "skill-rolls": "**Your turn: tap the suggested move, or Act for all the others.** You roll two dice, "
    "bigger for a better skill, and succeed unless they match. Each button shows your chance.",
    "threats": "**Enemies say what they will do, then wait for you.** Whatever you do not stop happens, "
    "with no roll. Beat them all before your ship's mind, the MI, runs out of Health.",
    "complexity": "**You can keep going, but each roll adds a die,** so a match gets likelier. A failure "
    "ends your turn and helps the GM. Push your luck with another roll, or tap **End turn** to stop safely.",
    "collapse": "**A failed roll gave the GM a Collapse Point.** Those buy extra attacks and special "
    "abilities. When your chance looks poor, tap **End turn** instead.",
    "advantages": "**Advantages are your safety net.** Each rerolls one die of a failed roll, and the whole "
    "crew shares them. Tap **Act**, then **Make an Advantage** (house rule).",
    "docking": "**An enemy means to dock and board you.** It must reach the near zone by your airlock. Under "
    "**Act**, destroy it, or go to the {cockpit} to evade it or turn the airlock away.",
    "boarders": "**Boarders are inside, and the fight outside goes on.** If they hold the {cockpit} they "
    "seize the ship (house rule). Tap **Act** to attack them, or seal a room to slow them.",
    "mi-space": "**Intruders are in MI space,** inside your ship's mind, which cannot fight back. Attack "
    "one to follow it in by the MI Jack. Only Mental and Social skills attack there, with no equipment.",
    "allies": "**An allied ship fights beside you.** It moves and takes one action each round, on two dice. "
    "It may ask to spend your Advantages on doing more.",
    "vote": "**Your ally is asking for Advantages.** It needs a yes from every player, and silence is no. "
    "Tap **Yes** or **No** on the board before you end your turn.",
    "hazards": "**Damage that passes the shields hurts the MI or wrecks a room.** Fires spread and breaches "
    "leak, harming anyone there as the round ends (house rules). Tap **Act** to put one right with a roll.",
    "down": "**At 0 Health a character is down,** and cannot act until healed. Anyone with a kit can "
    "tap **Act** to heal them.",
}


def tips(events: Sequence[Event], view: View) -> Iterator[Tip]:
    if view.phase is not Phase.CREW:
        return
    aims = {intent.aim for token in view.enemies for intent in token.intents if not intent.stopped}
    places = {type(token.place) for token in view.enemies if not is_away(token.place)}
    rolls = [roll for roll in only(Rolled, events) if roll.actor and roll.actor.side is Side.CREW]
    matters = {
        "reroll": any(mate.failed for mate in view.crew),
        "skill-rolls": True,
        "threats": bool(aims & {Aim.ATTACK, Aim.DOCK}),
        "complexity": any(mate.turn.successes and not mate.turn.done for mate in view.crew),
        "vote": view.vote is not None,
        "mi-space": MiSpace in places,
        "boarders": Aboard in places,
        "docking": Aim.DOCK in aims,
        "collapse": bool(only(CollapseGained, events)),
        "advantages": view.round > 1 or any(not roll.passed for roll in rolls),
        "allies": bool(view.allies),
        "hazards": any(room.fire or room.breach for room in view.ship.rooms),
        "down": any(not mate.health and not mate.dead for mate in view.crew),
    }
    cockpit = label(cockpit_name(view))
    yield from (Tip(key, _TEXTS[key].format(cockpit=cockpit)) for key, now in matters.items() if now)
