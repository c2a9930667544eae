"""A series of picks and numbers, entered with − and + and NEXT.

A dialog's script is a plain function that calls `pick` and `number`. It runs again from the top after each
answer and stops at the first thing unanswered, so stepping back is only forgetting an answer.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar, cast

from ...games.display.views import Entry
from ...games.engine.seats import Seat
from ...match.notation import Line
from ..screens.scene import Choice, Dial

T = TypeVar("T")
Commands = tuple[str | Line, ...]  # text comes from an Action, and the table reads it
Result = Commands | Callable[[], None]  # for the table, or something for the panel itself to do
Script = Callable[["Dialog"], Result]


class _Unanswered(Exception):
    pass


class Dialog:
    def __init__(self, script: Script, memory: dict[str, int]) -> None:
        self.answers: dict[str, object] = {}
        self._script = script
        self._memory = memory
        self._key = ""
        self._values: Sequence[object] = ()
        self._entry: Entry | None = None
        self.any_card: tuple[str, ...] = ()  # what a scan would do now, with {scan} in its place
        self.only_for: Seat | None = None  # it names that seat's hidden cards
        self.shown: Choice | Dial = Dial("", 0)

    # For scripts

    def pick(
        self,
        key: str,
        title: str,
        options: Sequence[tuple[str, T]],
        *,
        any_card: tuple[str, ...] = (),
        takes_scan: bool = False,
    ) -> T:
        if key in self.answers:
            return cast(T, self.answers[key])
        self._key, self._entry, self._values = key, None, [value for _, value in options]
        self.any_card = any_card
        self.shown = Choice(title, tuple(label for label, _ in options), 0, takes_scan)
        raise _Unanswered

    def number(self, key: str, title: str, entry: Entry) -> int:
        if key in self.answers:
            return cast(int, self.answers[key])
        self._key, self._entry, self.any_card = key, entry, ()
        value = self._memory.get(key, entry.value) if entry.remember else entry.value
        self.shown = Dial(title, max(entry.least, min(value, entry.most)))
        raise _Unanswered

    # For the buttons

    def asks(self, key: str) -> bool:
        return self._key == key

    def run(self) -> Result | None:
        """The script's result, or None while it needs more."""
        self.only_for = None
        try:
            return self._script(self)
        except _Unanswered:
            return None

    def turn(self, step: int) -> None:
        shown, entry = self.shown, self._entry
        if isinstance(shown, Choice):
            self.shown = shown._replace(cursor=(shown.cursor + step) % len(shown.labels))
        elif entry:
            self.shown = shown._replace(
                value=max(entry.least, min(shown.value + step * entry.step, entry.most))
            )

    def accept(self) -> Result | None:
        if isinstance(self.shown, Choice):
            self.answers[self._key] = self._values[self.shown.cursor]
        else:
            self.answers[self._key] = self._memory[self._key] = self.shown.value
        return self.run()

    def back(self) -> bool:
        """Whether there was a step to go back to."""
        if not self.answers:
            return False
        self.answers.popitem()
        self.run()
        return True
