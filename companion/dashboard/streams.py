"""Server-sent events. Each stream holds one of the server's threads, so their number is capped."""

import threading
import time
from collections.abc import Callable, Iterator
from typing import Any

from flask import Response, request
from werkzeug.exceptions import ServiceUnavailable

from ..watched import Watched, changes

MOST_STREAMS = 32
HEARTBEAT = 10.0
_CHECK_EVERY = 1.0  # for a phone that has hung up


class Streams:
    def __init__(self) -> None:
        self._places = threading.BoundedSemaphore(MOST_STREAMS)
        self._closing = Watched(False)

    def close(self) -> None:
        self._closing.set(True)

    def open(self, data: Callable[[], bytes], *sources: Watched[Any]) -> Response:
        """Sends `data()` at once and whenever a source changes. A slow reader gets only the newest."""
        if not self._places.acquire(blocking=False):
            raise ServiceUnavailable(f"{MOST_STREAMS} streams are open already; poll instead", retry_after=5)
        gone = request.environ.get("waitress.client_disconnected", lambda: False)
        response = Response(self._events(data, sources, gone), mimetype="text/event-stream")
        response.call_on_close(self._places.release)
        return response

    def _events(
        self, data: Callable[[], bytes], sources: tuple[Watched[Any], ...], gone: Callable[[], bool]
    ) -> Iterator[bytes]:
        with changes(self._closing, *sources) as changed:
            changed.set()
            sent = time.monotonic()
            while not self._closing.value and not gone():
                if changed.wait(_CHECK_EVERY) and not self._closing.value:
                    changed.clear()
                    yield b"data: " + data() + b"\n\n"
                elif time.monotonic() - sent >= HEARTBEAT:
                    # A named event, since a page can't see comments and must notice silence.
                    yield b"event: heartbeat\ndata: {}\n\n"
                else:
                    continue
                sent = time.monotonic()
