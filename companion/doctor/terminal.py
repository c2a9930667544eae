"""Asks the person at the terminal, and waits for either them or a device."""

import os
import queue
import select
import sys
import termios
from typing import TypeVar

T = TypeVar("T")


class Terminal:
    def choose(self, question: str, answers: dict[str, str]) -> str:
        """Gives the letter chosen. Enter alone chooses nothing, as it may be left over from a skip."""
        options = ", ".join(f"{letter} = {meaning}" for letter, meaning in answers.items())
        while True:
            self._ask(f"{question} ({options})")
            if (letter := self._line()[:1].lower()) in answers:
                return letter

    def wait(self, request: str, events: queue.SimpleQueue[T]) -> T | None:
        """The next event, or None if the person presses Enter first."""
        while not events.empty():
            events.get()
        self._ask(request)
        while events.empty():
            if select.select([sys.stdin], [], [], 0.02)[0]:
                self._line()
                return None
        print()
        return events.get()

    def _ask(self, text: str) -> None:
        # A keyboard-mode scanner may have typed ahead.
        termios.tcflush(sys.stdin, termios.TCIFLUSH)
        print(f"? {text} ", end="", flush=True)

    def _line(self) -> str:
        # Not input(): its buffer would hide a line from select().
        if not (line := os.read(sys.stdin.fileno(), 4096)):
            raise EOFError
        return line.decode(errors="replace").strip()
