"""The report through a designer's edits: renames, versions, and before and after."""

import csv
import io
import json

import pytest

from companion.games import GAMES
from companion.games.engine.cards import Deck
from companion.history import report, report_csv
from companion.history.renames import Today
from companion.library import decks
from companion.library.importing import import_sheet
from companion.library.library import Library
from companion.library.sheets import read_bytes
from companion.match.journal_file import JournalFile
from companion.match.table import Table
from companion.storage import journal as stored
from tests.history.test_report import counts, fraction

BARRENIA = GAMES["barrenia"]
KAIJU = """name,kind,belly,grit,tough,brute,learn,use,damage,effect
Crab,Kaiju,20,0,{tough},0,,,,
Moth,Kaiju,20,0,0,1,,,,
Bite,Attack,,,,,0,0,4,{effect}
Duck,Reflex,,,,,,,,
"""


class Designer:
    def __init__(self, folder):
        self.library = Library(folder=folder)
        self.table = Table(JournalFile(), self.library)

    def imports(self, text, **options):
        import_sheet(self.library, read_bytes(text.encode()), "cards", apply=True, **options)

    def soldiers(self, renames=None, **furies):
        self.imports(soldiers(furies), renames=renames)

    def deck(self, name, was="", **copies):
        seen = self.library.decks(BARRENIA).get((was or name).casefold())
        decks.save_edit(self.library, BARRENIA, decks.Edit(deck=Deck(name, copies), seen=seen))

    def plays(self, *commands):
        for command in commands:
            self.table.submit(command)

    def wins_with(self, card, options=""):
        self.plays(f"force new barrenia first=p1 {options}", "p1 scan ?", f'p1 scan "{card}"', "p2 concede")

    def bites(self, loser, crab="Crab"):
        """Moth's Bite deals 4 + 1, less Crab's Tough."""
        self.plays(f"new kaiju first=p1 p1.kaiju=Moth p2.kaiju={crab}", "next", "p1 learn Bite", "next")
        self.plays("p1 use Bite", "next", f"{loser} concede")

    def report(self, game="barrenia", change=None, **options):
        with self.table.journal_file.reading() as journal:
            today = Today.of(self.library, GAMES[game])
            built = report.build(journal, GAMES[game], today, **options)
            if change is None:
                return built
            (key,) = (key for key, label in built.changes if label == change)
            return report.build(journal, GAMES[game], today, change=key, **options)

    @property
    def cards(self):
        return sorted(
            (card.name, card.version, card.times, *card.former_names) for card in self.report().cards
        )

    def changes(self, game="barrenia"):
        return [label for _, label in self.report(game).changes]


def soldiers(furies):
    return "name,kind,cost,fury\n" + "".join(f"{name},Soldier,0,{fury}\n" for name, fury in furies.items())


def pairs(built):
    return {
        chart.title: {line.label: (fraction(line.before), fraction(line.after)) for line in chart.lines}
        for chart in built.comparison.charts
    }


@pytest.fixture
def designer(tmp_path):
    return Designer(tmp_path)


@pytest.fixture
def softened(designer):
    """Crab wins twice with Tough 3, and then loses twice in three with Tough 1."""
    designer.imports(KAIJU.format(tough=3, effect="When this hits: draw 1 card"))
    designer.bites("p1")
    designer.bites("p1")
    designer.imports(KAIJU.format(tough=1, effect="When this hits: draw 1 card."))
    for loser in ("p1", "p2", "p2"):
        designer.bites(loser)
    designer.plays("new kaiju first=p1 p1.kaiju=Moth p2.kaiju=9/0/0/0", "agree draw")
    return designer


def test_a_kaijus_versions_are_counted_apart(softened):
    built = softened.report("kaiju")
    assert counts(built)["Wins by Kaiju"] == {
        "Crab, version 1 (Tough 3)": (2, 2),
        "Crab, version 2 (Tough 1)": (1, 3),
        "Moth": (2, 5),
    }
    assert [(card.name, card.version, fraction(card.won_bringing)) for card in built.cards] == [
        ("Moth", 1, (2, 5)),
        ("Crab", 1, (2, 2)),
        ("Crab", 2, (1, 3)),
        ("Bite", 1, None),
    ]


def test_before_and_after(softened):
    assert softened.changes("kaiju") == ["Crab: Tough 3 → 1"]
    built = softened.report("kaiju", "Crab: Tough 3 → 1")
    found = pairs(built)
    assert (built.comparison.matches, built.comparison.also_changed) == ((2, 3), [])
    assert next(iter(found.items())) == ("Crab", {"Won with it": ((2, 2), (1, 3))})
    assert found["Damage"]["Damage erased by Tough"] == ((6, 2), (3, 3))
    assert found["Damage by attack"] == {"Bite": ((4, 2), (12, 3))}
    rows = csv.DictReader(io.StringIO(report_csv.as_csv(built).decode("utf-8-sig")))
    assert [(row["period"], row["value"]) for row in rows][:3] == [
        ("before", "1.0"),
        ("after", "0.3333"),
        ("difference", "-0.6667"),
    ]
    everything = softened.report("kaiju", "Crab: Tough 3 → 1", without_the_card=True)
    assert pairs(everything)["How matches end"]["An agreed draw"] == ((0, 2), (1, 4))


def test_going_back_to_a_version_joins_it_and_other_changes_are_named(softened):
    softened.imports(KAIJU.format(tough=3, effect="When this hits: draw 2 cards"))
    softened.bites("p1")
    assert softened.changes("kaiju") == ["Bite: a new effect", "Crab: Tough 3 → 1"]
    found = softened.report("kaiju", "Crab: Tough 3 → 1").comparison
    assert (found.matches, found.also_changed) == ((3, 3), ["Bite"])


def test_a_version_that_nobody_used_is_passed_over(designer):
    for fury, card in ((1, "Ogre"), (2, "Imp"), (3, "Ogre")):
        designer.soldiers(Ogre=fury, Imp=9)
        designer.wins_with(card)
    assert designer.changes() == ["Ogre: Fury 1 → 3"]


def test_a_decks_list_and_the_house_rules_are_changes_too(designer):
    designer.soldiers(Ogre=1, Imp=2)
    designer.deck("Mine", Ogre=30, Imp=10)
    designer.wins_with("Ogre", "p1.deck=Mine")
    designer.soldiers(Troll=1, Imp=2)
    designer.deck("Ours", was="Mine", Troll=28, Imp=12)
    designer.wins_with("Troll", "p2.deck=Ours start_life=5")
    assert designer.changes() == ["Deck Ours: +2 Imp, −2 Troll", "House rules: none → start_life=5"]
    assert pairs(designer.report(change=designer.changes()[0]))["Deck Ours"] == {
        "Won with it": ((1, 1), (0, 1))
    }
    assert designer.report(change=designer.changes()[1], house_rules="").comparison.matches == (1, 1)


def test_old_tallies_and_cards_stored_in_another_order_come_out_the_same(softened):
    before, run = softened.report("kaiju"), softened.table.journal_file.open().run
    (listed,) = run("SELECT versions FROM card_sets JOIN matches ON card_set = hash WHERE id = 1").fetchone()
    texts = [
        run("SELECT card FROM card_versions WHERE hash = ?", [each]).fetchone()[0]
        for each in json.loads(listed)
    ]
    cards = {
        stored._hash(text): text for text in (json.dumps(json.loads(each), sort_keys=True) for each in texts)
    }
    for row in cards.items():
        run("INSERT INTO card_versions VALUES (?, ?)", row)
    run("INSERT INTO card_sets VALUES (?, ?)", [stored._hash(listed := json.dumps(list(cards))), listed])
    run("UPDATE matches SET card_set = ? WHERE id = 1", [stored._hash(listed)])
    format_1 = (
        """json_remove(tally, '$.version', '$.sides.p1.brought', '$.sides.p2.brought', '$.sides.p1.damage')"""
    )
    run(f"UPDATE matches SET tally = {format_1}")
    assert softened.report("kaiju") == before


def test_a_card_is_one_card_under_all_its_names(designer):
    for name in ("Ogre", "Troll", "Giant"):
        designer.soldiers(**{name: 1}, Imp=2)
        designer.wins_with(name)
    designer.soldiers({"Giant": "Titan"}, Titan=5, Imp=2)
    assert (designer.cards, designer.changes()) == ([("Titan", 1, 3, "Ogre", "Troll", "Giant")], [])
    designer.wins_with("Titan")
    assert designer.changes() == ["Titan: Fury 1 → 5"]


def test_a_new_card_with_an_old_name_is_another_card(designer):
    designer.soldiers(Ogre=1)
    designer.wins_with("Ogre")
    designer.soldiers({"Ogre": "Troll"}, Troll=1, Ogre=7)
    designer.wins_with("Ogre")
    designer.wins_with("Troll")
    assert designer.cards == [("Ogre", 1, 1), ("Troll", 1, 2, "Ogre")]
    designer.soldiers(Troll=1, Imp=7)
    assert designer.cards == [("Imp", 1, 1, "Ogre"), ("Troll", 1, 2, "Ogre")]


@pytest.mark.parametrize("other", ["Ogre", "Wasp"], ids=["swapped", "passed on"])
def test_cards_that_take_each_others_names(designer, other):
    designer.soldiers(Ogre=1, Imp=2)
    designer.wins_with("Ogre")
    designer.soldiers({"Ogre": "Imp", "Imp": other}, Imp=1, **{other: 2})
    designer.wins_with("Imp")
    assert designer.cards == [("Imp", 1, 2, "Ogre")]


def test_a_renamed_kaiju(softened):
    softened.imports(KAIJU.format(tough=1, effect="").replace("Crab", "Lobster"))
    softened.bites("p1", "Lobster")
    assert counts(softened.report("kaiju"))["Wins by Kaiju"]["Lobster, version 2 (Tough 1)"] == (2, 4)


def test_a_rename_in_a_sheet_that_is_not_stored(designer):
    for name in ("Ogre", "Troll"):
        designer.library.sheets = [read_bytes(soldiers({name: 1, "Imp": 2}).encode())]
        designer.library.reload()
        designer.wins_with(name)
    assert designer.cards == [("Troll", 1, 2, "Ogre")]


def test_a_card_that_the_designer_says_is_new_stays_apart(designer):
    designer.soldiers(Ogre=1)
    designer.wins_with("Ogre")
    designer.soldiers({"Ogre": ""}, Troll=1)
    designer.wins_with("Troll")
    assert designer.cards == [("Ogre", 1, 1), ("Troll", 1, 1)]


def test_a_card_that_replaces_an_example_is_its_next_version(designer):
    designer.plays("new kaiju p1.kaiju=Tarback p2.kaiju=9/0/0/0", "p2 concede")
    designer.imports(KAIJU.format(tough=3, effect="").replace("Crab", "Tarback"))
    designer.bites("p1", "Tarback")
    assert designer.changes("kaiju") == ["Tarback: Belly 30 → 20, Tough 1 → 3, Brute 1 → 0, a new effect"]


def test_a_deck_is_one_deck_under_all_its_names(designer):
    designer.soldiers(Ogre=1)
    for name, was in (("Aggro", ""), ("Rush", "Aggro"), ("Aggro", ""), ("Blitz", "Rush")):
        designer.deck(name, was, Ogre=40)
        designer.wins_with("Ogre", f"p1.deck={name}")
    assert counts(designer.report())["Wins by Deck"] == {"Blitz": (3, 3), "Aggro": (1, 1)}
    decks.remove(designer.library, BARRENIA, "Blitz")
    assert counts(designer.report())["Wins by Deck"] == {"Blitz": (3, 3), "Aggro": (1, 1)}


def test_a_deck_that_was_renamed_under_format_1_is_known_by_its_list(designer):
    designer.soldiers(Ogre=1)
    for name, copies in (("Aggro", 40), ("Rush", 40), ("Other", 41)):
        designer.deck(name, Ogre=copies)
        designer.wins_with("Ogre", f"p1.deck={name}")
        decks.remove(designer.library, BARRENIA, name)
    designer.deck("Blitz", Ogre=40)
    designer.table.journal_file.open().run("UPDATE matches SET decks = json_remove(decks, '$.p1.origin')")
    assert counts(designer.report())["Wins by Deck"] == {"Blitz": (2, 2), "Other": (1, 1)}


def test_damage_by_attack_and_by_the_weapon(designer):
    designer.imports(KAIJU.format(tough=1, effect=""))
    designer.plays(
        *"""new kaiju first=p1 p1.kaiju=Moth p2.kaiju=Crab; p1 items +8; p1 hand +9
        declare rumble; p1 weapon 8; end; end
        next; p1 learn Bite; next; p1 use Bite; p1 use ? damage=2; end; end
        declare rumble; p1 use Bite; p2 reflex Duck success; end; end
        declare rumble; p1 weapon 6; p2 reflex Duck success; end; end
        declare rumble; p1 weapon 4; next; p2 concede""".replace("\n", ";").split(";")
    )
    # The weapon deals 8÷2−1, nothing and 4÷2−1. Bite deals 4+1−1 and nothing, and the unscanned one 2+1−1.
    found = counts(designer.report("kaiju"))
    assert found["Damage by attack"] == {"The weapon": (4, 3), "Unscanned attacks": (2, 1), "Bite": (4, 2)}
    assert list(found["Damage"].values())[:2] == [(6, 1), (4, 1)]


def test_cards_never_played(designer):
    designer.soldiers(Ogre=1, Paid=2, Held=3, Spare=4, Gone=5)
    designer.deck("Mine", Ogre=20, Paid=10, Held=10)
    designer.plays("force new barrenia first=p1 p1.deck=Mine", "p1 scan Paid", "p1 scan Ogre", "p2 concede")
    designer.soldiers(Troll=1, Paid=2, Held=3, Spare=4, Late=9)
    assert [(card.name, card.in_decks, card.paid, card.new) for card in designer.report().never_played] == [
        ("Paid", 1, 1, False),
        ("Held", 1, 0, False),
        ("Spare", 0, 0, False),
        ("Late", 0, 0, True),
    ]
