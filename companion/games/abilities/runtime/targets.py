"""Settles which cards on the field a step is done to, asking the table when it has a real choice."""

from ...engine.commands import UNSCANNED, Ref
from ...engine.copies import label, unlike
from ...engine.moves import Objection
from ...engine.numbers import MOST
from ...engine.refusal import UNANSWERED, Refusal
from ...engine.state import Option, PieceT, Question
from ..tree import Act, Grant, Move, Pick, Selector, Step, counter_of
from .modifiers import holds_toward
from .resolution import Resolution
from .scope import Scope

Aimed = Act | Grant | Move | Pick
MOST_PICKED = 60
NO = Ref("no")
ROLL = Option("Pick for me", Ref("roll"))
AN_UNSCANNED_CARD = Option("An unscanned card", Ref(UNSCANNED))


def target_of(step: Step) -> Selector | None:
    return step.target if isinstance(step, Aimed) and isinstance(step.target, Selector) else None


def is_choice(step: Step) -> bool:
    return (target := target_of(step)) is not None and target.pick == "chosen"


def legal_targets(scope: Scope[PieceT], step: Aimed, *, price: bool = False) -> list[PieceT]:
    """A card that has gone to a pile can still be moved, or spoken of."""
    assert isinstance(step.target, Selector)
    if isinstance(step, Grant) and step.trait in scope.board.cards.mechanics.costs:
        return scope.select(step.target, departed=True)
    found = _able(scope, step, scope.select(step.target, departed=isinstance(step, Move | Pick)))
    if not price:
        return found
    return [
        each
        for each in found
        if has_enough(scope, step, each, price=True)
        and not (isinstance(step, Act) and scope.board.already(step.verb, each))
    ]


def has_enough(scope: Scope[PieceT], step: Aimed, piece: PieceT, *, price: bool) -> bool:
    """Of the tags or counters that the step removes: all of them for a price, or else one."""
    if isinstance(step, Act) and step.verb == "untag":
        held, removed = scope.board.figure(piece, "tags"), scope.amount(step.amount)
    elif isinstance(step, Grant) and counter_of(step.trait):
        held, removed = piece.trait(step.trait), -scope.amount(step.amount)
    else:
        return True
    return held >= (removed if price and removed < MOST else min(removed, 1))


def _able(scope: Scope[PieceT], step: Aimed, pieces: list[PieceT]) -> list[PieceT]:
    """Those that the step can be done to at all, the ability's own side first."""
    board, chooser = scope.board, scope.this if is_choice(step) else None
    if isinstance(step, Pick):
        found = [piece for piece in pieces if not chooser or piece.pile or board.can("pick", piece, chooser)]
    elif isinstance(step, Move):
        on_field = [piece for piece in pieces if step.to != "field" and board.piece(piece.uid)]
        found = [
            each for each in pieces if each.pile or (each in on_field and board.can("return", each, chooser))
        ]
    else:
        verb = step.verb if isinstance(step, Act) else step.trait
        verb = "pick" if counter_of(verb) else verb
        found = [piece for piece in pieces if piece.uid < 0 or board.can(verb, piece, chooser)]
    if chooser and getattr(step.target, "chooser", "") == "you":
        found = [
            piece
            for piece in found
            if piece.owner == scope.you or not holds_toward(board, piece, "untargetable", scope.this)
        ]
    return sorted(found, key=lambda piece: (piece.owner != scope.you, piece.rear, piece.zone))


def nth(number: int, count: int) -> str:
    """So that a second question isn't taken for the first one, unanswered."""
    return f" ({number + 1} of {count})" * (count > 1)


def may_be_unscanned(scope: Scope[PieceT], target: Selector) -> bool:
    """Whether it could reach a card on the field that the companion doesn't know of."""
    if target.pick not in ("chosen", "random", "all") or target.pile:
        return False
    partly = any(scope.board.state[seat].partly_scanned for seat in scope.sides(target))
    return partly and target.noun != scope.board.cards.vocabulary.avatar


def choose(run: Resolution[PieceT], step: Aimed, target: Selector, count: int) -> list[PieceT]:
    """Each is a piece, or the stand-in for an unscanned card."""
    legal, chosen = legal_targets(run.scope, step, price=run.in_price), list[PieceT]()
    for number in range(min(count, MOST_PICKED)):
        optional = target.up_to or (run.optional and not number)
        if not (found := _choose_one(run, step, target, legal, count, number, optional=optional)):
            run.declined = run.optional and not number
            break
        chosen += found
        legal = [piece for piece in legal if piece is not found[0]]
    return chosen


def _choose_one(
    run: Resolution[PieceT],
    step: Aimed,
    target: Selector,
    legal: list[PieceT],
    count: int,
    number: int,
    *,
    optional: bool,
) -> list[PieceT]:
    """One piece, or none."""
    scope, board, state = run.scope, run.board, run.referee.state
    unsure, random = may_be_unscanned(scope, target), target.pick == "random"
    automatic = not unsure and (not legal or (len(legal) <= count - number and not optional))

    def meant(ref: Ref) -> list[PieceT] | None:
        if optional and ref.name.lower() == NO.name and ref.zone is None:
            return []
        return _meant(scope, ref, legal) or None

    if (found := run.recall(meant)) is not None:
        return found
    names = state.named if state.named_for == scope.this.uid and not random else []
    if names and (found := _meant(scope, names[0], legal)):
        run.note(names.pop(0))
        return found
    # A table may leave out a target that needs no choosing, and name only the later ones.
    if names and not (automatic and len(names) < _choices_left(run)):
        misfit = names.pop(0)
        if not run.referee.resumed:
            run.referee.enforce([Objection(board.ability_rule, _misfit(run, misfit, step))])
            return _meant(scope, misfit, _able(scope, step, state.pieces))
    if automatic:
        if legal:
            run.note(board.ref(legal[0]))
        return legal[:1]

    if not random and (given := run.referee.answer) and (found := meant(given)) is not None:
        run.referee.answer = None
        run.note(given)
        return found
    # Bots don't read, and telling copies apart in words is slow.
    options = [
        Option(board.name(piece) if state.dealt else label(board, piece), board.ref(piece)) for piece in legal
    ]
    if not board.has_zones:
        options = [
            option
            for at, option in enumerate(options)
            if all(each.card != legal[at].card or unlike(board, [each, legal[at]]) for each in legal[:at])
        ]
    options = [*options, AN_UNSCANNED_CARD] if unsure else [ROLL, *options] if random else options
    options += [Option("No more" if number else "No", NO)] if optional else []
    return run.ask(
        Question(scope.seats(target.chooser)[0], run.title(step) + nth(number, count), tuple(options)),
        meant,
        roll=(lambda luck: board.ref(legal[int(luck * len(legal)) % len(legal)]))
        if ROLL in options
        else None,
        refusal=lambda answer: Refusal(UNANSWERED, _misfit(run, answer, step)),
    )


def _meant(scope: Scope[PieceT], ref: Ref, among: list[PieceT]) -> list[PieceT]:
    if ref == Ref(UNSCANNED):
        return [scope.board.unscanned(scope.you)]
    return scope.board.copies(ref, among)[:1]


def _choices_left(run: Resolution[PieceT]) -> int:
    programs = [
        run.board.cards.abilities(each.card).programs[each.line][each.step :]
        for each in run.referee.state.effects
        if each.this == run.pending.this
    ]
    return sum(is_choice(instruction.step) for program in programs for instruction in program)


def _misfit(run: Resolution[PieceT], ref: Ref, step: Aimed) -> str:
    return f"{'That' if ref.unscanned else run.board.card(ref.name).name} is no target for {run.title(step)}"
