"""Maps as PNG files, small and quickly."""

import struct
import zlib
from io import BytesIO

from PIL import Image

from bot.render.geometry import Size

LARGEST_FILE = 500_000

_LEVEL = 4
_STRIP = 40_000
_SIX_BITS = [level & 0b11111100 | level >> 6 for level in range(256)] * 3
"""The two lowest bits of a colour cannot be seen here, and cost a quarter of the file."""


def encode(image: Image.Image) -> bytes:
    """An RGB image in true colour if that is small enough, and otherwise in 256 colours."""
    rows = _rows(image.point(_SIX_BITS))
    if _likely_size(rows) < LARGEST_FILE and len(data := _unfiltered(image.size, rows)) < LARGEST_FILE:
        return data
    file = BytesIO()
    image.quantize(method=Image.Quantize.FASTOCTREE).save(file, "PNG", compress_level=_LEVEL)
    return file.getvalue()


def _rows(image: Image.Image) -> bytes:
    # Each row must start with a 0 for "no filter", which is the padding at the end of the row before.
    return b"\0" + image.tobytes("raw", "RGB", image.width * 3 + 1)[:-1]


def _likely_size(rows: bytes) -> int:
    """Judged from a tenth of the picture, so that a crowded map is seldom compressed twice.

    Strips compress a little worse than the whole, which is allowed for.
    """
    tenth = b"".join(rows[start : start + _STRIP] for start in range(0, len(rows), 10 * _STRIP))
    return len(zlib.compress(tenth, _LEVEL)) * len(rows) // len(tenth) * 9 // 10


def _unfiltered(size: Size, rows: bytes) -> bytes:
    """Pillow always tries every filter on every row. For flat art that is most of its time, and no gain."""
    chunks = (
        b"IHDR" + struct.pack(">2I5B", *size, 8, 2, 0, 0, 0),
        b"IDAT" + zlib.compress(rows, _LEVEL),
        b"IEND",
    )
    framed = (
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
