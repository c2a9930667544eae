"""What an ability's words point at, seen from the card that has it."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Generic

from ...engine.cards import Card, folded
from ...engine.commands import UNSCANNED
from ...engine.numbers import MOST
from ...engine.seats import Seat, other
from ...engine.state import Happening, Pending, PieceT
from ...engine.zones import Zone
from ..tree import (
    Amount,
    AnyOf,
    Bound,
    Compare,
    Condition,
    During,
    Happened,
    Measure,
    Result,
    Selector,
    Status,
    Sum,
    Total,
    When,
    Who,
    nodes,
)
from .board import AbilityBoard


@lru_cache(maxsize=4096)
def _is_species(wanted: str, each: tuple[str, ...]) -> bool:
    from ..language.shorthand.words import stems

    return any(stems(wanted) in (name, name[:1]) for name in map(stems, each))


def _is_called(card: Card, words: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(words)}(?!\w)", folded(f"{card.name}, {card.species}")))


def is_filtered(selector: Selector) -> bool:
    """Whether one must see a card's face to know that it fits."""
    about = (
        selector.noun,
        selector.states,
        selector.family,
        selector.species,
        selector.name,
        selector.called,
        selector.limits,
    )
    return any((*about, selector.highest, selector.lowest, selector.any_of, selector.none_of))


def _is_plain(selector: Selector) -> bool:
    """Whether a side and the board's `fits` say all that there is to say."""
    return not (
        selector.other
        or selector.species
        or selector.name
        or selector.called
        or selector.limits
        or selector.any_of
        or selector.none_of
        or selector.highest
        or selector.lowest
    )


class Scope(Generic[PieceT]):
    __slots__ = ("board", "each", "pending", "this", "weighing", "you")

    def __init__(self, board: AbilityBoard[PieceT], this: PieceT, pending: Pending | None = None) -> None:
        self.board = board
        self.this = this
        self.pending = pending
        self.each = this
        self.weighing = False  # so that a weight which hangs on a count doesn't hang on itself
        self.you = pending.seat if pending else this.owner

    @staticmethod
    def of(board: AbilityBoard[PieceT], pending: Pending) -> "Scope[PieceT]":
        pieces = (*board.state.pieces, *board.state.departed)
        return Scope(board, next(piece for piece in pieces if piece.uid == pending.this), pending)

    # Players

    def seats(self, who: Who) -> tuple[Seat, ...]:
        if who == "owner":
            owners = [piece.home for piece in self.select(Selector("it"), departed=True)]
            # An unscanned card that was aimed at is most likely the opponent's.
            return tuple(dict.fromkeys(owners)) or (other(self.you),)
        active = self.board.state.active
        if who == "each":
            return active, other(active)
        return (active if who == "active" else self.you if who == "you" else other(self.you),)

    def sides(self, selector: Selector) -> tuple[Seat, ...]:
        both = self.you, other(self.you)
        return both[:1] if selector.side == "own" else both[1:] if selector.side else both

    # Cards

    def _named(self, pick: str) -> Iterable[int]:
        pending = self.pending
        if pick == "opposed":
            if pending and pending.opposed:
                return (pending.opposed,)
            opposed = self.board.opposed(self.this)
            return (opposed.uid,) if opposed else ()
        return pending.it if pick == "it" and pending else (self.this.uid,)

    def describes(self, selector: Selector, piece: PieceT) -> bool:
        """Wherever it lies, and whatever has the most or least."""
        if selector.side and (piece.owner == self.you) != (selector.side == "own"):
            return False
        if selector.pick in ("this", "it", "opposed") and piece.uid not in self._named(selector.pick):
            return False
        if (selector.other and piece.uid == self.this.uid) or not self.board.fits(piece, selector, self.this):
            return False
        if selector.species and not _is_species(selector.species, self.board.face(piece).each_species):
            return False
        if selector.name and folded(self.board.name(piece)).removesuffix(" token") != selector.name:
            return False
        if selector.called and not _is_called(self.board.face(piece), selector.called):
            return False
        for limit in selector.limits:
            if not self.admits(limit.bound, self.board.figure(piece, limit.figure)):
                return False
        if selector.any_of and not any(self.describes(each, piece) for each in selector.any_of):
            return False
        return not (selector.none_of and any(self.describes(each, piece) for each in selector.none_of))

    def select(self, selector: Selector, *, departed: bool = False) -> list[PieceT]:
        """On the field, or the known ones in a pile. `departed` adds a named card as it last was."""
        state = self.board.state
        if selector.pick == "each":
            pieces = [self.each]
        elif selector.pick in ("this", "it", "opposed"):
            named, pieces = (
                self._named(selector.pick),
                state.pieces + state.departed if departed else state.pieces,
            )
            pieces = [piece for piece in pieces if piece.uid in named]
        elif selector.pile:
            in_pile = self.board.in_pile
            pieces = [
                in_pile(seat, card, pile) for seat, pile, zone in self.zones(selector) for card in zone.known
            ]
            if selector.other:
                pieces = self._without_this(pieces)
        elif selector.side:
            you, own = self.you, selector.side == "own"
            pieces = [piece for piece in state.pieces if (piece.owner == you) == own]
        else:
            pieces = state.pieces
        if selector.pick == "all" and not selector.pile and _is_plain(selector):
            # The usual count, such as “your Hive Soldiers”, which is made after every step.
            fits, this = self.board.fits, self.this
            return [piece for piece in pieces if fits(piece, selector, this)]
        found = [piece for piece in pieces if self.describes(selector, piece)]
        if found and (name := selector.highest or selector.lowest):
            figures = [self.board.figure(piece, name) for piece in found]
            best = max(figures) if selector.highest else min(figures)
            return [piece for piece, figure in zip(found, figures, strict=True) if figure == best]
        return found

    def _without_this(self, in_piles: list[PieceT]) -> list[PieceT]:
        """Copies in a pile can't be told apart, so any one of them stands for this card."""
        this = (self.this.card, self.this.home, self.this.pile)
        itself = next((each for each in in_piles if (each.card, each.home, each.pile) == this), None)
        return [each for each in in_piles if each is not itself]

    def zones(self, selector: Selector) -> Iterator[tuple[Seat, str, Zone]]:
        """The piles that it reaches, each as far as it does. They are for reading only."""
        state, looked = self.board.state, self.pending and self.pending.looked
        if selector.pile != "looked":
            for seat in self.sides(selector):
                yield seat, selector.pile, state[seat].zone(selector.pile)
        elif looked:
            zone = state[looked.seat].zone(looked.pile)
            known = zone.known[: looked.count]
            yield looked.seat, looked.pile, Zone(min(zone.unknown, looked.count - len(known)), known)

    def is_hidden(self, tree: object) -> bool:
        """Whether a measure or condition hangs on the face of a card in a pile that nobody has named."""
        for node in nodes(tree):
            selector = node.on if isinstance(node, Sum) else node
            if not isinstance(selector, Selector) or not (isinstance(node, Sum) or is_filtered(selector)):
                continue
            if selector.pile and any(zone.unknown for _, _, zone in self.zones(selector)):
                return True
            it = self.select(Selector("it"), departed=True) if selector.pick == "it" else []
            if any(piece.card == UNSCANNED and piece.pile for piece in it):
                return True
        return False

    # Numbers

    def measure(self, measure: Measure) -> int:
        board = self.board
        if isinstance(measure, Selector):
            return self._count(measure)
        if isinstance(measure, Total):
            return sum(board.total(seat, measure.what) for seat in self.seats(measure.who))
        if isinstance(measure, Sum):
            return sum(
                board.figure(piece, measure.figure) for piece in self.select(measure.on, departed=True)
            )
        if isinstance(measure, Result):
            results = self.pending.results if self.pending else {}
            return results.get(measure.what, self.this.x if measure.what == "number" else 0)
        if isinstance(measure, Happened):
            return sum(self._is_such(measure.event, each) for each in board.state.happened)
        return self._has_status(measure)

    def _count(self, selector: Selector) -> int:
        pieces = self.select(selector, departed=True)
        if selector.pile:
            unknown = 0 if is_filtered(selector) else sum(zone.unknown for _, _, zone in self.zones(selector))
            return len(pieces) + max(0, unknown - self._is_among_unknown(selector))
        if selector.pick != "all":
            return len(pieces)
        counted = sum(map(self._weight, pieces))
        return counted + sum(self.board.uncounted(selector, seat) for seat in self.sides(selector))

    def _is_among_unknown(self, selector: Selector) -> bool:
        """Whether `other` must leave out one of them, as for a card that is being paid for."""
        this = self.this
        return selector.other and any(
            (seat, pile) == (this.home, this.pile) and this.card not in zone.known
            for seat, pile, zone in self.zones(selector)
        )

    def _weight(self, piece: PieceT) -> int:
        """A card may count as several toward some cards only, such as its owner's."""
        weight, cards = max(0, piece.traits.get("counts", 1)), self.board.cards
        if self.weighing or not (givers := cards.index.modifiers.get("counts")):
            return weight
        for giver, card in self.board.bearers(givers):
            scope = Scope(self.board, giver)
            scope.weighing = True
            for conditions, grant, _ in cards.abilities(card).modifiers["counts"]:
                if (
                    isinstance(grant.target, Selector)
                    and grant.against
                    and scope.describes(grant.target, piece)
                    and scope.describes(grant.against, self.this)
                    and scope.holds(conditions)
                ):
                    weight = max(weight, scope.amount(grant.amount))
        return weight

    def _is_such(self, when: When, happening: Happening) -> bool:
        if when.event != happening.event:
            return False
        if isinstance(when.subject, str):
            return happening.seat in self.seats(when.subject)
        state = self.board.state
        piece = next((each for each in (*state.pieces, *state.departed) if each.uid == happening.uid), None)
        if piece is None:
            piece = self.board.in_pile(happening.seat, happening.card, "discards")
            piece.uid = happening.uid
        doers = [piece, *self.board.agents(piece, when.event)]
        return any(self.describes(when.subject, doer) for doer in doers)

    def _has_status(self, status: Status) -> int:
        seats, name = self.seats(status.who), folded(status.name)
        waiting = [each for each in self.board.state.lasting if each.kind == "later" and each.on in seats]
        return int(any(folded(each.what) == name for each in waiting))

    def amount(self, amount: Amount, measured: int | None = None) -> int:
        """`measured` is the table's word for its measure."""
        times = 1
        if amount.for_each is not None:
            times = self.measure(amount.for_each) if measured is None else measured
            times = -(-times // amount.per) if amount.round_up else times // amount.per
        most = MOST if amount.most is None else amount.most
        total = amount.number * times + amount.extra
        return total if -most <= total <= most else max(-most, min(total, most))

    def amount_for(self, piece: PieceT, amount: Amount) -> int:
        """Of a Grant to that piece."""
        self.each = piece
        return self.amount(amount)

    def admits(self, bound: Bound, number: int) -> bool:
        return bound.admits(number if bound.plus is None else number - self.measure(bound.plus))

    def holds(self, conditions: tuple[Condition, ...]) -> bool:
        return all(map(self._holds, conditions))

    def _holds(self, condition: Condition) -> bool:
        if isinstance(condition, Compare):
            return self.admits(condition.bound, self.measure(condition.measure))
        if isinstance(condition, During):
            state = self.board.state
            return state.active in self.seats(condition.whose) and condition.stage in ("", state.stage)
        if isinstance(condition, AnyOf):
            return any(map(self._holds, condition.conditions))
        return not self._holds(condition.condition)
