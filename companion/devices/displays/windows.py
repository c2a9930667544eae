"""Finds the few rectangles of a display's memory that are cheapest to send for a change."""

from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image

from ...panel.screens.canvas import HEIGHT, WIDTH

PAGES = HEIGHT // 8
Frame = list[bytes]  # a row of bytes for each page; a byte is eight pixels of a column, with bit 0 on top


class Window(NamedTuple):
    """In columns and pages, with both ends included, as the controllers count."""

    left: int
    right: int
    top: int
    bottom: int

    @property
    def size(self) -> int:
        return (self.right - self.left + 1) * (self.bottom - self.top + 1)

    def cut(self, frame: Frame) -> bytes:
        return b"".join(page[self.left : self.right + 1] for page in frame[self.top : self.bottom + 1])


def pack(image: Image.Image) -> Frame:
    columns = image.transpose(Image.Transpose.TRANSPOSE).tobytes("raw", "1;R")
    return [columns[page::PAGES] for page in range(PAGES)]


def changed(old: Frame | None, new: Frame, *, overhead: int, tall: bool) -> list[Window]:
    """`overhead` is what a window costs beside its pixels. Only `tall` windows span several pages."""
    whole = [Window(0, WIDTH - 1, page, page) for page in range(PAGES)]
    if tall:
        whole = [Window(0, WIDTH - 1, 0, PAGES - 1)]
    if old is None:
        return whole
    windows = [run for page in range(PAGES) for run in _runs(page, old[page], new[page], overhead)]
    if tall:
        windows = _stacked(windows, overhead)
    return min(windows, whole, key=lambda plan: sum(window.size + overhead for window in plan))


def _runs(page: int, old: bytes, new: bytes, overhead: int) -> Iterator[Window]:
    """Unchanged bytes are sent along where skipping them would cost more."""
    if old == new:
        return
    columns = [x for x in range(WIDTH) if old[x] != new[x]]
    left = right = columns[0]
    for x in columns:
        if x - right - 1 > overhead:
            yield Window(left, right, page, page)
            left = x
        right = x
    yield Window(left, right, page, page)


def _stacked(runs: list[Window], overhead: int) -> list[Window]:
    windows: list[Window] = []
    for run in runs:
        for at, above in enumerate(windows):
            both = Window(min(above.left, run.left), max(above.right, run.right), above.top, run.bottom)
            if both.size <= above.size + run.size + overhead:
                windows[at] = both
                break
        else:
            windows.append(run)
    return windows
