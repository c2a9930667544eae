"""Serial readers that the settings name by path, followed when a replug gives them another."""

import threading
from abc import abstractmethod
from pathlib import Path

import serial

from ...config import Reader
from ...watched import Faults
from ..worker import Mendable, Worker
from . import ports
from .feed import Feed
from .ports import Port
from .trouble import Unplugged, diagnose


class Whereabouts:
    """Which USB device each named path turned out to be."""

    def __init__(self, paths: list[str]) -> None:
        self._paths = paths
        self._known: dict[str, Port] = {}
        self._bystanders: dict[str, set[str]] = {}
        self._links: set[str] = set()
        self._lock = threading.Lock()

    def find(self, path: str) -> str:
        """Where the device that was first opened as `path` is now."""
        with self._lock:
            # Asked before listing, so that a device that arrives in between is never opened unexamined.
            exists = Path(path).exists() or not Path(path).is_absolute()
            listed, known = ports.usb_ports(), self._known.get(path)
            # The kernel hands its names to whatever comes next; a link such as by-id is the user's word.
            if known is None or (exists and path in self._links):
                there = next((port for port in listed if port.is_at(path)), None)
                others = self._others(path)
                if not exists or (there and there in (port._replace(path=there.path) for port in others)):
                    raise Unplugged(path)
                if there:
                    self._note(path, there, listed)
                    self._links |= {path} - {there.path}
                return path
            alike = [port for port in listed if port.looks_like(known)]
            # Cheap adapters have no serial number, or all have the same, so the socket counts first.
            taken = self._bystanders[path] | {port.socket for port in self._others(path)}
            found = [port for port in alike if port.socket == known.socket]
            found = found or [port for port in alike if port.socket not in taken]
            if len(found) != 1:
                raise _gone(path)
            self._note(path, found[0], listed)
            return found[0].path

    def claims(self, port: Port) -> bool:
        with self._lock:
            unseen = [path for path in self._paths if path not in self._known]
            return any(map(port.is_at, unseen)) or any(map(port.looks_like, self._known.values()))

    def _others(self, path: str) -> list[Port]:
        return [port for name, port in self._known.items() if name != path]

    def _note(self, path: str, port: Port, listed: list[Port]) -> None:
        self._known[path] = port
        self._bystanders[path] = {each.socket for each in listed if each != port and each.looks_like(port)}


class NamedReader(Worker):
    def __init__(self, settings: Reader, feed: Feed, faults: Faults, whereabouts: Whereabouts) -> None:
        super().__init__(feed.part, faults)
        self.feed = feed
        self._settings = settings
        self._whereabouts = whereabouts

    def work(self) -> None:
        path = self._whereabouts.find(self._settings.port)
        with ports.connect(path, baud(self._settings)) as port:
            try:
                self.serve(port)
            except OSError as error:
                raise _gone(self._settings.port) from error
            finally:
                self.feed.let_go()

    @abstractmethod
    def serve(self, port: serial.Serial) -> None:
        """Clear the fault, and feed the panel until `closing` is set."""

    def explain(self, error: Exception) -> str:
        return str(diagnose(error, self._settings.port))


def baud(settings: Reader) -> int:
    return settings.baud if settings.kind == "scanner" else 115200


def _gone(path: str) -> Mendable:
    return Mendable(f"the reader that was at {path} is unplugged", "plug it back in")
