"""Decides what each press means at this moment, and sends it to the table."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from ...games.display.views import Action
from ...games.engine.commands import Command
from ...games.engine.refusal import Refusal
from ...inputs import offers
from ...inputs.offers import Repairs
from ...inputs.presses import DOUBLE_IN_A_RUN, Presses
from ...library.scan_jobs import ScanJobs, Step
from ...match.notation import REDO, UNDO, Line, Lines, no_match
from ...match.orders import Ignored, Refused, Sender
from ...match.snapshot import Snapshot
from ...match.table import DAMAGE, NotSaved, Table
from ...watched import Watched
from ..screens.scene import Cue, Objection
from . import menus
from .box import NO_BOX, Box, entries, offer_pairing, offer_recovery
from .bursts import Bursts
from .cues import cue_for
from .dialog import Commands, Dialog, Script
from .keys import Press

_DEVICE = "the box"
_MOVED_ON = Objection("MENU CLOSED", "The table has moved on. Press any button.", None)
_JOB_STEPS: dict[tuple[str, bool], Step] = {
    ("next", False): "skip",
    ("next", True): "rebind",
    ("undo", False): "undo",
    ("end", False): "finish",
}


class Flash(NamedTuple):
    text: str
    at: float


def _moved_on(before: Snapshot, now: Snapshot) -> bool:
    """Whether a menu is out of date. It may show an attack's figures, so those count too."""
    return (before.point, before.view and before.view.attack) != (now.point, now.view and now.view.attack)


def _forced(line: Line) -> Line:
    return replace(line, forced=True) if isinstance(line, Command) and line.verb != "undo" else line


class Controls:
    def __init__(
        self, table: Table, presses: Presses, *, swap_energy: bool = False, box: Box = NO_BOX
    ) -> None:
        self.table = table
        self._presses = presses
        self.scan_jobs = ScanJobs()
        self.menu: Dialog | None = None
        self.question: Dialog | None = None
        self.objection: Objection | None = None
        self.inviting = False
        self.note = ""
        self.flash = Flash("", 0)
        self.cue: Watched[Cue | None] = Watched(None)
        self._box = box
        self._seen = Snapshot(-1, None)
        self._refused: Lines = ()  # as they would be forced
        self._instead: Repairs | None = None  # for what was just refused
        self._search: Callable[[], Repairs] | None = None
        self._bursts = Bursts(swap_energy=swap_energy)
        self._memory: dict[str, int] = {}
        self._pressed: tuple[Press | None, float] = (None, 0)
        self._at = 0.0  # when the input that is being dealt with came

    def look(self) -> Snapshot:
        """The table as it is now. What was open here stays so only if it is still the same moment."""
        now, before = self.table.now.value, self._seen
        if now is before:
            return now
        self._seen, self.objection, self.note, self._refused, self.inviting = now, None, "", (), False
        self._instead = self._search = None
        if now.match_id != before.match_id:
            self.scan_jobs.do("finish")
        asked = now.view and now.view.question
        if moved_on := _moved_on(before, now):
            self.menu, self.objection = None, _MOVED_ON if self.menu else None
        # A notice says what has been corrected under it.
        if moved_on or (asked and asked.notice):
            self.question = self.dialog(partial(menus.question, now)) if asked else None
        return now

    def begin(self, *, keep_burst: bool = False) -> Snapshot:
        """A new input: whatever was said about the last one goes."""
        now = self.look()
        self.objection, self.note, self.inviting = None, "", False
        if not keep_burst:
            self._bursts.end()
        return now

    def press(self, press: Press, at: float) -> None:
        now = self.look()
        self._at = at
        if self._is_second(press):
            return
        # A press that was meant for a screen that has gone, or only to wake the display, does nothing more.
        wakes = self.inviting and not press.step and press.button != "alt"
        misdirected = self.objection is _MOVED_ON or wakes
        if not press.repeat:
            self.begin(keep_burst=bool(press.step))
        if misdirected:
            return
        if self.scan_jobs.progress.value:
            self.work(_JOB_STEPS.get((press.button, press.alt)))
        elif press.button == "alt":
            script: Script = partial(
                menus.main_menu, now, self.table.library, self._repairs(now), self._table_menu()
            )
            script = self._with_pairing(script)
            if DAMAGE in self.table.faults.value and self._box.recover:
                script = partial(offer_recovery, self._box.recover, script)
            self.menu = None if self.menu else self.dialog(script)
        elif press.alt and press.button == "next":
            self._insist(now)
        elif (dialog := self.menu or self.question) and (press.step or press.button == "next"):
            self._answer(dialog, press, now)
        elif self.menu:
            self.menu = self.menu if press.button == "undo" and self.menu.back() else None
        elif press == Press("undo") and self.question and self.question.back():
            pass
        elif now.view is None and press.button == "next":
            self.menu = self.dialog(self._with_pairing(partial(menus.new_match, self.table.library)))
        elif press.step:
            self._nudge(press, now, at)
        elif press.button == "undo":
            self.send((REDO if press.alt else UNDO,), seen=now.seq)
        # END comes by habit after the last blow, and a refusal would hide the result.
        elif press.alt or not (now.view and now.view.winner):
            self.send(
                (Command("bookmark" if press.alt else press.button),),
                button="" if press.alt else press.button,
            )

    def _is_second(self, press: Press) -> bool:
        """A double press in a menu, which the table never hears of, counts once too."""
        (last, then), now = self._pressed, self._presses.clock()
        in_menu = self.menu or self.question or self.scan_jobs.progress.value or press.button == "alt"
        if in_menu and press == last and not press.step and now - then < DOUBLE_IN_A_RUN:
            return True
        self._pressed = (press, now)
        return False

    def work(self, step: Step | None, code: str = "") -> None:
        """One step of the scan job."""
        if step and (progress := self.scan_jobs.do(step, code)):
            self.cue.set("refused" if progress.warning else "played")

    def dialog(self, script: Script, answers: dict[str, object] | None = None) -> Dialog:
        dialog = Dialog(script, self._memory)
        dialog.answers.update(answers or {})
        dialog.run()
        return dialog

    def carry_on(self, script: Script) -> None:
        """Send what it comes to, at once if it has nothing to ask."""
        dialog = Dialog(script, self._memory)
        if (result := dialog.run()) is None:
            self.menu = dialog
        elif not callable(result):
            self.send(result)

    def _repairs(self, now: Snapshot) -> Repairs:
        """For what was just refused or, if nothing was, for a move that may have been misread."""
        won = now.view and now.view.winner and not (self._instead and self._instead.likely)
        if self._instead is None or won or not (self._instead.all or self._refused):
            found = offers.repairs(now)
            seen = [repair for each in self.table.disagreements.value for repair in each.repairs]
            return found._replace(
                likely=[*seen, *found.likely],
                unlikely=[*offers.elsewhere(now), *found.unlikely],
                seen=bool(seen),
            )
        insist = [Action("Do it anyway", tuple(map(str, self._refused)))] if self._refused else []
        return self._instead._replace(unlikely=[*insist, *self._instead.unlikely], refused=True)

    @property
    def next_pairing(self) -> tuple[str, tuple[str, ...]] | None:
        """None during a match, when the first choice stays the one that the thumb expects."""
        now = self.table.now.value
        return self._box.pairing() if now.over or not now.position else None

    def _with_pairing(self, script: Script) -> Script:
        pairing = self.next_pairing
        return partial(offer_pairing, *pairing, script) if pairing else script

    def _table_menu(self) -> list[tuple[str, Script]]:
        """What concerns the table itself and no match."""
        pairing = self._box.pairing()
        return [
            *([(pairing[0], lambda _: pairing[1])] if pairing else []),
            ("Join code", lambda _: self._invite),
            ("Bind tags to a deck", partial(menus.bind_tags, self.table.library, self.scan_jobs)),
            *entries(self._box, self._invite, self._tell),
        ]

    def _invite(self) -> None:
        self.inviting = True

    def _tell(self, objection: Objection) -> None:
        self.objection = objection

    def _answer(self, dialog: Dialog, press: Press, now: Snapshot) -> None:
        if press.step:
            dialog.turn(press.step)
        elif (result := dialog.accept()) is not None:
            self.menu = None
            if callable(result):
                result()
            elif result and not self.send(result, seen=now.seq, button="next"):
                dialog.back()

    def _nudge(self, press: Press, now: Snapshot, at: float) -> None:
        if not (now.view and now.game):
            self._object(no_match())
            return
        correction, burst = self._bursts.nudge(press, now.view, now.game.vocabulary.health, at)
        self.flash = Flash("", at)
        self.send((correction,), burst=burst)

    def _insist(self, now: Snapshot) -> None:
        if self._refused:
            self.send(self._refused, button="alt+next")
        elif self._instead is None and (places := offers.elsewhere(now)):
            self.send(places[0].commands, seen=now.seq, button="alt+next")
        else:
            self.note = "There is nothing to insist on."

    def send(
        self, commands: Commands, *, seen: int | None = None, burst: object = None, button: str = ""
    ) -> Snapshot | None:
        self.menu = None
        try:
            after = self.table.submit(*commands, seen=seen, burst=burst, sender=Sender(_DEVICE, button))
        except Ignored as ignored:
            self.flash = Flash(ignored.heading, self._at)
            self.note = (
                "" if ignored.heading or (self._seen.view and self._seen.view.winner) else str(ignored)
            )
            return None
        except Refused as refusal:
            self.look()
            self._refused = tuple(map(_forced, refusal.order.lines)) if refusal.can_insist else ()
            self._search = partial(offers.instead_of, self.table, refusal)
            self._object(refusal)
            return None
        except NotSaved as error:
            self.objection = Objection("NOT SAVED", str(error), False)
            self.cue.set("refused")
            return None
        self.look()
        if cue := cue_for(after):
            self.cue.set(cue)
        return after

    def advise(self) -> None:
        """Look for a repair to what was just refused. It can take a moment, so the refusal is shown first."""
        self.look()
        search, self._search = self._search, None
        if search:
            self._instead = search()
            if self.objection and (likely := self._instead.likely):
                advice = f"{self.objection.text} Tap ALT for “{likely[0].label}”."
                self.objection = self.objection._replace(text=advice)

    def _object(self, refusal: Refusal) -> None:
        self.cue.set("refused")
        self.objection = Objection(
            f"REFUSED: RULE {refusal.rule}",
            f"{refusal.reason}.".replace("?.", "?"),
            refusal.can_insist,
        )
