"""A quick, seeded run of every target. `python -m tests.fuzz` is the long one."""

import random

import pytest

from tests.firmware.needs import missing
from tests.fuzz.corpus import mutated, seeds
from tests.fuzz.targets import TARGETS

SEEDS = seeds()
SLOW = {"notation": 100, "effect": 300, "workbook": 250, "sheet": 400, "deck_list": 300, "keyboard": 200}


@pytest.mark.long
@pytest.mark.parametrize("name", TARGETS)
def test_damaged_samples_break_nothing(name):
    if name == "keyboard":
        try:
            import evdev  # noqa: F401
        except ImportError:
            missing("needs evdev")
    chance, runs, sensible = random.Random(name), SLOW.get(name, 1000), 0
    for _ in range(runs):
        data = mutated(chance.choice(SEEDS[name]), SEEDS[name], chance)
        try:
            sensible += TARGETS[name](data)
        except Exception as error:
            error.add_note(f"The input was {data!r}")
            raise
    assert runs / 10 < sensible < runs
