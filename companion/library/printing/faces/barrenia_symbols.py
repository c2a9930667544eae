"""The six Territories' symbols as the designer describes them, and one for Vessels."""

from ..paths import around, circle, moved, paired, polar, polygon, symmetric
from ..symbol import Symbol, cut, ink

_SPARK = symmetric("M0 0 C1 -5 4.5 -9 4.5 -13 C4.5 -19 0 -19 0 -19")
_SCREW_VOLCANO: Symbol = (
    ink(symmetric("M0 -10 L11 -10 C14 8 24 26 42 37 L0 37")),
    cut("M-24 -1 L24 -9 M-30 11 L30 1 M-36 24 L36 12 M-30 35 L40 23", 3.4),
    ink("M-14 3 L14 -2 M-19 15 L18 8.5 M-27 28 L24 19.5", 6),
    ink(paired("M4 -19 L4 -28 C14 -28 23 -23 24 -15 L24 -11 L-0.5 -11 L-0.5 -19 Z ")),
    ink(moved(_SPARK, 0, -27, 1.2) + paired(moved(_SPARK, 9, -31, 0.85, 48))),
    ink(paired(circle(31, -31, 2.8))),
)

_CELL = polygon(*(polar(16, 60 * corner) for corner in range(6)))
_HIVE: Symbol = (
    ink(_CELL + around(moved(_CELL, 31.5), 6)),
    cut(around(moved(_CELL, 31.5, 0, 0.68), 6)),
    ink(around(moved(_CELL, 31.5, 0, 0.42), 3, 60)),
)

_WING: Symbol = (
    ink(
        "M-30 36 C-47 24 -44 -4 -22 -16 C-4 -26 20 -26 39 -41 C41 -28 33 -18 22 -13 "
        "C29 -13 35 -15 41 -18 C39 -6 29 2 17 4 C23 6 28 6 33 5 C28 15 18 20 6 19 "
        "C10 22 14 23 19 24 C12 31 2 32 -7 29 C-6 32 -4 35 -1 37 C-11 42 -22 41 -30 36 Z"
    ),
    cut("M22 -13 C12 -9 2 -7 -7 -3 M17 4 C10 4 3 5 -3 7 M6 19 C2 18 -2 17 -5 17 M-7 29 L-12 26", 2.8),
    cut("M-15 -6 C-30 0 -36 18 -26 26 C-18 31 -9 23 -12 15 C-14 10 -22 10 -22 17", 3),
)

_SHARK: Symbol = (
    ink(symmetric("M0 -48 C10 -46 28 -22 33 6 C36 16 42 24 47 28 L34 27 C28 40 14 46 0 46")),
    cut(symmetric("M0 -9 C14 -9 23 4 24 25 C17 32 9 35 0 35")),
    ink(paired("M0 -10 L3.5 2 L7 -8 L9.5 4 L14 -4 L15 9 L20 3 L19 14 L25 13 L22 -6 Z ")),
    ink(paired("M0 36 L3.5 24 L7 34 L10 22 L14 31 L17 20 L22 28 L12 39 Z ")),
    cut(paired("M12 -17 L21 -21 C24 -14 18 -10 12 -17 Z ")),
    cut(paired("M4 -33 L7 -30 "), 2.4),
)

_FANG = "M-2.8 0 C-2.8 4 -2 7 -1 10 C1.5 7 2.8 4 2.8 0 Z "
_SKULL: Symbol = (
    ink(
        "M-45 -6 C-46 -18 -40 -28 -30 -31 L-22 -32 C-18 -38 -9 -38 -5 -32 C8 -30 24 -28 35 -23 "
        "C44 -19 47 -10 45 -1 C30 3 12 4 -4 1 C-12 0 -18 4 -24 7 L-38 7 Z"
    ),
    ink(
        "".join(
            moved(_FANG, 40 - 8 * n, y, size)
            for n, (y, size) in enumerate(
                ((-1, 1), (0, 1.2), (1, 1.25), (1.5, 1.05), (1.5, 0.85), (0.5, 0.7))
            )
        )
    ),
    ink(
        "M-39 10 L-24 10 C-12 12 -4 19 8 23 L35 29 C35 35 31 39 24 39 "
        "C6 38 -12 35 -26 28 C-34 24 -39 18 -39 10 Z"
    ),
    ink("".join(moved(_FANG, 31 - 7.5 * n, 29 - 1.9 * n, 0.95 - 0.07 * n, 190) for n in range(5))),
    cut("M-21 -24 C-18 -29 -10 -28 -9 -23 C-9 -18 -14 -16 -16 -8 C-20 -10 -18 -17 -21 -24 Z"),
    cut("M-3 -22 C5 -23 14 -19 17 -11 C11 -6 0 -6 -8 -8 C-6 -13 -3 -17 -3 -22 Z"),
    cut("M-35 -21 L-28 -24 C-26 -18 -29 -14 -25 -5 C-28 -1 -33 -1 -36 -3 C-33 -10 -37 -14 -35 -21 Z"),
    cut("M28 -19 C34 -19 39 -15 39 -11 C34 -11 29 -14 28 -19 Z"),
    cut("M-26 18 C-20 17 -13 21 -9 26 C-16 26 -23 24 -26 18 Z"),
)

_PETAL = symmetric("M0 -49 C9 -44 14 -35 9 -22 L0 -16")
_LION_FACE = symmetric("M0 -23 C10 -23 20 -19 21 -6 C22 4 17 10 14 17 C12 25 6 28 0 28")
_LION_EARS = paired(circle(18, -19, 6.5))
_LION: Symbol = (
    ink(around(moved(_PETAL, scale=0.94), 8, 22.5)),
    cut(around(_PETAL, 8), 4),
    ink(around(_PETAL, 8)),
    cut(around("M0 -39 L0 -28 ", 8), 1.6),
    cut(_LION_FACE + _LION_EARS, 6),
    ink(_LION_EARS),
    ink(_LION_FACE),
    cut(paired(circle(19, -20, 2.6) + "M5 -5 C7 -10 12 -11 16 -9 C14 -4 9 -3 5 -5 Z ")),
    cut(symmetric("M0 5 L7 5 C7 9 3 11 0 13")),
    cut(paired("M0 12 C0 19 7 21 10 16 M5.5 -6 C4 -2 5 2 6 5 "), 2),
)

VESSEL: Symbol = (
    ink(symmetric("M0 -5 L29 -5 C29 12 18 21 5 24 C3 32 7 37 19 40 L19 45 L0 45")),
    cut("M-30 2 L30 2", 2.4),
    cut(polygon((0, 7), (5, 12.5), (0, 18), (-5, 12.5))),
    ink("M-9 -9 C-22 -18 -13 -28 -9 -34 C-8 -30 -6 -28 -4 -28 C-6 -37 -1 -44 5 -49 C4 -37 25 -24 10 -9 Z"),
    cut("M-3 -8 C-9 -14 -2 -19 1 -25 C3 -19 10 -14 4 -8 Z"),
)

TERRITORIES = {
    "Steampunk Industry": _SCREW_VOLCANO,
    "Hive Union": _HIVE,
    "Bridstrom Coalition": _WING,
    "Alantical Islands": _SHARK,
    "Mad Dunes": _SKULL,
    "Flowuna Republic": _LION,
}
