"""Brings the decks of a run together, each with its own cards."""

from collections.abc import Sequence
from itertools import count
from pathlib import PurePath
from typing import NamedTuple

from msgspec.structs import replace

from ..games import GAMES
from ..games.engine.cards import Card, Cards, Deck, folded
from ..games.engine.text import one_line
from ..games.game import AnyGame
from ..library import decks
from ..library.library import Library
from ..library.sheets import Sheet
from .plan import LARGEST_DECK, MOST_DECKS, BadPlan


class Entrant(NamedTuple):
    """A deck as it was given."""

    game: AnyGame
    deck: Deck
    cards: dict[str, Card]
    path: str = ""  # of its sheet


class Lineup(NamedTuple):
    game: AnyGame
    decks: list[Deck]
    from_sheets: frozenset[str]
    cards: dict[str, Card]
    own_ids: dict[str, str]
    warnings: list[str]


def named(library: Library, name: str, game_name: str = "") -> Entrant:
    game, deck = decks.find(library, name, game_name)
    cards = library.cards(game)
    return Entrant(game, deck, {card: cards[card] for card in deck.copies})


def from_sheet(sheet: Sheet, path: str, game_name: str = "") -> Entrant:
    """Its copies are the deck, which is named after the file."""
    entries = [entry for entry in sheet.entries if entry.copies and game_name in ("", entry.game)]
    if not entries:
        raise BadPlan(f"{path} has no {GAMES[game_name].title + ' ' if game_name else ''}cards with copies")
    if len({entry.game for entry in entries}) > 1:
        raise BadPlan(f"{path} has cards of both games; say which with --game")
    deck = Deck(one_line(PurePath(path).stem), {entry.card.id: entry.copies for entry in entries})
    return Entrant(GAMES[entries[0].game], deck, {entry.card.id: entry.card for entry in entries}, path)


def line_up(entrants: Sequence[Entrant]) -> Lineup:
    _check(entrants)
    game = entrants[0].game
    cards: dict[str, Card] = {}
    own_ids: dict[str, str] = {}
    lined_up, from_sheets, warnings = [], set(), []
    for entrant in entrants:
        name, copies = _name(entrant, entrants), {}
        for card, number in entrant.deck.copies.items():
            key = _place(entrant.cards[card], cards)
            own_ids |= {key: card} if key != card else {}
            copies[key] = number
        lined_up.append(Deck(name, copies))
        from_sheets |= {name} if entrant.path else set()
        if faults := _faults(entrant):
            warnings.append(f"{name} {'. It '.join(faults)} ({game.deck_rule}). It is played as it is")
    return Lineup(game, lined_up, frozenset(from_sheets), cards, own_ids, list(dict.fromkeys(warnings)))


def _check(entrants: Sequence[Entrant]) -> None:
    if len(entrants) < 2:
        raise BadPlan("A match needs two decks; give one twice to play it against itself")
    if len(entrants) > MOST_DECKS:
        raise BadPlan(f"That is {len(entrants)} decks; a run may have {MOST_DECKS}")
    first = entrants[0]
    for game, deck, cards, _ in entrants:
        if game is not first.game:
            raise BadPlan(
                f"{first.deck.name} is a {first.game.title} deck, and {deck.name} a {game.title} one"
            )
        size = sum(copies for card, copies in deck.copies.items() if cards[card].kind != game.outside_deck)
        if not size:
            raise BadPlan(f"{deck.name} has no cards to shuffle")
        if size > LARGEST_DECK:
            raise BadPlan(f"{deck.name} has {size:,} cards; a simulated deck may have {LARGEST_DECK:,}")


def _name(entrant: Entrant, entrants: Sequence[Entrant]) -> str:
    """A sheet goes by its whole path if another deck has its name."""
    name = entrant.deck.name
    namesakes = [each for each in entrants if folded(each.deck.name) == folded(name)]
    return one_line(entrant.path) if entrant.path and any(each != entrant for each in namesakes) else name


def _place(card: Card, cards: dict[str, Card]) -> str:
    """Two sheets may use one id for different cards, as an old and a new version do."""
    for key in (f"{card.id}.{number}" if number > 1 else card.id for number in count(1)):
        if cards.setdefault(key, placed := replace(card, id=key)) == placed:
            break
    return key


def _faults(entrant: Entrant) -> list[str]:
    game, deck, cards, _ = entrant
    faults = game.faults(deck, Cards(cards.values()))
    if not any(card.kind == game.outside_deck for card in cards.values()):
        missing = next(word for word, kind in game.kinds.items() if kind == game.outside_deck)
        fields = game.avatar.fields if game.avatar else ()
        plain = ", ".join(f"{entry.label} {entry.value}" for entry in fields)
        faults.append(f"has no {missing}" + f", so it is given one with {plain}" * bool(plain))
    return faults
