"""Whatever is scanned and pressed, the panel never fails, and the record replays to the state on show."""

from random import Random

import pytest

from companion.inputs import offers
from companion.library.codes import printed_code
from companion.library.library import Library
from companion.panel.screens import drawing
from tests.support.rig import Rig

PRESSES = "next next next end alt alt alt+next undo alt+undo p1_plus p2_minus alt+p1_plus alt+p2_plus"
MATCHES = {
    "barrenia": 'new barrenia first=p1 start_life=30 p1.deck="Alantical Islands" p2.deck="Hive Union"',
    "kaiju": "new kaiju first=p1 p1.deck=Tarback p2.deck=Moonveil",
}


def touch_at_random(game, seed, touches):
    rng, rig = Random(seed), Rig(MATCHES[game], cards=Library())
    decks = {seat: rng.sample(list(deck.copies), 7) for seat, deck in rig.table.now.value.decks.items()}
    for _ in range(touches):
        now = rig.table.now.value
        if rng.random() < 0.5 and now.match_id == 1:
            seat = now.view.active if rng.random() < 0.7 else rng.choice(list(decks))
            card = rng.choice(decks[seat])
            code = card if seed % 2 else printed_code(game, card, rng.randint(1, 2))
            rig.scan(seat if seed % 3 else "shared", code)
        else:
            rig.press(rng.choice(PRESSES.split()))
        assert not rig.controls.objection or rig.controls.objection.heading != "NOT SAVED"
        drawing.draw(rig.scene, "p1")
        assert all(offer.commands for offer in [*offers.misread(now), *offers.elsewhere(now)])
    return rig


@pytest.mark.parametrize("seed", range(2, 4))
@pytest.mark.parametrize("game", MATCHES)
def test_the_record_replays_to_the_state_on_show(game, seed):
    rig = touch_at_random(game, seed, 120)
    at = rig.table.now.value.position
    with rig.table.editing() as journal:
        record = [move.command for move in journal.moves(at.match, 0, at.number)]
    assert Rig(*record, cards=Library()).state == rig.state
