"""What the GM reads before confirming phase 1 and phase 3: a line for each enemy."""

from collections import Counter
from collections.abc import Callable

from bot.burn_bryte.rules.actions.labels import declaration, target_name
from bot.burn_bryte.rules.combat.movement import token_moves
from bot.burn_bryte.rules.combat.threats import lands
from bot.burn_bryte.rules.enums import Aim
from bot.burn_bryte.rules.flow.resolution import plan_of, speed_left
from bot.burn_bryte.rules.model.actors import Intent, Token, name_of
from bot.burn_bryte.rules.model.places import Place
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.burn_bryte.rules.prompts.enemies import HARMS

_TIMES = {1: "", 2: " twice"}
_PHRASES = {
    Aim.ATTACK: ("hits {target}{times} for {damage}{using}", "attack on {target}"),
    Aim.DOCK: ("docks", "docking"),
    Aim.INVADE: ("invades the MI{using}", "invasion of the MI"),
    Aim.ABILITY: ("uses {ability}{times}", "{ability}"),
    Aim.FORCE: ("forces a sealed door", "try at a sealed door"),
    Aim.RETREAT: ("retreats", "retreat"),
}
"""As it is told when it works, and as it is named when it does not."""


def briefing(battle: ShipBattle, line: Callable[[ShipBattle, Token], str]) -> str:
    return "\n".join(line(battle, enemy) for enemy in battle.enemies) or "There are no enemies yet."


def draft_line(battle: ShipBattle, enemy: Token) -> str:
    each = (declaration(battle, it) + (f" [{it.cost} CP]" if it.cost else "") for it in enemy.intents)
    return f"{name_of(enemy)}: {'; '.join(each)}"


def _outcome(battle: ShipBattle, intent: Intent, place: Place, count: int = 1) -> str:
    works, thing = _PHRASES[intent.aim]
    if intent.stopped:
        works = f"has its {thing} stopped"
    elif not lands(battle, intent, place):
        works = "cannot reach the airlock" if intent.aim is Aim.DOCK else f"is out of range for its {thing}"
    ability = intent.ability.name if intent.ability else ""
    return works.format(
        target=target_name(battle, intent.target),
        times=_TIMES.get(count, f" {count} times"),
        damage=intent.damage,
        ability=ability,
        using=ability and f" with {ability}",
    )


def plan_line(battle: ShipBattle, enemy: Token) -> str:
    plan = plan_of(battle, enemy)
    place = plan.before or enemy.place
    parts = [f"{'stays in' if place == enemy.place else 'moves to'} {battle.place_name(place)}"]
    fates = [(_outcome(battle, each, place), each) for each in enemy.intents if each.aim is not Aim.ADVANCE]
    counts = Counter(fate for fate, _ in fates)
    parts += [_outcome(battle, each, place, counts[fate]) for fate, each in dict(fates).items()]
    if plan.after and plan.after != place:
        left = speed_left(battle, enemy, place)
        forcing = left and any(each.aim is Aim.FORCE and not each.stopped for each in enemy.intents)
        able = forcing or plan.after in token_moves(battle, enemy, place, left)
        parts.append(f"{'makes for' if able else 'has no speed left for'} {battle.place_name(plan.after)}")
    told = " and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))
    chosen = "; ".join(HARMS[harm] for harm in plan.harms if harm)
    return f"{name_of(enemy)} {told}." + (
        chosen and f" {'Your choice' if plan is enemy.plan else 'To spare the MI'}: {chosen}."
    )
