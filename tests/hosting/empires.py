"""A whole game of Space Empires for the kill test: two players buy Scouts, and lose them in attacks."""

import asyncio
import re
import shutil
from collections import Counter
from random import Random
from time import perf_counter

from bot.battles.referee import Referee
from bot.campaigns import directory
from bot.games import GAMES, SPACE_EMPIRES
from bot.space_empires.economy import checking
from bot.space_empires.economy.game.advancing import is_in_step
from bot.space_empires.economy.model.books import balances
from bot.space_empires.economy.model.orders import Buy
from bot.space_empires.rules.prompts.fleets import skirmish
from bot.store.campaigns import MAIN
from bot.store.disk import files
from bot.store.pool import Store
from cogs.space_empires import own_empire
from cogs.space_empires.empire.game.controls import GameVerb
from cogs.space_empires.empire.game.sheet import SheetVerb
from cogs.space_empires.empire.screens import digest
from cogs.ui.controls import Control
from cogs.ui.layout import RED
from tests.hosting.loopback import User, boards, controls_of, text_of

GUILD = 5
PLAYERS = ATTACKER, DEFENDER = User(70), User(71)
STARTING_SCOUTS = 3
PHASE, BATTLE = "phase", "battle"


class WholeGame:
    """What the bot has confirmed and stored so far, through all of its lives."""

    def __init__(self, discord, folder, seed):
        self.discord, self.folder, self.random = discord, folder, Random(seed)
        self.bought, self.handed_in = Counter(), set()
        self.pages, self.results = dict.fromkeys(PLAYERS, ()), {}
        self._closing = {PHASE: asyncio.Event(), BATTLE: asyncio.Event()}
        self._seconds = {}

    def said(self, pattern):
        posts = map(text_of, self.discord.messages[GUILD].values())
        return [found for text in posts for found in re.findall(pattern, text)]

    def is_well_under_way(self):
        """Whether a battle has been won and a phase has closed, with the next one near or past."""
        return bool(self.said("🏁 .* won") and self.said(r"Turn 6,|Economic Phase 2\*|Phase 2 has closed"))

    def _boards(self):
        found = map(controls_of, self.discord.messages[GUILD].values())
        return [controls for controls in found if any(one.verb == GameVerb.SHOW for one in controls)]

    async def _confirmed(self, sent):
        reply = await (await sent).reply
        return reply is None or reply["components"][0].get("accent_color") != RED

    async def _use(self, by, name, /, **options):
        return await self._confirmed(self.discord.slash(GUILD, name, by=by, **options))

    async def _tap(self, by, control, *values):
        return await self._confirmed(self.discord.press_privately(GUILD, control, by, values))

    async def _close(self, what, action):
        self._closing[what].set()
        began, confirmed = perf_counter(), await action
        if confirmed:
            self._seconds[what] = perf_counter() - began
        return confirmed

    async def until_closing(self, what):
        """Return at a random moment of the next closing, going by how long the last one took."""
        self._closing[what].clear()
        await asyncio.wait_for(self._closing[what].wait(), 120)
        await asyncio.sleep(self.random.uniform(0, 1.2 * self._seconds[what]))

    async def play(self):
        """Go on from whatever the channel shows. A step that a kill cut short is refused, or made again."""
        await self._use(ATTACKER, "setup server", text_only=True)
        while True:
            shown = {one.verb: one for board in self._boards()[-1:] for one in board}
            if boards(self.discord, GUILD):
                await self._defend()
            elif GameVerb.PASS in shown:
                await self._move(shown[GameVerb.PASS])
            elif GameVerb.SHEET in shown:
                await self._fill_in_sheets()
            elif GameVerb.FIRST in shown:
                await self._tap(ATTACKER, shown[GameVerb.FIRST], "0")
            else:
                await self._tap(ATTACKER, Control(GameVerb.SET_UP))
                for player in PLAYERS:
                    await self._tap(player, Control(GameVerb.JOIN))
                await self._tap(ATTACKER, Control(GameVerb.BEGIN))
            await asyncio.sleep(0.02)

    async def _move(self, control):
        if not await self._tap(DEFENDER, control) and await self._tap(ATTACKER, control):
            scout = f"SC#{self.random.randint(1, STARTING_SCOUTS)}"
            await self._use(ATTACKER, "attack", rival=DEFENDER, groups=scout, place="Vega")

    async def _defend(self):
        sent = await self.discord.slash(GUILD, "act", by=DEFENDER, action="groups", text="SC")
        if "You have no SC" not in text_of(await sent.reply):
            await self._close(BATTLE, self._use(DEFENDER, "act", action=skirmish.FIGHT))
            return
        for board in boards(self.discord, GUILD):
            await self._tap(DEFENDER, Control(skirmish.NOTHING_THERE, board[0].battle))

    async def _fill_in_sheets(self):
        phase = len(self.said("Phase \\d+ has closed")) + 1
        for player in PLAYERS:
            buy = Control(SheetVerb.PICK, index=phase, name="buy")
            self.bought[player] += await self._tap(player, buy, str(digest(Buy("Scout"))))
            handing_in = self._tap(player, Control(SheetVerb.HAND_IN, index=phase))
            if await (self._close(PHASE, handing_in) if player == PLAYERS[-1] else handing_in):
                self.handed_in.add((player, phase))

    async def check(self):
        """Read from a copy, so that recovering the real file is left to the bot."""
        copy = self.folder / "empires"
        shutil.rmtree(copy, ignore_errors=True)
        real, copied = files.path(self.folder, GUILD), files.path(copy, GUILD)
        copied.parent.mkdir(parents=True)
        for part in real.parent.glob(f"{real.name}*"):
            shutil.copy(part, copied.parent)
        store = Store(copy)
        try:
            async with store.open(GUILD) as db:
                campaign = await directory.by_key(db, SPACE_EMPIRES, MAIN)
                game = await own_empire.game_of(db, campaign)
                books = {one: (await own_empire.read(db, campaign, one)).books for one in PLAYERS}
                ids = await db.execute_fetchall("SELECT id FROM battles")
                tables = [await Referee(store, GAMES).table(db, id) for (id,) in ids]
        finally:
            await store.close()
        results = {one.id: one.battle.result for one in tables if one.saved.closed}
        assert self.results.items() <= results.items(), "a battle's result was lost or rolled again"
        self.results = results
        assert game.running or not (self.handed_in or tables), "the game was lost"
        for side, player in enumerate(PLAYERS if game.running else ()):
            self._check_sheets(player, books[player], game.clock)
            self._check_roster(side, books[player], tables)

    def _check_sheets(self, player, books, clock):
        checking.check(books)
        assert balances(books) and is_in_step(books, clock), "a phase closed for only some"
        assert books.pages[: len(self.pages[player])] == self.pages[player], "a closed phase changed"
        self.pages[player] = books.pages
        is_in = bool(books.sheet and books.sheet.handed_in)
        assert is_in == (player in clock.handed_in)
        latest = max((phase for who, phase in self.handed_in if who == player), default=0)
        assert latest <= len(books.pages) + is_in, "a confirmed sheet was lost"
        ordered = _scouts_in([*books.pages, *filter(None, [books.sheet])])
        assert ordered >= self.bought[player], "a confirmed order was lost"

    def _check_roster(self, side, books, tables):
        closed = [one.state for one in tables if one.saved.closed]
        lost = sum(group.lost for battle in closed for group in battle.groups if group.side == side)
        left = sum(group.size for group in books.estate.groups if group.unit == "Scout")
        assert left == STARTING_SCOUTS + _scouts_in(books.pages) - lost, "not written back exactly once"
        open_ones = (one.state.sides[side].detachment for one in tables if not one.saved.closed)
        fighting = {id for sent in open_ones if sent for id in sent.ids}
        assert {group.id for group in books.estate.groups if group.battle} == fighting

    def check_posts(self):
        """Once nothing is owed. Returns counts of what was checked."""
        phases = len(self.pages[ATTACKER])
        assert self.said(r"Phase (\d+) has closed") == [str(phase + 1) for phase in range(phases)]
        assert len(self.said("## 🏁")) == len(self.results)
        assert len(self.said("The game has begun")) == len(self._boards()) == 1
        return {"Economic Phases": phases, "roster battles": len(self.said("🏁 .* won"))}


def _scouts_in(sheets):
    return sum(order.count for sheet in sheets for order in sheet.orders if isinstance(order, Buy))
