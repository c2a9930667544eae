"""A match between two starter decks, played twice over: as a table tells it, and with every card known."""

from random import Random
from typing import NamedTuple

from companion.games import play, setup
from companion.games.engine.cards import folded
from companion.games.engine.seats import SEATS
from companion.match.notation import parse


class Move(NamedTuple):
    before: play.AnyState
    outcome: play.Outcome


class Match:
    def __init__(self, game, library, decks, first, seed):
        self.game, self.cards = game, library.cards(game)
        self.decks = dict(zip(SEATS, decks, strict=True))
        self.first = first
        self.rng = Random(f"{decks} {first} {seed}")
        shuffled = {seat: self._shuffled(library, name) for seat, name in self.decks.items()}
        self.moves = []
        self.notation = [f'new {game.name} first={first} p1.deck="{decks[0]}" p2.deck="{decks[1]}"']
        start = game, self.cards, library.decks(game), parse(self.notation[0], None), 0
        self.state, self.paper = setup.start(*start).state, setup.start(*start, shuffled).state

    def say(self, line):
        """Players know the rules, so a refusal here is a failure."""
        self.notation.append(line)
        command, luck = parse(line, self.game), self.rng.random()
        outcome = play.apply(self.game, self.state, self.cards, command, luck)
        self.moves.append(Move(self.state, outcome))
        self.state = outcome.state
        self.paper = play.apply(self.game, self.paper, self.cards, command, luck).state

    def imagine(self, state, line):
        """Where a command would lead. The table's state has no hidden card, so this gives none away."""
        return play.apply(self.game, state, self.cards, parse(line, self.game)).state

    def hand(self, seat):
        return [self.cards[card] for card in self.paper[seat].hand.known]

    @property
    def events(self):
        return [event for move in self.moves for event in move.outcome.events]

    def _shuffled(self, library, name):
        copies = library.decks(self.game)[folded(name)].copies
        cards = [card for card, count in copies.items() for _ in range(count)]
        cards = [card for card in cards if self.cards[card].kind != self.game.outside_deck]
        self.rng.shuffle(cards)
        return cards
