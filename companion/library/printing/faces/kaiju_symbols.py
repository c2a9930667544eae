"""Symbols for Kaiju's four energies and its other kinds of card."""

from ..paths import around, circle, moved, paired, sector, symmetric
from ..symbol import Symbol, cut, ink

_TREFOIL: Symbol = (ink(around(sector(46, 30, 90), 3)), cut(circle(0, 0, 14)), ink(circle(0, 0, 9)))

_HEAD = symmetric("M0 -33 C16 -33 26 -22 26 -8 C26 4 22 10 14 13 L14 26 C10 29 5 29 0 29")
_SKULL: Symbol = (
    ink(paired("M-31 -25 L31 31 "), 8),
    ink(paired(circle(36, -25, 5.5) + circle(30, -31, 5.5) + circle(36, 30, 5.5) + circle(30, 36, 5.5))),
    cut(_HEAD, 6),
    ink(_HEAD),
    cut(paired(circle(11, -5, 7.5)) + symmetric("M0 4 L4 13 L0 13")),
    cut(paired("M4.7 20 L4.7 29 "), 2.4),
)

_DROP: Symbol = (
    ink(symmetric("M0 -48 C8 -28 31 -8 31 15 C31 33 17 45 0 45")),
    cut("M-20 13 C-20 24 -14 31 -5 34", 5),
)

_WISP: Symbol = (
    ink(
        "M0 45 C-19 45 -32 32 -32 15 C-32 2 -24 -6 -23 -19 C-18 -16 -15 -12 -14 -7 C-14 -26 -4 -41 14 -48 "
        "C7 -36 10 -28 16 -20 C18 -22 20 -26 21 -29 C26 -16 32 -2 32 15 C32 32 19 45 0 45 Z"
    ),
    cut("M2 -7 C-12 -3 -19 6 -18 17 C-17 36 16 38 18 18 C19 5 0 0 -4 13 C-6 20 2 24 6 18", 4.5),
)

_MONSTER: Symbol = (
    ink(
        "M37 -35 L25 -31 L36 -25 L33 -21 L21 -23 C18 -19 19 -14 21 -10 L32 -9 L37 -2 L31 -3 L32 2 L27 -2 "
        "L22 -1 C24 6 23 12 20 17 C24 24 22 32 20 37 L28 41 L28 44 L9 44 L7 30 L1 31 L-2 38 L4 41 L4 44 "
        "L-14 44 L-13 32 C-28 38 -44 30 -47 8 C-40 20 -30 22 -22 16 C-12 6 -8 -8 0 -22 "
        "C3 -30 6 -40 15 -43 C20 -45 24 -43 26 -42 L36 -41 Z"
    ),
    ink(
        "M9 -38 L-1 -42 L3 -31 L-11 -33 L-3 -20 L-20 -21 L-9 -7 L-26 -6 L-15 4 L-29 7 L-22 14 L-32 13 "
        "L-29 23 L0 10 Z"
    ),
    cut("M17 -38 L24 -37.5 L19 -34.5 Z"),
    cut("M10 -9 C12 -4 16 -2 22 -1 M6 12 C10 17 9 25 7 30", 1.6),
)

_SLASH = "M2 -46 L7 -22 L5 -20 L9 0 L6 2 L7 18 C6 28 2 38 -3 46 C-2 32 -5 22 -5 12 L-3 10 L-6 -8 L-3 -10 Z "
_CLAWS: Symbol = (ink(moved(moved(_SLASH, -21, 0, 0.85) + _SLASH + moved(_SLASH, 21, 0, 0.85), turn=28)),)

_FOOTPRINT = symmetric("M0 -30 C5 -22 7 -12 6 -3 C11 -7 15 -14 22 -17 C23 -6 18 3 13 10 C10 15 10 26 0 26")
_FOOTPRINTS: Symbol = (ink(moved(_FOOTPRINT, -19, 14, 1.05, -14) + moved(_FOOTPRINT, 19, -14, 1.05, 14)),)

_SHIELD_OUTLINE = symmetric("M0 -44 C10 -37 22 -34 34 -34 C37 4 26 32 0 46")
_SHIELD: Symbol = (
    ink(_SHIELD_OUTLINE),
    cut(moved(_SHIELD_OUTLINE, scale=0.85), 1.8),
    cut("M7 -27 L-15 5 L-3 5 L-7 28 L15 -6 L3 -6 Z"),
)

ENERGIES = {"Nuclear": _TREFOIL, "Toxic": _SKULL, "Oil": _DROP, "Spiritual": _WISP}
KINDS = {"kaiju": _MONSTER, "attack": _CLAWS, "ally": _FOOTPRINTS, "reflex": _SHIELD}
