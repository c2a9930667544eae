"""Adds up tallies, and draws the sums as charts. It needs no journal, and doesn't grow with the matches."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Literal

from msgspec import Struct

from ..games.engine.seats import SEATS, other
from ..storage.format_2.tallies import Side, Tally
from .intervals import Estimate, Sample, rate

_MOST_BARS = 8
Kind = Literal["wins", "share", "mean", "figures"]  # figures are means that share no scale
Samples = defaultdict[str, Sample]


class Line(Struct, frozen=True):
    label: str
    estimate: Estimate
    subject: str = ""  # what it is about, if the label says more than that


class Chart(Struct, frozen=True):
    title: str
    kind: Kind
    about: str
    lines: list[Line]
    per: Literal["match", "use"] = "match"
    comparable: bool = True  # whether other matches would give it the same lines


class Totals:
    """Cards are counted under whatever the tallies call them."""

    def __init__(self, tallies: Iterable[Tally] = ()) -> None:
        self.matches = 0
        self.first_won, self.clock = Sample(), Sample()
        self.turns: Counter[int] = Counter()
        self.endings: Counter[str] = Counter()
        self.figures: Samples = defaultdict(Sample)
        self.forced: Samples = defaultdict(Sample)  # by rule: the times, in each match that had any
        self.won_with: defaultdict[str, Samples] = defaultdict(lambda: defaultdict(Sample))  # by group
        self.damage: Samples = defaultdict(Sample)  # by card, of each use
        self.other_damage: Samples = defaultdict(Sample)
        self.brought: Counter[str] = Counter()
        self.played: Samples = defaultdict(Sample)  # by card: 1 for each play and 0 for each payment
        self.won_bringing: Samples = defaultdict(Sample)
        self.won_playing: Samples = defaultdict(Sample)
        self.won_paying: Samples = defaultdict(Sample)
        for tally in tallies:
            self.add(tally)

    def add(self, tally: Tally) -> None:
        self.matches += 1
        self.clock.add(tally.clock)
        self.turns[tally.turns] += 1
        self.endings[tally.ending] += 1
        for samples, counts in ((self.figures, tally.figures), (self.forced, tally.forced)):
            for name, count in counts.items():
                samples[name].add(count)
        for side in tally.sides.values():
            self._add_cards(side)
        if tally.winner in SEATS:
            self.first_won.add(tally.winner == tally.first)
            for seat in SEATS:
                self._add_result(tally.sides[seat], tally.sides[other(seat)], won=tally.winner == seat)

    def _add_cards(self, side: Side) -> None:
        for card in side.brought.values():
            self.brought[card] += 1
        for value, cards in ((1, side.played), (0, side.paid)):
            for card, times in cards.items():
                self.played[card].add(value, times)
        for samples, attacks in ((self.damage, side.damage), (self.other_damage, side.other_damage)):
            for attack, uses in attacks.items():
                for dealt in uses:
                    samples[attack].add(dealt)

    def _add_result(self, own: Side, theirs: Side, *, won: bool) -> None:
        """Only for what one side had and the other hadn't: with both, it would win and lose at once."""
        for group, member in own.groups.items():
            if member != theirs.groups.get(group):
                self.won_with[group][member].add(won)
        for samples, cards in (
            (self.won_bringing, {*own.brought.values()} - {*theirs.brought.values()}),
            (self.won_playing, own.played.keys() - theirs.played.keys()),
            (self.won_paying, own.paid.keys() - theirs.paid.keys()),
        ):
            for card in cards:
                samples[card].add(won)

    def charts(self, name: Callable[[str], str], rules: Mapping[str, str]) -> list[Chart]:
        """`name` gives a card's label, and `rules` has the rules' titles by number."""
        return [chart for chart in self._charts(name, rules) if chart.lines] if self.matches else []

    def _charts(self, name: Callable[[str], str], rules: Mapping[str, str]) -> Iterator[Chart]:
        first = [Line("First player", self.first_won.rate())] if self.first_won.size else []
        yield Chart("Going first", "wins", "Draws are left out of every win rate.", first)
        for group, members in sorted(self.won_with.items()):
            wins = _highest_first(Line(member, sample.rate()) for member, sample in members.items())
            yield Chart(f"Wins by {group}", "wins", "A match with the same on both sides is left out.", wins)
        turns = Sample(self.turns.elements()).mean()
        length = [Line("Turns", turns), Line("Minutes", self.clock.mean(unit=60_000))]
        yield Chart("Length", "figures", "The mean of a match. Each player's turn counts as one.", length)
        yield Chart("Turns", "share", "The share of matches.", histogram(self.turns), comparable=False)
        endings = (Line(ending, rate(count, self.matches)) for ending, count in self.endings.items())
        yield Chart("How matches end", "share", "", _highest_first(endings))
        figures = [Line(title, sample.mean()) for title, sample in self.figures.items()]
        yield Chart("Damage", "mean", "The mean of a match, both players together.", figures)
        attacks = [Line(title, uses.mean()) for title, uses in sorted(self.other_damage.items())]
        attacks += _highest_first(Line(name(card), uses.mean()) for card, uses in self.damage.items())
        about = "The mean of a use, after Brute and Tough. One that was cancelled counts as 0."
        yield Chart("Damage by attack", "mean", about, attacks, per="use")
        forced = (
            Line(f"{title} (×{times.total})", rate(times.size, self.matches), title)
            for rule, times in self.forced.items()
            for title in [rules.get(rule, rule)]
        )
        about = "The share of matches in which the table insisted, and how often in all."
        yield Chart("Rules overruled", "share", about, _highest_first(forced))


def histogram(turns: Counter[int]) -> list[Line]:
    """From how many matches had each length."""
    least, most = min(turns), max(turns)
    width = (most - least) // _MOST_BARS + 1
    counts = Counter(turn - (turn - least) % width for turn in turns.elements())
    return [
        Line(f"{start}–{start + width - 1}" if width > 1 else f"{start}", rate(counts[start], turns.total()))
        for start in range(least, most + 1, width)
    ]


def rate_of(samples: Mapping[str, Sample], key: str) -> Estimate | None:
    return samples[key].rate() if key in samples else None


def _highest_first(lines: Iterable[Line]) -> list[Line]:
    return sorted(lines, key=lambda line: (-line.estimate.value, line.label))
