"""The players as the pairing of a round sees them."""

import os
import subprocess
import sys
from itertools import combinations
from typing import TYPE_CHECKING

from msgspec import Struct, json

if TYPE_CHECKING:
    from ..storage.nights import Night

BYE = -1  # stands in as the opponent of whoever is left over
Pair = tuple[int, int]  # of players' ids, the lower first


def pair_of(one: int, other: int) -> Pair:
    return min(one, other), max(one, other)


class Field(Struct):
    swiss: bool
    seed: str
    rounds: int  # so far
    points: dict[int, int]  # of all who have entered, in that order
    present: list[int]
    met: list[Pair]

    @classmethod
    def of(cls, night: "Night", points: dict[int, int]) -> "Field":
        present = [player.id for player in night.players if not player.dropped]
        met = [pair_of(each.p1, each.p2) for round_ in night.rounds for each in round_.pairings]
        met += [(BYE, player) for round_ in night.rounds for player in round_.byes]
        return cls(night.system == "swiss", night.uid, len(night.rounds), points, present, met)

    @property
    def all_have_met(self) -> bool:
        return len(self.present) > 1 and set(self.met).issuperset(combinations(self.present, 2))

    def paired(self) -> list[Pair]:
        """In another process. Here networkx would keep 20 MB for good, and slow every table as it worked."""
        call = [sys.executable, "-P", "-m", f"{__package__}.matching"]
        environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
        ran = subprocess.run(
            call, input=json.encode(self), stdout=subprocess.PIPE, env=environment, check=True
        )
        return json.decode(ran.stdout, type=list[Pair])
