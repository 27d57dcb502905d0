"""A simulated server with the real bot in it, and ways to use it as people do."""

import gc
import re
from itertools import pairwise

import discord
from simcord.actors import _component_interaction
from simcord.components import walk_components
from simcord.results import ResponseMessage

from bot.actor import Actor
from bot.client import create_bot
from bot.settings import Settings
from cogs.background.timers import TICK
from cogs.client import INVITE_PERMISSIONS
from cogs.ui.controls import Control, Verb

BUTTON, SELECT, TEXT, GALLERY, SEPARATOR, UPLOAD, RADIO = 2, 3, 10, 12, 14, 19, 21
HOUR = 3600


class Seen:
    """A message as a reader has it. Its controls can still be pressed after it has changed or gone."""

    def __init__(self, env, stored):
        self.stored = stored
        self.handle = ResponseMessage(env, stored)
        self.id = stored.id
        parts = list(walk_components(stored.components))
        self.raw = stored.content or "\n".join(part["content"] for part in parts if part["type"] == TEXT)
        self.text = re.sub(r"<(/[a-z ]+):\d+>", r"\1", self.raw)
        after_line = [part for before, part in pairwise(parts) if before["type"] == SEPARATOR]
        self.latest = after_line[0].get("content", "") if after_line else ""
        """On a board, what has happened since the last post."""
        self.silent = discord.MessageFlags._from_value(stored.flags).suppress_notifications
        self.buttons = [dict(part) for part in parts if part["type"] == BUTTON]
        self.menus = [dict(part) for part in parts if part["type"] == SELECT]
        self.alts = [
            item["description"] for part in parts if part["type"] == GALLERY for item in part["items"]
        ]
        self.pings = stored.ping_user_ids

    @property
    def labels(self):
        return [button["label"] for button in self.buttons]

    @property
    def news(self):
        return self.latest if self.has(Verb.STATUS) else self.text

    def has(self, verb):
        return [
            b for b in self.buttons if Control.parse(b["custom_id"]).verb == verb and not b.get("disabled")
        ]

    def button(self, label):
        found = [b for b in self.buttons if b["label"] == label] or [
            b for b in self.buttons if label in b["label"]
        ]
        assert found, f"no {label!r} among {self.labels} under:\n{self.text}"
        return found[0]

    async def file(self):
        return await self.handle.attachments[-1].read()

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<{self.text!r} {self.labels}>"


class Clock:
    now = 1_800_000_000.0

    def __call__(self):
        return self.now


class Club:
    def __init__(self, env, clock, data_dir, strict, **guild_options):
        self.env, self.clock, self.data_dir, self.strict = env, clock, data_dir, strict
        self.guild = env.create_guild(**guild_options)
        backend = env.backend.guilds[self.guild.id]
        backend.roles[self.guild.id].permissions = 0
        self._bot_role = next(role for role in backend.roles.values() if role.managed)
        self.grant()
        self._members = self.guild.create_role(
            "Members", permissions=discord.Permissions.text() | discord.Permissions(view_channel=True)
        )
        self.managers = self.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        self.channel = self.guild.create_text_channel("battle")
        self.gm, self.ada, self.bo, self.cy = map(self.member, ("gm", "ada", "bo", "cy"))
        self.admin = self.member("admin", self.managers)

    def another(self, **guild_options):
        return Club(self.env, self.clock, self.data_dir, self.strict, **guild_options)

    def member(self, name, *roles):
        return self.guild.add_member(self.env.create_user(name), roles=[self._members, *roles])

    def private_channel(self, *readers):
        hidden = {self._members: discord.PermissionOverwrite(view_channel=False)}
        shown = dict.fromkeys(readers, discord.PermissionOverwrite(view_channel=True))
        return self.guild.create_text_channel("private", overwrites=hidden | shown)

    def grant(self, **changes):
        """Give the bot just what its invite asks for, with any changes."""
        permissions = discord.Permissions(INVITE_PERMISSIONS.value)
        permissions.update(**changes)
        self._bot_role.permissions = permissions.value

    async def change_role(self, **changes):
        """Like `grant`, and Discord tells the bot of it."""
        self.grant(**changes)
        for role in (self.guild.id, self._bot_role.id):
            self.env.backend.edit_role(self.guild.id, role, {})
        await self.env.settle()

    @property
    def bot(self):
        return self.env.bot

    async def restart(self, settings=None):
        old = self.bot
        await self.env.restart_bot(create_bot(self.data_dir, settings or Settings(), self.clock))
        await shut_down(old)
        self.strict.forget_nonces()

    async def close_files(self):
        """simcord keeps old cursors in reference cycles, and SQLite holds a file open until they are gone."""
        await self.bot.referee.store.close()
        gc.collect()

    async def wait(self, seconds):
        self.clock.now += seconds
        await self.env.advance_time(TICK)

    async def table(self, channel=None):
        async with self.bot.referee.store.open(self.guild.id) as db:
            return await self.bot.referee.find(
                db, Actor(self.guild.id, (channel or self.channel).id, 0), live=False
            )

    def posts(self, channel=None):
        stored = self.env.backend.messages.get((channel or self.channel).id, {}).values()
        return [Seen(self.env, message) for message in stored if not message.is_ephemeral]

    def boards(self, channel=None):
        return [post for post in self.posts(channel) if post.has(Verb.STATUS)]

    def board(self, channel=None):
        [board] = self.boards(channel)
        return board

    def said(self, text, channel=None):
        """The posts that tell of this, with the board if it is among the latest news there."""
        return [post for post in self.posts(channel) if text in post.news]

    def times_said(self, text):
        return sum(post.news.count(text) for post in self.posts())

    def reply(self, result):
        """What came back to whoever interacted: a message, a modal, or nothing for a silent press."""
        assert result.acknowledged, "the interaction was never answered"
        if result.modal:
            return result
        record = result._interaction
        assert not record.loading, "the interaction was left thinking"
        sent = [one for one in (result.response, *result.followups) if one]
        shown = next(reversed([one for one in sent if one.ephemeral] or sent), None)
        stored = shown and self.env.backend.get_message(shown.channel_id, shown.id)
        return (
            Seen(self.env, stored)
            if stored and (stored.is_ephemeral or not record.source_message_id)
            else None
        )

    async def slash(self, member, name, /, channel=None, **options):
        return self.reply(await member.slash(channel or self.channel, name, **options))

    async def suggest(self, member, name, option, typed="", **options):
        return await member.autocomplete(self.channel, name, option, typed, **options)

    async def send(self, member, message, custom_id, values=None):
        """Any custom id at all, as if from that message."""
        data = {"custom_id": str(custom_id), "component_type": BUTTON if values is None else SELECT}
        return await _component_interaction(
            member, message.stored, data | ({} if values is None else {"values": values})
        )

    async def press(self, member, message, button):
        return self.reply(await self.send(member, message, button["custom_id"]))

    async def tap(self, member, message, label):
        """Press a button, or else pick the action from a panel's menu."""
        if message.menus and not any(label in one for one in message.labels):
            return await self.pick(member, message, label)
        return await self.press(member, message, message.button(label))

    async def pick(self, member, message, *labels, menu=None):
        for found in [message.menus[menu]] if menu is not None else message.menus:
            values = [
                next((o["value"] for o in found["options"] if label in o["label"]), None) for label in labels
            ]
            if all(values):
                return self.reply(await member.select(message.handle, values, custom_id=found["custom_id"]))
        raise AssertionError(f"no {labels} in {[[o['label'] for o in m['options']] for m in message.menus]}")

    async def fill(self, member, modal, **values):
        """Submit a modal with these answers, leaving the other inputs as they came."""
        for part in (label["component"] for label in modal.modal["components"]):
            chosen = [option["value"] for option in part.get("options", []) if option.get("default")]
            if part["type"] == UPLOAD:
                continue
            values.setdefault(part["custom_id"], chosen if "options" in part else part.get("value") or "")
            if part["type"] == RADIO and isinstance(picks := values[part["custom_id"]], list):
                values[part["custom_id"]] = picks[0] if picks else None
        return self.reply(await member.submit_modal(modal, values))

    async def together(self, *actions):
        """Deliver several interactions before the bot handles any."""

        async def not_yet(**_):
            pass

        self.env._settle_internal = not_yet
        try:
            results = [await action() for action in actions]
        finally:
            del self.env._settle_internal
        await self.env.settle()
        return [self.reply(result) for result in results]


async def shut_down(bot):
    """What `close` does, less the gateway, which simcord owns."""
    await bot.referee.store.close()
    bot.render_pool.close()
    bot.workers.close()
