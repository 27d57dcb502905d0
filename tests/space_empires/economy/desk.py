"""Setting up an empire and its sheet in a few words."""

import pytest
from msgspec.structs import replace

from bot.content.library import bundled
from bot.rules.core.refusals import Refusal
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model.books import Books, Estate, Options, balances
from bot.space_empires.economy.model.ledger import Account, Purse, total
from bot.space_empires.economy.model.orders import Adjust, SheetFigure
from bot.space_empires.economy.roster import colonies, corrections
from bot.space_empires.economy.roster.pasting import paste
from bot.space_empires.economy.roster.picking import pick
from bot.space_empires.economy.roster.roster_lines import write_group
from bot.space_empires.economy.sheet import editing, income, phases
from bot.space_empires.economy.sheet.typed import read_orders
from bot.space_empires.economy.sheet.working import work_out
from bot.space_empires.rules.units.content import Content

CONTENT = bundled("space-empires", Content)
YARDS = "Homeworld: 6 SY"


class Rolls:
    def __init__(self, *faces):
        self.faces = list(faces)

    def roll(self, sides):
        assert sides == 10
        return self.faces.pop(0)


class Desk:
    """Tech is given as keywords, such as ship_size=3, and any option by its name."""

    def __init__(self, roster=YARDS, planets="Homeworld 30", cards=(), saved=0, alternate=False, **given):
        options = {name: given.pop(name) for name in Options.__struct_fields__ if name in given}
        self.catalogue = Catalogue(given.pop("content", CONTENT), Options(**options))
        tech = {name.replace("_", "-"): level for name, level in given.items()}
        self.books = Books(estate=Estate(tech=tech, cards=tuple(cards), alternate=alternate))
        for colony in colonies.read_colonies(planets):
            self.books = colonies.set_colony(self.books, colony)
        if roster:
            self.books = paste(self.books, roster, self.catalogue).books
        self.set(tech=self.estate.tech | tech)
        self.books = corrections.adjust_savings(self.books, Purse(saved))

    @property
    def estate(self):
        return self.books.estate

    @property
    def worked(self):
        return work_out(self.books, self.catalogue)

    @property
    def income(self):
        return total(self.worked.lines, Account.INCOME)

    @property
    def maintenance(self):
        return income.maintenance(self.estate, self.catalogue)

    def set(self, **fields):
        self.books = replace(self.books, estate=replace(self.estate, **fields))
        return self

    def level(self, key):
        return self.catalogue.level(self.estate, key)

    def ids(self, typed):
        return [group.id for group in pick(typed, self.estate, self.catalogue)]

    def group(self, typed):
        [id] = self.ids(typed)
        return self.estate.group(id)

    def shown(self, typed="all"):
        return [
            " ".join(filter(None, (str(group.size), group.name, write_group(group, self.catalogue))))
            for group in pick(typed, self.estate, self.catalogue)
        ]

    def open(self, to_spend=None):
        self.books = phases.open_phase(self.books, len(self.books.pages) + 1, b"salt", self.catalogue)
        if to_spend is not None:
            self.add(Adjust(SheetFigure.CP, to_spend - self.worked.left.cp, "as the case has it"))
        return self

    def add(self, *orders):
        self.books = editing.add(self.books, orders, self.catalogue)
        return self

    def type(self, text):
        return self.add(*read_orders(text, self.books, self.catalogue))

    def cost(self, text):
        after = editing.add(self.books, read_orders(text, self.books, self.catalogue), self.catalogue)
        return self.worked.left.total - work_out(after, self.catalogue).left.total

    def refuses(self, text, because):
        with pytest.raises(Refusal, match=because):
            self.type(text)
        return self

    def close(self, *faces):
        self.books = phases.close_phase(
            editing.hand_in(self.books, self.catalogue), Rolls(*faces), self.catalogue
        )
        assert balances(self.books)
        return self
