"""Traits that are looked up when they matter: a player's, a cost, and those toward some cards only."""

from collections.abc import Iterator

from ...engine.cards import Card
from ...engine.moves import Objection, Objections
from ...engine.seats import Seat
from ...engine.state import Lasting, PieceT
from ..tree import Grant, Selector, Step
from .board import AbilityBoard
from .scope import Scope


def source_step(board: AbilityBoard[PieceT], lasting: Lasting) -> Step | None:
    source = lasting.source
    return board.cards.abilities(source.card).programs[source.line][source.step].step if source else None


def sets_figure(board: AbilityBoard[PieceT], lasting: Lasting) -> bool:
    """Whether its amount is the figure itself, and no change to it."""
    return isinstance(step := source_step(board, lasting), Grant) and step.sets


def standing(board: AbilityBoard[PieceT], trait: str, *more: PieceT) -> Iterator[tuple[Scope[PieceT], Grant]]:
    """`more` are pieces off the field, whose own text about themselves counts too."""
    if cards := board.cards.index.modifiers.get(trait):
        for piece, card in [
            *board.bearers(cards),
            *((each, each.card) for each in more if each.card in cards),
        ]:
            scope = Scope(board, piece)
            for conditions, grant, _ in board.cards.abilities(card).modifiers[trait]:
                own = isinstance(grant.target, Selector) and grant.target.pick == "this"
                if (own or piece not in more) and scope.holds(conditions):
                    yield scope, grant


def _lasting(board: AbilityBoard[PieceT], trait: str) -> list[Lasting]:
    return [each for each in board.state.lasting if each.kind == "trait" and each.what == trait]


def given_to(board: AbilityBoard[PieceT], piece: PieceT) -> Iterator[Lasting]:
    """What was granted to every card of a sort, if `piece` is of that sort."""
    mechanics = board.cards.mechanics
    for each in board.state.lasting[:]:
        if each.kind == "trait" and each.source and each.what in mechanics.traits:
            grant = _to_cards(board, each)
            if grant and not grant.against and _reaches(Scope.of(board, each.source), grant, piece):
                yield each


def _to_cards(board: AbilityBoard[PieceT], lasting: Lasting) -> Grant | None:
    """Its step, unless that was granted to a player."""
    step = source_step(board, lasting)
    return step if isinstance(step, Grant) and isinstance(step.target, Selector) else None


def of_player(board: AbilityBoard[PieceT], seat: Seat, trait: str, usual: int = 0) -> int:
    """The lowest figure that a card sets takes the place of the `usual` one."""
    if not board.state.lasting and trait not in board.cards.index.modifiers:
        return usual
    changes = [
        (scope.amount(grant.amount), grant.sets)
        for scope, grant in standing(board, trait)
        if isinstance(grant.target, str) and seat in scope.seats(grant.target)
    ]
    changes += [
        (each.amount, sets_figure(board, each))
        for each in _lasting(board, trait)
        if each.on == seat and not _to_cards(board, each)
    ]
    base = min((amount for amount, sets in changes if sets), default=usual)
    return base + sum(amount for amount, sets in changes if not sets)


def holds_toward(board: AbilityBoard[PieceT], piece: PieceT, trait: str, toward: PieceT) -> bool:
    """Whether `piece` has the trait, toward every card or toward this one."""
    if piece.trait(trait):
        return True
    grants = [(scope.you, grant) for scope, grant in standing(board, trait) if _reaches(scope, grant, piece)]
    for each in _lasting(board, trait):
        if (
            each.source
            and piece.uid in each.source.it
            and isinstance(step := source_step(board, each), Grant)
        ):
            grants.append((each.source.seat, step))
    # “This” is the card that has the trait, but “your” is said by the card that gave it.
    scope = Scope(board, piece)
    for giver, grant in grants if toward.uid else ():
        scope.you = giver
        if grant.against and scope.describes(grant.against, toward):
            return True
    return False


def cost_change(board: AbilityBoard[PieceT], piece: PieceT, trait: str) -> int:
    """`piece` may stand for a card in a hand."""
    off_field = [piece] if piece.pile else []
    changes: list[tuple[int, object]] = [
        (scope.amount(grant.amount), grant)
        for scope, grant in standing(board, trait, *off_field)
        if _reaches(scope, grant, piece)
    ]
    changes += [
        (each.amount, each.source and source_step(board, each))
        for each in _lasting_costs(board, piece, trait)
    ]
    grants = [
        (amount, step) for amount, step in changes if isinstance(step, Grant) and (step.sets or step.least)
    ]
    plain = sum(amount for amount, _ in changes) - sum(amount for amount, _ in grants)
    return plain + _set_or_floored(board.figure(piece, trait), grants) if grants else plain


def _set_or_floored(printed: int, grants: list[tuple[int, Grant]]) -> int:
    """A cost is first set, to the lowest on offer, and then cut by each discount as far as that goes."""
    cost = min((amount for amount, grant in grants if grant.sets), default=printed)
    for amount, grant in sorted(grants, key=lambda each: -each[1].least):
        if not grant.sets:
            cost = max(cost + amount, min(cost, grant.least))
    return cost - printed


def play_objections(
    board: AbilityBoard[PieceT], seat: Seat, card: Card, piece: PieceT | None = None
) -> Objections:
    if (
        changes_costs(board, "cannot-play")
        and cost_change(board, piece or board.in_pile(seat, card.id, "hand"), "cannot-play") > 0
    ):
        yield Objection(board.ability_rule, f"A card's effect doesn't let {card.name} be played now")


def changes_costs(board: AbilityBoard[PieceT], trait: str) -> bool:
    return bool(board.state.lasting) or trait in board.cards.index.modifiers


def use_up_cost_change(board: AbilityBoard[PieceT], piece: PieceT, trait: str) -> None:
    for each in _lasting_costs(board, piece, trait):
        if each.once:
            board.state.lasting.remove(each)


def _lasting_costs(board: AbilityBoard[PieceT], piece: PieceT, trait: str) -> list[Lasting]:
    def reaches(lasting: Lasting) -> bool:
        if not lasting.source or not isinstance(grant := source_step(board, lasting), Grant):
            return lasting.on == piece.owner
        scope = Scope.of(board, lasting.source)
        if isinstance(grant.target, str) or grant.target.pick == "all":
            return _reaches(scope, grant, piece)
        picked = scope.select(Selector("it"), departed=True)
        return any((each.card, each.owner) == (piece.card, piece.owner) for each in picked)

    return list(filter(reaches, _lasting(board, trait)))


def _reaches(scope: Scope[PieceT], grant: Grant, piece: PieceT) -> bool:
    if isinstance(grant.target, str):
        return piece.owner in scope.seats(grant.target)
    return scope.describes(grant.target, piece)
