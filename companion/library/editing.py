"""Adds, edits and removes one card."""

from collections.abc import Mapping
from typing import NamedTuple

from ..games.engine.cards import Card, folded
from ..games.game import AnyGame
from ..storage.library_file import LibraryError
from .card_store import CardStore, Stored
from .importing import FROM_THE_PHONE
from .library import Library
from .merging import BACK_AGAIN, Answer, Merge
from .proofread import Sentence, proofread
from .sheets import MOST_CARDS, Entry, read_row, row_of
from .sheets.model import RUNS_AS


class Saved(NamedTuple):
    entry: Entry
    advice: list[str]
    from_elsewhere: list[str]


def cells_of(entry: Entry) -> dict[str, str]:
    """An id that is only the name is blank, so that it follows the name."""
    return row_of(entry) | ({"id": ""} if entry.card.id == entry.card.name else {})


def stored(library: Library, card: Card) -> Stored | None:
    """None for an example, and for a card from a sheet named with --cards."""
    return next((each for each in library.contents.stored if each.sheets and each.card == card), None)


def present_cells(library: Library, game: AnyGame, card: Card) -> dict[str, str]:
    found = stored(library, card)
    return cells_of(Entry(game.name, card, found.copies if found else 1, 0))


def read_unsaved(
    library: Library, game: AnyGame, typed: Mapping[str, str], was: str = ""
) -> tuple[list[Sentence], list[str]]:
    """What a card that is still being typed is read as, with any doubts about its text."""
    sheet = read_row({**typed, "name": typed.get("name", "").strip() or "Unnamed"}, unfinished=True)
    if [entry.game for entry in sheet.entries] != [game.name]:
        raise LibraryError(f"That is no kind of {game.title} card")
    if faults := [each.message for each in sheet.problems if each.column in ("effect", RUNS_AS)]:
        return [], faults
    [reading], _, notes = proofread(sheet, library, without=was)
    return reading.sentences, [each.cause for each in notes]


def save(
    library: Library,
    game: AnyGame,
    typed: Mapping[str, str],
    *,
    was: str = "",
    seen: Mapping[str, str] | None = None,
    answer: Answer | None = None,
) -> Saved:
    """`was` and `seen` are its id and cells when the edit began. A cell that isn't typed stays as it is."""
    seen, taken = seen or {}, []
    cells = {**seen, **typed}
    if cells.get("kind") != seen.get("kind"):
        cells |= {column: "" for form in game.card_form.values() for column in form if column not in typed}
    entry = _read(game, cells)
    # Nobody else can write now, so what is compared is what gets replaced.
    with library.file.writing() as database:
        before = library.successor(game, was) if was else None
        if before and seen:
            merge, mine, theirs = Merge(answer), cells_of(entry), present_cells(library, game, before)
            cells = {
                column: merge.value(column.title(), *(side.get(column, "") for side in (seen, mine, theirs)))
                for column in {**mine, **theirs}
            }
            taken = merge.finish()
            entry = _read(game, cells)
        elif was and not before:
            taken = [BACK_AGAIN]
        sheet = read_row(cells)
        _, mistakes, notes = proofread(sheet, library, without=before.id if before else "")
        advice = [each.message for each in [*mistakes, *notes]]
        for rival in dict.fromkeys(map(library.cards(game).get, (entry.card.name, entry.card.id))):
            if rival and rival.example and rival != before:
                advice.append(f"It replaces the example card {rival.name}, in its deck too")
        _store(CardStore(database), entry, before.id if before else was)
    return Saved(entry, advice, taken)


def _read(game: AnyGame, cells: Mapping[str, str]) -> Entry:
    sheet = read_row(cells)
    if sheet.problems or not sheet.entries:
        raise LibraryError("; ".join(problem.message for problem in sheet.problems) or "The card is empty")
    if sheet.entries[0].game != game.name:
        raise LibraryError(f"That is no kind of {game.title} card")
    return sheet.entries[0]


def _store(card_store: CardStore, entry: Entry, was: str) -> None:
    new = Stored(entry.game, entry.card, entry.copies, (FROM_THE_PHONE,))
    present = {each.key: each for each in card_store.cards() if each.sheets}
    old = present.pop((entry.game, folded(was)), None)
    renamed = old is None or folded(old.card.name) != folded(entry.card.name)
    # Saving twice is harmless, as the first reply may have been lost.
    if (same := old or present.get(new.key)) and (same.card, same.copies) == (new.card, new.copies):
        return
    for each in present.values():
        namesake = renamed and (each.game, folded(each.card.name)) == (entry.game, folded(entry.card.name))
        if each.key == new.key or namesake:
            raise LibraryError(f"There is a card “{each.card.name}” with the id “{each.card.id}” already")
    if old is None and len(present) >= MOST_CARDS:
        raise LibraryError(f"The library holds {MOST_CARDS:,} cards, and is full")
    if was:
        card_store.rename(entry.game, {was: entry.card.id})
    card_store.put_edited(new._replace(sheets=old.sheets) if old else new)


def remove(library: Library, game: AnyGame, card_id: str) -> None:
    """Its tags and its places in decks are kept, and work again if it comes back."""
    with library.file.writing() as database:
        card_store = CardStore(database)
        found = [
            each for each in card_store.cards() if each.key == (game.name, folded(card_id)) and each.sheets
        ]
        if not found:
            raise LibraryError(f"“{card_id}” is not a stored card")
        card_store.put([found[0]._replace(sheets=())])
