"""Serves the dashboard on waitress, and finds the address that phones should use."""

import ipaddress
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, cast
from wsgiref.types import WSGIApplication

import ifaddr
from waitress import wasyncore
from waitress.server import BaseWSGIServer, create_server

from ..config import BadSettings, Server
from .connections import channel_class
from .gate import Gate

MOST_CONNECTIONS = 400
_THREADS = 8
_VANISHED_AFTER_MS = 30_000


def listen(settings: Server) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        listener = socket.create_server((settings.host, settings.port), family=family)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise BadSettings(
            f"Can't listen on {settings.host}:{settings.port}: {cause}. Try --port or --host"
        ) from error
    # Connections inherit this. Without it, a phone that walks away keeps its stream for many minutes.
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        with suppress(OSError):
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _VANISHED_AFTER_MS)
    return listener


@contextmanager
def serving(
    app: WSGIApplication, listener: socket.socket, gate: Gate, largest_upload: Callable[[str], int]
) -> Iterator[threading.Thread]:
    """Gives the server's thread."""
    channels: dict[int, socket.socket] = {}
    server = create_server(
        app,
        map=channels,
        sockets=[listener],
        threads=_THREADS,
        connection_limit=MOST_CONNECTIONS,
        channel_timeout=30,
        cleanup_interval=10,
        max_request_header_size=16 * 1024,
        max_request_body_size=sys.maxsize,  # the channel sees to it, so that the refusal is ours
        asyncore_use_poll=True,
        ident="companion",
    )
    assert isinstance(server, BaseWSGIServer)
    server.channel_class = channel_class(gate, largest_upload)
    loop = threading.Thread(target=server.run, name="web", daemon=True)
    loop.start()
    try:
        yield loop
    finally:
        # A long job is cut short. It is all or nothing, like everything else.
        server.task_dispatcher.shutdown(timeout=0.2)  # type: ignore[arg-type]
        # The loop may close the trigger before our write to it.
        with suppress(OSError):
            cast(Any, server.trigger).pull_trigger(lambda: wasyncore.close_all(channels))
        loop.join(0.2)


def address(listener: socket.socket) -> str:
    """Host and port, from this machine's own list of interfaces. Nothing is contacted to find it."""
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        found = [
            (not adapter.name.startswith(("wl", "en", "eth")), ip.ip)
            for adapter in ifaddr.get_adapters()
            for ip in adapter.ips
            if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
        ]
        host = min(found, key=lambda each: each[0])[1] if found else "127.0.0.1"
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
