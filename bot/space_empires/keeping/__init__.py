"""What a fleet battle adds to an empire, and what else could be kept from it."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from functools import partial

from msgspec import json

from bot.game_api.keeping import Keeping, SaveOffer
from bot.narration.english import joined, label, listing
from bot.narration.markdown import escape
from bot.rules.core.names import fold
from bot.rules.core.refusals import Refusal
from bot.space_empires.keeping import clocks, mustering, results, storing
from bot.space_empires.keeping.kept import KeptEmpire
from bot.space_empires.keeping.pieces import PIECES, number_of, read
from bot.space_empires.rules.enums import OWNER_SEATS, Phase
from bot.space_empires.rules.flow import handover
from bot.space_empires.rules.model.empires import KIND, Empire, Prize, SavedFleet, fleet_without
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.notation.parser import parse
from bot.space_empires.rules.prompts.fleets.muster import recall_groups
from bot.space_empires.rules.ruleset import RULES, prizes_won
from bot.space_empires.rules.units.content import Content
from bot.space_empires.rules.units.fleets import NO_FLEET
from bot.space_empires.rules.view.saved_fleets import fleet_after, written_back


def _refresh(battle: Battle, key: int, data: bytes) -> None:
    for number, _ in battle.lent(key):
        battle.owner(number).empire = json.decode(data, type=Empire)


def _withdraw(battle: Battle, key: int) -> bool:
    """Take back a lent empire, unless its fleet is revealed: then what it wins goes to that empire."""
    if battle.phase is not Phase.MUSTER:
        return False
    for owner in map(battle.owner, battle.owners):
        if owner.empire_key == key:
            owner.empire, owner.empire_key = None, 0
            recall_groups(owner)
    return True


def _winnings(prizes: Iterable[Prize], old: Empire, new: Empire) -> str:
    """These prizes, and the tech that `new` has over `old`, in plain text."""
    return listing(
        [
            *(f"{number} captured {name}" for name, number in Counter(one.name for one in prizes).items()),
            *(f"{tech.label} {level} tech" for tech, level in new.tech.items() if level > old.level(tech)),
        ]
    )


def _describe(battle: Battle, key: int, old_data: bytes, new_data: bytes) -> str:
    old, new, number = read(old_data), read(new_data), number_of(battle, key)
    if number is None:
        return ""
    sent, before, after = battle.owner(number).detachment, old.books.estate, new.books.estate
    if sent and not (battle.result and mustering.is_unchanged(old.books, sent)):
        return ""
    prizes, spent = prizes_won(battle, number), Counter(old.cards) - Counter(new.cards)
    won, colonies = _winnings(prizes, old, new), len(after.colonies) - len(before.colonies)
    changes = [
        sent and results.took_a_toll(battle, number, sent, before) and "has its roster updated",
        sent and results.reinforcements(battle, number) and "has its reinforcements in its roster",
        won and f"gains {won}",
        colonies and ("takes the colony" if colonies > 0 else "gives up the colony"),
        not colonies and after.colonies != before.colonies and "keeps a smaller colony",
        spent and f"has spent {listing(spent.elements())}",
    ]
    told = joined(*changes, by=", and " if sum(map(bool, changes)) < 3 else "; ")
    use = " `/fleet scrap` turns a captured ship into tech." if prizes and not sent else ""
    return told and f"**{label(battle.owner(number).name)}**'s empire {escape(told)}.{use}"


def _with_winnings(battle: Battle, number: int, data: bytes) -> Empire:
    """An empire as it would be had it been lent to this owner."""
    trial = battle.copy()
    for owner in map(trial.owner, trial.owners):
        owner.empire = None
    trial.owner(number).empire, trial.owner(number).empire_key = json.decode(data, type=Empire), 0
    return json.decode(KEEPING.rejoined(data, RULES.settle(trial)[0]), type=KeptEmpire)


def _with_fleet(battle: Battle, number: int, after: SavedFleet, data: bytes) -> Empire:
    """Any card of the empire's has left the saved fleet since it set out, and stays out."""
    empire, owner = read(data), battle.owner(number)
    assert owner.origin
    cards = {*empire.cards, *(owner.empire.cards if owner.empire else ())}
    bare, after = (fleet_without(one, cards, battle.units, battle.deck) for one in (owner.origin, after))
    return written_back(empire, owner.origin if owner.origin in empire.fleets else bare, after)


def _save_offers(battle: Battle, counted: Container[int]) -> Iterator[SaveOffer]:
    for number in battle.owners:
        owner, make = battle.owner(number), partial(_with_winnings, battle, number)
        if owner.empire_key not in counted and (
            won := _winnings(prizes_won(battle, number), Empire(), make(KEEPING.blank))
        ):
            done = f"Your empire now has {won}: see /fleet show."
            hint = "adds the ships and tech that you captured to your empire"
            yield SaveOffer("prizes", "Keep what I won", OWNER_SEATS[number], KIND, make, done, hint)
        if owner.origin and (after := fleet_after(battle, number)):
            fate = (
                "has nothing left, and is struck off"
                if after.notation == NO_FLEET
                else f"is now {after.notation}"
            )
            update = partial(_with_fleet, battle, number, after)
            done, hint = f"{after.name} {fate}.", "writes its losses and promotions into it"
            yield SaveOffer("fleet", "Update my saved fleet", OWNER_SEATS[number], KIND, update, done, hint)


KEEPING = Keeping(
    KIND,
    blank=json.encode(Empire()),
    types={KIND: KeptEmpire},
    check=storing.check,
    settings=storing.CampaignSettings,
    parts=storing.FLEETS,
    clock=clocks.CLOCK,
    pieces=PIECES,
    erase=storing.erase,
    off_battle=frozenset(("books", "intelligence", "receipts")),
    describe=_describe,
    save_offers=_save_offers,
    refresh=_refresh,
    withdraw=_withdraw,
    clear_secrets=handover.clear_secrets,
    restore_secrets=handover.restore_secrets,
    secret=True,
    unannounced="any new tech, orders or Intelligence, which only an empire's owner sees",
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
