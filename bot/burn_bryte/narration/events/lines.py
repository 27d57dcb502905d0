"""Each event of a ship battle in a sentence or two."""

from collections.abc import Sequence

from bot.burn_bryte.narration import objectives
from bot.burn_bryte.narration.names import Threat, action, condition, name, quoted, subject, threats
from bot.burn_bryte.rules.enums import (
    WINS,
    AbilityEffect,
    Consequence,
    Ending,
    Harm,
    Phase,
    Side,
    Task,
    Upshot,
)
from bot.burn_bryte.rules.model.events import missions, rounds, turns
from bot.burn_bryte.rules.model.events.harm import (
    ActorFate,
    Confused,
    Damaged,
    Fell,
    Restored,
    RoomChange,
    RoomChanged,
    ShipHarmed,
    ShipHit,
)
from bot.burn_bryte.rules.objectives.wording import headline
from bot.narration.english import agree, count, joined, label
from bot.narration.markdown import escape
from bot.rules.core.events import Event

PHASES = {
    Phase.LOBBY: "Gathering the crew",
    Phase.DECLARE: "Enemies declare",
    Phase.CREW: "The crew acts",
    Phase.RESOLVE: "Enemies strike",
    Phase.OVER: "Battle over",
}
ENDINGS = {
    Ending.VICTORY: "No enemy is left.",
    Ending.ESCAPE: "The ship gets away.",
    Ending.ENEMY_SURRENDER: "The enemy surrenders.",
    Ending.DARK: "The MI is dead, and the ship goes dark.",
    Ending.SEIZED: "The boarders seize the ship.",
    Ending.CREW_DOWN: "Nobody is left standing to fight.",
    Ending.CREW_SURRENDER: "The crew surrenders.",
    Ending.PARLEY: "Both sides stop to talk.",
    Ending.STALEMATE: "Neither side can finish it, and the fight breaks off.",
    Ending.ACHIEVED: "The crew has met its objectives.",
    Ending.THWARTED: "The crew has failed an objective.",
}
_ENTRANCES = {
    rounds.Entrance.JOINED: "{who} joins the crew in {place}.",
    rounds.Entrance.PLACED: "{who} appears ({place}).",
    rounds.Entrance.REINFORCED: "{who} arrives ({place}).",
    rounds.Entrance.BOARDED: "{who} comes aboard ({place}).",
    rounds.Entrance.INVADED: "{who} breaks into MI space.",
    rounds.Entrance.DEFENDING: "{who} stands in the way ({place}).",
}
_CONSEQUENCES = {
    None: "it cannot apply",
    Consequence.HURT: "an injury",
    Consequence.CONDITION: "a condition",
    Consequence.STATION: "something breaks",
    Consequence.FIRE: "sparks fly",
    Consequence.ADVANTAGE: "an opening is lost",
    Consequence.ENEMY_MOVES: "an enemy steals a move",
}
_FATES = {
    ActorFate.DESTROYED: "is **taken out**",
    ActorFate.DARK: "**goes dark**",
    ActorFate.FLED: "**flees**",
    ActorFate.DOWN: "is **down**",
    ActorFate.DEAD: "is **dead**",
    ActorFate.SPARED: "clings to life",
    ActorFate.SURRENDERED: "**surrenders**",
    ActorFate.TAKEN: "is **taken** by the crew",
    ActorFate.TURNED: "**changes sides**",
}
_CHANGES = {
    RoomChange.IGNITED: "**Fire** breaks out in {}.",
    RoomChange.SPREAD: "**Fire** spreads to {}.",
    RoomChange.EXTINGUISHED: "The fire in {} is out.",
    RoomChange.PATCHED: "The breach in {} is patched.",
    RoomChange.DAMAGED: "**Damaged**: {}.",
    RoomChange.REPAIRED: "Working again: {}.",
    RoomChange.SEALED: "Sealed: {}.",
    RoomChange.OPENED: "Opened: {}.",
    RoomChange.FORCED: "Forced open for good: {}.",
}
_NOT_ON_IT = (Upshot.ADVANTAGE, Upshot.ADVANCES)
_CURRENCY = {Side.CREW: "Nova Point", Side.ALLY: "Advantage"}


def faces(rolled: Sequence[int]) -> str:
    """The dice, with those that match in bold."""
    return ", ".join(f"**{face}**" if rolled.count(face) > 1 else str(face) for face in rolled)


def pool(roll: turns.Rolled) -> str:
    return joined(roll.skill and roll.skill.title(), f"{len(roll.faces)}d{roll.sides}", by=" ")


def attempted(roll: turns.Rolled) -> str:
    return joined(escape(roll.action), quoted(roll.words))


def fate(fall: Fell) -> str:
    """What became of it, to follow its name."""
    lost = f", cancelling its {agree(fall.threats, 'threat', 'threats')}" if fall.threats else ""
    return _FATES[fall.fate] + lost


def _soaked(hit: Damaged | ShipHit) -> str:
    return "it" if hit.absorbed == hit.amount else str(hit.absorbed)


def line(event: Event) -> str:
    """The event in a sentence or two. Empty for the core's events."""
    topics = (
        _of_the_round,
        _of_a_roll,
        _of_gains_and_costs,
        _of_harm,
        _of_the_ship,
        _of_a_vote,
        _of_a_mission,
    )
    return next(filter(None, (topic(event) for topic in topics)), "")


def _of_the_round(event: Event) -> str:
    match event:
        case rounds.PhaseBegan():
            return f"Round {event.round}: {PHASES[event.phase].lower()}." if event.round else ""
        case rounds.Surprised():
            who = "enemy" if event.side is Side.ENEMY else "crew"
            return f"**Surprise!** The {who} is caught unaware, and cannot act this round."
        case rounds.Arrived():
            return _ENTRANCES[event.how].format(who=subject(event.who), place=label(event.place))
        case rounds.Declared():
            when = "now " if event.changed else "also " if event.cost else ""
            what = threats([Threat(event.aim, event.target, event.damage, event.ability)])
            paid = f", at a cost of {count(event.cost, 'Collapse Point')}" if event.cost else ""
            return f"{subject(event.who)} will {when}{what}{paid}."
        case rounds.Moved():
            return f"{subject(event.who)} moves to {label(event.place)}."
        case rounds.Stopped():
            return f"{subject(event.who)}'s {action(event.aim, event.target)} is **stopped**."
        case rounds.Missed():
            why = "was stopped by the crew" if event.stopped else "falls short"
            return f"{subject(event.actor)}'s {action(event.aim, event.target)} {why}."
        case rounds.BattleEnded():
            if event.spec:
                return (
                    escape((event.headline or headline(event.spec, event.ending in WINS)).rstrip(".")) + "."
                )
            return ENDINGS[event.ending]
    return ""


def _of_a_roll(event: Event) -> str:
    match event:
        case turns.Rolled():
            verdict = "Success." if event.passed else "A match: fails."
            return f"{attempted(event)}. {pool(event)}: {faces(event.faces)}. {verdict}"
        case turns.Rerolled():
            spent = f"An Advantage rerolls the {event.old} ({event.advantages} left)"
            return f"{spent}: {faces(event.faces)}. {'Success.' if event.passed else 'Still a match.'}"
        case turns.Failed():
            return "The failure stands." if event.task is Task.CALLED else "Turn over."
        case turns.TurnEnded():
            after = f" after {count(event.successes, 'success')}" if event.successes > 1 else ""
            return f"{subject(event.actor)} ends the turn{after}."
        case turns.RollCalled():
            skill = event.skill.title() if event.skill else "any skill"
            asked = f"The GM asks {name(event.who)} to roll {skill} at complexity {event.complexity}"
            return f"{joined(asked, quoted(event.reason), by=': ')}."
        case turns.SkillProposed():
            return joined(f"{escape(event.action)}, with {event.skill.title()}?", quoted(event.words), by=" ")
        case turns.ComplexitySet():
            return f"The GM sets the complexity at {event.complexity}."
        case turns.SkillRefused():
            if event.improvised:
                return "The GM turns that down: try something else."
            return f"The GM turns down {event.skill.title()}: pick another skill."
    return ""


def _of_gains_and_costs(event: Event) -> str:
    match event:
        case turns.CollapseGained():
            return f"The GM takes a Collapse Point (now {event.total})."
        case turns.Suffered():
            what = (
                quoted(event.words)
                if event.consequence is Consequence.TOLD
                else _CONSEQUENCES[event.consequence]
            )
            die = f" (d6: {event.face})" if event.face else ""
            return f"Consequence{die}: {what or 'as the GM tells it'}."
        case turns.AdvantagesChanged():
            if event.change > 0:
                return f"The crew gains {count(event.change, 'Advantage')} (now {event.total})."
            return f"Advantages {'drop to' if event.change else 'stay at'} {event.total}."
        case turns.ConditionGained():
            verb = "earns" if event.condition.positive else "suffers"
            return f"{subject(event.who)} {verb} a condition: {condition(event.condition)}."
        case turns.NovaGained():
            return f"{subject(event.who)} earns a **Nova Point** (now {event.total})."
        case turns.AbilityUsed():
            # An enemy's ability was paid for when it was declared.
            currency = _CURRENCY.get(event.actor.side) if event.actor else None
            paid = f" ({count(event.cost, currency)})" if event.cost and currency else ""
            by_hand = event.effect is AbilityEffect.OTHER and quoted(event.words)
            return joined(f"{subject(event.actor)} uses {label(event.ability)}{paid}.", by_hand, by=" ")
    return ""


def _of_harm(event: Event) -> str:
    match event:
        case Damaged():
            source = f" from {label(event.source)}" if event.source else ""
            if event.immune:
                return f"{subject(event.who)} is immune to the damage{source}."
            soaked = event.absorbed and f"shields soak {_soaked(event)}"
            left = event.left and event.absorbed < event.amount and f"{event.left} Health left"
            hit = f"{subject(event.who)} takes {event.amount} damage{source}"
            return f"{joined(hit, joined(soaked, left), by=': ')}."
        case Restored():
            what = count(event.amount, "shield") if event.shields else f"{event.amount} Health"
            now = "" if event.total is None else f" (now {event.total})"
            return f"{subject(event.who)} regains {what}{now}."
        case Fell():
            if event.who.side is Side.CREW and event.fate is ActorFate.DESTROYED:
                return f"{subject(event.who)}'s craft is **destroyed**."
            return f"{subject(event.who)} {fate(event)}."
        case ShipHit():
            using = f" with {label(event.source)}" if event.source else ""
            hit = f"{subject(event.actor)} hits the ship" if event.actor else "The ship is hit"
            shields = f" Shields soak {_soaked(event)} ({event.shields} left)." if event.absorbed else ""
            return f"{hit} for {event.amount}{using}.{shields}"
        case ShipHarmed():
            harm = {
                Harm.MI: f"The MI drops to **{event.mi_health} Health**",
                Harm.FIRE: f"**Fire** in {label(event.room)}",
                Harm.BREACH: f"**Hull breach** in {label(event.room)}",
                Harm.MODULE: f"**Damaged**: {label(event.room)}",
            }[event.harm]
            return f"{harm} (d6: {event.face})." if event.face else f"{harm}."
        case RoomChanged():
            return _CHANGES[event.change].format(label(event.room))
        case Confused():
            if not event.face:
                return f"{subject(event.who)} is confused, and may fire on its own side."
            result = "turns on its own side" if event.face % 2 else "shakes off its confusion"
            return f"{subject(event.who)} {result} (d6: {event.face})."
    return ""


def _of_the_ship(event: Event) -> str:
    match event:
        case turns.Manoeuvred():
            if not event.way:
                return "The pilot's next turn or thrust needs no roll."
            boosted = ", boosted" if event.boosted else ""
            if event.task is Task.TURN:
                return (
                    f"The ship turns to {label(event.way)}{boosted}, swinging its turrets and airlock round."
                )
            return f"The ship thrusts {label(event.way)}{boosted}."
        case turns.EscapeCharged():
            way = "rises" if event.change > 0 else "falls"
            return f"Escape charge {way} to {event.total} of {event.needed}."
        case rounds.Docked():
            return f"{subject(event.who)} **docks** at the airlock."
        case rounds.ShakenOff():
            return f"{subject(event.who)} is **shaken off**."
        case rounds.CockpitHeld():
            if not event.rounds:
                return f"The boarders lose their hold on the {label(event.room)}."
            held = f"{event.rounds} of the {event.needed} rounds they need"
            return f"**Boarders hold the {label(event.room)}**: {held}."
    return ""


def _of_a_vote(event: Event) -> str:
    match event:
        case turns.VoteOpened():
            asked = f"{subject(event.actor)} asks for {count(event.cost, 'Advantage')}"
            return f"{asked} ({escape(event.purpose)}). Every player must agree."
        case turns.VoteCast():
            return f"{subject(event.who)} says yes."
        case turns.VoteClosed():
            if event.moot:
                return "The vote is off: that can no longer be done."
            if event.passed:
                return "The crew agrees."
            return f"{subject(event.against)} says no." if event.against else "The request lapses."
    return ""


def _of_a_mission(event: Event) -> str:
    match event:
        case missions.ObjectiveChanged():
            return objectives.line(event)
        case missions.Freed():
            return f"{subject(event.who)} is **free**."
        case missions.Shielded():
            return f"The ship **shields** {name(event.ally)}: {name(event.who)} will hit the ship instead."
        case missions.Latched():
            return f"The ship **docks** with {name(event.who)}, and the airlock leads into it."
        case missions.PrizeHeld():
            held = f"{event.rounds} of {event.needed} rounds"
            return f"The crew **holds the {label(event.room)}** of {name(event.who)}: {held}."
        case missions.Ruled():
            return (
                f"It works on {name(event.target)}."
                if event.target and event.upshot not in _NOT_ON_IT
                else "It works."
            )
    return ""
