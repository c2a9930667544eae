"""Bare sockets that stand in for phones, so that both servers are timed by equally light clients."""

import json
import selectors
import socket
import sys
import time
import uuid


def connect(port):
    connection = socket.create_connection(("127.0.0.1", port), timeout=30)
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return connection


def read_until(connection, marker):
    heard = b""
    while marker not in heard:
        heard += connection.recv(65536) or sys.exit(f"The server hung up after {heard!r}")
    return heard


class Audience:
    """Subclasses open `phones`, and give each move's bytes and what every phone hears of it."""

    def time_a_move(self):
        message, marker = self.move()
        heard = dict.fromkeys(self.phones, b"")
        with selectors.DefaultSelector() as waiting:
            for phone in self.phones:
                waiting.register(phone, selectors.EVENT_READ)
            began = time.perf_counter()
            self.sender.sendall(message)
            while heard:
                for key, _ in waiting.select(30) or sys.exit(
                    f"{type(self).__name__}: no {marker} in {heard}"
                ):
                    phone = key.fileobj
                    heard[phone] += phone.recv(65536)
                    if marker in heard[phone] and heard[phone].endswith(self.ending):
                        waiting.unregister(phone)
                        del heard[phone]
            taken = time.perf_counter() - began
        self.after_move()
        return taken * 1000

    def close(self):
        for connection in {self.sender, *self.phones}:
            connection.close()


class Ours(Audience):
    ending = b"\n\n\r\n"

    def __init__(self, table, count, path="/ui/events"):
        port, self.code = int(table.url.rpartition(":")[2]), table.code
        self.seq = table.now()["seq"]
        self.sender, self.phones = connect(port), [connect(port) for _ in range(count)]
        for phone in self.phones:
            phone.sendall(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
            read_until(phone, self.ending)

    def move(self):
        self.seq += 1
        body = json.dumps({"command": f"p1 life {'-+'[self.seq % 2]}1", "id": uuid.uuid4().hex})
        head = f"Host: 127.0.0.1\r\nAuthorization: Bearer {self.code}\r\nContent-Length: {len(body)}"
        return f"POST /api/commands HTTP/1.1\r\n{head}\r\n\r\n{body}".encode(), b'"seq":%d,' % self.seq

    def after_move(self):
        assert b'"ok":true' in read_until(self.sender, b"}}}")


class Theirs(Audience):
    """Speaks socket.io over a WebSocket. The first phone is the player."""

    ending = b"]"

    def __init__(self, port, count):
        self.match, self.moves = uuid.uuid4().hex, 0
        self.phones = [connect(port) for _ in range(count)]
        self.sender = self.phones[0]
        for phone in self.phones:
            phone.sendall(
                b"GET /socket.io/?EIO=4&transport=websocket HTTP/1.1\r\nHost: 127.0.0.1\r\n"
                b"Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
            )
            read_until(phone, b"pingInterval")
            phone.sendall(frame("40/life,"))
            read_until(phone, b"sid")
            phone.sendall(event("sync", self.match, "0" if phone is self.sender else None, None, 2))
            read_until(phone, b'"sync"')
        time.sleep(0.1)

    def move(self):
        action = {"type": "MAKE_MOVE", "payload": {"type": "gain", "args": [], "playerID": "0"}}
        self.moves += 1
        return event("update", action, self.moves - 1, self.match, "0"), b'"life":%d}' % self.moves

    def after_move(self):
        pass


def event(*parts):
    return frame(f"42/life,{json.dumps(parts)}")


def frame(text):
    """With a mask of zeros, which leaves the text as it is."""
    size = len(text)
    return (
        b"\x81"
        + (bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2))
        + bytes(4)
        + text.encode()
    )
