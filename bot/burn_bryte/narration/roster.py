"""The state of a ship battle, in enough words to play without the map."""

from collections.abc import Iterator, Sequence

from bot.burn_bryte.narration import objectives
from bot.burn_bryte.narration.events.lines import PHASES
from bot.burn_bryte.narration.names import HARMLESS, Threat, ammunition, condition, name, threats
from bot.burn_bryte.rules.actions.labels import lowered
from bot.burn_bryte.rules.combat.threats import can_land
from bot.burn_bryte.rules.enums import Phase, Reach, Side, Terrain
from bot.burn_bryte.rules.model import play
from bot.burn_bryte.rules.model.actors import Crewmate, Intent, Token
from bot.burn_bryte.rules.model.content import Library
from bot.burn_bryte.rules.model.decks import Deck, Room, Vessel
from bot.burn_bryte.rules.model.lookup import cockpit_name
from bot.burn_bryte.rules.model.places import Aboard, Zone, covers
from bot.burn_bryte.rules.model.state import View
from bot.burn_bryte.rules.model.terrain import EFFECTS, WORDS
from bot.burn_bryte.rules.objectives.wording import standing
from bot.burn_bryte.rules.setup.forces import secret_forces
from bot.narration.english import count, grouped, joined, label, lines, listing, out_of, section
from bot.narration.markdown import escape, shorten
from bot.narration.narrator import REFERENCE

CROWD = 12
"""With more lines of enemies than this, they go last, so that a cut roster still shows the crew."""


def headline(view: View) -> str:
    if view.phase in (Phase.LOBBY, Phase.OVER):
        return PHASES[view.phase]
    return f"Round {view.round}: {PHASES[view.phase].lower()}"


def roster(view: View) -> str:
    foes = _tokens(view, view.enemies)
    enemies = section("Enemies", foes)
    ours = lines(
        section("Crew", (_crewmate(view, mate) for mate in view.crew)) or "Nobody has joined yet.",
        section("Allies", _tokens(view, view.allies)),
        view.round <= 1
        and any(ally.attacks and not ally.by_hand for ally in view.allies)
        and "To command one: /help allies",
    )
    sides = (enemies, ours) if len(foes) <= CROWD else (ours, enemies)
    secrets = section("Secret, for the GM", _secrets(view))
    wanted = (
        objectives.board_line(view, objective) for objective in objectives.objectives_of(view, secret=False)
    )
    return lines(
        *wanted,
        _ship(view),
        *_decks(view),
        *sides,
        secrets,
        view.phase is not Phase.OVER and _small_print(view),
    )


def _small_print(view: View) -> str:
    """What seldom changes, for those who play without the map."""
    if view.on_foot:
        house = "Areas and terrain" if view.is_open(1) else "Sites and rooms"
        return joined(REFERENCE, *_doors(view), *_terrain(view), f"{house} are house rules.", by=" ")
    locks = listing(label(view.place_name(zone)) for zone in view.docking_zones)
    flying = (token for token in view.tokens if isinstance(token.place, Zone) and not token.docked)
    speeds = (
        f"Speed {speed}: {listing(dict.fromkeys(label(token.name) for token in same), 4)}."
        for speed, same in grouped(flying, lambda token: token.speed).items()
    )
    return joined(
        REFERENCE,
        *(_turret(view, room) for room in view.ship.rooms if room.turret),
        f"Airlock: {locks}.",
        *speeds,
        *_doors(view),
        *_terrain(view),
        "Zones, rooms, turrets, shields and escape are house rules.",
        by=" ",
    )


def _doors(view: View) -> Iterator[str]:
    """How the rooms away from the ship are joined, each door once."""
    for number in filter(None, view.decks_in_play):
        rooms, joins = view.rooms_on(number), "adjoins" if view.is_open(number) else "opens on"
        for index, room in enumerate(rooms):
            if onward := [label(rooms[door].plan.name) for door in room.doors if door > index]:
                yield f"{label(view.place_name(Aboard(index, number)))} {joins} {listing(onward)}."


def _terrain(view: View) -> Iterator[str]:
    for kind in Terrain:
        if view.areas_with(kind):
            yield f"{WORDS[kind].capitalize()}: {lowered(EFFECTS[kind])}."


def _secrets(view: View) -> Iterator[str]:
    # Only the GM's view has a library, and only there is a veiled token's health its real one.
    if view.library == Library():
        return
    if view.surprised and view.phase is Phase.LOBBY:
        yield f"The {view.surprised} will be caught unaware"
    for objective in objectives.objectives_of(view, secret=True):
        yield joined(f"Objective: {objectives.title(objective.spec)}", standing(view, objective))
    for token in view.tokens:
        if token.health_hidden:
            yield f"{name(play.who(token))}: {_health_and_shields(token)}"
    for token in view.hidden:
        yield f"{name(play.who(token))}, {label(view.place_name(token.place))}: hidden until revealed"
    for force in secret_forces(view):
        when = f"arrives in round {force.round}" if force.round else "hidden until revealed"
        who = joined(label(force.called or force.name), force.count > 1 and f"×{force.count}", by=" ")
        yield f"{joined(who, force.side is Side.ALLY and 'ally', label(force.place))}: {when}"


def _hazards(ship: Vessel | Deck) -> list[str]:
    troubles = {
        **{
            word.capitalize(): [room for room in ship.rooms if kind in room.plan.terrain]
            for kind, word in WORDS.items()
        },
        "Fire": [room for room in ship.rooms if room.fire],
        "Breach": [room for room in ship.rooms if room.breach],
        "Damaged": [room for room in ship.rooms if room.damaged],
        "Sealed": [room for room in ship.rooms if room.sealed],
    }
    return [
        f"{what}: {listing(label(room.plan.name) for room in rooms)}"
        for what, rooms in troubles.items()
        if rooms
    ]


def _ship(view: View) -> str:
    ship = view.ship
    pools = f"Advantages {view.advantages} of {ship.livability}, Collapse Points {view.collapse}"
    if view.on_foot:
        return pools
    return lines(
        f"**{label(ship.name)}**: MI Health {out_of(ship.mi_health, ship.most_mi_health)}, "
        f"shields {out_of(ship.shields, ship.most_shields)}",
        pools,
        view.can_escape and ship.charges and f"Escape charge {ship.charges} of {view.house.escape_charges}",
        ship.boosted and "Engine boosted",
        ship.held
        and f"⚠️ **Boarders hold the {label(cockpit_name(view))}**:"
        f" {ship.held} of {count(view.house.seize_rounds, 'round')}",
        *_hazards(ship),
    )


def _decks(view: View) -> Iterator[str]:
    """A line for the site, and for each ship that someone is inside."""
    for number in filter(None, view.decks_in_play):
        deck = view.decks[number - 1]
        way = "cut off" if deck.joined is None else f"through {label(view.place_name(Aboard(deck.joined)))}"
        ship, needed = view.find(deck.mark), count(view.house.seize_rounds, "round")
        held = (
            deck.held
            and isinstance(ship, Token)
            and f"**{label(cockpit_name(view, ship))} held** {deck.held} of {needed}"
        )
        state = joined(not view.on_foot and way, held, *_hazards(deck), by="; ")
        yield joined(f"**{label(deck.name)}**", state, by=": ")


def _tokens(view: View, tokens: Sequence[Token]) -> list[str]:
    """A line for each token, shared by those that differ only in their marks."""
    alike = grouped(tokens, lambda token: (token.name, _token(view, token)))
    return [f"{_heading(same)}, {state}" for (_, state), same in alike.items()]


def _heading(same: Sequence[Token]) -> str:
    called, marks = label(same[0].name), ", ".join(token.mark for token in same)
    return (
        f"**{called}** ({marks})"
        if same[0].unique
        else f"**{called} {marks}**{' (each)' if len(same) > 1 else ''}"
    )


def _token(view: View, token: Token) -> str:
    state = joined(
        "Health unknown" if token.health_hidden else _health_and_shields(token),
        token.troops and count(token.troops, "boarder"),
        token.docked and "**docked**",
        token.block.hijacks and "**hijacker**",
        token.block.passes_seals and "passes seals",
        token.captive and "**captive**",
        token.confused and "confused",
        escape(shorten(token.note, 60)),
        token.side is Side.ALLY and _progress(view, token),
    )
    return joined(f"{label(view.place_name(token.place))}: {state}", _intentions(view, token), by=". ")


def _health_and_shields(token: Token) -> str:
    health = f"Health {out_of(token.health, token.most_health)}"
    return joined(health, token.shields and count(token.shields, "shield"))


def _intentions(view: View, token: Token) -> str:
    live = [intent for intent in token.intents if not intent.stopped]
    landing = [_threat(view, intent) for intent in live if can_land(view, token, intent)]
    falling_short = [_threat(view, intent) for intent in live if not can_land(view, token, intent)]
    stopped = len(token.intents) - len(live)
    threat = threats(landing)
    return joined(
        threat != HARMLESS and f"Will **{threat}**",
        falling_short and f"Means to {threats(falling_short)}, but is out of reach",
        stopped and (f"{stopped} stopped" if live else "Stopped"),
        by=". ",
    )


def _threat(view: View, intent: Intent) -> Threat:
    target = play.whom(view, intent.target)
    return Threat(intent.aim, target, intent.damage, intent.ability.name if intent.ability else "")


def _crewmate(view: View, mate: Crewmate) -> str:
    health = f"Health {out_of(mate.health, mate.most_health)}" if mate.health else "**down**"
    state = joined(
        "**dead**" if mate.dead else health,
        mate.shields and count(mate.shields, "shield"),
        mate.nova and f"Nova {mate.nova}",
        mate.craft is not None and "flying a craft",
        listing(map(condition, mate.conditions), 1),
        mate.health and _progress(view, mate),
    )
    return f"**{name(play.who(mate))}**, {label(view.place_name(mate.place))}: {state}"


def _progress(view: View, actor: Crewmate | Token) -> str:
    if view.phase is not Phase.CREW:
        return ""
    if actor.turn.done:
        return "done"
    if isinstance(actor, Crewmate) and actor.failed:
        return "**may reroll**"
    return "**acting**" if view.acting == actor.mark or actor.turn.actions else ""


def _turret(view: View, room: Room) -> str:
    gun = room.turret
    assert gun
    facings = {
        label(facing): covers(view.layout, gun.arc, room.facing, index)
        for index, facing in enumerate(view.layout.facings)
    }
    covered = [facing for facing, within in facings.items() if within]
    blind = [facing for facing, within in facings.items() if not within]
    arc = f"blind to {listing(blind)}" if len(blind) < len(covered) else f"fires {listing(covered)}"
    details = joined(
        f"{gun.damage} damage" if gun.damage else "confuses",
        arc if blind else "fires all round",
        gun.reach is not Reach.BOTH and f"{gun.reach} only",
        room.ammunition is not None and ammunition(room.ammunition),
        room.users and view.phase is Phase.CREW and f"worked by {listing(room.users)}",
    )
    return f"{label(room.plan.name)}: {details}."
