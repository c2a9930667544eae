"""Backups, and what is done about a damaged file."""
