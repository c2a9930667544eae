"""Breaks text into lines at the largest size that fits its box."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from . import fonts

POINT = 25.4 / 72
SMALLEST = 5.0  # points; home printers blur anything less
CAPITAL = 0.69  # the height of a capital, in ems
_LEADING = 1.2
_PARAGRAPH_GAP = 0.35
_STEP = 0.25
_MOST_CHARACTERS = 3000  # more than any box holds, so the rest need not be measured


class Span(NamedTuple):
    text: str
    font: str = fonts.REGULAR


Paragraph = Sequence[Span]


class Word(NamedTuple):
    text: str
    font: str
    ems: float


class Line(NamedTuple):
    words: list[Word]
    top: float  # in ems

    @property
    def ems(self) -> float:
        return sum(word.ems + _space() for word in self.words) - _space()


class Block(NamedTuple):
    lines: list[Line]
    size: float  # in points
    lacking: list[str]
    broken: bool  # a word, across lines
    cut: bool = False

    @property
    def height(self) -> float:
        return (self.lines[-1].top + _LEADING) * self.size * POINT if self.lines else 0

    @property
    def width(self) -> float:
        return max((line.ems for line in self.lines), default=0) * self.size * POINT

    def baseline(self, line: Line) -> float:
        """Below the top of the block, with capitals centred in their line."""
        return (line.top + (_LEADING + CAPITAL) / 2) * self.size * POINT


def fit(
    paragraphs: Sequence[Paragraph], width: float, height: float, largest: float, smallest: float = SMALLEST
) -> Block:
    """Shrinks first, then breaks long words, and only then cuts the end off."""
    words, lacking, cut = _words(paragraphs)
    smallest = min(largest, smallest)
    widest = max((word.ems for paragraph in words for word in paragraph), default=0)
    unbroken = width / POINT / widest - 0.01 if widest else largest
    size = min(largest, unbroken) if unbroken >= smallest else largest
    while True:
        block = Block(list(_lines(words, width / POINT / size)), size, lacking, broken=size > unbroken)
        if block.height <= height or size <= smallest:
            break
        size = max(smallest, size - _STEP)
    return _cut(block, width, height) if cut or block.height > height else block


def _space() -> float:
    return fonts.width(" ", fonts.REGULAR)


def _word(text: str, font: str) -> Word:
    return Word(text, font, fonts.width(text, font))


def _words(paragraphs: Sequence[Paragraph]) -> tuple[list[list[Word]], list[str], bool]:
    words: list[list[Word]] = []
    lacking: list[str] = []
    room = _MOST_CHARACTERS
    for paragraph in paragraphs:
        words.append([])
        for span in paragraph:
            text = " ".join(span.text.split())
            spelled, missing = fonts.spell(text[: max(room, 0)], span.font)
            words[-1] += [_word(word, span.font) for word in spelled.split()]
            lacking += missing
            room -= len(text)
    return [paragraph for paragraph in words if paragraph], lacking, room < 0


def _pieces(word: Word, measure: float) -> Iterator[Word]:
    if word.ems <= measure:
        yield word
        return
    piece, ems = "", 0.0
    for character in word.text:
        step = fonts.width(character, word.font)
        if piece and ems + step > measure:
            yield Word(piece, word.font, ems)
            piece, ems = "", 0.0
        piece, ems = piece + character, ems + step
    yield Word(piece, word.font, ems)


def _lines(paragraphs: list[list[Word]], measure: float) -> Iterator[Line]:
    top, space = 0.0, _space()
    for paragraph in paragraphs:
        words: list[Word] = []
        used = 0.0
        for word in (piece for whole in paragraph for piece in _pieces(whole, measure)):
            if words and used + word.ems > measure:
                yield Line(words, top)
                words, used, top = [], 0.0, top + _LEADING
            words.append(word)
            used += word.ems + space
        yield Line(words, top)
        top += _LEADING + _PARAGRAPH_GAP


def _cut(block: Block, width: float, height: float) -> Block:
    em = block.size * POINT
    lines = [line for line in block.lines if (line.top + _LEADING) * em <= height]
    if lines:
        words = lines[-1].words
        words.append(_word("…", fonts.REGULAR))
        while len(words) > 1 and lines[-1].ems * em > width:
            last = words.pop(-2)
            if len(last.text) > 1:
                words.insert(-1, _word(last.text[:-1], last.font))
    return block._replace(lines=lines, cut=True)
