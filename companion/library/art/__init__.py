"""Cards' pictures: where they come from, and how they are stored and shown."""
