"""The processor time of an empire's screens at the limits: 200 Groups, 100 colonies and 60 phases."""

import time
from functools import cache

from msgspec import json

from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model.books import Books
from bot.space_empires.economy.sheet import editing, menus
from bot.space_empires.economy.sheet.typed import read_orders
from bot.space_empires.economy.sheet.working import work_out
from bot.space_empires.narration import books as words
from tests.space_empires.economy.desk import CONTENT, Desk

TYPES = ("2 SY", "2 CA a1", "3 DD d1", "MS", "BB a2", "2 Inf", "SC", "2 Mines")


@cache
def at_the_limits():
    roster = "\n".join(f"{TYPES[n % len(TYPES)]} at P{n // len(TYPES)}" for n in range(195))
    planets = "\n".join(("Homeworld 30", *(f"P{n}: 5 piped" for n in range(99))))
    desk = Desk(roster, planets, ["Giant Race", "Soylent Purple"])
    for _ in range(59):
        desk.open().type("bid 1").close()
    return desk.open(500).type("bid 3, Attack 3, Move 2, Tactics 1, 2 Mines, 6 Inf, SY, 3 Decoys").books


def main():
    stored = json.encode(at_the_limits())
    screens = {
        "roster": lambda books, catalogue: words.by_place(words.in_order(books.estate), catalogue),
        "sheet": lambda books, catalogue: words.sheet(books, work_out(books, catalogue)),
        "research menu": lambda books, catalogue: menus.research_offers(work_out(books, catalogue)),
        "unit menu": lambda books, catalogue: menus.unit_offers(work_out(books, catalogue)),
        "typed line": lambda books, catalogue: work_out(
            editing.add(books, read_orders("Defense 2, 1 Mine", books, catalogue), catalogue), catalogue
        ),
    }
    print(f"The books are {len(stored):,} bytes. Each time includes reading them.")
    for name, screen in screens.items():
        times = []
        for _ in range(5):
            start = time.process_time()
            screen(json.decode(stored, type=Books), Catalogue(CONTENT))
            times.append(time.process_time() - start)
        print(f"{name}: {1000 * sorted(times)[2]:.0f} ms")


if __name__ == "__main__":
    main()
