"""Matches that the release stored, with every kind of field, chore and event, open and go on as they did.

pin_format_1.py made the files. Only the public state and the kinds of events are held, and no wording.
"""

import json
import lzma
from pathlib import Path

import pytest

from companion.backups import restoring
from companion.games import GAMES, play, setup
from companion.history import exchange
from companion.library.library import Library
from companion.match.notation import parse
from tests.support.rig import table_on_disk

FILES = Path(__file__).with_name("format-1")
PINNED = json.loads(lzma.decompress((FILES / "pinned.json.xz").read_bytes()))


def told(events):
    return [[event.kind, event.seat, event.card, event.amount] for event in events]


def as_released(state):
    return {
        **state,
        **{seat: {k: v for k, v in state[seat].items() if k != "known"} for seat in ("p1", "p2")},
    }


def without_wording(state):
    state = as_released(state)
    return {**state, "question": state["question"] and {**state["question"], "text": ""}}


def check_what_is_stored(table):
    with table.journal_file.reading() as journal:
        for pinned in PINNED["stored"]:
            at = journal.open(pinned["id"])
            match, moves = at.match, journal.moves(at.match, 0, len(pinned["moves"]))
            states = [journal.position(match, move.number).state for move in moves]
            shown = [
                [move.command, as_released(match.game.summary(state, match.cards)), told(move.events)]
                for move, state in zip(moves, states, strict=True)
            ]
            assert (at.number, shown) == (pinned["head"], pinned["moves"])


@pytest.fixture(scope="module")
def restored(tmp_path_factory):
    with table_on_disk(tmp_path_factory.mktemp("restored")) as table:
        restoring.restore(table, FILES / "backup.zip")
        yield table


def test_the_backup_opens_whole(restored):
    check_what_is_stored(restored)


def test_the_exports_open_whole(tmp_path):
    with table_on_disk(tmp_path) as table:
        exchange.import_file(table, (FILES / "exports.zip").read_bytes())
        check_what_is_stored(table)


def test_play_goes_on_from_every_stored_state_as_it_did(restored):
    with restored.journal_file.reading() as journal:
        for pinned in PINNED["stored"]:
            match = journal.open(pinned["id"]).match
            for number, (command, state, events) in enumerate(pinned["moves"][1:]):
                before = journal.position(match, number).state
                outcome = play.apply(match.game, before, match.cards, parse(command, match.game))
                shown = without_wording(match.game.summary(outcome.state, match.cards))
                assert (shown, told(outcome.events)) == (without_wording(state), events), (match.id, command)


@pytest.mark.parametrize("name", GAMES)
def test_whole_matches_replay_to_the_same_states_and_events(name):
    game, library = GAMES[name], Library()
    matches = [each for each in PINNED["simulated"] if each["new"].startswith(f"new {name}")]
    assert len(matches) >= 18
    for pinned in matches:
        cards = library.cards(game)
        now = setup.start(game, cards, library.decks(game), parse(pinned["new"], None), 0).state
        for command, state, events in pinned["moves"]:
            now, happened, _ = play.apply(game, now, cards, parse(command, game))
            shown = without_wording(game.summary(now, cards))
            assert (shown, told(happened)) == (without_wording(state), events), (pinned["new"], command)
