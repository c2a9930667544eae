"""What is sent to the writer, and the ways in which it comes to nothing."""

from typing import NamedTuple, Protocol

from ..games.engine.refusal import Refusal
from .notation import Lines
from .snapshot import Snapshot


class Sender(NamedTuple):
    """Where a person pressed or scanned. A script has none."""

    device: str
    button: str = ""  # if it has one; a phone's buttons are known by their commands


CAMERA = Sender("the camera")


class Order(NamedTuple):
    """One gesture, as it waits for its turn."""

    lines: Lines
    sender: Sender | None
    seen: int | None
    burst: object
    request_id: str | None


class Interpreter(Protocol):
    """Says what people's presses mean. The writer calls it in its turn, so it must be quick."""

    def meant(self, order: Order, sender: Sender, now: Snapshot) -> Lines:
        """What to carry out. Raises Ignored, or a Refusal."""

    def note(self, order: Order, before: Snapshot, after: Snapshot) -> None:
        """For every order that has reached the disk, a script's too."""


class Refused(Refusal):
    """A refusal with the order that met it, for a repair or `force` to start from."""

    def __init__(self, refusal: Refusal, order: Order) -> None:
        super().__init__(refusal.rule, refusal.reason, can_insist=refusal.can_insist)
        self.order = order


class Ignored(Exception):
    """The press was understood and needs nothing done. `heading` is for a display."""

    def __init__(self, heading: str, sentence: str) -> None:
        super().__init__(sentence)
        self.heading = heading
