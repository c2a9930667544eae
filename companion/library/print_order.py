"""What to print, and how. It is apart from the drawing, which takes seconds to import on a Pi Zero."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from msgspec import Struct

from ..games.engine.cards import Card
from ..storage.library_file import LibraryError

MOST_SHIFT = 5  # mm

Progress = Callable[[int, int], None]  # how many are done, and how many there are


class Layout(Struct, frozen=True, kw_only=True):
    output: Literal["pdf", "png", "tts"] = "pdf"  # pages, a picture for each card, or deck sheets
    paper: Literal["a4", "letter"] = "a4"
    labels: bool = False
    barcode: bool = False  # Code 128 instead of QR, on labels
    camera: bool = False  # the code is large enough for a camera over the table
    ink_saving: bool = False
    bleed: bool = False
    backs: bool = False  # a page of them after each page of cards
    shift: tuple[float, float] = (0, 0)  # of the backs, in mm right and down

    @property
    def advice(self) -> str:
        if self.output == "png":
            return "Each is at 300 dpi."
        if self.output == "tts":
            return "how-to-import.txt says what to tell Tabletop Simulator."
        sides = ", two-sided and flipped on the long edge" if self.backs else ""
        return f"Print it at 100%, not “fit to page”{sides}."

    @property
    def makes_cards(self) -> bool:
        """Whether its cards count as printed. A label shows nothing that an edit changes."""
        return self.output == "pdf" and not self.labels

    def check(self) -> None:
        if self.labels and (self.output != "pdf" or self.backs or self.bleed):
            raise LibraryError("Labels come only as a PDF, with no backs or bleed")
        if self.camera and self.barcode:
            raise LibraryError("The camera reads QR codes, not barcodes")
        if self.bleed and self.output == "tts":
            raise LibraryError("Tabletop Simulator shows the whole of each card, so its sheets have no bleed")
        if any(self.shift) and not (self.backs and self.output == "pdf"):
            raise LibraryError("Only a PDF with backs has backs to shift")
        if not all(abs(each) <= MOST_SHIFT for each in self.shift):
            raise LibraryError(f"The backs can be shifted by up to {MOST_SHIFT} mm each way")


class Copies(NamedTuple):
    game: str
    card: Card
    numbers: range  # counting from 1
    picture: Callable[[], bytes | None] | None = None  # a JPEG, read only as the card is drawn
