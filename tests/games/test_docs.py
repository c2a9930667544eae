"""The reference pages are checked against the code, so that they can't drift."""

import re
from functools import partial
from pathlib import Path

import pytest

from companion.games import GAMES
from companion.games.abilities.language.english.reader import LONGEST_SENTENCE
from companion.games.abilities.language.shorthand import LONGEST_LINE, read_effect
from companion.games.abilities.language.shorthand.words import stems
from companion.games.abilities.runtime.resolve import LONGEST_CHAIN
from companion.games.setup import house_rules
from tests.games.barrenia.playing import PLAIN
from tests.games.table import BARRENIA, KAIJU, catalog, rear, row, soldier, spell

DOCS = Path(__file__).parents[2] / "docs"
EFFECTS = (DOCS / "effects.md").read_text(encoding="utf-8")
RULES = (DOCS / "rules.md").read_text(encoding="utf-8")
EACH_GAME = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
KINDS = {
    "Soldier": (BARRENIA, soldier),
    "Lasting Rear": (BARRENIA, rear),
    "Temporary Rear": (BARRENIA, spell),
    "Fast Rear": (BARRENIA, partial(spell, timing="Fast")),
    "Vessel": (BARRENIA, partial(row, "vessel")),
    **{kind: (KAIJU, partial(row, kind.lower())) for kind in ("Kaiju", "Attack", "Ally", "Reflex", "Energy")},
}
SHORTHAND = EFFECTS.partition("## Shorthand")[2]


def examples(page):
    """The kind of card and the last cell, for each row of a table with the column “On a”."""
    for table in re.findall(r"(?:^\|.*\n)+", page, re.M):
        head, _, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines())
        if "On a" in head:
            yield from ((cells[head.index("On a")], cells[-1]) for cells in rows)


@pytest.mark.parametrize(("kind", "text"), list(examples(EFFECTS)))
def test_each_example_runs(kind, text):
    game, make = KINDS[kind]
    cells = {"cost": "X"} if " X " in text else {}
    cards = catalog(game, (PLAIN if game is BARRENIA else {}) | {"Example": make(text, **cells)})
    lines = cards.lines(cards["Example"])
    assert lines
    assert [line.mistake for line in lines if not line.ability] == []


def test_each_kind_of_card_has_an_example():
    assert {kind for kind, _ in examples(EFFECTS)} == set(KINDS)


def test_the_shorthands_examples_are_shorthand():
    lines = [read_effect(text, KINDS[kind][0].vocabulary, frozenset()) for kind, text in examples(SHORTHAND)]
    assert lines
    assert all(line.ability for (line,) in lines)


@EACH_GAME
def test_every_word_of_the_shorthand_is_on_the_page(game):
    vocabulary = game.vocabulary
    tables = ("stages", "nouns", "states", "events", "verbs", "flags", "figures")
    shown = [f" {' '.join(stems(phrase))} " for phrase in re.findall(r"`([^`]+)`", SHORTHAND)]
    missing = [
        phrase
        for table in tables
        for phrase in getattr(vocabulary, table)
        if not any(f" {' '.join(stems(phrase))} " in each for each in shown)
    ]
    assert missing == []


def test_the_limits_are_the_real_ones():
    assert f"after {LONGEST_CHAIN} abilities" in EFFECTS
    assert f"up to {LONGEST_LINE} characters" in EFFECTS
    assert f"up to {LONGEST_SENTENCE} words" in EFFECTS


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
