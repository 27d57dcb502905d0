"""Putting rooms right, and sealing them."""

from collections.abc import Callable

from bot.burn_bryte.rules.actions.tasks.record import Operand, Situation, TaskRule
from bot.burn_bryte.rules.combat.ship_damage import note_change
from bot.burn_bryte.rules.enums import Skill, Task
from bot.burn_bryte.rules.model.actors import Actor, Attempt, Crewmate, TurnAction
from bot.burn_bryte.rules.model.decks import Room
from bot.burn_bryte.rules.model.events.harm import RoomChange
from bot.burn_bryte.rules.model.places import Aboard
from bot.burn_bryte.rules.model.play import Play

HOUSE_RULE = "room hazards and seals"


def _mending(
    task: Task, label: str, button: str, needed: Callable[[Room], object], mend: Callable[[Room], RoomChange]
) -> TaskRule[Crewmate]:
    """A task that is offered in each room where it is `needed`, and is done in one success."""

    def offers(situation: Situation[Crewmate]) -> list[TurnAction]:
        return [TurnAction(task, place) for place, room in situation.rooms if needed(room)]

    def result(play: Play, mate: Crewmate, attempt: Attempt) -> None:
        assert isinstance(mate.place, Aboard)
        note_change(play, mate.place, mend(play.battle.room(mate.place)))

    return TaskRule(
        task=task,
        offers=offers,
        result=result,
        skills=(Skill.ENGINEERING, Skill.POWER, Skill.ATHLETICS, Skill.SKULLDUGGERY),
        house=HOUSE_RULE,
        label=label,
        button=button,
        menu=True,
        queue_label=button,
    )


def _extinguish(room: Room) -> RoomChange:
    room.fire = False
    return RoomChange.EXTINGUISHED


def _patch(room: Room) -> RoomChange:
    room.breach = 0
    return RoomChange.PATCHED


def _repair(room: Room) -> RoomChange:
    room.damaged = False
    return RoomChange.REPAIRED


EXTINGUISH = _mending(
    Task.EXTINGUISH, "Put out the fire in {place}", "Put out a fire", lambda room: room.fire, _extinguish
)
PATCH = _mending(
    Task.PATCH, "Patch the breach in {place}", "Patch a breach", lambda room: room.breach, _patch
)
REPAIR = _mending(Task.REPAIR, "Repair {place}", "Repair", lambda room: room.damaged, _repair)


def _seals(situation: Situation[Crewmate]) -> list[TurnAction]:
    here = situation.actor.place
    if type(here) is not Aboard or situation.actor.turn.sealed or situation.battle.is_open(here.deck):
        return []
    rooms = situation.battle.rooms_on(here.deck)
    near = (here.room, *rooms[here.room].doors)
    return [
        TurnAction(Task.SEAL, None, "", room) for room in near if rooms[room].sealed or not rooms[room].forced
    ]


def to_seal(actor: Actor, action: TurnAction) -> Aboard:
    """The room that the action seals or opens, which is on the actor's own deck."""
    return Aboard(action.room, actor.place.deck if type(actor.place) is Aboard else 0)


def _seal(play: Play, mate: Crewmate, attempt: Attempt) -> None:
    place = to_seal(mate, attempt.action)
    room = play.battle.room(place)
    room.sealed, mate.turn.sealed = not room.sealed, True
    note_change(play, place, RoomChange.SEALED if room.sealed else RoomChange.OPENED)


SEAL = TaskRule(
    task=Task.SEAL,
    offers=_seals,
    result=_seal,
    operand=Operand.ROOM,
    rolls=False,
    house=HOUSE_RULE,
    label="{seal_or_open} {to_seal}",
    button="Seal or open",
    menu=True,
)
