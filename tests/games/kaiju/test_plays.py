"""Cards in a designer's English, played through. Each result in plays/ was worked out from the card's text.

A paragraph there begins with its cards, which take the ids X, Y and Z: an id from tests/wordings/kaiju.csv,
or `kind; column=value: text`. A kaiju is p1's, and a second one p2's. Then come any of:

    with ally_brute=no      house rules
    dealt Bite Oil X        a dealt match: the cards that p1 has yet to draw. All others are Toxic
    given COMMANDS          played before each case

Each indented line is a case, from p1's Plot of turn 3, with hands of 7 and 6 and decks of 33 and 34.
`COMMAND => path=value …` checks the result, and `COMMAND => K7` a refusal. No question may go unchecked.
Besides the notation, `pN has [N] CARD` sets a card in a territory, and `pN strikes CARD` learns it if
need be and uses it.
"""

import csv
import re
from functools import cache
from pathlib import Path

import pytest

from companion.games import Catalog, setup
from companion.games.abilities.runtime.marks import lasting_on
from companion.games.engine.cards import Card
from companion.games.engine.commands import Ref
from companion.games.engine.seats import SEATS
from companion.games.kaiju.board import Territories
from companion.games.kaiju.cards import ENERGY_KINDS, KINDS, STATS
from companion.games.kaiju.referee import KaijuReferee
from companion.games.sheets.cells import Cells
from companion.match.notation import parse
from tests.games.table import KAIJU, Match, read, row

HERE = Path(__file__).parent
with (HERE.parents[1] / "wordings" / "kaiju.csv").open(encoding="utf-8") as sheet:
    WORDINGS = {each["id"]: each | {"kind": KINDS[each["kind"]]} for each in csv.DictReader(sheet)}
PLAIN = {
    "Me": row("kaiju"),
    "You": row("kaiju"),
    **{kind: row("energy", energy=kind) for kind in ENERGY_KINDS},
    "Bite": row("attack"),
    "Smash": row("attack", damage=8),
    "Spit": row("attack", learn=1, use="Toxic"),
    "Pal": row("ally"),
    "Dodge": row("reflex"),
}
SETTINGS = ("with", "dealt", "given")


def card_in(line, card_id):
    if not (columns := WORDINGS.get(line)):
        about, _, text = line.partition(": ")
        kind, *cells = about.split("; ")
        columns = row(kind, text.replace(" // ", "\n"), **dict(cell.split("=") for cell in cells))
    cells = Cells({column: str(value) for column, value in columns.items()})
    card = Card(id=card_id, name=columns.get("name", card_id), kind=columns["kind"], effect=columns["effect"])
    card = KAIJU.read_card(card, cells)
    assert not cells.complaints
    return card


@cache
def catalog_of(lines):
    own = [card_in(line.removeprefix("unread "), name) for line, name in zip(lines, "XYZ", strict=False)]
    cards = Catalog(KAIJU.vocabulary, [*own, *(read(KAIJU, *each)[0] for each in PLAIN.items())])
    for line, card in zip(lines, own, strict=False):
        mistakes = [each.mistake.message for each in cards.lines(card) if each.mistake]
        assert bool(mistakes) == line.startswith("unread "), mistakes
    return cards


class Play(Match):
    def __init__(self, head):
        settings = {
            word: rest for word, _, rest in (line.partition(" ") for line in head) if word in SETTINGS
        }
        self.game = KAIJU
        self.cards = catalog_of(tuple(line for line in head if line.split()[0] not in SETTINGS))
        own = [card.id for card in self.cards if card.kind == "kaiju" and card.id not in PLAIN]
        mine, yours = [*own, *["Me", "You"][len(own) :]]
        new = parse(f"new kaiju first=p1 p1.kaiju={mine} p2.kaiju={yours} {settings.get('with', '')}", None)
        dealt = None
        if "dealt" in settings:
            dealt = {
                "p1": (["Toxic"] * 7 + settings["dealt"].split() + ["Toxic"] * 33)[:40],
                "p2": ["Toxic"] * 40,
            }
        self.state, self.events, self.command = setup.start(KAIJU, self.cards, {}, new, 0, dealt)
        self.history = []
        self.run(f"end; end; next; {settings.get('given', '')}", given=True)

    @property
    def table(self):
        return Territories(self.state, self.cards)

    def run(self, script, given=False):
        for step in filter(None, map(str.strip, script.split(";"))):
            command, _, wanted = (part.strip() for part in step.partition("=>"))
            if wanted and "=" not in wanted:
                assert self.refusal(command).rule == wanted, step
                continue
            for line in self.commands(command):
                self.step(line)
            assert self.seen(wanted) == wanted, (step, self.seen(wanted), self.log)
            assert "asks=" in wanted or wanted == "" or not self.state.question, self.state.question.text
        assert given or not self.state.question or "asks=" in wanted, self.state.question.text

    def step(self, line):
        question = self.state.question
        assert not question or question.notice or line not in ("next", "end"), question.text
        line, _, luck = line.partition(" luck ")
        self.history += self.do(line, float(luck or 0)).events

    def commands(self, command):
        if found := re.fullmatch(r"(p.) has (?:(\d+) )?(\w+)", command):
            referee = KaijuReferee(self.table)
            for _ in range(int(found[2] or 1)):
                referee.bring(found[1], self.cards[found[3]])
            referee.refresh()
        elif found := re.fullmatch(r"(p.) strikes (\w+)(.*)", command):
            seat, card = found[1], self.cards[found[2]]
            yield from ["next"] * (self.state.stage == "churn")
            if card.kind == "attack" and not self.table.learned(seat, card):
                yield f"{seat} learn {card.id}"
            yield from ["next"] * (self.state.stage == "plot")
            yield f"{seat} use {card.id}{found[3]}"
        elif command:
            yield command

    def __getitem__(self, path):
        """Also a kaiju's figures, who is asked, whose reminders were just shown, and the report's figures."""
        seat, _, what = path.partition(".")
        if path == "asks":
            return self.state.question.seat if self.state.question else ""
        if path == "options":
            return ",".join(str(option.answer) for option in self.state.question.options)
        if path == "reminded":
            return ",".join(event.card for event in self.events if event.kind == "reminder")
        if path == "threat":
            return str(self.view.attack.damage)
        if seat in SEATS and what in STATS[1:]:
            return str(self.table.kaiju(seat).trait(what))
        if what.startswith("known."):
            return ",".join(self.state[seat].zone(what[6:].replace("dump", "discards")).known)
        if what.startswith("dealt."):
            side = KAIJU.evidence(self.table, self.history, {}).sides[seat]
            weapon = {"weapon": side.other_damage.get("The weapon", [])}
            return ",".join(map(str, {**side.damage, **weapon}.get(what[6:], [])))
        return super().__getitem__(path)


def cases():
    for path in sorted((HERE / "plays").glob("*.txt")):
        head = []
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if line.startswith(" "):
                yield pytest.param(tuple(head), line, id=f"{path.stem}:{number}")
            elif not line.startswith("#"):
                head = [*head, line] if line else []


CASES = list(cases())


@pytest.mark.parametrize(("head", "script"), CASES)
def test_a_card_does_what_it_says(head, script):
    assert "=>" in script
    Play(head).run(script)


def test_every_card_of_the_wordings_is_played():
    assert not set(WORDINGS) - {line for case in CASES for line in case.values[0]}


def test_a_kaiju_that_is_found_by_name_offers_its_ability_to_its_player():
    match = Play(("K03",))
    offers = {seat: KAIJU.card_view(match.state, match.cards, seat, Ref("X")).actions for seat in SEATS}
    assert [action.label for action in offers["p1"]] == [WORDINGS["K03"]["effect"]]
    assert offers["p2"] == []


def test_a_card_that_changes_itself_is_named_once():
    match = Play(("kaiju: Pay 1 Belly: You get +1 Brute this turn.",)).do("p1 activate X")
    assert match.log[-1] == "X gets +1 Brute this turn."


def test_the_belly_that_a_kaiju_survives_with_has_no_sign():
    match = Play(("kaiju: If your Belly would become 0 for the first time this game, it becomes 5 instead.",))
    assert [each.badge for each in lasting_on(match.table, "p1")] == ["survives with 5"]
