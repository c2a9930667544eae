"""Cards about Fury, extra damage and counting, with results worked out from their text."""

from pathlib import Path

from tests.games.barrenia.playing import cases, play
from tests.games.playthrough import wordings
from tests.games.table import soldier


@cases(
    (
        "B01",
        "p1 play X; next; X.fury=2000; p2 place Jay; p1 attack X; X.fury=3000; p2 counter Jay; "
        "p2.soldiers= p2.life=9; next; X.fury=3000; next; X.fury=2000",
        "p1 play X; p1 place Cog; next; p1 attack Cog; X.fury=2000 Cog.fury=1000",
        "p2 place X; p1 place Jay; next; p1 attack Jay; p2 counter X; X.fury=2000 p1.life=10",
    ),
    (
        "B03",
        "p1 play X; p1 activate X; X.fury=5000 p1.energy=16; B7! p1 activate X; next; X.fury=5000; end; "
        "X.fury=3000; p2 scan Gold; my play; p1 activate X; X.fury=5000",
        "p1 play X; given p1.energy=0; B7! p1 activate X",
    ),
    (
        "B04",
        "p1 play X; p1 boost X fury +4000; next; p1 attack X; next; p2.life=8",
        "p1 play X; p1 boost X fury +3999; next; p1 attack X; next; p2.life=9",
    ),
    (
        "B05",
        "p1 place Cog; p1 place Bee; p2 place Cog; p1 play X; "
        "Cog.fury=2000,1000 Bee.fury=1000 X.fury=3000; p1 destroy X; p1.Cog.fury=1000",
        "p1 play X; p1 play X; X.fury=4000,4000",
    ),
    (
        "B08",
        "p2 place Eel; p1 place Jay; their clash; p2 attack Eel; p1 play X; Eel.fury=1000 Jay.fury=2000; "
        "p1 counter Jay; p2.soldiers= p2.life=9",
        "p2 place Eel; their clash; p2 attack Eel; p1 play X; next; Eel.fury=3000 p1.life=9",
        "p2 place Eel; their clash; p1 play X; p2 attack Eel; Eel.fury=3000",
        "p2 place Eel; p2 energy +1; their clash; p2 attack Eel; p1 play X; never by hand",
    ),
    (
        "B09",
        "p1 place Cog; p1 place Bee; p2 place Cog; p1 play X; Cog.fury=2000,1000 Bee.fury=1000; "
        "their play; Cog.fury=1000,1000; my play; Cog.fury=2000,1000",
    ),
    (
        "B14",
        "p1 play X; X.fury=2000; p1 play Bee; p1 play Bee; p1 play Cog; p2 place Bee; X.fury=4000; "
        "p1 destroy Bee; X.fury=3000",
    ),
    (
        "B29",
        "p1 place Cog; p1 play X@2; p1 store X; Cog.fury=1000; p1 play Bee@2; Bee.fury=3000; "
        "p1 release X; Bee.fury=1000",
        "p1 place Cog; p2 place Bee; p1 play X@2; Cog.fury=1000 X.fury=2000",
    ),
    (
        "B33",
        "p1 play X@2; p2 place Cog@1; X.fury=3000; p2 place Wall@2; X.fury=3000; p2 place Bee@2; X.fury=4000",
    ),
    (
        "B39",
        "p2 place X; p1 place Eel; next; p1 attack Eel; X.fury=2000; p2 counter X; "
        "p1.soldiers= p1.life=9 X.fury=2000",
        "p1 play X; p2 place Eel; next; p1 attack X; p2 counter Eel; p1.soldiers=",
    ),
    (
        "B44",
        "p1 place Cog; p2 place Eel; their clash; p2 attack Eel; p1 play X; Cog.fury=4000 Eel.fury=3000; "
        "p1 counter Cog; p2.soldiers= Cog.fury=4000; end; Cog.fury=1000",
    ),
    ("B46", "p1 play X; p1 play Y; Y.fury=2000"),
    ("NB15", "p1 play X; p1 play Y; Y.fury=2000"),
    (
        "B48",
        "p1 play X; p1 place Cog; p1 place Bee; p1 place Cub; p2 place Jay; X.fury=5000; p1 store Cub; "
        "p1 play Eel; X.fury=7000 Cog.fury=3000 Eel.fury=5000 Jay.fury=2000",
    ),
    (
        "YB01",
        "p1 place Cog; p1 place Bee; p2 place Cog; p1 play X; offers=Cog,no; p1 choose Cog; "
        "Cog.fury=3000,1000 X.fury=4000; end; Cog.fury=1000,1000",
        "p1 place Cog; p1 play X; p1 choose no; Cog.fury=1000 X.fury=4000",
        "p1 play X; X.fury=4000",
    ),
    (
        "YB13",
        "p2 place X; p1 place God; p1 boost God fury -2000; next; p1 attack God; p2 counter X; "
        "p1.soldiers= p1.life=8 X.fury=6000",
        "p1 play X; p2 place Cog; next; p1 attack X; X.fury=6000; p2 counter Cog; p2.life=9",
    ),
    ("YB15", "p1 play X; X.fury=4000; p1 play Cub; p1 play Cog; p2 place Cub; X.fury=5000"),
    (
        "YB23",
        "p1 place Cog; p2 place Bee; their clash; p1 play X; Cog.fury=2000 Bee.fury=1000; my play; "
        "Cog.fury=2000; their play; my play; p1.rears= Cog.fury=1000",
    ),
    (
        "NB01",
        "p1 play X; p2 place Eel; next; p1 attack X; p2 counter Eel; p2.soldiers= X.fury=5000; end; "
        "X.fury=3000",
        "p1 play X; p1 place Cog; next; p1 attack Cog; next; X.fury=3000",
    ),
    (
        "NB11",
        "p1 play X@2; p1 play Wall@1; p2 place Wall@2; X.fury=2000; p1 play Wall@2; X.fury=4000",
        "p1 place Cog; p1 store Cog; p1 play X@1; X.fury=4000",
    ),
    (
        "NB17",
        "p1 place Cog; p1 place Bee; p2 place Cog; p1 play X; Cog.fury=2000,1000 Bee.fury=1000; end; "
        "Cog.fury=2000,1000",
    ),
    (
        "NB23",
        "p1 place Cog; p1 place Bee; p1 rest Bee; their clash; p1 play X; "
        "Bee.rested=false Bee.fury=2000 Cog.fury=1000; end; Bee.fury=1000",
        "p1 place Cog; their clash; p1 play X; Cog.fury=1000",
    ),
    (
        "TB01",
        "p1 place Cog; p2 place Bee; p1 play X; offers=Cog,X; p1 choose Cog; next round; "
        "Cog.fury=2000 X.fury=1000",
    ),
    (
        "TB09",
        "p2 place Jay; p2 place Cub; p1 place Cog; p1 play X; Jay.fury=1000 Cub.fury=0 Cog.fury=1000; "
        "p2 place Eel; Eel.fury=3000; end; Jay.fury=2000 Cub.fury=500",
    ),
    ("TB17", "p1 place Cog; p1 place Bee; p1 play X; Cog.fury=4000 Bee.fury=1000; end; Cog.fury=1000"),
    (
        "TB25",
        "p1 place Cog; p1 place Bee; p2 place Jay; p1 play X; end; offers=roll,Cog,Bee; luck 0.9; "
        "p1 choose roll; Bee.fury=2000 Cog.fury=1000 active=p2; end; Bee.fury=2000",
        "p1 place Cog; p1 play X; end; Cog.fury=2000",
        "p1 play X; end; active=p2",
    ),
)
def test_a_card_of_the_wordings(card, script):
    play(
        card,
        script,
        Y=soldier("This Soldier gets +1000 Fury for each other Soldier you control.", fury=0),
    )


def test_every_card_of_the_wordings_is_played():
    scripts = "".join(path.read_text(encoding="utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    assert [card.id for card in wordings("barrenia") if f'"{card.id}",' not in scripts] == []
