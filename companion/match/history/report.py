"""The playtest report: what one game's finished matches say, as charts and as CSV."""

import csv
import io
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Literal

import msgspec
from msgspec import Struct

from ...games.cards import Card
from ...games.evidence import Side
from ...games.game import AnyGame
from ...games.seats import SEATS, other
from ...library.sheet.formulas import guarded
from ..journal import Journal
from .intervals import Estimate, mean, rate
from .tally import Tally, stored_tally

_MOST_BARS = 8


class Line(Struct, frozen=True):
    label: str
    estimate: Estimate


class Chart(Struct, frozen=True):
    title: str
    kind: Literal["wins", "share", "mean", "figures"]  # figures are means that share no scale
    about: str
    lines: list[Line]


class CardLine(Struct, frozen=True):
    """One version of a card."""

    id: str
    name: str
    version: int  # counted from the first that was played
    versions: int
    text: str
    times: int
    played: Estimate | None  # of the times that it was played or paid; None in a game without paying
    won_playing: Estimate | None
    won_paying: Estimate | None


class Report(Struct, frozen=True):
    matches: int
    partly_scanned: int  # among those that the house rules select, whether they are left out or not
    house_rules: dict[str, int]
    charts: list[Chart]
    cards: list[CardLine]


def build(
    journal: Journal,
    game: AnyGame,
    *,
    fully_scanned: bool = False,
    house_rules: str | None = None,
    titles: Mapping[str, str] | None = None,
) -> Report:
    """`titles` are the rules', by number."""
    query = "SELECT id, tally FROM matches WHERE game = ? AND winner IS NOT NULL AND counted ORDER BY id"
    every = [stored_tally(journal, *row) for row in journal.run(query, [game.name]).fetchall()]
    selected = [each for each in every if house_rules in (None, each.house_rules)]
    tallies = [each for each in selected if not (fully_scanned and each.partly_scanned)]
    return Report(
        len(tallies),
        sum(each.partly_scanned for each in selected),
        dict(Counter(each.house_rules for each in every)),
        [chart for chart in _charts(tallies, titles or {}) if chart.lines] if tallies else [],
        _cards(journal, game, tallies),
    )


def _charts(tallies: Sequence[Tally], rules: Mapping[str, str]) -> Iterable[Chart]:
    decided, total = [each for each in tallies if each.winner in SEATS], len(tallies)
    first = (
        [Line("First player", rate(sum(each.winner == each.first for each in decided), len(decided)))]
        if decided
        else []
    )
    yield Chart("Going first", "wins", "Draws are left out of every win rate.", first)
    for group in dict.fromkeys(
        group for each in tallies for side in each.sides.values() for group in side.groups
    ):
        wins = _wins(tallies, partial(_member_of, group))
        lines = sorted((Line(*each) for each in wins.items()), key=lambda line: -line.estimate.value)
        yield Chart(f"Wins by {group}", "wins", "A match with the same on both sides is left out.", lines)
    length = [
        Line("Turns", mean([each.turns for each in tallies])),
        Line("Minutes", mean([each.clock / 60_000 for each in tallies])),
    ]
    yield Chart("Length", "figures", "The mean of a match. Each player's turn counts as one.", length)
    yield Chart("Turns", "share", "The share of matches.", _histogram([each.turns for each in tallies]))
    endings = Counter(each.ending for each in tallies).most_common()
    yield Chart(
        "How matches end", "share", "", [Line(ending, rate(count, total)) for ending, count in endings]
    )
    titles = dict.fromkeys(title for each in tallies for title in each.figures)
    figures = [Line(title, mean([each.figures.get(title, 0) for each in tallies])) for title in titles]
    yield Chart("Damage", "mean", "The mean of a match, both players together.", figures)
    times = sum((Counter(each.forced) for each in tallies), Counter[str]())
    forced = Counter(rule for each in tallies for rule in each.forced).most_common()
    lines = [Line(f"{rules.get(rule, rule)} (×{times[rule]})", rate(count, total)) for rule, count in forced]
    yield Chart(
        "Rules overruled",
        "share",
        "The share of matches in which the table insisted, and how often in all.",
        lines,
    )


def _member_of(group: str, side: Side) -> list[str]:
    return [side.groups[group]] if group in side.groups else []


def _histogram(turns: Sequence[int]) -> list[Line]:
    least = min(turns)
    width = (max(turns) - least) // _MOST_BARS + 1
    counts = Counter(turn - (turn - least) % width for turn in turns)
    return [
        Line(f"{start}–{start + width - 1}" if width > 1 else f"{start}", rate(counts[start], len(turns)))
        for start in range(least, max(turns) + 1, width)
    ]


def _wins(tallies: Iterable[Tally], has: Callable[[Side], Iterable[str]]) -> dict[str, Estimate]:
    """For each thing that one side had and the other hadn't: with both, it would win and lose at once."""
    won: Counter[str] = Counter()
    played: Counter[str] = Counter()
    for each in tallies:
        for seat in SEATS if each.winner in SEATS else ():
            theirs = set(has(each.sides[other(seat)]))
            own = [thing for thing in has(each.sides[seat]) if thing not in theirs]
            played.update(own)
            won.update(own if each.winner == seat else ())
    return {thing: rate(won[thing], count) for thing, count in played.items()}


def _cards(journal: Journal, game: AnyGame, tallies: Sequence[Tally]) -> list[CardLine]:
    played: Counter[str] = Counter()
    seen: Counter[str] = Counter()
    for side in (side for each in tallies for side in each.sides.values()):
        played.update(side.played)
        seen.update(side.played)
        seen.update(side.paid)
    won_playing, won_paying = _wins(tallies, lambda side: side.played), _wins(tallies, lambda side: side.paid)
    by_id: dict[str, list[tuple[str, Card]]] = defaultdict(list)
    for version in seen:
        card = journal.card(game, version)
        by_id[card.id].append((version, card))
    return [
        CardLine(
            card.id,
            card.name,
            number,
            len(versions),
            "\n".join(filter(None, (card.facts, card.effect))),
            seen[version],
            rate(played[version], seen[version]) if card.payable else None,
            won_playing.get(version),
            won_paying.get(version),
        )
        for versions in sorted(by_id.values(), key=lambda versions: -sum(seen[each] for each, _ in versions))
        for number, (version, card) in enumerate(versions, 1)
    ]


def as_csv(report: Report) -> bytes:
    """A row for each figure, with its sample and its interval."""
    rows: list[tuple[str, str, str, str, str, Estimate | None]] = [
        (chart.title, line.label, "", "", "", line.estimate)
        for chart in report.charts
        for line in chart.lines
    ]
    for card in report.cards:
        measures = {
            "Card: played, not paid": card.played or rate(card.times, card.times),
            "Card: won when played": card.won_playing,
            "Card: won when paid": card.won_paying,
        }
        rows += [
            (title, card.name, card.id, str(card.version), card.text, each)
            for title, each in measures.items()
        ]
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(
        ["measure", "subject", "card_id", "card_version", "card_text", "count", "of", "value", "low", "high"]
    )
    for *words, estimate in rows:
        if estimate:
            figures = ("" if each is None else round(each, 4) for each in msgspec.structs.astuple(estimate))
            writer.writerow([*map(guarded, words), *figures])
    return out.getvalue().encode("utf-8-sig")
