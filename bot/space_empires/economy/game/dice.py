"""The sheets' sealed dice. Each die has its place in a game, so nothing that goes back can roll it anew."""

from bot.rules.core.dice import Dice, SealedDice
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.game.state import CampaignGame
from bot.space_empires.economy.model.books import Books
from bot.space_empires.economy.model.orders import Wreck
from bot.space_empires.economy.sheet import editing
from bot.space_empires.economy.sheet.working import open_sheet
from bot.space_empires.rules.enums import DIE

_WRECKS, _GRANTS = 1, 2


def _dice(game: CampaignGame, player: int, books: Books, kind: int) -> Dice:
    """The step is 100 × the phase + 10 × the player's seat, from 1, + the kind."""
    seat = [one.id for one in game.clock.players].index(player) + 1
    return SealedDice(game.secret, 100 * open_sheet(books).phase + 10 * seat + kind)


def roll_wrecks(game: CampaignGame, player: int, books: Books, catalogue: Catalogue) -> Books:
    dice = _dice(game, player, books, _WRECKS)
    for order in open_sheet(books).orders:
        if isinstance(order, Wreck):
            dice.roll(DIE)
    return editing.roll_wrecks(books, dice, catalogue)


def for_grants(game: CampaignGame, player: int, books: Books) -> Dice:
    """A phase's grants are all rolled at once."""
    return _dice(game, player, books, _GRANTS)
