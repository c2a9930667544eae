"""Editing a card or a deck that something else changes meanwhile."""

import threading

import pytest

from companion.games import GAMES
from companion.games.engine.cards import Deck
from companion.library import decks, editing
from companion.library.card_store import CardStore
from companion.library.codes import printed_code
from companion.library.merging import BACK_AGAIN, Answer, Conflict
from companion.library.scan_jobs import Listing
from companion.storage.library_file import LibraryError

GAME = GAMES["barrenia"]
SHEET = "name,kind,cost,fury\nCog,Soldier,1,1000\nWasp,Soldier,2,2000\nTyrant,Soldier,6,7000\n"


@pytest.fixture(autouse=True)
def stocked(library, take):
    take(SHEET)
    decks.save(library, GAME, Deck("Mine", {"Cog": 2, "Wasp": 2}))


def open_card(library, name):
    """Gives what saves the form, as it stood at this call."""
    seen = editing.present_cells(library, GAME, library.cards(GAME)[name])
    return lambda answer=None, **typed: editing.save(library, GAME, typed, was=name, seen=seen, answer=answer)


def open_deck(library, name="mine"):
    deck = library.decks(GAME)[name]
    seen = decks.Version(deck.name, decks.listed(deck), deck.origin)

    def save(answer=None, name=deck.name, **copies):
        return decks.save_edit(
            library, GAME, decks.Edit(decks.Version(name, seen.copies | copies), seen, answer)
        )

    save.seen = seen
    return save


def own(library):
    return {deck.name: decks.listed(deck) for deck in library.decks(GAME).values() if deck.origin}


def test_one_card_is_added_edited_and_removed(library, take):
    editing.save(library, GAME, {"name": "Soul", "kind": "Vessel"})
    library.tags.bind("TAG", "barrenia", "Soul")
    with pytest.raises(LibraryError, match="already"):
        open_card(library, "Soul")(name="cog")
    open_card(library, "Soul")(name="Spirit")
    assert take(SHEET) == []
    assert library.owner("TAG").id == "Spirit"
    editing.remove(library, GAME, "Spirit")
    assert library.owner("Spirit") is None


def test_an_edit_follows_a_card_that_an_import_has_renamed_and_changed(library, take):
    save = open_card(library, "Tyrant")
    take(SHEET.replace("Tyrant,Soldier,6", "Tyrants,Soldier,5"))
    assert save(fury="8000").from_elsewhere == ["Name: Tyrant → Tyrants", "Cost: 6 → 5"]
    card = library.cards(GAME)["Tyrants"]
    assert (card.cost, card.fury, library.cards(GAME).get("Tyrant")) == (5, 8000, None)
    with library.file.reading() as database:
        assert CardStore(database).edited() == {("barrenia", "tyrants")}


@pytest.mark.parametrize(("keep", "fury"), [("mine", 1500), ("theirs", 1300)])
def test_an_answer_settles_only_the_conflicts_that_were_shown(library, keep, fury):
    save = open_card(library, "Cog")
    open_card(library, "Cog")(fury="1200")
    with pytest.raises(Conflict) as first:
        save(fury="1,500", cost="0")
    assert first.value.conflicts == ["Fury: yours is 1500, theirs is 1200"]
    open_card(library, "Cog")(fury="1300")
    with pytest.raises(Conflict) as second:
        save(Answer(keep, first.value.conflicts), fury="1500", cost="0")
    assert library.cards(GAME)["Cog"].cost == 1
    save(Answer(keep, second.value.conflicts), fury="1500", cost="0")
    assert (library.cards(GAME)["Cog"].cost, library.cards(GAME)["Cog"].fury) == (0, fury)


def test_a_cell_that_the_form_lacks_is_kept_and_another_kinds_cells_are_not(library):
    editing.save(library, GAME, {"name": "Soul", "kind": "Vessel", "species": "Ghost"})
    assert open_card(library, "Soul")(copies="2").entry.card.species == "Ghost"
    assert open_card(library, "Cog")(kind="Vessel").advice == []


def test_what_was_removed_meanwhile_comes_back_and_says_so(library):
    card, deck = open_card(library, "Cog"), open_deck(library)
    editing.remove(library, GAME, "Cog")
    decks.remove(library, GAME, "Mine")
    assert deck(Wasp=3) == ("Mine", [BACK_AGAIN])
    assert [gone.name for gone in library.decks(GAME)["mine"].missing] == ["Cog"]
    assert card(cost="2").from_elsewhere == [BACK_AGAIN]
    assert library.decks(GAME)["mine"].copies == {"Cog": 2, "Wasp": 3}


def test_a_card_that_takes_a_gone_cards_name_takes_its_places_too(library):
    editing.remove(library, GAME, "Wasp")
    open_card(library, "Cog")(name="Wasp")
    assert own(library) == {"Mine": {"Wasp": 4}}


def test_a_save_whose_reply_was_lost_can_be_sent_again(library):
    card, deck = open_card(library, "Cog"), open_deck(library)
    for _ in range(2):
        assert card(name="Gear", fury="1,500").from_elsewhere == []
        assert deck(name="Ours", Wasp=4) == ("Ours", [])
        editing.save(library, GAME, {"name": "Soul", "kind": "Vessel"})
        decks.save_edit(library, GAME, decks.Edit(decks.Version("New", {"Soul": 1})))
    assert own(library) == {"Ours": {"Gear": 2, "Wasp": 4}, "New": {"Soul": 1}}


def test_a_deck_follows_its_own_renaming_and_its_cards(library, take):
    save = open_deck(library)
    open_deck(library)(name="Ours", Wasp=0)
    decks.save(library, GAME, Deck("Mine", {"Wasp": 9}))
    take(SHEET.replace("Cog", "Gear"))
    assert save(Cog=4, Tyrant=1) == ("Ours", ["Name: Mine → Ours", "Wasp: 2 → none"])
    assert own(library) == {"Ours": {"Gear": 4, "Tyrant": 1}, "Mine": {"Wasp": 9}}
    assert [library.decks(GAME)[name].origin for name in ("ours", "mine")] == ["mine", "mine 2"]


def test_no_deck_is_replaced_or_removed_unseen(library):
    save = open_deck(library)
    decks.save(library, GAME, Deck("Other", {"Cog": 2, "Wasp": 2}))
    with pytest.raises(LibraryError, match="already"):
        save(name="other")
    with pytest.raises(LibraryError, match="already"):
        decks.save_edit(library, GAME, decks.Edit(decks.Version("Other", {"Cog": 1})))
    open_deck(library)(Cog=3)
    with pytest.raises(LibraryError, match="changed elsewhere"):
        decks.remove_as_seen(library, GAME, save.seen)
    assert own(library) == {"Mine": {"Cog": 3, "Wasp": 2}, "Other": {"Cog": 2, "Wasp": 2}}


def test_two_edits_of_an_example_deck_are_joined_and_a_copy_of_it_stands_apart(library):
    first, second, third = (open_deck(library, "mad dunes") for _ in range(3))
    first(Cog=1)
    second(Wasp=1)
    third(name="Copy")
    assert own(library)["Mad Dunes"] == first.seen.copies | {"Cog": 1, "Wasp": 1}
    assert own(library)["Copy"] == first.seen.copies


def test_saves_at_the_same_moment_all_count(library):
    saves = {name: open_deck(library) for name in ("Cog", "Wasp", "Tyrant")}
    threads = [threading.Thread(target=save, kwargs={name: 4}) for name, save in saves.items()]
    for act in (threading.Thread.start, threading.Thread.join):
        for thread in threads:
            act(thread)
    assert own(library) == {"Mine": dict.fromkeys(saves, 4)}


def test_scanning_a_pile_keeps_what_is_saved_and_imported_meanwhile(library, take):
    job = Listing(library, GAME, library.decks(GAME)["mine"])
    job.do("scan", printed_code("barrenia", "Cog", 1))
    open_deck(library)(name="Ours", Tyrant=1)
    take(SHEET.replace("Cog", "Gear") + "Cub,Soldier,0,500\n")
    with pytest.raises(LibraryError, match="counted already"):
        job.do("scan", printed_code("barrenia", "Cog", 1))
    job.do("scan", "Cub")
    assert own(library) == {"Ours": {"Gear": 3, "Wasp": 2, "Tyrant": 1, "Cub": 1}}
    assert (job.progress().title, job.progress().headline) == ("7 in Ours", "1 × Cub")
    job.do("cancel", "")
    assert own(library) == {"Ours": {"Gear": 2, "Wasp": 2, "Tyrant": 1}}
