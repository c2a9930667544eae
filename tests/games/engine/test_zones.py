"""What the companion knows of hands and piles, and correcting it."""

import pytest

from tests.games.table import barrenia, kaiju, row

BACK_IN_HAND = "p1 play Cog; p1 return Cog"


def known(match, seat="p1"):
    return match.game.summary(match.state, match.cards)[seat]["known"]


@pytest.mark.parametrize(
    ("script", "cards"),
    [
        ("p1 play Cog; p1 destroy Cog", {"grave": ["Cog"]}),
        (BACK_IN_HAND, {"hand": ["Cog"]}),
        (f"{BACK_IN_HAND}; p1 play Cog", {}),
        (f"{BACK_IN_HAND}; p1 play Bee; p1 draw", {"hand": ["Cog"]}),
        # Either may have been that very card.
        (f"{BACK_IN_HAND}; p1 discard", {}),
        (f"{BACK_IN_HAND}; p1 play ?", {}),
        (f"{BACK_IN_HAND}; p1 discard 99", {"grave": ["Cog"]}),
        ("p1 play Cog; p1 put Cog top", {"deck": ["Cog"]}),
        ("p1 play Cog; p1 put Cog top; p1 draw", {"hand": ["Cog"]}),
        ("p1 play Cog; p1 put Cog bottom; p1 draw", {}),
        ("p1 play Cog; p1 put Cog top; p1 put ? top from=hand", {}),
        ("p1 discard 2; p1 identify Rex grave", {"grave": ["Rex"]}),
        ("p1 discard; p1 put Rex hand from=grave", {"hand": ["Rex"]}),
        ("p1 play Cog; p1 destroy Cog; p1 grave +2; p1 grave -2", {"grave": ["Cog"]}),
    ],
)
def test_what_is_known(script, cards):
    assert known(barrenia().do(script)) == cards | {"pay": ["Wall"]}


@pytest.mark.parametrize(
    ("script", "wanted"),
    [
        ("p1 grave +2; p1 pay -1", "p1.grave=2 p1.pay=1 p1.hand=20"),
        ("p1 grave -1", "p1.grave=0"),
        ("p1 put Wall field from=pay", "p1.rears=Wall p1.pay=1 p1.energy=4"),
        ("p1 put Rex grave from=deck", "p1.grave=1 p1.deck=30"),
        ("p1 put Rex hand from=grave", "G2"),
        ("p1 put Rex hand", "G2"),
        ("p1 identify Rex grave", "G2"),
    ],
)
def test_each_pile_can_be_corrected(script, wanted):
    assert barrenia().outcome(script, wanted) == wanted


def test_the_paper_wins_over_what_was_known():
    match = barrenia().do(f"{BACK_IN_HAND}; p1 hand -19; p1 play Bee")
    assert (match["p1.hand"], match["p1.soldiers"], known(match).get("hand")) == ("0", "Bee", None)


def test_the_dump_holds_allies_reflexes_and_cancelled_attacks():
    match = kaiju(Pal=row("ally")).do(
        "p1 learn Bite; next; p1 use Bite; p2 reflex Dodge success; p1 use Pal; p1 dump +1"
    )
    assert (known(match), known(match, "p2"), match["p1.dump"]) == (
        {"dump": ["Bite", "Pal"]},
        {"dump": ["Dodge"]},
        "3",
    )
