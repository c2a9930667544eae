"""Bots play the designer's decks against each other on the real rules."""
