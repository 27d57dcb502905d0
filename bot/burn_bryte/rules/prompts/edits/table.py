"""What the GM can overrule about the ship and the battle, and prepare in secret."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.burn_bryte.rules.actions.labels import counted
from bot.burn_bryte.rules.enums import MOST_TOKENS, Ending, Phase, Side
from bot.burn_bryte.rules.flow import rounds
from bot.burn_bryte.rules.model import lookup
from bot.burn_bryte.rules.model.actors import Token, name_of
from bot.burn_bryte.rules.model.content import Deployment
from bot.burn_bryte.rules.model.events.rounds import Entrance
from bot.burn_bryte.rules.model.places import Aboard
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.burn_bryte.rules.prompts.edits.actors import SECRET, edit, piece_edits
from bot.burn_bryte.rules.prompts.edits.areas import area_edits
from bot.burn_bryte.rules.prompts.edits.naming import naming_edits
from bot.burn_bryte.rules.prompts.edits.objectives import objective_edits
from bot.burn_bryte.rules.prompts.enemies import ForceForm
from bot.burn_bryte.rules.prompts.offer import ChoiceField, Offer, actor_menu, place_code, switch, word_menu
from bot.burn_bryte.rules.setup import forces
from bot.rules.core.commands import Command
from bot.rules.core.prompts import Choice, Number, Text, Tone

MOST_RESERVES = 2 * MOST_TOKENS
MOST_COLLAPSE = 99

_HAZARDS = {
    ("fire", True): "is on fire",
    ("fire", False): "is not on fire",
    ("breach", 1): "is breached",
    ("breach", 0): "is not breached",
    ("damaged", True): "is damaged",
    ("damaged", False): "is not damaged",
    ("sealed", True): "is sealed",
    ("sealed", False): "is not sealed",
}
_ENDINGS = {
    Ending.PARLEY: "A parley",
    Ending.ENEMY_SURRENDER: "The enemy surrenders",
    Ending.CREW_SURRENDER: "The crew surrenders",
    Ending.ESCAPE: "The ship gets away",
}


def _room_code(room: Aboard) -> str:
    return place_code(room) if room.deck else str(room.room)


def _ship(battle: ShipBattle) -> Iterator[Offer]:
    ship = battle.ship
    numbered = [(Choice(str(index), room.plan.name), room) for index, room in enumerate(ship.rooms)]
    anywhere = ((Choice(_room_code(at), battle.place_name(at)), at) for at in lookup.rooms(battle))
    rooms = ChoiceField("room", "Room", (item for item in anywhere if not battle.is_open(item[1].deck)))
    magazines = ChoiceField("room", "Turret", (item for item in numbered if item[1].ammunition is not None))
    states = ((Choice(text.replace(" ", "-"), text.capitalize()), key) for key, text in _HAZARDS.items())
    hazards = ChoiceField("change", "It now", states)
    figures = (
        Number("mi_health", "MI Health", 0, ship.most_mi_health, ship.mi_health, adjusts=True),
        Number("shields", "Shields", 0, ship.most_shields, ship.shields, adjusts=True),
        Number("charges", "Escape charges", 0, battle.house.escape_charges, ship.charges, adjusts=True),
    )

    def numbers(play: Play, command: Command) -> str:
        ship.mi_health, ship.shields, ship.charges = (command.number(each.name) for each in figures)
        charges = counted(ship.charges, "escape charge")
        return (
            f"set {ship.name} to {ship.mi_health} MI Health, {counted(ship.shields, 'shield')} and {charges}."
        )

    def hazard(play: Play, command: Command) -> str:
        room, change = rooms.picked(command), hazards.picked(command)
        setattr(battle.room(room), *change)
        return f"ruled that {battle.place_name(room)} {_HAZARDS[change]}."

    def rearm(play: Play, command: Command) -> str:
        room = magazines.picked(command)
        assert room.module
        room.shots_fired = max(0, room.module.ammunition - command.number("shots"))
        return f"set {room.plan.name} to {counted(room.ammunition or 0, 'shot')}."

    if not battle.on_foot:
        yield edit("ship", "MI, shields and escape", "ship", figures, numbers)
    if rooms:
        yield edit("hazard", "Fire, breach, damage, seal", "ship", (rooms.field, hazards.field), hazard)
    if magazines and not battle.on_foot:
        left = {choice.value: room.ammunition for choice, room in numbered if room.ammunition is not None}
        yield edit(
            "ammunition",
            "Set ammunition",
            "ship",
            (magazines.field, Number("shots", "Shots", 0, 99, 99, adjusts=True, present=left)),
            rearm,
        )


def _table(battle: ShipBattle) -> Iterator[Offer]:
    pools = (
        Number("advantages", "Advantages", 0, battle.ship.livability, battle.advantages, adjusts=True),
        Number(
            "collapse",
            "Collapse Points",
            0,
            max(MOST_COLLAPSE, battle.collapse),
            battle.collapse,
            adjusts=True,
        ),
    )
    endings = word_menu(
        "ending", "How", {**_ENDINGS, Ending.ESCAPE: "The crew gets away"} if battle.on_foot else _ENDINGS
    )

    def points(play: Play, command: Command) -> str:
        battle.advantages, battle.collapse = (command.number(each.name) for each in pools)
        return f"set Advantages to {battle.advantages} and Collapse Points to {battle.collapse}."

    def end(play: Play, command: Command) -> str:
        rounds.finish(play, endings.picked(command))
        return "ended the battle."

    yield edit("points", "Advantages and Collapse", "points", pools, points)
    yield edit("end", "End by surrender or parley", "end", (endings.field,), end, Tone.GRAVE)


def _reserve_choice(index: int, force: Deployment) -> Choice:
    when = f"round {force.round}" if force.round else "hidden" if force.hidden else "at the start"
    return Choice(str(index), f"{force.name} ×{force.count}", f"{when}, {force.place or 'the usual place'}")


def _reserves(battle: ShipBattle) -> Iterator[Offer]:
    form = ForceForm(battle, MOST_TOKENS if len(battle.reserves) < MOST_RESERVES else 0)
    items: list[tuple[Choice, int | Token]] = [
        (_reserve_choice(index, force), index) for index, force in enumerate(battle.reserves)
    ]
    for token in battle.hidden if forces.room_for(battle) else ():
        where = f"hidden, {battle.place_name(token.place)}"
        items.append((Choice(f"token-{token.mark}", name_of(token), where), token))
    waiting = ChoiceField("reserve", "Which", items)
    fate = switch("reveal", "What now", "Reveal it", "Discard it", True)

    def prepare(play: Play, command: Command) -> str:
        arrival = command.number("round")
        battle.reserves.append(replace(form.force(command), round=arrival, hidden=not arrival))
        return SECRET

    def reveal(play: Play, command: Command) -> str:
        picked, shown = waiting.picked(command), fate.picked(command)
        if isinstance(picked, int):
            force = battle.reserves.pop(picked)
            if shown:
                forces.deploy(play, force, Entrance.REINFORCED)
        elif shown:
            forces.reveal(play, picked)
        else:
            battle.hidden.remove(picked)
        return "revealed what was hidden." if shown else SECRET

    if form.possible:
        arrival = Number("round", "Arrives in round (0: when revealed)", 0, battle.house.round_cap, 0)
        yield edit("prepare", "Hide tokens or reinforcements", "secret", (*form.fields, arrival), prepare)
    if waiting:
        yield edit("reveal", "Reveal or discard hidden tokens", "secret", (waiting.field, fate.field), reveal)


def _concealment(battle: ShipBattle) -> Iterator[Offer]:
    who = actor_menu(battle, battle.enemies)
    hidden = switch("hide", "Its health", "Hidden", "Shown", True)
    sides: dict[Side | None, str] = {None: "Nobody", Side.CREW: "The crew", Side.ENEMY: "The enemies"}
    unaware = word_menu("side", "Caught unaware", sides, battle.surprised)

    def veil(play: Play, command: Command) -> str:
        token = who.picked(command)
        token.health_hidden = hidden.picked(command)
        return f"{'hid' if token.health_hidden else 'showed'} {name_of(token)}'s health."

    def vanish(play: Play, command: Command) -> str:
        forces.hide(battle, who.picked(command))
        return SECRET

    def surprise(play: Play, command: Command) -> str:
        battle.surprised = unaware.picked(command)
        return SECRET

    if who:
        yield edit("veil", "Hide or show enemy health", "secret", (who.field, hidden.field), veil)
    # The last enemy would only come straight back, as the next wave.
    if len(battle.enemies) > 1 and len(battle.hidden) < MOST_TOKENS:
        yield edit("vanish", "Hide an enemy token", "secret", (who.field,), vanish)
    if battle.phase is Phase.LOBBY:
        yield edit("surprise", "Surprise", "secret", (unaware.field,), surprise)


def edits(battle: ShipBattle) -> list[Offer]:
    words = Text("text", "What happens", 1000, example="The hull groans.")
    narrate = edit(
        "narrate", "Narrate", "narrate", (words,), lambda _, command: f"narrates: {command.text('text')}"
    )
    if battle.phase is Phase.OVER:
        return [narrate]
    pieces = piece_edits(battle)
    # Only the first few are buttons.
    return [
        *pieces[:4],
        *naming_edits(battle),
        *pieces[4:],
        *objective_edits(battle),
        *area_edits(battle),
        *_ship(battle),
        *_reserves(battle),
        *_concealment(battle),
        narrate,
        *_table(battle),
    ]
