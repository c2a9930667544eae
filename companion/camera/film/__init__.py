"""Drawn films of the printed mat and cards, for the virtual table and for tests."""
