"""A match as it is played and kept: notation, undo, the journal and the single writer."""
