"""Cards as they lie on the mat, and how they have changed. Lengths are in mm, and times in seconds."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..games.engine.seats import Seat
from ..library import mats

Point = tuple[float, float]
Certainty = Literal["no", "hardly", "perhaps", "yes"]

PILES = ("pay", "energy", "attack", "ally")  # where a card may be laid on another as a move
LEEWAY = 2.5, 3.0  # mm and degrees by which a card may settle, or seem to
LONG_BLIND = 5.0  # after so long without the mat, what has changed is told all at once
_TILTED = (30, 60)  # degrees from upright
_WITHIN = 40.0  # of a place's centre, each way
_FURTHEST_PUSH = 75.0
_SQUARELY = 12.0  # a card that lies this near its place's centre is at home there
_PUSHED, _STILL_PUSHED, _LEAST_PUSH = 19.0, 12.0, 8.0


class Pose(NamedTuple):
    """A card's centre, and how far it is turned clockwise, in degrees."""

    x: float
    y: float
    angle: float

    def point(self, across: float, down: float) -> Point:
        """Where a point of the card is on the mat."""
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        return self.x + across * cos - down * sin, self.y + across * sin + down * cos

    @property
    def code(self) -> Point:
        return self.point(*mats.CODE_OFFSET)

    def outline(self, margin: float = 0) -> list[Point]:
        across, down = mats.CARD_WIDTH / 2 + margin, mats.CARD_HEIGHT / 2 + margin
        return [self.point(x * across, y * down) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]

    def covers(self, point: Point, margin: float = 0) -> bool:
        across, down = Pose(0, 0, -self.angle).point(point[0] - self.x, point[1] - self.y)
        return abs(across) < mats.CARD_WIDTH / 2 + margin and abs(down) < mats.CARD_HEIGHT / 2 + margin

    def near(self, other: "Pose", distance: float = 1.5, degrees: float = 2) -> bool:
        turn = abs((self.angle - other.angle + 180) % 360 - 180)
        return math.dist(self.code, other.code) <= distance and turn <= degrees


class Lying(NamedTuple):
    key: int  # stays with the paper card as it is moved about its side
    code: str
    pose: Pose
    seat: Seat
    place: str  # empty between places
    number: int | None
    sideways: bool  # while it is tilted, as it was before
    tilted: bool
    forward: float  # from its place's centre, toward the opponent
    home: float  # the same, for where it usually lies
    pushed: bool
    covered: bool = False  # by another card

    @property
    def spot(self) -> tuple[Seat, str, int | None]:
        return self.seat, self.place, self.number


class Change(NamedTuple):
    """A card has come to rest."""

    card: Lying
    before: Lying | None  # as it was last seen
    away: float  # how long it had been off the mat
    since: float  # when it came to lie so, which a hand or glare may have hidden for a while
    twin: Certainty = "no"  # it is another copy of a card that is in a pile, with the same code
    hidden_for: float = 0  # before that, by a hand under which it may have been moved already

    @property
    def _stayed(self) -> Lying | None:
        return self.before if self.before and self.before.spot == self.card.spot else None

    @property
    def laid(self) -> bool:
        return not self._stayed or self.away > 0

    @property
    def unmoved(self) -> bool:
        """It was only hidden, by glare or by another card."""
        return bool(self._stayed and self._stayed.pose.near(self.card.pose))

    @property
    def turned(self) -> bool:
        return bool(self._stayed and self.card.sideways and not self._stayed.sideways)

    @property
    def tilted(self) -> bool:
        return bool(self._stayed and self.card.tilted and not self._stayed.tilted)

    @property
    def pushed(self) -> bool:
        if not (self._stayed and self.card.pushed):
            return False
        further = self.card.forward - self._stayed.forward
        return further >= (_PUSHED if self._stayed.pushed else _LEAST_PUSH)


class Unread(NamedTuple):
    """A card whose code can't be read, though no arm or card is over it."""

    card: Lying  # with no code if it never was read
    glare: bool


class Seen(NamedTuple):
    """What one frame has settled."""

    game: str  # whose mat it is
    cards: Sequence[Lying]
    changes: Sequence[Change]
    unread: Sequence[Unread] = ()


def side_of(pose: Pose) -> Seat:
    return "p1" if pose.y >= mats.HEIGHT / 2 else "p2"


def _forward(place: mats.Place, pose: Pose) -> float:
    return place.y - pose.y if place.seat == "p1" else pose.y - place.y


def place_of(game: str, pose: Pose, before: Lying | None = None) -> mats.Place | None:
    places = [each for each in mats.PLACES[game] if abs(each.x - pose.x) <= _WITHIN]
    if within := [each for each in places if abs(each.y - pose.y) <= _WITHIN]:
        return min(within, key=lambda each: abs(each.x - pose.x))
    pushed_from = (each for each in places if before and each[:3] == before.spot)
    return next((each for each in pushed_from if 0 < _forward(each, pose) <= _FURTHEST_PUSH), None)


def lying(game: str, key: int, code: str, pose: Pose, before: Lying | None) -> Lying:
    place = place_of(game, pose, before)
    spot = (place.seat, place.place, place.number) if place else (side_of(pose), "", None)
    before = before if before and before.spot == spot else None
    slant = abs((pose.angle + 90) % 180 - 90)
    tilted = _TILTED[0] <= slant <= _TILTED[1]
    sideways = bool(before and before.sideways) if tilted else slant > _TILTED[1]
    forward = _forward(place, pose) if place else 0
    # A sticker that isn't in the card's corner makes it seem to lie off centre, by more or less as it turns.
    if abs(forward) <= _SQUARELY and slant < _TILTED[0]:
        home = 0.0
    elif before and (not before.home or (before.sideways, before.tilted) == (sideways, tilted)):
        home = before.home
    else:
        home = 0 if abs(forward) <= _SQUARELY and not before else forward
    pushed = forward - max(0, home) >= (_STILL_PUSHED if before and before.pushed else _PUSHED)
    return Lying(key, code, pose, *spot, sideways, tilted, forward, home, pushed)
