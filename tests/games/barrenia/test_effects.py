"""Barrenia's effect sentences, played through. Card X bears the sentence under test."""

import pytest

from tests.games.table import barrenia, named, rear, row, soldier, spell

# From p1's Play Stage to a later stage.
THEIR_PLAY = "end; p2 scan Wall"
THEIR_CLASH = f"{THEIR_PLAY}; next"
MY_PLAY = "end; end; p1 scan Wall"
HELD = "p1 play Cog; p1 attach X on Cog"


def vessel(*lines):
    return row("vessel", *lines)


def fast(*lines):
    return spell(*lines, timing="Fast")


SAMPLES = [
    (soldier("When energized: gain 2 energy", cost=1), "end; p2 scan X", "p2.energy=3 stage=play"),
    (soldier("When energized: gain 2 energy", cost=1), "p1 play X", "p1.energy=3"),
    (
        spell("When played: chosen own soldier gets +2000 fury this turn"),
        "p1 play Cog; p1 play X; next; next",
        "stage=end p1.soldiers.0.fury=3000",
    ),
    (
        spell("When played: chosen own soldier gets +2000 fury this turn"),
        "p1 play Cog; p1 play X; end",
        "p1.soldiers.0.fury=1000",
    ),
    (
        soldier("When this wins a clash: this gets +1000 fury"),
        "p2 place Cub; p1 play X; next; p1 attack X; p2 counter Cub; end",
        "p1.soldiers.0.fury=2000",
    ),
    (
        soldier("When this wins a clash: this gets +1000 fury"),
        "p2 place X; p1 play Cub; next; p1 attack Cub; p2 counter X",
        "p2.soldiers.0.fury=2000",
    ),
    (
        soldier("When this wins a clash: this gets +1000 fury"),
        "p1 play X; next; p1 attack X; next",
        "p1.soldiers.0.fury=1000",
    ),
    (
        rear("Always: own Steampunk soldiers get +1000 fury"),
        "p2 place Cog; p1 play Cog; p1 play Bee; p1 play X",
        "p1.soldiers.0.fury=2000 p1.soldiers.1.fury=1000 p2.soldiers.0.fury=1000",
    ),
    (
        rear("Always: own Steampunk soldiers get +1000 fury"),
        "p1 play Cog; p1 play X; p1 destroy X",
        "p1.soldiers.0.fury=1000",
    ),
    (
        soldier("Always: if this has 6000 or more fury, this deals +1 damage", fury=5999),
        "p1 play X; next; p1 attack X; next",
        "p2.life=9",
    ),
    (
        soldier("Always: if this has 6000 or more fury, this deals +1 damage", fury=6000),
        "p2 place Cog; p1 play X; next; p1 attack X; p2 counter Cog",
        "p2.life=8",
    ),
    (spell("When played: deal 1 damage; draw 1 card"), "p1 play X", "p2.life=9 p1.hand=20 p1.deck=30"),
    (
        rear("When an enemy soldier attacks: if you have 3 or more Hive soldiers, deal 1 damage"),
        "p2 place X; p2 place Bee; p2 place Bee; p1 play Bee; next; p1 attack Bee",
        "p1.life=10",
    ),
    (
        rear("When an enemy soldier attacks: if you have 3 or more Hive soldiers, deal 1 damage"),
        "p2 place X; p2 place Bee; p2 place Bee; p2 place Bee; next; p1 attack ?",
        "p1.life=9 open=true",
    ),
    (
        rear("Activate: sacrifice chosen own soldier; paralyze chosen enemy soldier"),
        "p2 place Rex; p1 play Bee; p1 play X; p1 activate X",
        "p1.soldiers= p1.grave=1 p2.soldiers.0.paralyzed=true",
    ),
    (
        soldier("When this is destroyed: draw 1 card"),
        "p2 place Rex; p1 play X; next; p1 attack X; p2 counter Rex",
        "p1.hand=20",
    ),
    (soldier("When this is destroyed: draw 1 card"), "p1 play X; p1 sacrifice X", "p1.hand=19"),
    (
        soldier("Always: this cannot be countered"),
        "p2 place Rex; p1 play X; next; p1 attack X; p2 counter Rex",
        "B13",
    ),
    (
        soldier("When played: put 1 tag on chosen enemy soldier"),
        "p2 place Rex; p1 play X; end; end",
        "p2.soldiers.0.tags=1",
    ),
    (
        rear("Always: tagged enemy soldiers get -1000 fury"),
        "p2 place Rex; p2 place Cub; p2 place Cog; p2 tag Rex +2; p2 tag Cub +1; p1 play X",
        "p2.soldiers.0.fury=4000 p2.soldiers.1.fury=0 p2.soldiers.2.fury=1000",
    ),
    (
        spell("When played: destroy chosen tagged enemy soldier"),
        "p2 place Cog; p2 place Rex; p2 tag Rex +1; p1 play X",
        "p2.soldiers=Cog p2.grave=1 p2.life=10",
    ),
    (
        soldier("Activate: store this"),
        "p1 play X@3; p1 activate X",
        "p1.soldiers= p1.rears=X p1.rears.0.zone=3",
    ),
    (
        rear("Activate for 1 energy: release chosen stored soldier"),
        "p1 play Cog@3; p1 store Cog; p1 play X; p1 activate X",
        "p1.soldiers.0.zone=3 p1.rears=X p1.energy=3",
    ),
    (
        soldier("Always: if an own soldier is stored in this column, this gets +2000 fury"),
        "p1 play Cog; p1 store Cog; p1 play X; p1 play X",
        "p1.soldiers.0.fury=3000 p1.soldiers.1.fury=1000",
    ),
    (
        soldier("When played: imprison chosen enemy soldier"),
        "p2 place Rex@4; p1 play Wall; p1 play X",
        "p2.soldiers= p1.rears=Wall,Rex p1.rears.1.zone=2",
    ),
    (
        soldier("Always: this can counter while resting"),
        "p2 place X; p2 rest X; p1 play Cub; next; p1 attack Cub; p2 counter X",
        "p1.life=9",
    ),
    (
        soldier("When this blocks: deal 1 damage"),
        "p2 place X; p1 play Cub; next; p1 attack Cub; p2 counter X",
        "p1.life=8",
    ),
    (
        soldier("When this blocks: deal 1 damage"),
        "p2 place X; p1 play Cog; next; p1 attack Cog; p2 counter X",
        "p1.life=10",
    ),
    (
        soldier("Always: this can share a zone"),
        "p1 play Cog; p1 play X@1; p1 play X",
        "p1.soldiers.1.zone=1 p1.soldiers.2.zone=2",
    ),
    (
        soldier("Always: this counts as 2 soldiers", "When played: deal 1 damage for each own soldier"),
        "p1 play X",
        "p2.life=8",
    ),
    (
        spell("When played: gain 1 life for each own Flowuna soldier"),
        "p2 place Cub; p1 play Cub; p1 play Cub; p1 play Cog; p1 play X",
        "p1.life=12",
    ),
    (rear("At your end stage: gain 1 life"), "p1 play X; end; end", "p1.life=11"),
    (
        spell("When played: destroy chosen enemy rear"),
        "p2 place Wall; p2 place Cog; p2 store Cog; p1 play X",
        "p2.rears=Cog p2.grave=1",
    ),
    (vessel("Always: holder gets +2000 fury"), HELD, "p1.soldiers.0.fury=3000"),
    (vessel("When holder attacks: draw 1 card"), f"{HELD}; next; p1 attack Cog", "p1.hand=20 open=true"),
    (
        vessel("When holder leaves the field: lose 2 life"),
        f"{HELD}; p1 sacrifice Cog",
        "p1.life=8 p1.grave=1",
    ),
    (
        vessel("When holder leaves the field: lose 2 life"),
        f"{HELD}; end; end; p1 detach; p1 destroy Cog",
        "p1.life=10",
    ),
]

PRICE = "Activate: sacrifice chosen own soldier; deal 2 damage"
FULL_REARS = "p1 play Wall; p1 play Wall; p1 play Wall; p1 play Wall"
FULL_ROW = "p1 play Cog; p1 play Cog; p1 play Cog; p1 play Cog"
STUN = spell("When played: paralyze chosen soldier")

MECHANICS = [
    # A sacrifice is a price.
    (rear(PRICE), "p1 play X; p1 activate X", "B7"),
    (rear(PRICE), "p1 play X; p1 activate X on ?", "p2.life=8"),
    (rear(PRICE), "p1 play X; force p1 activate X", "p2.life=8"),
    (spell("When played: sacrifice chosen own soldier; deal 2 damage"), "p1 play X", "p2.life=10 p1.grave=1"),
    (
        rear("Activate: sacrifice chosen own soldier; sacrifice chosen own soldier"),
        "p1 play Cog; p1 play X; p1 activate X",
        "B7",
    ),
    # Once a turn for each ability of each copy, in the owner's Play Stage.
    (rear("Activate: deal 1 damage"), "p1 play X; p1 activate X; p1 activate X", "B7"),
    (rear("Activate: deal 1 damage"), "p1 play X; p1 play X; p1 activate X; p1 activate X", "p2.life=8"),
    (rear("Activate: deal 1 damage"), f"p1 play X; p1 activate X; {MY_PLAY}; p1 activate X", "p2.life=8"),
    (rear("Activate: deal 1 damage"), "p1 play X; next; p1 activate X", "B7"),
    (rear("Activate: deal 1 damage"), "p1 activate X", "B7"),
    (rear("Activate for 5 energy: deal 1 damage"), "p1 play X; p1 activate X", "B7"),
    (
        rear("Activate: deal 1 damage", "Activate: gain 1 life"),
        "p1 play X; p1 activate X ability=2",
        "p1.life=11 p2.life=10",
    ),
    (
        rear("Activate: deal 1 damage", "Activate: gain 1 life"),
        "p1 play X; p1 activate X; p1 activate X",
        "p1.life=11 p2.life=9",
    ),
    (
        rear("Activate for 2 energy: if you have 4 or more energy, deal 1 damage"),
        "p1 play X; p1 activate X",
        "p1.energy=2 p2.life=9",
    ),
    (rear("Activate: if you have 5 or less life, deal 1 damage"), "p1 play X; p1 activate X", "B7"),
    (
        vessel("Activate for 1 energy: holder gets +500 fury"),
        f"{HELD}; p1 activate X",
        "p1.soldiers.0.fury=1500",
    ),
    # Paralysis lasts until its owner's next turn has ended.
    (STUN, "p2 place Rex; p1 play X; next; p1 attack ?; p2 counter Rex", "B13"),
    (STUN, f"p2 place Rex; p1 play X; {THEIR_CLASH}; p2 attack Rex", "B12"),
    (STUN, "p2 place Rex; p1 play X; end; end", "p2.soldiers.0.paralyzed=false"),
    (STUN, f"p1 play Rex; p1 play X; {MY_PLAY}; next; p1 attack Rex", "B12"),
    (STUN, "p1 play Rex; p1 play X; end; end; end", "p1.soldiers.0.paralyzed=false"),
    # A stored Soldier is on the field, with its abilities, and doesn't fight.
    (soldier("Activate: store this"), "p1 play X; p1 activate X; next; p1 attack X", "B12"),
    (soldier("Activate: store this"), "p2 place X; p2 store X; next; p1 attack ?; p2 counter X", "B13"),
    (soldier("Activate: store this"), "p1 play Wall@3; p1 play X@3; p1 activate X", "p1.rears=X,Wall"),
    (soldier("Activate: store this"), f"{FULL_REARS}; p1 play X; p1 activate X", "p1.soldiers=X"),
    (soldier("When played: store this", cost=9), f"{FULL_REARS}; force p1 play X", "p1.soldiers=X"),
    (
        soldier("At your end stage: gain 1 life for each own soldier"),
        "p1 play X; p1 store X; end",
        "p1.life=11",
    ),
    (soldier("Activate: release this"), f"p1 play X; p1 store X; {FULL_ROW}; p1 activate X", "p1.rears=X"),
    (
        soldier("Activate: release this"),
        "p1 play X@2; p1 store X; p1 play Cog@2; p1 activate X",
        "p1.soldiers=X,Cog",
    ),
    (vessel("When holder leaves the field: lose 2 life"), f"{HELD}; p1 store Cog", "p1.life=10"),
    # An imprisoned one has left the field.
    (
        vessel("When holder leaves the field: lose 2 life"),
        f"{HELD}; p1 imprison Cog; p1 destroy Cog",
        "p1.life=8 p1.grave=1 p2.grave=0",
    ),
    (
        soldier("At your end stage: gain 1 life", "When this is destroyed: gain 5 life"),
        "p1 play X; p1 imprison X; end; p1 destroy X",
        "p1.life=10",
    ),
    (
        spell("When played: destroy soldiers; destroy own rears"),
        "p2 place Rex; p2 imprison Rex; p1 play X",
        "p1.rears=Rex",
    ),
    (
        spell("When played: destroy chosen imprisoned soldier"),
        "p2 place Rex; p2 imprison Rex; p1 play X",
        "p1.rears= p2.grave=1",
    ),
    (
        spell("When played: release chosen imprisoned soldier"),
        "p2 place Rex@4; p2 imprison Rex; p1 play X",
        "p2.soldiers=Rex p2.soldiers.0.zone=1",
    ),
    (
        spell("When played: release chosen stored soldier"),
        "p2 place Rex; p2 imprison Rex; p1 play X",
        "p1.rears=Rex",
    ),
    (
        spell("When played: if you have 1 or more imprisoned soldiers, deal 1 damage"),
        "p2 place Rex; p2 imprison Rex; p1 play X",
        "p2.life=9",
    ),
    (
        soldier("When played: imprison chosen enemy soldier"),
        f"p2 place Rex; {FULL_REARS}; p1 play X",
        "p2.soldiers=Rex",
    ),
    # Two in a zone.
    (soldier("Always: this can share a zone"), "p1 play X; p1 play Cog@1", "B8"),
    (soldier("Always: this can share a zone"), "p1 play X; p1 play X@1; p1 play X@1", "B8"),
    (
        soldier("Always: this can share a zone"),
        f"{FULL_ROW}; p1 play X; p1 play X",
        "p1.soldiers=Cog,X,Cog,X,Cog,Cog",
    ),
    (
        soldier("Always: this can share a zone"),
        "p2 place Rex; p1 play X; p1 play X@1; next; p1 attack X; p2 counter Rex; p1 attack X",
        "p1.soldiers=X open=true",
    ),
    (
        soldier("Always: this counts as 3 soldiers"),
        "p1 play X; p1 play X; p1 play X; p1 play X",
        "p1.soldiers=X,X,X,X",
    ),
    # An attacker that leaves its zone closes the attack.
    (
        fast("When played: destroy chosen enemy soldier"),
        "p1 play Rex; next; p1 attack Rex; p2 play X",
        "open=false p1.life=10 p2.life=10",
    ),
    (soldier("When this attacks: store this"), "p1 play X; next; p1 attack X", "open=false p2.life=10"),
    (
        soldier("When this counters: sacrifice this"),
        "p2 place X; p1 play Cub; next; p1 attack Cub; p2 counter X",
        "open=true p1.life=10",
    ),
    # Drawing for an effect never loses, and nothing goes below 0.
    (spell("When played: draw 99 cards"), "p1 play X", "p1.deck=0 p1.hand=50 winner=null"),
    (
        spell("When played: the opponent loses 9 energy; the opponent discards 99 cards"),
        "p1 play X",
        "p2.energy=0 p2.hand=0 p2.grave=20",
    ),
    (
        spell("When played: lose 10 life; gain 5 life; deal 10 damage"),
        "p1 play X",
        "winner=p2 p1.life=0 p2.life=10",
    ),
]

COMBINATIONS = [
    (
        soldier("When energized: deal 1 damage; lose 1 energy", cost=3),
        "end; p2 scan X",
        "p1.life=9 p2.energy=2",
    ),
    (
        soldier("When energized: if you have 1 or more Hive soldiers, gain 1 energy for each own soldier"),
        "p2 place Bee; p2 place Cog; end; p2 scan X",
        "p2.energy=2",
    ),
    (
        rear("When an own Hive soldier is energized: gain 1 life"),
        "p2 place X; end; p2 scan Bee",
        "p2.life=11",
    ),
    (
        rear("Always: Robot soldiers get +500 fury"),
        "p2 place Cog; p1 play Cog; p1 play X",
        "p1.soldiers.0.fury=1500 p2.soldiers.0.fury=1500",
    ),
    (
        rear("Always: enemy Mad soldiers get -500 fury; own Hive Union soldiers get +500 fury"),
        "p2 place Rex; p1 play Bee; p1 play X",
        "p1.soldiers.0.fury=1500 p2.soldiers.0.fury=4500",
    ),
    (
        soldier("Always: own Sea soldiers get +500 fury", species="Sea Serpent"),
        "p1 play X",
        "p1.soldiers.0.fury=1500",
    ),
    (
        soldier("Always: own Hive Queen soldiers get +500 fury", species="Hive Queen"),
        "p1 play X; p1 play Bee",
        "p1.soldiers.0.fury=1500 p1.soldiers.1.fury=1000",
    ),
    (
        soldier("Always: this gets +500 fury for each other own soldier"),
        "p1 play X; p1 play Cog; p1 play Cog",
        "p1.soldiers.0.fury=2000",
    ),
    (
        soldier("Always: if this has 1000 or more fury, it gets +500 fury"),
        "p1 play X",
        "p1.soldiers.0.fury=1500",
    ),
    (
        soldier("Always: if this has 1000 or less fury, this gets +3000 fury"),
        "p1 play X",
        "p1.soldiers.0.fury=4000",
    ),
    (
        soldier(
            "Always: if this has 3000 or more fury, this gets +1 fury",
            "Always: if this has 2000 or more fury, this gets +1000 fury",
            "Always: this gets +1000 fury",
        ),
        "p1 play X",
        "p1.soldiers.0.fury=3001",
    ),
    (
        soldier("Always: if you have 5 or less life, this cannot be countered"),
        "p2 place Rex; p1 play X; next; p1 attack X; p1 life -5; p2 counter Rex",
        "B13",
    ),
    (
        rear("Always: tagged enemy soldiers cannot attack"),
        "p2 place X; p1 play Rex; p1 tag Rex +1; next; p1 attack Rex",
        "B12",
    ),
    (
        rear("Always: enemy soldiers in this column cannot counter"),
        "p2 place Rex; p1 play X; next; p1 attack ?; p2 counter Rex",
        "B13",
    ),
    (
        rear("Always: own Beast soldiers can share a zone"),
        "p1 play X; p1 play Cog; p1 play Cub@1",
        "p1.soldiers.1.zone=1",
    ),
    (
        rear("Always: enemy soldiers deal -1 damage"),
        "p2 place X; next; p1 place Rex; p1 attack Rex; next",
        "p2.life=10",
    ),
    (
        rear("Always: own attacking soldiers get +500 fury"),
        "p2 place Cog; p1 play X; p1 play Cog; next; p1 attack Cog; p2 counter Cog",
        "p2.life=9 p1.soldiers.0.fury=1000",
    ),
    (
        vessel(
            "Always: holder counts as 3 soldiers",
            "Always: if you have 3 or more soldiers, holder gets +1 fury",
        ),
        HELD,
        "p1.soldiers.0.fury=1001",
    ),
    (
        vessel("When played: holder gets +500 fury this turn", "When this wins a clash: gain 1 life"),
        f"p2 place Cog; {HELD}; next; p1 attack Cog; p2 counter Cog",
        "p1.life=11",
    ),
    (
        vessel("When holder is destroyed: destroy own soldiers"),
        f"{HELD}; p1 play Bee; p1 destroy Cog",
        "p1.soldiers= p1.grave=2",
    ),
    (
        soldier("When this attacks: this gets +1000 fury this turn"),
        "p2 place Cog; p1 play X; next; p1 attack X; p2 counter Cog",
        "p2.soldiers=",
    ),
    (
        soldier("When this counters: this gets +9000 fury this turn"),
        "p2 place X; p1 play Rex; next; p1 attack Rex; p2 counter X",
        "p1.soldiers=",
    ),
    (
        soldier("When this hits: the opponent discards 1 card; ready this"),
        "p1 play X; next; p1 attack X; p1 attack X; next",
        "p2.life=8 p2.hand=18",
    ),
    (
        soldier("When this loses a clash: if this has 1000 or more fury, gain 3 life"),
        "p2 place Rex; p1 play X; next; p1 attack X; p2 counter Rex",
        "p1.life=12",
    ),
    (
        rear("When an enemy soldier attacks: put 1 tag on it; it gets -1000 fury this turn"),
        "p2 place X; p1 play Rex; next; p1 attack Rex",
        "p1.soldiers.0.tags=1 p1.soldiers.0.fury=4000",
    ),
    (
        rear("When an enemy soldier is played: if it has 3000 or more fury, sacrifice this; destroy it"),
        "p2 place X; p1 play Cog; p1 play Rex",
        "p1.soldiers=Cog p2.rears=",
    ),
    (
        soldier("When another own soldier is played: gain 1 life"),
        "p1 play X; p1 play Cog; p1 play Wall",
        "p1.life=11",
    ),
    (
        soldier("When an own soldier is destroyed: gain 1 life", "Activate: destroy all soldiers"),
        "p1 play X; p1 play Cog; p2 place Cog; p1 activate X",
        "p1.life=12 p2.soldiers=",
    ),
    (rear("When you take damage: draw 1 card"), "p2 place X; next; p1 attack ?; next", "p2.hand=21"),
    (rear("When the opponent attacks: gain 1 energy"), "p2 place X; next; p1 attack ?", "p2.energy=5"),
    (
        rear("At your reset stage: gain 2 energy", "At your draw stage: draw 1 card"),
        f"p1 play X; {MY_PLAY}",
        "p1.energy=2 p1.hand=21",
    ),
    (
        rear("At the opponent's clash stage: rest enemy soldiers"),
        "p2 place X; p1 play Rex; next; p1 attack Rex",
        "B12",
    ),
    (rear("At each end stage: deal 1 damage"), "p1 play X; end; end", "p2.life=8"),
    (
        rear("When this leaves the field: draw 1 card", duration="Linger 1"),
        "p1 play X; end; end; end",
        "p1.rears= p1.deck=28",
    ),
    (spell("When played: destroy chosen rear"), "p2 place Wall; p1 play X", "p2.rears= question=null"),
    (
        spell("When played: destroy any enemy soldier"),
        "p2 place Cog; p2 place Rex; p1 play X; next",
        "p2.soldiers=Rex",
    ),
    (
        spell("When played: return chosen enemy soldier with 2000 or less fury to hand"),
        "p2 place Rex; p2 place Cog; p1 play X",
        "p2.soldiers=Rex p2.hand=21",
    ),
    (
        spell("When played: put 2 tags on each enemy soldier; deal 1 damage for each tag on enemy soldiers"),
        "p2 place Rex; p2 place Cog; p1 play X",
        "p2.life=6",
    ),
    (
        spell("When played: if an enemy soldier has 2 or more tags, deal 1 damage"),
        "p2 place Rex; p2 place Cog; p2 tag Rex +1; p2 tag Cog +1; p1 play X",
        "p2.life=10",
    ),
    (
        spell("When played: destroy enemy soldiers with 2 or more tags"),
        "p2 place Rex; p2 place Cog; p2 tag Rex +2; p2 tag Cog +1; p1 play X",
        "p2.soldiers=Cog",
    ),
    (
        spell("When played: chosen own soldier gets +100 fury for each card in hand this turn; ready it"),
        "p1 play Cog; p1 rest Cog; p1 play X",
        "p1.soldiers.0.fury=2800 p1.soldiers.0.rested=false",
    ),
    (
        spell("When played: if there are no enemy soldiers and you have exactly 10 life, deal 3 damage"),
        "p1 play X",
        "p2.life=7",
    ),
    (
        fast("When played: chosen attacking soldier gets -4500 fury this turn"),
        "p2 place Cog; p1 play Cog; p1 play Rex; next; p1 attack Rex; p2 play X; p2 counter Cog",
        "p1.soldiers=Cog",
    ),
    (
        rear("Activate: destroy chosen imprisoned soldier", "Activate: imprison chosen enemy soldier"),
        "p2 place Cog; p1 play X; p1 activate X",
        "p1.rears=X,Cog",
    ),
    (
        rear("Activate: rest chosen own soldier", "Activate: destroy chosen enemy soldier"),
        "p2 place Rex; p1 play Cog; p1 play X; p1 activate X on Rex",
        "p2.soldiers= p1.soldiers.0.rested=false",
    ),
]


@pytest.mark.parametrize(("card", "script", "wanted"), named(SAMPLES + MECHANICS + COMBINATIONS))
def test_a_card_does_what_it_says(card, script, wanted):
    assert barrenia(X=card).outcome(script, wanted) == wanted
