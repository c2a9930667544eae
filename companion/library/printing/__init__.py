"""Cards and code labels as a PDF to print at home."""

from .document import write_pdf
from .page import Layout

__all__ = ["Layout", "write_pdf"]
