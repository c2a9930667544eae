"""Finds the abilities that something sets off, and queues them in order."""

from collections.abc import Iterator

from ...engine.cards import Card
from ...engine.referee import Referee
from ...engine.seats import Seat
from ...engine.state import Pending, PieceT
from ..tree import Ability, At, When
from .scope import Scope


def abilities(referee: Referee[PieceT], piece: PieceT) -> Iterator[tuple[Card, int, Ability]]:
    """Each ability that the piece has, with the card and line that say it."""
    for card in referee.texts(piece):
        for number, line in enumerate(referee.cards.lines(card)):
            if line.ability:
                yield card, number, line.ability


def announce(referee: Referee[PieceT], event: str, subject: PieceT, *, only: Card | None = None) -> None:
    """`event` happens to `subject`, which need not be on the field. `only` hears it, if given."""
    watchers = [*referee.state.pieces, *referee.leaving]
    doers = [subject, *referee.agents(subject, event)]
    for piece in watchers if subject in watchers else [*watchers, subject]:
        scope = Scope(referee, piece)
        for card, line, ability in abilities(referee, piece):
            when = ability.trigger
            if not isinstance(when, When) or when.event != event or only not in (None, card):
                continue
            if isinstance(when.subject, str):
                meant = [subject] if scope.seat(when.subject) == subject.owner else []
            elif when.subject.pick != "all":
                meant = [piece] if piece in doers else []
            elif piece in watchers and not only:
                meant = [doer for doer in doers if scope.describes(when.subject, doer)]
            else:
                continue
            if meant:
                _queue(referee, piece, card, line, meant[0].uid)


def announce_stage(referee: Referee[PieceT]) -> None:
    state = referee.state
    for piece in state.pieces:
        due = (At("you" if piece.owner == state.active else "opponent", state.stage), At("each", state.stage))
        for card, line, ability in abilities(referee, piece):
            if ability.trigger in due:
                _queue(referee, piece, card, line, piece.uid)


def hurt(referee: Referee[PieceT], seat: Seat, damage: int) -> None:
    if damage > 0:
        referee.set_health(seat, referee.state[seat].health - damage)
        announce(referee, "hurt", referee.unscanned(seat))


def remind(referee: Referee[PieceT], seat: Seat, card: Card, about: str = "") -> None:
    """Show what the card says and the companion can't do: all of it, or the lines that mention `about`."""
    for line in referee.cards.lines(card):
        if not line.ability and about in line.text.lower():
            text = f"{card.name}: {line.reminder}."
            referee.say("reminder", text, text, seat, card.id)


def _queue(referee: Referee[PieceT], piece: PieceT, card: Card, line: int, it: int) -> None:
    rank = (*referee.rank(piece), card.id != piece.card, line)
    referee.triggered.append((rank, Pending(piece.owner, card.id, line, piece.uid, it)))


def line_up(referee: Referee[PieceT]) -> None:
    """Close the step that is under way: what it triggered waits behind what is waiting already."""
    referee.state.effects += [pending for _, pending in sorted(referee.triggered, key=lambda pair: pair[0])]
    referee.triggered.clear()
    referee.leaving.clear()
