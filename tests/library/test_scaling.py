"""Pictures of every ordinary kind come out small, upright and opaque, or are refused with the cause."""

import tracemalloc
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from companion import memory
from companion.library.encoding import decoded
from companion.library.scaling import LARGEST_PICTURE, BadPicture, open_reduced, open_scaled


def saved(picture, kind="JPEG", **options):
    out = BytesIO()
    picture.save(out, kind, **options)
    return out.getvalue()


def scaled(data):
    return open_scaled(BytesIO(data), 100)


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("JPEG", "RGB"), ("JPEG", "CMYK"), ("PNG", "P"), ("PNG", "RGBA"), ("WEBP", "RGB"), ("GIF", "P")],
)
def test_a_picture_keeps_its_shape_and_colour(kind, mode):
    picture = scaled(saved(Image.new("RGB", (900, 450), (204, 51, 0)).convert(mode), kind))
    assert (picture.mode, picture.size) == ("RGB", (100, 50))
    assert picture.getpixel((50, 25)) == pytest.approx((204, 51, 0), abs=4)


def test_a_small_picture_is_not_enlarged():
    assert scaled(saved(Image.new("RGB", (30, 20)))).size == (30, 20)


def test_a_camera_that_was_held_upright():
    picture, exif = Image.new("L", (400, 200)), Image.Exif()
    picture.paste(255, (0, 0, 200, 200))
    exif[0x0112] = 6
    upright = scaled(saved(picture, exif=exif)).convert("L")
    assert upright.size == (50, 100)
    assert upright.getpixel((25, 10)) > 240 > 15 > upright.getpixel((25, 90))


@pytest.mark.parametrize(
    ("picture", "options", "level"),
    [
        (Image.new("RGBA", (8, 8), (0, 0, 0, 0)), {}, 255),
        (Image.new("P", (8, 8)), {"transparency": 0}, 255),
        (Image.new("I;16", (8, 8), 257 * 100), {}, 100),
    ],
)
def test_transparency_is_white_and_deep_grey_is_not(picture, options, level):
    assert scaled(saved(picture, "PNG", **options)).getpixel((4, 4)) == (level,) * 3


def test_the_bands_leave_no_seam():
    noise = Image.effect_noise((1201, 1003), 60)
    reduced = open_reduced(BytesIO(saved(noise, "PNG", compress_level=0)), 500, "L")
    assert reduced.size == (401, 335)
    assert ImageChops.difference(reduced, noise.reduce(3)).getbbox() is None


def test_a_cameras_jpeg_may_be_larger_than_other_kinds():
    assert scaled(claiming(8000, 6000, "RGB")).size == (100, 75)


def claiming(width, height, mode="L", **options):
    """A JPEG whose header promises this size."""
    size = (16).to_bytes(2) * 2
    data = saved(Image.new(mode, (16, 16)), **options)
    return data.replace(b"\x08" + size, b"\x08" + height.to_bytes(2) + width.to_bytes(2))


def a_scan_for_each_colour(jpeg):
    before, _, after = jpeg.partition(b"\xff\xda\x00\x0c\x03")
    return before + b"\xff\xda\x00\x08\x01" + after[:2] + after[6:]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "not a picture"),
        (lambda: b"%PDF-1.4 and so on", "not a picture"),
        (lambda: b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
        (lambda: bytes(LARGEST_PICTURE + 1), "too large.*25 MB"),
        (lambda: claiming(9000, 8000), "too large.*65 megapixels"),
        (lambda: claiming(60_000, 60_000), "too large.*65 megapixels"),
        (lambda: claiming(5000, 4000, progressive=True), "too large.*13 megapixels"),
        (lambda: claiming(4000, 3000, "RGB", progressive=True, subsampling=0), "too large.*8 megapixels"),
        (lambda: a_scan_for_each_colour(claiming(5000, 4000, "RGB")), "too large.*13 megapixels"),
        (lambda: saved(Image.new("1", (2100, 2100)), "WEBP", method=0), "too large.*3 megapixels"),
        (lambda: saved(Image.new("1", (1, 70_000)), "PNG"), "too large.*65,535 pixels"),
        (lambda: saved(Image.new("1", (5000, 4000)), "PNG"), "too large.*13 megapixels"),
        (lambda: saved(Image.effect_noise((300, 300), 60))[:9000], "cut short"),
        (lambda: saved(Image.effect_noise((300, 300), 60), "PNG")[:9000], "cut short"),
    ],
)
def test_a_bad_picture_names_its_cause(make, cause):
    with pytest.raises(BadPicture, match=cause):
        scaled(make())


def test_a_large_picture_gets_the_memory_of_the_encoding_detector_which_still_works():
    polish = "Łowca Żółwi, źdźbło i gęś".encode("cp1250")
    before = decoded(polish)
    memory.give_back()
    tracemalloc.start()
    try:
        assert decoded(polish) == before
        held, _ = tracemalloc.get_traced_memory()
        scaled(saved(Image.new("1", (2000, 2000)), "PNG"))
        assert tracemalloc.get_traced_memory()[0] < held / 4
    finally:
        tracemalloc.stop()
