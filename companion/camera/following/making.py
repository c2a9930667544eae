"""Makes the gestures that wait into commands, once the rules allow them."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial

from ...games.abilities.runtime.board import AnyAbilityBoard
from ...games.display.views import Action
from ...games.engine.commands import Command
from ...games.engine.refusal import STALE, Refusal
from ...match.notation import Late
from ...match.snapshot import Snapshot
from ...storage.journal import Position
from . import disagreements
from .gestures import OUT_OF_ORDER, AnyMeanings, Gesture, Paper, board_at
from .ledger import Ledger
from .pairing import Pairing
from .plans import Plan, Planner
from .timeline import Timeline
from .timing import Timing

Send = Callable[[Sequence[Command | Late], int], Snapshot]  # with the seq that they are meant for


class Making:
    def __init__(
        self, meanings: AnyMeanings, pairing: Pairing, ledger: Ledger, timeline: Timeline, send: Send
    ) -> None:
        self._meanings, self._pairing, self._ledger, self._timeline = meanings, pairing, ledger, timeline
        self._send = send
        self.waiting: list[Gesture] = []
        self._planner = Planner(meanings, pairing, lambda: self.waiting)
        self._timing = Timing(timeline, self._planner)
        self._unpiled: list[Gesture] = []

    def after_undo(self) -> None:
        """What was refused may be allowed now. Whatever had begun is dropped with its first steps."""
        self.waiting = [each for each in self.waiting if each.objection and not each.asked]
        for gesture in self.waiting:
            gesture.only_offered = True

    def make_one(self, now: Snapshot, papers: Mapping[int, Paper], clock: float) -> bool:
        """The oldest that can be made. Says whether to look again."""
        assert now.position
        at = now.position
        if any(self._make_late(now, each) for each in self.waiting if each.tried < 0 and not each.asked):
            return True
        board, question = board_at(at), at.state.question
        for gesture in self.waiting:
            if not gesture.asked and gesture.paper.lying.key not in papers:
                gesture.withdraw()
        # One that was held up may be from a later turn, or from after a last blow that wasn't one.
        self.waiting = [
            each for each in self.waiting if each.lasts and (each.asked or _in_its_turn(at, each))
        ]
        for gesture in list(self.waiting) if not at.state.winner else ():
            if gesture.withdrawn and not self._stands(at, gesture):
                continue
            if question and gesture.verb != "choose" and (gesture.asked or not question.notice):
                if not gesture.only_offered:
                    gesture.asked, gesture.withdrawn, gesture.until = True, False, clock + OUT_OF_ORDER
                if self._was_pressed(board, gesture):
                    self._done(board, gesture)
                continue
            if gesture.asked:
                self._meanings.reread(board, gesture)
                gesture.wait_from(at.state)
            if gesture.tried == now.seq:
                continue
            if self._was_pressed(board, gesture):
                self._done(board, gesture)
                continue
            planned = self._planner.plan(at, gesture)
            if (not planned or planned.refusal) and (explanation := self._explanation(at, gesture)):
                explanation.doubtful, explanation.tried = False, -1
                return True
            if not planned:
                self._done(board, gesture)
                continue
            if planned.refusal or gesture.doubtful or not self._timing.in_time(now, gesture, planned, clock):
                self._object(now, gesture, planned, papers)
                continue
            after = self._sent(now, gesture, planned.commands)
            if after and planned.whole:
                self._done(board_at(after), gesture)
            elif after:
                gesture.asked, gesture.tried = True, now.seq
            return True
        return False

    def _stands(self, at: Position, gesture: Gesture) -> bool:
        """Though its card has been taken back."""
        if gesture.only_offered or self._timing.follows_the_last(gesture):
            return True
        # The attack may have been made under its hand by then, or the push may have been idle.
        if gesture.defends and at.state.attack and self._timing.follows_the_last(gesture, if_hidden=True):
            gesture.only_offered, gesture.since = True, self._timeline.last()
        return gesture.only_offered

    def _make_late(self, now: Snapshot, gesture: Gesture) -> bool:
        """A hand or glare may have hidden it while the next moves were made."""
        unmade = gesture.doubtful or gesture.only_offered or (gesture.withdrawn and not gesture.brief)
        if unmade or gesture.verb == "choose":
            return False
        # A push or a turn may be an idle one, though not from a player who plays on after the last blow.
        certain = gesture.laid or (gesture.defends and now.over)
        lines = self._timing.late(now, gesture, gesture.since) or (
            self._timing.under_hand(now, gesture) if certain else []
        )
        if not (lines and now.position):
            return False
        pressed = self._was_pressed(board_at(self._timeline.then(now, gesture.since)), gesture)
        if after := now.position if pressed else self._sent(now, gesture, lines):
            self._done(board_at(after), gesture)
            # If it was an attack, its answer may be waiting.
            for each in self.waiting:
                each.tried = -1 if each.defends else each.tried
        return True

    def _sent(self, now: Snapshot, gesture: Gesture, lines: Sequence[Command | Late]) -> Position | None:
        try:
            after = self._send(lines, now.seq)
        except Refusal as refusal:
            # Somebody pressed first, or chance fell otherwise than in the trial.
            gesture.tried = gesture.tried if refusal.rule == STALE else now.seq
            return None
        self._timeline.seen(after, gesture, lines)
        return after.position

    def _explanation(self, at: Position, refused: Gesture) -> Gesture | None:
        """A card that may have been laid, and without which this later gesture makes no sense."""
        if refused.doubtful or refused.withdrawn:
            return None
        for gesture in self.waiting[: self.waiting.index(refused)]:
            # A card may well be laid before the payment, but no attack is made before it.
            enough = not gesture.unlikely or refused.verb == "attack"
            if gesture.doubtful and enough and self._planner.making_way(at, gesture, refused):
                return gesture
        return None

    def _was_pressed(self, board: AnyAbilityBoard, gesture: Gesture) -> bool:
        lying, face, copy = gesture.paper
        return self._ledger.was_pressed(gesture.verb, lying.seat, face.id, copy, board.state.turn)

    def _done(self, board: AnyAbilityBoard, gesture: Gesture) -> None:
        self.waiting.remove(gesture)
        if gesture.verb == "energize" or gesture.spends:
            self._unpiled.append(gesture)
        # Another copy with its code may be in a pile, but this one isn't.
        if gesture.verb in ("play", "learn") or gesture in self._unpiled:
            self._pairing.unpile(gesture.paper)
        self.pile_up(board)

    def pile_up(self, board: AnyAbilityBoard) -> None:
        """A card reaches its pile only once its questions are answered."""
        while self._unpiled and not board.state.question:
            gesture = self._unpiled.pop()
            self._pairing.lay_on_pile(
                board, gesture.paper, "pay" if gesture.verb == "energize" else "discards"
            )

    def _object(self, now: Snapshot, gesture: Gesture, planned: Plan, papers: Mapping[int, Paper]) -> None:
        commands, _, refusal = planned
        harmless = gesture.verb == "activate" and refusal and not refusal.can_insist
        nudge = gesture.doubtful and refusal and not gesture.objection
        gesture.asked, gesture.tried = False, now.seq
        if harmless or nudge or gesture.verb in ("choose", "adjust"):
            self.waiting.remove(gesture)
        elif (gesture.withdrawn and not gesture.only_offered) or (gesture.doubtful and gesture.unlikely):
            gesture.objection = None
        # A Vessel is taken off before the payment that shows that its turn has begun.
        elif gesture.verb != "detach" or (now.view and now.view.active == gesture.paper.lying.seat):
            where = self._meanings.where(gesture.paper.lying)
            first: list[Action] = []
            lines = self._timing.late(now, gesture, gesture.since) or self._timing.under_hand(now, gesture)
            if lines and not gesture.doubtful:
                # The offer must outlast the push.
                if gesture.brief:
                    gesture.withdrawn = gesture.only_offered = True
                first.append(Action(f"Count it earlier: {gesture.verb}", tuple(map(str, lines))))
            elif refusal and not gesture.doubtful:
                first += self._planner.undoing(now, gesture) if self._timeline.last_was_pressed() else ()
                first += self._planner.second_copies(now, gesture, papers)
            elif planned.whole and self._timing.its_turn_is_over(now, gesture, planned):
                scan = Command("scan", gesture.paper.lying.seat, gesture.paper.ref)
                first.append(Action("Count it in its own turn", (str(Late(None, scan)),)))
            gesture.objection = cache(
                partial(disagreements.not_counted, now, gesture, where, commands, refusal, first)
            )


def _in_its_turn(at: Position, gesture: Gesture) -> bool:
    return not at.state.winner and at.state.turn <= gesture.last_turn
