"""The corrections to a player's numbers and piles that every game has."""

from typing import Any

from . import piles
from .board import AnyBoard
from .commands import Command
from .events import correction
from .numbers import clamp, counted
from .referee import Referee
from .refusal import NO_SUCH_CARD, Refusal
from .rules import Handler
from .seats import other
from .zones import HIDDEN

AnyReferee = Referee[Any]


def corrections(board: type[AnyBoard]) -> dict[str, Handler]:
    return {
        f"pN {board.health_name.lower()} ±N": _health,
        "pN energy ±N": _energy,
        **{f"pN {word} ±N": _pile for word in board.pile_names.values()},
        "pN draw [N]": _move_cards,
        "pN discard [N]": _move_cards,
        f"pN identify CARD {'|'.join(board.pile_names.values())}": _identify,
        "pN concede": _concede,
        "agree draw": _agree_draw,
    }


def pile_called(board: AnyBoard, word: str) -> str:
    return next((pile for pile, name in board.pile_names.items() if name == word), word)


def note(referee: AnyReferee, command: Command, what: str, before: int, after: int) -> None:
    name = referee.board.who(command.by)
    referee.log.events.append(correction(command.by, name, what, after - before, after))


def note_unscanned(referee: AnyReferee, command: Command) -> None:
    """Such a correction stands for a card that wasn't scanned, unless a reminder has asked for it."""
    referee.state[command.by].partly_scanned |= referee.state.reminded != referee.state.turn


def _health(referee: AnyReferee, command: Command) -> None:
    before = referee.state[command.by].health
    after = clamp(before + (command.change or 0))
    note(referee, command, referee.board.health_name, before, after)
    referee.set_health(command.by, after)


def _energy(referee: AnyReferee, command: Command) -> None:
    player = referee.state[command.by]
    before = player.energy
    referee.set_energy(command.by, before + (command.change or 0))
    note_unscanned(referee, command)
    note(referee, command, "Energy", before, player.energy)


def _pile(referee: AnyReferee, command: Command) -> None:
    zone = referee.state[command.by].zone(pile_called(referee.board, command.verb))
    before = len(zone)
    zone.resize(clamp(before + (command.change or 0)))
    note(referee, command, command.verb, before, len(zone))


def _move_cards(referee: AnyReferee, command: Command) -> None:
    move = piles.draw if command.verb == "draw" else piles.discard
    moved = move(referee.state, command.by, 1 if command.number is None else command.number)
    what = f"{referee.board.who(command.by)} {command.verb}s {counted(moved, 'card')}"
    referee.log.tell("by hand", what, command.by)


def _identify(referee: AnyReferee, command: Command) -> None:
    """Names one of a pile's unknown cards: in a deck, the topmost."""
    player, card = referee.state[command.by], referee.board.cards.find(command.ref.name)
    zone = player.zone(pile_called(referee.board, command.word))
    if not zone.unknown:
        raise Refusal(NO_SUCH_CARD, f"{player.name}'s {command.word} has no unknown card")
    zone.identify(card.id)
    what = (
        f"a card is named in {player.name}'s"
        if command.word in HIDDEN
        else f"{card.name} is in {player.name}'s"
    )
    referee.log.tell("by hand", f"{what} {command.word}", command.by, card.id)


def _concede(referee: AnyReferee, command: Command) -> None:
    referee.finish(other(command.by), "conceded", f"{referee.board.who(command.by)} concedes.")


def _agree_draw(referee: AnyReferee, command: Command) -> None:
    referee.finish("draw", "agreed", "The players agree to stop.")
