"""The inks behind the games' colour names."""

import colorsys
from typing import NamedTuple


class Colour(NamedTuple):
    red: float
    green: float
    blue: float

    def towards(self, other: "Colour", share: float) -> "Colour":
        return Colour(*(round(own + (new - own) * share, 3) for own, new in zip(self, other, strict=True)))

    def tint(self, share: float) -> "Colour":
        return self.towards(WHITE, share)

    def turned(self, degrees: float) -> "Colour":
        """Round the colour wheel."""
        hue, lightness, saturation = colorsys.rgb_to_hls(*self)
        turned = colorsys.hls_to_rgb((hue + degrees / 360) % 1, lightness, saturation)
        return Colour(*(round(each, 3) for each in turned))


def _hex(digits: str) -> Colour:
    return Colour(*(round(byte / 255, 3) for byte in bytes.fromhex(digits)))


WHITE, BLACK, INK, GREY = map(_hex, ("ffffff", "000000", "1b1c20", "6a6d75"))


class Palette(NamedTuple):
    main: Colour
    deep: Colour  # dark enough for text on white
    on_main: Colour


_PALETTES = {
    "red": Palette(_hex("c4301f"), _hex("5c130c"), WHITE),
    "yellow": Palette(_hex("fad21e"), _hex("3b2e05"), INK),
    "silver": Palette(_hex("b4bdc8"), _hex("323c4a"), INK),
    "navy": Palette(_hex("1e3a7e"), _hex("0b183d"), WHITE),
    "orange": Palette(_hex("f0851f"), _hex("572705"), INK),
    "green": Palette(_hex("2a8340"), _hex("0e3a1b"), WHITE),
    "gold": Palette(_hex("c49c38"), _hex("3d2c08"), INK),
    "purple": Palette(_hex("7a3aae"), _hex("321350"), WHITE),
    "black": Palette(_hex("3a3d45"), _hex("121317"), WHITE),
    "blue": Palette(_hex("2379c4"), _hex("0b3159"), WHITE),
}
_UNCOLOURED = Palette(_hex("756e64"), _hex("2e2a25"), WHITE)


# Skies and grounds are tinged with these, so that two cards of one colour differ.
TINGES = tuple(map(_hex, ("e8402a", "ff9d1c", "ffdd33", "46b95a", "17b5c4", "2f6fe4", "8a45d6", "ec4d9b")))


def palette(colour: str) -> Palette:
    return _PALETTES.get(colour, _UNCOLOURED)
