"""What a fleet battle adds to an empire, and what else could be kept from it."""

from collections import Counter
from collections.abc import Container, Iterator
from functools import partial

from msgspec import json

from bot.game_api.keeping import Keeping, SaveOffer
from bot.narration.english import joined, label, listing
from bot.narration.markdown import escape
from bot.rules.core.names import fold
from bot.rules.core.refusals import Refusal
from bot.space_empires.keeping import storing
from bot.space_empires.keeping.kept import KeptEmpire
from bot.space_empires.rules.enums import OWNER_SEATS, Phase
from bot.space_empires.rules.flow import handover
from bot.space_empires.rules.model.empires import KIND, Empire, SavedFleet
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.notation.parser import parse
from bot.space_empires.rules.ruleset import RULES
from bot.space_empires.rules.units.content import Content
from bot.space_empires.rules.units.fleets import NO_FLEET
from bot.space_empires.rules.view.saved_fleets import fleet_after, written_back


def _refresh(battle: Battle, key: int, data: bytes) -> None:
    for side in map(battle.owner, battle.owners):
        if side.empire is not None and side.empire_key == key:
            side.empire = json.decode(data, type=Empire)


def _withdraw(battle: Battle, key: int) -> bool:
    """Take back a lent empire, unless its fleet is revealed: then what it wins goes to that empire."""
    if battle.phase is not Phase.MUSTER:
        return False
    for side in map(battle.owner, battle.owners):
        if side.empire_key == key:
            side.empire, side.empire_key = None, 0
    return True


def _winnings(old: Empire, new: Empire) -> str:
    """The prizes and tech that `new` has over `old`, in plain text."""
    prizes = Counter(prize.name for prize in new.prizes) - Counter(prize.name for prize in old.prizes)
    return listing(
        [
            *(f"{number} captured {name}" for name, number in prizes.items()),
            *(f"{tech.label} {level} tech" for tech, level in new.tech.items() if level > old.level(tech)),
        ]
    )


def _describe(battle: Battle, key: int, old: bytes, new: bytes) -> str:
    owners = joined(
        *(label(side.name) for side in map(battle.owner, battle.owners) if side.empire_key == key), by=" and "
    )
    won = _winnings(json.decode(old, type=Empire), json.decode(new, type=Empire))
    spent = Counter(json.decode(old, type=Empire).cards) - Counter(json.decode(new, type=Empire).cards)
    changes = joined(won and f"gains {won}", spent and f"has spent {listing(spent.elements())}", by=", and ")
    prizes = len(json.decode(new, type=Empire).prizes) > len(json.decode(old, type=Empire).prizes)
    use = " `/fleet scrap` turns a captured ship into tech." if prizes else ""
    return changes and f"**{owners}**'s empire {escape(changes)}.{use}"


def _with_winnings(battle: Battle, index: int, data: bytes) -> Empire:
    """An empire as it would be had it been lent to this side."""
    trial = battle.copy()
    for side in map(trial.owner, trial.owners):
        side.empire = None
    trial.owner(index).empire, trial.owner(index).empire_key = json.decode(data, type=Empire), 0
    return json.decode(KEEPING.rejoined(data, RULES.settle(trial)[0]), type=KeptEmpire)


def _with_fleet(origin: SavedFleet, after: SavedFleet, data: bytes) -> Empire:
    return written_back(json.decode(data, type=KeptEmpire), origin, after)


def _save_offers(battle: Battle, counted: Container[int]) -> Iterator[SaveOffer]:
    for index in battle.owners:
        side, make = battle.owner(index), partial(_with_winnings, battle, index)
        if side.empire_key not in counted and (won := _winnings(Empire(), make(KEEPING.blank))):
            done = f"Your empire now has {won}: see /fleet show."
            hint = "adds the ships and tech that you captured to your empire"
            yield SaveOffer("prizes", "Keep what I won", OWNER_SEATS[index], KIND, make, done, hint)
        if side.origin and (after := fleet_after(battle, index)):
            fate = (
                "has nothing left, and is struck off"
                if after.notation == NO_FLEET
                else f"is now {after.notation}"
            )
            update = partial(_with_fleet, side.origin, after)
            done, hint = f"{after.name} {fate}.", "writes its losses and promotions into it"
            yield SaveOffer("fleet", "Update my saved fleet", OWNER_SEATS[index], KIND, update, done, hint)


KEEPING = Keeping(
    KIND,
    blank=json.encode(Empire()),
    types={KIND: KeptEmpire},
    check=storing.check,
    settings=storing.Settings,
    parts=storing.FLEETS,
    erase=storing.erase,
    off_battle=frozenset(("books", "intelligence")),
    describe=_describe,
    save_offers=_save_offers,
    refresh=_refresh,
    withdraw=_withdraw,
    clear_secrets=handover.clear_secrets,
    restore_secrets=handover.restore_secrets,
    secret=True,
    unannounced="any new tech that an empire fielded, which only its owner sees",
)


def unreadable(data: bytes, content: Content) -> set[str]:
    """The fleets, Groups, prizes and cards of an empire that this library has no words for."""
    empire = json.decode(data, type=KeptEmpire)
    cards, units = ({fold(entry.name) for entry in kind} for kind in (content.cards, content.units))
    found = {f"your card “{name}”" for name in empire.cards if fold(name) not in cards}
    found |= {f"your Group “{one.name}”" for one in empire.books.estate.groups if fold(one.unit) not in units}
    texts = [(f"your saved fleet “{fleet.name}”", fleet.notation) for fleet in empire.fleets]
    for what, notation in (*texts, *(("a prize of yours", prize.name) for prize in empire.prizes)):
        try:
            parse(notation, content.units, content.cards)
        except Refusal:
            found.add(what)
    return found
