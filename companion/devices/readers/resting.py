"""Keeps a card that lies under a continuous scanner from being played again when the scanner is replugged."""

import math

_START_UP = 4.0  # allowed for a scanner to make its first read


class Resting:
    def __init__(self, repeat_window: float) -> None:
        self._repeat_window = repeat_window
        self._code = ""
        self._gone_by = -math.inf
        self._repeating = self._left_over = False

    def unplugged(self, now: float) -> None:
        self._left_over = self._repeating and now < self._gone_by

    def plugged_in(self, now: float) -> None:
        if self._left_over:
            self._gone_by = now + max(_START_UP, self._repeat_window)

    def is_left_over(self, code: str, now: float) -> bool:
        self._repeating = code == self._code and now < self._gone_by
        self._left_over = self._left_over and self._repeating
        self._code, self._gone_by = code, now + self._repeat_window
        return self._left_over
