"""Starting a battle, and each side's private entry of its fleet."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from bot.rules.core.commands import Command
from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.rules.core.refusals import BadContent, NotOffered, Refusal
from bot.space_empires.rules.enums import (
    OWNER_SEATS,
    SEATS,
    Force,
    Pace,
    Tech,
    Terrain,
    Trait,
    UnitKind,
)
from bot.space_empires.rules.flow.forces import apply_forces
from bot.space_empires.rules.flow.opening_figures import figures_on_either_side, own_figures
from bot.space_empires.rules.model.empires import Detachment, SavedFleet
from bot.space_empires.rules.model.orders import Retreat
from bot.space_empires.rules.model.state import ATTACKING, DEFENDING, Battle, Owner
from bot.space_empires.rules.notation.lexer import unit_names
from bot.space_empires.rules.notation.parser import parse
from bot.space_empires.rules.notation.phrase import EXAMPLE
from bot.space_empires.rules.notation.read_back import read_back
from bot.space_empires.rules.notation.readers.cards import writable
from bot.space_empires.rules.planet.colonies import settled
from bot.space_empires.rules.prompts.fleets import kept_cards, saved_names
from bot.space_empires.rules.prompts.fleets.allies import add_ally
from bot.space_empires.rules.prompts.order_forms import revise
from bot.space_empires.rules.units.amendments import Amendment, amendments
from bot.space_empires.rules.units.cards import has_special, scenario_cards
from bot.space_empires.rules.units.content import CardKind, Content, Scenario
from bot.space_empires.rules.units.designs import fit
from bot.space_empires.rules.units.effects import AIMS, BOOK_RETREATS
from bot.space_empires.rules.units.fleets import Fleet, check_berths, write
from bot.space_empires.rules.units.forces import attribute_of, check_opponents, check_role, force_of
from bot.space_empires.rules.units.legality import check_advantages, check_table, most_advantages
from bot.space_empires.rules.view.secrets import default_orders

SAVE = "fleet.keep"
"""The verb of the button that saves a fleet from its read-back."""
PICK_GROUPS = "empire.pick"
"""The verb of the button that lists the roster, to tick Groups in."""
GROUPS = "groups"
"""The action that names Groups of the roster. The rules hold no roster, so whatever keeps it answers."""


def start(content: Content, scenario: Scenario) -> Battle:
    militia = next((unit for unit in content.units if Trait.MILITIA in unit.traits), None)
    if militia is None:
        raise BadContent("No unit has the militia trait.", "Give it to the ground unit that colonies muster.")
    colony = settled(scenario.colony) if scenario.colony else None

    def side(index: int, name: str) -> Owner:
        return Owner(name, replace(default_orders(index), pace=scenario.pace))

    battle = Battle(
        options=replace(scenario, attacker="", defender="", terrain=(), colony=None, planet=False, allies=()),
        units=content.units,
        militia=fit(militia, {}),
        sides=(side(ATTACKING, scenario.attacker_name), side(DEFENDING, scenario.defender_name)),
        groups=[],
        terrain=tuple(dict.fromkeys(scenario.terrain)),
        colony=colony,
        starting_cp=colony.cp if colony else 0,
        planet=scenario.planet and colony is None,
        deck=content.cards,
        table=scenario_cards(scenario.cards, content.cards),
    )
    check_terrain(battle, battle.terrain)
    fleets = {ATTACKING: scenario.attacker, DEFENDING: scenario.defender}
    for ally in scenario.allies:
        fleets[add_ally(battle, SEATS.index(ally.side), ally.name)] = ally.fleet
    if unknown := set(scenario.autopilot) - {OWNER_SEATS[number] for number in fleets}:
        raise BadContent(
            f"The battle has no “{min(unknown)}” for the autopilot.", "Name attacker or defender."
        )
    for number, text in fleets.items():
        if text.strip():
            _take(battle.owner(number), read_fleet(battle, number, text))
    if not scenario.enemy_hint:
        apply_forces(battle)
    return battle


def check_terrain(battle: Battle, terrain: Sequence[Terrain]) -> None:
    """Refuse terrain that the Scenario cards forbid, or that this battle's library has no card for."""
    check_table(battle.table, terrain)
    known = {card.name for card in battle.deck if card.kind is CardKind.TERRAIN}
    for kind in list(Terrain)[list(Terrain).index(Terrain.PLASMA_STORM) :]:
        if kind in terrain and kind.label not in known:
            raise BadContent(f"This battle's library has no {kind.label}.", "Start a new battle to use it.")


def _take(owner: Owner, fleet: Fleet) -> None:
    owner.fleet = fleet
    owner.set_orders(cards=fleet.orders)
    if (by_book := has_special(fleet.cards, *BOOK_RETREATS)) or owner.orders.retreat is Retreat.BOOK:
        owner.set_orders(retreat=Retreat.BOOK if by_book else Retreat.NEVER)


def read_fleet(battle: Battle, owner: int, text: str) -> Fleet:
    """A fleet that this owner could bring to this battle."""
    kept = kept_cards.of_empire(battle, owner)
    return checked(battle, owner, parse(text, battle.units, battle.deck, battle.table, kept))


def checked(battle: Battle, owner: int, fleet: Fleet) -> Fleet:
    kept_cards.check_kept(fleet, kept_cards.of_empire(battle, owner), battle.table)
    check_advantages(fleet, battle.table)
    check_role(fleet, owner % 2 == ATTACKING, battle.colony is not None)
    # Only a fleet that the scenario gave is no secret, and so can be a reason to refuse this one.
    others = (battle.owner(number) for number in battle.owners if number != owner)
    check_opponents(
        [fleet, *(one.fleet for one in others if one.fleet and not one.typed)], battle.options.experience
    )
    if not fleet.squadrons and not (owner == DEFENDING and (battle.colony or battle.planet)):
        raise BadContent(
            f"The {SEATS[owner % 2]}'s fleet is empty.", f"Write its Groups like this: {EXAMPLE}."
        )
    settled_on = battle.colony is not None or (force_of(fleet) is Force.ALIENS and bool(attribute_of(fleet)))
    check_berths(fleet.squadrons, owner % 2 == ATTACKING, settled_on)
    return replace(fleet, notes=(*fleet.notes, *_warnings(battle, owner, fleet)))


def _warnings(battle: Battle, owner: int, fleet: Fleet) -> Iterator[str]:
    designs = [squadron.design for squadron in fleet.squadrons]
    kinds = {design.unit.kind for design in designs}
    if not battle.options.experience and any(squadron.experience for squadron in fleet.squadrons):
        yield "This battle does not use experience, so every Group fights as Green."
    if owner % 2 != ATTACKING:
        return
    public = None if battle.sides[DEFENDING].typed else battle.sides[DEFENDING].fleet
    aliens = battle.planet and public and force_of(public) is Force.ALIENS
    barren = aliens or (battle.colony and battle.colony.barren)
    if UnitKind.GROUND in kinds and battle.colony and battle.colony.force is Force.REPLICATORS:
        yield "A Replicator colony cannot be invaded, so these troops will not land."
    if aliens and UnitKind.GROUND not in kinds:
        yield "Taking the planet from its Militia also needs troops, and terraform1."
    if barren and UnitKind.GROUND in kinds and not any(design.level(Tech.TERRAFORM) for design in designs):
        yield "The planet is Barren, so these troops cannot land. If you have Terraforming, write terraform1."


def saved_fleets(battle: Battle, owner: int) -> tuple[list[SavedFleet], list[str]]:
    """The empire's fleets that could come to this battle, and a line on each that could not."""
    usable, unusable = [], []
    empire = battle.owner(owner).empire
    for saved in empire.fleets if empire else ():
        try:
            read_fleet(battle, owner, saved.notation)
            usable.append(saved)
        except Refusal as refusal:
            unusable.append(f"Your saved fleet {saved.name} cannot be used here. {refusal.cause}")
    return usable, unusable


def open_enemy(battle: Battle, owner: int) -> Fleet | None:
    """Return the scenario's fleet on the other side, if this owner may retype it."""
    enemy = battle.sides[1 - owner % 2]
    return enemy.fleet if battle.options.enemy_hint and owner < len(SEATS) and not enemy.typed else None


def open_amendments(battle: Battle, number: int) -> list[Amendment]:
    owner = battle.owner(number)
    if not (owner.fleet and owner.typed) or owner.detachment:
        return []
    return list(
        amendments(owner.fleet, battle.options.experience, owner.empire.known if owner.empire else {})
    )


def amended(battle: Battle, owner: int, action: str) -> Fleet:
    fleet = next(one.fleet for one in open_amendments(battle, owner) if action == f"amend.{one.name}")
    return replace(fleet, notes=tuple(_warnings(battle, owner, fleet)))


def _contents(fleet: Fleet | None) -> object:
    return fleet and (fleet.squadrons, sorted(card.name for card in fleet.cards))


def enter_fleet(battle: Battle, number: int, command: Command, dice: Dice, sink: Sink) -> None:
    owner = battle.owner(number)
    origin: SavedFleet | None
    if command.action == "saved":
        origin = next(one for one in saved_fleets(battle, number)[0] if one.name == command.text("saved"))
    else:
        origin = saved_names.meant(battle, owner, command.text("fleet"))
    text = origin.notation if origin else command.text("fleet")
    before, orders = _contents(owner.fleet), owner.orders.cards
    _enter(battle, number, command, lambda trial: read_fleet(trial, number, text))
    if command.action == "saved" and _contents(owner.fleet) == before:
        # A saved fleet leaves out the empire's cards, so saving this one would otherwise reset their orders.
        owner.set_orders(cards=orders)
    owner.origin, owner.detachment = origin, None


def enter_groups(battle: Battle, number: int, command: Command, fleet: Fleet, sent: Detachment) -> None:
    """Answer a command with the Groups that it names in the owner's roster."""
    _enter(battle, number, command, lambda trial: checked(trial, number, fleet))
    battle.owner(number).origin, battle.owner(number).detachment = None, sent


def refuse_groups(battle: Battle, number: int, command: Command, dice: Dice, sink: Sink) -> None:
    raise NotOffered("Only an empire's own player can bring its Groups.", "Type a fleet instead.")


def recall_groups(owner: Owner) -> None:
    """Take any Groups of a roster out of a side that is still mustering."""
    if owner.detachment:
        owner.fleet, owner.detachment, owner.typed, owner.ready = None, None, False, False


def _enter(battle: Battle, number: int, command: Command, read: Callable[[Battle], Fleet]) -> None:
    owner, trial, other = battle.owner(number), battle.copy(), 1 - number % 2
    if typed := str(command.values.get("enemy", "")).strip():
        _take(trial.sides[other], _read_enemy(trial, other, typed))
    _take(owner, read(trial))
    if typed and (enemy := trial.sides[other].fleet):
        foe, force = battle.sides[other], force_of(enemy)
        if foe.fleet and force is not force_of(foe.fleet):
            foe.name = force.title() if force else "Alien Player"
        _take(foe, enemy)
    owner.typed = True


def _read_enemy(battle: Battle, side: int, text: str) -> Fleet:
    fleet = read_fleet(battle, side, text)
    if not (force_of(fleet) or has_special(fleet.cards, *AIMS)):
        raise BadContent("That enemy is not a force that plays itself.", f"{battle.options.enemy_hint}.")
    return fleet


def add_cards(battle: Battle, number: int, command: Command, dice: Dice, sink: Sink) -> None:
    """Read the fleet again with these cards. With no room for it, an Advantage replaces the last."""
    owner = battle.owner(number)
    assert owner.fleet
    added = [card for card in battle.deck if card.name in command.values.values()]
    cards = list(owner.fleet.cards)
    held = [card for card in cards if card.kind is CardKind.ADVANTAGE]
    full = len(held) >= most_advantages(battle.table)
    if full and any(card.kind is CardKind.ADVANTAGE for card in added):
        cards.remove(held[-1])
    names = unit_names(battle.units, battle.deck)
    cards += [writable(card, names) for card in added]
    _take(owner, read_fleet(battle, number, write(owner.fleet.squadrons, cards, owner.orders.cards)))


def amend(battle: Battle, owner: int, command: Command, dice: Dice, sink: Sink) -> None:
    battle.owner(owner).fleet = amended(battle, owner, command.action)


def confirm(battle: Battle, owner: int, command: Command, dice: Dice, sink: Sink) -> None:
    named = {"ready.usual": battle.options.pace, "ready.change": Pace.UNTIL_CHANGE}
    named["ready.kept"] = battle.owner(owner).orders.pace
    pace = named.get(command.action, Pace.STANDING)
    revise(battle, owner, command if command.values else Command("ready", {"pace": pace.value}))
    battle.owner(owner).ready = True


def echo(battle: Battle, command: Command) -> str:
    """How the fleet in a command is read, for whoever typed it, or nothing if the command has none."""
    typed = command.values.get("fleet")
    if not isinstance(typed, str):
        return ""
    origins = [battle.owner(number).origin for number in battle.owners] if command.action == "fleet" else []
    if any(origin and saved_names.is_name_of(battle, origin, typed) for origin in origins):
        return f"The saved fleet {typed}"
    try:
        fleet = parse(typed, battle.units, battle.deck, battle.table)
    except Refusal:  # It has been accepted, so it is something that only its empire can read.
        return typed
    if isinstance(seat := command.values.get("side"), str):
        figures = own_figures(battle, OWNER_SEATS.index(seat), fleet)
    else:
        figures = figures_on_either_side(battle, fleet)
    return read_back(fleet, figures, battle.options.experience)
