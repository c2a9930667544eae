"""Works out every piece's traits from its card, its boosts and all `Always` abilities."""

import msgspec

from ...engine.numbers import MOST
from ...engine.seats import SEATS
from ...engine.state import AnyState, PieceT
from ..tree import THIS, Grant, Selector, Total
from .board import AbilityBoard
from .compiled import Standing
from .modifiers import given_to
from .scope import Scope

_encode = msgspec.msgpack.Encoder().encode
_MOST_REMEMBERED = 256
_SELF_CONTAINED = (1, 3)  # layers in which nothing depends on what the layer gives
_Bases = dict[tuple[int, str], int]  # by piece and trait, what was last set in place of the printed figure


def inputs(board: AbilityBoard[PieceT]) -> bytes:
    """All that `refresh` reads. While this stays the same, so do the traits."""
    state, wide, numbers = board.state, board.cards.index.look_beyond_pieces, []
    if state.lasting:
        return _everything(state)
    for _, card in board.bearers(wide) if wide else ():
        abilities = board.cards.abilities(card)
        if abilities.reads_anything:
            return _everything(state)
        for each in abilities.numbers_read:
            for seat in SEATS:
                numbers.append(
                    board.total(seat, each.what) if isinstance(each, Total) else board.uncounted(each, seat)
                )
    return _encode((state.pieces, numbers))


def _everything(state: AnyState) -> bytes:
    return _encode([state.rules, *(getattr(state, name) for name in state.board_fields)])


def refreshed(board: AbilityBoard[PieceT], before: bytes) -> bytes:
    """From the `inputs` before it to those after. Bots come to the same field again and again."""
    pieces, remembered = board.state.pieces, board.cards.index.refreshes
    if board.state.dealt and (known := remembered.get(before)):
        for piece, traits in zip(pieces, known[0], strict=True):
            piece.traits = traits.copy()
        return known[1]
    refresh(board)
    after = inputs(board)
    if board.state.dealt:
        if len(remembered) >= _MOST_REMEMBERED:
            remembered.clear()
        remembered[before] = [piece.traits.copy() for piece in pieces], after
    return after


def refresh(board: AbilityBoard[PieceT]) -> None:
    """Abilities may depend on each other, so they apply in layers."""
    for piece in board.state.pieces:
        piece.traits = board.printed(piece)
        for boost in piece.boosts:
            _add(piece, boost.trait, boost.amount)
    # A rule for Soldiers of some Fury has to wait for their Fury.
    waits = bool(board.cards.mechanics.settled_first)
    if not waits:
        _add_given(board)
    if board.cards.index.grants("silenced"):
        # These go first, as they decide which cards have abilities at all.
        everything = board.bearers(board.cards.index.standing)
        silencing = [
            (Scope(board, piece), each)
            for piece, card in everything
            for each in board.cards.abilities(card).silencing
        ]
        _apply_once(silencing, {})
    layers: dict[int, list[tuple[Scope[PieceT], Standing]]] = {}
    for piece, card in board.bearers(board.cards.index.standing):
        scope = Scope(board, piece)
        for standing in board.cards.abilities(card).standing:
            layers.setdefault(standing.layer, []).append((scope, standing))
    bases: _Bases = {}
    for number in sorted(layers):
        (_apply_once if number in _SELF_CONTAINED else _apply)(layers[number], bases)
    if waits:
        _add_given(board)


def _add_given(board: AbilityBoard[PieceT]) -> None:
    for piece in board.state.pieces if board.state.lasting else ():
        for lasting in given_to(board, piece):
            if not lasting.once:
                _add(piece, lasting.what, lasting.amount)


def _apply_once(layer: list[tuple[Scope[PieceT], Standing]], bases: _Bases) -> None:
    due = []
    for scope, (conditions, grant, _) in layer:
        if isinstance(grant.target, Selector) and (not conditions or scope.holds(conditions)):
            fixed = scope.amount(grant.amount) if grant.amount.for_each is None else None
            for piece in _reached(scope, grant.target):
                due.append((scope, grant, piece, fixed or scope.amount_for(piece, grant.amount)))
    for scope, grant, piece, amount in due:
        _give(scope, grant, piece, amount, bases)


def _apply(layer: list[tuple[Scope[PieceT], Standing]], bases: _Bases) -> None:
    """Give each grant to each piece once at most, until one threshold no longer brings on another."""
    given: set[tuple[int, int]] = set()
    while due := [
        (number, piece, grant, scope)
        for number, (scope, (conditions, grant, _)) in enumerate(layer)
        if isinstance(grant.target, Selector)
        and not (grant.target.pick == "this" and (number, scope.this.uid) in given)
        and (not conditions or scope.holds(conditions))
        for piece in _reached(scope, grant.target)
        if (number, piece.uid) not in given
    ]:
        amounts = [scope.amount_for(piece, grant.amount) for _, piece, grant, scope in due]
        for (number, piece, grant, scope), amount in zip(due, amounts, strict=True):
            given.add((number, piece.uid))
            _give(scope, grant, piece, amount, bases)


def _give(scope: Scope[PieceT], grant: Grant, piece: PieceT, amount: int, bases: _Bases) -> None:
    if grant.sets:
        key = (piece.uid, grant.trait)
        base, bases[key] = bases.get(key, scope.board.printed(piece).get(grant.trait, 0)), amount
        amount -= base
    _add(piece, grant.trait, increase(piece, grant.trait, amount))


def _reached(scope: Scope[PieceT], target: Selector) -> list[PieceT]:
    """Most grants are to the card itself, which needs no search."""
    if target == THIS:
        return [scope.this]
    return scope.select(target)


def increase(piece: PieceT, trait: str, amount: int) -> int:
    """Traits add up, except that counting as 2 twice is still counting as 2."""
    return max(0, amount - piece.traits.get("counts", 1)) if trait == "counts" else amount


def _add(piece: PieceT, trait: str, amount: int) -> None:
    start = 1 if trait == "counts" else 0
    piece.traits[trait] = min(piece.traits.get(trait, start) + amount, MOST)
