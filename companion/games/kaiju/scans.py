"""What a scan means in Kaiju."""

from msgspec.structs import replace

from ..abilities.runtime.activation import activations
from ..engine.commands import Command
from ..engine.copies import asks
from ..engine.moves import UNDECIDED, Move, Objection, Objections, no_candidates
from ..engine.stepping import ADVANCE
from .board import Territories
from .moves import ACTIVATE
from .referee import KaijuReferee
from .state import PHASES

_PHASE_OF = {"play": "plot", "learn": "plot", "use": "rumble", "activate": "plot"}


def _objections(table: Territories, command: Command) -> Objections:
    state, seat, card = table.state, command.by, table.card(command.ref.name)
    verb, own_turn = meaning(table, command), command.by == table.state.active
    if not verb:
        unscanned = "Say what the unscanned card does: play, learn, use or reflex"
        kaiju = f"{card.name} is a kaiju, which is picked as a match is set up"
        yield Objection("K3", kaiju if card.kind else unscanned, final=True)
    elif verb == "reflex":
        if not state.attack or state.attack.seat == seat:
            yield Objection("K3", f"{card.name} answers an attack, and none is open. Was it scanned?")
    elif own_turn and _PHASE_OF[verb] in table.skipped:
        yield Objection(
            "K3", f"{card.name} can't be used: {table.who(seat)} skips this {_PHASE_OF[verb].title()}"
        )
    elif not _steps_on(table, command, verb) and not (
        verb == "activate" and ACTIVATE.allows(table, replace(command, verb=verb))
    ):
        steps = _steps(table, verb)
        if steps or not own_turn:
            hint = "Forgot END?" if not own_turn else "Forgot NEXT?" if steps > 0 else "That is done in Plot"
            yield Objection("K3", f"{card.name} can't be used now: {table.now}. {hint}", "timing")
    yield UNDECIDED


def _steps(table: Territories, verb: str) -> int:
    steps = PHASES.index(_PHASE_OF.get(verb, table.state.stage)) - PHASES.index(table.state.stage)
    return max(0, steps) if verb == "activate" else steps


def _steps_on(table: Territories, command: Command, verb: str) -> bool:
    return (
        command.by == table.state.active and _steps(table, verb) > 0 and not table.state.rules.strict_phases
    )


def _scan(referee: KaijuReferee, command: Command) -> None:
    verb = meaning(referee.board, command)
    referee.then(
        *((ADVANCE, command) if _steps_on(referee.board, command, verb) else (replace(command, verb=verb),))
    )


def meaning(table: Territories, command: Command) -> str:
    """The verb that this scan stands for; empty if it has none."""
    card = table.card(command.ref.name)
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
    return {"energy": "play", "ally": "use", "reflex": "reflex"}.get(card.kind, "")


SCAN = Move[Territories]("pN scan CARD [ask=yes]", no_candidates, _objections, _scan)
