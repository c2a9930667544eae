"""Which answer a command gives to the open question."""

from msgspec.structs import replace

from . import copies, piles
from .board import AnyBoard
from .commands import Command, Ref
from .numbers import whole
from .referee import Referee
from .refusal import UNANSWERED, Refusal
from .seats import Seat
from .state import Option, PieceT, Question


def answer_in(board: AnyBoard, question: Question, command: Command) -> Ref:
    asked = board.state.agenda[0] if board.state.agenda and not board.state.effects else None
    if command.verb == "next":
        return question.on_offer
    if command.verb == "scan" and not (asked or question.no_card or command.ref.unscanned):
        # A target may be shown to either reader. Of like copies, the one on that side is meant.
        card = board.cards.find(command.ref.name)
        mine = [each.answer for each in question.options if each.answer.owner == command.seat]
        return (
            replace(command.ref, owner=command.seat) if card.id in (ref.name for ref in mine) else command.ref
        )
    if command.seat == question.seat:
        if command.verb == "choose":
            return command.ref
        if asked and command.verb == asked.verb and command.word:
            return Ref(command.word)
    raise Refusal(UNANSWERED, f"{board.who(question.seat)} must answer first: {question.text}")


def narrowed(board: AnyBoard, question: Question, scan: Command) -> Question | None:
    """A scanned target that could be one of several unlike copies."""
    if scan.verb != "scan" or not copies.asks(scan) or not board.state.effects or scan.ref.unscanned:
        return None
    offered = [each.answer for each in question.options]
    fitting = board.copies(scan.ref, [piece for piece in board.state.pieces if board.ref(piece) in offered])
    # The chooser shows either side's card to their own reader. The other seat's reader means that seat's.
    if scan.by != question.seat:
        fitting = [piece for piece in fitting if piece.owner == scan.by] or fitting
    if not copies.unlike(board, fitting):
        return None
    return replace(copies.question(board, scan, fitting), seat=question.seat)


def options(labels: dict[str, str]) -> tuple[Option, ...]:
    """From each answer's word and its label."""
    return tuple(Option(label, Ref(word)) for word, label in labels.items())


def word_in(question: Question, answer: Ref) -> str | None:
    word = answer.name.lower()
    return word if any(each.answer.name == word for each in question.options) else None


def card_in(question: Question, answer: Ref) -> str | None:
    return answer.name if any(each.answer.name == answer.name for each in question.options) else None


def number_in(question: Question, answer: Ref) -> int | None:
    number = whole(answer.name)
    return number if number is None or question.most is None or number <= question.most else None


def misfit(question: Question) -> Refusal:
    """For an answer that is neither one of its words nor a number that will do."""
    words = " or ".join(each.answer.name for each in question.options)
    number = "a number" if question.most is None else f"a number from 0 to {question.most}"
    return Refusal(UNANSWERED, f"{question.text} Choose {words or number}")


def ask_word(referee: Referee[PieceT], question: Question) -> str:
    if (word := word_in(question, referee.ask(question))) is None:
        raise misfit(question)
    return word


def ask_number(referee: Referee[PieceT], question: Question) -> int:
    if (number := number_in(question, referee.ask(question))) is None:
        raise misfit(question)
    return number


def besides(fixed: object) -> str:
    """Ends a question about a cost such as “X + 1”."""
    return f" besides the {fixed}" if fixed else ""


def ask_cost(referee: Referee[PieceT], command: Command, text: str, most: int | None = None) -> bool:
    """For a cost that a sheet couldn't give as a number. If it had to ask, the move is made again with it."""
    if "cost" in command.options:
        return False
    question = Question(
        command.by, text, step=1, most=None if most is None or command.forced else max(0, most)
    )
    referee.then(replace(command, options={**command.options, "cost": str(ask_number(referee, question))}))
    return True


def which_discard(board: AnyBoard, seat: Seat, cards: list[str]) -> Question:
    listed = tuple(Option(board.card(card).name, Ref(card)) for card in cards)
    return Question(seat, "Which card is discarded?", listed, private=True)


def ask_discard(referee: Referee[PieceT], command: Command, seat: Seat, count: int) -> bool:
    """If it had to ask, that card is put first in the hand, and the task is done again."""
    picked = command.said("picked")
    if not (cards := piles.next_discard(referee.state, seat, count, picked)):
        return False
    question = which_discard(referee.board, seat, cards)
    if (card := card_in(question, referee.ask(question))) is None:
        raise misfit(question)
    referee.state[seat].hand.bring_forward(card, picked)
    referee.then(replace(command, options={**command.options, "picked": str(picked + 1)}))
    return True
