"""Redraws the wiring diagrams and tables."""

from . import made_from
from .pinmap import load

for path, content in made_from(load()).items():
    path.write_text(content, encoding="utf-8")
