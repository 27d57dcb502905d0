"""Putting a game's board up, joining it and beginning, and the campaign's optional rules and deadline."""

import re
import secrets
from enum import StrEnum
from functools import partial

from msgspec.structs import replace

from bot.campaigns import inventory, management
from bot.campaigns.inventory import Newcomer
from bot.games import SPACE_EMPIRES
from bot.refusals import NotNow
from bot.rules.core.prompts import Action, Choice, Field, Number, OneOf, SomeOf, Text
from bot.rules.core.refusals import IllegalChoice
from bot.space_empires.economy import clock as clocks
from bot.space_empires.economy.clock import TURNS, Clock, GameStage
from bot.space_empires.economy.game import advancing
from bot.space_empires.economy.game.state import CampaignGame, GameNews, Notice, posted_in
from bot.space_empires.economy.game.timing import MOST_HOURS
from bot.space_empires.economy.model.limits import MOST_PHASES
from bot.space_empires.keeping.kept import KeptEmpire, options
from bot.space_empires.narration import game as words
from bot.store import campaigns
from bot.store.purging import KEPT_DAYS
from cogs.commands.campaigns import displacing
from cogs.interactions import allow, modals
from cogs.interactions.call import Call
from cogs.interactions.campaigns.transactions import changing_belongings
from cogs.interactions.features import Feature
from cogs.posting import obstacles
from cogs.space_empires import own_empire
from cogs.space_empires.empire.game import screen, sessions
from cogs.space_empires.empire.game.controls import GameVerb
from cogs.space_empires.empire.game.sessions import (
    Session,
    changing,
    keeper,
    player,
    player_or_organiser,
    rule,
)
from cogs.ui import changed_fields
from cogs.ui.controls import Control

FEATURE = Feature()


class SetupVerb(StrEnum):
    START = "game.start.filled"
    RULES = "game.rules.filled"


async def _put_board_here(call: Call, session: Session) -> str:
    """Return what to say of it. A campaign with no home gets this one, so that commands here mean it."""
    campaign, actor, told = session.campaign, call.actor, ""
    if campaign.home is None:
        await management.move_home(session.db, campaign, actor.channel)
        told = "This channel is now the campaign's home."
        if post := await displacing.news(session.db, call, campaign):
            call.news.append(post)
    channel = actor.channel if campaign.home in (actor.channel, actor.parent) else campaign.home
    assert channel
    posting = replace(session.game.posting, tag=session.game.posting.tag or secrets.token_hex(4))
    session.game = posted_in(replace(session.game, posting=posting), channel)
    if channel != actor.channel:
        return "The board goes in the campaign's home. `/campaign home` moves that."
    return obstacles.warning(call.interaction, None) or told


def _require_joining(session: Session) -> None:
    if session.clock.stage is not GameStage.JOINING:
        raise NotNow("No game is waiting to begin.", "Tap Game in /empire.")


@FEATURE.handles(GameVerb.SET_UP, who=rule(keeper))
async def _set_up(call: Call, _: Control) -> None:
    async with changing(call, keeper) as session:
        old = session.game
        if old.clock.stage is not GameStage.ENDED:
            raise NotNow("This campaign has a game already.", "Tap Game in /empire.")
        if old.posting.notices:
            told = await _put_board_here(call, session) + " The last game's end is being posted. Tap again."
        else:
            session.game = CampaignGame(clock=Clock(moves=old.clock.moves + 1), posting=old.posting)
            told = await _put_board_here(call, session)
    await screen.show(call, told.strip())


@FEATURE.handles(GameVerb.CALL_OFF, who=rule(keeper))
async def _call_off(call: Call, _: Control) -> None:
    async with changing(call, keeper) as session:
        _require_joining(session)
        session.game = replace(
            session.game, clock=Clock(stage=GameStage.ENDED, moves=session.clock.moves + 1)
        )
    await screen.show(call, "The game is called off. No empire was changed.")


@FEATURE.handles(GameVerb.REPOST, who=rule(player_or_organiser))
async def _repost(call: Call, _: Control) -> None:
    async with changing(call, player_or_organiser) as session:
        sessions.require_resumed(session)
        told = await _put_board_here(call, session)
    await screen.show(call, told)


@FEATURE.handles(GameVerb.RESUME, who=rule(player_or_organiser))
async def _resume(call: Call, control: Control) -> None:
    async with changing(call, player_or_organiser) as session:
        if not session.game.paused:
            raise NotNow("The game is not paused.", "Tap Game in /empire.")
        books = (await session.books()).values()
        if sum(not advancing.is_in_step(one, session.clock) for one in books) > control.index:
            raise NotNow("Someone's empire has changed since that was shown.", "Tap Game in /empire again.")
        told = await _put_board_here(call, session)
        await session.advance(partial(advancing.resume, session.game))
        await session.resign_leavers()
    await screen.show(call, told)


@FEATURE.handles(GameVerb.JOIN, who=allow.anyone)
async def _join(call: Call, _: Control) -> None:
    async with changing(call, sessions.anyone) as session:
        if call.user not in session.clock.remaining or session.clock.stage is not GameStage.JOINING:
            await session.move(clocks.join(session.clock, call.user, call.actor.name))
    await screen.show(call)


@FEATURE.handles(GameVerb.ARRANGE, who=rule(player_or_organiser))
async def _arrange(call: Call, _: Control) -> None:
    async with changing(call, player_or_organiser) as session:
        seats = dict(enumerate(session.clock.remaining))
        order = sorted(seats, key=lambda seat: str(seat) != call.inputs.choice)
        await session.move(clocks.arrange(session.clock, [seats[seat] for seat in order]))
    await screen.show(call)


@FEATURE.handles(GameVerb.AFRESH, who=rule(player))
async def _afresh(call: Call, _: Control) -> None:
    async with sessions.seen(call) as session:
        _require_joining(session)
    keeping, campaign = SPACE_EMPIRES.keeping, session.campaign
    async with changing_belongings(call, SPACE_EMPIRES, campaign=campaign) as change:
        old = await own_empire.read(change.db, campaign, call.user)
        if old.books.battles:
            raise NotNow("Some of your Groups are in a battle.", "Finish it first.")
        kept = await inventory.own_or_blank(change.db, keeping, call.user, campaign.key)
        data = inventory.sound(
            keeping, kept.kind, kept.name, KeptEmpire(fleets=old.fleets, orders=old.orders)
        )
        new = Newcomer(kept.kind, call.user, kept.name, data)
        await inventory.supersede(change.db, keeping, kept, new, call.referee.clock())
    told = (
        f"Your empire is empty, but for its saved fleets. The old one can be restored for {KEPT_DAYS} days."
    )
    await screen.show(call, told, change.buttons)


async def _begin(call: Call, phase: int = 1, turn: int = 1, flagships: bool = False) -> None:
    """A `turn` past the last stands for the Economic Phase itself."""
    async with changing(call, player_or_organiser) as session:
        new = clocks.begin(session.clock, phase, min(turn, TURNS), economy=turn > TURNS)
        told = "" if session.game.posting.channel else await _put_board_here(call, session)
        await session.advance(partial(advancing.begin, session.game, new, flagships=flagships))
    await screen.show(call, told)


@FEATURE.handles(GameVerb.BEGIN, who=rule(player_or_organiser))
async def _begin_at_once(call: Call, _: Control) -> None:
    await _begin(call)


_START = Action(
    "start",
    "Begin the game",
    (
        Number("phase", "The next Economic Phase", 1, MOST_PHASES, 1),
        OneOf(
            "turn",
            "Begin with",
            (
                *(Choice(str(turn), f"Turn {turn} of the {TURNS} before it") for turn in range(1, TURNS + 1)),
                Choice(str(TURNS + 1), "That Economic Phase"),
            ),
            "1",
        ),
        OneOf(
            "flagships", "Starting forces", (Choice("no", "The usual"), Choice("yes", "With Flagships")), "no"
        ),
    ),
)


@FEATURE.handles(GameVerb.START_FORM, who=rule(player_or_organiser), opens_form=True)
async def _start_form(call: Call, control: Control) -> None:
    await modals.open_modal(call, _START, control.but(verb=SetupVerb.START))


@FEATURE.handles(SetupVerb.START, who=rule(player_or_organiser))
async def _start_filled(call: Call, control: Control) -> None:
    async with modals.offering_retry(call, control.but(verb=GameVerb.START_FORM)):
        given = modals.answer(call, _START)
        await _begin(call, given.number("phase"), int(given.text("turn")), given.text("flagships") == "yes")


def _rules(session: Session) -> Action:
    """The optional rules are fixed once a game has begun."""
    label = "Deadline in hours or days, or 0 for none"
    fields: list[Field] = [Text("deadline", label, 20, default=str(session.hours), example="48h")]
    if not session.game.running:
        played = options(session.campaign.settings)
        choices = tuple(Choice(field, *told) for field, told in words.OPTIONS.items())
        chosen = tuple(field for field in words.OPTIONS if getattr(played, field))
        fields.insert(0, SomeOf("rules", "Optional rules", choices, 0, len(choices), chosen))
    return Action("rules", "For the campaign and its battles", tuple(fields))


def _hours(typed: str) -> int:
    if typed.lower() in ("none", "no", "off"):
        return 0
    found = re.fullmatch(r"([0-9]+)\s*(?:h|hrs?|hours?|(d|days?)|(w|weeks?))?", typed.lower())
    if found and (hours := int(found[1]) * (168 if found[3] else 24 if found[2] else 1)) <= MOST_HOURS:
        return hours
    raise IllegalChoice(
        f"The deadline cannot be {typed}.",
        f"Give whole hours or days, as in 48h or 2 days, up to {MOST_HOURS} hours.",
    )


@FEATURE.handles(GameVerb.RULES_FORM, who=rule(keeper), opens_form=True)
async def _rules_form(call: Call, control: Control) -> None:
    async with sessions.seen(call) as session:
        form = _rules(session)
    opened = control.seat if control.draft else changed_fields.marks(form.fields)
    await modals.open_modal(call, form, control.but(verb=SetupVerb.RULES, seat=opened))


@FEATURE.handles(SetupVerb.RULES, who=rule(keeper))
async def _rules_filled(call: Call, control: Control) -> None:
    async with modals.offering_retry(call, control.but(verb=GameVerb.RULES_FORM)):
        async with changing(call, keeper) as session:
            if session.game.running and "rules" in call.inputs.submitted:
                raise NotNow(
                    "The game has begun, so its optional rules are fixed.", "Its deadline can change."
                )
            given = modals.answer(call, _rules(session), control.seat)
            campaign, was = session.campaign, session.hours
            campaign.settings = campaign.settings | {"deadline": _hours(given.text("deadline"))}
            if "rules" in call.inputs.submitted:
                campaign.settings |= {field: field in given.several("rules") for field in words.OPTIONS}
            management.require_settings(SPACE_EMPIRES, campaign.settings)
            await campaigns.save(session.db, campaign)
            if session.game.running and session.hours != was:
                session.game = replace(session.game, due_at=None, missed=0)
                session.announce(Notice(GameNews.DEADLINE, figure=session.hours))
            elif session.clock.stage is GameStage.JOINING:
                posting = session.game.posting
                session.game = replace(session.game, posting=replace(posting, version=posting.version + 1))
        await screen.show(call, "Saved.")
