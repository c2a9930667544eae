"""Serves the dashboard on waitress, and finds the address that phones should use."""

import ipaddress
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, cast

import ifaddr
from waitress import wasyncore
from waitress.server import BaseWSGIServer, create_server
from waitress.task import ThreadedTaskDispatcher

from ..config import BadSettings, Server
from .connections import Site, channel_class

MOST_CONNECTIONS = 400
_THREADS, _THREADS_A_TABLE = 8, 3
_VANISHED_AFTER_MS = 30_000


class _Lanes:
    """Each table has threads of its own, so that requests which wait for one can't take them all."""

    def __init__(self, site: Site, first: ThreadedTaskDispatcher) -> None:
        self._site, self._lanes = site, {0: first}
        self._adding = threading.Lock()

    def add_task(self, channel: Any) -> None:
        # A request that couldn't be parsed has no path.
        number = self._site.lane(getattr(channel.requests[0], "path", ""))
        with self._adding:
            if number not in self._lanes:
                self._lanes[number] = ThreadedTaskDispatcher()
                self._lanes[number].set_thread_count(_THREADS_A_TABLE)
        self._lanes[number].add_task(channel)

    def close(self) -> None:
        for lane in list(self._lanes.values()):
            lane.set_thread_count(0)
        self._lanes[0].shutdown(timeout=0.2)  # type: ignore[arg-type]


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
def serving(site: Site, listener: socket.socket) -> Iterator[threading.Thread]:
    """Gives the server's thread."""
    channels: dict[int, socket.socket] = {}
    server = create_server(
        site,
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
    server.channel_class = channel_class(site)
    lanes = _Lanes(site, server.task_dispatcher)
    cast(Any, server).add_task = lanes.add_task
    loop = threading.Thread(target=server.run, name="web", daemon=True)
    loop.start()
    try:
        yield loop
    finally:
        # A long job is cut short. It is all or nothing, like everything else.
        lanes.close()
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
