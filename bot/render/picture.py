"""What every map and chart comes back as."""

from io import BytesIO

from msgspec import Struct
from PIL import Image

from bot.narration.markdown import shorten
from bot.render.collage import Collage

LONGEST_ALT = 1024


class Picture(Struct, frozen=True, weakref=True):
    content: bytes | Image.Image | Collage
    """A file, or pixels that are painted and encoded only once it is known where they go."""
    alt: str
    """Plain text, at most 1,024 characters."""
    suffix: str = "png"

    @property
    def data(self) -> bytes:
        """The file, of the type that `suffix` names."""
        return self.content if isinstance(self.content, bytes) else encode(self.image())

    def image(self) -> Image.Image:
        if isinstance(self.content, bytes):
            return Image.open(BytesIO(self.content)).convert("RGB")
        return self.content.paint() if isinstance(self.content, Collage) else self.content

    def for_channel(self) -> "Picture":
        """A JPEG, which takes under half a PNG's time to write.

        It keeps colour at half the width, which is still twice what a phone shows.
        """
        if isinstance(self.content, bytes):
            return self
        file = BytesIO()
        self.image().save(file, "JPEG", quality=80, subsampling="4:2:0")
        return Picture(file.getvalue(), self.alt, "jpg")


def encode(image: Image.Image) -> bytes:
    """A PNG of 256 colours: a third of the size of true colour, and quicker to write.

    The colours are chosen from one pixel in sixteen, since choosing them is the slow part.
    """
    sample = image.resize((image.width // 4 + 1, image.height // 4 + 1), Image.Resampling.NEAREST)
    palette = sample.quantize(method=Image.Quantize.FASTOCTREE)
    file = BytesIO()
    image.quantize(palette=palette, dither=Image.Dither.NONE).save(file, "PNG", compress_level=2)
    return file.getvalue()


def within_limit(alt: str) -> str:
    return shorten(" ".join(alt.split()), LONGEST_ALT)
