"""Serves the dashboard on waitress, and finds the address that phones should use."""

import ipaddress
import socket
from contextlib import suppress

import ifaddr
from flask import Flask
from waitress.server import BaseWSGIServer, create_server

from ..config import BadSettings, Server
from .streams import MOST_STREAMS

LARGEST_UPLOAD = 40 * 1024 * 1024
_SPARE_THREADS = 8  # so that commands get through with every stream open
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


def web_server(app: Flask, listener: socket.socket) -> BaseWSGIServer:
    server = create_server(
        app,
        sockets=[listener],
        threads=MOST_STREAMS + _SPARE_THREADS,
        connection_limit=400,
        channel_request_lookahead=1,  # lets a stream see that its phone has hung up
        max_request_body_size=LARGEST_UPLOAD,
        outbuf_high_watermark=256 * 1024,
        asyncore_use_poll=True,
        ident="companion",
    )
    assert isinstance(server, BaseWSGIServer)
    return server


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
