"""Edges into presses."""

import math

from companion.inputs.reads import Reads
from companion.library.tags import spelling
from companion.panel.controls.keys import MOST_REPEATS, Keys, Press


def played(edges, until=0):
    keys, presses = Keys(), []
    for at, button, down in [*edges, (until, None, None)]:
        while keys.deadline() <= at:
            presses += keys.due(keys.deadline())
        presses += keys.edge(button, down, at) if button else []
    return presses, keys


def test_a_tap_shorter_than_the_settling_time_is_one_press_and_is_released():
    presses, keys = played([(0, "p1_minus", True), (0.004, "p1_minus", False)], until=5)
    assert presses == [Press("p1_minus")]
    assert keys.deadline() == math.inf


def test_holding_repeats_only_minus_and_plus():
    assert played([(0, "p1_plus", True)], until=0.85)[0] == [
        Press("p1_plus"),
        *[Press("p1_plus", repeat=True)] * 3,
    ]
    assert played([(0, "end", True)], until=60)[0] == [Press("end")]


def test_a_jammed_button_gives_up():
    assert len(played([(0, "p1_plus", True)], until=3600)[0]) == 1 + MOST_REPEATS


def test_alt_is_a_press_only_when_tapped_alone():
    chord = [(0, "alt", True), (0.1, "undo", True), (0.2, "undo", False), (0.3, "alt", False)]
    assert played([*chord, (1, "alt", True), (1.1, "alt", False)])[0] == [
        Press("undo", alt=True),
        Press("alt"),
    ]


def test_a_resting_card_counts_again_only_after_a_gap():
    reads = Reads()
    assert [reads.is_new("S1", at) for at in (0, 1, 2, 3, 4.6)] == [True, False, False, False, True]


def test_a_reader_that_reports_lifting_is_believed():
    reads = Reads()
    assert [reads.is_new("S1", at, reports_lifting=True) for at in (0, 60)] == [True, False]
    reads.lifted("s1")
    assert reads.is_new("S1", 60.1, reports_lifting=True)


def test_a_tag_has_one_spelling():
    assert spelling("04:0A:FF:01") == spelling("040aff01") == "040AFF01"
    assert [spelling(code) for code in ("0009351929", "EX-S01")] == ["0009351929", "EX-S01"]
