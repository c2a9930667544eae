"""Remakes the starter cards' stored readings."""

from msgspec import json

from companion.games import GAMES, Catalog
from companion.library.library import starter_sheets
from companion.library.starter_readings import READINGS


def by_the_grammar():
    entries = [entry for sheet in starter_sheets().values() for entry in sheet.entries]
    readings = []
    for game in GAMES.values():
        own = {entry.card.id: entry.card for entry in entries if entry.game == game.name}
        cards = Catalog(game.vocabulary, own.values())
        readings += [(card.id, cards.lines(card)) for card in cards if card.script]
    return json.Encoder().encode_lines(readings)


if __name__ == "__main__":
    READINGS.write_bytes(by_the_grammar())
