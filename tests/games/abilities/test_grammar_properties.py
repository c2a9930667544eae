"""Whatever a designer types parses or is told why, and what parses prints back."""

import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.abilities.language.parser import parse_effect
from companion.games.abilities.language.printer import Printer
from tests.games.abilities.sentences import Writer
from tests.games.table import BARRENIA, KAIJU

SPECIES = frozenset({"robot", "sea serpent"})
DIALECTS = pytest.mark.parametrize(
    "vocabulary", [BARRENIA.vocabulary, KAIJU.vocabulary], ids=["barrenia", "kaiju"]
)


def assert_understood_or_located(cell, vocabulary):
    for line in parse_effect(cell, vocabulary, SPECIES):
        if line.ability:
            printed = Printer(vocabulary).ability(line.ability)
            assert parse_effect(printed, vocabulary, SPECIES)[0].ability == line.ability, (line.text, printed)
        elif line.mistake:
            assert line.text[line.mistake.position :].startswith(line.mistake.word)
            wording = re.search(r"Nearest valid wording: “(.*)”$", line.mistake.message)[1]
            assert parse_effect(wording, vocabulary, SPECIES)[0].mistake is None, (line.text, wording)
        else:
            assert line.text.lower().startswith("remind")


@DIALECTS
def test_the_parts_combine_freely_and_print_back(vocabulary):
    writer = Writer(vocabulary, random.Random(1))
    for _ in range(600):
        sentence = writer.sentence()
        assert parse_effect(sentence, vocabulary, SPECIES)[0].ability, sentence
        assert_understood_or_located(sentence, vocabulary)


@DIALECTS
def test_a_damaged_sentence_parses_or_is_located(vocabulary):
    rng = random.Random(2)
    writer = Writer(vocabulary, rng)
    for _ in range(60):
        words = writer.sentence().split()
        at = rng.randrange(len(words))
        words[at : at + rng.randrange(2)] = rng.choice([[], [rng.choice(words)], [words[at][::-1]]])
        assert_understood_or_located(" ".join(words), vocabulary)


@DIALECTS
@settings(derandomize=True, deadline=None, database=None, max_examples=25)
@given(lead=st.sampled_from(["", "When played: deal ", "Always: own "]), text=st.text(max_size=30))
def test_any_text_parses_or_is_located(vocabulary, lead, text):
    assert_understood_or_located(lead + text, vocabulary)
