"""Large libraries and journals to measure against."""

import itertools
import sqlite3
from contextlib import closing

from msgspec.structs import replace

from companion.library.library import Library
from companion.library.sheets import Entry, export_csv
from tests.library.starter_cards import starter_sheets
from tests.simulation.league import play_league
from tests.support.rig import table_on_disk


def sheet(cards):
    """The Barrenia starter cards, effects and all, over and over under new names."""
    starters = [
        each for sheet in starter_sheets().values() for each in sheet.entries if each.game == "barrenia"
    ]
    return export_csv(
        [
            Entry(
                each.game, replace(each.card, id=f"C{n}", name=f"{each.card.name} {n}", example=False), 1, 0
            )
            for n, each in zip(range(cards), itertools.cycle(starters))
        ]
    )


def journal(folder, matches):
    """Twenty simulated Barrenia matches, copied until there are this many."""
    with table_on_disk(folder, Library()) as table:
        for match in itertools.islice(play_league("barrenia", [0]), 20):
            for line in match.notation:
                table.submit(line)
            assert table.now.value.state["winner"]
    with closing(sqlite3.connect(folder / "journal.sqlite3")) as file, file:
        for shift in range(20, matches, 20):
            file.execute(
                """INSERT INTO matches SELECT id + ?, lower(hex(randomblob(16))), game, card_set, decks, head,
                   winner, tally, counted FROM matches WHERE id <= 20""",
                [shift],
            )
            file.execute(
                """INSERT INTO moves SELECT match + ?, number, command, events, joined, clock, turn_began,
                   time, state, sum FROM moves WHERE match <= 20""",
                [shift],
            )
    return folder
