from io import BytesIO

import pytest
from PIL import Image

from bot.render import replay
from bot.render.picture import Picture, encode


def frame(level, height=60):
    return Picture(encode(Image.new("RGB", (80, height), (level, 0, 255 - level))), f"Map {level}")


def reds(picture):
    gif = Image.open(BytesIO(picture.data))
    found = []
    for index in range(gif.n_frames):
        gif.seek(index)
        found.append(gif.convert("RGB").getpixel((40, 10))[0])
    return found


def test_frames_of_different_sizes_play_in_order_on_one_page():
    picture = replay.animate([frame(0), frame(128, height=200), frame(255)])
    assert picture.suffix == "gif"
    assert Image.open(BytesIO(picture.data)).height >= 200
    assert reds(picture) == pytest.approx([0, 128, 255], abs=8)
    assert "Map 255" in picture.alt


def test_a_long_battle_is_sampled_from_its_first_map_to_its_last():
    shown = reds(replay.animate([frame(level) for level in range(0, 256, 5)]))
    assert len(shown) == replay.MOST_FRAMES
    assert (shown[0], shown[-1]) == pytest.approx((0, 255), abs=8)


def test_frames_are_dropped_until_the_file_is_small_enough(monkeypatch):
    frames = [frame(level) for level in range(0, 256, 20)]
    limit = len(replay.animate(frames).data) * 3 // 4
    monkeypatch.setattr(replay, "LARGEST_REPLAY", limit)
    assert len(replay.animate(frames).data) <= limit


def test_one_map_is_a_replay_and_none_is_an_error():
    assert len(reds(replay.animate([frame(9)]))) == 1
    with pytest.raises(ValueError, match="at least one"):
        replay.animate([])
