"""The cells of a site's picture by name: lettered from the left, and numbered from the top."""

from bot.burn_bryte.rules.model.content import RoomPlan, SiteMap


def letter(column: int) -> str:
    return chr(ord("A") + column)


def cells(area: RoomPlan) -> str:
    """As in "C3-E5", or "C3" for one cell."""
    corners = f"{letter(area.x)}{area.y + 1}", f"{letter(area.x + area.width - 1)}{area.y + area.height}"
    return "-".join(dict.fromkeys(corners))


def extent(grid: SiteMap) -> str:
    return f"A1 to {letter(grid.columns - 1)}{grid.rows}"
