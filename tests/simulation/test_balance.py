"""Loose bounds for a short run. `python -m tests.simulation` gives the figures to tune by."""

from statistics import median

from tests.simulation.league import Results


def test_no_deck_is_hopeless(league):
    assert {deck: rate for deck, rate in Results(league).win_rates.items() if rate < 0.2} == {}


def test_matches_are_neither_over_at_once_nor_endless(league):
    turns = Results(league).turns
    assert 8 <= median(turns) <= 18
    assert min(turns) >= 4
    assert max(turns) <= 40


def test_few_matches_come_down_to_an_empty_deck(league):
    assert Results(league).empty_deck <= len(league) / 10


def test_most_kaiju_fall_to_an_attack(kaiju_league):
    last_commands = [match.moves[-1].outcome.events for match in kaiju_league]
    by_attack = sum(events[-2].kind == "hit" for events in last_commands)
    assert by_attack >= 0.75 * len(kaiju_league)
