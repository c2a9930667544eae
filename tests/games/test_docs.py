"""The reference pages are checked against the code, so that they can't drift."""

import re
from pathlib import Path

import pytest

from companion.games import GAMES
from companion.games.abilities.language.shorthand import LONGEST_LINE, read_effect
from companion.games.abilities.language.shorthand.words import stems
from companion.games.abilities.runtime.resolve import LONGEST_CHAIN
from companion.games.setup import house_rules

DOCS = Path(__file__).parents[2] / "docs"
EFFECTS = (DOCS / "effects.md").read_text(encoding="utf-8")
RULES = (DOCS / "rules.md").read_text(encoding="utf-8")
EACH_GAME = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def parse_effect(text, vocabulary):
    return read_effect(text, vocabulary, frozenset())


def quoted(text):
    return re.findall(r"`([^`]+)`", re.sub(r"```.*?```", "", text, flags=re.S))


def section(title):
    return re.search(rf"^## {title}\n(.*?)^## ", EFFECTS, re.S | re.M)[1]


def is_start_of_a_sentence(text, vocabulary):
    """It parses, or its only fault is that it stops short."""
    mistake = parse_effect(text, vocabulary)[0].mistake
    return not mistake or not mistake.word


@EACH_GAME
def test_every_example_parses(game):
    examples = parse_effect("".join(re.findall(rf"```{game.name}\n(.*?)```", EFFECTS, re.S)), game.vocabulary)
    assert len(examples) >= 10
    assert [line.text for line in examples if line.mistake] == []


@EACH_GAME
def test_every_step_and_condition_in_the_tables_parses(game):
    card = "soldier" if game.vocabulary.has_columns else "item"
    text = section("Both games").replace("life", game.vocabulary.health) + section(game.title)
    steps = re.findall(r"^### (?:Steps|Changing)[^\n]*\n(.*?)(?=^##)", text, re.S | re.M)
    cells = [
        phrase
        for table in steps
        for cell in re.findall(r"^\|(.*?)\|", table, re.M)
        for phrase in quoted(cell)
    ]
    leads = ("When played: ", "When played: this ")
    assert len(cells) > 15
    for step in (cell.replace("…", f"chosen {card}") for cell in cells):
        assert any(parse_effect(lead + step, game.vocabulary)[0].ability for lead in leads), step
    for condition in (phrase for phrase in quoted(text) if phrase.startswith("if ")):
        assert is_start_of_a_sentence(f"Always: {condition.rstrip('…')}", game.vocabulary), condition


@EACH_GAME
def test_every_word_of_the_dialect_is_on_the_page(game):
    vocabulary = game.vocabulary
    tables = (
        vocabulary.stages,
        vocabulary.nouns,
        vocabulary.families,
        vocabulary.states,
        vocabulary.events,
        vocabulary.verbs,
        vocabulary.flags,
        vocabulary.figures,
    )
    shown = [f" {' '.join(stems(phrase))} " for phrase in quoted(section(game.title))]
    missing = [
        phrase
        for table in tables
        for phrase in table
        if not any(f" {' '.join(stems(phrase))} " in each for each in shown)
    ]
    assert missing == []


def test_the_limits_are_the_real_ones():
    assert f"after {LONGEST_CHAIN} abilities" in EFFECTS
    assert f"up to {LONGEST_LINE} characters" in EFFECTS


@EACH_GAME
def test_the_rules_list_every_house_rule(game):
    for rule in house_rules(game):
        default = ("no", "yes")[rule.default] if isinstance(rule.default, bool) else rule.default
        assert f"| `{rule.name}` | {default} |" in RULES


def test_the_rules_list_every_number_that_a_refusal_names():
    sources = (DOCS.parent / "companion" / "games").rglob("*.py")
    named = {
        rule for path in sources for rule in re.findall(r'"([BKG]\d+)"', path.read_text(encoding="utf-8"))
    }
    assert "B7" in named
    assert named <= set(re.findall(r"^\| ([BKG]\d+) ", RULES, re.M))
