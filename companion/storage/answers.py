"""What the players said of a match, once it was over."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import astuple

from ..games.engine.seats import Seat
from .journal import Journal

LONGEST_NOTE = 1000
CardId = Annotated[str, Meta(max_length=1000)]


class Answer(Struct, frozen=True):
    seat: Seat
    fun: Annotated[int, Meta(ge=1, le=5)] | None = None
    strong: CardId = ""
    weak: CardId = ""
    note: Annotated[str, Meta(max_length=LONGEST_NOTE)] = ""


def answer_of(row: tuple[object, ...]) -> Answer:
    return msgspec.convert(dict(zip(Answer.__struct_fields__, row, strict=True)), Answer)


def of_match(journal: Journal, match_id: int) -> list[Answer]:
    query = "SELECT seat, fun, strong, weak, note FROM answers WHERE match = ? ORDER BY seat"
    return [answer_of(row) for row in journal.rows_since_format_2(query, [match_id])]


def put(journal: Journal, match_id: int, answer: Answer, *, replace: bool = True) -> bool:
    """Whether it was stored."""
    query = f"INSERT OR {'REPLACE' if replace else 'IGNORE'} INTO answers VALUES (?, ?, ?, ?, ?, ?)"
    return bool(journal.run(query, [match_id, *astuple(answer)]).rowcount)
