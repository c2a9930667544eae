"""Shuffles two decks and has two bots play them out."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from ..games import Catalog, play, setup
from ..games.engine.cards import Deck
from ..games.engine.commands import Command
from ..games.engine.events import Event
from ..games.engine.seats import SEATS, Seat
from ..games.engine.state import AnyState
from ..games.game import AnyGame
from .bots import BOTS, DEFAULT
from .bots.playing import play_on, seated
from .bots.sight import Sight

MOST_TURNS = 200
MOST_COMMANDS = 5000


@dataclass(frozen=True)
class Deal:
    """All that decides a match, but for who plays it. A deck may break B1 or K1."""

    game: AnyGame
    cards: Catalog
    decks: Mapping[Seat, Deck]
    first: Seat
    seed: str
    rules: Mapping[str, str] = field(default_factory=dict)  # as `new` takes them

    def listed(self, seat: Seat) -> list[str]:
        """The cards that are shuffled, in the deck's order."""
        copies, outside = self.decks[seat].copies, self.game.outside_deck
        return [card for card in copies if self.cards[card].kind != outside for _ in range(copies[card])]

    def shuffle(self, seat: Seat) -> list[str]:
        """From the top down. Only the seed and the deck's order count, so an edit keeps the shuffle."""
        cards = self.listed(seat)
        self.stream("shuffle", seat).shuffle(cards)
        return cards

    def stream(self, *purpose: str) -> Random:
        return Random(" ".join((self.seed, *purpose)))

    def options(self) -> dict[str, str]:
        """Of `new`, but for the decks. A deck with no kaiju is given a plain one."""
        options = {"first": self.first, **self.rules}
        if avatar := self.game.avatar:
            plain = "/".join(str(entry.value) for entry in avatar.fields)
            for seat in SEATS:
                own = (card for card in self.decks[seat].copies if self.cards[card].kind == avatar.kind)
                options[f"{seat}.{avatar.kind}"] = next(own, plain)
        return options

    def start(self, shuffles: Mapping[Seat, list[str]]) -> play.Outcome:
        """Refuses a house rule that the game doesn't have."""
        options = self.options() | {f"{seat}.deck": seat for seat in SEATS}
        new = Command("new", word=self.game.name, options=options, forced=True)
        decks: dict[str, Deck] = {seat: self.decks[seat] for seat in SEATS}
        begun = setup.start(self.game, self.cards, decks, new, 0, shuffles)
        return begun._replace(events=[event for event in begun.events if event.kind != "forced"])


class Step(NamedTuple):
    command: Command  # any roll in it has become its result
    luck: float  # for the chance that nobody is asked about, such as a random discard


class Played(NamedTuple):
    shuffles: dict[Seat, list[str]]
    state: AnyState  # the last
    events: list[Event]
    steps: list[Step]

    @property
    def cut_off(self) -> bool:
        return self.state.winner is None


def play_match(deal: Deal, bots: tuple[str, str] = (DEFAULT, DEFAULT)) -> Played:
    """`bots` names those of p1 and p2."""
    shuffles, listed = (
        {seat: deal.shuffle(seat) for seat in SEATS},
        {seat: deal.listed(seat) for seat in SEATS},
    )
    state, events, _ = deal.start(shuffles)
    seats = {
        seat: seated(
            Sight(deal.game, deal.cards, seat, listed, deal.stream("bot", seat)),
            BOTS[name].player,
            deal.stream("dice", seat),
        )
        for seat, name in zip(SEATS, bots, strict=True)
    }
    steps: list[Step] = []
    for (state, told, command), luck in play_on(state, seats, deal.stream("chance")):  # noqa: B020
        events += told
        steps.append(Step(command, luck))
        if state.turn > MOST_TURNS or len(steps) >= MOST_COMMANDS:
            break
    return Played(shuffles, state, events, steps)


def outcomes(deal: Deal, steps: list[Step]) -> Iterator[play.Outcome]:
    """A match again, with no bots: its start, and then each step."""
    outcome = deal.start({seat: deal.shuffle(seat) for seat in SEATS})
    yield outcome
    for command, luck in steps:
        outcome = play.apply(deal.game, outcome.state, deal.cards, command, luck)
        yield outcome
