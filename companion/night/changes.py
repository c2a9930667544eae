"""What the host can do to a night. Each change is checked against the night as it stands."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from ..games.engine.cards import Deck, folded
from ..games.engine.seats import SEATS
from ..games.engine.text import is_name, one_line
from ..games.setup import LONGEST_NAME
from ..storage.nights import Night, Pairing, Player, Result, Round, System
from . import results, seating, standings
from .field import Field
from .names import Declined
from .results import Matches

MOST_PLAYERS = 128
MOST_ROUNDS = 50
Text = Annotated[str, Meta(max_length=200)]


class Facts(NamedTuple):
    """What a change is checked against, besides the night."""

    matches: Matches
    decks: Mapping[str, Deck]  # by folded name
    tables: Sequence[str]
    now: int


class Change(Struct, tag_field="do", tag=str.lower):
    def apply(self, night: Night, facts: Facts) -> None:
        raise NotImplementedError


class Open(Struct, tag_field="do", tag="open"):
    game: Literal["barrenia", "kaiju"]
    system: System = "swiss"
    minutes: Annotated[int, Meta(ge=0, le=600)] = 0
    title: Annotated[str, Meta(max_length=60)] = ""


class Add(Change):
    """A list may be pasted, with a name on each line or commas between them."""

    names: Annotated[str, Meta(max_length=10_000)]
    deck: Text = ""

    def apply(self, night: Night, facts: Facts) -> None:
        typed = [name for name in re.split(r"[,;\t\r\n]", self.names) if name.strip()] or [""]
        if len(night.players) + len(typed) > MOST_PLAYERS:
            raise Declined(f"A night holds {MOST_PLAYERS} players")
        for name in typed:
            number = max((player.id for player in night.players), default=0) + 1
            night.players.append(Player(number, _free_name(night, name), _deck(self.deck, facts)))
            _join_round(night, number)


class Edit(Change):
    player: int
    name: Text
    deck: Text = ""

    def apply(self, night: Night, facts: Facts) -> None:
        player = _player(night, self.player)
        name = _free_name(night, self.name, player)
        if night.rounds and folded(name) != folded(player.name):
            player.former_names = [*player.former_names[-9:], player.name]
        player.name = name
        if self.deck != player.deck:
            player.deck = _deck(self.deck, facts)


class Drop(Change):
    """Their results stay, and so does a pairing that is waiting for one."""

    player: int

    def apply(self, night: Night, facts: Facts) -> None:
        player = _player(night, self.player)
        player.dropped = True
        if not any(player.id in (each.p1, each.p2) for round_ in night.rounds for each in round_.pairings):
            night.players.remove(player)
            for round_ in night.rounds:
                round_.byes = [each for each in round_.byes if each != player.id]


class Return(Change):
    player: int

    def apply(self, night: Night, facts: Facts) -> None:
        _player(night, self.player).dropped = False


class Pair(Change):
    round: int  # the one to be made, so that a second tap makes no second

    def apply(self, night: Night, facts: Facts) -> None:
        if 0 < self.round <= len(night.rounds):
            raise Declined(f"Round {self.round} has been paired already")
        if self.round != len(night.rounds) + 1:
            raise Declined(f"Round {self.round} isn't the next; that is round {len(night.rounds) + 1}")
        if len(night.rounds) >= MOST_ROUNDS:
            raise Declined(f"A night holds {MOST_ROUNDS} rounds")
        if sum(not player.dropped for player in night.players) < 2:
            raise Declined("A round needs two players")
        if waiting := results.waiting(night, facts.matches):
            listed = ", ".join(_title(night, each) for each in waiting)
            raise Declined(f"Round {len(night.rounds)} has no result yet for {listed}. Wait, or enter it")
        points = {line.player: line.points for line in standings.of_night(night, facts.matches)}
        field = Field.of(night, {player.id: points[player.name] for player in night.players})
        pairs = field.paired()
        byes = [player for player in field.present if not any(player in pair for pair in pairs)]
        night.rounds.append(Round(facts.now, facts.now, [Pairing(*pair) for pair in pairs], byes))


class Unpair(Change):
    round: int

    def apply(self, night: Night, facts: Facts) -> None:
        if not night.rounds or self.round != len(night.rounds):
            raise Declined("Only the last round can be taken back")
        if len(results.waiting(night, facts.matches)) < len(night.rounds[-1].pairings):
            raise Declined(f"Round {self.round} has a result already, so its pairings stay")
        night.rounds.pop()


class Enter(Change):
    round: int
    players: tuple[int, int]
    result: Result | None  # None leaves it to the tables again

    def apply(self, night: Night, facts: Facts) -> None:
        _pairing(night, self.round, self.players).entered = self.result


class Seat(Change):
    """Moves a pairing to a table, in exchange for the one that is there."""

    round: int
    players: tuple[int, int]
    table: Text | None  # None is a game on dice, and "" the next table that is free

    def apply(self, night: Night, facts: Facts) -> None:
        pairing = _pairing(night, self.round, self.players)
        if self.table and self.table not in facts.tables:
            raise Declined(f"There is no table “{self.table}” to play on")
        seating.move(pairing, self.table, results.waiting(night, facts.matches))


class Clock(Change):
    """Starts the round's clock again."""

    minutes: Annotated[int, Meta(ge=0, le=600)]

    def apply(self, night: Night, facts: Facts) -> None:
        night.minutes = self.minutes
        for round_ in night.rounds[-1:]:
            round_.clock_started = facts.now


class Close(Change):
    def apply(self, night: Night, facts: Facts) -> None:
        night.closed = facts.now


class Reopen(Change):
    def apply(self, night: Night, facts: Facts) -> None:
        night.closed = None


AnyChange = Open | Add | Edit | Drop | Return | Pair | Unpair | Enter | Seat | Clock | Close | Reopen


def _join_round(night: Night, late: int) -> None:
    """Somebody who arrives during a round plays whoever was sitting it out, or came late too."""
    for round_ in night.rounds[-1:]:
        busy = {late, *(player for each in round_.pairings for player in (each.p1, each.p2))}
        idle = [player.id for player in night.players if not (player.dropped or player.id in busy)]
        idle.sort(key=lambda player: player not in round_.byes)
        if idle and not any(each.entered or each.matches for each in round_.pairings):
            round_.byes = [each for each in round_.byes if each != idle[0]]
            round_.pairings.append(Pairing(idle[0], late))


def _free_name(night: Night, typed: str, of: Player | None = None) -> str:
    name = one_line(typed)
    if not is_name(name, LONGEST_NAME) or folded(name) in SEATS:
        raise Declined(f"A player needs a name of up to {LONGEST_NAME} characters, other than P1 and P2")
    if (other := results.player_called(night, name)) and other is not of:
        taken = f"There is a player “{name}” already"
        if folded(other.name) != folded(name):
            taken = f"{other.name} was called “{name}” earlier in this night"
        raise Declined(f"{taken}. Results go by name, so add an initial")
    return name


def _deck(typed: str, facts: Facts) -> str:
    if typed and folded(typed) not in facts.decks:
        raise Declined(f"There is no deck “{typed}” in this night's game")
    return typed and facts.decks[folded(typed)].name


def _player(night: Night, number: int) -> Player:
    for player in night.players:
        if player.id == number:
            return player
    raise Declined("That player is no longer in the night")


def _pairing(night: Night, number: int, players: tuple[int, int]) -> Pairing:
    for pairing in night.rounds[number - 1].pairings if 0 < number <= len(night.rounds) else ():
        if (pairing.p1, pairing.p2) == players:
            return pairing
    raise Declined("That pairing has been taken back")


def _title(night: Night, pairing: Pairing) -> str:
    return f"{_player(night, pairing.p1).name} against {_player(night, pairing.p2).name}"
