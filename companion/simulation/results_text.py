"""A run's results, for a terminal."""

import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from ..games import GAMES
from ..history.intervals import Difference, Estimate
from ..history.totals import Kind
from .figures import Title
from .records import NEAR_THE_TOP
from .results import CardResult, Chart, Rerun, Results, Sweep

FEW_CARDS = 10
_WIDTH = 100
_PACED = (
    " A deck that nearly always wins leaves no room for that, so its cards are also compared by the turns "
    "that it takes to win."
)
Row = Sequence[str]


def as_text(results: Results, *, all_cards: bool = False) -> str:
    parts = [list(_top(results))]
    if results.matches:
        charts = [each for each in results.charts if each.title != Title.PAIRINGS or len(each.lines) > 1]
        parts += [list(_chart(chart)) for chart in charts]
        parts.append(list(_cards(results.cards, all_cards)))
        parts += [list(_versus(results.versus, results.cards))] if results.versus else []
        parts += [list(_sweep(results.sweep, changed=bool(results.versus)))] if results.sweep else []
    return "\n\n".join("\n".join(lines) for lines in parts)


def _top(results: Results) -> Iterator[str]:
    if results.not_automated:
        names = ", ".join(dict.fromkeys(card.name for card in results.not_automated))
        yield from _prose(f"Not automated, so their figures mean little: {names}.")
    count = f"{results.matches:,}" + (f" of {results.planned:,}" if results.matches < results.planned else "")
    played = f"{GAMES[results.game].title}: {count} matches by the {results.bot} bot, seed {results.seed}."
    undecided = {"Drawn": results.draws, "Cut off, as they didn't end": results.cut_off}
    counts = [f"{title}: {number:,}." for title, number in undecided.items() if number]
    yield from _prose(" ".join([played, *counts, "Ranges are 95% intervals."]))
    yield results.notice
    if results.table_matches:
        yield f"“At the table” is from the {results.table_matches:,} in the report that had no house rule."


def _chart(chart: Chart) -> Iterator[str]:
    yield chart.title + " (the mean of a use)" * (chart.per == "use")
    yield from _table(
        [
            line.label,
            *_figure(line.estimate, chart.kind),
            _sample(line.estimate, chart),
            "at the table {} {}".format(*_figure(line.table, chart.kind)) if line.table else "",
        ]
        for line in chart.lines
    )


def _sample(estimate: Estimate, chart: Chart) -> str:
    if chart.kind in ("wins", "share"):
        return f"{estimate.count:,} of {estimate.of:,}"
    return f"{estimate.of:,} use{'s' * (estimate.of > 1)}" if chart.per == "use" else ""


def _cards(cards: list[CardResult], every: bool) -> Iterator[str]:
    standing_out = sum(card.outlier for card in cards)
    shown = cards if every else cards[: max(FEW_CARDS, standing_out)]
    yield "Cards, the clearest first"
    paying, table = any(card.paid for card in cards), any(card.table for card in shown)
    paced = any(card.turns_to_win for card in shown)
    heading = ["", "Deck", "Impact", "", "Turns to win" * paced, "", "Played", "Paid" * paying, "In hand"]
    heading.append("Played at the table" * table)
    rows = [
        [
            card.name + " *" * card.outlier + " (not automated)" * (not card.automated),
            card.deck,
            *_impact(card),
            *_change(card.turns_to_win, "mean"),
            *(f"{each.value:.0%}" if each else "" for each in (card.played, card.paid, card.left_in_hand)),
            f"{card.table.count} of {card.table.of}" if card.table else "",
        ]
        for card in shown
    ]
    yield from _table([heading, *rows], text_columns=2)
    verdict = "* stands out" if standing_out else "No card stands out"
    yield from _prose(
        f"{verdict}, allowing for the {len(cards)} that were compared. Impact is the deck's win rate with a "
        f"copy among the top {NEAR_THE_TOP} cards of its shuffle, less its win rate with none, in points."
        + _PACED * paced
        + f" --all-cards lists the other {len(cards) - len(shown)}." * (len(shown) < len(cards)),
        "  ",
    )


def _impact(card: CardResult) -> Row:
    return _change(card.impact, "wins") if card.wins_with and card.wins_without else ["", "(can't be told)"]


def _versus(versus: Rerun, before: list[CardResult]) -> Iterator[str]:
    yield "Before and after, on the same shuffles"
    for change in versus.changes or ["Nothing is changed."]:
        yield from _prose(change, "  ")
    rows: list[Row] = [["", "Before", "After", "Change", "", ""]]
    for chart in versus.charts:
        moved = [line for line in chart.lines if _is_clear(line.difference)]
        # Of the long lists, only what moved. CSV and JSON have the rest.
        lines = moved if chart.title in (Title.PAIRINGS, Title.ATTACKS) else chart.lines
        if lines and (chart.title != Title.PAIRINGS or len(chart.lines) > 1):
            rows.append([chart.title])
            rows += [
                [
                    f"  {line.label}",
                    *(_figure(each, chart.kind)[0] for each in (line.before, line.after)),
                    *_change(line.difference, chart.kind),
                    _verdict(line.difference),
                ]
                for line in lines
            ]
    yield from _table(rows)
    after = {(card.id, card.deck): card for card in versus.cards}
    pairs = [(old, new) for old in before if (new := after.get((old.id, old.deck)))]
    rows = [
        [f"{old.name} ({old.deck})", *_impact(old), "*" * old.outlier, *_impact(new), "*" * new.outlier]
        for old, new in pairs
        if old.outlier or new.outlier or new.changed
    ]
    if rows:
        yield ""
        yield from _table([["Impact", "Before", "", "", "After", "", ""], *rows])


def _sweep(sweep: Sweep, *, changed: bool) -> Iterator[str]:
    also = " and with the change above" * changed
    yield f"{sweep.title}, on the same shuffles{also}. Each change is from the first run."
    titles = (Title.DECKS, Title.FIRST, Title.LENGTH)
    lines: dict[str, list[Row]] = {}
    for step in sweep.steps:
        for chart in (each for each in step.charts if each.title in titles):
            for line in chart.lines:
                figures = [*_figure(line.after, chart.kind), *_change(line.difference, chart.kind)]
                row = [f"  {step.label}", *figures, _verdict(line.difference)]
                lines.setdefault(line.label + " wins" * (chart.kind == "wins"), []).append(row)
    yield from _table(row for label, rows in lines.items() for row in ([label], *rows))
    if cut_off := [f"{step.cut_off:,} at {step.label}" for step in sweep.steps if step.cut_off]:
        yield f"  Cut off: {', '.join(cut_off)}"


def _is_clear(change: Difference | None) -> bool:
    return bool(
        change and change.low is not None and change.high is not None and not change.low <= 0 <= change.high
    )


def _verdict(change: Difference | None) -> str:
    if change and _is_clear(change):
        return "clearly higher" if change.value > 0 else "clearly lower"
    return "may be chance" if change and change.value else ""


def _figure(estimate: Estimate | None, kind: Kind) -> Row:
    if not estimate:
        return ["none", ""]
    scale, unit = (100, "%") if kind in ("wins", "share") else (1, "")
    known = estimate.low is not None and estimate.high is not None
    bounds = "({:.1f} to {:.1f})".format(*(scale * (each or 0) for each in (estimate.low, estimate.high)))
    return [f"{scale * estimate.value:.1f}{unit}", bounds if known else ""]


def _change(change: Difference | None, kind: Kind) -> Row:
    if not change:
        return ["", ""]
    scale = 100 if kind in ("wins", "share") else 1
    value, low, high = (
        f"{scale * each:+z.1f}" if each else "0" for each in (change.value, change.low, change.high)
    )
    return [value, "" if change.low is None else f"({low} to {high})"]


def _table(rows: Iterable[Row], text_columns: int = 1) -> Iterator[str]:
    """Figures are set to the right and words to the left. A row of one cell is a heading."""
    rows = list(rows)
    columns = list(zip(*(row for row in rows if len(row) > 1), strict=True))
    widths = [max(map(_width, column)) for column in columns]
    to_right = [
        place >= text_columns and any(cell[:1].isdigit() or cell[:1] in ("+", "-") for cell in column)
        for place, column in enumerate(columns)
    ]
    for row in rows:
        cells = [
            gap + cell if right else cell + gap
            for cell, width, right in zip(row, widths, to_right, strict=False)
            for gap in [" " * (width - _width(cell))]
            if width
        ]
        yield f"  {'  '.join(cells)}".rstrip()


def _width(text: str) -> int:
    return sum(
        1 + (unicodedata.east_asian_width(letter) in "WF")
        for letter in text
        if not unicodedata.combining(letter)
    )


def _prose(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(
        text, _WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )
