"""Keeps exported text from running as a formula, by an apostrophe that importing takes off again."""

import re

# A spreadsheet set to another separator starts a cell after each semicolon, tab or line break, quoted or not.
_CELL_START = r"""((?:^|[;\t\r\n])(?:[^\S\t\r\n]|")*+)"""
_FORMULA = r"(?='*+[=+\-@\uff1d\uff0b\uff0d\uff20])"
_BARE = re.compile(_CELL_START + _FORMULA)
_GUARDED = re.compile(f"{_CELL_START}'{_FORMULA}")
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')  # how other programs stop Excel from turning 007 into 7


def guarded(cell: str) -> str:
    return _BARE.sub(r"\1'", cell)


def unguarded(cell: str) -> str:
    if text := _KEPT_AS_TEXT.fullmatch(cell):
        return text[1]
    return _GUARDED.sub(r"\1", cell) if "'" in cell else cell
