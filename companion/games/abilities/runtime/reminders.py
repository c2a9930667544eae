"""Tells the table, at the right moment, of text that it must carry out by hand."""

import re
from collections.abc import Sequence

from ...engine.cards import Card
from ...engine.questions import ask_word, options
from ...engine.seats import Seat
from ...engine.state import PieceT, Question
from ..tree import Always, Line, When
from .board import AbilityBoard
from .compiled import timings
from .referee import AbilityReferee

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


def about_attack(
    board: AbilityBoard[PieceT], fighters: Sequence[PieceT], *, answered: bool = False
) -> list[tuple[Seat, Card, Line]]:
    """The reminders on the field that could change the open attack."""
    mechanics, found = board.cards.mechanics, []
    for piece, card in board.bearers(board.cards.index.unread):
        for line in board.cards.abilities(card).lines:
            if line.ability:
                continue
            keyword = piece in fighters and line.mistake and len(line.text.split()) <= _KEYWORD
            standing = isinstance(line.due, Always) and (
                keyword or re.search(mechanics.combat_words, line.text.lower())
            )
            whens = [each for each in timings(line.due) if isinstance(each, When)] if answered else []
            if standing or any(
                when.event in mechanics.answer_events
                and (piece in fighters or getattr(when.subject, "pick", "") != "this")
                for when in whens
            ):
                found.append((piece.owner, board.cards[card], line))
    return [each for number, each in enumerate(found) if each not in found[:number]]


def remind_of_attack(referee: AbilityReferee[PieceT], *fighters: PieceT) -> None:
    if referee.board.cards.index.unread:
        shown = set(referee.log.reminded)
        for seat, card, line in about_attack(referee.board, fighters):
            if (card.id, line.text) not in shown:
                show(referee, seat, card, line)


def pause(referee: AbilityReferee[PieceT], reminders: Sequence[tuple[Seat, Card, Line]]) -> None:
    """Holds the attack open, so that the table can correct what the reminders change."""
    if reminders:
        referee.state.reminded = referee.state.turn
        text = " ".join(f"{card.name}: {line.reminder}." for _, card, line in reminders)
        ask_word(referee, Question(reminders[0][0], text, options({"settle": "Settle it"}), notice=True))
