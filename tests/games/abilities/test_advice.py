"""A sentence that doesn't parse gets its offending word and the nearest valid wording."""

import re
import time

import pytest

from companion.games.abilities.language.parser import parse_effect
from tests.games.table import BARRENIA, KAIJU

# The offending word stands in brackets.
BARRENIA_MISTAKES = {
    "When [plaied]: deal 1 damage": "When played: deal 1 damage",
    "[Wen] plaied: drw 1 crd": "When played: draw 1 card",
    "When played [deal] 1 damage": "When played: deal 1 damage",
    "When played: deal [damage]": "When played: deal 1 damage",
    "When played: draw 2[]": "When played: draw 2 cards",
    "When played: deal [9999999999] damage": "When played: deal 1 damage",
    "When played: [destory] chosen enemy soldier": "When played: destroy chosen enemy soldier",
    "When played: destroy chosen [enemey] soldier": "When played: destroy chosen enemy soldier",
    "Always: own [Steampnk] soldiers get +1000 fury": "Always: own Steampunk soldiers get +1000 fury",
    "Always: own [Robbot] soldiers get +1000 fury": "Always: own robot soldiers get +1000 fury",
    "Always: this gets [2000] fury": "Always: this gets +2000 fury",
    "Always: this can't be [blocked]": "Always: this can't be countered",
    "Activate: if this has 6000[+] fury, rest this": "Activate: if this has 6000 or more fury, rest this",
    "Always: [deal] 1 damage": "When played: deal 1 damage",
    "Always: this gets +500 fury [and] cannot attack": "Always: this gets +500 fury; this cannot attack",
    "[Draw] 2 cards": "When played: Draw 2 cards",
    "[This] cannot be countered": "Always: This cannot be countered",
    "When an enemy [counters]: deal 1 damage": "When an enemy soldier counters: deal 1 damage",
    "When played: deal 1 damage[.] Draw 1 card": "When played: deal 1 damage; Draw 1 card",
    "When played: deal 1 damage[,] then draw 1 card": "When played: deal 1 damage; draw 1 card",
    "[On] play: heal 2 hp": "When played: gain 2 life",
    "When played: [kill] target enemy soldier": "When played: destroy chosen enemy soldier",
    "When played: [stun] chosen enemy soldier": "When played: paralyze chosen enemy soldier",
    "When played: [tag] chosen enemy soldier": "When played: put 1 tag on chosen enemy soldier",
    "When played: [give] chosen own soldier +2000 fury": "When played: chosen own soldier gets +2000 fury",
    "When played: chosen own soldier [gains] 2000 fury": "When played: chosen own soldier gets +2000 fury",
    "When this [dies]: draw 1 card": "When this is destroyed: draw 1 card",
    "At the [end] of your turn: gain 1 life": "At your end stage: gain 1 life",
    "[Once] per turn: draw 1 card": "Activate: draw 1 card",
    "Activate [(]2 energy): draw 1 card": "Activate for 2 energy: draw 1 card",
    "[Swap] hands with your opponent": "Remind: Swap hands with your opponent",
    "[Reminder] look at the top card": "Remind: look at the top card",
}
KAIJU_MISTAKES = {
    "When an enemy attacks[:] deal 1 damage": "When the opponent attacks: deal 1 damage",
    "When this hits: gain 2 [life]": "When this hits: gain 2 belly",
    "At your [chrun]: deal 1 damage": "At your churn: deal 1 damage",
    "At the [start] of your turn: deal 1 damage": "At your churn: deal 1 damage",
    "Always: this ignores [armor]": "Always: this ignores tough",
}


def line(text, game=BARRENIA):
    (only,) = parse_effect(text, game.vocabulary, frozenset({"robot"}))
    return only


@pytest.mark.parametrize(
    ("marked", "wording", "game"),
    [pytest.param(*case, BARRENIA, id=case[0]) for case in BARRENIA_MISTAKES.items()]
    + [pytest.param(*case, KAIJU, id=case[0]) for case in KAIJU_MISTAKES.items()],
)
def test_a_mistake_is_located_and_mended(marked, wording, game):
    before, word, after = re.split(r"[][]", marked)
    mistake = line(before + word + after, game).mistake
    assert (mistake.position, mistake.word) == (len(before), word)
    assert mistake.message.endswith(f"Nearest valid wording: “{wording}”")
    assert line(wording, game).mistake is None


@pytest.mark.parametrize(
    "text",
    [
        "When played: destroy two soldiers",
        "When played: destroy the soldier",
        "When played: destroy weakest soldier",
        "When played: if all enemy soldiers are tagged, draw 1 card",
        "Always: an own soldier gets +1000 fury",
        "Always: chosen own soldier gets +1000 fury",
        "Always: this gets +1000 fury this turn",
        "When played: rest soldiers with 1 or more fury with 9 or less fury",
    ],
)
def test_a_sentence_is_not_taken_for_something_that_it_does_not_say(text):
    assert line(text).ability is None


@pytest.mark.parametrize(
    "text",
    [
        "WHEN PLAYED : CHOSEN OWN SOLDIER GETS + 2000 FURY; DRAW 2 CARDS.",
        "when   played:chosen own soldiers get +2,000 fury;draw two card",
        "Whenever this is played: a friendly soldier gets +2000fury; you draw 2 cards;",
    ],
)
def test_case_spacing_full_stops_and_plurals_do_not_matter(text):
    assert line(text).ability == line("When played: chosen own soldier gets +2000 fury; draw 2 cards").ability


@pytest.mark.parametrize("species", ["Ant", "Bear", "Undead", "Seed", "Beast", "Rat", "Steed", "Hound"])
def test_an_unknown_word_before_the_noun_is_a_species(species):
    assert line(f"When played: rest {species} soldiers").ability.steps[0].target.species == species.lower()


def test_giving_up_is_quick():
    started = time.process_time()
    long = line("When played: " + "deal 1 damage; " * 24 + "x y z w v u")
    short = line("When played: flip a coin; if heads, search your deck")
    assert time.process_time() - started < 2
    assert all("“Remind: " in each.mistake.message for each in (long, short))


def test_an_overlong_line_is_told_so():
    assert "over 400 characters" in line("When played: " + "deal 1 damage; " * 40).mistake.message
