"""Deeds and declarations in a few plain words, for labels."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from bot.burn_bryte.rules.actions.tasks.ally import advantage_cost
from bot.burn_bryte.rules.actions.tasks.attacks import UNARMED, weapon_of
from bot.burn_bryte.rules.actions.tasks.damage_control import to_seal
from bot.burn_bryte.rules.actions.tasks.improvising import PLOYS
from bot.burn_bryte.rules.actions.tasks.missions import goal_of
from bot.burn_bryte.rules.actions.tasks.table import rule_of
from bot.burn_bryte.rules.combat.threats import worst
from bot.burn_bryte.rules.enums import Aim, Effect, Ploy, Task
from bot.burn_bryte.rules.model.content import Ability
from bot.burn_bryte.rules.model.manoeuvres import way_of
from bot.burn_bryte.rules.model.pieces import Actor, Deed, Intent, Mark, Token, name_of
from bot.burn_bryte.rules.model.places import MI_SPACE
from bot.burn_bryte.rules.model.play import whom
from bot.burn_bryte.rules.model.state import Battle, Vote
from bot.burn_bryte.rules.objectives import wording

_INTENTS = {
    Aim.ATTACK: "attack {target} for {damage}",
    Aim.DOCK: "dock",
    Aim.INVADE: "invade the MI",
    Aim.ABILITY: "use an ability",
    Aim.FORCE: "force a sealed door",
    Aim.ADVANCE: "move only",
    Aim.RETREAT: "retreat",
}


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def target_name(battle: Battle, mark: Mark) -> str:
    if actor := battle.find(mark):
        return name_of(actor)
    target = whom(battle, mark)
    return target.name if target else "a target that is gone"


def _intent(battle: Battle, deed: Deed) -> Intent:
    enemy = battle.find(deed.target)
    assert isinstance(enemy, Token)
    return enemy.intents[deed.intent]


def _threat(intent: Intent) -> str:
    return "docking" if intent.aim is Aim.DOCK else f"{intent.damage}-damage attack"


def _paying(ability: Ability, deed: Deed) -> str:
    return f" for {ability.cost + deed.extra}" if ability.most_cost > ability.cost else ""


def _work(battle: Battle, deed: Deed) -> str:
    goal = goal_of(battle, deed)
    return wording.roll_label(goal.objective) if goal else "Work on an objective"


def _ploy(battle: Battle, deed: Deed) -> str:
    """What is improvised, to follow the word. Empty with no aim and no target."""
    aim = "" if deed.ploy is Ploy.ANYTHING else lowered(PLOYS[deed.ploy])
    if goal := goal_of(battle, deed):
        return f"{aim and f' ({aim})'} to help with “{wording.title(goal.objective)}”"
    target = deed.target and target_name(battle, deed.target)
    return f": {aim} {target}".rstrip() if aim else target and f" against {target}"


BLANKS: dict[str, Callable[[Battle, Any, Deed], str]] = {
    "target": lambda battle, _, deed: target_name(battle, deed.target),
    "on_target": lambda battle, _, deed: deed.target and f" on {target_name(battle, deed.target)}",
    "place": lambda battle, actor, deed: battle.place_name(deed.to or deed.place or actor.place),
    "in_mi_space": lambda _, __, deed: " in MI space" * (deed.place == MI_SPACE),
    "room": lambda battle, _, deed: battle.ship.rooms[deed.room].plan.name,
    "seal_or_open": lambda battle, mate, deed: "Open" if battle.room(to_seal(mate, deed)).sealed else "Seal",
    "to_seal": lambda battle, mate, deed: battle.place_name(to_seal(mate, deed)),
    "objective": lambda battle, _, deed: _work(battle, deed),
    "ploy": lambda battle, _, deed: _ploy(battle, deed),
    "way": lambda battle, _, deed: way_of(battle, deed),
    "ability": lambda _, actor, deed: actor.abilities[deed.ability].name,
    "moving_to": lambda battle, _, deed: f": to {battle.place_name(deed.to)}" if deed.to else "",
    "paying": lambda _, mate, deed: _paying(mate.abilities[deed.ability], deed),
    "weapon": lambda _, mate, deed: weapon_of(mate, deed).name + ", draining" * deed.drains,
    "armed": lambda _, mate, deed: (
        "bare-handed" if deed.item == UNARMED else f"with {weapon_of(mate, deed).name}"
    ),
    "threat": lambda battle, _, deed: _threat(_intent(battle, deed)),
    "victim": lambda battle, _, deed: target_name(battle, _intent(battle, deed).target),
}
"""What can stand between braces in a task's labels."""


@cache
def _parts(template: str) -> tuple[str, list[tuple[Callable[[Battle, Any, Deed], str], str]]]:
    """The template's opening, and then each blank with the words after it."""
    opening, *rest = re.split(r"\{(\w+)\}", template)
    return opening, [(BLANKS[name], after) for name, after in zip(rest[::2], rest[1::2], strict=True)]


def _filled(template: str, battle: Battle, actor: Actor, deed: Deed) -> str:
    text, parts = _parts(template)
    for blank, after in parts:
        text += blank(battle, actor, deed) + after
    return text


def brief(battle: Battle, actor: Actor, deed: Deed) -> str:
    """The deed in a few words, such as "Fire at Skiff 3"."""
    return _filled(rule_of(actor, deed).label, battle, actor, deed)


def in_full(battle: Battle, actor: Actor, deed: Deed) -> str:
    """The deed with the weapon that is used, or the threat that is answered."""
    rule = rule_of(actor, deed)
    return _filled((battle.find(deed.target) and rule.full_label) or rule.label, battle, actor, deed)


def button_label(battle: Battle, actor: Actor, deed: Deed) -> str:
    """The name of the form that holds this deed and those of its kind."""
    rule = rule_of(actor, deed)
    return _filled(rule.button or rule.label, battle, actor, deed)


def costs(battle: Battle, actor: Actor, deed: Deed) -> list[str]:
    """What the deed uses up, each in a few words."""
    spends = rule_of(actor, deed).spends
    found = list(spends(battle, actor, deed)) if spends else []
    if type(actor) is Token and (advantages := advantage_cost(actor, deed)):
        found.append(counted(advantages, "Advantage"))
    return found


def as_sentence(words: str) -> str:
    """Someone's own words, with a full stop if they end in none."""
    return words + "." * words[-1:].isalnum()


def promise(battle: Battle, ally: Token, deed: Deed) -> str:
    """What an ally's ability would do as things stand, in a sentence. Empty for any other deed."""
    if deed.task is not Task.ABILITY:
        return ""
    ability, amount = ally.abilities[deed.ability], ally.abilities[deed.ability].amount
    if ability.effect is Effect.FOIL:
        foiled = [
            f"{name_of(enemy)}'s plan to {declaration(battle, it)}" for enemy, it in worst(battle, amount)
        ]
        return f"It would stop {' and '.join(foiled)}." if foiled else "There is nothing for it to stop."
    known = {
        Effect.ATTACK: f"A hit deals {amount} damage.",
        Effect.RALLY: f"The crew would gain {counted(amount, 'Advantage')}.",
        Effect.SHIELD: f"It would gain {counted(amount, 'shield')}.",
        **dict.fromkeys((Effect.HEAL, Effect.REPAIR), f"It would regain up to {amount} Health."),
    }
    return known.get(ability.effect) or as_sentence(ability.description)


def tally(battle: Battle, vote: Vote) -> str:
    """Who has agreed to an ally's request. The rest are those on whom the vote waits."""
    agreed = [mate.name for mate in battle.crew if mate.mark not in vote.waiting]
    return f"Yes from {len(agreed)} of {len(battle.crew)}{': ' * bool(agreed)}{', '.join(agreed)}."


def lowered(text: str) -> str:
    return text[:1].lower() + text[1:]


def declaration(battle: Battle, intent: Intent) -> str:
    text = _INTENTS[intent.aim].format(target=target_name(battle, intent.target), damage=intent.damage)
    return f"{text} ({intent.ability.name})" if intent.ability else text
