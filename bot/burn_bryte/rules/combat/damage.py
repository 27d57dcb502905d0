"""Damage to characters and tokens, and what happens at 0 health."""

from bot.burn_bryte.rules.combat import conditions
from bot.burn_bryte.rules.combat.movement import move
from bot.burn_bryte.rules.combat.threats import threat_size
from bot.burn_bryte.rules.enums import Body, Phase, Side, Skill, Station
from bot.burn_bryte.rules.model.actors import Actor, Crewmate, Token
from bot.burn_bryte.rules.model.events.harm import ActorFate, Damaged, Fell, Restored
from bot.burn_bryte.rules.model.immunity import covers
from bot.burn_bryte.rules.model.places import MI_SPACE
from bot.burn_bryte.rules.model.play import Play, who
from bot.burn_bryte.rules.model.state import Death, Ruling
from bot.burn_bryte.rules.objectives import progress


def immune(token: Token, damage_type: str) -> bool:
    listed = token.block.immune
    return bool(listed and damage_type) and covers(listed, damage_type)


def hurt(play: Play, victim: Actor, amount: int, source: str = "") -> None:
    if type(victim) is Token:
        hurt_token(play, victim, amount, source)
    elif victim.craft is not None:
        _hurt_craft(play, victim, victim.craft, amount, source)
    else:
        hurt_character(play, victim, amount, source)


def hurt_token(
    play: Play, token: Token, amount: int, source: str = "", damage_type: str = "", spare: bool = False
) -> None:
    """Damage a token. With `spare`, a ship that is beaten is left dark rather than destroyed."""
    if immune(token, damage_type):
        play.emit(
            Damaged(who(token), amount, 0, None if token.health_hidden else token.health, source, immune=True)
        )
        return
    absorbed = _take(token, amount, shielded=True)
    if token.health_hidden:
        play.emit(Damaged(who(token), amount, source=source))
    else:
        play.emit(Damaged(who(token), amount, absorbed, token.health, source))
    if not token.health:
        # House rule: nobody blows up a ship with their own side in it.
        spare = spare or play.battle.boarded(token)
        defeat(play, token, ActorFate.DARK if spare and token.body is Body.SHIP else ActorFate.DESTROYED)


def defeat(play: Play, token: Token, fate: ActorFate) -> None:
    """Take the token out of the battle, with whatever it had declared and any defenders inside it."""
    declared = [] if play.battle.phase is Phase.DECLARE else token.intents
    play.emit(Fell(who(token), fate, sum(bool(threat_size(intent)) for intent in declared)))
    play.battle.tokens.remove(token)
    token.intents, token.plan = [], None
    if fate in (ActorFate.DESTROYED, ActorFate.DARK):
        play.battle.fallen.append(token)
    progress.note_fall(play, token, fate)
    for defender in play.battle.inside(token):
        if type(defender) is Token and defender.side is Side.ENEMY:
            defender.health = 0 if fate is ActorFate.DESTROYED else defender.health
            defeat(
                play,
                defender,
                fate if fate in (ActorFate.DESTROYED, ActorFate.FLED) else ActorFate.SURRENDERED,
            )


def hurt_character(play: Play, mate: Crewmate, amount: int, source: str, shielded: bool = True) -> None:
    if mate.health:
        # A character's shields are equipment, which gives no benefit in MI space.
        absorbed = _take(mate, amount, shielded and mate.place != MI_SPACE)
        play.emit(Damaged(who(mate), amount, absorbed, mate.health, source))
        if not mate.health:
            _drop(play, mate)


def _take(victim: Actor, amount: int, shielded: bool) -> int:
    absorbed = min(victim.shields, amount) if shielded else 0
    victim.shields -= absorbed
    victim.health = max(0, victim.health - amount + absorbed)
    return absorbed


def _hurt_craft(play: Play, pilot: Crewmate, index: int, amount: int, source: str) -> None:
    room = play.battle.ship.rooms[index]
    assert room.module
    room.craft_damage = min(room.module.craft_health, room.craft_damage + amount)
    left = room.module.craft_health - room.craft_damage
    play.emit(Damaged(who(pilot), amount, 0, left, source, craft=True))
    if not left:
        play.emit(Fell(who(pilot), ActorFate.DESTROYED))
        pilot.craft, pilot.health = None, 0
        _drop(play, pilot)


def _drop(play: Play, mate: Crewmate) -> None:
    """Each drop to 0 gives the mildest negative condition not yet held. With all three, it can kill."""
    play.emit(Fell(who(mate), ActorFate.DOWN))
    skill = Skill.ATHLETICS
    if mate.place == MI_SPACE:
        # House rule: no kit works in there, so they come out to where they can be healed.
        skill = Skill.COMPUTERS
        move(play, mate, play.battle.rooms_of(Station.JACK)[0])
    if tier := conditions.mildest_lacking(mate, positive=False):
        conditions.gain(play, mate, conditions.condition(tier, skill, positive=False))
    elif play.battle.settings.deaths is Death.ASK:
        play.battle.rulings.append(Ruling(mate.mark, death=True))
    else:
        decide_death(play, mate, play.battle.settings.deaths is Death.DIE)


def decide_death(play: Play, mate: Crewmate, dies: bool) -> None:
    if dies:
        mate.dead, mate.health = True, 0
    play.emit(Fell(who(mate), ActorFate.DEAD if dies else ActorFate.SPARED, house=True))


def heal(play: Play, patient: Actor, amount: int) -> None:
    health_hidden = type(patient) is Token and patient.health_hidden
    gained = min(amount, patient.most_health - patient.health)
    patient.health += gained
    play.emit(
        Restored(who(patient), amount if health_hidden else gained, None if health_hidden else patient.health)
    )
