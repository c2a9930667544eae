"""Cards about Vessels and their curses, with results worked out from their text."""

from tests.games.barrenia.playing import cases, play


@cases(
    (
        "B55",
        "held; p1 place Bee; Cog.fury=4000 Bee.fury=1000; p1 destroy Bee; p1.life=10; p1 return Cog; "
        "p1.life=8",
        "held; their play; end; p1 detach; Cog.fury=1000; p1 destroy Cog; p1.life=10",
    ),
    (
        "B56",
        "held; p2 place Eel; p2 place Rex; next; p1 attack Cog; B13! p2 counter Eel; p2 counter Rex; "
        "p1.hand=8 p1.grave=3",
    ),
    (
        "B57",
        "held; p1 place Bee; next; p1 attack Bee; p1.hand=10; p1 attack Cog; p1.hand=11; p1 destroy Cog; "
        "p1.deck=24 p1.grave=6",
        "held; p1 return Cog; p1.deck=30",
    ),
    (
        "B58",
        "held; p1 place Bee; p2 place Cub; Cog.fury=3000; p1 rest Cog; their clash; p2 attack Cub; "
        "p1 counter Cog; Bee.rested=false; p2 place Jay; p1 destroy Cog; "
        "Bee.rested=true Jay.rested=false",
    ),
    (
        "B59",
        "held; next; p1 attack Cog; p1 attack Cog; next; B12! p1 attack Cog; p2.life=8; their play; "
        "my clash; p1 attack Cog; p1 attack Cog; next; p2.life=6",
        "held; p1 destroy Cog; their play; p2.deck=28; my play; p1.deck=30; next round; p1.deck=28",
    ),
    (
        "B60",
        "held; next; p1 attack Cog; p2 play Trap; p1.soldiers=Cog; next; p2.life=8",
        "held; p1 play Kill; p1.soldiers= p1.life=7",
    ),
    ("YB27", "held; next; p1 attack Cog; p1.hand=11; p1 return Cog; p1.hand=10 p1.grave=2"),
    (
        "NB27",
        "held; p2 place Cub; next; p1 attack Cog; p2 counter Cub; p1.hand=12; p1 sacrifice Cog; "
        "p1.deck=23 p1.grave=6",
        "held; next; p1 attack Cog; next; p1.hand=10",
        "held; p2 place Cub; their clash; p2 attack Cub; p1 counter Cog; p1.hand=10",
    ),
    (
        "TB27",
        "held; p2 place Cub; next; p1 attack Cog; p2 counter Cub; p1.life=11; p1 destroy Cog; "
        "p1.hand=0 p1.grave=11",
        "held; p1 return Cog; p1.hand=11",
    ),
)
def test_a_card_of_the_wordings(card, script):
    play(card, script)
