"""Tells a card that is newly shown to a reader from one that is still lying on it."""

import math
from typing import Literal

from ..library import upc
from ..library.tags import spelling

ReaderName = Literal["p1", "p2", "shared"]
LIFTED_AFTER = 1.5
LONGEST_CODE = 256
_MOST_RESTING = 16


class Reads:
    """One reader's. A code counts again once it is reported lifted or, on a reader that can't report
    that, once it has been away for `repeat_window` seconds."""

    def __init__(self, repeat_window: float = LIFTED_AFTER) -> None:
        self._repeat_window = repeat_window
        self._gone_by: dict[str, float] = {}

    def is_new(self, code: str, now: float, *, reports_lifting: bool = False) -> bool:
        resting = [(seen, at) for seen, at in self._gone_by.items() if now < at]
        self._gone_by = dict(resting[-_MOST_RESTING:])
        new = self._gone_by.pop(_key(code), None) is None
        self._gone_by[_key(code)] = math.inf if reports_lifting else now + self._repeat_window
        return new

    def lifted(self, code: str) -> None:
        self._gone_by.pop(_key(code), None)


def _key(code: str) -> str:
    return min(upc.forms(spelling(code)))
