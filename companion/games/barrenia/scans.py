"""What a scan means in Barrenia."""

from msgspec.structs import replace

from ..abilities.runtime.activation import activations, hindrance
from ..engine.cards import Card
from ..engine.commands import Command
from ..engine.copies import asks
from ..engine.moves import UNDECIDED, Move, Objection, Objections, no_candidates
from ..engine.questions import ask_word, options
from ..engine.state import Question
from ..engine.stepping import ADVANCE
from .board import Field
from .moves import ACTIVATE
from .referee import BarreniaReferee
from .state import BarreniaPiece


def _objections(field: Field, command: Command) -> Objections:
    if _steps_on(field, command) or meaning(field, command):
        yield UNDECIDED
    else:
        name = field.card(command.ref.name).name
        yield Objection("B3", f"{name} can't be used now: {field.now}. {_hint(field, command)}", "timing")


def _steps_on(field: Field, command: Command) -> bool:
    return field.in_own_stage(command.by, "reset", "draw") and field.card(command.ref.name).kind != "vessel"


def _scan(referee: BarreniaReferee, command: Command) -> None:
    field, seat, card = referee.board, command.by, referee.board.card(command.ref.name)
    if _steps_on(field, command):
        referee.then(ADVANCE, command)
        return
    verb = meaning(field, command)
    if verb == "attach" and asks(command) and (holder := field.holder(seat)) and _usable(field, holder, card):
        verb = "activate"
    if verb == "play" and referee.state.stage == "play" and (command.ref.copy or asks(command)):
        there = [piece for piece in field.copies(command.ref, field.own(seat)) if not piece.captor]
        known = [piece for piece in there if command.ref.copy and piece.copy]
        if meant := known or [piece for piece in there if asks(command) and _usable(field, piece, card)]:
            verb = _ask_meaning(referee, meant[0])
            referee.then(*([ADVANCE] if verb == "attack" else []), replace(command, verb=verb))
            return
    if not verb and card.kind == "vessel":
        verb = "detach" if field.holder(seat) else "attach"
    referee.then(replace(command, verb=verb or "play"))


def _usable(field: Field, piece: BarreniaPiece, card: Card) -> bool:
    return any(each.card is card and not hindrance(field, piece, each) for each in activations(field, piece))


def _ask_meaning(referee: BarreniaReferee, piece: BarreniaPiece) -> str:
    """In Play, this very copy is on the field already, or one with an ability to use."""
    field, labels = referee.board, {}
    lines = [line for card in piece.texts() for line in field.cards.abilities(card).lines]
    if activations(field, piece) or not all(line.ability for line in lines):
        labels["activate"] = "Activate it"
    if field.is_soldier(piece) and "clash" not in field.skipped:
        labels["attack"] = "Step to Clash and attack"
    question = Question(
        piece.owner, f"{field.name(piece)} is on the field", options(labels | {"play": "Play another copy"})
    )
    return ask_word(referee, question)


def meaning(field: Field, command: Command) -> str:
    """The verb that this scan stands for; empty if it has none now."""
    state, seat, card = field.state, command.by, field.card(command.ref.name)
    own_turn, stage = seat == state.active, state.stage
    # An ability with a moment of its own, on a card that has nothing else to do then.
    if (
        stage != "play"
        and card.kind != "soldier"
        and asks(command)
        and ACTIVATE.allows(field, replace(command, verb="activate"))
    ):
        return "activate"
    if card.kind == "vessel":
        held = state[seat].vessel in ("", card.id) and (field.holder(seat) or state[seat].vessel_on_unscanned)
        return {"reset": "detach" if held else "", "play": "attach"}.get(stage, "") if own_turn else ""
    if stage == "clash":
        return "play" if card.kind == "rear" else "attack" if own_turn else "counter"
    return {"energize": "energize", "play": "play"}.get(stage, "") if own_turn else ""


def _hint(field: Field, command: Command) -> str:
    state, kind = field.state, field.card(command.ref.name).kind
    if kind == "vessel":
        return "Attach it in your Play Stage"
    if command.by != state.active and state.stage == "play" and "clash" not in field.skipped:
        return "Forgot NEXT, or END?"
    return "Forgot END?"


SCAN = Move[Field]("pN scan CARD [ask=yes]", no_candidates, _objections, _scan)
