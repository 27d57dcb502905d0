"""Maps as PNG files, small and quickly."""

import struct
import zlib
from io import BytesIO

from PIL import Image

LARGEST_FILE = 500_000

_SIX_BITS = [level & 0b11111100 | level >> 6 for level in range(256)] * 3
"""The two lowest bits of a colour cannot be seen here, and cost a quarter of the file."""


def encode(image: Image.Image) -> bytes:
    """An RGB image in true colour if that is small enough, and otherwise in 256 colours."""
    data = _unfiltered(image.point(_SIX_BITS))
    if len(data) < LARGEST_FILE:
        return data
    file = BytesIO()
    image.quantize(method=Image.Quantize.FASTOCTREE).save(file, "PNG", compress_level=4)
    return file.getvalue()


def _unfiltered(image: Image.Image) -> bytes:
    """Pillow always tries every filter on every row. For flat art that is most of its time, and no gain."""
    # Each row must start with a 0 for "no filter", which is the padding at the end of the row before.
    rows = b"\0" + image.tobytes("raw", "RGB", image.width * 3 + 1)[:-1]
    chunks = (
        b"IHDR" + struct.pack(">2I5B", *image.size, 8, 2, 0, 0, 0),
        b"IDAT" + zlib.compress(rows, 4),
        b"IEND",
    )
    framed = (
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
