"""Values that one thread sets and others follow, without the setter ever waiting for them."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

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
                wake()

    def watch(self, wake: Callable[[], None]) -> None:
        """`wake` runs on the setter's thread, so it must only signal or enqueue."""
        with self._lock:
            self._watchers.append(wake)

    def unwatch(self, wake: Callable[[], None]) -> None:
        with self._lock:
            self._watchers.remove(wake)


@contextmanager
def changes(*sources: Watched[Any]) -> Iterator[threading.Event]:
    """An event that is set whenever one of the sources is."""
    changed = threading.Event()
    for source in sources:
        source.watch(changed.set)
    try:
        yield changed
    finally:
        for source in sources:
            source.unwatch(changed.set)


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
