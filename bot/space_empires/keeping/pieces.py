"""An empire's Groups as the shared code lends them: to several battles at once, each Group to one."""

from collections.abc import Container
from itertools import count

from msgspec import json
from msgspec.structs import replace

from bot.game_api.keeping import Pieces, Terms
from bot.rules.core.commands import Command
from bot.rules.core.seats import SeatId
from bot.space_empires.economy import intelligence
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.intelligence import Intelligence
from bot.space_empires.economy.model.books import Books
from bot.space_empires.economy.roster import battles, corrections
from bot.space_empires.keeping import hands, mustering, receipts, results
from bot.space_empires.keeping.changes import tidied
from bot.space_empires.keeping.kept import KeptEmpire, former_player, options
from bot.space_empires.rules.enums import OWNER_SEATS, Phase
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.prompts.fleets import muster, usual_orders
from bot.space_empires.rules.units.content import Content

read = json.Decoder(KeptEmpire).decode


def number_of(battle: Battle, key: int) -> int | None:
    """Return the number of the owner that has this empire."""
    return next((number for number, _ in battle.lent(key)), None)


def _catalogue(battle: Battle, terms: Terms) -> Catalogue:
    assert isinstance(terms.content, Content)
    return Catalogue(terms.content, replace(options(terms.settings), experience=battle.options.experience))


def _with_books(data: bytes, empire: KeptEmpire, books: Books) -> bytes:
    return data if books == empire.books else json.encode(empire.with_books(books))


def _may_name(battle: Battle, seat: SeatId, command: Command) -> bool:
    number = battle.owner_at(seat)
    empire = None if number is None else battle.owner(number).empire
    return bool(empire and empire.roster) and command.action in ("fleet", muster.GROUPS)


def _answer(battle: Battle, key: int, seat: SeatId, command: Command, data: bytes, terms: Terms) -> bool:
    number, books = OWNER_SEATS.index(seat), read(data).books
    rules = _catalogue(battle, terms)
    return number == number_of(battle, key) and mustering.answer(
        battle, number, command, books, rules, terms.battle
    )


def _held(battle: Battle, key: int, id: int, empire: KeptEmpire) -> Books | None:
    number = number_of(battle, key)
    return mustering.held(empire.books, None if number is None else battle.owner(number).detachment, id)


def _hold(battle: Battle, key: int, id: int, data: bytes) -> bytes | None:
    empire = read(data)
    books = _held(battle, key, id, empire)
    return None if books is None else _with_books(data, empire, books)


def _free(data: bytes, lent_to: Container[int], live: Container[int]) -> bytes:
    empire = read(data)
    if len(kept := tuple(one for one in empire.receipts if one.battle in live)) < len(empire.receipts):
        data = json.encode(empire := replace(empire, receipts=kept))
    return _with_books(data, empire, mustering.freed(empire.books, lent_to))


def _settle(battle: Battle, key: int, data: bytes, by_the_rules: bytes, terms: Terms) -> bytes:
    """Groups from a roster take only a finished battle's result, so one that is called off can go on."""
    old, new = read(data), read(by_the_rules)
    rules, number = _catalogue(battle, terms), number_of(battle, key)
    assert number is not None
    owner = battle.owner(number)
    if sent := owner.detachment:
        books = mustering.held(old.books, sent, terms.battle) if battle.result else None
        if books:
            outcome = results.outcome(battle, number, sent, books.estate)
            books = battles.write_back(books, terms.battle, outcome, rules)
        new = old.with_books(books or battles.release(old.books, terms.battle))
    elif old.roster:
        books = replace(new, tech=old.tech).books
        new = new.with_books(corrections.learn(books, new.tech, rules, "captured"))
    player = terms.players.get(OWNER_SEATS[number])
    if owner.ready and owner.typed and not terms.passed_on:
        new = replace(new, orders=usual_orders.remembered(battle, number))
    if battle.phase is not Phase.MUSTER:
        for enemy, seen in results.sightings(battle, number, rules, terms.tag, int(terms.began)):
            if (rival := terms.players.get(OWNER_SEATS[enemy])) and rival != player:
                new = replace(new, intelligence=intelligence.record(new.intelligence, *rival, seen))
    return json.encode(tidied(old, new, rules))


def _with_receipt(old: bytes, new: bytes, id: int, offer: str) -> bytes:
    before = read(old)
    if id in before.books.battles and not offer:
        before = before.with_books(battles.release(before.books, id))
    after = read(new)
    noted = receipts.with_receipt(before, after, id, offer)
    return new if noted is after else json.encode(noted)


def _take_back(battle: Battle, key: int, id: int, data: bytes) -> tuple[bytes, list[str]]:
    empire, undone = read(data), []
    if not (own := [one for one in empire.receipts if one.battle == id]):
        return data, []
    for receipt in reversed(own):
        earlier = receipts.taken_back(empire, receipt)
        if earlier and (receipt.offer or battle.phase is Phase.MUSTER or _held(battle, key, id, earlier)):
            empire = earlier
            undone.append(receipt.offer)
    others = tuple(one for one in empire.receipts if one.battle != id)
    return json.encode(replace(empire, receipts=others)), undone


def _forget(data: bytes, user: int) -> bytes:
    """What the rival showed is the viewer's own copy, and stays. Whose it was does not."""
    empire = read(data)
    rivals = empire.intelligence.rivals
    if user not in (taken := {rival.id for rival in rivals}):
        return data
    spare = next(id for id in count(1) if id not in taken)
    name = former_player(spare)
    unnamed = (replace(one, id=spare, name=name) if one.id == user else one for one in rivals)
    return json.encode(replace(empire, intelligence=Intelligence(tuple(unnamed))))


PIECES = Pieces(
    _may_name,
    _answer,
    _hold,
    _free,
    _settle,
    _with_receipt,
    _take_back,
    _forget,
    hands.has_hand,
    hands.drop_used,
)
