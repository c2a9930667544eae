"""Over many seeds, 95% intervals cover about 95%.

Enough real matches would take minutes, so these have made-up results with a known truth, which go through a
run's own sums. `make bench` does the same with real matches.
"""

import pickle
from collections import Counter
from random import Random

import pytest

from companion.games.engine.seats import SEATS, other
from companion.simulation import lineup
from companion.simulation.figures import Figures
from companion.simulation.planning import make_plan
from companion.simulation.records import Record
from companion.simulation.summary import summed_up
from companion.storage.format_2.tallies import Side, Tally
from tests.simulation.dealing import starters

SEEDS, MATCHES = 300, 60
EDGE, IMPACT, CHANGE = 0.1, 0.2, -0.1


def small_plan(*names):
    """With five cards a deck, as each costs time."""
    entrants = [lineup.named(starters(), name) for name in names]
    entrants = [
        each._replace(deck=type(each.deck)(each.deck.name, dict(list(each.deck.copies.items())[:5])))
        for each in entrants
    ]
    return make_plan(starters(), entrants, matches=MATCHES, rules={"start_life": "9"})


def figures_of(plan, random, impact, matches=MATCHES, lead=0):
    """The first card of the first deck has `impact`. Most matches go the same way in both runs."""
    figures, strong = [Figures(plan), Figures(plan)], next(iter(plan.decks[0].copies))
    for fixture in map(plan.fixture, range(matches)):
        top = {
            seat: [card for card in plan.decks[place].copies if random.random() < 0.5]
            for seat, place in fixture.decks.items()
        }
        chance = 0.5 + lead + (EDGE if fixture.first == "p1" else -EDGE)
        chance += impact * (
            (strong in top["p1"]) - (strong in top["p2"] if plan.decks[0] == plan.decks[1] else 0.5)
        )
        luck, records = random.random(), []
        for change in (0, CHANGE):
            winner = "p1" if (luck if random.random() < 0.8 else random.random()) < chance + change else "p2"
            tally = Tally(
                version=0,
                first=fixture.first,
                winner=winner,
                ending="An attack",
                turns=random.choice([8, 9, 10, 11, 22]),
                clock=0,
                partly_scanned=False,
                house_rules="",
                sides={winner: Side(), other(winner): Side()},
                figures={},
                forced={},
            )
            records.append(Record(tally, top, {seat: [] for seat in SEATS}, b""))
        for own, record in zip(figures, records, strict=True):
            own.add(fixture, records[0], record)
    return figures


@pytest.mark.long
@pytest.mark.parametrize("rival", ["Mad Dunes", "Hive Union"])
def test_intervals_cover_about_95_in_100(rival):
    plan, covered = small_plan("Hive Union", rival), Counter()
    strong, plain, *_ = plan.decks[0].copies
    for seed in range(SEEDS):
        found = summed_up(plan, figures_of(plan, Random(seed), IMPACT), [])
        impacts = {card.id: card.impact for card in found.cards}
        truths = {
            "first player": (found.first_player, 0.5 + EDGE),
            "deck": (found.decks[0].wins, 0.5),
            "impact": (impacts[strong], IMPACT),
            "no impact": (impacts[plain], 0),
            "change": (found.versus.decks[0].change, CHANGE),
            "length": (next(each for each in found.charts if each.title == "Length").lines[0].estimate, 12),
        }
        covered.update(name for name, (each, truth) in truths.items() if each.low <= truth <= each.high)
    assert {name: covered[name] / SEEDS for name in truths} == pytest.approx(
        dict.fromkeys(truths, 0.95), abs=0.035
    )


@pytest.mark.long
def test_where_no_card_matters_one_stands_out_in_about_one_run_in_twenty():
    plan = small_plan("Hive Union", "Mad Dunes")
    runs = [summed_up(plan, figures_of(plan, Random(seed), 0), []).cards for seed in range(SEEDS)]
    assert sum(any(card.outlier for card in cards) for cards in runs) / SEEDS < 0.08
    # Without allowing for how many were compared, it would be far more often.
    assert (
        sum(any(not card.impact.low <= 0 <= card.impact.high for card in cards) for cards in runs) / SEEDS
        > 0.25
    )


def test_comparing_the_turns_of_a_deck_that_always_wins_names_no_more_by_chance():
    plan = small_plan("Hive Union", "Mad Dunes")
    runs = [summed_up(plan, figures_of(plan, Random(seed), 0, lead=1), []).cards for seed in range(80)]
    assert sum(any(card.outlier for card in cards) for cards in runs) / len(runs) < 0.08
    paces = [card.turns_to_win for cards in runs for card in cards if card.deck == "Hive Union"]
    assert sum(pace.low <= 0 <= pace.high for pace in paces) / len(paces) == pytest.approx(0.95, abs=0.035)


def test_the_sums_do_not_grow_with_the_number_of_matches():
    plan = small_plan("Hive Union", "Mad Dunes")
    few, many = (len(pickle.dumps(figures_of(plan, Random(0), 0, size)[0].cards)) for size in (1000, 4000))
    assert many < 1.2 * few
