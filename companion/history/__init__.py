"""Looking back: stored matches, their exports, and the playtest report."""
