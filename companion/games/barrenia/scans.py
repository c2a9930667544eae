"""What a scan means in Barrenia."""

from msgspec.structs import replace

from ..abilities.runtime.activation import activations, objection
from ..engine.cards import Card
from ..engine.commands import Command, Ref
from ..engine.copies import asks
from ..engine.refusal import UNANSWERED, Refusal
from ..engine.state import Option, Question
from ..engine.verbs import ADVANCE
from .board import Field
from .moves import now
from .state import BarreniaPiece


def scan(field: Field, command: Command) -> None:
    state, seat, card = field.state, command.by, field.card(command.ref.name)
    own_turn = seat == state.active
    if own_turn and card.kind != "vessel" and state.stage in ("reset", "draw"):
        field.then(ADVANCE, command)
        return
    verb = meaning(field, command)
    there = [piece for piece in field.copies(command.ref, field.own(seat)) if not piece.captor]
    known = [piece for piece in there if command.ref.copy and piece.copy]
    if verb == "attach" and asks(command) and (holder := field.holder(seat)) and _usable(field, holder, card):
        verb = "activate"
    usable = [piece for piece in there if asks(command) and _usable(field, piece, card)]
    if verb == "play" and state.stage == "play" and (known or usable):
        verb = _ask_meaning(field, (known or usable)[0])
        field.then(*([ADVANCE] if verb == "attack" else []), replace(command, verb=verb))
        return
    field.require(verb, "B3", f"{card.name} can't be used now: {now(field)}. {_hint(field, command)}")
    if not verb and card.kind == "vessel":
        verb = "detach" if field.holder(seat) else "attach"
    field.then(replace(command, verb=verb or "play"))


def _usable(field: Field, piece: BarreniaPiece, card: Card) -> bool:
    return any(each.card is card and not objection(field, piece, each) for each in activations(field, piece))


def _ask_meaning(field: Field, piece: BarreniaPiece) -> str:
    """In Play, this very copy is on the field already, or one with an ability to use."""
    lines = [line for card in field.texts(piece) for line in field.cards.lines(card)]
    labels = {
        "activate": "Activate it"
        if activations(field, piece) or not all(line.ability for line in lines)
        else "",
        "attack": "Step to Clash and attack" if field.is_soldier(piece) and not field.state.skipped else "",
        "play": "Play another copy",
    }
    options = tuple(Option(label, Ref(verb)) for verb, label in labels.items() if label)
    verb = field.ask(Question(piece.owner, f"{field.name(piece)} is on the field", options)).name.lower()
    if not labels.get(verb):
        raise Refusal(UNANSWERED, f"Choose {' or '.join(option.answer.name for option in options)}")
    return verb


def meaning(field: Field, command: Command) -> str:
    """The verb that this scan stands for; empty if it has none now."""
    state, seat, card = field.state, command.by, field.card(command.ref.name)
    own_turn, stage = seat == state.active, state.stage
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
    if command.by != state.active and state.stage == "play" and not state.skipped:
        return "Forgot NEXT, or END?"
    return "Forgot END?"
