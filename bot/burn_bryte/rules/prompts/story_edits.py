"""What the GM can add to the story in mid-battle: names, tokens of their own, and objectives."""

from collections.abc import Iterator
from itertools import count, product

from msgspec.structs import replace

from bot.burn_bryte.rules.actions.labels import counted
from bot.burn_bryte.rules.enums import (
    MOST_GOALS,
    MOST_OBJECTIVES,
    Body,
    Need,
    Phase,
    Rating,
    Side,
    Status,
)
from bot.burn_bryte.rules.model.content import Force, Objective, StatBlock
from bot.burn_bryte.rules.model.lookup import blocks_of, named, places, rooms
from bot.burn_bryte.rules.model.pieces import Goal, Token, name_of
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.model.state import Battle
from bot.burn_bryte.rules.objectives import binding, progress, wording
from bot.burn_bryte.rules.objectives.table import OBJECTIVES
from bot.burn_bryte.rules.prompts.actor_edits import MOST_HEALTH, SECRET, edit
from bot.burn_bryte.rules.prompts.offer import (
    Menu,
    Offer,
    actor_menu,
    place_code,
    place_menu,
    switch,
    word_menu,
)
from bot.burn_bryte.rules.setup import forces
from bot.rules.core.commands import Command
from bot.rules.core.entries import LONGEST_NAME
from bot.rules.core.prompts import Choice, Number, Text

_BODIES = {
    Body.SHIP: "A ship",
    Body.CREATURE: "Someone on foot",
    Body.SPACE_CREATURE: "A creature that lives in space",
    Body.INTRUDER: "An intruder in MI space",
}
_NEEDS = {Need.REQUIRED: "Required", Need.ENOUGH: "Wins by itself", Need.OPTIONAL: "Optional"}


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _renaming(battle: Battle) -> Iterator[Offer]:
    who = actor_menu(battle, battle.tokens)

    def rename(play: Play, command: Command) -> str:
        token = who.picked(command)
        before, token.name = name_of(token), _one_line(command.text("name"))
        forces.christen(battle, token, unique=True)
        for deck in battle.decks:
            deck.name = name_of(token) if deck.mark == token.mark else deck.name
        for goal in battle.goals:
            if goal.marks == [token.mark] and not any(
                binding.awaits(goal.objective, f) for f in battle.reserves
            ):
                goal.objective = replace(goal.objective, target=token.name)
        return f"gave {before} a name: {token.name}."

    if who:
        name = Text("name", "Its name", LONGEST_NAME, example="Captain Vane")
        yield edit("rename", "Name a token", "rename", (who.field, name), rename)


def _enter_in_library(battle: Battle, side: Side, block: StatBlock) -> StatBlock:
    """Add the entry to the battle's library, so that it can be spawned again. It replaces none."""
    known, short = blocks_of(battle.library, side), block.name[: LONGEST_NAME - 6]
    names = (f"{short} ({number})" if number > 1 else block.name for number in count(1))
    block = replace(block, name=next(name for name in names if not named(known, name)))
    battle.library = replace(
        battle.library, **{"enemies" if side is Side.ENEMY else "allies": (*known, block)}
    )
    return block


def _inventing(battle: Battle) -> Iterator[Offer]:
    side = word_menu("side", "Side", {Side.ENEMY: "Enemy", Side.ALLY: "Ally"})
    on_foot = {Body.CREATURE: _BODIES[Body.CREATURE]}
    body = word_menu("body", "What it is", on_foot if battle.on_foot else _BODIES)
    rating = word_menu("rating", "Rating", {each: each.title() for each in Rating}, Rating.STANDARD)
    place = place_menu(battle, "place", "Where", places(battle), "The usual place for its kind")

    def invent(play: Play, command: Command) -> str:
        name, where, number = _one_line(command.text("name")), place.picked(command), command.number("count")
        health = command.number("health") or None
        block = StatBlock(name=name, rating=rating.picked(command), body=body.picked(command), health=health)
        force = Force(
            name=_enter_in_library(battle, side.picked(command), block).name,
            called=name,
            side=side.picked(command),
            count=number,
            place=battle.place_name(where) if where else "",
        )
        forces.deploy(play, force)
        return f"made up {counted(number, 'token')}: {name}."

    if room := forces.room_for(battle):
        fields = (
            Text("name", "Its name", LONGEST_NAME, example="Customs drone"),
            side.field,
            body.field,
            rating.field,
            place.field,
            Number("count", "How many", 1, room, 1),
            Number("health", "Health (0: by its rating)", 0, MOST_HEALTH, 0),
        )
        yield edit("invent", "Make up a token", "invent", fields, invent)


def _verdicts(goal: Goal) -> Iterator[tuple[str, str]]:
    """What can be done to an objective: each as a code and in words."""
    if goal.status is Status.OPEN:
        yield from (("met", "Met"), ("failed", "Failed"))
    if progress.can_advance(goal):
        yield "forward", "One step on"
    if goal.status is Status.OPEN and 0 < goal.progress < goal.needed:
        yield "back", "One step back"
    if goal.secret:
        yield "reveal", "Reveal"
    yield "drop", "Drop"


def _judging(battle: Battle) -> Iterator[Offer]:
    listed = binding.fitting(battle) if battle.phase is Phase.LOBBY else battle.goals
    menu = Menu(
        "change",
        "What happens",
        (
            (Choice(f"{goal.number}.{code}", f"{words}: {wording.title(goal.objective)}"), (goal, code))
            for goal in listed
            for code, words in _verdicts(goal)
        ),
    )

    def judge(play: Play, command: Command) -> str:
        goal, code = menu.picked(command)
        if code in ("met", "failed"):
            progress.decide(play, goal, code == "met")
        elif code == "forward":
            progress.advance(play, goal)
        elif code == "back":
            goal.progress -= 1
        elif code == "reveal":
            progress.reveal(play, goal)
        else:
            battle.goals.remove(goal)
            for token in battle.subjects(goal):
                token.captive = False
        done = {"forward": "advanced", "back": "set back", "reveal": "revealed", "drop": "dropped"}
        verb = done.get(code, "ruled as " + code)
        return SECRET if goal.secret else f"{verb} an objective: {wording.title(goal.objective)}."

    if menu:
        # A verdict can end the battle, so none is picked for the GM.
        verdict = replace(menu.field, default=None)
        yield edit("objective", "Meet, fail or reveal an objective", "objective", (verdict,), judge)


def _possible(battle: Battle) -> Iterator[tuple[str, Objective, Token | None]]:
    """Each objective that could be set as things stand, with a code and any token that it is about."""
    tokens: list[Token | None] = [None, *battle.tokens]
    for room, token in product([None, *rooms(battle)], tokens):
        for kind, rule in OBJECTIVES.items():
            given = ("target" in rule.needs) == bool(token) and ("place" in rule.needs) == bool(room)
            if given and (not token or token.side is rule.side) and rule.can_be_set(battle, token):
                code = ".".join(filter(None, (kind, token and token.mark, place_code(room))))
                target = name_of(token)[-LONGEST_NAME:] if token else ""
                yield (
                    code,
                    Objective(kind=kind, target=target, place=battle.place_name(room) if room else ""),
                    token,
                )


def _setting(battle: Battle) -> Iterator[Offer]:
    choices = ((Choice(code, wording.title(each)), (each, token)) for code, each, token in _possible(battle))
    what = Menu("what", "Objective", choices)
    need = word_menu("need", "It is", _NEEDS)
    secret = switch("secret", "The crew", "Is not told", "Is told", False)

    def add(play: Play, command: Command) -> str:
        (objective, token), steps, allowed = (
            what.picked(command),
            command.number("steps"),
            command.number("limit"),
        )
        rule = OBJECTIVES[objective.kind]
        # The number cannot be left blank, so it is not given to a kind that usually counts nothing.
        keys = rule.keys if rule.usual else rule.needs
        counts = {key: steps for key in ("rounds", "successes") if key in keys}
        untitled = wording.title(objective) if "title" in rule.needs else ""
        objective = replace(
            objective,
            title=_one_line(command.text("title")) or untitled,
            limit=allowed and min(100, max(1, battle.round) + max(allowed, counts.get("rounds", 0)) - 1),
            need=need.picked(command),
            secret=secret.picked(command),
            **counts,
        )
        goal = binding.add(battle, objective, token)
        return SECRET if goal.secret else f"set an objective: {wording.title(objective)}."

    in_play = binding.fitting(battle) if battle.phase is Phase.LOBBY else battle.goals
    if len(in_play) < MOST_OBJECTIVES and len(battle.goals) < MOST_GOALS:
        fields = (
            what.field,
            need.field,
            secret.field,
            Text(
                "title", "What the board calls it", LONGEST_NAME, required=False, example="Stop the reactor"
            ),
            Number("steps", "Rounds or successes, if it counts any", 1, 12, 3),
            Number("limit", "Rounds allowed (0: no limit)", 0, battle.house.round_cap, 0),
        )
        yield edit("set-objective", "Set an objective", "objective", fields, add)


def naming_edits(battle: Battle) -> list[Offer]:
    return [*_renaming(battle), *_inventing(battle)]


def objective_edits(battle: Battle) -> list[Offer]:
    return [*_judging(battle), *_setting(battle)]
