"""Draws a run's results from its sums."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..games.engine.cards import folded
from ..history.comparison import Pair, PairedChart
from ..history.intervals import Difference, Estimate
from ..history.totals import Kind, histogram
from .at_the_table import NO_MATCHES, AtTheTable
from .figures import FIRST_PLAYER, CardFigures, Figures, Key, Title, pairing_label
from .outliers import clearness, outliers
from .plan import Plan, Variant, plays_alike
from .ratios import AFTER, BEFORE, Ratios
from .results import (
    NOT_PEOPLE,
    CardResult,
    Chart,
    DeckChange,
    DeckResult,
    Figure,
    Interval,
    NotAutomated,
    PairingResult,
    Rerun,
    Results,
    Sample,
    Sweep,
)

# With nothing to go by, the interval holds every value that there could be.
_ANY_RATE, _ANY_CHANGE = Interval(0.5, 0, 1), Interval(0, -1, 1)
_NO_CHANGE = Interval(0.0, 0.0, 0.0)


class _Heading(NamedTuple):
    kind: Kind
    about: str = ""
    per: str = "match"

    @property
    def rates(self) -> bool:
        return self.kind in ("wins", "share")


_HEADINGS = {
    Title.DECKS: _Heading("wins", "Draws and matches that were cut off are left out of every win rate."),
    Title.PAIRINGS: _Heading("wins", "The wins of the deck that is named first."),
    Title.FIRST: _Heading("wins"),
    Title.LENGTH: _Heading("figures", "The mean of a match. Each player's turn counts as one."),
    Title.TURNS: _Heading("share", "The share of matches."),
    Title.ENDINGS: _Heading("share"),
    Title.DAMAGE: _Heading("mean", "The mean of a match, both players together."),
    Title.ATTACKS: _Heading("mean", "The mean of a use, after Brute and Tough; 0 if cancelled.", "use"),
}


def summed_up(
    plan: Plan,
    figures: Sequence[Figures],
    samples: list[Sample],
    warnings: Sequence[str] = (),
    table: AtTheTable = NO_MATCHES,
) -> Results:
    """`figures` are those of each of the plan's variants."""
    first = figures[0]
    reruns = [_rerun(plan, variant, own) for variant, own in zip(plan.variants[1:], figures[1:], strict=True)]
    versus = reruns.pop(0) if plan.versus else None
    return Results(
        game=plan.game_name,
        bot=plan.bot,
        seed=plan.seed,
        notice=NOT_PEOPLE,
        not_automated=_not_automated(plan),
        warnings=[*plan.warnings, *warnings],
        planned=plan.size,
        matches=first.sizes.total(),
        draws=first.draws,
        cut_off=first.cut_off,
        table_matches=table.matches,
        first_player=_wins(first, FIRST_PLAYER),
        decks=[
            DeckResult(deck.name, _wins(first, (Title.DECKS, label)))
            for deck, label in zip(plan.decks, plan.deck_labels, strict=True)
        ],
        pairings=[
            PairingResult(
                (plan.decks[one].name, plan.decks[other].name),
                _wins(first, (Title.PAIRINGS, pairing_label(plan, one, other))),
            )
            for one, other in plan.pairings
        ],
        cards=_cards(plan, plan.base, first, table),
        charts=[chart for title in _HEADINGS if (chart := _chart(plan, first, title, table)).lines],
        samples=samples,
        versus=versus,
        sweep=Sweep(plan.swept, reruns) if reruns else None,
    )


def _not_automated(plan: Plan) -> list[NotAutomated]:
    """In any of the runs."""
    found: dict[str, NotAutomated] = {}
    for variant in plan.variants:
        for key, card in variant.cards.items():
            if lines := [line.text for line in variant.lines[key] if not line.ability]:
                found.setdefault(key, NotAutomated(plan.own_ids.get(key, key), card.name, lines))
    return list(found.values())


def _wins(figures: Figures, key: Key) -> Interval:
    found = figures.line(key).rate(AFTER)
    return Interval(found.value, found.low, found.high) if found else _ANY_RATE


def _estimate(ratios: Ratios, title: Title, which: int) -> Estimate | None:
    return ratios.rate(which) if _HEADINGS[title].rates else ratios.mean(which)


def _lines(plan: Plan, figures: Figures, title: Title) -> Iterator[tuple[str, Ratios]]:
    """Decks in the order given, and endings and attacks from the highest down."""
    labels = [label for chart, label in figures.lines if chart == title]
    if title == Title.DECKS:
        labels.sort(key=plan.deck_labels.index)
    if title == Title.PAIRINGS:
        labels.sort(key=[pairing_label(plan, *pairing) for pairing in plan.pairings].index)
    lines = {label: figures.line((title, label)) for label in labels}
    if title in (Title.ENDINGS, Title.ATTACKS):
        totals = {label: ratios.total() for label, ratios in lines.items()}
        labels.sort(key=lambda label: (-totals[label][0] / max(1, totals[label][1]), label))
    return ((label, lines[label]) for label in labels)


def _chart(plan: Plan, figures: Figures, title: Title, table: AtTheTable) -> Chart:
    lines = [
        Figure(label, estimate, table.lines.get((title, label)))
        for label, ratios in _lines(plan, figures, title)
        if (estimate := _estimate(ratios, title, BEFORE))
    ]
    if title == Title.TURNS and figures.turns:
        lines = [Figure(line.label, line.estimate) for line in histogram(figures.turns)]
    return Chart(title.value, *_HEADINGS[title], lines)


def _rerun(plan: Plan, variant: Variant, figures: Figures) -> Rerun:
    unchanged = variant.plays_like(plan.base)

    def change(ratios: Ratios, title: Title) -> Difference | None:
        """Where the same cards and rules gave the same matches, no number of further ones could differ."""
        found = ratios.change(rates=_HEADINGS[title].rates)
        return _NO_CHANGE if unchanged and ratios.alike() else found

    decks = [
        DeckChange(deck.name, _wins(figures, key), change(figures.line(key), Title.DECKS) or _ANY_CHANGE)
        for deck, label in zip(plan.decks, plan.deck_labels, strict=True)
        for key in [(Title.DECKS, label)]
    ]
    charts = [
        PairedChart(title.value, *heading, pairs)
        for title, heading in _HEADINGS.items()
        if (
            pairs := [
                Pair(
                    label, _estimate(each, title, BEFORE), _estimate(each, title, AFTER), change(each, title)
                )
                for label, each in _lines(plan, figures, title)
            ]
        )
    ]
    cards = _cards(plan, variant, figures, NO_MATCHES)
    first_player = _wins(figures, FIRST_PLAYER)
    return Rerun(variant.label, variant.changes, figures.cut_off, first_player, decks, cards, charts)


def _cards(plan: Plan, variant: Variant, figures: Figures, table: AtTheTable) -> list[CardResult]:
    """One for each card that a deck shuffles. A Vessel or a kaiju lies in no shuffle, and has no impact."""
    copies = {
        (deck.name, key): number
        for deck in plan.decks
        for key, number in deck.copies.items()
        if variant.cards[key].kind != plan.game.outside_deck
    }
    sums = {held: figures.cards.get(held) or CardFigures() for held in copies}
    impacts = {held: impact for held, each in sums.items() if (impact := each.impact.change(rates=True))}
    paces = {held: pace for held, each in sums.items() if (pace := each.pace())}
    compared = [(clearness(impact), held) for held, impact in impacts.items()]
    # Every other card slows the wins a little, as it takes the strong one's place near the top.
    compared += [(clearness(pace) if pace.value < 0 else 0, held) for held, pace in paces.items()]
    compared.sort(key=lambda each: -each[0])
    ranked = [held for _, held in compared]
    standing_out = ranked[: outliers([errors for errors, _ in compared])]
    found = []
    for held in dict.fromkeys([*ranked, *copies]):
        deck, key = held
        card, given = variant.cards[key], plan.base.cards[key]
        own, own_id = sums[held], plan.own_ids.get(key, key)
        found.append(
            CardResult(
                id=own_id,
                name=card.name,
                deck=deck,
                copies=copies[held],
                automated=all(line.ability for line in variant.lines[key]),
                changed=not plays_alike(card, given),
                impact=impacts.get(held, _ANY_CHANGE),
                turns_to_win=paces.get(held),
                outlier=held in standing_out,
                wins_with=own.impact.rate(AFTER),
                wins_without=own.impact.rate(BEFORE),
                played=own.played.rate(),
                paid=own.paid.rate() if card.payable else None,
                left_in_hand=own.left.rate(),
                table=table.played.get(folded(own_id)),
            )
        )
    return found
