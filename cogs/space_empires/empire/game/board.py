"""The game's board, which is the same in the channel and in private."""

import asyncio
from collections.abc import Sequence

from discord import ButtonStyle

from bot.rules.core.prompts import Choice
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.clock import Clock, GameStage
from bot.space_empires.economy.model.books import Books
from bot.space_empires.keeping.kept import options
from bot.space_empires.narration import game as words
from bot.space_empires.render.economy_chart import draw_economies
from bot.space_empires.render.workbook import workbook
from cogs.space_empires.empire.game.controls import GameVerb, to
from cogs.space_empires.empire.game.sessions import Session
from cogs.ui.layout import Block, Button, Menu, Upload


def text(session: Session) -> str:
    campaign = session.campaign
    return words.board(session.game, campaign.name, options(campaign.settings), session.hours)


def player_choices(clock: Clock) -> list[Choice]:
    """Each is known by their seat, so that no message holds the id of someone who may be forgotten."""
    return [Choice(str(at), one.name) for at, one in enumerate(clock.players) if not one.resigned]


def controls(session: Session) -> tuple[list[Block], list[Button]]:
    """Return the vote and menu that the board has now, and its main buttons."""
    clock, campaign = session.clock, session.campaign
    blocks: list[Block] = []
    buttons: list[Button] = []
    if clock.vote:
        agree = to(GameVerb.AGREE, campaign, name=clock.vote.motion, index=clock.phase)
        decline = agree.but(verb=GameVerb.DECLINE)
        blocks.append([Button("Agree", agree, ButtonStyle.danger), Button("Decline", decline)])
    if clock.is_won:
        return blocks, buttons
    if clock.stage is GameStage.CHOOSING:
        first = to(GameVerb.FIRST, campaign, index=clock.moves)
        blocks.append(Menu("Who goes first", first, player_choices(clock)))
    elif clock.stage is GameStage.MOVING:
        buttons = [Button("End my move", to(GameVerb.PASS, campaign, index=clock.moves), ButtonStyle.primary)]
    elif clock.stage is GameStage.ECONOMY:
        buttons = [Button("My sheet", to(GameVerb.SHEET, campaign), ButtonStyle.primary)]
    return blocks, buttons


async def book_files(
    empires: Sequence[tuple[str, Books]], catalogue: Catalogue, text_only: bool
) -> list[Block]:
    """Return the chart of these empires, if they have a phase to show, and their workbook."""
    files: list[Block] = []
    if not text_only and any(books.pages for _, books in empires):
        files.append(await asyncio.to_thread(lambda: draw_economies(empires).for_channel()))
    if empires:
        files.append(Upload("books.xlsx", await asyncio.to_thread(workbook, empires, catalogue)))
    return files
