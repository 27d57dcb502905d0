"""Turning and thrusting the ship."""

from bot.burn_bryte.rules.model.events.turns import Manoeuvred
from bot.burn_bryte.rules.model.manoeuvres import place_after, way_of
from bot.burn_bryte.rules.model.pieces import Deed
from bot.burn_bryte.rules.model.play import Play


def manoeuvre(play: Play, deed: Deed, boosted: bool) -> None:
    battle = play.battle
    for actor in (*battle.everyone, *battle.hidden):
        actor.place = place_after(battle, deed, actor)
    play.emit(Manoeuvred(deed.task, way_of(battle, deed), boosted, house=True))
