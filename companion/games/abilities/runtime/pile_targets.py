"""Settles which cards in a hand or a pile a step takes. The table names one, or says that it is unscanned."""

from itertools import islice
from typing import Generic

from ...engine.cards import Card
from ...engine.commands import UNSCANNED, Ref
from ...engine.refusal import UNANSWERED, Refusal
from ...engine.state import Option, PieceT, Question
from ...engine.zones import HIDDEN
from ..tree import Move, Selector
from .resolution import Resolution
from .scope import Scope, is_filtered
from .targets import AN_UNSCANNED_CARD, MOST_PICKED, NO, ROLL, Aimed, legal_targets, nth

_MOST_SUGGESTED = 8
_ANY = Selector("chosen")


def unknown_in(scope: Scope[PieceT], target: Selector) -> list[PieceT]:
    """A stand-in for each unknown card that it reaches. Skipped scans may hide one more discard."""
    found = []
    for seat, pile, zone in scope.zones(target):
        unseen = pile == "discards" and scope.board.state[seat].partly_scanned and target.pick == "chosen"
        found += [
            scope.board.in_pile(seat, UNSCANNED, pile)
            for _ in range(min(zone.unknown or unseen, MOST_PICKED))
        ]
    return found


def from_piles(run: Resolution[PieceT], step: Aimed, target: Selector, count: int) -> list[PieceT]:
    scope, to_field = run.scope, isinstance(step, Move) and step.to == "field"
    if target.pick == "top":
        top = [
            scope.board.in_pile(seat, card, pile)
            for seat, pile, zone in scope.zones(target)
            for card in [*zone.known, *[UNSCANNED] * min(zone.unknown, MOST_PICKED)][:count]
        ]
        return [name(run, step, piece) if to_field else piece for piece in top]
    choice = _Choice(run, step, target, legal_targets(scope, step), unknown_in(scope, target))
    if target.pick != "all":
        return choice.take(count)
    if choice.unknown and is_filtered(target):
        text = f"{run.title(step)}. How many{' more' * bool(choice.known)} fit?"
        del choice.unknown[run.ask_number(scope.you, text, len(choice.unknown)) :]
    return [*choice.known, *(name(run, step, piece) if to_field else piece for piece in choice.unknown)]


def name(run: Resolution[PieceT], step: Aimed, piece: PieceT) -> PieceT:
    """An unknown card must be seen before it can be followed on the field."""
    if piece.card != UNSCANNED:
        return piece
    return next(iter(_Choice(run, step, _ANY, [], [piece]).take(1)), piece)


class _Choice(Generic[PieceT]):
    def __init__(
        self,
        run: Resolution[PieceT],
        step: Aimed,
        target: Selector,
        known: list[PieceT],
        unknown: list[PieceT],
    ) -> None:
        self.run, self.step, self.target = run, step, target
        self.to = step.to if isinstance(step, Move) else ""
        self.known, self.unknown = [piece for piece in known if self._has_room(piece)], unknown
        if unknown and target.pick == "chosen" and not self._has_room(unknown[0]) and not self._fitting(1):
            self.unknown = []

    def take(self, count: int) -> list[PieceT]:
        taken: list[PieceT] = []
        for number in range(min(count, MOST_PICKED)):
            may = self.run.optional and not number
            if not (found := self._one(count, number, optional=self.target.up_to or may)):
                self.run.declined = may
                break
            taken += found
            if found[0] in self.known:
                self.known.remove(found[0])
            else:
                del self.unknown[0]
        return taken

    def _one(self, count: int, number: int, *, optional: bool) -> list[PieceT]:
        run, known, unknown = self.run, self.known, self.unknown
        cards = list(dict.fromkeys(piece.card for piece in known))
        if not unknown and (
            not known or (not optional and (len(cards) == 1 or len(known) <= count - number))
        ):
            return known[:1]
        filtered = is_filtered(self.target)
        if not (known or optional or filtered or self.to == "field"):
            return unknown[:1]

        # Only the table can see that none of the unknown cards fits.
        may_pass = optional or (filtered and not known)
        options = [Option(run.board.card(card).name, Ref(card)) for card in cards]
        if unknown:
            likely = [each for each in self._suggestions() if each not in options]
            hidden = self.to in ("hand", "deck", "top", "bottom") and not known
            options = [AN_UNSCANNED_CARD, *likely] if hidden else [*options, *likely, AN_UNSCANNED_CARD]
        elif self.target.pick == "random":
            options.insert(0, ROLL)
        options += (
            [Option("No more" if number else "No" if optional else "There is none", NO)] if may_pass else []
        )
        return run.ask(
            Question(
                run.scope.seats(self.target.chooser)[0],
                run.title(self.step) + nth(number, count) + ". Which is it?" * (self.target is _ANY),
                tuple(options),
                any_card=bool(unknown),
                private=any(piece.pile in HIDDEN for piece in known),
            ),
            lambda ref: [] if may_pass and ref.name.lower() == NO.name else self._meant(ref),
            roll=(lambda luck: Ref(known[int(luck * len(known)) % len(known)].card))
            if ROLL in options
            else None,
            refusal=lambda ref: Refusal(
                UNANSWERED, f"{run.board.card(ref.name).name} doesn't fit {run.title(self.step)}"
            ),
        )

    def _meant(self, ref: Ref) -> list[PieceT] | None:
        card = self.run.board.card(ref.name).id
        if found := [piece for piece in self.known if piece.card == card]:
            return found[:1]
        if self.unknown and ref.unscanned:
            return self.unknown[:1]
        return [piece] if self.unknown and (piece := self._if_fitting(card)) else None

    def _if_fitting(self, card: str) -> PieceT | None:
        board, first = self.run.board, self.unknown[0]
        piece = board.in_pile(first.owner, card, first.pile)
        in_decks = board.card(card).kind != board.outside_deck and not board.cards.is_token(board.card(card))
        return (
            piece
            if in_decks and self.run.scope.describes(self.target, piece) and self._has_room(piece)
            else None
        )

    def _suggestions(self) -> list[Option]:
        """All the cards that fit, if they are few."""
        few = self._fitting(_MOST_SUGGESTED + 1)
        return [Option(card.name, Ref(card.id)) for card in few] if len(few) <= _MOST_SUGGESTED else []

    def _fitting(self, most: int) -> list[Card]:
        return list(islice((card for card in self.run.board.cards if self._if_fitting(card.id)), most))

    def _has_room(self, piece: PieceT) -> bool:
        return self.to != "field" or self.run.board.has_room(self.run.scope.you, self.run.board.face(piece))
