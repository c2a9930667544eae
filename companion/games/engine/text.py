"""The one rule for text that people type: cards, players, decks, notes and notation.

Any character is accepted but a control character. `str.isprintable` is no such test: it refuses the joiners
of emoji and of Persian, and whatever is newer than this Python.
"""

import re
import unicodedata

# Half of a surrogate pair can't be stored, so it counts as a control character too.
CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
# Pasted along unseen, these would make two names of one, or turn the rest of a line round.
_INVISIBLE = re.compile("[\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_SHAPING = re.compile("[\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e01ef]")
_SIGNS = re.compile(r"[^\w\0-\x7f]{40,}")


def one_line(text: str) -> str:
    """Text as it is kept: accents composed, nothing invisible, and one space for any gap or control."""
    return " ".join(composed(CONTROL.sub(" ", text)).split())


def composed(text: str) -> str:
    """The same letters always as the same characters. Spaces and control characters stay."""
    return unicodedata.normalize("NFC", _SIGNS.sub(_without_accents, _INVISIBLE.sub("", text)))


def _without_accents(signs: re.Match[str]) -> str:
    """No language heaps up so many, and normalising them takes quadratic time, so they count as garbled."""
    return "".join("\ufffd" if unicodedata.combining(sign) else sign for sign in signs[0])


def drawn(text: str) -> str:
    """Without the joiners and selectors that only shape their neighbours, for a font that can't use them."""
    return _SHAPING.sub("", text)


def is_name(text: str, longest: int) -> bool:
    """Whether there is something to see, no more than `longest`, and no control character."""
    return len(text) <= longest and bool(drawn(one_line(text)).strip()) and not CONTROL.search(text)
