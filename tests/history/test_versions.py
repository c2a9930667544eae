"""A version is a change in play."""

import pytest
from msgspec.structs import replace

from companion.games import GAMES
from companion.games.barrenia.cards import BarreniaCard
from companion.games.kaiju.cards import Cost, KaijuCard
from companion.history.versions import Versions

OGRE = BarreniaCard(id="O", name="Ogre", kind="soldier", cost=1, fury=2000, species="Beast, Giant")
DRAW = "When this is played: draw 1 card"
GROW = "Always: this gets +1000 fury"


def alike(one, other, game="barrenia"):
    versions = Versions(GAMES[game], [one, other], {"Ogre": "Ogre King"})
    assert versions.play_alike(one, other) == versions.play_alike(other, one)
    return versions.play_alike(one, other)


@pytest.mark.parametrize(
    "edit",
    [
        {"id": "X", "name": "Troll", "example": True},
        {"art": "a.png", "flavour": "Grr.", "rarity": "Rare", "artist": "Me"},
        {"species": "giant/beast"},
    ],
)
def test_what_doesnt_change_play(edit):
    assert alike(OGRE, replace(OGRE, **edit))


@pytest.mark.parametrize(
    "edit", [{"cost": 2}, {"fury": 0}, {"species": "Beast"}, {"territory": "Mad Dunes"}, {"effect": DRAW}]
)
def test_what_does(edit):
    assert not alike(OGRE, replace(OGRE, **edit))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (DRAW, f"{DRAW}."),
        (DRAW, f"“{DRAW}!”"),
        (DRAW, "when  THIS is played: Draw one card"),
        (DRAW, "When this is played, draw 1 card"),
        (f"{DRAW}\n{GROW}", f"{GROW}.\n\n{DRAW}"),
        (f"{DRAW}\n{GROW}", f"{DRAW}. {GROW}."),
        (f"{DRAW}\nSing", "When this is played: draw one card\nSing!"),
        ("Remind: it can't sing 2,000 songs", "It can’t sing — 2000 songs."),
        ("Ogre sings, at Ogre's door", "Ogre King sings at Ogre King’s door"),
        ("", "."),
    ],
)
def test_an_effect_that_is_only_worded_differently(one, other):
    assert alike(replace(OGRE, effect=one), replace(OGRE, effect=other))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (DRAW, DRAW.replace("1", "2")),
        (GROW, GROW.replace("+", "-")),
        (f"{DRAW}\nWhen this is played: discard 1 card", f"When this is played: discard 1 card\n{DRAW}"),
        ("Songs cost 2", "Songs cost -2"),
        ("Sing 1.5 times", "Sing 15 times"),
        ("Sing 50% more", "Sing 50 more"),
        ("Sing if Fury < 3", "Sing if Fury > 3"),
        ("Sing", "Don't sing"),
    ],
)
def test_an_effect_that_plays_differently(one, other):
    assert not alike(replace(OGRE, effect=one), replace(OGRE, effect=other))


def test_what_runs_decides_and_not_what_is_printed():
    scripted = replace(OGRE, effect="Study, and learn.", runs_as=DRAW)
    assert alike(scripted, replace(scripted, effect="Learn by study."))
    assert alike(scripted, replace(OGRE, effect=DRAW))
    assert not alike(scripted, replace(scripted, runs_as=GROW))


def test_a_script_for_what_was_played_by_hand_is_no_new_version():
    by_hand = replace(OGRE, effect="Study, and learn.")
    assert alike(by_hand, replace(by_hand, runs_as=DRAW))
    assert not alike(OGRE, replace(OGRE, runs_as=DRAW))
    assert not alike(replace(OGRE, effect=GROW), replace(OGRE, effect=GROW, runs_as=DRAW))


def test_a_cost_in_another_order_and_odds_that_go_without_saying():
    duck = KaijuCard(id="D", name="Duck", kind="reflex", use=Cost(2, {"Oil": 1, "Toxic": 1}))
    assert alike(duck, replace(duck, use=Cost(2, {"Toxic": 1, "Oil": 1}), chance=0.5), "kaiju")
    assert not alike(duck, replace(duck, chance=0.4), "kaiju")
