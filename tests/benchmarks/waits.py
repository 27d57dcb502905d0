"""How often a late-game fleet battle waits on a person, at each pace. Both sides keep to their orders."""

from collections import Counter
from statistics import mean

from bot.content.library import bundled
from bot.rules.core.dice import FastDice
from bot.space_empires.rules.enums import Pace
from bot.space_empires.rules.model.state import Stage
from bot.space_empires.rules.ruleset import RULES
from bot.space_empires.rules.units.content import Content, DefendedColony, Scenario
from tests.benchmarks.fights import report

CONTENT = bundled("space-empires", Content)
ATTACKER = (
    "1 TN a4 d3 t2, 3 DN a3 d3 t2, 2 BB a3 d3 t2, 1 BV, 6 F4, 3 SW3, 2 BD2, 2 Tran gc3, 6 Mar, 4 Grav, 2 Cyb"
)
DEFENDER = (
    "1 SB a4 d3 t2, 1 DSN a2 d2, 4 SY a1 d1, 6 Mine, 2 DN a3 d3 t1, 4 DDX a2 d2, 3 RX cloak2 a3 d3, "
    "1 AdvFlag a3 d3, 6 HI"
)
CARDS = (
    "Celestial Knights, Omega Crystals, Overload Weapons, Splash Damage, ",
    "Immortals, Play Dead, Overconfidence, Self Destruct as cancel, ",
)
SEEDS = range(200)
TARGET = 10


def waits(pace, seed, cards=("", "")):
    """Return the causes of each question put to a person, from Ready to the end. Two at once count as two."""
    attacker, defender = cards[0] + ATTACKER, cards[1] + DEFENDER
    scenario = Scenario(
        name="bench", attacker=attacker, defender=defender, colony=DefendedColony(cp=30), pace=pace
    )
    battle, dice, asked = RULES.start(CONTENT, scenario, None), FastDice(seed), []
    while prompt := next((prompt for prompt in RULES.prompts(battle) if prompt.wait), None):
        view = RULES.view(battle, prompt.seat)
        situation = next(filter(None, (side.situation for side in view.known.sides)), None)
        asked.append(situation.changes if situation and battle.stage is Stage.ORDERS else (battle.stage,))
        RULES.apply(battle, prompt.seat, RULES.cautious(view, prompt), dice, None)
    return asked


def main():
    battles = [waits(Pace.UNTIL_CHANGE, seed) for seed in SEEDS]
    average = mean(map(len, battles))
    report(
        "Waits on a person, until something changes", f"{average:.1f}", f"at most {TARGET}", average <= TARGET
    )
    print(f"  the most in one battle: {max(map(len, battles))}")
    for cause, times in Counter(c for asked in battles for causes in asked for c in causes).most_common():
        print(f"  {cause}: {times / len(SEEDS):.2f} a battle")
    average = mean(len(waits(Pace.UNTIL_CHANGE, seed, CARDS)) for seed in SEEDS)
    report("The same, with four cards a side", f"{average:.1f}", f"at most {TARGET}", average <= TARGET)
    print(f"The same, once a round: {mean(len(waits(Pace.EACH_ROUND, seed)) for seed in SEEDS):.1f}")


if __name__ == "__main__":
    main()
