"""Characters coming aboard, and leaving."""

import unicodedata
from copy import copy
from itertools import chain, count

from msgspec.structs import replace

from bot.burn_bryte.rules.enums import MOST_CHARACTERS, AbilityEffect, Side, Station
from bot.burn_bryte.rules.model.actors import MI, Crewmate, Item, Mark
from bot.burn_bryte.rules.model.content import ReadyMade
from bot.burn_bryte.rules.model.events.rounds import Arrived, Entrance
from bot.burn_bryte.rules.model.lookup import place_named
from bot.burn_bryte.rules.model.places import Aboard
from bot.burn_bryte.rules.model.play import Play, who
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.burn_bryte.rules.setup.belongings import MOST_CONDITIONS, MOST_NOVA, Character, from_ready_made
from bot.rules.core.events import SeatOpened
from bot.rules.core.names import fold
from bot.rules.core.refusals import PastLimit

USUAL_CREW = 4


def free_ready_mades(battle: ShipBattle) -> list[ReadyMade]:
    taken = {fold(mate.name) for mate in battle.crew}
    return [entry for entry in battle.library.characters if fold(entry.name) not in taken]


def _mark_for(battle: ShipBattle, name: str) -> Mark:
    letters = [each for each in unicodedata.normalize("NFKD", name) if each.isascii() and each.isalpha()]
    taken = {MI, *(mate.mark.upper() for mate in (*battle.crew, *battle.departed))}
    from_name = (letters[0].upper() + letter.lower() for letter in letters[1:])
    return next(mark for mark in chain(from_name, (f"P{n}" for n in count(1))) if mark.upper() not in taken)


def starting_room(battle: ShipBattle, post: Station) -> Aboard:
    """The emptiest of the scenario's starting rooms, or else a site's way in, or else a room of that kind."""
    rooms = [room for name in battle.starts if isinstance(room := place_named(battle, name), Aboard)]
    if not rooms and battle.on_foot:
        return Aboard(battle.decks[0].entrance, 1)
    rooms = rooms or battle.rooms_of(post) or battle.rooms_of(Station.HOLD) or [Aboard(0)]
    return min(rooms, key=lambda room: sum(mate.place == room for mate in battle.crew))


def embark(battle: ShipBattle, character: Character, key: int | None = None) -> Crewmate:
    """Add the character to the crew, with a new seat and mark."""
    if len(battle.crew) >= MOST_CHARACTERS:
        raise PastLimit(f"The crew is full at {MOST_CHARACTERS}.", "Ask the GM for a seat that is in play.")
    number = battle.issued[Side.CREW] = battle.issued.get(Side.CREW, 0) + 1
    mate = Crewmate(
        seat=f"crew-{number}",
        mark=_mark_for(battle, character.name),
        name=character.name,
        role=character.role,
        skills=dict(character.skills),
        health=character.health,
        most_health=character.health,
        shields=sum(item.kind.shields for item in character.items),
        place=starting_room(battle, character.post),
        post=character.post,
        conditions=list(character.conditions),
        nova_ticks=list(character.nova_ticks),
        nova=character.nova,
        items=[copy(item) for item in character.items],
        abilities=character.abilities,
        modifiers=tuple(each for each in character.abilities if each.effect is AbilityEffect.MODIFIER),
        key=key,
        portrait=character.portrait,
    )
    battle.crew.append(mate)
    battle.departed = [gone for gone in battle.departed if gone.key != key]
    if battle.vote:
        battle.vote.waiting.append(mate.mark)
    return mate


def join(play: Play, character: Character, key: int | None = None) -> None:
    mate = embark(play.battle, character, key)
    play.emit(SeatOpened(mate.seat, mate.name))
    play.emit(Arrived(who(mate), play.battle.place_name(mate.place), Entrance.JOINED))


def fill(play: Play, number: int) -> None:
    """Add that many ready-made characters."""
    for entry in free_ready_mades(play.battle)[:number]:
        join(play, from_ready_made(play.battle.library, entry))


def dismiss(battle: ShipBattle, mate: Crewmate) -> None:
    battle.crew.remove(mate)
    if mate.key is not None:
        battle.departed.append(mate)


def _without_empties(item: Item) -> Item:
    empty, used = divmod(item.used, item.kind.uses) if item.kind.uses and item.used > 0 else (0, item.used)
    return replace(item, count=item.count - empty, used=used)


def record(mate: Crewmate) -> Character:
    """The character as they leave the battle."""
    return Character(
        name=mate.name,
        role=mate.role,
        skills=dict(mate.skills),
        health=mate.most_health,
        post=mate.post,
        items=tuple(_without_empties(item) for item in mate.items if not item.spent),
        abilities=mate.abilities,
        conditions=tuple(held for held in mate.conditions if not held.passing)[-MOST_CONDITIONS:],
        nova_ticks=tuple(mate.nova_ticks),
        nova=min(mate.nova, MOST_NOVA),
        dead=mate.dead,
        portrait=mate.portrait,
    )
