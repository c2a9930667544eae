"""Deck lists, faults and shapes."""

import pytest

from companion.games import GAMES
from companion.games.engine.cards import Deck
from companion.games.engine.refusal import Refusal
from companion.library import decks
from companion.storage.library_file import LibraryError
from tests.support.rig import Rig
from tests.support.service import library

BARRENIA, KAIJU = GAMES["barrenia"], GAMES["kaiju"]
CARDS = library()


def test_a_barrenia_deck_gets_every_fault_and_its_curve():
    report = decks.report(
        BARRENIA, Deck("", {"S1": 5, "S4": 6, "R1": 1, "V1": 1, "V2": 1}), CARDS.cards(BARRENIA)
    )
    assert report.faults == [
        "The deck has 12 cards; it needs at least 40 (B1)",
        "The deck has 5 of Cinder Cog; it may have 4 (B1)",
        "The deck has 6 of Reef Corsair; it may have 4 (B1)",
        "The deck has 2 Vessels; it may have one (B1)",
    ]
    assert report.charts["Cost curve"] == {"Cost 0": 0, "Cost 1": 6, "Cost 2": 0, "Cost 3": 6}
    assert report.charts["Territory mix"] == {"Steampunk Industry": 6, "Alantical Islands": 6}


def test_a_kaiju_deck_gets_its_faults_and_its_energy_share():
    report = decks.report(
        KAIJU, Deck("", {"K1": 1, "E1": 10, "E2": 4, "A1": 23, "L1": 3}), CARDS.cards(KAIJU)
    )
    assert (report.size, report.faults) == (40, ["The deck has 3 Ally Assists; it may have 2 (K1)"])
    assert next(iter(report.charts.values())) == {"Energy": 14, "Attack": 23, "Ally": 3}


def test_a_match_takes_a_decks_size_and_vessel_and_objects_to_a_faulty_one():
    rig = Rig()
    decks.save(rig.table.library, BARRENIA, Deck("Cogs", {"S1": 45, "V2": 1}))
    with pytest.raises(Refusal, match=r"45 of Cinder Cog.*B1"):
        rig.table.submit("new barrenia p1.deck=cogs")
    rig.press("next").pick("Barrenia").pick("Pick decks or sizes…").pick("Cogs").pick("Hive Union").pick(
        "P1 goes first"
    )
    assert rig.press("alt+next").state["p1"]["deck"] == 45 - 7
    assert "First Engine" in rig.scan("p1", "S1").scan("p1", "S6").scan("p1", "V1").scene.overlay.text


@pytest.mark.parametrize("name", ["", "60", "x" * 41])
def test_a_deck_needs_a_name_that_is_not_a_size(name):
    with pytest.raises(LibraryError, match="needs a name"):
        decks.checked_name(name)
