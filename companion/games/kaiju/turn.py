"""Kaiju's turn: what happens as each phase is entered and left."""

from collections.abc import Mapping

from ..abilities.runtime.standing import refresh
from ..abilities.runtime.triggers import announce, announce_stage, remind
from ..engine.cards import Card
from ..engine.commands import UNSCANNED, Command
from ..engine.numbers import whole
from ..engine.refusal import NOT_A_COMMAND, Refusal
from ..engine.seats import SEATS, Seat
from .board import Territories
from .cards import STATS
from .state import PHASES


def begin(table: Territories, picks: Mapping[Seat, Card | str]) -> None:
    """K1, K2."""
    for seat in SEATS:
        player = table.state[seat]
        card, player.stats = _kaiju(table, seat, picks.get(seat))
        player.health = player.stats["belly"]
        table.enter(seat, card, "kaiju")
    for seat in SEATS:
        announce(table, "played", table.kaiju(seat))
        for text in table.texts(table.kaiju(seat)):
            remind(table, seat, text)
    table.open_turn()
    table.state.stage = "churn"
    table.then(Command("churn"))


def _kaiju(table: Territories, seat: Seat, pick: Card | str | None) -> tuple[str, dict[str, int]]:
    if pick is None:
        raise Refusal("K1", f"{table.who(seat)} needs a kaiju: {seat}.kaiju= takes a card, or 20/1/1/2")
    if isinstance(pick, str) and "/" in pick:
        numbers = [number for part in pick.split("/") if (number := whole(part)) is not None]
        if len(numbers) != len(STATS) or pick.count("/") != len(STATS) - 1 or numbers[0] < 1:
            raise Refusal(NOT_A_COMMAND, f"“{pick}” isn't Belly/Grit/Tough/Brute, with a Belly of at least 1")
        return UNSCANNED, dict(zip(STATS, numbers, strict=True))
    card = table.card(pick if isinstance(pick, str) else pick.id)
    if card.kind != "kaiju":
        raise Refusal("K1", f"{card.name} is not a kaiju")
    return card.id, {stat: getattr(card, stat) for stat in STATS}


def steps_to(table: Territories, seat: Seat, phase: str) -> tuple[str, ...]:
    """The `next`s that lead to `phase`, if it is still to come in this seat's turn."""
    steps = PHASES.index(phase) - PHASES.index(table.state.stage)
    return ("next",) * steps if seat == table.state.active else ()


def advance(table: Territories, command: Command) -> None:
    state = table.state
    if state.stage == "churn":
        _plot(table)
    elif state.stage == "plot":
        _rumble(table)
    else:
        _end_turn(table)
        churn(table, command)


def declare(table: Territories, command: Command) -> None:
    """K3: from Churn, the Plot and its draw are forfeited."""
    seat = table.state.active
    if table.state.stage == "rumble":
        raise Refusal("K3", "It is Rumble already")
    if table.state.stage == "churn":
        table.say("forfeited", f"{table.who(seat)} forfeits the Plot and its draw.", "Plot forfeited.", seat)
    _rumble(table)


def _end_turn(table: Territories) -> None:
    state = table.state
    for piece in table.owed(state.active):
        table.require(False, "K8", f"{table.name(piece)} was learned this turn and must be used first")
        piece.owed = False
    state.played_energy, state.used_weapon, state.learned, state.used = False, False, [], []
    table.pass_turn()


def churn(table: Territories, command: Command) -> None:
    """K4: Grit, then the refill, then triggers."""
    state, seat = table.state, table.state.active
    state.stage, player = "churn", state[seat]
    refresh(table)
    regained = table.heal(seat, table.kaiju(seat).trait("grit")) - player.health
    player.health += regained
    refilled = table.items(seat) - player.energy
    player.energy, player.named = table.items(seat), {}
    news = [f"Grit +{regained}, now {player.health}"] if regained else []
    news += [f"energy refills to {player.energy}"] if refilled else []
    text = f"{player.name}: {'; '.join(news)}." if news else ""
    table.say("churn", text or "Churn.", text, seat, amount=regained)
    announce_stage(table)


def _plot(table: Territories) -> None:
    """K5."""
    seat, table.state.stage = table.state.active, "plot"
    drawn = table.draw(seat, 1)
    text = f"Plot: {table.who(seat)} {'draws 1' if drawn else 'has no card to draw'}."
    table.say(
        "drew",
        text,
        "" if table.passing else "Draw 1." if drawn else "The deck is empty.",
        seat,
        amount=drawn,
    )
    announce_stage(table)


def _rumble(table: Territories) -> None:
    state, seat = table.state, table.state.active
    player, loss = state[seat], table.items(seat)
    # K13 strikes as the Plot ends, forfeited or not, so a match that it ends has ended in Plot.
    state.stage = "plot"
    if not player.deck and loss:
        text = f"Empty deck: {player.name} loses {loss}, now {max(0, player.health - loss)}."
        table.say("empty deck", text, text, seat, amount=loss)
        table.set_health(seat, player.health - loss)
    state.stage = "rumble"
    table.say("stage", "Rumble.", seat=seat)
    announce_stage(table)
