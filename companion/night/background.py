"""A job that runs on a thread of its own, so that nothing that it waits for holds a table up."""

import logging
import threading
from collections.abc import Callable

from ..match.table import NotSaved
from ..storage.library_file import LibraryError

log = logging.getLogger("companion")


class Background:
    def __init__(self, name: str, job: Callable[[], object], *, every: float, rest: float = 0) -> None:
        """It runs at once, when woken, and at least `every` so many seconds, with `rest` between runs."""
        self._job, self._every, self._rest = job, every, rest
        self._woken, self._closing = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def wake(self) -> None:
        self._woken.set()

    def close(self) -> None:
        self._closing.set()
        self._woken.set()

    def _run(self) -> None:
        said = ""
        while not self._closing.is_set():
            self._woken.clear()
            try:
                self._job()
                said = ""
            # The next run tries again.
            except Exception as error:
                if str(error) != said and not self._closing.is_set():
                    expected = isinstance(error, NotSaved | LibraryError | OSError)
                    log.warning("%s: %s", self._thread.name, error, exc_info=not expected)
                said = str(error)
            self._closing.wait(self._rest)
            self._woken.wait(self._every)
