"""Finds the abilities that something sets off, and queues them in order."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from ...engine.cards import Card
from ...engine.seats import Seat, other
from ...engine.state import NOBODY, Happening, Lasting, Pending, Piece, PieceT
from ..tree import THIS, At, Later, When
from .compiled import key_of
from .modifiers import source_step
from .referee import AbilityReferee
from .scope import Scope

_MOST_CARDS = 60  # a whole deck


class Circumstances(NamedTuple):
    opposed: Piece | None = None
    cause: str = ""
    amount: int = 0
    by: Seat | None = None


def announce(
    referee: AbilityReferee[PieceT],
    event: str,
    subject: PieceT,
    how: Circumstances = Circumstances(),  # noqa: B008
    *,
    only: Card | None = None,
) -> None:
    """`event` happens to `subject`, which need not be on the field. `only` hears it, if given."""
    board, index = referee.board, referee.board.cards.index
    if event in index.counted and not only:
        _remember(referee, event, subject)
    if not (cards := index.triggers.get(event, ())) and not referee.state.lasting:
        return
    # Whatever no ability did, the other side did: in a fight, or by hand.
    effects = referee.state.effects
    how = how._replace(by=effects[0].seat if effects and referee.log.cause else other(subject.owner))
    if cards:
        watchers = list(board.bearers(cards))
        watchers += [(piece, card) for piece in referee.leaving for card in piece.texts() if card in cards]
        there = {piece.uid for piece, _ in watchers}
        own = [] if subject.uid in there else [(subject, card) for card in subject.texts() if card in cards]
        for piece, card in watchers + own:
            for line, when in (
                board.cards.abilities(card).triggers[event] if not only or only.id == card else ()
            ):
                assert isinstance(when, When)
                # Only a card on the field sees what happens to others, and attaching happens to no Soldier.
                if getattr(when.subject, "pick", "") == "all" and (only or piece.uid not in there):
                    continue
                if doer := _doer(Scope(board, piece), when, subject, how):
                    _queue(referee, piece, _told(Pending(piece.owner, card, line, piece.uid), doer, how))
    for lasting, when, scope in _waiting(referee, event) if referee.state.lasting and not only else ():
        if isinstance(when, When) and (doer := _doer(scope, when, subject, how)):
            _wake(referee, lasting, scope, doer, how)


def announce_cards(referee: AbilityReferee[PieceT], event: str, seat: Seat, count: int) -> None:
    """“Whenever you draw a card” is heard once for each card."""
    for _ in range(min(count, _MOST_CARDS)):
        announce(referee, event, referee.board.unscanned(seat), Circumstances(amount=1))


def _remember(referee: AbilityReferee[PieceT], event: str, subject: PieceT) -> None:
    state = referee.state
    if not subject.uid and subject != referee.board.unscanned(subject.owner):
        # The move said what sort of card it was. Its uid is one that no piece or stand-in has.
        subject = replace(subject, uid=-2 - len(state.happened))
        state.departed.append(subject)
    state.happened.append(Happening(event, subject.owner, subject.uid, subject.card))


def announce_stage(referee: AbilityReferee[PieceT], stage: str) -> None:
    board, key = referee.board, f"at {stage}"
    if cards := board.cards.index.triggers.get(key):
        for piece, card in board.bearers(cards):
            for line, at in board.cards.abilities(card).triggers[key]:
                if _is_now(Scope(board, piece), at):
                    _queue(referee, piece, Pending(piece.owner, card, line, piece.uid, [piece.uid]))
    for lasting, at, scope in _waiting(referee, key) if referee.state.lasting else ():
        if _is_now(scope, at):
            _wake(referee, lasting, scope, None, Circumstances())


def line_up(referee: AbilityReferee[PieceT]) -> None:
    """Close the step that is under way: what it triggered waits behind what is waiting already."""
    if referee.triggered:
        referee.triggered.sort(key=lambda pair: pair[0])
        referee.state.effects += [pending for _, pending in referee.triggered]
        referee.triggered.clear()
    referee.leaving.clear()


def _is_now(scope: Scope[PieceT], at: At | When) -> bool:
    return isinstance(at, At) and scope.board.state.active in scope.seats(at.whose)


def _doer(scope: Scope[PieceT], when: When, subject: PieceT, how: Circumstances) -> PieceT | None:
    """Which card makes this the event that `when` waits for."""
    cause = how.cause or "hand"
    if when.cause not in ("", cause) or (when.by and how.by not in scope.seats(when.by)):
        return None
    if when.against and not (
        isinstance(how.opposed, type(subject)) and scope.describes(when.against, how.opposed)
    ):
        return None
    if isinstance(when.subject, str):
        return subject if subject.owner in scope.seats(when.subject) else None
    for doer in (subject, *scope.board.agents(subject, when.event)):
        if when.subject.pick == "this" or (when.subject.pick == "it" and not scope.pending):
            if doer.uid == scope.this.uid:
                return doer
        elif scope.describes(when.subject, doer):
            return doer
    return None


def _told(pending: Pending, doer: Piece, how: Circumstances) -> Pending:
    pending.it, pending.opposed = [doer.uid], how.opposed.uid if how.opposed else NOBODY
    if how.amount:
        pending.results |= {"damage": how.amount, "moved": how.amount}
    return pending


def _queue(referee: AbilityReferee[PieceT], piece: PieceT, pending: Pending) -> None:
    # An ability with several triggers is set off once by one step.
    if not pending.step and _has_several(referee, pending):
        key = (pending.this, pending.card, pending.line, pending.it)
        if any((each.this, each.card, each.line, each.it) == key for _, each in referee.triggered):
            return
    referee.triggered.append(
        ((*referee.board.rank(piece), pending.card != piece.card, pending.line), pending)
    )


def _has_several(referee: AbilityReferee[PieceT], pending: Pending) -> bool:
    line = referee.board.cards.abilities(pending.card).lines[pending.line]
    return not isinstance(line.ability.trigger if line.ability else line.due, At | When)


def _waiting(referee: AbilityReferee[PieceT], key: str) -> Iterator[tuple[Lasting, At | When, Scope[PieceT]]]:
    for lasting in list(referee.state.lasting):
        if lasting.kind == "later" and lasting.source and lasting.from_turn <= referee.state.turn:
            step = source_step(referee.board, lasting)
            if isinstance(step, Later) and key_of(step.trigger) == key:
                yield lasting, step.trigger, Scope.of(referee.board, lasting.source)


def _wake(
    referee: AbilityReferee[PieceT],
    lasting: Lasting,
    scope: Scope[PieceT],
    doer: PieceT | None,
    how: Circumstances,
) -> None:
    source = lasting.source
    assert source
    instruction = referee.board.cards.abilities(source.card).programs[source.line][source.step]
    pending = replace(
        source, step=instruction.branches[0], allowed=True, results=dict(source.results), answers=[]
    )
    assert isinstance(instruction.step, Later)
    subject = getattr(instruction.step.trigger, "subject", "")
    about_a_card = not isinstance(subject, str) and subject != THIS
    if doer:
        remembered = pending.it
        _told(pending, doer, how)
        pending.it = pending.it if about_a_card else remembered
    _queue(referee, scope.this, pending)
    if lasting.amount == 1:
        referee.state.lasting.remove(lasting)
    elif lasting.amount:
        lasting.amount -= 1
