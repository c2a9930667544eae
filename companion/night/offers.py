"""The pairing that a table offers, as the command that starts it."""

from typing import Annotated

from msgspec import Meta, Struct

from ..games import GAMES
from ..games.engine.cards import folded
from ..games.engine.commands import Command
from ..games.engine.seats import SEATS
from ..games.setup import LONGEST_NAME
from ..library.library import Library
from ..match.snapshot import Snapshot
from ..storage.nights import Night
from . import results
from .results import Matches

Name = Annotated[str, Meta(max_length=LONGEST_NAME)]


class Seating(Struct, frozen=True):
    """A pairing that has its table, and no result yet."""

    table: Name
    round: Annotated[int, Meta(ge=1, le=1000)]
    game: Name
    players: tuple[Name, Name]
    decks: tuple[Name, Name]


class Offer(Struct, frozen=True):
    label: str
    seating: Seating
    commands: tuple[str, ...]  # none if the table must first say more, such as a kaiju's stats


class AtTable(Struct, frozen=True):
    """What a table shows once it is one of several."""

    name: str
    offer: Offer | None = None

    @property
    def pairing(self) -> tuple[str, tuple[str, ...]] | None:
        """For the box's menu."""
        return (self.offer.label, self.offer.commands) if self.offer and self.offer.commands else None


def seatings(night: Night, matches: Matches) -> list[Seating]:
    players = {player.id: player for player in night.players}
    return [
        Seating(pairing.table, len(night.rounds), night.game, (p1.name, p2.name), (p1.deck, p2.deck))
        for pairing in results.waiting(night, matches)
        for p1, p2 in [(players[pairing.p1], players[pairing.p2])]
        if pairing.table
    ]


class Offers:
    """One table's."""

    def __init__(self, library: Library) -> None:
        self._library = library
        # By round and players, the match that lay finished on the table when they were seated.
        self._before: dict[object, int | None] = {}

    def offer(self, seated: list[Seating], now: Snapshot, night: Night | None) -> Offer | None:
        keys = [(each.round, each.players) for each in seated]
        self._before = {key: self._before.get(key, now.match_id if now.over else None) for key in keys}
        at = now.position
        names = [results.present_name(night, at.state[seat].name) for seat in SEATS] if at and seated else []
        playing = at and (at.match.game.name, set(map(folded, names)))
        for key, seating in zip(keys, seated, strict=True):
            theirs = playing == (seating.game, set(map(folded, seating.players)))
            # Also once it is over, since the host may not have heard of that yet.
            if theirs and not (now.over and self._before[key] == now.match_id):
                return None
        return self._made(seated[0]) if seated else None

    def _made(self, seating: Seating) -> Offer:
        game, contents = GAMES[seating.game], self._library.contents
        options, complete = {"first": "coin"}, True
        for seat, name, wanted in zip(SEATS, seating.players, seating.decks, strict=True):
            options[f"{seat}.name"] = name
            if deck := contents.decks[game.name].get(folded(wanted)):
                options[f"{seat}.deck"] = deck.name
            kinds = {contents.cards[game.name][card].kind for card in deck.copies} if deck else set()
            complete &= bool(deck or not wanted) and (not game.avatar or game.avatar.kind in kinds)
        commands = (str(Command("new", word=game.name, options=options)),) if complete else ()
        return Offer(f"Round {seating.round}: {' against '.join(seating.players)}", seating, commands)
