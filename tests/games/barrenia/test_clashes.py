"""Cards about attacks, counters and what follows from them, with results worked out from their text."""

from tests.games.barrenia.playing import cases, play


@cases(
    (
        "B16",
        "p2 place Rex; p2 place Cog; their clash; p2 attack Rex; p1 play X; "
        "open=false p1.life=10 Rex.paralyzed=true Cog.paralyzed=false p1.rears=",
        "p2 place Rex; their clash; p1 play X; Rex.paralyzed=false",
    ),
    (
        "B19",
        "p1 play X; p1 place Cog; p2 place Rex; next; p1 attack X; B13! p2 counter Rex; p1 attack Cog; "
        "p2.life=9; p2 counter Rex",
    ),
    ("YB07", "p1 play X; p2 place Rex; next; p1 attack X; B13! p2 counter Rex"),
    ("TB07", "p1 play X; p2 place Rex; next; p1 attack X; B13! p2 counter Rex"),
    (
        "B22",
        "p1 play X; next; p1 attack X; p1.hand=9; next; p1.hand=10",
        "p1 play X; p2 place Cub; next; p1 attack X; p2 counter Cub; p1.hand=9",
        "p1 play X; p2 prevent 1; next; p1 attack X; next; p1.hand=9",
    ),
    (
        "YB09",
        "p1 play X; next; p1 attack X; next; p1.hand=10",
        "p1 play X; p2 place Cub; next; p1 attack X; p2 counter Cub; p1.hand=9",
    ),
    (
        "B23",
        "p2 place Eel; p2 place Jay; p2 tag Eel +1; p1 place Cog; p1 tag Cog +1; p1 play X; "
        "Eel.fury=1000 Jay.fury=2000 Cog.fury=1000; next; p1 attack X; B13! p2 counter Eel; "
        "p2 counter Jay",
    ),
    (
        "B25",
        "p1 place Jay; p1 place Cog; p2 place Rex; p1 play X; next; p1 attack Jay; B13! p2 counter Rex; "
        "next; their play; my clash; p1 attack Jay; p2 counter Rex",
    ),
    (
        "B26",
        "p2 place Rex; p2 place Cog; their clash; p2 attack Rex; p1 play X; "
        "p2.soldiers=Cog open=false p1.life=10 p2.known.hand=Rex",
        "p2 place Rex; their clash; p1 play X; p2.soldiers=Rex",
    ),
    (
        "B32",
        "p1 play X; p2 place Cog; next; p1 attack X; p2 counter Cog; p2.hand=9 p2.grave=2",
        "p1 play X; next; p1 attack X; next; p2.hand=10",
        "given p2.hand=Cog,Bee,Cub; dealt; p2 place Jay; p1 place X; next; p1 attack X; luck 0.5; "
        "p2 counter Jay; p2.known.grave=Jay,Bee",
    ),
    (
        "B37",
        "p2 place X; p2 place Jay; p2 rest X; p2 rest Jay; p1 place Cog; next; p1 attack Cog; "
        "B13! p2 counter Jay; p2 counter X; p1.life=9",
        "p1 play X; p1 rest X; next; B12! p1 attack X",
    ),
    (
        "B38",
        "p2 place X; p1 place Cog; next; p1 attack Cog; p2 counter X; p1.life=8",
        "p1 play X; p2 place Cog; next; p1 attack X; p2 counter Cog; p2.life=9",
    ),
    (
        "B40",
        "p1 play X; p2 place Cog; p2 place Bee; next; p1 attack X; p2 counter Cog; X.rested=false; "
        "p1 attack X; p2 counter Bee; X.rested=true; B12! p1 attack X; their play; my clash; "
        "p2 place Cog; p1 attack X; p2 counter Cog; X.rested=false",
        "p1 play X; next; p1 attack X; next; X.rested=true",
    ),
    (
        "TB13",
        "p1 play X; p2 place Cog; p2 place Bee; next; p1 attack X; p2 counter Cog; X.rested=false; "
        "p1 attack X; p2 counter Bee; X.rested=true",
    ),
    (
        "B45",
        "p1 play X; p1 place Rex; p1 place Eel; p2 place Cog; next; p1 attack Rex; B13! next; B13! end; "
        "B13! p1 attack Eel; p2 counter Cog; p1 attack Eel; next; p2.life=8",
        "p1 play X; p1 place Rex; p2 place Cog; p2 rest Cog; next; p1 attack Rex; next; p2.life=9",
        "p1 play X; p1 place Rex; p2 place Cog; their clash; p2 attack Cog; next; p1.life=9",
    ),
    (
        "B50",
        "p1 play X; next; B12! p1 attack X; end; p1.life=11; p2 place Cog; p2 scan Gold; next; "
        "p2 attack Cog; p1 counter X; end; p1.life=11",
    ),
    (
        "YB19",
        "p2 place Rex; their clash; p2 attack Rex; p2 ready Rex; p1 play X; "
        "open=false p1.life=10 Rex.rested=true",
        "p2 place Rex; their clash; p1 play X; Rex.rested=false",
    ),
    (
        "NB07",
        "p1 play X; p2 place Rex; next; p1 attack X; Rex.tags=0; next; Rex.tags=1",
        "p1 play X; p2 place Rex; p2 place Cub; next; p1 attack X; p2 counter Cub; Rex.tags=0",
    ),
    (
        "NB09",
        "p1 play X; p2 place Rex; p2 place Eel; next; p1 attack X; B13! p2 counter Rex; p2 counter Eel",
        "p1 play X; p1 boost X fury +2000; p1 place Cog; p2 place Rex; next; p1 attack X; "
        "p2 counter Rex; p1 attack Cog; p2 counter Rex",
    ),
    (
        "NB13",
        "p1 play X; p2 place Eel; next; p1 attack X; p2 counter Eel; p1.hand=11",
        "p2 place X; p1 place Eel; next; p1 attack Eel; p2 counter X; p2.hand=12 p1.hand=10",
        "p1 play X; p2 place Cog; next; p1 attack X; p2 counter Cog; p1.hand=9",
    ),
)
def test_a_card_of_the_wordings(card, script):
    play(card, script)
