"""Jobs that borrow the readers from the match: binding a deck's tags, and listing a deck by scanning it."""

import threading
from collections import Counter
from collections.abc import Callable
from typing import Literal, NamedTuple, Protocol

from msgspec import Struct
from msgspec.structs import replace

from ..games.engine.cards import Card, Deck, folded
from ..games.engine.commands import Ref
from ..games.game import AnyGame
from ..storage.library_file import LibraryError
from ..watched import Watched
from .library import Library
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


class _Done(NamedTuple):
    """One step of binding, with what it takes to undo it."""

    copies: int  # how many it dealt with
    shown: str = ""  # the code
    dropped: tuple[Tag, ...] = ()
    put: tuple[Tag, ...] = ()


class Binding:
    """Names each copy in turn, and binds the next code to it. Every binding is stored at once.

    Once every copy of a card has a tag, a new one replaces one that this job hasn't been shown.
    Nobody can tell which of four like cards is “copy 2”, so showing the others is what finds the dead tag.
    """

    def __init__(self, library: Library, game: AnyGame, deck: Deck) -> None:
        self._library, self._game, self._deck = library, game, deck
        self._cards = library.cards(game)
        self._copies = [(card, copy) for card, copies in deck.copies.items() for copy in range(1, copies + 1)]
        bound = {card: self._bound(card, self._tags(card, deck.name)) for card in deck.copies}
        self._to_do = [(card, copy) for card, copy in self._copies if copy > bound[card]]
        self._again = not self._to_do
        self._to_do = self._to_do or self._copies
        self._done: list[_Done] = []
        self._taken: Tag | None = None
        self._note = ""

    @classmethod
    def of_one_card(cls, library: Library, game: AnyGame, card: Card, deck_name: str) -> "Binding":
        """Goes over the tags that it has for one deck, or with no name, those that were named in a match."""
        tags = [tag for tag in library.tags.of(game.name, card.id) if tag.deck == folded(deck_name)]
        if not tags:
            raise LibraryError(f"{card.name} has no such tags any more")
        deck = library.decks(game).get(folded(deck_name), Deck(deck_name, {}))
        return cls(library, game, replace(deck, copies={card.id: len(tags)}))

    def _tags(self, card_id: str, deck_name: str) -> list[Tag]:
        return [
            tag for tag in self._library.tags.of(self._game.name, card_id) if tag.deck == folded(deck_name)
        ]

    def _bound(self, card_id: str, tags: list[Tag]) -> int:
        return self._deck.copies[card_id] if any(not tag.copy for tag in tags) else len(tags)

    @property
    def _left(self) -> list[tuple[str, int]]:
        return self._to_do[sum(step.copies for step in self._done) :]

    def _place(self) -> tuple[str, str]:
        """The keys of the next copy's card and of the deck. Either may have been renamed meanwhile."""
        from . import decks

        card = self._library.successor(self._game, self._left[0][0])
        deck = decks.present(self._library, self._game, self._deck) or self._deck
        return folded(card.id if card else self._left[0][0]), folded(deck.name)

    def _replaceable(self) -> list[Tag]:
        """The likeliest first: this copy's own, then later ones, then those that were skipped."""
        (card, copy), tags = self._left[0], self._tags(*self._place())
        if self._bound(card, tags) < self._deck.copies[card]:
            return []
        shown = {step.shown for step in self._done}
        return [tag for tag in [*tags[copy - 1 :], *tags[: copy - 1][::-1]] if tag.code not in shown]

    def progress(self) -> Progress:
        total, left = len(self._copies), self._left
        headline, note = "Every card is done", self._note
        if left:
            card, copy = left[0]
            headline = f"{self._cards[card].name}, copy {copy} of {self._deck.copies[card]}"
            if not note and self._again:
                note = "Show each copy. A new tag replaces the old."
        steps: dict[Step, object] = {"rebind": self._taken, "skip": left, "undo": self._done, "finish": True}
        title = f"Tags {total - len(left)}/{total}: {self._deck.name or 'no deck'}"
        return Progress(
            title, headline, note, bool(self._taken), tuple(step for step in steps if steps[step])
        )

    def do(self, step: Step, code: str) -> None:
        taken, self._taken, self._note = self._taken, None, ""
        if step == "undo" and self._done:
            self._library.tags.change(drop=self._done[-1].put, put=self._done[-1].dropped)
            self._done.pop()
        elif step == "skip" and self._left:
            self._done.append(_Done(1))
        elif step == "rebind" and taken:
            self._bind(taken.code, taken)
        elif step == "scan" and self._left:
            self._scan(code)

    def _scan(self, code: str) -> None:
        owner, taken = self._library.owner(code), self._library.tags.get(code)
        if taken and taken in self._replaceable():
            self._record(_Done(1 if taken.copy else self._copies_left(), taken.code), "That tag stays.")
        elif taken:
            self._taken, self._note = taken, f"Taken by {owner.name if owner else taken.card}."
            if self._same_barcode(taken):
                self._note = "The last copy has this code. Rebind if they all do."
        elif owner:
            raise LibraryError(f"That is {owner.name}'s own code, which needs no binding")
        else:
            self._bind(spelling(code), None)

    def _copies_left(self) -> int:
        return sum(card == self._left[0][0] for card, _ in self._left)

    def _same_barcode(self, tag: Tag) -> bool:
        just_bound = bool(self._done) and self._done[-1].shown == tag.code
        return just_bound and tag.card == self._place()[0]

    def _bind(self, code: str, before: Tag | None) -> None:
        (card, deck), game, old = self._place(), self._game.name, self._replaceable()
        if before and self._same_barcode(before):
            copy = 0
        else:
            old = old[:1]
            # With the old one's number, a running match still knows which copy it is.
            copy = old[0].copy if old else self._library.tags.next_copy(game, card)
        new = [Tag(code, game, card, copy, deck)]
        note = "Replaced a tag of" if old else "Bound"
        if old and (mistake := self._replaced_by_mistake(code, card)):
            returning, stand_in = mistake
            new, old, note = [returning, stand_in._replace(copy=copy)], [*old, stand_in], "Kept that tag of"
        done = _Done(1 if copy else self._copies_left(), code, (*old, *filter(None, [before])), tuple(new))
        self._record(done, f"{note} {self._cards[self._left[0][0]].name}.")

    def _replaced_by_mistake(self, code: str, card: str) -> tuple[Tag, Tag] | None:
        """A tag that this job dropped though it still reads, and the one that took its number."""
        for step in reversed(self._done):
            for old in step.dropped:
                if (old.code, old.card) == (code, card) and old.copy:
                    return next(
                        ((old, new) for new in self._tags(card, old.deck) if new.copy == old.copy), None
                    )
        return None

    def _record(self, done: _Done, note: str) -> None:
        self._library.tags.change(drop=done.dropped, put=done.put)
        self._done.append(done)
        self._note = note


class Listing:
    """Adds the cards that are scanned to a deck. Each is stored at once, beside what phones save."""

    def __init__(self, library: Library, game: AnyGame, deck: Deck) -> None:
        self._library, self._game, self._deck = library, game, deck
        self._pile: list[Ref] = []
        self._headline = ""

    def progress(self) -> Progress:
        steps: tuple[Step, ...] = ("undo", "finish", "cancel") if self._pile else ("finish",)
        title = f"{sum(self._deck.copies.values())} in {self._deck.name}"
        return Progress(title, self._headline or "Scan each card", "", False, steps)

    def do(self, step: Step, code: str) -> None:
        if step == "scan":
            self._keep([*self._pile, self._card(code)])
        elif step in ("undo", "cancel") and self._pile:
            self._keep(self._pile[:-1] if step == "undo" else [])

    def _card(self, code: str) -> Ref:
        cards = self._library.cards(self._game)
        ref = self._library.identify(code, self._game, cards)
        if ref is None:
            raise LibraryError(f"{code[:20]} is no {self._game.title} card that we know")
        # A card may have been renamed since it was counted.
        like = (each.name for each in self._pile if ref.copy and each.copy == ref.copy)
        if cards[ref.name] in (cards.get(name) or self._library.successor(self._game, name) for name in like):
            raise LibraryError(f"That {cards[ref.name].name} is counted already")
        return ref

    def _keep(self, pile: list[Ref]) -> None:
        from . import decks

        change = Counter(ref.name for ref in pile)
        change.subtract(ref.name for ref in self._pile)
        self._deck, self._pile = decks.adjust(self._library, self._game, self._deck, change), pile
        last = self._library.successor(self._game, pile[-1].name) if pile else None
        self._headline = f"{self._deck.copies.get(last.id, 0)} × {last.name}" if last else ""


class ScanJobs:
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
