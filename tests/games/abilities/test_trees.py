"""Parts of the tree that few cards need, played from trees that are written out."""

import pytest

from companion.games.abilities.tree import (
    IT,
    THIS,
    Ability,
    Act,
    Activate,
    Always,
    Amount,
    Change,
    Grant,
    Line,
    Prevent,
    Selector,
    Sum,
    When,
)
from tests.games import table
from tests.games.barrenia import playing
from tests.games.table import rear, row, soldier

DRAW = Change("you", "draw", "card", Amount(1))
MINE = Selector("all", "soldier", "own")
PER_COST = Amount(1000, Sum("cost", Selector("each")))
PLAYED = When(THIS, "played")


def barrenia(script, trigger, *steps, once="", card=soldier):
    playing.play(card("By its tree"), script, Ability(trigger, (), steps, once))


def test_each_card_gets_an_amount_of_its_own():
    both = "p1 place Cog; p1 place Rex; p1 play X; Cog.fury=2000 Rex.fury=10000; p1 destroy X"
    barrenia(f"{both}; Rex.fury=5000", Always(), Grant(MINE, "fury", PER_COST), card=rear)
    barrenia(f"{both}; end; Rex.fury=5000", PLAYED, Grant(MINE, "fury", PER_COST, "turn"), card=rear)


def test_a_card_is_called_by_a_whole_word_of_its_name_or_species():
    cards = "p2 place Cog; p2 place Rex; p2 place Bee; p1 play X"
    for word, left in {"rex": "Cog,Bee", "robot": "Rex,Bee", "re": "Cog,Rex,Bee"}.items():
        barrenia(f"{cards}; p2.soldiers={left}", PLAYED, Act("destroy", Selector("all", called=word)))


def test_an_ability_repeats_while_it_can_be_paid_for():
    script = "p1 play X; p1 activate X; p1 activate X; p1.hand=11 p1.energy=4; B7! p1 activate X"
    barrenia(script, Activate(8, repeats=True), DRAW)


def test_once_a_name_is_shared_by_one_players_copies():
    script = "p1 place X; p1 place X; p1 activate X@1; B7! p1 activate X@2; next round; p1 activate X@2"
    barrenia(script, Activate(), DRAW, once="name")
    script = "p1 play X; p1 play X; p1.deck=29; their play; p2 play X; p2.deck=27"
    barrenia(script, PLAYED, DRAW, once="name")


@pytest.mark.parametrize(("round_up", "life"), [(False, 8), (True, 9)])
def test_half_of_the_damage_is_prevented(round_up, life):
    half = Prevent("opponent", half=True, round_up=round_up)
    barrenia(f"p1 play X; p1 play Zap; p2.life={life}", PLAYED, half)


def test_a_card_is_safe_from_their_effects_but_not_from_its_own_sides():
    safe = Grant(THIS, "safe-from-theirs")
    barrenia(
        "p2 place X; p1 play Kill; p2.soldiers=X; their play; p2 play Kill; p2.soldiers=", Always(), safe
    )
    barrenia("p2 place X; p1 place Rex; next; p1 attack Rex; p2 counter X; p2.soldiers=", Always(), safe)


@pytest.mark.parametrize(
    ("event", "direct", "attacking", "countering"),
    [("settled", 1, 1, 0), ("defended", 0, 0, 1), ("fought", 0, 1, 1)],
)
@pytest.mark.parametrize("rival", ["Cub", "Cog", "Rex"], ids=["won", "tied", "lost"])
def test_what_follows_a_clash(event, direct, attacking, countering, rival):
    heard = When(THIS, event), DRAW
    barrenia(f"p1 place X; next; p1 attack X; p1.hand=10; next; p1.hand={10 + direct}", *heard)
    barrenia(
        f"p1 place X; p2 place {rival}; next; p1 attack X; p2 counter {rival}; p1.hand={10 + attacking}",
        *heard,
    )
    barrenia(
        f"p2 place X; p1 place {rival}; next; p1 attack {rival}; p2 counter X; p2.hand={10 + countering}",
        *heard,
    )
    barrenia("p1 place X; next; p1 attack X; negate; p1.hand=10", *heard)


def test_the_rival_is_still_known_after_the_clash():
    script = "p1 place X; p2 place Rex; next; p1 attack X; p2 counter Rex; p1.soldiers= p2.soldiers="
    barrenia(script, When(THIS, "fought"), Act("destroy", Selector("opposed")))
    script = "p1 place X; p1 place Cog; next; p1 attack Cog; next; p1.soldiers=X"
    barrenia(script, When(MINE, "settled"), Act("return", IT))


def test_a_soldier_counts_as_two_for_its_owners_cards_only():
    script = "p1 play X; p1 place Ours; p2 place Theirs; Ours.fury=2000 Theirs.fury=2000"
    playing.play(
        soldier("By its tree"),
        script,
        Ability(Always(), (), (Grant(THIS, "counts", Amount(2), against=Selector("all", side="own")),)),
        Ours=soldier("This Soldier gets +1000 Fury for each other Soldier you control.", fury=0),
        Theirs=soldier("This Soldier gets +1000 Fury for each enemy Soldier.", fury=0),
    )


def kaiju(trigger, *steps):
    """The kaiju Me has that ability."""
    rows = {"Spit": row("attack", use="Oil"), "Pal": row("ally"), "Me": row("kaiju", "By its tree")}
    return table.kaiju(lines={"Me": (Line("By its tree", Ability(trigger, (), steps)),)}, **rows)


def test_the_next_attack_of_one_kind_deals_more():
    match = kaiju(
        Activate(), Grant(Selector("all", "attack", "own", family="Oil"), "damage", Amount(2), once=True)
    )
    match.do("p1 activate Me; p1 play Oil; p1 learn Spit; next; p1 use Pal")
    assert [effect.badge for effect in match.view.seats["p1"].lasting] == ["+2 damage"]
    assert match.do("p1 use Spit; next")["p2.belly"] == "12"
    assert match.do("end; end; next; next; p1 use Spit; next")["p2.belly"] == "9"


@pytest.mark.parametrize(("noun", "barred"), [("weapon", ["p1 weapon 0"]), ("", ["p1 use Pal"])])
def test_the_weapon_is_barred_only_by_name(noun, barred):
    match = kaiju(Always(), Grant(Selector("all", noun, "own"), "cannot-play")).do("next")
    legal = map(str, table.play.legal_moves(match.game, match.state, match.cards, "p1"))
    assert sorted({"p1 weapon 0", "p1 use Pal"} - set(legal)) == barred
