"""Answers for a seat with nobody in it. Both lean on standing orders, which cover every choice."""

from bot.rules.core.commands import Command, Value
from bot.rules.core.prompts import OneOf, Prompt
from bot.space_empires.rules.enums import DEFENDER, OWNER_SEATS, Pace, Stance
from bot.space_empires.rules.model.orders import Retreat
from bot.space_empires.rules.model.state import DEFENDING
from bot.space_empires.rules.model.views import View

_AS_ORDERED = ("ready", "go", "follow", "pick.follow", "bombard.follow", "claim")


def cautious(view: View, prompt: Prompt) -> Command | None:
    """Answer as the owner's standing orders say."""
    assert view.known
    names = [action.name for action in prompt.actions]
    if "ready" in names and view.known.options.skirmish and view.known.sides[DEFENDING].typed:
        return None  # Only the defender's own tap says that anything is there.
    stance = view.known.owner(OWNER_SEATS.index(prompt.seat)).orders.cloak
    failing_that = Stance.FIGHT if stance is Stance.DRAW_MINES else Stance.HIDE
    wanted = (*_AS_ORDERED, f"stance.{stance}", f"stance.{failing_that}")
    return next((Command(name) for name in wanted if name in names), None)


def autopilot(view: View, prompt: Prompt) -> Command | None:
    """Fight on standing orders, and run as its book says, or else when outgunned with no colony to defend."""
    assert view.known
    actions = {action.name: action for action in prompt.actions}
    if "ready.standing" in actions:
        return Command("ready.standing")
    if "go.plan" not in actions:
        return cautious(view, prompt)
    orders = view.known.owner(OWNER_SEATS.index(prompt.seat)).orders
    values: dict[str, Value] = {}
    menus = (f for f in actions["go.plan"].fields if f.name == "retreat" and isinstance(f, OneOf))
    rules = [choice.value for menu in menus for choice in menu.choices if orders.retreat is Retreat.NEVER]
    if Retreat.BOOK in rules:
        values["retreat"] = Retreat.BOOK.value
    elif rules and not (view.colony and prompt.seat.startswith(DEFENDER)):
        values["retreat"] = Retreat.OUTGUNNED.value
    return Command("go.plan", values)


def round_by_round(view: View, prompt: Prompt) -> Command | None:
    """Like `autopilot`, but it stops between rounds, for onlookers."""
    if any(action.name == "ready.standing" for action in prompt.actions):
        return Command("ready", {"pace": Pace.EACH_ROUND.value})
    return autopilot(view, prompt)
