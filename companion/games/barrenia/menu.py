"""What the table can do at this moment in Barrenia, as ready-made commands."""

from msgspec.structs import replace

from ..display.actions import activation_actions, usable_abilities
from ..display.corrections import act_action, before_settling, card_changes
from ..display.views import Action, Entry
from ..engine.cards import Card
from ..engine.commands import UNSCANNED, Command, Ref
from ..engine.copies import label, place, told_apart
from ..engine.seats import Seat, other
from .board import Field
from .combat import ATTACK, COUNTER
from .mechanics import FURY_STEP, MECHANICS
from .moves import ACTIVATE, ATTACH, DETACH, PLAY
from .state import ZONES, BarreniaPiece

_ANY = Ref(UNSCANNED)
_COST = Entry("cost", "Cost", 2)
_LABELS = {"return": "Return to hand"}
_ATTACKER = Entry("attacker", "Attacker's Fury", 2000, FURY_STEP)
_COUNTER = Entry("counter", "Counter's Fury", 2000, FURY_STEP)


def _zone(offered: int) -> Entry:
    return Entry("zone", "Zone", min(offered, ZONES[-1]), least=1, most=ZONES[-1], remember=False)


def menu(field: Field) -> list[Action]:
    """For cards that aren't scanned. Each steps on to its own stage, so that nobody need count presses."""
    state = field.state
    if state.question:
        return []
    me, you = state.active, other(state.active)
    actions = usable_abilities(field, [*ACTIVATE.allowed(field, me), *ACTIVATE.allowed(field, you)])
    if state.attack and COUNTER.allows(field, Command("counter", other(state.attack.seat), _ANY)):
        counter = f"{other(state.attack.seat)} counter ? fury={{counter}}"
        actions.append(Action("Counter, unscanned", (counter,), (_COUNTER,)))
    if (steps := field.steps_to("energize")) is not None:
        actions.append(Action("Pay, unscanned", (*steps, f"{me} energize ? cost={{cost}}"), (_COST,)))
    if state.stage == "play":
        actions.append(Action("Play, unscanned", (f"{me} play ? cost={{cost}}",), (_COST,)))
    if (steps := field.steps_to("clash")) is not None and ATTACK.allows(
        field, Command("attack", me, _ANY), "timing"
    ):
        clash = (*steps, f"{me} attack ? fury={{attacker}}", f"{you} counter ? fury={{counter}}")
        actions.append(Action("Attack, unscanned", (*steps, f"{me} attack ?")))
        # An attack that is open is countered; a whole new clash would land it first.
        actions += [] if state.attack else [Action("Clash, unscanned", clash, (_ATTACKER, _COUNTER))]
    if state.stage == "clash" and PLAY.allows(field, Command("play", you, _ANY), "price"):
        actions.append(Action("Fast card, unscanned", (f"{you} play ? cost={{cost}}",), (_COST,)))
    return actions + _vessel_actions(field)


def adjustments(field: Field) -> list[Action]:
    clash = field.state.attack
    fighters = (
        [piece for uid in (clash.piece, clash.defender) if (piece := field.piece(uid))] if clash else []
    )
    return before_settling(field, [(piece, trait) for trait in ("fury", "damage") for piece in fighters])


def _vessel_actions(field: Field) -> list[Action]:
    seat = field.state.active
    if DETACH.allowed(field, seat):
        return [Action("Detach Vessel", (f"{seat} detach",))]
    if not ATTACH.allows(field, _attach(seat, _ANY)):
        return []
    known = [
        Action(f"Vessel on {told_apart(field, piece)}", (str(_attach(seat, field.ref(piece))),))
        for piece in field.soldiers(seat)
    ]
    return known or [Action("Attach Vessel", (str(_attach(seat, _ANY)),))]


def _attach(seat: Seat, holder: Ref) -> Command:
    return Command("attach", seat, _ANY, targets=(holder,))


def answers(field: Field) -> list[Action]:
    """B13: each Soldier that may counter the open attack."""
    return [
        Action(f"{field.name(piece)} counters from {place(field, piece)}", (str(command),))
        for command in COUNTER.allowed(field, other(field.state.active))
        for piece in field.copies(command.ref, field.state.pieces)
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
    pay = Action("Pay for Energy", (*(field.steps_to("energize") or ()), f"{seat} energize {ref}"))
    return [
        *([pay] if field.in_own_stage(seat, "reset", "draw", "energize") else []),
        *([fight] if card.kind == "soldier" and field.state.stage == "clash" else []),
        Action("Play", (f"{seat} play {ref}",)),
        Action("Play to a zone", (f"{seat} play {ref}@{{zone}}",), (zone,)),
        Action("Place on the field, free", (f"{seat} place {ref}",), by_hand=True),
    ]


def piece_actions(field: Field, piece: BarreniaPiece) -> list[Action]:
    return [*_moves(field, piece), *_corrections(field, piece)]


def _moves(field: Field, piece: BarreniaPiece) -> list[Action]:
    state, seat, ref = field.state, piece.owner, field.ref(piece)
    actions = (
        activation_actions(field, piece)
        if seat == state.active
        else usable_abilities(field, [each for each in ACTIVATE.allowed(field, seat) if each.card == ref])
    )
    if field.is_soldier(piece) and not piece.rear:
        if state.attack and state.attack.seat != seat:
            actions.insert(0, Action("Counter", (f"{seat} counter {ref}",)))
        elif field.in_own_stage(seat, "play", "clash") and (steps := field.steps_to("clash")) is not None:
            actions.insert(0, Action("Attack", (*steps, f"{seat} attack {ref}")))
    if piece.vessel and DETACH.allowed(field, seat):
        actions.append(Action("Detach Vessel", (f"{seat} detach",)))
    elif ATTACH.allows(field, _attach(seat, ref)):
        actions.append(Action("Attach Vessel", (str(_attach(seat, ref)),)))
    return actions


def _corrections(field: Field, piece: BarreniaPiece) -> list[Action]:
    zone = _zone(piece.zone)
    verbs = [
        verb
        for verb in MECHANICS.verbs
        if verb != "control" and field.can(verb, piece, None) and not field.already(verb, piece)
    ]
    actions = [act_action(field, piece, verb, _LABELS.get(verb, "")) for verb in verbs]
    actions.append(Action("Move to a zone", (f"{piece.owner} move {field.ref(piece)} {{zone}}",), (zone,)))
    if field.can("tag", piece, None):
        tag = f"{piece.owner} tag {field.ref(piece)}"
        actions.append(Action("Add a tag", (f"{tag} +1",)))
        actions += [Action("Remove a tag", (f"{tag} -1",))] if piece.tags else []
    actions += card_changes(field, piece)
    return [replace(action, by_hand=True) for action in actions]
