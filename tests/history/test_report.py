"""The report's figures, against matches worked out on paper and intervals from SciPy."""

import csv
import io
import math
from collections import Counter
from itertools import product
from random import Random

import pytest

from companion.games import GAMES
from companion.history import report, report_csv
from companion.history.intervals import Sample, difference, rate
from companion.library.library import Library
from companion.library.sheets import read_bytes
from companion.match.journal_file import JournalFile
from companion.match.table import Table
from tests.simulation.league import play_league
from tests.support.rig import table_in_memory

SHEET = """id,name,kind,cost,fury,territory
C,=Cog,Soldier,1,1000,Steampunk Industry
W,Wasp,Soldier,1,2000,Hive Union
"""
# P1 has only Cogs and P2 only Wasps, but for one Wasp of P1's in the third match.
MATCHES = [
    # 3 turns. P1 starts, and wins by an attack.
    "first=p1 start_life=1; p1 scan C; p1 scan C; end; p2 scan W; end; p1 scan C; next; p1 scan C; next",
    # 2 turns. P1 starts, overrules B7 twice, and concedes.
    "first=p1 start_energy=0; p1 scan C; p1 scan C; force p1 play C; force p1 play C; end; "
    "p2 scan W; p2 scan W; p1 concede",
    # 2 turns. P2 starts, and wins. Both have played a Wasp.
    "first=p2; p2 scan W; p2 scan W; end; p1 scan C; p1 scan C; p1 scan W; p1 concede",
    # 1 turn, a draw, with nothing scanned.
    "first=p1; p2 life -3; agree draw",
    # Never finished.
    "first=p1; p1 scan C; p1 scan C",
]


def play(table, game, *matches):
    for match in matches:
        for command in f"new {game} {match}".split("; "):
            table.submit(command)


def build(table, game="barrenia", **options):
    with table.journal_file.reading() as journal:
        return report.build(journal, GAMES[game], **options)


def counts(built):
    return {
        chart.title: {line.label: fraction(line.estimate) for line in chart.lines} for chart in built.charts
    }


def fraction(estimate):
    return estimate and (estimate.count, estimate.of)


def cards(built):
    return {
        (card.name, card.version): [*map(fraction, (card.played, card.won_playing, card.won_paying))]
        for card in built.cards
    }


@pytest.fixture
def table():
    table = Table(JournalFile(), Library([read_bytes(SHEET.encode())]))
    play(table, "barrenia", *MATCHES)
    return table


def test_barrenia(table):
    built = build(table)
    found = counts(built)
    assert found.pop("Length")["Turns"] == (8, 4)
    assert found == {
        "Going first": {"First player": (2, 3)},
        "Wins by Territory": {"Steampunk Industry": (1, 3), "Hive Union": (2, 3)},
        "Turns": {"1": (1, 4), "2": (2, 4), "3": (1, 4)},
        "How matches end": {"Conceded": (2, 4), "An attack": (1, 4), "An agreed draw": (1, 4)},
        "Rules overruled": {"B7 (×2)": (1, 4)},
    }
    assert cards(built) == {("=Cog", 1): [(5, 9), (1, 3), (1, 3)], ("Wasp", 1): [(3, 6), (1, 1), (2, 3)]}
    assert (built.matches, built.partly_scanned) == (4, 1)


def test_matches_can_be_left_out(table):
    assert build(table, fully_scanned=True).matches == 3
    assert counts(build(table, house_rules="start_life=1"))["Turns"] == {"3": (1, 1)}
    with table.editing() as journal:
        journal.count(2, False)
    assert "Rules overruled" not in counts(build(table))
    table.submit("resume 1", "undo")
    assert build(table).matches == 2


def test_an_edited_card_is_counted_apart(table):
    table.library.sheets = [read_bytes(SHEET.replace("1,2000", "1,500").encode())]
    table.library.reload()
    play(table, "barrenia", MATCHES[0])
    found = cards(build(table))
    assert (found["Wasp", 1][0], found["Wasp", 2], found["=Cog", 1][0]) == (
        (3, 6),
        [(0, 1), None, (0, 1)],
        (6, 12),
    )


@pytest.mark.parametrize(
    "unseen", ["p1 play ?", "p2 life -1", "p1 energy +1", "end; end", "force p1 attack W"]
)
def test_whatever_went_unscanned_marks_the_match(table, unseen):
    play(table, "barrenia", f"first=p2; p2 scan W; end; p1 scan C; {unseen}; p1 concede")
    assert build(table).partly_scanned == 2


def test_tough_and_grit():
    table = table_in_memory()
    play(
        table,
        "kaiju",
        # 4+1−2 = 3, and 0+1−2 stops at 0, so Tough erases 2 and 1. Grit heals 2, then the 1 that is left.
        "first=p1 p1.kaiju=20/0/0/1 p2.kaiju=9/2/2/0; declare rumble; p1 use ? damage=4; p1 use ? damage=0; "
        "end; end; end; p2 concede",
        # 10+1−2 = 9.
        "first=p1 p1.kaiju=20/0/0/1 p2.kaiju=9/2/2/0; declare rumble; p1 use ? damage=10; next",
        "first=p1 p1.kaiju=1/0/0/0 p2.kaiju=9/2/2/0; p1 items +1; p1 deck -40; declare rumble",
    )
    found = counts(build(table, "kaiju"))
    assert found["Damage"] == {
        "Damage dealt by attacks": (12, 3),
        "Damage dealt by the weapon": (0, 3),
        "Damage erased by Tough": (5, 3),
        "Belly regained by Grit": (3, 3),
    }
    assert found["Wins by Kaiju"] == {"20/0/0/1": (2, 2), "9/2/2/0": (1, 3), "1/0/0/0": (0, 1)}
    assert found["How matches end"] == {"Conceded": (1, 3), "An attack": (1, 3), "An empty deck": (1, 3)}


@pytest.mark.long
def test_a_simulated_league_agrees_with_its_own_notation():
    table, won, sat, verbs = Table(JournalFile(), Library()), Counter(), Counter(), Counter()
    for match in play_league("barrenia", [0]):
        if match.first == "p2" or len(set(match.decks.values())) == 1:
            continue
        for line in match.notation:
            table.submit(line)
        sat.update(match.decks.values())
        won[match.decks[match.state.winner]] += 1
        verbs.update(
            (words[1], words[2].partition("@")[0])
            for words in map(str.split, match.notation)
            if len(words) > 2
        )
    built = build(table, fully_scanned=True)
    assert counts(built)["Wins by Deck"] == {deck: (won[deck], 5) for deck in sat}
    payable = {card.id: fraction(card.played) for card in built.cards if card.played}
    assert payable == {
        card: (verbs["play", card], verbs["play", card] + verbs["energize", card])
        for verb, card in verbs
        if verb in ("play", "energize")
    }


@pytest.mark.parametrize(
    ("successes", "trials", "low", "high"),
    # As SciPy gives them.
    [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718)],
)
def test_a_rate_has_wilsons_interval(successes, trials, low, high):
    found = rate(successes, trials)
    assert (found.low, found.high) == pytest.approx((low, high), abs=1e-4)


@pytest.mark.parametrize(("pairs", "t"), [(1, 12.706), (3, 2.571), (4, 2.365), (10, 2.093), (50, 1.984)])
def test_a_mean_has_students_interval(pairs, t):
    found = Sample([99, 101] * pairs).mean()
    assert (found.value, (found.high - 100) * (2 * pairs - 1) ** 0.5) == pytest.approx((100, t), abs=0.01)
    assert Sample([5]).mean().low is None


@pytest.mark.parametrize(("size", "before", "after"), [(10, 0.5, 0.5), (12, 0.8, 0.4), (40, 0.1, 0.3)])
def test_a_difference_of_rates_covers_the_truth_95_times_in_100(size, before, after):
    def chance(wins, share):
        return math.comb(size, wins) * share**wins * (1 - share) ** (size - wins)

    covered = sum(
        chance(old, before) * chance(new, after)
        for old, new in product(range(size + 1), repeat=2)
        for found in [difference(rate(old, size), rate(new, size), rates=True)]
        if found.low <= after - before <= found.high
    )
    assert 0.93 < covered < 0.97


def test_a_difference_of_means_covers_the_truth_95_times_in_100():
    random = Random(0)

    def sample(size, middle, spread):
        return Sample(round(random.gauss(middle, spread)) for _ in range(size)).mean()

    found = [difference(sample(8, 100, 20), sample(15, 110, 10), rates=False) for _ in range(2000)]
    assert 0.94 < sum(each.low <= 10 <= each.high for each in found) / 2000 < 0.975


def test_the_csv_has_every_figure_and_no_formula(table):
    rows = list(csv.DictReader(io.StringIO(report_csv.as_csv(build(table)).decode("utf-8-sig"))))
    first = {
        "measure": "Going first",
        "count": "2",
        "of": "3",
        "value": "0.6667",
        "low": "0.2077",
        "high": "0.9385",
    }
    assert rows[0].items() >= first.items()
    assert [row["count"] for row in rows if row["subject"] == "'=Cog"] == ["5", "1", "1"]


def test_a_forgotten_scan_is_no_hole_in_the_rules_and_a_slip_of_the_thumb_no_unscanned_damage(table):
    turn_3 = "first=p1; p1 scan C; end; p2 scan W; end; p1 scan C; next"
    play(
        table,
        "barrenia",
        f"{turn_3}; force p1 attack W; p1 concede",
        f"{turn_3}; p1 life +1; p1 life -1; p1 concede",
    )
    built = build(table, titles={"B7": "B7 Playing"})
    assert (counts(built)["Rules overruled"], built.partly_scanned) == ({"B7 Playing (×2)": (1, 6)}, 2)
