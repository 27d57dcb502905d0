import hashlib
import itertools
import logging
import secrets
from io import BytesIO

import discord
import pytest
import simcord
import yarl
from cachetools import cached
from PIL import Image

from bot.battles.referee import Referee
from bot.client import create_bot
from bot.games import GAMES
from bot.render.collage import Collage
from bot.render.picture import Picture
from bot.rules.core.refusals import Refusal
from cogs.interactions import router
from tests.cogs.club import Clock, Club, shut_down
from tests.cogs.plays import fleet_battle, ship_battle
from tests.cogs.strict import Strict

_pixel = BytesIO()
Image.new("RGB", (8, 8)).save(_pixel, "PNG")
BLANK = Picture(_pixel.getvalue(), "A map")

_commands = cached({}, key=lambda registry: tuple(registry.commands.values()))(router.discord_commands)
"""Making discord.py's commands takes a tenth of a short test, and bots can share them."""


class Errors(logging.Handler):
    """Logged errors. A test that expects some must `take` them."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.lines = []

    def emit(self, record):
        self.lines.append(self.format(record))

    def take(self):
        taken, self.lines = self.lines, []
        return "\n".join(taken)


@pytest.fixture
def errors():
    handler = Errors()
    logging.getLogger().addHandler(handler)
    yield handler
    logging.getLogger().removeHandler(handler)
    assert not handler.lines, handler.take()


@pytest.fixture
def offline(monkeypatch):
    go_offline(monkeypatch)


def go_offline(monkeypatch):
    """Whatever escapes the simulation goes nowhere."""
    monkeypatch.setattr(discord.http.Route, "BASE", "http://127.0.0.1:9/api/v10")
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL("ws://127.0.0.1:9/"))


@pytest.fixture
def simulated(monkeypatch, offline, errors):
    return simulate(monkeypatch)


def simulate(monkeypatch):
    """A strict, quick simcord, and the same dice on every run."""
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.002)
    monkeypatch.setattr(router, "discord_commands", _commands)
    count = itertools.count()
    defaults = tuple(
        (lambda: hashlib.sha256(b"%d" % next(count)).digest()) if default is secrets.token_bytes else default
        for default in Referee.__init__.__defaults__
    )
    monkeypatch.setattr(Referee.__init__, "__defaults__", defaults)
    return Strict(monkeypatch)


@pytest.fixture
def maps(request, monkeypatch):
    """Drawing takes most of a test's time, so only tests marked `drawn` get the real pictures."""
    if not request.node.get_closest_marker("drawn"):
        for game in GAMES.values():
            monkeypatch.setitem(vars(game), "draw", lambda *_: BLANK)
        monkeypatch.setattr(Collage, "paint", lambda _: BLANK.image())


@pytest.fixture
async def club(tmp_path, simulated, maps):
    clock = Clock()
    env = simcord.Env(create_bot(tmp_path, clock=clock), settle_timeout=60)
    await env.start()
    yield Club(env, clock, tmp_path, simulated)
    await env.shutdown()
    await shut_down(env.bot)
    assert not [error for error in env.errors if not isinstance(getattr(error, "original", error), Refusal)]


@pytest.fixture(params=GAMES)
def opening(request):
    """Starts a battle in which Ada's next quick button rolls dice."""

    async def start(club, channel=None, **options):
        if request.param == "burn-bryte":
            await ship_battle(club, channel=channel, **options)
            return club.board(channel).button("Kael")
        await fleet_battle(club, "6 BB", "6 BB", channel, **options)
        for player, label in ((club.ada, "Ready"), (club.bo, "Ready"), (club.bo, "Open fire")):
            await club.tap(player, club.board(channel), label)
        return club.board(channel).button("Open fire")

    return start
