"""Seeded random commands through the table and its journal, in both games."""

import random

import pytest

from companion.games.engine.refusal import Refusal
from companion.inputs import offers
from companion.storage.journal import Journal
from tests.support.rig import table_on_disk
from tests.support.service import library

CARDS = library("barrenia.csv", "barrenia-effects.csv", "kaiju.csv", "kaiju-effects.csv")
GAMES = {
    "barrenia": (
        "new barrenia",
        ["scan", "scan", "scan", "play", "attack", "counter", "activate", "attach", "choose", "destroy"],
        "S1 S2 S6 R1 R2 R5 V3 F1 F2 F3 H1 H2 H3 W1 W2 W3 N1 N3 D1 D2 G1 G2 ?",
    ),
    "kaiju": (
        "new kaiju p1.kaiju=K4 p2.kaiju=K5",
        ["scan", "scan", "scan", "play", "learn", "use", "reflex", "destroy"],
        "E1 E2 E3 E4 A1 A2 A3 A5 A6 A7 L1 L2 X1 X2 ?",
    ),
}


def random_command(game, state, dice):
    _, verbs, cards = GAMES[game]
    seat = state["active"] if dice.random() < 0.75 else dice.choice(["p1", "p2"])
    if dice.random() < 0.35:
        health = "life" if game == "barrenia" else "belly"
        return dice.choice(
            ["next", "next", "next", "end", "undo", "redo", f"{seat} {health} -1", f"{seat} draw"]
        )
    return f"{'force ' * (dice.random() < 0.1)}{seat} {dice.choice(verbs)} {dice.choice(cards.split())}"


def cards_of(state, seat):
    player = state[seat]
    in_play = [
        piece for piece in state.pieces if piece.owner == seat and not getattr(piece, "fleeting", False)
    ]
    piles = sum(map(len, (player.deck, player.hand, player.discards, getattr(player, "pay", ()))))
    return piles + player.untracked + len(in_play)


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(6))
def test_the_invariants_hold(tmp_path, game, seed):
    dice, accepted, refused = random.Random(seed), 0, 0
    with table_on_disk(tmp_path, CARDS, luck=dice.random) as table:
        connection = table.journal_file._database
        connection.execute("PRAGMA synchronous = OFF")
        dealt = cards_of(table.submit(GAMES[game][0]).position.state, "p1")
        for _ in range(300):
            before = table.now.value
            command = GAMES[game][0] if before.state["winner"] else random_command(game, before.state, dice)
            writes = connection.total_changes
            try:
                after = table.submit(command)
            except Refusal:
                refused += 1
                assert table.now.value is before
                assert connection.total_changes == writes
                assert Journal(connection).current()[1].state == before.position.state
                continue
            accepted += 1
            assert Journal(connection).current()[1].state == after.position.state
            assert after.seq == before.seq + 1
            assert [cards_of(after.position.state, seat) for seat in ("p1", "p2")] == [dealt, dealt]
            if command.split()[0] not in ("new", "undo", "redo"):
                assert table.submit("undo").position.state == before.position.state
                redone = table.submit("redo")
                assert (redone.position, redone.undo, offers.repairs(redone)) == (
                    after.position,
                    after.undo,
                    offers.repairs(after),
                )
                assert redone.moves[-40:] == after.moves[-40:]
        last = table.now.value
    assert min(accepted, refused) > 40

    with table_on_disk(tmp_path) as table:
        reopened = table.now.value
    assert (reopened.json, reopened.view, reopened.log) == (last.json, last.view, last.log)
    assert (reopened.undo, reopened.redo) == (last.undo, last.redo)
