"""One interaction: who made it, and how to answer it in private."""

import dataclasses
import logging
import secrets
from collections.abc import Mapping
from contextlib import AbstractAsyncContextManager, suppress
from time import monotonic
from typing import TYPE_CHECKING, Any

import discord
from aiosqlite import Connection
from discord import ButtonStyle, ui

from bot.actor import Actor
from bot.battles.model.step import Step
from bot.battles.model.table import Table
from bot.fairness import GUILD
from bot.rules.core.refusals import PastLimit
from bot.store import guild
from bot.store.campaigns import Campaign
from cogs.base import BaseBot
from cogs.interactions.features import Registry
from cogs.interactions.first_answer import FirstAnswer
from cogs.interactions.inputs import Inputs
from cogs.posting import obstacles
from cogs.posting.channel import UNKNOWN_MESSAGE, mentioning
from cogs.ui.controls import Control, Verb
from cogs.ui.layout import Block, Button, Screen

log = logging.getLogger(__name__)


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
        self.first = FirstAnswer.of(interaction)
        self.shown = False
        """Whether it has had a private answer."""
        self._sent: discord.WebhookMessage | None = None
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
        self.inputs = Inputs(interaction.data or {})
        self.control = Control("")
        """The button, menu or form that was used. A command's is blank."""
        self.options: Mapping[str, Any] = {}
        """A command's options, by name."""
        self.campaigns_used: set[tuple[str, int]] = set()
        """By game and key, those that it has used and that have news for their players."""
        self.news: list[Screen] = []
        """To announce once it has been answered, unless it fails."""
        self.unrecorded: tuple[Campaign, PastLimit] | None = None
        """The campaign whose journal had no room for what this call did, and why."""
        self.preface = ""
        """Markdown to put above the next answer."""

    @property
    def pressed(self) -> discord.Message | None:
        """The message whose control was used, unless the answer has had to become a message of its own."""
        apart = self.interaction.response.type is discord.InteractionResponseType.deferred_channel_message
        return None if apart else self.interaction.message

    @property
    def public(self) -> bool:
        """Whether this came from a control that the whole channel sees."""
        return self.pressed is not None and not self.pressed.flags.ephemeral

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
        if not await self.first.acknowledge():
            return
        self.bot.acknowledgements.append(monotonic() - self._arrived)
        if self.public and not self.first.lost:
            courier.route.presses.add(interaction)
        if not obstacles.lacking(interaction.app_permissions, interaction.channel):
            courier.resume(self.guild, lambda channel: channel == self.actor.channel)

    async def open_form(self, form: ui.Modal) -> None:
        """Answer with a form or, where that can no longer be the first answer, with a button for it."""
        try:
            if await self.first.give(lambda: self.interaction.response.send_modal(form)):
                return
        except discord.NotFound as error:
            if error.code != UNKNOWN_MESSAGE:
                raise
        number = secrets.randbelow(2**53)
        self.bot.late_forms[self.user, number] = form
        button = Button(f"✏️ {form.title}", Control(Verb.LATE_FORM, ref=number), ButtonStyle.primary)
        await self.show(Screen(["Sorry for the wait. Your form is ready.", [button]]), replace=False)

    async def show(self, screen: Screen, replace: bool = True) -> None:
        """Answer in private, in place of the private message that was pressed if there is one."""
        screen = await screen.sendable()
        interaction, self.shown = self.interaction, True
        if self.preface:
            screen, self.preface = dataclasses.replace(screen, blocks=[self.preface, *screen.blocks]), ""
        send = interaction.response.send_message
        if await self.first.give(lambda: send(ephemeral=True, **self._private(screen))) or self.first.lost:
            return
        if (self.pressed is None or (replace and not self.public)) and await self._replace(screen):
            return
        await self.follow_up(screen)

    async def follow_up(self, screen: Screen) -> None:
        """Send a further private message, after an answer."""
        try:
            self._sent = await self.interaction.followup.send(
                ephemeral=True, wait=True, **self._private(screen)
            )
        except discord.NotFound as error:
            if error.code != UNKNOWN_MESSAGE:
                raise
            log.warning("Guild %d: a reply was lost with the message that was pressed", self.guild)

    async def amend(self, screen: Screen) -> None:
        """Change the private answer that was last shown. If Discord refuses, that stands."""
        if self._sent is None and (self.public or self.first.lost):
            return
        edit = self._sent.edit if self._sent else self.interaction.edit_original_response
        try:
            await edit(**self._private(screen, "attachments"))
        except discord.HTTPException as error:
            log.warning("Guild %d: an answer could not be amended: %s", self.guild, error)

    async def _replace(self, screen: Screen) -> bool:
        """Whether the private message now shows this."""
        edit = self.interaction.edit_original_response
        try:
            await edit(**self._private(screen, "attachments"))
        except discord.NotFound:
            return False  # An earlier tap has just dismissed it.
        except discord.HTTPException as error:
            if error.status != 400 or not screen.has_files:
                raise
            # Discord can refuse a file in an edit, and take it in a new message.
            await edit(**self._private(Screen(["-# See below."], None), "attachments"))
            return False
        return True

    def _private(self, screen: Screen, files_as: str = "files") -> dict[str, Any]:
        view, files = screen.build(self.bot.courier.route.commands)
        # A phone may show a mention that is not allowed as "@invalid-user". Nobody else gets this message.
        named = screen.mentioned - {self.user}
        return {"view": view, files_as: files, "allowed_mentions": mentioning(named)}

    async def dismiss(self) -> None:
        """Take away the private message that was pressed."""
        with suppress(discord.NotFound):
            await self.interaction.delete_original_response()

    async def say(self, *blocks: Block) -> None:
        await self.show(Screen(list(blocks)))
