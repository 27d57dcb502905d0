"""Combat in MI space."""

from bot.burn_bryte.rules.enums import CATEGORY, Body, Category, Rating, Side, Skill
from bot.burn_bryte.rules.model.content import Ability, StatBlock
from bot.burn_bryte.rules.model.events.harm import Damaged
from bot.burn_bryte.rules.model.events.rounds import Entrance
from bot.burn_bryte.rules.model.lookup import named
from bot.burn_bryte.rules.model.places import MI_SPACE
from bot.burn_bryte.rules.model.play import THE_MI, Play
from bot.burn_bryte.rules.setup.forces import room_for, spawn

SKILLS = tuple(skill for skill in Skill if CATEGORY[skill] is not Category.PHYSICAL)
"""Attacks there can only use Mental or Social skills. So can defence, by a house rule."""
USUAL_SKILLS = (Skill.COMPUTERS, Skill.PRESENCE, Skill.DECEPTION, Skill.EMPATHY)

_UNNAMED_INTRUDER = StatBlock(name="Intruder", rating=Rating.WEAK, body=Body.INTRUDER)


def invade(play: Play, ability: Ability) -> None:
    """Put an attacking ability's intruders in MI space."""
    block = named(play.battle.library.enemies, ability.summons) or _UNNAMED_INTRUDER
    for _ in range(min(ability.amount, room_for(play.battle))):
        spawn(play, block, Side.ENEMY, MI_SPACE, Entrance.INVADED)


def strike_mi(play: Play, amount: int, source: str) -> None:
    """Damage the MI, which cannot dodge. By a house rule, shields and the damage table do not apply."""
    ship = play.battle.ship
    ship.mi_health = max(0, ship.mi_health - amount)
    play.emit(Damaged(THE_MI, amount, 0, ship.mi_health, source))
