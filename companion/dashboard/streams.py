"""Server-sent events. A stream holds no thread: its socket is written to without ever waiting for it."""

import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from flask import Response, request
from werkzeug.exceptions import ServiceUnavailable

from ..watched import Watched

HAND_OVER = "companion.hand_over"
MOST_STREAMS = 100
HEARTBEAT = 10.0
_CHECK_EVERY = 0.5
_SEND_BUFFER = 32 * 1024  # small, so that a slow phone skips to the newest instead of wading through
# A named event, since a page can't see comments and must notice silence.
_BEAT = b"event: heartbeat\ndata: {}\n\n"


class _Phone:
    def __init__(self, connection: socket.socket, chunked: bool) -> None:
        connection.setblocking(False)
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
        self._connection, self._chunked = connection, chunked
        self._unsent = self._newest = b""
        self._told = time.monotonic()
        self.gone = False

    def tell(self, event: bytes) -> None:
        self._newest = b"%x\r\n%b\r\n" % (len(event), event) if self._chunked else event
        self._told = time.monotonic()
        self._flush()

    def _flush(self) -> None:
        try:
            while self._unsent or self._newest:
                if not self._unsent:
                    self._unsent, self._newest = self._newest, b""
                self._unsent = self._unsent[self._connection.send(self._unsent) :]
        except BlockingIOError:
            pass
        except OSError:
            self.gone = True

    def check(self) -> None:
        try:
            self.gone |= not self._connection.recv(4096)
        except BlockingIOError:
            pass
        except OSError:
            self.gone = True
        if self._unsent or self._newest:
            self._flush()
        elif time.monotonic() - self._told >= HEARTBEAT:
            self.tell(_BEAT)

    def hang_up(self) -> None:
        if self._chunked and not self._unsent:
            with suppress(OSError):
                self._connection.send(b"0\r\n\r\n")
        self._connection.close()


class _Feed:
    """The phones that follow one route. Its data is worked out once for all of them."""

    def __init__(self, data: Callable[[], bytes], private: bool) -> None:
        self.private = private
        self.phones: list[_Phone] = []
        self._data = data
        self._lock = threading.Lock()

    def event(self) -> bytes:
        return b"data: %b\n\n" % self._data()

    def add(self, connection: socket.socket, chunked: bool) -> None:
        phone = _Phone(connection, chunked)
        with self._lock:
            self.phones.append(phone)
            phone.tell(self.event())

    def publish(self) -> None:
        with self._lock:
            event = self.event() if self.phones else b""
            for phone in self.phones:
                phone.tell(event)

    def tidy(self, *, everyone: bool = False) -> None:
        with self._lock:
            for phone in self.phones[:]:
                phone.check()
                if phone.gone or everyone:
                    phone.hang_up()
                    self.phones.remove(phone)


class Streams:
    def __init__(self) -> None:
        self._feeds: dict[str, _Feed] = {}
        self._making = threading.Lock()
        self._closing = threading.Event()
        threading.Thread(target=self._look_after, name="streams", daemon=True).start()

    def open(
        self,
        data: Callable[[], bytes],
        *sources: Watched[Any],
        private: bool = False,
        prepare: Callable[[Any], object] | None = None,
    ) -> Response:
        """Sends `data()` at once and whenever a source changes. A slow reader gets only the newest.

        `prepare` is given each value that the first source expects, while anybody is listening.
        """
        with self._making:
            if sum(len(feed.phones) for feed in self._feeds.values()) >= MOST_STREAMS:
                raise ServiceUnavailable(
                    f"{MOST_STREAMS} streams are open already; poll instead", retry_after=5
                )
            if not (feed := self._feeds.get(path := request.script_root + request.path)):
                feed = self._feeds[path] = _Feed(data, private)
                for source in sources:
                    # Ahead of the displays, whose drawing would hold every phone up.
                    source.watch(feed.publish, first=True)
                if prepare:
                    sources[0].prepare_with(lambda value: feed.phones and prepare(value))
        if request.method == "HEAD" or not (hand_over := request.environ.get(HAND_OVER)):
            return Response(feed.event(), mimetype="text/event-stream")
        hand_over(feed.add)
        return Response(iter(()), mimetype="text/event-stream")

    def drop_private(self) -> None:
        """For when the join code changes, since they may go on to show the new one."""
        for feed in list(self._feeds.values()):
            feed.tidy(everyone=feed.private)

    def drop_under(self, prefix: str) -> None:
        """For a table that is removed, as another may take its name."""
        with self._making:
            dropped = [self._feeds.pop(path) for path in list(self._feeds) if path.startswith(f"{prefix}/")]
        for feed in dropped:
            feed.tidy(everyone=True)

    def close(self) -> None:
        self._closing.set()
        for feed in list(self._feeds.values()):
            feed.tidy(everyone=True)

    def _look_after(self) -> None:
        while not self._closing.wait(_CHECK_EVERY):
            for feed in list(self._feeds.values()):
                feed.tidy()
