"""A table loads what it uses, when it uses it."""

import signal
import sys

import pytest

from tests.support.process import served

# Lists its modules as it stops.
LISTING = """
import atexit, pathlib, sys
from companion.cli import main
atexit.register(lambda: pathlib.Path("modules").write_text("\\n".join(sys.modules)))
sys.exit(main())
"""
NOT_FOR_PLAY = (
    "companion.camera",
    "companion.cli.cards",
    "companion.dashboard.routes.cards",
    "companion.history",
    "companion.inputs.repairs",
    "companion.library.importing",
    "companion.library.print",
    "companion.night",
    "networkx",
    "paho",
    "cv2",
    "numpy",
    "reportlab",
)
ONLY_FOR_CARDS = ("companion.games.abilities.language", "companion.library.sheets", "companion.library.art")


def loaded(folder, *requests):
    with served(folder, program=[sys.executable, "-c", LISTING]) as table:
        for request in requests:
            table.get(*request)
        table.process.send_signal(signal.SIGTERM)
        table.process.wait()
    return (folder / "modules").read_text().split()


def test_it_starts_and_shows_its_page_without_reading_a_card(tmp_path):
    modules = loaded(tmp_path, ["/"], ["/ui/live"], ["/api/state"])
    assert "companion.match.table" in modules
    assert not [name for name in modules if name.startswith(NOT_FOR_PLAY + ONLY_FOR_CARDS)]


def test_play_loads_no_library_page_printing_history_or_repair(tmp_path):
    commands = ["/api/commands", {"commands": ["new barrenia", "p1 life -1", "end"]}]
    modules = loaded(tmp_path, ["/ui/games"], commands, ["/ui/live"])
    assert "companion.library.starter_cards" in modules
    assert not [name for name in modules if name.startswith((*NOT_FOR_PLAY, "companion.library.sheets"))]


@pytest.mark.parametrize(
    "commands",
    [
        [
            'new barrenia first=p1 p1.deck="Hive Union" p2.deck="Mad Dunes"',
            'p1 scan "Honey Porter"',
            'p1 play "Swarm Caller"',
        ],
        ["new kaiju first=p1 p1.deck=Tarback p2.deck=Moonveil", "end", "end", "next", "p1 items +1"],
    ],
)
def test_starter_decks_are_played_without_the_grammar(tmp_path, commands):
    modules = loaded(tmp_path, ["/api/commands", {"commands": commands}], ["/ui/live"], ["/ui/games"])
    assert "companion.library.starter_cards" in modules
    assert not [name for name in modules if ".english" in name]
