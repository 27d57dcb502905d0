"""/battle start."""

import inspect
import zlib
from collections import Counter
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from functools import partial
from types import MappingProxyType
from typing import Any

import discord
from discord import ButtonStyle, app_commands

from bot.battles.model.step import Step
from bot.battles.moderation import deadlines, lifecycle
from bot.battles.moderation.lifecycle import Person
from bot.campaigns import management
from bot.content.library import scenarios
from bot.game_api.game import Game
from bot.games import GAMES
from bot.library import guild_library
from bot.narration.english import count
from bot.narration.markdown import escape
from bot.refusals import NotNow, Occupied
from bot.rules.core.entries import Content, Scenario
from bot.rules.core.names import find, fold
from bot.rules.core.prompts import Choice
from bot.rules.core.refusals import IllegalChoice
from bot.rules.core.seats import SeatId
from cogs.commands.battle import start_options
from cogs.commands.options import person
from cogs.interactions import threads
from cogs.interactions.call import Call
from cogs.interactions.completion import Typed
from cogs.interactions.failures import refusal_text
from cogs.interactions.features import Feature, SlashCommand
from cogs.interactions.replies import posting_failed
from cogs.ui.controls import Control, Verb
from cogs.ui.layout import BLUE, NEXT_PAGE, RED, Block, Button, Menu, Screen

FEATURE = Feature(groups={"battle": "Start, join and follow the battle in this channel"})

MOST_LISTED = 5

Listing = tuple[Game, Content, Scenario]


def title(scenario: Scenario) -> str:
    return scenario.title or scenario.name


def start_button(game: Game, scenario: Scenario, thread: bool = False) -> Button:
    control = Control(Verb.START, ref=zlib.crc32(scenario.name.encode()), name=game.id, index=int(thread))
    if scenario.guided:
        lesson = game.lesson_for(scenario)
        return Button(
            lesson.invitation if lesson else f"Learn {game.title} solo", control, ButtonStyle.success
        )
    return Button(title(scenario), control, ButtonStyle.primary)


async def _listings(call: Call, game_id: str | None) -> list[Listing]:
    async with call.db() as db:
        libraries = [(g, await guild_library.whole(db, g)) for g in GAMES.values() if game_id in (None, g.id)]
    return [
        (game, content, scenario)
        for game, content in libraries
        for scenario in (*scenarios(content), *_quick_starts(game, content))
    ]


def _quick_starts(game: Game, content: Content) -> list[Scenario]:
    """The game's own, but for any whose name a server has taken."""
    taken = {fold(scenario.name) for scenario in scenarios(content)}
    return [scenario for scenario in game.setup.quick if fold(scenario.name) not in taken]


async def _scenario_names(call: Call, _: str) -> list[Choice]:
    listings = await _listings(call, call.interaction.namespace.game)
    key = _keys(listings)
    return [Choice(key(one), _with_game(one)) for one in listings]


def _with_game(listing: Listing) -> str:
    return f"{title(listing[2])} ({listing[0].title})"


def _keys(listings: Sequence[Listing]) -> Callable[[Listing], str]:
    """What picks each scenario: its name, after its game's id if two games have that name."""
    uses = Counter(fold(scenario.name) for _, _, scenario in listings)
    return lambda one: f"{one[0].id}:" * (uses[fold(one[2].name)] > 1) + one[2].name


def start_command(games: Sequence[Game]) -> SlashCommand:
    """`/battle start`, with the seats and options of each of these games after its own."""

    async def start(call: Call, **given: Any) -> None:
        await _start(call, **given)

    added = start_options.parameters(games)
    shared = inspect.signature(_start)
    declared = [*list(shared.parameters.values())[:-1], *(one.declared for one in added.values())]
    vars(start)["__signature__"] = shared.replace(parameters=declared)
    autopilots = {label: seats for game in games for label, seats in game.setup.autopilots.items()}
    app_commands.describe(
        game="The game. To bring your own forces, give this and no scenario",
        scenario="A ready-made battle",
        autopilot="Who the bot plays",
        deadline="Hours allowed for each wait, for play over days",
        campaign="Use and update what is kept between battles",
        thread="Open a thread for the battle",
        **{name: one.description for name, one in added.items()},
    )(start)
    app_commands.choices(
        game=[app_commands.Choice(name=game.title, value=game.id) for game in games],
        autopilot=[app_commands.Choice(name=label, value=seats) for label, seats in autopilots.items()],
    )(start)
    suggest = {"scenario": _scenario_names} | {name: one.source for name, one in added.items() if one.source}
    description = "Start a battle here, as its GM. With no options, pick one from a list"
    return SlashCommand("battle start", description, start, suggest)


async def _start(
    call: Call,
    game: str | None = None,
    scenario: Typed | None = None,
    autopilot: str = "",
    deadline: app_commands.Range[float, 0.1, 336.0] | None = None,
    campaign: bool | None = None,
    thread: bool = False,
    **added: Any,
) -> None:
    people = {seat: who for seat, who in added.items() if isinstance(who, discord.User | discord.Member)}
    options = {name: value for name, value in added.items() if value is not None and name not in people}
    players: dict[SeatId, Person | None] = dict.fromkeys(autopilot.split())
    players |= {seat: person(who) for seat, who in people.items()}
    if game is None and scenario is None and (options or players):
        game = next(
            (one.id for one in GAMES.values() if start_options.takes(one, [*options, *players])), None
        )
    listings = await _listings(call, game)
    if scenario:
        chosen, content, picked = find(
            scenario,
            listings,
            lambda one: (title(one[2]), _with_game(one), one[2].name),
            "scenario",
            value=_keys(listings),
        )
    elif game and (blank := GAMES[game].setup.blank):
        chosen, content, picked = *listings[0][:2], blank
    elif players or options or deadline or campaign is not None:
        chosen, content, picked = next(one for one in listings if not one[2].guided)
    else:
        await call.show(_picker(listings, game or "", 0, thread))
        return
    if foreign := [name for name in options if not start_options.takes(chosen, [name])]:
        owner = next(one for one in GAMES.values() if start_options.takes(one, foreign[:1]))
        raise IllegalChoice(
            f"Some of those options are only for {owner.title}.", f"Leave out {', '.join(foreign)}."
        )
    if (options or people) and chosen.setup.configure:
        picked = chosen.setup.configure(content, picked, dict.fromkeys(people, True) | options)
    await _begin(call, (chosen, content, picked), players, deadline or 0, campaign, thread, options)


FEATURE.commands.append(start_command(list(GAMES.values())))


async def _begin(
    call: Call,
    listing: Listing,
    players: Mapping[SeatId, Person | None],
    hours: float,
    campaign: bool | None,
    thread: bool,
    options: Mapping[str, Any] = MappingProxyType({}),
) -> None:
    scenario = listing[2]
    hints: set[str] = set()
    start = partial(_open, call, listing, players, hours, campaign, options, hints)
    people = {call.user, *(who[0] for who in players.values() if who)}
    no_thread = await threads.move_to_new(call, title(scenario), people, start) if thread else ""
    no_thread = no_thread and f"-# There is no thread: {no_thread}."
    try:
        async with start() as step:
            pass
    except Occupied as refusal:
        button = Button("Call that one off", Control(Verb.END, refusal.battle, index=1), ButtonStyle.danger)
        text = refusal_text(refusal, call.bot.courier.route.commands)
        await call.show(Screen([text, no_thread, [button]], RED), replace=False)
        return
    hint = (
        "Follow the 💡 on the board."
        if scenario.guided
        else "You are its GM. `/help topic: gm` has a short guide."
    )
    where = f" in <#{call.actor.channel}>" if thread and not no_thread else ""
    begun = f"**{escape(title(scenario))}**: the battle has begun{where}. {hint}"
    left_out = "\n".join(f"⚠️ {escape(text)}" for text in step.left_out)
    await call.say(await posting_failed(call, step.table.id) or begun, left_out, *hints, no_thread)


@asynccontextmanager
async def _open(
    call: Call,
    listing: Listing,
    players: Mapping[SeatId, Person | None],
    hours: float,
    campaign: bool | None,
    options: Mapping[str, Any],
    hints: set[str],
) -> AsyncIterator[Step]:
    game, content, scenario = listing
    async with call.referee.begin(call.actor, game, title(scenario)) as step:
        step.battle.timing.deadline = hours * deadlines.HOUR
        # Where players can bring their own forces, ready-made ones are nobody's, and by default win nothing.
        own = game.setup.blank is None or scenario.name == game.setup.blank.name
        own |= any(scenario.name == quick.name for quick in _quick_starts(game, content))
        step.battle.counts = own if campaign is None else campaign
        if campaign is None and not (own or scenario.guided):
            hints.add(
                f"-# A one-off, since its forces are nobody's own. What you win can still be kept at the end,"
                f" or `campaign: True` counts it for your {game.keeping.personal}."
            )
        if step.battle.counts and not scenario.guided and game.setup.remembered and game.setup.configure:
            recalled, kept = await management.with_remembered(
                step.db, game, step.table.saved.campaign, call.actor, options
            )
            scenario = game.setup.configure(content, scenario, recalled) if recalled else scenario
            if kept:
                names = " and ".join(name for name in game.setup.remembered if name in options)
                none = all(fold(str(options.get(name, "none"))) == "none" for name in game.setup.remembered)
                outcome = f"now has no {names}" if none else f"remembers these {names}"
                hints.add(f"-# The campaign {outcome} for its later battles.")
        await lifecycle.start(step, call.actor, content, scenario, players)
        yield step


def _picker(listings: list[Listing], only_game: str, page: int, thread: bool) -> Screen:
    blocks: list[Block] = []
    unlisted: list[tuple[Game, Scenario]] = []
    for game in GAMES.values():
        found = [scenario for its_game, _, scenario in listings if its_game is game]
        listed = [scenario for scenario in found if not (scenario.guided or scenario.autopilot)][:MOST_LISTED]
        if found:
            lines = [
                f"-# **{escape(title(one))}:** {escape(one.summary.partition('. ')[0])}" for one in listed
            ]
            listed += [game.setup.blank] if game.setup.blank else []
            listed += [scenario for scenario in found if scenario in game.setup.quick]
            unlisted += [(game, one) for one in found if one not in listed and not one.guided]
            guided = [scenario for scenario in found if scenario.guided]
            lessons = [scenario for scenario in guided if game.lesson_for(scenario)] or guided[:1]
            blocks.append("\n".join([f"### {game.title}", game.pitch, *lines]))
            blocks.append([start_button(game, scenario, thread) for scenario in listed + lessons])
    if unlisted:
        choices = [
            Choice(str(start_button(game, one, thread).control), title(one), f"{game.title}. {one.summary}")
            for game, one in unlisted
        ]
        hint = count(len(unlisted), "more scenario")
        blocks.append(Menu(hint, Control(Verb.START, name=only_game, index=int(thread), page=page), choices))
    more = "-# `/battle start` also has options for teams, the battlefield, a deadline and the autopilot."
    return Screen([*blocks, more], BLUE)


@FEATURE.handles(Verb.START)
async def _start_picked(call: Call, control: Control) -> None:
    if NEXT_PAGE in call.values:
        listings = await _listings(call, control.name or None)
        await call.show(_picker(listings, control.name, control.page + 1, bool(control.index)))
        return
    control = Control.parse(call.choice) if call.values else control
    listings = await _listings(call, control.name)
    if listings and (blank := listings[0][0].setup.blank):
        listings.append((*listings[0][:2], blank))
    for listing in listings:
        if start_button(listing[0], listing[2], bool(control.index)).control == control:
            await _begin(call, listing, {}, 0, None, bool(control.index))
            return
    raise NotNow("That scenario has left the library.", "Pick another with /battle start.")
