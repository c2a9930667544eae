"""Puts a move together with the steps that lead to it, and has the rules try them all before any is made."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from ...games import play
from ...games.abilities.runtime.board import AnyAbilityBoard
from ...games.display.views import Action
from ...games.engine.commands import Command
from ...games.engine.refusal import Refusal
from ...games.engine.state import Piece
from ...games.engine.stepping import NEXT
from ...match.snapshot import Snapshot
from ...match.trials import trial
from ...storage.journal import Position
from .gestures import AnyMeanings, Gesture, Paper, action, board_at
from .pairing import Pairing

_LONGEST = 40  # steps and answers
_ON_PILES = {"pay": "energize", "energy": "play"}


class Plan(NamedTuple):
    commands: list[Command]  # as far as a question, the end of the match or the refusal
    whole: bool  # the move itself is among them
    refusal: Refusal | None = None


class Planner:
    def __init__(
        self, meanings: AnyMeanings, pairing: Pairing, waiting: Callable[[], Sequence[Gesture]]
    ) -> None:
        self._meanings, self._pairing, self._waiting = meanings, pairing, waiting

    def plan(self, at: Position, gesture: Gesture) -> Plan | None:
        if (command := self._command(at, board_at(at), gesture)) is None:
            return None
        step = partial(self._meanings.step, command=command, waiting=self._waiting())
        return _with_steps(at, command, (lambda _: None) if gesture.verb == "choose" else step)

    def making_way(self, at: Position, first: Gesture, refused: Gesture) -> list[Command]:
        """The commands of the first, if the other is allowed after them."""
        planned = self.plan(at, first)
        if not planned or planned.refusal or not (after := trial(at, planned.commands)):
            return []
        then = self.plan(at._replace(state=after.state), refused)
        return planned.commands if then and not then.refusal else []

    def _command(self, at: Position, board: AnyAbilityBoard, gesture: Gesture) -> Command | None:
        piece = None if gesture.second else self._pairing.piece(board, gesture.paper)
        if gesture.verb == "choose":
            return piece and _target(at, board, piece, removed=not gesture.paper.lying.tilted)
        if gesture.verb == "adjust":
            return piece and self._meanings.adjustment(board, gesture.paper, piece)
        if gesture.verb == "attach":
            piece = self._pairing.nearest(board, gesture.paper)
        return self._meanings.command(board, gesture, piece)

    def undoing(self, now: Snapshot, refused: Gesture) -> Iterator[Action]:
        """The repair for a press that came too early."""
        if now.position and 0 < now.undo < len(now.states) and not now.just_replaced:
            planned = self.plan(now.position._replace(state=now.states[-1 - now.undo]), refused)
            if planned and not planned.refusal:
                undo = Command("undo", number=now.undo)
                yield action("Undo the last press, and count it", undo, *planned.commands)

    def second_copies(self, now: Snapshot, refused: Gesture, papers: Mapping[int, Paper]) -> Iterator[Action]:
        """The repairs for a copy that wasn't seen, as it lies exactly on the last."""
        for paper in papers.values():
            card, verb = paper.lying, _ON_PILES.get(paper.lying.place)
            if now.position and verb and not (card.covered or self._pairing.is_numbered(paper)):
                second = Gesture(verb, paper, laid=True, second=True)
                if commands := self.making_way(now.position, second, refused):
                    who, does = (
                        board_at(now.position).who(card.seat),
                        "paid" if verb == "energize" else "played",
                    )
                    yield action(f"{who} {does} a second {paper.face.name}", *commands)


def _with_steps(at: Position, move: Command, step: Callable[[AnyAbilityBoard], Command | None]) -> Plan:
    game, cards, state = at.match.game, at.match.cards, at.state
    commands: list[Command] = []
    before_question = None
    for _ in range(_LONGEST):
        # Beyond a question, the answer on offer stands in for the one that the table will give.
        guessing = bool(state.question and commands)
        command = NEXT if guessing else step(game.board(state, cards)) or move
        commands.append(command)
        try:
            state = play.apply(game, state, cards, command).state
        except Refusal as refusal:
            if guessing:
                break
            return Plan(before_question or commands, False, refusal)
        if command is move or state.winner:
            return Plan(before_question or commands, command is move and before_question is None)
        if state.question and before_question is None:
            before_question = list(commands)
    return Plan(before_question or [], False)


def _target(at: Position, board: AnyAbilityBoard, piece: Piece, *, removed: bool) -> Command | None:
    """A card that is put with the discards is chosen only if that is what would become of it."""
    question = at.state.question
    if not question or not question.on_field:
        return None
    answer = Command("choose", question.seat, board.ref(piece))
    if not removed:
        return answer
    after = trial(at, [answer])
    return answer if after and all(each.uid != piece.uid for each in after.state.pieces) else None
