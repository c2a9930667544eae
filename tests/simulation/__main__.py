"""Prints the starter decks' win rates and match lengths."""

from argparse import ArgumentParser
from statistics import median

from tests.simulation.league import PLAYERS, Results, play_league


def report(game, seeds):
    results = Results(play_league(game, range(seeds)))
    turns, matches = results.turns, len(results.turns)
    print(f"{game.title()}: {matches} matches")
    for deck, rate in results.win_rates.items():
        print(f"  {deck:<22}{rate:>4.0%} of {results.played[deck]}")
    print(f"  Turns: median {median(turns):g}, from {min(turns)} to {max(turns)}")
    print(f"  Won by the first player: {results.first_won / matches:.0%}")
    print(f"  With an empty deck: {results.empty_deck} of {matches}")


parser = ArgumentParser(prog="python -m tests.simulation", description=__doc__)
parser.add_argument("--game", choices=PLAYERS, help="default: both")
parser.add_argument("--seeds", type=int, default=10, help="matches for each pairing and first player")
arguments = parser.parse_args()
if arguments.seeds < 1:
    parser.error("--seeds must be at least 1")
for name in [arguments.game] if arguments.game else PLAYERS:
    report(name, arguments.seeds)
