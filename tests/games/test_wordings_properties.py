"""Random legal play with cards in a designer's English conserves them and never sticks.

The cards are those of tests/wordings and of the play-throughs. WORDINGS_SEEDS=500 plays more matches.
"""

import os
import random
from collections import Counter
from functools import cache

import msgspec
import pytest
from msgspec.structs import replace

from companion.games import Catalog, play, setup
from companion.games.engine.seats import SEATS
from companion.library.sheets import read_sheet
from companion.match.notation import parse
from tests.games.barrenia import test_mechanics
from tests.games.kaiju import test_plays
from tests.games.playthrough import WORDINGS, wordings
from tests.games.table import BARRENIA, KAIJU, Match, read, row
from tests.games.test_play_properties import attempt

SEEDS = int(os.environ.get("WORDINGS_SEEDS", 5))
DECK = 30
LONGEST_TURN = 300  # commands
LAST_TURN = 30


@cache
def every_card(game):
    if game == "barrenia":
        tests = [test for test in vars(test_mechanics).values() if hasattr(test, "pytestmark")]
        rows = [case.values[0] for test in tests for case in test.pytestmark[0].args[1]]
        own = {each["effect"]: each for each in (each.get("Unread", each) for each in rows)}
        cards = [read(BARRENIA, f"Own{number}", each)[0] for number, each in enumerate(own.values())]
    else:
        heads = {line.removeprefix("unread ") for case in test_plays.CASES for line in case.values[0]}
        own = sorted(line for line in heads if ": " in line)
        cards = [test_plays.card_in(line, f"Own{number}") for number, line in enumerate(own)]
        cards += [read(KAIJU, kind, row("energy", energy=kind))[0] for kind in test_plays.ENERGY_KINDS]
    more = [each.card for each in read_sheet(WORDINGS / "more" / f"{game}.csv").entries]
    return Catalog(wordings(game).vocabulary, [*wordings(game), *cards, *more])


def of_kind(cards, *kinds):
    return [card for card in cards if card.kind in kinds]


def begin(game, rng, dealt):
    """With few enough cards that they meet each other."""
    every = every_card(game.name)
    if game is BARRENIA:
        outside = rng.sample(of_kind(every, "vessel"), 2)
        pool = rng.sample(of_kind(every, "soldier"), 8) + rng.sample(of_kind(every, "rear"), 7)
        pool = [replace(card, cost=min(card.cost or 0, 3)) for card in pool]
        options = "start_life=20"
    else:
        outside = rng.sample(of_kind(every, "kaiju"), 2)
        pool = [every[kind] for kind in test_plays.ENERGY_KINDS] + rng.sample(of_kind(every, "energy"), 2)
        pool = list({card.id: card for card in pool}.values()) + rng.sample(of_kind(every, "attack"), 6)
        pool += rng.sample(of_kind(every, "ally", "reflex"), 5)
        options = " ".join(f'{seat}.kaiju="{card.id}"' for seat, card in zip(SEATS, outside, strict=True))
    match = Match.__new__(Match)
    match.game, match.cards = game, Catalog(game.vocabulary, [*outside, *pool])
    for card in match.cards:
        match.cards.recall(card, every.lines(card))
    decks = {seat: [rng.choice(pool).id for _ in range(DECK)] for seat in SEATS} if dealt else None
    new = parse(f"new {game.name} {options}", None)
    match.state, match.events, _ = setup.start(game, match.cards, {}, new, rng.random(), decks)
    for seat, vessel in zip(SEATS, outside, strict=True) if game is BARRENIA else ():
        match.state[seat].vessel = vessel.id
    return match, decks


def held(match, seat):
    """Each card of that seat's, wherever it is."""
    state = match.state
    piles = [card for pile in match.game.board.pile_names for card in state[seat].zone(pile).known]
    return Counter(piles) + Counter(
        piece.card
        for piece in state.pieces
        if piece.home == seat
        and not (piece.token or getattr(piece, "fleeting", False) or getattr(piece, "role", "") == "kaiju")
    )


def play_through(game, seed, dealt):
    rng, happened = random.Random(seed), Counter()
    match, decks = begin(game, rng, dealt)
    lengths = Counter()
    while not match.state.winner and (turn := match.state.turn) <= LAST_TURN:
        lengths[turn] += 1
        assert lengths[turn] < LONGEST_TURN, "the turn can't be ended"
        verbs = {}
        for seat in SEATS:
            for move in play.legal_moves(game, match.state, match.cards, seat):
                verbs.setdefault(move.verb, []).append(move)
        assert verbs, "no move is legal"
        weights = [{"end": 0.05, "declare": 0.05, "next": 0.4, "weapon": 0.2}.get(verb, 1) for verb in verbs]
        move = rng.choice(verbs[rng.choices(list(verbs), weights)[0]])
        assert attempt(match, str(move), rng), f"“{move}” was listed, and refused"
        happened.update([move.verb, *(event.kind for event in match.events)])
        assert msgspec.json.encode(match.view)
        for seat in SEATS if dealt else ():
            assert held(match, seat) == Counter(decks[seat]), move
    return happened


@pytest.mark.long
@pytest.mark.parametrize("dealt", [False, True], ids=["at a table", "dealt"])
@pytest.mark.parametrize("game", [BARRENIA, KAIJU], ids=lambda game: game.name)
def test_random_legal_play_conserves_cards_and_never_sticks(game, dealt):
    happened = Counter()
    for seed in range(SEEDS):
        try:
            happened += play_through(game, seed, dealt)
        except Exception as error:
            error.add_note(f"with seed {seed}")
            raise
    # Play that reached none of these would prove little.
    assert all(happened[kind] > 5 for kind in ("hit", "effect", "choose", "played")), happened
