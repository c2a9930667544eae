"""One run: it plays a plan, says how far it has come, and has results at any moment."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import closing
from typing import NamedTuple

from .at_the_table import NO_MATCHES, AtTheTable
from .figures import Figures
from .notation import Notation
from .plan import Plan
from .records import Round
from .results import Results
from .samples import Samples
from .summary import summed_up
from .workers import rounds

_TOO_SOON = 1.0  # seconds of play before the time left means anything


class Progress(NamedTuple):
    """In matches, of all variants together."""

    done: int
    total: int
    seconds_left: int | None


class Run:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.samples = Samples(plan)
        self._ended_by = ""  # if it ended early and nobody asked it to
        self._figures = [Figures(plan) for _ in plan.variants]
        self._done = self._failed = 0
        self._first_failure = ""
        self._first_at = self._last_at = 0.0
        self._stopped = False  # a plain flag, as a signal handler sets it
        self._lock = threading.Lock()

    def stop(self, why: str = "") -> None:
        self._ended_by, self._stopped = self._ended_by or why, True

    def play(
        self,
        jobs: int,
        each: Callable[[Round], None] = lambda _: None,
        *,
        notation: Notation | None = None,
        background: bool = False,
    ) -> None:
        """Until the plan is played or it is stopped. `each` is told of every match, in order."""
        source = rounds(self.plan, jobs, lambda: self._stopped, notation=notation, background=background)
        try:
            with closing(source):
                for played in source:
                    self._add(played)
                    each(played)
        except BrokenExecutor:
            self.stop("A process that was playing was ended, perhaps for want of memory")

    def _add(self, played: Round) -> None:
        with self._lock:
            self._done, self._last_at = self._done + 1, time.monotonic()
            self._first_at = self._first_at or self._last_at
            if played.failure:
                self._failed += 1
                self._first_failure = self._first_failure or f"match {played.number + 1}: {played.failure}"
                return
            for figures, record in zip(self._figures, played.records, strict=True):
                figures.add(self.plan.fixture(played.number), played.records[0], record)
            self.samples.add(played)

    @property
    def failed(self) -> bool:
        return bool(self._ended_by or self._failed)

    @property
    def progress(self) -> Progress:
        """The pace is counted from the first match, as the workers take a while to start."""
        done, size, variants = self._done, self.plan.size, len(self.plan.variants)
        spent = self._last_at - self._first_at
        left = round(spent / (done - 1) * (size - done)) if done > 1 and spent >= _TOO_SOON else None
        return Progress(done * variants, size * variants, left)

    def results(self, table: AtTheTable = NO_MATCHES) -> Results:
        with self._lock:
            warnings = [self._ended_by] if self._ended_by else []
            if self._failed:
                count = f"{self._failed:,} of the matches"
                warnings.append(f"The companion failed in {count}, which are left out; {self._first_failure}")
            samples = [kept.sample(self.plan) for kept in self.samples.kept]
            return summed_up(self.plan, self._figures, samples, warnings, table)
