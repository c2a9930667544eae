"""Values that one thread sets and others follow, without the setter ever waiting for them."""

import logging
import queue
import threading
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

T = TypeVar("T")
log = logging.getLogger("companion")

_MOST_BEHIND = 100  # values; watchers that are further behind skip the oldest


def _surviving(watcher: Callable[..., object], *arguments: object) -> None:
    try:
        watcher(*arguments)
    # The value changes all the same, and the others must hear of it.
    except Exception:
        log.exception("A watcher failed")


class Publisher:
    """Runs watchers in order on a thread of its own, which starts when there is first one to run."""

    def __init__(self) -> None:
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="publisher", daemon=True)
        self._unstarted = threading.Lock()

    def put(self, job: Callable[[], None]) -> None:
        self._jobs.put(job)
        if self._unstarted.acquire(blocking=False):
            self._thread.start()

    def catch_up(self, timeout: float) -> bool:
        done = threading.Lock()
        done.acquire()
        self.put(done.release)
        return done.acquire(timeout=timeout)

    def close(self) -> None:
        self._jobs.put(None)

    def _run(self) -> None:
        while job := self._jobs.get():
            job()


class Watched(Generic[T]):
    """`value` is the newest. `published` is the one that the watchers are hearing of, or last heard of."""

    def __init__(self, value: T, publisher: Publisher | None = None) -> None:
        self.value = self.published = value
        self._publisher = publisher
        self._unpublished: deque[T] = deque(maxlen=_MOST_BEHIND)
        self._lock = threading.RLock()
        self._watchers: tuple[Callable[[], None], ...] = ()
        self._preparers: tuple[Callable[[T], object], ...] = ()

    def set(self, value: T) -> None:
        with self._lock:
            self.value = value
            self._unpublished.append(value)
            if self._publisher and self._watchers:
                self._publisher.put(self._publish)
            else:
                self._publish()

    def watch(self, wake: Callable[[], None], *, first: bool = False) -> None:
        """With no publisher, `wake` runs on the setter's thread, and so must never wait."""
        with self._lock:
            self._watchers = (wake, *self._watchers) if first else (*self._watchers, wake)

    def prepare_with(self, prepare: Callable[[T], object]) -> None:
        """For work that a watcher would do anyway. It must show nothing, as the value may never be set."""
        with self._lock:
            self._preparers += (prepare,)

    def expect(self, value: T) -> None:
        """Has the publisher prepare for it, while the setter waits for the disk."""
        if self._publisher:
            for prepare in self._preparers:
                self._publisher.put(partial(_surviving, prepare, value))

    def _publish(self) -> None:
        if not self._unpublished:
            return
        self.published = self._unpublished.popleft()
        for wake in self._watchers:
            _surviving(wake)


class Faults(Watched[dict[str, str]]):
    """What is wrong now, by the part at fault. Each fault is logged as it comes and as it goes."""

    def __init__(self, publisher: Publisher | None = None) -> None:
        super().__init__({}, publisher)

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
