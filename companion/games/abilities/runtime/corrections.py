"""Whatever an effect can do, the table can do by hand."""

from ...engine import piles
from ...engine.commands import Command
from ...engine.corrections import pile_called
from ...engine.numbers import clamp, counted, signed
from ...engine.refusal import NO_SUCH_CARD, NOT_A_COMMAND, NOTHING_THERE, Refusal
from ...engine.rules import Handler
from ...engine.seats import other
from ...engine.state import THIS_TURN, End, Lasting, PieceT
from ...engine.zones import HIDDEN
from ..mechanics import Mechanics
from ..tree import counter_of
from . import lasting
from .board import AbilityBoard, AnyAbilityBoard
from .marks import lasting_on
from .referee import AbilityReferee

_LASTS = "[lasts=turn|attack|next]"
_LONGEST_STATUS = 24


def corrections(board: type[AnyAbilityBoard], mechanics: Mechanics) -> dict[str, Handler]:
    named = list(board.pile_names.values())
    places = "|".join(["field", *named, "top", "bottom"])
    return {
        f"pN boost CARD {'|'.join(mechanics.traits)} ±N {_LASTS}": _boost,
        "pN counters CARD ±N [name=TEXT]": _counters,
        **{f"pN {verb} CARD": _act for verb in mechanics.verbs},
        f"pN put CARD {places} [from={'|'.join(named)}]": _put,
        "pN token": _token,
        "negate": _negate,
        f"pN prevent N {_LASTS}": _prevent,
        f"pN skip {'|'.join(mechanics.skippable)}": _skip,
        f"pN modify {'|'.join([*mechanics.player_traits, *mechanics.costs])} ±N {_LASTS}": _modify,
        f"pN mark [name=TEXT] {_LASTS}": _mark,
        "pN lift N": _lift,
    }


def own_piece(board: AbilityBoard[PieceT], command: Command, verb: str) -> PieceT:
    """The seat's own copy that a correction means."""
    copies = board.copies(command.ref, board.own(command.by))
    able = [piece for piece in copies if board.can(verb, piece, None)]
    if able:
        return next((piece for piece in able if not board.already(verb, piece)), able[0])
    if copies:
        raise Refusal(NO_SUCH_CARD, f"“{command.verb}” can't be done to {board.name(copies[0])} where it is")
    name = "unscanned card" if command.ref.unscanned else board.card(command.ref.name).name
    raise Refusal(NO_SUCH_CARD, f"{board.who(command.by)} has no {name} there")


def _end(referee: AbilityReferee[PieceT], command: Command) -> tuple[End | None, str]:
    """With the words for it. `next` is until the next turn has passed."""
    lasts = command.options.get("lasts", "").lower()
    if lasts == "attack" and referee.state.attack:
        return End(attack=True), " for this attack"
    if lasts == "next":
        return End(turns=2), " until the next turn ends"
    return (THIS_TURN, " this turn") if lasts else (None, "")


def _act(referee: AbilityReferee[PieceT], command: Command) -> None:
    referee.act(command.verb, own_piece(referee.board, command, command.verb), other(command.by))


def _boost(referee: AbilityReferee[PieceT], command: Command) -> None:
    trait = command.word
    piece = own_piece(referee.board, command, trait)
    now = piece.traits.get(trait, 1 if trait == "counts" else 0)
    change = command.change or 0
    if trait != "damage":
        # It moves the figure that the table sees, which stops at 0.
        change = clamp(max(0, now) + change) - now
    end, lasts = _end(referee, command)
    piece.boost(trait, change, end)
    what = f"{referee.board.name(piece)}: {trait} {signed(command.change or 0)}{lasts}"
    referee.log.tell("by hand", what, command.by, piece.card)


def _counters(referee: AbilityReferee[PieceT], command: Command) -> None:
    kind = (command.options.get("name") or "plain").lower()
    if len(kind) > _LONGEST_STATUS or not kind.isalpha():
        raise Refusal(NOT_A_COMMAND, f"A counter's name is one word of up to {_LONGEST_STATUS} letters")
    piece, trait = own_piece(referee.board, command, "pick"), f"{kind}-counters"
    after = clamp(piece.trait(trait) + (command.change or 0))
    piece.boost(trait, after - piece.trait(trait))
    what = f"{referee.board.name(piece)} has {counted(after, counter_of(trait))}"
    referee.log.tell("by hand", what, command.by, piece.card)


def _put(referee: AbilityReferee[PieceT], command: Command) -> None:
    """From the field, unless `from=` names a pile."""
    board, seat, state = referee.board, command.by, referee.state
    card, to = board.card(command.ref.name), pile_called(board, command.word)
    if "from" not in command.options:
        if to == "field":
            raise Refusal(NO_SUCH_CARD, "Say which pile it comes from, with from=")
        piece = own_piece(board, command, "return")
        referee.log.tell("by hand", f"{card.name} is put in {command.word}", seat, card.id)
        referee.leave(piece, to)
        return
    word = command.options["from"].lower()
    zone = state[seat].zone(pile_called(board, word))
    if card.kind == board.outside_deck or not (card.id in zone.known or zone.unknown):
        raise Refusal(NO_SUCH_CARD, f"{card.name.capitalize()} can't be in {board.who(seat)}'s {word}")
    if to == "field" and not board.has_room(seat, card):
        raise Refusal(NO_SUCH_CARD, f"There is no room on the field for {card.name}")
    zone.take(card.id)
    if to == "field":
        referee.bring(seat, card)
    else:
        piles.put(state, seat, card.id, to, 0)
        name = "a card" if word in HIDDEN and to in HIDDEN else card.name
        referee.log.tell("by hand", f"{name} goes from {word} to {command.word}", seat, card.id)


def _token(referee: AbilityReferee[PieceT], command: Command) -> None:
    card = referee.board.cards.token(referee.board.cards.mechanics.plain_token)
    if not referee.board.has_room(command.by, card):
        raise Refusal(NO_SUCH_CARD, "There is no room on the field for a token")
    referee.bring(command.by, card).token = True


def _negate(referee: AbilityReferee[PieceT], command: Command) -> None:
    if not referee.state.attack:
        raise Refusal(NOTHING_THERE, "No attack is open")
    referee.negate()


def _prevent(referee: AbilityReferee[PieceT], command: Command) -> None:
    """0 is all damage."""
    end, lasts = _end(referee, command)
    referee.state.lasting.append(Lasting(kind="prevent", on=command.by, amount=command.number or 0, end=end))
    which = f"the next {command.number}" if command.number else "all"
    referee.log.tell(
        "by hand", f"{which} damage to {referee.board.who(command.by)} is prevented{lasts}", command.by
    )


def _skip(referee: AbilityReferee[PieceT], command: Command) -> None:
    referee.state.lasting.append(Lasting(kind="skip", on=command.by, what=command.word))
    referee.log.tell(
        "by hand", f"{referee.board.who(command.by)} skips the next {command.word.title()}", command.by
    )


def _modify(referee: AbilityReferee[PieceT], command: Command) -> None:
    (end, lasts), change = _end(referee, command), command.change or 0
    referee.state.lasting.append(
        Lasting(kind="trait", on=command.by, what=command.word, amount=change, end=end)
    )
    referee.log.tell(
        "by hand", f"{referee.board.who(command.by)}: {command.word} {signed(change)}{lasts}", command.by
    )


def _mark(referee: AbilityReferee[PieceT], command: Command) -> None:
    """A status that does nothing but remind the table, as each of that player's turns begins."""
    status, (end, lasts) = command.options.get("name") or "Marked", _end(referee, command)
    if len(status) > _LONGEST_STATUS:
        raise Refusal(NOT_A_COMMAND, f"A status may have up to {_LONGEST_STATUS} characters")
    marked = Lasting(kind="later", on=command.by, what=status.lower(), end=end)
    if marked not in referee.state.lasting:
        referee.state.lasting.append(marked)
    referee.log.tell("by hand", f"{referee.board.who(command.by)} is {status.title()}{lasts}", command.by)


def _lift(referee: AbilityReferee[PieceT], command: Command) -> None:
    name = referee.board.who(command.by)
    theirs = [number for number, each in enumerate(referee.state.lasting) if each.on == command.by]
    if not 1 <= (command.number or 0) <= len(theirs):
        raise Refusal(NOTHING_THERE, f"{name} has no lasting effect number {command.number}")
    badge = lasting_on(referee.board, command.by)[(command.number or 0) - 1].badge
    referee.log.tell("by hand", f"{name}: “{badge}” is ended", command.by)
    lasting.lift(referee, theirs[(command.number or 0) - 1])
