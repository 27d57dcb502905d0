"""`sandbox`: the real bot on simcord's in-memory Discord, in a browser. Nothing outlives it."""

import asyncio
import re
import signal
import threading
import time
import webbrowser
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import discord
import simcord
from simcord.builders import ChannelHandle
from simcord.preview import Preview

from bot.client import create_bot
from bot.rules.core.refusals import IllegalChoice, Refusal
from cogs.background.timers import TICK
from cogs.base import BaseBot
from cogs.client import READING_TIME

PLAYERS = ("Ada", "Bo", "Cy")

UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
LONGEST_WAIT = 60 * UNITS["d"]
WAIT_STAGES = 12
"""A wait passes in stages, so that a reminder comes before its deadline."""

HELP = """Type these here:
  wait 3h        move the clock on (s, m, h or d)
  channel NAME   go to a channel or thread, or make a channel
  thread NAME    go to a thread, or make one in this channel
  channels       list them
  quit           stop, as Ctrl+C does"""


class SandboxClock:
    """Real time, shifted to the simulated server's date and by every wait."""

    shift = 0.0

    def __call__(self) -> float:
        return time.time() + self.shift


class Sandbox:
    """A simulated server, the one page that shows it, and the terminal's commands."""

    page: Preview

    def __init__(self, env: simcord.Env, clock: SandboxClock, port: int | None, open_browser: bool) -> None:
        self._env, self._clock, self._port, self._open_browser = env, clock, port, open_browser
        clock.shift = env.now().timestamp() - time.time()
        env.backend.bot_user.name = "Starmarshal"
        self.guild = env.create_guild("Starmarshal sandbox")
        self.channel = self.guild.create_text_channel("battle")
        managers = self.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        self.gm = self.guild.add_member(env.create_user("GM"), roles=[managers])
        self.players = [self.guild.add_member(env.create_user(name)) for name in PLAYERS]
        self._read = asyncio.Event()
        self._reading = False
        bot = env.bot
        assert isinstance(bot, BaseBot)
        bot.let_read = self._let_read

    async def _let_read(self) -> None:
        self._reading = True
        await self._env.external_wait(self._read.wait(), reason="a round is being read")

    async def next_round(self) -> None:
        """Let any battle that the autopilot plays by itself go on, and show the result."""
        if self._reading:
            self._reading = False
            self._read.set()
            self._read.clear()
            with suppress(simcord.SetupError):  # A tap is being answered, which shows it too.
                await self.page.refresh()

    async def open(self) -> None:
        """Start a ship battle, and show it."""
        await self.gm.slash(
            self.channel, "battle start", game="burn-bryte", scenario="toll-road", campaign=True
        )
        for player in self.players:
            await player.slash(self.channel, "battle join")
        for action in ("begin", "declare"):
            await self.gm.slash(self.channel, "act", action=action)
        for viewer in (self.gm, *self.players):
            for message in self.channel.history(viewer=viewer):
                if message.flags.ephemeral:
                    self._env.backend.delete_message(self.channel.id, message.id)
        await self._show()

    async def command(self, line: str) -> str:
        """Carry out a line from the terminal, and say what was done."""
        word, _, rest = " ".join(line.lower().split()).partition(" ")
        try:
            match word:
                case "wait":
                    return await self._wait(rest)
                case "channel" | "thread" if name := rest.removeprefix("#")[:100]:
                    return await self._go(name, thread=word == "thread")
                case "channels":
                    return "\n".join(
                        f"#{one.name}{' (here)' if one.id == self.channel.id else ''}"
                        for one in self._places()
                    )
                case "quit":
                    await self.page.close()
                    return "Stopped."
        except (Refusal, simcord.SetupError) as refusal:
            return str(refusal)
        return HELP

    async def _wait(self, typed: str) -> str:
        span = r"(\d{1,7}(?:\.\d+)?) ?(s|m|h|d)(?:ec(?:ond)?|in(?:ute)?|our|r|ay)?s? ?"
        seconds = sum(float(number) * UNITS[unit] for number, unit in re.findall(span, typed))
        if not re.fullmatch(f"(?:{span})+", typed) or seconds > LONGEST_WAIT:
            raise IllegalChoice("Say how long, up to 60 days.", "Try wait 20m, wait 3h or wait 2d.")
        await self._env.settle()
        for _ in range(WAIT_STAGES):
            # Jump, since `advance_time` would run every tick of the bot's timers on the way.
            self._clock.shift += seconds / WAIT_STAGES
            self._env.backend.advance_clock(max(0.0, self._clock() - self._env.now().timestamp() - TICK))
            await self._env.advance_time(TICK)
        await self.page.refresh()
        return f"The clock has moved on by {typed}."

    def _places(self) -> list[ChannelHandle]:
        stored = self._env.backend.channels.values()
        return [ChannelHandle(self._env, self.guild, one) for one in stored if one.guild_id == self.guild.id]

    async def _go(self, name: str, thread: bool) -> str:
        await self._env.settle()
        places = sorted(self._places(), key=lambda one: str(one.name).lower() != name)
        found = next((one for one in places if f"{one.name} ".lower().startswith(f"{name} ")), None)
        if found is None and thread:
            here = self._env.backend.get_channel(self.channel.id)
            made = self._env.backend.create_thread(here.parent_id or here.id, name, self.gm.id)
            found = ChannelHandle(self._env, self.guild, made)
        self.channel = found or self.guild.create_text_channel(name)
        # simcord has one page at a time, fixed to its channel.
        await self.page.close()
        await self._show()
        return f"#{self.channel.name} is at {self.page.url}"

    async def _show(self) -> None:
        await self._env.settle()
        viewers = [*self.players, self.gm]
        self.page = self._env.preview(self.channel, viewers=viewers, layout="channel", port=self._port)
        await self.page.__aenter__()
        self._port = urlsplit(self.page.url).port
        if self._open_browser:
            await asyncio.to_thread(webbrowser.open, self.page.url)


async def serve(port: int | None, open_browser: bool) -> None:
    with TemporaryDirectory(prefix="starmarshal-") as folder:
        clock = SandboxClock()
        bot = create_bot(Path(folder), clock=clock)
        async with simcord.run(bot, settle_timeout=60, check_errors=False) as env:
            try:
                await _host(Sandbox(env, clock, port, open_browser))
            finally:
                await bot.close()


async def _host(sandbox: Sandbox) -> None:
    await sandbox.open()
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[str]()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):
            loop.add_signal_handler(number, lines.put_nowait, "quit")
    print(f"The sandbox is at {sandbox.page.url}")
    print("Switch between the players and the GM in the page. Only the GM has Manage Server.")
    print("For a lesson or Space Empires, go to a new channel and type /help or /battle start there.")
    print(HELP, flush=True)
    if hasattr(signal, "SIGTTIN"):
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)  # Reading would stop a job in the background.
    threading.Thread(target=_read_terminal, args=(loop, lines), daemon=True).start()
    while True:
        closed, typed = asyncio.ensure_future(sandbox.page.wait_closed()), asyncio.ensure_future(lines.get())
        done, waiting = await asyncio.wait(
            [closed, typed], timeout=READING_TIME, return_when=asyncio.FIRST_COMPLETED
        )
        for task in waiting:
            task.cancel()
        if closed in done:
            return
        if typed in done:
            print(await sandbox.command(typed.result()), flush=True)
        await sandbox.next_round()


def _read_terminal(loop: asyncio.AbstractEventLoop, lines: asyncio.Queue[str]) -> None:
    # Unbuffered: a thread that waits on `sys.stdin` holds a lock that Python needs in order to exit.
    with suppress(OSError, RuntimeError), open(0, "rb", buffering=0, closefd=False) as terminal:
        for line in terminal:
            loop.call_soon_threadsafe(lines.put_nowait, line.decode(errors="replace"))
