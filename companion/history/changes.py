"""What the designer changed between matches: a card, a deck's list, or the house rules."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby, pairwise
from typing import Literal, NamedTuple, TypeVar

from ..games.engine.numbers import signed
from .finished import Design, Finished, FinishedMatches, Version
from .versions import columns

State = TypeVar("State", bound=Hashable)
DeckList = frozenset[tuple[Design, int]]
_MOST_NAMED = 4


class Subject(NamedTuple):
    kind: Literal["card", "deck", "rules"]
    key: str
    name: str


class Change(NamedTuple):
    subject: Subject
    since: int  # the first match after it
    what: str
    texts: tuple[str, str]
    before: frozenset[int]  # every match that had it the old way, whenever that was played
    after: frozenset[int]
    took_part: frozenset[int]  # a card may lie unused in a match's set

    @property
    def key(self) -> str:
        return f"{self.since} {self.subject.kind} {self.subject.key}"


def changes(finished: FinishedMatches) -> list[Change]:
    """The newest first."""
    found = [*_of_cards(finished), *_of_decks(finished.matches), *_of_rules(finished.matches)]
    return sorted(found, key=lambda change: (-change.since, change.subject))


def _steps(
    subject: Subject,
    states: Mapping[int, State],
    took_part: frozenset[int],
    told: Callable[[State, State], Sequence[str]],
    text: Callable[[State], str] = lambda _: "",
) -> Iterator[Change]:
    """`states` has how the subject stood in each match. Going back to an earlier state is no new change."""
    matches = defaultdict(set)
    for match, state in states.items():
        matches[state].add(match)
    seen: set[tuple[State, State]] = set()
    runs = [(state, next(ids)) for state, ids in groupby(states, key=states.__getitem__)]
    for (old, _), (new, since) in pairwise(runs):
        if {(old, new), (new, old)}.isdisjoint(seen):
            seen.add((old, new))
            parts = told(old, new)
            more = f" and {len(parts) - _MOST_NAMED} more" if len(parts) > _MOST_NAMED else ""
            what, sides = ", ".join(parts[:_MOST_NAMED]) + more, map(frozenset, (matches[old], matches[new]))
            yield Change(subject, since, what, (text(old), text(new)), next(sides), next(sides), took_part)


def _of_cards(finished: FinishedMatches) -> Iterator[Change]:
    if not any(len(design.versions) > 1 for design in finished.designs.values()):
        return
    took_part: dict[Design, dict[int, Version]] = defaultdict(dict)
    for match in finished.matches:
        for version in match.had:
            if len(version.design.versions) > 1:
                took_part[version.design][match.id] = version
    for design, played in took_part.items():
        ids = {card.id for version in design.versions for card in version.cards}
        states = {
            match.id: found
            for match in finished.matches
            for card in ids
            if (found := match.versions.get(card)) and found.design is design
        }
        # A version that came and went without being used is passed over.
        worth = {*played.values(), states[min(states)], states[max(states)]}
        yield from _steps(
            Subject("card", design.key, design.latest.name),
            {match: version for match, version in states.items() if version in worth},
            frozenset(played),
            partial(_card_edits, finished),
            lambda version: version.text,
        )


def _card_edits(finished: FinishedMatches, old: Version, new: Version) -> list[str]:
    one, other = old.cards[-1], new.cards[-1]
    before, after = columns(finished.game, one), columns(finished.game, other)
    edits = [f"{name} {before[name]} → {after[name]}" for name in after if before[name] != after[name]]
    return edits if finished.rules.same_effect(one, other) else [*edits, "a new effect"]


def _of_decks(matches: Sequence[Finished]) -> Iterator[Change]:
    lists: dict[str, dict[int, DeckList]] = defaultdict(dict)
    known: dict[tuple[int, int], DeckList] = {}  # matches share their decks and sets, so few are worked out
    for match in matches:
        for deck in match.decks.values():
            if (key := (id(deck), id(match.versions))) not in known:
                listed = (each for each in deck.copies.items() if each[0] in match.versions)
                known[key] = frozenset((match.versions[card].design, copies) for card, copies in listed)
            lists[deck.name][match.id] = known[key]
    for name, states in lists.items():
        yield from _steps(Subject("deck", name, f"Deck {name}"), states, frozenset(states), _deck_edits)


def _deck_edits(old: DeckList, new: DeckList) -> list[str]:
    copies = Counter(dict(new))
    copies.subtract(dict(old))
    edits = sorted((-number, design.latest.name) for design, number in copies.items() if number)
    return [f"{signed(-number)} {name}" for number, name in edits]


def _of_rules(matches: Sequence[Finished]) -> Iterator[Change]:
    states = {match.id: match.tally.house_rules for match in matches}
    subject = Subject("rules", "", "House rules")
    return _steps(subject, states, frozenset(states), lambda old, new: [f"{old or 'none'} → {new or 'none'}"])
