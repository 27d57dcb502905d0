"""Anti-aliased drawing: Pillow's shapes are jagged, so they are drawn large and scaled down."""

from collections.abc import Iterable, Sequence

from PIL import Image, ImageDraw, ImageFilter

from bot.render.geometry import Point, Size
from bot.render.palette import Colour

Paint = Colour | tuple[int, int, int, int]

CLEAR: Paint = (0, 0, 0, 0)


def _premultiplied(paint: Paint | None) -> Paint | None:
    """Paint as the sheet holds it, which spares a conversion when the sheet is scaled down."""
    if paint is None or len(paint) == 3:
        return paint
    red, green, blue, alpha = paint
    return red * alpha // 255, green * alpha // 255, blue * alpha // 255, alpha


class Pen:
    """Draws on a clear sheet, in units of `unit` pixels. Paint replaces what lies under it."""

    def __init__(self, size: Size, unit: float = 1, zoom: int = 3) -> None:
        self._zoom = zoom
        self._scale = unit * zoom
        self._sheet = Image.new("RGBa", (size[0] * zoom, size[1] * zoom))
        self._draw = ImageDraw.Draw(self._sheet)

    def _scaled(self, points: Iterable[Point]) -> list[Point]:
        return [(x * self._scale, y * self._scale) for x, y in points]

    def _thickness(self, width: float) -> int:
        return max(1, round(width * self._scale))

    def shape(
        self, points: Sequence[Point], fill: Paint, edge: Paint | None = None, width: float = 1
    ) -> None:
        self._draw.polygon(self._scaled(points), _premultiplied(fill))
        if edge:
            self.line([*points, points[0]], edge, width)

    def line(self, points: Sequence[Point], paint: Paint, width: float) -> None:
        self._draw.line(self._scaled(points), _premultiplied(paint), self._thickness(width))
        if self._thickness(width) > 3:
            for point in points:
                self.disc(point, width / 2 - 0.5 / self._scale, paint)

    def disc(
        self, centre: Point, radius: float, fill: Paint | None, edge: Paint | None = None, width: float = 1
    ) -> None:
        x, y = centre
        corners = self._scaled([(x - radius, y - radius), (x + radius, y + radius)])
        self._draw.ellipse(corners, _premultiplied(fill), _premultiplied(edge), self._thickness(width))

    def slab(
        self,
        corners: tuple[Point, Point],
        radius: float,
        fill: Paint | None,
        edge: Paint | None = None,
        width: float = 1,
    ) -> None:
        """A rectangle with round corners."""
        (left, top), (right, bottom) = self._scaled(corners)
        bounds = (
            round(left),
            round(top),
            max(round(left), round(right) - 1),
            max(round(top), round(bottom) - 1),
        )
        fill, edge = _premultiplied(fill), _premultiplied(edge)
        self._draw.rounded_rectangle(bounds, round(radius * self._scale), fill, edge, self._thickness(width))

    def image(self) -> Image.Image:
        return self._sheet.reduce(self._zoom).convert("RGBA")


def wash(stencil: Image.Image, colour: Colour, strength: float = 1) -> Image.Image:
    """One colour, as opaque as the stencil is bright."""
    image = Image.new("RGBA", stencil.size, colour)
    image.putalpha(stencil.point([min(255, round(level * strength)) for level in range(256)]))
    return image


def haloed(image: Image.Image, colour: Colour, radius: float, strength: float) -> Image.Image:
    """`image` over a glow, or a shadow, of its own shape."""
    glow = image.getchannel("A").filter(ImageFilter.GaussianBlur(radius))
    return Image.alpha_composite(wash(glow, colour, strength), image)
