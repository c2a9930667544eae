"""What else a scan may have meant in Barrenia, if the scan or the press before it was forgotten."""

from ..command import Command
from ..view import Action
from .field import Field
from .stages import steps_to


def other_meanings(field: Field, scan: Command, refused: bool) -> list[Action]:
    """The likeliest first. `field` is as it was before the scan."""
    if scan.verb != "scan" or scan.ref.unscanned:
        return []
    copies = field.copies(scan.ref, field.soldiers(scan.by))
    # Its own code says that this very copy is on the field, so it isn't in a hand.
    in_hand = not (scan.ref.copy and any(piece.copy for piece in copies))
    meanings = _in_own_turn if scan.by == field.state.active else _out_of_turn
    return meanings(field, scan, on_field=bool(copies), in_hand=in_hand)


def _to_clash(field: Field, scan: Command) -> tuple[str, ...] | None:
    return steps_to(field, "clash") if field.card(scan.ref.name).kind == "soldier" else None


def _in_own_turn(field: Field, scan: Command, *, on_field: bool, in_hand: bool) -> list[Action]:
    seat, player, meanings = scan.by, field.state[scan.by], []
    # All that is known of an unscanned payment is that it covered what was played.
    short = max(0, (field.card(scan.ref.name).cost or 0) - player.energy)
    if in_hand and (steps := steps_to(field, "energize")) is not None:
        meanings.append(Action("Play it instead", (*steps, f"{seat} energize ? cost={short}", str(scan))))
    elif in_hand and short and player.partly_scanned and field.state.stage == "play":
        meanings.append(Action(f"Add {short} Energy, play it", (f"{seat} energy +{short}", str(scan))))
    if (steps := _to_clash(field, scan)) and (on_field or player.partly_scanned):
        attack = Action("Attack with it", (*steps, str(scan) if on_field else f"force {scan}"))
        meanings.insert(0 if on_field and field.state.stage == "play" else len(meanings), attack)
    return meanings


def _out_of_turn(field: Field, scan: Command, *, on_field: bool, in_hand: bool) -> list[Action]:
    state, seat = field.state, scan.by
    does = "detaches" if field.card(scan.ref.name).kind == "vessel" else "pays"
    payment = [Action(f"END; {field.who(seat)} {does} it", ("end", str(scan)))] if in_hand else []
    if (steps := _to_clash(field, scan)) is None:
        return payment
    if not on_field:
        unseen = state.attack and state[seat].partly_scanned
        return [Action("Counter with it", (f"force {scan}",)), *payment] if unseen else payment
    counter = [Action("Counter a new attack", (*steps, f"{state.active} attack ?", str(scan)))]
    # Nobody steps to Clash only to end the turn.
    idle = not steps and not state.attack and not any(piece.rested for piece in field.soldiers(state.active))
    return counter + payment if idle else payment + counter
