"""The panel's own thread. Devices only put things in its queue, and read the scene that it publishes."""

import logging
import queue
import threading
import time
from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import get_args

from ..games.engine.seats import SEATS
from ..inputs.presses import Presses
from ..inputs.reads import LIFTED_AFTER, ReaderName, Reads
from ..match.table import Table
from ..storage.library_file import LibraryError
from ..watched import Watched
from .controls.box import NO_BOX, Box
from .controls.controls import Controls, Flash
from .controls.keys import Button, Keys, Press
from .controls.scans import scan
from .scenes import Scenes
from .screens.scene import Invitation, Objection, ScreenName

log = logging.getLogger("companion")
_LONGEST_SLEEP = 3600.0


class Panel:
    def __init__(
        self,
        table: Table,
        presses: Presses,
        invitation: Callable[[], Invitation],
        *,
        swap_energy: bool = False,
        idle_after: float = 600,
        box: Box = NO_BOX,
        repeat_windows: Mapping[ReaderName, float] | None = None,
        displays: Collection[ScreenName] = SEATS,
    ) -> None:
        self._keys = Keys()
        windows = repeat_windows or {}
        self._reads = {name: Reads(windows.get(name, LIFTED_AFTER)) for name in get_args(ReaderName)}
        self._controls = Controls(table, presses, swap_energy=swap_energy, box=box)
        self._director = Scenes(self._controls, invitation, idle_after, time.monotonic(), displays)
        self.scene = Watched(self._director.scene(time.monotonic()))
        self.scan_jobs = self._controls.scan_jobs
        self.cue = self._controls.cue
        self._inbox: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()
        for source in (table.now, table.faults, self.scan_jobs.progress, table.disagreements, table.mat):
            source.watch(self.refresh)
        self._thread = threading.Thread(target=self._run, name="panel", daemon=True)
        self._thread.start()

    # For devices, from any thread. Times are taken here, so a slow disk can't turn a tap into a hold.

    def edge(self, button: Button, down: bool) -> None:
        now = time.monotonic()
        self._inbox.put(lambda: self._presses(self._keys.edge(button, down, now), now))

    def read(self, reader: ReaderName, code: str, *, reports_lifting: bool = False) -> None:
        """A reader that reports lifting owes a `lifted` for each code, also when it is unplugged."""
        self._inbox.put(partial(self._read, reader, code, time.monotonic(), reports_lifting))

    def lifted(self, reader: ReaderName, code: str) -> None:
        self._inbox.put(partial(self._reads[reader].lifted, code))

    def refresh(self) -> None:
        self._inbox.put(_nothing)

    def catch_up(self, timeout: float = 2) -> bool:
        """Wait until the scene shows all that has happened so far."""
        done = threading.Event()
        self.refresh()
        self._inbox.put(done.set)
        return done.wait(timeout)

    def close(self) -> None:
        self._inbox.put(None)
        self._thread.join()

    def _run(self) -> None:
        while True:
            wait = min(self._keys.deadline(), self._director.deadline) - time.monotonic()
            try:
                job = self._inbox.get(timeout=max(0, min(wait, _LONGEST_SLEEP)))
            except queue.Empty:
                job = self._tick
            if job is None:
                return
            try:
                job()
                self._publish()
                if self._controls.objection:
                    self._controls.advise()
                    self._publish()
            except LibraryError as error:
                self._controls.objection = Objection("CARD LIBRARY", f"{error}.", None)
                self.refresh()
            except Exception:
                log.exception("The panel failed on one input, and carries on")

    def _publish(self) -> None:
        if (scene := self._director.scene(time.monotonic())) != self.scene.value:
            self.scene.set(scene)

    def _tick(self) -> None:
        now = time.monotonic()
        self._presses(self._keys.due(now), now)

    def _presses(self, presses: list[Press], now: float) -> None:
        for press in presses:
            self._director.touch(now)
            self._controls.press(press, now)

    def _read(self, reader: ReaderName, code: str, now: float, reports_lifting: bool) -> None:
        if self._reads[reader].is_new(code, now, reports_lifting=reports_lifting):
            self._director.touch(now)
            self._controls.flash = Flash("", now)
            scan(self._controls, reader, code)
        else:
            self._controls.flash = Flash("ALREADY READ", now)


def _nothing() -> None:
    """A job that only makes the scene be worked out again."""
