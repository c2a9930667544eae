"""What else a scan may have meant in Barrenia, if the scan or the press before it was forgotten."""

from ..command import Command
from ..view import Action
from .field import Field
from .stages import steps_to


def other_meanings(field: Field, scan: Command) -> list[Action]:
    """The likeliest first. `field` is as it was before the scan."""
    if scan.ref.unscanned:
        return []
    state, seat, card = field.state, scan.by, field.card(scan.ref.name)
    copies = field.copies(scan.ref, field.soldiers(seat))
    # Its own code says that this very copy is on the field, so it isn't in a hand.
    in_hand = not (scan.ref.copy and any(piece.copy for piece in copies))
    to_clash = steps_to(field, "clash") if card.kind == "soldier" else None
    meanings = []
    if seat != state.active:
        if in_hand:
            does = "detaches" if card.kind == "vessel" else "pays"
            meanings.append(Action(f"END; {field.who(seat)} {does} it", ("end", str(scan))))
        if copies and to_clash is not None:
            meanings.append(
                Action("Counter a new attack", (*to_clash, f"{state.active} attack ?", str(scan)))
            )
        return meanings
    if in_hand and (to_energize := steps_to(field, "energize")) is not None:
        # All that is known of the payment is that it covered this card.
        least = max(0, (card.cost or 0) - state[seat].energy)
        meanings.append(
            Action("Play it instead", (*to_energize, f"{seat} energize ? cost={least}", str(scan)))
        )
    if to_clash and (copies or state[seat].partly_scanned):
        meanings.append(Action("Attack with it", (*to_clash, str(scan) if copies else f"force {scan}")))
    return meanings
