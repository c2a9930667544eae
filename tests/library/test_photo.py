"""Photos of printed cards, as phones take them."""

import sys
from functools import cache
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageFilter, ImageOps

from companion.library.codes import printed_code
from companion.library.photo import read_photo
from companion.library.scaling import BadPicture
from tests.library.card_picture import STARTERS, cut_out, printed, raster

CODE = printed_code("barrenia", "EX-S05", 1)


@cache
def card(card_id="EX-S05"):
    return cut_out(card_id, 10).convert("L")


def saved(picture, kind="JPEG", **options):
    out = BytesIO()
    picture.save(out, kind, **options)
    return out


def on_table(piece, turn=0, size=(1600, 1200)):
    table = Image.new("L", size, 90)
    piece = piece.rotate(turn, Image.Resampling.BILINEAR, expand=True, fillcolor=90)
    table.paste(piece, ((size[0] - piece.width) // 2, (size[1] - piece.height) // 2))
    return table


def test_a_twelve_megapixel_photo_that_is_turned_tilted_blurred_dim_and_noisy():
    tilt = (-250, -100, 60, 1200, 1540, 1200, 1850, -100)
    scene = on_table(card(), 33).transform(
        (1600, 1200), Image.Transform.QUAD, tilt, Image.Resampling.BILINEAR
    )
    scene = scene.filter(ImageFilter.GaussianBlur(2))
    shadow = Image.linear_gradient("L").resize(scene.size).point(lambda level: 90 + level // 2)
    scene = Image.blend(ImageChops.multiply(scene, shadow), Image.effect_noise(scene.size, 30), 0.1)
    exif = Image.Exif()
    exif[0x0112] = 6  # held upright
    assert read_photo(
        saved(scene.resize((4032, 3024), Image.Resampling.NEAREST).convert("RGB"), exif=exif)
    ) == [CODE]


def test_a_card_far_away_in_a_large_photo():
    assert read_photo(saved(on_table(card().resize((250, 349)), size=(4032, 3024)), quality=90)) == [CODE]


@pytest.mark.parametrize("turn", [0, 37, 90, 200])
def test_a_barcode_label_at_any_angle(turn):
    pdf, _ = printed([("barrenia", STARTERS["EX-S05"].card, 1)], labels=True, barcode=True)
    label = raster(pdf[0], 12).crop((252, 162, 924, 378)).convert("L")
    assert read_photo(saved(on_table(label, turn, (900, 900)))) == [CODE]


def test_the_code_nearest_the_middle_comes_first():
    table = Image.new("L", (2000, 900), 90)
    for left, card_id in ((0, "EX-H04"), (640, "EX-S05"), (1300, "EX-A07")):
        table.paste(card(card_id), (left, 0))
    order = ["EX-S05", "EX-H04", "EX-A07"]
    assert read_photo(saved(table)) == [printed_code("barrenia", card_id, 1) for card_id in order]


@pytest.mark.parametrize(("kind", "mode"), [("PNG", "P"), ("PNG", "RGB"), ("JPEG", "CMYK")])
def test_other_kinds_of_picture(kind, mode):
    assert read_photo(saved(card().convert(mode), kind)) == [CODE]


def test_a_transparent_background_counts_as_white():
    picture = Image.new("RGBA", card().size)
    picture.putalpha(ImageOps.invert(card()))
    assert read_photo(saved(picture, "PNG")) == [CODE]


@pytest.mark.parametrize("size", [(1, 1), (9000, 1), (320, 240)])
def test_a_picture_with_no_code(size):
    assert read_photo(saved(Image.effect_noise(size, 60))) == []


def test_without_the_decoder_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "zxingcpp", None)
    with pytest.raises(BadPicture, match=r"zxing-cpp.*32-bit ARM"):
        read_photo(saved(card()))
