"""A device's own thread, which keeps trying whatever goes wrong."""

import logging
import threading
from abc import ABC, abstractmethod

from ..watched import Faults

RETRY_EVERY = 1.0
log = logging.getLogger("companion")


class Mendable(Exception):
    """A fault whose cure is known."""

    def __init__(self, reason: str, fix: str) -> None:
        super().__init__(f"{reason}; {fix}")
        self.reason, self.fix = reason, fix


class Worker(ABC):
    def __init__(self, part: str, faults: Faults) -> None:
        self.part = part
        self.faults = faults
        self.closing = threading.Event()
        self._thread = threading.Thread(target=self._keep_going, name=part, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self.closing.set()

    def close(self) -> None:
        self.stop()
        self._thread.join(timeout=0.5)

    def _keep_going(self) -> None:
        while not self.closing.is_set():
            try:
                self.work()
            # The libraries raise many unrelated types for one loose wire.
            except Exception as error:
                log.debug("%s failed", self.part, exc_info=True)
                self.faults.report(self.part, self.explain(error))
                self.closing.wait(RETRY_EVERY)

    @abstractmethod
    def work(self) -> None:
        """Open the device, clear its fault, and serve it until `closing` is set."""

    @abstractmethod
    def explain(self, error: Exception) -> str:
        """What went wrong, for somebody holding a screwdriver."""
