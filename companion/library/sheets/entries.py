"""Makes a card of one row's cells."""

import re

from ...games.engine.cards import Card
from ...games.engine.commands import UNSCANNED
from ...games.engine.text import drawn
from ...games.sheets.cells import Cells, quoted
from .kinds import GAME_OF
from .model import RUNS_AS, Entry

MOST_COPIES = 999
LONGEST_NAME = 80
_ROUNDED = re.compile(r"[0-9][.,][0-9]+E\+[0-9]{2}")


def read_entry(cells: Cells, kind: str, row: int, *, example: bool = False) -> Entry | None:
    """What is wrong goes to the cells' complaints. Without a `kind`, only the common columns are checked."""
    name = _label(cells, "name", cells.typed("name"))
    card_id = _label(cells, "id", cells.text("id")) if cells.text("id") else name
    if card_id != name and _ROUNDED.fullmatch(card_id):
        cells.reject("id", "its own digits, which the spreadsheet has rounded: format the column as text")
    copies = cells.number("copies", blank=1, most=MOST_COPIES, usual=99, unit="[x×]|copy")
    if (typed := cells.typed("copies")) and not cells.text("copies") and copies == 1:
        cells.notes.append(("copies", f"copies is {quoted(typed)}, which is taken for 1; type 0 for none"))
    species, effect = cells.text("species").replace("\n", ", "), cells.text("effect")
    cells.typed("kind")
    if not kind:
        cells.reject("kind", f"one of {', '.join(GAME_OF)}")
        return None
    game = GAME_OF[kind]
    card = Card(
        id=card_id,
        name=name,
        kind=game.kinds[kind],
        species=species,
        effect=effect,
        runs_as=cells.text(RUNS_AS),
        example=example,
        art=cells.optional("art", lines=False),
        flavour=cells.optional("flavour", lines=True),
        rarity=cells.optional("rarity", lines=False),
        artist=cells.optional("artist", lines=False),
    )
    return Entry(game.name, game.read_card(card, cells), copies, row)


def _label(cells: Cells, column: str, text: str) -> str:
    text = text.replace("\n", " ")
    if text == UNSCANNED or not drawn(text).strip("-–— "):
        cells.reject(column, "a word or a number to know the card by")
    elif len(text) > LONGEST_NAME:
        cells.reject(column, f"up to {LONGEST_NAME} characters")
    return text
