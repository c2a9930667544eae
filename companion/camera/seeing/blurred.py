"""Recovers our own QR codes where they are too blurred for a general reader.

On the straightened mat a code's size is known, and so are its three corner squares. That is enough to find
it, and to solve for the black and white modules that would blur into what is seen.
"""

from collections.abc import Iterator
from functools import cache

import cv2
import numpy as np

from ...library import mats
from .frame import Pixels

SCALE = 3.0  # pixels to a mm, in the picture that is searched
_MODULE = SCALE * mats.MODULE
_SIDE, _QUIET, _FINE = 21, 1, 4  # modules; and pixels to a module, once a code is cut out
_GRID = _SIDE + 2 * _QUIET
_SPAN = 14 * _MODULE  # between the centres of two corner squares
_LEAST_MATCH, _MOST_PEAKS, _MOST_TRIED = 0.3, 60, 5
_BLURS = (0.55, 0.7, 0.42, 0.62)  # in modules, in the order that they are tried
_LEAST_LIKENESS = 0.6


def _corner_square() -> Pixels:
    """With its white border: 1 is black."""
    ring = np.abs(np.mgrid[-4:5, -4:5]).max(axis=0)
    return np.isin(ring, (0, 1, 3)).astype(np.float32)


@cache
def _known() -> tuple[Pixels, Pixels]:
    """The least and the most black that each module can be."""
    fixed = np.zeros((_GRID, _GRID), np.float32)
    fixed[1:-1, 1:-1] = np.nan
    fixed[7, 1:-1] = fixed[1:-1, 7] = 1 - np.arange(_SIDE) % 2
    for top, left in ((0, 0), (0, 14), (14, 0)):
        fixed[top : top + 9, left : left + 9] = _corner_square()
    return np.nan_to_num(fixed, nan=0), np.nan_to_num(fixed, nan=1)


@cache
def _template() -> Pixels:
    """A corner square, averaged over every way that it may be turned."""
    reach = round(4.2 * _MODULE)
    radius = np.hypot(*np.mgrid[-reach : reach + 1, -reach : reach + 1]) / _MODULE
    rings = [np.rint(radius * np.cos(angle)) for angle in np.linspace(0, np.pi / 4, 8)]
    black = np.mean([np.isin(ring, (0, 1, 3)) for ring in rings], axis=0)
    black[radius > 4.7] = black[radius <= 4.7].mean()
    white: Pixels = 1 - black.astype(np.float32)
    return cv2.GaussianBlur(white, (0, 0), 0.3 * _MODULE)


@cache
def _spread(blur: float) -> Pixels:
    """How much each module adds to each pixel, along one side."""
    sharp = np.repeat(np.eye(_GRID, dtype=np.float32), _FINE, axis=0)
    return cv2.GaussianBlur(sharp, (1, 0), 0.1, sigmaY=blur * _FINE, borderType=cv2.BORDER_REPLICATE)


def candidates(flat: Pixels) -> Iterator[Pixels]:
    """The centres of what may be a code's corner squares: its top left, top right and bottom left."""
    template = _template()
    if min(flat.shape) <= len(template):
        return
    picture = flat.astype(np.float32)
    sharp = 2.5 * picture - 1.5 * cv2.GaussianBlur(picture, (0, 0), _MODULE)
    match = cv2.matchTemplate(sharp, template, cv2.TM_CCOEFF_NORMED)
    ys, xs = np.nonzero((match >= cv2.dilate(match, np.ones((9, 9), np.uint8))) & (match > _LEAST_MATCH))
    best = np.argsort(-match[ys, xs])[:_MOST_PEAKS]
    scores, peaks = match[ys, xs][best], (xs + 1j * ys)[best] + len(template) // 2 * (1 + 1j)
    found = []
    for first, second in zip(
        *np.nonzero(np.abs(np.abs(peaks[:, None] - peaks) - _SPAN) < _MODULE), strict=True
    ):
        misses = np.abs(peaks - (peaks[first] + 1j * (peaks[second] - peaks[first])))
        if misses[third := misses.argmin()] < 1.2 * _MODULE:
            found.append((scores[[first, second, third]].sum(), peaks[[first, second, third]]))
    for _, points in sorted(found, key=lambda each: -each[0])[:_MOST_TRIED]:
        yield np.column_stack([points.real, points.imag]).astype(np.float32)


def restored(flat: Pixels, squares: Pixels) -> Iterator[tuple[Pixels, Pixels]]:
    """Better and better guesses at the code as it was printed, each with its corners in `flat`."""
    centres = np.array([(4.5, 4.5), (18.5, 4.5), (4.5, 18.5)], np.float32) * _FINE - 0.5
    to_flat: Pixels = cv2.getAffineTransform(centres, squares).astype(np.float32)
    black = 1 - flat.astype(np.float32) / 255
    size, edges = (_GRID * _FINE,) * 2, np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * _SIDE + _QUIET
    modules: Pixels = np.mean(_known(), axis=0)
    for blur in _BLURS:
        seen = cv2.warpAffine(black, to_flat, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
        if blur == _BLURS[0] and _likeness(seen) < _LEAST_LIKENESS:
            return
        modules = _solved(seen, spread := _spread(blur), modules)
        printed = np.pad(np.where(modules > 0.5, 0, 255).astype(np.uint8), 3, constant_values=255)
        yield printed.repeat(3, 0).repeat(3, 1), cv2.transform((edges * _FINE - 0.5)[None], to_flat)[0]
        try:
            model, until = spread @ modules @ spread.T, (cv2.TERM_CRITERIA_COUNT, 3, 0)
            to_flat = cv2.findTransformECC(model, black, to_flat, cv2.MOTION_AFFINE, until)[1]
        except cv2.error:
            return


def _likeness(seen: Pixels) -> float:
    """To the parts that every code has."""
    least, most = _known()
    spread, fixed = _spread(_BLURS[0]), least == most
    expected = (spread @ (least + most) @ spread.T)[2::_FINE, 2::_FINE]
    return float(np.corrcoef(expected[fixed], seen[2::_FINE, 2::_FINE][fixed])[0, 1])


def _solved(seen: Pixels, spread: Pixels, modules: Pixels) -> Pixels:
    """How black each module must be, to blur into what is seen. `modules` is the guess so far."""
    least, most = _known()
    gram, shown = spread.T @ spread / _FINE, spread.T @ seen @ spread / _FINE**2
    down, across = np.mgrid[-1 : 1 : _GRID * 1j, -1 : 1 : _GRID * 1j].astype(np.float32)
    light = np.stack([np.ones_like(down), down, across]).reshape(3, -1)
    for _ in range(3):
        # The paper's white, which may slope, and the ink's contrast.
        terms = np.vstack([light, (gram @ modules @ gram).ravel()])
        fitted = np.linalg.solve(terms @ terms.T, terms @ shown.ravel())
        wanted, before = (shown - (fitted[:3] @ light).reshape(shown.shape)) / max(fitted[3], 0.02), modules
        for _ in range(14):
            ahead = modules + 0.85 * (modules - before)
            # Descent, with a slight pull toward black or white.
            pushed = ahead + wanted - gram @ ahead @ gram + 0.012 * (ahead - 0.5)
            before, modules = modules, np.minimum(np.maximum(pushed, least), most)
    return modules
