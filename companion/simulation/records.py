"""Plays one match under each variant, and boils it down to what a run counts."""

import traceback
from collections.abc import Callable
from typing import NamedTuple

import msgspec

from ..games.engine.seats import SEATS, Seat
from ..match.tally import tally
from ..storage.format_2.tallies import Tally
from .dealer import Deal, Played, Step, play_match
from .notation import Notation
from .plan import Plan

NEAR_THE_TOP = 10  # cards of a shuffle, for a card's impact


class Record(NamedTuple):
    tally: Tally
    top: dict[Seat, list[str]]
    hand: dict[Seat, list[str]]  # at the end
    packed_steps: bytes  # few matches are kept, so the rest are never unpacked

    @property
    def steps(self) -> list[Step]:
        return msgspec.msgpack.decode(self.packed_steps, type=list[Step])


class Round(NamedTuple):
    """One shuffle."""

    number: int
    records: list[Record]  # for each variant; none if the companion failed
    notation: str = ""  # of the first
    failure: str = ""


class Recorder:
    def __init__(self, plan: Plan, stopped: Callable[[], bool], notation: Notation | None) -> None:
        self._plan, self._stopped, self._notation = plan, stopped, notation
        self._catalogs = [variant.catalog(plan.game) for variant in plan.variants]

    def round(self, number: int) -> Round | None:
        """None once it is stopped."""
        plan, records, text = self._plan, [], ""
        try:
            for variant, cards in zip(plan.variants, self._catalogs, strict=True):
                if self._stopped():
                    return None
                deal = plan.deal(number, variant, cards)
                played = play_match(deal, (plan.bot, plan.bot))
                records.append(_record(deal, played))
                if self._notation and variant is plan.base:
                    text = self._notation.of(deal, played.steps, f"Match {number + 1}")
        # A fault that one odd card brings out must not cost the rest of a long run. It is reported.
        except Exception as error:
            return Round(number, [], failure=traceback.format_exception_only(error)[0].strip())
        return Round(number, records, text)


def _record(deal: Deal, played: Played) -> Record:
    return Record(
        tally(deal.game, deal.cards, [played.events], lambda _: played.state, deal.decks),
        {seat: played.shuffles[seat][:NEAR_THE_TOP] for seat in SEATS},
        {seat: played.state[seat].hand.known for seat in SEATS},
        msgspec.msgpack.encode(played.steps),
    )
