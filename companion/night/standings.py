"""The standings: 3 points for a win or a Swiss bye, 1 for a draw, and ties broken by losses and opponents."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean

from msgspec import Struct

from ..games.engine.cards import folded
from ..storage.nights import Night
from .results import Ended, Matches, result

WIN, DRAW = 3, 1


class Standing(Struct):
    player: str
    rank: int = 0
    points: int = 0
    wins: int = 0
    losses: int = 0
    draws: int = 0
    byes: int = 0
    opponents: float = 0  # the mean share of their points that this player's opponents took
    dropped: bool = False

    @property
    def order(self) -> tuple[int, int, float]:
        return -self.points, self.losses, -self.opponents

    @property
    def share(self) -> float:
        """At least a third, so that meeting somebody who lost once and left costs little."""
        played = self.wins + self.losses + self.draws
        return max(1 / 3, (WIN * self.wins + DRAW * self.draws) / (WIN * max(played, 1)))


def of_night(night: Night, matches: Matches) -> list[Standing]:
    lines = {player.id: Standing(player.name, dropped=player.dropped) for player in night.players}
    ended = []
    for round_ in night.rounds:
        for player in round_.byes:
            lines[player].byes += 1
            # In a round robin everybody gets the same games in the end, so sitting out needs no making up.
            lines[player].points += WIN * (night.system == "swiss")
        for pairing in round_.pairings:
            if winner := result(night, pairing, matches):
                ended.append(Ended(lines[pairing.p1].player, lines[pairing.p2].player, winner))
    return ranked(ended, lines.values())


def ranked(matches: Iterable[Ended], players: Iterable[Standing] = ()) -> list[Standing]:
    lines = {folded(line.player): line for line in players}
    met: defaultdict[str, list[Standing]] = defaultdict(list)
    for match in matches:
        one, other = (lines.setdefault(folded(name), Standing(name)) for name in (match.p1, match.p2))
        for seat, line, opponent in (("p1", one, other), ("p2", other, one)):
            met[line.player].append(opponent)
            if match.winner == "draw":
                line.draws += 1
            elif match.winner == seat:
                line.wins += 1
            else:
                line.losses += 1
    for line in lines.values():
        line.points += WIN * line.wins + DRAW * line.draws
        line.opponents = round(fmean([each.share for each in met[line.player]] or [0]), 4)
    order = sorted(lines.values(), key=lambda line: (line.order, folded(line.player)))
    ranks: dict[object, int] = {}
    for place, line in enumerate(order, 1):
        line.rank = ranks.setdefault(line.order, place)
    return order
