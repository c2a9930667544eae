"""Writes cards as a sheet that reads back to the same cards."""

import csv
import io
from collections.abc import Iterable

from ...games import GAMES
from .formulas import guarded
from .model import LOOKS, RUNS_AS, Entry

_OPTIONAL = (RUNS_AS, *LOOKS)


def row_of(entry: Entry) -> dict[str, str]:
    """Every column of the card's game, as `read_row` takes them."""
    game, card = GAMES[entry.game], entry.card
    kind = next(spelt for spelt, kept in game.kinds.items() if kept == card.kind)
    return {
        "id": card.id,
        "name": card.name,
        "kind": kind,
        "copies": str(entry.copies),
        **game.write_card(card),
        "species": card.species,
        "effect": card.effect,
        RUNS_AS: card.runs_as,
        **{column: getattr(card, column) for column in LOOKS},
    }


def export_csv(entries: Iterable[Entry]) -> bytes:
    rows = [row_of(entry) for entry in entries]
    used = dict.fromkeys(column for row in rows for column in row if row[column] or column not in _OPTIONAL)
    last = {column: place for place, column in enumerate(("effect", *_OPTIONAL), 1)}
    columns = sorted(used or ("id", "name", "kind", "effect"), key=lambda column: last.get(column, 0))
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, extrasaction="ignore")
    writer.writeheader()
    writer.writerows({column: guarded(cell) for column, cell in row.items()} for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents
