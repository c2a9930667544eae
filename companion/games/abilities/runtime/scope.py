"""What an ability's words point at, seen from the card that has it."""

from typing import Generic

from ...engine.numbers import MOST
from ...engine.referee import Referee
from ...engine.seats import Seat, other
from ...engine.state import PieceT
from ..tree import Ability, Amount, Measure, Selector, Tags, Total, Who


class Scope(Generic[PieceT]):
    def __init__(self, referee: Referee[PieceT], this: PieceT, it: int | None = None) -> None:
        self.referee = referee
        self.this = this
        self.it = this.uid if it is None else it

    def seat(self, who: Who) -> Seat:
        return self.this.owner if who == "you" else other(self.this.owner)

    def sides(self, selector: Selector) -> list[Seat]:
        sides = {"own": self.seat("you"), "enemy": self.seat("opponent")}
        return [seat for side, seat in sides.items() if selector.side in ("", side)]

    def describes(self, selector: Selector, piece: PieceT) -> bool:
        if selector.pick in ("this", "it") and piece.uid != (
            self.it if selector.pick == "it" else self.this.uid
        ):
            return False
        return (
            piece.owner in self.sides(selector)
            and not (selector.other and piece.uid == self.this.uid)
            and (selector.fury is None or selector.fury.admits(piece.trait("fury")))
            and (selector.tags is None or selector.tags.admits(piece.trait("tags")))
            and self.referee.fits(piece, selector, self.this)
        )

    def select(self, selector: Selector) -> list[PieceT]:
        return [piece for piece in self.referee.state.pieces if self.describes(selector, piece)]

    def measure(self, measure: Measure) -> int:
        if isinstance(measure, Total):
            return int(getattr(self.referee.state[self.seat(measure.who)], measure.what))
        selector = measure.on if isinstance(measure, Tags) else measure
        pieces = self.select(selector)
        if selector.pick != "all":
            # A card that has just left the field is judged as it last was.
            pieces += [piece for piece in self.referee.state.departed if self.describes(selector, piece)]
        if isinstance(measure, Tags):
            return sum(piece.trait("tags") for piece in pieces)
        if selector.pick != "all":
            return len(pieces)
        counted = sum(max(0, piece.traits.get("counts", 1)) for piece in pieces)
        return counted + sum(self.referee.uncounted(selector, seat) for seat in self.sides(selector))

    def amount(self, amount: Amount) -> int:
        times = 1 if amount.for_each is None else self.measure(amount.for_each)
        return max(-MOST, min(amount.number * times, MOST))

    def holds(self, ability: Ability) -> bool:
        return all(each.bound.admits(self.measure(each.measure)) for each in ability.conditions)
