"""Boils a match down to what the playtest report counts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from ...games.cards import Deck
from ...games.events import Event
from ...games.evidence import Side
from ...games.seats import SEATS, Seat, other
from ...games.setup import changed_rules
from ..journal import Journal, Position, version_of

Count = Annotated[int, Meta(ge=0, le=10**12)]
_BLOWS = {"hit": "An attack", "empty deck": "An empty deck", "corrected": "Counted down by hand"}
_ENDINGS = {"deck": "An empty deck", "conceded": "Conceded", "agreed": "An agreed draw"}


class Tally(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """It is stored, so a new field needs a default."""

    first: Seat
    winner: str | None
    ending: str
    turns: Count
    clock: int
    partly_scanned: bool
    house_rules: str
    sides: dict[Seat, Side]  # with each card as the hash of its version
    figures: dict[str, Count] = {}
    forced: dict[str, int] = {}


def tally_if_over(journal: Journal, at: Position) -> Tally | None:
    return read_tally(journal, at) if at.state.winner else None


def stored_tally(journal: Journal, match_id: int, text: str | None) -> Tally:
    """It is worked out again if there is none, or it can't be read."""
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(text or "", type=Tally)
    at = journal.open(match_id)
    assert at
    return read_tally(journal, at)


def read_tally(journal: Journal, at: Position) -> Tally:
    events = [event for move in journal.moves(at.match, 0, at.number) for event in move.events]
    return tally(at, events, journal.decks(at.match))


def tally(at: Position, events: Sequence[Event], decks: Mapping[Seat, Deck]) -> Tally:
    game, cards, state = at.match.game, at.match.cards, at.state
    referee = game.referee(state, cards)
    evidence = game.evidence(referee, events, decks)

    def versions(counts: Mapping[str, int]) -> dict[str, int]:
        return {version_of(cards[card]): number for card, number in counts.items()}

    sides = {}
    for seat, side in evidence.sides.items():
        deck = {"Deck": state[seat].deck_name} if state[seat].deck_name else {}
        sides[seat] = replace(
            side, groups=deck | side.groups, played=versions(side.played), paid=versions(side.paid)
        )
    return Tally(
        first=state.active if state.turn % 2 else other(state.active),
        winner=state.winner,
        ending=_ending(state.ending, events),
        turns=state.turn,
        clock=at.clock,
        partly_scanned=any(state[seat].partly_scanned or state[seat].untracked for seat in SEATS)
        or _went_unseen(events, referee.health_name)
        or not all(side.played or side.paid for side in sides.values()),
        house_rules=" ".join(f"{name}={value}" for name, value in changed_rules(game, state).items()),
        sides=sides,
        figures=evidence.figures,
        forced=dict(Counter(event.what for event in events if event.kind == "forced" and event.amount)),
    )


def _ending(ending: str, events: Sequence[Event]) -> str:
    """The last event says that it is over, and the one before says what did it."""
    if ending == "health":
        return _BLOWS.get(next((event.kind for event in events[-2:-1]), ""), "A card's effect")
    return _ENDINGS.get(ending, "")


def _went_unseen(events: Sequence[Event], health: str) -> bool:
    """A lost move, a payment that nobody recorded, or damage that no attack explains and that stood."""
    by_hand = [event for event in events if (event.kind, event.what) == ("corrected", health)]
    return any(event.kind == "lost" or (event.kind, event.card) == ("paid", "") for event in events) or any(
        sum(event.amount for event in by_hand if event.seat == seat) for seat in SEATS
    )
