"""The playtest report as CSV: a row for each figure, with its sample and its interval."""

import csv
import io
from collections.abc import Iterator

from msgspec.structs import asdict

from ..library.sheets.formulas import guarded
from .intervals import Difference, Estimate, rate
from .report import Comparison, Report

_COLUMNS = (
    "measure",
    "subject",
    "card_id",
    "card_version",
    "card_text",
    "count",
    "of",
    "value",
    "low",
    "high",
)
CsvLine = dict[str, object]


def as_csv(report: Report) -> bytes:
    out, change = io.StringIO(), report.comparison
    writer = csv.DictWriter(out, [*_COLUMNS, "period"] if change else _COLUMNS)
    writer.writeheader()
    for row in _compared(change) if change else _rows(report):
        writer.writerow(
            {name: guarded(cell) if isinstance(cell, str) else cell for name, cell in row.items()}
        )
    return out.getvalue().encode("utf-8-sig")


def figure_row(measure: str, subject: str, figures: Estimate | Difference, **more: object) -> CsvLine:
    rounded = {name: figure and round(figure, 4) for name, figure in asdict(figures).items()}
    return {"measure": measure, "subject": subject, **rounded, **more}


def _rows(report: Report) -> Iterator[CsvLine]:
    for chart in report.charts:
        yield from (figure_row(chart.title, line.label, line.estimate) for line in chart.lines)
    for card in report.cards:
        measures = {
            "Card: played, not paid": card.played or (rate(card.times, card.times) if card.times else None),
            "Card: won with it": card.won_bringing,
            "Card: won when played": card.won_playing,
            "Card: won when paid": card.won_paying,
            "Card: damage of a use": card.damage,
            "Card: felt too strong": rate(card.felt_strong, len(report.opinions))
            if card.felt_strong
            else None,
            "Card: felt too weak": rate(card.felt_weak, len(report.opinions)) if card.felt_weak else None,
        }
        about = {"card_id": card.id, "card_version": card.version, "card_text": card.text}
        yield from (figure_row(title, card.name, each, **about) for title, each in measures.items() if each)
    for idle in report.never_played:
        about = {"card_id": idle.id, "card_text": idle.facts, "count": 0, "of": idle.in_decks}
        yield {"measure": "Card: never played", "subject": idle.name, **about}


def _compared(change: Comparison) -> Iterator[CsvLine]:
    for chart in change.charts:
        for line in chart.lines:
            periods = {"before": line.before, "after": line.after, "difference": line.difference}
            yield from (
                figure_row(chart.title, line.label, each, period=name)
                for name, each in periods.items()
                if each
            )
