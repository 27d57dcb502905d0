"""Uploaded pictures, as they are drawn."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from io import BytesIO
from types import MappingProxyType

from PIL import Image

from bot.render.geometry import Box, Size
from bot.render.intake import flattened
from bot.render.palette import INK, WHITE, Colour
from bot.render.pen import Pen
from bot.render.picture import Picture


@dataclass(frozen=True)
class Art:
    """A stored picture. Caches tell them apart by content, as two servers can give one name to two."""

    digest: bytes
    data: bytes = field(compare=False, repr=False)

    @classmethod
    def of(cls, data: bytes) -> "Art":
        return cls(hashlib.blake2b(data, digest_size=16).digest(), data)

    def image(self) -> Image.Image:
        return Image.open(BytesIO(self.data))

    def shown(self, alt: str) -> Picture:
        """The picture as it is stored, to send."""
        return Picture(self.data, alt, "webp" if self.data.startswith(b"RIFF") else "jpg")


Gallery = Mapping[str, Art]
"""By reference. Whatever is missing from it is drawn as if it had no picture."""

NO_ART: Gallery = MappingProxyType({})


def medallion(size: Size, art: Art, rim: Colour, pointed: bool = False, faded: bool = False) -> Image.Image:
    """A portrait in a round or six-sided rim, with a dark line on each side of that for any background."""
    face = flattened(art.image().convert("RGBA")).resize(size, Image.Resampling.LANCZOS)
    if faded:
        face = Image.blend(face.convert("L").convert("RGB"), Image.new("RGB", size, INK), 0.45)
    width, height = size
    thick, outline, frame = max(4, width / 15), Pen(size), Pen(size)
    if pointed:
        inner = thick / 2 + 1.5
        shares = ((0, 0.5), (0.2, 0), (0.8, 0), (1, 0.5), (0.8, 1), (0.2, 1), (0, 0.5))
        corners = [(inner + x * (width - 2 * inner), inner + y * (height - 2 * inner)) for x, y in shares]
        outline.shape(corners, WHITE)
        frame.line(corners, INK, thick + 3)
        frame.line(corners, rim, thick)
    else:
        centre, radius = (width / 2, height / 2), width / 2 - 0.5
        outline.disc(centre, radius - 1, WHITE)
        frame.disc(centre, radius, None, INK, thick + 3)
        frame.disc(centre, radius - 1.5, None, rim, thick)
    face.putalpha(outline.image().getchannel("A"))
    return Image.alpha_composite(face, frame.image())


def sheet(size: Size, art: Art) -> Image.Image:
    """A new image of that size with the whole picture in it, undistorted."""
    image = art.image().convert("RGB")
    scale = min(size[0] / image.width, size[1] / image.height)
    inner = Box.around((size[0] / 2, size[1] / 2), *(max(1, side * scale) for side in image.size))
    whole = Image.new("RGB", size, INK)
    whole.paste(image.resize(inner.size, Image.Resampling.HAMMING if scale < 1 else None), inner[:2])
    return whole
