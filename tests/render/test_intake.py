import struct
import zlib
from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageCms, ImageFile

from bot.content import picture_parts, reader
from bot.games import CONTENT_TYPES
from bot.render import intake
from bot.render.intake import Use, take_in
from bot.rules.core.refusals import BadContent, PastLimit
from tests.render.paintings import face, saved

RED, BLUE = (220, 30, 30), (30, 30, 220)


def taken(data, use=Use.SCENE):
    return Image.open(BytesIO(take_in(data, use)))


def near(pixel, colour):
    return all(abs(one - other) < 16 for one, other in zip(pixel, colour, strict=False))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("use", Use)
def test_a_rotated_photo_comes_upright_and_without_its_metadata(kind, use):
    image, exif = Image.new("RGB", (400, 300), BLUE), Image.Exif()
    image.paste(RED, (0, 0, 200, 300))
    exif[0x0112], exif[0x010F] = 6, "SecretPhone"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    stored = take_in(saved(image, kind, exif=exif, icc_profile=profile, comment=b"SecretPlace"), use)
    upright = Image.open(BytesIO(stored))
    assert upright.size == ((256, 256) if use is Use.PORTRAIT else (300, 400))
    assert near(upright.getpixel((250, 20)), RED) and near(upright.getpixel((20, upright.height - 9)), BLUE)
    assert b"Secret" not in stored and not upright.getexif() and not upright.info.get("icc_profile")
    assert intake.use_of(stored) is use


@pytest.mark.parametrize(
    ("data", "colour"),
    [
        (saved(Image.new("I;16", (40, 40), 0x8000)), (128, 128, 128)),
        (saved(Image.new("RGB", (40, 40), RED).convert("CMYK"), "JPEG"), RED),
        (saved(Image.new("RGB", (40, 40), RED).quantize()), RED),
        (saved(Image.new("1", (1, 1), 1)), (255, 255, 255)),
        (saved(Image.new("LA", (3000, 1), (90, 255))), (90, 90, 90)),
        (saved(Image.new("RGB", (40, 40), RED), "JPEG", exif=b"Exif\0\0II*\0junk"), RED),
        *(
            (
                saved(Image.new("RGB", (9, 9), RED), kind, save_all=True, append_images=[face(size=(9, 9))]),
                RED,
            )
            for kind in ("PNG", "WEBP", "MPO")
        ),
    ],
    ids=["16-bit", "CMYK", "palette", "1-bit", "strip", "bad-exif", "APNG", "animated", "MPO"],
)
@pytest.mark.parametrize("use", Use)
@pytest.mark.filterwarnings("ignore:.*EXIF")
def test_every_way_of_saving_keeps_its_colour(data, colour, use):
    image = taken(data, use)
    assert near(image.convert("RGB").getpixel((0, 0)), colour) and getattr(image, "n_frames", 1) == 1


def test_dark_lines_on_a_clear_sheet_stay_visible_and_what_is_clear_is_not_kept():
    image = Image.new("RGBA", (200, 200), (*RED, 0))
    image.paste((0, 0, 0, 255), (0, 0, 200, 20))
    assert min(taken(saved(image)).getpixel((100, 100))) > 200
    hidden = taken(saved(image), Use.PORTRAIT).getpixel((100, 100))
    assert hidden[3] == 0 and not near(hidden, RED)


def test_a_large_picture_is_scaled_down_and_fits_any_export():
    assert taken(saved(face(size=(4000, 3000)), "JPEG")).size == (1600, 1200)
    noise = Image.frombytes("RGB", (1600, 1600), Random(0).randbytes(3 * 1600**2))
    assert len(take_in(saved(noise, compress_level=0), Use.SCENE)) <= intake.LARGEST_STORED


@pytest.mark.parametrize("side", [8063, 10_000, 60_000])
@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_too_many_pixels_are_refused_before_decoding(side, monkeypatch):
    small = saved(face())
    header = b"IHDR" + struct.pack(">II", side, side) + small[24:29]
    monkeypatch.delattr(ImageFile.ImageFile, "load")
    with pytest.raises(PastLimit, match="65 megapixels"):
        take_in(small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:], Use.SCENE)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF", "TIFF"])
def test_what_is_cut_short_or_of_another_kind_is_refused(kind):
    data = saved(face(), kind)
    for length in (0, 14, 40, len(data) // 2):
        with pytest.raises(BadContent, match=r"damaged|not a PNG"):
            take_in(data[:length], Use.PORTRAIT)


@pytest.mark.parametrize("data", [b'{"format":3,"game":"x"}', b'game = "burn-bryte"\n'])
def test_pictures_that_do_not_fit_go_in_parts_that_read_back(data):
    pictures = {f"art:{n:032x}": Random(n).randbytes(100 * n) for n in range(1, 9)}
    first, *parts = picture_parts.packed(data, pictures, 1500)
    found = picture_parts.in_json(first)[0] or reader.examine(first, CONTENT_TYPES).pictures
    assert found and parts and max(map(len, (first, *parts))) <= 1500
    for more, is_a_part in map(picture_parts.in_json, parts):
        assert is_a_part
        found |= more
    assert found == pictures
