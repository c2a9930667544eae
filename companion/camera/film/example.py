"""A short film of the first turns of Barrenia, in which nobody touches a button."""

import time
from collections.abc import Generator, Iterator
from typing import NamedTuple

import cv2

from ...games import GAMES
from ...games.engine.seats import Seat
from ...library import mats
from ...library.library import Library
from .. import CameraError
from ..lying import Pose
from ..recordings import RATE
from ..seeing.frame import Frame, Pixels
from .stage import Arm, Stage, card_pictures, mat_picture, slanted

_SIZE, _SCALE = (1040, 720), 2.2
_STEPS, _PAUSE = 3, 7  # frames for a hand to come, and for each move to be seen


class _Move(NamedTuple):
    seat: Seat
    card: str
    place: str
    number: int | None = None
    turn: float = 0
    forward: float = 0


_SCRIPT = (
    _Move("p1", "Old Thunderfoot", "pay"),
    _Move("p1", "Longneck Elder", "soldier", 2),
    _Move("p1", "Dust Raptor", "soldier", 3),
    _Move("p2", "Summit Eagle", "pay"),
    _Move("p2", "Crag Heron", "soldier", 2),
    _Move("p1", "Arena Rex", "pay"),
    _Move("p1", "Dust Raptor", "soldier", 3, turn=90),
    _Move("p1", "Longneck Elder", "soldier", 2, turn=90),
    _Move("p2", "Crag Heron", "soldier", 2, forward=mats.PUSH),
    _Move("p2", "Crag Heron", "grave"),
    _Move("p2", "Storm Condor", "pay"),
    _Move("p2", "Cliff Sparrow", "soldier", 1),
)


class Example:
    start = 'new barrenia first=p1 p1.deck="Mad Dunes" p2.deck="Bridstrom Coalition"'

    def __init__(self, library: Library) -> None:
        cards, names = library.cards(GAMES["barrenia"]), list(dict.fromkeys(move.card for move in _SCRIPT))
        faces = [face for name in names if (face := cards.get(name)) and face.example]
        if len(faces) < len(names):
            raise CameraError("The film is played with the example cards, and your own have replaced some")
        self._faces = dict(
            zip(names, card_pictures("barrenia", [(each, 1) for each in faces], _SCALE), strict=True)
        )
        self._stage = Stage(mat_picture("barrenia", _SCALE), _SIZE, slanted(_SIZE, fill=0.93))

    def frames(self) -> Generator[tuple[Frame, float], None, None]:
        for number, picture in enumerate(self._pictures()):
            began = time.monotonic()
            yield Frame(cv2.GaussianBlur(picture, (3, 3), 0.5)), number / RATE
            time.sleep(max(0, began + 1 / RATE - time.monotonic()))

    def _pictures(self) -> Iterator[Pixels]:
        lying: dict[str, Pose] = {}
        yield from [self._drawn(lying)] * _PAUSE
        for number, move in enumerate(_SCRIPT):
            place = next(
                each for each in mats.PLACES["barrenia"] if each[:3] == (move.seat, move.place, move.number)
            )
            own = Pose(place.x, place.y, 180 * (move.seat == "p2"))
            end = Pose(*own.point(0, -move.forward), own.angle + move.turn + number % 3 * 3 - 3)
            start = lying.pop(move.card, own._replace(y=own.point(0, 200)[1]))
            for step in range(_STEPS + 1):
                pose = Pose(*(a + (b - a) * step / _STEPS for a, b in zip(start, end, strict=True)))
                picture = self._drawn({**lying, move.card: pose})
                hand = own._replace(x=pose.x, y=pose.y).point(-34, -8)
                self._stage.draw_arm(picture, Arm(hand, own.point(-120, 600)))
                yield picture
            lying[move.card] = end
            yield from [self._drawn(lying)] * _PAUSE

    def _drawn(self, lying: dict[str, Pose]) -> Pixels:
        return self._stage.drawn((self._faces[name], pose) for name, pose in lying.items())
