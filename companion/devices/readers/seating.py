"""Which pod sits at which seat, remembered in pods.json."""

import json
import logging
from collections.abc import Collection
from pathlib import Path

import msgspec

from ...files import replacing
from ...inputs.reads import ReaderName

FORMAT = 1
log = logging.getLogger("companion")


class Seating:
    def __init__(self, data: Path, seats: list[ReaderName]) -> None:
        self._file = data / "pods.json"
        self._seats = seats
        self._ours = True
        self.pods = self._load()

    def seat_of(self, pod_id: str) -> ReaderName | None:
        return next((seat for seat in self._seats if self.pods.get(seat) == pod_id), None)

    def free_seat(self, present: Collection[str]) -> ReaderName | None:
        """A seat that never had a pod, or else one whose pod isn't plugged in."""
        free = [seat for seat in self._seats if self.pods.get(seat) not in present]
        return min(free, key=lambda seat: seat in self.pods, default=None)

    def remember(self, seat: ReaderName, pod_id: str) -> None:
        self.pods = {other: pod for other, pod in self.pods.items() if pod != pod_id} | {seat: pod_id}
        if not self._ours:
            return
        try:
            with replacing(self._file) as file:
                file.write(json.dumps({"version": FORMAT, "seats": self.pods}, indent=2).encode() + b"\n")
        except OSError as error:
            log.warning(
                "%s can't be saved (%s), so pods keep their seats only until a restart", self._file, error
            )

    def _load(self) -> dict[ReaderName, str]:
        try:
            stored = json.loads(self._file.read_bytes())
            if stored["version"] == FORMAT:
                return msgspec.convert(stored["seats"], dict[ReaderName, str])
            self._ours = False
            log.warning("%s is from another version, and is left as it is", self._file)
        except FileNotFoundError:
            pass
        except (OSError, ValueError, LookupError, TypeError, msgspec.ValidationError) as error:
            log.warning("%s can't be read (%s), so pods are seated afresh", self._file, error)
        return {}
