"""Jobs that borrow the readers from the match: binding a deck's tags, and listing a deck by scanning it."""

import threading
from collections import Counter
from collections.abc import Callable
from typing import Literal, Protocol

from msgspec import Struct
from msgspec.structs import replace

from ..games.cards import Deck, folded
from ..games.command import Ref
from ..games.game import AnyGame
from ..watched import Watched
from . import decks
from .library import Library
from .storage import LibraryError
from .tags import Tag, spelling

Step = Literal["scan", "skip", "undo", "rebind", "finish", "cancel"]


class Progress(Struct, frozen=True):
    title: str
    headline: str
    note: str
    warning: bool
    steps: tuple[Step, ...]  # what can be done now, besides scanning


class Job(Protocol):
    def progress(self) -> Progress: ...
    def do(self, step: Step, code: str) -> None: ...


class Binding:
    """Names each copy in turn, and binds the next code to it. Every binding is stored at once."""

    def __init__(self, library: Library, game: AnyGame, deck: Deck) -> None:
        self._library, self._game, self._deck = library, game, deck
        self._cards = library.cards(game)
        self._copies = [(card, copy) for card, copies in deck.copies.items() for copy in range(1, copies + 1)]
        bound = {card: self._bound(card) for card in deck.copies}
        self._to_do = [(card, copy) for card, copy in self._copies if copy > bound[card]] or self._copies
        # For each step: how many copies it dealt with, the code that it bound, and what that code was before.
        self._done: list[tuple[int, str, Tag | None]] = []
        self._taken: Tag | None = None
        self._note = ""

    def _bound(self, card_id: str) -> int:
        tags = [
            tag
            for tag in self._library.tags.of(self._game.name, card_id)
            if tag.deck == folded(self._deck.name)
        ]
        return self._deck.copies[card_id] if any(not tag.copy for tag in tags) else len(tags)

    @property
    def _left(self) -> list[tuple[str, int]]:
        return self._to_do[sum(step[0] for step in self._done) :]

    def progress(self) -> Progress:
        total, left = len(self._copies), self._left
        headline = "Every card is done"
        if left:
            card, copy = left[0]
            headline = f"{self._cards[card].name}, copy {copy} of {self._deck.copies[card]}"
        steps: dict[Step, object] = {"rebind": self._taken, "skip": left, "undo": self._done, "finish": True}
        title = f"Tags {total - len(left)}/{total}: {self._deck.name}"
        return Progress(
            title, headline, self._note, bool(self._taken), tuple(step for step in steps if steps[step])
        )

    def do(self, step: Step, code: str) -> None:
        taken, self._taken, self._note = self._taken, None, ""
        if step == "undo" and self._done:
            self._undo()
        elif step == "skip" and self._left:
            self._done.append((1, "", None))
        elif step == "rebind" and taken:
            self._bind(taken.code, taken)
        elif step == "scan" and self._left:
            self._scan(code)

    def _scan(self, code: str) -> None:
        owner = self._library.owner(code)
        if taken := self._library.tags.get(code):
            self._taken, self._note = taken, f"Taken by {owner.name if owner else taken.card}."
            if self._same_barcode(taken):
                self._note = "The last copy has this code. Rebind if they all do."
        elif owner:
            raise LibraryError(f"That is {owner.name}'s own code, which needs no binding")
        else:
            self._bind(spelling(code), None)

    def _same_barcode(self, tag: Tag) -> bool:
        just_bound = bool(self._done) and self._done[-1][1] == tag.code
        return just_bound and tag.card == folded(self._left[0][0])

    def _bind(self, code: str, before: Tag | None) -> None:
        card, shared = self._left[0][0], before is not None and self._same_barcode(before)
        self._library.tags.bind(code, self._game.name, card, deck=self._deck.name, shared=shared)
        self._done.append((sum(each == card for each, _ in self._left) if shared else 1, code, before))
        self._note = f"Bound {self._cards[card].name}."

    def _undo(self) -> None:
        _, code, before = self._done[-1]
        if before:
            self._library.tags.put(before)
        elif code:
            self._library.tags.forget(code)
        self._done.pop()


class Listing:
    """Adds the cards that are scanned to a deck. Each is stored at once."""

    def __init__(self, library: Library, game: AnyGame, deck: Deck) -> None:
        self._library, self._game, self._deck = library, game, deck
        self._cards = library.cards(game)
        self._pile: list[Ref] = []

    def _copies(self, pile: list[Ref]) -> Counter[str]:
        return Counter(self._deck.copies) + Counter(ref.name for ref in pile)

    def progress(self) -> Progress:
        copies, last = self._copies(self._pile), self._pile[-1].name if self._pile else ""
        headline = f"{copies[last]} × {self._cards[last].name}" if last else "Scan each card"
        steps: tuple[Step, ...] = ("undo", "finish", "cancel") if self._pile else ("finish",)
        return Progress(f"{copies.total()} in {self._deck.name}", headline, "", False, steps)

    def do(self, step: Step, code: str) -> None:
        if step == "scan":
            self._keep([*self._pile, self._card(code)])
        elif step in ("undo", "cancel"):
            self._keep(self._pile[:-1] if step == "undo" else [])

    def _card(self, code: str) -> Ref:
        ref = self._library.identify(code, self._game, self._cards)
        if ref is None:
            raise LibraryError(f"{code[:20]} is no {self._game.title} card that we know")
        if ref.copy and ref in self._pile:
            raise LibraryError(f"That {self._cards[ref.name].name} is counted already")
        return ref

    def _keep(self, pile: list[Ref]) -> None:
        decks.save(self._library, self._game, replace(self._deck, copies=dict(self._copies(pile))))
        self._pile = pile


class Desk:
    """The one job that is under way, worked from the buttons, the readers and the phones at once."""

    def __init__(self) -> None:
        self.progress: Watched[Progress | None] = Watched(None)
        self._job: Job | None = None
        self._lock = threading.Lock()

    def start(self, make: Callable[[], Job]) -> None:
        with self._lock:
            if self._job:
                raise LibraryError(f"Finish “{self._job.progress().title}” first")
            self._job = make()
            self.progress.set(self._job.progress())

    def do(self, step: Step, code: str = "") -> Progress | None:
        with self._lock:
            if self._job is None:
                return None
            try:
                self._job.do(step, code)
            except LibraryError as error:
                shown = self._job.progress()
                self.progress.set(replace(shown, note=f"{error}.", warning=True))
            else:
                self._job = None if step in ("finish", "cancel") else self._job
                self.progress.set(self._job.progress() if self._job else None)
            return self.progress.value
