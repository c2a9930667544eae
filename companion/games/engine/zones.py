"""A hand or a pile. At a table most of its cards are unknown; in a match that was dealt, none is."""

from msgspec import Struct

from .commands import UNSCANNED
from .numbers import MOST

HIDDEN = ("hand", "deck", "top", "bottom")  # no screen that both seats see names a card that stays in these


class Zone(Struct, omit_defaults=True, gc=False):
    unknown: int = 0
    known: list[str] = []  # in a deck from the top down, above the unknown ones; elsewhere the oldest first

    def __len__(self) -> int:
        return self.unknown + len(self.known)

    def add(self, card: str) -> None:
        if card == UNSCANNED:
            self.unknown += 1
        else:
            self.known.append(card)

    def put_on_top(self, card: str) -> None:
        if card == UNSCANNED:
            self.forget()
            self.unknown += 1
        else:
            self.known.insert(0, card)

    def put_underneath(self, card: str) -> None:
        self.add(UNSCANNED if self.unknown else card)

    def take(self, card: str) -> None:
        """The paper is the truth: if it can't have been here, then what we knew was wrong."""
        if card in self.known:
            self.known.remove(card)
            return
        if not self.unknown:
            self.forget()
        self.unknown -= 1

    def bring_forward(self, card: str, place: int) -> None:
        self.known.insert(place, self.known.pop(self.known.index(card, place)))

    def identify(self, card: str) -> None:
        self.unknown -= 1
        self.known.append(card)

    def forget(self) -> None:
        self.unknown, self.known = len(self), []

    def resize(self, size: int) -> None:
        if size < len(self.known):
            self.forget()
        self.unknown = size - len(self.known)

    def pass_first(self, count: int, to: "Zone") -> int:
        """As many as there are, from the top."""
        count = min(count, len(self))
        known, self.known = self.known[:count], self.known[count:]
        self.unknown -= count - len(known)
        to.known += known
        to.unknown = min(to.unknown + count - len(known), MOST)
        return count
