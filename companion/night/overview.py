"""Every table, the round and the standings, as the TV and the host's page show them."""

from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct

from ..games.engine.seats import Seat
from ..storage.nights import Night, Result
from . import results, standings
from .field import Field
from .nights import Tonight
from .offers import Name
from .results import Matches
from .seating import Playing

Count = Annotated[int, Meta(ge=-(2**53), le=2**53)]
_MOST_STANDINGS = 128


class SeatGlance(Struct, frozen=True):
    name: str
    energy: Count
    life: Count | None = None
    belly: Count | None = None


class Glance(Struct, frozen=True):
    """The little of a public state that the TV needs."""

    game: Name
    turn: Count
    active: Seat
    stage: Name
    winner: Result | None
    p1: SeatGlance
    p2: SeatGlance


class Listed(NamedTuple):
    name: str
    online: bool
    state: dict[str, Any] | None
    kind: Literal["first", "phones", "box"]
    trouble: str = ""
    takes_pairings: bool = True

    @property
    def playing(self) -> Playing | None:
        state = self.state
        if not state or state["winner"]:
            return None
        return Playing(state["game"], state["p1"]["name"], state["p2"]["name"])


def of_tables(tables: list[Listed], link: str) -> dict[str, object]:
    glances = [
        each._asdict() | {"state": each.state and msgspec.convert(each.state, Glance)} for each in tables
    ]
    return {"tables": glances, "link": link}


def of_night(tonight: Tonight) -> dict[str, object]:
    night = tonight.night
    # The night's last standings stay on the TV once it has ended.
    lines = standings.of_night(night, tonight.matches) if night and not tonight.open else tonight.standings
    return {
        "night": night and _described(night, tonight.matches),
        "standings": lines[:_MOST_STANDINGS],
    }


def clock_ends(night: Night) -> int | None:
    running = night.minutes and night.rounds and night.closed is None
    return night.rounds[-1].clock_started + 60 * night.minutes if running else None


def _described(night: Night, matches: Matches) -> dict[str, object]:
    rounds = [
        {
            "pairings": [
                {
                    "players": (each.p1, each.p2),
                    "table": None if each.on_dice else each.table,
                    "played": results.played(night, each, matches),
                    "entered": each.entered,
                }
                for each in round_.pairings
            ],
            "byes": round_.byes,
        }
        for round_ in night.rounds
    ]
    return {
        "uid": night.uid,
        "title": night.title,
        "game": night.game,
        "system": night.system,
        "minutes": night.minutes,
        "open": night.closed is None,
        "players": night.players,
        "rounds": rounds,
        "clock_ends": clock_ends(night),
        "all_have_met": Field.of(night, {}).all_have_met,
    }
