"""The host's list of the other boxes, and how their games stand."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .. import names
from ..overview import Listed
from . import messages
from .announcing import OFFLINE, ONLINE
from .connection import Connection
from .messages import SILENCE, TABLES, BadMessage, Heartbeat, topic

MOST_BOXES = 64
_RETAINED = ("heartbeat", "online", "state")


@dataclass
class _Box:
    name: str
    heard: float = -math.inf
    state: dict[str, Any] | None = None
    follows: bool = False
    clash: bool = False
    said_online: float = math.inf  # since when its `online` topic has said so

    @property
    def online(self) -> bool:
        return time.monotonic() - self.heard < SILENCE


class Boxes:
    def __init__(self, own_name: str, connection: Connection, changed: Callable[[], None]) -> None:
        self._own, self._connection, self._changed = names.key(own_name), connection, changed
        self._boxes: dict[str, _Box] = {}
        for part, handler in zip(_RETAINED, (self._heartbeat, self._online, self._state), strict=True):
            connection.listen(f"{TABLES}/+/{part}", handler)

    def listed(self) -> list[Listed]:
        return [
            Listed(
                box.name,
                box.online and self._connection.up,
                box.state,
                "box",
                "Two boxes have this name" if box.clash and box.online else "",
                box.follows,
            )
            for box in sorted(self._boxes.copy().values(), key=lambda box: names.order(box.name))
        ]

    @property
    def any_follows(self) -> bool:
        return any(box.follows for box in self._boxes.copy().values())

    def has_room_for(self, key: str) -> bool:
        boxes = self._boxes.copy()
        return key in boxes or key == self._own or sum(box.online for box in boxes.values()) < MOST_BOXES

    def forget(self, name: str) -> None:
        self._boxes.pop(names.key(name), None)
        for part in _RETAINED:
            self._connection.send(topic(name, part), b"", retain=True)
        self._changed()

    def mark_the_silent(self) -> None:
        """A broker is slow to send a last will, and forgets it in a restart. A live box corrects this."""
        for box in self._boxes.copy().values():
            if time.monotonic() - max(box.heard, box.said_online) > SILENCE:
                box.said_online = math.inf
                self._connection.send(topic(box.name, "online"), OFFLINE.encode(), retain=True)

    def _box(self, at: str, *, live: bool) -> _Box | None:
        """Past the limit, a box that is there takes the place of the one that has been gone longest."""
        key = at.split("/")[2]
        if not names.is_name(key) or key != names.key(key):
            raise BadMessage(names.RULE)
        if key not in self._boxes and key != self._own:
            if len(self._boxes) >= MOST_BOXES:
                if not (live and self.has_room_for(key)):
                    return None
                self._boxes.pop(min(self._boxes.copy().items(), key=lambda each: each[1].heard)[0], None)
            self._boxes[key] = _Box(key)
        return self._boxes.get(key)

    def _heartbeat(self, at: str, payload: bytes, retained: bool) -> None:
        if not payload:
            return
        beat = messages.read(payload, Heartbeat)
        if not names.is_name(beat.name) or at != topic(beat.name, "heartbeat"):
            raise BadMessage("it has another box's name")
        if box := self._box(at, live=not retained):
            before = box.name, box.follows, box.clash, box.online
            # Of two with one name, the first goes on as it was.
            if not (beat.clash and box.online):
                box.name, box.follows = beat.name, beat.follows
            box.clash = beat.clash
            # A broker that has restarted keeps the last words of boxes that died meanwhile.
            if not retained:
                box.heard = time.monotonic()
            if before != (box.name, box.follows, box.clash, box.online):
                self._changed()

    def _online(self, at: str, payload: bytes, retained: bool) -> None:
        if payload == ONLINE.encode():
            if box := self._box(at, live=not retained):
                box.said_online = time.monotonic()
        elif payload == OFFLINE.encode() and (box := self._boxes.get(at.split("/")[2])):
            box.said_online = math.inf
            if not retained:
                box.heard = time.monotonic() - SILENCE
                self._changed()

    def _state(self, at: str, payload: bytes, retained: bool) -> None:
        if payload:
            state = messages.read_state(payload).state
            if box := self._box(at, live=not retained):
                box.state = state
                self._changed()
