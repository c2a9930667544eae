"""How a game reads a row of a card sheet."""
