"""Seeded whole battles of every game, each boiled down to one line of `<game>.txt` beside this file.

When a change to the rules is meant, `make pins` rewrites the lines. Its diff shows how deep the change went:
to the events alone, to the commands given, or to the dice and the result.
"""

from hashlib import sha256
from pathlib import Path
from random import Random

from msgspec import json

from bot.games import BURN_BRYTE, GAMES, SPACE_EMPIRES
from bot.rules.core.commands import Command
from bot.rules.core.playout import moves
from bot.rules.core.seats import NEWCOMER
from tests.random_play import random_command
from tests.scripted import Watched

SEEDS = range(4)
RANDOM_MOVES = 40
FLEET_BATTLES = {
    "asteroids": {
        "attacker": "2 CA a2, 3 DD a1 d1",
        "defender": "1 BB a1 d2, 4 SC",
        "terrain": ("asteroids",),
    },
    "nebula": {"attacker": "3 R cloak1, 2 BC d2", "defender": "2 CA d2, 2 DD scan1", "terrain": ("nebula",)},
    "carriers": {"attacker": "2 CV, 6 F2 a1", "defender": "3 SC pd2, 2 CA, 2 Mines"},
    "boarding": {"attacker": "3 BD board2, 2 CA skilled", "defender": "3 CA sec1, 2 DD veteran"},
    "missiles": {"attacker": "1 TN a2, 2 MB2, 2 SW", "defender": "3 DN a1 d1, 3 Mines, 1 Base"},
}


def digest(value):
    return sha256(json.encode(value)).hexdigest()[:10]


def set_ups(game):
    yield from game.bundled.scenarios
    if game is SPACE_EMPIRES:
        kind = type(game.bundled.scenarios[0])
        for name, fields in FLEET_BATTLES.items():
            yield json.decode(json.encode({"name": name, **fields}), type=kind)


def pin(game, scenario, seed):
    """The line for one battle. Even seeds are the autopilot's; odd ones open with random moves."""
    rules, dice, random = game.rules, Watched(seed), Random(seed)
    events, commands = [], []
    state = rules.start(game.bundled, scenario, events)

    def give(seat, command):
        commands.append((seat, command))
        rules.apply(state, seat, command, dice, events)

    if game is BURN_BRYTE:
        for _ in range(1 if scenario.guided else 3):
            give(NEWCOMER, Command("join"))
    for _ in range(RANDOM_MOVES * (seed % 2)):
        if waited := [prompt for prompt in rules.prompts(state) if prompt.wait and prompt.seat != NEWCOMER]:
            prompt = random.choice(waited)
            give(prompt.seat, random_command(prompt.actions, random))
    for prompt, command in moves(rules, state, rules.autopilot):
        give(prompt.seat, command)
    return (
        f"{scenario.name} {seed} | commands {len(commands)} {digest(commands)} | dice {len(dice.shown)} "
        f"{digest(dice.shown)} | events {len(events)} {digest(events)} | {rules.outcome(state).headline}"
    )


def pins(game):
    return [pin(game, scenario, seed) for scenario in set_ups(game) for seed in SEEDS]


def pin_file(game):
    return Path(__file__).with_name(f"{game.id}.txt")


if __name__ == "__main__":
    for game in GAMES.values():
        pin_file(game).write_text("".join(f"{line}\n" for line in pins(game)), encoding="utf-8")
