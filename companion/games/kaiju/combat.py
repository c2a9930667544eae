"""The weapon, attacks, Allies, Reflexes and their damage."""

from typing import NamedTuple

from ..abilities.runtime.standing import refresh
from ..abilities.runtime.triggers import announce, hurt, remind
from ..engine.cards import folded
from ..engine.commands import UNSCANNED, Command, Ref
from ..engine.copies import which
from ..engine.events import Event
from ..engine.refusal import UNANSWERED, Refusal
from ..engine.seats import Seat, other
from ..engine.state import Option, Question
from ..engine.verbs import SETTLE
from .board import Territories
from .cards import Cost, KaijuCard
from .moves import keep_promises, of_kind, pay, require_phase
from .state import KaijuPiece, Strike

WEAPON_DUMP = 2


class Damage(NamedTuple):
    dealt: int
    without_tough: int
    arithmetic: str


def weapon(table: Territories, command: Command) -> None:
    """K9."""
    seat, state, player, energy = command.by, table.state, table.state[command.by], command.number or 0
    require_phase(table, seat, "rumble", "K9", "The weapon is used")
    for piece in table.owed(seat):
        table.require(False, "K8", f"{table.name(piece)} must be used this turn, so the weapon is barred")
    table.require(not (state.used or state.used_weapon), "K9", "The weapon must be the turn's only attack")
    if state.attack:
        table.then(SETTLE, command)
        return
    table.require(
        player.hand >= WEAPON_DUMP, "K9", f"The weapon dumps 2 cards; you have {player.hand} in hand"
    )
    pay(table, seat, Cost(energy), "That weapon")
    dumped = table.discard(seat, WEAPON_DUMP)
    state.used_weapon = True
    text = f"{player.name} dumps {dumped} cards and puts {energy} energy into the weapon."
    table.say("attack", text, f"WEAPON with {energy}. Dump 2.", seat, amount=energy)
    _open(table, table.enter(seat, UNSCANNED, "weapon", fleeting=True), energy)


def use(table: Territories, command: Command) -> None:
    """K10, K11."""
    seat, state, unscanned = command.by, table.state, command.ref.unscanned
    require_phase(table, seat, "rumble", "K10", "An attack is used")
    if state.attack:
        table.then(SETTLE, command)
        return
    card = of_kind(table, command, "K10", "an attack or an Ally", "attack", "ally")
    table.require(not state.used_weapon, "K9", "The weapon was this turn's only attack")
    table.require(
        unscanned or folded(card.name) not in state.used, "K10", f"{card.name} has been used this turn"
    )
    most = state.rules.max_attacks
    table.require(
        not most or len(state.used) < most, "K10", f"The house allows {most} a turn, and no more attacks"
    )
    piece = _attack_piece(table, command, card)
    cost = Cost(command.said("cost")) if unscanned else card.use
    name = "an unscanned attack" if unscanned else card.name
    pay(table, seat, cost, name[0].upper() + name[1:])
    state.used.append(folded(card.name))
    for copy in table.learned(seat, card):
        copy.owed = False
    keep_promises(table, seat)
    table.say(
        "attack", f"{table.who(seat)} uses {name} for {cost}.", f"ATTACK {name}", seat, card.id, cost.total
    )
    table.aim(piece, command.targets)
    if card.kind == "ally":
        announce(table, "played", piece)
    remind(table, seat, card)
    _open(table, piece, command.said("damage") if unscanned else card.damage or 0)


def _attack_piece(table: Territories, command: Command, card: KaijuCard) -> KaijuPiece:
    seat = command.by
    if card.kind == "ally":
        table.take_from_hand(seat, "K11")
        table.state[seat].discards += 1
    if card.kind != "attack":
        return table.enter(seat, card.id, "attack", fleeting=True)
    copies = table.learned(seat, card)
    table.require(copies, "K10", f"{card.name} is not in your territory; it is learned in Plot", unseen=True)
    if copies:
        # A question must not stand between the table and its refusal.
        named = table.copies(command.ref, copies) or copies
        return which(table, command, named) if command.forced or table.can_pay(seat, card.use) else named[0]
    table.state[seat].untracked -= 1
    return table.enter(seat, card.id, "attack")


def _open(table: Territories, piece: KaijuPiece, power: int) -> None:
    weapon = piece.role == "weapon"
    table.state.attack = Strike(
        seat=piece.owner, piece=piece.uid, card=piece.card, power=power, weapon=weapon
    )
    refresh(table)
    announce(table, "attacks", piece)


def _trait(table: Territories, strike: Strike, name: str) -> int:
    """An attack has its own traits and its kaiju's."""
    sources = [table.kaiju(strike.seat), table.piece(strike.piece)]
    return sum(piece.traits.get(name, 0) for piece in sources if piece)


def damage(table: Territories, strike: Strike) -> Damage:
    """K9: one Belly for every two energy, less Tough. K10: the attack's own, plus Brute, less Tough."""
    rules, ally = table.state.rules, table.card(strike.card).kind == "ally"
    adds_brute = rules.weapon_brute if strike.weapon else rules.ally_brute or not ally
    brute = table.kaiju(strike.seat).trait("brute") if adds_brute else 0
    tough = (
        0 if _trait(table, strike, "ignores-tough") > 0 else table.kaiju(other(strike.seat)).trait("tough")
    )
    extras = [brute, _trait(table, strike, "damage")]
    own, lead = (
        (strike.power // 2, f"{strike.power}÷2") if strike.weapon else (strike.power, str(strike.power))
    )
    without_tough = max(0, own + sum(extras))
    if strike.weapon and rules.weapon_tough_first and tough:
        own, lead = max(0, strike.power - tough) // 2, f"({strike.power}−{tough})÷2"
    else:
        extras.append(-tough)
    dealt = max(0, own + sum(extras))
    terms = "".join(f"{extra:+}" for extra in extras if extra).replace("-", "−")
    return Damage(
        dealt, without_tough, f"{lead}{terms} = {dealt}" if lead + terms != str(dealt) else f"{dealt} damage"
    )


def settle(table: Territories, command: Command) -> None:
    if not (strike := table.state.attack):
        return
    hit, defender = damage(table, strike), table.state[other(strike.seat)]
    left = f"{defender.name} takes {hit.dealt}, now {max(0, defender.health - hit.dealt)}."
    text = f"{hit.arithmetic}: {left}"
    table.events.append(
        Event("hit", text, f"HIT {text}", strike.seat, strike.card, hit.dealt, total=hit.without_tough)
    )
    if hit.dealt and (piece := table.piece(strike.piece)):
        announce(table, "hits", piece)
    table.close_attack()
    hurt(table, other(strike.seat), hit.dealt)


def reflex(table: Territories, command: Command) -> None:
    """K12."""
    seat, strike, player = command.by, table.state.attack, table.state[command.by]
    card = of_kind(table, command, "K12", "a Reflex", "reflex")
    if strike is None or strike.seat == seat:
        raise Refusal("K12", f"No attack on {player.name} is open")
    table.require(_trait(table, strike, "uncounterable") <= 0, "K12", "This attack cannot be cancelled")
    cost = Cost(command.said("cost")) if command.ref.unscanned else card.use
    name = "an unscanned Reflex" if command.ref.unscanned else card.name
    # Asking comes between the objections and the changes, as this runs again with the answer.
    outcome = command.word or (
        _ask_outcome(table, seat, card)
        if command.forced or (player.hand and table.can_pay(seat, cost))
        else ""
    )
    table.take_from_hand(seat, "K12")
    pay(table, seat, cost, name[0].upper() + name[1:])
    player.discards += 1
    rolled = ""
    if outcome == "roll":
        outcome = table.rolled = "success" if table.luck < card.odds else "fail"
        rolled = f", rolled at {card.odds:.0%}"
    worked = outcome == "success"
    text = f"{player.name} answers with {name}{rolled}: it {'works' if worked else 'fails'}."
    table.say("reflex", text, f"REFLEX {'works' if worked else 'fails'}.", seat, card.id, int(worked))
    piece = table.enter(seat, card.id, "reflex", fleeting=True)
    announce(table, "played", piece)
    remind(table, seat, card)
    if worked:
        announce(table, "blocks", piece)
    table.then(Command("cancel") if worked else SETTLE)


def _ask_outcome(table: Territories, seat: Seat, card: KaijuCard) -> str:
    labels = {"success": "It works", "fail": "It fails", "roll": f"Roll for me ({card.odds:.0%})"}
    options = tuple(Option(label, Ref(answer)) for answer, label in labels.items())
    name = "the Reflex" if card.id == UNSCANNED else card.name
    answer = table.ask(Question(seat, f"Does {name} work?", options)).name.lower()
    if answer not in labels:
        raise Refusal(UNANSWERED, "A Reflex's outcome is success, fail or roll")
    return answer


def cancel(table: Territories, command: Command) -> None:
    """K12: no damage, and the attack card is dumped. A weapon or an Ally leaves nothing more to dump."""
    if not (strike := table.state.attack):
        return
    piece = table.piece(strike.piece)
    if piece:
        announce(table, "cancelled", piece)
    if piece and not piece.fleeting:
        table.tell("cancelled", f"{table.name(piece)} is cancelled and dumped", strike.seat, piece.card)
        table.leave(piece)
    else:
        table.tell("cancelled", "the attack is cancelled", strike.seat, strike.card)
    table.close_attack()
