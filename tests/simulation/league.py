"""Matches between the starter decks, as the simulator plays them and as a table would tell them."""

from itertools import combinations_with_replacement
from typing import NamedTuple

from companion.games import GAMES, play, setup
from companion.games.engine.cards import folded
from companion.games.engine.seats import SEATS
from companion.library.library import Library
from companion.match.notation import parse
from companion.simulation.dealer import Deal, play_match
from companion.simulation.transcript import transcript


class Move(NamedTuple):
    before: play.AnyState
    outcome: play.Outcome


class Match:
    """`paper` is its end with every card known. `state` and `moves` are the table's, which sees no hand."""

    def __init__(self, game, library, decks, first, seed):
        self.game, self.cards, self.first = game, library.cards(game), first
        self.decks, named = dict(zip(SEATS, decks, strict=True)), library.decks(game)
        lists = {seat: named[folded(name)] for seat, name in self.decks.items()}
        deal = Deal(game, self.cards, lists, first, f"{decks} {first} {seed}")
        played = play_match(deal)
        assert not played.cut_off
        self.paper, self.events = played.state, played.events
        self.notation, self.moves = transcript(deal, played.steps, named), []
        self.state = setup.start(game, self.cards, named, parse(self.notation[0], None), 0).state
        for line in self.notation[1:]:
            self.moves.append(Move(self.state, play.apply(game, self.state, self.cards, parse(line, game))))
            self.state = self.moves[-1].outcome.state


def play_league(game_name, seeds):
    """For each seed, a deck meets every other with each seat going first, and itself once."""
    game, library = GAMES[game_name], Library()
    names = [deck.name for deck in library.decks(game).values()]
    for decks in combinations_with_replacement(names, 2):
        for first in SEATS[: len(set(decks))]:
            for seed in seeds:
                yield Match(game, library, decks, first, seed)
