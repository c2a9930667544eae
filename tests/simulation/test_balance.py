"""Loose bounds for a short run. `companion simulate` gives the figures to tune by."""

from statistics import median

import pytest

from companion.games import GAMES
from companion.simulation import lineup
from companion.simulation.planning import make_plan
from companion.simulation.runs import Run
from tests.simulation.dealing import starters


@pytest.mark.parametrize("game", GAMES)
def test_no_deck_is_hopeless(game):
    decks = [lineup.named(starters(), deck.name) for deck in starters().decks(GAMES[game]).values()]
    run = Run(make_plan(starters(), decks, matches=6))
    run.play(1)
    assert [deck.name for deck in run.results().decks if deck.wins.high < 0.35] == []


def test_matches_are_neither_over_at_once_nor_endless(league):
    turns = [match.state.turn for match in league]
    assert 8 <= median(turns) <= 18
    assert min(turns) >= 4
    assert max(turns) <= 40


def test_few_matches_come_down_to_an_empty_deck(league):
    """Any loss to K13 counts, even if an attack then lands the last blow."""
    emptied = sum(
        match.state.ending == "deck" or any(event.kind == "empty deck" for event in match.events)
        for match in league
    )
    assert emptied <= len(league) / 10


def test_most_kaiju_fall_to_an_attack(kaiju_league):
    assert sum(match.events[-2].kind == "hit" for match in kaiju_league) >= 0.75 * len(kaiju_league)
