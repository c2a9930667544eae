"""Copies of one card on the field: whether they differ, how to tell them apart, and which a scan means."""

from collections.abc import Sequence

from ..abilities.runtime.scope import Scope
from ..abilities.runtime.standing import selectors
from ..abilities.runtime.triggers import abilities
from .commands import Command
from .referee import Referee
from .refusal import UNANSWERED, Refusal
from .state import Option, PieceT, Question


def asks(command: Command) -> bool:
    """Whether somebody is there to be asked. A typed scan takes the lowest zone that will do."""
    return "ask" in command.options


def unlike(referee: Referee[PieceT], copies: Sequence[PieceT]) -> bool:
    looks = [(piece.owner, piece.traits, _marks(referee, piece)) for piece in copies if len(copies) > 1]
    return any(each != looks[0] for each in looks)


def question(referee: Referee[PieceT], command: Command, copies: Sequence[PieceT]) -> Question:
    one_side = len({piece.owner for piece in copies}) == 1
    options = tuple(
        Option(_capital(place(referee, piece)) if one_side else label(referee, piece), referee.ref(piece))
        for piece in copies
    )
    return Question(command.by, f"Which {referee.name(copies[0])}?", options)


def which(referee: Referee[PieceT], command: Command, copies: Sequence[PieceT]) -> PieceT:
    """Ask before changing anything, as the task runs again with the answer."""
    if not asks(command) or not unlike(referee, copies):
        return copies[0]
    asked = question(referee, command, copies)
    meant = referee.copies(referee.ask(asked), copies)
    if not meant:
        raise Refusal(UNANSWERED, f"That is none of them. {asked.text}")
    return meant[0]


def label(referee: Referee[PieceT], piece: PieceT) -> str:
    """Enough to find it among all the cards on the table."""
    where = place(referee, piece) if referee.has_zones or twins(referee, piece) else ""
    return f"{referee.name(piece)}, {referee.who(referee.side(piece))} {where}".strip()


def told_apart(referee: Referee[PieceT], piece: PieceT) -> str:
    """Its name, and which it is if its owner has another."""
    name = referee.name(piece)
    return f"{name}, {place(referee, piece)}" if twins(referee, piece) else name


def place(referee: Referee[PieceT], piece: PieceT) -> str:
    """Where it is, and what it shows that one of its twins doesn't."""
    others = [_marks(referee, twin) for twin in twins(referee, piece)]
    marks = _marks(referee, piece) if others else []
    own = [mark for mark in marks if any(mark not in theirs for theirs in others)]
    return referee.place(piece) + (f": {' '.join(own)}" if own else "")


def twins(referee: Referee[PieceT], piece: PieceT) -> list[PieceT]:
    return [twin for twin in referee.own(piece.owner) if twin.card == piece.card and twin is not piece]


def _marks(referee: Referee[PieceT], piece: PieceT) -> list[str]:
    passing = [f"{boost.amount:+} this turn" for boost in piece.boosts if boost.this_turn and boost.amount]
    used = any(key.startswith(f"{piece.uid}:") for key in referee.state.activated)
    beside = [f"with {name}" for name in _column_partners(referee, piece)]
    return [*referee.marks(piece), *sorted(passing), *(["used"] if used else []), *beside]


def _column_partners(referee: Referee[PieceT], piece: PieceT) -> list[str]:
    """The cards that an “in this column” ability ties it to."""
    partners = []
    for source in referee.state.pieces:
        for _, _, ability in abilities(referee, source) if source.zone == piece.zone else ():
            for selector in filter(lambda each: each.in_column, selectors(ability)):
                found = Scope(referee, source).select(selector)
                partners += found if source is piece else [source] if piece in found else []
    return sorted({referee.name(partner) for partner in partners if partner is not piece})


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
