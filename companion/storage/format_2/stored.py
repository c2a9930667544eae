"""What every stored type is built on."""

from collections.abc import Callable
from typing import Literal, TypeVar

from msgspec import Struct

Seat = Literal["p1", "p2"]


class Stored(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Whole(Stored, kw_only=True, tag_field="format", tag=2):
    """It fills a column by itself, and says its format. Format 1 said none."""


StoredT = TypeVar("StoredT", bound=type[Struct])


def stores(live: type[Struct], *extra: str) -> Callable[[StoredT], StoredT]:
    """A field on one side only would be lost without a word, so the program doesn't start with one."""

    def checked(stored: StoredT) -> StoredT:
        if odd := {*live.__struct_fields__, *extra} ^ {*stored.__struct_fields__}:
            raise TypeError(f"Only one of {live} and {stored} has {', '.join(sorted(odd))}")
        return stored

    return checked
