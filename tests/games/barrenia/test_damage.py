"""Cards about damage, healing and prevention, with results worked out from their text."""

from tests.games.barrenia.playing import cases, play


@cases(
    (
        "B06",
        "p1 play X; p1 play Kill; p2.life=9 p1.life=10",
        "p1 play X; p1 sacrifice X; p2.life=10",
        "p1 play X; p2 place Rex; next; p1 attack X; p2 counter Rex; p1.life=9 p2.life=9",
    ),
    ("YB03", "p2 place X; p1 play Kill; p1.life=9 p2.life=10", "p1 play X; p1 return X; p2.life=10"),
    ("B13", "p1 play X; p2.life=10; p1 activate X; p2.life=9 p1.soldiers= p1.known.grave=X"),
    (
        "NB05",
        "p1 play X; p1 activate X; p2.life=9 p1.soldiers= p1.known.grave=X",
        "p1 play X; next; B7! p1 activate X",
    ),
    (
        "YB05",
        "p1 play X; B7! p1 activate X; p1 play Bee; p1 play Cog; p2 place Bee; "
        "Bee.fury=2000,1000 X.fury=5000 Cog.fury=1000; p1 activate X; offers=Bee,Cog; p1 choose Cog; "
        "p2.life=9 p1.soldiers=X,Bee; B7! p1 activate X",
    ),
    (
        "B18",
        "p1 place Bee; p1 place Cog; p2 place Bee; p2 place Rex; their clash; p1 play X; p1 destroy Cog; "
        "p2 destroy Bee; p2.life=10; p2 attack Rex; p1 counter Bee; p2.life=9 p1.life=9",
    ),
    ("TB19", "p1 place Bee; p2 place Cog; p1 play X; p2 destroy Cog; p2.life=10; p1 destroy Bee; p2.life=9"),
    ("B42", "p1 play X; p1 place Cog; p1 destroy Cog; p1.life=10; p1 destroy X; p1.life=11"),
    (
        "B54",
        "p2 place Cog; p2 place Bee; p2 place Cub; their clash; p1 play X; p2 attack Cog; p2 attack Bee; "
        "p2 attack Cub; p1.life=10; next; p1.life=9",
        "p2 place Cog; their clash; p1 play X; my play; their clash; p2 attack Cog; next; p1.life=9",
    ),
    (
        "TB23",
        "p2 place Cog; p2 place Bee; p2 boost Cog damage +2; their clash; p1 play X; p2 attack Cog; "
        "p2 attack Bee; p1.life=10; next; p1.life=9",
        "p2 place Cog; their clash; p1 play X; my play; their clash; p2 attack Cog; next; p1.life=9",
    ),
    (
        "TB03",
        "p1 play X; p1 destroy X; p1.life=9 p2.life=9",
        "p1 play X; given p1.life=1 p2.life=1; p1 destroy X; winner=draw",
    ),
    (
        "B53",
        "p1 place Cub; p1 place Cub; p1 place Cog; p2 place Cub; p1 play X; p1 choose 1; "
        "p1.hand=11 p1.life=10",
        "p1 place Cub; p1 play X; p1 choose 2; p1.hand=9 p1.life=12",
    ),
)
def test_a_card_of_the_wordings(card, script):
    play(card, script)
