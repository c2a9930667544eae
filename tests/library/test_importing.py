"""Importing and re-importing into the stored library."""

import pytest

from companion.games import GAMES
from companion.games.engine.cards import Deck
from companion.games.engine.commands import Ref
from companion.library import decks
from companion.library.codes import printed_code
from companion.library.library import Library
from companion.library.print_jobs import print_runs
from companion.library.sheets import read_bytes
from companion.storage.database import LIBRARY
from companion.storage.library_file import LibraryError
from tests.support.rig import table_in_memory

BARRENIA = GAMES["barrenia"]
IDS = "id,name,kind,cost,fury\n1,Cog,Soldier,1,1000\n2,Wasp,Soldier,2,2000\n3,Tyrant,Soldier,6,7000\n"
NO_IDS = "name,kind,cost,fury\nCog,Soldier,1,1000\nWasp,Soldier,2,2000\nTyrant,Soldier,6,7000\n"


def known(library, code):
    return library.identify(code, BARRENIA, library.cards(BARRENIA))


def test_a_printed_code_never_changes():
    assert printed_code("barrenia", "S1", 3) == printed_code("barrenia", " s1", 3) == "OFPUXBETPE3"
    assert printed_code("kaiju", "S1", 3) != printed_code("barrenia", "S1", 3)
    assert not set("AMQWYZ") & set("".join(printed_code("kaiju", str(number), 1) for number in range(200)))


def test_a_preview_tells_every_change_and_stores_nothing(library, take, tmp_path):
    take(IDS, apply=False)
    assert not (tmp_path / LIBRARY.file_name).exists()
    take(IDS)
    edited = "id,name,kind,cost,fury\n1,Gear,Soldier,1,1000\n2,Wasp,Soldier,3,2000\n4,Cub,Soldier,0,500\n"
    assert take(edited, apply=False) == ["added Cub", "changed Wasp", "gone Tyrant", "renamed Cog Gear"]
    assert take.preview.changes[1].details == ("cost: 2 → 3",)
    assert take(IDS) == []


@pytest.mark.parametrize(
    ("first", "second", "old_id", "new_id"),
    [
        (IDS, IDS.replace("Cog", "Gear"), "1", "1"),
        (NO_IDS, NO_IDS.replace("Cog", "Gear"), "Cog", "Gear"),
        (NO_IDS, NO_IDS.replace("Tyrant,Soldier,6", "Tyrants,Soldier,5"), "Tyrant", "Tyrants"),
        (NO_IDS, IDS, "Cog", "1"),
    ],
    ids=["by id", "by content", "by a close name", "when ids are added"],
)
def test_a_renamed_card_keeps_its_tags_codes_and_decks(library, take, first, second, old_id, new_id):
    take(first)
    library.tags.bind("04:AA:BB:CC", "barrenia", old_id)
    decks.save(library, BARRENIA, Deck("Mine", {old_id: 4}))
    take(second, name="cards v2")
    assert known(library, "04aabbcc") == Ref(new_id, copy=1001)
    for card_id in (old_id, new_id):
        assert known(library, printed_code("barrenia", card_id, 2).lower()) == Ref(new_id, copy=2)
    assert library.decks(BARRENIA)["mine"].copies == {new_id: 4}


def test_a_card_renamed_twice_and_back_answers_to_every_code(library, take):
    for name in ("Cog", "Gear", "Wheel", "Cog"):
        take(NO_IDS.replace("Cog", name))
    assert {known(library, printed_code("barrenia", name, 1)).name for name in ("Cog", "Gear", "Wheel")} == {
        "Cog"
    }


def test_the_designer_can_overrule_a_guess_either_way(take):
    take(NO_IDS)
    assert take(NO_IDS.replace("Cog", "Gear"), apply=False, renames={"Cog": ""}) == ["added Gear", "gone Cog"]
    unlike = NO_IDS.replace("Cog,Soldier,1", "Anvil,Soldier,4")
    assert take(unlike, apply=False) == ["added Anvil", "gone Cog"]
    assert take(unlike, renames={"cog": "anvil"}) == ["renamed Cog Anvil"]


def test_renumbered_ids_bring_a_warning(take):
    take(IDS)
    take(IDS.replace("1,Cog", "2,Cog").replace("2,Wasp", "1,Wasp"), apply=False)
    assert "Cog was id 1 and is now 2" in " ".join(take.preview.warnings)


def test_a_sheet_that_shares_little_replaces_a_stored_one_only_when_told(take):
    take(NO_IDS)
    rewritten = "name,kind,cost,fury\nGear,Soldier,1,1000\n"
    assert take(rewritten, name="other", apply=False) == ["added Gear"]
    assert take(rewritten, name="other", replacing="cards") == [
        "gone Wasp",
        "gone Tyrant",
        "renamed Cog Gear",
    ]


def test_another_sheet_removes_nothing(take):
    take(IDS, name="")
    assert take("name,kind\nSoul,Vessel\n", name="") == ["added Soul"]
    assert take.preview.sheet == "Pasted 2"


def test_a_card_that_is_gone_faults_its_decks_and_comes_back_with_its_tags(library, take):
    take(IDS)
    library.tags.bind("TAG", "barrenia", "3")
    decks.save(library, BARRENIA, Deck("Mine", {"3": 4}))
    shorter = IDS.rpartition("3,")[0]
    assert take(shorter, keep_gone=True) == []
    assert take(shorter) == ["gone Tyrant"]
    report = decks.report(BARRENIA, library.decks(BARRENIA)["mine"], library.cards(BARRENIA))
    assert ("Tyrant, which is no longer a card" in report.faults[0], known(library, "TAG")) == (True, None)
    assert take(IDS) == ["added Tyrant"]
    assert known(library, "TAG").name == "3"


@pytest.mark.parametrize("faulty", [IDS.replace("Cog", "Gear") + "4,Cub,Soldier,,500\n", "name,kind\n"])
def test_a_failed_import_changes_nothing(take, tmp_path, faulty):
    take(IDS)
    before = (tmp_path / LIBRARY.file_name).read_bytes()
    with pytest.raises(LibraryError, match="nothing was imported"):
        take(faulty)
    assert (tmp_path / LIBRARY.file_name).read_bytes() == before


def test_a_running_table_sees_an_import_at_its_next_match_and_not_before(library, take, tmp_path):
    take(NO_IDS)
    library.tags.bind("TAG", "barrenia", "Tyrant")
    table = table_in_memory("kaiju.csv", folder=tmp_path)
    table.submit("new barrenia first=p1")
    take(NO_IDS.replace("Tyrant,Soldier,6", "Tyrants,Soldier,9"))
    assert table.submit("p1 scan TAG").state["p1"]["energy"] == 4 + 6
    assert table.submit("new barrenia first=p1", "p1 scan TAG").state["p1"]["energy"] == 4 + 9


def test_a_tag_that_is_a_cards_id_is_known_in_any_spelling(library, take):
    take("id,name,kind\n040AFF01,Soul,Vessel\n")
    assert known(library, "04:0a:ff:01") == Ref("040AFF01")


def test_a_named_sheet_wins_over_the_store(take, tmp_path):
    take(IDS)
    named = Library([read_bytes(b"id,name,kind,cost,fury\nX,Cog,Soldier,9,9\n")], tmp_path)
    assert [named.cards(BARRENIA).find(name).cost for name in ("Cog", "Wasp")] == [9, 2]


def test_only_what_changed_needs_reprinting(library, take):
    take(IDS)
    print_runs.mark_printed(library, print_runs.pick(library))
    with pytest.raises(LibraryError, match="No card has changed"):
        print_runs.pick(library, changed=True)
    take(IDS.replace("2000", "2500") + "4,Cub,Soldier,0,500\n")
    assert [each.card.name for each in print_runs.pick(library, changed=True)] == ["Wasp", "Cub"]


def test_two_sheets_that_both_count_from_1_keep_their_own_cards(take):
    take(IDS)
    with pytest.raises(LibraryError, match="id 1 is Cog's, in the sheet “cards”"):
        take("id,name,kind\n1,Soul,Vessel\n", name="vessels")


def test_names_can_be_handed_down_a_chain(library, take):
    take(NO_IDS)
    for name in ("Cog", "Wasp"):
        library.tags.bind(f"ON-{name}", "barrenia", name)
    take(NO_IDS.replace("Wasp", "Hornet").replace("Cog", "Wasp"), renames={"Cog": "Wasp", "Wasp": "Hornet"})
    assert [known(library, tag).name for tag in ("ON-Cog", "ON-Wasp")] == ["Wasp", "Hornet"]
    assert "Hornet was once “Wasp”" in " ".join(take.preview.warnings)


def test_an_example_card_that_is_replaced_lends_its_printed_codes(library, take):
    example = next(card for card in library.cards(BARRENIA) if card.example)
    take(f"id,name,kind\nMINE,{example.name},Vessel\n")
    assert "will replace the example" in take.preview.warnings[0]
    assert known(library, printed_code("barrenia", example.id, 2)) == Ref("MINE", copy=2)


def test_a_deck_keeps_a_card_that_is_gone_when_it_is_saved_again(library, take):
    take(IDS)
    decks.save(library, BARRENIA, Deck("Mine", {"1": 2, "3": 4}))
    take(IDS.rpartition("3,")[0])
    decks.save(library, BARRENIA, library.decks(BARRENIA)["mine"])
    take(IDS)
    assert library.decks(BARRENIA)["mine"].copies == {"1": 2, "3": 4}


def test_an_imported_deck_replaces_only_an_earlier_version_of_itself(library, take):
    take(IDS)
    decks.save(library, BARRENIA, Deck("Mine", {"1": 2, "2": 4}))
    decks.check_successor(library, BARRENIA, Deck("mine", {"1": 4, "3": 4}))
    with pytest.raises(LibraryError, match="already"):
        decks.check_successor(library, BARRENIA, Deck("mine", {"3": 4}))
