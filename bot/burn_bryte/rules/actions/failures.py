"""The price of a failed roll: a Collapse Point or a consequence, never both."""

from bot.burn_bryte.rules.actions.abilities import change_advantages
from bot.burn_bryte.rules.combat import conditions
from bot.burn_bryte.rules.combat.damage import hurt
from bot.burn_bryte.rules.combat.movement import move
from bot.burn_bryte.rules.combat.ship_damage import break_station, can_break, note_change
from bot.burn_bryte.rules.enums import Consequence, Skill, Tier
from bot.burn_bryte.rules.model.actors import Actor, Crewmate, Token
from bot.burn_bryte.rules.model.decks import Room
from bot.burn_bryte.rules.model.events.harm import RoomChange
from bot.burn_bryte.rules.model.events.turns import CollapseGained, Suffered
from bot.burn_bryte.rules.model.places import Aboard, Zone, is_away
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.model.state import Price, Ruling, ShipBattle

CONSEQUENCE_TABLE = tuple(Consequence)[:6]


def exact_price(play: Play, actor: Actor, skill: Skill | None) -> None:
    """Apply the GM's standing choice to a failed roll, or queue a ruling on it."""
    price = play.battle.settings.failures
    if price is Price.ASK:
        play.battle.rulings.append(Ruling(actor.mark, skill))
    elif price is Price.CONSEQUENCE:
        roll_consequence(play, actor, skill)
    else:
        gain_collapse(play)


def gain_collapse(play: Play) -> None:
    play.battle.collapse += 1
    play.emit(CollapseGained(play.battle.collapse))


def _room_of(battle: ShipBattle, actor: Actor) -> Room | None:
    return battle.room(actor.place) if type(actor.place) is Aboard else None


def _far_enemy(battle: ShipBattle) -> Token | None:
    return next((each for each in battle.enemies if type(each.place) is Zone and each.place.ring), None)


def possible(battle: ShipBattle, actor: Actor, skill: Skill | None) -> list[Consequence]:
    """The consequences that can apply to this actor's failure."""
    room = _room_of(battle, actor)
    applies = {
        Consequence.HURT: actor.health > 0,
        Consequence.CONDITION: skill is not None,
        Consequence.STATION: room is not None and can_break(room) and not is_away(actor.place),
        Consequence.FIRE: room is not None and not room.fire and not room.breach,
        Consequence.ADVANTAGE: battle.advantages > 0,
        Consequence.ENEMY_MOVES: _far_enemy(battle) is not None,
        Consequence.TOLD: True,
    }
    return [consequence for consequence, able in applies.items() if able]


def roll_consequence(play: Play, actor: Actor, skill: Skill | None) -> None:
    """House rule: a d6. If what it shows cannot apply, the GM takes a Collapse Point."""
    face = play.dice.roll(6)
    consequence = CONSEQUENCE_TABLE[face - 1]
    if consequence in possible(play.battle, actor, skill):
        suffer(play, actor, skill, consequence, face)
    else:
        play.emit(Suffered(None, face, house=True))
        gain_collapse(play)


def suffer(
    play: Play, actor: Actor, skill: Skill | None, consequence: Consequence, face: int = 0, words: str = ""
) -> None:
    """Apply one consequence to the actor."""
    play.emit(Suffered(consequence, face, words, house=consequence is not Consequence.TOLD))
    room, far_enemy = _room_of(play.battle, actor), _far_enemy(play.battle)
    match consequence:
        case Consequence.HURT:
            hurt(play, actor, 1)
        case Consequence.CONDITION if type(actor) is Crewmate and skill:
            conditions.gain(play, actor, conditions.condition(Tier.MINOR, skill, positive=False), house=True)
        case Consequence.STATION if room:
            break_station(play, room)
        case Consequence.FIRE if room and type(actor.place) is Aboard:
            room.fire = True
            note_change(play, actor.place, RoomChange.IGNITED)
        case Consequence.ADVANTAGE:
            change_advantages(play, -1)
        case Consequence.ENEMY_MOVES if far_enemy and type(far_enemy.place) is Zone:
            move(play, far_enemy, Zone(far_enemy.place.facing, far_enemy.place.ring - 1))
