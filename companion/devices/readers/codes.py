"""Cuts what a barcode scanner sends into codes, however it ends them, and tells them from line noise.

Noise is full of control bytes with a letter or two between them, so the bytes that arrive together are judged
together. The less there is to vouch for a code that is no card's, the longer it has to be.
"""

import re
from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple

from ...games.engine.text import CONTROL
from ...inputs.reads import LONGEST_CODE

LULL = 0.05
SPOILT = b"\xff"  # stands for bytes that were lost: it isn't text, so the rest of their line goes too
_LULLS_IN_A_PAUSE = 5
_LONGEST_BURST = 4096
_MOST_GLITCHES = 2  # bytes; a scanner that is powering up can pull the wire low, which reads as NUL
_GM65_ACKNOWLEDGEMENT = b"\x02\x00\x00\x01\x00\x33\x31"
_AIM_PREFIX = re.compile(r"\A\][A-Za-z][0-9A-Za-z]")
_FRAMING = b"\r\n\t\x02\x03"  # the last two are STX and ETX
_LINE = re.compile(rb"([^\x00-\x1f\x7f]+)(?=(.?))", re.DOTALL)
_LABEL = re.compile(r"[A-Za-z0-9][A-Za-z0-9 ._:-]*")
_BEYOND_CHANCE = 8  # characters in a row

IsCard = Callable[[str], bool]


def looks_like_a_card(code: str) -> bool:
    """For when there is no library to ask."""
    return len(code) > 1 and bool(_LABEL.fullmatch(code))


class _Line(NamedTuple):
    code: str  # empty if it is too long or isn't text
    opened: bool  # by a line break, STX or silence
    end: bytes  # empty for a pause

    @property
    def closed(self) -> bool:
        return bool(self.end) and self.end in b"\r\n\t\x03"


class Codes:
    def __init__(self, is_card: IsCard = looks_like_a_card) -> None:
        self._is_card = is_card
        self._burst = b""
        self._first_part = b""  # what came before the burst's first lull
        self._last_part = b""  # and since its last
        self._lulls = 0
        self._in_noise = self._after_code = False
        self._noise = 0  # bytes since the last code

    @property
    def unfinished(self) -> bool:
        return bool(self._burst or self._in_noise or self._after_code)

    @property
    def only_noise(self) -> bool:
        return self._noise > _MOST_GLITCHES

    def feed(self, data: bytes) -> list[str]:
        """Give it nothing, b"", for each LULL of silence while it is `unfinished`."""
        codes = self._take(data) if data else self._lull()
        if codes:
            self._noise, self._in_noise = 0, False
        return codes

    def finish(self) -> list[str]:
        """As if a pause had come."""
        return [code for _ in range(_LULLS_IN_A_PAUSE) for code in self.feed(b"")]

    def _take(self, data: bytes) -> list[str]:
        """A card on a line of its own needn't wait for the rest of the burst."""
        self._burst = (self._burst + data).replace(_GM65_ACKNOWLEDGEMENT, b"")
        self._last_part = (b"" if self._lulls else self._last_part) + data
        self._last_part = self._last_part.replace(_GM65_ACKNOWLEDGEMENT, b"")
        self._lulls = 0
        codes = []
        while not self._in_noise and (found := _LINE.search(self._burst)):
            if not ((line := _line(found)).closed and self._is_sure(line)):
                break
            codes.append(line.code)
            self._keep(self._burst[found.end() :])
            self._after_code = True
        if len(self._burst) > _LONGEST_BURST:
            self._noise += len(self._burst)
            self._keep(SPOILT + self._burst[-2 * LONGEST_CODE :])
        return codes

    def _keep(self, rest: bytes) -> None:
        self._burst, self._first_part, self._last_part = rest, b"", rest

    def _lull(self) -> list[str]:
        self._lulls += 1
        burst, first, paused = self._burst, self._first_part, self._lulls >= _LULLS_IN_A_PAUSE
        codes = []
        if paused or not _LINE.match(burst[-1:]):
            codes = self._judge(burst, self._last_part)
            self._keep(b"")
        # A resting card can repeat faster than the pause that lets a line arrive in pieces.
        elif len(burst) > len(first) > 1 and not burst.replace(first, b""):
            codes = self._judge(first, first)
            self._keep(b"")
        else:
            self._first_part = first or burst
        self._after_code, self._in_noise = False, self._in_noise and not paused
        return codes

    def _judge(self, burst: bytes, last_part: bytes) -> list[str]:
        lines, latest = _lines(burst), _lines(last_part)
        if not self._in_noise and all(map(self._is_sure, lines)):
            kept = lines
        elif len(latest) == 1 and _is_noise(burst.removesuffix(last_part)) and self._is_sure(latest[0]):
            kept = latest
        elif not self._in_noise and _end_alike(lines) and all(map(self._is_likely, lines)):
            kept = lines
        else:
            kept = list(takewhile(self._stands_out, reversed(lines)))[::-1]
        if not kept and not self._after_code:
            self._noise += len(burst.translate(None, _FRAMING))
            self._in_noise = self._in_noise or bool(lines)
        return [line.code for line in kept]

    def _is_sure(self, line: _Line) -> bool:
        return len(line.code) > 1 and self._is_card(line.code)

    def _is_likely(self, line: _Line) -> bool:
        """With no noise around it."""
        code = line.code
        if not _LABEL.fullmatch(code):
            shortest = _BEYOND_CHANCE
        elif any(map(str.isdigit, code)):
            shortest = 2 if line.closed else 4
        else:
            shortest = 3 if line.closed else _BEYOND_CHANCE  # the wrong baud makes runs such as “fxxf”
        return len(code) >= shortest or (bool(code and line.end) and self._is_card(code))

    def _stands_out(self, line: _Line) -> bool:
        """From the noise before it."""
        return line.opened and line.closed and (len(line.code) >= _BEYOND_CHANCE or self._is_sure(line))


def _is_noise(part: bytes) -> bool:
    """Rather than the start of a line that is coming in pieces."""
    return len(part) <= _MOST_GLITCHES or not all(line.code for line in _lines(part))


def _end_alike(lines: list[_Line]) -> bool:
    """Otherwise a control byte has got into the middle of a code."""
    return len({line.closed or line.end for line in lines}) == 1


def _lines(burst: bytes) -> list[_Line]:
    return [_line(found) for found in _LINE.finditer(burst)]


def _line(found: re.Match[bytes]) -> _Line:
    (text, end), at = found.groups(), found.start()
    code = _AIM_PREFIX.sub("", text.decode(errors="replace").strip(" ")).strip(" ")
    is_text = len(code) <= LONGEST_CODE and not CONTROL.search(code) and "\ufffd" not in code
    return _Line(code if is_text else "", not at or found.string[at - 1] in _FRAMING, end)
