"""Pictures to give cards, and ways to recognise them afterwards."""

import io
import zipfile

from PIL import Image

# No card is drawn in these.
MAGENTA, CYAN, LIME = (255, 0, 255), (0, 255, 255), (0, 255, 0)


def picture(colour, size=(100, 80), kind="PNG", **options):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, kind, **options)
    return file.getvalue()


def named(pixel):
    """Which of our colours it is, or None."""
    close = (
        each
        for each in (MAGENTA, CYAN, LIME)
        if all(abs(a - b) < 16 for a, b in zip(each, pixel, strict=False))
    )
    return next(close, None)


def colour_of(content):
    with Image.open(io.BytesIO(content)) as opened:
        return named(opened.getpixel((opened.width // 2, opened.height // 3)))


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()
