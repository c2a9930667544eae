"""Settles which cards a step is done to, asking the table when it has a real choice."""

from ...engine.commands import UNSCANNED, Ref
from ...engine.copies import label
from ...engine.refusal import UNANSWERED, Refusal
from ...engine.state import Option, PieceT, Question
from ..language.printer import Printer
from ..tree import Act, Grant
from .scope import Scope


def legal_targets(scope: Scope[PieceT], step: Act | Grant) -> list[PieceT]:
    return _able(scope, step, scope.select(step.target))


def _able(scope: Scope[PieceT], step: Act | Grant, pieces: list[PieceT]) -> list[PieceT]:
    """Those that the step can be done to at all, the ability's own side first."""
    verb = step.verb if isinstance(step, Act) else step.trait
    chooser = scope.this if step.target.pick == "chosen" else None
    found = [piece for piece in pieces if scope.referee.can(verb, piece, chooser)]
    return sorted(found, key=lambda piece: (piece.owner != scope.this.owner, piece.rear, piece.zone))


def may_be_unscanned(scope: Scope[PieceT], step: Act | Grant) -> bool:
    """Whether the step could reach a card that the companion doesn't know of."""
    if step.target.pick not in ("chosen", "all") or step.target.noun == scope.referee.cards.vocabulary.avatar:
        return False
    return any(scope.referee.state[seat].partly_scanned for seat in scope.sides(step.target))


def choose(scope: Scope[PieceT], step: Act | Grant, source: str, choices_left: int) -> PieceT | None:
    """A `chosen` step's target: a piece, the stand-in for an unscanned card, or None if there is none."""
    referee, legal = scope.referee, legal_targets(scope, step)
    unsure = may_be_unscanned(scope, step)
    automatic = len(legal) < 2 and not unsure
    wording = Printer(referee.cards.vocabulary).step(step)

    names = referee.state.named if referee.state.named_for == scope.this.uid else []
    if names and (piece := _meant(scope, names[0], legal)):
        del names[0]
        return piece
    # A table may leave out a target that needs no choosing, and name only the later ones.
    if names and not (automatic and len(names) < choices_left):
        misfit = names.pop(0)
        if not referee.resumed:
            referee.require(False, referee.ability_rule, _misfit(scope, misfit, source, wording))
            return _meant(scope, misfit, _able(scope, step, referee.state.pieces))
    if automatic:
        return legal[0] if legal else None

    options = [Option(label(referee, piece), referee.ref(piece)) for piece in legal]
    if unsure:
        options.append(Option("An unscanned card", Ref(UNSCANNED)))
    answer = referee.ask(Question(scope.this.owner, f"{source}: {wording}", tuple(options)))
    if piece := _meant(scope, answer, legal):
        return piece
    raise Refusal(UNANSWERED, _misfit(scope, answer, source, wording))


def _meant(scope: Scope[PieceT], ref: Ref, among: list[PieceT]) -> PieceT | None:
    if ref == Ref(UNSCANNED):
        return scope.referee.unscanned(scope.this.owner)
    return next(iter(scope.referee.copies(ref, among)), None)


def _misfit(scope: Scope[PieceT], ref: Ref, source: str, wording: str) -> str:
    name = "That" if ref.unscanned else scope.referee.cards.find(ref.name).name
    return f"{name} is no target for {source}: {wording}"
