"""Pairings, held against every pairing that there could have been."""

import random
from collections import Counter
from itertools import combinations

import pytest

from companion.night import matching, seating, standings
from companion.night.changes import Add, Drop, Enter, Facts, Pair
from companion.night.field import Field
from companion.night.results import Ended
from companion.storage.nights import Night

FACTS = Facts({}, {}, [], 0)


@pytest.fixture(autouse=True)
def _in_this_process(monkeypatch):
    monkeypatch.setattr(Field, "paired", matching.pairs_for)


def night_of(players, system, seed=0):
    night = Night(f"{seed}", "", "barrenia", system, 0, 0)
    Add(",".join(f"Player {number}" for number in range(players))).apply(night, FACTS)
    return night


def play_round(night, luck):
    Pair(number := len(night.rounds) + 1).apply(night, FACTS)
    for each in night.rounds[-1].pairings:
        Enter(number, (each.p1, each.p2), luck.choice(["p1", "p1", "p2", "p2", "draw"])).apply(night, FACTS)
    seated = [player for each in night.rounds[-1].pairings for player in (each.p1, each.p2)]
    assert sorted(seated + night.rounds[-1].byes) == [each.id for each in night.players if not each.dropped]
    return [(each.p1, each.p2) for each in night.rounds[-1].pairings]


def all_pairings(players):
    if len(players) % 2:
        for left in players:
            yield from all_pairings([each for each in players if each != left])
    elif players:
        for other in players[1:]:
            for rest in all_pairings([each for each in players[1:] if each != other]):
                yield [(players[0], other), *rest]
    else:
        yield []


@pytest.mark.parametrize("players", range(2, 13))
def test_a_round_robin_meets_everybody_once_in_the_fewest_rounds(players):
    night, luck = night_of(players, "round-robin"), random.Random(players)
    met = [pair for _ in range((players - 1) | 1) for pair in play_round(night, luck)]
    assert sorted(met) == list(combinations(range(1, players + 1), 2))
    assert Field.of(night, {}).all_have_met
    assert {line.byes for line in standings.of_night(night, {})} == {players % 2}
    assert len(play_round(night, luck)) == players // 2


@pytest.mark.parametrize("seed", range(8))
def test_a_round_robin_with_a_drop_and_a_late_arrival_has_no_rematch(seed):
    night, luck, met = night_of(5 + seed % 4, "round-robin"), random.Random(seed), []
    while not Field.of(night, {}).all_have_met:
        met += play_round(night, luck)
        if len(night.rounds) == 2:
            Add("Late").apply(night, FACTS)
            Drop(luck.randint(1, 5)).apply(night, FACTS)
    assert len(set(met)) == len(met)


@pytest.mark.parametrize("seed", range(24))
def test_swiss_has_no_more_rematches_than_it_must(seed):
    night, luck, met = night_of(3 + seed % 6, "swiss", seed), random.Random(seed), set()
    for number in range(7):
        if seed % 2 and number == 2:
            Add("Late").apply(night, FACTS)
        if seed % 3 == 0 and number == 3:
            Drop(2).apply(night, FACTS)
        present = [each.id for each in night.players if not each.dropped]
        avoidable = any(not met & set(each) for each in all_pairings(present))
        pairs = set(play_round(night, luck))
        assert bool(pairs & met) != avoidable
        met |= pairs


@pytest.mark.parametrize("seed", range(12))
def test_six_swiss_players_get_five_rounds_without_a_rematch(seed):
    night, luck = night_of(6, "swiss", seed), random.Random(seed)
    assert len({pair for _ in range(5) for pair in play_round(night, luck)}) == 15


def test_swiss_pairs_like_scores_and_gives_the_bye_to_the_lowest_who_has_had_none():
    night = night_of(16, "swiss")
    for number in (1, 2, 3, 4):
        points = {line.player: line.points for line in standings.of_night(night, {})}
        Pair(number).apply(night, FACTS)
        for each in night.rounds[-1].pairings:
            assert points[night.players[each.p1 - 1].name] == points[night.players[each.p2 - 1].name]
            each.entered = "p1"
    assert Counter(line.wins for line in standings.of_night(night, {})) == {4: 1, 3: 4, 2: 6, 1: 4, 0: 1}

    night, luck = night_of(7, "swiss"), random.Random(1)
    for _ in range(4):
        lines = {line.player: line for line in standings.of_night(night, {}) if not line.byes}
        play_round(night, luck)
        assert lines[night.players[night.rounds[-1].byes[0] - 1].name].points == min(
            each.points for each in lines.values()
        )


def test_a_late_arrival_plays_whoever_had_the_bye():
    night = night_of(3, "swiss")
    Pair(1).apply(night, FACTS)
    [idle] = night.rounds[0].byes
    Add("Late, Later").apply(night, FACTS)
    assert [(each.p1, each.p2) for each in night.rounds[0].pairings[1:]] == [(idle, 4)]
    assert night.rounds[0].byes == []


def test_two_who_come_late_play_each_other_until_the_round_has_a_result():
    night = night_of(2, "swiss")
    Pair(1).apply(night, FACTS)
    Add("Late, Later, Third").apply(night, FACTS)
    night.rounds[0].pairings[0].entered = "p1"
    Add("Last").apply(night, FACTS)
    assert [(each.p1, each.p2) for each in night.rounds[0].pairings] == [(1, 2), (3, 4)]


def test_pairings_wait_for_tables_in_turn():
    night = night_of(8, "swiss")
    Pair(1).apply(night, FACTS)
    first, second, *_ = every = night.rounds[0].pairings
    second.on_dice = True
    seating.seat(night, {}, {"a": None, "b": None}, {})
    assert [each.table for each in every] == ["a", "", "b", ""]
    first.entered = "p1"
    seating.seat(night, {}, {"a": None, "b": None}, {})
    assert [each.table for each in every] == ["a", "", "b", "a"]


def test_standings_break_ties_by_losses_then_opponents_and_share_a_place_otherwise():
    ended = [("Ada", "Bo", "p1"), ("Cy", "Di", "p1"), ("bo", "DI", "p1"), ("Ed", "Flo", "draw")]
    lines = standings.ranked(Ended(*each) for each in ended)
    assert [(each.rank, each.player, each.points) for each in lines] == [
        (1, "Ada", 3),
        (2, "Cy", 3),
        (3, "Bo", 3),
        (4, "Ed", 1),
        (4, "Flo", 1),
        (6, "Di", 0),
    ]
