"""Decides what a scan is for at this moment: a scan job, setting up a match, or the match itself."""

from functools import cache, partial

from ...games.display.views import View
from ...games.engine.commands import UNSCANNED, Command, Ref
from ...games.engine.seats import Seat
from ...inputs import offers
from ...inputs.reads import ReaderName
from ...inputs.scans import holders, possible_owners, scan_of
from ...library.tags import Unknown
from ...match.snapshot import Snapshot
from ..screens.scene import Objection
from . import by_hand, menus
from .controls import Controls
from .dialog import Commands, Dialog


def scan(controls: Controls, reader: ReaderName, code: str) -> None:
    now = controls.begin()
    if controls.scan_jobs.progress.value:
        controls.work("scan", code)
        return
    menu = controls.menu
    missed = menu.any_card if menu else ()
    asked_for = bool(missed and menu and menu.answers)
    if not asked_for and _sets_up(controls, reader, code, now):
        return
    controls.menu = None
    if now.position is None or now.view is None:
        controls.objection = Objection("NO MATCH", "Press NEXT to start one.", None)
        return
    match = now.position.match
    card = controls.table.library.identify(code, match.game, match.cards)
    if reader != "shared":
        seats = [reader]
    else:
        seats = holders(now, card) if missed and card else possible_owners(now.position, now.view, card)
    if card is None:
        _unknown(controls, now.view, seats[0], code)
        return

    if (dialog := menu or controls.question) and dialog.asks(by_hand.SUBJECT):
        owners = [reader] if reader != "shared" else holders(now, card)
        controls.menu = controls.dialog(partial(by_hand.scanned, now, now.view, owners, card))
        return

    placings = cache(lambda seat: offers.placings(now, scan_of(seat, card), missed[1:]))

    def script(dialog: Dialog) -> Commands:
        seat = menus.whose(now, match.cards[card.name].name, seats, dialog) if len(seats) > 1 else seats[0]
        scanned = scan_of(seat, card)
        if asked_for:
            return offers.with_scan(missed, scanned)
        # The menu may have been open for another reason, so this is asked.
        return menus.when(placings(seat), scanned, dialog) if missed else (scanned,)

    controls.carry_on(script)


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
    paid = due and controls.send((Command("scan", seat, Ref(UNSCANNED)),)) is not None
    library = controls.table.library
    # A card of the other game, or one that is newer than the match, has a name already.
    owner = library.owner(code)
    if not due:
        controls.cue.set("refused")
        unknown = "Unknown card. Name it on a phone, or tap ALT."
        controls.note = f"{owner.name} isn't a card of this match." if owner else unknown
    if not owner:
        library.tags.report(Unknown(code, seat, controls.look().seq, paid))
