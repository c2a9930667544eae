"""Keeps a PN532 looking for cards, and tells when they come and go.

It has no port and no clock, so the companion runs this same file for a PN532 on a USB serial adapter.
Times are in milliseconds.
"""

_ABORT = b"\x00\x00\xff\x00\xff\x00"
_WAKE = b"\x55\x55" + bytes(14)

_NORMAL_MODE = b"\x14\x01\x00\x00"
_FEW_RETRIES = b"\x32\x05\x00\x01\x02"  # by default, a poll with no card is never answered
_FIELD_OFF = b"\x32\x01\x00"  # or a resting card answers only every second poll
_POLL = b"\x4a\x02\x00"
_AFTER = {_NORMAL_MODE: _FEW_RETRIES, _FEW_RETRIES: _FIELD_OFF, _FIELD_OFF: _POLL, _POLL: _FIELD_OFF}

_FIRST_PATIENCE = 1500  # a USB serial adapter can be this slow to start
_PATIENCE = 400
_REST = 50
_FAILURES_TO_MUTE = 3
_MISSES_TO_LIFT = 7  # over a third of a second, so that one wobbly approach is one arrival
_SETTLING_POLLS = 3


def frame(command: bytes) -> bytes:
    body = b"\xd4" + command
    return bytes((0, 0, 255, len(body), -len(body) & 255)) + body + bytes((-sum(body) & 255, 0))


class Frames:
    """Finds the sound frames in a stream. It holds at most one frame's bytes."""

    def __init__(self) -> None:
        self._rest = b""

    def feed(self, data: bytes) -> list[bytes]:
        rest = self._rest + data
        bodies = []
        while True:
            start = rest.find(b"\x00\xff")
            rest = rest[start:] if start >= 0 else rest[-1:]
            if len(rest) < 4:
                break
            length = rest[2]
            # ACK and NACK fail this check too, and nothing here needs them.
            if length and (length + rest[3]) & 255 == 0:
                if len(rest) < length + 5:
                    break
                if sum(rest[4 : length + 5]) & 255 == 0:
                    bodies.append(rest[4 : length + 4])
                    rest = rest[length + 5 :]
                    continue
            rest = rest[2:]
        self._rest = rest
        return bodies


def uids(targets: bytes) -> list[str]:
    """The cards in a poll's answer. Each is: number, ATQA (2), SAK, UID length, UID and perhaps an ATS."""
    found = []
    rest = targets[1:]
    for _ in range(targets[0] if targets else 0):
        if len(rest) < 5 or rest[4] not in (4, 7, 10) or len(rest) < 5 + rest[4]:
            break
        has_ats, uid, rest = rest[3] & 0x20, rest[5 : 5 + rest[4]], rest[5 + rest[4] :]
        if has_ats and rest:
            rest = rest[rest[0] :]
        # A phone makes up a new UID of this form at every touch.
        if not (len(uid) == 4 and uid[0] == 8):
            found.append(uid.hex().upper())
    return found


class Cards:
    """Which cards are lying on the reader."""

    def __init__(self) -> None:
        self._misses: dict[str, int] = {}
        self.settling = _SETTLING_POLLS

    def polled(self, seen: list[str]) -> list[tuple[str, str]]:
        """A card found while settling was there before we looked, and may have been played already."""
        changes = []
        for uid in list(self._misses):
            self._misses[uid] += 1
            if uid not in seen and self._misses[uid] >= _MISSES_TO_LIFT:
                del self._misses[uid]
                changes.append(("off", uid))
        for uid in seen:
            if uid not in self._misses and not self.settling:
                changes.append(("on", uid))
            self._misses[uid] = 0
        self.settling = max(0, self.settling - 1)
        return changes


class Pn532:
    def __init__(self) -> None:
        self.status = "starting"  # then "ok" or "mute"
        self.wait = 0  # until `step` has something to do, if no bytes come first
        self._cards = Cards()
        self._frames = Frames()
        self._command = _NORMAL_MODE
        self._sent = False
        self._patience = _FIRST_PATIENCE
        self._failures = 0

    def step(self, elapsed: int, received: bytes) -> tuple[bytes, list[tuple[str, str]]]:
        """Gives the bytes to send to the chip, and each ("on" or "off", UID) that has just happened."""
        self.wait -= elapsed
        changes = []
        for body in self._frames.feed(received) if received else ():
            if self._sent and body[:2] == bytes((0xD5, self._command[0] + 1)):
                changes += self._answered(body[2:])
        if self.wait > 0:
            return b"", changes
        return self._give_up() if self._sent else self._send(), changes

    def _send(self) -> bytes:
        self._frames = Frames()
        self._sent, self.wait, self._patience = True, self._patience, _PATIENCE
        return (_WAKE if self._command == _NORMAL_MODE else b"") + frame(self._command)

    def _answered(self, answer: bytes) -> list[tuple[str, str]]:
        polled = self._command == _POLL
        self._command, self._sent = _AFTER[self._command], False
        self.wait = _REST if self._command == _POLL else 0
        if not polled:
            return []
        self._failures = 0
        changes = self._cards.polled(uids(answer))
        if not self._cards.settling:
            self.status = "ok"
        return changes

    def _give_up(self) -> bytes:
        """Start again from waking it: a chip that lost power has lost its settings too."""
        self._command, self._sent, self.wait = _NORMAL_MODE, False, _REST
        self._failures += 1
        if self._failures >= _FAILURES_TO_MUTE:
            self.status = "mute"
            self._cards.settling = _SETTLING_POLLS
        return _ABORT
