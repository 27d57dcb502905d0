"""At the slowest pace: what a Group does with its turn, and with its shot at the colony."""

from bot.rules.core.commands import Command
from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.rules.core.prompts import Action, Choice, Field, Number, OneOf, Prompt, Tone
from bot.rules.core.seats import PUBLIC
from bot.space_empires.rules.combat import missiles
from bot.space_empires.rules.combat.fire import to_hit
from bot.space_empires.rules.combat.fire.attacks import can_board
from bot.space_empires.rules.combat.fire.shooting import shoot
from bot.space_empires.rules.combat.fire.targeting import can_target, targets
from bot.space_empires.rules.combat.fire.to_hit import needed
from bot.space_empires.rules.combat.fire.volley_reroll import with_volley_reroll
from bot.space_empires.rules.combat.firing_order import tied_with_current
from bot.space_empires.rules.combat.retreat import retreat, retreatable
from bot.space_empires.rules.combat.retreat_blockers import retreat_blocker, warnings
from bot.space_empires.rules.combat.turns import current, is_ordered_out
from bot.space_empires.rules.effects.profiles import special_rules
from bot.space_empires.rules.enums import OWNER_SEATS, Phase
from bot.space_empires.rules.model.event_parts import when, who
from bot.space_empires.rules.model.events import HeldFire
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import ATTACKING, Battle, Stage
from bot.space_empires.rules.planet.bombardment import (
    bombard,
    bombard_as_ordered,
    bombarders,
    cease_fire,
    own_bombarders,
    shatters,
)
from bot.space_empires.rules.planet.colonies import colony_defense
from bot.space_empires.rules.prompts.order_forms import group_choice, label
from bot.space_empires.rules.specials.turn_hooks import after_fire, close_turn, take_aim, take_turn
from bot.space_empires.rules.units.effects import Special
from bot.space_empires.rules.view.secrets import as_known_to

_TARGET_BUTTONS = 6
_LEADING_SHOTS = 2
"""These come first, then following orders and retreating, and then the other ways to fire."""


def how_many(title: str, most: int) -> tuple[Field, ...]:
    return (Number("count", title, 1, most, most),) if most > 1 else ()


def count_of(command: Command) -> int:
    return command.number("count") if "count" in command.values else 1


def _ways_to_fire(battle: Battle) -> list[Action]:
    # The first of these is a public button, so they are ranked as if the side had given no orders.
    public = as_known_to(battle, PUBLIC)
    slot, group = current(public)
    legal = targets(public, group, slot.early) if group.ready else []
    if legal and group.design.missile:
        return [Action("launch", "Launch Missiles", tone=Tone.MAIN, quick=True)]
    own = as_known_to(battle, OWNER_SEATS[group.owner])
    needs = {target.mark: needed(own, own.marked(group.mark), own.marked(target.mark)) for target in legal}
    actions = [
        Action(
            f"fire.{target.mark.lower()}",
            ("Board" if can_board(public, group, target) else "Fire at") + f" {target.name_and_type}",
            detail=f"Needs {needs[target.mark]} or less",
            chance=to_hit.chance(needs[target.mark] if place else needed(public, group, target)),
            tone=Tone.PLAIN if place else Tone.MAIN,
            quick=not place,
        )
        for place, target in enumerate(legal[:_TARGET_BUTTONS])
    ]
    if legal and (group.ready > 1 or len(legal) > _TARGET_BUTTONS):
        choices = tuple(Choice(t.mark, label(t), f"Needs {needs[t.mark]} or less") for t in legal)
        form = (OneOf("target", "Target", choices, legal[0].mark), *how_many("Shots", group.ready))
        actions.append(Action("fire", "Split fire" if group.ready > 1 else "Another target", form))
    return actions


def turn_prompt(battle: Battle) -> Prompt:
    slot, group = current(battle)
    shots = _ways_to_fire(battle)
    stay = "Stay screened" if group.screened else "Stay"
    idle = [] if shots else [Action("hold", stay, tone=Tone.MAIN, quick=True)]
    actions = [*idle, *shots[:_LEADING_SHOTS], Action("follow", "Follow standing orders")]
    if not slot.early and (most := retreatable(battle, group)):
        actions.append(Action("retreat", "Retreat", how_many("Ships", most), tone=Tone.GRAVE))
        if shots and special_rules(battle, group, Special.PARTING_SHOT):
            actions.append(Action("follow.retreat", "Fire, then retreat", tone=Tone.GRAVE))
    hold = f"Wait for class {group.design.unit.weapon_class}" if slot.early else "Hold fire"
    actions += [*shots[_LEADING_SHOTS:], Action("hold", hold)] if shots else []
    if tied := tied_with_current(battle):
        others = tuple(group_choice(battle.groups[battle.order[place].group]) for place in tied)
        actions.append(
            Action("defer", "Fire another Group first", (OneOf("group", "Group", others, others[0].value),))
        )
    known = as_known_to(battle, OWNER_SEATS[group.owner]) if retreat_blocker(battle, group) else None
    held = warnings(known, [known.marked(group.mark)]) if known else ()
    text = f"Shots left: {group.ready}. Each is a d10, and low rolls hit."
    name = f"{'ground ' if battle.phase is Phase.GROUND else ''}round {battle.round}"
    return Prompt(
        f"turn-{battle.phase}-{battle.round}-{battle.cursor}-{group.mark}",
        OWNER_SEATS[group.owner],
        f"{label(group)}, class {slot.weapon_class}",
        tuple(actions),
        " ".join((text if shots else "It has no shot to take, so it can only stay or retreat.", *held)),
        f"{group.name}'s turn in {name}",
    )


def fire(battle: Battle, owner: int, command: Command, dice: Dice, sink: Sink) -> None:
    """Fire at the chosen target. Shots left over when it is gone can be aimed again."""
    _, group = current(battle)
    mark = command.text("target") if command.values else command.action.partition(".")[2]
    target = next(group for group in battle.groups if group.mark.lower() == mark.lower())
    kept = group.ready - count_of(command) if command.values else 0
    battle.fallen_earlier = len(battle.fallen)
    take_aim(battle, group, target, dice, sink)
    if group.status.bound and not can_target(battle, group, target):
        target = battle.marked(group.status.bound_to)

    def volley(sink: Sink) -> None:
        while group.ready > kept and can_target(battle, group, target):
            shoot(battle, group, target, group.ready - kept, dice, sink)

    with_volley_reroll(battle, group, volley, sink)
    after_fire(battle, dice, sink)


def launch(battle: Battle, owner: int, command: Command, dice: Dice, sink: Sink) -> None:
    missiles.launch(battle, current(battle)[1], sink)


def hold(battle: Battle, owner: int, command: Command, dice: Dice, sink: Sink) -> None:
    slot, group = current(battle)
    if group.ready and not slot.early:
        sink.append(HeldFire(**when(battle), group=who(group, -(-group.ready // max(1, group.shots)))))
    close_turn(battle, slot, group, dice, sink)


def withdraw(battle: Battle, owner: int, command: Command, dice: Dice, sink: Sink) -> None:
    retreat(battle, current(battle)[1], count_of(command), dice, sink)


def defer(battle: Battle, owner: int, command: Command, dice: Dice, sink: Sink) -> None:
    order = list(battle.order)
    mark = command.text("group")
    place = next(
        place for place in tied_with_current(battle) if battle.groups[order[place].group].mark == mark
    )
    order.insert(battle.cursor, order.pop(place))
    battle.order, battle.reorder = tuple(order), True


def follow(battle: Battle, owner: int, command: Command, dice: Dice, sink: Sink) -> None:
    slot, group = current(battle)
    if command.action == "follow.retreat" and not is_ordered_out(battle, group):
        battle.owner(owner).set_orders(withdraw=(*battle.owner(owner).orders.withdraw, group.mark))
    take_turn(battle, slot, group, dice, sink)


def _colony_choice(battle: Battle, group: Group) -> Choice:
    return Choice(group.mark, label(group), f"Needs {_at_colony(battle, group)} or less")


def _at_colony(battle: Battle, group: Group) -> int:
    own = as_known_to(battle, OWNER_SEATS[group.owner])
    return to_hit.at_colony(own, own.marked(group.mark), colony_defense(own))


def bombard_prompt(battle: Battle) -> Prompt:
    owner = min(group.owner for group in bombarders(battle))
    loaded = own_bombarders(battle, owner)
    actions = [Action("bombard.follow", "Bombard as ordered", tone=Tone.MAIN, quick=True)]
    if guns := [group for group in loaded if not shatters(group)]:
        which = OneOf("group", "Group", tuple(_colony_choice(battle, group) for group in guns), guns[0].mark)
        form = (which, *how_many("Shots, at most", max(group.ready for group in guns)))
        chance = to_hit.chance(_at_colony(battle, guns[0]))
        actions.append(Action("bombard", "Fire one Group", form, chance=chance))
    if any(map(shatters, loaded)):
        actions.append(
            Action("bombard.titan", "Destroy the planet", detail="It becomes Asteroids", tone=Tone.GRAVE)
        )
    actions.append(Action("bombard.stop", "Stop bombarding", detail="Troops can still land"))
    text = "Each ship fires once. Each hit takes the colony down a step, and leaves it fewer Militia."
    return Prompt("bombard", OWNER_SEATS[owner], "Bombardment", tuple(actions), text, "the bombardment")


def fire_on_colony(battle: Battle, owner: int, command: Command, dice: Dice, sink: Sink) -> None:
    if command.action == "bombard":
        group = battle.marked(command.text("group"))
        bombard(battle, group, min(group.ready, count_of(command)), 0, dice, sink)
        return
    if command.action == "bombard.titan":
        bombard(battle, next(filter(shatters, own_bombarders(battle, owner))), 1, 0, dice, sink)
    elif command.action == "bombard.follow":
        bombard_as_ordered(battle, dice, sink, owner)
    if owner == battle.owners_of(ATTACKING)[-1]:
        battle.stage = Stage.LAND
    else:
        cease_fire(battle, owner)
