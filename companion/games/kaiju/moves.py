"""Playing energy, learning attacks, using abilities, and paying for things."""

from collections.abc import Sequence

from ..abilities.runtime import activation, modifiers
from ..abilities.runtime.reminders import remind
from ..abilities.runtime.triggers import announce
from ..abilities.tree import During, Happened, nodes
from ..engine import piles
from ..engine.cards import folded
from ..engine.commands import Command
from ..engine.moves import Move, Objection, Objections, hand_objections
from ..engine.questions import ask_cost, besides
from ..engine.seats import Seat
from .board import FREE, Territories
from .cards import Cost, KaijuCard
from .referee import KaijuReferee

_ROLES = {"play": "item", "learn": "attack", "use": "attack", "reflex": "reflex"}


def phase_objections(table: Territories, seat: Seat, phase: str, rule: str, what: str) -> Objections:
    if (table.state.active, table.state.stage) != (seat, phase):
        mendable = seat == table.state.active and phase not in table.skipped
        yield Objection(
            rule, f"{what} in your own {phase.title()}; {table.now}", "timing" if mendable else ""
        )


def kind_objections(table: Territories, command: Command, rule: str, wanted: str, *kinds: str) -> Objections:
    if not command.ref.unscanned and (card := table.card(command.ref.name)).kind not in kinds:
        yield Objection(rule, f"{card.name} is not {wanted}", final=True)
    if modifiers.changes_costs(table, "cannot-play"):
        card = table.card(command.ref.name)
        piece = table.payer(command.by, card)
        # The move says what an unscanned card is.
        piece.role = piece.role or (_ROLES[command.verb] if command.ref.unscanned else "")
        if command.verb == "learn" and _waits_for_rumble(table, card):
            # In no pile, its own text is left out.
            piece = table.in_pile(command.by, card.id, "")
        if not (command.verb == "use" and card.kind == "attack") or table.bars_use(piece):
            yield from modifiers.play_objections(table, command.by, card, piece)


def _waits_for_rumble(table: Territories, card: KaijuCard) -> bool:
    """Whether its own bar on being used could be lifted between learning it and using it."""
    bars = table.cards.abilities(card.id).modifiers.get("cannot-play", ())
    return any(
        isinstance(node, During) or (isinstance(node, Happened) and node.event.event != "played")
        for bar in bars
        for node in nodes(bar.conditions)
    )


def cost_objections(table: Territories, seat: Seat, cost: Cost, what: str) -> Objections:
    """K7."""
    if not table.can_pay(seat, cost):
        ready = table.state[seat].energy
        lack = f"you have {ready} energy ready" if cost.total > ready else "you lack that kind of energy"
        yield Objection("K7", f"{what[0].upper()}{what[1:]} costs {cost}; {lack}", "price")


def owed_objections(
    table: Territories,
    seat: Seat,
    owed: Sequence[KaijuCard],
    spent: Cost,
    *,
    used: int = 0,
    afterwards: bool = True,
) -> Objections:
    """K8: after any spending, every owed attack must still be payable and usable."""
    if not owed:
        return
    names, cost = (
        " and ".join(card.name for card in owed),
        sum((table.cost(seat, card) for card in owed), FREE),
    )
    if not table.can_pay(seat, cost, spent):
        yield Objection(
            "K8",
            f"{names} must be used this turn, and {cost} couldn't be paid",
            "price",
            afterwards=afterwards,
        )
    most = table.state.rules.max_attacks
    if most and len(table.state.used) + used + len(owed) > most:
        yield Objection(
            "K8", f"{names} must be used this turn, and the house allows {most} a turn", afterwards=afterwards
        )


def price(table: Territories, command: Command, trait: str = "cost") -> Cost:
    """With what the table has said of an unscanned card, or of a cost such as X."""
    if command.ref.unscanned:
        return Cost(command.said("cost"))
    cost = table.cost(command.by, table.card(command.ref.name), trait, command.said("cost"))
    return Cost(cost.total, cost.named) if cost.unread else cost


def asks_cost(referee: KaijuReferee, command: Command, printed: Cost, known: Cost) -> bool:
    name, fixed = referee.board.card(command.ref.name).name, printed.total and printed.fixed
    text = f"{name} costs {printed.unread}. How much energy is paid{besides(fixed)}?"
    return bool(printed.unread) and ask_cost(
        referee, command, text, referee.state[command.by].energy - known.total
    )


def from_hand(referee: KaijuReferee, command: Command) -> KaijuCard:
    card = referee.board.card(command.ref.name)
    referee.state[command.by].partly_scanned |= command.ref.unscanned
    piles.take_from_hand(referee.state, command.by, card.id)
    return card


# K6


def _play_objections(table: Territories, command: Command) -> Objections:
    yield from kind_objections(table, command, "K6", "energy; an attack is learned or used", "energy")
    yield from phase_objections(table, command.by, "plot", "K6", "Energy is played")
    if table.state.turn <= 1:
        yield Objection("K6", "No energy is played on the first turn of the match")
    if table.state.played_energy >= (most := 1 + modifiers.of_player(table, command.by, "energy-plays")):
        items = (
            "One energy item a turn, and it has"
            if most == 1
            else f"{max(0, most)} energy items this turn, and they have"
        )
        yield Objection("K6", f"{items} been played")
    yield from hand_objections(table, command, "K6")


def _play(referee: KaijuReferee, command: Command) -> None:
    seat, state, player = command.by, referee.state, referee.state[command.by]
    card, before = from_hand(referee, command), player.energy
    state.played_energy += seat == state.active
    if (piece := referee.enter_item(seat, card.id)).uid:
        referee.aim(piece, command.targets)
    announce(referee, "played", piece)
    name = "an unscanned item" if command.ref.unscanned else f"{card.name} ({card.energy})"
    text = f"{player.name} plays {name}: {player.energy} of {referee.board.full_energy(seat)} energy ready."
    referee.log.say("played", text, f"ENERGY {name} +{player.energy - before}", seat, card.id)
    remind(referee, seat, card)


# K8


def _learn_objections(table: Territories, command: Command) -> Objections:
    seat, card = command.by, table.card(command.ref.name)
    yield from kind_objections(table, command, "K8", "an attack that can be learned", "attack")
    yield from phase_objections(table, seat, "plot", "K8", "An attack is learned")
    if folded(card.name) in table.state.learned:
        yield Objection("K8", f"{card.name} has been learned once this turn")
    if modifiers.cost_change(table, table.in_pile(seat, card.id, "hand"), "cannot-learn") > 0:
        yield Objection("K8", f"A card's effect doesn't let {card.name} be learned now")
    yield from hand_objections(table, command, "K8")
    yield from cost_objections(
        table, seat, cost := price(table, command, "learn-cost"), f"Learning {card.name}"
    )
    new = [card] if seat == table.state.active and not command.ref.unscanned else []
    if new and (bar := table.bar_on(seat)):
        yield Objection("K8", f"{card.name} must be used this turn, and {bar}", afterwards=True)
    yield from owed_objections(table, seat, [*map(table.face, table.owed(seat)), *new], cost)


def _learn(referee: KaijuReferee, command: Command) -> None:
    seat, state, player = command.by, referee.state, referee.state[command.by]
    cost = price(referee.board, command, "learn-cost")
    if asks_cost(referee, command, referee.board.card(command.ref.name).learn, cost):
        return
    card = from_hand(referee, command)
    referee.pay_for(seat, card, cost, "learn-cost")
    text = f"{player.name} learns {card.name} for {cost}."
    referee.log.say("learned", text, f"LEARNED {card.name}", seat, card.id, cost.total)
    if command.ref.unscanned:
        player.untracked += 1
        announce(referee, "played", referee.board.unscanned_as(seat, "attack"))
        return
    state.learned.append(folded(card.name))
    piece = referee.enter(seat, card.id, "attack")
    piece.owed, piece.x = seat == state.active, command.said("cost")
    referee.aim(piece, command.targets)
    announce(referee, "played", piece)
    remind(referee, seat, card)


# Abilities


def _activate_objections(table: Territories, command: Command) -> Objections:
    """Kaiju has no Play Stage, so an ability is used in its owner's Plot or Rumble."""
    seat, pieces, untimely = command.by, table.copies(command.ref, table.own(command.by)), None
    if table.state.active != seat or table.state.stage == "churn":
        untimely = Objection("K3", f"An ability is used in your own Plot or Rumble; {table.now}", "timing")
    yield from activation.objections(table, command, pieces, untimely)
    if owed := table.owed(seat):
        meant = [] if command.ref.unscanned else activation.meant(table, command, pieces)
        spent = command.said("cost") if command.ref.unscanned else sum(each.cost for _, each in meant[:1])
        yield from owed_objections(table, seat, list(map(table.face, owed)), Cost(spent))


def _activate(referee: KaijuReferee, command: Command) -> None:
    activation.activate(referee, command, referee.board.copies(command.ref, referee.board.own(command.by)))


PLAY = Move[Territories](
    "pN play CARD [on CARD…]",
    lambda table, seat: [Command("play", seat, ref) for ref in table.in_hand(seat, "energy")],
    _play_objections,
    _play,
)
LEARN = Move[Territories](
    "pN learn CARD [on CARD…] [cost=N]",
    lambda table, seat: [Command("learn", seat, ref) for ref in table.in_hand(seat, "attack")],
    _learn_objections,
    _learn,
)
ACTIVATE = Move[Territories](
    "pN activate CARD [on CARD…] [ability=N] [cost=N] [ask=yes]",
    activation.candidates,
    _activate_objections,
    _activate,
)
