"""Checks that the camera gives a picture in which the mat can be read."""

from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path

from ..camera import INSTALL, CameraError, check_installed
from ..devices.readers.survey import Finding
from . import system

_PART = "Camera"
_MOST_FRAMES = 15  # a webcam takes a few seconds to find its exposure and focus


def examine(source: str, size: str, data: Path) -> Iterator[Finding]:
    try:
        check_installed()
    except CameraError:
        yield Finding(_PART, False, "it needs OpenCV, which isn't installed", INSTALL)
        return
    from ..devices.camera.sources import is_device

    if is_device(source) and system.holder(data):
        yield Finding(_PART, True, "not tried, as the running table has it; see its page, /camera", "")
        return
    try:
        yield from _look(source, size)
    except CameraError as error:
        yield _fault(str(error))


def _look(source: str, size: str) -> Iterator[Finding]:
    from ..camera.seeing.advice import advice
    from ..camera.seeing.frame import BadFrame
    from ..camera.seeing.overhead import Overhead
    from ..devices.camera.sources import opened
    from ..games import GAMES

    overhead, told = Overhead(), ["it gives no picture; check the source in the settings"]
    with closing(opened(source, size)) as frames:
        for frame, at in islice(frames, _MOST_FRAMES):
            with suppress(BadFrame):
                seen = overhead.look(frame, at)
                told = advice(frame, overhead.mat, found=overhead.mat.found)
                if seen and not told:
                    cards = f"{len(seen.cards)} card{'s' * (len(seen.cards) != 1)}"
                    about = (
                        f"{frame.width} × {frame.height}, showing {GAMES[seen.game].title}'s mat and {cards}"
                    )
                    yield Finding(_PART, True, about, "")
                    return
    yield from map(_fault, told or ["the cards keep moving; leave them still, and try again"])


def _fault(message: str) -> Finding:
    what, _, fix = message.partition("; ")
    return Finding(_PART, False, what, fix)
