"""Draws what a camera would see of the mat, from the same PDFs that are printed."""

import io
import math
from collections.abc import Iterable, Sequence
from contextlib import closing
from typing import NamedTuple

import cv2
import numpy as np
import pypdfium2  # type: ignore[import-untyped]

from ...games.engine.cards import Card
from ...library import mats
from ...library.print_order import Copies, Layout
from ...library.printing import write_pdf
from ...library.printing.faces.face import CARD
from ...library.printing.mat_pages import write_mat
from ...library.printing.page import Grid
from ..lying import Point, Pose
from ..seeing.frame import Pixels

Colour = tuple[int, int, int]  # blue, green and red


class Arm(NamedTuple):
    hand: Point
    shoulder: Point
    skin: Colour = (140, 170, 220)
    sleeve: Colour = (110, 70, 50)


def _pages(pdf: io.BytesIO, scale: float) -> list[Pixels]:
    """At so many pixels to a mm."""
    with closing(pypdfium2.PdfDocument(pdf.getvalue())) as document:
        return [page.render(scale * 25.4 / 72).to_numpy()[..., :3].copy() for page in document]


def mat_picture(game: str, scale: float) -> Pixels:
    write_mat(pdf := io.BytesIO(), game, "poster")
    return _pages(pdf, scale)[0]


def card_pictures(
    game: str, cards: Sequence[tuple[Card, int]], scale: float, *, ink_saving: bool = False
) -> list[Pixels]:
    """Each of these copies, cut from the pages that `print --camera` makes."""
    copies = [Copies(game, card, range(copy, copy + 1)) for card, copy in cards]
    write_pdf(pdf := io.BytesIO(), copies, Layout(camera=True, ink_saving=ink_saving), lambda *_: None)
    width, height = round(CARD.width * scale), round(CARD.height * scale)
    corners = [(round(slot.x * scale), round(slot.y * scale)) for slot in Grid("a4", CARD).fronts]
    cut = [page[y : y + height, x : x + width].copy() for page in _pages(pdf, scale) for x, y in corners]
    return cut[: len(cards)]


def slanted(
    size: tuple[int, int], *, fill: float = 0.9, slant: float = 0.08, turn: float = 0, shift: Point = (0, 0)
) -> Pixels:
    """From the mat's mm to the pixels of a camera that leans, so that the far edge is shorter by `slant`."""
    width, height = size
    scale = fill * min(width / mats.WIDTH, height / mats.HEIGHT)
    centre = Pose(width / 2 + shift[0] * scale, height / 2 + shift[1] * scale, turn)
    signs = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    flat = [((x + 1) * mats.WIDTH / 2, (y + 1) * mats.HEIGHT / 2) for x, y in signs]
    seen = [
        centre.point(x * (1 + y * slant / 2) * scale * mats.WIDTH / 2, y * scale * mats.HEIGHT / 2)
        for x, y in signs
    ]
    return cv2.getPerspectiveTransform(np.array(flat, np.float32), np.array(seen, np.float32))


class Stage:
    def __init__(
        self, mat: Pixels, size: tuple[int, int], to_frame: Pixels, table: Colour = (60, 85, 120)
    ) -> None:
        self.to_frame = to_frame
        self._empty = np.empty((size[1], size[0], 3), np.uint8)
        self._empty[:] = table
        scale = mats.WIDTH / mat.shape[1]
        self._paste(self._empty, mat, np.diag([scale, scale, 1]))

    def drawn(self, cards: Iterable[tuple[Pixels, Pose]], under: Pixels | None = None) -> Pixels:
        """From the bottom card up, on the bare mat or on an earlier drawing."""
        picture = (self._empty if under is None else under).copy()
        for face, pose in cards:
            scale, (left, top) = CARD.width / face.shape[1], pose.outline()[0]
            cos, sin = (scale * part(math.radians(pose.angle)) for part in (math.cos, math.sin))
            self._paste(picture, face, np.array([[cos, -sin, left], [sin, cos, top], [0, 0, 1]]))
        return picture

    def draw_arm(self, picture: Pixels, arm: Arm) -> None:
        angle = math.degrees(math.atan2(arm.shoulder[1] - arm.hand[1], arm.shoulder[0] - arm.hand[0]))
        along = Pose(*arm.hand, angle)
        hand = [
            (-12, -12),
            (-16, 2),
            (0, 26),
            (55, 40),
            (100, 27),
            (170, 34),
            (170, -34),
            (100, -27),
            (50, -42),
            (8, -28),
        ]
        sleeve = [(160, 42), (900, 60), (900, -60), (160, -42)]
        for outline, colour in ((hand, arm.skin), (sleeve, arm.sleeve)):
            points = np.array([[along.point(*each) for each in outline]], np.float32)
            corners = cv2.perspectiveTransform(points, self.to_frame).round().astype(np.int32)
            cv2.fillPoly(picture, [corners[0]], colour, cv2.LINE_AA)

    def _paste(self, picture: Pixels, source: Pixels, to_mat: Pixels) -> None:
        height, width = source.shape[:2]
        to_frame = self.to_frame @ to_mat
        corners = np.array([[(0, 0), (width, 0), (width, height), (0, height)]], np.float32)
        left, top, across, down = cv2.boundingRect(cv2.perspectiveTransform(corners, to_frame)[0])
        part = picture[max(0, top) : max(0, top + down), max(0, left) : max(0, left + across)]
        if part.size:
            to_part = np.array([[1, 0, -max(0, left)], [0, 1, -max(0, top)], [0, 0, 1]]) @ to_frame
            size = part.shape[1], part.shape[0]
            part[:] = cv2.warpPerspective(
                source, to_part, size, part.copy(), borderMode=cv2.BORDER_TRANSPARENT
            )
