"""Works out every piece's traits from its card, its boosts and all `Always` abilities."""

import msgspec

from ...engine.numbers import MOST
from ...engine.state import PieceT
from ..tree import THIS, Selector
from .board import AbilityBoard
from .compiled import LAYERS, Standing
from .modifiers import given_to
from .scope import Scope

_encode = msgspec.msgpack.Encoder().encode
_SELF_CONTAINED = (1, 3)  # layers in which nothing depends on what the layer gives


def inputs(board: AbilityBoard[PieceT]) -> bytes:
    """All that `refresh` reads. While this stays the same, so do the traits."""
    state, wide = board.state, board.cards.index.look_beyond_pieces
    if not state.lasting and (not wide or not any(board.bearers(wide))):
        return _encode(state.pieces)
    return _encode([getattr(state, name) for name in state.board_fields])


def refresh(board: AbilityBoard[PieceT]) -> None:
    """Abilities may depend on each other, so they apply in layers."""
    for piece in board.state.pieces:
        piece.traits = board.printed(piece)
        for boost in piece.boosts:
            _add(piece, boost.trait, boost.amount)
        for lasting in given_to(board, piece) if board.state.lasting else ():
            if not lasting.once:
                _add(piece, lasting.what, lasting.amount)
    layers: list[list[tuple[Scope[PieceT], Standing]]] = [[] for _ in range(LAYERS)]
    for piece, card in board.bearers(board.cards.index.standing):
        scope = Scope(board, piece)
        for standing in board.cards.abilities(card).standing:
            layers[standing.layer].append((scope, standing))
    for number, layer in enumerate(layers):
        if layer:
            _apply(layer, once=number in _SELF_CONTAINED)


def _apply(layer: list[tuple[Scope[PieceT], Standing]], *, once: bool) -> None:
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
            printed = scope.board.printed(piece).get(grant.trait, 0) if grant.sets else 0
            _add(piece, grant.trait, increase(piece, grant.trait, amount - printed))
        if once:
            return


def _reached(scope: Scope[PieceT], target: Selector) -> list[PieceT]:
    """Most grants are to the card itself, which needs no search."""
    if target == THIS:
        return [scope.this] if scope.board.fits(scope.this, target, scope.this) else []
    return scope.select(target)


def increase(piece: PieceT, trait: str, amount: int) -> int:
    """Traits add up, except that counting as 2 twice is still counting as 2."""
    return max(0, amount - piece.traits.get("counts", 1)) if trait == "counts" else amount


def _add(piece: PieceT, trait: str, amount: int) -> None:
    start = 1 if trait == "counts" else 0
    piece.traits[trait] = min(piece.traits.get(trait, start) + amount, MOST)
