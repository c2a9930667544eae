"""Card sheets, read as people save them and written so that they read back the same."""

from .export import export_csv, row_of
from .model import LARGEST_FILE, MOST_CARDS, Entry, Problem, Sheet, Unreadable
from .reader import read_bytes, read_row, read_sheet

__all__ = [
    "LARGEST_FILE",
    "MOST_CARDS",
    "Entry",
    "Problem",
    "Sheet",
    "Unreadable",
    "export_csv",
    "read_bytes",
    "read_row",
    "read_sheet",
    "row_of",
]
