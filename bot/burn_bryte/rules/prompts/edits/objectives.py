"""The GM's edits to objectives in mid-battle: setting one, and ruling on one."""

from collections.abc import Iterator
from itertools import product

from msgspec.structs import replace

from bot.burn_bryte.rules.enums import MOST_OBJECTIVES, MOST_OBJECTIVES_IN_ALL, Need, Status
from bot.burn_bryte.rules.model.actors import Token, name_of
from bot.burn_bryte.rules.model.content import ObjectiveSpec
from bot.burn_bryte.rules.model.lookup import rooms
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.model.state import Objective, ShipBattle
from bot.burn_bryte.rules.objectives import binding, deadlines, progress, wording
from bot.burn_bryte.rules.objectives.table import OBJECTIVES
from bot.burn_bryte.rules.prompts.edits.actors import SECRET, edit
from bot.burn_bryte.rules.prompts.offer import ChoiceField, Offer, place_code, switch, word_menu
from bot.burn_bryte.rules.views import clone
from bot.rules.core.commands import Command
from bot.rules.core.entries import LONGEST_NAME
from bot.rules.core.prompts import Choice, Number, Text
from bot.rules.core.refusals import IllegalChoice

_NEEDS = {Need.REQUIRED: "Required", Need.ENOUGH: "Wins by itself", Need.OPTIONAL: "Optional"}


def _verdicts(objective: Objective) -> Iterator[tuple[str, str]]:
    """What can be done to an objective: each as a code and in words."""
    if objective.status is Status.OPEN:
        yield from (("met", "Met"), ("failed", "Failed"))
    if progress.can_advance(objective):
        yield "forward", "One step on"
    if objective.status is Status.OPEN and 0 < objective.progress < objective.needed:
        yield "back", "One step back"
    if objective.secret:
        yield "reveal", "Reveal"
    yield "drop", "Drop"


def _judging(battle: ShipBattle) -> Iterator[Offer]:
    menu = ChoiceField(
        "change",
        "What happens",
        (
            (
                Choice(f"{objective.number}.{code}", f"{words}: {wording.title(objective.spec)}"),
                (objective, code),
            )
            for objective in binding.in_play(battle)
            for code, words in _verdicts(objective)
        ),
    )

    def judge(play: Play, command: Command) -> str:
        objective, code = menu.picked(command)
        if code in ("met", "failed"):
            progress.decide(play, objective, code == "met")
        elif code == "forward":
            progress.advance(play, objective)
        elif code == "back":
            objective.progress -= 1
        elif code == "reveal":
            progress.reveal(play, objective)
        else:
            battle.objectives.remove(objective)
            for token in battle.subjects(objective):
                token.captive = False
        done = {"forward": "advanced", "back": "set back", "reveal": "revealed", "drop": "dropped"}
        verb = done.get(code, "ruled as " + code)
        return SECRET if objective.secret else f"{verb} an objective: {wording.title(objective.spec)}."

    if menu:
        # A verdict can end the battle, so none is picked for the GM.
        verdict = replace(menu.field, default=None)
        yield edit("objective", "Meet, fail or reveal an objective", "objective", (verdict,), judge)


def _possible(battle: ShipBattle) -> Iterator[tuple[str, ObjectiveSpec, Token | None]]:
    """Each objective that could be set as things stand, with a code and any token that it is about."""
    tokens: list[Token | None] = [None, *battle.tokens]
    for room, token in product([None, *rooms(battle)], tokens):
        for kind, rule in OBJECTIVES.items():
            given = ("target" in rule.needs) == bool(token) and ("place" in rule.needs) == bool(room)
            if given and (not token or token.side is rule.side) and rule.can_be_set(battle, token):
                code = ".".join(filter(None, (kind, token and token.mark, place_code(room))))
                target = name_of(token)[-LONGEST_NAME:] if token else ""
                place = battle.place_name(room) if room else ""
                yield code, ObjectiveSpec(kind=kind, target=target, place=place), token


def _twin(trial: ShipBattle, token: Token) -> Token:
    return next(each for each in trial.tokens if each.mark == token.mark)


def _setting(battle: ShipBattle) -> Iterator[Offer]:
    choices = ((Choice(code, wording.title(each)), (each, token)) for code, each, token in _possible(battle))
    what = ChoiceField("what", "Objective", choices)
    need = word_menu("need", "It is", _NEEDS)
    secret = switch("secret", "The crew", "Is not told", "Is told", False)

    def add(play: Play, command: Command) -> str:
        spec, token = what.picked(command)
        steps, allowed = command.number("steps"), command.number("limit")
        rule = OBJECTIVES[spec.kind]
        # The number cannot be left blank, so it is not given to a kind that usually counts nothing.
        keys = rule.keys if rule.usual else rule.needs
        counts = {key: steps for key in ("rounds", "successes") if key in keys}
        untitled = wording.title(spec) if "title" in rule.needs else ""
        spec = replace(
            spec,
            title=" ".join(command.text("title").split()) or untitled,
            limit=allowed and min(100, max(1, battle.round) + max(allowed, counts.get("rounds", 0)) - 1),
            need=need.picked(command),
            secret=secret.picked(command),
            **counts,
        )
        trial = clone(battle)
        if reason := deadlines.why_impossible(trial, binding.add(trial, spec, token and _twin(trial, token))):
            raise IllegalChoice(
                f"That could not be met, since {reason}.", "Pick another, or allow more rounds."
            )
        objective = binding.add(battle, spec, token)
        return SECRET if objective.secret else f"set an objective: {wording.title(spec)}."

    if len(binding.in_play(battle)) < MOST_OBJECTIVES and len(battle.objectives) < MOST_OBJECTIVES_IN_ALL:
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


def objective_edits(battle: ShipBattle) -> list[Offer]:
    return [*_judging(battle), *_setting(battle)]
