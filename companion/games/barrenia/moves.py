"""Paying, playing cards, the Vessel and abilities."""

from collections.abc import Iterator

from msgspec.structs import replace

from ..abilities.runtime import activation, modifiers
from ..abilities.runtime.reminders import remind
from ..abilities.runtime.triggers import announce
from ..engine import piles
from ..engine.agenda import copied
from ..engine.commands import UNSCANNED, Command, Ref
from ..engine.copies import told_apart
from ..engine.moves import Move, Objection, Objections, hand_objections
from ..engine.questions import ask_cost, besides
from ..engine.seats import Seat, other
from ..engine.stepping import ADVANCE
from .board import Field
from .cards import BarreniaCard
from .referee import BarreniaReferee
from .state import ZONES, BarreniaPiece


def _timing(field: Field, seat: Seat, stage: str, rule: str, what: str) -> Objections:
    if not field.in_own_stage(seat, stage):
        yield Objection(rule, f"{what} in its owner's {stage.title()} Stage; {field.now}", "timing")


def _printed_cost(card: BarreniaCard, command: Command) -> int:
    return (card.cost or 0) + (command.said("cost") if card.id == UNSCANNED or card.unread_cost else 0)


# B6


def _payments(field: Field, seat: Seat) -> list[Command]:
    return [Command("energize", seat, ref) for ref in field.in_hand(seat, "soldier", "rear")]


def _payment_objections(field: Field, command: Command) -> Objections:
    if (card := field.card(command.ref.name)).kind == "vessel":
        yield Objection("B6", f"{card.name} is a Vessel; pay a Soldier or a Rear", final=True)
    yield from _timing(field, command.by, "energize", "B6", "A card is paid")
    yield from hand_objections(field, command, "B6")


def _pay(referee: BarreniaReferee, command: Command) -> None:
    field, state, seat = referee.board, referee.state, command.by
    card, player = field.card(command.ref.name), state[seat]
    if card.unread_cost and ask_cost(
        referee,
        command,
        f"{card.name} costs {card.unread_cost}. How much Energy does it give{besides(card.cost)}?",
    ):
        return
    piles.take_from_hand(state, seat, card.id)
    player.pay.add(card.id)
    gain = max(0, _printed_cost(card, command) + modifiers.of_player(field, seat, "pay-bonus"))
    referee.set_energy(seat, player.energy + gain)
    state.energized |= seat == state.active
    if command.ref.unscanned:
        player.partly_scanned = True
        todo = "" if "cost" in command.options else " Enter its Energy."
        text = f"{player.name} pays an unscanned card: +{gain} Energy, now {player.energy}.{todo}"
        referee.log.say("paid", text, f"PAID unscanned card.{todo or f' +{gain}'}", seat, amount=gain)
    else:
        text = f"{player.name} pays {card.name}: +{gain} Energy, now {player.energy}."
        referee.log.say("paid", text, f"PAID {card.name} +{gain}", seat, card.id, gain)
        paid = referee.new_piece(seat, card.id)
        paid.traits, paid.pile = field.printed(paid), "pay"
        state.departed.append(paid)
        announce(referee, "energized", paid)
        remind(referee, seat, card, about="energi")
    if field.in_own_stage(seat, "energize"):
        referee.then(ADVANCE)


# B7 to B10


def _plays(field: Field, seat: Seat) -> Iterator[Command]:
    for ref in field.in_hand(seat, "soldier", "rear"):
        for zone in [None] if ref.unscanned else ZONES:
            yield Command("play", seat, replace(ref, zone=zone))


def cost_of(field: Field, command: Command) -> int:
    """With every change counted. An unscanned card costs what the table says."""
    card = field.card(command.ref.name)
    cost = _printed_cost(card, command)
    if card.id == UNSCANNED or not modifiers.changes_costs(field, "cost"):
        return cost
    return max(0, cost + modifiers.cost_change(field, field.in_pile(command.by, card.id, "hand"), "cost"))


def _play_objections(field: Field, command: Command) -> Objections:
    seat, card = command.by, field.card(command.ref.name)
    if card.kind == "vessel":
        yield Objection("B11", f"{card.name} is a Vessel; attach it to a Soldier", final=True)
    yield from _play_timing(field, seat, card)
    yield from hand_objections(field, command, "B7")
    yield from modifiers.play_objections(field, seat, card)
    if (cost := cost_of(field, command)) > (energy := field.state[seat].energy):
        name = "An unscanned card" if command.ref.unscanned else card.name[0].upper() + card.name[1:]
        yield Objection("B7", f"{name} costs {cost}; you have {energy} Energy", "price")
    if command.ref.unscanned or card.kind == "vessel":
        return
    named, row = command.ref.zone, "Rear Zone" if card.kind == "rear" else "Soldier Zone"
    if named is not None and named not in ZONES:
        yield Objection("B8", f"There is no {row} {named}; they are 1 to {ZONES[-1]}")
    elif _zone_for(field, command) is None:
        yield Objection("B8", f"{row} {named} is taken" if named else f"All {len(ZONES)} {row}s are taken")


def _play_timing(field: Field, seat: Seat, card: BarreniaCard) -> Objections:
    fast = field.in_own_stage(other(seat), "clash")
    standard = field.in_own_stage(seat, "play", *(["clash"] if field.state.rules.standard_in_clash else []))
    if card.id == UNSCANNED:
        if not (standard or fast):
            yield Objection("B7", f"A card is played in its owner's Play Stage; {field.now}", "timing")
    elif card.kind == "soldier":
        yield from _timing(field, seat, "play", "B7", f"{card.name} is played")
    elif card.timing == "fast" and not fast:
        yield Objection("B9", f"{card.name} is Fast: play it in your opponent's Clash Stage", "timing")
    elif card.timing != "fast" and not standard:
        yield Objection("B9", f"{card.name} is Standard: play it in your own Play Stage", "timing")
    if fast and modifiers.of_player(field, seat, "cannot-react") > 0:
        yield Objection("B9", f"{field.who(seat)} cannot play Fast cards now")


def _zone_for(field: Field, command: Command) -> int | None:
    """B8: the zone that it names if that is open, or else the first that is."""
    rear, named = field.card(command.ref.name).kind == "rear", command.ref.zone
    free = field.free_zone(command.by, rear=rear, prefer=named)
    if free in ZONES and named in (None, free):
        return free
    zones = [] if rear else open_zones(field, command)
    return next((zone for zone in zones if named in (None, zone)), None)


def open_zones(field: Field, command: Command) -> list[int]:
    """B8: where it may be played, free zones before shared ones."""
    row = field.row(command.by, rear=field.card(command.ref.name).kind == "rear")
    zones = [zone for zone in ZONES if all(piece.zone != zone for piece in row)]
    alone = [
        piece for piece in row if piece.zone in ZONES and sum(each.zone == piece.zone for each in row) == 1
    ]
    if not alone or alone[0].rear or not field.cards.index.grants("shares"):
        return zones
    # Only on the field are its `Always` abilities known, so it is put there on a copy.
    trial = BarreniaReferee(Field(copied(field.state), field.cards))
    piles.take_from_hand(trial.state, command.by, field.card(command.ref.name).id)
    trial.set_energy(command.by, field.state[command.by].energy - cost_of(field, command))
    piece = trial.enter(command.by, replace(command.ref, zone=None))
    trial.refresh()
    return zones + [each.zone for each in alone if modifiers.holds_toward(trial.board, piece, "shares", each)]


def _play(referee: BarreniaReferee, command: Command) -> None:
    field, seat = referee.board, command.by
    card, player, cost = field.card(command.ref.name), referee.state[seat], cost_of(field, command)
    if card.unread_cost and ask_cost(
        referee,
        command,
        f"{card.name} costs {card.unread_cost}. How much is paid{besides(card.cost)}?",
        player.energy - cost,
    ):
        return
    named = command.ref.zone
    zone = None if command.ref.unscanned else named if named in ZONES else _zone_for(field, command)
    piles.take_from_hand(referee.state, seat, card.id)
    referee.set_energy(seat, player.energy - cost)
    name = "an unscanned card" if command.ref.unscanned else card.name
    brief = f"PLAYED {name} −{cost}" if cost else f"PLAYED {name}"
    if command.ref.unscanned:
        player.untracked += 1
        player.partly_scanned = True
        referee.log.say("played", f"{player.name} plays {name} for {cost} Energy.", brief, seat, amount=cost)
        return

    if referee.state.lasting:
        modifiers.use_up_cost_change(field, field.in_pile(seat, card.id, "hand"), "cost")
    piece = referee.enter(seat, replace(command.ref, zone=None))
    piece.zone, piece.x = zone or piece.zone, command.said("cost")
    place = "" if card.duration == "temporary" else field.place(piece)
    where = f"{'Rear Zone' if piece.rear else 'zone'} {piece.zone}"
    text = f"{player.name} plays {name} to {where} for {cost} Energy."
    referee.log.say("played", text, f"{brief} to {place}" if place else brief, seat, card.id, cost, place)
    referee.aim(piece, command.targets)
    referee.refresh()
    announce(referee, "played", piece)
    remind(referee, seat, card)
    if card.duration == "temporary":
        referee.then(Command("spend", number=piece.uid))


def spend(referee: BarreniaReferee, command: Command) -> None:
    """B10: a Temporary Rear goes to the Grave Pile once it has resolved."""
    if piece := referee.board.piece(command.number or 0):
        referee.leave(piece, "discards")


# B11


def _attachments(field: Field, seat: Seat) -> list[Command]:
    own, dealt = field.state[seat].vessel, field.state.dealt
    vessels = [Ref(own)] if own else [] if dealt else field.in_hand(seat, "vessel")
    holders = [*map(field.ref, field.soldiers(seat)), *([] if dealt else [Ref(UNSCANNED)])]
    return [Command("attach", seat, vessel, targets=(holder,)) for vessel in vessels for holder in holders]


def _vessel(field: Field, command: Command) -> BarreniaCard:
    own = field.state[command.by].vessel
    return field.card(own if command.ref.unscanned and own else command.ref.name)


def _attach_objections(field: Field, command: Command) -> Objections:
    seat, player, vessel = command.by, field.state[command.by], _vessel(field, command)
    if vessel.id != UNSCANNED and vessel.kind != "vessel":
        yield Objection("B11", f"{vessel.name} is not a Vessel", final=True)
    yield from _timing(field, seat, "play", "B11", "A Vessel is attached")
    if modifiers.of_player(field, seat, "cannot-attach"):
        yield Objection(field.ability_rule, f"A card's effect doesn't let {player.name} attach a Vessel now")
    if player.vessel and player.vessel != vessel.id:
        yield Objection("B11", f"{player.name}'s Vessel in this match is {field.card(player.vessel).name}")
    if held := field.holder(seat):
        yield Objection("B11", f"{field.name(held)} holds the Vessel; it can be detached in Reset")
    if _new_holder(field, command).uid:
        return
    if not command.targets and not player.partly_scanned:
        yield Objection("B11", "There is no Soldier to hold the Vessel")
    elif command.targets and not command.targets[0].unscanned:
        name = field.card(command.targets[0].name).name
        yield Objection("B11", f"{name} is not one of {player.name}'s Soldiers on the field")


def _new_holder(field: Field, command: Command) -> BarreniaPiece:
    """With no Soldier named, the newest takes it."""
    soldiers = field.soldiers(command.by)
    meant = field.copies(command.targets[0], soldiers)[:1] if command.targets else soldiers
    return max(meant, key=lambda piece: piece.uid, default=field.unscanned(command.by))


def _attach(referee: BarreniaReferee, command: Command) -> None:
    field, seat = referee.board, command.by
    player, vessel, holder = referee.state[seat], _vessel(field, command), _new_holder(field, command)
    known = vessel.id != UNSCANNED
    if held := field.holder(seat):
        held.vessel = ""
    under, place = told_apart(field, holder), field.place(holder) if holder.uid else ""
    holder.vessel, player.vessel_on_unscanned = vessel.id, not holder.uid
    player.partly_scanned |= not known or not holder.uid
    text = f"{player.name} puts {vessel.name if known else 'their Vessel'} under {under}."
    referee.log.say("attached", text, f"VESSEL under {under}", seat, vessel.id, what=place)
    if known:
        player.vessel = vessel.id
        referee.aim(holder, command.targets[1:])
        if holder.uid:
            announce(referee, "played", holder, only=vessel)
        remind(referee, seat, vessel)


def _detach_objections(field: Field, command: Command) -> Objections:
    """B4: only in Reset."""
    player = field.state[command.by]
    if not field.holder(command.by) and not player.vessel_on_unscanned:
        yield Objection("B4", f"None of {player.name}'s Soldiers holds the Vessel", final=True)
    yield from _timing(field, command.by, "reset", "B4", "A Vessel is detached")


def _detach(referee: BarreniaReferee, command: Command) -> None:
    """B4: with no curse."""
    player = referee.state[command.by]
    if holder := referee.board.holder(command.by):
        holder.vessel = ""
    player.vessel_on_unscanned = False
    referee.log.say("detached", f"{player.name} detaches their Vessel.", "VESSEL detached", command.by)


# B7


def _activators(field: Field, command: Command) -> list[BarreniaPiece]:
    on_field, card = (
        [piece for piece in field.own(command.by) if not piece.captor],
        field.card(command.ref.name),
    )
    return [piece for piece in on_field if piece.vessel == card.id] or field.copies(command.ref, on_field)


def _activate_objections(field: Field, command: Command) -> Objections:
    untimely = next(_timing(field, command.by, "play", "B7", "An ability is used"), None)
    return activation.objections(field, command, _activators(field, command), untimely)


def _activate(referee: BarreniaReferee, command: Command) -> None:
    activation.activate(referee, command, _activators(referee.board, command))


ENERGIZE = Move("pN energize CARD [cost=N]", _payments, _payment_objections, _pay)
PLAY = Move("pN play CARD [on CARD…] [cost=N]", _plays, _play_objections, _play)
ATTACH = Move("pN attach CARD [on CARD…]", _attachments, _attach_objections, _attach)
DETACH = Move("pN detach", lambda field, seat: [Command("detach", seat)], _detach_objections, _detach)
ACTIVATE = Move[Field](
    "pN activate CARD [on CARD…] [ability=N] [cost=N] [ask=yes]",
    activation.candidates,
    _activate_objections,
    _activate,
)
