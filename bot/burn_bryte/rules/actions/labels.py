"""Actions and declarations in a few plain words, for labels."""

import re
from collections.abc import Callable
from typing import Any

from bot.burn_bryte.rules.actions.tasks.ally import advantage_cost
from bot.burn_bryte.rules.actions.tasks.attacks import UNARMED, weapon_of
from bot.burn_bryte.rules.actions.tasks.damage_control import to_seal
from bot.burn_bryte.rules.actions.tasks.improvising import PLOYS
from bot.burn_bryte.rules.actions.tasks.missions import objective_of
from bot.burn_bryte.rules.actions.tasks.table import rule_of
from bot.burn_bryte.rules.combat.threats import foilable
from bot.burn_bryte.rules.enums import AbilityEffect, Aim, Ploy, Task
from bot.burn_bryte.rules.model.actors import Actor, Intent, Mark, Token, TurnAction, name_of
from bot.burn_bryte.rules.model.content import Ability
from bot.burn_bryte.rules.model.manoeuvres import way_of
from bot.burn_bryte.rules.model.places import MI_SPACE
from bot.burn_bryte.rules.model.play import whom
from bot.burn_bryte.rules.model.state import ShipBattle, Vote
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


def target_name(battle: ShipBattle, mark: Mark) -> str:
    if actor := battle.find(mark):
        return name_of(actor)
    target = whom(battle, mark)
    return target.name if target else "a target that is gone"


def _intent(battle: ShipBattle, action: TurnAction) -> Intent:
    enemy = battle.find(action.target)
    assert isinstance(enemy, Token)
    return enemy.intents[action.intent]


def _threat(intent: Intent) -> str:
    return "docking" if intent.aim is Aim.DOCK else f"{intent.damage}-damage attack"


def _paying(ability: Ability, action: TurnAction) -> str:
    price = counted(ability.cost + action.extra, "Nova Point")
    return f", paying {price}" if ability.most_cost > ability.cost else ""


def _work(battle: ShipBattle, action: TurnAction) -> str:
    objective = objective_of(battle, action)
    return wording.roll_label(objective.spec) if objective else "Work on an objective"


def _ploy(battle: ShipBattle, action: TurnAction) -> str:
    """What is improvised, to follow the word. Empty with no aim and no target."""
    aim = "" if action.ploy is Ploy.ANYTHING else lowered(PLOYS[action.ploy])
    if objective := objective_of(battle, action):
        return f"{aim and f' ({aim})'} to help with “{wording.title(objective.spec)}”"
    target = action.target and target_name(battle, action.target)
    return f": {aim} {target}".rstrip() if aim else target and f" against {target}"


BLANKS: dict[str, Callable[[ShipBattle, Any, TurnAction], str]] = {
    "target": lambda battle, _, action: target_name(battle, action.target),
    "on_target": lambda battle, _, action: action.target and f" on {target_name(battle, action.target)}",
    "place": lambda battle, actor, action: battle.place_name(action.to or action.place or actor.place),
    "in_mi_space": lambda _, __, action: " in MI space" if action.place == MI_SPACE else "",
    "room": lambda battle, _, action: battle.ship.rooms[action.room].plan.name,
    "seal_or_open": lambda battle, mate, action: (
        "Open" if battle.room(to_seal(mate, action)).sealed else "Seal"
    ),
    "to_seal": lambda battle, mate, action: battle.place_name(to_seal(mate, action)),
    "objective": lambda battle, _, action: _work(battle, action),
    "ploy": lambda battle, _, action: _ploy(battle, action),
    "way": lambda battle, _, action: way_of(battle, action),
    "ability": lambda _, actor, action: actor.abilities[action.ability].name,
    "moving_to": lambda battle, _, action: f": to {battle.place_name(action.to)}" if action.to else "",
    "paying": lambda _, mate, action: _paying(mate.abilities[action.ability], action),
    "weapon": lambda _, mate, action: weapon_of(mate, action).name + (", draining" if action.drains else ""),
    "armed": lambda _, mate, action: (
        "bare-handed" if action.item == UNARMED else f"with {weapon_of(mate, action).name}"
    ),
    "threat": lambda battle, _, action: _threat(_intent(battle, action)),
    "victim": lambda battle, _, action: target_name(battle, _intent(battle, action).target),
}
"""What can stand between braces in a task's labels."""


def _filled(template: str, battle: ShipBattle, actor: Actor, action: TurnAction) -> str:
    return re.sub(r"\{(\w+)\}", lambda blank: BLANKS[blank[1]](battle, actor, action), template)


def brief(battle: ShipBattle, actor: Actor, action: TurnAction) -> str:
    """The action in a few words, such as "Fire at Skiff 3"."""
    return _filled(rule_of(actor, action).label, battle, actor, action)


def in_full(battle: ShipBattle, actor: Actor, action: TurnAction) -> str:
    """The action with the weapon that is used, or the threat that is answered."""
    rule = rule_of(actor, action)
    return _filled((battle.find(action.target) and rule.full_label) or rule.label, battle, actor, action)


def button_label(battle: ShipBattle, actor: Actor, action: TurnAction) -> str:
    """The name of the form that holds this action and those of its kind."""
    rule = rule_of(actor, action)
    return _filled(rule.button or rule.label, battle, actor, action)


def costs(battle: ShipBattle, actor: Actor, action: TurnAction) -> list[str]:
    """What the action uses up, each in a few words."""
    spends = rule_of(actor, action).spends
    found = list(spends(battle, actor, action)) if spends else []
    if type(actor) is Token and (advantages := advantage_cost(actor, action)):
        found.append(counted(advantages, "Advantage"))
    return found


def as_sentence(words: str) -> str:
    """Someone's own words, with a full stop if they end in none."""
    return words + ("." if words[-1:].isalnum() else "")


def promise(battle: ShipBattle, ally: Token, action: TurnAction) -> str:
    """What an ally's ability would do as things stand, in a sentence. Empty for any other action."""
    if action.task is not Task.ABILITY:
        return ""
    ability, amount = ally.abilities[action.ability], ally.abilities[action.ability].amount
    if ability.effect is AbilityEffect.FOIL:
        foiled = [
            f"{name_of(enemy)}'s plan to {declaration(battle, it)}"
            for enemy, it in foilable(battle, ally, amount)
        ]
        return f"It would stop {' and '.join(foiled)}." if foiled else "There is nothing for it to stop."
    known = {
        AbilityEffect.ATTACK: f"A hit deals {amount} damage.",
        AbilityEffect.RALLY: f"The crew would gain {counted(amount, 'Advantage')}.",
        AbilityEffect.SHIELD: f"It would gain {counted(amount, 'shield')}.",
        **dict.fromkeys(
            (AbilityEffect.HEAL, AbilityEffect.REPAIR), f"It would regain up to {amount} Health."
        ),
    }
    return known.get(ability.effect) or as_sentence(ability.description)


def tally(battle: ShipBattle, vote: Vote) -> str:
    """Who has agreed to an ally's request. The rest are those on whom the vote waits."""
    agreed = [mate.name for mate in battle.crew if mate.mark not in vote.waiting]
    return f"Yes from {len(agreed)} of {len(battle.crew)}{': ' if agreed else ''}{', '.join(agreed)}."


def lowered(text: str) -> str:
    return text[:1].lower() + text[1:]


def declaration(battle: ShipBattle, intent: Intent) -> str:
    text = _INTENTS[intent.aim].format(target=target_name(battle, intent.target), damage=intent.damage)
    return f"{text} ({intent.ability.name})" if intent.ability else text
