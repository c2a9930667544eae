"""What else a scan may have meant in Kaiju, if the scan or the press before it was forgotten."""

from ..command import Command
from ..view import Action
from .menu import DAMAGE
from .phases import steps_to
from .territory import Territories


def other_meanings(table: Territories, scan: Command) -> list[Action]:
    """The likeliest first. `table` is as it was before the scan."""
    state, seat, ref, card = table.state, scan.by, scan.ref, table.card(scan.ref.name)
    to_plot, to_rumble = (steps_to(table, state.active, phase) for phase in ("plot", "rumble"))
    if seat != state.active and card.kind == "reflex":
        attack = (*to_rumble, f"{state.active} use ? damage={{damage}}", str(scan))
        return [Action("Answer a new attack", attack, (DAMAGE,))]
    if seat != state.active:
        return [Action(f"END; {table.who(seat)}'s turn", ("end", str(scan)))]
    known = card.kind == "attack" and table.learned(seat, card)
    meanings = []
    if state.rules.strict_phases and (steps := to_rumble if known or card.kind == "ally" else to_plot):
        meanings.append(Action("NEXT, then scan it", (*steps, str(scan))))
    if known and state.stage != "rumble":
        meanings.append(Action("Learn another copy", (*to_plot, f"{seat} learn {ref}")))
    if card.kind == "attack" and not known:
        meanings.append(Action("Use it: learned before", (*to_rumble, f"force {seat} use {ref}")))
    return meanings
