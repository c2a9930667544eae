"""The starter cards play as their released texts did.

The report's versions and the marks of what is printed both count on that. A starter card that is to play
differently needs a new id.
"""

import csv
import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from companion.games import GAMES, Catalog
from companion.games.abilities.language.shorthand import read_effect
from companion.history.versions import Versions
from companion.library.library import Library
from companion.library.print_jobs import print_runs
from companion.library.print_jobs.printed import mark_of
from companion.library.sheets import Entry
from companion.library.starter_cards import READ
from companion.storage.library_file import LibraryError
from tests.games.table import Match
from tests.library.starter_cards import by_the_grammar

with Path(__file__).with_name("released_starters.csv").open(encoding="utf-8", newline="") as file:
    RELEASED = {row["id"]: row["effect"] for row in csv.DictReader(file)}
MOONVEIL = "EX-W01"


def as_released(card):
    return replace(card, effect=RELEASED[card.id])


def reworded(game):
    cards = Library().cards(game)
    for card in cards:
        released = read_effect(RELEASED[card.id], game.vocabulary, cards.species)
        if [line.ability for line in cards.lines(card)] != [line.ability for line in released]:
            yield card.id


def test_the_stored_readings_are_the_grammars():
    remake = "If the change is meant, run: python -m tests.library.starter_cards"
    assert READ.read_bytes().splitlines() == by_the_grammar().splitlines(), remake


def test_every_card_but_one_has_the_same_abilities():
    assert {card.id for game in GAMES.values() for card in Library().cards(game)} == set(RELEASED)
    assert {card for game in GAMES.values() for card in reworded(game)} <= {MOONVEIL}


@pytest.mark.parametrize("reflex", ['"Fade to Mist"', "?"])
@pytest.mark.parametrize(
    ("attacker", "defender", "outcome", "strikes_back"),
    [("p2", "p1", "success", True), ("p2", "p1", "fail", False), ("p1", "p2", "success", False)],
)
def test_moonveil_plays_the_same(reflex, attacker, defender, outcome, strikes_back):
    game = GAMES["kaiju"]
    cards = Library().cards(game)
    ends = []
    for each in (cards, Catalog(game.vocabulary, map(as_released, cards))):
        match = Match(game, each, f"first={attacker} p1.kaiju=Moonveil p2.kaiju=Voltadon")
        match.do(f"end; end; next; next; {attacker} use ? damage=3; {defender} reflex {reflex} {outcome}")
        ends.append(game.summary(match.state, each))
    assert ends[0] == ends[1]
    assert ends[0]["p2"]["belly"] == 30 - strikes_back


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_report_sees_no_new_version(game):
    pairs = [(card, as_released(card)) for card in Library().cards(game)]
    versions = Versions(game, [card for pair in pairs for card in pair], {})
    assert [new.name for new, old in pairs if not versions.play_alike(old, new)] == []


def test_copies_with_the_released_text_need_no_printing(library):
    run = print_runs.pick(library, deck="Hive Union")
    run.marks = [mark_of(each.game, as_released(each.card), "", len(each.numbers)) for each in run]
    print_runs.mark_printed(library, run)
    with pytest.raises(LibraryError, match="No card has changed"):
        print_runs.pick(library, deck="Hive Union", changed=True)


@pytest.mark.parametrize("field", ["name", "species"])
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_card_of_the_designers_changes_how_they_are_read(game, field):
    """Every capitalised word or phrase in their texts becomes some card's name, or its Species."""
    cards = Library().cards(game)
    texts = "\n".join(card.effect for card in cards)
    said = {*re.findall(r"[A-Z][a-z]+(?: [A-Z][a-z]+)*", texts), *re.findall(r"[A-Z][a-z]+", texts)}
    plain = next(card for card in cards if not card.effect)
    own = [replace(plain, **{"id": f"#{word}", field: word}) for word in sorted(said) if not cards.get(word)]
    crowded = Library().cards_with(game, [Entry(game.name, card, 1, 0) for card in own])
    assert [card.effect for card in cards if crowded.lines(card) != cards.lines(card)] == []
