"""The pod's end of the protocol: greets, beats, and repeats each event until it is acknowledged.

Times are in milliseconds.
"""

from protocol import FIRMWARE, NO_SESSION, PROTOCOL, Lines, line

_BEAT_EVERY = 1000
_RESEND_AFTER = 100
_MOST_TRIES = 100
_MOST_WAITING = 64
_LONGEST_SESSION = 16


class Reporter:
    def __init__(self, pod_id: str) -> None:
        self._pod_id = pod_id
        self._lines = Lines()
        self._chip = ""
        self._begin(NO_SESSION)
        self._greet = True

    def _begin(self, session: str) -> None:
        self.session = session
        self._waiting: list[tuple[str, str]] = []
        self._number = 1
        self._tries = self._resend_in = self._beat_in = 0

    def report(self, event: tuple[str, str]) -> None:
        if len(self._waiting) >= _MOST_WAITING:
            # Dropping just one might leave a button held for ever. This way the companion knows.
            self._begin(NO_SESSION)
        if self.session != NO_SESSION:
            self._waiting.append(event)

    def step(self, elapsed: int, received: bytes, chip: str) -> bytes:
        """Gives the bytes to send."""
        self._beat_in -= elapsed
        self._resend_in = max(0, self._resend_in - elapsed)
        for words in self._lines.feed(received) if received else ():
            self._obey(words)
        if self._tries >= _MOST_TRIES:
            self._begin(NO_SESSION)
        out = b""
        if self._greet:
            out += line("hello", PROTOCOL, self._pod_id, FIRMWARE, self.session)
            self._greet, self._beat_in = False, 0
        if self._beat_in <= 0 or chip != self._chip:
            out += line("beat", self.session, chip)
            self._beat_in, self._chip = _BEAT_EVERY, chip
        if self._waiting and not self._resend_in:
            out += line("event", self._number, *self._waiting[0])
            self._resend_in = _RESEND_AFTER
            self._tries += 1
        return out

    def _obey(self, words: list[str]) -> None:
        if words[0] == "open" and len(words) > 1 and 0 < len(words[1]) <= _LONGEST_SESSION:
            if words[1] != self.session:
                self._begin(words[1])
            self._greet = True
        elif words[:2] == ["ack", str(self._number)] and self._waiting:
            self._waiting.pop(0)
            self._number += 1
            self._tries = self._resend_in = 0
