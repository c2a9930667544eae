"""No starter ability is dead text: in some real match, a command goes differently without it."""

from itertools import chain, product

import pytest
from msgspec.structs import replace

from companion.games import Catalog, play
from companion.games.abilities.tree import Always
from companion.games.engine.refusal import Refusal
from companion.library.library import Library
from tests.simulation.league import Match


def without(cards, card, number):
    lines = card.effect.splitlines()
    lines[number] = "Remind: nothing"
    muted = replace(card, effect="\n".join(lines))
    return Catalog(cards.vocabulary, [muted if each is card else each for each in cards])


def table(state):
    return state.p1, state.p2, state.pieces


def telling_moves(match, card, line):
    """A standing ability is silent, so it is looked for wherever its card is in play."""
    standing = isinstance(line.ability.trigger, Always)
    for move in match.moves:
        if standing:
            held = [(piece.card, getattr(piece, "vessel", "")) for piece in move.outcome.state.pieces]
            if any(card.id in ids for ids in held):
                yield move
        elif any(card.name in event.text for event in move.outcome.events):
            yield move


def differs(game, cards, move):
    try:
        return table(play.apply(game, move.before, cards, move.outcome.command).state) != table(
            move.outcome.state
        )
    except Refusal:
        return True


def matters(league, card, number):
    game, cards = league[0].game, league[0].cards
    muted, line = without(cards, card, number), cards.lines(card)[number]
    matches = chain(league, more_matches(game, card))
    return any(differs(game, muted, move) for match in matches for move in telling_moves(match, card, line))


def more_matches(game, card):
    """A short league can miss a rare card, so its deck plays on until the card has had its chance."""
    library = Library()
    decks = library.decks(game).values()
    own = next(deck for deck in decks if card.id in deck.copies)
    for seed, rival in product(range(100, 105), decks):
        yield Match(game, library, (own.name, rival.name), "p1", seed)


@pytest.mark.long
def test_every_ability_fires_or_applies(league):
    cards = league[0].cards
    idle = [
        f"{card.name}: {line.text}"
        for card in cards
        for number, line in enumerate(cards.lines(card))
        if not matters(league, card, number)
    ]
    assert idle == []


def test_a_command_replays_alike_with_nothing_muted(league):
    """Otherwise every ability would seem to matter."""
    match = league[1]
    assert not any(differs(match.game, match.cards, move) for move in match.moves)
