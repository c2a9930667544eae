"""Reads a text as if it were on some kind of card."""

from msgspec.structs import replace

from companion.games import GAMES, Catalog
from companion.games.abilities.language.parser import worded
from companion.games.barrenia.cards import BarreniaCard
from companion.games.kaiju.cards import KaijuCard


def _rear(timing, duration):
    return BarreniaCard(id="it", name="Testing Ground", kind="rear", timing=timing, duration=duration)


KINDS = {
    "soldier": BarreniaCard(id="it", name="Tester", kind="soldier", fury=2000),
    "vessel": BarreniaCard(id="it", name="Tester", kind="vessel"),
    "temporary": _rear("standard", "temporary"),
    "fast": _rear("fast", "temporary"),
    "lasting": _rear("standard", "lasting"),
    "kaiju": KaijuCard(id="it", name="Tester", kind="kaiju", belly=30),
    "energy": KaijuCard(id="it", name="Tester", kind="energy", energy="Oil"),
    "attack": KaijuCard(id="it", name="Tester", kind="attack", damage=4),
    "ally": KaijuCard(id="it", name="Tester", kind="ally", damage=6),
    "reflex": KaijuCard(id="it", name="Tester", kind="reflex"),
}


def with_cards(text, kind="soldier", species="Robot, Insect, Sea Serpent", others=()):
    card = replace(KINDS[kind], effect=text)
    if isinstance(card, KaijuCard):
        return card, Catalog(GAMES["kaiju"].vocabulary, [card, *others])
    another = BarreniaCard(id="other", name="Cog Knight", kind="soldier", species=species)
    return card, Catalog(GAMES["barrenia"].vocabulary, [card, another, *others])


def lines_of(text, kind="soldier", **more):
    card, cards = with_cards(text, kind, **more)
    return cards.lines(card)


def read_as(text, kind="soldier", **more):
    card, cards = with_cards(text, kind, **more)
    return " ".join(cards.read_as(card))


def assert_runs_or_is_located(text, kind="soldier", **more):
    """Gives whether any of it runs."""
    card, cards = with_cards(text, kind, **more)
    for line in cards.lines(card):
        if line.ability:
            assert worded(line.ability, card, cards), line.text
        elif line.mistake:
            assert line.mistake.message
            assert line.text[line.mistake.position :].startswith(line.mistake.word), line
        else:
            assert line.text.lower().startswith("remind")
    return any(line.ability for line in cards.lines(card))
