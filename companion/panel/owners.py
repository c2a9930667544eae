"""Works out whose card was shown to a reader that both players share."""

from ..games.command import Ref
from ..games.seats import SEATS, Seat, other
from ..match.snapshot import Snapshot


def possible_owners(now: Snapshot, code: str) -> list[Seat]:
    """The likelier first. Where the rules allow neither, it is the one whose refusal will make most sense."""
    if now.view is None:
        return [SEATS[0]]
    likely = now.view.attack.defender if now.view.attack else now.view.active
    outcomes = {seat: now.trial(f"{seat} scan {Ref(code)}") for seat in (likely, other(likely))}
    allowed = [seat for seat, state in outcomes.items() if state]
    return [likely] if not allowed or outcomes[likely] == outcomes[other(likely)] else allowed
