"""What needs printing: for each deck, and each copy."""

import io

import pytest

from companion.games import GAMES
from companion.games.engine.cards import Deck
from companion.library import decks, editing
from companion.library.art import showing
from companion.library.card_store import CardStore
from companion.library.print_jobs import print_runs
from companion.library.print_order import Layout
from companion.storage.library_file import LibraryError
from tests.support.pictures import CYAN, picture

BARRENIA = GAMES["barrenia"]
SHEET = "id,name,kind,cost,fury,copies\n1,Cog,Soldier,1,1000,4\n2,Wasp,Soldier,2,2000,4\n"
EDITED = SHEET.replace("2000", "2500")


@pytest.fixture(autouse=True)
def _two_decks(library, take):
    take(SHEET)
    decks.save(library, BARRENIA, Deck("Red", {"1": 2, "2": 3}))
    decks.save(library, BARRENIA, Deck("Blue", {"2": 2}))


@pytest.fixture
def printed(library):
    """Prints, and gives each card's copy numbers."""

    def printed(deck="", changed=True):
        try:
            run = print_runs.pick(library, deck=deck, changed=changed)
        except LibraryError as error:
            if "No card has changed" not in str(error):
                raise
            return {}
        print_runs.mark_printed(library, run)
        return {each.card.name: list(each.numbers) for each in run}

    return printed


def test_one_decks_copies_never_stand_for_anothers(printed, take):
    assert printed("Red") == {"Cog": [1, 2], "Wasp": [1, 2, 3]}
    assert printed("Blue") == {"Wasp": [1, 2]}
    take(EDITED)
    assert printed("Red") == {"Wasp": [1, 2, 3]}
    assert printed() == {"Cog": [3, 4], "Wasp": [4]}
    assert printed("blue") == {"Wasp": [1, 2]}
    assert printed("Red") == printed("Blue") == printed() == {}


def test_one_more_copy_prints_only_that_copy(printed, library):
    printed("Blue")
    decks.save(library, BARRENIA, Deck("Blue", {"2": 3}))
    assert printed("Blue") == {"Wasp": [3]}
    decks.save(library, BARRENIA, Deck("Blue", {"2": 1}))
    assert printed("Blue", changed=False) == {"Wasp": [1]}
    with library.file.writing() as database:
        CardStore(database).rename_deck("barrenia", "Blue", "Navy")
    decks.save(library, BARRENIA, Deck("Navy", {"2": 3}))
    assert printed("Navy") == {}


def test_decks_made_up_from_a_printed_sheet_each_get_their_changes(printed, take):
    printed()
    assert printed("Red") == {}
    take(EDITED)
    assert printed("Red") == {"Wasp": [1, 2, 3]}
    assert printed("Blue") == {"Wasp": [1, 2]}


def test_a_row_as_format_1_wrote_it_counts_for_every_deck_until_the_card_changes(printed, library, take):
    card = '{"id":"2","name":"Wasp","kind":"soldier","cost":2,"fury":2000}'
    with library.file.writing() as database:
        database.execute(
            "INSERT INTO printed (game, key, card, copies) VALUES ('barrenia', '2', ?, 2)", [card]
        )
    assert printed("Red") == {"Cog": [1, 2], "Wasp": [3]}
    assert printed("Blue") == {}
    take(EDITED)
    printed("Red")
    assert printed("Blue") == {"Wasp": [1, 2]}


def test_a_new_picture_needs_printing(printed, library):
    printed("Red")
    showing.choose(library, "barrenia", library.cards(BARRENIA)["1"], io.BytesIO(picture(CYAN)))
    assert printed("Red") == {"Cog": [1, 2]}


def test_a_decks_removed_card_is_announced_even_when_nothing_is_printed(printed, library):
    printed("Red")
    editing.remove(library, BARRENIA, "2")
    left_out = "Red is printed without 3 × Wasp, which is no longer in the library"
    run = print_runs.pick(library, deck="Red")
    assert print_runs.write(io.BytesIO(), library, run, Layout(), lambda *_: None) == [left_out]
    with pytest.raises(LibraryError, match=left_out):
        print_runs.pick(library, deck="Red", changed=True)
    with pytest.raises(LibraryError, match="2 × Wasp"):
        print_runs.pick(library, deck="Blue")


def test_copies_stop_where_codes_do(library):
    decks.save(library, BARRENIA, Deck("Heap", {"1": 1002}))
    run = print_runs.pick(library, deck="Heap")
    assert ([each.numbers for each in run], run.warnings) == (
        [range(1, 1000)],
        ["Cog: codes end at copy 999, so no more are printed"],
    )
    with pytest.raises(LibraryError, match="That is 999 cards"):
        print_runs.check_size(run, Layout(output="tts"))
