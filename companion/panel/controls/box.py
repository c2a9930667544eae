"""The menu's entries for the box itself: the join code, recovery and shutting down."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..screens.scene import Objection
from .dialog import Dialog, Result, Script

_GOODBYE = "The match is saved. Unplug once the green light on the Pi has stopped."


class Box(NamedTuple):
    """What the menu can ask of the service. The first two give the reason if they can't."""

    shut_down: Callable[[], str] | None = None
    change_code: Callable[[], str] | None = None
    recover: Callable[[], None] | None = None
    pairing: Callable[[], tuple[str, tuple[str, ...]] | None] = lambda: None  # its label and its commands


NO_BOX = Box()


def entries(
    box: Box, invite: Callable[[], None], tell: Callable[[Objection], None]
) -> list[tuple[str, Script]]:
    def change_code(change: Callable[[], str]) -> None:
        if failure := change():
            tell(Objection("SAME CODE", failure, False))
        else:
            invite()

    def shut_down(power_off: Callable[[], str]) -> None:
        failure = power_off()
        tell(Objection("STILL ON", failure, False) if failure else Objection("SHUTTING DOWN", _GOODBYE, None))

    found: list[tuple[str, Script]] = []
    if box.change_code:
        do = partial(change_code, box.change_code)
        found.append(
            ("New join code", partial(_confirm, "Every phone must then join again", "Yes, change it", do))
        )
    if box.shut_down:
        do = partial(shut_down, box.shut_down)
        found.append(("Shut down", partial(_confirm, "Shut down the Pi?", "Yes, shut down", do)))
    return found


def _confirm(title: str, yes: str, do: Callable[[], None], dialog: Dialog) -> Result:
    options: list[tuple[str, Result]] = [("No, play on", ()), (yes, do)]
    return dialog.pick("sure", title, options)


def offer_pairing(label: str, commands: tuple[str, ...], otherwise: Script, dialog: Dialog) -> Result:
    options: list[tuple[str, Script]] = [
        ("Start the match", lambda _: commands),
        ("Other choices", otherwise),
    ]
    return dialog.pick("pairing", label, options)(dialog)


def offer_recovery(recover: Callable[[], None], otherwise: Script, dialog: Dialog) -> Result:
    options: list[tuple[str, Script]] = [("Recover from backup", lambda _: recover), ("Later", otherwise)]
    return dialog.pick("recover", "Saved data was damaged", options)(dialog)
