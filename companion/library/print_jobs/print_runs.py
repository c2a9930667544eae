"""Picks what to print from the library, and has it drawn."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import IO

from ...games.engine.cards import Card, Deck, folded
from ...games.sheets.cells import quoted
from ...storage.library_file import LibraryError
from .. import decks
from ..codes import LAST_COPY
from ..library import Library
from ..print_order import Copies, Layout, Progress
from .printed import NO_DECK, Mark, Printed, mark_of

MOST_PRINTED = 5000  # copies in a PDF
MOST_DRAWN = 500  # cards as PNGs, or copies on deck sheets
_MOST_NAMED = 5


@dataclass
class Run:
    deck: str  # its folded name
    cards: list[Copies]
    marks: list[Mark]  # what is on paper once it is printed, with what it skips as printed before
    warnings: list[str]

    def __iter__(self) -> Iterator[Copies]:
        return iter(self.cards)


def pick(library: Library, *, deck: str = "", game: str = "", sheet: str = "", changed: bool = False) -> Run:
    """A deck, one imported sheet, or all but the examples; with `changed`, only copies that need printing."""
    from ..art.showing import Pictures

    if deck:
        of, found = decks.find(library, deck, game)
        catalog = library.cards(of)
        wanted = [(of.name, catalog[card], copies) for card, copies in found.copies.items()]
        run = Run(folded(found.name), [], [], _left_out(found))
    else:
        wanted, run = _own_cards(library, game, sheet), Run(NO_DECK, [], [], [])
    pictures = Pictures(library)
    with library.file.reading() as database:
        printed = Printed(database, run.deck)
        for of_game, card, copies in wanted:
            if copies > LAST_COPY:
                run.warnings.append(f"{card.name}: codes end at copy {LAST_COPY}, so no more are printed")
            mark = mark_of(of_game, card, pictures.digest(of_game, card), min(copies, LAST_COPY))
            run.marks += [mark] * bool(copies)
            if numbers := range(printed.copies(mark) + 1 if changed else 1, mark.copies + 1):
                run.cards.append(Copies(of_game, card, numbers))
    if not run.cards:
        cause = "There are no cards to print; import a sheet, or name a deck"
        cause = "No card has changed since it was last printed" if run.marks else cause
        raise LibraryError(". ".join([cause, *run.warnings]))
    return run


def _own_cards(library: Library, game: str, sheet: str) -> list[tuple[str, Card, int]]:
    stored = [each.entry for each in library.contents.stored if each.sheets and sheet in ("", *each.sheets)]
    named = [each for given in library.sheets for each in given.entries if not sheet]
    own = {(each.game, folded(each.card.id)): each for each in stored + named}
    return [(each.game, each.card, each.copies) for each in own.values() if game in ("", each.game)]


def _left_out(deck: Deck) -> list[str]:
    return [
        f"{deck.name} is printed without {card.copies} × {card.name}, which is no longer in the library"
        for card in deck.missing
    ]


def check_size(run: Run, layout: Layout) -> int:
    """Gives the number that progress is counted to."""
    layout.check()
    total = len(run.cards) if layout.output == "png" else sum(len(each.numbers) for each in run)
    most, holder = (
        (MOST_PRINTED, "one PDF holds") if layout.output == "pdf" else (MOST_DRAWN, "pictures take")
    )
    if total > most:
        raise LibraryError(f"That is {total:,} cards; {holder} {most:,}. Print a deck at a time")
    return total


def write(out: IO[bytes], library: Library, run: Run, layout: Layout, progress: Progress) -> list[str]:
    """A PDF, or a zip of pictures. Gives warnings."""
    # reportlab takes seconds to import on a Pi Zero.
    from ..art.showing import Pictures
    from ..art_sources import NoPicture
    from ..printing import write_card_pngs, write_deck_sheets, write_pdf

    check_size(run, layout)
    pictures = Pictures(library)
    lacking: dict[str, dict[str, None]] = defaultdict(dict)

    def picture(game: str, card: Card) -> bytes | None:
        try:
            found = pictures.of(game, card)
        except NoPicture as error:
            lacking[str(error)][f"{card.name} ({quoted(card.art)})" if card.art else card.name] = None
            return None
        return found.picture if found else None

    cards = [
        each._replace(picture=partial(picture, each.game, each.card))
        if each.card.art or pictures.digest(each.game, each.card)
        else each
        for each in run
    ]
    draw = {"pdf": write_pdf, "png": write_card_pngs, "tts": write_deck_sheets}[layout.output]
    warnings = draw(out, cards, layout, progress)
    return [*run.warnings, *(_no_picture(cause, list(names)) for cause, names in lacking.items()), *warnings]


def _no_picture(cause: str, names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return f"The picture is left off {', '.join(names[:_MOST_NAMED])}{more}. {cause}"


def mark_printed(library: Library, run: Run) -> None:
    with library.file.writing() as database:
        Printed(database, run.deck).record(run.marks)
