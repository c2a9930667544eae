"""Whole matches, as a table tells them and with every card known."""

from collections import Counter
from itertools import product

import pytest

from companion.games import GAMES, play
from companion.games.engine.cards import folded
from companion.games.engine.refusal import Refusal
from companion.games.engine.seats import SEATS
from companion.games.engine.stepping import NEXT
from companion.library.library import Library
from companion.match.notation import parse
from companion.simulation.dealer import outcomes
from tests.simulation.dealing import mirror
from tests.simulation.league import Match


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


def test_each_player_ends_with_the_cards_of_their_deck(league):
    decks = Library().decks(league[0].game)
    for match, seat in product(league, SEATS):
        player = match.paper[seat]
        held = [card for pile in match.game.board.pile_names for card in player.zone(pile).known]
        held += [piece.card for piece in match.paper.pieces if piece.owner == seat]
        deck = Counter(decks[folded(match.decks[seat])].copies)
        outside = [card for card in deck if match.cards[card].kind == match.game.outside_deck]
        assert Counter(held) | Counter(outside) == deck


def test_the_table_counts_as_the_paper_does_and_knows_nothing_false(league):
    seen = 0
    for match in league:
        table, paper = (match.game.summary(state, match.cards) for state in (match.state, match.paper))
        for seat in SEATS:
            believed, true = table[seat].pop("known"), paper[seat].pop("known")
            seen += len(believed)
            assert all(Counter(cards) <= Counter(true[pile]) for pile, cards in believed.items())
        assert table == paper
    assert seen


def test_barrenia_players_make_every_kind_of_move(barrenia_league):
    wanted = {"attach vessel", "detach", "activate", "play standard", "play fast", "counter", "choose"}
    assert wanted <= moves_made(barrenia_league)


def test_kaiju_players_make_every_kind_of_move(kaiju_league):
    assert {"learn", "use attack", "use ally", "reflex", "activate"} <= moves_made(kaiju_league)
    rolls = {event.amount for match in kaiju_league for event in match.events if event.kind == "reflex"}
    assert rolls == {0, 1}


def test_a_seed_repeats_its_match():
    once, again, another = (fresh_match(seed).notation for seed in (0, 0, 1))
    assert once == again != another


def test_a_card_that_was_not_dealt_cannot_be_played():
    deal = mirror("kaiju", 0)
    state = play.apply(deal.game, next(outcomes(deal, [])).state, deal.cards, NEXT).state
    absent = next(card for card in deal.cards if card.kind == "attack" and card.id not in state.p1.hand.known)
    with pytest.raises(Refusal, match=f"P1 doesn't hold {absent.name}"):
        play.apply(deal.game, state, deal.cards, parse(f"p1 learn {absent.id}", deal.game))
