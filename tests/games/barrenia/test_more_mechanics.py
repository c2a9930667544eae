"""Counters, being spared, moving along a row and further prices, with results worked out from the text."""

from tests.games.barrenia.playing import cases, fast, play, vessel
from tests.games.table import rear, soldier, spell

ATTACK = "p1 play X; next; p1 attack X"


@cases(
    (
        soldier(
            "At the start of your turn, put a heat counter on this.",
            "This gets +500 Fury for each heat counter on it.",
            "Remove 2 heat counters from this: Draw a card.",
        ),
        "p1 play X; next round; X.fury=1500; B7! p1 activate X; next round; X.fury=2000; "
        "given p1.hand=3; p1 activate X; X.fury=1000 p1.hand=4",
        "p1 play X; p1 counters X +3 name=Heat; says 3 heat counters; X.fury=2500; p1 counters X -9"
        " name=heat; X.fury=1000",
    ),
    (
        rear(
            "This enters with 3 charge counters.",
            "Sacrifice this: Gain 1 Life for each charge counter on this.",
        ),
        "p1 play X; p1 activate X; p1.life=13",
    ),
    (
        spell("Remove all tags from enemy Soldiers. Gain 1 Life for each tag removed."),
        "p2 place Rex; p2 place Cog; p2 tag Rex +3; p1 play X; p1.life=13",
    ),
)
def test_counters(card, script):
    play(card, script)


@cases(
    (
        soldier("If this would be destroyed, you may discard a card instead."),
        f"p2 place Rex; {ATTACK}; p2 counter Rex; p1 choose yes; p1.soldiers=X p1.hand=8 p1.life=9",
        f"p2 place Rex; {ATTACK}; p2 counter Rex; p1 choose no; p1.soldiers= p1.hand=9 p1.life=9",
        "p1 play X; p1 play Kill; p1 choose yes; p1.soldiers=X",
        "p1 play X; given p1.hand=1; p1 play Kill; p1.soldiers=",
        "p1 play X; p1 destroy X; p1.soldiers=",
    ),
    (
        vessel("The first time the holder would be destroyed each turn, it is not destroyed."),
        "held; p1 play Kill; p1.soldiers=Cog; p1 play Kill; p1.soldiers=",
    ),
    (
        soldier("When this wins a Battle Clash, imprison the losing Soldier instead of destroying it."),
        f"p2 place Cub; {ATTACK}; p2 counter Cub; says is imprisoned; p2.grave=0 p2.life=9",
        f"p2 place Rex; {ATTACK}; p2 counter Rex; p1.soldiers=",
    ),
    (
        soldier("Play: Imprison an enemy. Last Breath: Release it."),
        "p2 place Rex; p1 play X; p2.soldiers=; p1 destroy X; p2.soldiers=Rex",
    ),
    (
        soldier("This can't be removed from the field by your opponent's effects."),
        "p1 play X; their play; p2 play Kill; p1.soldiers=X",
        "p1 play X; p1 play Kill; p1.soldiers=",
    ),
    (
        soldier("This can't be targeted by enemy Rears."),
        "p1 play X; their play; p2 play Kill; p1.soldiers=X",
    ),
    (
        soldier("When this is targeted by your opponent's effects, draw a card."),
        "p1 play X; their play; p2 play Kill; p1.hand=10",
        "p1 play X; p1 play Kill; p1.hand=8",
    ),
    (
        soldier("You take no damage from Clashes involving this card."),
        f"p2 place Rex; {ATTACK}; p2 counter Rex; p1.life=10 p1.soldiers=",
    ),
    (
        rear("The first time you would take damage each turn, prevent 1 of that damage."),
        "p1 play X; their play; p2 play Zap; p1.life=8; p2 play Zap; p1.life=5",
    ),
)
def test_being_spared(card, script):
    play(card, script)


@cases(
    (
        soldier("Once per turn, move this to an adjacent empty zone."),
        "p1 play X@2; p1 activate X; offers=1,3; p1 choose 3; X.zone=3",
        "p1 play X@1; p1 activate X; X.zone=2",
    ),
    (
        spell("Switch one of your Soldiers with one of your stored Soldiers."),
        "p1 place Cog; p1 store Cog; p1 place Rex; p1 play X; says Cog moves to zone 1; says Rex"
        " moves to rear 1",
    ),
    (
        soldier("To Summon this, sacrifice a Soldier."),
        "B7! p1 play X; p1 place Cog; p1 play X; p1.soldiers=X",
    ),
    (
        soldier("As an additional cost to play this, discard a card."),
        "given p1.hand=1; B7! p1 play X; given p1.hand=2; p1 play X; p1.hand=0",
    ),
    (
        soldier("When you play this from your hand, draw a card."),
        "p1 play X; p1.hand=10",
    ),
    (
        rear("The first Robot you play each turn costs 1 less."),
        "p1 play X; given p1.energy=5; p1 play Cog; p1.energy=5; p1 play Cog; p1.energy=4",
    ),
    (
        rear("Your opponent can only attack with 1 Soldier each turn."),
        "p1 play X; p2 place Cog; p2 place Bee; their clash; p2 attack Cog; next; B12! p2 attack Bee;"
        " p1.life=9",
    ),
    (
        soldier("When this counters, Paralyze the attacking Soldier at the end of that Clash.", fury=5000),
        "p1 play X; p2 place Rex; their clash; p2 attack Rex; p1 counter X; says Rex is paralyzed",
    ),
    (
        fast("Target countering Soldier gets +5000 Fury for this Clash."),
        "p1 place Cog; p2 place Rex; their clash; p2 attack Rex; p1 play X; p1 counter Cog;"
        " p2.soldiers= Cog.fury=1000",
    ),
    (
        soldier("This deals 2 extra damage in a Direct Clash.", fury=5000),
        f"{ATTACK}; next; p2.life=7",
        f"p2 place Cog; {ATTACK}; p2 counter Cog; p2.life=9",
    ),
    (
        {"X": rear("Resting Soldiers lose all abilities."), "Lord": soldier("This gets +1000 Fury.")},
        "p1 play X; p1 place Lord; Lord.fury=2000; p1 rest Lord; Lord.fury=1000; p1 ready Lord;"
        " Lord.fury=2000",
    ),
    (
        rear("At the end of your turn, if you have an imprisoned Soldier in your Rear Zones, gain 1 Life."),
        "p1 play X; p2 place Rex; p2 imprison Rex; end; p1.life=11",
        "p1 play X; p1 place Rex; p1 imprison Rex; end; p1.life=10",
    ),
    (
        spell("Flip a coin until you get tails. Gain 2 Life for each heads."),
        "p1 play X; p1 choose 3; p1.life=16",
        "luck 0.8; p1 play X; p1 choose roll; p1.life=14",
    ),
)
def test_places_prices_and_limits(card, script):
    play(card, script)


@cases(
    (
        soldier("At the start of your turn, pay 30 Energy or sacrifice this Soldier."),
        "p1 play X; their play; end; p1.grave=1",
    ),
    (
        spell("Discard 2 cards or lose 3 Life."),
        "given p1.hand=2; p1 play X; p1.life=7 p1.hand=1",
    ),
    (spell("Each player sacrifices a Soldier."), "p2 place Rex; p1 play X; p2.grave=1"),
    (
        spell("A Soldier gets +2000 Fury and another Soldier gets -500 Fury this turn."),
        "p1 place Rex; p1 place Eel; p1 play X; p1 choose Rex; Rex.fury=7000 Eel.fury=2500",
    ),
    (
        spell("Choose one of your Soldiers. Destroy all other Soldiers."),
        "p1 place Rex; p1 place Eel; p2 place Cog; p1 play X; p1 choose Rex; p1.soldiers=Rex p2.grave=1",
    ),
    (
        fast("Return the attacker to its owner's hand. Gain Life equal to its Cost."),
        "p2 place Rex; their clash; p2 attack Rex; p1 play X; p1.life=15",
    ),
    (soldier("Whenever you play a Soldier, gain 1 Life."), "p1 play X; p1.life=10; p1 play Cog; p1.life=11"),
    (
        spell("If you played a card this turn, gain 1 Life."),
        "next round; p1 play X; p1.life=10; p1 play X; p1.life=11",
    ),
    (
        soldier("When this attacks, after this Clash, destroy this card."),
        f"{ATTACK}; next; p2.life=9 p1.grave=1",
    ),
    (
        soldier("When this dies, if it had a Tag on it, gain 1 Life."),
        "p1 play X; p1 tag X +1; p1 play Kill; p1.life=11",
    ),
    (
        spell("Return a friendly Soldier to your hand. It costs 2 less."),
        "p1 place Rex; p1 play X; given p1.energy=5; p1 play Rex; p1.energy=2",
    ),
)
def test_the_card_and_the_price_are_the_ones_meant(card, script):
    play(card, script)


@cases(
    (
        soldier("If another Soldier you control would be destroyed, you may sacrifice a Rear instead."),
        "p1 play X; p1 place Cog; their play; p2 play Kill on Cog; p1 choose yes; p1.soldiers=X",
        "p1 play X; p1 place Cog; p1 place Wall; their play; p2 play Kill on Cog; p1 choose yes;"
        " p1.soldiers=X,Cog",
    ),
    (
        vessel("When the holder leaves the field, you can't attach this Vessel during your next turn."),
        "held; p1 place Rex; their play; p2 play Kill on Cog; my play; B7! p1 attach X on Rex; next round; "
        "p1 attach X on Rex",
    ),
    (
        {"X": soldier("This can't be tagged."), "Y": spell("Tag all Soldiers.")},
        "p1 play X; p1 place Cog; p1 play Y; X.tags=0 Cog.tags=1",
    ),
    (
        spell("Summon a Dinosaur from your Grave Pile or Pay Pile. It gets +1000 Fury."),
        "given p1.grave=Rex p1.pay=Cog; p1 play X; p1 choose 1; Rex.fury=6000",
    ),
    (
        soldier("This Soldier's Successful Clashes deal 2 additional damage.", fury=4000),
        f"p2 place Cog; {ATTACK}; p2 counter Cog; p2.life=7",
        f"{ATTACK}; next; p2.life=9",
    ),
    (
        vessel("If the holder leaves the field, you get 2 less Energy in your next Energize Stage."),
        "held; their play; p2 play Kill; my play; p1.energy=7; next round; p1.energy=9",
    ),
)
def test_what_is_barred_spared_or_fetched(card, script):
    play(card, script)


@cases(
    (
        soldier("If you control a Robot, this costs 0.", cost=4),
        "p1 place Cog; p1 play X; p1.energy=20",
        "p1 play X; p1.energy=16",
    ),
    (
        spell("The next Soldier you play this turn is free.", cost=0),
        "p1 play X; p1 play Rex; p1.energy=20; p1 play Rex; p1.energy=15",
    ),
    (
        rear("Your Dinosaurs cost 2.", cost=0),
        "p1 play X; p1 play Rex; p1.energy=18; p1 play Eel; p1.energy=15",
    ),
    (
        rear("Your Soldiers cost 2 less, to a minimum of 1.", cost=0),
        "p1 play X; p1 play Jay; p1.energy=19; p1 play Rex; p1.energy=16; p1 play X; p1 play Eel;"
        " p1.energy=15",
    ),
    (
        spell("Return a friendly Soldier to your hand. It costs 2 less.", cost=0),
        "p1 place Rex; p1 play X; p1 play Rex; p1.energy=17; p1 play Rex; p1.energy=12",
    ),
)
def test_a_cost_that_is_set_or_has_a_floor(card, script):
    play(card, script)
