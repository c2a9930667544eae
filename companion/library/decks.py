"""Makes, checks and stores decks."""

import re
from collections import Counter
from difflib import get_close_matches
from heapq import nlargest

from msgspec import Struct

from ..games import GAMES
from ..games.cards import Catalog, Deck, folded
from ..games.cells import quoted
from ..games.game import AnyGame
from ..games.numbers import whole
from ..games.text import is_name, one_line
from .library import Library
from .sheet import Sheet
from .shelf import Shelf
from .storage import LibraryError

LONGEST_NAME = 40
MOST_COPIES = 999
MOST_LINES = 1000
_MOST_GUESSES = 20
_MOST_COMPARED = 30
_COUNTED = (
    re.compile(r"(?P<copies>[0-9]{1,9}) ?[x×*]?[ ,;]+(?P<name>.+)", re.IGNORECASE),
    re.compile(r"(?P<name>.+?)(?:[ ,;]++[x×*]? ?| ?\([x×]?)(?P<copies>[0-9]{1,9})\)?", re.IGNORECASE),
)


class Report(Struct, frozen=True):
    size: int
    faults: list[str]
    charts: dict[str, dict[str, int]]


def report(game: AnyGame, deck: Deck, cards: Catalog) -> Report:
    size = sum(copies for card, copies in deck.copies.items() if cards[card].kind != game.outside_deck)
    faults = [f"The deck {fault} ({game.deck_rule})" for fault in game.faults(deck, cards)]
    return Report(
        size, faults, {title: bars for title, bars in game.deck_profile(deck, cards).items() if bars}
    )


def read_list(text: str, cards: Catalog) -> tuple[dict[str, int], list[str]]:
    """Gives the copies and the problems in lines such as “4 Dune Tyrant”, “Dune Tyrant x4” or a name."""
    copies: Counter[str] = Counter()
    problems: list[str] = []
    lines = text.splitlines()
    if len(lines) > MOST_LINES:
        return {}, [f"A deck list may have up to {MOST_LINES:,} lines"]
    for number, raw in enumerate(lines, 1):
        line = " ".join(raw.split()).lstrip("-•* \ufeff")[:200]
        readings = [
            (line, 1),
            *((found["name"], int(found["copies"])) for form in _COUNTED if (found := form.fullmatch(line))),
        ]
        known = [(card, count) for name, count in readings if (card := cards.get(name.strip('"')))]
        if known and copies[known[0][0].id] + known[0][1] <= MOST_COPIES:
            copies[known[0][0].id] += known[0][1]
        elif known:
            problems.append(f"Line {number}: a deck may list up to {MOST_COPIES} of a card")
        elif line and not line.startswith(("#", "//")) and not line.endswith(":"):
            name = readings[min(1, len(readings) - 1)][0]
            guess = _guess(name, cards) if len(problems) < _MOST_GUESSES else ""
            problems.append(f"Line {number}: there is no card {quoted(name)}{guess}")
    return dict(+copies), problems


def _guess(name: str, cards: Catalog) -> str:
    typed = folded(name)
    triples = {typed[at : at + 3] for at in range(len(typed))}
    # difflib is too slow for a large library, so it sees only the names that share most with this one.
    likely = nlargest(
        _MOST_COMPARED, cards, key=lambda card: sum(map(card.name.casefold().__contains__, triples))
    )
    names = {folded(card.name): card.name for card in likely}
    return "".join(f"; did you mean “{names[close]}”?" for close in get_close_matches(typed, names, n=1))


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
        raise LibraryError(f"There is a deck “{name}” already")


def check_successor(library: Library, game: AnyGame, deck: Deck) -> None:
    """A deck may replace one of its name only as a new version of it, with half of its cards or more."""
    old = library.decks(game).get(folded(deck.name))
    if old and 2 * len(set(map(folded, old.copies)) & set(map(folded, deck.copies))) < len(old.copies):
        check_free(library, game, deck.name)


def save(library: Library, game: AnyGame, deck: Deck, *, was: str = "") -> None:
    """A deck with faults is kept too: it may be half built, and a table may insist on it."""
    copies = {card.id: card.copies for card in deck.missing} | deck.copies
    with library.storage.writing() as database:
        if was:
            Shelf(database).rename_deck(game.name, was, deck.name)
        Shelf(database).put_deck(game.name, Deck(checked_name(deck.name), copies))


def remove(library: Library, game: AnyGame, name: str) -> None:
    with library.storage.writing() as database:
        if not Shelf(database).remove_deck(game.name, name):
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
