"""Kaiju's turn: what happens as each phase is entered and left."""

from collections.abc import Mapping

from ..abilities.runtime import damage, lasting
from ..abilities.runtime.modifiers import of_player
from ..abilities.runtime.reminders import remind
from ..abilities.runtime.triggers import announce, announce_cards, announce_stage
from ..engine import piles
from ..engine.cards import Card
from ..engine.commands import UNSCANNED, Command
from ..engine.moves import Move, Objection, Objections
from ..engine.numbers import whole
from ..engine.refusal import NOT_A_COMMAND, Refusal
from ..engine.seats import SEATS, Seat
from .board import Territories
from .cards import STATS, Cost
from .referee import KaijuReferee


def begin(referee: KaijuReferee, picks: Mapping[Seat, Card | str]) -> None:
    """K1, K2."""
    table = referee.board
    for seat in SEATS:
        player = referee.state[seat]
        card, player.stats = _kaiju(table, seat, picks.get(seat))
        player.health = player.stats["belly"]
        piles.draw(referee.state, seat, referee.state.rules.start_hand)
        referee.enter(seat, card, "kaiju")
    for seat in SEATS:
        announce(referee, "played", table.kaiju(seat))
        for text in table.texts(table.kaiju(seat)):
            remind(referee, seat, text)
    lasting.open_turn(referee)
    referee.state.stage = "churn"
    referee.then(Command("churn"))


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


def has_duties(table: Territories) -> bool:
    return bool(table.owed(table.state.active))


def advance(referee: KaijuReferee, command: Command) -> None:
    if referee.state.stage == "rumble":
        _end_turn(referee)
    elif referee.state.stage == "churn" and not lasting.skips(referee, "plot"):
        _plot(referee)
    else:
        _rumble(referee)


def _declare_objections(table: Territories, command: Command) -> Objections:
    if table.state.stage == "rumble":
        yield Objection("K3", "It is Rumble already", final=True)
    elif "rumble" in table.skipped:
        yield Objection("K3", f"{table.who(table.state.active)} skips this Rumble")


def _declare(referee: KaijuReferee, command: Command) -> None:
    """K3: from Churn, the Plot and its draw are forfeited."""
    seat = referee.state.active
    if referee.state.stage == "churn" and not lasting.skips(referee, "plot"):
        referee.log.say(
            "forfeited", f"{referee.board.who(seat)} forfeits the Plot and its draw.", "Plot forfeited.", seat
        )
    _rumble(referee)


def _end_turn(referee: KaijuReferee) -> None:
    table = referee.board
    for piece in table.owed(referee.state.active):
        referee.enforce(
            [Objection("K8", f"{table.name(piece)} was learned this turn and must be used first")]
        )
        piece.owed = False
    announce_stage(referee, "turn-end")
    referee.then(Command("pass-turn"))


def pass_turn(referee: KaijuReferee, command: Command) -> None:
    state = referee.state
    state.played_energy, state.used_weapon, state.learned, state.used = 0, False, [], []
    lasting.pass_turn(referee)
    churn(referee, command)


def churn(referee: KaijuReferee, command: Command) -> None:
    """K4: Grit, then the refill, then triggers."""
    table, state, seat = referee.board, referee.state, referee.state.active
    state.stage, player = "churn", state[seat]
    referee.refresh()
    if lasting.skips(referee, "churn"):
        return
    if lasting.skips(referee, "grit"):
        regained = 0
    else:
        regained = damage.would_heal(table, seat, table.kaiju(seat).trait("grit"))
    damage.heal(referee, seat, regained)
    before = player.energy
    if not lasting.skips(referee, "refill"):
        _refill(referee, seat)
    news = [f"Grit +{regained}, now {player.health}"] if regained else []
    news += [f"energy refills to {player.energy}"] if player.energy != before else []
    text = f"{player.name}: {'; '.join(news)}." if news else ""
    referee.log.say("churn", text or "Churn.", text, seat, amount=regained)
    announce_stage(referee, "churn")
    announce_stage(referee, "turn-start")


def _refill(referee: KaijuReferee, seat: Seat) -> None:
    """Nobody says which items were turned.

    We take it that one which an effect picked was turned first, and one that never refills last.
    """
    table, player = referee.board, referee.state[seat]
    items, spent = table.row(seat, "item"), table.full_energy(seat) - player.energy
    stuck = [item for item in items if item.trait("no-refill")]
    first = [
        item for item in stuck if item.turned or any(boost.trait == "no-refill" for boost in item.boosts)
    ]
    ordinary = table.full_energy(seat) - sum(map(table.worth, stuck))
    player.energy, player.named = table.full_energy(seat), {}
    for item in [*first, *(each for each in items if each not in first)]:
        item.turned = item in stuck and spent > (0 if item in first else ordinary)
        if item.turned:
            spent -= (worth := table.worth(item))
            referee.consume(seat, Cost(worth, {table.face(item).energy: worth}))


def cards_drawn(table: Territories) -> int:
    return max(0, table.state.rules.cards_drawn + of_player(table, table.state.active, "draws"))


def _plot(referee: KaijuReferee) -> None:
    """K5."""
    state, seat = referee.state, referee.state.active
    state.stage = "plot"
    wanted = 0 if lasting.skips(referee, "draw") else cards_drawn(referee.board)
    drawn = piles.draw(state, seat, wanted)
    text = f"Plot: {state[seat].name} {f'draws {drawn}' if drawn or not wanted else 'has no card to draw'}."
    brief = "" if referee.passing or not wanted else f"Draw {drawn}." if drawn else "The deck is empty."
    referee.log.say("drew", text, brief, seat, amount=drawn)
    announce_cards(referee, "draws", seat, drawn)
    announce_stage(referee, "plot")


def _rumble(referee: KaijuReferee) -> None:
    state, seat = referee.state, referee.state.active
    player, loss = state[seat], referee.board.items(seat)
    # K13 strikes as the Plot ends, forfeited or not, so a match that it ends has ended in Plot.
    state.stage = "plot"
    if not player.deck and loss:
        text = f"Empty deck: {player.name} loses {loss}, now {max(0, player.health - loss)}."
        referee.log.say("empty deck", text, text, seat, amount=loss)
        referee.set_health(seat, player.health - loss)
    state.stage = "rumble"
    if lasting.skips(referee, "rumble"):
        for piece in referee.board.owed(seat):
            piece.owed = False
        _end_turn(referee)
        return
    referee.log.say("stage", "Rumble.", seat=seat)
    announce_stage(referee, "rumble")


DECLARE = Move[Territories](
    "declare rumble",
    lambda table, seat: [Command("declare", word="rumble")] * (seat == table.state.active),
    _declare_objections,
    _declare,
)
