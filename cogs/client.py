"""The discord.py client."""

import asyncio
import hashlib
import logging
from typing import Any

import discord
from discord import app_commands
from msgspec import json

from bot.battles.referee import Referee
from bot.fairness import Allowance
from bot.settings import Settings
from cogs.background.autopilot_runner import AutopilotRunner
from cogs.background.departures import Departures
from cogs.background.monitor import Monitor
from cogs.background.permission_changes import PermissionChanges
from cogs.background.purges import Purges
from cogs.background.timers import Timers
from cogs.base import BaseBot
from cogs.interactions.features import Registry
from cogs.interactions.router import Router, Tree
from cogs.posting.courier import GRACE

log = logging.getLogger(__name__)

INVITE_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    attach_files=True,
    read_message_history=True,
)

REQUESTS_A_SECOND = 45
BURST = 3
"""Together, just under the 50 that Discord allows a bot, over all its shards."""
READING_TIME = 3


class Starmarshal(BaseBot):
    def __init__(self, settings: Settings, referee: Referee, registry: Registry) -> None:
        shards: dict[str, Any] = {"shard_count": settings.shard_count, "shard_ids": settings.shard_ids}
        super().__init__(
            settings,
            referee,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            **shards,
        )
        assert isinstance(self.tree, Tree)
        self.tree.install(registry)
        self.registry = registry

    async def setup_hook(self) -> None:
        for cog in (
            Router(self.registry),
            AutopilotRunner(self),
            Timers(self),
            Departures(self),
            Purges(self),
            PermissionChanges(self),
        ):
            await self.add_cog(cog)
        syncs = self.settings.shard_ids is None or 0 in self.settings.shard_ids
        registered = (await self._sync_if_changed() if syncs else None) or await self._fetch_commands()
        ids = {command.name: command.id for command in registered}
        self.courier.route.commands = {
            command.qualified_name: ids[top]
            for command in self.tree.walk_commands()
            if isinstance(command, app_commands.Command) and (top := command.qualified_name.split()[0]) in ids
        }
        assert self.application_id
        log.info(
            "Invite the bot with %s",
            discord.utils.oauth_url(self.application_id, permissions=INVITE_PERMISSIONS),
        )

    async def start(self, token: str, *, reconnect: bool = True) -> None:
        """Connect. What runs on real time begins here, which a simulated Discord never reaches."""
        settings = self.settings
        share = len(settings.shard_ids) / settings.shard_count if settings.shard_ids else 1
        self.courier.route.allowance = Allowance(REQUESTS_A_SECOND * share, int(BURST * share))
        self.reading_time = READING_TIME
        for game in self.referee.games.values():
            game.bundled  # noqa: B018  (Read now, and not while the first person to ask holds up the loop.)
        await self.login(token)
        await self.add_cog(Monitor(self))
        await self.connect(reconnect=reconnect)

    async def close(self) -> None:
        for name in list(self.cogs):
            await self.remove_cog(name)
        await asyncio.gather(self.courier.close(), self.timekeeper.close(GRACE))
        await self.referee.store.close()
        self.render_pool.close()
        await asyncio.to_thread(self.workers.close)
        await super().close()

    async def _fetch_commands(self) -> list[app_commands.AppCommand]:
        try:
            return await self.tree.fetch_commands()
        except discord.HTTPException as error:
            log.warning("Commands named in messages will not be clickable: %s", error)
            return []

    async def _sync_if_changed(self) -> list[app_commands.AppCommand]:
        """The commands, if they had to be synced. Discord allows only so many command updates a day."""
        payload = json.encode([command.to_dict(self.tree) for command in self.tree.get_commands()])
        digest = hashlib.sha256(payload).hexdigest()
        stamp = self.referee.store.data_dir / f"commands-{self.application_id}.sha256"
        if stamp.exists() and stamp.read_text() == digest:
            return []
        synced = await self.tree.sync()
        log.info("Slash commands synced")
        try:
            stamp.parent.mkdir(parents=True, exist_ok=True)
            stamp.write_text(digest)
        except OSError as error:
            log.error("DATA_DIR cannot be written to, so no move can be saved until it can: %s", error)
        return synced
