"""Reading ordinary card text. The sheets in tests/wordings/more were model-written, blind."""

import os
import random
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from companion.games import GAMES, Catalog
from companion.games.abilities.language.english.reader import grammar
from companion.games.abilities.language.parser import parse_effect
from companion.library.sheets import read_sheet
from tests.games.abilities.generated import MADE_BY_TOKENS, generator
from tests.games.abilities.reading import KINDS, lines_of, read_as, with_cards
from tests.games.playthrough import WORDINGS, wordings

READINGS = [
    pytest.param(kind, text.replace(" ¶ ", "\n"), meant, id=text[:60])
    for line in Path(__file__).with_name("readings.txt").read_text(encoding="utf-8").splitlines()
    if line and not line.startswith("#")
    for kind, text, meant in [line.split(" | ")]
]
SENTENCES = int(os.environ.get("SENTENCES", 600))
EVERY_NTH_CARD = int(os.environ.get("EVERY_NTH_CARD", 5))
each_game = pytest.mark.parametrize("game", GAMES)


def more(game):
    return Catalog(
        GAMES[game].vocabulary, [each.card for each in read_sheet(WORDINGS / "more" / f"{game}.csv").entries]
    )


def assert_sound(card, cards):
    """Each line is located as a mistake, or runs and is read back from `read_as`. Gives whether all run."""
    lines = cards.lines(card)
    for line, wording in zip(lines, cards.read_as(card), strict=True):
        if line.ability:
            again = parse_effect(replace(card, effect=wording), cards)
            assert line.ability in [each.ability for each in again], (line.text, wording)
        elif line.mistake:
            assert line.mistake.message
            assert line.text[line.mistake.position :].startswith(line.mistake.word), line
        else:
            assert line.text.lower().startswith("remind")
    return all(line.ability for line in lines)


@pytest.mark.parametrize(("kind", "text", "meant"), READINGS)
def test_a_text_is_read_as_it_is_meant_or_not_at_all(kind, text, meant):
    if meant.startswith("=> "):
        assert read_as(text, kind) == meant[3:]
    else:
        (line,) = lines_of(text, kind)
        assert not line.ability
        assert meant[3:] in line.mistake.message


@each_game
def test_every_one_of_the_designers_wordings_runs(game):
    cards = wordings(game)
    assert [card.id for card in cards if not assert_sound(card, cards)] == []


@each_game
def test_most_cards_by_other_hands_run(game):
    cards = more(game)
    running = [assert_sound(card, cards) for card in list(cards)[::EVERY_NTH_CARD]]
    assert sum(running) > 0.75 * len(running) > 150


@each_game
def test_a_word_that_means_nothing_is_never_passed_over(game):
    rng, cards = random.Random(0), wordings(game)
    for card in cards:
        gaps = [gap.start() for gap in re.finditer(r"(?<=[a-z]) (?=[a-z])", card.effect.partition("(")[0])]
        for at in rng.sample(gaps, min(3, len(gaps))):
            text = f"{card.effect[:at]} blorkly{card.effect[at:]}"
            lines = parse_effect(replace(card, effect=text), cards)
            assert not any(line.ability and "blorkly" in line.text for line in lines), text


@pytest.mark.long
@each_game
def test_sentences_from_the_grammars_own_patterns_run_or_are_located(game):
    rng = random.Random(game)
    kinds = [kind for kind in KINDS if with_cards("", kind)[1].vocabulary is GAMES[game].vocabulary]
    ran = sum(
        assert_sound(*with_cards(generator(game).sentence(rng), rng.choice(kinds))) for _ in range(SENTENCES)
    )
    assert ran > SENTENCES / 50


@settings(deadline=None)
@given(
    st.text(max_size=200)
    | st.lists(st.sampled_from([*'"()[]{}<>.,:;•—\n!?', "When", "this", "a", "1", "X", "ABC"])).map(" ".join),
    st.sampled_from(list(KINDS)),
)
def test_any_text_runs_or_is_located(text, kind):
    assert_sound(*with_cards(text, kind))


@pytest.mark.parametrize(
    "phrase",
    [
        "draw a card and ",
        "if you do, ",
        "{",
        "a Soldier or ",
        "the number of cards plus 1 times ",
        "you may ",
        "(a ",
    ],
)
def test_a_hostile_cell_is_given_up_on(phrase):
    lines = lines_of((phrase * 2000)[:2000], "temporary")
    assert [line.ability for line in lines] == [None]


@each_game
def test_each_rule_passes_its_function_what_that_asks_for(game):
    rules = grammar(GAMES[game].vocabulary.english()).rules
    for rule in (rule for some in rules.values() for rule in some):
        code = rule.build.__code__
        asked = set(code.co_varnames[: code.co_argcount]) - {"card", "words", "before"}
        assert asked == set(re.findall(r"(?:<|\{(?=\w+:))(\w+)", rule.pattern)), rule.pattern
        kinds = re.findall(r"(\w+)>", rule.pattern) + re.findall(r"\b[A-Z][A-Z_0]+\b", rule.pattern)
        assert set(kinds) <= {*rules, *MADE_BY_TOKENS}, rule.pattern
        assert not re.search(r"[A-Z]/|/[A-Z]", rule.pattern), rule.pattern


def test_a_keyword_that_another_card_explains_needs_no_brackets():
    def others(*texts):
        return [
            replace(KINDS["soldier"], id=text, name=f"Other {at}", effect=text)
            for at, text in enumerate(texts)
        ]

    flying, guard = "Flying (This can't be countered.)", "Guard (This can counter while resting.)"
    wanted = "This card can't be countered. This card can counter in Rest Stance."
    assert read_as("Flying, Guard.", others=others(flying, guard)) == wanted
    assert not lines_of("Flying, Guard.", others=others(flying))[0].ability
    assert not lines_of("Flying.", others=others(flying, "Flying (This can't counter.)"))[0].ability
