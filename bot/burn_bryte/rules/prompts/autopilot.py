"""Answers to prompts for seats that nobody is playing."""

from bot.burn_bryte.rules.ai import crew
from bot.burn_bryte.rules.flow.standing_orders import kind_of
from bot.burn_bryte.rules.model.actors import Actor, Crewmate
from bot.burn_bryte.rules.model.state import View
from bot.burn_bryte.rules.prompts.action_forms import action_code
from bot.rules.core.commands import Command, Value
from bot.rules.core.prompts import Prompt


def _first_quick(prompt: Prompt) -> Command | None:
    return next((Command(action.name) for action in prompt.actions if action.quick), None)


def _play_turn(view: View, actor: Actor, prompt: Prompt) -> Command:
    if view.asking(actor):
        return Command("withdraw")
    action = crew.choose(view, actor)
    if action is None:
        return Command("end")
    form = next(each for each in prompt.actions if each.name == kind_of(actor, action))
    values: dict[str, Value] = {
        field.name: action_code(action) for field in form.fields if field.name == "deed"
    }
    return Command(form.name, values)


def autopilot(view: View, prompt: Prompt) -> Command | None:
    offered = {action.name for action in prompt.actions}
    actor = view.seated(prompt.seat)
    if "yes" in offered:
        return Command("yes")
    # An empty lobby is left for people to join.
    if not prompt.wait or (prompt.key == "lobby" and not view.crew):
        return None
    if "reroll" in offered and isinstance(actor, Crewmate):
        return Command("reroll" if crew.worth_a_reroll(view, actor) else "accept")
    return _play_turn(view, actor, prompt) if actor and "end" in offered else _first_quick(prompt)


def cautious(view: View, prompt: Prompt) -> Command | None:
    """Spend nothing and risk nothing. Presets and queued actions have already had their chance."""
    offered = {action.name for action in prompt.actions}
    safe = next((name for name in ("accept", "end", "no") if name in offered), None)
    return Command(safe) if safe else _first_quick(prompt)
