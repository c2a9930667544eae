"""Values that one thread sets and others follow, without the setter ever waiting for them."""

import logging
import threading
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")
log = logging.getLogger("companion")


class Watched(Generic[T]):
    def __init__(self, value: T) -> None:
        self.value = value
        self._lock = threading.RLock()
        self._watchers: list[Callable[[], None]] = []

    def set(self, value: T) -> None:
        with self._lock:
            self.value = value
            for wake in self._watchers:
                try:
                    wake()
                # The value has changed all the same, and the others must hear of it.
                except Exception:
                    log.exception("A watcher failed")

    def watch(self, wake: Callable[[], None], *, first: bool = False) -> None:
        """`wake` runs on the setter's thread, so it must never wait."""
        with self._lock:
            self._watchers.insert(0 if first else len(self._watchers), wake)


class Faults(Watched[dict[str, str]]):
    """What is wrong now, by the part at fault. Each fault is logged as it comes and as it goes."""

    def __init__(self) -> None:
        super().__init__({})

    def report(self, part: str, message: str) -> None:
        with self._lock:
            if self.value.get(part) != message:
                log.warning("%s: %s", part, message)
                self.set({**self.value, part: message})

    def clear(self, part: str) -> None:
        with self._lock:
            if part in self.value:
                log.warning("%s: working again", part)
                self.set({key: message for key, message in self.value.items() if key != part})
