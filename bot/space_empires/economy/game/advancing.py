"""Keeping every empire's books in step with the clock: beginning, opening, closing, leaving and ending."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec import Raw, json
from msgspec.structs import replace

from bot.rules.core.refusals import Refusal
from bot.space_empires.economy import clock as clocks
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.clock import Clock, GameStage
from bot.space_empires.economy.game import dice
from bot.space_empires.economy.game.state import (
    CampaignGame,
    FinalBooks,
    GameNews,
    Notice,
    PhaseResult,
    announced,
)
from bot.space_empires.economy.model.books import Books
from bot.space_empires.economy.roster import corrections
from bot.space_empires.economy.sheet import phases
from bot.space_empires.economy.sheet.working import open_sheet

SALT_BYTES = 16


@dataclass
class Empires:
    """The books of those who were playing before a change, which it replaces in `books`."""

    books: dict[int, Books]
    catalogue: Catalogue
    new_secret: Callable[[], bytes]

    def open_phase(self, id: int, phase: int) -> None:
        self.books[id] = phases.open_phase(
            self.books[id], phase, self.new_secret()[:SALT_BYTES], self.catalogue
        )


def needs_books(old: Clock, new: Clock) -> bool:
    """Return whether this change of the clock has to go through `follow`."""
    if new.stage is GameStage.JOINING:
        return False
    all_in = new.stage is GameStage.ECONOMY and not new.waiting
    return all_in or (old.stage, old.remaining) != (new.stage, new.remaining)


def begin(game: CampaignGame, new: Clock, empires: Empires, flagships: bool) -> CampaignGame:
    """Start everyone's accounts. An empire with no roster gets the starting forces."""
    for id, books in empires.books.items():
        if not ((had := books.estate).groups or had.colonies):
            start = corrections.new_empire(empires.catalogue, had.cards, had.alternate, flagships).estate
            estate = replace(had, groups=start.groups, colonies=start.colonies, last_id=start.last_id)
            books = replace(books, estate=estate)
        empires.books[id] = phases.begin_game(books)
    game = announced(replace(game, secret=empires.new_secret()), Notice(GameNews.BEGUN))
    return follow(game, new, empires)


def follow(game: CampaignGame, new: Clock, empires: Empires, shut: int = 0) -> CampaignGame:
    """Return the game with a new clock, and do to the books what that asks.

    `shut` is a player who is leaving against their will, whose books will never be opened.
    """
    old = game.clock
    left = [id for id in old.remaining if id not in new.remaining]
    opens = new.stage is GameStage.ECONOMY and old.stage is not GameStage.ECONOMY
    if opens and new.phase < old.phase:
        try:
            reopened = {id: phases.reopen_phase(empires.books[id], empires.catalogue) for id in new.remaining}
        except Refusal:
            new = replace(old, vote=None)
            for id in left:
                new = clocks.resign(new, id)
            return follow(
                announced(game, Notice(GameNews.NOT_REOPENED, figure=old.phase - 1)), new, empires, shut
            )
        were_in = tuple(id for id in reopened if not empires.books[id].pages[-1].missed)
        game = announced(replace(game, were_in=were_in), Notice(GameNews.REOPENED, figure=new.phase))
        empires.books |= reopened
    elif opens:
        for id in new.remaining:
            empires.open_phase(id, new.phase)
    for id in (*left, *new.remaining) if new.stage is GameStage.ENDED else left:
        if id in empires.books:  # A forgotten player has none.
            empires.books[id] = phases.end_game(empires.books[id])
            final = () if id == shut else (FinalBooks(id, Raw(json.encode(empires.books[id]))),)
            game = replace(game, finals=(*game.finals, *final))
    game = replace(game, clock=new)
    if new.stage is GameStage.ENDED:
        return announced(game, Notice(GameNews.ENDED))
    return close(game, empires) if new.stage is GameStage.ECONOMY and not new.waiting else game


def close(game: CampaignGame, empires: Empires) -> CampaignGame:
    """Carry out every sheet that is in, and show the bids."""
    clock, catalogue, results = game.clock, empires.catalogue, []
    for id in clock.remaining:
        books = dice.roll_wrecks(game, id, empires.books[id], catalogue)
        if id in game.were_in:
            books = replace(books, sheet=replace(open_sheet(books), handed_in=True))
        empires.books[id] = phases.close_phase(books, dice.for_grants(game, id, books), catalogue)
        page = empires.books[id].pages[-1]
        results.append(PhaseResult(id, page.bid, page.missed, page.seal))
    closed = clocks.close_phase(clock, {one.player: one.bid for one in results})
    game = announced(game, Notice(GameNews.CLOSED, (closed.winner,), clock.phase, tuple(results)))
    # After a reopening, play can go straight on to the next phase, if its last mover has resigned.
    game = replace(game, clock=replace(closed, stage=GameStage.MOVING), were_in=())
    return follow(game, closed, empires)


def is_in_step(books: Books, clock: Clock) -> bool:
    """Return whether these books are from the same moment of a game as this clock."""
    open_phase = clock.phase if clock.stage is GameStage.ECONOMY else None
    return (
        books.playing
        and (books.sheet.phase if books.sheet else None) == open_phase
        and (not books.pages or books.pages[-1].phase == clock.phase - 1)
    )


def resume(game: CampaignGame, empires: Empires) -> CampaignGame:
    """Go on with a game from a file. Books that are not in step start afresh, from what the empire has."""
    clock = game.clock
    afresh = tuple(id for id, books in empires.books.items() if not is_in_step(books, clock))
    for id in afresh:
        empires.books[id] = phases.begin_game(empires.books[id])
        if clock.stage is GameStage.ECONOMY:
            empires.open_phase(id, clock.phase)
    handed_in = tuple(id for id, books in empires.books.items() if books.sheet and books.sheet.handed_in)
    game = announced(
        replace(game, paused=False, secret=empires.new_secret()), Notice(GameNews.RESUMED, afresh)
    )
    return follow(game, replace(clock, handed_in=handed_in, moves=clock.moves + 1), empires)
