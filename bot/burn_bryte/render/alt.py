"""The map in words, for those who cannot see it. What matters most comes first, as the end may be cut."""

from bot.burn_bryte.render.declared import incoming
from bot.burn_bryte.render.frame import indoors
from bot.burn_bryte.render.objectives import shown
from bot.burn_bryte.render.plans.rooms import hazards
from bot.burn_bryte.rules.combat.endings import HEADLINES
from bot.burn_bryte.rules.enums import Look, Phase
from bot.burn_bryte.rules.model.actors import Actor, Token
from bot.burn_bryte.rules.model.places import Aboard
from bot.burn_bryte.rules.model.state import Objective, View
from bot.burn_bryte.rules.model.terrain import with_terrain
from bot.burn_bryte.rules.objectives import wording
from bot.narration.english import grouped
from bot.render.palette import BLUE, GOLD, MUTED, ORANGE, RED, Colour

STAGES = {
    Phase.LOBBY: ("Crew boarding", GOLD),
    Phase.DECLARE: ("Enemies declare", ORANGE),
    Phase.CREW: ("Crew acts", BLUE),
    Phase.RESOLVE: ("Enemies act", RED),
    Phase.OVER: ("Battle over", MUTED),
}

_LOOKS = {
    Look.STREET: "a street",
    Look.MARKET: "an open-air market",
    Look.WILDS: "in the wilds",
    Look.DESERT: "in the desert",
    Look.CAVE: "a cave",
    Look.HALL: "a hall",
}
_BUDGET = 280
"""Characters for one side's tokens."""


def headline(view: View) -> str:
    return f"Round {view.round}" if view.round else "Stand by"


def stage(view: View) -> tuple[str, Colour]:
    return ("Crew gathering", GOLD) if view.on_foot and view.phase is Phase.LOBBY else STAGES[view.phase]


def describe(view: View) -> str:
    ship = view.ship
    state = (view.headline or HEADLINES[view.ending]) if view.ending else stage(view)[0]
    troubles = [
        f"{view.place_name(Aboard(index, deck))} {word}"
        for deck in view.decks_in_play
        for index, room in enumerate(view.rooms_on(deck))
        for *_, word in hazards(room)
    ]
    site = view.site.rooms if view.site else []
    lists = {
        "Objectives": "; ".join(_objective(view, objective) for objective in shown(view)),
        "Declared": ", ".join(text for _, text in incoming(view)),
        "Enemies": _whereabouts(view, [*view.enemies]),
        "Crew": _whereabouts(view, [*view.crew]),
        "Allies": _whereabouts(view, [*view.allies]),
        "Beaten this round": ", ".join(token.mark for token in view.fallen),
        "Hazards": ", ".join(troubles),
        "Terrain": ", ".join(with_terrain(room.plan) for room in site if room.plan.terrain),
        "Ways" if view.is_open(1) else "Doors": _doors(view) if indoors(view) else "",
    }
    sentences = [f"{_subject(view)}. {headline(view)}: {state}"]
    if not view.on_foot:
        sentences.append(f"{ship.name}: MI {ship.mi_health} of {ship.most_mi_health}, shields {ship.shields}")
    sentences += (f"{title}: {text}" for title, text in lists.items() if text)
    return ". ".join(sentences) + "."


def _subject(view: View) -> str:
    if not indoors(view):
        return "Zone map"
    if view.on_foot and (site := view.site) and site.look:
        return f"Map of {site.name}" + ("" if site.map else f", {_LOOKS[site.look]}")
    names = [view.decks[deck - 1].name if deck else view.ship.name for deck in view.decks_in_play]
    return f"Deck plan of {' and '.join(names)}" + ("" if view.on_foot else ", with the zones")


def _objective(view: View, objective: Objective) -> str:
    progress = wording.standing(view, objective)
    return wording.title(objective.spec) + (f" ({progress})" if progress else "")


def _doors(view: View) -> str:
    """Where each room that a character is in leads."""
    rooms = dict.fromkeys(mate.place for mate in view.crew if isinstance(mate.place, Aboard))
    return "; ".join(
        f"{view.place_name(place)} to " + ", ".join(view.rooms_on(place.deck)[to].plan.name for to in doors)
        for place in rooms
        if (doors := view.room(place).doors)
    )


def _one(actor: Actor) -> str:
    if isinstance(actor, Token) and actor.health_hidden:
        return f"{actor.mark} {actor.name}"
    captive = " captive" if isinstance(actor, Token) and actor.captive else ""
    return f"{actor.mark} {actor.name} {actor.health}/{actor.most_health}{captive}"


def _whereabouts(view: View, actors: list[Actor]) -> str:
    """Place by place: by name if that is short enough, else by mark, else by number."""
    places = grouped(actors, lambda actor: view.place_name(actor.place))
    tellings = [
        "; ".join(f"{', '.join(map(_one, crowd))} in {place}" for place, crowd in places.items()),
        "; ".join(
            f"{', '.join(actor.mark for actor in crowd)} in {place}" for place, crowd in places.items()
        ),
        "; ".join(f"{len(crowd)} of them in {place}" for place, crowd in places.items()),
    ]
    return next((telling for telling in tellings if len(telling) <= _BUDGET), f"{len(actors)} in all")
