"""One row of a card sheet, read cell by cell, keeping every complaint."""

from collections.abc import Mapping

from .cards import folded
from .numbers import MOST, whole


class Cells:
    def __init__(self, cells: Mapping[str, str]) -> None:
        self._cells = cells
        self.complaints: list[tuple[str, str]] = []

    def complain(self, column: str, message: str) -> None:
        self.complaints.append((column, message))

    def reject(self, column: str, needs: str) -> None:
        found = f"“{self.text(column)}”" if self.text(column) else "empty"
        self.complain(column, f"{column} is {found}; it needs {needs}")

    def text(self, column: str) -> str:
        return self._cells.get(column, "").strip()

    def number(self, column: str, *, blank: int | None = None, least: int = 0, most: int = MOST) -> int:
        """A whole number. An empty cell is a complaint unless `blank` says what it stands for."""
        text = self.text(column)
        if not text and blank is not None:
            return blank
        number = whole(text)
        if number is None or not least <= number <= most:
            self.reject(column, f"a whole number from {least} to {most:,}")
            return least
        return number

    def choice(self, column: str, choices: tuple[str, ...], *, blank: str | None = None) -> str:
        """One of `choices`, by its name or its first word."""
        text = self.text(column)
        if not text and blank is not None:
            return blank
        for choice in choices:
            if folded(text) in (folded(choice), folded(choice).split()[0]):
                return choice
        self.reject(column, f"one of {', '.join(choices)}")
        return choices[0]


def written(number: int | None) -> str:
    return "" if number is None else str(number)
