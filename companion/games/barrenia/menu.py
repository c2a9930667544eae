"""What the table can do at this moment in Barrenia, as ready-made commands."""

from msgspec.structs import replace

from ..display.actions import act_offer, activation_offers, boost_offers, usable_abilities
from ..display.views import Action, Entry
from ..engine.cards import Card
from ..engine.commands import Ref
from ..engine.copies import label, place, told_apart
from ..engine.seats import Seat, other
from .board import Field
from .combat import FURY_STEP, able_soldiers
from .moves import in_own_stage
from .state import ZONES, BarreniaPiece
from .turn import steps_to
from .vocabulary import VOCABULARY

_COST = Entry("cost", "Cost", 2)
_ATTACKER = Entry("attacker", "Attacker's Fury", 2000, FURY_STEP)
_COUNTER = Entry("counter", "Counter's Fury", 2000, FURY_STEP)


def _zone(offered: int) -> Entry:
    return Entry("zone", "Zone", min(offered, ZONES[-1]), least=1, most=ZONES[-1], remember=False)


def menu(field: Field) -> list[Action]:
    """For cards that aren't scanned. Each steps on to its own stage, so that nobody need count presses."""
    state = field.state
    me, you = state.active, other(state.active)
    actions = usable_abilities(field) if state.stage == "play" else []
    if state.attack:
        counter = f"{other(state.attack.seat)} counter ? fury={{counter}}"
        actions.append(Action("Counter, unscanned", (counter,), (_COUNTER,)))
    if (steps := steps_to(field, "energize")) is not None:
        actions.append(Action("Pay, unscanned", (*steps, f"{me} energize ? cost={{cost}}"), (_COST,)))
    if state.stage == "play":
        actions.append(Action("Play, unscanned", (f"{me} play ? cost={{cost}}",), (_COST,)))
    if (steps := steps_to(field, "clash")) is not None:
        clash = (*steps, f"{me} attack ? fury={{attacker}}", f"{you} counter ? fury={{counter}}")
        actions.append(Action("Attack, unscanned", (*steps, f"{me} attack ?")))
        # An attack that is open is countered; a whole new clash would land it first.
        actions += [] if state.attack else [Action("Clash, unscanned", clash, (_ATTACKER, _COUNTER))]
    if state.stage == "clash":
        actions.append(Action("Fast card, unscanned", (f"{you} play ? cost={{cost}}",), (_COST,)))
    return actions + _vessel_offers(field)


def _vessel_offers(field: Field) -> list[Action]:
    seat, player = field.state.active, field.state[field.state.active]
    if field.state.stage == "reset" and (field.holder(seat) or player.vessel_on_unscanned):
        return [Action("Detach Vessel", (f"{seat} detach",))]
    if field.state.stage != "play" or field.holder(seat):
        return []
    known = [
        Action(f"Vessel on {told_apart(field, piece)}", (f"{seat} attach ? on {field.ref(piece)}",))
        for piece in field.soldiers(seat)
    ]
    return known or [Action("Attach Vessel", (f"{seat} attach ? on ?",))]


def answers(field: Field) -> list[Action]:
    """B13: each Soldier that could counter the open attack."""
    seat = other(field.state.active)
    return [
        Action(
            f"{field.name(piece)} counters from {place(field, piece)}",
            (f"{seat} counter {field.ref(piece)}",),
        )
        for piece in able_soldiers(field, seat, "counter")
    ]


def hand_actions(field: Field, seat: Seat, card: Card) -> list[Action]:
    ref = Ref(card.id)
    if card.kind == "vessel":
        return [
            Action(f"Put under {label(field, piece)}", (f"{seat} attach {ref} on {field.ref(piece)}",))
            for piece in field.soldiers(seat)
        ] or [Action("Put under an unscanned Soldier", (f"{seat} attach {ref} on ?",))]
    zone = _zone(field.free_zone(seat, rear=card.kind == "rear"))
    # It isn't in a hand then: its play was never entered, and the refusal offers that.
    verb = "attack" if seat == field.state.active else "counter"
    fight = Action(f"{verb.capitalize()} with it", (f"{seat} {verb} {ref}",))
    pay = Action("Pay for Energy", (*(steps_to(field, "energize") or ()), f"{seat} energize {ref}"))
    return [
        *([pay] if in_own_stage(field, seat, "reset", "draw", "energize") else []),
        *([fight] if card.kind == "soldier" and field.state.stage == "clash" else []),
        Action("Play", (f"{seat} play {ref}",)),
        Action("Play to a zone", (f"{seat} play {ref}@{{zone}}",), (zone,)),
        Action("Place on the field, free", (f"{seat} place {ref}",), by_hand=True),
    ]


def piece_actions(field: Field, piece: BarreniaPiece) -> list[Action]:
    return [*_moves(field, piece), *_corrections(field, piece)]


def _moves(field: Field, piece: BarreniaPiece) -> list[Action]:
    state, seat, ref = field.state, piece.owner, field.ref(piece)
    actions = activation_offers(field, piece) if seat == state.active else []
    if field.is_soldier(piece) and not piece.rear:
        if state.attack and state.attack.seat != seat:
            actions.insert(0, Action("Counter", (f"{seat} counter {ref}",)))
        elif in_own_stage(field, seat, "play", "clash") and (steps := steps_to(field, "clash")) is not None:
            actions.insert(0, Action("Attack", (*steps, f"{seat} attack {ref}")))
    if piece.vessel and in_own_stage(field, seat, "reset"):
        actions.append(Action("Detach Vessel", (f"{seat} detach",)))
    elif piece in field.soldiers(seat) and in_own_stage(field, seat, "play") and not field.holder(seat):
        actions.append(Action("Attach Vessel", (f"{seat} attach ? on {ref}",)))
    return actions


def _corrections(field: Field, piece: BarreniaPiece) -> list[Action]:
    zone = _zone(piece.zone)
    verbs = [
        verb for verb in VOCABULARY.verbs if field.can(verb, piece, None) and not field.already(verb, piece)
    ]
    actions = [act_offer(field, piece, verb, "Return to hand" if verb == "return" else "") for verb in verbs]
    actions.append(Action("Move to a zone", (f"{piece.owner} move {field.ref(piece)} {{zone}}",), (zone,)))
    if field.can("tag", piece, None):
        tag = f"{piece.owner} tag {field.ref(piece)}"
        actions.append(Action("Add a tag", (f"{tag} +1",)))
        actions += [Action("Remove a tag", (f"{tag} -1",))] if piece.tags else []
        for trait in VOCABULARY.traits:
            actions += boost_offers(field, piece, trait, FURY_STEP if trait == "fury" else 1)
    return [replace(action, by_hand=True) for action in actions]
