"""A character's attacks: with a turret or craft, in person, and in MI space."""

from collections.abc import Iterator
from math import ceil

from bot.burn_bryte.rules.actions.tasks.record import (
    Operand,
    Situation,
    TaskRule,
    has_a_seat,
    target_of,
    uses_of,
)
from bot.burn_bryte.rules.combat import mi_space
from bot.burn_bryte.rules.combat.damage import hurt_character, hurt_token, immune
from bot.burn_bryte.rules.combat.movement import bears_on, craft_of, in_range, rooms_in_range
from bot.burn_bryte.rules.enums import Body, Reach, Skill, Station, Task
from bot.burn_bryte.rules.model.actors import Attempt, Crewmate, TurnAction
from bot.burn_bryte.rules.model.content import Equipment
from bot.burn_bryte.rules.model.events.harm import Confused
from bot.burn_bryte.rules.model.events.turns import Modifier
from bot.burn_bryte.rules.model.places import MI_SPACE, Aboard, Zone
from bot.burn_bryte.rules.model.play import Play, who
from bot.burn_bryte.rules.model.state import ShipBattle

UNARMED = -1
"""As `TurnAction.item`, no weapon."""
BARE_HANDS = Equipment(name="bare hands", damage=1)


def _shots(situation: Situation[Crewmate]) -> list[TurnAction]:
    battle, mate = situation.battle, situation.actor
    gunners = ceil(len(battle.crew) / battle.house.crew_per_gunner)
    found = []
    for place, room in situation.working(Station.MODULE):
        if has_a_seat(room, mate, gunners) and (turret := room.turret) and room.ammunition != 0:
            for enemy in situation.enemies:
                aimed = bears_on(battle.layout, turret, room.facing, enemy.place)
                if aimed and (not turret.ships_only or enemy.body is Body.SHIP):
                    found.append(TurnAction(Task.FIRE, place, enemy.mark, place.room))
    for zone in situation.places:
        if type(zone) is Zone and (bay := craft_of(mate, zone)) is not None:
            near = [enemy for enemy in situation.enemies if in_range(battle, zone, Reach.NEAR, enemy.place)]
            if battle.ship.rooms[bay].ammunition != 0:
                found += [TurnAction(Task.FIRE, zone, each.mark, bay) for each in near]
    return found


def _far_range(battle: ShipBattle, mate: Crewmate, action: TurnAction) -> list[Modifier]:
    target = battle.find(action.target)
    far = target is not None and type(target.place) is Zone and target.place.ring
    turret = battle.room(action.place).turret if far and type(action.place) is Aboard else None
    return [Modifier("far range", turret.far_penalty, True)] if turret else []


def _ammunition(battle: ShipBattle, mate: Crewmate, action: TurnAction) -> list[str]:
    left = battle.ship.rooms[action.room].ammunition
    return [f"1 of {left} shots" if left > 1 else "the last shot"] if left else []


def _fire(play: Play, mate: Crewmate, attempt: Attempt) -> None:
    room, target = play.battle.ship.rooms[attempt.action.room], target_of(play, attempt)
    gun = room.module
    assert gun
    room.shots_fired += bool(gun.ammunition)
    if gun.confuses and not immune(target, gun.damage_type):
        target.confused = True
        play.emit(Confused(who(target)))
    if gun.damage:
        hurt_token(play, target, gun.damage, gun.name, gun.damage_type, mate.orders.spare)


FIRE = TaskRule(
    task=Task.FIRE,
    offers=_shots,
    result=_fire,
    operand=Operand.ROOM,
    skills=(Skill.RANGED, Skill.COMPUTERS, Skill.PERCEPTION),
    modifiers=_far_range,
    spends=_ammunition,
    takes_seat=True,
    label="Fire at {target}",
    full_label="Fire {room} at {target}",
    button="Fire {room}",
    button_each=True,
    menu=True,
)


def weapon_of(mate: Crewmate, action: TurnAction) -> Equipment:
    """What the character fights with."""
    return BARE_HANDS if action.item == UNARMED else mate.items[action.item].kind


def weapon_damage(weapon: Equipment, dice: int, drains: bool) -> int:
    """The damage of a hit that was rolled on this many dice."""
    return weapon.damage + drains + (0 < weapon.charge <= dice)


def _fights(situation: Situation[Crewmate]) -> Iterator[TurnAction]:
    indoors = [enemy for enemy in situation.enemies if type(enemy.place) is Aboard]
    if not indoors:
        return
    items = enumerate(situation.actor.items)
    weapons = [(n, item.kind) for n, item in items if item.kind.damage and not item.spent]
    for enemy in indoors:
        for place in rooms_in_range(situation.battle, enemy.place):
            if place in situation.places:
                beside = enemy.place == place
                for index, weapon in weapons:
                    if beside or weapon.ranged:
                        yield TurnAction(Task.FIGHT, place, enemy.mark, index)
                        if weapon.draining:
                            yield TurnAction(Task.FIGHT, place, enemy.mark, index, drains=True)
                if beside:
                    yield TurnAction(Task.FIGHT, place, enemy.mark, UNARMED)


def _shooting_skills(mate: Crewmate, action: TurnAction) -> tuple[Skill, ...]:
    return (Skill.RANGED, Skill.PERCEPTION) if weapon_of(mate, action).ranged else ()


def _weapon_costs(battle: ShipBattle, mate: Crewmate, action: TurnAction) -> list[str]:
    return (
        []
        if action.item == UNARMED
        else uses_of(mate.items[action.item]) + (["1 Health"] if action.drains else [])
    )


def _fight(play: Play, mate: Crewmate, attempt: Attempt) -> None:
    weapon, target = weapon_of(mate, attempt.action), target_of(play, attempt)
    if weapon.uses:
        mate.items[attempt.action.item].used += 1
    beside = [enemy for enemy in play.battle.enemies if enemy.place == target.place]
    damage = weapon_damage(weapon, len(attempt.faces), attempt.action.drains)
    for victim in beside if weapon.burst else [target]:
        hurt_token(play, victim, damage, weapon.name, weapon.damage_type)
    if attempt.action.drains:
        hurt_character(play, mate, 1, weapon.name, shielded=False)


FIGHT = TaskRule(
    task=Task.FIGHT,
    offers=_fights,
    result=_fight,
    operand=Operand.ITEM,
    skills=(Skill.MELEE, Skill.POWER, Skill.ATHLETICS),
    other_skills=_shooting_skills,
    spends=_weapon_costs,
    label="Attack {target}",
    full_label="Attack {target} with {weapon}",
    button="Fight {armed}",
    button_each=True,
    menu=True,
    queue_label="Fight in person",
)


def _purges(situation: Situation[Crewmate]) -> list[TurnAction]:
    intruders = [enemy for enemy in situation.enemies if enemy.place == MI_SPACE]
    return [TurnAction(Task.PURGE, MI_SPACE, each.mark) for each in intruders if MI_SPACE in situation.places]


def _purge(play: Play, mate: Crewmate, attempt: Attempt) -> None:
    # Equipment gives no benefit in MI space.
    hurt_token(play, target_of(play, attempt), 1)


PURGE = TaskRule(
    task=Task.PURGE,
    offers=_purges,
    result=_purge,
    skills=mi_space.USUAL_SKILLS,
    label="Attack {target}",
    button="Attack in MI space",
    menu=True,
    queue_label="Attack in MI space",
)
