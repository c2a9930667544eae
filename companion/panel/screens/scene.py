"""Everything that the displays show at one moment, before it is drawn."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ...games.display.views import View
from ...games.engine.seats import Seat
from ...library.scan_jobs import Progress

ScreenName = Literal["p1", "p2", "stage"]
Cue = Literal["paid", "played", "attack", "refused"]
Light = Literal["bright", "dim", "off"]


class Invitation(NamedTuple):
    address: str  # host and port
    code: str

    @property
    def link(self) -> str:
        """The code goes after the #, which a browser keeps to itself."""
        return f"http://{self.address}/#{self.code}"


class Choice(NamedTuple):
    title: str
    labels: tuple[str, ...]
    cursor: int
    takes_scan: bool = False  # of a card that isn't listed
    page: int = 0  # of a title or a line that is too long for the display
    takes_tilt: bool = False


class Dial(NamedTuple):
    title: str
    value: int
    page: int = 0


class Objection(NamedTuple):
    heading: str
    text: str
    can_insist: bool | None  # None if it is news, and nothing was refused
    page: int = 0


class Join(NamedTuple):
    invitation: Invitation
    hint: str


Overlay = Choice | Dial | Objection | Join | Progress


@dataclass(frozen=True)
class Scene:
    view: View | None = None
    overlay: Overlay | None = None
    message: tuple[str, ...] = ()  # two lines at most
    more: bool = False  # the message has another page
    flash: str = ""  # takes the heading's place for a moment
    trouble: bool = False
    unsaved: bool = False
    light: Light = "bright"
    doubted: bool = False  # the match may have ended by a misread scan
    only_for: Seat | None = None  # the overlay names hidden cards
