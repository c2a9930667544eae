"""Finds pods as they are plugged in, seats them, and follows each on a thread of its own."""

import logging
import threading
from pathlib import Path

from ...inputs.reads import ReaderName
from ...watched import Faults
from ..worker import Mendable, Worker
from . import pod, ports
from .feed import Feed
from .link import Link, NoGreeting, Stopped
from .named import Whereabouts
from .ports import Port
from .seating import Seating
from .trouble import Busy, Unplugged, diagnose

LOOK_EVERY = 0.25
_LEAVE_ALONE_FOR = 2.0  # long enough for `companion flash` to take the port
log = logging.getLogger("companion")


class PodFinder(Worker):
    def __init__(self, feeds: dict[ReaderName, Feed], data: Path, faults: Faults, named: Whereabouts) -> None:
        super().__init__("Pods", faults)
        self._feeds = feeds
        self._named = named
        self._seating = Seating(data, list(feeds))
        self._lock = threading.Lock()
        self._seated: dict[ReaderName, Port] = {}
        self._picos: list[Port] = []
        self._spares: set[Port] = set()
        self._visits: dict[Port, threading.Thread] = {}

    def work(self) -> None:
        watch = ports.PicoWatch()
        while not self.closing.is_set():
            self._look([port for port in watch.picos() if not self._named.claims(port)])
            self.faults.clear(self.part)
            self.closing.wait(LOOK_EVERY)

    def close(self) -> None:
        super().close()
        for visit in list(self._visits.values()):
            visit.join(timeout=ports.LONGEST_WAIT)

    def explain(self, error: Exception) -> str:
        return f"USB ports can't be listed ({error})"

    def _look(self, picos: list[Port]) -> None:
        with self._lock:
            # A Pico that arrives at a full table must not take the seat of a pod that is unplugged later.
            if len(self._seated) == len(self._feeds) and set(self._seated.values()) <= set(picos):
                self._spares = {port for port in picos if not self._seating.seat_of(port.serial_number)}
                self._spares -= set(self._seated.values())
            self._spares &= set(picos)
            for port in self._spares | (set(self._picos) - set(picos)):
                self.faults.clear(_stranger(port))
            self._picos = picos
            self._visits = {port: visit for port, visit in self._visits.items() if visit.is_alive()}
            for port in picos:
                if port not in self._visits and port not in self._spares:
                    visit = threading.Thread(target=self._visit, args=[port], name=port.path, daemon=True)
                    visit.start()
                    self._visits[port] = visit

    def _visit(self, port: Port) -> None:
        seat = None
        try:
            with ports.connect(port.path) as wire:
                link = Link(wire)
                if seat := self._seat(link.pod_id, port):
                    pod.follow(link, wire, self._feeds[seat], self.faults, self.closing)
            return
        # pyserial raises many unrelated types for one pulled plug.
        except Exception as error:
            log.debug("The Pico at %s failed", port.path, exc_info=True)
            if seat and not isinstance(error, Mendable):
                trouble = Mendable("the pod is unplugged", "plug it back in")
            else:
                trouble = diagnose(error, port.path)
            self._report(trouble, seat, port)
        finally:
            with self._lock:
                if seat:
                    del self._seated[seat]
        self.closing.wait(_LEAVE_ALONE_FOR if isinstance(trouble, Stopped | NoGreeting) else 0)

    def _seat(self, pod_id: str, port: Port) -> ReaderName | None:
        with self._lock:
            self.faults.clear(_stranger(port))
            seat = self._seating.seat_of(pod_id)
            if seat in self._seated:
                raise Mendable(f"two pods have the id {pod_id}", "name each by its path in the settings")
            if seat is None:
                present = {each.serial_number for each in self._picos}
                present |= {self._seating.pods[taken] for taken in self._seated}
                if (seat := self._seating.free_seat(present)) is None:
                    self._spares.add(port)
                    return None
                self._seating.remember(seat, pod_id)
            self._seated[seat] = port
            return seat

    def _report(self, trouble: Mendable, seat: ReaderName | None, port: Port) -> None:
        with self._lock:
            owner = self._seating.seat_of(port.serial_number)
            if seat:
                self.faults.report(self._feeds[seat].part, str(trouble))
            elif port not in self._picos or isinstance(trouble, Unplugged):
                return
            elif owner and owner not in self._seated:
                self.faults.report(self._feeds[owner].part, str(trouble))
            elif not isinstance(trouble, Busy):  # somebody's other project
                self.faults.report(_stranger(port), str(trouble))


def _stranger(port: Port) -> str:
    return f"Pico {Path(port.path).name}"
