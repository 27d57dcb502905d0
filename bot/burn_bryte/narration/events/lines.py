"""Each event of a ship battle in a sentence or two."""

from collections.abc import Sequence
from functools import singledispatch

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
    Confused,
    Damaged,
    Fate,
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
    Fate.DESTROYED: "is **taken out**",
    Fate.DARK: "**goes dark**",
    Fate.FLED: "**flees**",
    Fate.DOWN: "is **down**",
    Fate.DEAD: "is **dead**",
    Fate.SPARED: "clings to life",
    Fate.SURRENDERED: "**surrenders**",
    Fate.TAKEN: "is **taken** by the crew",
    Fate.TURNED: "**changes sides**",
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


@singledispatch
def line(event: Event) -> str:
    """The event in a sentence or two. Empty for the core's events."""
    return ""


@line.register
def _(event: rounds.PhaseBegan) -> str:
    return f"Round {event.round}: {PHASES[event.phase].lower()}." if event.round else ""


@line.register
def _(event: rounds.Surprised) -> str:
    who = "enemy" if event.side is Side.ENEMY else "crew"
    return f"**Surprise!** The {who} is caught unaware, and cannot act this round."


@line.register
def _(event: rounds.Arrived) -> str:
    return _ENTRANCES[event.how].format(who=subject(event.who), place=label(event.place))


@line.register
def _(event: rounds.Declared) -> str:
    when = "now " if event.changed else "also " if event.cost else ""
    what = threats([Threat(event.aim, event.target, event.damage, event.ability)])
    paid = f", at a cost of {count(event.cost, 'Collapse Point')}" if event.cost else ""
    return f"{subject(event.who)} will {when}{what}{paid}."


@line.register
def _(event: rounds.Moved) -> str:
    return f"{subject(event.who)} moves to {label(event.place)}."


@line.register
def _(event: turns.Rolled) -> str:
    verdict = "Success." if event.passed else "A match: fails."
    return f"{attempted(event)}. {pool(event)}: {faces(event.faces)}. {verdict}"


@line.register
def _(event: turns.Rerolled) -> str:
    spent = f"An Advantage rerolls the {event.old} ({event.advantages} left)"
    return f"{spent}: {faces(event.faces)}. {'Success.' if event.passed else 'Still a match.'}"


@line.register
def _(event: turns.Failed) -> str:
    return "The failure stands." if event.task is Task.CALLED else "Turn over."


@line.register
def _(event: turns.TurnEnded) -> str:
    after = f" after {count(event.successes, 'success')}" if event.successes > 1 else ""
    return f"{subject(event.actor)} ends the turn{after}."


@line.register
def _(event: turns.RollCalled) -> str:
    skill = event.skill.title() if event.skill else "any skill"
    asked = f"The GM asks {name(event.who)} to roll {skill} at complexity {event.complexity}"
    return f"{joined(asked, quoted(event.reason), by=': ')}."


@line.register
def _(event: turns.SkillProposed) -> str:
    return joined(f"{escape(event.action)}, with {event.skill.title()}?", quoted(event.words), by=" ")


@line.register
def _(event: turns.ComplexitySet) -> str:
    return f"The GM sets the complexity at {event.complexity}."


@line.register
def _(event: turns.SkillRefused) -> str:
    if event.improvised:
        return "The GM turns that down: try something else."
    return f"The GM turns down {event.skill.title()}: pick another skill."


@line.register
def _(event: turns.CollapseGained) -> str:
    return f"The GM takes a Collapse Point (now {event.total})."


@line.register
def _(event: turns.Suffered) -> str:
    what = quoted(event.words) if event.consequence is Consequence.TOLD else _CONSEQUENCES[event.consequence]
    die = f" (d6: {event.face})" if event.face else ""
    return f"Consequence{die}: {what or 'as the GM tells it'}."


@line.register
def _(event: turns.AdvantagesChanged) -> str:
    if event.change > 0:
        return f"The crew gains {count(event.change, 'Advantage')} (now {event.total})."
    return f"Advantages {'drop to' if event.change else 'stay at'} {event.total}."


@line.register
def _(event: Damaged) -> str:
    source = f" from {label(event.source)}" if event.source else ""
    if event.immune:
        return f"{subject(event.who)} is immune to the damage{source}."
    soaked = event.absorbed and f"shields soak {'it' if event.absorbed == event.amount else event.absorbed}"
    left = event.left and event.absorbed < event.amount and f"{event.left} Health left"
    hit = f"{subject(event.who)} takes {event.amount} damage{source}"
    return f"{joined(hit, joined(soaked, left), by=': ')}."


@line.register
def _(event: Restored) -> str:
    what = count(event.amount, "shield") if event.shields else f"{event.amount} Health"
    return f"{subject(event.who)} regains {what}{'' if event.total is None else f' (now {event.total})'}."


@line.register
def _(event: Fell) -> str:
    if event.who.side is Side.CREW and event.fate is Fate.DESTROYED:
        return f"{subject(event.who)}'s craft is **destroyed**."
    return f"{subject(event.who)} {fate(event)}."


@line.register
def _(event: turns.ConditionGained) -> str:
    verb = "earns" if event.condition.positive else "suffers"
    return f"{subject(event.who)} {verb} a condition: {condition(event.condition)}."


@line.register
def _(event: turns.NovaGained) -> str:
    return f"{subject(event.who)} earns a **Nova Point** (now {event.total})."


@line.register
def _(event: turns.AbilityUsed) -> str:
    # An enemy's ability was paid for when it was declared.
    currency = _CURRENCY.get(event.actor.side) if event.actor else None
    paid = f" ({count(event.cost, currency)})" if event.cost and currency else ""
    by_hand = event.effect is AbilityEffect.OTHER and quoted(event.words)
    return joined(f"{subject(event.actor)} uses {label(event.ability)}{paid}.", by_hand, by=" ")


@line.register
def _(event: rounds.Stopped) -> str:
    return f"{subject(event.who)}'s {action(event.aim, event.target)} is **stopped**."


@line.register
def _(event: rounds.Missed) -> str:
    why = "was stopped by the crew" if event.stopped else "falls short"
    return f"{subject(event.actor)}'s {action(event.aim, event.target)} {why}."


@line.register
def _(event: ShipHit) -> str:
    using = f" with {label(event.source)}" if event.source else ""
    hit = f"{subject(event.actor)} hits the ship" if event.actor else "The ship is hit"
    soaked = "it" if event.absorbed == event.amount else event.absorbed
    shields = f" Shields soak {soaked} ({event.shields} left)." if event.absorbed else ""
    return f"{hit} for {event.amount}{using}.{shields}"


@line.register
def _(event: ShipHarmed) -> str:
    harm = {
        Harm.MI: f"The MI drops to **{event.mi_health} Health**",
        Harm.FIRE: f"**Fire** in {label(event.room)}",
        Harm.BREACH: f"**Hull breach** in {label(event.room)}",
        Harm.MODULE: f"**Damaged**: {label(event.room)}",
    }[event.harm]
    return f"{harm} (d6: {event.face})." if event.face else f"{harm}."


@line.register
def _(event: RoomChanged) -> str:
    return _CHANGES[event.change].format(label(event.room))


@line.register
def _(event: turns.Manoeuvred) -> str:
    if not event.way:
        return "The pilot's next turn or thrust needs no roll."
    boosted = ", boosted" if event.boosted else ""
    if event.task is Task.TURN:
        return f"The ship turns to {label(event.way)}{boosted}, swinging its turrets and airlock round."
    return f"The ship thrusts {label(event.way)}{boosted}."


@line.register
def _(event: turns.EscapeCharged) -> str:
    return f"Escape charge {'rises' if event.change > 0 else 'falls'} to {event.total} of {event.needed}."


@line.register
def _(event: rounds.Docked) -> str:
    return f"{subject(event.who)} **docks** at the airlock."


@line.register
def _(event: rounds.ShakenOff) -> str:
    return f"{subject(event.who)} is **shaken off**."


@line.register
def _(event: Confused) -> str:
    if not event.face:
        return f"{subject(event.who)} is confused, and may fire on its own side."
    result = "turns on its own side" if event.face % 2 else "shakes off its confusion"
    return f"{subject(event.who)} {result} (d6: {event.face})."


@line.register
def _(event: rounds.CockpitHeld) -> str:
    if not event.rounds:
        return "The boarders lose their hold on the cockpit."
    return f"**Boarders hold the cockpit**: {event.rounds} of the {event.needed} rounds they need."


@line.register
def _(event: turns.VoteOpened) -> str:
    asked = f"{subject(event.actor)} asks for {count(event.cost, 'Advantage')}"
    return f"{asked} ({escape(event.purpose)}). Every player must agree."


@line.register
def _(event: turns.VoteCast) -> str:
    return f"{subject(event.who)} says yes."


@line.register
def _(event: turns.VoteClosed) -> str:
    if event.moot:
        return "The vote is off: that can no longer be done."
    if event.passed:
        return "The crew agrees."
    return f"{subject(event.against)} says no." if event.against else "The request lapses."


@line.register
def _(event: rounds.BattleEnded) -> str:
    if event.spec:
        return escape(headline(event.spec, event.ending in WINS).rstrip(".")) + "."
    return ENDINGS[event.ending]


line.register(missions.ObjectiveChanged, objectives.line)


@line.register
def _(event: missions.Freed) -> str:
    return f"{subject(event.who)} is **free**."


@line.register
def _(event: missions.Shielded) -> str:
    return f"The ship **shields** {name(event.ally)}: {name(event.who)} will hit the ship instead."


@line.register
def _(event: missions.Latched) -> str:
    return f"The ship **docks** with {name(event.who)}, and the airlock leads into it."


@line.register
def _(event: missions.PrizeHeld) -> str:
    return f"The crew **holds the cockpit** of {name(event.who)}: {event.rounds} of {event.needed} rounds."


@line.register
def _(event: missions.Ruled) -> str:
    return (
        f"It works on {name(event.target)}."
        if event.target and event.upshot not in _NOT_ON_IT
        else "It works."
    )
