from contextlib import suppress
from random import Random

import pytest
from msgspec import json
from msgspec.structs import replace

from bot.rules.core.dice import FastDice
from bot.rules.core.refusals import Refusal
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.checking import check
from bot.space_empires.economy.model import orders as o
from bot.space_empires.economy.model.books import Books, Options
from bot.space_empires.economy.model.ledger import Purse
from bot.space_empires.economy.model.pieces import Colony
from bot.space_empires.economy.roster import changes, colonies, corrections, counters
from bot.space_empires.economy.roster.pasting import paste
from bot.space_empires.economy.roster.picking import pick
from bot.space_empires.economy.sheet import editing, menus, phases
from bot.space_empires.economy.sheet.typed import read_orders
from bot.space_empires.economy.sheet.working import work_out
from tests.space_empires.economy.desk import CONTENT, Desk

CARDS = [card.name for card in CONTENT.cards if card.economy and card.numbers]
WORDS = (
    "2 0 99999999999 ² x # #1 CA SC F2 SY Attack a1 a99 bid free at @ Vega , : ( ) - + and with into grants"
    " scuttle scrap keep design waive remove RC research Breakthrough Mines all type count Unique B5-1x2"
    ' fast9 mineral piped \n \t \0 \ud800 " +5 CP'
)
OPTIONS = [
    Options(),
    Options(experience=True, gearing=True),
    Options(facilities=True, logistics=True),
    Options(unpredictable=True, instant_upgrades=True),
]


def between_phases(books, random, catalogue):
    ids = [group.id for group in random.choices(books.estate.groups, k=2)]
    colony = Colony(
        name=f"P{random.randrange(6)}", cp=5, piped=True, minerals=(5,), wrecks=random.randrange(2)
    )
    return random.choice(
        [
            lambda: changes.refit(books, ids[0], catalogue, random.randrange(2)),
            lambda: changes.merge(books, ids, catalogue),
            lambda: changes.split(books, ids[0], 1, catalogue),
            lambda: changes.move(books, ids[:1], colony.name),
            lambda: colonies.set_colony(books, colony),
            lambda: corrections.adjust_savings(books, Purse(random.randint(-9, 20)), "a card"),
        ]
    )()


def write(books, random, catalogue):
    worked = work_out(books, catalogue)
    lists = (menus.research_offers, menus.unit_offers, menus.facility_offers)
    legal = [offer for offer in random.choice(lists)(worked) if not offer.refusal]
    if not legal:
        return editing.add(books, [o.Bid(random.randrange(4))], catalogue)
    offer = random.choice(legal)
    books = editing.add(books, [offer.order], catalogue)
    assert worked.left + -work_out(books, catalogue).left == offer.price
    return books


@pytest.mark.parametrize("seed", range(12))
def test_the_books_always_balance(seed):
    random, dice, catalogue = Random(seed), FastDice(seed), Catalogue(CONTENT, OPTIONS[seed % 4])
    books = corrections.new_empire(catalogue, random.sample(CARDS, 3), alternate=seed % 3 == 0)
    for phase in range(1, 7):
        for _ in range(6):
            with suppress(Refusal):
                books = between_phases(books, random, catalogue)
        books = editing.roll_wrecks(phases.open_phase(books, phase, b"s", catalogue), dice, catalogue)
        for _ in range(5):
            with suppress(Refusal):
                books = write(books, random, catalogue)
        books = editing.roll_grants(books, dice, catalogue)
        if random.random() < 0.8:
            with suppress(Refusal):
                books = editing.hand_in(books, catalogue)
        opened, books = books, phases.close_phase(books, dice, catalogue)
        check(json.decode(json.encode(books), type=Books))
        held = [sum(line.change.total for line in (*page.entries, *page.lines)) for page in books.pages]
        assert sum(held) == books.estate.savings.total
        assert all(counters.is_in_box(group, group.number, catalogue) for group in books.estate.groups)
        reopened = phases.reopen_phase(books, catalogue)
        assert replace(reopened.estate, last_id=0) == replace(opened.estate, last_id=0)
        assert (reopened.sheet.orders, reopened.entries) == (opened.sheet.orders, opened.entries)


def test_books_that_do_not_add_up_are_refused():
    with pytest.raises(Refusal, match="add up"):
        check(Desk().open().close().set(savings=Purse(99)).books)


def test_any_text_is_read_or_refused():
    words = WORDS.split(" ")
    random, desk = Random(0), Desk("Homeworld: 2 SY, SC", "Homeworld 30; Vega 5").open()
    readers = (
        lambda text: editing.add(desk.books, read_orders(text, desk.books, desk.catalogue), desk.catalogue),
        lambda text: paste(desk.books, text, desk.catalogue, reason="test").books,
        lambda text: changes.move(
            desk.books, desk.ids("SC"), pick(text, desk.estate, desk.catalogue)[0].place
        ),
        lambda text: colonies.set_colony(desk.books, (*colonies.read_colonies(text), Colony(name="A"))[0]),
    )
    read = 0
    for _ in range(120):
        text = " ".join(random.choices(words, k=random.randint(1, 5)))
        for reader in readers:
            try:
                books = reader(text)
            except Refusal:
                continue
            check(json.decode(json.encode(books), type=Books))
            read += 1
    assert read > 8
