"""What a designer is told about each card's text, and the `runs as` column."""

import json

import pytest

from companion.cli import main
from companion.games import GAMES, Catalog
from companion.games.engine.commands import Ref
from companion.library import editing
from companion.library.automation import survey
from companion.library.library import Library
from companion.library.print_jobs import print_runs
from companion.library.sheets import export_csv, read_bytes
from companion.storage.library_file import LibraryError
from tests.games.table import Match
from tests.library.card_picture import printed, words

GAME = GAMES["barrenia"]
DRAW = "When played: draw 1 card"
SHEET = f"""name,kind,cost,fury,effect,runs as
Plain,Soldier,0,1000,,
Scholar,Soldier,0,1000,{DRAW},
Poet,Soldier,0,1000,"The muse whispers, and a page turns.",{DRAW}
Singer,Soldier,0,1000,"{DRAW}
When played: yodel 1 card",
Dancer,Soldier,0,1000,Remind: dance a jig,
"""


@pytest.fixture
def check(tmp_path, capsys):
    def check(content, *options):
        (path := tmp_path / "cards.csv").write_text(content)
        main(["cards", "check", str(path), *options])
        return capsys.readouterr().out

    return check


def test_each_card_says_whether_it_runs_and_what_it_was_read_as(check):
    cards = {card["name"]: card for card in json.loads(check(SHEET, "--json"))["cards"]}
    assert [name for name, card in cards.items() if card["automated"]] == ["Plain", "Scholar", "Poet"]
    draw = cards["Scholar"]["read_as"]
    assert "draw" in draw.lower()
    assert [card["read_as"] for card in cards.values()] == ["", draw, draw, draw, ""]


def test_the_plain_output_counts_them_and_gives_each_trouble(check):
    said = check(SHEET)
    assert said.endswith("Cards: 5. Automated: 3. Problems: 1, none of which stops an import.\n")
    assert "“yodel”" in said.partition("by hand: When played: yodel 1 card\n")[2].splitlines()[0]
    assert "by hand: Dance a jig\n" in said


def test_a_mistake_in_a_script_is_placed_in_its_own_column(check):
    report = json.loads(check(f"name,kind,effect,runs as\nSoul,Vessel,{DRAW},Yodel twice\n", "--json"))
    assert [(each["row"], each["column"]) for each in report["problems"]] == [(2, "runs as")]
    assert not report["cards"][0]["automated"]


def test_checking_reads_each_card_once(check, monkeypatch):
    read, lines = [], Catalog.lines

    def counted(self, card):
        read.extend([card.name] * (card.id not in self._lines))
        return lines(self, card)

    monkeypatch.setattr(Catalog, "lines", counted)
    check(SHEET, "--json")
    assert sorted(read) == ["Dancer", "Plain", "Poet", "Scholar", "Singer"]


@pytest.mark.parametrize(
    ("heading", "taken", "noted"),
    [
        *((heading, True, False) for heading in ("runs as", "Runs As:", "runs_as", "RUNS-AS (optional)")),
        *((heading, True, True) for heading in ("Run as", "Read as", "Plays as", "Script", "Runs ass")),
        *((heading, False, True) for heading in ("Scripted", "Reads", "Runs", "Automated")),
    ],
)
def test_its_headings(heading, taken, noted):
    sheet = read_bytes(f"name,kind,effect,{heading}\nSoul,Vessel,Ponder.,{DRAW}\n".encode())
    assert (sheet.entries[0].card.script, bool(sheet.notes)) == (DRAW if taken else "Ponder.", noted)


def test_the_column_is_exported_only_when_it_is_used():
    entries = read_bytes(SHEET.encode()).entries
    assert [each.card for each in read_bytes(export_csv(entries)).entries] == [each.card for each in entries]
    assert b"runs as" not in export_csv(entries[:2])


def test_the_script_runs_and_the_designers_text_is_shown(library, take):
    take(SHEET)
    cards = library.cards(GAME)
    match = Match(GAME, cards, "first=p1").do("force p1 play Plain")
    hand = int(match["p1.hand"])
    assert match.do("force p1 play Poet")["p1.hand"] == str(hand)
    shown = [GAME.card_view(match.state, cards, "p1", Ref(name)).lines for name in ("Poet", "Dancer")]
    assert shown == [["The muse whispers, and a page turns.", f"Runs as: {DRAW}"], ["Dance a jig"]]
    on_paper = words(printed([("barrenia", cards[name], 1) for name in ("Poet", "Dancer")])[0])
    assert [each in on_paper for each in ("muse", "Dance a jig", "draw", "Remind")] == [
        True,
        True,
        False,
        False,
    ]


def test_a_backup_keeps_the_script(library, take, tmp_path, tmp_path_factory):
    take(SHEET)
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    assert main(["backup", "-o", str(elsewhere / "all.zip"), "--data", str(tmp_path)]) == 0
    assert main(["restore", str(elsewhere / "all.zip"), "--data", str(elsewhere / "data")]) == 0
    assert Library(folder=elsewhere / "data").cards(GAME)["Poet"].runs_as == DRAW


def test_a_new_script_is_a_change_but_needs_no_printing(library, take):
    take(SHEET)
    print_runs.mark_printed(library, print_runs.pick(library))
    take(SHEET.replace(f'.",{DRAW}', '.",When played: draw 2 cards'))
    [change] = take.preview.changes
    assert change.details == (f"runs as: {DRAW} → When played: draw 2 cards",)
    with pytest.raises(LibraryError, match="No card has changed"):
        print_runs.pick(library, changed=True)


def test_a_script_from_one_phone_is_merged_with_a_text_from_another(library, take):
    take(SHEET)
    seen = editing.present_cells(library, GAME, library.cards(GAME)["Dancer"])
    editing.save(library, GAME, {"runs as": DRAW}, was="Dancer", seen=seen)
    saved = editing.save(library, GAME, {"effect": "Dance."}, was="Dancer", seen=seen).entry.card
    assert (saved.effect, saved.runs_as) == ("Dance.", DRAW)


def test_a_card_is_read_before_its_other_fields_are_filled(library):
    text = "When played: yodel 1 card"
    [runs, stuck], _ = editing.read_unsaved(library, GAME, {"kind": "Rear", "effect": f"{DRAW}\n{text}"})
    assert (bool(runs.read_as), stuck.read_as, stuck.text[slice(*stuck.word)]) == (True, "", "yodel")
    [], [fault] = editing.read_unsaved(library, GAME, {"kind": "Rear", "effect": "x" * 2001})
    assert "2,000 characters" in fault


def test_the_library_is_surveyed_a_part_at_a_time_and_an_edit_reads_one_card(library, take):
    take(SHEET.replace("jig", "reel"))
    while (found := survey(library.cards(GAME), 0)).waiting:
        pass
    assert found.by_hand == {"Singer": ["When played: yodel 1 card"], "Dancer": ["Dance a reel"]}
    take(SHEET.replace("Remind: dance a jig", DRAW))
    assert survey(library.cards(GAME), 0) == ({"Singer": ["When played: yodel 1 card"]}, 0)
