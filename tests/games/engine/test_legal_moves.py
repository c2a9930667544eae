"""A move is listed if and only if it is accepted, in random matches with random effects on every card."""

import random
from collections import Counter
from contextlib import suppress
from itertools import product

import pytest

from companion.games import play, setup
from companion.games.engine.refusal import Refusal
from companion.games.engine.seats import SEATS
from companion.match.notation import parse
from tests.games.table import BARRENIA, KAIJU
from tests.games.test_play_properties import random_match, typed

MATCHES = 5
STEPS = 45


def result(match, command):
    try:
        return play.apply(match.game, match.state, match.cards, command).state
    except Refusal:
        return None


def spellings(match):
    """Every move with no effect's target and no unscanned card's figure, made without the rules' help."""
    state, game = match.state, match.game
    board = game.board(state, match.cards)
    on_field = [str(board.ref(piece)) for piece in state.pieces]
    names = [card.id for card in match.cards] + ["?"]
    if state.question:
        answers = [*on_field, *names, *(each.answer for each in state.question.options), "0", "no", "yes"]
        return [f"{seat} choose {answer}" for seat, answer in product(SEATS, answers)]
    lines = ["next", "end"]
    for seat, form in product(SEATS, (game.forms[verb] for verb in game.move_for)):
        if "CARD" in form.parts and form.verb not in ("scan", "attach"):
            lines += [f"{seat} {form.verb} {card}" for card in names + on_field * (form.verb != "play")]
    for seat in SEATS:
        lines += [f"{seat} activate {ref} ability={number}" for ref in on_field for number in (1, 2, 3)]
        if game is BARRENIA:
            lines += [f"{seat} play {name}@{zone}" for name in names[:-1] for zone in range(1, 6)]
            lines += [f"{seat} attach {name} on {ref}" for name in names for ref in [*on_field, "?"]]
            lines.append(f"{seat} detach")
        else:
            lines += ["declare rumble", *(f"{seat} weapon {energy}" for energy in range(8))]
    return lines


def check(match):
    """Gives the listed moves."""
    game, state = match.game, match.state
    listed = [command for seat in SEATS for command in play.legal_moves(game, state, match.cards, seat)]
    reached = [result(match, command) for command in listed]
    assert None not in reached, listed[reached.index(None)]
    assert listed or state.winner
    for line in spellings(match):
        command = parse(line, game)
        after = result(match, command)
        assert (play.refusal_of(game, state, match.cards, command) is None) == (after is not None), line
        # A card that is named in answer may be any that fits.
        unlisted = state.question and state.question.any_card
        assert after is None or unlisted or any(alike(after, each) for each in reached), line
    return listed


def alike(one, other):
    """A command that waits for an answer keeps its spelling."""
    return one == other or (one.question and (one.question, one.pieces) == (other.question, other.pieces))


def dealt(match, rng):
    cards = [card.id for card in match.cards if card.kind != match.game.outside_deck]
    decks = {seat: rng.choices(cards, k=40) for seat in SEATS}
    match.state = setup.start(match.game, match.cards, {}, match.command, 0, decks).state
    if match.game is BARRENIA:
        match.state.p1.vessel, match.state.p2.vessel = "vessel0", "vessel1"


@pytest.mark.long
@pytest.mark.parametrize("known", [False, True], ids=["at a table", "dealt"])
@pytest.mark.parametrize("game", [BARRENIA, KAIJU], ids=lambda game: game.name)
def test_a_move_is_listed_if_and_only_if_it_is_accepted(game, known):
    verbs = Counter()
    for seed in range(MATCHES):
        rng = random.Random(seed)
        match = random_match(game, rng)
        if known:
            dealt(match, rng)
        for _ in range(STEPS):
            if not (listed := check(match)):
                break
            by_verb = {
                command.verb: [each for each in listed if each.verb == command.verb] for command in listed
            }
            verbs.update(list(by_verb))
            verb = rng.choices(list(by_verb), [1 if verb in ("end", "declare") else 5 for verb in by_verb])[0]
            # Now and then the table does something by hand, or insists.
            match.state = result(match, rng.choice(by_verb[verb]))
            if not known and rng.random() < 0.25:
                with suppress(Refusal):
                    match.do(typed(match, rng))
    assert set(verbs) == set(game.move_for) - {"scan"}
