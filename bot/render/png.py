"""Maps as PNG files, small and quickly."""

import struct
import zlib
from io import BytesIO

from PIL import Image

LARGEST_FILE = 500_000

_LEVEL = 4
_STRIP = 8
_BAND = 128
_DEPTHS = [[level >> (8 - bits) << (8 - bits) | level >> bits for level in range(256)] * 3 for bits in (6, 5)]
"""The two lowest bits of a colour cannot be seen here, and cost a quarter of the file."""


def encode(image: Image.Image) -> bytes:
    """An RGB image with as many colours as a small file allows: 6 bits a channel, 5 bits, or 256 in all."""
    sample = _sample(image)
    for depth in _DEPTHS:
        likely = len(zlib.compress(sample.point(depth).tobytes(), _LEVEL)) * image.height / sample.height
        if likely < LARGEST_FILE * 0.98 and len(data := _unfiltered(image, depth)) < LARGEST_FILE:
            return data
    file = BytesIO()
    image.quantize(method=Image.Quantize.FASTOCTREE).save(file, "PNG", compress_level=_LEVEL)
    return file.getvalue()


def _sample(image: Image.Image) -> Image.Image:
    """A tenth of the picture, in strips: enough to judge its size without compressing it twice."""
    tops = range(0, image.height, 10 * _STRIP)
    sample = Image.new("RGB", (image.width, len(tops) * _STRIP))
    for index, top in enumerate(tops):
        sample.paste(image.crop((0, top, image.width, top + _STRIP)), (0, index * _STRIP))
    return sample


def _unfiltered(image: Image.Image, depth: list[int]) -> bytes:
    """Pillow always tries every filter on every row. For flat art that is most of its time, and no gain."""
    deflate, packed = zlib.compressobj(_LEVEL), []
    for top in range(0, image.height, _BAND):
        band = image.crop((0, top, image.width, min(image.height, top + _BAND))).point(depth)
        # Each row must start with a 0 for "no filter", which is the padding at the end of the row before.
        packed.append(deflate.compress(b"\0" + band.tobytes("raw", "RGB", image.width * 3 + 1)[:-1]))
    chunks = (
        b"IHDR" + struct.pack(">2I5B", *image.size, 8, 2, 0, 0, 0),
        b"IDAT" + b"".join(packed) + deflate.flush(),
        b"IEND",
    )
    framed = (
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
