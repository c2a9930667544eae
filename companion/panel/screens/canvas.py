"""A 128×64 image with the few drawing moves that the screens need."""

from typing import Literal

from PIL import Image, ImageChops, ImageDraw

from . import font

WIDTH, HEIGHT = 128, 64
Align = Literal["left", "centre", "right"]


class Canvas:
    def __init__(self) -> None:
        self.image = Image.new("1", (WIDTH, HEIGHT))
        self.draw = ImageDraw.Draw(self.image)

    def put(self, shape: Image.Image, x: int, y: int, align: Align = "left") -> None:
        left = x - {"left": 0, "centre": shape.width // 2, "right": shape.width - 1}[align]
        if shape.width:
            self.image.paste(255, (left, y), shape)

    def text(self, text: str, x: int, y: int, align: Align = "left", room: int = WIDTH) -> None:
        self.put(font.lettering(font.clip(text, room)), x, y, align)

    def lines(self, lines: list[str] | tuple[str, ...], x: int, y: int, pitch: int = font.LINE) -> None:
        for number, line in enumerate(lines):
            self.text(line, x, y + number * pitch)

    def invert(self, top: int, bottom: int, left: int = 0, right: int = WIDTH) -> None:
        box = (left, top, right, bottom)
        area = self.image.crop(box)
        self.image.paste(ImageChops.logical_xor(area, Image.new("1", area.size, 255)), box)

    def rule(self, y: int) -> None:
        self.draw.point([(x, y) for x in range(0, WIDTH, 2)], 255)
