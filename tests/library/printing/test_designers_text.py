"""Cards as designers word them are printed whole, and say nothing that their designer didn't."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from companion.library.sheets import read_sheet
from tests.library.card_picture import STARTERS, printed, words

WORDINGS = Path(__file__).parents[2] / "wordings"


@pytest.mark.parametrize("game", ["barrenia", "kaiju"])
def test_the_longest_texts_are_printed_whole(game):
    cards = [entry.card for entry in read_sheet(WORDINGS / f"{game}.csv").entries]
    longest = sorted(cards, key=lambda card: len(card.effect))[-9:]
    pdf, warnings = printed([(game, card, 1) for card in longest])
    on_paper = words(pdf)
    assert [card.name for card in longest if " ".join(card.effect.split()) not in on_paper] == []
    assert warnings == []


def test_other_games_marks_are_printed_as_the_fonts_own():
    card = replace(STARTERS["EX-S05"].card, effect="【On Play】 ① ➔ Draw a card.")
    pdf, warnings = printed([("barrenia", card, 1)])
    assert ("[On Play] (1) → Draw a card." in words(pdf), warnings) == (True, [])


@pytest.mark.parametrize(
    ("effect", "chance", "shown"),
    [("Roll a die. On a 6, cancel the attack.", None, False), ("Draw a card.", 0.5, True), ("", None, True)],
)
def test_a_reflex_with_text_shows_only_a_chance_that_it_was_given(effect, chance, shown):
    card = replace(STARTERS["EX-W06"].card, effect=effect, chance=chance)
    assert ("50%" in words(printed([("kaiju", card, 1)])[0]), "50%" in card.facts) == (shown, shown)
