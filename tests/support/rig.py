"""The panel without its thread: presses and scans go in on a clock that the test moves."""

from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.inputs.presses import Presses
from companion.match.journal_file import JournalFile
from companion.match.table import Table
from companion.panel.controls.controls import Controls
from companion.panel.controls.keys import Press
from companion.panel.controls.scans import scan
from companion.panel.scenes import PAGE_TIME, Scenes
from companion.panel.screens.scene import Choice, Invitation

from .service import library

INVITATION = Invitation("192.168.1.23:8080", "K7XT4P")


def table_in_memory(*sheets, luck=0.0, folder=None):
    return Table(JournalFile(), library(*sheets, folder=folder), lambda: luck)


@contextmanager
def table_on_disk(folder, cards=None, **options):
    with closing(JournalFile(folder)) as journal_file:
        yield Table(journal_file, cards or library(folder=folder), **options)


class Rig:
    def __init__(self, *commands, sheets=(), cards=None, displays=("p1", "p2"), **options):
        self._folder = TemporaryDirectory()
        self.table = Table(
            JournalFile(), cards or library(*sheets, folder=Path(self._folder.name)), lambda: 0.0
        )
        for command in commands:
            self.table.submit(command)
        self.time = 0.0
        presses = Presses(self.table)
        presses.clock = lambda: self.time
        self.presses = 0
        self.controls = Controls(self.table, presses, **options)
        self.director = Scenes(self.controls, lambda: INVITATION, 600, self.time, displays)

    def wait(self, seconds):
        self.director.scene(self.time)
        self.time += seconds
        return self

    def press(self, buttons, gap=None):
        """Such as "p1_minus p1_minus alt+undo". Unless `gap` says otherwise, none is a double press."""
        for button in buttons.split():
            self.wait(gap or (0.2 if button.endswith(("plus", "minus")) else 1.1)).director.touch(self.time)
            self.controls.press(Press(button.removeprefix("alt+"), button.startswith("alt+")), self.time)
            self.controls.advise()
            self.presses += 1
        return self

    def scan(self, reader, code):
        self.wait(0.2).director.touch(self.time)
        scan(self.controls, reader, code)
        self.controls.advise()
        return self

    def pick(self, label):
        """Move to this line of the open menu, and accept it."""
        menu = self.scene.overlay
        assert isinstance(menu, Choice)
        steps = (menu.labels.index(label) - menu.cursor) % len(menu.labels)
        return self.press("p1_plus " * steps + "next")

    def dial(self, value):
        while self.scene.overlay.value != value:
            before = self.scene.overlay.value
            self.press("p1_plus" if before < value else "p1_minus")
            assert abs(self.scene.overlay.value - value) < abs(before - value)
        return self.press("next")

    @property
    def scene(self):
        return self.director.scene(self.time)

    @property
    def state(self):
        return self.table.now.value.state

    @property
    def said(self):
        return " ".join(self.scene.message)

    @property
    def told(self):
        """Every page of the message, which takes time."""
        pages = [self.said]
        while self.scene.more and (page := self.wait(PAGE_TIME).said) != pages[0]:
            pages.append(page)
        return " ".join(pages)
