"""The charts of two sets of matches, side by side."""

from collections.abc import Sequence

from msgspec import Struct

from .intervals import Difference, Estimate, difference, rate
from .totals import Chart, Kind


class Pair(Struct, frozen=True):
    label: str
    before: Estimate | None
    after: Estimate | None
    difference: Difference | None


class PairedChart(Struct, frozen=True):
    title: str
    kind: Kind
    about: str
    per: str
    lines: list[Pair]


def paired(before: Sequence[Chart], after: Sequence[Chart], matches: tuple[int, int]) -> list[PairedChart]:
    """`matches` is how many lie behind each."""
    charts = {chart.title: chart for chart in [*after, *before] if chart.comparable}
    return [
        PairedChart(title, chart.kind, chart.about, chart.per, _pairs(chart, before, after, matches))
        for title, chart in charts.items()
    ]


def _pairs(
    chart: Chart, before: Sequence[Chart], after: Sequence[Chart], matches: tuple[int, int]
) -> list[Pair]:
    olds, news = (
        {
            line.subject or line.label: line.estimate
            for each in side
            if each.title == chart.title
            for line in each.lines
        }
        for side in (before, after)
    )
    # What never happened has a share of 0, but no win rate or mean.
    no_old, no_new = (rate(0, count) if count and chart.kind == "share" else None for count in matches)
    rates = chart.kind in ("wins", "share")
    return [
        Pair(label, old, new, difference(old, new, rates=rates) if old and new else None)
        for label in news | olds
        for old, new in [(olds.get(label, no_old), news.get(label, no_new))]
    ]
