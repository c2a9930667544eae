"""Which of the library's cards the table must carry out by hand, worked out a little at a time."""

import time
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ..games import Catalog
from ..games.engine.cards import without_remind
from ..storage.readings import reading_keys
from .starter_cards import with_readings

_MOST_KEPT = 20_000

_keys: WeakKeyDictionary[Catalog, list[str]] = WeakKeyDictionary()
# By reading key, so that an edit to one card doesn't have all the others read again.
_by_hand: dict[str, list[str]] = {}


class Survey(NamedTuple):
    by_hand: dict[str, list[str]]  # by id, the text that doesn't run
    waiting: int  # cards that are still to be read


def survey(cards: Catalog, seconds: float) -> Survey:
    """It reads one card at least and stops after `seconds`. The next call goes on from there."""
    if cards not in _keys:
        _keys[cards] = reading_keys(cards)
    if len(_by_hand) > _MOST_KEPT:
        _by_hand.clear()
    # A copy, as the library's own would keep every tree in memory.
    reader = with_readings(Catalog(cards.vocabulary, cards))
    end, in_time = time.monotonic() + seconds, True
    found, waiting = {}, 0
    for card, key in zip(cards, _keys[cards], strict=True):
        texts = _by_hand.get(key) if card.script else []
        if texts is None and in_time:
            texts = [without_remind(line.text) for line in reader.lines(card) if not line.ability]
            _by_hand[key], in_time = texts, time.monotonic() < end
        waiting += texts is None
        if texts:
            found[card.id] = texts
    return Survey(found, waiting)
