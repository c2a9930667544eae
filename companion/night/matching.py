"""Who plays whom in the next round. Run as a program, it reads a `Field` and prints the pairs, as JSON."""

import random
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import combinations

import networkx
from msgspec import json

from .field import BYE, Field, Pair, pair_of


def pairs_for(field: Field) -> list[Pair]:
    """With the leaders first. Whoever is in none sits out."""
    pairs = [pair for pair in (_swiss if field.swiss else _round_robin)(field) if BYE not in pair]
    return sorted(pairs, key=lambda pair: (-field.points[pair[0]] - field.points[pair[1]], pair))


def _cheapest(pairs: Iterable[Pair], cost: Callable[[Pair], int]) -> list[Pair]:
    """As many of these as can play at once and, among such choices, the one that costs least."""
    costs = {pair: cost(pair) for pair in pairs}
    most = max(costs.values(), default=0)
    graph = networkx.Graph([(*pair, {"weight": most + 1 - each}) for pair, each in costs.items()])
    return sorted(pair_of(*pair) for pair in networkx.max_weight_matching(graph, maxcardinality=True))


def _swiss(field: Field) -> list[Pair]:
    """In order of weight: no rematch, no second bye, a new opponent left for the round after, like scores."""
    met, present, points = Counter(field.met), field.present, field.points
    luck = random.Random(f"{field.seed} {field.rounds}")
    everyone = [BYE] * (len(present) % 2) + present
    pairs = list(combinations(everyone, 2))
    lowest = min(points[player] for player in present)

    def cost(pair: Pair) -> int:
        one, other = pair
        if one == BYE:
            return met[pair] * 10**14 + (points[other] - lowest) * 10**9 + luck.randrange(100)
        return met[pair] ** 2 * 10**17 + (points[one] - points[other]) ** 2 * 10**4 + luck.randrange(100)

    def leaves_a_round(chosen: list[Pair]) -> bool:
        left = [pair for pair in pairs if not met[pair] and pair not in chosen]
        return 2 * len(_cheapest(left, lambda _: 0)) == len(everyone)

    costs = {pair: cost(pair) for pair in pairs}
    best = _cheapest(pairs, costs.__getitem__)
    # With few players, the closest pairing can force a rematch next time.
    few = len(everyone) <= min(2 * (field.rounds + 1), 16)
    if not few or any(met[pair] for pair in best) or leaves_a_round(best):
        return best
    others = (_cheapest((each for each in pairs if each != pair), costs.__getitem__) for pair in best)
    fresh = [each for each in others if each and not any(met[pair] for pair in each) and leaves_a_round(each)]
    return min(fresh, key=lambda each: sum(map(costs.__getitem__, each)), default=best)


def _round_robin(field: Field) -> list[Pair]:
    """Nobody meets again until all have met. While the players stay the same, this is the circle method."""
    met, present = Counter(field.met), field.present
    fewest = min(met[pair] for pair in combinations(present, 2))
    due = [pair for pair in combinations(present, 2) if met[pair] == fewest]
    to_play = Counter(player for pair in due for player in pair)
    place = {player: at for at, player in enumerate(field.points)}
    circle = (len(place) - 1) | 1  # with an even number, the last player stands in its middle

    def cost(pair: Pair) -> int:
        one, other = place[pair[0]], place[pair[1]]
        its_round = (one + (one if other == circle else other)) % circle
        # Whoever has the most left to play sets the night's length, so they never sit out.
        return (its_round != field.rounds % circle) - 100 * (to_play[pair[0]] + to_play[pair[1]])

    return _cheapest(due, cost)


if __name__ == "__main__":
    sys.stdout.buffer.write(json.encode(pairs_for(json.decode(sys.stdin.buffer.read(), type=Field))))
