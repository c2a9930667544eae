"""Makes the gestures that wait into commands, once the rules allow them."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial

from ...games.abilities.runtime.board import AnyAbilityBoard
from ...games.engine.commands import Command
from ...games.engine.refusal import STALE, Refusal
from ...games.engine.state import Piece
from ...match.notation import Late
from ...match.snapshot import Snapshot
from ...match.trials import trial
from ...storage.journal import Position
from . import disagreements
from .gestures import OUT_OF_ORDER, AnyMeanings, Gesture, Paper, board_at
from .ledger import Ledger
from .pairing import Pairing
from .plans import Plan, plan
from .timeline import Timeline, attack_of

Send = Callable[[Sequence[Command | Late], int], Snapshot]  # with the seq that they are meant for


class Making:
    def __init__(
        self, meanings: AnyMeanings, pairing: Pairing, ledger: Ledger, timeline: Timeline, send: Send
    ) -> None:
        self._meanings, self._pairing, self._ledger, self._timeline = meanings, pairing, ledger, timeline
        self._send = send
        self.waiting: list[Gesture] = []
        self._unpiled: list[Gesture] = []

    def make_one(self, now: Snapshot, papers: Mapping[int, Paper], clock: float) -> bool:
        """The oldest that can be made. Says whether to look again."""
        assert now.position
        at = now.position
        if any(self._make_late(now, each) for each in self.waiting if each.tried < 0 and not each.asked):
            return True
        board, question = board_at(at), at.state.question
        self.waiting = [each for each in self.waiting if _still_waits(at, each, papers)]
        for gesture in list(self.waiting):
            if question and gesture.verb != "choose" and (gesture.asked or not question.notice):
                gesture.asked, gesture.until = True, clock + OUT_OF_ORDER
                if self._was_pressed(board, gesture):
                    self._done(board, gesture)
                continue
            if gesture.tried == now.seq:
                continue
            if self._was_pressed(board, gesture) or not (planned := self._plan(at, gesture)):
                self._done(board, gesture)
                continue
            if planned.refusal and (explanation := self._explanation(at, gesture)):
                explanation.doubtful, explanation.tried = False, -1
                return True
            if planned.refusal or gesture.doubtful or not self._in_time(now, gesture, clock):
                self._object(now, gesture, planned)
                continue
            after = self._sent(now, gesture, planned.commands)
            if after and planned.whole:
                self._done(board_at(after), gesture)
            elif after:
                gesture.asked, gesture.tried = True, now.seq
            return True
        return False

    def _make_late(self, now: Snapshot, gesture: Gesture) -> bool:
        """A hand or glare may have hidden it while the next moves were made."""
        then = self._timeline.then(now, gesture.since)
        if then.state is now.states[-1] or gesture.doubtful or gesture.verb == "choose":
            return False
        planned = self._plan(then, gesture)
        if not (lines := self._timeline.late(now, gesture.since, planned) if planned else []):
            return False
        after = (
            now.position if self._was_pressed(board_at(then), gesture) else self._sent(now, gesture, lines)
        )
        if after:
            self._done(board_at(after), gesture)
        return True

    def _sent(self, now: Snapshot, gesture: Gesture, lines: Sequence[Command | Late]) -> Position | None:
        try:
            after = self._send(lines, now.seq)
        except Refusal as refusal:
            # Somebody pressed first, or chance fell otherwise than in the trial.
            gesture.tried = gesture.tried if refusal.rule == STALE else now.seq
            return None
        self._timeline.seen(after, gesture.since, lines)
        return after.position

    def _plan(self, at: Position, gesture: Gesture) -> Plan | None:
        if (command := self._command(at, board_at(at), gesture)) is None:
            return None
        step = partial(self._meanings.step, command=command, waiting=self.waiting)
        return plan(at, command, (lambda _: None) if gesture.verb == "choose" else step)

    def _in_time(self, now: Snapshot, gesture: Gesture, clock: float) -> bool:
        """A turn or a push means something only at its own moment."""
        if gesture.laid or gesture.asked:
            return True
        answered = attack_of(self._timeline.then(now, gesture.since).state)
        if gesture.verb in ("counter", "reflex") and answered not in (None, attack_of(now.states[-1])):
            return False
        return clock <= gesture.until or self._timeline.latest <= gesture.since + OUT_OF_ORDER

    def _explanation(self, at: Position, refused: Gesture) -> Gesture | None:
        """A card that may have been laid, and without which this later gesture makes no sense."""
        for gesture in self.waiting[: self.waiting.index(refused)]:
            if (
                gesture.doubtful
                and (first := self._plan(at, gesture))
                and (after := trial(at, first.commands))
            ):
                then = self._plan(at._replace(state=after.state), refused)
                if then and not (first.refusal or then.refusal or refused.doubtful):
                    return gesture
        return None

    def _was_pressed(self, board: AnyAbilityBoard, gesture: Gesture) -> bool:
        lying, face, copy = gesture.paper
        return self._ledger.was_pressed(gesture.verb, lying.seat, face.id, copy, board.state.turn)

    def _done(self, board: AnyAbilityBoard, gesture: Gesture) -> None:
        self.waiting.remove(gesture)
        face = gesture.paper.face
        spent = face.kind in ("ally", "reflex") or getattr(face, "duration", "") == "temporary"
        if gesture.verb == "energize" or (spent and gesture.verb in ("play", "use", "reflex")):
            self._pairing.unpile(gesture.paper)
            self._unpiled.append(gesture)
            self.pile_up(board)

    def pile_up(self, board: AnyAbilityBoard) -> None:
        """A card reaches its pile only once its questions are answered."""
        while self._unpiled and not board.state.question:
            gesture = self._unpiled.pop()
            self._pairing.lay_on_pile(
                board, gesture.paper, "pay" if gesture.verb == "energize" else "discards"
            )

    def _command(self, at: Position, board: AnyAbilityBoard, gesture: Gesture) -> Command | None:
        piece = None if gesture.second else self._pairing.piece(board, gesture.paper)
        if gesture.verb == "choose":
            return piece and _target(at, board, piece, removed=not gesture.paper.lying.tilted)
        if gesture.verb == "adjust":
            return piece and self._meanings.adjustment(board, gesture.paper, piece)
        if gesture.verb == "attach":
            piece = self._pairing.nearest(board, gesture.paper)
        return self._meanings.command(board, gesture, piece)

    def _object(self, now: Snapshot, gesture: Gesture, planned: Plan) -> None:
        commands, _, refusal = planned
        harmless = gesture.verb == "activate" and refusal and not refusal.can_insist
        nudge = gesture.doubtful and refusal and not gesture.objection
        gesture.asked, gesture.tried = False, now.seq
        if harmless or nudge or gesture.verb in ("choose", "adjust"):
            self.waiting.remove(gesture)
        # A Vessel is taken off before the payment that shows that its turn has begun.
        elif gesture.verb != "detach" or (now.view and now.view.active == gesture.paper.lying.seat):
            where = self._meanings.where(gesture.paper.lying)
            gesture.objection = cache(
                partial(disagreements.not_counted, now, gesture, where, commands, refusal)
            )


def _still_waits(at: Position, gesture: Gesture, papers: Mapping[int, Paper]) -> bool:
    if at.state.winner or at.state.turn > gesture.last_turn:
        return False
    return gesture.asked or gesture.paper.lying.key in papers


def _target(at: Position, board: AnyAbilityBoard, piece: Piece, *, removed: bool) -> Command | None:
    """A card that is put with the discards is chosen only if that is what would become of it."""
    question = at.state.question
    if not question or not any(each.answer.zone is not None for each in question.options):
        return None
    answer = Command("choose", question.seat, board.ref(piece))
    if not removed:
        return answer
    after = trial(at, [answer])
    return answer if after and all(each.uid != piece.uid for each in after.state.pieces) else None
