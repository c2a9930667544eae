"""Makes, checks and stores decks."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct

from ...games import GAMES, Catalog
from ...games.engine.cards import Deck, folded
from ...games.engine.numbers import whole
from ...games.engine.text import is_name, one_line
from ...games.game import AnyGame
from ...storage.library_file import LibraryError
from ..card_store import CardStore
from ..library import Library
from ..merging import BACK_AGAIN, Answer, Merge
from ..sheets import MOST_CARDS, Sheet

LONGEST_NAME = 40
MOST_COPIES = 999


class Report(Struct, frozen=True):
    size: int
    faults: list[str]
    charts: dict[str, dict[str, int]]


class Version(Struct, frozen=True):
    """A deck as a phone has it. Cards that are gone from the library are among its copies."""

    name: str
    copies: Annotated[dict[str, Annotated[int, Meta(ge=0, le=MOST_COPIES)]], Meta(max_length=2 * MOST_CARDS)]
    origin: str = ""  # none for an example


class Edit(Struct, frozen=True):
    deck: Version
    seen: Version | None = None  # as it was when the edit began; none for a new deck
    answer: Answer | None = None


def report(game: AnyGame, deck: Deck, cards: Catalog) -> Report:
    size = sum(copies for card, copies in deck.copies.items() if cards[card].kind != game.outside_deck)
    faults = [f"The deck {fault} ({game.deck_rule})" for fault in game.faults(deck, cards)]
    return Report(
        size, faults, {title: bars for title, bars in game.deck_profile(deck, cards).items() if bars}
    )


def from_sheet(sheet: Sheet, name: str) -> tuple[AnyGame, Deck]:
    games = {entry.game for entry in sheet.entries}
    if len(games) != 1:
        raise LibraryError("A deck needs a sheet with the cards of one game")
    return GAMES[games.pop()], Deck(
        checked_name(name), {each.card.id: each.copies for each in sheet.entries if each.copies}
    )


def checked_name(name: str) -> str:
    name = one_line(name)
    # `p1.deck=60` is a size.
    if not is_name(name, LONGEST_NAME) or whole(name) is not None:
        raise LibraryError(f"A deck needs a name of up to {LONGEST_NAME} characters that isn't just a number")
    return name


def check_free(library: Library, game: AnyGame, name: str) -> None:
    if (game.name, folded(name)) in library.contents.own_decks:
        raise LibraryError(f"There is a deck “{name}” already; give this one another name")


def check_successor(library: Library, game: AnyGame, deck: Deck) -> None:
    """A deck may replace one of its name only as a new version of it, with half of its cards or more."""
    old = library.decks(game).get(folded(deck.name))
    if old and 2 * len(set(map(folded, old.copies)) & set(map(folded, deck.copies))) < len(old.copies):
        check_free(library, game, deck.name)


def save(library: Library, game: AnyGame, deck: Deck) -> None:
    """Replaces any deck of its name. One with faults is kept too: it may be half built."""
    with library.file.writing() as database:
        CardStore(database).put_deck(game.name, Deck(checked_name(deck.name), listed(deck)))


def save_edit(library: Library, game: AnyGame, edit: Edit) -> tuple[str, list[str]]:
    """Keeps what has been changed elsewhere meanwhile. Gives the deck's name, and a line for each change."""
    name, seen, taken = checked_name(edit.deck.name), edit.seen, []
    if seen and not seen.origin and folded(name) != folded(seen.name):
        seen = None  # an example under another name is a new deck
    # Nobody else can write now, so what is compared is what gets replaced.
    with library.file.writing() as database:
        copies = listed(library.linked(game, edit.deck.copies))
        theirs = present(library, game, seen) if seen else None
        if seen and theirs:
            merge = Merge(edit.answer)
            name = merge.value("Name", seen.name, name, theirs.name)
            sides = listed(library.linked(game, seen.copies)), copies, listed(theirs)
            names = library.contents.names
            copies = {
                card: merge.value(
                    names.get((game.name, folded(card)), card), *(side.get(card, 0) for side in sides)
                )
                for card in {**listed(theirs), **copies}
            }
            taken = merge.finish()
        elif seen:
            taken = [BACK_AGAIN]
        namesake = library.decks(game).get(folded(name))
        # Saving a new deck twice is harmless, as the first reply may have been lost.
        if namesake and namesake != theirs and (theirs or listed(namesake) != copies):
            check_free(library, game, name)
        card_store = CardStore(database)
        if theirs:
            card_store.rename_deck(game.name, theirs.name, name)
        card_store.put_deck(
            game.name, Deck(name, {card: number for card, number in copies.items() if number})
        )
    return name, taken


def listed(deck: Deck) -> dict[str, int]:
    """Its copies, with those of cards that are gone from the library."""
    return {card.id: card.copies for card in deck.missing} | deck.copies


def present(library: Library, game: AnyGame, deck: Deck | Version) -> Deck | None:
    """The same deck as it is now, under whatever name."""
    if not deck.origin:
        return library.decks(game).get(folded(deck.name))
    return next((each for each in library.decks(game).values() if each.origin == deck.origin), None)


def adjust(library: Library, game: AnyGame, deck: Deck, by: Mapping[str, int]) -> Deck:
    """Adds copies to the deck as it is now, or takes them out. One that is not stored is stored first."""
    with library.file.writing() as database:
        if not (now := present(library, game, deck)):
            check_free(library, game, deck.name)
            now = deck
        copies = Counter(listed(now))
        copies.update(listed(library.linked(game, by)))
        if max(copies.values(), default=0) > MOST_COPIES:
            raise LibraryError(f"A deck may list up to {MOST_COPIES} of a card")
        CardStore(database).put_deck(game.name, Deck(now.name, dict(+copies)))
    return library.decks(game).get(folded(now.name), now)


def remove_as_seen(library: Library, game: AnyGame, seen: Version) -> None:
    with library.file.writing() as database:
        if not (now := present(library, game, seen)):
            return
        if (now.name, listed(now)) != (seen.name, listed(library.linked(game, seen.copies))):
            raise LibraryError(f"“{now.name}” has been changed elsewhere. Open it again before you remove it")
        CardStore(database).remove_deck(game.name, now.name)


def remove(library: Library, game: AnyGame, name: str) -> None:
    with library.file.writing() as database:
        if not CardStore(database).remove_deck(game.name, name):
            raise LibraryError(f"There is no stored deck “{name}”")


def find(library: Library, name: str, game_name: str = "") -> tuple[AnyGame, Deck]:
    games = [game for game in GAMES.values() if game_name in ("", game.name)]
    found = [(game, deck) for game in games if (deck := library.decks(game).get(folded(name)))]
    if not found:
        names = ", ".join(deck.name for game in games for deck in library.decks(game).values())
        raise LibraryError(f"There is no deck “{name}”; there are {names}")
    if len(found) > 1:
        raise LibraryError(f"Each game has a deck “{name}”; say which game")
    return found[0]
