"""The command that a scanned card is, and whose it is when both players share a reader."""

from ..games import play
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
    scans = {seat: Command("scan", seat, card) for seat in (likely, other(likely))}
    game, cards = at.match.game, at.match.cards
    allowed = [seat for seat, scan in scans.items() if not play.refusal_of(game, at.state, cards, scan)]
    if len(allowed) < 2:
        return allowed or [likely]
    one, another = (trial(at, [scan]) for scan in scans.values())
    return [likely] if one and another and one.state == another.state else allowed
