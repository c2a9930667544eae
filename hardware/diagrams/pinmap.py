"""Reads pins.toml."""

from pathlib import Path
from typing import Literal

import msgspec

HARDWARE = Path(__file__).parent.parent

Board = Literal["pi", "pico"]


class Part(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    kind: Literal["display", "buzzer", "reader"]
    note: str
    wires: dict[str, int]


class Sheet(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    board: Board
    button_ground: int
    buttons: dict[str, int]
    parts: dict[str, Part]


class PinMap(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    boards: dict[Board, list[str]]
    sheets: dict[str, Sheet]

    def signals(self, sheet: Sheet) -> dict[int, str]:
        return dict(enumerate(self.boards[sheet.board], 1))


def load() -> PinMap:
    return msgspec.toml.decode((HARDWARE / "pins.toml").read_bytes(), type=PinMap)


def legend(button: str) -> str:
    """What a player calls the button that the settings call this."""
    words = {"minus": "−", "plus": "+", "energy": "Energy"}
    return " ".join(words.get(word, word.upper()) for word in button.split("_"))
