"""A run's results as CSV: a row for each figure, with its sample and its interval."""

import csv
import io
from collections.abc import Iterator

from ..history.report_csv import CsvLine, figure_row
from ..library.sheets.formulas import guarded
from .results import CardResult, Rerun, Results

_COLUMNS = ("run", "measure", "subject", "deck", "card_id", "count", "of", "value", "low", "high", "note")
_FIRST, _TABLE = "as given", "table"


def as_csv(results: Results) -> bytes:
    out = io.StringIO()
    writer = csv.DictWriter(out, _COLUMNS)
    writer.writeheader()
    for row in _rows(results):
        writer.writerow(
            {name: guarded(cell) if isinstance(cell, str) else cell for name, cell in row.items()}
        )
    return out.getvalue().encode("utf-8-sig")


def _rows(results: Results) -> Iterator[CsvLine]:
    for card in results.not_automated:
        yield {
            "measure": "Not automated",
            "subject": card.name,
            "card_id": card.id,
            "note": "\n".join(card.lines),
        }
    for warning in results.warnings:
        yield {"measure": "Warning", "note": warning}
    about = {"subject": f"{results.bot} bot, seed {results.seed}", "note": results.notice}
    yield {"run": _FIRST, "measure": "Matches", "count": results.matches, "of": results.planned, **about}
    for chart in results.charts:
        for line in chart.lines:
            runs = {_FIRST: line.estimate, _TABLE: line.table}
            yield from (
                figure_row(chart.title, line.label, each, run=run) for run, each in runs.items() if each
            )
    yield from _cards(results.cards, _FIRST)
    if results.versus:
        yield from _rerun(results.versus, "after")
    if sweep := results.sweep:
        for step in sweep.steps:
            yield from _rerun(step, f"{sweep.title} {step.label}")


def _rerun(rerun: Rerun, run: str) -> Iterator[CsvLine]:
    for change in rerun.changes:
        yield {"run": run, "measure": "Changed", "note": change}
    for chart in rerun.charts:
        for line in chart.lines:
            measures = {chart.title: line.after, f"{chart.title}: change": line.difference}
            yield from (
                figure_row(title, line.label, each, run=run) for title, each in measures.items() if each
            )
    yield from _cards(rerun.cards, run)


def _cards(cards: list[CardResult], run: str) -> Iterator[CsvLine]:
    for card in cards:
        about = {"run": run, "deck": card.deck, "card_id": card.id}
        if card.wins_with and card.wins_without:
            notes = ["outlier"] * card.outlier + ["not automated"] * (not card.automated)
            yield figure_row("Card: impact", card.name, card.impact, note=", ".join(notes), **about)
        measures = {
            "Card: change in turns to win": card.turns_to_win,
            "Card: wins with it near the top": card.wins_with,
            "Card: wins without it near the top": card.wins_without,
            "Card: played": card.played,
            "Card: paid": card.paid,
            "Card: left in hand": card.left_in_hand,
        }
        yield from (figure_row(title, card.name, each, **about) for title, each in measures.items() if each)
        if card.table:
            yield figure_row("Card: played, not paid", card.name, card.table, **about | {"run": _TABLE})
