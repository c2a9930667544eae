"""Tells the table, at the right moment, of text that it must carry out by hand."""

import re
from collections.abc import Iterator, Sequence

from ...engine.cards import Card
from ...engine.questions import ask_word, options
from ...engine.seats import Seat
from ...engine.state import PieceT, Question
from ..tree import Ability, Always, Grant, Line, When, nodes
from .board import AbilityBoard
from .compiled import timings
from .referee import AbilityReferee
from .scope import Scope

Reminder = tuple[Seat, Card, Line]
_KEYWORD = 3  # words; text so short may mean anything


def show(referee: AbilityReferee[PieceT], seat: Seat, card: Card, line: Line) -> None:
    text = f"{card.name}: {line.reminder}."
    referee.log.say("reminder", text, text, seat, card.id)
    referee.log.reminded.add((card.id, line.text))
    referee.state.reminded = referee.state.turn


def remind(referee: AbilityReferee[PieceT], seat: Seat, card: Card, about: str = "") -> None:
    """All its reminders that have no moment of their own, or those of them that mention `about`."""
    for line in referee.board.cards.abilities(card.id).lines:
        if not line.ability and not timings(line.due) and about in line.text.lower():
            show(referee, seat, card, line)


def about_attack(board: AbilityBoard[PieceT], fighters: Sequence[PieceT]) -> list[Reminder]:
    """Text on the field that always holds, could change the open attack, and isn't counted in it."""
    found = []
    for piece, card, line in _lines(board):
        combat = re.search(board.cards.mechanics.combat_words, line.text.lower())
        if not line.ability:
            keyword = piece in fighters and line.mistake and len(line.text.split()) <= _KEYWORD
            if isinstance(line.due, Always) and (keyword or combat):
                found.append((piece.owner, card, line))
        elif combat and _is_uncounted(Scope(board, piece), line.ability, fighters):
            note = Line(f"Remind: {line.text.rstrip('.')} (unscanned cards aren't counted)")
            found.append((piece.owner, card, note))
    return _once_each(found)


def _is_uncounted(scope: Scope[PieceT], ability: Ability, fighters: Sequence[PieceT]) -> bool:
    """Nobody is asked about a pile for an ability that always holds."""
    return (
        isinstance(ability.trigger, Always)
        and scope.is_hidden(ability)
        and any(
            isinstance(step, Grant)
            and step.trait not in scope.board.cards.mechanics.costs
            and (isinstance(step.target, str) or any(scope.describes(step.target, each) for each in fighters))
            for step in nodes(ability.steps)
        )
    )


def about_answer(board: AbilityBoard[PieceT], involved: Sequence[PieceT]) -> list[Reminder]:
    """Reminders that a counter or a Reflex sets off, with no time to obey them before it settles."""
    return _once_each(
        [
            (piece.owner, card, line)
            for piece, card, line in _lines(board)
            for when in timings(None if line.ability else line.due)
            if isinstance(when, When)
            and when.event in board.cards.mechanics.answer_events
            and (
                isinstance(when.subject, str)
                or any(
                    Scope(board, piece).describes(when.subject, doer)
                    for each in involved
                    for doer in (each, *board.agents(each, when.event))
                )
            )
        ]
    )


def _lines(board: AbilityBoard[PieceT]) -> Iterator[tuple[PieceT, Card, Line]]:
    for piece, card in board.bearers(board.cards.index.unread):
        for line in board.cards.abilities(card).lines:
            yield piece, board.cards[card], line


def _once_each(found: list[Reminder]) -> list[Reminder]:
    return [each for number, each in enumerate(found) if each not in found[:number]]


def remind_of_attack(referee: AbilityReferee[PieceT], *fighters: PieceT) -> None:
    if referee.board.cards.index.unread:
        shown = set(referee.log.reminded)
        for seat, card, line in about_attack(referee.board, fighters):
            if (card.id, line.text) not in shown:
                show(referee, seat, card, line)


def pause(referee: AbilityReferee[PieceT], reminders: Sequence[Reminder]) -> None:
    """Holds the attack open, so that the table can correct what the reminders change."""
    if reminders:
        referee.state.reminded = referee.state.turn
        text = " ".join(f"{card.name}: {line.reminder}." for _, card, line in reminders)
        ask_word(referee, Question(reminders[0][0], text, options({"settle": "Settle it"}), notice=True))
