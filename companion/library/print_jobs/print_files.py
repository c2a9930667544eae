"""Keeps the last few files that were made for phones, so that a download that fails can be tried again."""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec import Struct

from ...files import replacing
from .printed import Mark

MOST_KEPT = 10
_MOST_BYTES = 200_000_000  # beside the newest
_TOKEN = re.compile("[0-9a-f]{32}")


class Made(Struct):
    token: str  # whoever knows it may fetch the file
    name: str
    title: str
    advice: str
    game: str
    time: float
    deck: str
    marks: list[Mark]  # what counts as printed once it has been fetched
    warnings: list[str] = []
    size: int = 0
    order: int = 0  # a Pi's clock may run backwards
    fetched: bool = False


def new_token() -> str:
    return secrets.token_hex(16)


class PrintFiles:
    def __init__(self, data: Path) -> None:
        self._folder = data / "prints"

    def path(self, made: Made) -> Path:
        return self._folder / f"{made.token}.file"

    def get(self, token: str) -> Made | None:
        if _TOKEN.fullmatch(token):
            with suppress(OSError, msgspec.DecodeError):
                made = msgspec.json.decode((self._folder / f"{token}.json").read_bytes(), type=Made)
                return made if made.token == token and self.path(made).exists() else None
        return None

    def newest_first(self) -> list[Made]:
        found = filter(None, (self.get(path.stem) for path in self._folder.glob("*.json")))
        return sorted(found, key=lambda made: -made.order)

    def update(self, made: Made) -> None:
        with replacing(self._folder / f"{made.token}.json") as file:
            file.write(msgspec.json.encode(made))

    @contextmanager
    def adding(self, made: Made) -> Iterator[BinaryIO]:
        """One at a time. The oldest make way for it, with whatever a power cut left."""
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with replacing(self.path(made)) as file:
            yield file
            made.size = file.tell()
        earlier = self.newest_first()[: MOST_KEPT - 1]
        made.order = earlier[0].order + 1 if earlier else 0
        self.update(made)
        while sum(each.size for each in earlier) > _MOST_BYTES:
            earlier.pop()
        kept = {each.token for each in (made, *earlier)}
        for path in self._folder.iterdir():
            if _TOKEN.fullmatch(token := path.name.partition(".")[0]) and token not in kept:
                path.unlink(missing_ok=True)
