"""Each mechanic alone and with others, on model-written cards, with results worked out from their text."""

from tests.games.barrenia.playing import cases, fast, play, vessel
from tests.games.table import rear, soldier, spell


@cases(
    (
        spell("You may discard 2 cards. If you do, destroy an enemy Soldier. Otherwise, gain 1 Life."),
        "p2 place Rex; p1 play X; p1 choose yes; p1.hand=7 p2.soldiers= p1.life=10",
        "p2 place Rex; p1 play X; p1 choose no; p1.hand=9 p2.soldiers=Rex p1.life=11",
        "p2 place Rex; given p1.hand=2; p1 play X; p1.hand=1 p2.soldiers=Rex p1.life=11",
    ),
    (
        soldier("Rest this Soldier and pay 2 Life: Draw 2 cards."),
        "p1 play X; p1 activate X; X.rested=true p1.life=8 p1.hand=11",
        "p1 play X; p1 rest X; B7! p1 activate X",
        "p1 play X; given p1.life=1; B7! p1 activate X",
    ),
    (
        rear("Sacrifice 2 Soldiers: Destroy all enemy Soldiers."),
        "p1 play X; p1 place Cog; p2 place Rex; B7! p1 activate X; p1 place Bee; p1 activate X; "
        "p1.soldiers= p2.soldiers=",
    ),
    (
        soldier("Remove 2 Tags from an enemy Soldier: Destroy it."),
        "p1 play X; p2 place Rex; p2 tag Rex +1; B7! p1 activate X; p2 tag Rex +1; p1 activate X; "
        "p2.soldiers=",
    ),
    (
        spell("Your opponent takes 2 damage unless they discard a card."),
        "p1 play X; asks=p2; says X: P2 discards 1 card?; p2 choose yes; p2.life=10 p2.hand=9",
        "p1 play X; p2 choose no; p2.life=8",
        "given p2.hand=0; p1 play X; p2.life=8",
    ),
    (
        spell("Your opponent sacrifices a Soldier."),
        "p2 place Rex; p2 place Cog; p2 boost Cog untargetable +1; p1 play X; asks=p2; says a "
        "friendly Soldier; p2 choose Cog; "
        "p2.soldiers=Rex",
    ),
    (
        rear("Once per turn, when an enemy Soldier is destroyed, you may draw a card."),
        "p1 play X; p2 place Cog; p2 place Bee; p2 place Cub; p2 destroy Cog; p1 choose no; p2 destroy Bee; "
        "p1 choose yes; p2 destroy Cub; p1.hand=10",
    ),
    (
        spell("Flip a coin. If heads, choose one: Deal 3 damage to your opponent; or gain 1 Life."),
        "p1 play X; p1 choose heads; p1 choose 1; p2.life=7 p1.life=10",
        "p1 play X; p1 choose heads; p1 choose 2; p2.life=10 p1.life=11",
        "p1 play X; p1 choose tails; p2.life=10 p1.life=10",
    ),
)
def test_choices_and_prices(card, script):
    play(card, script)


@cases(
    (
        spell("Roll a die. Destroy an enemy Soldier with Cost equal to or less than the result."),
        "p2 place Jay; p2 place Rex; p1 play X; p1 choose 4; p2.soldiers=Rex",
        "p2 place Jay; p1 play X; luck 0.1; p1 choose roll; says rolled 1; p2.soldiers=Jay",
        "p1 play X; G5! p1 choose 7; G5! p1 choose 0; p1 choose 6",
    ),
    (
        spell("Flip 3 coins. Deal 1 damage to your opponent for each heads."),
        "p1 play X; p1 choose 2; p2.life=8",
        "p1 play X; luck 0.1; p1 choose roll; p2.life=7",
        "p1 play X; luck 0.9; p1 choose roll; p2.life=10",
    ),
    (
        soldier(
            "When this Soldier attacks, roll a d6. It gets +1000 Fury times the result until the "
            "end of this Clash."
        ),
        "p1 play X; p2 place Eel; next; p1 attack X; p1 choose 3; p2 counter Eel; p2.soldiers= X.fury=1000",
    ),
    (
        soldier("When this Soldier counters, flip a coin. If heads, negate the attack."),
        "p2 place X; p1 place Rex; next; p1 attack Rex; p2 counter X; p2 choose heads; "
        "open=false p2.life=10 p2.soldiers=X Rex.rested=true",
        "p2 place X; p1 place Rex; next; p1 attack Rex; p2 counter X; p2 choose tails; p2.life=9 "
        "p2.soldiers=",
    ),
)
def test_coins_and_dice(card, script):
    play(card, script)


@cases(
    (
        spell("Destroy the enemy Soldier with the highest Fury."),
        "p2 place Jay; p2 place Rex; p1 place God; p1 play X; p2.soldiers=Jay p1.soldiers=God",
        "p2 place Cog; p2 place Bee; p2 place Cub; p1 play X; offers=Cog,Bee; p1 choose Bee; "
        "p2.soldiers=Cog,Cub",
    ),
    (
        soldier("When this Soldier is Summoned, destroy an enemy Soldier with less Fury than it.", fury=3000),
        "p2 place Eel; p2 place Jay; p1 play X; p2.soldiers=Eel",
    ),
    (
        spell("Deal X damage to your opponent.", cost="X"),
        "p1 play X; p1 choose 4; p2.life=6 p1.energy=16",
        "given p1.energy=2; p1 play X; G5! p1 choose 3; p1 choose 0; p2.life=10",
    ),
    (
        soldier(
            "When Summoned, put X Tags on this Soldier.\nThis Soldier gets +1000 Fury for each Tag on it.",
            cost="X",
        ),
        "p1 play X; p1 choose 3; X.tags=3 X.fury=4000",
    ),
    (
        soldier("Whenever this Soldier deals damage, gain that much Life."),
        "p1 play X; p1 boost X damage +2; p2 prevent 1; next; p1 attack X; next; p2.life=8 p1.life=12",
    ),
    (
        spell("Your opponent loses half their Life, rounded up."),
        "given p2.life=7; p2 prevent 0; p1 play X; p2.life=3",
    ),
    (
        spell("Sacrifice a Soldier. Gain Energy equal to its Cost."),
        "p1 place Rex; p1 play X; p1.energy=25",
        "p1 play X; p1.energy=20",
    ),
    (
        soldier("This Soldier gets +1000 Fury for every 2 cards in your Grave Pile."),
        "given p1.grave=Cog,?,?; p1 play X; X.fury=2000; p1 discard 1; X.fury=3000",
    ),
    (
        soldier("This Soldier gets +1000 Fury for each Robot in your Grave Pile."),
        "given p1.grave=Cog,Bee; p1 play X; p2 place Eel; next; p1 attack X; never unscanned; p2 counter Eel",
        "given p1.grave=Cog,?,?; p1 play X; p2 place Eel; next; p1 attack X; says unscanned cards aren't; "
        "p2 counter Eel; open=true; p1 identify Cog grave; p1 identify Cog grave; p2.soldiers= p2.life=9",
        "given p1.grave=?; p1 play X; p1 place Cog; p2 place Eel; next; p1 attack Cog; p2 counter Eel; "
        "open=false",
    ),
    (
        spell("Gain 1 Life for each Robot in your Grave Pile."),
        "given p1.grave=Cog,?,?; p1 play X; p1 choose 2; p1.life=12",
    ),
)
def test_choosing_and_amounts(card, script):
    play(card, script)


@cases(
    (
        spell("Return a card from your Pay Pile to your hand."),
        "given p1.pay=Rex,Gold; p1 play X; p1 choose Rex; p1.known.hand=Rex p1.known.pay=Gold",
        "given p1.pay=?; p1 play X; p1.pay=0 p1.hand=10",
    ),
    (
        spell("Summon a Soldier with Cost 3 or less from your deck, then put it in Rest Stance."),
        "p1 play X; G5! p1 choose Rex; p1 scan Eel; Eel.rested=true p1.deck=29 p1.energy=20",
        "p1 play X; p1 choose ?; p1.deck=29 p1.soldiers=",
    ),
    (
        spell("Summon a Soldier from your opponent's Grave Pile. Destroy it at the end of the turn."),
        "given p2.grave=Rex; p1 play X; p1.soldiers=Rex p2.grave=0; end; p1.soldiers= p2.known.grave=Rex",
    ),
    (
        spell(
            "Reveal the top card of your deck. If it is a Soldier, Summon it. Otherwise, put it in "
            "the Grave Pile."
        ),
        "given p1.hand=X p1.deck=Rex; dealt; p1 play X; p1.soldiers=Rex",
        "given p1.hand=X p1.deck=Gold; dealt; p1 play X; p1.rears= p1.known.grave=Gold,X",
        "p1 play X; p1 choose yes; p1 scan Rex; p1.soldiers=Rex p1.deck=29",
    ),
    (
        soldier("When this Soldier is destroyed, return it to your hand at the end of the turn."),
        "p1 play X; p1 destroy X; p1.known.grave=X; end; p1.known.hand=X p1.grave=0",
        "p1 play X; p1 destroy X; p1 put X deck from=grave; end; p1.hand=9 p1.deck=31",
    ),
    (
        spell("Put an enemy Soldier on top of its owner's deck."),
        "p2 place Rex; p1 play X; p2.deck=31; end; next; p2.known.hand=Rex",
    ),
)
def test_piles(card, script):
    play(card, script)


@cases(
    (
        spell("Create two 2000 Fury Beast tokens. Those tokens can't attack this turn."),
        'p1 play X; p1.soldiers.1.fury=2000; next; B12! p1 attack "Beast token"; their play; my clash; '
        'p1 attack "Beast token"; p1 return "Beast token"; p1.hand=10 p1.grave=1',
    ),
    (
        spell("Take control of an enemy Soldier until the end of the turn. Ready it."),
        "p2 place Rex; p2 rest Rex; p1 play X; next; p1 attack Rex; next; p2.life=9; end; p2.soldiers=Rex",
        "p2 place Rex; p1 play X; p1 destroy Rex; p2.known.grave=Rex; end; p2.soldiers=",
        "p2 place Rex; p1 place Cog; p1 place Cog; p1 place Cog; p1 place Cog; p1 play X; p2.soldiers=Rex",
    ),
    (
        soldier(
            "When this Soldier is Summoned, gain control of an enemy Soldier until this Soldier "
            "leaves the field."
        ),
        "p2 place Rex; p1 play X; next round; p1.soldiers=X,Rex; p1 return X; p2.soldiers=Rex",
    ),
    (
        spell("The next Soldier you play this turn costs 2 less."),
        "p1 play X; p1 play Gold; p1.energy=11; p1 play Cog; p1.energy=11; p1 play Jay; p1.energy=9",
        "p1 play X; next round; p1 play Jay; p1.energy=7",
    ),
    (
        rear("Your opponent's Rear cards cost 1 more."),
        "p1 play X; p1 play Wall; p1.energy=20; their play; B7! p2 play Gold; p2 play Cog; p2.energy=8",
    ),
)
def test_tokens_control_and_costs(card, script):
    play(card, script)


@cases(
    (
        rear("You take 1 less damage."),
        "p2 place X; p1 play Zap; p2.life=8; p1 place Cog; next; p1 attack Cog; next; p2.life=8",
    ),
    (
        fast("Prevent all damage from this Clash."),
        "p2 place Rex; p2 place Cog; p1 place Bee; their clash; p2 attack Rex; p1 play X; p1 counter Bee; "
        "p1.life=10 p1.soldiers=; p2 attack Cog; next; p1.life=9",
    ),
    (
        soldier("This Soldier can't be destroyed in battle."),
        "p2 place X; p1 place Rex; next; p1 attack Rex; p2 counter X; p2.soldiers=X p2.life=9",
    ),
    (
        soldier("This Soldier can't be targeted by your opponent's effects."),
        "p2 place X; p1 play Kill; p2.soldiers=X",
    ),
    (
        spell("One of your Soldiers can attack twice this turn."),
        "p1 place Cog; p1 play X; next; p1 attack Cog; p1 attack Cog; next; B12! p1 attack Cog; their play; "
        "my clash; p1 attack Cog; next; B12! p1 attack Cog",
    ),
    (
        soldier("This Soldier must attack if able."),
        "p1 play X; B12! end; next; p1 attack X; end; active=p2",
        "p1 play X; p1 paralyze X; end; active=p2",
    ),
    (
        spell("One of your Soldiers can't be countered by Dinosaurs this turn."),
        "p1 place Cog; p2 place Rex; p2 place Cub; p1 play X; next; p1 attack Cog; B13! p2 counter Rex; "
        "p2 counter Cub; their play; my clash; p1 attack Cog; p2 counter Rex",
    ),
    (
        soldier("When this Soldier is countered, return the countering Soldier to its owner's hand."),
        "p1 play X; p2 place Rex; next; p1 attack X; p2 counter Rex; p2.soldiers= p1.soldiers=X p1.life=10",
    ),
    (
        soldier("When this Soldier counters, store it."),
        "p2 place X; p1 place Rex; next; p1 attack Rex; p2 counter X; p2.rears=X p2.life=10",
    ),
)
def test_clashes(card, script):
    play(card, script)


@cases(
    (
        spell("An enemy Soldier gets -2000 Fury until the end of your next turn."),
        "p2 place Rex; p1 play X; says until turn 5 ends; next round; Rex.fury=3000; end; Rex.fury=5000",
    ),
    (
        spell("At the start of your next turn, draw 2 cards."),
        "p1 play X; their play; p1.deck=30; my play; p1.deck=26; next round; p1.deck=24",
    ),
    (
        spell("At the start of your next turn, gain 3 Energy."),
        "p1 play X; next round; p1.energy=12",
    ),
    (
        spell("Your opponent skips their next Clash Stage."),
        "p2 place Cog; p1 play X; their play; next; stage=end; my play; their clash; p2 attack Cog",
    ),
    (
        spell("Your opponent skips their next Energize Stage."),
        "p1 play X; end; next; next; stage=play p2.pay=0 p2.energy=0",
    ),
    (
        spell("Your opponent is Poisoned: 1 damage at the start of each of their next 2 turns."),
        "p1 play X; p2.life=10; next round; p2.life=9; next round; next round; p2.life=8",
    ),
    (
        spell("This turn, whenever one of your Soldiers wins a Clash, draw a card."),
        "p1 place Rex; p1 place Eel; p2 place Cog; p2 place Bee; p1 play X; next; p1 attack Rex; p2 "
        "counter Cog; "
        "p1 attack Eel; p2 counter Bee; p1.deck=28; their clash; p2 place Cub; p1 ready Rex; p2 attack Cub; "
        "p1 counter Rex; p1.deck=28",
    ),
    (
        vessel("The holder gets +2000 Fury during your turn. Curse: Take 1 damage at the end of the turn."),
        "held; Cog.fury=3000; p1 return Cog; p1.life=10; end; p1.life=9",
    ),
)
def test_timing(card, script):
    play(card, script)


def unread(*lines, kind=soldier):
    return {"Unread": kind(*lines)}


@cases(
    (
        unread("This Soldier gets +1000 Fury for each hat at the table."),
        "p1 play Unread; p2 place Jay; next; p1 attack Unread; says each hat; p2 counter Jay; says each hat; "
        "open=true; p1 boost Unread fury +2000 lasts=attack; p1 choose settle; p2.soldiers= Unread.fury=1000",
        "p2 place Unread; p1 place Jay; next; p1 attack Jay; says each hat; p2 counter Unread; negate; "
        "open=false p2.soldiers=Unread",
    ),
    (
        unread("When this Soldier counters, arm wrestle for the Clash."),
        "p2 place Unread; p1 place Jay; next; p1 attack Jay; never wrestle; p2 counter Unread; says wrestle; "
        "open=true; p2 choose settle; p2.soldiers=",
        "p2 place Unread; p2 place Cog; p1 place Jay; next; p1 attack Jay; p2 counter Cog; open=false",
    ),
    (
        unread("Whenever one of your Dinosaurs counters, arm wrestle for the Clash.", kind=rear),
        "p2 place Unread; p2 place Cog; p2 place Rex; p1 place Jay; p1 place Bee; next; p1 attack Jay; "
        "p2 counter Cog; open=false; p1 attack Bee; p2 counter Rex; open=true; p2 choose settle",
    ),
    (
        unread("When this Soldier is destroyed, sing for 2 Energy."),
        "p1 play Unread; never sing; p1 destroy Unread; says sing; never Remind; p1 energy +2; "
        "p2 place Rex; p1 play Kill; p2.soldiers=",
    ),
    (
        unread("At the end of your turn, sing for 2 Energy.", kind=rear),
        "p1 play Unread; never sing; end; says sing; p1 energy +2; p2 place Rex; p2 scan Gold; p2 play Kill; "
        "p2.soldiers=; end; never sing",
    ),
    (
        unread("When this card is sent to the Pay Pile, sing."),
        "p1 play Unread; never sing; end; p2 scan Unread; says sing",
    ),
    (
        unread("Draw a card. Then sing a song.", kind=spell),
        "p1 play Unread; says sing",
    ),
)
def test_reminders(card, script):
    play(card, script)


def test_an_unscanned_card_from_their_pile_is_still_counted_as_theirs():
    card = spell("Summon a Soldier from your opponent's Grave Pile.")
    state = play(card, "given p2.grave=?; p1 play X; p1 choose ?; p2.grave=0").state
    assert (state.p1.untracked, state.p2.untracked) == (0, 1)
