"""The join code: where it is kept, and how guessing it is slowed down."""

import hmac
import logging
import secrets
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct

from ..files import replacing
from ..watched import Watched

FILE_NAME = "join-code.json"
CODE_PATTERN = r"[A-Za-z0-9._~-]{1,64}"
# Different wrong codes within a minute. At the second rate, a code lasts ten months on average.
MOST_GUESSES, MOST_GUESSES_IN_ALL, WINDOW = 5, 100, 60
# None of these can be taken for another on a small display.
_ALPHABET = "ACDEFHJKLMNPRTWXY3479"
_CODE_LENGTH = 6
log = logging.getLogger("companion")

Verdict = Literal["in", "out", "wait"]


class _Kept(Struct):
    code: Annotated[str, Meta(pattern=rf"^{CODE_PATTERN}\Z")]
    secret: str


class _Guess(NamedTuple):
    gate: object
    address: str
    code: bytes
    at: float


def _fresh() -> _Kept:
    return _Kept("".join(secrets.choice(_ALPHABET) for _ in range(_CODE_LENGTH)), secrets.token_hex(16))


class Gate:
    def __init__(
        self,
        data: Path,
        fixed: str | None = None,
        clock: Callable[[], float] = time.monotonic,
        *,
        host: "Gate | None" = None,
    ) -> None:
        """A table for phones has a `host`, whose code opens it too."""
        self._file, self._clock = data / FILE_NAME, clock
        self.fixed, self.host = fixed, host
        self._lock = threading.Lock()
        # Shared, or each table would allow as many guesses again at the host's code.
        self._counting: threading.Lock = host._counting if host else threading.Lock()
        self._guesses: list[_Guess] = host._guesses if host else []
        self._joined: set[str] = set()  # addresses
        try:
            kept = msgspec.json.decode(self._file.read_bytes(), type=_Kept)
        except (OSError, ValueError, msgspec.DecodeError):
            if failure := self._keep(kept := _fresh()):
                log.warning("%s, so it lasts only until a restart", failure)
        self.code = Watched(fixed or kept.code)
        self.token = _token(kept.secret, self.code.value)

    def change(self) -> str:
        """Shuts every phone out. Gives the reason if it can't."""
        if self.fixed:
            return "The join code is set by --join-code"
        with self._lock:
            if failure := self._keep(kept := _fresh()):
                return failure
            self._joined.clear()
            self.token = _token(kept.secret, kept.code)
            self.code.set(kept.code)
        return ""

    def fits(self, given: str) -> bool:
        """Not counted as a guess, so its answer must never reach the sender."""
        return _same(given, self.token) or _same(given, self.code.value)

    def check(self, address: str, given: str) -> Verdict:
        """A phone that has joined shows its token, or the code from the same address, and never waits."""
        if not given:
            return "out"
        gates = [self, self.host] if self.host else [self]
        if any(_same(given, gate.token) for gate in gates):
            return "in"
        with self._counting:
            opened, now = next((gate for gate in gates if _same(given, gate.code.value)), None), self._clock()
            if opened and address in opened._joined:
                return "in"
            self._guesses[:] = [guess for guess in self._guesses if now - guess.at < WINDOW]
            own, digest = (
                [guess.code for guess in self._guesses if (guess.gate, guess.address) == (self, address)],
                _token("", given).encode(),
            )
            # A phone that holds last week's code repeats it, and learns nothing by that.
            if digest in own:
                return "out"
            if len(own) >= MOST_GUESSES or len(self._guesses) >= MOST_GUESSES_IN_ALL:
                return "wait"
            if opened:
                opened._joined.add(address)
                return "in"
            self._guesses.append(_Guess(self, address, digest, now))
            return "out"

    def _keep(self, kept: _Kept) -> str:
        try:
            with replacing(self._file) as file:
                file.write(msgspec.json.encode(kept))
        except OSError as error:
            return f"A new join code can't be saved: {error.strerror}"
        return ""


def _token(secret: str, code: str) -> str:
    """Too long to guess, and void once the code changes."""
    return hmac.new(secret.encode(), code.upper().encode(), "sha256").hexdigest()[:32]


def _same(given: str, real: str) -> bool:
    return hmac.compare_digest(given.upper().encode(), real.upper().encode())
