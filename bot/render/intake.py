"""Taking in a picture as a phone saved it: checked, upright, scaled down, and written afresh."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum
from io import BytesIO

from PIL import Image, ImageCms, ImageOps, ImageStat, UnidentifiedImageError

from bot.render.palette import INK
from bot.rules.core.refusals import BadContent, PastLimit

LARGEST_UPLOAD = 25_000_000
MOST_PIXELS = 65_000_000
"""A phone's “64 megapixels” are 9,248 by 6,944."""
PORTRAIT_SIDE = 256
LONGEST_SIDE = 1600
LARGEST_STORED = 1_500_000
"""Bytes, so that any one picture fits in any export."""
LIMITS = f"PNG, JPEG or WebP, up to {LARGEST_UPLOAD // 10**6} MB and {MOST_PIXELS // 10**6} megapixels"

_FORMATS = ("PNG", "JPEG", "WEBP")
_PAPER = (232, 226, 210)
SMALLER = "Send a smaller copy, or a screenshot of it."


class Use(Enum):
    PORTRAIT = "portrait"
    """Cut square, and kept as a WebP with its transparency."""
    SCENE = "scene"
    """A map or an illustration: whole, and kept as a JPEG."""


def require_size(size: int) -> None:
    if size > LARGEST_UPLOAD:
        raise PastLimit(f"That picture is over {LARGEST_UPLOAD // 10**6} MB.", SMALLER)


@contextmanager
def _opened(data: bytes) -> Iterator[Image.Image]:
    """The picture with only its header read. Whatever fails in decoding it becomes a refusal."""
    require_size(len(data))
    too_many = PastLimit(f"That picture is over {MOST_PIXELS // 10**6} megapixels.", SMALLER)
    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise too_many
            yield image
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_many from None
    except UnidentifiedImageError:
        raise BadContent(
            "That file is not a PNG, JPEG or WebP picture.", "Save it as one, or send a screenshot of it."
        ) from None
    except (OSError, SyntaxError, ValueError, EOFError, struct.error):
        raise BadContent("That picture is damaged or cut short.", "Save it again, and send that.") from None


def measure(data: bytes) -> tuple[int, int]:
    """The width and height in a picture's header, which must be within the limits. Nothing is decoded."""
    with _opened(data) as image:
        return image.size


def use_of(stored: bytes) -> Use:
    return Use.PORTRAIT if stored.startswith(b"RIFF") else Use.SCENE


def take_in(data: bytes, use: Use) -> bytes:
    """The file to store, which holds nothing but pixels. An animation gives its first frame. This blocks."""
    with _opened(data) as image:
        profile = image.info.get("icc_profile")
        side = PORTRAIT_SIDE if use is Use.PORTRAIT else LONGEST_SIDE
        scale = min(1, side / (min if use is Use.PORTRAIT else max)(image.size))
        size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
        image.draft(None, size)
        small = _resizable(image).resize(size, Image.Resampling.LANCZOS, reducing_gap=2)
        small.info = {key: value for key, value in image.info.items() if key != "transparency"}
        with suppress(OSError, SyntaxError, ValueError, TypeError, struct.error):  # Damaged metadata.
            small = ImageOps.exif_transpose(small)
        plain = _in_srgb(small, profile)
    plain.info = {}
    return _portrait(plain) if use is Use.PORTRAIT else _scene(plain)


def _resizable(image: Image.Image) -> Image.Image:
    image.load()
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip to white.
        return image.point(lambda level: level * (1 / 257)).convert("L")
    wanted = "RGBA" if image.has_transparency_data else "CMYK" if image.mode == "CMYK" else "RGB"
    return image if image.mode == wanted else image.convert(wanted)


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """As RGBA. A phone's wide colours would look washed out if its profile were only dropped."""
    with suppress(ImageCms.PyCMSError):
        if profile:
            mode = "RGBA" if image.mode == "RGBA" else "RGB"
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode) or image
    return image.convert("RGBA")


def _portrait(image: Image.Image) -> bytes:
    side, file = min(image.size), BytesIO()
    image = Image.alpha_composite(Image.new("RGBA", image.size), image)  # Drops what was rubbed out.
    # A face is usually near the top of a tall picture.
    ImageOps.fit(image, (side, side), centering=(0.5, 0.2)).save(file, "WEBP", quality=90)
    return file.getvalue()


def flattened(image: Image.Image) -> Image.Image:
    """An RGBA picture as RGB, with dark lines on paper and anything else on the maps' own dark."""
    alpha = image.getchannel("A")
    is_dark = alpha.getbbox() and ImageStat.Stat(image.convert("L"), alpha).mean[0] < 70
    flat = Image.new("RGB", image.size, _PAPER if is_dark else INK)
    flat.paste(image, mask=alpha)
    return flat


def _scene(image: Image.Image) -> bytes:
    flat = flattened(image)
    for quality in (85, 60, 30):
        flat.save(file := BytesIO(), "JPEG", quality=quality)
        if file.tell() <= LARGEST_STORED:
            break
    return file.getvalue()
