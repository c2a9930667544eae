"""What can be said of the starter sheets without playing them."""

import csv
import re
from collections import Counter, defaultdict
from pathlib import Path

import pytest

from companion.games import GAMES
from companion.games.barrenia.cards import TERRITORIES
from companion.games.engine.cards import folded
from companion.games.kaiju.cards import ENERGY_KINDS
from companion.library.library import Library
from companion.library.proofread import proofread
from companion.library.sheets import read_sheet
from companion.library.starter_cards import STARTERS
from tests.library.starter_cards import starter_sheets

SHEETS = starter_sheets()
KAIJU = [name for name, sheet in SHEETS.items() if sheet.entries[0].game == "kaiju"]
MECHANICS = {
    "Steampunk Industry": ["Fury permanently", "Fury this turn", r"has \d+ or more Fury", "1 extra damage"],
    "Hive Union": [r"\d or more Hive Union", "an enemy Soldier attacks", "Paralyze", "Sacrifice"],
    "Bridstrom Coalition": [
        "can't be countered",
        "a Tag on",
        "Tagged enemy Soldiers get -",
        "Destroy a Tagged",
    ],
    "Alantical Islands": ["store this", "Release", "in this column", "Imprison"],
    "Mad Dunes": ["counter while in Rest Stance", r"blocks, deal \d damage"],
    "Flowuna Republic": ["can share a zone", r"counts as \d Soldiers", "for each Flowuna Republic Soldier"],
}


def cards_of(*decks, kind=None):
    cards = [entry.card for deck in decks for entry in SHEETS[deck].entries]
    return [card for card in cards if kind in (None, card.kind)]


def copies_by_kind(deck):
    return Counter(entry.card.kind for entry in SHEETS[deck].entries for _ in range(entry.copies))


def test_there_is_a_deck_for_each_territory_and_four_kaiju():
    assert set(SHEETS) == {*TERRITORIES, *KAIJU}
    assert len(KAIJU) >= 4


@pytest.mark.parametrize("path", sorted(STARTERS.glob("*/*.csv")), ids=lambda path: path.stem)
def test_a_sheet_is_clean_and_every_effect_is_automated(path):
    sheet = read_sheet(path)
    library = Library([sheet])
    readings, mistakes, notes = proofread(sheet, library)
    assert (sheet.problems, mistakes, notes) == ([], [], [])
    assert [each.entry.card.name for each in readings if not each.automated] == []


@pytest.mark.parametrize("deck", SHEETS)
def test_a_deck_is_legal_with_40_cards_and_one_outside(deck):
    library, game = Library(), GAMES[SHEETS[deck].entries[0].game]
    assert game.deck_faults(library.decks(game)[folded(deck)], library.cards(game)) == []
    kinds = copies_by_kind(deck)
    assert kinds.pop(game.outside_deck) == 1
    assert kinds.total() == 40


def test_every_card_is_marked_as_an_example_and_fits_a_display():
    for card in cards_of(*SHEETS):
        assert card.example
        assert card.id.startswith("EX-")
        assert len(card.name) <= 16


def test_an_id_or_a_name_means_one_card_on_every_sheet():
    meanings = defaultdict(set)
    for card in cards_of(*SHEETS):
        meanings[folded(card.id)].add(repr(card))
        meanings[folded(card.name)].add(repr(card))
    assert [word for word, cards in meanings.items() if len(cards) > 1] == []


def test_the_scenario_sheets_hide_no_starter_card():
    taken = set()
    for path in Path(__file__).parents[1].glob("scenarios/*.csv"):
        for row in csv.DictReader(path.read_text("utf-8").splitlines()):
            taken |= {folded(row["id"]), folded(row["name"])}
    assert taken
    assert not taken & {folded(word) for card in cards_of(*SHEETS) for word in (card.id, card.name)}


@pytest.mark.parametrize("territory", TERRITORIES)
def test_a_barrenia_deck_has_its_territorys_mechanics(territory):
    cards = cards_of(territory, kind="soldier") + cards_of(territory, kind="rear")
    assert {card.territory for card in cards} == {territory}
    text = "\n".join(card.effect for card in cards)
    wanted = [*MECHANICS[territory], "Pay Pile, gain"]
    assert [wording for wording in wanted if not re.search(wording, text, re.MULTILINE)] == []


@pytest.mark.parametrize("territory", TERRITORIES)
def test_a_vessel_has_a_boon_and_a_curse(territory):
    [vessel] = cards_of(territory, kind="vessel")
    assert vessel.effect.startswith("The holder gets +")
    assert "When the holder leaves the field, lose" in vessel.effect


def test_rears_have_effects_and_come_in_every_timing_and_duration():
    rears = cards_of(*TERRITORIES, kind="rear")
    assert all(rear.effect for rear in rears)
    assert {rear.duration for rear in rears} == {"temporary", "linger", "lasting"}
    for territory in TERRITORIES:
        assert {rear.timing for rear in cards_of(territory, kind="rear")} == {"standard", "fast"}


def test_soldiers_without_effects_are_stronger_or_cheaper():
    soldiers = cards_of(*TERRITORIES, kind="soldier")
    plain = [card for card in soldiers if not card.effect]
    assert {card.territory for card in plain} == set(TERRITORIES)
    for card in (card for card in soldiers if card.effect):
        assert [each.name for each in plain if each.cost >= card.cost and each.fury <= card.fury] == [], (
            card.name
        )


@pytest.mark.parametrize("deck", KAIJU)
def test_a_kaiju_deck_is_named_for_its_kaiju_and_has_every_kind_of_card(deck):
    [kaiju], kinds = cards_of(deck, kind="kaiju"), copies_by_kind(deck)
    assert kaiju.name == deck
    assert kaiju.effect
    assert set(kinds) == {"kaiju", "energy", "attack", "ally", "reflex"}
    assert 13 <= kinds["energy"] <= 14
    assert all(reflex.chance for reflex in cards_of(deck, kind="reflex"))


@pytest.mark.parametrize("deck", KAIJU)
def test_a_kaiju_deck_holds_the_energy_that_its_costs_name(deck):
    energy = Counter(entry.card.energy for entry in SHEETS[deck].entries for _ in range(entry.copies))
    for card in cards_of(deck):
        assert Counter((card.learn + card.use).named) <= energy, card.name


def test_every_kind_of_energy_is_called_for():
    assert {kind for card in cards_of(*KAIJU) for kind in card.use.named} == set(ENERGY_KINDS)
