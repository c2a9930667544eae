"""An SSD1306 or SH1106 controller in software: the bytes of the bus go in, and pixels come out."""

import random
import threading
from collections.abc import Sequence

from PIL import Image

from ...panel.screens.canvas import HEIGHT, WIDTH
from ...watched import Watched

_PAGES = HEIGHT // 8
_SHARED = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
_ARGUMENTS = {"ssd1306": {**_SHARED, 0x20: 1, 0x21: 2, 0x22: 2, 0x8D: 1}, "sh1106": {**_SHARED, 0xAD: 1}}
_COLUMNS = {"ssd1306": WIDTH, "sh1106": WIDTH + 4}
_SIGNATURES = {"ssd1306": 0x06, "sh1106": 0x08}


class VirtualDisplay:
    """Takes the place of a display's wire. Like the chip, it starts dark, with noise in its memory."""

    def __init__(self, driver: str = "ssd1306", rotate: int = 0) -> None:
        """`picture` is what a player sees of a display that is mounted turned by `rotate` degrees."""
        self._driver = driver
        self._rotate = rotate
        self._width = _COLUMNS[driver]
        self._lock = threading.Lock()
        self.picture = Watched(Image.new("L", (WIDTH, HEIGHT)))
        self.reset()

    def reset(self) -> None:
        """What losing power does."""
        with self._lock:
            self._memory = bytearray(random.Random(0).randbytes(self._width * _PAGES))
            self._unfinished: list[int] = []
            self._columns, self._pages = range(self._width), range(_PAGES)
            self._column = self._page = 0
            self._wraps = self._on = False
            self._mirrored = self._flipped = True
            self._pumping = self._driver == "sh1106"
            self._contrast = 0x7F
            self._glow()

    def command(self, *command: int) -> None:
        with self._lock:
            # Arguments may come in a later write than their command.
            for byte in command:
                self._unfinished.append(byte)
                code, *arguments = self._unfinished
                if len(arguments) == _ARGUMENTS[self._driver].get(code, 0):
                    self._unfinished = []
                    self._address(code, arguments)
                    self._configure(code, arguments)

    def data(self, data: Sequence[int]) -> None:
        with self._lock:
            for byte in data:
                if self._column < self._width:
                    self._memory[self._page * self._width + self._column] = byte
                self._column += 1
                if self._wraps and self._column >= self._columns.stop:
                    self._column = self._columns.start
                    self._page = self._page + 1 if self._page + 1 in self._pages else self._pages.start
            self._glow()

    def status(self) -> int:
        return _SIGNATURES[self._driver] | (0x00 if self._on else 0x40)

    def _address(self, code: int, arguments: list[int]) -> None:
        windowed = self._driver == "ssd1306"
        if windowed and code == 0x20:
            self._wraps = arguments[0] & 3 == 0
        elif self._wraps and code == 0x21:
            self._column = arguments[0] & 0x7F
            self._columns = range(self._column, (arguments[1] & 0x7F) + 1)
        elif self._wraps and code == 0x22:
            self._page = arguments[0] & 7
            self._pages = range(self._page, (arguments[1] & 7) + 1)
        elif self._wraps:
            return
        elif code < 0x10:
            self._column = self._column & 0xF0 | code
        elif code < 0x20:
            self._column = self._column & 0x0F | (code & 0x0F) << 4
        elif 0xB0 <= code < 0xB0 + _PAGES:
            self._page = code - 0xB0

    def _configure(self, code: int, arguments: list[int]) -> None:
        if code == 0x81:
            self._contrast = arguments[0]
        elif code == 0x8D and arguments:
            self._pumping = bool(arguments[0] & 0x04)
        elif code in (0xA0, 0xA1):
            self._mirrored = code == 0xA0
        elif code in (0xC0, 0xC8):
            self._flipped = code == 0xC0
        elif code in (0xAE, 0xAF):
            self._on = code == 0xAF
        else:
            return
        self._glow()

    def _glow(self) -> None:
        picture = Image.new("L", (WIDTH, HEIGHT))
        if self._on and self._pumping:
            picture.paste(255 if self._contrast >= 0x40 else 110, mask=self._lit())
        if picture != self.picture.value:
            self.picture.set(picture)

    def _lit(self) -> Image.Image:
        # A byte is eight pixels of a column, with bit 0 on top. An SH1106 has two unseen columns each side.
        margin = (self._width - WIDTH) // 2
        pages = Image.frombytes("L", (self._width, _PAGES), bytes(self._memory))
        columns = pages.crop((margin, 0, margin + WIDTH, _PAGES)).transpose(Image.Transpose.TRANSPOSE)
        lit = Image.frombytes("1", (HEIGHT, WIDTH), columns.tobytes(), "raw", "1;R")
        lit = lit.transpose(Image.Transpose.TRANSPOSE)
        if self._mirrored != bool(self._rotate):
            lit = lit.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if self._flipped != bool(self._rotate):
            lit = lit.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        return lit
