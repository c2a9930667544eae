"""Boils a match down to what the playtest report counts."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from ..games import Catalog
from ..games.engine.cards import Deck
from ..games.engine.events import Event
from ..games.engine.seats import SEATS, Seat, other
from ..games.game import AnyGame
from ..games.play import AnyState
from ..games.setup import changed_rules
from ..storage.format_2.tallies import Side, Tally
from ..storage.journal import Journal, Position

VERSION = 2  # raise it when what is counted changes, and the stored tallies are worked out again
DECK = "Deck"
_BLOWS = {"hit": "An attack", "empty deck": "An empty deck", "corrected": "Counted down by hand"}
_ENDINGS = {"deck": "An empty deck", "conceded": "Conceded", "agreed": "An agreed draw"}
_decode = msgspec.json.Decoder(Tally).decode


def tally_if_over(journal: Journal, at: Position) -> Tally | None:
    return read_tally(journal, at) if at.state.winner else None


def usable(text: str | None) -> Tally | None:
    """A stored tally, unless it is outdated or can't be read."""
    with suppress(msgspec.DecodeError):
        if (found := _decode(text or "")).version == VERSION:
            return found
    return None


def stored_tallies(journal: Journal, game: AnyGame) -> dict[int, Tally]:
    """Of each finished match, by its id."""
    query = "SELECT id, tally FROM matches WHERE game = ? AND winner IS NOT NULL"
    found = {match: usable(text) for match, text in journal.run(query, [game.name])}
    found |= worked_out(journal, [match for match, each in found.items() if each is None])
    return {match: each for match, each in found.items() if each}


def outdated(journal: Journal) -> dict[int, str | None]:
    """What is stored in place of a usable tally, by match."""
    query = """SELECT id, tally FROM matches WHERE winner IS NOT NULL
               AND CASE WHEN json_valid(tally) THEN json_extract(tally, '$.version') END IS NOT ?"""
    return dict(journal.run(query, [VERSION]))


def worked_out(journal: Journal, matches: Iterable[int]) -> dict[int, Tally]:
    return {at.match.id: read_tally(journal, at) for at in journal.open_each(matches)}


def read_tally(journal: Journal, at: Position) -> Tally:
    told = [move.events for move in journal.moves(at.match, 0, at.number)]

    def state_after(number: int) -> AnyState:
        return journal.stored_moves(at.match.id, number, number)[0].state_in(at.match.game)

    return tally(at.match.game, at.match.cards, told, state_after, journal.decks(at.match), at.clock)


def tally(
    game: AnyGame,
    cards: Catalog,
    told: Sequence[Sequence[Event]],
    state_after: Callable[[int], AnyState],
    decks: Mapping[Seat, Deck],
    clock: int = 0,
) -> Tally:
    """`told` has the events of each move, by its number."""
    state, events = state_after(len(told) - 1), [event for move in told for event in move]
    referee = game.board(state, cards)
    evidence = game.evidence(referee, events, decks)
    sides = {
        seat: replace(side, groups=({DECK: name} if (name := state[seat].deck_name) else {}) | side.groups)
        for seat, side in evidence.sides.items()
    }
    return Tally(
        version=VERSION,
        first=state.active if state.turn % 2 else other(state.active),
        winner=state.winner,
        ending=_ending(state.ending, events),
        turns=state.turn,
        clock=clock,
        partly_scanned=any(state[seat].partly_scanned or state[seat].untracked for seat in SEATS)
        or _went_unseen(_unprompted(told, state_after) if state.reminded else events, referee.health_name)
        or not all(side.played or side.paid for side in sides.values()),
        house_rules=" ".join(f"{name}={value}" for name, value in changed_rules(game, state).items()),
        sides=msgspec.convert(sides, dict[Seat, Side], from_attributes=True),
        figures=evidence.figures,
        forced=dict(Counter(event.what for event in events if event.kind == "forced" and event.amount)),
    )


def _ending(ending: str, events: Sequence[Event]) -> str:
    """The last event says that it is over, and the one before says what did it."""
    if ending == "health":
        return _BLOWS.get(next((event.kind for event in events[-2:-1]), ""), "A card's effect")
    return _ENDINGS.get(ending, "")


def _unprompted(told: Sequence[Sequence[Event]], state_after: Callable[[int], AnyState]) -> list[Event]:
    """Without the corrections that were made in a turn with a reminder."""
    return [
        event
        for number, events in enumerate(told)
        for event in events
        if event.kind != "corrected" or (state := state_after(number)).reminded != state.turn
    ]


def _went_unseen(events: Sequence[Event], health: str) -> bool:
    """A lost move, a payment that nobody recorded, or damage that no attack explains and that stood."""
    by_hand = [event for event in events if (event.kind, event.what) == ("corrected", health)]
    return any(event.kind == "lost" or (event.kind, event.card) == ("paid", "") for event in events) or any(
        sum(event.amount for event in by_hand if event.seat == seat) for seat in SEATS
    )
