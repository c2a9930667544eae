"""Joins an edit with whatever another device or an import has stored since the edit began."""

from typing import Literal, TypeVar

from msgspec import Struct

from ..storage.library_file import LibraryError

Value = TypeVar("Value", str, int)
BACK_AGAIN = "It had been removed, and is now back"


class Answer(Struct, frozen=True):
    """Whose values to keep. It holds only for the conflicts that were shown."""

    keep: Literal["mine", "theirs"]
    conflicts: list[str]


class Conflict(LibraryError):
    """Both sides have changed the same things, and differently."""

    def __init__(self, conflicts: list[str]) -> None:
        super().__init__(f"It has been changed elsewhere too. {'; '.join(conflicts)}")
        self.conflicts = conflicts


class Merge:
    """Takes each value from the side that changed it."""

    def __init__(self, answer: Answer | None) -> None:
        self._answer = answer
        self._from_elsewhere: list[str] = []
        self._conflicts: list[str] = []

    def value(self, label: str, seen: Value, mine: Value, theirs: Value) -> Value:
        if theirs in (seen, mine):
            return mine
        if mine == seen:
            self._from_elsewhere.append(f"{label}: {seen or 'none'} → {theirs or 'none'}")
            return theirs
        self._conflicts.append(f"{label}: yours is {mine or 'none'}, theirs is {theirs or 'none'}")
        return theirs if self._answer and self._answer.keep == "theirs" else mine

    def finish(self) -> list[str]:
        """A line for each value that came from the other side unasked. Raises if there is more to ask."""
        if set(self._conflicts) - set(self._answer.conflicts if self._answer else ()):
            raise Conflict(self._conflicts)
        return self._from_elsewhere
