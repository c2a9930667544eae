"""Barrenia's turn: what happens as each stage is entered and left."""

from collections.abc import Mapping

from ..abilities.runtime.triggers import announce_stage
from ..engine.cards import Card
from ..engine.commands import Command
from ..engine.numbers import counted
from ..engine.seats import SEATS, Seat, other
from ..engine.verbs import ADVANCE
from .board import Field
from .state import STAGES

DRAW = 2


def begin(field: Field, vessels: Mapping[Seat, Card | str]) -> None:
    """B2."""
    state = field.state
    for seat in SEATS:
        state[seat].health, state[seat].energy = state.rules.start_life, state.rules.start_energy
        if isinstance(vessel := vessels.get(seat), Card):
            state[seat].vessel = vessel.id
    field.say("call", "Let's Clash!", "Let's Clash!")
    field.open_turn()
    field.then(ADVANCE)


def steps_to(field: Field, stage: str) -> tuple[str, ...] | None:
    """The `next`s that lead to `stage` in this turn; None if it is past or skipped."""
    steps = STAGES.index(stage) - STAGES.index(field.state.stage)
    return None if steps < 0 or stage in field.state.skipped else ("next",) * steps


def advance(field: Field, command: Command) -> None:
    state = field.state
    if state.stage == "energize" and not state.energized:
        _pay_unnamed(field)
    if state.stage == "end":
        field.pass_turn()
        state.stage, state.energized = "", False
    later = STAGES[STAGES.index(state.stage) + 1 :] if state.stage else STAGES
    state.stage = next(stage for stage in later if stage not in state.skipped)
    if state.stage == "reset":
        _reset(field)
    elif state.stage == "draw":
        _draw(field)
    else:
        field.say("stage", f"{state.stage.title()} Stage.", seat=state.active)
    if state.stage == "end":
        field.then(Command("tidy-up"))
    announce_stage(field)


def _reset(field: Field) -> None:
    """B4."""
    seat = field.state.active
    for piece in field.own(seat):
        piece.rested = False
    lost, field.state[seat].energy = field.state[seat].energy, 0
    text = f"{field.who(seat)}'s cards return to Battle Stance" + (
        f" and {lost} Energy is lost." if lost else "."
    )
    field.say(
        "reset",
        text,
        f"{field.who(seat)}: {f'Energy {lost} to 0' if lost else 'Reset'}. Draw 2.",
        seat,
        amount=lost,
    )


def _draw(field: Field) -> None:
    """B5: a player who can't draw 2 loses, and a last single card stays in the deck."""
    seat = field.state.active
    if field.state[seat].deck < DRAW:
        field.finish(other(seat), "deck", f"{field.who(seat)} can't draw 2.")
    field.draw(seat, DRAW)
    field.say("drew", f"{field.who(seat)} draws 2.", "" if field.passing else "Draw 2.", seat, amount=DRAW)


def _pay_unnamed(field: Field) -> None:
    """B6: paying is compulsory, so a payment that nobody recorded was still made."""
    player = field.state[field.state.active]
    if not player.hand:
        return
    player.hand -= 1
    player.pay += 1
    # A table that keeps its Energy on the buttons needs no reminder once it has set it, or ends the turn.
    brief = (
        ""
        if player.partly_scanned and (field.passing or player.energy)
        else f"{player.name} paid unscanned: enter the Energy."
    )
    text = f"{player.name} pays a card that wasn't scanned; enter its Energy by hand."
    field.say("paid", text, brief, field.state.active)


def tidy_up(field: Field, command: Command) -> None:
    """B15: after the End Stage's triggers, Linger cards expire and the hand limit applies."""
    state = field.state
    for piece in sorted(state.pieces, key=field.rank):
        if 0 < piece.expires <= state.turn:
            field.tell("expired", f"{field.name(piece)} expires", piece.owner, piece.card)
            field.bury(piece)
    field.then(Command("hand-limit"))


def hand_limit(field: Field, command: Command) -> None:
    seat, limit = field.state.active, field.state.rules.hand_limit
    player = field.state[seat]
    if player.hand > limit:
        cards = counted(field.discard(seat, player.hand - limit), "card")
        # With plays unscanned, our count of the hand runs high.
        if player.partly_scanned:
            field.say(
                "discarded",
                f"{player.name} discards down to {limit}, if need be.",
                f"Hand limit {limit}.",
                seat,
            )
        else:
            field.tell("discarded", f"{player.name} discards {cards}, down to {limit}", seat)
