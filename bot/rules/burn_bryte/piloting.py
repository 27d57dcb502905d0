"""House rule: the ship stays at the centre, so its manoeuvres move everything else."""

from bot.rules.burn_bryte.events import Manoeuvred
from bot.rules.burn_bryte.pieces import Actor, Deed, Token
from bot.rules.burn_bryte.places import Place, Zone, facings_apart
from bot.rules.burn_bryte.play import Play
from bot.rules.burn_bryte.state import Battle
from bot.rules.burn_bryte.terms import Task

PORT, STARBOARD = -1, 1


def way_of(battle: Battle, deed: Deed) -> str:
    if deed.task is Task.TURN:
        return "port" if deed.which == PORT else "starboard"
    return battle.layout.facings[deed.which]


def place_after(battle: Battle, deed: Deed, actor: Actor) -> Place:
    """Where a Turn or Thrust leaves something. Whatever is docked or aboard comes along."""
    place, layout = actor.place, battle.layout
    if not isinstance(place, Zone) or (isinstance(actor, Token) and actor.docked):
        return place
    if deed.task is Task.TURN:
        return Zone((place.facing - deed.which) % len(layout.facings), place.ring)
    apart = facings_apart(layout, place.facing, deed.which)
    if apart == 0:
        return Zone(place.facing, max(0, place.ring - 1))
    if apart == len(layout.facings) // 2:
        return Zone(place.facing, min(len(layout.rings) - 1, place.ring + 1))
    return place


def manoeuvre(play: Play, deed: Deed, boosted: bool) -> None:
    battle = play.battle
    everyone: list[Actor] = [*battle.tokens, *battle.crew]
    for actor in everyone:
        actor.place = place_after(battle, deed, actor)
    play.emit(Manoeuvred(deed.task, way_of(battle, deed), boosted, house=True))
