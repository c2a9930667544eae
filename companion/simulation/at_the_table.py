"""The table's own figures, to stand beside the simulated ones."""

from typing import NamedTuple

from ..games.game import AnyGame
from ..history.finished import FinishedMatches
from ..history.intervals import Estimate
from ..history.renames import Today
from ..history.totals import Totals
from ..library.library import Library
from ..storage.journal import Journal


class AtTheTable(NamedTuple):
    matches: int
    lines: dict[tuple[str, str], Estimate]  # by the report's title and label
    played: dict[str, Estimate]  # by folded id


NO_MATCHES = AtTheTable(0, {}, {})


def at_the_table(journal: Journal, library: Library, game: AnyGame) -> AtTheTable:
    """From each match that the report counts and that had no house rule, with a card's versions together."""
    finished = FinishedMatches(journal, game, Today.of(library, game))
    matches = [each for each in finished.matches if each.counted and not each.tally.house_rules]
    totals = Totals(finished.tallies(matches, lambda version: version.design.key))
    charts = [chart for chart in totals.charts(finished.label, {}) if chart.comparable]
    return AtTheTable(
        totals.matches,
        {(chart.title, line.label): line.estimate for chart in charts for line in chart.lines},
        {card: times.rate() for card, times in totals.played.items() if times.size},
    )
