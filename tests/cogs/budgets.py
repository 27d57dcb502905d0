"""Plays a battle by the board's buttons, and measures what that does to its channel."""

import math
import re
from dataclasses import dataclass, field

from bot.battles.model.history import History
from bot.narration.account import rounds
from bot.rules.core.seats import GM
from cogs.ui.controls import Verb
from tests.cogs.club import BUTTON, SEPARATOR, TEXT
from tests.cogs.plays import tap_on

# A 390 by 700 phone, in pixels, as the sandbox lays it out below its toolbar and header.
SCREEN = 480
LINE, CHARACTERS_A_LINE = 22, 31
BUTTON_ROW, ROW_WIDTH = 44, 265


@dataclass
class Measured:
    taps: int = 0
    calls: int = 0
    """To Discord's channel routes."""
    posts: int = 0
    """That stay, other than the opening, the closing and the board."""
    turns_and_rounds: int = 0
    pings: int = 0
    loud: set = field(default_factory=set)
    """The messages other than pings that notified."""
    most_boards: int = 0
    pings_left: int = 0
    doubled_maps: int = 0
    """Times that a board showed a map right under a summary's, with nothing new between."""
    tallest_ask: int = 0
    """From the first line that says who is waited on, or asks a question, to the end of the channel."""
    tallest_summary: int = 0
    first_buttons: set = field(default_factory=set)
    """How the board's last row began."""


def text_height(text):
    shown = re.sub(r"[*\\`]|^#+ |^-# ", "", re.sub(r"<@\d+>", "@someone", text), flags=re.MULTILINE)
    return LINE * sum(max(1, math.ceil(len(line) / CHARACTERS_A_LINE)) for line in shown.splitlines())


def part_height(part):
    if part["type"] == TEXT:
        return text_height(part["content"]) + 8
    if part["type"] == SEPARATOR:
        return 16
    rows, used = 0, ROW_WIDTH
    for button in part.get("components", []):
        wide = 40 + 7 * len(button["label"]) if button["type"] == BUTTON else ROW_WIDTH
        rows, used = (rows + 1, wide) if used + wide > ROW_WIDTH else (rows, used + wide)
    return rows * BUTTON_ROW


def ask_height(board, below):
    parts = board.stored.components[0]["components"]
    first = next(i for i, part in enumerate(parts) if re.match("[⏳❓🤝🏁💡🎓]", part.get("content", "")))
    return 16 + sum(map(part_height, parts[first:])) + sum(text_height(ping.text) + 4 for ping in below)


def look(club, measured, pinged):
    posts, boards = club.posts(), club.boards()
    pinged.update(post.id for post in posts if post.pings)
    measured.loud.update(post.id for post in posts if not (post.silent or post.pings))
    measured.most_boards = max(measured.most_boards, len(boards))
    board = boards[-1]
    above = [post for post in posts if post.id < board.id and not post.pings][-1]
    measured.doubled_maps += bool(above.alts and board.alts and not board.latest)
    measured.tallest_ask = max(measured.tallest_ask, ask_height(board, [p for p in posts if p.id > board.id]))
    rows = [part["components"] for part in board.stored.components[0]["components"] if "components" in part]
    last_row = next(row for row in reversed(rows) if any(one["label"] == "Status" for one in row))
    measured.first_buttons.add(tuple(button["label"] for button in last_row[:4]))


async def measure(club, game, scenario):
    """Three play a crew under a GM, or two play the sides. Each presses their first button, to the end."""
    requests, measured, pinged = club.env.http_requests, Measured(), set()
    before = len(requests)
    await club.slash(club.gm if game.setup.blank is None else club.ada, "battle start", scenario=scenario)
    table = await club.table()
    if not table.battle.guided:
        for player in (club.ada, club.bo, club.cy) if GM in table.seats else (club.bo,):
            await club.slash(player, "battle join")
    for _ in range(1000):
        look(club, measured, pinged)
        if (table := await club.table()).battle.over:
            break
        await tap_on(club)
    assert table.battle.over
    made = club.env.http_requests[before:]
    measured.taps = sum(request.path.startswith("/interactions/") for request in made)
    measured.calls = sum(request.path.startswith("/channels/") for request in made)
    measured.pings = len(pinged)
    measured.pings_left = sum(bool(post.pings) for post in club.posts())
    staying = [post for post in club.posts() if not (post.pings or post.has(Verb.STATUS))]
    measured.posts = len(staying) - 2
    async with club.bot.referee.store.open(club.guild.id) as db:
        events = (await History.load(db, table)).events()
    for one in rounds(events)[:-1]:
        turns = filter(None, map(game.narrator.turn_of, one))
        measured.turns_and_rounds += 1 + len(set(turns))
        summary = game.narrator.summary(one, one[-1].view)
        measured.tallest_summary = max(measured.tallest_summary, text_height(summary))
    return measured
