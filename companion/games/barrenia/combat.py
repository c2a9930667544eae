"""Attacks, counters and their outcomes."""

from ..abilities.runtime import damage, lasting, modifiers, reminders
from ..abilities.runtime.triggers import Circumstances, announce
from ..engine.commands import UNSCANNED, Command, Ref
from ..engine.copies import twins, which
from ..engine.moves import UNDECIDED, Move, Objection, Objections
from ..engine.questions import ask_number
from ..engine.seats import Seat, other
from ..engine.state import NOBODY, Question
from ..engine.stepping import SETTLE
from .board import Field
from .mechanics import FURY_STEP
from .referee import BarreniaReferee
from .state import BarreniaPiece, Clash

# Who may fight


def unfit(field: Field, piece: BarreniaPiece, verb: str) -> str:
    """Why this Soldier can't attack, or counter; empty if it can."""
    if piece.rear or piece.paralyzed_until >= field.state.turn:
        states = ("imprisoned", "paralyzed", "stored")
        return f"is {next(state for state in states if field.is_in_state(piece, state))}"
    if piece.trait(f"cannot-{verb}"):
        return f"cannot {verb}"
    if verb == "attack":
        again = piece.attacks_made <= piece.trait("attacks")
        if piece.rested and not (piece.attacks_made and again):
            return "is resting"
        return "" if again else "has attacked"
    if piece.rested and not piece.trait("counters-resting"):
        return "is resting"
    attacker = field.state.attack and field.piece(field.state.attack.piece)
    if attacker and not attacker.trait("uncounterable") and _kept_apart(field, attacker, piece):
        return f"cannot counter {field.name(attacker)}"
    return ""


def _kept_apart(field: Field, attacker: BarreniaPiece, defender: BarreniaPiece) -> bool:
    return modifiers.holds_toward(field, attacker, "uncounterable", defender) or modifiers.holds_toward(
        field, defender, "cannot-counter", attacker
    )


def able_soldiers(field: Field, seat: Seat, verb: str) -> list[BarreniaPiece]:
    return [piece for piece in field.row(seat, rear=False) if not unfit(field, piece, verb)]


def _fighters(field: Field, seat: Seat, verb: str) -> list[Command]:
    refs = [*map(field.ref, field.row(seat, rear=False)), *([] if field.state.dealt else [Ref(UNSCANNED)])]
    return [Command(verb, seat, ref) for ref in refs]


def _fighter_objections(field: Field, command: Command, rule: str) -> Objections:
    ref, card = command.ref, field.card(command.ref.name)
    if ref.unscanned:
        return
    if card.kind != "soldier":
        yield Objection(rule, f"{card.name} is not a Soldier, so it can't {command.verb}", final=True)
    elif not (copies := field.copies(ref, field.own(command.by))):
        where = f"in zone {ref.zone}" if ref.zone else "on the field"
        yield Objection(rule, f"{card.name} is not {where}; was its play missed?", unseen=True)
    elif all(reasons := [unfit(field, piece, command.verb) for piece in copies]):
        yield Objection(rule, f"{card.name} {reasons[0]}")


def _fighter(referee: BarreniaReferee, command: Command) -> BarreniaPiece:
    """One that the table insists on joins the field."""
    field, seat = referee.board, command.by
    if command.ref.unscanned:
        referee.state[seat].partly_scanned = True
        return field.unscanned(seat)
    if not (copies := field.copies(command.ref, field.own(seat))):
        referee.state[seat].untracked -= 1
        copies = [referee.enter(seat, command.ref)]
        referee.refresh()
    if len(copies) == 1:
        return copies[0]
    return which(
        referee, command, [piece for piece in copies if not unfit(field, piece, command.verb)] or copies
    )


def _place(field: Field, piece: BarreniaPiece) -> str:
    """Said only where another copy could have been meant."""
    return field.place(piece) if piece.uid and twins(field, piece) else ""


# B12


def _attack_objections(field: Field, command: Command) -> Objections:
    seat, state = command.by, field.state
    if not field.in_own_stage(seat, "clash"):
        late = (
            "there is none in a player's first turn"
            if seat == state.active and state.first_turn
            else field.now
        )
        yield Objection("B12", f"Soldiers attack in their owner's Clash Stage; {late}", "timing")
    if state.attack:
        yield UNDECIDED
        return
    if modifiers.of_player(field, seat, "cannot-attack") > 0:
        yield Objection("B12", f"{field.who(seat)} cannot attack now")
    yield from _fighter_objections(field, command, "B12")


def _attack(referee: BarreniaReferee, command: Command) -> None:
    field, state, seat = referee.board, referee.state, command.by
    if state.attack:
        referee.then(SETTLE, command)
        return
    attacker = _fighter(referee, command)
    attacker.rested = attacker.rested or not attacker.trait("tireless")
    attacker.attacks_made += 1
    lasting.begin_attack(field, attacker)
    state.attack = Clash(
        seat=seat, piece=attacker.uid, fury=command.said("fury") if "fury" in command.options else None
    )
    place = _place(field, attacker)
    who = attacker_name(field, state.attack) + (place and f" from {place}")
    what = f"{place}:{_attacking_fury(field, state.attack)}"
    referee.log.say(
        "attack", f"{field.who(seat)} attacks with {who}.", f"ATTACK {who}", seat, attacker.card, what=what
    )
    announce(referee, "attacks", attacker)
    reminders.remind_of_attack(referee, attacker)


def _attacker(field: Field, clash: Clash) -> BarreniaPiece:
    return field.piece(clash.piece) or field.unscanned(clash.seat)


def _attacking_fury(field: Field, clash: Clash) -> int | None:
    attacker = _attacker(field, clash)
    return _known_fury(field, attacker, clash.fury)


def _known_fury(field: Field, soldier: BarreniaPiece, said: int | None) -> int | None:
    """Only the table knows that of an unscanned Soldier, or one printed as X."""
    return soldier.trait("fury") if soldier.uid and not field.unknown_fury(soldier) else said


def attacker_name(field: Field, clash: Clash) -> str:
    fury = _attacking_fury(field, clash)
    return field.name(_attacker(field, clash)) + ("" if fury is None else f" ({fury})")


# B13


def _counter_objections(field: Field, command: Command) -> Objections:
    seat, clash = command.by, field.state.attack
    if not clash or clash.seat == seat:
        yield Objection(
            "B13", f"No attack on {field.who(seat)} is open; the attacker comes first", unseen=True
        )
        if clash:
            return
    elif (attacker := _attacker(field, clash)).trait("uncounterable"):
        yield Objection("B13", f"{field.name(attacker)} cannot be countered")
    yield from _fighter_objections(field, command, "B13")


def _counter(referee: BarreniaReferee, command: Command) -> None:
    field, state, seat = referee.board, referee.state, command.by
    if state.attack and state.attack.seat == seat:
        referee.then(SETTLE, command)
        return
    # Insisting on a counter says that there was an attack.
    clash = state.attack = state.attack or Clash(seat=other(seat))
    attacker, defender = _attacker(field, clash), _fighter(referee, command)
    defender.rested |= state.rules.counter_rests
    clash.defender, place = defender.uid, _place(field, defender)
    who = field.name(defender) + (place and f" from {place}")
    referee.log.say(
        "counter",
        f"{field.who(seat)} counters with {who}.",
        place and f"{who}.",
        seat,
        defender.card,
        what=place,
    )
    announce(referee, "counters", defender, Circumstances(attacker))
    announce(referee, "countered", attacker, Circumstances(defender))
    announce(referee, "battles", attacker, Circumstances(defender))
    announce(referee, "battles", defender, Circumstances(attacker))
    referee.then(
        *[Command("check")] * bool(field.cards.index.unread),
        Command("battle", seat, number=defender.uid, options=command.options),
    )


def duties(field: Field) -> Objections:
    """B12, B13: why the open attack can't go unanswered, or the Clash Stage can't end."""
    state = field.state
    seat, move = (other(state.attack.seat), COUNTER) if state.attack else (state.active, ATTACK)
    verb, rule = ("counter", "B13") if state.attack else ("attack", "B12")
    for piece in state.pieces if state.stage == "clash" else ():
        bound = (
            piece.owner == seat
            and piece.traits.get(f"must-{verb}", 0) > 0
            and not piece.attacks_made * (verb == "attack")
        )
        if bound and move.allows(field, Command(verb, seat, field.ref(piece))):
            yield Objection(rule, f"{field.name(piece)} must {verb}")


def has_duties(field: Field) -> bool:
    """Whether any could come up, now or later in the turn."""
    index = field.cards.index
    by_hand = any(boost.trait.startswith("must-") for piece in field.state.pieces for boost in piece.boosts)
    return by_hand or index.grants("must-attack") or index.grants("must-counter")


# B14


def direct_damage(field: Field, clash: Clash) -> int:
    return damage.would_take(
        field, other(clash.seat), damage_of(_attacker(field, clash), direct=True), "attack"
    )


def damage_of(soldier: BarreniaPiece, *, direct: bool = False) -> int:
    more = soldier.traits.get("damage", 0) + direct * soldier.traits.get("direct-damage", 0)
    return max(0, 1 + more) * (2 if soldier.trait("doubles") else 1)


def settle(referee: BarreniaReferee, command: Command) -> None:
    """A Direct Clash."""
    if clash := referee.state.attack:
        referee.enforce(duties(referee.board))
        attacker = _attacker(referee.board, clash)
        referee.close_attack()
        if dealt := _wound(referee, other(clash.seat), attacker, "Direct Clash", "DIRECT"):
            announce(referee, "hits", attacker, Circumstances(amount=dealt))
        announce(referee, "settled", attacker)


def check(referee: BarreniaReferee, command: Command) -> None:
    """Text that isn't automated is shown before it is too late."""
    if clash := referee.state.attack:
        fighters = list(filter(None, map(referee.board.piece, (clash.piece, clash.defender))))
        answering = [
            _attacker(referee.board, clash),
            referee.board.piece(clash.defender) or referee.board.unscanned(other(clash.seat)),
        ]
        reminders.pause(
            referee,
            reminders.about_attack(referee.board, fighters)
            + reminders.about_answer(referee.board, answering),
        )


def battle(referee: BarreniaReferee, command: Command) -> None:
    """A Battle Clash."""
    field, clash, seat = referee.board, referee.state.attack, command.by
    defender = field.unscanned(seat) if command.number == NOBODY else field.piece(command.number or 0)
    if clash is None:
        return
    if defender is None or defender.owner != seat or (defender.rear and not command.forced):
        clash.defender = NOBODY
        return
    attacker = _attacker(field, clash)
    if (attacking := _attacking_fury(field, clash)) is None:
        attacking = clash.fury = _ask_fury(referee, clash.seat, attacker, "attacking")
    said = command.said("fury") if "fury" in command.options else None
    if (defending := _known_fury(field, defender, said)) is None:
        defending = _ask_fury(referee, seat, defender, "countering")

    referee.close_attack()
    announce(referee, "settled", attacker, Circumstances(defender))
    announce(referee, "defended", defender, Circumstances(attacker))
    announce(referee, "fought", attacker, Circumstances(defender))
    announce(referee, "fought", defender, Circumstances(attacker))
    score = (
        f"{attacking} {'>' if attacking > defending else '<' if attacking < defending else '='} {defending}"
    )
    lead = attacking - defending or bool(attacker.trait("wins-ties")) - bool(defender.trait("wins-ties"))
    if not lead:
        text = f"Stalemate, {score}: nothing happens."
        referee.log.say("stalemate", text, f"COUNTER {score}. Stalemate.", what=f"{attacking}:{defending}")
        announce(referee, "ties", attacker, Circumstances(defender))
        announce(referee, "ties", defender, Circumstances(attacker))
        return
    winner, loser = (attacker, defender) if lead > 0 else (defender, attacker)
    text = f"Battle Clash, {score}: {field.name(winner)} wins."
    referee.log.say(
        "won", text, f"COUNTER {score}.", winner.owner, winner.card, what=f"{attacking}:{defending}"
    )
    announce(referee, "wins", winner, Circumstances(loser))
    announce(referee, "loses", loser, Circumstances(winner))
    announce(referee, "succeeds" if lead > 0 else "blocks", winner, Circumstances(loser))
    if lead < 0:
        announce(referee, "blocked", loser, Circumstances(winner))
    _destroy(referee, loser, winner)
    _wound(referee, loser.owner, winner)


def _destroy(referee: BarreniaReferee, loser: BarreniaPiece, winner: BarreniaPiece) -> None:
    how = Circumstances(winner, "attack")
    if loser.trait("safe-in-battle"):
        referee.log.tell(
            "effect", f"{referee.board.name(loser)} isn't destroyed in battle", loser.owner, loser.card
        )
        return
    if loser.uid:
        referee.destroy(loser, how)
    else:
        announce(referee, "destroys", winner, Circumstances(loser))
        text = f"{referee.board.who(loser.owner)}'s Soldier is destroyed."
        referee.log.say("destroyed", text, "Soldier destroyed.", loser.owner)
        announce(referee, "destroyed", loser, how)
        announce(referee, "leaves", loser)


def perish(referee: BarreniaReferee, command: Command) -> None:
    """No ability has spared it."""
    field = referee.board
    if not (piece := field.piece(command.number or NOBODY)):
        return
    if "winner" in command.options:
        winner = field.piece(command.said("winner")) or field.unscanned(other(piece.owner))
        referee.perish(piece, Circumstances(winner, "attack"))
    else:
        referee.perish(piece, Circumstances(cause="effect"))


def _ask_fury(referee: BarreniaReferee, seat: Seat, soldier: BarreniaPiece, role: str) -> int:
    field, text = referee.board, f"Fury of the {role} Soldier?"
    if soldier.uid:
        text = f"{field.name(soldier)}'s Fury is {field.unknown_fury(soldier)}. How much is it now, in all?"
    return ask_number(referee, Question(seat, text, step=FURY_STEP))


def _wound(referee: BarreniaReferee, seat: Seat, by: BarreniaPiece, lead: str = "", brief: str = "") -> int:
    dealt, player = (
        damage.prevent(referee, seat, damage_of(by, direct=bool(lead)), "attack"),
        referee.state[seat],
    )
    text = f"{player.name} takes {dealt}, now {max(0, player.health - dealt)}."
    referee.log.say(
        "hit", f"{lead}: {text}" if lead else text, f"{brief} {text}".strip(), by.owner, by.card, dealt
    )
    damage.hurt(referee, seat, dealt, "attack", by)
    return dealt


ATTACK = Move[Field](
    "pN attack CARD [fury=N]",
    lambda field, seat: _fighters(field, seat, "attack"),
    _attack_objections,
    _attack,
)
COUNTER = Move[Field](
    "pN counter CARD [fury=N]",
    lambda field, seat: _fighters(field, seat, "counter"),
    _counter_objections,
    _counter,
)
