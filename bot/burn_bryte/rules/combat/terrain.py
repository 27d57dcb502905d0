"""What an area's terrain does to rolls, and to those who stay in it. All of it is house rules."""

from collections.abc import Iterator

from bot.burn_bryte.rules.combat.damage import hurt
from bot.burn_bryte.rules.enums import Task, Terrain
from bot.burn_bryte.rules.model.actors import Actor, TurnAction
from bot.burn_bryte.rules.model.events.turns import Modifier
from bot.burn_bryte.rules.model.places import Place
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.model.state import ShipBattle

DANGER = "dangerous ground"
_ATTACKS = (Task.FIGHT, Task.FIRE, Task.ABILITY)


def modifiers(battle: ShipBattle, actor: Actor, action: TurnAction) -> Iterator[Modifier]:
    """What terrain adds to the complexity of an action, each part named for its area."""

    def named(what: str, place: Place, amount: int) -> Modifier:
        return Modifier(f"{what} in {battle.place_name(place)}", amount, house=True)

    here = action.place or actor.place
    if action.task is not Task.CALLED and here in battle.areas_with(Terrain.DANGEROUS):
        yield named(DANGER, here, 1)
    if action.task is Task.DEFEND and here in battle.areas_with(Terrain.COVER):
        yield named("cover", here, -1)
    elif action.task in _ATTACKS and (target := battle.find(action.target)):
        if target.place != here and target.place in battle.areas_with(Terrain.COVER):
            yield named("cover", target.place, 1)
    elif action.task is Task.DASH:
        hard = battle.areas_with(Terrain.DIFFICULT)
        if slow := next((place for place in (here, action.to) if place in hard), None):
            yield named("hard going", slow, 1)


def endanger(play: Play) -> None:
    """Hurt whoever ends the round in a dangerous area, but for a captive, who cannot leave it."""
    battle = play.battle
    if dangerous := battle.areas_with(Terrain.DANGEROUS):
        for victim in (*battle.fighters, *battle.enemies):
            if victim.place in dangerous:
                hurt(play, victim, 1, DANGER)
