"""What one line of a deck list may say, whichever cards there are."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ...games.sheets.cells import words
from ..sheets.kinds import kind_named

_COUNT = r"(?P<copies>[0-9]{1,9})(?:\.0)?"
_COUNT_BARE = re.compile(rf"{_COUNT}[x×]? (?!x )(?P<name>.+)")  # “2 X-Ray” is not two Rays
_COUNT_FIRST = re.compile(
    rf"""[x×(\["]? ?{_COUNT}[)\]"]?(?: ?(?:[x×*]|copies of|copy of))?[ ,;:|=\-–—]++(?P<name>.+)""", re.I
)
_COUNT_JOINED = re.compile(rf"{_COUNT} ?[x×*](?P<name>.+)", re.I)
_COUNT_LAST = re.compile(
    r"(?P<name>.+?)(?:[ ,;:|=]++(?:[-–—] )?|(?=[×*(\[]))"
    rf"""[(\["]?[x×*]? ?{_COUNT}(?: ?[x×]| copies| copy)?[)\]"]?""",
    re.I,
)
_WIDE = {0xFEE0 + code: code for code in range(0x21, 0x7F)}  # as a Japanese keyboard types them
_BULLET = re.compile(r"(?:[-–—•*+>·] ?)++(?:\[[ x]] )?")
_COMMENT = re.compile(r"#|//|;|```")
# What deck builders add after a name: “(M21) 159”, “[M21]”, “*F*”, “<foil>”, “^Have^”, “|M21|1”, “#tag”.
_BARE_SET = r"[A-Z][A-Z0-9]{2,4}[- ][A-Z]{0,2}[0-9]{1,4}$"  # “SVI 123”, “BT1-010”
_SUFFIX = re.compile(
    rf" (?:#|//|-- |[-–—;] (?=[^\W\d])).*|\|.*| {_BARE_SET}"
    r"| ?(?:\([^()]*\)|\[[^\[\]]*]|<[^<>]*>|\{[^{}]*}|\*\w+\*|\^[^^]*\^)(?: [\w-]*\d\w*★?)?$"
)
_PERHAPS_COUNT = re.compile(rf".*[)\]] [0-9]+$|{_BARE_SET}|(?:#|//|--|\|) ?x?[0-9]{{1,3}}x?(?: ?\||$)")
_SET_FIRST = re.compile(r"\[[^\[\]]*] ")
_MOST_SUFFIXES = 6
_SIDE = re.compile(
    r"(?:(?:side|maybe) ?(?:board|deck)?|sb|extra deck|considering|wish ?(?:list|board)|spares?|tokens?|"
    r"cuts?|unused|removed|reserves?|bench|ideas|candidates|swaps|not (?:in (?:the )?deck|used))(?: cards?)?"
)
_MAIN = re.compile(r"(?:main ?(?:board|deck)?|deck ?(?:list)?|commanders?|leader)(?: cards?)?")
_GROUP = re.compile(r"(?:grand )?total(?: cards)?|cards?(?: total| in all)?|about|metadata|others?")


class Reading(NamedTuple):
    name: str
    copies: int | None
    extra: tuple[str, ...] = ()  # what was taken off the name
    label: str = ""

    @property
    def unclear(self) -> bool:
        """Whether it has no count, but a number was taken off that could be one."""
        return self.copies is None and any(map(_PERHAPS_COUNT.match, self.extra))


def readings(line: str) -> Iterator[Reading]:
    """The plainest come first, so that a card's own number or brackets are never taken for anything else."""
    yield Reading(line, None)
    line = line.translate(_WIDE)
    if bullet := _BULLET.match(line):
        line = line[bullet.end() :]
    label, _, rest = line.partition(": ")
    yield from _counted(line)
    if rest and not rest.isdigit() and section(label):  # “Vessel: First Engine”
        yield from (each._replace(label=label) for each in _counted(rest))


def _counted(line: str) -> Iterator[Reading]:
    extra: tuple[str, ...] = ()
    for _ in range(_MOST_SUFFIXES):
        line = line.rstrip(" ,;")
        yield Reading(line, None, extra)
        for form in (_COUNT_BARE, _COUNT_FIRST, _COUNT_LAST, _COUNT_JOINED):
            if found := form.fullmatch(line):
                name, copies = found["name"], int(found["copies"])
                yield Reading(name, copies, extra)
                if prefix := _SET_FIRST.match(name):
                    yield Reading(name[prefix.end() :], copies, (*extra, prefix[0].strip()))
                # Without such a mark, the number in “Dune Rat (M21) 159” is no count.
                marked = form is _COUNT_LAST and re.search(r"[x×:,;]", line[len(name) :], re.I)
                if marked and (suffix := _SUFFIX.search(name)):
                    yield Reading(name[: suffix.start()], copies, (*extra, suffix[0].strip()))
        if not (suffix := _SUFFIX.search(line)) or not suffix.start():
            return
        line, extra = line[: suffix.start()], (suffix[0].strip(), *extra)


def likeliest(line: str) -> Reading:
    """The reading to go by when none names a card."""
    found = list(readings(line))
    counted = [each for each in found if each.copies is not None]
    return min(counted or found, key=lambda each: len(each.name))


def is_comment(line: str) -> bool:
    return bool(_COMMENT.match(line)) or not any(map(str.isalnum, line))


def section(line: str) -> Literal["side", "main", "group", ""]:
    """What a heading such as “Sideboard (15)”, “// Main” or “6 Soldiers” begins."""
    said = " ".join(word for word in words(line) if word != "#" and not re.fullmatch(r"x?[0-9]+x?", word))
    # “My sideboard:”, “// Sideboard against Hive”
    board = re.search(r"\b(?:side|maybe) ?board", said)
    about_it = board and (looks_like_heading(line) or (not board.start() and not re.search("[0-9] ", line)))
    if about_it or _SIDE.fullmatch(said):
        return "side"
    if _MAIN.fullmatch(said):
        return "main"
    return "group" if kind_named(said) or _GROUP.fullmatch(said) else ""


def looks_like_heading(line: str) -> bool:
    return line.endswith(":") or bool(
        re.fullmatch(r"(?i)[=\-*_~]{2}.*[=\-*_~]{2}|\[[^]]*]|(?:deck|name)[:=].*", line)
    )
