"""Turns a text file's bytes into text, in whichever encoding it was saved."""

import codecs
import re

from .model import MOST_CELLS, TOO_WIDE, Unreadable

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16, whose mark it begins with
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_WESTERN = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman", "cp850": "DOS"}
_SMALL, _CAPITAL = "a-zß-öø-ÿœ", "A-ZÀ-ÖØ-ÞŒ"
_UNLIKELY = re.compile(
    f"[^\0-\x7f{_SMALL}{_CAPITAL}\xa0–—‘’“”„«»…•·×°€£©®™¡¿½]"
    f"|(?<=[{_SMALL}])[À-ÖØ-Þ]"
    f"|(?<=[{_SMALL}{_CAPITAL}])[‘“”„«»…•°€£©®™¡¿½](?=[{_SMALL}])"
    "|(?<![A-Za-z])[”…°®™](?=[a-z])"
)
_OTHER_SCRIPT = re.compile(rb"[\xc0-\xff]{4}|[\x80-\xff]{6}")
_ADVICE = "save it as “CSV UTF-8”, xlsx or ods"


def decoded(data: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding if that had to be guessed."""
    try:
        text, guess = (data.decode(wide), "") if (wide := _wide(data)) else _narrow(data)
    except UnicodeDecodeError as error:
        raise Unreadable(f"It isn't a sheet, or it is cut short; {_ADVICE}") from error
    return text.lstrip("\ufeff").rstrip("\0\x1a"), guess


def _wide(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    start = data[:200].rstrip(b"\0")
    even, odd = start[0::2].count(0), start[1::2].count(0)
    return "" if abs(even - odd) <= len(start) // 4 else "utf-16-be" if even > odd else "utf-16-le"


def _narrow(data: bytes) -> tuple[str, str]:
    try:
        return data.decode(), ""
    except UnicodeDecodeError:
        pass
    if b"\0" in data[:1000] or data.startswith(b"%PDF"):
        raise Unreadable(f"It isn't a sheet; {_ADVICE}")
    # Line by line, because a file edited on two computers holds both UTF-8 and an older encoding.
    if data.count(b"\n") + data.count(b"\r") > MOST_CELLS:
        raise Unreadable(TOO_WIDE)
    lines = data.splitlines(keepends=True)
    older = {line for line in set(lines) if line.decode(errors="ignore").encode() != line}
    sample = b"".join(sorted(older))[:100_000]
    if _OTHER_SCRIPT.search(sample):
        raise Unreadable(f"Its letters are in an encoding that can't be told for sure; {_ADVICE}")
    best = min(_WESTERN, key=lambda encoding: len(_UNLIKELY.findall(sample.decode(encoding, "replace"))))
    return "".join(line.decode(best if line in older else "utf-8", "replace") for line in lines), _WESTERN[
        best
    ]
