"""The weapon, attacks, Allies and their damage."""

from msgspec.structs import replace

from ..abilities.runtime import damage as player_damage
from ..abilities.runtime.lasting import begin_attack
from ..abilities.runtime.modifiers import of_player
from ..abilities.runtime.reminders import remind, remind_of_attack
from ..abilities.runtime.triggers import Circumstances, announce, announce_cards
from ..engine import piles
from ..engine.cards import folded
from ..engine.commands import UNSCANNED, Command
from ..engine.copies import which
from ..engine.events import Event
from ..engine.moves import UNDECIDED, Move, Objection, Objections, hand_objections
from ..engine.numbers import counted
from ..engine.questions import ask_discard, ask_number
from ..engine.seats import SEATS, Seat, other
from ..engine.state import Question
from ..engine.stepping import SETTLE
from .board import Territories
from .cards import Cost, KaijuCard
from .damage import damage
from .moves import (
    asks_cost,
    cost_objections,
    from_hand,
    kind_objections,
    owed_objections,
    phase_objections,
    price,
)
from .referee import KaijuReferee
from .state import KaijuPiece, Strike

WEAPON_DUMP = 2
_MOST_LISTED = 100  # amounts of energy for the weapon


# K9


def weapon_dump(table: Territories, seat: Seat) -> int:
    return max(0, WEAPON_DUMP + of_player(table, seat, "weapon-dump"))


def _weapons(table: Territories, seat: Seat) -> list[Command]:
    return [
        Command("weapon", seat, number=energy)
        for energy in range(min(table.state[seat].energy, _MOST_LISTED) + 1)
    ]


def _weapon_objections(table: Territories, command: Command) -> Objections:
    seat, state = command.by, table.state
    yield from phase_objections(table, seat, "rumble", "K9", "The weapon is used")
    for piece in table.owed(seat):
        yield Objection("K8", f"{table.name(piece)} must be used this turn, so the weapon is barred", "price")
    if state.used or state.used_weapon:
        yield Objection("K9", "The weapon must be the turn's only attack")
    if state.attack:
        yield UNDECIDED
        return
    if bar := table.bar_on(seat):
        yield Objection("K9", bar)
    if table.bars_weapon(seat):
        yield Objection("K9", "A card's effect doesn't let the weapon be used now")
    if (held := len(state[seat].hand)) < (dump := weapon_dump(table, seat)):
        yield Objection("K9", f"The weapon dumps {counted(dump, 'card')}; you have {held} in hand", "price")
    yield from cost_objections(table, seat, Cost(command.number or 0), "That weapon")


def _weapon(referee: KaijuReferee, command: Command) -> None:
    seat, state, energy = command.by, referee.state, command.number or 0
    if state.attack:
        referee.then(SETTLE, command)
        return
    if ask_discard(referee, command, seat, weapon_dump(referee.board, seat)):
        return
    referee.consume(seat, Cost(energy))
    dumped = piles.discard(state, seat, dump := weapon_dump(referee.board, seat))
    state.used_weapon = True
    text = f"{state[seat].name} dumps {dumped} cards and puts {energy} energy into the weapon."
    referee.log.say("attack", text, f"WEAPON with {energy}. Dump {dump}.", seat, amount=energy)
    announce_cards(referee, "discards", seat, dumped)
    _open(referee, referee.enter(seat, UNSCANNED, "weapon", fleeting=True), energy)


# K10, K11


def _uses(table: Territories, seat: Seat) -> list[Command]:
    return [
        Command("use", seat, ref)
        for ref in [*map(table.ref, table.row(seat, "attack")), *table.in_hand(seat, "ally")]
    ]


def _use_objections(table: Territories, command: Command) -> Objections:
    seat, state, card = command.by, table.state, table.card(command.ref.name)
    yield from phase_objections(table, seat, "rumble", "K10", "An attack is used")
    if state.attack:
        yield UNDECIDED
        return
    yield from kind_objections(table, command, "K10", "an attack or an Ally", "attack", "ally")
    if state.used_weapon:
        yield Objection("K9", "The weapon was this turn's only attack")
    copies = _copies(table, command)
    again = sum(piece.trait("attacks") for piece in [*copies[:1], table.kaiju(seat)])
    if not command.ref.unscanned and state.used.count(folded(card.name)) > again:
        yield Objection("K10", f"{card.name} has been used this turn")
    if 0 < (most := state.rules.max_attacks) <= len(state.used):
        yield Objection("K10", f"The house allows {most} a turn, and no more attacks")
    if bar := table.bar_on(seat, *copies[:1]):
        yield Objection("K10", bar)
    if card.kind == "ally":
        yield from hand_objections(table, command, "K11")
    elif card.kind == "attack" and not copies:
        yield Objection("K10", f"{card.name} is not in your territory; it is learned in Plot", unseen=True)
    yield from cost_objections(table, seat, cost := price(table, command), _name(command, card))
    still_owed = [
        table.face(piece) for piece in table.owed(seat) if folded(table.name(piece)) != folded(card.name)
    ]
    yield from owed_objections(table, seat, still_owed, cost, used=1, afterwards=False)


def _copies(table: Territories, command: Command) -> list[KaijuPiece]:
    """The learned ones that it could mean, any that can't attack last."""
    card = table.card(command.ref.name)
    learned = table.learned(command.by, card) if card.kind == "attack" else []
    return sorted(
        table.copies(command.ref, learned) or learned, key=lambda piece: piece.trait("cannot-attack")
    )


def _name(command: Command, card: KaijuCard) -> str:
    return "an unscanned attack" if command.ref.unscanned else card.name


def _use(referee: KaijuReferee, command: Command) -> None:
    table, state, seat = referee.board, referee.state, command.by
    if state.attack:
        referee.then(SETTLE, command)
        return
    card, cost = table.card(command.ref.name), price(table, command)
    if asks_cost(referee, command, card.use, cost):
        return
    if _damage_unknown(table, card) and "damage" not in command.options:
        text = f"{card.name}'s damage is {card.unread_damage}. How much is that, before Brute and Tough?"
        said = ask_number(referee, Question(seat, text, step=1))
        referee.then(replace(command, options={**command.options, "damage": str(said)}))
        return
    piece = _attack_piece(referee, command, card)
    piece.x = command.said("cost")
    referee.pay_for(seat, card, cost)
    state.used.append(folded(card.name))
    for copy in table.learned(seat, card):
        copy.owed = False
    name = _name(command, card)
    referee.log.say(
        "attack", f"{table.who(seat)} uses {name} for {cost}.", f"ATTACK {name}", seat, card.id, cost.total
    )
    referee.aim(piece, command.targets)
    if card.kind == "ally":
        announce(referee, "played", piece)
    remind(referee, seat, card)
    told = command.ref.unscanned or _damage_unknown(table, card)
    _open(referee, piece, command.said("damage") if told else card.damage or 0)


def _damage_unknown(table: Territories, card: KaijuCard) -> bool:
    return bool(card.unread_damage) and not table.cards.abilities(card.id).works_out(
        "damage", fixed=bool(card.damage)
    )


def _attack_piece(referee: KaijuReferee, command: Command, card: KaijuCard) -> KaijuPiece:
    seat, player = command.by, referee.state[command.by]
    player.partly_scanned |= command.ref.unscanned
    if card.kind == "ally":
        player.discards.add(from_hand(referee, command).id)
    if card.kind != "attack":
        return referee.enter(seat, card.id, "attack", fleeting=True)
    if copies := _copies(referee.board, command):
        return which(referee, command, copies)
    player.untracked -= 1
    return referee.enter(seat, card.id, "attack")


def _open(referee: KaijuReferee, piece: KaijuPiece, power: int) -> None:
    weapon = piece.role == "weapon"
    referee.state.attack = Strike(
        seat=piece.owner, piece=piece.uid, card=piece.card, power=power, weapon=weapon
    )
    begin_attack(referee.board, piece)
    begin_attack(referee.board, referee.board.kaiju(piece.owner))
    referee.refresh()
    announce(referee, "attacks", piece)
    remind_of_attack(referee, piece, *map(referee.board.kaiju, SEATS))


def settle(referee: KaijuReferee, command: Command) -> None:
    table = referee.board
    if not (strike := referee.state.attack):
        return
    seat, hit, piece = other(strike.seat), damage(table, strike), table.piece(strike.piece)
    dealt, defender = player_damage.prevent(referee, seat, hit.dealt, "attack"), referee.state[seat]
    text = f"{hit.arithmetic}: {defender.name} takes {dealt}, now {max(0, defender.health - dealt)}."
    referee.log.events.append(
        Event("hit", text, f"HIT {text}", strike.seat, strike.card, dealt, total=hit.without_tough)
    )
    if piece:
        if dealt:
            announce(referee, "hits", piece, Circumstances(amount=dealt))
        announce(referee, "lands", piece, Circumstances(amount=dealt))
        announce(referee, "settled", piece, Circumstances(amount=dealt))
    referee.close_attack()
    player_damage.hurt(referee, seat, dealt, "attack", piece or table.kaiju(strike.seat))


WEAPON = Move("pN weapon N", _weapons, _weapon_objections, _weapon)
USE = Move("pN use CARD [on CARD…] [damage=N] [cost=N]", _uses, _use_objections, _use)
