"""What else a scan or END may have meant in Kaiju, if the scan or the press before it was forgotten."""

from ..command import Command, Ref
from ..view import Action
from .menu import unscanned_attack
from .phases import steps_to
from .territory import Territories


def other_meanings(table: Territories, command: Command, refused: bool) -> list[Action]:
    """The likeliest first. `table` is as it was before the command."""
    state, scan = table.state, str(command)
    to_rumble, owed = steps_to(table, state.active, "rumble"), table.owed(state.active)
    # K8: an attack that was learned has been used, whether it was scanned again or not.
    uses = (*to_rumble, *(f"{state.active} use {Ref(piece.card)}" for piece in owed)) if owed else ()
    use = f"Use {table.name(owed[0])}" if owed else ""
    if command.verb != "scan":
        return [Action(f"{use}, then END", (*uses, "end"))] if owed else []
    if command.by == state.active:
        return _in_own_turn(table, command, refused)
    if table.card(command.ref.name).kind != "reflex":
        return [
            Action(
                f"{use}, then END" if owed else f"END; {table.who(command.by)}'s turn", (*uses, "end", scan)
            )
        ]
    new = unscanned_attack(table, "Answer a new attack")
    answers = [Action(f"Answer {table.name(owed[0])}", (*uses[: len(to_rumble) + 1], scan))] if owed else []
    return [*answers, Action(new.label, (*new.commands, scan), new.fields)]


def _in_own_turn(table: Territories, scan: Command, refused: bool) -> list[Action]:
    state, seat, card = table.state, scan.by, table.card(scan.ref.name)
    to_plot, to_rumble = (steps_to(table, seat, phase) for phase in ("plot", "rumble"))
    known = card.kind == "attack" and table.learned(seat, card)
    meanings = []
    if state.rules.strict_phases and (steps := to_rumble if known or card.kind == "ally" else to_plot):
        meanings.append(Action("NEXT, then scan it", (*steps, str(scan))))
    if refused and state.turn > 1 and card.kind != "energy":
        due = state.stage != "rumble" and not state.played_energy
        item = (*to_plot, f"{seat} play ?") if due else (f"{seat} items +1",)
        meanings.append(Action("Add an item, then this", (*item, str(scan))))
    if known and state.stage != "rumble":
        meanings.append(Action("Learn another copy", (*to_plot, f"{seat} learn {scan.ref}")))
    if card.kind == "attack" and not known:
        meanings.append(Action("Use it: learned before", (*to_rumble, f"force {seat} use {scan.ref}")))
    return meanings
