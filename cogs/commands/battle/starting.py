"""/battle start."""

import inspect
import zlib
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import Annotated, Any, NamedTuple

import discord
from aiosqlite import Connection
from discord import ButtonStyle
from discord.app_commands import Range

from bot.actor import Actor
from bot.battles.model.step import Step
from bot.battles.moderation import deadlines, lifecycle
from bot.battles.moderation.lifecycle import Person
from bot.campaigns import directory, management
from bot.content.library import scenarios
from bot.game_api.game import Game
from bot.games import GAMES
from bot.library import guild_library
from bot.narration.english import count
from bot.narration.markdown import escape
from bot.refusals import NotNow, Occupied
from bot.rules.core.entries import BaseScenario, Content
from bot.rules.core.names import begins_a_word, find, fold, is_named
from bot.rules.core.prompts import Choice
from bot.rules.core.refusals import IllegalChoice
from bot.rules.core.seats import SeatId
from bot.store import battles
from cogs.commands.battle import start_options
from cogs.commands.options import person
from cogs.interactions import allow, threads
from cogs.interactions.call import Call
from cogs.interactions.completion import Typed
from cogs.interactions.failures import refusal_text
from cogs.interactions.features import Feature, Opener, Param, SlashCommand, source
from cogs.interactions.replies import posting_failed
from cogs.ui.controls import Control, Verb
from cogs.ui.layout import BLUE, RED, Block, Button, Menu, Screen

FEATURE = Feature(groups={"battle": "Start, join and follow the battle in this channel"})

MOST_LISTED = 5


class Startable(NamedTuple):
    game: Game
    content: Content
    scenario: BaseScenario


class StartRequest(NamedTuple):
    """What the starter asked for, beside the scenario."""

    thread: bool
    players: Mapping[SeatId, Person | None] = {}
    """None stands for the autopilot."""
    hours: float = 0
    counts: bool | None = None
    options: Mapping[str, Any] = {}
    then: Callable[[Step], Awaitable[None]] | None = None
    """Does more in the battle's first step, once it has opened."""


def title(scenario: BaseScenario) -> str:
    return scenario.title or scenario.name


def start_button(game: Game, scenario: BaseScenario, thread: bool = False) -> Button:
    control = Control(Verb.START, ref=zlib.crc32(scenario.name.encode()), name=game.id, index=int(thread))
    if scenario.guided:
        lesson = game.lesson_for(scenario)
        return Button(
            lesson.invitation if lesson else f"Learn {game.title} solo", control, ButtonStyle.success
        )
    return Button(title(scenario), control, ButtonStyle.primary)


async def _games(db: Connection, actor: Actor) -> list[Game]:
    """The games, led by the one whose campaign is at home here, was last played here, or was picked."""
    in_use = {game.id: await directory.here(db, game, actor) for game in GAMES.values()}
    last = await battles.latest(db, actor.channel)

    def claim(game: Game) -> tuple[bool, ...]:
        campaign = in_use[game.id]
        played = last is not None and last.battle.game == game.id and last.battle.counts
        at_home = bool(campaign.home) and campaign.home in (actor.channel, actor.parent)
        return at_home, played, not campaign.main

    return sorted(GAMES.values(), key=claim, reverse=True)


async def _listings(call: Call, game_id: str | None) -> list[Startable]:
    async with call.db() as db:
        games = [game for game in await _games(db, call.actor) if game_id in (None, game.id)]
        libraries = [(game, await guild_library.whole(db, game, call.actor)) for game in games]
    return [
        Startable(game, content, scenario)
        for game, content in libraries
        for scenario in (*_by_form(call, game, content), *scenarios(content), *_quick_starts(game, content))
    ]


def _by_form(call: Call, game: Game, content: Content) -> list[BaseScenario]:
    """The scenario that the game sets up by a form, unless it has none or a server has taken its name."""
    opener = call.registry.openers.get(game.id)
    taken = (scenario.name for scenario in scenarios(content))
    return [opener.scenario] if opener and not is_named(opener.scenario.name, taken) else []


def _opener(call: Call, game: Game, scenario: BaseScenario) -> Opener | None:
    opener = call.registry.openers.get(game.id)
    return opener if opener and opener.scenario is scenario else None


def _may_open_a_form(call: Call, typed: str) -> bool:
    """Whether the typed name could be that of an `Opener`, which is told without reading the library."""
    listed = (Startable(GAMES[id], Content(), one.scenario) for id, one in call.registry.openers.items())
    return any(begins_a_word(typed, f"{one.game.id}:{name}") for one in listed for name in _names(one))


def _quick_starts(game: Game, content: Content) -> list[BaseScenario]:
    """The game's own, but for any whose name a server has taken."""
    taken = {fold(scenario.name) for scenario in scenarios(content)}
    return [scenario for scenario in game.setup.quick if fold(scenario.name) not in taken]


@source(who=allow.anyone)
async def _scenario_names(call: Call, _: str) -> list[Choice]:
    listings = await _listings(call, call.interaction.namespace.game)
    key = _keys(listings)
    return [Choice(key(one), _with_game(one)) for one in listings]


def _with_game(listing: Startable) -> str:
    return f"{title(listing.scenario)} ({listing.game.title})"


def _names(listing: Startable) -> list[str]:
    return [title(listing.scenario), _with_game(listing), listing.scenario.name]


def _keys(listings: Sequence[Startable]) -> Callable[[Startable], str]:
    """What picks each scenario: its name, after its game's id if two games have that name."""
    uses = Counter(fold(scenario.name) for _, _, scenario in listings)
    return lambda one: (
        f"{one.game.id}:{one.scenario.name}" if uses[fold(one.scenario.name)] > 1 else one.scenario.name
    )


def start_command(games: Sequence[Game]) -> SlashCommand:
    """`/battle start`, with the seats and options of each of these games after its own."""
    titles = {game.title: game.id for game in games}
    autopilots = {label: seats for game in games for label, seats in game.setup.autopilots.items()}

    async def start(
        call: Call,
        game: Annotated[
            str | None, Param("The game. To bring your own forces, give this and no scenario", choices=titles)
        ] = None,
        scenario: Annotated[Typed | None, Param("A ready-made battle", _scenario_names)] = None,
        autopilot: Annotated[str, Param("Who the bot plays", choices=autopilots)] = "",
        deadline: Annotated[
            Range[float, 0.1, 336.0] | None, Param("Hours allowed for each wait, for play over days")
        ] = None,
        campaign: Annotated[bool | None, Param("Use and update what is kept between battles")] = None,
        thread: Annotated[bool, Param("Open a thread for the battle")] = False,
        **added: Any,
    ) -> None:
        people = {seat: who for seat, who in added.items() if isinstance(who, discord.User | discord.Member)}
        options = {name: value for name, value in added.items() if value is not None and name not in people}
        players = dict.fromkeys(autopilot.split()) | {seat: person(who) for seat, who in people.items()}
        await _start(call, game, scenario, StartRequest(thread, players, deadline or 0, campaign, options))

    *shared, _ = inspect.signature(start).parameters.values()
    vars(start)["__signature__"] = inspect.Signature([*shared, *start_options.parameters(games)])
    description = "Start a battle here, as its GM. With no options, pick one from a list"
    return SlashCommand("battle start", description, start, allow.anyone, answers_first=True)


FEATURE.commands.append(start_command(list(GAMES.values())))


async def _start(call: Call, game_id: str | None, typed: str | None, terms: StartRequest) -> None:
    if not (typed and _may_open_a_form(call, typed)):
        await call.acknowledge()
    given = [*terms.options, *terms.players]
    if game_id is None and typed is None and given:
        game_id = next((one.id for one in GAMES.values() if start_options.takes(one, given)), None)
    listings = await _listings(call, game_id)
    if typed:
        game, content, scenario = find(typed, listings, _names, "scenario", value=_keys(listings))
    elif game_id and (blank := GAMES[game_id].setup.blank):
        game, content, scenario = listings[0]._replace(scenario=blank)
    elif given or terms.hours or terms.counts is not None:
        game, content, scenario = next(
            one for one in listings if not (one.scenario.guided or _opener(call, one.game, one.scenario))
        )
        scenario = game.setup.blank or scenario
    else:
        await call.show(_picker(call, listings, game_id or "", 0, terms.thread))
        return
    if foreign := [name for name in terms.options if not start_options.takes(game, [name])]:
        owner = next(one for one in GAMES.values() if start_options.takes(one, foreign[:1]))
        raise IllegalChoice(
            f"Some of those options are only for {owner.title}.", f"Leave out {', '.join(foreign)}."
        )
    seated = {seat: True for seat, who in terms.players.items() if who}
    if opener := _opener(call, game, scenario):
        if unknown := [seat for seat in terms.players if not start_options.takes(game, [seat])]:
            raise NotNow(f"{game.title} has no {unknown[0]} to play.", "Leave that option out.")
        await opener.run(call, terms)
        return
    await call.acknowledge()
    if (terms.options or seated) and game.setup.configure:
        scenario = game.setup.configure(content, scenario, {**seated, **terms.options})
    await begin(call, Startable(game, content, scenario), terms)


async def begin(call: Call, listing: Startable, terms: StartRequest) -> None:
    scenario, hints = listing.scenario, set[str]()
    start = partial(_open, call, listing, terms, hints)
    no_thread = await threads.move_to_new(call, start) if terms.thread else ""
    no_thread = no_thread and f"-# There is no thread: {no_thread}."
    try:
        async with start() as step:
            pass
    except Occupied as refusal:
        button = Button("Call that one off", Control(Verb.END, refusal.battle, index=1), ButtonStyle.danger)
        text = refusal_text(refusal, call.bot.courier.route.commands)
        await call.show(Screen([text, no_thread, [button]], RED), replace=False)
        return
    hint = "You are its GM. `/help topic: gm` has a short guide."
    if scenario.guided:
        hint = "Follow the 💡 on the board."
    where = f" in <#{call.actor.channel}>" if terms.thread and not no_thread else ""
    begun = f"**{escape(step.table.title)}**: the battle has begun{where}. {hint}"
    left_out = "\n".join(f"⚠️ {escape(text)}" for text in step.left_out)
    await call.say(await posting_failed(call, step.table.id) or begun, left_out, *hints, no_thread)


@asynccontextmanager
async def _open(call: Call, listing: Startable, terms: StartRequest, hints: set[str]) -> AsyncIterator[Step]:
    (game, content, scenario), options = listing, terms.options
    async with call.referee.begin(call.actor, game, title(scenario)) as step:
        step.battle.timing.deadline = terms.hours * deadlines.HOUR
        # Where players can bring their own forces, ready-made ones are nobody's, and by default win nothing.
        own = game.setup.blank is None or scenario.name == game.setup.blank.name
        own |= any(scenario.name == quick.name for quick in _quick_starts(game, content))
        step.battle.counts = own if terms.counts is None else terms.counts
        if terms.counts is None and not (own or scenario.guided):
            hints.add(
                f"-# A one-off, since its forces are nobody's own. What you win can still be kept at the end,"
                f" or `campaign: True` counts it for your {game.keeping.personal}."
            )
        if step.battle.counts and not scenario.guided and game.setup.remembered and game.setup.configure:
            named = {who[0] for who in terms.players.values() if who}
            recalled, kept = await management.with_remembered(
                step.db, game, step.table.saved.campaign, call.actor, options, named
            )
            scenario = game.setup.configure(content, scenario, recalled) if recalled else scenario
            if kept:
                names = " and ".join(name for name in game.setup.remembered if name in options)
                none = all(fold(str(options.get(name, "none"))) == "none" for name in game.setup.remembered)
                outcome = f"now has no {names}" if none else f"remembers these {names}"
                hints.add(f"-# The campaign {outcome} for its later battles.")
        if step.battle.counts and not scenario.guided:
            call.uses(await directory.by_key(step.db, game, step.table.saved.campaign))
        await lifecycle.start(step, call.actor, content, scenario, terms.players)
        if terms.then:
            await terms.then(step)
        yield step


def _picker(call: Call, listings: list[Startable], only_game: str, page: int, thread: bool) -> Screen:
    blocks: list[Block] = []
    unlisted: list[tuple[Game, BaseScenario]] = []
    for game in {one.game.id: one.game for one in listings}.values():
        found = [scenario for its_game, _, scenario in listings if its_game is game]
        openers = [opener for scenario in found if (opener := _opener(call, game, scenario))]
        found = found[len(openers) :]
        listed = [scenario for scenario in found if not (scenario.guided or scenario.autopilot)][:MOST_LISTED]
        if found:
            lines = [
                f"-# **{escape(title(one))}:** {escape(one.summary.partition('. ')[0])}"
                for one in (*(opener.scenario for opener in openers), *listed)
            ]
            listed += [game.setup.blank] if game.setup.blank else []
            listed += [scenario for scenario in found if scenario in game.setup.quick]
            unlisted += [(game, one) for one in found if one not in listed and not one.guided]
            guided = [scenario for scenario in found if scenario.guided]
            lessons = [scenario for scenario in guided if game.lesson_for(scenario)] or guided[:1]
            blocks.append("\n".join([f"### {game.title}", game.pitch, *lines]))
            first = [
                Button(title(one.scenario), Control(one.verb, index=int(thread)), ButtonStyle.success)
                for one in openers
            ]
            blocks.append([*first, *(start_button(game, scenario, thread) for scenario in listed + lessons)])
    choices = [
        Choice(str(start_button(game, one, thread).control), title(one), f"{game.title}. {one.summary}")
        for game, one in unlisted
    ]
    hint = count(len(unlisted), "more scenario")
    blocks.append(Menu(hint, Control(Verb.START, name=only_game, index=int(thread), page=page), choices))
    more = "-# `/battle start` also has options for teams, the battlefield, a deadline and the autopilot."
    return Screen([*blocks, more], BLUE)


@FEATURE.handles(Verb.START, who=allow.anyone)
async def _start_picked(call: Call, control: Control) -> None:
    if call.inputs.next_page:
        listings = await _listings(call, control.name or None)
        await call.show(_picker(call, listings, control.name, control.page + 1, bool(control.index)))
        return
    control = Control.parse(call.inputs.choice) if call.inputs.values else control
    listings = await _listings(call, control.name)
    if listings and (blank := listings[0].game.setup.blank):
        listings.append(listings[0]._replace(scenario=blank))
    for listing in listings:
        button = start_button(listing.game, listing.scenario, bool(control.index))
        if button.control == control and not _opener(call, listing.game, listing.scenario):
            await begin(call, listing, StartRequest(bool(control.index)))
            return
    raise NotNow("That scenario has left the library.", "Pick another with /battle start.")
