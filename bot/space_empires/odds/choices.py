"""The orders that a fleet could give in place of its present ones, as commands that its forms accept."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from bot.rules.core.commands import Command, Value, complete
from bot.rules.core.dice import FastDice
from bot.rules.core.prompts import Action, Field, Number, OneOf, SomeOf
from bot.space_empires.rules.combat.fire.to_hit import chance
from bot.space_empires.rules.combat.screening import room_behind_screen
from bot.space_empires.rules.combat.strengths import strengths
from bot.space_empires.rules.enums import Pace
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.orders import Retreat
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.prompts import card_orders, planning
from bot.space_empires.rules.prompts.order_forms import enemy_types
from bot.space_empires.rules.units.cards import Trigger

_MOST_OF_A_KIND = 8
_LATER_ROUNDS = 2
_ASKED_WITH_A_ROUND = ("cloak", "landing", "assault")
_RETREATS = {
    Retreat.NEVER: "never retreat",
    Retreat.OUTGUNNED: "retreat when outgunned two to one",
    Retreat.HALF: "retreat after losing half your CP",
    Retreat.NOW: "retreat as soon as you can",
}


class OrderChange(Struct, frozen=True):
    words: str
    """Plain text that can hold users' names for units and cards."""
    command: Command


def ordered(battle: Battle, owner: int, choice: OrderChange) -> Battle:
    """Return a copy of the battle in which the owner has given this order."""
    battle = battle.copy()
    command = complete(planning.standing_prompt(battle, owner).actions, choice.command)
    give = card_orders.answer if command.action.startswith("card.") else planning.change_orders
    give(battle, owner, command, FastDice(0), [])
    return battle


def choices(battle: Battle, owner: int) -> list[OrderChange]:
    """Return the single changes of orders that are worth trying."""
    actions = planning.standing_prompt(battle, owner).actions
    fields = {field.name: field for field in actions[0].fields}
    found = list(_targets(battle, owner)) if "priorities" in fields else []
    if isinstance(screen := fields.get("screen"), SomeOf):
        found += _screens(battle, owner, screen)
    if isinstance(withdraw := fields.get("withdraw"), SomeOf):
        found += _retreats(battle, owner, withdraw)
    for action in actions:
        found += _card_timings(battle, action) if action.name.startswith("card.") else ()
    if owner in battle.waiting:
        asked = (field for action in planning.waited_prompt(battle, owner).actions for field in action.fields)
        found += _from_menus(actions, {field.name for field in asked} & {*_ASKED_WITH_A_ROUND})
    return found


def _order(words: str, **values: Value) -> OrderChange:
    return OrderChange(words, Command("orders", values))


def _threat(battle: Battle, group: Group, own: list[Group]) -> float:
    """Return the damage that one unit of an enemy Group deals, for each shot that it takes to destroy."""
    theirs, weapon = strengths(battle, group), group.design.missile or group.design.unit
    dealt = taken = 0.01
    for ours in own:
        mine = strengths(battle, ours)
        dealt += ours.count * chance(max(1, theirs.attack.total - mine.defense.total))
        taken += ours.count * chance(max(1, mine.attack.total - theirs.defense.total))
    return dealt * group.shots * weapon.damage * taken / max(1, group.hit_points - group.damage)


def _targets(battle: Battle, owner: int) -> Iterator[OrderChange]:
    present, own = enemy_types(battle, owner), battle.line(owner % 2)
    enemies = sorted(battle.line(1 - owner % 2), key=lambda group: -_threat(battle, group, own))
    by_threat = tuple(dict.fromkeys((*(group.design.unit.name for group in enemies), *present)))
    rankings = [(first, *by_threat) for first in by_threat[:_MOST_OF_A_KIND]]
    rankings += [(first, *present) for first in by_threat[:2]] + [present[::-1]]
    for ranking in dict.fromkeys(tuple(dict.fromkeys(one)) for one in rankings):
        if ranking != present:
            named = ranking[:-1][:_MOST_OF_A_KIND]
            yield _order(f"shoot first at {', then '.join(named)}", priorities=ranking)


def _marks(groups: Iterable[Group]) -> tuple[str, ...]:
    return tuple(group.mark for group in groups)


def _parts(battle: Battle, field: SomeOf) -> dict[tuple[str, ...], str]:
    """Return the parts of a fleet that could be treated alike, by their marks: the damaged, and each type."""
    groups = [battle.marked(choice.value) for choice in field.choices]
    names = list(dict.fromkeys(group.design.unit.name for group in groups))[:_MOST_OF_A_KIND]
    parts = {_marks(g for g in groups if g.damage): "damaged"}
    parts |= {_marks(g for g in groups if g.design.unit.name == name): name for name in names}
    return {marks: f"{', '.join(marks)} ({name})" for marks, name in parts.items() if marks}


def _screens(battle: Battle, owner: int, field: SomeOf) -> Iterator[OrderChange]:
    if field.default:
        yield _order("take your Groups off the screening list", screen=())
    room = room_behind_screen(battle, owner % 2)
    if room or battle.owner(owner).orders.pace in (Pace.STANDING, Pace.UNTIL_CHANGE):
        for marks, name in _parts(battle, field).items():
            if marks != field.default:
                yield _order(f"screen {name}{'' if room else ' when there is room'}", screen=marks)


def _retreats(battle: Battle, owner: int, field: SomeOf) -> Iterator[OrderChange]:
    for rule, words in _RETREATS.items():
        if rule is not battle.owner(owner).orders.retreat or (rule is Retreat.NEVER and field.default):
            yield _order(words, retreat=rule.value, withdraw=())
    for marks, name in _parts(battle, field).items():
        if marks != field.default and len(marks) < len(field.choices):
            yield _order(f"retreat only {name}", retreat=Retreat.NEVER.value, withdraw=marks)


def _card_timings(battle: Battle, action: Action) -> Iterator[OrderChange]:
    fields: dict[str, Field] = {field.name: field for field in action.fields}
    trigger, start, mode = fields.get("trigger"), fields.get("round"), fields.get("mode")
    if not isinstance(trigger, OneOf):
        return
    name, now = action.label.removeprefix("Card: "), max(1, battle.round)
    if trigger.default != Trigger.HOLD:
        yield OrderChange(f"hold {name} back", Command(action.name, {"trigger": Trigger.HOLD.value}))
    times: dict[str, dict[str, Value]] = {"at the first chance": {}}
    if isinstance(start, Number):
        later = range(max(now, start.least) + 1, min(start.most, max(now, start.least) + _LATER_ROUNDS) + 1)
        times = {"at the first chance": {"round": start.least}}
        times |= {f"from round {n}": {"round": n} for n in later}
    ways: dict[str, dict[str, Value]] = {"": {}}
    if isinstance(mode, OneOf):
        ways = {f" ({way.label.lower()})": {"mode": way.value} for way in mode.choices[:_MOST_OF_A_KIND]}
    for when, timing in times.items():
        for how, way in ways.items():
            values = {"trigger": Trigger.PLAY.value} | timing | way
            if any(getattr(fields[key], "default", None) != value for key, value in values.items()):
                yield OrderChange(f"play {name}{how} {when}", Command(action.name, values))


def _from_menus(actions: Iterable[Action], names: set[str]) -> Iterator[OrderChange]:
    for action in actions:
        for field in action.fields:
            if field.name in names and isinstance(field, OneOf):
                for other in (choice for choice in field.choices if choice.value != field.default):
                    words = f"{field.label[0].lower()}{field.label[1:]}: {other.label.lower()}"
                    yield OrderChange(words, Command(action.name, {field.name: other.value}))
