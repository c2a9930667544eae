"""Writes abilities, and their parts, in English that is read back as the same."""

from .abilities import Printer

__all__ = ["Printer"]
