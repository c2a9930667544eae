"""When things that last come to an end, and turns that pass."""

from collections.abc import Callable

from ...engine.seats import Seat, other
from ...engine.state import THIS_TURN, End, PieceT, State
from ..tree import Always, Until
from .board import AbilityBoard
from .modifiers import given_to
from .referee import AbilityReferee
from .scope import Scope

NEXT_ATTACK = "next-"  # before a trait that waits for its piece's next attack


def end_of(scope: Scope[PieceT], until: Until, owner: Seat) -> End | None:
    """`owner` is that of the card that it is about."""
    state = scope.board.state
    if until in ("", "this-leaves"):
        return End(piece=scope.this.uid) if until else None
    if until in ("turn", "attack"):
        return End(attack=True) if until == "attack" and state.attack else THIS_TURN
    if until == "your-next-start":
        return End(turns=2 if state.active == scope.you else 1)
    whose = {"your-next-turn": scope.you, "their-next-turn": other(scope.you), "owners-next-turn": owner}[
        until
    ]
    return End(turns=3 if state.active == whose else 2)


def may_expire(state: State[PieceT]) -> bool:
    """A quick look, as this is asked after every step."""
    for piece in state.pieces:
        for boost in piece.boosts:
            if boost.end and (boost.end.attack or boost.end.piece):
                return True
    return bool(state.lasting)


def expire(referee: AbilityReferee[PieceT]) -> None:
    """Whatever lasted for an attack that is over, or a piece that has left."""
    state, board = referee.state, referee.board

    def remaining(end: End) -> End | None:
        return (
            None if (end.attack and not state.attack) or (end.piece and not board.piece(end.piece)) else end
        )

    _wear(referee, remaining)


def begin_attack(board: AbilityBoard[PieceT], piece: PieceT) -> None:
    for lasting in given_to(board, piece) if board.state.lasting else ():
        if lasting.once:
            board.state.lasting.remove(lasting)
            piece.boost(lasting.what, lasting.amount, End(attack=True))
    for boost in piece.boosts:
        if boost.trait.startswith(NEXT_ATTACK):
            boost.trait, boost.end = boost.trait.removeprefix(NEXT_ATTACK), End(attack=True)


def open_turn(referee: AbilityReferee[PieceT]) -> None:
    state = referee.state
    state.turn += 1
    text = f"Turn {state.turn}: {referee.board.who(state.active)}."
    referee.log.say("turn", text, seat=state.active, amount=state.turn)


def pass_turn(referee: AbilityReferee[PieceT]) -> None:
    state = referee.state
    while True:
        _wear(referee, lambda end: End(turns=end.turns - 1) if end.turns > 1 else None if end.turns else end)
        state.activated.clear()
        state.happened.clear()
        state.active = other(state.active)
        open_turn(referee)
        if not skips(referee, "turn"):
            _expect_corrections(referee)
            _remind_of_marks(referee)
            return


def _expect_corrections(referee: AbilityReferee[PieceT]) -> None:
    """A reminder at the end of a turn is obeyed in the next, and one that always holds in any."""
    cards = referee.board.cards
    lines = (
        line for _, card in referee.board.bearers(cards.index.unread) for line in cards.abilities(card).lines
    )
    if referee.log.reminded or (
        cards.index.unread and any(not each.ability and each.due == Always() for each in lines)
    ):
        referee.state.reminded = referee.state.turn


def _remind_of_marks(referee: AbilityReferee[PieceT]) -> None:
    state = referee.state
    for each in state.lasting:
        if (each.kind, each.on, each.source) == ("later", state.active, None):
            referee.log.tell("reminder", f"{referee.board.who(each.on)} is {each.what.title()}", each.on)
            state.reminded = state.turn


def to_skip(board: AbilityBoard[PieceT], seat: Seat) -> list[str]:
    return [each.what for each in board.state.lasting if each.kind == "skip" and each.on == seat]


def skips(referee: AbilityReferee[PieceT], stage: str) -> bool:
    """Whether the turn player passes over this stage. That uses up the skip."""
    seat = referee.state.active
    for each in referee.state.lasting:
        if (each.kind, each.on, each.what) == ("skip", seat, stage):
            referee.state.lasting.remove(each)
            title = stage if stage == "turn" else stage.title()
            referee.log.tell("skipped", f"{referee.board.who(seat)}'s {title} is skipped", seat)
            return True
    return False


def _wear(referee: AbilityReferee[PieceT], remaining: Callable[[End], End | None]) -> None:
    state = referee.state
    for piece in state.pieces:
        for boost in piece.boosts[:]:
            if boost.end and (left := remaining(boost.end)):
                boost.end = left
            elif boost.end:
                piece.boosts = [each for each in piece.boosts if each is not boost]
    for lasting in state.lasting[:]:
        if lasting.end and (left := remaining(lasting.end)):
            lasting.end = left
        elif lasting.end:
            lift(referee, next(number for number, each in enumerate(state.lasting) if each is lasting))


def lift(referee: AbilityReferee[PieceT], number: int) -> None:
    lasting = referee.state.lasting.pop(number)
    if lasting.kind == "reverse" and lasting.source:
        with referee.log.because(referee.board.cards[lasting.source.card]):
            for piece in filter(None, map(referee.board.piece, lasting.source.it)):
                referee.reverse(lasting.what, piece)
