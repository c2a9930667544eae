"""Which cards and which events a card's text reaches. Each result was worked out from the text."""

from tests.games.barrenia.playing import cases, play, vessel
from tests.games.table import rear, soldier, spell


@cases(
    (
        spell("Enemy Soldiers can't attack next turn."),
        "p1 play X; their play; p2 play Cog; next; B12! p2 attack Cog; my play; their clash; p2 attack Cog",
        "p1 play X; p1 play Cog; next; p1 attack Cog",
    ),
    (
        spell("Until your next turn, enemy Soldiers must attack if able."),
        "p1 play X; their play; p2 play Cog; next; B12! end",
    ),
    (
        spell("Until your next turn, Soldiers with 2000 or more Fury can't attack."),
        "p1 play X; their play; p2 play Rex; p2 play Cog; next; B12! p2 attack Rex; p2 attack Cog",
    ),
    (
        {
            "X": spell("Until your next turn, Soldiers with 2000 or more Fury can't attack."),
            "Flag": rear("Your Soldiers get +1000 Fury."),
        },
        "p1 play X; their play; p2 play Cog; p2 play Flag; next; B12! p2 attack Cog",
    ),
    (
        spell("During your next turn, your Soldiers can't be countered."),
        "p2 place Rex; p1 play X; next round; p1 play Cog; next; p1 attack Cog; B13! p2 counter Rex",
    ),
    (
        vessel("Curse: Your Soldiers cannot attack until the end of your next turn."),
        "held; their play; p2 play Kill; my play; p1 play Bee; next; B12! p1 attack Bee",
    ),
    (
        spell("Your Soldiers get +1000 Fury until your next turn."),
        "p1 place Cog; p1 play X; p1 play Bee; Cog.fury=2000 Bee.fury=1000",
    ),
    (
        spell("When played: own soldier cannot attack this turn"),
        "p1 place Cog; p1 play X; p1 play Bee; next; B12! p1 attack Cog; p1 attack Bee",
    ),
)
def test_a_rule_for_a_later_turn_binds_soldiers_that_arrive(card, script):
    play(card, script)


@cases(
    (
        soldier("When this Soldier is destroyed, Summon another Soldier from your Grave Pile."),
        "p1 play X; p1 play Kill; p1.soldiers=",
        "given p1.grave=Cog; p1 play X; p1 play Kill; p1.soldiers=Cog",
        "given p1.grave=X; p1 play X; p1 play Kill; p1.soldiers=X",
    ),
    (
        soldier("When this Soldier is destroyed, gain 1 Life for each other Soldier in your Grave Pile."),
        "given p1.grave=Cog,X; p1 play X; p1 play Kill; p1.life=12",
    ),
    (
        soldier(
            "When this card is sent to the Pay Pile, put a different card from your Pay Pile into your hand."
        ),
        "their play; end; given p1.pay=Cog; p1 scan X; says Cog to P1's hand",
    ),
)
def test_another_card_in_a_pile_is_not_this_one(card, script):
    play(card, script)


@cases(
    (
        soldier("Remove 2 tags from an enemy Soldier: Draw a card."),
        "p2 place Cog; p2 place Jay; p2 tag Cog +1; p2 tag Jay +2; p1 play X; p1 activate X;"
        " Cog.tags=1 Jay.tags=0 p1.hand=10",
        "p2 place Cog; p2 tag Cog +1; p1 play X; B7! p1 activate X",
    ),
    (
        soldier("Remove all tags from an enemy Soldier: Draw a card."),
        "p2 place Cog; p2 place Jay; p2 tag Jay +2; p1 play X; p1 activate X; Jay.tags=0 p1.hand=10",
    ),
    (
        soldier("Pay 1 Energy: Store or release this Soldier."),
        "p1 play X; p1 activate X; says is stored; next round; p1 activate X; says is released",
    ),
)
def test_only_what_can_be_done_is_offered(card, script):
    play(card, script)


@cases(
    (
        rear("Enemy Soldiers can't counter your Robots."),
        "p2 place Rex; p1 place Cog; p1 play X; next; p1 attack Cog; B13! p2 counter Rex",
        "p2 place Rex; p1 place Bee; p1 play X; next; p1 attack Bee; p2 counter Rex",
    ),
    (
        spell("Target enemy Soldier can't counter your Robots this turn."),
        "p2 place Rex; p1 play X; p1 place Cog; next; p1 attack Cog; B13! p2 counter Rex",
    ),
    (
        rear("Enemy Soldiers have 3000 Fury."),
        "p2 place Cog; p2 place Rex; p1 play X; p1 play X; Cog.fury=3000 Rex.fury=3000",
    ),
)
def test_what_one_card_says_of_others(card, script):
    play(card, script)


@cases(
    (
        spell("If a tagged Soldier was destroyed this turn, gain 3 Life."),
        "p2 place Cog; p2 tag Cog +1; p1 play Kill; p1 play X; p1.life=13; next round; p1 play X; p1.life=13",
        "p2 place Cog; p1 play Kill; p1 play X; p1.life=10",
    ),
    (
        spell("If a token was destroyed this turn, gain 3 Life."),
        "p2 token; p1 play Kill; p1 play X; p1.life=13",
    ),
    (
        spell("If a Soldier with 3000 or more Fury was destroyed this turn, gain 3 Life."),
        "p2 place Cog; p2 boost Cog fury +3000; p1 play Kill; p1 play X; p1.life=13",
    ),
)
def test_a_card_that_has_left_is_remembered_as_it_was(card, script):
    play(card, script)


@cases(
    (
        rear("Whenever you draw a card, gain 1 Life."),
        "p1 play X; their play; p1.life=10; my play; p1.life=12",
    ),
    (
        rear("Whenever you draw a card, gain 1 Life. This triggers only once each turn."),
        "p1 play X; next round; p1.life=11",
    ),
    (
        rear("Whenever you discard a card, gain 1 Life.", "Pay 1 Energy: Discard 2 cards."),
        "p1 play X; p1 activate X; p1.life=12",
    ),
)
def test_each_card_drawn_or_discarded_triggers(card, script):
    play(card, script)


@cases(
    (
        spell("Each player loses 10 Life."),
        "p1 play X; winner=draw",
        "p2 life +1; p1 play X; winner=p2",
    ),
    (
        spell("Each player takes 10 damage."),
        "p2 modify endures +1; p1 play X; winner=p2",
        "p1 modify endures +1; p1 play X; winner=p1",
    ),
)
def test_both_players_fall_at_once(card, script):
    play(card, script)


@cases(
    (
        soldier("If you have no other cards in your hand, this card costs 0.", cost=4),
        "given p1.hand=1; p1 play X; p1.energy=20",
        "given p1.hand=X; p1 play X; p1.energy=20",
        "given p1.hand=2; p1 play X; p1.energy=16",
        "given p1.hand=X,?; p1 play X; p1.energy=16",
    ),
    (
        soldier("Sacrifice a Robot and sacrifice another Soldier: Draw 2 cards."),
        "p1 place Cog; p1 play X; B7! p1 activate X; p1 place Bee; p1 activate X; p1.soldiers=X p1.hand=11",
    ),
)
def test_no_card_counts_twice_toward_a_cost(card, script):
    play(card, script)


@cases(
    (
        soldier(
            "On play: You may pay any amount of Energy. It gets +1000 Fury for each Energy paid this way."
        ),
        "p1 play X; says how much Energy, from 0 to 20; p1 choose 2; X.fury=3000 p1.energy=18",
        "p1 play X; p1 choose 0; X.fury=1000 p1.energy=20",
        "given p1.energy=0; p1 play X; X.fury=1000",
    ),
)
def test_an_amount_to_pay_is_one_question(card, script):
    play(card, script)


@cases(
    (
        {
            "X": rear("Whenever you play a Soldier, gain 1 Life."),
            "Nest": spell("Create a 1000 Fury Drone token."),
        },
        "p1 play X; p1 play Nest; p1.life=10; p1 play Cog; p1.life=11",
    ),
    (
        {
            "X": rear("The next time your opponent plays a Soldier, they lose 2 Life."),
            "Raze": spell("Destroy an enemy Rear."),
        },
        "p1 play X; their play; p2 play Cog; p2.life=8; p2 play Bee; p2.life=8",
        "p1 play X; their play; p2 play Raze; p2 play Cog; p2.life=10",
    ),
    # These matches have a hand limit of 99.
    (rear("Your maximum hand size is 3."), "p1 play X; their play; p1.hand=3"),
    (
        {"X": rear("Your maximum hand size is 3."), "Shelf": rear("Your hand limit is increased by 2.")},
        "p1 play X; p1 play Shelf; their play; p1.hand=5",
    ),
)
def test_a_rear_does_no_more_than_it_says(card, script):
    play(card, script)
