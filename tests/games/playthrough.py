"""Plays a script of commands and checks, separated by semicolons.

    p1 play X              a command. It fails if a question is open that it doesn't answer
    p1.life=9 X.fury=3000  values of the public state; `asks` is who is asked, and `offers` the answers
    B7! p1 play X          a command that this rule refuses
    says TEXT, never TEXT  what the last command's log or question has, or hasn't
    given p1.grave=Cog,?   sets piles and numbers. A deck's cards go on top of those in it
    dealt                  from here on there is no paper, and each unknown card is the filler
    luck 0.9               the chance that later commands get

It fails too if it ends with a question open, so a card that asks what it needn't doesn't pass.
"""

from functools import cache
from pathlib import Path

from companion.games import GAMES, Catalog
from companion.games.engine.seats import SEATS
from companion.games.engine.zones import Zone
from companion.library.sheets import read_sheet

WORDINGS = Path(__file__).parents[1] / "wordings"


@cache
def wordings(name):
    """That game's cards in a designer's words."""
    return Catalog(
        GAMES[name].vocabulary, [each.card for each in read_sheet(WORDINGS / f"{name}.csv").entries]
    )


class Playthrough:
    """`shortcuts` are names for runs of commands."""

    def __init__(self, match, filler, shortcuts):
        self.match, self.filler, self.shortcuts, self.luck = match, filler, shortcuts, 0

    def run(self, script):
        for part in filter(None, map(str.strip, script.split(";"))):
            try:
                self._step(part)
            except Exception as error:
                asked = self.match.state.question
                error.add_note(f"at “{part}”, after {self.match.log}{f', asking {asked}' if asked else ''}")
                raise
        assert not self.match.state.question, self.match.state.question
        return self.match

    def _step(self, part):
        match, (first, _, rest) = self.match, part.partition(" ")
        if part in self.shortcuts:
            for each in self.shortcuts[part].split(";"):
                self._step(each.strip())
        elif "=" in first:
            paths = [pair.partition("=")[0] for pair in part.split()]
            assert " ".join(f"{path}={self._value(path)}" for path in paths) == part
        elif first.endswith("!"):
            assert match.refusal(rest).rule == first[:-1]
        elif first in ("says", "never"):
            told = [*match.log, match.state.question.text if match.state.question else ""]
            assert any(rest in text for text in told) == (first == "says")
        elif first == "given":
            for pair in rest.split():
                self._give(*pair.replace("=", ".").split("."))
        elif first == "dealt":
            self._deal()
        elif first == "luck":
            self.luck = float(rest)
        else:
            assert not (match.state.question and first == "next"), "`next` would answer it unseen"
            match.do(part, self.luck)

    def _value(self, path):
        question = self.match.state.question
        if path == "asks":
            return question.seat if question else ""
        if path == "offers":
            return ",".join(each.answer.name for each in question.options)
        *whose, card, key = ["", *path.split(".")]
        if card not in SEATS and self.match.cards.get(card):
            summary = self.match.game.summary(self.match.state, self.match.cards)
            found = [
                str(each[key]).lower()
                for seat in ([whose[-1]] if whose[-1] else SEATS)
                for pieces in summary[seat].values()
                for each in (pieces if isinstance(pieces, list) else ())
                if isinstance(each, dict) and each["card"] == card and key in each
            ]
            return ",".join(found)
        return self.match[path].replace(" ", "_")

    def _give(self, seat, what, value):
        player = self.match.state[seat]
        piles = {word: pile for pile, word in self.match.game.board.pile_names.items()}
        if what not in piles:
            setattr(player, "energy" if what == "energy" else "health", int(value))
        elif value.isdigit():
            setattr(player, piles[what], Zone(int(value)))
        else:
            zone = player.deck if what == "deck" else Zone()
            for card in value.split(","):
                zone.add(card)
            zone.unknown -= len(zone.known) * (what == "deck")
            setattr(player, piles[what], zone)

    def _deal(self):
        self.match.state.dealt = True
        for seat in SEATS:
            for zone in map(self.match.state[seat].zone, self.match.game.board.pile_names):
                zone.known, zone.unknown = zone.known + [self.filler] * zone.unknown, 0
