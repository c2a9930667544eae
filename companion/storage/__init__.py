"""SQLite, the journal, and the formats that are stored."""
