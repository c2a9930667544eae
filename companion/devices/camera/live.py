"""Follows a camera into the table. One thread takes its frames, and another looks at the newest."""

import logging
import math
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from itertools import islice
from typing import NamedTuple

from ... import memory
from ...camera import CameraError
from ...camera.following.follower import Follower, submit
from ...camera.following.gestures import Paper
from ...camera.following.ledger import Ledger
from ...camera.lying import Lying
from ...camera.recordings import RATE
from ...camera.seeing.advice import advice
from ...camera.seeing.frame import BadFrame, Frame, Pixels
from ...camera.seeing.overhead import Overhead
from ...games.display.views import Disagreement
from ...games.engine.commands import Command
from ...match.notation import Late
from ...match.snapshot import Snapshot
from ...match.table import NotSaved, Table
from ...panel.controls.cues import cue_for
from ...panel.panel import Panel
from ..worker import Worker
from .sources import Frames

PART = "Camera"
BLIND_AFTER = 4.0  # seconds without the mat, which an arm or a knock doesn't take
_ADVISE_EVERY = 2.0
log = logging.getLogger("companion")


class Look(NamedTuple):
    """The newest frame and what was made of it, for the set-up page. It is kept nowhere else."""

    frame: Frame
    to_frame: Pixels | None  # if the mat was found
    game: str
    marks: Iterable[int]
    cards: Sequence[Lying]
    advice: Callable[[], list[str]]


class Camera(Worker):
    def __init__(self, frames: Callable[[], Frames], table: Table, panel: Panel, *, once: bool) -> None:
        """With `once`, the frames are a recording's, and are not begun again."""
        super().__init__(PART, table.faults)
        self._frames, self._table, self._panel, self._once = frames, table, panel, once
        self._ledger, self._overhead = Ledger(table), Overhead()
        self._follower = Follower(table, self._ledger, self._send)
        self._newest: tuple[Frame, float] | None = None
        self._turn = threading.Condition()
        self._looking = threading.Thread(target=self._look_on, name="camera follower", daemon=True)
        self._lost = True
        self._found = self._advised = -math.inf
        self.look: Look | None = None
        self.ended = False

    @property
    def papers(self) -> dict[int, Paper]:
        return self._follower.papers

    def start(self) -> None:
        memory.reuse_frames()
        self._looking.start()
        super().start()

    def close(self) -> None:
        super().close()
        with self._turn:
            self._turn.notify_all()
        self._looking.join()
        self._table.interpreter = self._ledger.presses
        self._forget()

    def work(self) -> None:
        try:
            with closing(self._recording() if self._once else self._frames()) as frames:
                for frame, at in frames:
                    with self._turn:
                        # A recording loses no frame to a slow machine.
                        self._turn.wait_for(
                            lambda: not (self._once and self._newest) or self.closing.is_set()
                        )
                        if self.closing.is_set():
                            return
                        if self._lost:
                            self._lost, self._found = False, at
                        self._newest = frame, at
                        self._turn.notify_all()
        except Exception:
            with self._turn:
                self._lost, self._newest = True, None
                self._forget()
            raise
        with self._turn:
            self._turn.wait_for(lambda: not self._newest or self.closing.is_set())
            self.ended = True
            self._show("", ())
        self.closing.wait()

    def _recording(self) -> Frames:
        """It stands at its first frame until there is a match to follow it into."""
        if not self._in_play():
            with closing(self._frames()) as frames:
                first = list(islice(frames, 1))
            while not (self._in_play() or self.closing.wait(1 / RATE)):
                yield from first
        yield from self._frames()

    def _in_play(self) -> bool:
        view = self._table.now.value.view
        return bool(view and not view.winner)

    def explain(self, error: Exception) -> str:
        why = str(error) if isinstance(error, CameraError) else f"it has failed ({error})"
        return f"{why}. Play on with the buttons"

    def _forget(self) -> None:
        self.look = None
        self._show("", ())

    def _show(self, mat: str, disagreements: tuple[Disagreement, ...]) -> None:
        if mat != self._table.mat.value:
            self._table.mat.set(mat)
        if disagreements != self._table.disagreements.value:
            self._table.disagreements.set(disagreements)

    def _look_on(self) -> None:
        while True:
            with self._turn:
                self._turn.wait_for(lambda: self._newest or self.closing.is_set())
                newest, self._newest = self._newest, None
                self._turn.notify_all()
            if self.closing.is_set() or not newest:
                return
            try:
                self._follow(*newest)
            # The table shows a disk that refuses, and the gesture waits.
            except (BadFrame, NotSaved):
                pass
            except Exception:
                log.exception("The camera failed on one frame, and starts afresh")
                self._overhead, self._follower = Overhead(), Follower(self._table, self._ledger, self._send)
                self.closing.wait(1)

    def _follow(self, frame: Frame, at: float) -> None:
        seen, mat = self._overhead.look(frame, at), self._overhead.mat
        found = mat.found
        if seen:
            self._follower.follow(seen, at)
        cards = seen.cards if seen else ()
        look = Look(
            frame,
            mat.to_frame if found else None,
            mat.game,
            mat.marks,
            cards,
            lambda: advice(frame, mat, found=found),
        )
        blind = not found and at - self._found > BLIND_AFTER
        why = look.advice() if blind and at - self._advised > _ADVISE_EVERY else None
        with self._turn:
            if self._lost:
                return
            self.look = look
            if found:
                self._found = at
                self.faults.clear(PART)
            elif why:
                self._advised = at
                self.faults.report(PART, why[0])
            if blind or self.ended:
                self._show("", ())
            else:
                self._show(mat.game, self._follower.disagreements)

    def _send(self, commands: Sequence[Command | Late], seq: int) -> Snapshot:
        if cue := cue_for(after := submit(self._table, commands, seq)):
            self._panel.cue.set(cue)
        return after
