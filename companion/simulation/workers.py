"""Plays a plan's matches in other processes, and gives them back in order."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from multiprocessing.synchronize import Event

from .notation import Notation
from .plan import Plan
from .records import Recorder, Round

MOST_JOBS = 256
# Matches that each worker may be ahead by: enough that one long match holds up no other worker.
_AHEAD = 32
_GLANCE = 0.1  # seconds between looks at whether to stop
LOWEST_PRIORITY = 19

_recorder: Recorder


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MOST_JOBS)


def rounds(
    plan: Plan,
    jobs: int,
    stopped: Callable[[], bool],
    *,
    notation: Notation | None = None,
    background: bool = False,
) -> Generator[Round, None, None]:
    """Each match under every variant. In the `background`, they get the time that nothing else wants."""
    jobs = min(jobs, plan.size)
    if jobs == 1 and not background:
        recorder = Recorder(plan, stopped, notation)
        for number in range(plan.size):
            if not (played := recorder.round(number)):
                return
            yield played
        return
    # The service has threads and open devices, which a fork would inherit.
    context = multiprocessing.get_context("spawn")
    halt = context.Event()
    pool = ProcessPoolExecutor(jobs, context, _start, (plan, halt, notation, LOWEST_PRIORITY * background))
    waiting: deque[Future[Round | None]] = deque()
    try:
        for number in range(plan.size):
            with _ctrl_c_held():
                while len(waiting) < jobs * _AHEAD and (ahead := number + len(waiting)) < plan.size:
                    waiting.append(pool.submit(_play, ahead))
            while not (stopped() or wait([waiting[0]], _GLANCE).done):
                pass
            if stopped() or not (played := waiting.popleft().result()):
                return
            yield played
    finally:
        halt.set()
        pool.shutdown(cancel_futures=True)


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A terminal sends it to every process. Workers inherit this mask, so even a new one leaves it to us."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start(plan: Plan, halt: Event, notation: Notation | None, niceness: int) -> None:
    global _recorder
    os.nice(niceness)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _recorder = Recorder(plan, halt.is_set, notation)


def _end_with_parent() -> None:
    """A parent that is killed can't say so, and the pool would wait for work for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play(number: int) -> Round | None:
    return _recorder.round(number)
