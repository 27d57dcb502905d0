"""Mustering for a skirmish: the defender says what is there, if anything, and one tap starts the fight."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.rules.core.commands import Command
from bot.rules.core.dice import Dice
from bot.rules.core.events import Noted, Sink
from bot.rules.core.prompts import Action, Choice, Field, Link, OneOf, Prompt, SomeOf, Text, Tone
from bot.space_empires.rules.enums import Pace, Terrain
from bot.space_empires.rules.model.state import ATTACKING, DEFENDING, Battle, Owner
from bot.space_empires.rules.planet.colonies import FULL_COLONY, SIZES, settled
from bot.space_empires.rules.prompts.fleets import muster, muster_forms
from bot.space_empires.rules.units.content import DefendedColony
from bot.space_empires.rules.units.fleets import NO_FLEET

DEFEND, NOTHING_THERE = "attack.defend", "attack.nothing"
"""The verbs of the defender's two buttons."""
FIGHT = "ready.kept"
HEX, COLONY, TERRAIN = "hex", "colony", "terrain"
_NO_COLONY = "none"
_COLONIES = (
    *(DefendedColony(cp=cp, barren=barren) for barren in (False, True) for cp in SIZES if cp <= FULL_COLONY),
    *(DefendedColony(cp=cp, homeworld=True) for cp in SIZES if cp >= FULL_COLONY),
)


def colony_code(colony: DefendedColony | None) -> str:
    """Return the value that stands for a colony in the hex's form."""
    if colony is None:
        return _NO_COLONY
    return f"{'home' if colony.homeworld else 'barren' if colony.barren else 'colony'}-{colony.cp}"


def colony_label(colony: DefendedColony) -> str:
    kind = "Homeworld" if colony.homeworld else "Barren colony" if colony.barren else "Colony"
    return f"{kind}, {f'{colony.cp} CP' if colony.cp else 'newly founded'}"


def _hex_fields(battle: Battle) -> tuple[Field, ...]:
    colonies = (Choice(colony_code(one), colony_label(one)) for one in _COLONIES)
    kinds = tuple(Choice(one.value, one.label) for one in Terrain)
    return (
        OneOf(
            COLONY, "Your colony there", (Choice(_NO_COLONY, "None"), *colonies), colony_code(battle.colony)
        ),
        SomeOf(TERRAIN, "Terrain", kinds, 0, len(kinds), tuple(one.value for one in battle.terrain)),
    )


def _hex_in_words(battle: Battle) -> str:
    parts = [
        *(one.label for one in battle.terrain),
        *([colony_label(battle.colony)] if battle.colony else []),
    ]
    return f"The hex: {'; '.join(parts) or 'open space, with no colony'}."


def _ways_to_fight(owner: Owner, usual: dict[str, Action]) -> Iterator[Action]:
    pace = owner.orders.pace
    label = "Fight" if pace is Pace.STANDING else f"Fight: {pace.label.lower()}, as last time"
    detail = "on standing orders, to the end" if pace is Pace.STANDING else ""
    yield Action(FIGHT, label, detail=detail, tone=Tone.MAIN)
    if pace is not Pace.STANDING:
        yield Action("ready.standing", "Fight on standing orders")
    paces, *rest = usual["ready"].fields
    assert isinstance(paces, OneOf)
    at_once = "To the end, with no look at the enemy"
    choices = tuple(
        replace(one, detail=at_once) if one.value == Pace.STANDING else one for one in paces.choices
    )
    yield Action("ready", "Fight at another pace", (replace(paces, choices=choices), *rest))


def prompt(battle: Battle, number: int) -> Prompt:
    """Return a side's muster. The defender's public buttons are the same whatever it has entered."""
    owner, usual = battle.owner(number), muster_forms.prompt(battle, number)
    actions = {action.name: action for action in usual.actions}
    first = list(_ways_to_fight(owner, actions)) if owner.fleet else []
    rest = [action for action in usual.actions if not action.name.startswith("ready")]
    if number != DEFENDING:
        return replace(usual, actions=(*first, *rest), leading=len(first) or None)
    if owner.fleet:
        first.append(Action(HEX, "Terrain or colony", _hex_fields(battle)))
    rest = [_with_hex(battle, action) if action.name == "fleet" else action for action in rest]
    links = (
        Link("Defend", DEFEND, Tone.MAIN),
        Link("Nothing there", NOTHING_THERE, Tone.PLAIN),
        *(replace(link, verb=DEFEND) if link.verb == muster.PICK_GROUPS else link for link in usual.links),
        Link("Nothing there", NOTHING_THERE),
    )
    return replace(
        usual,
        actions=(*first, *rest),
        text=f"{usual.text}\n{_hex_in_words(battle)}",
        wait="an answer",
        links=links,
        leading=len(first) or None,
    )


def _with_hex(battle: Battle, action: Action) -> Action:
    text = action.fields[0]
    assert isinstance(text, Text)
    hint = text.hint or f"For a colony by itself, write {NO_FLEET}"
    return replace(
        action, fields=(replace(text, from_file=False, hint=hint), *_hex_fields(battle)), quick=False
    )


def set_hex(battle: Battle, command: Command) -> None:
    """Take the terrain and colony from a command that has them."""
    if COLONY not in command.values:
        return
    picked = command.values[TERRAIN]
    terrain = tuple(one for one in Terrain if isinstance(picked, tuple) and one.value in picked)
    muster.check_terrain(battle, terrain)
    battle.terrain = terrain
    if (code := command.text(COLONY)) != colony_code(battle.colony):
        set_colony(battle, next((one for one in _COLONIES if colony_code(one) == code), None))
    battle.drop_figures()


def set_colony(battle: Battle, colony: DefendedColony | None) -> None:
    battle.colony, battle.starting_cp = colony and settled(colony), colony.cp if colony else 0
    battle.drop_figures()


def enter_fleet(battle: Battle, number: int, command: Command, dice: Dice, sink: Sink) -> None:
    if COLONY in command.values:
        trial = battle.copy()
        set_hex(trial, command)
        muster.enter_fleet(trial, number, command, dice, [])
        set_hex(battle, command)
    muster.enter_fleet(battle, number, command, dice, sink)


def change_hex(battle: Battle, number: int, command: Command, dice: Dice, sink: Sink) -> None:
    owner, trial = battle.owner(number), battle.copy()
    assert owner.fleet
    set_hex(trial, command)
    # A roster's notes are all about the colony.
    fleet = muster.checked(trial, number, replace(owner.fleet, notes=()))
    set_hex(battle, command)
    owner.fleet = fleet if owner.detachment else owner.fleet


def confirm(battle: Battle, number: int, command: Command, dice: Dice, sink: Sink) -> None:
    """Get ready. A skirmish may show no map, so its terrain is told."""
    muster.confirm(battle, number, command, dice, sink)
    if battle.options.skirmish and number != ATTACKING and battle.terrain:
        sink.append(Noted(f"Terrain: {', '.join(one.label for one in battle.terrain)}."))
