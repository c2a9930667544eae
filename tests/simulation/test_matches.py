"""Whole matches. `Match` compares the companion's counts with the paper after every command."""

from itertools import product

import pytest

from companion.games import GAMES
from companion.library.library import Library
from tests.simulation.league import play_out
from tests.simulation.match import Match


def fresh_match(seed=0):
    return Match(GAMES["kaiju"], Library(), ("Voltadon", "Moonveil"), "p1", seed)


def moves_made(league):
    """Each command's verb, alone and with the timing or kind of its card."""
    made = set()
    for match in league:
        for command in (move.outcome.command for move in match.moves):
            card = match.cards.get(command.ref.name)
            made |= {command.verb, card and f"{command.verb} {getattr(card, 'timing', '') or card.kind}"}
    return made


def test_every_pairing_has_a_winner_whichever_deck_goes_first(league):
    decks = [deck.name for deck in Library().decks(league[0].game).values()]
    played = {
        (match.decks[match.first], match.decks["p2" if match.first == "p1" else "p1"]) for match in league
    }
    assert played == set(product(decks, repeat=2))
    assert {match.state.winner for match in league} == {"p1", "p2"}


def test_each_player_ends_with_their_40_cards(league):
    for piles in (piles for match in league for piles in match.piles.values()):
        assert len(piles.deck + piles.hand + piles.field + piles.discards + piles.pay) == 40


def test_barrenia_players_make_every_kind_of_move(barrenia_league):
    wanted = {"attach vessel", "detach", "activate", "play standard", "play fast", "counter", "choose"}
    assert wanted <= moves_made(barrenia_league)


def test_kaiju_players_make_every_kind_of_move(kaiju_league):
    assert {"learn", "use attack", "use ally", "reflex", "weapon", "activate"} <= moves_made(kaiju_league)
    rolls = {event.amount for match in kaiju_league for event in match.events if event.kind == "reflex"}
    assert rolls == {0, 1}


def test_a_seed_repeats_its_match():
    once, again, another = (play_out(fresh_match(seed)).notation for seed in (0, 0, 1))
    assert once == again != another


def test_a_count_that_leaves_the_paper_is_caught():
    with pytest.raises(AssertionError, match="p2: the companion counts"):
        fresh_match().say("p2 hand +1")
