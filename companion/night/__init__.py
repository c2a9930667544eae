"""Several tables, the night that is played on them, and the link between boxes."""
