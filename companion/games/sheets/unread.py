"""Costs and figures that a designer means to be no plain number, such as X or 3+."""

import re

from ..engine.cards import folded
from .cells import Cells, is_date, quoted, without_unit

LONGEST_COST = 80
# A number, sound or not, or what a spreadsheet leaves of one.
_NUMERIC = r"[-–−(] ?[0-9].*|=.*|\+?[0-9., ']+(?:e[-+]?[0-9]+|k|%)?|true|false|inf"
_TERM = r"(?:[0-9]{0,4}d[0-9]{1,3}|[0-9]{1,6} ?[x×*]|[x×*?★] ?[0-9]{1,6}|[xy*★]|\?{1,4}|varies|variable)"
# Any other cost may be a slip of the finger.
_MEANT = (
    rf"(?<!\w){_TERM}(?!\w)|[0-9] ?(?:[-–/+]|or\b|to\b)|"
    r"\b(?:all|any|half|each|per|equal|special|see|pay|discard|dump|sacrifice|tribute|rest|life|belly|cards?)\b"
)
_FIXED = r"[0-9]{1,6}|[0-9]{1,3}[,.][0-9]{3}"
_FIGURE = rf"{_TERM}(?: ?\+ ?({_FIXED}))?|({_FIXED}) ?(?:[-+] ?{_TERM}|[-+])"


def unread_cost(cells: Cells, column: str, *, unit: str = "energy") -> tuple[str, list[str]]:
    """Its text, and the terms that it adds up. A number or a spoilt cell has neither."""
    text = cells.text(column).replace("\n", " ")
    said = without_unit(text, unit)
    if not 0 < len(said) <= LONGEST_COST or is_date(text) or re.fullmatch(_NUMERIC, said):
        return "", []
    asked = "so the table will be asked how much to pay"
    if re.search(_MEANT, said):
        cells.notes.append((column, f"{column} is {quoted(text)}, {asked}"))
    else:
        cells.mistakes.append(
            (column, f"{column} is {quoted(text)}, which is no cost that is known, {asked}")
        )
    only_adds = not re.search(r"\b(?:or|if|unless|instead|less|minus|per|each|every)\b|[-–−/()]", said)
    return text, [term.strip() for term in said.split("+")] if only_adds else []


def figure(cells: Cells, column: str, *, thousands: bool = False) -> tuple[int, str]:
    """Its fixed part, and its text if there is more to it than that."""
    text = cells.text(column)
    if not (found := re.fullmatch(_FIGURE, folded(text))):
        return cells.number(column, thousands=thousands), ""
    message = f"{column} is {quoted(text)}, so the table will be asked for it unless the effect works it out"
    cells.notes.append((column, message))
    return int(re.sub("[,.]", "", found[1] or found[2] or "0")), text
