"""Cards and code labels as a PDF to print at home, and cards as pictures."""

from .document import write_pdf
from .images import write_card_pngs, write_deck_sheets

__all__ = ["write_card_pngs", "write_deck_sheets", "write_pdf"]
