"""Plays the matches on standard input through the rules alone. It runs in the release's tree as well."""

import json
import sys
import time

from companion.games import GAMES, play, setup
from companion.library.library import Library
from companion.match.notation import parse

try:
    from companion.games.show import summary  # the release
except ImportError:

    def summary(game, state, cards):
        return game.summary(state, cards)


game, library = GAMES["barrenia"], Library()
cards, decks = library.cards(game), library.decks(game)
for card in cards:
    cards.lines(card)  # reading its text is the grammar's work
seconds, moves = 0, []
for lines in json.load(sys.stdin):
    new, *commands = (parse(line, game) for line in lines)
    began = time.process_time()
    outcomes = [setup.start(game, cards, decks, new, 0)]
    for command in commands:
        outcomes.append(play.apply(game, outcomes[-1].state, cards, command))
    seconds += time.process_time() - began
    for state, events, _ in outcomes:
        told = [[each.kind, each.seat, each.card, each.amount] for each in events]
        # As text, or the garbage collector would walk all that we keep, in the rules' time.
        moves.append(json.dumps({"state": summary(game, state, cards), "events": told}))
print(json.dumps({"seconds": seconds, "moves": moves}))
