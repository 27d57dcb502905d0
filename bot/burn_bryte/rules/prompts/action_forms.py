"""The form for an action: its targets and skills, and the working of its roll."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from bot.burn_bryte.rules.actions import allies, complexity, risks, turns
from bot.burn_bryte.rules.actions.labels import (
    as_sentence,
    button_label,
    costs,
    counted,
    in_full,
    lowered,
    promise,
)
from bot.burn_bryte.rules.actions.tasks.ally import advantage_cost
from bot.burn_bryte.rules.actions.tasks.missions import endangers_the_mi
from bot.burn_bryte.rules.actions.tasks.table import rule_of
from bot.burn_bryte.rules.combat.uses import character_limit
from bot.burn_bryte.rules.enums import Skill, Task
from bot.burn_bryte.rules.flow.standing_orders import kind_of
from bot.burn_bryte.rules.model.actors import Actor, Attempt, Crewmate, Token, TurnAction, name_of
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.burn_bryte.rules.objectives import wording
from bot.burn_bryte.rules.prompts.offer import LONGEST_REMARK, ChoiceField, Offer, place_code
from bot.rules.core.commands import Command
from bot.rules.core.prompts import Action, Choice, Field, OneOf, Preview, Text
from bot.rules.core.seats import GM


def action_code(action: TurnAction) -> str:
    """The value that stands for the action in a form or an action's name."""
    extra = f"x{action.extra}" if action.extra else ""
    which = f"{action.which}{'d' if action.drains else extra}"
    return f"{action.task}.{place_code(action.to or action.place)}.{action.target.lower()}.{which}"


def caveats(battle: ShipBattle, actor: Actor, action: TurnAction) -> str:
    """What to know before choosing the action: what it risks, where it moves you, and what it costs."""
    found = []
    if battle.objectives:
        if objective := risks.could_fail(battle, actor, action):
            found.append(f"⚠️ Beating it fails “{wording.title(objective.spec)}”.")
        elif objective := risks.sets_back(battle, actor, action):
            found.append(f"⚠️ Sets back “{wording.title(objective.spec)}”.")
    if action.place and action.place != actor.place:
        found.append(f"Moves you to {battle.place_name(action.place)}.")
    if isinstance(actor, Token):
        if cost := advantage_cost(actor, action):
            found.append(f"Costs {counted(cost, 'Advantage')}, if every player agrees.")
        found += filter(None, [promise(battle, actor, action)])
    elif action.task is Task.ABILITY:
        ability = actor.abilities[action.ability]
        if spent := costs(battle, actor, action):
            found.append(f"Costs {' and '.join(spent)}.")
        if limit := character_limit(ability):
            found.append(f"{counted(limit[0], 'use')} a {limit[1]}{'' if ability.uses else ' (house rule)'}.")
        found += [as_sentence(ability.description)] if ability.description else []
    elif action.task is Task.SHIELD:
        fatal = ", which could kill the MI" if endangers_the_mi(battle, action) else ""
        found.append(f"The ship takes the hit{fatal}. House rule.")
    elif action.drains:
        found.append("A hit deals 1 more, and 1 to you.")
    elif spent := costs(battle, actor, action):
        found.append(f"A success uses {' and '.join(spent)}.")
    elif action.task in turns.HOUSE_TASKS:
        found.append("House rule.")
    return " ".join(found)


def explain(battle: ShipBattle, actor: Actor, attempt: Attempt) -> Preview:
    """The dice, the working and the chance of an attempt."""
    parts = [f"{in_full(battle, actor, attempt.action)}. {caveats(battle, actor, attempt.action)}".strip()]
    chance = complexity.chance_of(battle, actor, attempt)
    if chance is None:
        return _asking(battle, actor, attempt, Preview(" ".join([*parts, "No roll is needed."])))
    dice = f"{complexity.complexity(battle, actor, attempt)}d{complexity.die_of(actor, attempt)}"
    working = "".join(
        f", {each.amount:+} {each.reason}{' (house rule)' if each.house else ''}"
        for each in complexity.modifiers(battle, actor, attempt)
    )
    parts.append(f"Roll {dice} {(attempt.skill or '').title()}".strip() + f": complexity 2{working}.")
    if not chance:
        parts.append("With more dice than faces, it cannot succeed.")
    elif battle.advantages and isinstance(actor, Crewmate):
        helped = complexity.chance_of(battle, actor, attempt, battle.advantages) or 0
        parts.append(f"With {counted(battle.advantages, 'Advantage')} for rerolls: {min(helped, 0.99):.0%}.")
    return _asking(battle, actor, attempt, Preview(" ".join(parts), chance))


def _asking(battle: ShipBattle, actor: Actor, attempt: Attempt, preview: Preview) -> Preview:
    """The preview, with whoever has to be asked before the attempt is made."""
    if isinstance(actor, Token) and advantage_cost(actor, attempt.action):
        return replace(preview, request="Ask the crew")
    if attempt.action.task is not Task.CALLED and turns.waits_for_the_gm(battle, actor, attempt):
        return replace(preview, request="Ask the GM", asked=GM)
    return preview


def skill_field(mate: Crewmate, action: TurnAction, default: Skill) -> OneOf:
    allowed, usual = complexity.allowed_skills(mate, action), complexity.usual_skills(mate, action)
    sides = dict.fromkeys(allowed, 4) | mate.skills
    choices = tuple(
        Choice(skill, f"{skill.title()} d{sides[skill]}")
        if skill in usual
        else Choice(skill, f"{skill.title()} d{sides[skill]}", "Unusual: say how it helps", asks="words")
        for skill in sorted(allowed, key=lambda each: (each not in usual, -sides[each]))
    )
    return OneOf("skill", "Skill", choices, default)


def _action_choices(battle: ShipBattle, actor: Actor, actions: Sequence[TurnAction]) -> list[Choice]:
    """A choice for each action. One that could be done from several places says which, or is numbered."""
    choices = [
        Choice(action_code(each), in_full(battle, actor, each), caveats(battle, actor, each))
        for each in actions
    ]
    if len({action.place for action in actions}) == 1:
        return choices
    origins = Counter(
        label for label, _ in {(c.label, d.place) for c, d in zip(choices, actions, strict=True)}
    )
    return [
        replace(choice, label=f"{choice.label}, from {battle.place_name(action.place)}")
        if action.place and origins[choice.label] > 1
        else choice
        for choice, action in zip(choices, actions, strict=True)
    ]


def action_offer(
    battle: ShipBattle, actor: Actor, actions: Sequence[TurnAction], quick: bool = False
) -> Offer:
    """Actions of one kind as one form, the best of them first."""
    first, usual = actions[0], complexity.usual_attempt(battle, actor, actions[0])
    menu = ChoiceField("deed", "What", zip(_action_choices(battle, actor, actions), actions, strict=True))
    fields: list[Field] = [menu.field] if rule_of(actor, first).menu or len(actions) > 1 else []
    if isinstance(actor, Crewmate) and usual.skill:
        fields.append(skill_field(actor, first, usual.skill))
    if usual.skill and first.task is not Task.CALLED:
        label = "How an unusual skill helps"
        fields.append(Text("words", label, LONGEST_REMARK, False, usual.words, "I have done this before"))

    def attempt_of(command: Command) -> Attempt:
        action = menu.picked(command) if "deed" in command.values else first
        skill = Skill(command.text("skill")) if "skill" in command.values else None
        told = complexity.is_unusual(actor, Attempt(action, skill))
        return complexity.attempt_with(battle, actor, action, skill, command.text("words") if told else "")

    def run(play: Play, command: Command) -> None:
        attempt = attempt_of(command)
        if attempt.action.task is Task.CALLED:
            turns.perform(play, actor, attempt)
            return
        if isinstance(actor, Crewmate) and attempt.skill != usual.skill:
            complexity.remember(actor, attempt)
        allies.act(play, actor, attempt)

    label = button_label(battle, actor, first)
    form = Action(
        kind_of(actor, first),
        f"{name_of(actor)}: {lowered(label)}" if quick else label,
        tuple(fields),
        menu.field.choices[0].detail,
        complexity.chance_of(battle, actor, usual),
        quick=quick,
    )
    return Offer(form, run, lambda command: explain(battle, actor, attempt_of(command)))
