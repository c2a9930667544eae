"""Finds every reading of a sentence. Each kind of phrase is looked for once at each word."""

from collections.abc import Mapping, Sequence
from typing import Any

from .drafts import Unclear
from .lexicon import Profile
from .patterns import Ending, Grammar, Place

DEEPEST = 70  # phrases within phrases
_BUILDING = 8  # what making a phrase costs of the effort, against 1 for matching a word

Readings = dict[tuple[int, Any], int]  # where each ends and what it means, with its cost
Named = Mapping[int, Sequence[tuple[str, int, Any]]]  # by where they start: kind, end and meaning
_Parts = tuple[tuple[str, Any], ...]
_Path = tuple[Place, int, _Parts, int]


class TooInvolved(Exception):
    pass


class Effort:
    """The work that one cell may still take."""

    def __init__(self, left: int) -> None:
        self.left = left

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise TooInvolved


class Chart:
    def __init__(self, grammar: Grammar, words: list[str], named: Named, card: Profile, effort: Effort):
        self.grammar, self.named, self.card, self.effort = grammar, named, card, effort
        self.words = [*words, ""]
        self.may_begin = [
            grammar.begun_by(word, frozenset(kind for kind, _, _ in named.get(at, ()))).__getitem__
            for at, word in enumerate(self.words)
        ]
        self.found: list[dict[str, Readings]] = [{} for _ in self.words]
        self.furthest = 0  # the first word that no rule could take
        self.doubts: list[tuple[int, int, str]] = []  # phrases that fit but can't run: end, start and why
        self.depth = 0

    def whole(self, kind: str) -> list[tuple[int, Any]]:
        """The readings that take every word, cheapest first."""
        last = len(self.words) - 1
        found = [(cost, meaning) for (end, meaning), cost in self.readings(kind, 0).items() if end == last]
        return sorted(found, key=lambda reading: reading[0])

    def readings(self, kind: str, start: int) -> Readings:
        if (found := self.found[start].get(kind)) is not None:
            return found
        self.depth += 1
        if self.depth > DEEPEST:
            raise TooInvolved
        found = {(end, meaning): 0 for name, end, meaning in self.named.get(start, ()) if name == kind}
        self._follow(kind, start, found)
        self.found[start][kind] = found
        self.depth -= 1
        return found

    def _follow(self, kind: str, start: int, found: Readings) -> None:
        """Every path through the kind's patterns. One that begins with the kind waits for a reading."""
        words, known, first, work = self.words, self.found, self.grammar.start(kind), 0
        paths: list[_Path] = [(first, start, (), 0)]
        while paths:
            place, at, parts, cost = paths.pop()
            work += 1
            if at > self.furthest:
                self.furthest = at
            if not place.joined:
                place.join()
            if following := place.words.get(words[at]):
                paths.append((following[0], at + 1, parts, cost))
            for inner in filter(self.may_begin[at], place.kinds):
                if place is first and inner == kind:
                    continue
                if (readings := known[at].get(inner)) is None:
                    readings = self.readings(inner, at)
                for (end, meaning), more in readings.items():
                    for name, after in place.kinds[inner]:
                        paths.append((after, end, (*parts, (name, meaning)) if name else parts, cost + more))
            for ending in place.ends:
                self.effort.spend(work + _BUILDING)
                work, total = 0, cost + ending.cost
                meaning = self._built(ending, parts, start, at) if ending.blank else ending.build()
                if meaning is not None and total < found.get((at, meaning), total + 1):
                    found[at, meaning] = total
                    paths += [
                        (after, at, ((name, meaning),), total) for name, after in first.kinds.get(kind, ())
                    ]
        self.effort.spend(work)

    def _built(self, ending: Ending, parts: _Parts, start: int, end: int) -> Any:
        given: dict[str, Any] = ending.blank | dict(parts)
        if "card" in given:
            given["card"] = self.card
        if "words" in given:
            given["words"] = tuple(self.words[start:end])
        if "before" in given:
            given["before"] = tuple(self.words[:start])
        try:
            return ending.build(**given)
        except Unclear as doubt:
            self.doubts.append((end, start, str(doubt)))
            return None
