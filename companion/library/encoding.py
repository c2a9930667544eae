"""Turns the bytes of a sheet, a deck list or a file of notation into text."""

import codecs
import re
from itertools import islice
from typing import NamedTuple

from ..games.sheets.cells import quoted

# By Python's name for each. These are told apart, and offered in the import's preview.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Windows-1252 (Western)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "mac-roman": "Mac Roman (Western)",
    "cp932": "Windows-932 (Japanese)",
}
ADVICE = ". If that is wrong, name another encoding with --encoding"
_CANDIDATES = [*ENCODINGS, "ascii", "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32"]


class NotText(Exception):
    """Says why, for the user."""


class Text(NamedTuple):
    text: str
    encoding: str  # only if it isn't Unicode, and so might be another

    @property
    def note(self) -> str:
        """With a few of the words that depend on it, so that a wrong one is seen."""
        found = re.finditer(r"[A-Za-z]{0,12}[^\0-\x7f][^\0-@]{0,20}", self.text)
        sample = list(dict.fromkeys(quoted(word[0]) for word in islice(found, 50)))[:3]
        return f"Read as {label(self.encoding)}, giving {', '.join(sample)}"


def decoded(data: bytes, encoding: str = "") -> Text:
    """In the `encoding` that the user chose, or else in the likeliest."""
    if not (name := encoding or _likeliest(data)):
        raise NotText("It doesn't look like text; save it as UTF-8 text, or choose its encoding")
    try:
        text, name = data.decode(name), codecs.lookup(name).name
    except LookupError as error:
        raise NotText(f"There is no encoding “{name}”; try one of {', '.join(ENCODINGS)}") from error
    except ValueError as error:
        raise NotText(f"It isn't {label(name)} text, or it is cut short; choose its encoding") from error
    return Text(text.lstrip("\ufeff"), "" if name.startswith("utf") or text.isascii() else name)


def label(encoding: str) -> str:
    return ENCODINGS.get(encoding, encoding)


def _likeliest(data: bytes) -> str | None:
    import chardet  # large, and a table without uploads never needs it

    whole = len(data) + 1
    return chardet.detect(data, max_bytes=whole, include_encodings=_CANDIDATES, prefer_superset=True)[
        "encoding"
    ]
