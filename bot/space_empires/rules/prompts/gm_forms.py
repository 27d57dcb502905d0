"""What a GM can overrule. The forms are built from public knowledge, so they are the same for every seat."""

from msgspec.structs import replace

from bot.rules.core.names import fold
from bot.rules.core.prompts import Action, Choice, Field, Number, OneOf, SomeOf, Text, Tone
from bot.rules.core.seats import NEW_SEAT, SeatId
from bot.space_empires.rules.enums import (
    GROUP_SIZE,
    LONGEST_FLEET,
    OWNER_SEATS,
    SEATS,
    Experience,
    Fate,
    Phase,
    Tech,
    Terrain,
)
from bot.space_empires.rules.model.groups import Group, Position
from bot.space_empires.rules.model.state import SIDES, Battle, Stage
from bot.space_empires.rules.planet.colonies import FULL_COLONY, SIZES
from bot.space_empires.rules.prompts.fleets.allies import has_room
from bot.space_empires.rules.prompts.order_forms import group_choice
from bot.space_empires.rules.units.designs import LARGEST_MODIFIER

NO_COLONY = "none"
PARLEY = "parley"
_YES_NO = (Choice("true", "Yes"), Choice("false", "No"))
_UNITS = Text("fleet", "Units", LONGEST_FLEET, example="2 DD a1")
_TROOPS = Text("fleet", "Ground units", LONGEST_FLEET, example="2 Infantry")


def _flag(name: str, label: str, value: bool) -> OneOf:
    return OneOf(name, label, _YES_NO, str(value).lower())


def _on_groups(groups: list[Group], *fields: Field) -> tuple[Field, ...]:
    """Return a form that picks one Group, sets these fields, and can do the same to more Groups."""
    first = OneOf("group", "Group", tuple(map(group_choice, groups)))
    more = SomeOf("also", "The same for", first.choices, 0, len(groups))
    each = (
        replace(one, also=more.name) if isinstance(one, Number) and one.adjusts else one for one in fields
    )
    return (first, *each, more) if len(groups) > 1 else (first, *fields)


def _told_apart(named: list[tuple[SeatId, str]]) -> list[tuple[SeatId, str]]:
    """Return each seat with its name, and with the seat in that if any two are alike."""
    alike = len({fold(name) for _, name in named}) < len(named)
    return [(seat, f"{name} ({seat})" if alike else name) for seat, name in named]


def _side_names(battle: Battle) -> list[tuple[SeatId, str]]:
    return _told_apart([(SEATS[side], battle.side_name(side)) for side in SIDES])


def _group_edits(battle: Battle) -> list[Action]:
    shown = [
        g
        for g in battle.groups
        if g.position is not Position.HIDDEN and not g.design.guided and (g.count or g.lost)
    ]
    if not shown:
        return []
    counts = {group.mark: group.count for group in shown}
    count = Number("count", "Units left", 0, max(GROUP_SIZE, *counts.values()), adjusts=True, present=counts)
    damage = Number("damage", "Damage", 0, 9, adjusts=True, present={g.mark: g.damage for g in shown})
    stats = tuple(Choice(stat, stat.title()) for stat in ("attack", "defense", "hull"))
    modifier = (
        OneOf("stat", "Value", stats),
        Number("change", "Modifier", -LARGEST_MODIFIER, LARGEST_MODIFIER),
    )
    tech = (
        OneOf("tech", "Tech", tuple(Choice(tech.value, tech.label) for tech in Tech)),
        Number("level", "Level", 0, 7),
    )
    actions = [
        Action(
            "count",
            "Set a Group's size",
            _on_groups(shown, count),
            "Fewer are losses; more undo losses first",
            topic="token",
        ),
        Action("damage", "Set damage", _on_groups(shown, damage), topic="token"),
        Action(
            "modifier",
            "Modify a value",
            _on_groups(shown, *modifier),
            "For a card applied by hand",
            topic="token",
        ),
        Action(
            "remove",
            "Remove a Group",
            _on_groups(shown),
            "It does not count as lost",
            tone=Tone.GRAVE,
            topic="token",
        ),
        Action(
            "tech", "Set tech", _on_groups(shown, *tech), "Capped at what the unit can mount", topic="tech"
        ),
    ]
    seasoned = [group for group in shown if group.design.seasoned]
    if battle.options.experience and seasoned:
        ranks = OneOf(
            "experience", "Experience", tuple(Choice(rank.name.lower(), rank.label) for rank in Experience)
        )
        actions.insert(2, Action("experience", "Set experience", _on_groups(seasoned, ranks), topic="token"))
    return actions


def _field_edits(battle: Battle) -> list[Action]:
    kinds = tuple(Choice(terrain.value, terrain.label, terrain.effect) for terrain in Terrain)
    terrain = SomeOf("terrain", "Terrain", kinds, 0, len(kinds), tuple(t.value for t in battle.terrain))
    prizes = _flag("screen_prizes", "May a fresh prize be screened?", battle.options.screen_prizes)
    spoils = _flag("spoils", "Do captures yield tech?", battle.options.spoils)
    actions = [
        Action("terrain", "Set the terrain", (terrain,), topic="field"),
        Action("options", "Table options", (prizes, spoils), topic="field"),
    ]
    if battle.fate is Fate.STANDING:
        colony = battle.colony
        sizes = [
            Choice(str(cp), f"{cp} CP" if cp else "Newly founded", "Homeworld" if cp > FULL_COLONY else "")
            for cp in SIZES
        ]
        garrisoned = any(group.count and group.position is Position.SURFACE for group in battle.groups)
        if battle.space_winner is None and not (garrisoned or battle.landed):
            sizes.insert(0, Choice(NO_COLONY, "No colony"))
        owners = tuple(Choice(seat, name) for seat, name in _side_names(battle))
        form = (
            OneOf("cp", "Colony", tuple(sizes), str(colony.cp if colony else 5)),
            _flag("barren", "Barren?", bool(colony and colony.barren)),
            _flag("home_system", "In a home system?", bool(colony and colony.home_system)),
            OneOf(
                "original_owner",
                "Original owner",
                owners,
                colony.original_owner.value if colony else SEATS[1],
            ),
        )
        actions.insert(1, Action("colony", "Set the colony", form, topic="field"))
    return actions


def surrenders(battle: Battle, side: int) -> str:
    return "surrender" if len(battle.owners_of(side)) > 1 else "surrenders"


def edits(battle: Battle) -> list[Action]:
    narrate = Action("narrate", "Narrate", (Text("text", "What happens", 1000),), topic="narrate")
    if battle.stage is Stage.OVER:
        return [narrate]
    named = _side_names(battle)
    owners = _told_apart([(OWNER_SEATS[number], battle.owner(number).name) for number in battle.owners])
    side = OneOf("side", "Side", tuple(Choice(seat, name) for seat, name in owners))
    actions = _field_edits(battle)
    if battle.stage not in (Stage.MUSTER, Stage.CLOAK):
        actions = [*_group_edits(battle), *actions]
        if battle.phase is not Phase.BOMBARDMENT:
            units = _TROOPS if battle.phase is Phase.GROUND else _UNITS
            actions.append(
                Action("spawn", "Add units", (side, units), "They fire from the next round", topic="spawn")
            )
    cap = battle.options.round_cap
    if battle.phase in (Phase.MUSTER, Phase.APPROACH, Phase.SPACE) and battle.round < cap:
        due = Number("round", "Arriving in round", battle.round + 1, cap, min(cap, max(2, battle.round + 1)))
        actions.append(
            Action("wave", "Prepare reinforcements", (side, due, _UNITS), "Secret until then", topic="secret")
        )
        actions.append(Action("recall", "Cancel my reinforcements", topic="secret"))
    roomy = tuple(Choice(seat, name) for seat, name in named if has_room(battle, SEATS.index(seat)))
    if battle.stage is Stage.MUSTER and roomy and not battle.options.guided:
        form = (OneOf("side", "On the side of", roomy),)
        actions.append(Action("ally", "Add an ally", form, "A seat for another player", topic=NEW_SEAT))
    losers = (Choice(seat, f"{name} {surrenders(battle, SEATS.index(seat))}") for seat, name in named)
    endings = (Choice(PARLEY, "Parley"), *losers)
    return [
        *actions,
        narrate,
        Action("end", "End the battle", (OneOf("how", "How", endings),), tone=Tone.GRAVE, topic="end"),
    ]
