"""Whole numbers as the table keeps them and says them."""

import re

MOST = 1_000_000


def clamp(number: int, most: int = MOST) -> int:
    return max(0, min(number, most))


def whole(text: str) -> int | None:
    """The number from 0 to MOST that `text` spells in plain digits."""
    return int(text) if re.fullmatch(r"[0-9]{1,9}", text) and int(text) <= MOST else None


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
