"""A match played straight on the rules, with cards made up on the spot."""

import json

import pytest

from companion.games import GAMES, Catalog, play, setup
from companion.games.engine.cards import Card
from companion.games.engine.refusal import Refusal
from companion.games.sheets.cells import Cells
from companion.match.notation import parse

BARRENIA, KAIJU = GAMES["barrenia"], GAMES["kaiju"]

_USUAL = {
    "soldier": {"cost": 0, "fury": 1000},
    "rear": {"cost": 0, "timing": "Standard", "duration": "Lasting"},
    "kaiju": {"belly": 20, "grit": 0, "tough": 0, "brute": 0},
    "energy": {"energy": "Oil"},
    "attack": {"learn": 0, "use": 0, "damage": 3},
    "ally": {"damage": 3},
}


def row(kind, *lines, **cells):
    """A sheet's row, without its name."""
    return {"kind": kind, "effect": "\n".join(lines), **_USUAL.get(kind, {}), **cells}


def soldier(*lines, **cells):
    return row("soldier", *lines, **cells)


def rear(*lines, **cells):
    return row("rear", *lines, **cells)


def spell(*lines, **cells):
    return rear(*lines, duration="Temporary", **cells)


def named(cases):
    """Cases that begin with a row, each named after its effect."""
    return [pytest.param(*case, id=case[0]["effect"]) for case in cases]


def read(game, name, row):
    """The card in a row, and the complaints about it."""
    cells = Cells({column: str(value) for column, value in row.items()})
    card = Card(id=name, name=name, kind=row["kind"], species=cells.text("species"), effect=row["effect"])
    return game.read_card(card, cells), cells.complaints


def catalog(game, rows):
    cards = [read(game, name, row) for name, row in rows.items()]
    assert not [complaints for _, complaints in cards if complaints]
    return Catalog(game.vocabulary, [card for card, _ in cards])


class Match:
    def __init__(self, game, cards, options="", decks=None, luck=0):
        self.game, self.cards = game, cards
        new = parse(f"new {game.name} {options}", None)
        self.state, self.events, self.command = setup.start(game, cards, decks or {}, new, luck)

    def do(self, script, luck=0):
        """Play commands separated by semicolons, keeping the events of the last."""
        for line in script.split(";"):
            command = parse(line, self.game)
            self.state, self.events, self.command = play.apply(
                self.game, self.state, self.cards, command, luck
            )
        return self

    def refusal(self, line):
        with pytest.raises(Refusal) as caught:
            self.do(line)
        return caught.value

    def __getitem__(self, path):
        """A value of the public state, such as `p1.soldiers.0.fury`."""
        value = self.game.summary(self.state, self.cards)
        for key in path.split("."):
            value = value[int(key)] if isinstance(value, list) else value[key]
        if isinstance(value, list):
            return ",".join(item["card"] if isinstance(item, dict) else item for item in value)
        return value if isinstance(value, str) else json.dumps(value)

    def seen(self, wanted):
        """`wanted`, a run of path=value, with the values as they are."""
        return " ".join(f"{path}={self[path]}" for path, _ in (pair.split("=") for pair in wanted.split()))

    def outcome(self, script, wanted):
        """The state after `script` if `wanted` is one, otherwise the rule that refuses its last command."""
        if "=" in wanted:
            return self.do(script).seen(wanted)
        before, _, last = script.rpartition(";")
        return (self.do(before) if before else self).refusal(last).rule

    @property
    def log(self):
        return [event.text for event in self.events]

    @property
    def view(self):
        return self.game.view(self.state, self.cards)


def _automated(cards):
    assert not [line.mistake for card in cards for line in cards.lines(card) if line.mistake]
    return cards


def barrenia(options="", **rows):
    """In p1's Play Stage of turn 3, with 10 Life each, 4 Energy each and hands of 20."""
    plain = {
        "Cog": soldier(territory="Steampunk", species="Robot"),
        "Bee": soldier(territory="Hive", species="Insect"),
        "Cub": soldier(territory="Flowuna", species="Beast", fury=500),
        "Rex": soldier(territory="Mad Dunes", species="Dinosaur", fury=5000),
        "Wall": rear(),
    }
    match = Match(BARRENIA, _automated(catalog(BARRENIA, plain | rows)), f"first=p1 hand_limit=99 {options}")
    match.do("end; end; p1 scan Wall; p1 hand +13; p2 hand +14")
    # Not by a correction, which would make the companion ask for every target.
    match.state.p1.energy = 4
    return match


def kaiju(options="", lines=None, **rows):
    """In p1's Plot of turn 3: the kaiju Me against the kaiju You."""
    plain = {
        "Me": row("kaiju"),
        "You": row("kaiju"),
        "Oil": row("energy"),
        "Rod": row("energy", energy="Nuclear"),
        "Bite": row("attack"),
        "Dodge": row("reflex"),
    }
    cards = catalog(KAIJU, plain | rows)
    for name, own in (lines or {}).items():
        cards.recall(cards[name], own)
    return Match(KAIJU, _automated(cards), f"first=p1 p1.kaiju=Me p2.kaiju=You {options}").do(
        "end; end; next"
    )
