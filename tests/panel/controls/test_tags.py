"""Binding tags at the readers, and what a tag that tells copies apart does in play."""

from functools import partial

import pytest

from companion.games import GAMES
from companion.games.engine.cards import Deck
from companion.library import decks
from companion.library.codes import printed_code
from companion.library.scan_jobs import Listing
from tests.panel.gallery import BARRENIA, EFFECTS
from tests.support.rig import Rig

GAME = GAMES["barrenia"]


def code(card, copy):
    return printed_code("barrenia", card, copy)


def bind(rig):
    return rig.press("alt").pick("Bind tags to a deck").pick("Mine")


@pytest.fixture
def rig():
    rig = Rig(BARRENIA)
    decks.save(rig.table.library, GAME, Deck("Mine", {"S1": 3, "S5": 1}))
    return bind(rig)


def bound(rig, tag):
    found = rig.table.library.tags.get(tag)
    return found and (found.card, found.copy)


def test_tapping_through_a_deck_binds_each_copy_and_plays_nothing(rig):
    names = [rig.scene.overlay.headline]
    names += [rig.scan("p1", f"04:00:00:0{number}").scene.overlay.headline for number in range(4)]
    assert names[::3] == ["Cinder Cog, copy 1 of 3", "Dune Tyrant, copy 1 of 1"]
    assert (names[-1], rig.state["stage"]) == ("Every card is done", "draw")
    assert rig.press("end").scan("p1", "04000003").state["p1"]["energy"] == 10


def test_binding_goes_on_where_it_stopped(rig):
    rig.scan("p1", "TAG1").scan("p2", "TAG2").press("end")
    assert bind(rig).scene.overlay.headline == "Cinder Cog, copy 3 of 3"


def test_a_taken_tag_is_a_warning_until_it_is_rebound_and_undo_gives_it_back(rig):
    job = rig.scan("p1", "TAG1").press("next next").scan("p1", "TAG1").scene.overlay
    assert (job.warning, job.note, bound(rig, "TAG1")) == (True, "Taken by Cinder Cog.", ("s1", 1001))
    assert bound(rig.press("alt+next"), "TAG1") == ("s5", 1001)
    assert bound(rig.press("undo"), "TAG1") == ("s1", 1001)
    assert bound(rig.press("undo undo undo"), "TAG1") is None


def test_one_barcode_on_every_copy_is_bound_once(rig):
    rig.scan("p1", "0009351929").scan("p1", "0009351929").press("alt+next")
    assert (bound(rig, "0009351929"), bound(rig, "9351929")) == (("s1", 0), None)
    assert rig.scene.overlay.headline.startswith("Dune Tyrant")


def test_a_deck_is_listed_by_scanning_its_pile():
    rig = Rig()
    rig.controls.scan_jobs.start(partial(Listing, rig.table.library, GAME, Deck("Pile", {"S2": 1})))
    for scanned in (code("S1", 1), code("S1", 2), code("S1", 2), "what", "S5", "S5", "S6"):
        rig.scan("p1", scanned)
    rig.press("undo")
    assert rig.table.library.decks(GAME)["pile"].copies == {"S2": 1, "S1": 2, "S5": 2}, "stored before END"


def test_a_printed_code_is_never_bound_to_another_card(rig):
    assert "Dune Tyrant's own code" in rig.scan("p1", code("S5", 1)).scene.overlay.note
    assert bound(rig, code("S5", 1)) is None


def test_a_new_match_ends_the_scan_job(rig):
    rig.table.submit(BARRENIA)
    assert rig.scan("p1", "S5").state["p1"]["energy"] == 10


def test_dismissing_a_code_that_has_just_been_named_keeps_its_tag(rig):
    rig.scan("p1", "TAG1").table.library.tags.dismiss("TAG1")
    assert bound(rig, "TAG1") == ("s1", 1001)


def test_the_companion_knows_which_of_two_identical_soldiers_attacked():
    rig = Rig(BARRENIA, "p1 scan S5").scan("p1", code("S1", 1)).scan("p1", code("S1", 2))
    rig.press("end end").scan("p1", "S6").press("next").scan("p1", code("S1", 2))
    assert [soldier["rested"] for soldier in rig.state["p1"]["soldiers"]] == [False, True]
    assert "is resting" in rig.scan("p1", code("S1", 2)).scene.overlay.text
    assert "was its play missed" in rig.scan("p1", code("S1", 3)).scene.overlay.text


def test_in_play_a_copy_that_is_on_the_field_asks_what_is_meant():
    rig = Rig(BARRENIA, "p1 scan F1", sheets=EFFECTS).scan("p1", code("N1", 1))
    rig.press("end end").scan("p1", "F1").scan("p1", code("N1", 1))
    assert rig.scene.overlay.labels == ("Activate it", "Step to Clash and attack", "Play another copy")
    assert rig.pick("Activate it").state["p1"]["rears"] == [{"card": "N1", "zone": 1}]
    state = rig.press("alt").pick("Change the answer").pick("Step to Clash and attack").state
    assert (state["stage"], state["open"]) == ("clash", True)


def test_an_unknown_tag_waits_in_the_inbox():
    rig = Rig(BARRENIA).scan("p2", "04:aa:bb:cc").scan("p1", "04AABBDD")
    inbox = [(each.code, each.seat, each.paid) for each in rig.table.library.tags.inbox()]
    assert inbox == [("04AABBDD", "p1", True), ("04AABBCC", "p2", False)]
