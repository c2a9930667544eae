"""Whose decision it is in a match that was dealt, and which commands a player could really give."""

from ...games import play
from ...games.engine.cards import Cards
from ...games.engine.commands import Command, Ref
from ...games.engine.seats import Seat, other
from ...games.engine.state import AnyState, Question
from ...games.engine.stepping import NEXT
from ...games.game import AnyGame

ROLL = Ref("roll")
# These only save presses or give something up, and `end` would step over a payment.
_SHORT_CUTS = ("end", "declare")


def deciding(state: AnyState) -> Seat:
    if state.question:
        return state.question.seat
    return other(state.attack.seat) if state.attack else state.active


def is_chance(question: Question) -> bool:
    return any(each.answer == ROLL for each in question.options)


def dealers_answer(question: Question) -> Command | None:
    """For a question that is no decision: a coin, a die, or a notice."""
    if question.notice:
        return Command("choose", question.seat, question.on_offer)
    return Command("choose", question.seat, ROLL) if is_chance(question) else None


def answers(game: AnyGame, state: AnyState, cards: Cards) -> list[Command]:
    return sorted(play.legal_moves(game, state, cards, deciding(state)), key=lambda each: _order(each.ref))


def choices(game: AnyGame, state: AnyState, cards: Cards) -> list[Command]:
    seat = deciding(state)
    if state.question:
        return answers(game, state, cards)
    legal = [each for each in play.legal_moves(game, state, cards, seat) if each.verb not in _SHORT_CUTS]
    if state.attack:
        return legal
    # B6: a table may leave its payment unrecorded, but a player has to make it.
    return [each for each in legal if each != NEXT or not any(one.verb == "energize" for one in legal)]


def _order(ref: Ref) -> tuple[int, str, str, bool, int]:
    """A search lists its cards in the deck's order, which no player may know."""
    return len(ref.name), ref.name, ref.owner or "", ref.rear, ref.zone or 0
