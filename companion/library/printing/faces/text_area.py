"""Shares a card's middle out between its picture, its effect and its flavour text."""

import re
from typing import NamedTuple

from ....games.engine.cards import Card
from ..fonts import BOLD, ITALIC
from ..typeset import SMALLEST, Block, Paragraph, Span, fit

FLAVOUR_GAP = 1.8
_EFFECT_SIZE, _FLAVOUR_SIZE = 9, 7.5
_TALLEST, _SHORTEST = 44.5, 8
# The picture gives way to long text: its heights, with the least sizes of effect and flavour for each.
_LARGE = (36, 9, 7)
_DRAWN = ((29, 8.5, 6.5), (23, 8, 6.5), (16, 7, SMALLEST))
_ART = ((29, 7.5, 6.5), (23, 7, 6), (16, 6, SMALLEST))


class Shares(NamedTuple):
    picture: float  # its height
    effect: Block | None = None
    flavour: Block | None = None


def share_out(card: Card, width: float, height: float, *, has_art: bool, lost: float = 0) -> Shares:
    """`height` is for all three. The effect comes first, then the picture, then the flavour.

    `lost` is what a large code has taken from the usual height. It comes off the picture.
    """
    effect = [_paragraph(line) for line in card.printed_text.splitlines() if line.strip()]
    flavour = [[Span(line, ITALIC)] for line in card.flavour.splitlines() if line.strip()]
    if not effect and not flavour:
        return Shares(_TALLEST - lost)

    def shared(picture: float, least: float, least_flavour: float) -> Shares:
        room = height - picture
        if not effect:
            return Shares(picture, None, fit(flavour, width, room, _FLAVOUR_SIZE + 0.5, least_flavour))
        if not flavour:
            return Shares(picture, fit(effect, width, room, _EFFECT_SIZE, least))
        tightest = fit(effect, width, room, least, least)
        left = room - tightest.height - FLAVOUR_GAP
        aside = fit(flavour, width, left, min(_FLAVOUR_SIZE, max(6.5, least - 0.5)), least_flavour)
        room -= aside.height + FLAVOUR_GAP if aside.lines else 0
        return Shares(picture, fit(effect, width, room + 0.01, _EFFECT_SIZE, least), aside)

    for picture, *sizes in [_LARGE] * (has_art or not effect) + [*(_ART if has_art else _DRAWN)]:
        shares = shared(max(_SHORTEST, picture - lost), *sizes)
        whole = not (shares.effect and (shares.effect.cut or shares.effect.broken))
        if whole and not (shares.flavour and shares.flavour.cut):
            return shares
    return shares if whole else shared(0, SMALLEST, SMALLEST)


def _paragraph(line: str) -> Paragraph:
    """“On play:”, “[Once per turn]” and their like stand out."""
    lead = re.fullmatch(r"((?:[\[【][^\]】]{1,32}[\]】]:? ?)+(?<! )|[^:.]{1,48}:)(\s.*)", line)
    return [Span(lead[1], BOLD), Span(lead[2])] if lead else [Span(line)]
