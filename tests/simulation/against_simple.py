"""The default bot against the simple players, on mirrored starter decks: `python -m` this, GAME, MATCHES."""

import sys

from companion.games import play
from companion.games.engine.commands import Command
from companion.history.intervals import rate
from companion.match.notation import parse
from companion.simulation.bots import BOTS, Bot
from tests.simulation import barrenia_player, kaiju_player
from tests.simulation.dealing import wins


class Simple:
    """What a simple player asks of a match."""

    def __init__(self, sight):
        self.sight, self.cards = sight, sight.cards

    @property
    def state(self):
        return self.sight.state

    def imagine(self, state, line):
        state = play.apply(self.sight.game, state, self.cards, parse(line, self.sight.game)).state
        while state.question and state.question.private:
            state = play.apply(self.sight.game, state, self.cards, Command("next")).state
        return state

    def hand(self, seat):
        return [self.cards[card] for card in self.state[seat].hand.known]

    def wishes(self):
        """They never chose their discards: those held longest went."""
        player = {"barrenia": barrenia_player, "kaiju": kaiju_player}[self.sight.game.name]
        discarding = self.state.question and self.state.question.private
        line = "next" if discarding else player.next_command(self)
        yield parse(line, self.sight.game)
        raise AssertionError(f"{line} was refused")


if __name__ == "__main__":
    BOTS["simple"] = Bot("", lambda sight: Simple(sight).wishes)
    game, matches = sys.argv[1], int(sys.argv[2])
    print(rate(wins(game, "quick", "simple", range(matches // 2), "measured "), matches))
