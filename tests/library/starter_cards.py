"""Reads the starter sheets, and remakes what is stored of them."""

from functools import cache

from msgspec import json

from companion.games import GAMES, Catalog
from companion.library.sheets import read_sheet
from companion.library.starter_cards import READ, STARTERS


@cache
def starter_sheets():
    """Each sheet is a deck, named after its file."""
    paths = sorted(STARTERS.glob("*/*.csv"))
    return {path.stem.replace("-", " ").title(): read_sheet(path, example=True) for path in paths}


def by_the_grammar():
    entries = [(deck, entry) for deck, sheet in starter_sheets().items() for entry in sheet.entries]
    catalogs = {
        name: Catalog(
            game.vocabulary, {each.card.id: each.card for _, each in entries if each.game == name}.values()
        )
        for name, game in GAMES.items()
    }
    rows = [
        (deck, each.game, each.copies, each.card, catalogs[each.game].lines(each.card))
        for deck, each in entries
    ]
    return json.Encoder().encode_lines(rows)


if __name__ == "__main__":
    READ.write_bytes(by_the_grammar())
