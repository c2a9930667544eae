"""A second film maker, which shares nothing with the first: Pillow, and only what the command line gives."""

import io
import json
from contextlib import redirect_stdout
from random import Random

import pypdfium2
from PIL import Image, ImageChops, ImageDraw, ImageEnhance, ImageFilter

from companion.cli import main
from tests.support.service import SCENARIOS

SHEET = SCENARIOS / "barrenia.csv"
# Seat, card, place, number, quarter turns and mm forward. Both seats have the same sheet, with one of each.
OPENING = [
    ("p1", "S5", "pay", None, 0, 0),
    ("p1", "S4", "soldier", 2, 0, 0),
    ("p1", "S1", "soldier", 4, 0, 0),
    ("p2", "S5", "pay", None, 0, 0),
    ("p2", "S2", "soldier", 2, 0, 0),
    ("p2", "R3", "rear", 1, 0, 0),
    ("p1", "S3", "pay", None, 0, 0),
    ("p1", "S1", "soldier", 4, 1, 0),
    ("p1", "S4", "soldier", 2, 1, 0),
    ("p2", "S2", "soldier", 2, 0, 30),
    ("p2", "S2", "grave", None, 0, 0),
    ("p2", "S1", "pay", None, 0, 0),
]
NOTATION = """new barrenia first=p1
next; p1 energize S5~1; p1 play S4~1@2; p1 play S1~1@4
end; next; p2 energize S5~1; p2 play S2~1@2; p2 play R3~1@1
end; next; next; p1 energize S3~1; next; p1 attack S1@p1.4; p1 attack S4@p1.2; p2 counter S2@p2.2
end; next; next; p2 energize S1~1""".replace("\n", "; ").split("; ")


def _run(*arguments):
    with redirect_stdout(io.StringIO()) as printed:
        assert main(list(map(str, arguments))) == 0
    return printed.getvalue()


def film(folder, size=(1280, 720), hold=4, arms=True, grey=False, shake=0.0, flicker=0.0, blur=0.7, seed=0):
    """JPEGs, at five a second. The camera shakes by so many pixels, and the light flickers by that share."""
    random, scale = Random(seed), size[1] * 0.92 / 420
    _run("print", "--mat", "barrenia", "--paper", "poster", "-o", folder / "mat.pdf", "--data", folder)
    _run("print", SHEET, "--camera", "-o", folder / "cards.pdf")
    places = {
        tuple(each.values())[:3]: each for each in json.loads(_run("camera", "mat", "barrenia"))["places"]
    }
    mat = pypdfium2.PdfDocument(folder / "mat.pdf")[0].render(scale * 25.4 / 72).to_pil()
    page = pypdfium2.PdfDocument(folder / "cards.pdf")[0].render(4 * 25.4 / 72).to_pil()
    ids = [line.split(",")[0] for line in SHEET.read_text().splitlines()[1:10]]
    corners = {card: (42 + 252 * (at % 3), 66 + 352 * (at // 3)) for at, card in enumerate(ids)}
    grain = [Image.effect_noise(size, 5).convert("RGB") for _ in range(3)]
    origin = (size[0] - mat.width) // 2, (size[1] - mat.height) // 2
    lying = {}

    def drawn(hand=None):
        table = Image.new("RGB", size, (70, 90, 75))
        table.paste(mat, origin)
        for face, x, y in lying.values():
            table.paste(
                face,
                (
                    round(origin[0] + x * scale - face.width / 2),
                    round(origin[1] + y * scale - face.height / 2),
                ),
                face,
            )
        if hand:
            x, y = origin[0] + hand[0] * scale, origin[1] + hand[1] * scale
            ImageDraw.Draw(table).line(
                [(x, y), (x + 80, size[1] * (hand[1] > 210))], (205, 160, 130), round(70 * scale)
            )
        return table.filter(ImageFilter.GaussianBlur(blur))

    def shot(picture):
        if shake:
            shift = 1, 0, random.uniform(-shake, shake), 0, 1, random.uniform(-shake, shake)
            picture = picture.transform(size, Image.Transform.AFFINE, shift, Image.Resampling.BILINEAR)
        if flicker:
            picture = ImageEnhance.Brightness(picture).enhance(1 - random.uniform(0, flicker))
        picture = ImageChops.add(picture, random.choice(grain), offset=-140)
        (picture.convert("L") if grey else picture).save(jpeg := io.BytesIO(), "JPEG", quality=75)
        return jpeg.getvalue()

    yield from map(shot, [drawn()] * hold)
    for seat, card, place, number, turns, forward in OPENING:
        at, (left, top) = places[seat, place, number], corners[card]
        face = page.crop((left, top, left + 252, top + 352)).convert("RGBA")
        face = face.rotate(
            180 * (seat == "p2") + 90 * turns + random.uniform(-9, 9), Image.Resampling.BICUBIC, True
        )
        face = face.resize([round(side * scale / 4) for side in face.size], Image.Resampling.LANCZOS)
        x, y = at["x"] + random.uniform(-4, 4), at["y"] + random.uniform(-4, 4)
        lying.pop((seat, card), None)
        lying[seat, card] = face, x, y + forward * (1 if seat == "p2" else -1)
        yield from map(shot, [drawn((x, y))] * 2 * arms + [drawn()] * hold)
