"""Inputs that are within every limit, and built to make a parser's work grow faster than they do."""

import random
import string
import time

import pytest

from companion.games import GAMES, Catalog
from companion.games.barrenia.cards import BarreniaCard
from companion.games.engine.cards import Card
from companion.library.decks.deck_lists import read_list
from companion.library.sheets import read_bytes
from tests.games.abilities.reading import lines_of

VOCABULARY = GAMES["barrenia"].vocabulary


@pytest.fixture(autouse=True)
def _quickly():
    started = time.process_time()
    yield
    assert time.process_time() - started < 3


def names(count, length, letters=string.ascii_lowercase):
    chance = random.Random(count)
    return ["".join(chance.choices(letters, k=length)) for _ in range(count)]


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("name,kind\na" + "\u0301\u0316" * 100_000 + ",Vessel", id="accents"),
        pytest.param(
            "name,kind" + ("\na" + "\u0301" * 1999 + "\u0316" * 1999 + ",Vessel") * 100, id="many accents"
        ),
        pytest.param("name,kind,use\nA,Reflex," + "0+" * 1_500_000 + "0", id="a cost"),
        pytest.param(f"name,kind{',#' * 1000}\n{'a ' * 500_000},Vessel{',1' * 1000}", id="id columns"),
    ],
)
def test_a_vast_cell_is_a_problem(text):
    assert "at most 2,000 characters" in read_bytes(text.encode()).problems[-1].message


def test_a_species_is_found_among_thousands():
    others = [
        BarreniaCard(id=name, name=name, kind="soldier", species=name)
        for name in [*names(20_000, 8), "Sea Serpent"]
    ]
    sound, wrong = lines_of("Activate: rest Sea Serpent soldiers\nActivate: rest own zq", others=others)
    assert (sound.ability.steps[0].target.species, wrong.mistake.word) == ("sea serpent", "zq")


def test_a_misspelt_card_is_guessed_among_thousands_much_like_it():
    known = [*names(1500, 60, "ab"), "Dune Tyrant"]
    cards = Catalog(VOCABULARY, [Card(id=name, name=name, kind="soldier") for name in known])
    problems = read_list("\n".join(["Dune Tyrnt", *names(30, 60, "ab")]), cards)[1]
    assert problems[0].endswith("did you mean “Dune Tyrant”?")
