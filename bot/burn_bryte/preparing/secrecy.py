"""Which entries refer to a GM's prep, and how much of it a battle has to hold."""

from collections.abc import Collection, Iterator
from typing import TypeVar

from msgspec.structs import replace

from bot.burn_bryte.rules.enums import Side
from bot.burn_bryte.rules.model.content import Ability, Deployment, Library, Scenario, StatBlock
from bot.burn_bryte.rules.model.lookup import each_named, named
from bot.burn_bryte.rules.model.state import ShipBattle, View
from bot.game_api.prep import Prep
from bot.rules.core.entries import Data, Entry
from bot.rules.core.names import fold

EntryT = TypeVar("EntryT", bound=Entry)
Key = tuple[str, str]

_BLOCKS = ("enemies", "allies")


def _kind(side: Side) -> str:
    return "enemies" if side is Side.ENEMY else "allies"


def _links(entry: Data) -> list[Key]:
    found: list[Key] = []
    match entry:
        case Deployment():
            found = [(_kind(entry.side), entry.name)]
        case Scenario():
            found = [("sites", entry.site), *(link for force in entry.forces for link in _links(force))]
        case StatBlock():
            found = [("enemies", entry.troops), ("enemies", entry.defenders)]
        case Ability():
            found = [("enemies", entry.summons)]
    return [(kind, name) for kind, name in found if name]


def _unlinked(ability: Ability) -> Ability:
    return replace(ability, summons="")


def _in_play(battle: ShipBattle) -> set[Key]:
    """The enemies and allies that the battle has, awaits, or could be sent by those."""
    library, tokens = battle.library, (*battle.tokens, *battle.hidden, *battle.fallen)
    wanted = [(_kind(token.side), token.block.name) for token in tokens]
    abilities = (ability for actor in (*battle.everyone, *battle.hidden) for ability in actor.abilities)
    wanted += [link for one in (*battle.reserves, *abilities) for link in _links(one)]
    found = set()
    for kind, name in wanted:
        if (kind, fold(name)) not in found and (block := named(getattr(library, kind), name)):
            found.add((kind, fold(name)))
            used = each_named(library.abilities, (block.ability, *block.abilities))
            wanted += [link for one in (block, *used) for link in _links(one)]
    return found


def _topped_up(held: tuple[EntryT, ...], others: tuple[EntryT, ...]) -> tuple[EntryT, ...]:
    names = {fold(entry.name) for entry in held}
    return (*held, *(entry for entry in others if fold(entry.name) not in names))


def _restricted(battle: ShipBattle, readable: Library, withheld: Collection[Key] | None) -> ShipBattle:
    held = battle.library
    if withheld is not None and not any(
        (kind, fold(block.name)) in withheld for kind in _BLOCKS for block in getattr(held, kind)
    ):
        return battle
    in_play = _in_play(battle)

    def kept(kind: str) -> Iterator[StatBlock]:
        offered: dict[str, StatBlock] = {fold(block.name): block for block in getattr(readable, kind)}
        for block in getattr(held, kind):
            name = fold(block.name)
            if (kind, name) in in_play or not (withheld is None or (kind, name) in withheld):
                yield block
            elif name in offered:
                yield offered[name]

    enemies, allies = (tuple(kept(kind)) for kind in _BLOCKS)
    if withheld is None:
        enemies, allies = _topped_up(enemies, readable.enemies), _topped_up(allies, readable.allies)
    if (enemies, allies) == (held.enemies, held.allies):
        return battle
    used = (name for block in (*enemies, *allies) for name in (block.ability, *block.abilities))
    abilities = _topped_up(held.abilities, tuple(dict.fromkeys(each_named(readable.abilities, used))))
    plans = tuple(dict.fromkeys(each_named(readable.ships, (block.plan for block in enemies))))
    library = replace(
        held,
        enemies=enemies,
        allies=allies,
        abilities=tuple(one if named(enemies, one.summons) else _unlinked(one) for one in abilities),
        ships=_topped_up(held.ships, plans),
    )
    return replace(battle, library=library)


def _published(view: View) -> View:
    """A public view, whose tokens keep only so much of their entries as the board shows."""
    for token in (*view.tokens, *view.fallen):
        block = replace(token.block, description="", troops=token.block.troops and "Troops", defenders="")
        token.block = replace(block, health=None, shields=None) if token.health_hidden else block
        token.abilities = tuple(map(_unlinked, token.abilities))
    return view


PREP = Prep(frozenset({"scenarios", "sites", *_BLOCKS}), _links, _unlinked, _restricted, _published)
