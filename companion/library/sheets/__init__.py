"""Card sheets, read as people save them and written so that they read back the same."""

from .export import export_csv, row_of
from .model import LARGEST_FILE, MOST_CARDS, Entry, Problem, Sheet, Unreadable, WrongEncoding
from .reader import read_bytes, read_file, read_row, read_sheet
from .remarks import said_once

__all__ = [
    "LARGEST_FILE",
    "MOST_CARDS",
    "Entry",
    "Problem",
    "Sheet",
    "Unreadable",
    "WrongEncoding",
    "export_csv",
    "read_bytes",
    "read_file",
    "read_row",
    "read_sheet",
    "row_of",
    "said_once",
]
