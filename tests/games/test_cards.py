"""Reading a card's cells, deck rules and starting a match."""

import pytest

from companion.games.engine.cards import Deck
from tests.games.table import BARRENIA, KAIJU, Match, catalog, read, rear, row, soldier

BARRENIAN = catalog(
    BARRENIA, {f"S{n}": soldier() for n in range(16)} | {"V": row("vessel"), "W": row("vessel")}
)
MONSTROUS = catalog(
    KAIJU, {"K": row("kaiju", belly=9), "E": row("energy"), "L": row("ally"), "M": row("ally")}
)
FORTY = {f"S{n}": 4 for n in range(10)}


@pytest.mark.parametrize(
    ("game", "cells", "facts"),
    [
        (
            BARRENIA,
            soldier(territory="mad", species="Dinosaur"),
            "Soldier · Cost 0 · Fury 1000 · Mad Dunes · Dinosaur",
        ),
        (BARRENIA, rear(timing="FAST", duration="linger 2"), "Fast Rear · Linger 2 · Cost 0"),
        (
            KAIJU,
            row("attack", learn="oil", use="1 + 2 nuclear"),
            "Attack · Learn 1 Oil · Use 2 Nuclear + 1 · Damage 3",
        ),
        (KAIJU, row("reflex", chance="1 in 4"), "Reflex · Use 0 · Chance 25%"),
    ],
)
def test_cells_are_read(game, cells, facts):
    card, complaints = read(game, "X", cells)
    assert (card.facts, complaints) == (facts, [])


@pytest.mark.parametrize(
    ("game", "cells", "columns"),
    [
        (BARRENIA, soldier(cost="", fury="lots", territory="Mars"), ["cost", "territory", "fury"]),
        (BARRENIA, rear(timing="Slow", duration="Linger 0"), ["timing", "duration"]),
        (KAIJU, row("kaiju", belly=0, grit=-1), ["belly", "grit"]),
        (KAIJU, row("attack", learn="", use="-2"), ["learn", "use"]),
        (KAIJU, row("reflex", chance="3 in 2"), ["chance"]),
    ],
)
def test_every_bad_cell_is_named(game, cells, columns):
    assert [column for column, _ in read(game, "X", cells)[1]] == columns


@pytest.mark.parametrize(
    ("game", "copies", "faults"),
    [
        (BARRENIA, FORTY | {"V": 1}, []),
        (BARRENIA, FORTY | {"S0": 3, "V": 1}, ["has 39 cards; it needs at least 40"]),
        (BARRENIA, {f"S{n}": 4 for n in range(16)}, ["has 64 cards; it may have at most 60"]),
        (BARRENIA, FORTY | {"S0": 5}, ["has 5 of S0; it may have 4"]),
        (BARRENIA, FORTY | {"V": 1, "W": 1}, ["has 2 Vessels; it may have one"]),
        (KAIJU, {"K": 1, "E": 38, "L": 2}, []),
        (KAIJU, {"K": 1, "E": 39}, ["has 39 cards; it needs at least 40"]),
        (KAIJU, {"E": 40, "L": 2, "M": 1}, ["has 3 Ally Assists; it may have 2"]),
        (KAIJU, {"K": 2, "E": 40}, ["has 2 kaiju; it may have one"]),
    ],
)
def test_deck_rules(game, copies, faults):
    assert game.deck_faults(Deck("Mine", copies), BARRENIAN if game is BARRENIA else MONSTROUS) == faults


def test_a_deck_names_its_vessel():
    match = Match(BARRENIA, BARRENIAN, "first=p1 p1.deck=MINE", {"mine": Deck("Mine", FORTY | {"V": 1})})
    assert match["p1.deck"] == "33"
    assert match.outcome("p1 scan S0; p1 play S0; p1 attach W on S0", "B11") == "B11"


def test_a_deck_brings_its_kaiju():
    match = Match(KAIJU, MONSTROUS, "p1.deck=Mine p2.deck=Mine", {"mine": Deck("Mine", {"K": 1, "E": 45})})
    assert (match["p2.belly"], match["p2.deck"]) == ("9", "40")


@pytest.mark.parametrize(("luck", "first"), [(0.49, "p1"), (0.5, "p2")])
def test_the_coin_is_recorded_as_its_result(luck, first):
    match = Match(BARRENIA, BARRENIAN, luck=luck)
    assert (match["active"], str(match.command)) == (first, f"new barrenia first={first}")
    assert "Let's Clash!" in match.log
