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
from ..storage.nights import Night, Player
from . import results
from .results import Matches

Name = Annotated[str, Meta(max_length=LONGEST_NAME)]


class Seating(Struct, frozen=True, omit_defaults=True):
    """A pairing that has its table, and no result yet."""

    table: Name
    round: Annotated[int, Meta(ge=1, le=1000)]
    game: Name
    players: tuple[Name, Name]
    decks: tuple[Name, Name]
    # A match keeps the names that it began with, though the host may since have changed one.
    former_names: tuple[tuple[Name, ...], tuple[Name, ...]] | None = None

    def is_between(self, *names: str) -> bool:
        playing, former = set(map(folded, names)), self.former_names or ((), ())
        return all(
            playing & set(map(folded, (name, *others)))
            for name, others in zip(self.players, former, strict=True)
        )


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
    players, seated = {player.id: player for player in night.players}, []
    for pairing in results.waiting(night, matches):
        if pairing.table:
            p1, p2 = players[pairing.p1], players[pairing.p2]
            names, decks = (p1.name, p2.name), (p1.deck, p2.deck)
            former = _former_names(night, p1), _former_names(night, p2)
            seated.append(
                Seating(
                    pairing.table,
                    len(night.rounds),
                    night.game,
                    names,
                    decks,
                    former if any(former) else None,
                )
            )
    return seated


def _former_names(night: Night, player: Player) -> tuple[str, ...]:
    """Those that nobody else has taken."""
    return tuple(name for name in player.former_names if results.player_called(night, name) is player)


class Offers:
    """One table's."""

    def __init__(self, library: Library) -> None:
        self._library = library
        # By round and players, the match that lay finished on the table when they were seated.
        self._before: dict[object, int | None] = {}

    def offer(self, seated: list[Seating], now: Snapshot) -> Offer | None:
        keys = [(each.round, each.players) for each in seated]
        self._before = {key: self._before.get(key, now.match_id if now.over else None) for key in keys}
        at = now.position
        for key, seating in zip(keys, seated, strict=True):
            theirs = (
                at
                and at.match.game.name == seating.game
                and seating.is_between(*(at.state[seat].name for seat in SEATS))
            )
            # Also once it is over, since the host may not have heard of that yet.
            if theirs and not (now.over and self._before[key] == now.match_id):
                return None
        return self._made(seated[0]) if seated else None

    def _made(self, seating: Seating) -> Offer:
        game, contents = GAMES[seating.game], self._library.for_next_match
        options, complete = {"first": "coin"}, True
        for seat, name, wanted in zip(SEATS, seating.players, seating.decks, strict=True):
            options[f"{seat}.name"] = name
            if deck := contents.decks[game.name].get(folded(wanted)):
                options[f"{seat}.deck"] = deck.name
            kinds = {contents.cards[game.name][card].kind for card in deck.copies} if deck else set()
            complete &= bool(deck or not wanted) and (not game.avatar or game.avatar.kind in kinds)
        commands = (str(Command("new", word=game.name, options=options)),) if complete else ()
        return Offer(f"Round {seating.round}: {' against '.join(seating.players)}", seating, commands)
