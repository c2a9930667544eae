"""Paying, playing cards, the Vessel and abilities."""

from msgspec.structs import replace

from ..abilities.runtime import activation
from ..abilities.runtime.standing import refresh
from ..abilities.runtime.triggers import announce, remind
from ..engine.commands import UNSCANNED, Command, Ref
from ..engine.copies import told_apart
from ..engine.refusal import Refusal
from ..engine.seats import Seat, other
from ..engine.verbs import ADVANCE
from .board import Field
from .cards import BarreniaCard
from .state import ZONES, BarreniaPiece


def in_own_stage(field: Field, seat: Seat, *stages: str) -> bool:
    return field.state.active == seat and field.state.stage in stages


def now(field: Field) -> str:
    return f"it is {field.who(field.state.active)}'s {field.state.stage.title()} Stage"


def energize(field: Field, command: Command) -> None:
    """B6."""
    seat, card, player = command.by, field.card(command.ref.name), field.state[command.by]
    if card.kind == "vessel":
        raise Refusal("B6", f"{card.name} is a Vessel; pay a Soldier or a Rear")
    due = in_own_stage(field, seat, "energize")
    field.require(due, "B6", f"A card is paid in its owner's Energize Stage; {now(field)}")
    field.take_from_hand(seat, "B6")
    player.pay += 1
    gain = command.said("cost") if command.ref.unscanned else card.cost or 0
    field.set_energy(seat, player.energy + gain)
    field.state.energized |= seat == field.state.active
    if command.ref.unscanned:
        player.partly_scanned = True
        todo = "" if "cost" in command.options else " Enter its Energy."
        text = f"{player.name} pays an unscanned card: +{gain} Energy, now {player.energy}.{todo}"
        field.say("paid", text, f"PAID unscanned card.{todo or f' +{gain}'}", seat, amount=gain)
    else:
        text = f"{player.name} pays {card.name}: +{gain} Energy, now {player.energy}."
        field.say("paid", text, f"PAID {card.name} +{gain}", seat, card.id, gain)
        paid = field.new_piece(seat, card.id)
        paid.traits = field.printed(paid)
        field.state.departed.append(paid)
        announce(field, "energized", paid)
        remind(field, seat, card, about="energi")
    if due:
        field.then(ADVANCE)


def play(field: Field, command: Command) -> None:
    """B7 to B10."""
    seat, card, player = command.by, field.card(command.ref.name), field.state[command.by]
    if card.kind == "vessel":
        raise Refusal("B11", f"{card.name} is a Vessel; attach it to a Soldier")
    _check_timing(field, seat, card)
    field.take_from_hand(seat, "B7")
    name, cost = (
        ("an unscanned card", command.said("cost")) if command.ref.unscanned else (card.name, card.cost or 0)
    )
    field.require(
        cost <= player.energy,
        "B7",
        f"{name[0].upper()}{name[1:]} costs {cost}; you have {player.energy} Energy",
    )
    field.set_energy(seat, player.energy - cost)
    brief = f"PLAYED {name} −{cost}" if cost else f"PLAYED {name}"
    if command.ref.unscanned:
        player.untracked += 1
        player.partly_scanned = True
        field.say("played", f"{player.name} plays {name} for {cost} Energy.", brief, seat, amount=cost)
        return

    piece = enter(field, seat, replace(command.ref, zone=None))
    piece.zone = _zone_for(field, piece, command.ref.zone)
    where = f"{'Rear Zone' if piece.rear else 'zone'} {piece.zone}"
    brief += "" if card.duration == "temporary" else f" to {field.place(piece)}"
    field.say(
        "played", f"{player.name} plays {name} to {where} for {cost} Energy.", brief, seat, card.id, cost
    )
    field.aim(piece, command.targets)
    refresh(field)
    announce(field, "played", piece)
    remind(field, seat, card)
    if card.duration == "temporary":
        field.then(Command("spend", number=piece.uid))


def _check_timing(field: Field, seat: Seat, card: BarreniaCard) -> None:
    fast = in_own_stage(field, other(seat), "clash")
    standard = in_own_stage(field, seat, "play", *(["clash"] if field.state.rules.standard_in_clash else []))
    if card.id == UNSCANNED:
        field.require(standard or fast, "B7", f"A card is played in its owner's Play Stage; {now(field)}")
    elif card.kind == "soldier":
        mine = in_own_stage(field, seat, "play")
        field.require(mine, "B7", f"{card.name} is played in its owner's Play Stage; {now(field)}")
    elif card.timing == "fast":
        field.require(fast, "B9", f"{card.name} is Fast: play it in your opponent's Clash Stage")
    else:
        field.require(standard, "B9", f"{card.name} is Standard: play it in your own Play Stage")


def enter(field: Field, seat: Seat, ref: Ref) -> BarreniaPiece:
    """Put a card in a free zone, with no questions asked."""
    card = field.card(ref.name)
    piece = field.new_piece(seat, card.id)
    piece.rear, piece.copy = card.kind == "rear", ref.copy
    piece.zone = field.free_zone(seat, rear=piece.rear, prefer=ref.zone)
    if card.linger:
        # B10: Standard counts its owner's turns, Fast the opponent's.
        counted = other(seat) if card.timing == "fast" else seat
        placed_in_one = counted == field.state.active and field.state.rules.linger_counts_first_turn
        first = field.state.turn if placed_in_one else field.owners_next_turn(counted)
        piece.expires = first + 2 * (card.linger - 1)
    field.state.pieces.append(piece)
    return piece


def _zone_for(field: Field, piece: BarreniaPiece, named: int | None) -> int:
    """B8. The piece stands in the lowest free zone meanwhile, so that its `Always` abilities are known."""
    refresh(field)
    zones = open_zones(field, piece)
    row = "Rear Zone" if piece.rear else "Soldier Zone"
    if named is not None:
        field.require(named in ZONES, "B8", f"There is no {row} {named}; they are 1 to {ZONES[-1]}")
        field.require(named in zones or named not in ZONES, "B8", f"{row} {named} is taken")
        return named if named in ZONES else piece.zone
    field.require(zones, "B8", f"All {len(ZONES)} {row}s are taken")
    return zones[0] if zones else piece.zone


def open_zones(field: Field, piece: BarreniaPiece) -> list[int]:
    """B8: where it may be played, free zones before shared ones."""
    others = [each.zone for each in field.row(piece.owner, rear=piece.rear) if each is not piece]
    room = 2 if piece.trait("shares") and not piece.rear else 1
    return sorted((zone for zone in ZONES if others.count(zone) < room), key=others.count)


def spend(field: Field, command: Command) -> None:
    """B10: a Temporary Rear goes to the Grave Pile once it has resolved."""
    if piece := field.piece(command.number or 0):
        field.bury(piece)


def attach(field: Field, command: Command) -> None:
    """B11. With no Soldier named, the newest takes it."""
    seat, player = command.by, field.state[command.by]
    vessel = field.card(player.vessel if command.ref.unscanned and player.vessel else command.ref.name)
    known = vessel.id != UNSCANNED
    if known and vessel.kind != "vessel":
        raise Refusal("B11", f"{vessel.name} is not a Vessel")
    mine = in_own_stage(field, seat, "play")
    field.require(mine, "B11", f"A Vessel is attached in its owner's Play Stage; {now(field)}")
    if player.vessel and player.vessel != vessel.id:
        field.require(
            False, "B11", f"{player.name}'s Vessel in this match is {field.card(player.vessel).name}"
        )
    if held := field.holder(seat):
        field.require(False, "B11", f"{field.name(held)} holds the Vessel; it can be detached in Reset")
        held.vessel = ""
    holder = _new_holder(field, command)
    under = told_apart(field, holder)
    holder.vessel, player.vessel_on_unscanned = vessel.id, not holder.uid
    player.partly_scanned |= not known or not holder.uid
    name = vessel.name if known else "their Vessel"
    field.say(
        "attached", f"{player.name} puts {name} under {under}.", f"VESSEL under {under}", seat, vessel.id
    )
    if known:
        player.vessel = vessel.id
        field.aim(holder, command.targets[1:])
        if holder.uid:
            announce(field, "played", holder, only=vessel)
        remind(field, seat, vessel)


def _new_holder(field: Field, command: Command) -> BarreniaPiece:
    seat, soldiers = command.by, field.soldiers(command.by)
    if not command.targets:
        field.require(
            soldiers or field.state[seat].partly_scanned, "B11", "There is no Soldier to hold the Vessel"
        )
        return max(soldiers, key=lambda piece: piece.uid, default=field.unscanned(seat))
    named = command.targets[0]
    copies = field.copies(named, soldiers)
    absent = f"{field.card(named.name).name} is not one of {field.who(seat)}'s Soldiers on the field"
    field.require(copies or named.unscanned, "B11", absent)
    return copies[0] if copies else field.unscanned(seat)


def detach(field: Field, command: Command) -> None:
    """B4: only in Reset, and with no curse."""
    seat, player, holder = command.by, field.state[command.by], field.holder(command.by)
    if not holder and not player.vessel_on_unscanned:
        raise Refusal("B4", f"None of {player.name}'s Soldiers holds the Vessel")
    mine = in_own_stage(field, seat, "reset")
    field.require(mine, "B4", f"A Vessel is detached in its owner's Reset Stage; {now(field)}")
    if holder:
        holder.vessel = ""
    player.vessel_on_unscanned = False
    field.say("detached", f"{player.name} detaches their Vessel.", "VESSEL detached", seat)


def activate(field: Field, command: Command) -> None:
    """B7."""
    seat, card = command.by, field.card(command.ref.name)
    mine = in_own_stage(field, seat, "play")
    field.require(mine, "B7", f"An ability is used in its owner's Play Stage; {now(field)}")
    on_field = [piece for piece in field.own(seat) if not piece.captor]
    holders = [piece for piece in on_field if piece.vessel == card.id]
    activation.activate(field, command, card, holders or field.copies(command.ref, on_field))
