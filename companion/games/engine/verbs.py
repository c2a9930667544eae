"""The moves and corrections that every game has."""

from collections.abc import Callable
from typing import Any

from ..abilities.vocabulary import Vocabulary
from .commands import Command
from .events import correction
from .numbers import clamp, counted, signed
from .referee import Referee
from .refusal import NO_SUCH_CARD, UNANSWERED, Refusal
from .seats import other
from .state import PieceT

Verb = Callable[[Referee[Any], Command], None]

# Chores that every game has: enter the next stage, and settle the open attack unanswered.
ADVANCE = Command("advance")
SETTLE = Command("settle")


def next_(referee: Referee[PieceT], command: Command) -> None:
    referee.then(SETTLE if referee.state.attack else ADVANCE)


def end(referee: Referee[PieceT], command: Command) -> None:
    """`next` for as long as the turn that it began in lasts."""
    turn = referee.state.turn
    if command.number in (None, turn):
        referee.then(Command("next"), Command("end", number=turn))


def choose(referee: Referee[PieceT], command: Command) -> None:
    raise Refusal(UNANSWERED, "Nothing has been asked")


def concede(referee: Referee[PieceT], command: Command) -> None:
    referee.finish(other(command.by), "conceded", f"{referee.who(command.by)} concedes.")


def agree_draw(referee: Referee[PieceT], command: Command) -> None:
    referee.finish("draw", "agreed", "The players agree to stop.")


def note_correction(referee: Referee[PieceT], command: Command, what: str, before: int, after: int) -> None:
    referee.events.append(correction(command.by, referee.who(command.by), what, after - before, after))


def correct_health(referee: Referee[PieceT], command: Command) -> None:
    before = referee.state[command.by].health
    after = clamp(before + (command.change or 0))
    note_correction(referee, command, referee.health_name, before, after)
    referee.set_health(command.by, after)


def correct_energy(referee: Referee[PieceT], command: Command) -> None:
    player = referee.state[command.by]
    before = player.energy
    referee.set_energy(command.by, before + (command.change or 0))
    player.partly_scanned = True
    note_correction(referee, command, "Energy", before, player.energy)


def correct_pile(referee: Referee[PieceT], command: Command) -> None:
    player, pile = referee.state[command.by], command.verb
    before = getattr(player, pile)
    setattr(player, pile, clamp(before + (command.change or 0)))
    note_correction(referee, command, pile, before, getattr(player, pile))


def move_cards(referee: Referee[PieceT], command: Command) -> None:
    move = referee.draw if command.verb == "draw" else referee.discard
    moved = move(command.by, 1 if command.number is None else command.number)
    referee.tell("by hand", f"{referee.who(command.by)} {command.verb}s {counted(moved, 'card')}", command.by)


def own_piece(referee: Referee[PieceT], command: Command, verb: str) -> PieceT:
    """The seat's own copy that a correction means."""
    copies = referee.copies(command.ref, referee.own(command.by))
    able = [piece for piece in copies if referee.can(verb, piece, None)]
    if able:
        return next((piece for piece in able if not referee.already(verb, piece)), able[0])
    if copies:
        raise Refusal(
            NO_SUCH_CARD, f"“{command.verb}” can't be done to {referee.name(copies[0])} where it is"
        )
    name = "unscanned card" if command.ref.unscanned else referee.cards.find(command.ref.name).name
    raise Refusal(NO_SUCH_CARD, f"{referee.who(command.by)} has no {name} there")


def act_by_hand(referee: Referee[PieceT], command: Command) -> None:
    referee.act(command.verb, own_piece(referee, command, command.verb), other(command.by))


def boost(referee: Referee[PieceT], command: Command) -> None:
    trait = command.word
    piece = own_piece(referee, command, trait)
    now = piece.traits.get(trait, 1 if trait == "counts" else 0)
    change = command.change or 0
    if trait != "damage":
        # It moves the figure that the table sees, which stops at 0.
        change = clamp(max(0, now) + change) - now
    this_turn = "lasts" in command.options
    piece.boost(trait, change, this_turn=this_turn)
    what = f"{referee.name(piece)}: {trait} {signed(command.change or 0)}{' this turn' * this_turn}"
    referee.tell("by hand", what, command.by, piece.card)


MOVES: dict[str, Verb] = {"next": next_, "end": end, "pN choose CARD": choose}


def corrections(vocabulary: Vocabulary) -> dict[str, Verb]:
    """Whatever an effect can do, the table can do by hand."""
    return {
        f"pN {vocabulary.health} ±N": correct_health,
        "pN energy ±N": correct_energy,
        "pN hand ±N": correct_pile,
        "pN deck ±N": correct_pile,
        "pN draw [N]": move_cards,
        "pN discard [N]": move_cards,
        f"pN boost CARD {'|'.join(vocabulary.traits)} ±N [lasts=turn]": boost,
        **{f"pN {verb} CARD": act_by_hand for verb in vocabulary.verbs.values()},
        "pN concede": concede,
        "agree draw": agree_draw,
    }
