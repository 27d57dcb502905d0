"""Giving orders: the steps that both sides confirm, and the forms that are always open."""

from bot.rules.core.commands import Command
from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.rules.core.prompts import Action, Field, Prompt, Tone
from bot.space_empires.rules.combat.groups import of_kind
from bot.space_empires.rules.combat.mines import minefield_met
from bot.space_empires.rules.combat.retreat import may_leave, should_retreat
from bot.space_empires.rules.combat.retreat_blockers import retreat_blocker, warnings
from bot.space_empires.rules.combat.screening import firing, room_behind_screen, screenable
from bot.space_empires.rules.enums import OWNER_SEATS, Pace, Phase, UnitKind
from bot.space_empires.rules.flow.approach import hidden_raiders
from bot.space_empires.rules.model.orders import Assault, Retreat
from bot.space_empires.rules.model.state import ATTACKING, DEFENDING, Battle, Development, Stage
from bot.space_empires.rules.planet import bombardment
from bot.space_empires.rules.planet.invasion import can_land
from bot.space_empires.rules.prompts import card_orders
from bot.space_empires.rules.prompts.order_forms import (
    bombard_to,
    menus,
    priorities,
    retreat_menu,
    revise,
    some_groups,
    tech_wishes,
)
from bot.space_empires.rules.view.secrets import as_known_to

_ASSAULTS = {
    Assault.AS_NEEDED: "As ordered, ships bombard only until your troops should win, and then they land.",
    Assault.BOTH: "As ordered, ships bombard first, and spare the colony if troops can land.",
    Assault.BOMBARD: "As ordered, ships bombard, and no troops land.",
    Assault.INVADE: "As ordered, troops land, and no ship bombards.",
    Assault.NONE: "As ordered, the colony is left alone.",
}


_CHANGES = {
    Development.OUTGUNNED: "now outgunned two to one",
    Development.BONUS_GAINED: "Fleet Size Bonus gained",
    Development.BONUS_LOST: "Fleet Size Bonus lost",
    Development.ENEMY_BONUS_GAINED: "the enemy gains the Fleet Size Bonus",
    Development.ENEMY_BONUS_LOST: "the enemy loses the Fleet Size Bonus",
    Development.BEST_GROUP_LOST: "best Group lost ({fallen})",
}


def _screen(battle: Battle, owner: int) -> list[Field]:
    room = room_behind_screen(battle, owner % 2)
    title = f"Screen (room for {room})" if room else "Screen, when there is room"
    # A Group that is behind the screen now can be ordered to stay there.
    marks = {group.mark for group, _ in screenable(battle, owner)}
    groups = (
        group for group in battle.line_of(owner) if group.mark in marks or 0 < group.count == group.screened
    )
    return some_groups("screen", title, groups, battle.owner(owner).orders.screen)


def _withdraw(battle: Battle, owner: int) -> list[Field]:
    mobile = (group for group in battle.line_of(owner) if may_leave(battle, group))
    return some_groups("withdraw", "Retreat these Groups", mobile, battle.owner(owner).orders.withdraw)


def _round_form(battle: Battle, owner: int) -> list[Field]:
    orders, briefing = battle.owner(owner).orders, battle.stage is Stage.BRIEFING
    form = priorities(battle, owner)
    # Mines are still to strike at the briefing, so the defender may yet be the larger side.
    mined = briefing and of_kind(battle, DEFENDING, UnitKind.MINE)
    for_later_rounds = orders.pace is Pace.UNTIL_CHANGE or (briefing and orders.pace is Pace.STANDING)
    if room_behind_screen(battle, owner % 2) or mined or for_later_rounds:
        form += _screen(battle, owner)
    if mobile := _withdraw(battle, owner):
        form += [*(() if briefing else mobile), retreat_menu(battle, owner)]
    if briefing and hidden_raiders(battle, owner):
        form += menus(orders, "cloak")
    if battle.phase is not Phase.GROUND and can_land(battle, owner):
        form += menus(orders, "landing")
    if briefing and owner % 2 == ATTACKING and battle.colony:
        form += menus(orders, "assault")
    return form + menus(orders, *(["pause"] if orders.pace is Pace.STANDING else []), "pace")


def _assault_form(battle: Battle, owner: int) -> list[Field]:
    orders, guns = battle.owner(owner).orders, bombardment.own_bombarders(battle, owner)
    form = menus(orders, "assault")
    if guns and battle.colony:
        form.append(bombard_to(orders))
    return form + menus(orders, *(["titan"] if any(map(bombardment.shatters, guns)) else []))


def _assault_plan(battle: Battle, owner: int) -> str:
    assault = battle.owner(owner).orders.assault
    if not battle.colony:
        return "A Titan fires on the planet only if you order it."
    if assault.bombards and not any(can_land(battle, one) for one in battle.owners_of(ATTACKING)):
        return "As ordered, ships bombard. With no troops to land, that can destroy the colony."
    return _ASSAULTS[assault]


def _situation(battle: Battle, owner: int) -> str:
    orders = battle.owner(owner).orders
    have = "Your side has" if len(battle.owners_of(owner % 2)) > 1 else "You have"
    lines = [f"{have} {firing(battle, owner % 2)} able to fire, against {firing(battle, 1 - owner % 2)}."]
    if battle.stage is Stage.BRIEFING and orders.pace is Pace.EACH_ROUND and minefield_met(battle):
        lines.append("Mines strike first. If you can then screen, you will be asked.")
    elif room := room_behind_screen(battle, owner % 2):
        lines.append(f"You may screen up to {room}: they neither fire nor are fired at.")
    present = {group.mark for group in battle.line_of(owner)}
    screening = "Screening" if room_behind_screen(battle, owner % 2) else "To screen when there is room"
    for what, marks in ((screening, orders.screen), ("Retreating", orders.withdraw)):
        if named := [mark for mark in marks if mark in present]:
            lines.append(f"{what}: {', '.join(named)}.")
    if orders.retreat is Retreat.BOOK:
        lines.append("Unless you order otherwise, your fleet retreats when its book says.")
    return " ".join((*lines, "Your orders stay secret."))


def _held_back(battle: Battle, owner: int) -> list[str]:
    if not any(retreat_blocker(battle, group) for group in battle.line_of(owner)):
        return []
    known = as_known_to(battle, OWNER_SEATS[owner])
    return list(warnings(known, known.line_of(owner)))


def _what_changed(battle: Battle, owner: int) -> str:
    """Return why a side that fights until something changes is being asked, or nothing for any other."""
    situation = battle.owner(owner).situation
    if situation is None or battle.stage is not Stage.ORDERS:
        return ""
    fallen = "".join(g.name_and_type for g in battle.groups if g.mark == situation.fallen)
    return ", ".join(_CHANGES[change].format(fallen=fallen) for change in situation.changes)


def waited_prompt(battle: Battle, owner: int) -> Prompt:
    """Return the orders that play is waiting for from this owner."""
    return _assault_prompt(battle, owner) if battle.stage is Stage.ASSAULT else _round_prompt(battle, owner)


def _as_ordered(label: str) -> Action:
    return Action("go", label, detail="As already ordered", tone=Tone.MAIN, quick=True)


def _assault_prompt(battle: Battle, owner: int) -> Prompt:
    actions = (
        _as_ordered("Attack the colony" if battle.colony else "Carry on"),
        Action(
            "go.plan", "Choose how", tuple(_assault_form(battle, owner)), "Bombard, invade, both or neither"
        ),
    )
    text = f"The {'colony' if battle.colony else 'planet'} lies open. {_assault_plan(battle, owner)}"
    return Prompt("assault", OWNER_SEATS[owner], "Space is yours", actions, text, "orders for the assault")


def _round_prompt(battle: Battle, owner: int) -> Prompt:
    pace, changed = battle.owner(owner).orders.pace, _what_changed(battle, owner)
    after_mines = battle.stage is Stage.ORDERS and battle.phase is Phase.SPACE and battle.round == 1
    offers = [
        _as_ordered("Fight on" if battle.round > 1 else "Open fire"),
        Action("go.plan", "Give orders, then fight", tuple(_round_form(battle, owner))),
    ]
    offers += card_orders.this_round(battle, owner)
    held = _held_back(battle, owner)
    if battle.stage is Stage.ORDERS and not after_mines and _withdraw(battle, owner):
        detail = "Ships that a card stops will stay and fire" if held else "Each ship leaves on its turn"
        offers.append(Action("go.retreat", "Retreat the fleet", detail=detail, tone=Tone.GRAVE))
    if pace is Pace.EACH_ROUND:
        offers.append(
            Action("go.auto", "Fight until something changes", detail="Best by position: far fewer questions")
        )
    name = f"{'ground ' if battle.phase is Phase.GROUND else ''}round {max(1, battle.round)}"
    asked = f"{'screens' if after_mines and not changed else 'orders'} for {name}"
    key = f"{'screens' if after_mines else 'orders'}-{name.replace(' ', '-')}"
    text, wait = " ".join((*held, _situation(battle, owner))), asked
    if changed:
        text, wait = f"What changed: {changed}. {text}", f"{asked}: {changed}"
    return Prompt(key, OWNER_SEATS[owner], asked.capitalize(), tuple(offers), text, wait)


def standing_prompt(battle: Battle, owner: int) -> Prompt:
    orders = battle.owner(owner).orders
    fighting = priorities(battle, owner) or menus(orders, "doctrine")
    fighting += _screen(battle, owner) + _withdraw(battle, owner)
    fighting += [retreat_menu(battle, owner), *menus(orders, "pause")]
    forms = [
        ("orders", "Standing orders", "Targets, screens, when to retreat or pause", fighting),
        ("orders.pace", "Change pace", "How often you are asked", menus(orders, "pace", "can_retreat")),
    ]
    if battle.colony or battle.planet:
        siege = menus(orders, "landing", "guard_troops", "support")
        if owner % 2 == ATTACKING:
            siege = [*menus(orders, "assault"), bombard_to(orders), *menus(orders, "titan"), *siege]
        forms.append(("orders.colony", "Orders for the colony", "Bombardment, landings and support", siege))
    early = ["cloak", *(["mines"] if owner % 2 == DEFENDING else [])] if not battle.round else []
    details = [*menus(orders, *early, "sacrifice"), tech_wishes(orders)]
    forms.append(("orders.more", "Other orders", "Cloak, Mines, cargo and tech", details))
    actions = tuple(
        Action(name, title, tuple(form), detail, topic="orders") for name, title, detail, form in forms
    )
    actions, seat = (actions[0], *card_orders.actions(battle, owner), *actions[1:]), OWNER_SEATS[owner]
    # While the fleets gather, the fleet's own buttons come first.
    leading = 0 if battle.phase is Phase.MUSTER else None
    text = card_orders.summary(battle, owner)
    return Prompt(f"standing-{seat}", seat, "Your orders", actions, text, leading=leading)


def give_orders(battle: Battle, number: int, command: Command, dice: Dice, sink: Sink) -> None:
    owner = battle.owner(number)
    if command.action == "go.retreat":
        owner.set_orders(retreat=Retreat.NOW)
    if command.action.startswith(card_orders.THIS_ROUND):
        card_orders.decide(battle, number, command.action)
    if command.action == "go.auto":
        command = Command(command.action, {"pace": Pace.UNTIL_CHANGE.value})
    revise(battle, number, command)
    battle.waiting = tuple(other for other in battle.waiting if other != number)


def change_orders(battle: Battle, owner: int, command: Command, dice: Dice, sink: Sink) -> None:
    """Revise standing orders. A side that leaves the pace which asked it is no longer waited for."""
    before = battle.owner(owner).orders.pace
    revise(battle, owner, command)
    asked_by_pace = battle.stage is not Stage.BRIEFING and before in (Pace.EACH_ROUND, Pace.UNTIL_CHANGE)
    if asked_by_pace and battle.owner(owner).orders.pace not in (before, Pace.EACH_ROUND):
        battle.waiting = tuple(other for other in battle.waiting if other != owner)
    if battle.stage is Stage.FIRE:
        battle.owner(owner).retreating = should_retreat(battle, owner)
