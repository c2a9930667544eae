"""What a scan means in Kaiju."""

from msgspec.structs import replace

from ..abilities.runtime.activation import activations
from ..engine.commands import Command
from ..engine.copies import asks
from ..engine.refusal import Refusal
from ..engine.verbs import ADVANCE
from .board import Territories
from .cards import KaijuCard
from .moves import now
from .state import PHASES

_PHASE_OF = {"play": "plot", "learn": "plot", "use": "rumble", "activate": "plot"}


def scan(table: Territories, command: Command) -> None:
    state, seat, card = table.state, command.by, table.card(command.ref.name)
    verb = _verb(table, command, card)
    if verb == "reflex":
        attacked = state.attack and state.attack.seat != seat
        table.require(attacked, "K3", f"{card.name} answers an attack, and none is open. Was it scanned?")
    else:
        steps = PHASES.index(_PHASE_OF[verb]) - PHASES.index(state.stage)
        steps = max(0, steps) if verb == "activate" else steps
        if seat == state.active and steps > 0 and not state.rules.strict_phases:
            table.then(ADVANCE, command)
            return
        hint = "Forgot NEXT?" if seat == state.active and steps > 0 else "Forgot END?"
        if seat == state.active and steps < 0:
            hint = "That is done in Plot"
        table.require(
            seat == state.active and not steps, "K3", f"{card.name} can't be used now: {now(table)}. {hint}"
        )
    table.then(replace(command, verb=verb))


def _verb(table: Territories, command: Command, card: KaijuCard) -> str:
    if card.kind == "attack":
        strict = table.state.rules.strict_phases
        return (
            "use"
            if (table.state.stage == "rumble" if strict else table.learned(command.by, card))
            else "learn"
        )
    kaiju = table.kaiju(command.by)
    if asks(command) and kaiju.card == card.id and activations(table, kaiju):
        return "activate"
    if card.kind == "kaiju":
        raise Refusal("K3", f"{card.name} is a kaiju, which is picked as a match is set up")
    if not card.kind:
        raise Refusal("K3", "Say what the unscanned card does: play, learn, use or reflex")
    return {"energy": "play", "ally": "use", "reflex": "reflex"}[card.kind]
