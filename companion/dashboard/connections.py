"""What WSGI can't say to waitress: hand this socket over, and don't let a stranger take all the room."""

import socket
from collections.abc import Callable
from typing import Any, cast

from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.task import WSGITask

from .access import bearer
from .gate import Gate
from .streams import HAND_OVER

LARGEST_BODY = 64 * 1024  # a route that takes a file raises this for itself
MOST_FROM_ONE_ADDRESS = 64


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
            return
        self.write(b"")  # the headers
        self.close_on_finish = True
        # Waitress closes its own handle, and the connection lives on in this one.
        if self.channel.socket and not self.channel.total_outbufs_len:
            self._new_owner(self.channel.socket.dup(), self.chunked_response)


class _Sink(OverflowableBuffer):
    def append(self, s: bytes) -> None:
        pass


def channel_class(gate: Gate) -> type[HTTPChannel]:
    """Waitress reads a body to disk before Flask sees the request, so anybody could fill the card."""

    class Parser(HTTPRequestParser):
        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            large = self.chunked or self.content_length > LARGEST_BODY
            if (
                large
                and self.body_rcv is not None
                and not gate.fits(bearer(self.headers.get("AUTHORIZATION", "")))
            ):
                self.body_rcv.buf = _Sink(0)

    class Channel(HTTPChannel):
        task_class = _Task
        parser_class = Parser

        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **options)
            others = cast(Any, self.server).active_channels.values()
            waiting = [each for each in others if each.addr[0] == self.addr[0] and not each.requests]
            for oldest in waiting[:-MOST_FROM_ONE_ADDRESS]:
                oldest.will_close = True

    return Channel
