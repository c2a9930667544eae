"""The command that a scanned card is, and whose it is when both players share a reader."""

from ..games.display.views import View
from ..games.engine.commands import Command, Ref
from ..games.engine.seats import SEATS, Seat, other
from ..match.snapshot import Snapshot
from ..match.trials import trial
from ..storage.journal import Position


def scan_of(seat: Seat, card: Ref) -> Command:
    """A person's, so that they can be asked which copy it was."""
    return Command("scan", seat, card, options={"ask": "yes"})


def holders(now: Snapshot, card: Ref) -> list[Seat]:
    """The seats whose decks may have it."""
    seats = [seat for seat in SEATS if seat not in now.decks or card.name in now.decks[seat].copies]
    return seats or list(SEATS)


def possible_owners(at: Position, view: View, card: Ref | None) -> list[Seat]:
    """The likelier first. Where neither is allowed, the likelier gets the refusal."""
    likely = view.attack.defender if view.attack else view.active
    if card is None:
        return [likely]
    outcomes = {seat: trial(at, [Command("scan", seat, card)]) for seat in (likely, other(likely))}
    allowed = [seat for seat, state in outcomes.items() if state]
    one, another = outcomes.values()
    return [likely] if not allowed or (one and another and one.state == another.state) else allowed
