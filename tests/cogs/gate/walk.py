"""Everything that one person can get from a server, by every command, autocomplete and control."""

import asyncio
import hashlib
import itertools
import re
import sqlite3
from contextlib import closing
from copy import copy

from discord import AppCommandOptionType as Kind

from bot.battles.prompt_cache import PromptCache
from bot.battles.referee import Referee
from bot.games import GAMES
from bot.refusals import NotNow
from bot.render.collage import Collage
from bot.render.picture import Picture
from bot.rules.core.dice import SealedDice
from bot.store.disk import files
from cogs.burn_bryte import skill_rolls
from cogs.interactions.features import Registry
from cogs.space_empires.empire.game import board
from cogs.tree import FEATURES
from cogs.ui.controls import Control
from tests.cogs.club import UPLOAD, Seen
from tests.cogs.conftest import BLANK
from tests.cogs.gate.server import GUESSES, PEOPLE

_PAINT = Collage.paint
REGISTRY = Registry(FEATURES)
_ANSWERING = ("CommandTree-invoker", "discord.py: on_interaction")
STEERING = ("seat", "character", "action")
DEPTH = 3
"""Controls in a row."""
THOROUGH = ("stranger", "manager")
"""Who goes that far outside battles too. The others press only what a command's own reply offers."""


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def make_comparable(club, monkeypatch):
    """Fix the dice, and put a digest of all that goes into a picture or a simulation in its place."""

    async def simulate(user, *jobs, **_):
        given = [one for one in (*jobs[0].args, *jobs[0].keywords.values()) if not isinstance(one, int)]
        raise NotNow(f"Simulated {digest(repr(given))}.", "")

    for game in GAMES.values():
        monkeypatch.setitem(vars(game), "draw", lambda view: Picture(BLANK.data, digest(repr(view))))
    monkeypatch.setattr(board, "workbook", lambda empires, _: digest(repr(empires)).encode())
    monkeypatch.setattr(Collage, "paint", _PAINT)  # A builder's preview can show an upload.
    monkeypatch.setattr(club.bot.workers, "run", simulate)
    monkeypatch.setattr(club.bot.referee, "new_secret", lambda: bytes(32))
    monkeypatch.setattr(skill_rolls, "fresh_dice", lambda: SealedDice(bytes(32), 0))


def wait_without_polling(club, monkeypatch):
    """simcord polls until the bot is idle, which costs more than answering does."""
    settle, count = club.env._settle_internal, itertools.count()

    async def answered(**given):
        await asyncio.sleep(0)
        await asyncio.gather(*(task for task in asyncio.all_tasks() if task.get_name() in _ANSWERING))
        # It also forgets old timers then, which would otherwise slow it down.
        if club.bot.referee.listeners or next(count) % 20 == 0:
            await settle(**given)

    monkeypatch.setattr(club.env, "_settle_internal", answered)


def stop_posting(club, monkeypatch):
    """What the channel is told of a move is checked in `test_secrets.py`."""
    club.bot.referee.listeners.clear()
    monkeypatch.setattr(club.bot.timekeeper, "nudge", lambda _: None)
    for way in ("catch_up", "nudge"):
        monkeypatch.setattr(club.bot.courier, way, lambda *_, **__: None)


def plain(thing):
    """Without Discord's ids and the size of the guild's file, which differ between any two servers."""
    return re.sub(r"\d{15,}|'id': \d+|[\d.]+ [kM]B", "", str(thing))


class Walk:
    """Each try starts from the server as it was, or as the reply that offered the control left it."""

    def __init__(self, server, person, monkeypatch):
        self.server, self.club, self.member = server, server.club, server.people[person]
        self.channels = {name: server.channels[name] for name in PEOPLE[person]}
        self.path = files.path(self.club.data_dir, self.club.guild.id)
        self.seen = {}
        """What came back, by how it was got."""
        self.tried = set()
        self.depth = DEPTH if person in THOROUGH else 1
        self.version = None
        self.used_battle = False
        find = Referee.find

        def watched(*given, **named):
            self.used_battle = True
            return find(*given, **named)

        monkeypatch.setattr(Referee, "find", watched)

    def _version(self):
        return self.db.execute("PRAGMA data_version").fetchone()

    def _save(self):
        if self.version != self._version():
            self.state, self.version = sqlite3.connect(":memory:"), self._version()
            self.db.backup(self.state)
        return self.state

    def _restore(self, state):
        if self.version != self._version() or state is not self.state:
            state.backup(self.db)
            self.state, self.version = state, self._version()
            self.club.bot.referee.prompt_cache = PromptCache()

    async def everything(self, paths, private):
        """Use these commands, and the controls of every post and of others' `private` replies."""
        posts = [(name, post) for name, one in self.channels.items() for post in self.club.posts(one)]
        self.public = {post.id for _, post in posts}
        for at, (name, post) in enumerate(posts):
            self.seen[f"#{name}, post {at}"] = await self._read(post)
        with closing(sqlite3.connect(self.path)) as self.db:
            self.db.execute("PRAGMA synchronous = OFF")
            start = self._save()
            for leaf in self.club.bot.tree.walk_commands():
                if leaf.qualified_name in paths:
                    await self._command(leaf, start)
            for at, (name, message) in enumerate([*posts, *private]):
                if name in self.channels:
                    forged = copy(message)
                    forged.stored = self.club.board(self.channels[name]).stored
                    await self._controls(f"#{name}, message {at}", name, forged, start, DEPTH)
            self._restore(start)
        return self.seen

    async def _command(self, leaf, start):
        """Use it in one channel, and in the others too if it looks for a battle."""
        path = leaf.qualified_name
        for name, channel in self.channels.items():
            self.used_battle = False
            for options in self._options(leaf):
                how = f"#{name} /{path} { {key: getattr(one, 'name', one) for key, one in options.items()} }"
                self._restore(start)
                await self._suggestions(how, name, path, options, start)
                result = await self.member.slash(channel, path, **options)
                await self._answered(how, name, result, DEPTH if self.used_battle else self.depth)
            if not self.used_battle:
                break

    async def _suggestions(self, how, channel, path, options, start):
        """Ask each source once, and its code again for each channel and for the options that steer it."""
        for option, param in REGISTRY.commands[path].params.items():
            others = {key: one for key, one in options.items() if key in STEERING and key != option}
            typed = options[option][:1] if param.suggest and option in options else ""
            keys = (
                [(param.suggest,), (param.suggest.run.__code__, channel, str(others))]
                if param.suggest
                else []
            )
            if sum(self._is_new(*key) for key in keys):
                offered = await self.member.autocomplete(
                    self.channels[channel], path, option, typed, **others
                )
                self.seen[f"{how}, suggesting {option}"] = plain(offered)
                self._restore(start)

    def _options(self, leaf):
        """Those that it requires, and then also each guess and switch that it takes."""
        least = {one.name: self._any_value(one) for one in leaf.parameters if one.required}
        texts = [one.name for one in leaf.parameters if one.type is Kind.string and not one.choices]
        guessed = [name for name in texts if name in GUESSES and name != "action"]
        found = [least]
        for guesses in itertools.zip_longest(*(GUESSES[name] for name in guessed)):
            found.append(least | {name: one for name, one in zip(guessed, guesses, strict=True) if one})
        found += [
            options | {"action": one}
            for options in found[1:2]
            if "action" in texts
            for one in GUESSES["action"]
        ]
        if switches := {one.name: not one.default for one in leaf.parameters if one.type is Kind.boolean}:
            found.append(found[-1] | switches)
        return [one for at, one in enumerate(found) if one not in found[:at]]

    def _any_value(self, parameter):
        if parameter.choices:
            return parameter.choices[0].value
        return {
            Kind.user: self.server.people["owner"] if parameter.name == "rival" else self.member,
            Kind.attachment: ("empty.txt", b"x"),
            Kind.boolean: True,
            Kind.string: GUESSES.get(parameter.name, ["1"])[0],
        }.get(parameter.type, parameter.min_value or 1)

    def _is_new(self, *key):
        new = key not in self.tried
        self.tried.add(key)
        return new

    async def _read(self, message):
        files = []
        for one in message.handle.attachments if message.stored.attachments else ():
            data = await one.read()
            files.append(digest(data.hex()) if one.filename.endswith((".jpg", ".png")) else data)
        return plain((message.text, message.buttons, message.menus, message.alts, files))

    async def _answered(self, how, channel, result, depth):
        if result.modal:
            # Its id ends in a random number.
            self.seen[how] = plain(result.modal | {"custom_id": result.modal["custom_id"].rpartition("|")[0]})
            if depth and (sent := await self._submit(result)):
                await self._answered(f"{how} > sent", channel, sent, depth - 1)
            return
        stored = self.club.env.backend.messages.get(self.channels[channel].id, {})
        sent = [one.id for one in (result.response, *result.followups) if one and one.id not in self.public]
        messages = [Seen(self.club.env, stored[one]) for one in sent if one in stored]
        self.seen[how] = [await self._read(message) for message in messages]
        state = self._save()
        for message in messages if depth else ():
            await self._controls(how, channel, message, state, depth - 1)

    async def _submit(self, result):
        source = result._interaction.source_message_id
        if source and source not in self.club.env.backend.messages[result._interaction.channel_id]:
            return None  # simcord cannot submit a form whose message has gone.
        values = {}
        for part in (label["component"] for label in result.modal["components"]):
            if "options" in part:
                picks = [one["value"] for one in part["options"] if one.get("default")]
                picks = picks or [part["options"][0]["value"]]
                values[part["custom_id"]] = picks if "max_values" in part else picks[0]
            elif part["type"] != UPLOAD:
                values[part["custom_id"]] = part.get("value") or "1"
        return await self.member.submit_modal(result, values)

    async def _controls(self, how, channel, message, state, depth):
        """Try each kind of control once: every button, and the first and last choice of every menu."""
        for part in [*message.buttons, *message.menus]:
            control = Control.parse(part["custom_id"])
            options = part.get("options") or [None]
            for at, option in enumerate([options[0], *options[1:][-1:]]):
                if self._is_new(
                    control.verb, control.battle, control.seat, control.name.partition(".")[0], at
                ):
                    self._restore(state)
                    result = await self.club.send(self.member, message, control, option and [option["value"]])
                    await self._answered(
                        f"{how} > {(option or part)['label']} [{plain(control)}]", channel, result, depth
                    )
