"""The `Trigger: step; step` form keeps its meaning beside ordinary English."""

import random

import pytest

from companion.games.abilities.language.shorthand import read_line
from tests.games.abilities.reading import assert_runs_or_is_located, lines_of, read_as, with_cards
from tests.games.abilities.sentences import Writer

EACH_GAME = pytest.mark.parametrize("kind", ["soldier", "attack"])


def line(text):
    (only,) = lines_of(text)
    return only


@EACH_GAME
def test_the_parts_combine_freely_and_print_back(kind):
    _, cards = with_cards("", kind)
    writer = Writer(cards.vocabulary, random.Random(1))
    for _ in range(200):
        sentence = writer.sentence()
        ability = read_line(sentence, cards.vocabulary, cards.species).ability
        assert ability, sentence
        assert [each.ability for each in lines_of(sentence, kind)] == [ability]
        assert assert_runs_or_is_located(sentence, kind)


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


def test_a_word_that_english_knows_is_no_species():
    assert (
        read_as("When played: rest an untagged soldier")
        == "When this card is played, rest a non-Tagged Soldier."
    )


def test_a_bare_description_still_means_every_card():
    assert (
        read_as("When played: destroy enemy soldier")
        == "When this card is played, destroy all enemy Soldiers."
    )


def test_a_line_of_english_may_carry_one_on():
    assert (
        read_as("When this attacks: draw 1 card\nOnce per turn.")
        == "Once per turn, when this card attacks, draw 1 card."
    )
