"""Cards about hands, piles, Energy and costs, with results worked out from their text."""

from tests.games.barrenia.playing import cases, play


@cases(
    (
        "B02",
        "end; p2 scan X; p2.energy=3",
        "p1 play X; p1 destroy X; p1.energy=19; end; p2 scan Gold; p2.energy=9",
    ),
    ("NB03", "end; p2 scan X; p2.energy=3", "p2 place X; their play; p2.energy=9"),
    (
        "B52",
        "p1 play X; p1 place Cog; p1 place Cog; p1 place Cog; their play; p2.energy=9 p1.energy=18; "
        "my play; p1.energy=10",
        "p1 play X; p1 place Cog; next round; p1.energy=9",
    ),
    (
        "B35",
        "p1 play X; p1 play Eel; p1.energy=16; p1 play Jay; p1.energy=14; their play; p2 play Eel; "
        "p2.energy=6; end; p1 scan Eel; p1.energy=3",
    ),
    (
        "TB15",
        "p1 place Cub; p1 place Cub; p2 place Cub; p1 play X; p1.energy=17; p1 play Rex; p1.energy=12",
        "p1 play X; p1.energy=15; p1 play X; p1.energy=11",
    ),
    (
        "B10",
        "p1 play X; G5! p1 choose Bee; p1 choose X; p1 choose no; p1.soldiers=X,X p1.energy=19 p1.hand=8",
        "given p1.hand=X,X,Bee; dealt; p1 play X; p1 choose X; p1.soldiers=X,X p1.known.hand=Bee",
        "given p1.hand=X,Bee; dealt; p1 play X; p1.soldiers=X",
        "p1 place Cog; p1 place Cog; p1 place Cog; p1 play X; p1.hand=9",
    ),
    (
        "B17",
        "p1 play X; G5! p1 choose Cog; p1 choose Bee; p1 choose ?; p1.hand=11 p1.deck=28 p1.known.hand=Bee",
        "p1 play X; p1 choose no; p1.hand=9 p1.deck=30",
        "given p1.hand=X p1.deck=Cog,Bee,Rex; dealt; p1 play X; offers=Bee,no; p1 choose Bee; "
        "p1.known.hand=Bee p1.deck=29",
    ),
    (
        "B24",
        "p1 play X; p1.hand=10 p1.deck=29",
        "given p1.hand=X p1.deck=Cog,Bee,Rex,Eel; dealt; p1 play X; offers=Cog,Bee,Rex; p1 choose Bee; "
        "p1.known.hand=Bee p1.known.deck.0=Eel p1.known.deck.27=Cog p1.known.deck.28=Rex",
        "given p1.deck=0; p1 play X; p1.hand=9",
    ),
    (
        "NB21",
        "p1 play X; p1.hand=10 p1.deck=27 p1.grave=3",
        "given p1.hand=X p1.deck=Cog,Bee,Rex,Eel; dealt; p1 play X; p1 choose Rex; "
        "p1.known.hand=Rex p1.known.grave=Cog,Bee,X p1.known.deck.0=Eel",
    ),
    ("B31", "p1 play X; p1.hand=10 p1.deck=28 p1.grave=1"),
    ("YB11", "p1 play X; p1.hand=9 p1.deck=29 p1.grave=1"),
    (
        "YB25",
        "p1 play X; p1 activate X; p1.hand=9 p1.deck=29 p1.grave=1; B7! p1 activate X",
        "p1 play X; given p1.hand=0; B7! p1 activate X",
    ),
    (
        "B36",
        "p1 play X; asks=p1; G5! p1 choose Cog; p1 choose Gold; p2.hand=9 p2.known.grave=Gold",
        "p1 play X; p1 choose no; p2.hand=10",
        "given p1.hand=X p2.hand=Cog,Gold; dealt; p1 play X; p2.known.hand=Cog p2.known.grave=Gold",
    ),
    (
        "B43",
        "given p1.grave=Cog,Rex p2.grave=Rex; p1 play X; "
        "p1.soldiers=Rex p1.energy=16 p1.known.grave=Cog,X p2.grave=1",
        "given p1.grave=Cog; p1 play X; p1.soldiers=",
        "given p1.grave=Cog,?; p1 play X; G5! p1 choose Cog; p1 choose Rex; p1.soldiers=Rex p1.grave=2",
    ),
    (
        "B49",
        "given p1.grave=Cog,Gold; p1 play X; p1.known.hand=Gold p1.known.grave=Cog",
        "given p1.grave=Cog p2.grave=Gold; p1 play X; p1.hand=9",
    ),
    (
        "NB25",
        "given p1.grave=Cog,Gold,Rex; p1 play X; offers=Cog,Rex; p1 choose Rex; "
        "p1.known.hand=Rex p1.known.grave=Cog,Gold,X",
        "p1 play X; p1.hand=9",
    ),
)
def test_a_card_of_the_wordings(card, script):
    play(card, script)
