"""The forms for a ship or a site, and for each of its rooms."""

from functools import partial

from msgspec.structs import replace

from bot.burn_bryte.preparing import forms, mapping, rooms
from bot.burn_bryte.preparing.forms import Answers, Form, ListItem, Section, fixed, number, one, text, words
from bot.burn_bryte.rules.enums import MOST_ROOMS, Bearing, Look, Station, Terrain
from bot.burn_bryte.rules.model.content import Library, RoomPlan, ShipPlan, Site, SiteMap
from bot.burn_bryte.rules.model.grid import cells, extent
from bot.burn_bryte.rules.model.terrain import CHOICES, split_terrain, terrain_words
from bot.narration.english import count, joined, listing
from bot.rules.core.names import find
from bot.rules.core.prompts import Choice, Field, OneOf
from bot.rules.core.refusals import BadContent, PastLimit

Plan = ShipPlan | Site

NEW_SHIP = (
    RoomPlan(name="Cockpit", station=Station.COCKPIT, x=1, y=0),
    RoomPlan(name="Hold", x=1, y=1),
    RoomPlan(name="Airlock", station=Station.AIRLOCK, facing=Bearing.PORT, x=0, y=1),
    RoomPlan(name="MI Jack", station=Station.JACK, x=2, y=1),
    RoomPlan(name="Engine", station=Station.ENGINE, x=1, y=2),
)
NEW_SITE = (RoomPlan(name="Entrance", station=Station.AIRLOCK, x=0, y=0),)

_MODULE = "module:"
"""Before a module's name, as the value of what a room is for."""


def basics(plan: Plan) -> Form:
    fields: list[Field] = [forms.name(plan)]
    if isinstance(plan, ShipPlan):
        fields += [
            number(plan, "mi_health", "MI Health", "8"),
            number(plan, "livability", "Livability: the most Advantages held", "3"),
            number(plan, "shields", "Shields", "2"),
        ]
    else:
        looks = [Choice(look.value, f"Open: {look}", "Areas that adjoin, with no doors") for look in Look]
        fields.append(one(plan, "look", "What it is like", looks, "Indoors: rooms and doors"))

    def apply(answers: Answers) -> Plan:
        changed = forms.updated(plan, answers)
        if not _is_open(changed) or _grid(changed):
            return changed
        return replace(changed, rooms=tuple(replace(room, doors=()) for room in changed.rooms))

    return Form("Basics", [*fields, text(plan, "description", "Description", 300)], apply)


def _is_open(plan: Plan) -> bool:
    return isinstance(plan, Site) and plan.look is not None


def _grid(plan: Plan) -> SiteMap | None:
    return plan.map if isinstance(plan, Site) else None


def _noun(plan: Plan) -> str:
    return "area" if _is_open(plan) else "room"


def _a_part(plan: Plan) -> str:
    return "an area" if _is_open(plan) else "a room"


def _uses(library: Library, plan: Plan) -> list[Choice]:
    plain = Choice(Station.HOLD.value, f"Plain {_noun(plan)}")
    if isinstance(plan, Site):
        return [plain, Choice(Station.AIRLOCK.value, "Way in")]
    stations = fixed(each for each in Station if each not in (Station.HOLD, Station.MODULE))
    modules = (Choice(_MODULE + m.value, m.label, m.detail) for m in forms.entries(library.modules))
    return [plain, *stations, *modules]


def _use_of(room: RoomPlan) -> str:
    return _MODULE + room.module if room.module else room.station.value


def _as_keys(use: str) -> dict[str, str]:
    module = use.removeprefix(_MODULE)
    return {"station": use, "module": ""} if module == use else {"station": "module", "module": module}


def _size(room: RoomPlan) -> list[Field]:
    return [number(room, "width", "Width, in cells", "1"), number(room, "height", "Height, in cells", "1")]


def _as_named(plan: Plan, room: RoomPlan) -> RoomPlan:
    """A site's room, with any terrain that was typed in its name, as in "Stalls (cover)"."""
    name, typed = split_terrain(room.name)
    if isinstance(plan, ShipPlan) or not typed:
        return room
    return replace(
        room, name=name, terrain=tuple(each for each in Terrain if each in (*typed, *room.terrain))
    )


def _placing(plan: Plan, index: int, room: RoomPlan, label: str) -> Form:
    """The form that puts a room beside another: a new room, if `index` is past the last."""
    others = forms.swapped(plan.rooms, index)
    beside = OneOf("beside", "Next to", tuple(forms.named(each.name for each in others)), others[-1].name)
    side = OneOf("side", "On which side", tuple(Choice(*each) for each in rooms.SIDES.items()), "right")
    own = ([text(room, "name", "Name", required=True)] if index == len(plan.rooms) else []) + _size(room)

    def apply(answers: Answers) -> Plan:
        changed = _as_named(plan, forms.updated(room, {field.name: answers[field.name] for field in own}))
        anchor = find(answers["beside"], others, lambda each: (each.name,), "room")
        if index == len(plan.rooms) and answers["side"] in ("left", "right", "down"):
            facing = {"left": Bearing.PORT, "right": Bearing.STARBOARD, "down": Bearing.AFT}[answers["side"]]
            changed = replace(changed, facing=facing) if _points(plan, changed) else changed
        return replace(plan, rooms=rooms.put_beside(plan.rooms, index, changed, anchor, answers["side"]))

    return Form(label, [*own[:-2], beside, side, *own[-2:]], apply)


def _points(plan: Plan, room: RoomPlan) -> bool:
    return isinstance(plan, ShipPlan) and room.station in (Station.MODULE, Station.AIRLOCK)


def _adding(plan: Plan, use: str) -> Form:
    if len(plan.rooms) >= MOST_ROOMS:
        raise PastLimit(f"A plan has at most {MOST_ROOMS} {_noun(plan)}s.", "Remove one first.")
    room = forms.updated(RoomPlan(name="Room", x=0, y=0), _as_keys(use))
    name = room.module or ("" if room.station is Station.HOLD else words(room.station))
    return _placing(plan, len(plan.rooms), replace(room, name=name), f"Add {_a_part(plan)}")


def _room_forms(library: Library, plan: Plan, index: int) -> list[Form]:
    room, uses = plan.rooms[index], _uses(library, plan)

    def change(answers: Answers) -> Plan:
        keys = {key: answer for key, answer in answers.items() if key != "use"}
        if "use" in answers:
            keys |= _as_keys(answers["use"])
        return replace(plan, rooms=rooms.put(plan.rooms, index, _as_named(plan, forms.updated(room, keys))))

    def join(answers: Answers) -> Plan:
        return replace(plan, rooms=rooms.with_doors(plan.rooms, index, answers["doors"]))

    naming: list[Field] = [
        text(room, "name", "Name", required=True),
        OneOf("use", "What it is", tuple(uses), _use_of(room)),
    ]
    if isinstance(plan, ShipPlan):
        naming.append(one(room, "facing", "Where a turret points or an airlock opens", fixed(Bearing)))
    else:
        naming.append(forms.some("terrain", "Terrain (house rules)", CHOICES, room.terrain, len(CHOICES)))
    corner = [
        number(room, "x", "Column, from 0 at the left", "0"),
        number(room, "y", "Row, from 0 at the top", "0"),
    ]
    offered = [Form("Edit", naming, change)]
    if not _grid(plan):
        offered.append(Form("Size and cell", [*_size(room), *corner], change))
    if others := forms.named(each.name for each in forms.swapped(plan.rooms, index)):
        title, label = ("Ways", "Adjoins") if _is_open(plan) else ("Doors", "Doors to")
        doors = forms.some("doors", label, others, rooms.neighbours(plan.rooms, index), MOST_ROOMS)
        if not _grid(plan):
            offered.append(_placing(plan, index, room, "Move"))
        if _grid(plan) or not _is_open(plan):
            offered.append(Form(title, [doors], join))
    return offered


def _removed(plan: Plan, index: int) -> Plan:
    least = 4 if isinstance(plan, ShipPlan) else 1
    if len(plan.rooms) <= least:
        raise BadContent(f"It needs at least {count(least, _noun(plan))}.", "Add another first.")
    return replace(plan, rooms=rooms.without(plan.rooms, index))


def _item(library: Library, plan: Plan, index: int) -> ListItem:
    room, joins = plan.rooms[index], "adjoins" if _is_open(plan) else "doors to"
    detail = joined(
        room.module
        or (room.station is not Station.HOLD and ("Way in" if _is_open(plan) else words(room.station))),
        terrain_words(room),
        _points(plan, room) and f"facing {room.facing}",
        cells(room) if _grid(plan) else f"{room.width} by {room.height} at column {room.x}, row {room.y}",
        f"{joins} {listing(rooms.neighbours(plan.rooms, index)) or 'nowhere'}",
    )
    return ListItem(
        room.name, detail, partial(_room_forms, library, plan, index), partial(_removed, plan, index)
    )


def sections(library: Library, plan: Plan) -> list[Section]:
    figures = (
        isinstance(plan, ShipPlan)
        and f"MI Health {plan.mi_health}, livability {plan.livability}, shields {plan.shields}"
    )
    told = [
        joined(figures, f"{len(plan.rooms)} of at most {MOST_ROOMS} {_noun(plan)}s.", by=". "),
        plan.description,
    ]
    items = [_item(library, plan, index) for index in range(len(plan.rooms))]
    if isinstance(plan, Site) and plan.map:
        told.append(
            f"The grid runs from {extent(plan.map)}. Pick {_a_part(plan)} below to change where it leads."
        )
        return [Section("Rooms", told, [mapping.placing(plan, plan.map), basics(plan)], items, _a_part(plan))]
    return [
        Section(
            "Rooms", told, [basics(plan)], items, _a_part(plan), _uses(library, plan), partial(_adding, plan)
        )
    ]
