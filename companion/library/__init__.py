"""The cards and decks at hand: card sheets, and the starter sets."""
