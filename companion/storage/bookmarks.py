"""A bookmark, and how it keeps its note and its place."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

MOST_EARLIER = 20


class Bookmark(NamedTuple):
    id: int
    number: int
    about: str
    note: str
    uid: str
    earlier: tuple[str, ...]  # wordings of the note, oldest first

    def reworded(self, note: str) -> "Bookmark":
        if note == self.note:
            return self
        return self._replace(note=note, earlier=latest([*self.earlier, self.note]))


def latest(wordings: Sequence[str]) -> tuple[str, ...]:
    return tuple(wordings[-MOST_EARLIER:])


def new_places(dropped: Sequence[str], played: Sequence[str]) -> list[int]:
    """For each dropped command, its index among those played in its place.

    One that wasn't played again takes the place of the last before it that was, or else -1.
    """
    blocks = SequenceMatcher(None, dropped, played, autojunk=False).get_matching_blocks()
    again = {old + step: new + step for old, new, size in blocks for step in range(size)}
    place = -1
    return [place := again.get(index, place) for index in range(len(dropped))]
