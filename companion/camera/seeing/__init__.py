"""From frames to the cards that lie on the mat. It knows no rules."""
