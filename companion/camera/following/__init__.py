"""From the cards that lie on the mat to commands. It knows no pixels."""
