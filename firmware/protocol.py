"""The lines that a pod and the companion exchange. Both ends run this file; README.md is the contract."""

from binascii import crc32

PROTOCOL = 1
FIRMWARE = 1  # goes up with every change to this folder's code
NO_SESSION = "-"
LONGEST_LINE = 120


def _checksum(body: bytes) -> bytes:
    return f"{crc32(body):08x}".encode()


def line(*words: object) -> bytes:
    """It starts with # so that a Pico with no firmware takes it for a comment."""
    body = " ".join(str(word) for word in words).encode()
    return b"#" + body + b"*" + _checksum(body) + b"\r\n"


class Lines:
    """Finds the sound lines in a stream, and drops everything else."""

    def __init__(self) -> None:
        self._rest = b""

    def feed(self, data: bytes) -> list[list[str]]:
        lines = (self._rest + data).replace(b"\r", b"\n").split(b"\n")
        self._rest = lines.pop()[-LONGEST_LINE:]
        found = []
        for text in lines:
            start = text.rfind(b"#")
            body = text[start + 1 : -9]
            if start < 0 or len(text) - start > LONGEST_LINE or text[-9:] != b"*" + _checksum(body):
                continue
            if body and all(32 <= byte < 127 for byte in body):
                found.append(body.decode().split(" "))
        return found
