"""Decides what each press and scan means at this moment, and sends it to the table."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..games.command import UNSCANNED, Ref
from ..games.refusal import Refusal
from ..games.seats import Seat
from ..match.notation import no_match
from ..match.snapshot import Snapshot
from ..match.table import NotSaved, Table
from ..watched import Watched
from . import menus
from .bursts import Bursts
from .cues import cue_for
from .dialog import Commands, Dialog
from .keys import Press
from .owners import possible_owners
from .reads import ReaderName
from .scene import Cue, Objection

_GOODBYE = "The match is saved. Unplug once the green light on the Pi has stopped."


class Flash(NamedTuple):
    text: str
    at: float


class Controls:
    def __init__(
        self, table: Table, *, swap_energy: bool = False, shut_down: Callable[[], str] | None = None
    ) -> None:
        """`shut_down` turns the Pi off, or gives the reason that it can't."""
        self.table = table
        self.menu: Dialog | None = None
        self.question: Dialog | None = None
        self.objection: Objection | None = None
        self.inviting = False
        self.note = ""
        self.flash = Flash("", 0)
        self.cue: Watched[Cue | None] = Watched(None)
        self._shut_down = shut_down
        self._seq: int | None = None
        self._refused: Commands = ()
        self._bursts = Bursts(swap_energy=swap_energy)
        self._memory: dict[str, int] = {}

    def look(self) -> Snapshot:
        """The table as it is now. If it has moved on, whatever was open here is out of date."""
        now = self.table.now.value
        if now.seq != self._seq:
            self._seq, self.menu, self.objection, self.note, self._refused = now.seq, None, None, "", ()
            self.inviting = False
            asked = now.view and now.view.question
            self.question = self._dialog(partial(menus.question, now.view)) if now.view and asked else None
        return now

    def press(self, press: Press, at: float) -> None:
        now, was_inviting = self.look(), self.inviting
        if not press.repeat:
            self.objection, self.note, self.inviting = None, "", False
        if not press.step:
            self._bursts.end()
        if was_inviting and not press.step:
            return
        if press.button == "alt":
            self.menu = (
                None
                if self.menu
                else self._dialog(
                    partial(menus.main_menu, now, self.table.library, can_shut_down=bool(self._shut_down))
                )
            )
        elif press.alt and press.button == "next":
            self._insist()
        elif (dialog := self.menu or self.question) and (press.step or press.button == "next"):
            self._answer(dialog, press, now)
        elif self.menu:
            self.menu = self.menu if press.button == "undo" and self.menu.back() else None
        elif now.view is None and press.button == "next":
            self.menu = self._dialog(partial(menus.new_match, self.table.library))
        elif press.step:
            self._nudge(press, now, at)
        elif press.button == "undo":
            verb, moves = ("redo", now.redo) if press.alt else ("undo", now.undo)
            self._send((f"{verb} {moves or 1}",), seen=now.seq)
        else:
            self._send(("bookmark" if press.alt else press.button,))

    def scan(self, reader: ReaderName, code: str) -> None:
        now = self.look()
        self.objection, self.note, self.inviting = None, "", False
        self._bursts.end()
        if self._set_up(reader, code, now):
            return
        view, self.menu = now.view, None
        seats = possible_owners(now, code) if reader == "shared" else [reader]
        if now.position and view and not now.position.match.cards.get(code):
            self._unknown(
                seats[0], code, paying=view.payment_due and seats[0] == view.active and not view.question
            )
        elif now.position and view and len(seats) > 1:
            self.menu = self._dialog(partial(menus.whose, view, seats, now.position.match.cards.find(code)))
        else:
            self._send((f"{seats[0]} scan {Ref(code)}",))

    def _set_up(self, reader: ReaderName, code: str, now: Snapshot) -> bool:
        """Whether the scan belongs to setting up a match, where a kaiju card picks that seat's kaiju."""
        answers = self.menu.answers if self.menu else {}
        picked = menus.with_avatar(self.table.library, answers, reader, code)
        if picked and ("game" in answers or now.view is None or now.view.winner):
            self.menu = Dialog(partial(menus.new_match, self.table.library), self._memory)
            self.menu.answers = picked
            self.menu.run()
        elif "game" in answers:
            self.objection = Objection("NOT NOW", "Finish setting up the match first.", False)
        else:
            return False
        return True

    def _unknown(self, seat: Seat, code: str, *, paying: bool) -> None:
        """A card that we don't know never stops a game."""
        if paying:
            self._send((f"{seat} scan {UNSCANNED}",))
        else:
            self.cue.set("refused")
            self.note = f"Unknown card {code[:16]}. Tap ALT to enter it."

    def _dialog(self, script: Callable[[Dialog], Commands]) -> Dialog:
        dialog = Dialog(script, self._memory)
        dialog.run()
        return dialog

    def _answer(self, dialog: Dialog, press: Press, now: Snapshot) -> None:
        if press.step:
            dialog.turn(press.step)
        elif (commands := dialog.accept()) is not None:
            self.menu = None
            if commands is menus.SHOW_JOIN_CODE:
                self.inviting = True
            elif commands is menus.SHUT_DOWN and self._shut_down:
                self.objection = Objection("SHUTTING DOWN", _GOODBYE, None)
                if failure := self._shut_down():
                    self.objection = Objection("STILL ON", failure, False)
            elif commands and not self._send(commands, seen=now.seq):
                dialog.back()

    def _nudge(self, press: Press, now: Snapshot, at: float) -> None:
        if now.view is None:
            self._object(no_match())
            return
        nudge = self._bursts.nudge(press, now.view, now.seq, at)
        self.note = nudge.note
        self.flash = Flash("COUNTED" if nudge.absorbed else "", at)
        # A button held down to the last point of Life must not bury the result under a refusal.
        if nudge.commands and not (press.repeat and now.view.winner):
            after = self._send(nudge.commands, joins=nudge.joins, seen=now.seq if nudge.settles else None)
            if after:
                self._bursts.applied(after.seq)

    def _insist(self) -> None:
        if self._refused:
            self._send(tuple(f"force {command}" for command in self._refused))
        else:
            self.note = "There is nothing to insist on."

    def _send(
        self, commands: Commands, *, seen: int | None = None, joins: int | None = None
    ) -> Snapshot | None:
        try:
            after = self.table.submit(*commands, seen=seen, joins=joins)
        except Refusal as refusal:
            self.look()
            self._object(refusal)
            self._refused = commands if refusal.can_insist else ()
            return None
        except NotSaved as error:
            self.objection = Objection("NOT SAVED", str(error), False)
            self.cue.set("refused")
            return None
        self.look()
        if cue := cue_for(after):
            self.cue.set(cue)
        return after

    def _object(self, refusal: Refusal) -> None:
        self.cue.set("refused")
        self.objection = Objection(
            f"REFUSED: RULE {refusal.rule}", f"{refusal.reason}.".replace("?.", "?"), refusal.can_insist
        )
