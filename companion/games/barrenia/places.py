"""Where else a card could have gone, when the companion picked its zone, its holder or its copy."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..display.views import Action
from ..engine.commands import Command, Ref
from ..engine.copies import told_apart, unlike
from ..engine.events import Event
from .board import Field
from .combat import able_soldiers
from .moves import open_zones
from .state import BarreniaPiece


def other_places(before: Field, after: Field, command: Command, events: Sequence[Event]) -> list[Action]:
    """Each in place of `command`. The one after its own comes first, so that taking the first goes round."""
    if command.verb not in ("scan", "play", "attach") or command.targets[command.verb == "attach" :]:
        return []
    kinds = {event.kind for event in events}
    if "attached" in kinds:
        return _holders(before, after, command)
    if command.ref.unscanned:
        return []
    if "played" in kinds:
        return _zones(before, after, command)
    verb = next((verb for verb in ("attack", "counter") if verb in kinds), "")
    return _fighters(before, command, verb) if verb else []


def _zones(before: Field, after: Field, command: Command) -> list[Action]:
    if not (piece := after.piece(before.state.last_uid + 1)) or after.face(piece).duration == "temporary":
        return []
    # It may have been stored since, and stands in the same column then.
    zones = sorted(
        set(open_zones(before, command)) - {piece.zone}, key=lambda zone: (zone < piece.zone, zone)
    )
    card = Ref(command.ref.name, copy=command.ref.copy)
    return [
        Action(
            f"{'Zone' if after.is_soldier(piece) else 'Rear Zone'} {zone} instead",
            (str(replace(command, verb="play", card=replace(card, zone=zone), options={})),),
        )
        for zone in zones
    ]


def _holders(before: Field, after: Field, command: Command) -> list[Action]:
    holder, soldiers = after.holder(command.by), before.soldiers(command.by)
    attach = replace(command, verb="attach", options={})
    return [
        Action(f"Under {told_apart(before, piece)}", (str(replace(attach, targets=(before.ref(piece),))),))
        for piece in _after(holder and before.piece(holder.uid), sorted(soldiers, key=before.rank))
    ]


def _fighters(before: Field, scan: Command, verb: str) -> list[Action]:
    """Copies that are alike cost no question, but one of them is turned on the table."""
    able = able_soldiers(before, scan.by, verb)
    copies = before.copies(Ref(scan.ref.name, copy=scan.ref.copy), able)
    if len(copies) < 2 or unlike(before, copies):
        return []
    return [
        Action(f"The one in {before.place(piece)}", (str(replace(scan, card=before.ref(piece))),))
        for piece in _after(next(iter(before.copies(scan.ref, able)), None), copies)
    ]


def _after(taken: BarreniaPiece | None, pieces: list[BarreniaPiece]) -> list[BarreniaPiece]:
    at = pieces.index(taken) if taken in pieces else len(pieces)
    return pieces[at + 1 :] + pieces[:at]
