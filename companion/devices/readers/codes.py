"""Cuts what a barcode scanner sends into codes, however it ends them."""

import re

from ...panel.reads import LONGEST_CODE

LULL = 0.05
_LULLS_IN_A_PAUSE = 5
_GM65_ACKNOWLEDGEMENT = b"\x02\x00\x00\x01\x00\x33\x31"
_AIM_PREFIX = re.compile(r"\A\][A-Za-z][0-9A-Za-z]")
_LONGEST_LINE = LONGEST_CODE + len(_GM65_ACKNOWLEDGEMENT)
_SPOILT = b"\xff"  # stands for a line that is too long: it isn't text, so the rest of the line goes too


class Codes:
    """A code ends at CR, LF, TAB or a pause. A line that is too long or isn't text is dropped whole."""

    def __init__(self) -> None:
        self._rest = b""
        self._first_burst = b""
        self._lulls = 0

    @property
    def unfinished(self) -> bool:
        return bool(self._rest or self._first_burst)

    def feed(self, data: bytes) -> list[str]:
        """Give it nothing, b"", for each LULL of silence while it is `unfinished`."""
        return [code for line in (self._cut(data) if data else self._lull()) if (code := _code(line))]

    def _cut(self, data: bytes) -> list[bytes]:
        *lines, rest = re.split(rb"[\r\n\t]", (self._rest + data).replace(_GM65_ACKNOWLEDGEMENT, b""))
        self._rest = rest if len(rest) <= _LONGEST_LINE else _SPOILT
        self._lulls = 0
        if lines:
            self._first_burst = b""
        return lines

    def _lull(self) -> list[bytes]:
        self._lulls += 1
        rest, first = self._rest, self._first_burst
        if self._lulls >= _LULLS_IN_A_PAUSE:
            self._rest = self._first_burst = b""
            return [rest] if len(rest) > 1 else []  # a lone byte is a glitch on the wire
        # A resting card can repeat faster than the pause that lets a line arrive in pieces.
        if len(rest) > len(first) > 1 and not rest.replace(first, b""):
            self._rest = b""
            return [first]
        self._first_burst = first or rest
        return []


def _code(line: bytes) -> str:
    # A scanner that is powering up can pull the wire low, which reads as NUL.
    text = line.lstrip(b"\0").decode(errors="replace").strip(" ")
    code = _AIM_PREFIX.sub("", text).strip(" ")
    return code if len(code) <= LONGEST_CODE and code.isprintable() and "\ufffd" not in code else ""
