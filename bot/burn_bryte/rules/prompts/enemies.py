"""The GM runs the enemies: spawning, declaring, spending Collapse Points and planning phase 3."""

from collections.abc import Callable

from bot.burn_bryte.rules.actions.labels import counted, declaration
from bot.burn_bryte.rules.combat import declarations
from bot.burn_bryte.rules.combat.movement import moves_before_acting, speed_of, token_moves
from bot.burn_bryte.rules.combat.threats import lands_from_any
from bot.burn_bryte.rules.enums import Aim, Body, Harm, Phase, Side
from bot.burn_bryte.rules.flow.resolution import plan_of
from bot.burn_bryte.rules.model.actors import SHIP, Intent, Plan, Token, name_of
from bot.burn_bryte.rules.model.content import Deployment, StatBlock
from bot.burn_bryte.rules.model.doorways import beside
from bot.burn_bryte.rules.model.lookup import blocks_of, places
from bot.burn_bryte.rules.model.places import Aboard
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.burn_bryte.rules.prompts.offer import ChoiceField, Offer, place_items, place_menu, switch, word_menu
from bot.burn_bryte.rules.setup import forces
from bot.rules.core.commands import Command
from bot.rules.core.prompts import Action, Choice, Field, Number

HARMS: dict[Harm | None, str] = {
    None: "Roll the d6",
    Harm.MI: "The MI loses 1 Health",
    Harm.FIRE: "Fire",
    Harm.BREACH: "Hull breach",
    Harm.MODULE: "Damaged module",
}


def _entry_menu(battle: ShipBattle) -> ChoiceField[tuple[Side, StatBlock]]:
    entries = (
        (Choice(f"{side}:{block.name}", block.name, f"{block.rating} {side} ({block.body})"), (side, block))
        for side in (Side.ENEMY, Side.ALLY)
        for block in blocks_of(battle.library, side)
        if not battle.on_foot or block.body in (Body.CREATURE, Body.SPACE_CREATURE)
    )
    return ChoiceField("entry", "Enemy or ally", entries)


class ForceForm:
    """The fields that describe some new tokens."""

    def __init__(self, battle: ShipBattle, most: int) -> None:
        self._battle = battle
        self._entry = _entry_menu(battle)
        self._place = place_menu(battle, "place", "Where", places(battle), "The usual place for its kind")
        self._health = switch("hide", "An enemy's health", "Hidden", "Shown", False)
        self.possible = bool(self._entry) and most > 0
        count = Number("count", "How many", 1, most, 1)
        self.fields: tuple[Field, ...] = (self._entry.field, count, self._place.field, self._health.field)

    def force(self, command: Command) -> Deployment:
        (side, block), place = self._entry.picked(command), self._place.picked(command)
        return Deployment(
            name=block.name,
            side=side,
            count=command.number("count"),
            place=self._battle.place_name(place) if place else "",
            hide_health=self._health.picked(command),
        )


def spawning(battle: ShipBattle) -> list[Offer]:
    form = ForceForm(battle, forces.room_for(battle))
    action = Action("spawn", "Spawn", form.fields, "Bring in enemies or allies.", topic="spawn")
    offer = Offer(action, lambda play, command: forces.deploy(play, form.force(command)))
    return [offer] if form.possible else []


def _choices(battle: ShipBattle, enemy: Token, intents: list[Intent]) -> list[Choice]:
    moves, name, found = (
        moves_before_acting(battle, enemy, enemy.place, speed_of(battle, enemy)),
        name_of(enemy),
        [],
    )
    for intent in intents:
        remarks = [counted(intent.cost, "Collapse Point")] if intent.cost else []
        if intent.aim is not Aim.DOCK and not lands_from_any(battle, intent, moves):
            remarks.append("out of range for now")
        ability = enemy.abilities.index(intent.ability) + 1 if intent.ability else 0
        code = f"{enemy.mark}.{intent.aim}.{intent.target}.{ability}"
        found.append(Choice(code, f"{name}: {declaration(battle, intent)}", ", ".join(remarks)))
    return found


def _for_every_enemy(
    battle: ShipBattle, label: str, intents_of: Callable[[ShipBattle, Token], list[Intent]]
) -> ChoiceField[tuple[Token, Intent]]:
    items: list[tuple[Choice, tuple[Token, Intent]]] = []
    for enemy in battle.enemies:
        intents = intents_of(battle, enemy)
        items += zip(_choices(battle, enemy, intents), [(enemy, each) for each in intents], strict=True)
    return ChoiceField("what", label, items)


def declaring(battle: ShipBattle, enemy: Token) -> Offer:
    actions = declarations.free_actions(battle, enemy)
    items = zip(_choices(battle, enemy, actions), actions, strict=True)
    menu = ChoiceField("action", "Its action", items, next(iter(enemy.intents), None))

    def run(play: Play, command: Command) -> None:
        enemy.intents = declarations.as_its_action(enemy, menu.picked(command))

    detail = "Replaces its draft, and frees any Collapse Points promised to it."
    return Offer(
        Action(
            f"declare.{enemy.mark}", f"Declare for {name_of(enemy)}", (menu.field,), detail, topic="declare"
        ),
        run,
    )


def spending(battle: ShipBattle) -> list[Offer]:
    if not declarations.can_spend(battle):
        return []
    found = []
    if bought := _for_every_enemy(battle, "Ability or extra attack", declarations.purchases):
        detail = f"You have {declarations.unspent_points(battle)} to spend."
        action = Action("spend", "Spend Collapse Points", (bought.field,), detail, topic="collapse")
        found.append(Offer(action, lambda play, command: declarations.buy(play, *bought.picked(command))))
    can_change = battle.phase is Phase.CREW and battle.collapse >= declarations.CHANGE_COST
    if can_change and (fresh := _for_every_enemy(battle, "New action", declarations.free_actions)):
        detail = "Costs 1 Collapse Point. House rule."
        action = Action("redeclare", "Change a declaration", (fresh.field,), detail, topic="collapse")
        found.append(Offer(action, lambda play, command: declarations.change(play, *fresh.picked(command))))
    return found


def planning(battle: ShipBattle, enemy: Token) -> Offer:
    plan = plan_of(battle, enemy)
    speed = speed_of(battle, enemy)
    reachable = moves_before_acting(battle, enemy, enemy.place, speed)
    before = ChoiceField("before", "Move before acting", place_items(battle, reachable), plan.before)
    onward = list(token_moves(battle, enemy, enemy.place, speed))
    if isinstance(enemy.place, Aboard) and any(intent.aim is Aim.FORCE for intent in enemy.intents):
        onward += [room for room in beside(battle, enemy.place) if room not in onward]
    onward += [plan.after] if plan.after and plan.after not in onward else []
    after = place_menu(battle, "after", "Then, if it has speed left", onward, "Stay", plan.after)
    live = [intent for intent in enemy.intents if not intent.stopped]
    points = sum(intent.damage for intent in live if intent.target == SHIP)
    harms = [
        word_menu(
            f"harm{n + 1}", f"Damage point {n + 1}", HARMS, plan.harms[n] if n < len(plan.harms) else None
        )
        for n in range(min(points, 4))
    ]
    rooms = map(Aboard, range(len(battle.ship.rooms)))
    struck = None if plan.room is None else Aboard(plan.room)
    room = place_menu(battle, "room", "Room that is hit", rooms, "One that faces it", struck)
    unload = switch("unload", "Its troops", "Unload at once", "Keep them aboard", plan.unload)
    docks = any(intent.aim is Aim.DOCK for intent in live)
    fields = (before.field, after.field, *(harm.field for harm in harms))
    if harms:
        fields += (room.field,)
    if docks:
        fields += (unload.field,)

    def run(play: Play, command: Command) -> None:
        hit = room.picked(command) if harms else None
        enemy.plan = Plan(
            before=before.picked(command),
            after=after.picked(command),
            harms=tuple(harm.picked(command) for harm in harms),
            room=hit.room if isinstance(hit, Aboard) else None,
            unload=not docks or unload.picked(command),
        )

    return Offer(Action(f"move.{enemy.mark}", f"Change {name_of(enemy)}", fields, topic="move"), run)
