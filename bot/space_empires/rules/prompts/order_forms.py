"""Standing orders as form fields. Each field is named after the order that it sets, and defaults to it."""

from collections.abc import Iterable

import msgspec

from bot.rules.core.commands import Command
from bot.rules.core.prompts import Choice, Field, Number, OneOf, Order, SomeOf
from bot.space_empires.rules.combat.groups import rank_for
from bot.space_empires.rules.effects.profiles import rule_of
from bot.space_empires.rules.enums import Experience, Tech
from bot.space_empires.rules.flow.developments import record_situation
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.orders import Orders, Retreat
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.units.effects import BOOK_RETREATS
from bot.space_empires.rules.units.fleets import write_tech


def _menu(title: str, *choices: Choice) -> tuple[str, tuple[Choice, ...]]:
    return title, choices


_MENUS = {
    "pace": _menu(
        "Pace",
        Choice("every-choice", "Every choice", "Pick each Group's target, or hold or retreat"),
        Choice("once-a-round", "Once a round", "Give secret orders as each round begins"),
        Choice(
            "until-something-changes",
            "Until something changes",
            "Best by position: it fights on, and asks only when you have something new to decide",
        ),
        Choice("standing-orders", "Standing orders", "See the enemy, then fight to the end"),
    ),
    "can_retreat": _menu(
        "Somewhere to retreat to?",
        Choice("true", "Yes", "An adjacent hex, free of enemies and nearer one of your colonies"),
        Choice("false", "No"),
    ),
    "doctrine": _menu(
        "Shoot first at",
        Choice("weakest", "The easiest kills", "After invaders and boarders"),
        Choice("strongest", "The biggest guns", "After invaders and boarders"),
    ),
    "guard_troops": _menu(
        "Screen loaded Transports?",
        Choice("true", "Whenever there is room"),
        Choice("false", "No"),
    ),
    "retreat": _menu(
        "Retreat the fleet",
        Choice("never", "Never"),
        Choice("outgunned", "When outgunned two to one"),
        Choice("half", "After losing half its CP"),
        Choice("now", "As soon as it can", "From round 2, each ship on its own turn"),
    ),
    "pause": _menu(
        "On standing orders, stop for me",
        Choice("never", "Never"),
        Choice("colony", "Before attacking the colony"),
        Choice("half", "After losing half my CP", "And before attacking the colony"),
        Choice("losses", "After any loss", "And before attacking the colony"),
    ),
    "cloak": _menu(
        "Cloaked Raiders",
        Choice("fight", "Fight", "At class A, with +1 in round 1"),
        Choice("hide", "Stay hidden", "They can still join once tech is shown"),
        Choice("withdraw", "Slip away", "Before any Mine or shot"),
        Choice("draw-mines", "Draw the Mines", "Uncloak for them, and then fight"),
    ),
    "mines": _menu(
        "Mines strike",
        Choice("costliest", "The costliest ships"),
        Choice("cheapest", "The cheapest ships"),
    ),
    "assault": _menu(
        "At the colony",
        Choice("as-needed", "Bombard as needed, then invade", "With no troops to land, this can destroy it"),
        Choice("both", "Bombard, then invade", "Every ship fires, but the colony is spared for troops"),
        Choice("bombard", "Only bombard"),
        Choice("invade", "Only invade"),
        Choice("none", "Leave it alone"),
    ),
    "titan": _menu(
        "May a Titan destroy the planet?",
        Choice("false", "No"),
        Choice("true", "Yes", "It becomes Asteroids"),
    ),
    "landing": _menu(
        "Land troops",
        Choice("after", "Once space is won"),
        Choice("early", "As soon as they can", "After round 2. An attacker then cannot bombard"),
    ),
    "support": _menu(
        "Armor supports",
        Choice("costliest", "The best troops"),
        Choice("cheapest", "The weakest troops"),
    ),
    "sacrifice": _menu(
        "Lost cargo and the garrison",
        Choice("cheapest", "The cheapest units"),
        Choice("costliest", "The costliest units"),
    ),
}


def menus(orders: Orders, *names: str) -> list[Field]:
    return [OneOf(name, *_MENUS[name], str(getattr(orders, name)).lower()) for name in names]


def in_words(orders: Orders, name: str) -> str:
    """Return one order as its menu puts it."""
    title, choices = _MENUS[name]
    chosen = next((one.label for one in choices if one.value == str(getattr(orders, name)).lower()), "")
    return f"{title.removesuffix('?')}: {chosen[:1].lower()}{chosen[1:]}."


def retreat_menu(battle: Battle, owner: int) -> Field:
    """Return the menu for retreat, with its book's rule for a force that has one."""
    orders, (title, choices) = battle.owner(owner).orders, _MENUS["retreat"]
    if orders.retreat is Retreat.BOOK or any(rule_of(battle, owner, special) for special in BOOK_RETREATS):
        choices = (Choice(Retreat.BOOK.value, "As the solo book says"), *choices)
    return OneOf("retreat", title, choices, orders.retreat.value)


def label(group: Group) -> str:
    """Return a Group's name and size, counting screened units apart."""
    name, exposed = group.name_and_type, group.count - group.screened
    if not group.screened:
        return f"{name} ×{exposed}"
    return (
        f"{name} ×{exposed} (+{group.screened} screened)" if exposed else f"{name} ×{group.count}, screened"
    )


def group_choice(group: Group) -> Choice:
    """Return a menu entry for a Group whose tech is no secret from the reader."""
    level = Experience(group.experience).label if group.experience else ""
    parts = (
        group.design.unit.name,
        write_tech(group.design),
        level,
        group.damage and f"{group.damage} damage",
    )
    return Choice(group.mark, label(group), ", ".join(str(part) for part in parts if part))


def some_groups(name: str, title: str, groups: Iterable[Group], picked: tuple[str, ...]) -> list[Field]:
    choices = tuple(map(group_choice, groups))
    marks = {choice.value for choice in choices}
    kept = tuple(mark for mark in picked if mark in marks)
    return [SomeOf(name, title, choices, 0, len(choices), kept)] if choices else []


def enemy_types(battle: Battle, owner: int) -> tuple[str, ...]:
    """Return the enemy's types, in the order that the owner shoots at them now."""
    groups = (battle.groups[index] for index in battle.targets_of(owner))
    live = (g for g in groups if g.count or (g.design.guided and battle.groups[g.partner].count))
    return tuple(dict.fromkeys(group.design.unit.name for group in live))


def priorities(battle: Battle, owner: int) -> list[Field]:
    names = enemy_types(battle, owner)
    return (
        [Order("priorities", "Shoot first at", tuple(Choice(n, n) for n in names))] if len(names) > 1 else []
    )


def bombard_to(orders: Orders) -> Field:
    return Number("bombard_to", "Stop bombarding at (CP)", 0, 30, orders.bombard_to)


def tech_wishes(orders: Orders) -> Field:
    ranked = dict.fromkeys((*orders.tech, *Tech))
    return Order(
        "tech", "Tech to take from captures", tuple(Choice(tech.value, tech.label) for tech in ranked)
    )


def revise(battle: Battle, number: int, command: Command) -> None:
    """Change the orders that a form names."""
    owner = battle.owner(number)
    changes, was = dict(command.values), owner.orders
    if "priorities" in changes and changes["priorities"] == enemy_types(battle, number):
        del changes["priorities"]  # Left as it was, the ranking goes on adapting to the battle.
    owner.orders = msgspec.convert(msgspec.to_builtins(owner.orders) | changes, Orders, strict=False)
    # Merely confirming orders must not re-rank, or a side that is asked would fight unlike one that is not.
    if (owner.orders.doctrine, owner.orders.priorities) != (was.doctrine, was.priorities):
        rank_for(battle, number)
    if owner.orders.pace is not was.pace and battle.round:
        record_situation(battle, number)
