"""The game's private screen: its board, with all else that this member can do."""

from discord import ButtonStyle

from bot.gate import gms
from bot.narration.english import lines
from bot.space_empires.economy.clock import GameStage, Motion
from bot.space_empires.economy.game import advancing
from bot.space_empires.economy.sheet.working import work_out
from bot.space_empires.keeping.kept import options
from bot.space_empires.narration import game as words
from bot.space_empires.narration.books import points
from cogs.interactions import allow
from cogs.interactions.call import Call
from cogs.interactions.features import Feature
from cogs.posting import obstacles
from cogs.space_empires import own_empire
from cogs.space_empires.empire.game import board, sessions
from cogs.space_empires.empire.game.controls import GameVerb, to
from cogs.space_empires.empire.game.sessions import Session
from cogs.space_empires.empire.screens import BACK, PanelSection
from cogs.space_empires.own_empire import Own
from cogs.ui.controls import Control
from cogs.ui.layout import BLUE, Block, Button, Menu, Screen

FEATURE = Feature()

RESIGN = "resign"
_PITCH = (
    "### A whole game\nYour map stays on your own board. I keep the turn order, ping whoever is next, and"
    " work out each player's production sheet in secret."
)


async def section(call: Call, own: Own) -> PanelSection:
    async with call.db() as db:
        game = await own_empire.game_of(db, own.campaign)
    clock, campaign, text = game.clock, own.campaign, ""
    buttons = [Button("Game", to(GameVerb.SHOW, campaign))]
    if own.books.playing or own.books.pages:
        buttons.append(Button("Books", to(GameVerb.BOOKS, campaign)))
    if call.user in clock.remaining and clock.stage is not GameStage.ENDED:
        text = f"**Game**: {words.moment(clock)}"
        text += " · **waiting for you**" if call.user in clock.waiting and not game.paused else ""
        if clock.stage is GameStage.ECONOMY and not game.paused:
            text += f" · {points(work_out(own.books, own.catalogue).left)} left" if own.books.sheet else ""
            buttons.insert(0, Button("My sheet", to(GameVerb.SHEET, campaign), ButtonStyle.primary))
        elif clock.stage is GameStage.MOVING and clock.mover == call.user and not game.paused:
            # The posts of a turn's battles bury the board.
            buttons.insert(0, Button("End my move", to(GameVerb.PASS, campaign, index=clock.moves)))
    return PanelSection(text, buttons)


@FEATURE.handles(GameVerb.SHOW, who=allow.anyone)
async def _open(call: Call, _: Control) -> None:
    await show(call)


async def show(call: Call, *news: Block) -> None:
    async with sessions.seen(call) as session:
        if session.clock.stage is GameStage.ENDED:
            blocks = _without_a_game(session)
        elif session.clock.stage is GameStage.JOINING:
            blocks = await _joining(session, call.user)
        elif session.game.paused:
            blocks = await _paused(session)
        else:
            organiser = call.actor.manager or await gms.is_gm(session.db, session.campaign, call.actor)
            blocks = _running(session, call.user, organiser)
    await call.show(Screen([*news, *blocks], BLUE))


async def answer(call: Call, session: Session) -> None:
    """Answer a move. One made on the public board needs no reply, unless that board cannot follow it."""
    here = session.game.posting.channel == call.actor.channel
    warning = obstacles.warning(call.interaction, None) if here else ""
    if warning or not (call.public and here):
        await show(call, warning)


def _terms(session: Session) -> str:
    return words.terms(options(session.campaign.settings), session.hours)


def _where(session: Session) -> str:
    channel = session.game.posting.channel
    return f"-# The board is in <#{channel}>." if channel else "⚠️ The board is not up, so nobody is pinged."


def _without_a_game(session: Session) -> list[Block]:
    campaign, over = session.campaign, bool(session.clock.players)
    buttons = [Button("Set up a game here", to(GameVerb.SET_UP, campaign), ButtonStyle.primary)]
    buttons += [Button("Open the books", to(GameVerb.OPEN_BOOKS, campaign))] if session.game.finals else []
    buttons += [Button("Rules and deadline", to(GameVerb.RULES_FORM, campaign)), BACK]
    return [lines(board.text(session) if over else _PITCH, _terms(session)), buttons]


async def _joining(session: Session, user: int) -> list[Block]:
    campaign, clock = session.campaign, session.clock
    rules, repost = to(GameVerb.RULES_FORM, campaign), to(GameVerb.REPOST, campaign)
    more = [Button("Rules and deadline", rules), Button("Post the board again", repost)]
    more += [Button("Call it off", to(GameVerb.CALL_OFF, campaign)), BACK]
    text = lines(board.text(session), _where(session))
    if user not in clock.remaining:
        return [text, [Button("Join", to(GameVerb.JOIN, campaign), ButtonStyle.primary)], more]
    estate = (await own_empire.read(session.db, campaign, user)).books.estate
    has_roster = bool(estate.groups or estate.colonies)
    forces = (
        "You will begin with the Groups, colonies and tech that you have now."
        if has_roster
        else "You will get the starting forces. In mid-game, first enter your roster in `/empire`."
    )
    if estate.groups and not estate.colonies:
        forces += "\n⚠️ You have no colonies, and so no income. Add them under **Colonies** in `/empire`."
    forces += "\n-# With an Empire Advantage, give it to `/fleet card` before the game begins."
    own = [Button("My savings and empire", to(GameVerb.CORRECT_FORM, campaign))]
    own += [Button("Start my empire afresh", to(GameVerb.AFRESH, campaign))] if has_roster else []
    arrange = Menu("Put one first in the order", to(GameVerb.ARRANGE, campaign), board.player_choices(clock))
    return [
        text,
        forces,
        arrange if len(clock.players) > 1 else "",
        [
            Button("Begin the game", to(GameVerb.BEGIN, campaign), ButtonStyle.success),
            Button("Begin in mid-game, or with Flagships", to(GameVerb.START_FORM, campaign)),
        ],
        [*own, Button("Leave", to(GameVerb.LEAVE, campaign, index=clock.moves))],
        more,
    ]


async def _paused(session: Session) -> list[Block]:
    clock = session.clock
    absent = [id for id, books in (await session.books()).items() if not advancing.is_in_step(books, clock)]
    how = (
        f"Still to bring their empires: **{words.names(clock, absent)}**. Each uses `/campaign export`"
        " where the game was, at this same point in it, and then `/campaign import` here, with `into`."
        " Resuming without that starts their books afresh."
    )
    resume = to(GameVerb.RESUME, session.campaign, index=len(absent))
    label, style = (
        ("Resume without them", ButtonStyle.danger) if absent else ("Resume here", ButtonStyle.success)
    )
    text = lines(board.text(session), "This game came from a file, and is paused.", absent and how)
    return [text, [Button(label, resume, style), BACK]]


def _running(session: Session, user: int, organiser: bool) -> list[Block]:
    campaign, clock = session.campaign, session.clock
    blocks, buttons = board.controls(session)
    blocks = [board.text(session), lines(words.rules(options(campaign.settings)), _where(session)), *blocks]
    more = []
    if user in clock.remaining or organiser:
        more = [
            Button("Post the board again", to(GameVerb.REPOST, campaign)),
            Button("Change the deadline", to(GameVerb.RULES_FORM, campaign)),
        ]
    if user in clock.remaining:
        ask = to(GameVerb.ASK, campaign, index=clock.phase)
        if clock.last_order:
            buttons.append(Button(f"Reopen Phase {clock.phase - 1}", ask.but(name=Motion.REOPEN)))
        buttons += [Button("End the game", ask.but(name=Motion.END)), Button("Resign", ask.but(name=RESIGN))]
        blocks.append(buttons)
    if organiser:
        remove = to(GameVerb.ASK_REMOVE, campaign, index=clock.moves)
        blocks.append(Menu("Take out a player who has vanished", remove, board.player_choices(clock)))
    return [*blocks, [*more, BACK]]
