"""A command as data. `str()` gives the notation that parses back to it."""

import re
from functools import cache

from msgspec import Struct

from .seats import Seat

UNSCANNED = "?"


def quoted(text: str) -> str:
    if re.fullmatch(r"[\w?/.+-]+", text) and text.lower() != "on":
        return text
    return '"' + re.sub(r'[\\"“”]', r"\\\g<0>", text) + '"'


class Ref(Struct, frozen=True, omit_defaults=True):
    """A card as a command names it: `S1`, `S1@3`, or in full `S1~2@p2.r3b`."""

    name: str
    zone: int | None = None
    owner: Seat | None = None
    rear: bool = False
    twin: str = ""  # a, b, … among like copies in one zone
    copy: int = 0  # which paper copy, where its code or tag says

    @property
    def unscanned(self) -> bool:
        return self.name == UNSCANNED

    def __str__(self) -> str:
        card = quoted(self.name) + (f"~{self.copy}" if self.copy else "")
        if self.zone is None:
            return card
        owner = f"{self.owner}." if self.owner else ""
        return f"{card}@{owner}{'r' if self.rear else ''}{self.zone}{self.twin}"


class Command(Struct, frozen=True, omit_defaults=True):
    verb: str
    seat: Seat | None = None
    card: Ref | None = None
    word: str = ""
    number: int | None = None
    change: int | None = None
    targets: tuple[Ref, ...] = ()
    options: dict[str, str] = {}
    forced: bool = False

    @property
    def by(self) -> Seat:
        """The seat, for a verb that always has one."""
        if self.seat is None:
            raise ValueError(f"{self.verb} has no seat")
        return self.seat

    @property
    def ref(self) -> Ref:
        return self.card or Ref(UNSCANNED)

    def said(self, option: str) -> int:
        """What the table said of an unscanned card; 0 if it was left out."""
        return int(self.options.get(option, 0))

    def __str__(self) -> str:
        words = [
            "force" if self.forced else "",
            self.seat or "",
            self.verb,
            str(self.card or ""),
            self.word,
            "" if self.number is None else str(self.number),
            "" if self.change is None else f"{self.change:+}",
            *(["on", *map(str, self.targets)] if self.targets else []),
            *(f"{key}={quoted(value)}" for key, value in self.options.items()),
        ]
        return " ".join(word for word in words if word)


@cache
def _parts(usage: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\[[^]]*]|\S+", usage))


class Form(Struct, frozen=True):
    """What may follow a verb. The usage line is its grammar: capitals are filled in, [this] is optional."""

    usage: str

    @property
    def parts(self) -> tuple[str, ...]:
        return _parts(self.usage)

    @property
    def seated(self) -> bool:
        return self.usage.startswith("pN ")

    @property
    def verb(self) -> str:
        return self.parts[self.seated]
