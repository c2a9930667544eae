"""The moves that every game has: stepping on, and answering."""

from collections.abc import Callable

from .board import AnyBoard
from .commands import Command, Ref
from .moves import UNDECIDED, BoardT, Move, Objection, Objections
from .referee import Referee
from .refusal import UNANSWERED
from .seats import Seat, other
from .state import PieceT

# Chores that every game has: enter the next stage, and settle the open attack unanswered.
ADVANCE = Command("advance")
SETTLE = Command("settle")
NEXT = Command("next")
END = Command("end")
_MOST_NUMBERS = 100


def moves(may_be_held: Callable[[BoardT], bool]) -> list[Move[BoardT]]:
    """`may_be_held` says whether a duty, such as an attack that is owed, could make a chore refuse."""

    def objections(board: BoardT, command: Command) -> Objections:
        if may_be_held(board):
            yield UNDECIDED

    return [
        Move("next", lambda board, seat: [NEXT] * (seat == _deciding(board)), objections, _next),
        Move("end", lambda board, seat: [END] * (seat == board.state.active), objections, _end),
        Move("pN choose CARD", _answers, _unasked, lambda *_: None),
    ]


def _deciding(board: AnyBoard) -> Seat:
    return other(board.state.attack.seat) if board.state.attack else board.state.active


def _next(referee: Referee[PieceT], command: Command) -> None:
    referee.then(SETTLE if referee.state.attack else ADVANCE)


def _end(referee: Referee[PieceT], command: Command) -> None:
    """`next` for as long as the turn that it began in lasts."""
    turn = referee.state.turn
    if command.number in (None, turn):
        referee.then(SETTLE if referee.state.attack else ADVANCE, Command("end", number=turn))


def _answers(board: AnyBoard, seat: Seat) -> list[Command]:
    """A number with no upper limit is listed as 0."""
    question = board.state.question
    if not question or question.seat != seat:
        return []
    numbers = (Ref(str(number)) for number in range(min(question.most or 0, _MOST_NUMBERS) + 1))
    return [Command("choose", seat, ref) for ref in [each.answer for each in question.options] or numbers]


def _unasked(board: AnyBoard, command: Command) -> Objections:
    """An answer goes to the task that asked, so a `choose` that reaches the agenda has no question."""
    yield Objection(UNANSWERED, "Nothing has been asked", final=True)
