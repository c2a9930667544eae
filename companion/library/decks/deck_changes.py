"""Says what would be lost if a deck replaced the stored one of its name."""

from collections import Counter
from collections.abc import Iterable

from ...games.engine.cards import Card, Deck, folded
from ...games.game import AnyGame
from ..library import Library

_MOST_NAMED = 6


def replacing(library: Library, game: AnyGame, deck: Deck, arriving: Iterable[Card] = ()) -> str:
    """A sentence; none if no stored deck changes. `arriving` are cards that the library doesn't have yet."""
    if (game.name, folded(deck.name)) not in library.contents.own_decks:
        return ""
    old = library.decks(game)[folded(deck.name)]
    names = {folded(card.id): card.name for card in [*library.cards(game), *arriving]}
    before, after = Counter[str](), Counter[str]()
    for counts, copies in ((before, old.copies), (after, deck.copies)):
        for card, number in copies.items():
            counts[names.get(folded(card), card)] += number
    for missing in old.missing:
        before[missing.name] += missing.copies
    changes = [
        f"{name} {before[name]} → {after[name]}" for name in before | after if before[name] != after[name]
    ]
    more = f" and {len(changes) - _MOST_NAMED} more" * (len(changes) > _MOST_NAMED)
    return (
        f"This replaces your deck “{old.name}”: {', '.join(changes[:_MOST_NAMED])}{more}" if changes else ""
    )
