"""Paper cards on a mat, followed into a table: through drawn frames, or with the seeing left out."""

import time
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from companion.camera.film.stage import Arm, Stage, card_pictures, mat_picture, slanted
from companion.camera.following.follower import Follower, submit
from companion.camera.following.ledger import Ledger
from companion.camera.lying import Pose, Seen
from companion.camera.seeing.frame import Frame
from companion.camera.seeing.overhead import Overhead
from companion.camera.seeing.records import Records
from companion.library import mats
from companion.library.codes import printed_code

FPS = 5
SKINS = [(190, 210, 240), (140, 170, 220), (90, 125, 175), (50, 70, 105)]


@dataclass(eq=False)
class Card:
    seat: str
    face: object
    copy: int
    pose: Pose | None = None
    spot: tuple = ()
    sideways: bool = False


class Following:
    """The camera's side of a table, on the film's clock."""

    def __init__(self, table):
        self.table, self.at, self.made = table, 0.0, []
        self.ledger = Ledger(table, lambda: self.at)
        self.follower = Follower(table, self.ledger, self._send)
        self.overhead = Overhead()
        self.cpu, self.frames, self.made_at = 0.0, 0, 0.0

    def _send(self, commands, seq):
        after = submit(self.table, commands, seq)
        self.made += commands
        self.made_at = self.at
        return after

    def __call__(self, jpeg):
        """None for a frame that was lost."""
        self.at += 1 / FPS
        if jpeg:
            began = time.process_time()
            if seen := self.overhead.look(Frame(jpeg), self.at):
                self.follower.follow(seen, self.at)
            self.cpu += time.process_time() - began
            self.frames += 1

    @property
    def told(self):
        return [each.text for each in self.follower.disagreements]


class Tabletop:
    """What players do. Each card is laid up to 4 mm and 9° off."""

    def __init__(self, game, seed=0):
        self.game, self.random = game, Random(seed)
        self.cards = []  # from the bottom up
        self.let_go = 0

    def pose(self, seat, place, number=None, *, turn=0, forward=0, right=0):
        at = next(each for each in mats.PLACES[self.game] if each[:3] == (seat, place, number))
        facing, off = 180 * (seat == "p2"), self.random.uniform
        x, y = Pose(at.x, at.y, facing).point(right + off(-4, 4), off(-4, 4) - forward)
        return Pose(x, y, facing + turn + off(-9, 9))

    def lay(self, card, place, number=None, *, side=None, sideways=False, tilt=0, **how):
        card.spot, card.sideways = (side or card.seat, place, number), sideways
        self.move(card, self.pose(*card.spot, turn=90 * sideways + tilt, **how))
        return card

    def again(self, card, **how):
        """In the place where it is."""
        side, place, number = card.spot
        return self.lay(card, place, number, side=side, **{"sideways": card.sideways, **how})

    def take(self, card):
        card.spot = ()
        self.move(card, None)

    def nudge(self, card):
        x, y, angle = (each + self.random.uniform(-4, 4) for each in card.pose)
        self.move(card, Pose(x, y, angle), level=self.cards.index(card))

    def tuck(self, card, under):
        self.move(card, under.pose._replace(y=under.pose.y + (6 if card.seat == "p1" else -6)), level=0)

    def put(self, card, pose, level=None):
        """With no hand, and no time passing."""
        self._lying = None
        if card in self.cards:
            self.cards.remove(card)
        card.pose = pose
        if pose:
            self.cards.insert(len(self.cards) if level is None else level, card)


class Unfilmed(Tabletop):
    """Every code that no card covers is read, at once."""

    def __init__(self, game, following, seed=0, cards=()):
        super().__init__(game, seed)
        self.cards = list(cards)
        self._following, self._records = following, Records(game)
        self.hidden = set()
        self.wait(0.2)

    def move(self, card, pose, level=None):
        self.put(card, pose, level)
        self.wait(0.2)
        self.let_go = self._following.at
        self.wait(1)

    def wait(self, seconds):
        for _ in range(round(seconds * FPS)):
            self._following.at += 1 / FPS
            self._look(self._following.at)

    def _look(self, at):
        records, cards = self._records, [each for each in self.cards if each not in self.hidden]
        shown = [
            (printed_code(self.game, card.face.id, card.copy), card.pose)
            for level, card in enumerate(cards)
            if not any(above.pose.covers(card.pose.code, 11) for above in cards[level + 1 :])
        ]
        unmoved = [records.at(*each) for each in shown]
        for record in records.present:
            record.hidden = record not in unmoved
        changes = [records.add(*each, at) for each, known in zip(shown, unmoved, strict=True) if not known]
        for record in list(records.present):
            if record.hidden and not any(card.pose.covers(record.card.pose.code) for card in cards):
                records.take_off(record, at)
        self._following.follower.follow(Seen(self.game, [each.card for each in records.present], changes), at)


class Conditions(NamedTuple):
    size: tuple = (1920, 1080)
    fill: float = 0.9
    slant: float = 0.08
    turn: float = 1.5
    blur: float = 1.0  # in pixels, at 1080p
    noise: float = 4
    light: float = 0.95
    shade: float = 0.35  # how much darker the dimmest corner is
    glare: float = 110
    quality: int = 75
    dropped: float = 0.04
    ink_saving: bool = False

    @classmethod
    def any(cls, random, size):
        off = random.uniform
        return cls(
            size,
            fill=off(0.84, 0.92),
            slant=off(0, 0.14),
            turn=off(-2, 2) + random.choice([0, 180]),
            blur=off(0.6, 1.3),
            noise=off(2, 6),
            light=off(0.6, 1),
            shade=off(0.15, 0.45),
            glare=off(60, 130),
            quality=random.randrange(60, 86),
            ink_saving=random.random() < 0.2,
        )


_mat = lru_cache(maxsize=2)(mat_picture)


@lru_cache(maxsize=400)
def _face(game, cards, card_id, copy, scale, ink_saving):
    return card_pictures(game, [(cards[card_id], copy)], scale, ink_saving=ink_saving)[0]


class Filmed(Tabletop):
    """Hands bring each card in, and every frame goes to `show` as a JPEG."""

    def __init__(self, game, catalog, show, conditions=Conditions(), seed=0):  # noqa: B008
        super().__init__(game, seed)
        self.show, self.conditions, self._catalog = show, conditions, catalog
        self.at, self._scale = 0.0, 3 if conditions.size[1] > 800 else 2.2
        width, height = conditions.size
        numbers = np.random.default_rng(seed)
        x, y = np.meshgrid(np.linspace(-1, 1, width, dtype="f4"), np.linspace(-1, 1, height, dtype="f4"))
        lamp = numbers.uniform(-0.8, 0.8, 2)
        away = (x - lamp[0]) ** 2 + (y - lamp[1]) ** 2
        light = conditions.light * (1 - conditions.shade * away / away.max())
        self._light = np.dstack([light * 255 * tint for tint in (0.88, 0.96, 1)]).astype(np.uint8)
        grain = numbers.standard_normal((height + 32, width, 1), "f4") * conditions.noise
        self._grain = [np.repeat((sign * grain).clip(0).round().astype(np.uint8), 3, 2) for sign in (1, -1)]
        self._lit = np.empty((height, width, 3), np.uint8)
        self.skins = {seat: self.random.choice(SKINS) for seat in ("p1", "p2")}
        self._shine, self._resting = None, {}
        self.knock(0)
        self.glare((self.random.uniform(60, 530), 210), conditions.glare)
        self.wait(0.8)

    def knock(self, by=12):
        off, each = self.random.uniform, self.conditions
        turn, shift = each.turn + off(-by, by) / 8, (off(-by, by), off(-by, by) / 2)
        to_frame = slanted(each.size, fill=each.fill, slant=each.slant, turn=turn, shift=shift)
        self.stage = Stage(_mat(self.game, self._scale), each.size, to_frame)
        self._lying = self._coarse = None

    def glare(self, point, strength, radius=28):
        """At 255 it whites out all that is within about the radius."""
        x, y = cv2.perspectiveTransform(np.array([[point]], "f4"), self.stage.to_frame)[0, 0]
        width, height = self.conditions.size
        self._coarse, spread = None, radius * height / 460
        across, down = (
            np.exp(-(((np.arange(n, dtype="f4") - c) / spread) ** 2) / 2)
            for n, c in ((width, x), (height, y))
        )
        shine = np.outer(down, across) * strength * (1.8 if strength >= 255 else 1)
        self._shine, self._lying = cv2.cvtColor(shine.clip(0, 255).astype(np.uint8), cv2.COLOR_GRAY2BGR), None

    def move(self, card, pose, level=None):
        edge = Pose(
            self.random.uniform(200, 400), 480 if card.seat == "p1" else -60, 180 * (card.seat == "p2")
        )
        start, end = card.pose or edge, pose or edge
        if card.pose:
            self.frame(arms=[self.arm(card.seat, start)])
        self.put(card, None)
        for share in (0.4, 0.8):
            self.carry(card, Pose(*(a + (b - a) * share for a, b in zip(start, end, strict=True))))
        if pose:
            self.put(card, pose, level)
            self.frame(arms=[self.arm(card.seat, pose)])
            self.frame(arms=[self.arm(card.seat, pose, back=70)])
        self.let_go = self.at
        self.wait(1.2 if pose else 0.8)

    def hold(self, card, pose, *, wholly=False):
        """Moves it, and leaves a hand over its code, or over all of it, until `let_go_of`."""
        toward = 1 if card.seat == "p1" else -1
        x, y = (pose.x, pose.y - toward * 55) if wholly else pose.code
        self.put(card, pose)
        self._resting[card] = [
            Arm((x + aside, y - toward * 22), (x + toward * 40, 210 + toward * 600), self.skins[card.seat])
            for aside in ((-12, 12) if wholly else (0,))
        ]
        self.wait(0.6)

    def let_go_of(self, card):
        del self._resting[card]
        self.let_go = self.at
        self.wait(1.2)

    def carry(self, card, pose, seconds=1 / FPS):
        arm = self.arm(card.seat, pose)
        for _ in range(round(seconds * FPS)):
            self.frame([(self.picture(card), pose)], [arm])

    def reach(self, seat, point, seconds):
        arm = self.arm(seat, Pose(*point, 0))
        for _ in range(round(seconds * FPS)):
            self.frame(arms=[arm])

    def arm(self, seat, pose, back=0):
        """It holds the card by the side that has no code."""
        toward = 1 if seat == "p1" else -1
        hand = pose.x - toward * 36, pose.y + toward * (back - 10)
        return Arm(
            hand, (hand[0] - toward * self.random.uniform(40, 160), 210 + toward * 600), self.skins[seat]
        )

    def wait(self, seconds):
        for _ in range(round(seconds * FPS)):
            self.frame()

    def picture(self, card):
        return _face(
            self.game, self._catalog, card.face.id, card.copy, self._scale, self.conditions.ink_saving
        )

    def frame(self, carried=(), arms=()):
        self.at += 1 / FPS
        if self.random.random() < self.conditions.dropped:
            self.show(None)
            return
        if self._lying is None:
            self._lying, self._still = (
                self.stage.drawn((self.picture(each), each.pose) for each in self.cards),
                [],
            )
        if (arms := [*chain(*self._resting.values()), *arms]) or carried:
            picture = self.stage.drawn(carried, self._lying)
            for arm in arms:
                self.stage.draw_arm(picture, arm)
            self.show(self._shot(picture))
            return
        # Drawing is the slow part, so a still table has three frames, which differ in their noise.
        self._still.append(self._shot(self._lying) if len(self._still) < 3 else self._still[-3])
        self.show(self._still[-1])

    def _shot(self, picture):
        """Only the part that differs from the last picture goes through the lens again."""
        each, (width, height) = self.conditions, self.conditions.size
        left, top, across, down = 0, 0, width, height
        coarse = cv2.resize(picture, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_NEAREST)
        if self._coarse is not None:
            changed = cv2.cvtColor(cv2.absdiff(coarse, self._coarse), cv2.COLOR_BGR2GRAY)
            left, top, across, down = (4 * edge for edge in cv2.boundingRect(changed))
        self._coarse = coarse
        part = np.s_[max(0, top - 16) : top + down + 16, max(0, left - 16) : left + across + 16]
        lit = cv2.GaussianBlur(picture[part], (0, 0), each.blur * height / 1080)
        self._lit[part] = cv2.add(cv2.multiply(lit, self._light[part], scale=1 / 255), self._shine[part])
        rows = np.s_[(row := self.random.randrange(32)) : row + height]
        picture = cv2.subtract(cv2.add(self._lit, self._grain[0][rows]), self._grain[1][rows])
        return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, each.quality])[1].tobytes()
