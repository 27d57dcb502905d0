from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.burn_bryte import render as burn_bryte
from bot.render.cache import ImageCache
from bot.render.geometry import Box
from bot.render.lettering import fit, legible, stencil, text_width
from bot.render.palette import WHITE
from bot.render.picture import encode
from bot.render.scene import Scene
from bot.space_empires import render as space_empires
from tests.burn_bryte.render import ships
from tests.render.plans import faults
from tests.space_empires.render import fleets


@pytest.mark.parametrize("name", ["Zoë O'Hara", "Нова", "Ἀργώ", "Nguyễn", "@everyone `{x}`"])
def test_a_name_that_the_font_has_is_kept(name):
    assert legible(name, "7") == name


@pytest.mark.parametrize("name", ["星の元帥", "Ada 星", "🚀", "שלום", "نجمة", "\u202e", " "])
def test_a_name_that_the_font_cannot_draw_falls_back(name):
    assert legible(name, "7") == "7"


def test_ornaments_and_line_breaks_are_dropped_from_a_name():
    assert legible("🚀 Star\nRunner\u200b 🚀", "7") == "Star Runner"


def test_text_shrinks_before_it_is_cut():
    width = text_width("Battlecruiser", 30)
    assert fit("Battlecruiser", width, 40, 20) == ("Battlecruiser", 30)
    text, size = fit("Battlecruiser", width, 40, 36)
    assert text.endswith("…")
    assert stencil(text, size).width <= width


def test_text_is_painted_only_in_the_space_that_it_claims():
    scene = Scene()
    used = scene.write(scene.band(100).inset(400, 10), "Ågjy" * 20, 60, WHITE)
    left, top, right, bottom = scene.paint().getbbox()
    assert used.holds(Box(left, top, right - left, bottom - top))


def test_the_layout_check_finds_overlaps_and_clipping():
    scene = Scene()
    scene.band(100)
    scene.claim(Box(0, 0, 50, 50), "token 1", holder=True)
    scene.claim(Box(5, 5, 10, 10), "its mark")
    assert not faults(scene)
    scene.claim(Box(20, 20, 20, 20), "token 2", holder=True)
    scene.claim(Box(100, 90, 20, 20), "low")
    assert len(faults(scene)) == 2


def test_a_cache_drops_what_was_used_longest_ago_to_stay_within_its_bytes():
    cache, painted = ImageCache(100_000), []

    @cache
    def paint(number):
        painted.append(number)
        return Image.new("RGBA", (100, 100))

    for number in (1, 2, 1, 3, 1, 2):
        paint(number)
    assert painted == [1, 2, 3, 2]
    assert cache.held_bytes <= 100_000


def test_a_png_reads_back_as_the_picture_that_was_painted():
    image = burn_bryte.lay_out(ships.boarding()).paint()
    data = encode(image)
    Image.open(BytesIO(data)).verify()
    difference = ImageChops.difference(image, Image.open(BytesIO(data)).convert("RGB"))
    assert max(ImageStat.Stat(difference).mean) < 4


def test_threads_draw_the_same_pictures_as_one_would():
    jobs = [(burn_bryte.draw, ships.boarding()), (space_empires.draw, fleets.invasion(title="Threads"))] * 3
    with ThreadPoolExecutor(6) as pool:
        together = list(pool.map(lambda job: job[0](job[1]).image(), jobs))
    assert together == [draw(view).image() for draw, view in jobs[:2]] * 3
