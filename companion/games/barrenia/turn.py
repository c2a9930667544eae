"""Barrenia's turn: what happens as each stage is entered and left."""

from collections.abc import Mapping

from ..abilities.runtime import lasting
from ..abilities.runtime.modifiers import of_player
from ..abilities.runtime.triggers import announce, announce_cards, announce_stage
from ..engine import piles
from ..engine.cards import Card
from ..engine.commands import UNSCANNED, Command
from ..engine.events import UNRECORDED
from ..engine.numbers import counted
from ..engine.questions import ask_discard
from ..engine.seats import SEATS, Seat, other
from ..engine.stepping import ADVANCE
from .board import Field
from .combat import duties
from .referee import BarreniaReferee
from .state import STAGES

_TIDY_UP, _HAND_LIMIT = Command("tidy-up"), Command("hand-limit")


def begin(referee: BarreniaReferee, vessels: Mapping[Seat, Card | str]) -> None:
    """B2."""
    state = referee.state
    for seat in SEATS:
        state[seat].health, state[seat].energy = state.rules.start_life, state.rules.start_energy
        piles.draw(state, seat, state.rules.start_hand)
        if isinstance(vessel := vessels.get(seat), Card):
            state[seat].vessel = vessel.id
    referee.log.say("call", "Let's Clash!", "Let's Clash!")
    lasting.open_turn(referee)
    referee.then(ADVANCE)


def advance(referee: BarreniaReferee, command: Command) -> None:
    state = referee.state
    if state.stage == "energize" and not state.energized:
        _pay_unnamed(referee)
    elif state.stage == "clash":
        referee.enforce(duties(referee.board))
    elif state.stage == "end":
        lasting.pass_turn(referee)
        state.stage, state.energized = "", False
        for piece in state.pieces:
            piece.attacks_made = 0
        announce_stage(referee, "turn-start")
    later = STAGES[STAGES.index(state.stage) + 1 :] if state.stage else STAGES
    state.stage = next(stage for stage in later if _takes_place(referee, stage))
    if state.stage == "reset":
        _reset(referee)
    elif state.stage == "draw":
        _draw(referee)
    else:
        referee.log.say("stage", f"{state.stage.title()} Stage.", seat=state.active)
    if state.stage == "end":
        referee.then(_TIDY_UP)
    announce_stage(referee, state.stage)


def _takes_place(referee: BarreniaReferee, stage: str) -> bool:
    if referee.state.first_turn and stage in ("reset", "clash"):
        return False
    return stage == "end" or not lasting.skips(referee, stage)


def _reset(referee: BarreniaReferee) -> None:
    """B4."""
    seat, player = referee.state.active, referee.state[referee.state.active]
    for piece in referee.state.pieces:
        if piece.rested and piece.owner == seat:
            piece.rested = bool(piece.trait("stays-resting"))
    lost, player.energy = player.energy, 0
    text = f"{player.name}'s cards return to Battle Stance" + (
        f" and {lost} Energy is lost." if lost else "."
    )
    draw = "Skip the draw" if "draw" in referee.board.skipped else f"Draw {cards_drawn(referee.board)}"
    brief = f"{player.name}: {f'Energy {lost} to 0' if lost else 'Reset'}. {draw}."
    referee.log.say("reset", text, brief, seat, amount=lost)


def cards_drawn(field: Field) -> int:
    return max(0, field.state.rules.cards_drawn + of_player(field, field.state.active, "draws"))


def _draw(referee: BarreniaReferee) -> None:
    """B5: a player who can't draw 2 loses, and a last single card stays in the deck."""
    state, seat, wanted = referee.state, referee.state.active, cards_drawn(referee.board)
    if len(state[seat].deck) < (needed := min(wanted, state.rules.cards_drawn)):
        referee.finish(other(seat), "deck", f"{state[seat].name} can't draw {needed}.")
    drawn = piles.draw(state, seat, wanted)
    brief = "" if referee.passing else f"Draw {drawn}."
    referee.log.say("drew", f"{state[seat].name} draws {drawn}.", brief, seat, amount=drawn)
    announce_cards(referee, "draws", seat, drawn)


def _pay_unnamed(referee: BarreniaReferee) -> None:
    """B6: paying is compulsory, so a payment that nobody recorded was still made."""
    state, player = referee.state, referee.state[referee.state.active]
    if not player.hand:
        return
    if state.dealt:
        player.hand.pass_first(1, player.pay)
    else:
        piles.take_from_hand(state, state.active, UNSCANNED)
        player.pay.add(UNSCANNED)
    # A table that keeps its Energy on the buttons needs no reminder once it has set it, or ends the turn.
    known = player.partly_scanned and (referee.passing or player.energy)
    brief = "" if known else f"{player.name} paid unscanned: enter the Energy."
    text = f"{player.name} pays a card that wasn't scanned; enter its Energy by hand."
    referee.log.say("paid", text, brief, state.active, what=UNRECORDED)


def tidy_up(referee: BarreniaReferee, command: Command) -> None:
    """B15: after the End Stage's triggers, Linger cards expire and the hand limit applies."""
    state = referee.state
    for piece in sorted(
        (each for each in state.pieces if 0 < each.expires <= state.turn), key=referee.board.rank
    ):
        referee.log.tell("expired", f"{referee.board.name(piece)} expires", piece.owner, piece.card)
        announce(referee, "expired", piece)
        referee.leave(piece, "discards")
    referee.then(_HAND_LIMIT)


def hand_limit(referee: BarreniaReferee, command: Command) -> None:
    state, seat = referee.state, referee.state.active
    player, limit = state[seat], max(0, of_player(referee.board, seat, "hand-limit", state.rules.hand_limit))
    if len(player.hand) <= limit or ask_discard(referee, command, seat, len(player.hand) - limit):
        return
    cards = piles.discard(state, seat, len(player.hand) - limit)
    # With plays unscanned, our count of the hand runs high.
    if player.partly_scanned:
        text = f"{player.name} discards down to {limit}, if need be."
        referee.log.say("discarded", text, f"Hand limit {limit}.", seat)
    else:
        referee.log.tell(
            "discarded", f"{player.name} discards {counted(cards, 'card')}, down to {limit}", seat
        )
        announce_cards(referee, "discards", seat, cards)
