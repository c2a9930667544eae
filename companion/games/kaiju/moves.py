"""Playing energy, learning attacks and paying for things."""

from ..abilities.runtime import activation
from ..abilities.runtime.triggers import announce, remind
from ..engine.cards import folded
from ..engine.commands import Command
from ..engine.numbers import clamp
from ..engine.refusal import Refusal
from ..engine.seats import Seat
from ..engine.verbs import note_correction
from .board import Territories
from .cards import Cost, KaijuCard


def require_phase(table: Territories, seat: Seat, phase: str, rule: str, what: str) -> None:
    holds = table.state.active == seat and table.state.stage == phase
    table.require(holds, rule, f"{what} in your own {phase.title()}; {now(table)}")


def now(table: Territories) -> str:
    return f"it is {table.who(table.state.active)}'s {table.state.stage.title()}"


def of_kind(table: Territories, command: Command, rule: str, wanted: str, *kinds: str) -> KaijuCard:
    card = table.card(command.ref.name)
    if command.ref.unscanned:
        table.state[command.by].partly_scanned = True
    elif card.kind not in kinds:
        raise Refusal(rule, f"{card.name} is not {wanted}")
    return card


def pay(table: Territories, seat: Seat, cost: Cost, what: str) -> None:
    """K7."""
    ready = table.state[seat].energy
    lack = f"you have {ready} energy ready" if cost.total > ready else "you lack that kind of energy"
    table.require(table.can_pay(seat, cost), "K7", f"{what} costs {cost}; {lack}")
    table.consume(seat, cost)


def keep_promises(table: Territories, seat: Seat) -> None:
    """K8: after any spending, every owed attack must still be payable and usable."""
    if not (owed := table.owed(seat)):
        return
    names, cost = " and ".join(map(table.name, owed)), sum((table.face(piece).use for piece in owed), Cost())
    table.require(
        table.can_pay(seat, cost), "K8", f"{names} must be used this turn, and {cost} couldn't be paid"
    )
    most = table.state.rules.max_attacks
    room = not most or len(table.state.used) + len(owed) <= most
    table.require(room, "K8", f"{names} must be used this turn, and the house allows {most} a turn")


def play(table: Territories, command: Command) -> None:
    """K6."""
    seat, state, player = command.by, table.state, table.state[command.by]
    card = of_kind(table, command, "K6", "energy; an attack is learned or used", "energy")
    require_phase(table, seat, "plot", "K6", "Energy is played")
    table.require(state.turn > 1, "K6", "No energy is played on the first turn of the match")
    table.require(not state.played_energy, "K6", "One energy item a turn, and it has been played")
    table.take_from_hand(seat, "K6")
    state.played_energy |= seat == state.active
    if command.ref.unscanned:
        player.untracked += 1
        player.unscanned_items += 1
    else:
        piece = table.enter(seat, card.id, "item")
        table.aim(piece, command.targets)
        announce(table, "played", piece)
    player.energy += 1
    name = "an unscanned item" if command.ref.unscanned else f"{card.name} ({card.energy})"
    text = f"{player.name} plays {name}: {player.energy} of {table.items(seat)} energy ready."
    table.say("played", text, f"ENERGY {name} +1", seat, card.id)
    remind(table, seat, card)


def learn(table: Territories, command: Command) -> None:
    """K8."""
    seat, state, player = command.by, table.state, table.state[command.by]
    card = of_kind(table, command, "K8", "an attack that can be learned", "attack")
    require_phase(table, seat, "plot", "K8", "An attack is learned")
    table.require(
        folded(card.name) not in state.learned, "K8", f"{card.name} has been learned once this turn"
    )
    table.take_from_hand(seat, "K8")
    cost = Cost(command.said("cost")) if command.ref.unscanned else card.learn
    pay(table, seat, cost, f"Learning {card.name}")
    table.say(
        "learned",
        f"{player.name} learns {card.name} for {cost}.",
        f"LEARNED {card.name}",
        seat,
        card.id,
        cost.total,
    )
    if command.ref.unscanned:
        player.untracked += 1
    else:
        state.learned.append(folded(card.name))
        piece = table.enter(seat, card.id, "attack")
        piece.owed = seat == state.active
        table.aim(piece, command.targets)
        announce(table, "played", piece)
        remind(table, seat, card)
    keep_promises(table, seat)


def activate(table: Territories, command: Command) -> None:
    """Kaiju has no Play Stage, so an ability is used in its owner's Plot or Rumble."""
    seat = command.by
    mine = table.state.active == seat and table.state.stage != "churn"
    table.require(mine, "K3", f"An ability is used in your own Plot or Rumble; {now(table)}")
    activation.activate(
        table, command, table.card(command.ref.name), table.copies(command.ref, table.own(seat))
    )
    keep_promises(table, seat)


def correct_items(table: Territories, command: Command) -> None:
    """Items that were not scanned enter ready. Those go first, and then the newest."""
    seat, player = command.by, table.state[command.by]
    before = table.items(seat)
    after = clamp(before + (command.change or 0))
    for piece in table.row(seat, "item")[after:]:
        table.remove(piece)
        player.untracked += 1
    player.unscanned_items = after - len(table.row(seat, "item"))
    player.energy = min(after, player.energy + max(0, after - before))
    player.partly_scanned = True
    note_correction(table, command, "items", before, after)
