"""Works out every piece's traits from its card, its boosts and all `Always` abilities."""

from collections.abc import Iterator

from ...engine.numbers import MOST
from ...engine.referee import Referee
from ...engine.state import PieceT
from ..tree import Ability, Always, Grant, Selector, Tags
from .scope import Scope
from .triggers import abilities


def refresh(referee: Referee[PieceT]) -> None:
    """Abilities may depend on each other, so they apply in layers: see `_layer`."""
    pieces = referee.state.pieces
    for piece in pieces:
        piece.traits = referee.printed(piece)
        for boost in piece.boosts:
            _add(piece, boost.trait, boost.amount)
    layers: list[list[tuple[Scope[PieceT], Ability, Grant]]] = [[], [], [], []]
    for piece in sorted(pieces, key=lambda piece: piece.uid):
        for _, _, ability in abilities(referee, piece):
            for step in ability.steps:
                if isinstance(ability.trigger, Always) and isinstance(step, Grant):
                    layers[_layer(ability, step)].append((Scope(referee, piece), ability, step))
    for layer in layers:
        _apply(layer)


def _layer(ability: Ability, grant: Grant) -> int:
    """Weights, then plain Fury, then Fury that hangs on Fury, then all the rest."""
    if grant.trait not in ("counts", "fury"):
        return 3
    if any(selector.fury for selector in selectors(ability)):
        return 2
    return 0 if grant.trait == "counts" else 1


def _apply(layer: list[tuple[Scope[PieceT], Ability, Grant]]) -> None:
    """Give each grant to each piece once at most, until one threshold no longer brings on another."""
    given: set[tuple[int, int]] = set()
    while True:
        due = [
            (number, piece, grant.trait, scope.amount(grant.amount))
            for number, (scope, ability, grant) in enumerate(layer)
            if scope.holds(ability)
            for piece in scope.select(grant.target)
            if (number, piece.uid) not in given
        ]
        if not due:
            return
        for number, piece, trait, amount in due:
            given.add((number, piece.uid))
            _add(piece, trait, increase(piece, trait, amount))


def increase(piece: PieceT, trait: str, amount: int) -> int:
    """Traits add up, except that counting as 2 twice is still counting as 2."""
    return max(0, amount - piece.traits.get("counts", 1)) if trait == "counts" else amount


def _add(piece: PieceT, trait: str, amount: int) -> None:
    start = 1 if trait == "counts" else 0
    piece.traits[trait] = min(piece.traits.get(trait, start) + amount, MOST)


def selectors(ability: Ability) -> Iterator[Selector]:
    parts = [
        getattr(ability.trigger, "subject", None),
        *(condition.measure for condition in ability.conditions),
        *(step.amount.for_each for step in ability.steps),
        *(getattr(step, "target", None) for step in ability.steps),
    ]
    for part in parts:
        if isinstance(part, Selector | Tags):
            yield part.on if isinstance(part, Tags) else part
