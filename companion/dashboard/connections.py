"""What WSGI can't say to waitress: hand this socket over, and don't let a stranger take all the room."""

import socket
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any, Protocol, cast
from wsgiref.types import StartResponse, WSGIEnvironment

import msgspec
from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.task import WSGITask
from waitress.utilities import RequestEntityTooLarge

from .access import bearer
from .streams import HAND_OVER

LARGEST_BODY = 64 * 1024  # a route that takes a file raises this for itself
MOST_FROM_ONE_ADDRESS = 64


class Site(Protocol):
    """The application, and what the server asks it about a request's path before that has a thread."""

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse, /) -> Iterable[bytes]: ...
    def largest_upload(self, path: str) -> int: ...
    def may_upload(self, path: str, code: str) -> bool: ...
    def lane(self, path: str) -> int: ...


class _Task(WSGITask):
    _new_owner: Callable[[socket.socket, bool], None] | None = None

    def get_environment(self) -> dict[str, Any]:
        environ = super().get_environment()
        environ[HAND_OVER] = self._hand_over
        return environ

    def _hand_over(self, new_owner: Callable[[socket.socket, bool], None]) -> None:
        self._new_owner = new_owner

    def finish(self) -> None:
        if not self._new_owner:
            super().finish()
            if cast(Any, self.request).cut_short:
                self._let_the_sender_finish()
            return
        self.write(b"")  # the headers
        self.close_on_finish = True
        # Waitress closes its own handle, and the connection lives on in this one.
        if self.channel.socket and not self.channel.total_outbufs_len:
            self._new_owner(self.channel.socket.dup(), self.chunked_response)

    def _let_the_sender_finish(self) -> None:
        """A browser reads no answer until it has sent everything, and closing now would reset it."""
        self.close_on_finish = False
        cast(Any, self.channel).discarding = True
        if self.channel.socket and not self.channel.total_outbufs_len:
            with suppress(OSError):
                self.channel.socket.shutdown(socket.SHUT_WR)


class _TooLarge(RequestEntityTooLarge):
    def to_response(self, ident: str | None = None) -> Any:
        failure = msgspec.json.encode({"ok": False, "message": self.body})
        return f"{self.code} {self.reason}", [("Content-Type", "application/json")], failure


def channel_class(site: Site) -> type[HTTPChannel]:
    class Parser(HTTPRequestParser):
        """Waitress reads a body to disk before Flask sees the request, so anybody could fill the card.

        One that is too long for its sender goes to Flask at once, with its length alone, to be refused there.
        """

        cut_short = False

        def received(self, data: bytes) -> int:
            consumed = super().received(data)
            if self.completed or self.body_rcv is None:
                return consumed
            length = len(self.body_rcv) if self.chunked else self.content_length
            if length <= LARGEST_BODY or (length <= self._largest and self._joined):
                return consumed
            if length > self._largest and not self._joined:
                self.error = _TooLarge(f"An upload may be up to {self._largest / 1e6:.0f} MB")
            self.headers = {**self.headers, "CONTENT_LENGTH": str(length), "CONNECTION": "close"}
            self.body_rcv.buf.close()
            self.body_rcv.buf = OverflowableBuffer(0)
            self.completed, self.cut_short, self.expect_continue = True, True, False
            return len(data)

        @cached_property
        def _largest(self) -> int:
            return site.largest_upload(cast(Any, self).path)

        @cached_property
        def _joined(self) -> bool:
            return site.may_upload(cast(Any, self).path, bearer(self.headers.get("AUTHORIZATION", "")))

    class Channel(HTTPChannel):
        task_class = _Task
        parser_class = Parser
        discarding = False

        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **options)
            others = cast(Any, self.server).active_channels.values()
            waiting = [each for each in others if each.addr[0] == self.addr[0] and not each.requests]
            for oldest in waiting[:-MOST_FROM_ONE_ADDRESS]:
                oldest.will_close = True

        def received(self, data: bytes) -> bool:
            return self.discarding or super().received(data)

    return Channel
