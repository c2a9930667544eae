"""One step of an ability as it is played: its questions, and its explanations."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Generic, TypeVar

from msgspec.structs import replace

from ...engine.commands import Ref
from ...engine.questions import misfit, number_in, options, word_in
from ...engine.refusal import Refusal
from ...engine.seats import Seat
from ...engine.state import Pending, PieceT, Question
from ..tree import Amount, Condition, May, Selector, Step
from ..vocabulary import Vocabulary
from .referee import AbilityReferee
from .scope import Scope

if TYPE_CHECKING:
    from ..language.printer import Printer

T = TypeVar("T")


def _printer(vocabulary: Vocabulary) -> "Printer":
    from ..language.printer import Printer

    return Printer(vocabulary)


@lru_cache(maxsize=256)
def _worded(vocabulary: Vocabulary, step: Step) -> str:
    return _printer(vocabulary).step(step)


class Resolution(Generic[PieceT]):
    """A step runs again from its start after each answer, so it asks all before it changes anything."""

    def __init__(self, referee: AbilityReferee[PieceT], pending: Pending) -> None:
        self.referee = referee
        self.board = referee.board
        self.pending = pending
        self.card = referee.board.cards[pending.card]
        self.scope = Scope.of(referee.board, pending)
        self.in_price = False
        self.optional = False  # a “may” is put as this step's own question
        self.declined = False
        self._recalled = 0

    @cached_property
    def printer(self) -> "Printer":
        return _printer(self.board.cards.vocabulary)

    def explain(self, what: str, kind: str = "effect") -> None:
        # A display has no room for a name twice over.
        text = f"{what}." if what.startswith(f"{self.card.name} ") else f"{self.card.name}: {what}."
        self.referee.log.say(kind, text, text, self.pending.seat, self.card.id)

    def result(self, moved: int, wanted: int) -> None:
        self.pending.results |= {"moved": moved, "done": int(moved >= wanted)}

    def title(self, step: Step) -> str:
        """As a question, in words that suit whoever is asked."""
        if isinstance(step, May) and step.who != "you":
            asked = self.board.who(self.scope.seats(step.who)[0])
            does = ", ".join(map(self.printer.step, step.steps))
            return f"{self.card.name}: {does.replace('your opponent', asked)}"
        target = getattr(step, "target", None)
        if isinstance(target, Selector) and (target.chooser, target.side) == ("opponent", "enemy"):
            step = replace(step, target=replace(target, chooser="you", side="own"))
        return f"{self.card.name}: {_worded(self.board.cards.vocabulary, step)}"

    def recall(self, meant: Callable[[Ref], T | None]) -> T | None:
        """The answer that was given here before, unless a correction has since made it unfit."""
        answers = self.pending.answers
        found = meant(answers[self._recalled]) if self._recalled < len(answers) else None
        if found is None:
            del answers[self._recalled :]
        else:
            self._recalled += 1
        return found

    def note(self, answer: Ref) -> None:
        self.pending.answers.append(answer)
        self._recalled += 1

    def ask(
        self,
        question: Question,
        meant: Callable[[Ref], T | None],
        *,
        roll: Callable[[float], Ref] | None = None,
        refusal: Callable[[Ref], Refusal] | None = None,
    ) -> T:
        """`roll` gives the answer when the table leaves it to chance."""
        if (found := self.recall(meant)) is not None:
            return found
        answer = self.referee.ask(question)
        if roll and answer.name.lower() == "roll":
            answer = self.referee.rolled = roll(self.referee.luck)
        if (found := meant(answer)) is None:
            raise refusal(answer) if refusal else misfit(question)
        self.note(answer)
        return found

    def ask_word(self, seat: Seat, text: str, labels: dict[str, str]) -> str:
        question = Question(seat, text, options(labels), no_card=True)
        return self.ask(question, lambda answer: word_in(question, answer))

    def ask_number(self, seat: Seat, text: str, most: int | None = None) -> int:
        question = Question(seat, text, step=1, most=most, no_card=True)
        return self.ask(question, lambda answer: number_in(question, answer))

    def amount(self, amount: Amount) -> int:
        """The table is asked for what only it can see."""
        if amount.for_each is None or not self.scope.is_hidden(amount.for_each):
            return self.scope.amount(amount)
        text = f"{self.card.name}: what is {self.printer.measure(amount.for_each)}?"
        return self.scope.amount(amount, self.ask_number(self.pending.seat, text))

    def holds(self, conditions: tuple[Condition, ...]) -> bool:
        hidden = [each for each in conditions if self.scope.is_hidden(each)]
        if not self.scope.holds(tuple(each for each in conditions if each not in hidden)):
            return False
        for each in hidden:
            text = f"{self.card.name}: {self.printer.condition(each)}?"
            if self.ask_word(self.pending.seat, text, {"yes": "Yes", "no": "No"}) == "no":
                return False
        return True
