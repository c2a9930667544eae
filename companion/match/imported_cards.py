"""Checks the cards of a match from elsewhere, whose trees may have been edited in any way."""

import hashlib

from msgspec import DecodeError, Raw, json

from ..games import Catalog
from ..games.abilities.language.parser import worded
from ..games.abilities.tree import ONE, Ability, Always, Change, Line
from ..games.engine.cards import Card
from ..games.game import AnyGame
from ..library.starter_cards import with_readings
from ..storage.match_cards import MatchCards

LARGEST_TREE = 200_000  # bytes
DEEPEST_TREE = 60
_MOST_CHARACTERS, _MOST_LINES = 10_000_000, 100_000  # in all effects

_ANY_STEP = Change("you", "draw", "card", ONE)

# Digests of trees. A backup's matches share most of theirs, and checking one means parsing its card.
_found_sound: set[bytes] = set()


class BadCards(Exception):
    pass


def checked_cards(game: AnyGame, listed: Raw) -> MatchCards:
    cards = MatchCards(game, json.decode(listed, type=list[Raw]))
    effects = [card.script for card in cards]
    if (
        sum(map(len, effects)) > _MOST_CHARACTERS
        or sum(len(each.splitlines()) for each in effects) > _MOST_LINES
    ):
        raise BadCards(
            f"A match's effects may have {_MOST_LINES:,} lines and {_MOST_CHARACTERS:,} characters"
        )
    today = with_readings(Catalog(cards.vocabulary, cards))
    if len(_found_sound) > _MOST_LINES:
        _found_sound.clear()
    for card_id, stored in cards.trees.items():
        if (digest := hashlib.sha256(game.name.encode() + bytes(stored)).digest()) not in _found_sound:
            if fault := _fault(cards, today, cards[card_id]):
                raise BadCards(f"The abilities of “{cards[card_id].name[:100]}” {fault}")
            _found_sound.add(digest)
    return cards


def _fault(cards: MatchCards, today: Catalog, card: Card) -> str:
    stored = cards.trees[card.id]
    if len(stored) > LARGEST_TREE:
        return f"are over {LARGEST_TREE // 1000} kB"
    if _deeper_than(DEEPEST_TREE, json.decode(stored)):
        return f"are nested more than {DEEPEST_TREE} deep"
    try:
        lines = cards.lines(card)
    except DecodeError as error:
        return f"can't be read: {error}"
    if lines == cards.as_in_format_1(card) or lines == today.lines(card):
        return ""
    return (
        ""
        if all(_could_be_written(today, card, line) for line in lines)
        else "hold something that no card can say"
    )


def _deeper_than(levels: int, value: object) -> bool:
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return any(levels == 0 or _deeper_than(levels - 1, part) for part in parts)


def _could_be_written(cards: Catalog, card: Card, line: Line) -> bool:
    """The rules play whatever the grammar reads, so a tree that it reads from our own wording is safe."""
    # Of a reminder, the rules look only at its trigger.
    reminder = Ability(line.due, (), (_ANY_STEP,)) if line.due and line.due != Always() else None
    try:
        return all(worded(ability, card, cards) for ability in filter(None, (line.ability, reminder)))
    # Its words may be no game's.
    except Exception:
        return False
