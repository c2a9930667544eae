"""A match between two starter decks, kept both on paper and by the companion."""

from random import Random
from typing import NamedTuple

from companion.games import play, setup
from companion.games.engine.cards import folded
from companion.games.engine.seats import SEATS
from companion.match.notation import parse
from tests.simulation.paper import Piles, companion_counts, follow


class Move(NamedTuple):
    before: play.AnyState
    outcome: play.Outcome


class Match:
    def __init__(self, game, library, decks, first, seed):
        self.game, self.cards = game, library.cards(game)
        self.decks = dict(zip(SEATS, decks, strict=True))
        self.first = first
        self.rng = Random(f"{decks} {first} {seed}")
        self.piles = {
            seat: Piles(self._paper_deck(library, name), self.rng) for seat, name in self.decks.items()
        }
        self.moves = []
        self.notation = [f'new {game.name} first={first} p1.deck="{decks[0]}" p2.deck="{decks[1]}"']
        self._follow(setup.start(game, self.cards, library.decks(game), parse(self.notation[0], None), 0))

    def say(self, line):
        """Players know the rules, so a refusal here is a failure."""
        self.notation.append(line)
        outcome = play.apply(self.game, self.state, self.cards, parse(line, self.game), self.rng.random())
        self.moves.append(Move(self.state, outcome))
        self._follow(outcome)

    def imagine(self, state, line):
        """Where a command would lead. The companion knows no hidden card, so this gives none away."""
        return play.apply(self.game, state, self.cards, parse(line, self.game)).state

    @property
    def events(self):
        return [event for move in self.moves for event in move.outcome.events]

    def _paper_deck(self, library, name):
        copies = library.decks(self.game)[folded(name)].copies
        cards = [self.cards[card] for card, count in copies.items() for _ in range(count)]
        return [card for card in cards if card.kind != self.game.outside_deck]

    def _follow(self, outcome):
        self.state = outcome.state
        for event in outcome.events:
            follow(event, self.piles, self.cards)
        for seat, piles in self.piles.items():
            if not self.state.question and not self.state.winner:
                piles.clear_temporaries()
            counted, paper = companion_counts(self.state, seat), piles.counts()
            assert counted == paper, f"{seat}: the companion counts {counted}, and the paper is {paper}"
