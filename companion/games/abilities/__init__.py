"""Cards' abilities: the tree that is stored, its English, and playing it."""
