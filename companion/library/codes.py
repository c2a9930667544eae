"""The codes printed on cards. Paper outlives releases, so none of this may ever change."""

import hashlib
import re

from ..games.engine.cards import folded

# The letters that a keyboard-mode scanner types alike on US, German and French layouts.
_LETTERS = "BCDEFGHIJKLNOPRSTUVX"
_STEM_LENGTH = 10
LAST_COPY = 999
_CODE = re.compile(rf"([{_LETTERS}]{{{_STEM_LENGTH}}})([1-9][0-9]{{0,2}})")


def stem(game: str, card_id: str) -> str:
    """Ten letters that depend on nothing but which card it is."""
    number = int.from_bytes(hashlib.sha256(f"{game}:{folded(card_id)}".encode()).digest())
    return "".join(
        _LETTERS[number // len(_LETTERS) ** place % len(_LETTERS)] for place in range(_STEM_LENGTH)
    )


def printed_code(game: str, card_id: str, copy: int) -> str:
    """Copies count from 1."""
    return f"{stem(game, card_id)}{copy}"


def split_code(code: str) -> tuple[str, int] | None:
    """The stem and the copy, if this is a printed code, in any letter case."""
    found = _CODE.fullmatch(code.upper())
    return (found[1], int(found[2])) if found else None
