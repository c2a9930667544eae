"""Attacks, counters and their outcomes."""

from ..abilities.runtime.standing import refresh
from ..abilities.runtime.triggers import announce, hurt
from ..engine.commands import Command
from ..engine.copies import twins, which
from ..engine.numbers import whole
from ..engine.refusal import UNANSWERED, Refusal
from ..engine.seats import Seat, other
from ..engine.state import NOBODY, Question
from ..engine.verbs import SETTLE
from .board import Field
from .moves import enter, in_own_stage, now
from .state import BarreniaPiece, Clash

FURY_STEP = 500


def attack(field: Field, command: Command) -> None:
    """B12."""
    seat, state = command.by, field.state
    late = "there is none in a player's first turn" if seat == state.active and state.skipped else now(field)
    field.require(
        in_own_stage(field, seat, "clash"), "B12", f"Soldiers attack in their owner's Clash Stage; {late}"
    )
    if state.attack:
        field.then(SETTLE, command)
        return
    attacker = _fighter(field, command, "B12")
    attacker.rested = True
    fury = command.said("fury") if "fury" in command.options else None
    state.attack = Clash(seat=seat, piece=attacker.uid, fury=fury)
    who = attacker_name(field, state.attack) + _from_zone(field, attacker)
    field.say("attack", f"{field.who(seat)} attacks with {who}.", f"ATTACK {who}", seat, attacker.card)
    announce(field, "attacks", attacker)


def counter(field: Field, command: Command) -> None:
    """B13."""
    seat, state = command.by, field.state
    open_to_them = state.attack and state.attack.seat != seat
    field.require(
        open_to_them, "B13", f"No attack on {field.who(seat)} is open; scan the attacker first", unseen=True
    )
    if state.attack and not open_to_them:
        field.then(SETTLE, command)
        return
    # Insisting on a counter says that there was an attack.
    state.attack = state.attack or Clash(seat=other(seat))
    attacker = _attacker(field, state.attack)
    field.require(not attacker.trait("uncounterable"), "B13", f"{field.name(attacker)} cannot be countered")
    defender = _fighter(field, command, "B13")
    defender.rested |= state.rules.counter_rests
    zone = _from_zone(field, defender)
    text = f"{field.who(seat)} counters with {field.name(defender)}{zone}."
    field.say("counter", text, zone and f"{field.name(defender)}{zone}.", seat, defender.card)
    announce(field, "counters", defender)
    field.then(Command("battle", seat, number=defender.uid, options=command.options))


def unfit(field: Field, piece: BarreniaPiece, verb: str) -> str:
    """Why this Soldier can't attack, or counter; empty if it can."""
    states = field.states(piece)
    if hindrance := min(states & {"imprisoned", "paralyzed", "stored"}, default=""):
        return f"is {hindrance}"
    if piece.trait(f"cannot-{verb}"):
        return f"cannot {verb}"
    return (
        "is resting" if piece.rested and not (verb == "counter" and piece.trait("counters-resting")) else ""
    )


def able_soldiers(field: Field, seat: Seat, verb: str) -> list[BarreniaPiece]:
    return [piece for piece in field.row(seat, rear=False) if not unfit(field, piece, verb)]


def _fighter(field: Field, command: Command, rule: str) -> BarreniaPiece:
    seat, ref, card = command.by, command.ref, field.card(command.ref.name)
    if ref.unscanned:
        field.state[seat].partly_scanned = True
        return field.unscanned(seat)
    if card.kind != "soldier":
        raise Refusal(rule, f"{card.name} is not a Soldier, so it can't {command.verb}")
    copies = field.copies(ref, field.own(seat))
    field.require(
        copies,
        rule,
        f"{card.name} is not {f'in zone {ref.zone}' if ref.zone else 'on the field'}; was it scanned?",
        unseen=True,
    )
    if not copies:
        field.state[seat].untracked -= 1
        copies = [enter(field, seat, ref)]
        refresh(field)
    able = [piece for piece in copies if not unfit(field, piece, command.verb)]
    field.require(able, rule, f"{card.name} {unfit(field, copies[0], command.verb)}")
    return which(field, command, able or copies)


def _from_zone(field: Field, piece: BarreniaPiece) -> str:
    """Said only where another copy could have been meant."""
    return f" from {field.place(piece)}" if piece.uid and twins(field, piece) else ""


def _attacker(field: Field, clash: Clash) -> BarreniaPiece:
    return field.piece(clash.piece) or field.unscanned(clash.seat)


def attacker_name(field: Field, clash: Clash) -> str:
    attacker = _attacker(field, clash)
    fury = attacker.trait("fury") if attacker.uid else clash.fury
    return field.name(attacker) + ("" if fury is None else f" ({fury})")


def direct_damage(field: Field, clash: Clash) -> int:
    return _damage(_attacker(field, clash))


def _damage(soldier: BarreniaPiece) -> int:
    return max(0, 1 + soldier.traits.get("damage", 0))


def settle(field: Field, command: Command) -> None:
    """B14: a Direct Clash."""
    if clash := field.state.attack:
        attacker = _attacker(field, clash)
        field.close_attack()
        _wound(field, other(clash.seat), attacker, "Direct Clash", "DIRECT")
        if _damage(attacker):
            announce(field, "hits", attacker)


def battle(field: Field, command: Command) -> None:
    """B14: a Battle Clash."""
    clash, seat = field.state.attack, command.by
    defender = field.unscanned(seat) if command.number == NOBODY else field.piece(command.number or 0)
    if clash is None or defender is None:
        return
    attacker = _attacker(field, clash)
    if not attacker.uid and clash.fury is None:
        clash.fury = _ask_fury(field, clash.seat, "attacking")
    attacking = attacker.trait("fury") if attacker.uid else clash.fury or 0
    if defender.uid:
        defending = defender.trait("fury")
    else:
        defending = (
            command.said("fury") if "fury" in command.options else _ask_fury(field, seat, "countering")
        )

    field.close_attack()
    score = (
        f"{attacking} {'>' if attacking > defending else '<' if attacking < defending else '='} {defending}"
    )
    if attacking == defending:
        field.say("stalemate", f"Stalemate, {score}: nothing happens.", f"COUNTER {score}. Stalemate.")
        return
    winner, loser = (attacker, defender) if attacking > defending else (defender, attacker)
    text = f"Battle Clash, {score}: {field.name(winner)} wins."
    field.say("won", text, f"COUNTER {score}.", winner.owner, winner.card)
    announce(field, "wins", winner)
    announce(field, "loses", loser)
    if winner is defender:
        announce(field, "blocks", winner)
    if loser.uid:
        field.act("destroy", loser, winner.owner)
    else:
        field.say(
            "destroyed",
            f"{field.who(loser.owner)}'s Soldier is destroyed.",
            "Soldier destroyed.",
            loser.owner,
        )
        announce(field, "destroyed", loser)
        announce(field, "leaves", loser)
    _wound(field, loser.owner, winner)


def _ask_fury(field: Field, seat: Seat, role: str) -> int:
    answer = field.ask(Question(seat, f"Fury of the {role} Soldier?", step=FURY_STEP))
    fury = whole(answer.name)
    if fury is None:
        raise Refusal(UNANSWERED, f"The {role} Soldier's Fury is needed, as a number")
    return fury


def _wound(field: Field, seat: Seat, by: BarreniaPiece, lead: str = "", brief: str = "") -> None:
    damage, player = _damage(by), field.state[seat]
    text = f"{player.name} takes {damage}, now {max(0, player.health - damage)}."
    field.say(
        "hit", f"{lead}: {text}" if lead else text, f"{brief} {text}".strip(), by.owner, by.card, damage
    )
    hurt(field, seat, damage)
