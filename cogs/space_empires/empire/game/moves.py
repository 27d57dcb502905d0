"""Passing the move, picking who goes first, votes, resigning, and the books at the end."""

from enum import StrEnum

from discord import ButtonStyle

from bot.narration.markdown import escape
from bot.refusals import NotNow, Stale
from bot.space_empires.economy import clock as clocks
from bot.space_empires.economy.clock import Clock, GameStage, Motion
from bot.space_empires.economy.game.state import GameNews, Notice
from bot.space_empires.narration import game as words
from bot.store import guild
from cogs.interactions import allow
from cogs.interactions.call import Call
from cogs.interactions.features import Feature
from cogs.space_empires.empire.game import board, screen, sessions
from cogs.space_empires.empire.game.controls import GameVerb, back
from cogs.space_empires.empire.game.sessions import changing, organiser, player, rule
from cogs.space_empires.own_empire import catalogue_of
from cogs.ui.controls import UNKNOWN, Control
from cogs.ui.layout import GOLD, RED, Button, Screen

FEATURE = Feature()


class Confirmed(StrEnum):
    PROPOSE = "game.propose"
    RESIGN = "game.resign"
    REMOVE = "game.remove"


def _seated(clock: Clock, seat: str) -> int:
    for at, one in enumerate(clock.players):
        if str(at) == seat and not one.resigned:
            return one.id
    raise Stale("That player has left the game.", "Open /empire again.")


def _motion(clock: Clock, control: Control) -> Motion:
    """A control for reopening carries the phase that was next when it was shown."""
    if control.name not in tuple(Motion):
        raise Stale(UNKNOWN)
    if control.name == Motion.REOPEN and control.index != clock.phase:
        raise NotNow("That was about an earlier phase.", "Use the latest board, or /empire.")
    return Motion(control.name)


@FEATURE.handles(GameVerb.PASS, GameVerb.FIRST, who=rule(player))
async def _move(call: Call, control: Control) -> None:
    async with changing(call, player) as session:
        session.require_at(control.index)
        clock = session.clock
        await session.move(
            clocks.pass_move(clock, call.user)
            if control.verb == GameVerb.PASS
            else clocks.choose_first(clock, call.user, _seated(clock, call.inputs.choice))
        )
    await screen.answer(call, session)


async def _confirm(call: Call, text: str, label: str, control: Control) -> None:
    buttons = [Button(label, control, ButtonStyle.danger), back(GameVerb.SHOW, control)]
    await call.show(Screen([text, buttons], RED))


@FEATURE.handles(GameVerb.ASK, who=rule(player))
async def _ask(call: Call, control: Control) -> None:
    async with sessions.seen(call) as session:
        clock = session.clock
    if control.name == screen.RESIGN:
        text = (
            "### Resign?\nThere is no way back into this game. You keep your empire, less any open sheet, and"
            " your books are opened with the others when the game ends."
        )
        await _confirm(call, text, "Resign", control.but(verb=Confirmed.RESIGN, index=clock.moves))
        return
    motion = _motion(clock, control)
    needs = "Every other player must agree." if len(clock.remaining) > 1 else "You are its only player."
    what = (
        "That is final, and shows everyone each player's Groups, tech, cards and accounts."
        if motion is Motion.END
        else "What it bought is taken back, and each sheet can be changed. Rolled dice stand."
    )
    text = f"### Ask to {words.motion(clock, motion)}?\n{needs} {what}"
    await _confirm(call, text, "Ask", control.but(verb=Confirmed.PROPOSE))


@FEATURE.handles(Confirmed.PROPOSE, GameVerb.AGREE, GameVerb.DECLINE, who=rule(player))
async def _vote(call: Call, control: Control) -> None:
    async with changing(call, player) as session:
        clock = session.clock
        motion = _motion(clock, control)
        if control.verb == Confirmed.PROPOSE:
            await session.move(clocks.propose(clock, call.user, motion))
        elif control.verb == GameVerb.AGREE:
            await session.move(clocks.agree(clock, call.user, motion))
        else:
            await session.move(clocks.decline(clock, call.user, motion))
            session.announce(Notice(GameNews.DECLINED, (call.user,)))
    await screen.answer(call, session)


@FEATURE.handles(Confirmed.RESIGN, GameVerb.LEAVE, who=rule(player))
async def _resign(call: Call, control: Control) -> None:
    async with changing(call, player) as session:
        session.require_at(control.index)
        await session.resign(call.user)
    await screen.show(call, "You have left the game.")


@FEATURE.handles(GameVerb.ASK_REMOVE, who=rule(organiser))
async def _ask_remove(call: Call, control: Control) -> None:
    async with sessions.seen(call) as session:
        name = escape(session.clock.name(_seated(session.clock, call.inputs.choice)))
    text = f"### Take {name} out?\nThey cannot come back. They keep their empire, and its books stay shut."
    await _confirm(call, text, "Take them out", control.but(verb=Confirmed.REMOVE, seat=call.inputs.choice))


@FEATURE.handles(Confirmed.REMOVE, who=rule(organiser))
async def _remove(call: Call, control: Control) -> None:
    async with changing(call, organiser) as session:
        sessions.require_resumed(session)
        session.require_at(control.index)
        await session.resign(_seated(session.clock, control.seat), willing=False)
    await screen.show(call)


@FEATURE.handles(GameVerb.OPEN_BOOKS, who=allow.anyone)
async def _open_books(call: Call, _: Control) -> None:
    async with sessions.seen(call) as session:
        catalogue, settings = (
            await catalogue_of(session.db, session.campaign),
            await guild.settings(session.db),
        )
    if not (empires := session.game.opened_books()):
        cause = (
            "No player's books were opened."
            if session.clock.stage is GameStage.ENDED
            else "A new game is under way."
        )
        raise NotNow(cause, "Your own are under Books in /empire.")
    files = await board.book_files(empires, catalogue, settings.text_only)
    await call.show(Screen(["### The books", *files], GOLD), replace=False)
