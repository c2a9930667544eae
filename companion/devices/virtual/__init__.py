"""A table that isn't there: mock pins, and displays in software."""
