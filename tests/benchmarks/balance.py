"""How the bundled Burn Bryte scenarios play on autopilot, against their targets.

python -m tests.benchmarks.balance [PLAYS] [PART...]
"""

import sys
from collections import Counter
from functools import cache

from bot.burn_bryte.odds.simulation import opening_view
from bot.burn_bryte.rules.ai import crew as autopilot
from bot.burn_bryte.rules.enums import WINS, Aim, Ending, Side
from bot.burn_bryte.rules.flow.simulation import play_to_the_end
from bot.burn_bryte.rules.model.content import Library
from bot.burn_bryte.rules.model.events.rounds import Arrived, Docked
from bot.burn_bryte.rules.model.events.turns import NovaGained, VoteOpened
from bot.burn_bryte.rules.model.lookup import named
from bot.burn_bryte.rules.model.places import Zone, zones_apart
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.ruleset import GAME, RULES
from bot.content.library import bundled
from bot.odds.margin import margin_of
from bot.rules.core.commands import Command
from bot.rules.core.dice import FastDice
from bot.rules.core.prompts import Tone
from tests.benchmarks import crews

LIBRARY = bundled(GAME, Library)
SCENARIOS = [scenario for scenario in LIBRARY.scenarios if not scenario.guided]
MISSIONS = [scenario for scenario in SCENARIOS if scenario.objectives]
TARGETS = {"toll-road": (0.85, 0.95), "final-notice": (0.40, 0.60)}


def called(name):
    return named(SCENARIOS, name)


def sightings(events):
    arrivals = [event for event in events if isinstance(event, Arrived)]
    return {
        "boarded": any(isinstance(event, Docked) for event in events),
        "invaded": any(event.place == "MI space" for event in arrivals),
        "voted": any(isinstance(event, VoteOpened) for event in events),
        "nova": any(isinstance(event, NovaGained) for event in events),
    }


@cache
def measure(scenario, size, plays, choose=autopilot.choose, watch=False):
    """The share of battles in which each thing happened. Each play has its own seed, whoever chooses."""
    view, tally = opening_view(LIBRARY, scenario, size), Counter()
    for seed in range(plays):
        battle, events = RULES.assume(view), [] if watch else None
        play_to_the_end(Play(battle, FastDice(seed), events), choose)
        tally.update({"won": battle.ending in WINS, "rounds": battle.round, battle.ending: 1})
        tally.update({"3 to 7": 3 <= battle.round <= 7, **(sightings(events) if watch else {})})
    return Counter({key: count / plays for key, count in tally.items()})


def verdict(met):
    return "met" if met else "MISSED"


def four(plays):
    print(f"A sensible crew of four, {plays} plays each (to ±{margin_of(plays // 2, plays):.0%})")
    for scenario in SCENARIOS:
        seen = measure(scenario, 4, plays, watch=True)
        least, most = TARGETS.get(scenario.name, (0.40, 0.90 if scenario.objectives else 0.95))
        wild = measure(scenario, 4, plays // 8, crews.at_random(1))
        print(
            f"  {scenario.name:14} wins {seen['won']:.0%} ({least:.0%}–{most:.0%}:"
            f" {verdict(least <= seen['won'] <= most)}), {seen['rounds']:.1f} rounds (3–7:"
            f" {verdict(3 <= seen['rounds'] <= 7)}, {seen['3 to 7']:.0%} of battles), boarded"
            f" {seen['boarded']:.0%}, MI invaded {seen['invaded']:.0%}; a random crew wins {wild['won']:.0%}"
        )


def stations(plays):
    hardest = called("final-notice")
    whole = measure(hardest, 4, plays, watch=True)["won"]
    print(f"Wins in {hardest.name} with one station never manned, against {whole:.0%} with all")
    for station in ("Cockpit", "Engine", "MI Jack", "Port laser", "Stbd laser", "Missiles"):
        won = measure(hardest, 4, plays, crews.shunning(station))["won"]
        print(f"  {station:14} {won:.0%} (lower: {verdict(won < whole)})")


def sizes(plays):
    print(
        f"Wins by crew size: 1 to 6 with {plays} plays each (target 40–90%), then 7 to 12 with {plays // 10}"
    )
    for scenario in SCENARIOS:
        few = plays if scenario.objectives else plays // 4
        wins = [measure(scenario, size, few if size <= 6 else plays // 10)["won"] for size in range(1, 13)]
        met = verdict(all(0.4 <= won <= 0.9 for won in wins[:6])) if scenario.objectives else f"{few} plays"
        print(f"  {scenario.name:14} {' '.join(f'{won:4.0%}' for won in wins)}  ({met})")
    for scenario in LIBRARY.scenarios:
        if scenario.guided:
            print(f"  {scenario.name:14} {measure(scenario, 1, plays // 4)['won']:4.0%} with its own crew")


def locks(plays):
    print("No free lock: points of win rate gained, with a crew of four (target at most 10)")
    tricks = {
        "resealing": crews.resealing,
        "always the d12": crews.always_the_d12,
        "the d12 when it pays": crews.the_d12_when_it_pays,
    }
    for scenario in SCENARIOS:
        usual = measure(scenario, 4, plays, watch=True)["won"]
        gains = {
            name: 100 * (measure(scenario, 4, plays, trick)["won"] - usual) for name, trick in tricks.items()
        }
        told = ", ".join(f"{name} {gain:+.0f}" for name, gain in gains.items())
        print(f"  {scenario.name:14} {told} ({verdict(max(gains.values()) <= 10)})")


def has_troops(scenario, size):
    forces = (f for f in scenario.forces if f.side is Side.ENEMY and f.least_crew <= size <= f.most_crew)
    return any(named(LIBRARY.enemies, force.name).troops for force in forces)


def boarders(plays):
    print("Boarders matter: losses that are seizures, over the crews of 1 to 6 that meet troops (target 25%)")
    for scenario in SCENARIOS:
        few = plays if scenario.objectives else plays // 4
        if seen := [measure(scenario, size, few) for size in range(1, 7) if has_troops(scenario, size)]:
            share = sum(each[Ending.SEIZED] for each in seen) / sum(1 - each["won"] for each in seen)
            alone = measure(scenario, 4, plays, watch=True)
            of_four = alone[Ending.SEIZED] / (1 - alone["won"])
            print(f"  {scenario.name:14} {share:.0%} ({verdict(share >= 0.25)}); {of_four:.0%} with four")


def flying(plays):
    chase = called("red-heron")
    usual, grounded = measure(chase, 4, plays, watch=True), measure(chase, 4, plays, crews.never_flying)
    lost = 100 * (usual["won"] - grounded["won"])
    print(
        f"Flying matters: with no Turn, Thrust or Shake off, {chase.name} is won {grounded['won']:.0%} of the"
        f" time, {lost:.0f} points less (at least 10: {verdict(lost >= 10)})"
    )


def nova(plays):
    print("Nova happens: battles in which a crew of four that chases it earns a point (target over half)")
    for scenario in SCENARIOS:
        seen, usual = (
            measure(scenario, 4, plays // 2, crews.chasing_nova, True),
            measure(scenario, 4, plays, watch=True),
        )
        print(
            f"  {scenario.name:14} {seen['nova']:.0%} ({verdict(seen['nova'] > 0.5)}), against"
            f" {usual['nova']:.0%} otherwise; it wins {seen['won']:.0%}"
        )


def _note_overkill(battle, tally):
    incoming = Counter()
    for intent in (each for enemy in battle.enemies for each in enemy.intents):
        if intent.aim is Aim.ATTACK and (victim := battle.find(intent.target)):
            incoming[victim.mark] += intent.damage
    for mark, damage in incoming.items():
        victim = battle.find(mark)
        tally["damage"] += damage
        tally["spare"] += max(0, damage - victim.health - victim.shields)


def _note_unarmed(battle, tally):
    def danger(zone):
        gaps = (
            zones_apart(battle.layout, zone, each.place)
            for each in battle.enemies
            if isinstance(each.place, Zone)
        )
        return sum(1 / (1 + gap) for gap in gaps)

    for ally in battle.allies:
        if not ally.attacks and isinstance(ally.was_at, Zone) and ally.place != ally.was_at:
            tally["moves"] += 1
            tally["nearer"] += danger(ally.place) > danger(ally.was_at)


def manners(plays):
    tally = Counter()

    def watching(battle, actor):
        if not any(mate.turn.actions or mate.turn.moved or mate.turn.done for mate in battle.crew):
            _note_overkill(battle, tally)
            _note_unarmed(battle, tally)
        return autopilot.choose(battle, actor)

    for scenario in SCENARIOS:
        measure(scenario, 4, plays // 8, watching)
    print(
        f"Enemies spread their fire: {tally['spare'] / tally['damage']:.0%} of {tally['damage']:,} damage"
        " declared on characters and allies is more than the target can take\n"
        f"Unarmed allies keep away: {tally['nearer']} of {tally['moves']} moves bring one nearer the enemy"
    )


def by_the_buttons(scenario, size, seed):
    """The battle's end, if every player always taps the first button that stands out."""
    battle, dice = RULES.assume(opening_view(LIBRARY, scenario, size)), FastDice(seed)
    while not battle.ending:
        prompt = next(prompt for prompt in RULES.prompts(battle) if prompt.wait)
        quick = [action for action in prompt.actions if action.quick]
        action = next((action for action in quick if action.tone is Tone.MAIN), quick[0])
        RULES.apply(battle, prompt.seat, Command(action.name), dice, None)
    return battle


def suggestions(plays):
    print(
        f"Wins by the suggested moves alone, and on autopilot, for crews of 1, 3 and 4 ({plays} plays each)"
    )
    for scenario in map(called, ("cold-storage", "gilded-carp")):
        told = (
            f"{sum(by_the_buttons(scenario, size, seed).ending in WINS for seed in range(plays)) / plays:.0%}"
            f" ({measure(scenario, size, plays)['won']:.0%})"
            for size in (1, 3, 4)
        )
        print(f"  {scenario.name:14} {', '.join(told)}")


PARTS = {
    part.__name__: part
    for part in (four, stations, sizes, locks, boarders, flying, nova, manners, suggestions)
}

if __name__ == "__main__":
    for name in sys.argv[2:] or PARTS:
        PARTS[name](int(sys.argv[1]) if len(sys.argv) > 1 else 400)
