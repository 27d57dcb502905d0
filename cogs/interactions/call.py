"""One interaction: who made it, and how to answer it in private."""

import dataclasses
import logging
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Container, Iterable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from enum import StrEnum
from time import monotonic
from typing import TYPE_CHECKING, Any, TypeVar

import discord
from aiosqlite import Connection
from msgspec import Struct

from bot.actor import Actor
from bot.battles.carry_over import lending, settlement
from bot.battles.model import rights
from bot.battles.model.step import Step
from bot.battles.model.table import Table
from bot.campaigns import directory, reversal
from bot.fairness import GUILD
from bot.game_api.game import Game
from bot.narration.markdown import escape, escape_lines
from bot.refusals import Lent, NotNow
from bot.rules.core.refusals import Refusal
from bot.rules.core.seats import SeatId
from bot.store import battles, documents, guild, offers, people
from bot.store.campaigns import Campaign
from bot.store.people import Fact, FactKind
from bot.store.pool import StorageTrouble
from cogs.base import BaseBot
from cogs.posting import obstacles
from cogs.ui import links
from cogs.ui.controls import VERBS, Control
from cogs.ui.layout import RED, Block, Button, Screen

if TYPE_CHECKING:
    Interaction = discord.Interaction[BaseBot]
else:
    Interaction = discord.Interaction

log = logging.getLogger(__name__)

T = TypeVar("T")

RETYPED = "retyped"
"""In an interaction's `extras`: the command and options that a guess is giving again."""

ANSWERS_FIRST = {"answers_first": True}
"""The `extras` of a slash command that is not acknowledged for it: it opens a form, or replies in public."""


class Again(StrEnum):
    GUESS = "guess"
    UNDO = "restore"


class Retyped(Struct, tag=True):
    """A refused slash command, once for each guess at what it meant."""

    command: str
    attempts: list[dict[str, str | int | float | bool]]


@dataclass
class Change:
    """A transaction that can be taken back."""

    db: Connection
    buttons: list[Button] = field(default_factory=list)
    """Undo, once the transaction has ended, if it changed anything."""
    campaign: Campaign = field(init=False)
    """Only from `Call.keeping`."""
    taken: reversal.Taken | None = None
    """Any save offers that it took from a battle."""


class Call:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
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

    @asynccontextmanager
    async def undoable(self) -> AsyncIterator[Change]:
        """A transaction whose changes to libraries, belongings and campaigns get an Undo button."""
        async with self.db() as db, self._reversible(db) as change:
            yield change

    @asynccontextmanager
    async def _reversible(self, db: Connection) -> AsyncIterator[Change]:
        change, before = Change(db), await documents.every(db)
        yield change
        if way_back := reversal.between(before, await documents.every(db)):
            way_back.taken = change.taken
            number = await offers.add(db, self.user, way_back, self.referee.clock())
            change.buttons = [Button("Undo", Control(Again.UNDO, ref=number))]

    async def remember(self, thing: Struct, lasts: float = offers.LASTS) -> int:
        """Keep something for a button of this person's, and return the number that `recall` takes."""
        async with self.db() as db:
            return await offers.add(db, self.user, thing, self.referee.clock(), lasts)

    async def recall(self, number: int, kind: type[T], db: Connection | None = None) -> T:
        async with nullcontext(db) if db else self.db() as opened:
            found = await offers.get(opened, self.user, number, kind, self.referee.clock())
        if found is None:
            raise NotNow("That button has been used, or has expired.", "Give the command again.")
        return found

    async def campaign(self, db: Connection, game: Game) -> Campaign:
        """The campaign that this person means, here."""
        campaign = await directory.here(db, game, self.actor)
        if not campaign.main:
            self.preface = f"-# Campaign: {escape(campaign.name)}"
        return campaign

    @asynccontextmanager
    async def keeping(
        self, game: Game, owner: int | None = None, campaign: Campaign | None = None
    ) -> AsyncIterator[Change]:
        """Like `undoable`, for an owner's belongings, which any finished battle first gives back."""
        async with self.db() as db:
            campaign = campaign or await self.campaign(db, game)
            for kept in await directory.contents(db, game, campaign):
                if kept.owner == (self.user if owner is None else owner):
                    await settlement.reclaim(db, game, kept)
            async with self._reversible(db) as change:
                change.campaign = campaign
                yield change

    async def witness(self, table: Table, seat: SeatId) -> None:
        """Record that this person is being shown the secrets of a side that someone else holds."""
        if table.people.holders(seat) and rights.would_learn(table, self.user, seat):
            async with self.db() as db:
                await people.add_fact(db, table.id, Fact(FactKind.SAW, seat, self.user))

    def change(self, battle: int | None = None, live: bool = True) -> AbstractAsyncContextManager[Step]:
        return self.referee.change(self.actor, battle, live)

    async def look(self, battle: int | None = None, live: bool = True) -> Table:
        table = await self.referee.look(self.actor, battle, live)
        if self.interaction.type is not discord.InteractionType.autocomplete:
            self.bot.courier.catch_up(self.guild, table)
        return table

    async def sit_down(self, battle: int | None = None) -> Table:
        """The battle, for someone about to play: their side is first lent what they keep."""
        table = await self.look(battle)
        if not (lending.unequipped(table, self.user) or lending.outdated(table, self.user)):
            return table
        async with self.change(table.id) as step:
            await lending.bring_own(step)
        return step.table

    async def require_host(self, to_do: str) -> None:
        async with self.db() as db:
            self.actor.require_host(await guild.settings(db), to_do)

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
            view, files = screen.build(commands=self.bot.courier.route.commands)
            with suppress(discord.NotFound):  # An earlier tap has just dismissed it.
                await interaction.edit_original_response(view=view, attachments=files)
                return
        view, files = screen.build(commands=self.bot.courier.route.commands)
        if interaction.response.is_done():
            await interaction.followup.send(view=view, files=files, ephemeral=True)
        else:
            await interaction.response.send_message(view=view, files=files, ephemeral=True)

    async def announce(self, screen: Screen) -> None:
        """Answer in public, which notifies only the screen's `pings`. A slash command must answer first."""
        view, _ = screen.build(commands=self.bot.courier.route.commands)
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

    async def fail(self, error: BaseException) -> None:
        """The one place where a refusal or a fault becomes a message."""
        if isinstance(error, Lent):
            # If its channel was deleted while the bot was down, this closes the battle.
            self.bot.courier.check(self.guild, error.battle)
        buttons: list[Button] = []
        if isinstance(error, Refusal):
            text = refusal_text(error, self.bot.courier.route.commands)
            with suppress(StorageTrouble):
                buttons = await self._guesses(error)
                if isinstance(error, Lent):
                    text = await self._whereabouts(error) or text
        elif isinstance(error, discord.NotFound) and error.code == 10062:
            log.warning("Guild %d: an interaction expired before it was acknowledged", self.guild)
            return
        else:
            log.error("Guild %d: an interaction failed", self.guild, exc_info=error)
            text = (
                "**Something went wrong on my side.** `/battle status` shows how the battle stands."
                " If this keeps happening, tell the bot's host."
            )
        try:
            await self.show(Screen([text, buttons], RED), replace=False)
        except (discord.HTTPException, OSError) as lost:
            log.warning("Guild %d: could not answer an interaction: %s", self.guild, lost)

    async def _whereabouts(self, lent: Lent) -> str:
        """The refusal in Markdown, with where the battle is and what can be done meanwhile."""
        async with self.db() as db:
            saved = await battles.load(db, lent.battle)
        if saved and saved.channel == self.actor.channel:
            return (
                f"{escape(lent.name)} is in a battle that is still open, in this channel.\n"
                "Tap **Act** to make a move there. Its GM can change things with `/gm edit`."
            )
        return (
            f"{escape(lent.cause[:-1])}, in <#{saved.channel}>.\n"
            "Play on there, or wait until it is over. If that channel is gone, try again in a moment."
            if saved
            else ""
        )

    async def _guesses(self, refusal: Refusal) -> list[Button]:
        """A button for each guess, which gives the command again with that in place of what was typed."""
        command, given = self.interaction.extras.get(RETYPED) or (self.interaction.command, None)
        if not (command and refusal.guesses):
            return []
        given = given or {option["name"]: option["value"] for option in typed_options(self.interaction)}
        # It can be one item of a list.
        typed = re.escape(refusal.typed.strip())
        item = re.compile(rf"(?:^|(?<=[,;+&])|(?<= and ))\s*{typed}\s*(?=$|[,;+&]| and )")
        name = next(
            (name for name, text in given.items() if isinstance(text, str) and item.search(text)), None
        )
        if name is None:
            return []
        before, after = item.split(given[name], 1)
        attempts = [given | {name: before + text + after} for _, text in refusal.guesses]
        number = await self.remember(Retyped(command.qualified_name, attempts))
        return [
            Button(label, Control(Again.GUESS, ref=number, index=index), discord.ButtonStyle.primary)
            for index, (label, _) in enumerate(refusal.guesses)
        ]

    def cannot_post(self) -> str:
        """A warning that says why the bot cannot post in this channel and how to mend that, if it cannot."""
        return obstacles.warning(self.interaction, self.bot.courier.trouble(self.actor.channel))

    async def posting_failed(self, battle: int) -> str:
        """Like `cannot_post`, once the bot has tried to post what this battle owes."""
        await self.bot.courier.attempted(self.guild, battle)
        return self.cannot_post()


def answers_first(command: Any) -> bool:
    return bool(ANSWERS_FIRST.items() <= command.extras.items())


def typed_options(interaction: Interaction) -> list[dict[str, Any]]:
    """A slash command's options as Discord sent them, from beneath any subcommands."""
    data: Any = interaction.data
    options = data.get("options", [])
    while options and "value" not in options[0]:
        options = options[0].get("options", [])
    return list(options)


def refusal_text(refusal: Refusal, commands: Container[str] = ()) -> str:
    """Any of `commands` that its advice names will be clickable."""
    # Advice on a mistyped name lists other names, which are users' text.
    return (
        f"{escape_lines(refusal.cause)}\n{links.marked(refusal.instead, () if refusal.typed else commands)}"
    )


def _inputs(components: Iterable[Any]) -> Iterator[Any]:
    for part in components:
        if "custom_id" in part:
            yield part
        yield from _inputs([part["component"]] if "component" in part else part.get("components", []))


Handler = Callable[[Call, Control], Awaitable[None]]

HANDLERS: dict[str, Handler] = {}

OPENS_FORM: set[str] = set()
"""The verbs that are not acknowledged for their handlers, since a form has to be the first answer."""


def handles(*verbs: StrEnum, opens_form: bool = False) -> Callable[[Handler], Handler]:
    """Register a handler for the controls that carry these verbs."""

    def register(handler: Handler) -> Handler:
        for verb in verbs:
            assert VERBS.setdefault(verb, verb) is verb, f"Two enums have the verb {verb}"
            HANDLERS[verb] = handler
        if opens_form:
            OPENS_FORM.update(verbs)
        return handler

    return register
