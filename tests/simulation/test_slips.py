"""Each touch of one match of each game is left out in turn. `make bench` measures many."""

from collections import Counter

import pytest

from companion.games import GAMES
from companion.library.library import Library
from tests.simulation.league import Match
from tests.simulation.slips import Table, cases


@pytest.mark.long
@pytest.mark.parametrize(
    ("game", "decks"),
    [("barrenia", ("Steampunk Industry", "Hive Union")), ("kaiju", ("Tarback", "Moonveil"))],
)
def test_the_first_offer_restores_nearly_every_slip_that_is_noticed(game, decks):
    match = Match(GAMES[game], Library(), decks, "p1", 0)
    results = Counter(case.result for case in cases(match, Table()))
    assert results["first"] >= max(30, 9 * (results["later"] + results["undo"]))
