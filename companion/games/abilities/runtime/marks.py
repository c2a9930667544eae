"""What abilities have done to a piece or a player, in a few words each."""

from ...engine.numbers import counted, signed
from ...engine.seats import Seat
from ...engine.state import End, Lasting, PieceT
from .board import AbilityBoard
from .lasting import NEXT_ATTACK
from .modifiers import source_step
from .scope import Scope


def trait_badges(board: AbilityBoard[PieceT], piece: PieceT) -> list[str]:
    flags = board.cards.mechanics.flags
    badges = [flags[trait] for trait in piece.traits if trait in flags and piece.trait(trait)]
    if damage := piece.traits.get("damage"):
        badges.append(f"{damage:+} damage")
    if piece.traits.get("counts", 1) != 1:
        badges.append(f"counts as {piece.trait('counts')}")
    if piece.trait("attacks"):
        badges.append(counted(1 + piece.trait("attacks"), "attack"))
    if worth := piece.traits.get("worth"):
        badges.append(f"gives {1 + worth}")
    badges += [
        f"next attack: {flags.get(name) or f'{amount:+} {name}'}"
        for trait, amount in piece.traits.items()
        if (name := trait.removeprefix(NEXT_ATTACK)) != trait
    ]
    if piece.taken_from:
        badges.append(f"{board.who(piece.taken_from)}'s card")
    return badges


def hidden_marks(board: AbilityBoard[PieceT], piece: PieceT) -> list[str]:
    """How else it could differ from another copy."""
    passing = [
        f"{boost.amount:+}{_until(board, boost.end)}" for boost in piece.boosts if boost.end and boost.amount
    ]
    used = any(key.startswith(f"{piece.uid}:") for key in board.state.activated)
    beside = [f"with {name}" for name in _column_partners(board, piece)]
    waiting = [
        each.source.card for each in board.state.lasting if each.source and piece.uid in each.source.it
    ]
    return [
        *sorted(passing),
        *(["used"] if used else []),
        *beside,
        *(board.cards[card].name for card in waiting),
    ]


def _column_partners(board: AbilityBoard[PieceT], piece: PieceT) -> list[str]:
    """The cards that an “in this column” ability ties it to."""
    partners = []
    for source, card in board.bearers(board.cards.index.by_column):
        if abs(source.zone - piece.zone) <= 1:
            for selector in board.cards.abilities(card).by_column:
                found = Scope(board, source).select(selector)
                partners += found if source is piece else [source] if piece in found else []
    return sorted({board.name(partner) for partner in partners if partner is not piece})


def lasting_on(board: AbilityBoard[PieceT], seat: Seat) -> list[tuple[str, str]]:
    """Each effect that is waiting on this player, as a badge and as a sentence."""
    found = []
    for each in board.state.lasting:
        if each.on == seat:
            badge, step = _badge(board, each), source_step(board, each)
            if each.source and step:
                name = board.cards[each.source.card].name
                from ..language.printer import Printer

                found.append((badge or name, f"{name}: {Printer(board.cards.vocabulary).step(step)}"))
            else:
                found.append((badge, f"By hand: {badge}{_until(board, each.end)}"))
    return found


def _badge(board: AbilityBoard[PieceT], lasting: Lasting) -> str:
    mechanics = board.cards.mechanics
    if lasting.kind == "prevent":
        return f"prevents {lasting.amount or ('half' if lasting.half else 'next' if lasting.once else 'all')}"
    if lasting.kind == "skip":
        return f"skips {lasting.what.title()}"
    if lasting.kind == "later":
        return lasting.what and lasting.what.title() + (f" {lasting.amount}" if lasting.amount else "")
    if lasting.what == "cannot-play":
        return "cannot play"
    if lasting.what in mechanics.costs:
        return f"{lasting.what.replace('-', ' ')} {signed(lasting.amount)}"
    return mechanics.player_traits.get(lasting.what, "").format(signed(lasting.amount))


def _until(board: AbilityBoard[PieceT], end: End | None) -> str:
    if end is None:
        return ""
    if end.turns:
        return " this turn" if end.turns == 1 else f" until turn {board.state.turn + end.turns - 1} ends"
    return " this attack" if end.attack else " for now"
