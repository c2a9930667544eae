"""Decides which stored card each row of a sheet is, so that a renamed card stays the same card."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from difflib import SequenceMatcher

from msgspec.structs import asdict, replace

from ..games.engine.cards import Card, folded
from ..storage.library_file import LibraryError
from .card_store import Stored
from .sheets import Entry
from .sheets.model import without_looks

_MOST_COMPARISONS = 10_000
Mark = Callable[[Card], Hashable]


def differences(old: Card, new: Card) -> list[str]:
    """In what they play like."""
    before, after = asdict(without_looks(old)), asdict(without_looks(new))
    return [field for field in after if field not in ("id", "name") and before[field] != after[field]]


class Pairing:
    def __init__(self, entries: Sequence[Entry], stored: Sequence[Stored], told: Mapping[str, str]) -> None:
        """`told` maps an old name to its new one, or to nothing if the card was not renamed."""
        self.pairs: list[tuple[Entry, Stored]] = []
        self.new = list(entries)
        self.left = list(stored)
        self._settled = set(map(folded, told))
        for old_name, new_name in told.items():
            self._obey(old_name, new_name)
        held = {each.key: each for each in self.left if each.sheets}
        for new, _ in self.pairs:
            if holder := held.get((new.game, folded(new.card.id))):
                raise LibraryError(
                    f"“{new.card.id}” is still {holder.card.name}'s id; say what that card became"
                )
        self._by(lambda card: folded(card.id), self.new, self.left)
        self._by(lambda card: folded(card.name), self.new, [each for each in self.left if each.sheets])

    def _obey(self, old_name: str, new_name: str) -> None:
        old = next(
            (each for each in self.left if each.sheets and folded(each.card.name) == folded(old_name)), None
        )
        if old is None:
            raise LibraryError(f"No stored card is called “{old_name}”")
        named = [
            each for each in self.new if each.game == old.game and folded(each.card.name) == folded(new_name)
        ]
        if new_name and not named:
            raise LibraryError(f"No card in the sheet is called “{new_name}”")
        self._pair([(new, old) for new in named[:1]])

    def guess_renames(self, sheet: str) -> None:
        def candidates() -> tuple[list[Entry], list[Stored]]:
            # Where the designer gives ids, a new id with a new name is a new card.
            olds = [
                each
                for each in self.left
                if sheet in each.sheets and folded(each.card.name) not in self._settled
            ]
            return (
                [each for each in self.new if each.card.id == each.card.name],
                [each for each in olds if each.card.id == each.card.name],
            )

        self._by(_nameless, *candidates())
        self._by(lambda card: _nameless(without_looks(card)), *candidates())
        news, olds = candidates()
        if len(news) * len(olds) <= _MOST_COMPARISONS:
            alike = [
                (new, old)
                for new in news
                for old in olds
                if new.game == old.game and _alike(old.card, new.card)
            ]
            self._pair(
                [pair for pair in alike if sum(pair[0] is new or pair[1] is old for new, old in alike) == 1]
            )

    def _by(self, mark: Mark, news: Sequence[Entry], olds: Sequence[Stored]) -> None:
        """Pair those that have a mark in common with each other and with no third card."""
        groups: dict[Hashable, tuple[list[Entry], list[Stored]]] = defaultdict(lambda: ([], []))
        for new in news:
            groups[new.game, mark(new.card)][0].append(new)
        for old in olds:
            groups[old.game, mark(old.card)][1].append(old)
        self._pair([(new[0], old[0]) for new, old in groups.values() if len(new) == len(old) == 1])

    def _pair(self, pairs: list[tuple[Entry, Stored]]) -> None:
        self.pairs += pairs
        paired = {id(each) for pair in pairs for each in pair}
        self.new = [each for each in self.new if id(each) not in paired]
        self.left = [each for each in self.left if id(each) not in paired]


def _nameless(card: Card) -> str:
    return repr(replace(card, id="", name=""))


def _alike(old: Card, new: Card) -> bool:
    """Renamed and changed in one edit: the name is close, or the text is the same."""
    if old.kind != new.kind or len(differences(old, new)) > 2:
        return False
    same_text = bool(old.effect) and old.effect == new.effect
    return same_text or SequenceMatcher(None, folded(old.name), folded(new.name)).ratio() >= 0.7
