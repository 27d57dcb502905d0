"""Turning and thrusting the ship."""

from bot.burn_bryte.rules.model.events.turns import Manoeuvred
from bot.burn_bryte.rules.model.manoeuvres import place_after, way_of
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.model.turns import TurnAction


def manoeuvre(play: Play, action: TurnAction, boosted: bool) -> None:
    battle = play.battle
    for actor in (*battle.everyone, *battle.hidden):
        actor.place = place_after(battle, action, actor)
    play.emit(Manoeuvred(action.task, way_of(battle, action), boosted, house=True))
