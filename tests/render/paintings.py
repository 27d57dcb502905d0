"""Pictures to upload, made on the spot."""

from io import BytesIO
from random import Random

from PIL import Image, ImageDraw


def saved(image, kind="PNG", **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def face(colour="teal", size=(300, 400)):
    image = Image.new("RGB", (300, 400), colour)
    pen = ImageDraw.Draw(image)
    pen.ellipse((20, 270, 280, 520), "#334")
    pen.ellipse((60, 30, 240, 220), "#421")
    pen.ellipse((75, 70, 225, 270), "#e0b090")
    for x in (112, 170):
        pen.ellipse((x, 145, x + 18, 163), "#222")
    pen.arc((115, 185, 185, 235), 20, 160, "#822", 7)
    return image.resize(size)


def town(size=(900, 600), tones=(0, 255), seed=0):
    """Many small shapes, whose channels lie between the two tones."""
    image, random = Image.new("RGB", size, (sum(tones) // 2,) * 3), Random(seed)
    pen = ImageDraw.Draw(image)
    for _ in range(900):
        x, y, side = random.randrange(size[0]), random.randrange(size[1]), random.randrange(4, size[0] // 14)
        fill, edge = (tuple(random.randint(*tones) for _ in range(3)) for _ in range(2))
        random.choice((pen.rectangle, pen.ellipse))((x, y, x + side, y + side), fill, edge, 2)
    return image
