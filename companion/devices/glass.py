"""An SSD1306 controller in software: the bytes that luma sends go in, and pixels come out."""

from PIL import Image

from ..panel.canvas import HEIGHT, WIDTH
from ..watched import Watched

_PAGES = HEIGHT // 8
_ARGUMENTS = {
    0x20: 1,
    0x21: 2,
    0x22: 2,
    0x81: 1,
    0x8D: 1,
    0xA8: 1,
    0xD3: 1,
    0xD5: 1,
    0xD9: 1,
    0xDA: 1,
    0xDB: 1,
}


class Glass:
    """Takes the place of luma's I2C interface. It knows horizontal addressing, which is what luma sets."""

    def __init__(self) -> None:
        self._memory = bytearray(WIDTH * _PAGES)
        self._columns, self._pages = range(WIDTH), range(_PAGES)
        self._written = 0
        self._on = False
        self._contrast = 0x7F
        self.picture = Watched(Image.new("L", (WIDTH, HEIGHT)))

    def command(self, *command: int) -> None:
        rest = list(command)
        while rest:
            code, count = rest[0], _ARGUMENTS.get(rest[0], 0)
            arguments, rest = rest[1 : 1 + count], rest[1 + count :]
            if code == 0x21:
                self._columns, self._written = range(arguments[0], arguments[1] + 1), 0
            elif code == 0x22:
                self._pages, self._written = range(arguments[0], arguments[1] + 1), 0
            elif code == 0x81:
                self._contrast = arguments[0]
                self._glow()
            elif code in (0xAE, 0xAF):
                self._on = code == 0xAF
                self._glow()

    def data(self, data: list[int]) -> None:
        for byte in data:
            page, column = divmod(self._written % (len(self._pages) * len(self._columns)), len(self._columns))
            self._memory[self._pages[page] * WIDTH + self._columns[column]] = byte
            self._written += 1
        self._glow()

    def cleanup(self) -> None:
        """There is no bus to close."""

    def _glow(self) -> None:
        # A byte is eight pixels of a column, with bit 0 on top.
        columns = b"".join(self._memory[x::WIDTH] for x in range(WIDTH))
        lit = Image.frombytes("1", (HEIGHT, WIDTH), columns, "raw", "1;R").transpose(
            Image.Transpose.TRANSPOSE
        )
        level = (255 if self._contrast >= 0x80 else 110) if self._on else 0
        self.picture.set(lit.convert("L").point(lambda pixel: level if pixel else 0))
