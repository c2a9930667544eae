"""One player's paper cards, moved as a player who reads the companion's log would move them."""

import re
from collections import Counter

OPENING_HAND = 5
_INSTRUCTION = re.compile(r"\b(P[12]) (draws|discards|dumps) (\d+)")


class Piles:
    def __init__(self, deck, rng):
        self.deck = list(deck)
        rng.shuffle(self.deck)
        self.hand, self.field, self.discards, self.pay = [], [], [], []
        self.draw(OPENING_HAND)

    def draw(self, count):
        self.hand += self.deck[:count]
        del self.deck[:count]

    def discard(self, count):
        """The cards held longest go first, as they have been passed over most often."""
        for card in self.hand[:count]:
            move(card, self.hand, self.discards)

    def clear_temporaries(self):
        for card in [card for card in self.field if card.kind == "rear" and card.duration == "temporary"]:
            move(card, self.field, self.discards)

    def counts(self):
        return {
            "hand": len(self.hand),
            "deck": len(self.deck),
            "discards": len(self.discards),
            "pay": len(self.pay),
            "field": Counter(card.id for card in self.field),
        }


def move(card, source, destination):
    source.remove(card)
    destination.append(card)


def follow(event, piles, cards):
    """Do on paper what one line of the log says."""
    if told := _INSTRUCTION.search(event.text):
        theirs = piles[told[1].lower()]
        (theirs.draw if told[2] == "draws" else theirs.discard)(int(told[3]))
    elif event.seat and (card := cards.get(event.card)):
        theirs = piles[event.seat]
        if event.kind == "paid":
            move(card, theirs.hand, theirs.pay)
        elif event.kind in ("played", "learned"):
            move(card, theirs.hand, theirs.field)
        elif event.kind == "reflex" or (event.kind, card.kind) == ("attack", "ally"):
            move(card, theirs.hand, theirs.discards)
        elif event.kind == "returned":
            move(card, theirs.field, theirs.hand)
        elif event.kind in ("destroyed", "sacrificed", "expired", "cancelled") and card.kind != "ally":
            move(card, theirs.field, theirs.discards)


def companion_counts(state, seat):
    """What the companion believes, in the form of `Piles.counts`."""
    player = state[seat]
    # A kaiju is outside the deck, and an Ally or a Reflex is dumped while its attack is still open.
    on_field = [
        piece.card
        for piece in state.pieces
        if piece.owner == seat
        and getattr(piece, "role", "") != "kaiju"
        and not getattr(piece, "fleeting", False)
    ]
    return {
        "hand": player.hand,
        "deck": player.deck,
        "discards": player.discards,
        "pay": getattr(player, "pay", 0),
        "field": Counter(on_field),
    }
