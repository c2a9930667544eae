"""Short matches on a mat, for tests."""

from functools import cache

from companion.inputs.presses import Presses
from companion.match.journal_file import JournalFile
from companion.match.orders import Sender
from companion.match.table import Table
from tests.camera.tabletop import Card, Conditions, Filmed, Following, Unfilmed
from tests.support.service import library

SMALL = Conditions(size=(1280, 720), dropped=0)
cards = cache(lambda: library("barrenia.csv", "barrenia-effects.csv", "kaiju.csv"))


class Match:
    """A table with a camera, and the mat under it."""

    def __init__(self, *start, filmed=None, table=None):
        self.table = table or Table(JournalFile(), cards(), lambda: 0.0)
        if not table:
            Presses(self.table).clock = iter(range(0, 10**6, 10)).__next__
        for line in start:
            self.table.submit(line)
        self.camera, match = Following(self.table), self.table.now.value.position.match
        self.cards, game = match.cards, match.game.name
        self.mat = Filmed(game, self.cards, self.camera, filmed) if filmed else Unfilmed(game, self.camera)

    def lay(self, seat, card, place, number=None, copy=2, **how):
        return self.mat.lay(Card(seat, self.cards.find(card), copy), place, number, **how)

    def press(self, *lines):
        self.table.submit(*lines, sender=Sender("a phone"))
        self.mat.wait(0.2)

    def made(self):
        """Since it was last asked."""
        made = [str(each) for each in self.camera.made]
        self.camera.made.clear()
        return made

    def told(self):
        """Each disagreement with its repairs' labels, once it has lasted."""
        self.mat.wait(5)
        return {each.text: [one.label for one in each.repairs] for each in self.camera.follower.disagreements}

    def repair(self, label):
        offers = [one for each in self.camera.follower.disagreements for one in each.repairs]
        self.press(*next(each for each in offers if each.label == label).commands)

    @property
    def state(self):
        return self.table.now.value.state

    def soldiers(self, seat):
        return [(each["card"], each["zone"]) for each in self.state[seat]["soldiers"]]


def third_turn(**options):
    """P1 has paid, and has S4 in zone 1 and S1 in zone 3. P2 has S2 in zone 2."""
    match = Match("new barrenia first=p1", **options)
    match.lay("p1", "S3", "pay")
    match.strong, match.weak = match.lay("p1", "S4", "soldier", 1), match.lay("p1", "S1", "soldier", 3)
    match.lay("p2", "S3", "pay")
    match.defender = match.lay("p2", "S2", "soldier", 2)
    match.paid = match.lay("p1", "S5", "pay")
    assert (match.state["turn"], match.state["stage"], match.state["p1"]["energy"]) == (3, "play", 6)
    assert (match.soldiers("p1"), match.soldiers("p2")) == ([("S4", 1), ("S1", 3)], [("S2", 2)])
    match.made()
    return match
