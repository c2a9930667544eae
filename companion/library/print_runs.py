"""Picks what to print from the library, and remembers what has been."""

from collections.abc import Callable
from typing import TYPE_CHECKING, BinaryIO

from . import decks
from .library import Library
from .shelf import Shelf, Stored
from .storage import LibraryError

if TYPE_CHECKING:
    from .printing import Layout

MOST_PRINTED = 5000


def pick(
    library: Library, *, deck: str = "", game: str = "", sheet: str = "", changed: bool = False
) -> list[Stored]:
    """A deck, one imported sheet, or all but the examples; with `changed`, only what needs reprinting."""
    if deck:
        of, found = decks.find(library, deck, game)
        catalog = library.cards(of)
        cards = [Stored(of.name, catalog[card], copies, ()) for card, copies in found.copies.items()]
    else:
        named = [
            Stored(each.game, each.card, each.copies, ("",))
            for given in library.sheets
            for each in given.entries
        ]
        own = {each.key: each for each in [*library.contents.stored, *named] if each.sheets}
        cards = [each for each in own.values() if game in ("", each.game) and sheet in ("", *each.sheets)]
    if changed and cards:
        with library.storage.reading() as database:
            if not (cards := Shelf(database).unprinted(cards)):
                raise LibraryError("No card has changed since it was last printed")
    return cards


def check_size(cards: list[Stored]) -> int:
    total = sum(each.copies for each in cards)
    if not total:
        raise LibraryError("There are no cards to print; import a sheet, or name a deck")
    if total > MOST_PRINTED:
        raise LibraryError(f"That is {total:,} cards; one PDF holds {MOST_PRINTED:,}. Print a deck at a time")
    return total


def write(
    out: BinaryIO, cards: list[Stored], layout: "Layout", progress: Callable[[int, int], None]
) -> list[str]:
    """Gives warnings."""
    # reportlab takes seconds to import on a Pi Zero.
    from .printing import write_pdf

    check_size(cards)
    return write_pdf(
        out, [(each.game, each.card, each.copies) for each in cards if each.copies], layout, progress
    )


def mark_printed(library: Library, cards: list[Stored]) -> None:
    """For whole cards only: a label shows nothing that an edit changes."""
    with library.storage.writing() as database:
        Shelf(database).mark_printed(cards)
