"""Symbols for Kaiju's four energies and its other kinds of card."""

from ..paths import Box, around, circle, moved, paired, rounded, sector, star, symmetric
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

_MOTH: Symbol = (
    ink(paired("M4 -12 C14 -32 34 -40 48 -36 C48 -16 38 -2 22 3 C34 8 38 22 30 36 C16 34 7 22 4 8 Z ")),
    cut(paired(circle(31, -21, 6.5) + circle(22, 20, 4))),
    ink(paired(circle(31, -21, 3))),
    cut(symmetric("M0 -26 C10 -26 9 -10 8 0 C8 14 4 28 0 34"), 3),
    ink(symmetric("M0 -26 C9 -26 8 -10 7 0 C7 14 4 28 0 34")),
    ink(paired("M2 -24 C4 -34 8 -41 15 -44 "), 2.2),
    cut(paired("M1.5 -17 L6 -21 L5.5 -15.5 Z ")),
)

_KRAKEN: Symbol = (
    ink(symmetric("M0 -47 C18 -47 25 -30 22 -16 C20 -8 16 -4 18 8 L0 14")),
    ink(
        paired("M15 2 C28 12 42 4 40 -12 C39 -20 44 -25 47 -22 M12 8 C18 26 34 16 41 26 C44 32 38 37 35 34 "),
        6,
    ),
    ink(paired("M5 10 C4 26 18 30 16 43 "), 7),
    cut(paired("M4 -8 L16 -16 C17 -8 11 -4 4 -8 Z ")),
)

_APE: Symbol = (
    ink(
        symmetric(
            "M0 -42 C9 -42 13 -34 13 -27 C30 -28 38 -16 42 4 L45 30 L47 44 "
            "L30 44 L30 12 L23 -2 L18 16 L24 44 L7 44 L4 30 L0 30"
        )
    ),
    cut(paired("M2 -30 L9 -33 L8 -28 Z ") + symmetric("M0 -24 L6 -24 L5 -17 L3 -20 L0 -20")),
    cut(paired("M0 -8 C2 2 14 2 18 -5 "), 1.8),
)

_BITE: Symbol = (
    ink(symmetric("M0 -38 C22 -38 40 -28 46 -10 L38 -16 L31 8 L23 -18 L16 -4 L10 -20 L5 -7 L0 -20")),
    ink(symmetric("M0 40 C20 40 36 32 44 12 L34 21 L25 22 L20 4 L13 23 L7 10 L0 24")),
)

_BLAST: Symbol = (ink(star(9, 48, 24)), cut(moved(star(9, 27, 13), turn=20)), ink(circle(0, 0, 7)))

_METEOR: Symbol = (
    ink("M-33 -2 L10 -42 L3 -24 L42 -42 L24 -3 L42 -10 L2 33 C-22 52 -52 22 -33 -2 Z"),
    cut(circle(-14, 14, 16), 3),
    cut(circle(-19, 11, 4) + circle(-9, 20, 2.6)),
)

_BOLT: Symbol = (ink("M6 -48 L30 -48 L10 -14 L32 -14 L-18 48 L-4 6 L-28 6 Z"),)

_FIST: Symbol = (
    ink("".join(rounded(Box(-33 + 17 * n, -38 + 4 * abs(n - 1), 15, 36), 6) for n in range(4))),
    ink("M-33 -4 L33 -4 C33 14 26 22 20 27 L20 44 L-18 44 L-18 27 C-28 20 -33 12 -33 -4 Z"),
    cut("M-33 -8 L2 -8 C10 -8 10 6 2 6 L-12 6 C-4 10 0 14 1 21 M10 -1 L33 -1", 2.6),
)

ENERGIES = {"Nuclear": _TREFOIL, "Toxic": _SKULL, "Oil": _DROP, "Spiritual": _WISP}
KINDS = {"kaiju": _MONSTER, "attack": _CLAWS, "ally": _FOOTPRINTS, "reflex": _SHIELD}
# For the picture. The corner always has the kind's own symbol.
VARIANTS = {
    "kaiju": (_MONSTER, _MOTH, _KRAKEN, _APE),
    "attack": (_CLAWS, _BITE, _BLAST, _METEOR, _BOLT, _FIST),
}
