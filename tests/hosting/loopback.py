"""A small stand-in for Discord on the loopback address, for running the bot as a real process.

It outlives the bot, and never drops a repeated nonce, so any duplicate post shows.
"""

import asyncio
import itertools
import json
import os
import sys
from collections import defaultdict
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from time import perf_counter

import discord
import yarl
from aiohttp import web
from simcord.components import walk_components

from cogs.ui.controls import Control, Verb

TOKEN = "a-made-up-token"
BOT = {"id": "1", "username": "Starmarshal", "discriminator": "0", "avatar": None, "bot": True}
APPLICATION = {"id": "42", "name": "Starmarshal", "description": "", "icon": None, "owner": BOT, "flags": 0}
APPLICATION |= {"bot_public": False, "bot_require_code_grant": False, "verify_key": ""}
EVERYTHING = str(discord.Permissions.all().value)
MEMBER = 7
EPHEMERAL = 1 << 6


class User(int):
    """An id, as the value of an option that takes a member."""


OPTION_TYPES = {str: 3, int: 4, bool: 5, User: 6, bytes: 11, float: 10}


def run_bot(port, settings):
    """`starmarshal run`, pointed at the stand-in."""
    from bot.cli import main

    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    os.environ.update({"DISCORD_TOKEN": TOKEN, **settings})
    sys.argv = ["starmarshal", "run"]
    main()


async def until(done, seconds=120):
    began = perf_counter()
    while not done():
        assert perf_counter() - began < seconds, "it never happened"
        await asyncio.sleep(0.02)


def boards(discord, channel):
    """The controls of each board in a channel."""
    found = (controls_of(message) for message in discord.messages[channel].values())
    return [controls for controls in found if any(control.verb == Verb.STATUS for control in controls)]


def text_of(message):
    return "\n".join(part.get("content", "") for part in walk_components(message["components"]))


def controls_of(message):
    return [
        Control.parse(part["custom_id"])
        for part in walk_components(message["components"])
        if "custom_id" in part
    ]


@dataclass
class Interaction:
    sent: float = field(default_factory=perf_counter)
    delay: float | None = None
    """Seconds until it was acknowledged."""
    pressed: tuple[int, int] | None = None
    """The channel and message of a press."""
    reply: asyncio.Future = field(default_factory=asyncio.Future)


def answer(body, status=200):
    # discord.py reads JSON only under exactly this content type.
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json")


def _user(id):
    return {"id": str(id), "username": f"player{id}", "discriminator": "0", "avatar": None}


def _member(id):
    return {"user": _user(id), "roles": [], "flags": 0, "joined_at": None, "permissions": EVERYTHING}


async def _body(request):
    return (
        json.loads((await request.post())["payload_json"])
        if "multipart" in request.content_type
        else await request.json()
    )


class Loopback:
    """Unless an interaction is `at` another or `by` another, a guild's channel has the guild's id."""

    def __init__(self, guilds):
        self.guilds = guilds
        self.port = None
        self.close_code = None
        self.synced = []
        self.identified = asyncio.Queue()
        self.messages = defaultdict(dict)
        self._interactions = {}
        self._ids = itertools.count(discord.utils.time_snowflake(discord.utils.utcnow()))
        self.written = {}
        """When each channel last had a message sent or edited."""
        self._sockets = {}
        self._shard_count = 1
        self._files = {}

    async def start_bot(self, folder, stderr=asyncio.subprocess.PIPE, **settings):
        launch = f"from tests.hosting.loopback import run_bot; run_bot({self.port}, {settings!r})"
        env = {"PATH": os.environ["PATH"], "PYTHONPATH": os.pathsep.join(sys.path), "DATA_DIR": str(folder)}
        return await asyncio.create_subprocess_exec(
            sys.executable, "-c", launch, cwd=folder, env=env, stderr=stderr
        )

    async def slash(self, guild, name, /, by=MEMBER, at=None, **options):
        given, attached = [], {}
        for key, value in options.items():
            given.append({"name": key, "type": OPTION_TYPES[type(value)], "value": value})
            if isinstance(value, bytes):
                number = given[-1]["value"] = str(next(self._ids))
                self._files[number], url = value, f"http://127.0.0.1:{self.port}/files/{number}"
                attached[number] = {"id": number, "filename": key, "size": len(value), "url": url}
                attached[number]["proxy_url"] = url
            elif isinstance(value, User):
                given[-1]["value"] = str(value)
        named = [value for value in options.values() if isinstance(value, User)]
        resolved = {
            "attachments": attached,
            "users": {str(id): _user(id) for id in named},
            "members": {str(id): _member(id) for id in named},
        }
        top, *below = name.split()
        for depth, word in enumerate(reversed(below)):
            given = [{"name": word, "type": 1 + depth, "options": given}]
        data = {"id": "9", "name": top, "type": 1, "options": given, "resolved": resolved}
        return await self._interact(guild, at or guild, by, 2, data)

    async def press(self, guild, control, by=MEMBER):
        """Press a control on the last message that has it."""
        message = [one for one in self.messages[guild].values() if control in controls_of(one)][-1]
        data = {"custom_id": str(control), "component_type": 2}
        return await self._interact(guild, guild, by, 3, data, message=message)

    async def press_privately(self, guild, control, by=MEMBER, values=()):
        """Use a button, or with `values` a menu, as if on a private screen, which may be dismissed."""
        message = self._message(guild, {}, 1)
        message["flags"] |= EPHEMERAL
        data = {"custom_id": str(control), "component_type": 3 if values else 2, "values": list(values)}
        return await self._interact(guild, guild, by, 3, data, message=message)

    async def _interact(self, guild, at, by, kind, data, **more):
        number, member = next(self._ids), _member(by)
        channel = {"id": str(at), "type": 0, "name": "battle", "position": 0, "guild_id": str(guild)}
        payload = {"id": str(number), "token": str(number), "type": kind, "version": 1, "data": data, **more}
        payload |= {"application_id": "42", "guild_id": str(guild), "channel": channel, "member": member}
        payload |= {"app_permissions": EVERYTHING, "attachment_size_limit": 10 * 2**20}
        public = more and not more["message"]["flags"] & EPHEMERAL
        self._interactions[number] = Interaction(pressed=(at, int(more["message"]["id"])) if public else None)
        await self._dispatch(self._shard_of(guild), "INTERACTION_CREATE", payload)
        return self._interactions[number]

    def _shard_of(self, guild):
        return (guild >> 22) % self._shard_count

    async def _dispatch(self, shard, event, data):
        await self._sockets[shard].send_json({"op": 0, "s": 1, "t": event, "d": data})

    def _message(self, channel, body, number):
        components = body.get("components") or []
        for part in walk_components(components):
            for media in [item["media"] for item in part.get("items", [])] + [part.get("file", {})]:
                media.setdefault("url", "")
        blank = {
            "content": body.get("content") or "",
            "attachments": [],
            "embeds": [],
            "edited_timestamp": None,
            "type": 0,
        }
        blank |= {"pinned": False, "mention_everyone": False, "tts": False, "flags": 1 << 15, "author": BOT}
        return blank | {"id": str(number), "channel_id": str(channel), "components": components}

    async def _me(self, request):
        known = request.headers["Authorization"] == f"Bot {TOKEN}"
        return answer(BOT) if known else answer({"message": "401: Unauthorized", "code": 0}, 401)

    async def _application(self, _):
        return answer(APPLICATION)

    async def _commands(self, request):
        if request.method == "PUT":
            self.synced.append(await request.json())
        return answer([])

    async def _acknowledge(self, request):
        interaction = self._interactions[int(request.match_info["id"])]
        interaction.delay = perf_counter() - interaction.sent
        return answer({"interaction": {"id": request.match_info["id"], "type": 2}})

    async def _reply(self, request):
        message = None if request.method == "DELETE" else self._message(1, await _body(request), 1)
        if not (reply := self._interactions[int(request.match_info["token"])].reply).done():
            reply.set_result(message)
        return answer(message) if message else web.Response(status=204)

    async def _original(self, request):
        """After a press, the original is the message that was pressed."""
        pressed = self._interactions[int(request.match_info["token"])].pressed
        return await (self._change(request, *pressed) if pressed else self._reply(request))

    async def _history(self, request):
        recent = list(self.messages[int(request.match_info["channel"])].values())[::-1]
        return answer(recent[: int(request.query["limit"])] if "before" not in request.query else [])

    async def _write(self, request):
        channel, old = int(request.match_info["channel"]), int(request.match_info.get("message", 0))
        return await self._change(request, channel, old)

    async def _change(self, request, channel, old):
        body = await _body(request) if request.method != "DELETE" else None
        if old and old not in self.messages[channel]:
            return answer({"message": "Unknown Message", "code": 10008}, 404)
        if body is None:
            del self.messages[channel][old]
            return web.Response(status=204)
        number, self.written[channel] = old or next(self._ids), perf_counter()
        self.messages[channel][number] = self._message(channel, body, number)
        return answer(self.messages[channel][number])

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 40_000}})
        async for message in socket:
            sent = message.json()
            if sent["op"] == 1:
                await socket.send_json({"op": 11})
            elif self.close_code:
                await socket.close(code=self.close_code)
            elif sent["op"] == 2:
                await self._identify(socket, sent["d"], str(request.url))
        return socket

    async def _identify(self, socket, identity, url):
        shard, self._shard_count = identity["shard"]
        self._sockets[shard] = socket
        guilds = [str(guild) for guild in self.guilds if self._shard_of(guild) == shard]
        ready = {"user": BOT, "session_id": "s", "shard": identity["shard"], "application": APPLICATION}
        ready |= {
            "guilds": [{"id": guild, "unavailable": True} for guild in guilds],
            "resume_gateway_url": url,
        }
        await self._dispatch(shard, "READY", ready)
        for guild in guilds:
            await self._dispatch(shard, "GUILD_CREATE", {"id": guild, "name": "Club", "unavailable": False})
        self.identified.put_nowait(identity)

    async def _file(self, request):
        return web.Response(body=self._files.pop(request.match_info["file"]))

    def routes(self):
        messages = "/api/channels/{channel}/messages"
        return [
            web.get("/api/users/@me", self._me),
            web.get("/api/oauth2/applications/@me", self._application),
            web.put("/api/applications/42/commands", self._commands),
            web.get("/api/applications/42/commands", self._commands),
            web.post("/api/interactions/{id}/{token}/callback", self._acknowledge),
            web.post("/api/webhooks/42/{token}", self._reply),
            web.patch("/api/webhooks/42/{token}/messages/@original", self._original),
            web.delete("/api/webhooks/42/{token}/messages/@original", self._original),
            web.get(messages, self._history),
            web.post(messages, self._write),
            web.patch(messages + "/{message}", self._write),
            web.delete(messages + "/{message}", self._write),
            web.get("/files/{file}", self._file),
            web.get("/gateway", self._gateway),
        ]


@asynccontextmanager
async def serving(guilds=(), middlewares=()):
    stand_in, app = Loopback(guilds), web.Application(client_max_size=11 * 2**20, middlewares=middlewares)
    app.add_routes(stand_in.routes())
    runner = web.AppRunner(app, shutdown_timeout=1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    stand_in.port = runner.addresses[0][1]
    try:
        yield stand_in
    finally:
        await runner.cleanup()
