"""A whole game: its clock and board, and each player's production sheet and books. /empire leads here."""

from cogs.space_empires.empire.game import books, income, moves, orders, screen, setting_up, sheet

FEATURES = [
    screen.FEATURE,
    setting_up.FEATURE,
    moves.FEATURE,
    sheet.FEATURE,
    orders.FEATURE,
    income.FEATURE,
    books.FEATURE,
]
