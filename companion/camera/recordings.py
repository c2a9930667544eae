"""The frames of a video file, or of a folder of pictures, each with its time in seconds."""

import math
import re
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2

from . import CameraError
from .seeing.frame import BadFrame, Frame

RATE = 5.0  # frames a second that are looked at; a faster camera's others are passed over
LARGEST_PICTURE = 30_000_000
_PICTURES = (".jpg", ".jpeg", ".png")
_MJPEG = (b"MJPG", b"mjpg", b"jpeg")


class Pace:
    """Picks about RATE frames a second."""

    def __init__(self) -> None:
        self._due = -math.inf

    def takes(self, at: float) -> bool:
        if at < self._due - 0.3 / RATE:
            return False
        self._due = max(self._due, at - 0.5 / RATE) + 1 / RATE
        return True


def frames(path: Path, fps: float | None, warn: Callable[[str], object]) -> Iterator[tuple[Frame, float]]:
    """A folder's pictures come RATE a second, and a video's at its own rate, unless `fps` says otherwise."""
    if path.is_dir():
        return _folder(path, fps or RATE, warn)
    if not path.is_file():
        raise CameraError(f"{path}: there is no such file or folder")
    return _video(path, fps, warn)


def _in_name_order(path: Path) -> list[str]:
    """So that 10.jpg follows 9.jpg."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"([0-9]+)", path.name.lower())]


def _folder(folder: Path, fps: float, warn: Callable[[str], object]) -> Iterator[tuple[Frame, float]]:
    try:
        files = [
            each for each in folder.iterdir() if each.suffix.lower() in _PICTURES and each.name[0] != "."
        ]
    except OSError as error:
        raise CameraError(f"{folder}: {error.strerror}") from error
    if not files:
        raise CameraError(f"{folder} has no JPEG frames")
    pace = Pace()
    for number, file in enumerate(sorted(files, key=_in_name_order)):
        if not pace.takes(number / fps):
            continue
        try:
            if file.stat().st_size > LARGEST_PICTURE:
                raise BadFrame(f"it is over {LARGEST_PICTURE // 10**6} MB")
            yield Frame(file.read_bytes(), str(file)), number / fps
        except (BadFrame, OSError) as error:
            warn(f"{file} is passed over: {getattr(error, 'strerror', None) or error}")


def _video(file: Path, fps: float | None, warn: Callable[[str], object]) -> Iterator[tuple[Frame, float]]:
    # In full, so that no name is taken for an address.
    video = cv2.VideoCapture(str(file.resolve()), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
    try:
        if not video.isOpened():
            raise CameraError(f"{file} isn't a video that can be read")
        own = video.get(cv2.CAP_PROP_FPS)
        fps = fps or (own if 0 < own <= 1000 else RATE)
        # Its JPEGs are then handed over undecoded, and most need only be decoded small.
        codec = (int(video.get(cv2.CAP_PROP_FOURCC)) & 0xFFFFFFFF).to_bytes(4, "little")
        raw = codec in _MJPEG and video.set(cv2.CAP_PROP_FORMAT, -1)
        pace, number = Pace(), 0
        while video.grab():
            if pace.takes(number / fps) and (picture := video.retrieve()[1]) is not None:
                name = f"Frame {number + 1}"
                try:
                    yield Frame(picture.tobytes() if raw else picture, name), number / fps
                except BadFrame as error:
                    warn(f"{name} is passed over: {error}")
            number += 1
        if not number:
            raise CameraError(f"{file} has no frame that can be read")
    finally:
        video.release()
