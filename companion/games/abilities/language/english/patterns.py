"""The notation that the grammar's rules are written in.

    word        itself; `card~` also takes -s, and `attack^` both -s and -ed
    in/from     either word
    (a b | c)   either phrase; [a b | c] may also be left out
    <cards>     a phrase of that kind, passed to the rule's function by that name; <to:cards> renames it
    {all: a b}  a phrase that is passed as True; whatever is left out is passed as None
    HEALTH      a phrase of that kind whose value doesn't matter

A rule may begin with its own kind, but not by way of another. Its function returns None if the parts
don't go together, and may ask for the `card`, the `words` that it matched or those `before` them.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

Build = Callable[..., Any]
BuildT = TypeVar("BuildT", bound=Build)

_PART = re.compile(r"<[\w:]+>|\{\w+:|[][()|}]|[^][()|{}<\s]+")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class Rule(NamedTuple):
    kind: str
    pattern: str
    build: Build
    cost: int  # of the readings of a sentence, the cheapest is the one meant


class Rules(list[Rule]):
    def add(self, kind: str, pattern: str, build: Build, cost: int = 0) -> None:
        self.append(Rule(kind, pattern, build, cost))

    def on(self, kind: str, *patterns: str, cost: int = 0) -> Callable[[BuildT], BuildT]:
        def register(build: BuildT) -> BuildT:
            self.add(kind, " | ".join(patterns), build, cost)
            return build

        return register

    def table(self, kind: str, meanings: Mapping[str, object], cost: int = 0) -> None:
        for pattern, meaning in meanings.items():
            self.add(kind, pattern, _constant(meaning), cost)

    def phrases(self, **patterns: str) -> None:
        for kind, pattern in patterns.items():
            self.table(kind, {pattern: True})


def _constant(meaning: object) -> Build:
    return lambda: meaning


class Place:
    """A point within the patterns of one kind, and all that may come next."""

    __slots__ = ("ends", "joined", "kinds", "words")

    def __init__(self) -> None:
        self.words: dict[str, tuple[Place, ...]] = {}
        self.kinds: dict[str, tuple[tuple[str, Place], ...]] = {}  # each with the name that it is passed by
        self.ends: tuple[Ending, ...] = ()
        self.joined = False

    def join(self) -> None:
        """Patterns that go on alike go on as one. It waits for a first visit, as most places get none."""
        self.words = {word: (_merged(list(after)),) for word, after in self.words.items()}
        self.kinds = {
            kind: tuple(
                (name, _merged([after for each, after in calls if each == name])) for name in dict(calls)
            )
            for kind, calls in self.kinds.items()
        }
        self.joined = True


class Ending(NamedTuple):
    build: Build
    blank: dict[str, None]  # every parameter of `build`
    cost: int


class Group(NamedTuple):
    options: list[list["str | Group"]]
    opener: str


class Grammar:
    """Rules, made ready one kind at a time as they are first needed."""

    def __init__(self, *rules: Rules) -> None:
        self.rules: dict[str, list[Rule]] = {}
        for rule in (rule for some in rules for rule in some):
            self.rules.setdefault(rule.kind, []).append(rule)
        self._starts: dict[str, Place] = {}
        self._openers: dict[str, frozenset[str]] = {}
        spelt = set(_PART.findall(" ".join(rule.pattern for some in rules for rule in some)))
        self._spelt = {word for part in spelt if not part.isupper() for word in spellings(part)}
        self.words = frozenset(word for part in spelt if part[0].islower() for word in spellings(part))
        self._begun: dict[tuple[str, frozenset[str]], _Begun] = {}

    def start(self, kind: str) -> Place:
        if kind not in self._starts:
            self._starts[kind] = _merged([self._rule(rule) for rule in self.rules.get(kind, ())])
        return self._starts[kind]

    def openers(self, kind: str) -> frozenset[str]:
        """The words that it can begin with, and the kinds that the tokens bring ready-made."""
        if kind not in self._openers:
            start = self.start(kind)
            inner = (self.openers(other) for other in start.kinds if other != kind)
            self._openers[kind] = frozenset((f"<{kind}>", *start.words)).union(*inner)
        return self._openers[kind]

    def begun_by(self, word: str, named: frozenset[str]) -> "_Begun":
        """Says of each kind whether it can begin with that word, or with a phrase of a `named` kind."""
        key = (word if word in self._spelt else "", named)
        if key not in self._begun:
            self._begun[key] = _Begun(self, {key[0], *(f"<{kind}>" for kind in named)})
        return self._begun[key]

    def _rule(self, rule: Rule) -> Place:
        code = rule.build.__code__
        end = Place()
        end.ends = (Ending(rule.build, dict.fromkeys(code.co_varnames[: code.co_argcount]), rule.cost),)
        return self._group(parsed(rule.pattern), end)

    def _group(self, group: Group, after: Place) -> Place:
        starts = [after] if group.opener == "[" else []
        for option in group.options:
            place = after
            for part in reversed(option):
                place = self._part(part, place)
            starts.append(place)
        return _merged(starts)

    def _part(self, part: str | Group, after: Place) -> Place:
        if isinstance(part, Group) and part.opener[0] != "{":
            return self._group(part, after)
        place = Place()
        if isinstance(part, Group):
            kind, end = repr(part), Place()
            end.ends = (Ending(_constant(True), {}, 0),)
            self._starts[kind] = self._group(part, end)
            place.kinds[kind] = ((part.opener[1:-1], after),)
        elif part[0] == "<":
            name, _, kind = part[1:-1].partition(":")
            place.kinds[kind or name] = ((name, after),)
        elif part.isupper():
            place.kinds[part] = (("", after),)
        else:
            place.words = dict.fromkeys(spellings(part), (after,))
        return place


class _Begun(dict[str, bool]):
    def __init__(self, grammar: Grammar, keys: set[str]) -> None:
        self._grammar, self._keys = grammar, keys

    def __missing__(self, kind: str) -> bool:
        self[kind] = not self._grammar.openers(kind).isdisjoint(self._keys)
        return self[kind]


def parsed(pattern: str) -> Group:
    return _parsed(iter(_PART.findall(pattern)), "(")


def _parsed(parts: Iterator[str], opener: str) -> Group:
    group = Group([[]], opener)
    for part in parts:
        if part == _CLOSERS[opener[0]]:
            break
        if part == "|":
            group.options.append([])
        else:
            group.options[-1].append(_parsed(parts, part) if part[0] in _CLOSERS else part)
    return group


def spellings(part: str) -> Iterator[str]:
    for spelling in part.split("/"):
        word = spelling.rstrip("~^")
        yield word
        if word != spelling:
            root = word[:-1] + "i" if word[-1] == "y" and word[-2] not in "aeou" else word
            yield root + ("es" if root != word or word.endswith(("s", "sh", "ch", "x", "o")) else "s")
            if spelling[-1] == "^":
                yield root.removesuffix("e") + "ed"


def _merged(places: list[Place]) -> Place:
    if len(places) == 1:
        return places[0]
    merged = Place()
    for place in places:
        for word, after in place.words.items():
            merged.words[word] = merged.words.get(word, ()) + after
        for kind, calls in place.kinds.items():
            merged.kinds[kind] = merged.kinds.get(kind, ()) + calls
        merged.ends += place.ends
    return merged
