"""Plays every pairing of a game's starter decks, and sums up the results."""

from collections import Counter
from itertools import combinations_with_replacement

from companion.games import GAMES
from companion.games.engine.seats import SEATS
from companion.library.library import Library
from tests.simulation import barrenia_player, kaiju_player
from tests.simulation.match import Match

PLAYERS = {"barrenia": barrenia_player.next_command, "kaiju": kaiju_player.next_command}
MOST_COMMANDS = 2000


def play_league(game_name, seeds):
    """For each seed, a deck meets every other with each seat going first, and itself once."""
    game, library = GAMES[game_name], Library()
    names = [deck.name for deck in library.decks(game).values()]
    for decks in combinations_with_replacement(names, 2):
        for first in SEATS[: len(set(decks))]:
            for seed in seeds:
                yield play_out(Match(game, library, decks, first, seed))


def play_out(match):
    try:
        while not match.state.winner:
            assert len(match.moves) < MOST_COMMANDS, "The match doesn't end"
            match.say(PLAYERS[match.game.name](match))
    except Exception as error:
        error.add_note("\n".join(["To repeat it with `companion replay`:", *match.notation]))
        raise
    return match


class Results:
    def __init__(self, matches):
        self.played, self.won, self.turns = Counter(), Counter(), []
        self.first_won = self.empty_deck = 0
        for match in matches:
            self._add(match)

    def _add(self, match):
        state = match.state
        self.turns.append(state.turn)
        self.first_won += state.winner == match.first
        # Any loss to K13 counts, even if an attack then lands the last blow.
        self.empty_deck += state.ending == "deck" or any(event.kind == "empty deck" for event in match.events)
        if match.decks["p1"] != match.decks["p2"]:
            self.played.update(match.decks.values())
            self.won[match.decks[state.winner]] += 1

    @property
    def win_rates(self):
        """Against the other decks: a mirror match says nothing of strength."""
        return {deck: self.won[deck] / played for deck, played in self.played.items()}
