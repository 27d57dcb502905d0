"""One interaction: who made it, and how to answer it in private."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractAsyncContextManager, suppress
from time import monotonic
from typing import TYPE_CHECKING, Any

import discord
from aiosqlite import Connection

from bot.actor import Actor
from bot.battles.model.step import Step
from bot.battles.model.table import Table
from bot.fairness import GUILD
from bot.store import guild
from bot.store.campaigns import Campaign
from cogs.base import BaseBot
from cogs.interactions.features import Registry
from cogs.posting import obstacles
from cogs.ui.controls import Control
from cogs.ui.layout import Block, Screen

if TYPE_CHECKING:
    Interaction = discord.Interaction[BaseBot]
else:
    Interaction = discord.Interaction


class Call:
    def __init__(self, interaction: Interaction, registry: Registry) -> None:
        self.interaction = interaction
        self.registry = registry
        self.bot = interaction.client
        self.referee = self.bot.referee
        self.user = interaction.user.id
        self.guild = interaction.guild_id or 0
        GUILD.set(self.guild)
        self._arrived = monotonic()
        roles = interaction.user.roles if isinstance(interaction.user, discord.Member) else []
        self.actor = Actor(
            self.guild,
            interaction.channel_id or 0,
            self.user,
            interaction.user.display_name,
            interaction.permissions.manage_guild or interaction.permissions.administrator,
            frozenset([self.guild, *(role.id for role in roles if role)]),
            # Just after a start, discord.py may not have been sent the server's roles yet.
            roles_known=not (interaction.guild and interaction.guild.unavailable),
            parent=interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else 0,
        )
        self.control = Control("")
        """The button, menu or form that was used. A command's is blank."""
        self.options: Mapping[str, Any] = {}
        """A command's options, by name."""
        self.campaigns_used: set[tuple[str, int]] = set()
        """By game and key, those that it has used and that have news for their players."""
        self.preface = ""
        """Markdown to put above the next answer."""

    @property
    def values(self) -> list[str]:
        """What was picked in a select menu."""
        data: Any = self.interaction.data
        return list(data.get("values", ()))

    @property
    def choice(self) -> str:
        """The value of the one choice picked in a select menu."""
        return "".join(self.values[:1]).removeprefix("=")

    @property
    def submitted(self) -> dict[str, Any]:
        """A modal's inputs by custom id: text, or a list of picks."""
        data: Any = self.interaction.data
        return {
            part["custom_id"]: part.get("values", part.get("value"))
            for part in _inputs(data.get("components", ()))
        }

    @property
    def public(self) -> bool:
        """Whether this came from a control that the whole channel sees."""
        message = self.interaction.message
        return message is not None and not message.flags.ephemeral

    def db(self) -> AbstractAsyncContextManager[Connection]:
        return self.referee.store.open(self.guild)

    async def settings(self) -> guild.GuildSettings:
        async with self.db() as db:
            return await guild.settings(db)

    def uses(self, campaign: Campaign) -> Campaign:
        if campaign.gms_told_in is not None:
            self.campaigns_used.add((campaign.game, campaign.key))
        return campaign

    def change(self, battle: int | None = None, live: bool = True) -> AbstractAsyncContextManager[Step]:
        return self.referee.change(self.actor, battle, live)

    async def look(self, battle: int | None = None, live: bool = True) -> Table:
        table = await self.referee.look(self.actor, battle, live)
        if self.interaction.type is not discord.InteractionType.autocomplete:
            self.bot.courier.catch_up(self.guild, table)
        return table

    async def acknowledge(self) -> None:
        interaction, courier = self.interaction, self.bot.courier
        await interaction.response.defer(ephemeral=True, thinking=interaction.message is None)
        self.bot.acknowledgements.append(monotonic() - self._arrived)
        if self.public:
            courier.route.presses.add(interaction)
        if not obstacles.lacking(interaction.app_permissions, interaction.channel):
            courier.resume(self.guild, lambda channel: channel == self.actor.channel)

    async def show(self, screen: Screen, replace: bool = True) -> None:
        """Answer in private, in place of the private message that was pressed if there is one."""
        interaction = self.interaction
        if self.preface:
            screen, self.preface = dataclasses.replace(screen, blocks=[self.preface, *screen.blocks]), ""
        if interaction.response.is_done() and (interaction.message is None or (replace and not self.public)):
            view, files = screen.build(self.bot.courier.route.commands)
            with suppress(discord.NotFound):  # An earlier tap has just dismissed it.
                await interaction.edit_original_response(view=view, attachments=files)
                return
        view, files = screen.build(self.bot.courier.route.commands)
        if interaction.response.is_done():
            await interaction.followup.send(view=view, files=files, ephemeral=True)
        else:
            await interaction.response.send_message(view=view, files=files, ephemeral=True)

    async def announce(self, screen: Screen) -> None:
        """Answer in public, which notifies only the screen's `pings`. A slash command must answer first."""
        view, _ = screen.build(self.bot.courier.route.commands)
        pings = discord.AllowedMentions(users=[discord.Object(user) for user in screen.pings])
        response = self.interaction.response
        send = self.interaction.followup.send if response.is_done() else response.send_message
        await send(view=view, allowed_mentions=pings, silent=not screen.pings)

    async def dismiss(self) -> None:
        """Take away the private message that was pressed."""
        with suppress(discord.NotFound):
            await self.interaction.delete_original_response()

    async def say(self, *blocks: Block) -> None:
        await self.show(Screen(list(blocks)))


def typed_options(interaction: Interaction) -> list[dict[str, Any]]:
    """A slash command's options as Discord sent them, from beneath any subcommands."""
    data: Any = interaction.data
    options = data.get("options", [])
    while options and "value" not in options[0]:
        options = options[0].get("options", [])
    return list(options)


def _inputs(components: Iterable[Any]) -> Iterator[Any]:
    for part in components:
        if "custom_id" in part:
            yield part
        yield from _inputs([part["component"]] if "component" in part else part.get("components", []))
