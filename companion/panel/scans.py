"""Decides what a scan is for at this moment: the desk, setting up a match, or the match itself."""

from functools import partial

from ..games.command import UNSCANNED, Ref
from ..games.seats import Seat, other
from ..games.view import View
from ..library.tags import Unknown
from ..match.foresight import trial
from ..match.journal import Position
from ..match.snapshot import Snapshot
from . import menus
from .controls import Controls
from .reads import ReaderName
from .scene import Objection


def scan(controls: Controls, reader: ReaderName, code: str) -> None:
    now = controls.begin()
    if controls.desk.progress.value:
        controls.work("scan", code)
        return
    if _sets_up(controls, reader, code, now):
        return
    controls.menu = None
    if now.position is None or now.view is None:
        controls.objection = Objection("NO MATCH", "Press NEXT to start one.", None)
        return
    match = now.position.match
    card = controls.table.library.identify(code, match.game, match.cards)
    seats = _possible_owners(now.position, now.view, card) if reader == "shared" else [reader]
    if card is None:
        _unknown(controls, now.view, seats[0], code)
    elif len(seats) > 1:
        controls.menu = controls.dialog(
            partial(menus.whose, now.view, seats, match.cards[card.name].name, card)
        )
    else:
        controls.send((f"{seats[0]} scan {card}",))


def _sets_up(controls: Controls, reader: ReaderName, code: str, now: Snapshot) -> bool:
    """While a match is being set up, or between matches, a kaiju card picks that seat's kaiju."""
    library, answers = controls.table.library, controls.menu.answers if controls.menu else {}
    setting_up = "game" in answers
    between = now.view is None or now.view.winner
    if (setting_up or between) and (picked := menus.with_avatar(library, answers, reader, code)):
        controls.menu = controls.dialog(partial(menus.new_match, library), picked)
        return True
    if setting_up:
        controls.objection = Objection("NOT NOW", "Finish setting up the match first.", False)
    return setting_up


def _unknown(controls: Controls, view: View, seat: Seat, code: str) -> None:
    """It never stops a game: it waits in the inbox, and where a payment is due it counts as one."""
    due = view.payment_due and seat == view.active and not view.question and not view.winner
    paid = due and controls.send((f"{seat} scan {UNSCANNED}",)) is not None
    library = controls.table.library
    # A card of the other game, or one that is newer than the match, has a name already.
    owner = library.owner(code)
    if not due:
        controls.cue.set("refused")
        unknown = "Unknown card. Name it on a phone, or tap ALT."
        controls.note = f"{owner.name} isn't a card of this match." if owner else unknown
    if not owner:
        library.tags.report(Unknown(code, seat, controls.look().seq, paid))


def _possible_owners(at: Position, view: View, card: Ref | None) -> list[Seat]:
    """For a shared reader, the likelier first. Where neither is allowed, the likelier gets the refusal."""
    likely = view.attack.defender if view.attack else view.active
    if card is None:
        return [likely]
    outcomes = {seat: trial(at, [f"{seat} scan {card}"]) for seat in (likely, other(likely))}
    allowed = [seat for seat, state in outcomes.items() if state]
    one, another = outcomes.values()
    return [likely] if not allowed or (one and another and one.state == another.state) else allowed
