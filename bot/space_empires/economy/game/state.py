"""What is stored for a campaign's game, besides each empire's books."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Raw, json
from msgspec.structs import replace

from bot.rules.core.entries import Data
from bot.space_empires.economy.clock import Clock, GameStage, Ids
from bot.space_empires.economy.model.books import Books
from bot.space_empires.economy.model.limits import MOST_PLAYERS
from bot.space_empires.economy.model.pieces import Id

MOST_NOTICES = 100
"""That wait for a channel which takes no posts. The oldest are dropped."""


class GameNews(StrEnum):
    BEGUN = "begun"
    RESUMED = "resumed"
    CLOSED = "closed"
    MOVE_MISSED = "move-missed"
    CHOICE_MISSED = "choice-missed"
    RESIGNED = "resigned"
    REMOVED = "removed"
    DECLINED = "declined"
    REOPENED = "reopened"
    NOT_REOPENED = "not-reopened"
    DEADLINE = "deadline"
    ENDED = "ended"


class PhaseResult(Data, frozen=True):
    """What everyone learns of a sheet when its phase closes."""

    player: int
    bid: int
    missed: bool
    seal: str


class Notice(Data, frozen=True):
    """A post that is owed. It names people by id, and is worded as it is sent."""

    news: GameNews
    who: tuple[int, ...] = ()
    figure: int = 0
    """A phase, or a deadline's hours."""
    results: tuple[PhaseResult, ...] = ()
    number: int = 0


class Posting(Data, frozen=True, kw_only=True):
    """What the channel has, and is owed. `version` counts public changes, and the next four are versions."""

    tag: str = ""
    channel: int = 0
    """0 while the game has none."""
    board: int = 0
    ping: int = 0
    version: int = 0
    shown: int = 0
    lower: int = 0
    """The last that wanted the board at the bottom of the channel."""
    alert: int = 0
    """The last that wanted a ping."""
    alerted: int = 0
    reminder: bool = False
    notices: tuple[Notice, ...] = ()
    numbered: int = 0
    litter: tuple[tuple[int, int], ...] = ()
    """Boards and pings to delete, by channel and message."""

    @property
    def owed(self) -> bool:
        return bool(self.channel and (self.shown < self.version or self.notices or self.litter))


class FinalBooks(Data, frozen=True):
    """A player's books as they left the game, to be opened at its end."""

    player: Id
    books: Raw

    def read(self) -> Books:
        return json.decode(self.books, type=Books)


Finals = Annotated[tuple[FinalBooks, ...], Meta(max_length=MOST_PLAYERS)]


class CampaignGame(Data, frozen=True, kw_only=True):
    clock: Clock = Clock()
    finals: Finals = ()
    paused: bool = False
    """It came from a file, and waits for its players to bring their empires."""
    secret: bytes = b""
    """Of the sheets' dice. No file holds it, and it is posted when the game ends."""
    were_in: Ids = ()
    """In a reopened phase, those whose sheets were in, and so still count at the deadline."""
    due_at: float | None = None
    remind_at: float | None = None
    missed: int = 0
    """Deadlines in a row, with no player acting."""
    posting: Posting = Posting()

    @property
    def running(self) -> bool:
        return self.clock.stage not in (GameStage.JOINING, GameStage.ENDED)

    @property
    def leavers(self) -> list[int]:
        """The players who have been forgotten, and are still to be resigned."""
        return [
            id for id in self.clock.remaining if is_forgotten(id) and self.clock.stage is not GameStage.ENDED
        ]

    def opened_books(self) -> list[tuple[str, Books]]:
        """Return each player's name and books, or nothing before the end."""
        finals = self.finals if self.clock.stage is GameStage.ENDED else ()
        return [(self.clock.name(one.player), one.read()) for one in finals]


NO_GAME = CampaignGame(clock=Clock(stage=GameStage.ENDED))


def is_forgotten(id: int) -> bool:
    """A forgotten player's seat has a number in place of their id."""
    return id <= MOST_PLAYERS


def announced(game: CampaignGame, notice: Notice) -> CampaignGame:
    posting = game.posting
    notices = (*posting.notices, replace(notice, number=posting.numbered + 1))[-MOST_NOTICES:]
    return replace(game, posting=replace(posting, notices=notices, numbered=posting.numbered + 1))


def posted_in(game: CampaignGame, channel: int) -> CampaignGame:
    """Return the game with a new board owed to this channel, and its old one to be deleted."""
    old, version = game.posting, game.posting.version + 1
    gone = (old.board,) if channel == old.channel else (old.board, old.ping)
    posting = replace(
        old,
        channel=channel,
        board=0,
        ping=old.ping if channel == old.channel else 0,
        version=version,
        lower=version,
        litter=(*old.litter, *((old.channel, message) for message in gone if message)),
    )
    return replace(game, posting=posting)
