"""A picture as it is kept: just large enough to print sharp."""

import hashlib
from io import BytesIO
from threading import Lock
from typing import IO, NamedTuple

from ..art_sources import NoPicture

CENTRE = (0.5, 0.3)  # what a crop keeps: faces are mostly above the middle
_PRINTED = (700, 560)  # a card's tallest picture, at a little over 300 dpi
_THUMBNAIL = (120, 96)
_LONGEST_SIDE = 1000
_one_at_a_time = Lock()  # a Pi Zero has the memory to decode one


class Picture(NamedTuple):
    """Both are JPEGs, with none of the file's metadata, such as where a photo was taken."""

    thumbnail: bytes
    picture: bytes


def digest_of(content: IO[bytes] | bytes) -> str:
    file = BytesIO(content) if isinstance(content, bytes) else content
    digest = hashlib.sha256()
    file.seek(0)
    while block := file.read(1 << 16):
        digest.update(block)
    return digest.hexdigest()[:32]


def scaled(file: IO[bytes]) -> Picture:
    """Raises NoPicture."""
    from PIL import Image, ImageOps

    from ..scaling import BadPicture, open_scaled

    with _one_at_a_time:
        try:
            whole = open_scaled(file, _LONGEST_SIDE)
        except BadPicture as error:
            raise NoPicture(str(error)) from error
        if whole.width > _PRINTED[0] and whole.height > _PRINTED[1]:
            whole = ImageOps.cover(whole, _PRINTED, Image.Resampling.LANCZOS)
    thumbnail, picture = BytesIO(), BytesIO()
    ImageOps.fit(whole, _THUMBNAIL, centering=CENTRE).save(thumbnail, "JPEG", quality=80)
    whole.save(picture, "JPEG", quality=88, optimize=True)
    return Picture(thumbnail.getvalue(), picture.getvalue())
