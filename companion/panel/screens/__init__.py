"""What the displays show, and how it is drawn."""
