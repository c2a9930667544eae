"""Cards about destroying, moving and marking cards on the field, with results worked out from their text."""

from tests.games.barrenia.playing import cases, play


@cases(
    (
        "B07",
        "p1 place Cog; p2 place Bee; p1 play X; Cog.fury=5000; next; p1.soldiers=Cog; end; "
        "p1.soldiers= p2.soldiers=Bee",
        "p1 place Cog; p1 play X; p1 return Cog; p1 play Cog; end; p1.soldiers=Cog",
        "p1 play X; p1 play Cog; end; p1.soldiers=Cog",
    ),
    (
        "YB17",
        "p1 place Cog; p1 place Bee; p1 play X on Bee; Bee.fury=4000 Cog.fury=1000; end; "
        "p1.soldiers=Cog; p2 scan Gold; my play; end; p1.soldiers=Cog",
    ),
    (
        "B11",
        "p2 place Cog; p1 place Bee; p1 play X; Cog.rested=true Bee.rested=false X.rested=false",
        "p1 play X; X.rested=false",
    ),
    (
        "B12",
        "p1 play X; their play; p1.soldiers=X; end; p1.soldiers=X,1000_Drone_token p1.soldiers.1.fury=1000",
        "p1 play X; p1 place Cog; p1 place Cog; p1 place Cog; next round; p1.soldiers=X,Cog,Cog,Cog",
    ),
    (
        "B15",
        "p2 place Cog; p1 play X; Cog.paralyzed=true; their clash; B12! p2 attack Cog; end; "
        "Cog.paralyzed=false",
    ),
    ("B20", "p2 place Cog; p1 place Bee; p1 play X; Cog.tags=1 Bee.tags=0"),
    (
        "B21",
        "p2 place Cog; p2 place Bee; p2 tag Bee +1; p1 play X; p2.soldiers=Cog",
        "p2 place Cog; p1 play X; p2.soldiers=Cog p1.soldiers=X",
    ),
    (
        "TB21",
        "p2 place Cog; p2 place Bee; p2 tag Bee +2; p1 play X; p2.soldiers=Cog",
        "p2 place Cog; p1 play X; p2.soldiers=Cog",
    ),
    (
        "B27",
        "p2 place Bee; p1 play X; p1 play Cub; their play; p2 play Cog; p2 play Wall; "
        "Cog.tags=1 Bee.tags=0 Cub.tags=0",
    ),
    (
        "B28",
        "p1 play X; p1 activate X; p1.rears=X p1.soldiers=",
        "p1 play X; p1 play Wall; p1 play Wall; p1 play Wall; p1 play Wall; p1 activate X; p1.soldiers=X",
    ),
    (
        "B30",
        "p2 place Eel; p2 place Rex; p1 play X; p2.soldiers=Rex p1.rears=Eel; next round; p1.rears=Eel; "
        "p1 destroy X; p2.soldiers=Eel,Rex p1.rears=",
        "p2 place Rex; p1 play X; p2.soldiers=Rex",
    ),
    (
        "B34",
        "p1 place Cog; p1 rest Cog; p1 store Cog; p2 place Bee; p2 store Bee; p2 place Cub; their clash; "
        "p2 attack Cub; p1 play X; p1.soldiers=Cog Cog.rested=false p2.rears=Bee; p1 counter Cog",
    ),
    (
        "B41",
        "p2 place X; p1 play Kill; p2.soldiers=X; p1 place God; next; p1 attack God; p2 counter X; "
        "p2.soldiers=",
    ),
    (
        "B47",
        "p1 place Cub; p1 place Cog; B8! p1 play X@2; p1 play X@1; X.zone=1; B8! p1 play X@1",
        "p2 place Cub; p1 place Cog; p1 place Cog; p1 place Cog; p1 place Cog; B8! p1 play X",
    ),
    (
        "B51",
        "p2 place Wall; p2 place Cog; p1 play X; offers=Wall,no; p1 choose Wall; p2.rears=",
        "p1 place Wall; p1 play X; p1 choose no; p1.rears=Wall",
        "p1 play X; p1.soldiers=X",
    ),
    (
        "YB21",
        "p2 place Rex; p1 place Cog; their clash; p1 play X; p2.soldiers= p2.known.hand=Rex p1.soldiers=Cog",
    ),
    ("TB11", "p2 place Rex; p1 play X; p2.soldiers= p2.hand=11 p1.hand=9"),
    (
        "NB19",
        "p1 place Cog; p2 place Bee; p2 place Cub; their clash; p1 play X; "
        "p1.soldiers= Bee.rested=true Cub.rested=true",
        "p1 place Cog; p2 place Bee; p2 place Cub; p2 place Rex; their clash; p1 play X; p1 choose Rex; "
        "G5! p1 choose Rex; p1 choose Bee; Cub.rested=false Rex.rested=true",
    ),
    (
        "TB05",
        "p2 place Cog; p1 play X; p1 choose heads; Cog.paralyzed=true",
        "p2 place Cog; p1 play X; p1 choose tails; Cog.paralyzed=false",
    ),
)
def test_a_card_of_the_wordings(card, script):
    play(card, script)
