"""Replacing a sticker, and binding while the library changes."""

from itertools import permutations

import pytest

from companion.games import GAMES
from companion.games.engine.cards import Deck
from companion.library import decks
from companion.library.scan_jobs import Binding

GAME = GAMES["barrenia"]
SHEET = "name,kind,cost,fury\nCog,Soldier,1,1000\nWasp,Soldier,2,2000\n"
BOUND = {"T1": 1001, "T2": 1002, "T3": 1003}


def bind(library, *steps, deck="mine", job=None):
    job = job or Binding(library, GAME, library.decks(GAME)[deck])
    for step in steps:
        job.do(*((step, "") if step.islower() else ("scan", step)))
    return job


def tags(library, card="Cog"):
    return {tag.code: tag.copy for tag in library.tags.of("barrenia", card)}


@pytest.fixture(autouse=True)
def stocked(library, take):
    take(SHEET)
    decks.save(library, GAME, Deck("Mine", {"Cog": 3, "Wasp": 1}))
    bind(library, *BOUND, "W1")


@pytest.mark.parametrize("shown", list(permutations(["T1", "NEW", "T3"])), ids=" ".join)
def test_in_any_order_the_tag_that_is_not_shown_is_the_one_replaced(library, shown):
    job = bind(library, *shown)
    assert (tags(library), job.progress().headline) == (
        {"T1": 1001, "NEW": 1002, "T3": 1003},
        "Wasp, copy 1 of 1",
    )
    bind(library, "undo", "undo", "undo", job=job)
    assert tags(library) == BOUND


def test_skipping_to_a_copy_replaces_that_ones_tag_and_says_so_first(library):
    job = bind(library, "skip")
    assert "replaces" in job.progress().note
    assert bind(library, "NEW", job=job).progress().note == "Replaced a tag of Cog."
    assert (tags(library), library.owner("T2")) == ({"T1": 1001, "NEW": 1002, "T3": 1003}, None)


def test_another_decks_tags_and_those_named_in_a_match_are_apart(library):
    library.tags.bind("LOOSE", "barrenia", "Wasp")
    decks.save(library, GAME, Deck("Other", {"Wasp": 1}))
    bind(library, "W2", deck="other")
    bind(library, "NEW", job=Binding.of_one_card(library, GAME, library.cards(GAME)["Wasp"], ""))
    assert tags(library, "Wasp") == {"W1": 1001, "NEW": 1002, "W2": 1003}


def test_one_barcode_replaces_every_sticker_and_another_replaces_it(library):
    bind(library, "BAR", "BAR", "rebind")
    assert tags(library) == {"BAR": 0}
    assert bind(library, "BAR").progress().headline == "Wasp, copy 1 of 1"
    assert bind(library, "CODE").progress().headline == "Wasp, copy 1 of 1"
    assert tags(library) == {"CODE": 0}


def test_binding_follows_a_card_and_a_deck_that_are_renamed_meanwhile(library, take):
    decks.save(library, GAME, Deck("Other", {"Wasp": 3}))
    job, other = bind(library, "W2", deck="other"), library.decks(GAME)["other"]
    take(SHEET.replace("Wasp", "Hornet"))
    seen = decks.Version("Other", other.copies, other.origin)
    decks.save_edit(library, GAME, decks.Edit(decks.Version("Swarm", other.copies), seen))
    bind(library, "W3", job=job)
    assert bind(library, deck="swarm").progress().headline == "Hornet, copy 3 of 3"
