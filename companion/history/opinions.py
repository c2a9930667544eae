"""Adds up what the players said after their matches, by card version."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from ..storage.answers import answer_of
from ..storage.journal import Journal
from .finished import Finished, FinishedMatches
from .intervals import Sample, rate
from .scope import Scope
from .totals import Chart, Line


class Opinion(Struct, frozen=True):
    match: int
    player: str
    fun: int | None
    strong: str  # the card's label, with its version if it has several
    weak: str
    note: str


class Opinions:
    def __init__(
        self, journal: Journal, finished: FinishedMatches, matches: Iterable[Finished], scope: Scope
    ) -> None:
        self._label = finished.label
        self.each: list[Opinion] = []  # the newest first
        self.strong: Counter[str] = Counter()  # by the version's key
        self.weak: Counter[str] = Counter()
        by_id = {match.id: match for match in matches}
        for match_id, *row in journal.rows_since_format_2("SELECT * FROM answers ORDER BY match DESC, seat"):
            answer, match = answer_of(tuple(row)), by_id.get(match_id)
            if not match or not scope.is_by(player := scope.name(match_id, answer.seat)):
                continue
            labels = []
            for votes, card in ((self.strong, answer.strong), (self.weak, answer.weak)):
                if version := match.versions.get(card):
                    votes[version.key] += 1
                labels.append(finished.label(version.key) if version else "")
            self.each.append(Opinion(match_id, player, answer.fun, labels[0], labels[1], answer.note))

    def charts(self) -> list[Chart]:
        fun = Sample(each.fun for each in self.each if each.fun)
        found = []
        if fun.size:
            scores = Counter(each.fun for each in self.each)
            lines = [Line(f"{score} of 5", rate(scores[score], fun.size)) for score in range(5, 0, -1)]
            about = f"The share of the players' answers. Their mean is {fun.mean().value:.1f}."
            found.append(Chart("Fun", "share", about, lines))
        for title, votes in (("Felt too strong", self.strong), ("Felt too weak", self.weak)):
            lines = [
                Line(self._label(key), rate(count, len(self.each))) for key, count in votes.most_common()
            ]
            if lines:
                found.append(Chart(title, "share", "The share of the players' answers that named it.", lines))
        return found
