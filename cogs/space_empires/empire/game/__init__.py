"""A whole game: its clock and board, and each player's production sheet and books. /empire leads here."""

from cogs.space_empires.empire.game import (
    books,
    income,
    more_orders,
    moves,
    orders,
    screen,
    setting_up,
    sheet,
)

FEATURES = [
    screen.FEATURE,
    setting_up.FEATURE,
    moves.FEATURE,
    sheet.FEATURE,
    orders.FEATURE,
    more_orders.FEATURE,
    income.FEATURE,
    books.FEATURE,
]
