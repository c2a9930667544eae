"""Copies of one card on the field: whether they differ, how to tell them apart, and which a scan means."""

from collections.abc import Sequence

from .board import Board
from .commands import Command
from .referee import Referee
from .refusal import UNANSWERED, Refusal
from .state import Option, PieceT, Question


def asks(command: Command) -> bool:
    """Whether somebody is there to be asked. A typed scan takes the lowest zone that will do."""
    return "ask" in command.options


def unlike(board: Board[PieceT], copies: Sequence[PieceT]) -> bool:
    looks = [(piece.owner, piece.traits, board.marks(piece)) for piece in copies if len(copies) > 1]
    return any(each != looks[0] for each in looks)


def question(board: Board[PieceT], command: Command, copies: Sequence[PieceT]) -> Question:
    one_side = len({piece.owner for piece in copies}) == 1
    options = tuple(
        Option(_capital(place(board, piece)) if one_side else label(board, piece), board.ref(piece))
        for piece in copies
    )
    return Question(command.by, f"Which {board.name(copies[0])}?", options)


def which(referee: Referee[PieceT], command: Command, copies: Sequence[PieceT]) -> PieceT:
    """Ask before changing anything, as the task runs again with the answer."""
    if not asks(command) or not unlike(referee.board, copies):
        return copies[0]
    asked = question(referee.board, command, copies)
    meant = referee.board.copies(referee.ask(asked), copies)
    if not meant:
        raise Refusal(UNANSWERED, f"That is none of them. {asked.text}")
    return meant[0]


def label(board: Board[PieceT], piece: PieceT) -> str:
    """Enough to find it among all the cards on the table."""
    where = place(board, piece) if board.has_zones or twins(board, piece) else ""
    return f"{board.name(piece)}, {board.who(board.side(piece))} {where}".strip()


def told_apart(board: Board[PieceT], piece: PieceT) -> str:
    """Its name, and which it is if its owner has another."""
    name = board.name(piece)
    return f"{name}, {place(board, piece)}" if twins(board, piece) else name


def place(board: Board[PieceT], piece: PieceT) -> str:
    """Where it is, and what it shows that one of its twins doesn't."""
    others = [board.marks(twin) for twin in twins(board, piece)]
    marks = board.marks(piece) if others else []
    own = [mark for mark in marks if any(mark not in theirs for theirs in others)]
    return board.place(piece) + (f": {' '.join(own)}" if own else "")


def twins(board: Board[PieceT], piece: PieceT) -> list[PieceT]:
    return [
        twin
        for twin in board.state.pieces
        if twin.card == piece.card and twin.owner == piece.owner and twin is not piece
    ]


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
